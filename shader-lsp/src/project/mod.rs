//! Finds out how each shader is built: from the manifest, the macro calls and the helper's record.

mod built;
mod calls;
mod workspace;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use shaderc_rs_core::editor::{Setup, Unsaved, identity};
use shaderc_rs_core::embed::{Project, Settings, may_be_shader};
use walkdir::WalkDir;

use workspace::Workspace;

/// In how many ways one file is compiled after each edit.
const MOST_SETUPS: usize = 16;
/// How many files and folders a search looks at. The folder may be someone's home.
const MOST_ENTRIES: usize = 50_000;

#[derive(Default)]
pub(crate) struct Projects {
    /// Those that the editor has open.
    pub(crate) folders: Vec<PathBuf>,
    workspaces: Vec<Workspace>,
    /// What the user has not been told yet.
    pub(crate) problems: Vec<String>,
}

impl Projects {
    pub(crate) fn in_folders(folders: impl Iterator<Item = PathBuf>) -> Self {
        let mut folders: Vec<_> = folders.map(|folder| identity(&folder)).collect();
        folders.dedup();
        Self {
            folders,
            ..Self::default()
        }
    }

    /// Reads again what has changed on the disk, and returns whether any shader's settings have.
    pub(crate) fn refresh(&mut self) -> bool {
        let mut has_changed = false;
        for workspace in self.workspaces.iter_mut().filter(|it| it.is_stale()) {
            let new = Workspace::read(&workspace.asked_at, &mut self.problems);
            has_changed |= !new.builds_like(workspace);
            *workspace = new;
        }
        has_changed
    }

    /// Reads the workspaces around the file and around the editor's folders, unless they are known.
    fn discover(&mut self, path: &Path) {
        for start in [path]
            .into_iter()
            .chain(self.folders.iter().map(PathBuf::as_path))
        {
            let mut folders = start.ancestors().filter(|folder| folder.is_absolute());
            if let Some(folder) = folders.find(|folder| folder.join("Cargo.toml").is_file())
                && !self
                    .workspaces
                    .iter()
                    .any(|workspace| workspace.has_manifest_in(folder))
            {
                self.workspaces
                    .push(Workspace::read(folder, &mut self.problems));
            }
        }
    }

    fn stated(&self) -> impl Iterator<Item = &Setup> {
        let packages = self
            .workspaces
            .iter()
            .flat_map(|workspace| &workspace.packages);
        packages.flat_map(|package| &package.setups)
    }

    /// The ways in which the file is compiled as a shader of its own. There is at least one.
    pub(crate) fn setups_of(&mut self, path: &Path) -> Vec<Setup> {
        self.discover(path);
        let mut setups = Vec::new();
        for setup in self.stated().filter(|setup| setup.path() == path) {
            add(&mut setups, setup);
        }
        if setups.is_empty() {
            setups.push(self.loose(path));
        }
        setups
    }

    /// In a package it has the manifest's settings, and else none.
    fn loose(&self, path: &Path) -> Setup {
        let packages = self
            .workspaces
            .iter()
            .flat_map(|workspace| &workspace.packages);
        let around = packages.filter(|package| path.starts_with(&package.project.root));
        if let Some(package) = around.max_by_key(|package| &package.project.root) {
            return Setup::loose(&package.project, path, &package.settings);
        }
        let project = Project {
            root: path.parent().unwrap_or(path).to_owned(),
            ..Project::default()
        };
        Setup::loose(&Arc::new(project), path, &Settings::default())
    }

    /// The setups of each shader that may include the file: first those that a build names, then
    /// the others in the file's folder of the editor.
    pub(crate) fn shaders_near(&mut self, path: &Path, unsaved: &dyn Unsaved) -> Vec<Vec<Setup>> {
        self.discover(path);
        let mut stated = BTreeMap::<_, Vec<_>>::new();
        for setup in self.stated() {
            add(stated.entry(setup.path()).or_default(), setup);
        }
        let folder = self
            .folders
            .iter()
            .map(PathBuf::as_path)
            .find(|it| path.starts_with(it));
        let files = folder.or(path.parent()).into_iter().flat_map(files_in);
        let shaders = files.filter(|file| {
            file.to_str().is_some_and(may_be_shader) && !stated.contains_key(&**file)
        });
        let loose: Vec<_> = shaders.map(|file| vec![self.loose(&file)]).collect();
        let mut all: Vec<_> = stated.into_values().chain(loose).collect();
        all.retain(|setups| !setups.iter().all(|setup| setup.is_header(unsaved)));
        all
    }

    /// Whether the file belongs to a library that lies in none of the user's folders.
    pub(crate) fn is_foreign(&self, path: &Path) -> bool {
        let packages = || {
            self.workspaces
                .iter()
                .flat_map(|workspace| &workspace.packages)
        };
        let mut libraries = packages().flat_map(|package| &package.project.libraries);
        let mut own = self
            .folders
            .iter()
            .chain(packages().map(|package| &package.project.root));
        libraries.any(|it| path.starts_with(identity(&it.folder)))
            && !own.any(|it| path.starts_with(it))
    }
}

fn add(setups: &mut Vec<Setup>, new: &Setup) {
    if setups.len() < MOST_SETUPS && !setups.contains(new) {
        setups.push(new.clone());
    }
}

/// In the order of their names, without what is hidden or built.
fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| {
            let name = entry.file_name().to_string_lossy();
            entry.depth() == 0
                || !(name.starts_with('.') || name == "target" || name == "node_modules")
        });
    let files = entries
        .take(MOST_ENTRIES)
        .flatten()
        .filter(|entry| entry.file_type().is_file());
    files.map(walkdir::DirEntry::into_path)
}
