//! The folder of compiled shaders under `OUT_DIR`.

use std::fs;
use std::path::{Path, PathBuf};

use shaderc_rs_core::embed::{Product, Set};

use crate::plan::Job;
use crate::{Error, walk};

/// Ends the name of the file with a module's items. No other in the folder is ours, but `.spv`
/// files.
pub(crate) const ITEMS: &str = ".spv.rs";

pub(crate) struct Output {
    folder: PathBuf,
    /// The files that were there, less those that this build has.
    unclaimed: Set<String>,
}

impl Output {
    pub(crate) fn open(folder: PathBuf) -> Result<Self, Error> {
        fs::create_dir_all(&folder).map_err(Error::cannot("create", &folder))?;
        let unclaimed = walk::files(&folder)?.into_iter().collect();
        Ok(Self { folder, unclaimed })
    }

    /// Saves files from the sweep, unless one of them is missing.
    pub(crate) fn keep(&mut self, names: &[String]) -> bool {
        for (kept, name) in names.iter().enumerate() {
            if !self.unclaimed.remove(name) {
                self.unclaimed.extend(names[..kept].iter().cloned());
                return false;
            }
        }
        true
    }

    /// Saves files that were just written from the sweep.
    pub(crate) fn keep_new(&mut self, names: &[String]) {
        for name in names {
            self.unclaimed.remove(name);
        }
    }

    /// Returns the names of the files. Several stages or variants are numbered.
    pub(crate) fn write(&self, job: &Job, product: &Product) -> Result<Vec<String>, Error> {
        let mut names = vec![format!("{}{ITEMS}", job.stem())];
        write(&self.folder.join(&names[0]), product.items.as_bytes())?;
        for (number, words) in product.modules.iter().enumerate() {
            let name = match product.modules.len() {
                1 => format!("{}.spv", job.stem()),
                _ => format!("{}.{number}.spv", job.stem()),
            };
            let swapped = cfg!(target_endian = "big")
                .then(|| words.iter().map(|word| word.to_le()).collect::<Vec<_>>());
            write(
                &self.folder.join(&name),
                bytemuck::cast_slice(swapped.as_ref().unwrap_or(words)),
            )?;
            names.push(name);
        }
        Ok(names)
    }

    /// Removes the files that were not kept, and the folders that this leaves empty.
    pub(crate) fn sweep(self) -> Result<(), Error> {
        let is_ours = |name: &&String| name.ends_with(".spv") || name.ends_with(ITEMS);
        for name in self.unclaimed.iter().filter(is_ours) {
            let path = self.folder.join(name);
            fs::remove_file(&path).map_err(Error::cannot("remove", &path))?;
            for folder in path
                .ancestors()
                .skip(1)
                .take_while(|&folder| folder != self.folder)
            {
                let _ = fs::remove_dir(folder);
            }
        }
        Ok(())
    }
}

/// Leaves a file alone that holds the bytes already, so that its time stays.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    if fs::read(path).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    let written = fs::write(path, bytes).or_else(|_| {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        fs::write(path, bytes)
    });
    written.map_err(Error::cannot("write", path))
}
