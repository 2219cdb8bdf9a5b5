//! Lists the files in a tree.

use std::fs;
use std::path::{Path, PathBuf};

use crate::Error;

/// The paths from `root` of its files, with `/`, in no order. Follows links, but not in circles.
/// Leaves out what is hidden, and Cargo's target folders.
pub(crate) fn files(root: &Path) -> Result<Vec<String>, Error> {
    let mut files = Vec::new();
    add(root, "", &mut Vec::new(), &mut files)?;
    Ok(files)
}

/// Whether it is a target or build folder, or that of a profile in one. Cargo tags only those that
/// it creates itself, but locks them all.
pub(crate) fn is_cargos(folder: &Path) -> bool {
    folder.join("CACHEDIR.TAG").exists() || folder.join(".cargo-lock").exists()
}

/// Whether it is one of Cargo's folders, or has one anywhere below.
pub(crate) fn holds_cargos(folder: &Path) -> bool {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut folders = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
    is_cargos(folder) || folders.any(|inner| holds_cargos(&inner.path()))
}

fn add(
    folder: &Path,
    prefix: &str,
    above: &mut Vec<PathBuf>,
    files: &mut Vec<String>,
) -> Result<(), Error> {
    let cannot_read = Error::cannot("read the folder", folder);
    let real = folder.canonicalize().map_err(&cannot_read)?;
    if above.contains(&real) || is_cargos(folder) {
        return Ok(());
    }
    above.push(real);
    for entry in fs::read_dir(folder).map_err(&cannot_read)? {
        let entry = entry.map_err(&cannot_read)?;
        let name = entry.file_name();
        let name = name.to_string_lossy();
        let mut kind = entry.file_type();
        if kind.as_ref().is_ok_and(fs::FileType::is_symlink) {
            kind = entry.path().metadata().map(|target| target.file_type());
        }
        match kind {
            _ if name.starts_with('.') => {}
            Ok(kind) if kind.is_dir() => {
                add(&entry.path(), &format!("{prefix}{name}/"), above, files)?
            }
            Ok(kind) if kind.is_file() => files.push(prefix.to_owned() + &name),
            _ => {}
        }
    }
    above.pop();
    Ok(())
}
