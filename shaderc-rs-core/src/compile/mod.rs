//! Runs the stages in order.

#[cfg(feature = "editor")]
pub(crate) mod analysis;
pub(crate) mod codes;
#[cfg(feature = "commands")]
mod library;
pub(crate) mod messages;
#[cfg(feature = "shaderc")]
mod views;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::bind::{self, Binder};
use crate::diagnostic::Error;
use crate::diagnostic::{Diagnostics, Message};
use crate::lints::{Linter, levels::Levels, unused};
use crate::model::Model;
use crate::options::{Language, Options, Stage};
use crate::preprocess::{self, Preprocessed};
use crate::reflect::Linked;
use crate::shader::{Shader, Unoptimised};
use crate::source::{self, File, FileId, FileIncluder, Headers, Includer, Names, Sources};
use crate::uses::{self, How, Uses};
use crate::{check, ir, link, lower, passes, spirv, syntax, tree};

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
    // With room for the line break that the last line may lack.
    let mut copy = String::with_capacity(text.len() + 1);
    copy.push_str(text);
    Compilation::of_text(Path::new(name), copy, options, includer).shader()
}

/// What a compilation that succeeds has to tell, beside its product.
struct Findings {
    warnings: Vec<Message>,
    files: Vec<PathBuf>,
}

type Checked = (syntax::Syntax, tree::Module);

/// The legal module before it is optimised, with its bindings.
struct Bound {
    ir: ir::Module,
    uses: Uses,
    /// The use of each of the tree's variables.
    how: Vec<How>,
}

/// What the last stage leaves.
struct Generated {
    uses: Vec<How>,
    unoptimised: Option<Unoptimised>,
    words: Vec<u32>,
}

/// One source on its way through the stages.
pub(crate) struct Compilation<'a> {
    options: &'a Options,
    headers: Headers<'a>,
    file: FileId,
    language: Language,
    /// From the options or the file's name.
    stage: Option<Stage>,
    sources: Sources,
    names: Names,
    /// Preprocessing leaves them.
    macros: preprocess::Macros,
    diagnostics: Diagnostics,
    /// Checking fills it, if it is there.
    model: Option<Model>,
    /// Whether it is checked by itself, and need have no entry point.
    is_header: bool,
}

impl<'a> Compilation<'a> {
    pub(crate) fn of_file(
        path: &Path,
        options: &'a Options,
        includer: &'a dyn Includer,
    ) -> Result<Self, Error> {
        let bytes = std::fs::read(path).map_err(|error| {
            let problem = messages::unreadable(path, &error);
            Error {
                messages: vec![problem.render(&Sources::new())],
                files: Vec::new(),
            }
        })?;
        let mut sources = Sources::new();
        let file = sources.add(File::new(path.to_owned(), source::decode(bytes)));
        Ok(Self::new(file, sources, options, Headers::From(includer)))
    }

    pub(crate) fn of_text(
        name: &Path,
        text: String,
        options: &'a Options,
        includer: &'a dyn Includer,
    ) -> Self {
        Self::of_shared(
            File::new(name.to_owned(), text),
            options,
            Headers::From(includer),
        )
    }

    /// As [`Self::of_text`], with files that other compilations may read too.
    pub(crate) fn of_shared(main: Arc<File>, options: &'a Options, headers: Headers<'a>) -> Self {
        let mut sources = Sources::new();
        let file = sources.add_made_up(main);
        Self::new(file, sources, options, headers)
    }

    fn new(file: FileId, sources: Sources, options: &'a Options, headers: Headers<'a>) -> Self {
        let path = sources[file].path();
        Self {
            options,
            headers,
            file,
            language: language_of(path, options),
            stage: options.stage.or_else(|| stage_in_name(path)),
            sources,
            names: Names::new(),
            macros: preprocess::Macros::default(),
            diagnostics: Diagnostics::default(),
            model: None,
            is_header: false,
        }
    }

    /// Takes no stage from the file's name.
    #[cfg(feature = "shaderc")]
    pub(crate) fn ignoring_name(mut self) -> Self {
        self.stage = self.options.stage;
        self
    }

    pub(crate) fn shader(mut self) -> Result<Shader, Error> {
        let tokens = self.preprocess();
        self.shader_from(tokens)
    }

