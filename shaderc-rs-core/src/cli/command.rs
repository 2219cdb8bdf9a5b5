//! What a command line asks for.

use std::ffi::OsString;
use std::num::NonZero;
use std::path::{Path, PathBuf};

use super::arguments::Arguments;
use super::flags::{self, choose};
use super::output::{Destination, WordFormat};
use super::report::MessageFormat;
use crate::diagnostic::closest;
use crate::hash::Map;
use crate::{Language, Options, Stage, Warnings};

pub(super) const HELP: &str = include_str!("help.txt");

pub(super) enum Request {
    Help,
    Version,
    Compile(Box<Command>),
}

/// What is made of each input.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Product {
    #[default]
    Module,
    Assembly,
    Preprocessed,
    Dependencies,
    Tree,
    Listing,
    Reflection,
    Rust,
}

const EMITS: &[(&str, Product)] = &[
    ("tree", Product::Tree),
    ("listing", Product::Listing),
    ("reflection", Product::Reflection),
    ("rust", Product::Rust),
];

const WORD_FORMATS: &[(&str, WordFormat)] = &[
    ("bin", WordFormat::Binary),
    ("c", WordFormat::C),
    ("num", WordFormat::Numbers),
];

const MESSAGE_FORMATS: &[(&str, MessageFormat)] = &[
    ("human", MessageFormat::Human),
    ("json", MessageFormat::Json),
];

const LANGUAGES: &[(&str, Language)] = &[("glsl", Language::Glsl), ("hlsl", Language::Hlsl)];

#[derive(Default)]
pub(super) struct Command {
    pub(super) inputs: Vec<Input>,
    pub(super) product: Product,
    pub(super) word_format: WordFormat,
    pub(super) message_format: MessageFormat,
    pub(super) threads: Option<NonZero<usize>>,
    pub(super) dependency_target: Option<String>,
    options: Options,
    output: Option<PathBuf>,
    /// `-c`: outputs are named after their inputs.
    names_outputs: bool,
    /// `-MD`.
    writes_dependencies: bool,
    dependency_file: Option<PathBuf>,
}

/// A file, with the flags that apply only to the files after them.
#[derive(Clone, Default)]
pub(super) struct Input {
    pub(super) path: PathBuf,
    stage: Option<Stage>,
    entry: Option<String>,
    language: Option<Language>,
}

impl Input {
    pub(super) fn is_standard_input(&self) -> bool {
        self.path == Path::new("-")
    }
}

impl Request {
    pub(super) fn parse(words: impl Iterator<Item = OsString>) -> Result<Self, String> {
        let mut rest = Arguments::new(words)?;
        let mut command = Command::default();
        let mut next = Input::default();
        while let Some(word) = rest.next() {
            match word.to_str() {
                Some("-h" | "--help") => return Ok(Self::Help),
                Some("--version") => return Ok(Self::Version),
                Some(flag) if flag.starts_with('-') && flag != "-" => {
                    let is_known = command.flag(flag, &mut rest)?
                        || next.flag(flag, &mut rest)?
                        || flags::apply(flag, &mut rest, &mut command.options)?;
                    if !is_known {
                        return Err(unknown_flag(flag));
                    }
                }
                _ => {
                    next.path = word.into();
                    command.inputs.push(next.clone());
                }
            }
        }
        // A lone file also takes the flags after it, which could mean nothing else.
        if let [only] = command.inputs.as_mut_slice() {
            *only = next;
        }
        command.check()?;
        Ok(Self::Compile(Box::new(command)))
    }
}

impl Input {
    fn flag(&mut self, flag: &str, rest: &mut Arguments) -> Result<bool, String> {
        if let Some(name) = flag.strip_prefix("-fshader-stage=") {
            let stage = Stage::from_name(name);
            let unknown = || format!("`{name}` is not a stage; `--help` lists them");
            self.stage = Some(stage.ok_or_else(unknown)?);
        } else if let Some(name) = flag.strip_prefix("-fentry-point=") {
            self.entry = Some(name.to_owned());
        } else if let Some(joined) = flag.strip_prefix("-x") {
            self.language = Some(choose("-x", &rest.text("-x", joined)?, LANGUAGES)?);
        } else {
            return Ok(false);
        }
        Ok(true)
    }
}

