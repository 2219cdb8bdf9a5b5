//! What the build script tells Cargo.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use shaderc_rs_core::embed::{Finding, Input, Library, Project};

use crate::walk;

pub(crate) struct Directives<'a> {
    project: &'a Project,
    out_dir: &'a Path,
    /// The folders that are watched whole, as text that ends in a separator.
    folders: Vec<String>,
    watched: BTreeSet<String>,
    /// For the folders that were searched, whether a build writes in them.
    written_in: BTreeMap<PathBuf, bool>,
    warnings: String,
}

impl<'a> Directives<'a> {
    pub(crate) fn new(project: &'a Project, out_dir: &'a Path) -> Self {
        Self {
            project,
            out_dir,
            folders: Vec::new(),
            watched: BTreeSet::new(),
            written_in: BTreeMap::new(),
            warnings: String::new(),
        }
    }

    /// Reruns the script when a file changes, or anything in a folder. A path that is missing, that
    /// the script writes or that holds a folder of Cargo's would rerun it for ever.
    pub(crate) fn watch(&mut self, path: &Path) {
        if self.is_covered(path) || path.starts_with(self.out_dir) {
            return;
        }
        let is_folder = path.is_dir();
        if is_folder && self.holds_output(path) {
            let inner = fs::read_dir(path).into_iter().flatten().flatten();
            let visible =
                inner.filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
            let paths: Vec<PathBuf> = visible.map(|entry| entry.path()).collect();
            if !walk::is_cargos(path) {
                paths.iter().for_each(|path| self.watch(path));
            }
        } else if let Some(text) = path
            .to_str()
            .filter(|text| is_one_line(text) && path.exists())
        {
            self.folders
                .extend(is_folder.then(|| path.join("").display().to_string()));
            self.watched.insert(text.to_owned());
        } else if let Some(folder) = path.parent().filter(|folder| !self.holds_output(folder)) {
            self.watch(folder);
        }
    }

    /// An input that is absent is watched through its folder, as a new file there would be used.
    pub(crate) fn watch_inputs(&mut self, inputs: &[Input]) {
        for input in inputs {
            self.watch(&input.path);
        }
    }

    fn is_covered(&self, path: &Path) -> bool {
        let text = path.to_str().unwrap_or_default();
        let mut rests = self
            .folders
            .iter()
            .filter_map(|folder| text.strip_prefix(folder));
        rests.any(|rest| !rest.contains("..")) || self.watched.contains(text)
    }

    /// With `build.build-dir`, `OUT_DIR` does not tell where the target folder is.
    fn holds_output(&mut self, folder: &Path) -> bool {
        let search = || {
            let real = folder.canonicalize().ok();
            let real = real.zip(self.out_dir.canonicalize().ok());
            real.is_some_and(|(folder, out_dir)| out_dir.starts_with(folder))
                || walk::holds_cargos(folder)
        };
        *self.written_in.entry(folder.into()).or_insert_with(search)
    }

    pub(crate) fn warn(&mut self, warning: &Finding) {
        for line in warning.body.split(['\n', '\r']) {
            let _ = writeln!(self.warnings, "cargo::warning={line}");
        }
    }

    /// Also hands the libraries on to the crate's macros and, with `links`, to its dependents.
    pub(crate) fn print(self) {
        let mut text = self.warnings;
        for path in &self.watched {
            let _ = writeln!(text, "cargo::rerun-if-changed={path}");
        }
        for (number, Library { name, folder }) in self.project.libraries.iter().enumerate() {
            let variable = format!("{}{number}={name}={}", Library::VARIABLE, folder.display());
            if is_one_line(&variable) {
                let _ = writeln!(text, "cargo::rustc-env={variable}");
                if env::var_os("CARGO_MANIFEST_LINKS").is_some() {
                    let _ = writeln!(text, "cargo::metadata={variable}");
                }
            }
        }
        print!("{text}");
    }
}

/// Whether Cargo would read it back as it is.
fn is_one_line(text: &str) -> bool {
    !text.contains(['\n', '\r']) && text.trim_end() == text
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn nothing_is_watched_that_would_rerun_the_script_for_ever() {
        let root = env::temp_dir().join(format!("shader-build-{}", std::process::id()));
        let out_dir = root.join("target/debug/out");
        for folder in [&out_dir, &root.join("lib/line\nbreak"), &root.join("src")] {
            fs::create_dir_all(folder).unwrap();
        }
        fs::write(root.join("target/CACHEDIR.TAG"), "").unwrap();
        fs::create_dir_all(root.join("final/debug")).unwrap();
        fs::write(root.join("final/debug/.cargo-lock"), "").unwrap();
        let project = Project::default();
        let watched = |path: &str| {
            let mut directives = Directives::new(&project, &out_dir);
            directives.watch(&root.join(path));
            let names = directives
                .watched
                .iter()
                .map(|path| Path::new(path).strip_prefix(&root).unwrap());
            names
                .map(|name| name.display().to_string())
                .collect::<Vec<_>>()
                .join(" ")
        };
        assert_eq!(watched(""), "lib src");
        assert_eq!(watched("lib/missing/a.glsl"), "lib");
        assert_eq!(watched("lib/line\nbreak"), "lib");
        assert_eq!(watched("missing.glsl"), "");
        assert_eq!(watched("target/debug/out/made.glsl"), "");
        fs::remove_dir_all(root).unwrap();
    }
}
