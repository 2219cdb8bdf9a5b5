//! Where included text comes from. Nothing else in the compiler opens an included file.

use std::fmt::Write;
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::{File, decode};

/// One `#include` line.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Include<'a> {
    /// What stands between the quotes or angle brackets.
    pub name: &'a str,
    /// Whether it is `<name>` and not `"name"`.
    pub is_angled: bool,
    /// The file that has the line.
    pub from: &'a Path,
    /// 1 in the main file, 2 in what that includes, and so on.
    pub depth: usize,
    /// The include folders of the options.
    pub folders: &'a [PathBuf],
}

/// The file that an `#include` line stands for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Included {
    /// Its name in messages and among the shader's files.
    pub path: PathBuf,
    /// Its text.
    pub text: String,
}

impl Included {
    /// A file with this name and text.
    pub fn new(path: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        Self {
            path: path.into(),
            text: text.into(),
        }
    }
}

/// Finds the text for `#include` lines.
pub trait Includer {
    /// The file, or why there is none. Within one compilation, a name is asked for once from each
    /// file.
    fn include(&self, include: &Include<'_>) -> Result<Included, String>;
}

/// Reads files: `"name"` from beside the including file or else from the include folders, and
/// `<name>` from the include folders.
#[derive(Clone, Copy, Debug, Default)]
pub struct FileIncluder;

impl Includer for FileIncluder {
    fn include(&self, include: &Include<'_>) -> Result<Included, String> {
        let beside = include.from.parent().filter(|_| !include.is_angled);
        let mut tried = Vec::new();
        for path in include.candidates(beside.as_slice()) {
            if let Some(text) = load(&path) {
                return Ok(Included::new(path, text?));
            }
            tried.push(path);
        }
        Err(not_found(&tried))
    }
}

/// A file, or why there is none.
type Found = Result<Arc<File>, String>;

/// Where a compilation gets its included files.
#[derive(Clone, Copy)]
pub(crate) enum Headers<'a> {
    From(&'a dyn Includer),
    /// Other compilations get the same ones.
    #[cfg(feature = "embed")]
    Shared(&'a dyn Fn(&Include<'_>) -> Found),
}

impl Headers<'_> {
    pub(crate) fn find(self, include: &Include<'_>) -> Found {
        match self {
            Self::From(includer) => {
                let Included { path, text } = includer.include(include)?;
                Ok(File::new(path, text))
            }
            #[cfg(feature = "embed")]
            Self::Shared(find) => find(include),
        }
    }
}

impl Include<'_> {
    /// The paths that it may stand for, in order: those in the folders `beside` come first.
    pub(crate) fn candidates(&self, beside: &[&Path]) -> Vec<PathBuf> {
        let name = PathBuf::from(self.name.replace('\\', "/"));
        let root = name.has_root().then_some(Path::new(""));
        let folders = self.folders.iter().map(PathBuf::as_path);
        let mut paths = Vec::new();
        for folder in root
            .into_iter()
            .chain(beside.iter().copied())
            .chain(folders)
        {
            let path: PathBuf = folder.join(&name).components().collect();
            if !paths.contains(&path) {
                paths.push(path);
            }
        }
        paths
    }
}

/// The text of a file, if there is one. Reading a device or a pipe might never end.
pub(crate) fn load(path: &Path) -> Option<Result<String, String>> {
    let problem = |error| format!("cannot read `{}`: {error}", path.display());
    (path.is_file()).then(|| fs::read(path).map(decode).map_err(problem))
}

pub(crate) fn not_found(tried: &[PathBuf]) -> String {
    if tried.is_empty() {
        return "`<...>` is looked for in the include folders only, and there are none".to_owned();
    }
    let mut text = "looked for:".to_owned();
    for path in tried {
        let _ = write!(text, "\n  {}", path.display());
    }
    if let Some(other) = tried.iter().find_map(|path| in_other_case(path)) {
        let _ = write!(text, "\n`{}` differs only in letter case", other.display());
    }
    text
}

/// The file that a case-insensitive file system would have opened for `path`.
fn in_other_case(path: &Path) -> Option<PathBuf> {
    let mut found = PathBuf::new();
    for component in path.components() {
        match component {
            Component::Normal(name) if !found.join(name).exists() => {
                let name = name.to_string_lossy().to_lowercase();
                let entries = fs::read_dir(Path::new(".").join(&found)).ok()?;
                let others = entries.flatten().map(|entry| entry.file_name());
                let same = others.filter(|other| other.to_string_lossy().to_lowercase() == name);
                found.push(same.min()?);
            }
            _ => found.push(component),
        }
    }
    found.is_file().then_some(found)
}