impl Command {
    fn flag(&mut self, flag: &str, rest: &mut Arguments) -> Result<bool, String> {
        if let Some(joined) = flag.strip_prefix("-o") {
            self.output = Some(rest.value("-o", joined)?.into());
        } else if let Some(joined) = flag.strip_prefix("-j") {
            self.threads = NonZero::new(rest.number("-j", joined)? as usize);
        } else if let Some(joined) = flag.strip_prefix("-MF") {
            self.dependency_file = Some(rest.value("-MF", joined)?.into());
        } else if let Some(joined) = flag.strip_prefix("-MT") {
            self.dependency_target = Some(rest.text("-MT", joined)?);
        } else if let Some(name) = flag.strip_prefix("--emit=") {
            self.product = choose("--emit", name, EMITS)?;
        } else if let Some(name) = flag.strip_prefix("-mfmt=") {
            self.word_format = choose("-mfmt", name, WORD_FORMATS)?;
        } else if let Some(name) = flag.strip_prefix("--message-format=") {
            self.message_format = choose("--message-format", name, MESSAGE_FORMATS)?;
        } else {
            // The earliest stopping point wins, wherever it stands.
            match (flag, self.product) {
                ("-c", _) => self.names_outputs = true,
                ("-MD", _) => self.writes_dependencies = true,
                ("-M" | "-MM", _) => self.product = Product::Dependencies,
                ("-S" | "-E", Product::Dependencies | Product::Preprocessed) => {}
                ("-E", _) => self.product = Product::Preprocessed,
                ("-S", _) => self.product = Product::Assembly,
                _ => return Ok(false),
            }
        }
        Ok(true)
    }

    fn check(&self) -> Result<(), String> {
        let has_rule = self.writes_dependencies || self.product == Product::Dependencies;
        if self.inputs.is_empty() {
            return Err("no input files; `--help` tells how to name them".to_owned());
        }
        if !has_rule && (self.dependency_file.is_some() || self.dependency_target.is_some()) {
            return Err("`-MF` and `-MT` need `-M` or `-MD`".to_owned());
        }
        if self.product != Product::Module && self.word_format != WordFormat::Binary {
            return Err("`-mfmt` applies only where the output is a module".to_owned());
        }
        let mut writers = Map::default();
        for input in &self.inputs {
            for destination in [Some(self.destination(input)), self.rule_destination(input)] {
                if let Some(Destination::File(path)) = destination
                    && let Some(other) = writers.insert(path.clone(), &input.path)
                {
                    return Err(format!(
                        "both `{}` and `{}` would be written to `{}`",
                        other.display(),
                        input.path.display(),
                        path.display()
                    ));
                }
            }
        }
        Ok(())
    }

    pub(super) fn options(&self, input: &Input) -> Options {
        let mut options = self.options.clone();
        options.stage = input.stage;
        options.entry.clone_from(&input.entry);
        options.lang = input.language;
        options.is_stand_in = true;
        if self.product == Product::Dependencies {
            options.warnings = Warnings::Allow;
        }
        options
    }

    /// Where the product goes.
    pub(super) fn destination(&self, input: &Input) -> Destination {
        let named = match self.product {
            Product::Dependencies => self.dependency_file.as_ref().or(self.output.as_ref()),
            _ => self.output.as_ref(),
        };
        match (named, self.product) {
            (Some(path), _) => Destination::named(path),
            (None, Product::Module | Product::Assembly) => Destination::File(self.target(input)),
            (None, _) => Destination::StandardOutput,
        }
    }

    /// Where `-MD` puts its rule.
    pub(super) fn rule_destination(&self, input: &Input) -> Option<Destination> {
        let is_wanted = self.writes_dependencies && self.product != Product::Dependencies;
        is_wanted.then(|| match &self.dependency_file {
            Some(path) => Destination::named(path),
            None => Destination::File(self.target(input).with_added_extension("d")),
        })
    }

    /// The file that compiling `input` makes, named as glslc names it.
    pub(super) fn target(&self, input: &Input) -> PathBuf {
        if let Some(output) = &self.output
            && self.product != Product::Dependencies
        {
            return output.clone();
        }
        let is_lone = self.product == Product::Module && self.inputs.len() == 1;
        let name = match input.path.file_name() {
            _ if input.is_standard_input() || is_lone && !self.names_outputs => Path::new("a"),
            name => Path::new(name.unwrap_or_default()),
        };
        let extension = match self.product {
            Product::Assembly => "spvasm",
            _ => "spv",
        };
        let old = name.extension().and_then(|old| old.to_str());
        match old.and_then(Stage::from_name) {
            Some(_) => name.with_added_extension(extension),
            None => name.with_extension(extension),
        }
    }
}

fn unknown_flag(flag: &str) -> String {
    fn name(word: &str) -> &str {
        word.split(['=', ',', '<']).next().unwrap_or(word)
    }
    let known = HELP.split_whitespace().filter(|word| word.starts_with('-'));
    match closest(name(flag), known.map(name)) {
        Some(near) if near == flag => format!("`{flag}` needs a value, as in `{flag}=...`"),
        Some(near) => format!("unknown flag `{flag}`; did you mean `{near}`?"),
        None => format!("unknown flag `{flag}`; `--help` lists them all"),
    }
}
