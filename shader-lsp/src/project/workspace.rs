//! The packages of one Cargo workspace, each with its shaders.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;

use shaderc_rs_core::editor::{Setup, identity};
use shaderc_rs_core::embed::{Library, Manifest, Project, Settings, Stamp, fingerprint};

use super::{built, calls, files_in};

pub(super) struct Workspace {
    /// The folder of the manifest that led to it.
    pub(super) asked_at: PathBuf,
    pub(super) packages: Vec<Package>,
    layout: Layout,
    /// All that it was read from.
    stamps: Vec<(Option<Stamp>, PathBuf)>,
}

pub(super) struct Package {
    pub(super) project: Arc<Project>,
    /// The manifest's.
    pub(super) settings: Settings,
    pub(super) setups: Vec<Setup>,
}

/// What Cargo knows of a workspace.
struct Layout {
    root: PathBuf,
    members: Vec<PathBuf>,
    /// The folders of the members and of their path dependencies.
    local: Vec<PathBuf>,
    /// Where the build scripts' folders are.
    build: PathBuf,
}

impl Layout {
    /// A manifest that Cargo refuses is taken by itself.
    fn of(folder: &Path) -> Self {
        let told = || {
            let mut cargo = Command::new("cargo");
            cargo.args(["metadata", "--format-version=1", "--no-deps", "--offline"]);
            let output = cargo
                .current_dir(folder)
                .stdin(Stdio::null())
                .output()
                .ok()?;
            let json: serde_json::Value = serde_json::from_slice(&output.stdout).ok()?;
            let path = |value: &serde_json::Value| value.as_str().map(|it| identity(it.as_ref()));
            let packages = json["packages"].as_array()?;
            let manifests = packages.iter().filter_map(|it| path(&it["manifest_path"]));
            let members: Vec<_> = manifests
                .filter_map(|it| Some(it.parent()?.to_owned()))
                .collect();
            let dependencies = packages
                .iter()
                .filter_map(|it| it["dependencies"].as_array())
                .flatten();
            Some(Self {
                root: path(&json["workspace_root"])?,
                local: dependencies
                    .filter_map(|it| path(&it["path"]))
                    .chain(members.clone())
                    .collect(),
                members,
                build: path(&json["build_directory"]).or(path(&json["target_directory"]))?,
            })
        };
        told().unwrap_or_else(|| Self {
            root: folder.to_owned(),
            members: vec![folder.to_owned()],
            local: Vec::new(),
            build: folder.join("target"),
        })
    }

    /// The manifests, the Rust sources and the helper's records.
    fn stamps(&self) -> Vec<(Option<Stamp>, PathBuf)> {
        let manifests = self.local.iter().chain(&self.members).chain([&self.root]);
        let manifests = manifests.map(|folder| folder.join("Cargo.toml"));
        let sources = self
            .members
            .iter()
            .flat_map(|folder| self.rust_files(folder));
        let paths = manifests.chain(sources).chain(built::records(&self.build));
        paths.map(|path| (Stamp::of(&path), path)).collect()
    }

    /// Without those of a member that lies inside this one.
    fn rust_files(&self, member: &Path) -> impl Iterator<Item = PathBuf> {
        files_in(member).filter(move |file| {
            let around = self
                .members
                .iter()
                .filter(|folder| file.starts_with(folder));
            file.extension().is_some_and(|it| it == "rs")
                && around.max().is_some_and(|it| it == member)
        })
    }

    /// Those that the manifest lists, and all that they list in turn.
    fn libraries(&self, manifest: &Manifest) -> Vec<Library> {
        let (mut found, mut wanted) = (
            Vec::from_iter(manifest.export.clone()),
            manifest.libraries.clone(),
        );
        let mut offered: Vec<_> = match wanted.is_empty() {
            true => Vec::new(),
            false => self
                .local
                .iter()
                .filter_map(|it| Manifest::read(it).ok())
                .collect(),
        };
        while let Some(name) = wanted.pop() {
            let is_it = |it: &mut Manifest| it.export.as_ref().is_some_and(|it| it.name == name);
            if let Some(theirs) = offered.extract_if(.., is_it).last() {
                found.extend(theirs.export);
                wanted.extend(theirs.libraries);
            }
        }
        found
    }
}

impl Workspace {
    pub(super) fn read(folder: &Path, problems: &mut Vec<String>) -> Self {
        let layout = Layout::of(folder);
        let (stamps, builds) = (layout.stamps(), built::read(&layout.build));
        let package = |root: &PathBuf| {
            let manifest = Manifest::read(root).map_err(|problem| problems.push(problem));
            let manifest = manifest.unwrap_or_default();
            let own = || {
                builds
                    .iter()
                    .filter(|it| identity(&it.project.root) == *root)
            };
            // Each profile has an `OUT_DIR`, which may hold several builds.
            let mut project = own()
                .next()
                .map(|it| it.project.clone())
                .unwrap_or_default();
            let built = own().filter(|it| it.project.out_dir == project.out_dir);
            let mut sources: Vec<_> = built.flat_map(|it| it.sources.clone()).collect();
            project.root = root.clone();
            project.libraries.extend(layout.libraries(&manifest));
            for file in layout.rust_files(root) {
                let text = fs::read_to_string(file).unwrap_or_default();
                sources.extend(calls::sources(&text, &manifest.settings));
            }
            let project = Arc::new(project);
            Package {
                setups: sources
                    .iter()
                    .flat_map(|it| Setup::variants(&project, it))
                    .collect(),
                settings: manifest.settings,
                project,
            }
        };
        Self {
            asked_at: folder.to_owned(),
            packages: layout.members.iter().map(package).collect(),
            layout,
            stamps,
        }
    }

    pub(super) fn has_manifest_in(&self, folder: &Path) -> bool {
        let mut known = self
            .layout
            .members
            .iter()
            .chain([&self.layout.root, &self.asked_at]);
        known.any(|it| it == folder)
    }

    pub(super) fn is_stale(&self) -> bool {
        self.layout.stamps() != self.stamps
    }

    pub(super) fn builds_like(&self, other: &Self) -> bool {
        let key = |it: &Package| (fingerprint(&(&it.project, &it.settings)), it.setups.clone());
        self.packages
            .iter()
            .map(key)
            .eq(other.packages.iter().map(key))
    }
}
