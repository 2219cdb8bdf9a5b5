//! Runs the stages in order.

use std::path::Path;

use crate::diagnostic::{Diagnostic, Diagnostics, Message};
use crate::options::{Language, Options, Stage};
use crate::shader::{Error, Shader};
use crate::source::{self, FileId, FileIncluder, Includer, Names, Sources};

/// Compiles a file.
///
/// Unless the options tell them, the language and stage come from its name: `sky.frag`,
/// `sky.frag.hlsl`.
pub fn compile_file(path: impl AsRef<Path>, options: &Options) -> Result<Shader, Error> {
    Compilation::of_file(path.as_ref(), options, &FileIncluder)?.shader()
}

/// Compiles `text` as if it were a file called `name`.
///
/// ```
/// use shaderc_rs_core::{Options, compile};
///
/// let shader = compile("clear.comp", "#version 450\nvoid main() {}", &Options::new())?;
/// assert_eq!(shader.words()[0], 0x0723_0203);
/// # Ok::<(), shaderc_rs_core::Error>(())
/// ```
pub fn compile(name: &str, text: &str, options: &Options) -> Result<Shader, Error> {
    compile_with(name, text, options, &FileIncluder)
}

/// As [`compile`], with the text of `#include` lines from `includer`.
pub fn compile_with(
    name: &str,
    text: &str,
    options: &Options,
    includer: &dyn Includer,
) -> Result<Shader, Error> {
    Compilation::of_text(Path::new(name), text.to_owned(), options, includer).shader()
}

/// A view of a shader as text.
pub(crate) struct View {
    pub(crate) text: String,
    pub(crate) warnings: Vec<Message>,
    pub(crate) files: Vec<std::path::PathBuf>,
}

/// One source on its way through the stages.
pub(crate) struct Compilation<'a> {
    options: &'a Options,
    includer: &'a dyn Includer,
    file: FileId,
    language: Language,
    /// From the options or the file's name.
    stage: Option<Stage>,
    sources: Sources,
    names: Names,
    diagnostics: Diagnostics,
}

impl<'a> Compilation<'a> {
    pub(crate) fn of_file(
        path: &Path,
        options: &'a Options,
        includer: &'a dyn Includer,
    ) -> Result<Self, Error> {
        let bytes = std::fs::read(path).map_err(|error| {
            let problem = Diagnostic::error(format!("cannot read `{}`: {error}", path.display()));
            Error {
                messages: vec![problem.render(&Sources::new())],
                files: Vec::new(),
            }
        })?;
        let mut sources = Sources::new();
        let file = sources.add(path.to_owned(), source::decode(bytes));
        Ok(Self::new(path, file, sources, options, includer))
    }

    pub(crate) fn of_text(
        name: &Path,
        text: String,
        options: &'a Options,
        includer: &'a dyn Includer,
    ) -> Self {
        let mut sources = Sources::new();
        let file = sources.add_made_up(name.to_owned(), text);
        Self::new(name, file, sources, options, includer)
    }

    fn new(
        path: &Path,
        file: FileId,
        sources: Sources,
        options: &'a Options,
        includer: &'a dyn Includer,
    ) -> Self {
        let (language, stage) = told_by_name(path);
        Self {
            options,
            includer,
            file,
            language: options.lang.or(language).unwrap_or(Language::Glsl),
            stage: options.stage.or(stage),
            sources,
            names: Names::new(),
            diagnostics: Diagnostics::default(),
        }
    }

    pub(crate) fn shader(self) -> Result<Shader, Error> {
        Err(self.unsupported())
    }

    /// The source after preprocessing.
    pub(crate) fn preprocessed(self) -> Result<View, Error> {
        Err(self.unsupported())
    }

    /// The typed tree before and after linking.
    pub(crate) fn tree(self) -> Result<View, Error> {
        Err(self.unsupported())
    }

    fn unsupported(mut self) -> Error {
        self.diagnostics
            .report(Diagnostic::error("compiling is not supported yet"));
        Error {
            files: self.sources.files().map(Path::to_owned).collect(),
            messages: self.diagnostics.into_messages(&self.sources),
        }
    }
}

/// The language and stage in a name such as `sky.frag.hlsl`.
pub(crate) fn told_by_name(path: &Path) -> (Option<Language>, Option<Stage>) {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let language = name.rsplit('.').find_map(|part| match part {
        _ if part.eq_ignore_ascii_case("hlsl") => Some(Language::Hlsl),
        _ if part.eq_ignore_ascii_case("glsl") => Some(Language::Glsl),
        _ => None,
    });
    let (_stem, extensions) = name.split_once('.').unwrap_or_default();
    (language, extensions.rsplit('.').find_map(Stage::from_name))
}
