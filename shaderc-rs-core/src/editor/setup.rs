//! How a shader is compiled, and where its text comes from.

use std::cell::RefCell;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::identities::{Identities, Identity};
use super::{identity, words};
use crate::compile::analysis::Analysed;
use crate::compile::{Compilation, stage_in_name};
use crate::embed::{Project, Settings, Source, fingerprint};
use crate::options::{Language, Optimize, Options, Stage, Target};
use crate::source::{FileId, Include, Included, Includer, Sources, decode};

/// The files that are open in the editor.
pub trait Unsaved {
    /// The text of the file with this [`identity`].
    fn text(&self, path: &Path) -> Option<&str>;
}

/// One source with the options of one variant.
#[derive(Clone)]
pub struct Setup {
    project: Arc<Project>,
    name: String,
    /// Its [`identity`].
    path: PathBuf,
    settings: Settings,
    /// Whether no build names it, so that it gets the command's defaults.
    is_loose: bool,
}

impl PartialEq for Setup {
    fn eq(&self, other: &Self) -> bool {
        let key = |it: &Self| fingerprint(&(&it.project, &it.settings, it.is_loose));
        self.name == other.name && key(self) == key(other)
    }
}

impl Setup {
    /// One for each variant of `source`, which holds all of its settings.
    pub fn variants(project: &Arc<Project>, source: &Source) -> Vec<Self> {
        let plain = Self {
            project: Arc::clone(project),
            name: source.name.clone(),
            path: identity(&project.locate(&source.name)),
            settings: source.settings.clone(),
            is_loose: false,
        };
        let variants = source.settings.resolve().variants;
        let Ok(combinations) = variants.combinations() else {
            return vec![plain];
        };
        let variant = |combination: &Vec<usize>| {
            let mut setup = plain.clone();
            let defines = variants.defines(combination).into_iter();
            setup
                .settings
                .0
                .extend(defines.map(|words| ("define", words)));
            setup
        };
        combinations.iter().map(variant).collect()
    }

    /// For a file that no build names.
    pub fn loose(project: &Arc<Project>, path: &Path, settings: &Settings) -> Self {
        Self {
            project: Arc::clone(project),
            name: project.name(path).to_string_lossy().into_owned(),
            path: path.to_owned(),
            settings: settings.clone(),
            is_loose: true,
        }
    }

    /// The [`identity`] of the source.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether nothing tells its stage.
    pub fn is_header(&self, unsaved: &dyn Unsaved) -> bool {
        let is_told = |text: String| text.contains("shader_stage") || text.contains("[shader(");
        self.options()
            .stage
            .or(stage_in_name(self.name.as_ref()))
            .is_none()
            && !is_told(self.text(unsaved))
    }

    /// The [`identity`] of each file that it reads.
    pub fn files(&self, unsaved: &dyn Unsaved) -> Vec<PathBuf> {
        let identities = &Identities::default();
        let (options, files) = (self.options(), self.reader(unsaved, identities, true));
        let compilation =
            Compilation::of_text(self.name.as_ref(), self.text(unsaved), &options, &files);
        self.files_of(&compilation.included(), identities)
            .map(|file| file.1)
            .collect()
    }

    fn options(&self) -> Options {
        let mut options = self.settings.resolve().options;
        options.is_stand_in = self.is_loose;
        // Only wgpu's verdict may depend on the optimiser.
        if options.target != Target::Wgpu {
            options.optimize = Optimize::None;
        }
        options
    }

    fn text(&self, unsaved: &dyn Unsaved) -> String {
        let saved = || decode(fs::read(&self.path).unwrap_or_default());
        unsaved.text(&self.path).map_or_else(saved, str::to_owned)
    }

