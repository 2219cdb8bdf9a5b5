//! Where a crate's shaders are.
//!
//! The compiler sees only *names*: paths from the crate's folder, from `$OUT_DIR` or from a
//! `<library>`. So neither messages nor debug information depend on where the crate lies.

use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use super::messages;
use crate::diagnostic::{Diagnostic, closest};
use crate::source::Sources;
use crate::{Error, FileIncluder, Include, Included, Includer, sort};

const OUT_DIR: &str = "$OUT_DIR";

/// A folder that `#include <name/file>` reaches.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Library {
    /// The name of the package that exports it.
    pub name: String,
    /// Where it is.
    pub folder: PathBuf,
}

impl Library {
    /// With a number after it, the environment variable in which a build script hands on a
    /// library, as `name=folder`.
    pub const VARIABLE: &str = "SHADER_LIBRARY_";

    /// Those in the variables whose names have a prefix that is `wanted`.
    pub fn from_environment(wanted: fn(&str) -> bool) -> Vec<Self> {
        let library = |(variable, value): (std::ffi::OsString, std::ffi::OsString)| {
            let (prefix, _number) = variable.to_str()?.rsplit_once(Self::VARIABLE)?;
            let (name, folder) = value.to_str()?.split_once('=')?;
            wanted(prefix).then(|| Self {
                name: name.to_owned(),
                folder: folder.into(),
            })
        };
        let mut libraries: Vec<_> = env::vars_os().filter_map(library).collect();
        sort::by(&mut libraries, &Self::cmp);
        libraries
    }
}

/// The folders that names start from.
#[derive(Clone, Debug, Default, Hash)]
pub struct Project {
    /// The folder of the crate's `Cargo.toml`.
    pub root: PathBuf,
    /// `None` in a crate without a build script.
    pub out_dir: Option<PathBuf>,
    /// Of two with one name, the first counts.
    pub libraries: Vec<Library>,
}

impl Project {
    /// The crate that Cargo is building, without libraries.
    pub fn from_environment() -> Self {
        Self {
            root: env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default().into(),
            out_dir: env::var_os("OUT_DIR").map(PathBuf::from),
            libraries: Vec::new(),
        }
    }

    /// Where the file or folder with this name is.
    pub fn locate(&self, name: impl AsRef<Path>) -> PathBuf {
        let name = name.as_ref();
        if !matches!(name.as_os_str().as_encoded_bytes(), [b'$' | b'<', ..]) {
            return self.root.join(name);
        }
        let mut inside = self
            .mounts()
            .filter_map(|(start, folder)| Some(folder.join(name.strip_prefix(start).ok()?)));
        inside.next().unwrap_or_else(|| self.root.join(name))
    }

    /// The name of the file or folder that is there.
    pub fn name(&self, path: &Path) -> PathBuf {
        let mounts = self.mounts().chain([(String::new(), self.root.as_path())]);
        let named = mounts.filter_map(|(start, folder)| {
            let rest = path.strip_prefix(folder).ok()?;
            // Where the root is also another folder, names start at the root.
            Some((
                rest.as_os_str().len(),
                start.len(),
                Path::new(&start).join(rest),
            ))
        });
        let nearest = named.min().map_or_else(|| path.into(), |(.., name)| name);
        match cfg!(windows) {
            true => nearest.to_string_lossy().replace('\\', "/").into(),
            false => nearest,
        }
    }

    fn mounts(&self) -> impl Iterator<Item = (String, &Path)> {
        let out_dir = self.out_dir.as_deref();
        let out_dir = out_dir.map(|folder| (OUT_DIR.to_owned(), folder));
        let libraries = self.libraries.iter();
        libraries
            .map(|library| (format!("<{}>", library.name), library.folder.as_path()))
            .chain(out_dir)
    }

    /// The bytes of the file with this name, which is at `path`.
    pub(super) fn read(&self, name: &str, path: &Path) -> Result<Vec<u8>, Diagnostic> {
        fs::read(path).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => self.not_found(name, path),
            _ => crate::compile::messages::unreadable(Path::new(name), &error),
        })
    }

    fn not_found(&self, name: &str, path: &Path) -> Diagnostic {
        if name.starts_with(OUT_DIR) && self.out_dir.is_none() {
            return messages::no_out_dir(name);
        }
        let entries = path.parent().and_then(|folder| fs::read_dir(folder).ok());
        let neighbours: Vec<_> = (entries.into_iter().flatten().flatten())
            .filter_map(|entry| entry.file_name().into_string().ok())
            .collect();
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        let near = closest(&file_name, neighbours.iter().map(String::as_str));
        messages::missing_file(name, path, near)
    }

    /// The folders in which an include line looks, and the path that it looks for in them.
    fn search<'a>(&self, include: &Include<'a>) -> (Vec<PathBuf>, &'a str) {
        if include.is_angled
            && let Some((name, rest)) = include.name.split_once(['/', '\\'])
            && let Some(library) = self.libraries.iter().find(|library| library.name == name)
        {
            return (vec![library.folder.clone()], rest);
        }
        let folders = include.folders.iter().map(|name| self.locate(name));
        (folders.collect(), include.name)
    }

    /// Where the file of an include line may be, in order.
    pub(crate) fn places(&self, include: &Include<'_>) -> Vec<PathBuf> {
        let (from, (folders, name)) = (self.locate(include.from), self.search(include));
        let beside = from.parent().filter(|_| !include.is_angled);
        let folders = beside.into_iter().chain(folders.iter().map(|f| &**f));
        let name = name.replace('\\', "/");
        folders.map(|folder| folder.join(&name)).collect()
    }

    /// Reads the file of an include line, and tells where it is.
    pub(crate) fn include(&self, include: &Include<'_>) -> Result<Included, String> {
        let (folders, name) = self.search(include);
        FileIncluder.include(&Include {
            name,
            from: &self.locate(include.from),
            folders: &folders,
            ..*include
        })
    }
}

pub(crate) fn failure(problem: Diagnostic) -> Error {
    Error {
        messages: vec![problem.render(&Sources::new())],
        files: Vec::new(),
    }
}

/// Turns a panic into a message about the shader called `name`.
pub(super) fn catch_bug<T>(name: &str, work: impl FnOnce() -> T) -> Result<T, Diagnostic> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let cause = payload.downcast_ref::<String>().map(String::as_str);
        let cause = cause.or(payload.downcast_ref::<&str>().copied());
        messages::compiler_bug(name, cause)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_a_compiler_bug_with_the_shaders_name() {
        let bug = catch_bug("shaders/sky.frag", || panic!("{} is too large", 7)).unwrap_err();
        let message = failure(bug).to_string();
        assert!(message.contains("panicked on `shaders/sky.frag`"));
        assert!(message.contains("7 is too large"));
        assert!(message.contains("this is a bug in shaderc-rs"));
    }
}