    /// After preprocessing: undefines those of these macros from the options that made no
    /// difference, and returns them.
    #[cfg(feature = "embed")]
    pub(crate) fn forget_unread<'n>(&mut self, macros: &[&'n str]) -> Vec<&'n str> {
        let mut unread = macros.to_vec();
        unread.retain(|name| {
            !self.diagnostics.has_errors()
                && (self.names.find(name)).is_some_and(|name| self.macros.forget_if_unread(name))
        });
        unread
    }

    /// The rest of [`Self::shader`], with what [`Self::preprocess`] gave.
    pub(crate) fn shader_from(mut self, tokens: Option<Preprocessed>) -> Result<Shader, Error> {
        let compiled = tokens.and_then(|tokens| self.compile(tokens));
        let ((generated, module), Findings { warnings, files }) = self.conclude(compiled)?;
        let Generated {
            uses,
            unoptimised,
            words,
        } = generated;
        Ok(Shader {
            words,
            warnings,
            files,
            unoptimised: unoptimised.map(Arc::new),
            linked: Arc::new(Linked {
                module,
                uses,
                macros: self.macros,
                stretches: self.diagnostics.stretches,
                target: self.options.target,
                names: self.names,
                sources: self.sources,
            }),
        })
    }

    fn compile(&mut self, tokens: Preprocessed) -> Option<(Generated, tree::Module)> {
        #[cfg(feature = "commands")]
        if self.options.dxc.as_ref().is_some_and(|dxc| dxc.is_library) {
            return self.library(tokens);
        }
        let mut module = self.check(tokens)?;
        Some((self.generate(&mut module)?, module))
    }

    /// The stages after checking.
    fn generate(&mut self, module: &mut tree::Module) -> Option<Generated> {
        let mut bound = self.bind(module)?;
        let unoptimised = passes::are_wanted(self.options).then(|| Unoptimised {
            module: bound.ir.clone(),
            options: self.options.clone(),
        });
        self.optimize(&mut bound)?;
        let Self {
            options,
            sources,
            names,
            diagnostics,
            ..
        } = self;
        Some(Generated {
            words: spirv::write(&bound.ir, options, sources, names, diagnostics),
            uses: bound.how,
            unoptimised,
        })
    }

    fn optimize(&mut self, Bound { ir, uses, .. }: &mut Bound) -> Option<()> {
        if passes::are_wanted(self.options) {
            passes::run(
                ir,
                uses,
                self.options,
                &mut self.names,
                &mut self.diagnostics,
            );
        }
        self.unless_failed(())
    }

    /// Errors in directives do not stop the later stages, unless text is missing.
    pub(crate) fn preprocess(&mut self) -> Option<Preprocessed> {
        let input = preprocess::Input {
            file: self.file,
            language: self.language,
            stage: self.stage,
            options: self.options,
            headers: self.headers,
            is_extension: check::glsl::is_extension,
        };
        let mut tokens = preprocess::run(
            input,
            &mut self.sources,
            &mut self.names,
            &mut self.diagnostics,
        );
        self.macros = std::mem::take(&mut tokens.macros);
        let mut levels = Levels {
            codes: codes::TABLES,
            sources: &self.sources,
            names: &self.names,
            diagnostics: &mut self.diagnostics,
        };
        levels.read(self.options, &tokens.directives);
        (!tokens.is_cut_short).then_some(tokens)
    }

    fn check(&mut self, tokens: Preprocessed) -> Option<tree::Module> {
        let module = self.check_despite_errors(tokens)?;
        self.unless_failed(module)
    }

    fn check_despite_errors(&mut self, tokens: Preprocessed) -> Option<tree::Module> {
        if unused::needs_model(&self.diagnostics, self.options) {
            self.model.get_or_insert_default();
        }
        let stage = self
            .stage
            .or(tokens.stage)
            .or(self.options.glslc.default_stage);
        let (syntax, module) = match self.language {
            Language::Glsl => {
                let may_be_hlsl = tokens.version.is_none() && self.options.lang.is_none();
                let checked = self.check_glsl(tokens, stage);
                if may_be_hlsl && stage.is_some() {
                    self.diagnostics.help_first_error(messages::HLSL_HINT);
                }
                checked?
            }
            Language::Hlsl => self.check_hlsl(tokens, stage),
        };
        if !self.diagnostics.has_errors() {
            self.linter(&module).checked(&syntax);
        }
        Some(module)
    }

    fn linter<'l>(&'l mut self, module: &'l tree::Module) -> Linter<'l> {
        Linter {
            module,
            model: self.model.as_ref(),
            options: self.options,
            sources: &self.sources,
            names: &self.names,
            diagnostics: &mut self.diagnostics,
        }
    }

    fn check_glsl(&mut self, tokens: Preprocessed, stage: Option<Stage>) -> Option<Checked> {
        let (names, diagnostics) = (&mut self.names, &mut self.diagnostics);
        let Some(stage) = stage else {
            diagnostics.report(messages::no_stage(self.sources[self.file].path()));
            return None;
        };
        let mut syntax = syntax::parse_glsl(tokens, names, diagnostics);
        syntax.is_incomplete |= self.is_header;
        let module = check::glsl::check(
            &syntax,
            stage,
            self.options,
            names,
            diagnostics,
            self.model.as_mut(),
        );
        Some((syntax, module))
    }

    /// The entry function may tell the stage.
    fn check_hlsl(&mut self, tokens: Preprocessed, stage: Option<Stage>) -> Checked {
        let (names, diagnostics) = (&mut self.names, &mut self.diagnostics);
        let mut syntax = syntax::parse_hlsl(tokens, check::hlsl::name_kind, names, diagnostics);
        syntax.is_incomplete |= self.is_header;
        let module = check::hlsl::check(
            &syntax,
            stage,
            self.options,
            names,
            diagnostics,
            self.model.as_mut(),
        );
        (syntax, module)
    }

    /// The stages from linking to binding, whose work is the same at every level of optimisation.
    fn bind(&mut self, tree: &mut tree::Module) -> Option<Bound> {
        let options = self.options;
        link::link(tree, options, &mut self.names, &mut self.diagnostics);
        bind::require_stated(tree, options, &self.names, &mut self.diagnostics);
        self.unless_failed(())?;
        self.linter(tree).linked();
        let lowered = lower::lower(tree, options, &mut self.names, &mut self.diagnostics);
        let lower::Lowered { mut ir, globals } = self.unless_failed(lowered)?;
        let handled = uses::handled_buffers(&ir);
        passes::legalize(&mut ir, options, &mut self.names, &mut self.diagnostics);
        self.unless_failed(())?;
        let uses = uses::find(&ir);
        let binder = Binder {
            tree,
            ir: &mut ir,
            globals: &globals,
            uses: &uses,
            handled: &handled,
            options,
            names: &self.names,
            diagnostics: &mut self.diagnostics,
        };
        let how = binder.run();
        if tree.has_punned_atomics {
            passes::punned_atomics::run(&mut ir, &mut self.diagnostics);
        }
        self.linter(tree).bound();
        self.unless_failed(Bound { ir, uses, how })
    }

    fn unless_failed<T>(&self, made: T) -> Option<T> {
        (!self.diagnostics.has_errors()).then_some(made)
    }

    /// `made` is `None` only after an error.
    fn conclude<T>(&mut self, made: Option<T>) -> Result<(T, Findings), Error> {
        self.diagnostics.apply(self.options, &self.sources);
        let made = made.and_then(|made| self.unless_failed(made));
        let mut diagnostics = std::mem::take(&mut self.diagnostics);
        // The pragmas also hold for the checks of a pipeline, which come later.
        self.diagnostics.stretches = std::mem::take(&mut diagnostics.stretches);
        let messages = diagnostics.into_messages(&self.sources);
        let files = self.sources.files().map(Path::to_owned).collect();
        match made {
            Some(made) => {
                let warnings = messages;
                Ok((made, Findings { warnings, files }))
            }
            None => Err(Error { messages, files }),
        }
    }
}

/// As the options state it, or else the file's name.
pub(crate) fn language_of(path: &Path, options: &Options) -> Language {
    let language = options.lang.or_else(|| language_in_name(path));
    language.unwrap_or(Language::Glsl)
}

/// That in a name such as `sky.frag.hlsl`.
fn language_in_name(path: &Path) -> Option<Language> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.rsplit('.').find_map(|part| match part {
        _ if part.eq_ignore_ascii_case("hlsl") => Some(Language::Hlsl),
        _ if part.eq_ignore_ascii_case("glsl") => Some(Language::Glsl),
        _ => None,
    })
}

/// That in a name such as `sky.frag.hlsl`.
pub(crate) fn stage_in_name(path: &Path) -> Option<Stage> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let (_stem, extensions) = name.split_once('.').unwrap_or_default();
    extensions.rsplit('.').find_map(Stage::from_name)
}