    fn reader<'a>(
        &'a self,
        unsaved: &'a dyn Unsaved,
        identities: &'a Identities,
        is_lenient: bool,
    ) -> Reader<'a> {
        Reader {
            project: &self.project,
            unsaved,
            identities,
            is_lenient,
            missed: RefCell::default(),
        }
    }

    /// If `is_lenient`, what would stop the preprocessor is patched over, and the findings are void.
    /// The paths are where the files that it lacked could appear.
    pub(super) fn analyse(
        &self,
        unsaved: &dyn Unsaved,
        identities: &Identities,
        is_lenient: bool,
    ) -> (Analysed, Vec<PathBuf>) {
        let (mut options, files) = (self.options(), self.reader(unsaved, identities, is_lenient));
        let (text, is_header) = (files.patched(self.text(unsaved)), self.is_header(unsaved));
        if is_header || is_lenient {
            options.glslc.default_stage = Some(likely_stage(&text));
        }
        if is_header && !text.contains("#version") {
            options.glslc.forced_version = Some((460, String::new()));
        }
        if self.is_loose
            && self
                .path
                .extension()
                .is_some_and(|it| it == "hlsli" || it == "fxh")
        {
            options.lang = Some(Language::Hlsl);
        }
        let compilation = Compilation::of_text(self.name.as_ref(), text, &options, &files);
        (compilation.analysed(is_header), files.missed.take())
    }

    /// Without those that the compiler makes up.
    pub(super) fn files_of(
        &self,
        sources: &Sources,
        identities: &Identities,
    ) -> impl Iterator<Item = (FileId, PathBuf)> {
        let mut ids: Vec<_> = sources.readings().collect();
        ids.sort_by_key(|id| id.index());
        ids.dedup();
        ids.into_iter().filter_map(|id| {
            let path = self.project.locate(sources[id].path());
            let is_made_up = path.file_name()?.to_string_lossy().starts_with('<');
            (!is_made_up).then(|| (id, identities.of(&path).path))
        })
    }

    /// Where `#include` looks for `name`, in order. `from` is the file that has the line.
    pub(super) fn include_places(&self, name: &str, is_angled: bool, from: &Path) -> Vec<PathBuf> {
        self.project.places(&Include {
            name,
            is_angled,
            from,
            depth: 1,
            folders: &self.options().include_folders,
        })
    }

    pub(super) fn library_names(&self) -> impl Iterator<Item = &str> {
        self.project
            .libraries
            .iter()
            .map(|library| library.name.as_str())
    }
}

/// For a header that no shader includes.
fn likely_stage(text: &str) -> Stage {
    let has = |hints: &[&str]| hints.iter().any(|hint| text.contains(hint));
    match () {
        () if has(&[
            "InvocationID",
            "WorkGroup",
            "\nshared ",
            "groupshared",
            "numthreads",
        ]) =>
        {
            Stage::Compute
        }
        () if has(&["gl_Position", "gl_VertexIndex", "gl_InstanceIndex"]) => Stage::Vertex,
        () => Stage::Fragment,
    }
}

/// Reads includes as the build does, but for the text of what is open.
struct Reader<'a> {
    project: &'a Project,
    unsaved: &'a dyn Unsaved,
    identities: &'a Identities,
    is_lenient: bool,
    /// Where it has looked in vain for a file that is nowhere.
    missed: RefCell<Vec<PathBuf>>,
}

impl Reader<'_> {
    fn patched(&self, mut text: String) -> String {
        if self.is_lenient {
            // This ends a comment that is open, and is one otherwise.
            text.push_str("\n// */\n");
            let mut open = 0usize;
            for (directive, _) in words::directives(&text) {
                open += usize::from(directive.starts_with("if"));
                open = open.saturating_sub(usize::from(directive == "endif"));
            }
            text.push_str(&"#endif\n".repeat(open));
        }
        text
    }
}

impl Includer for Reader<'_> {
    fn include(&self, include: &Include<'_>) -> Result<Included, String> {
        let places = self.project.places(include);
        let mut known = places.iter().map(|place| {
            let Identity { path, stamp } = self.identities.of(place);
            (place, self.unsaved.text(&path), stamp)
        });
        let found = match known.find(|(_, open, stamp)| open.is_some() || stamp.is_some()) {
            Some((place, Some(text), _)) => Ok(Included::new(place, text)),
            Some((place, ..)) if let Ok(bytes) = fs::read(place) => {
                Ok(Included::new(place, decode(bytes)))
            }
            _ => self.project.include(include),
        };
        match found {
            Ok(found) => Ok(Included::new(
                self.project.name(&found.path),
                self.patched(found.text),
            )),
            Err(_) if self.is_lenient => {
                self.missed.borrow_mut().extend(places);
                Ok(Included::new("<missing>", ""))
            }
            Err(problem) => Err(problem),
        }
    }
}
