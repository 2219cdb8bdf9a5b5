//! The work on one input: read it, make the product, write that.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::command::{Command, Input, Product};
use super::output::{self, Destination};
use super::report;
use crate::compile::Compilation;
use crate::source::decode;
use crate::{Error, FileIncluder, Message, Options, bindings, text};

#[derive(Default)]
pub(super) struct Outcome {
    pub(super) messages: Vec<Message>,
    /// What goes to standard output.
    pub(super) printed: Vec<u8>,
}

struct Failure(Vec<Message>);

impl From<String> for Failure {
    fn from(problem: String) -> Self {
        Self(vec![report::error(problem)])
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(error.messages().to_vec())
    }
}

struct Job<'a> {
    command: &'a Command,
    input: &'a Input,
    /// The input's name in messages.
    name: &'a Path,
    options: Options,
    /// The files that were read.
    files: Vec<PathBuf>,
    outcome: Outcome,
}

pub(super) fn run(command: &Command, input: &Input) -> Outcome {
    let mut job = Job {
        command,
        input,
        name: match input.is_standard_input() {
            true => Path::new("<stdin>"),
            false => &input.path,
        },
        options: command.options(input),
        files: vec![input.path.clone()],
        outcome: Outcome::default(),
    };
    if let Err(Failure(messages)) = job.run() {
        job.outcome.messages.extend(messages);
    }
    job.outcome
}

impl Job<'_> {
    fn run(&mut self) -> Result<(), Failure> {
        let product = self.compile()?;
        // The rule goes first: a product without one would look up to date for ever.
        if let Some(destination) = self.command.rule_destination(self.input) {
            self.write(destination, self.rule()?.as_bytes())?;
        }
        self.write(self.command.destination(self.input), &product)
    }

    fn read(&self) -> Result<Vec<u8>, String> {
        let bytes = if self.input.is_standard_input() {
            let mut bytes = Vec::new();
            io::stdin().read_to_end(&mut bytes).map(|_| bytes)
        } else {
            fs::read(self.name)
        };
        bytes.map_err(|error| format!("cannot read `{}`: {error}", self.name.display()))
    }

    fn compile(&mut self) -> Result<Vec<u8>, Failure> {
        let (name, options) = (self.name, &self.options);
        let is = |wanted| {
            name.extension()
                .is_some_and(|end| end.eq_ignore_ascii_case(wanted))
        };
        if is("spv") {
            return self.present(&self.naming_input(text::words(&self.read()?))?);
        }
        if is("spvasm") {
            let words = text::assemble(&name.to_string_lossy(), &decode(self.read()?), options)?;
            return self.present(&words);
        }
        let compilation = if self.input.is_standard_input() {
            Compilation::of_text(name, decode(self.read()?), options, &FileIncluder)
        } else {
            Compilation::of_file(name, options, &FileIncluder)?
        };
        let view = match self.command.product {
            Product::Preprocessed | Product::Dependencies => compilation.preprocessed()?,
            Product::Tree => compilation.tree()?,
            _ => {
                let shader = compilation.shader()?;
                self.outcome.messages = shader.warnings().to_vec();
                self.files = shader.files().to_vec();
                return match self.command.product {
                    Product::Reflection => Ok(shader.interface().to_json().into_bytes()),
                    Product::Rust => {
                        let file_name = name.file_name().unwrap_or_default().to_string_lossy();
                        let source = bindings::standalone(&shader, &file_name);
                        Ok(source
                            .map_err(|problem| Failure(vec![problem]))?
                            .into_bytes())
                    }
                    _ => self.present(shader.words()),
                };
            }
        };
        self.outcome.messages = view.warnings;
        self.files = view.files;
        match self.command.product {
            Product::Dependencies => Ok(self.rule()?.into_bytes()),
            _ => Ok(view.text.into_bytes()),
        }
    }

    /// The products that a module alone can give.
    fn present(&self, words: &[u32]) -> Result<Vec<u8>, Failure> {
        let text = match self.command.product {
            Product::Module => return Ok(self.command.word_format.bytes(words)),
            Product::Assembly => self.naming_input(text::disassemble(words))?,
            Product::Listing => self.naming_input(text::listing(words))?,
            Product::Dependencies => self.rule()?,
            _ => {
                return Err(self
                    .about_input("this output needs GLSL or HLSL source")
                    .into());
            }
        };
        Ok(text.into_bytes())
    }

    fn rule(&self) -> Result<String, String> {
        let target = match &self.command.dependency_target {
            Some(target) => target.clone(),
            None => output::escape_for_make(&self.command.target(self.input))?,
        };
        output::rule(&target, &self.files)
    }

    fn write(&mut self, destination: Destination, bytes: &[u8]) -> Result<(), Failure> {
        match destination {
            Destination::StandardOutput => self.outcome.printed.extend_from_slice(bytes),
            Destination::File(path) if self.has_read(&path) => {
                let problem = format!("`{}` is an input, so it is not written", path.display());
                return Err(problem.into());
            }
            Destination::File(path) => output::write_file(&path, bytes)?,
        }
        Ok(())
    }

    fn has_read(&self, path: &Path) -> bool {
        let is_among_files = |real| {
            self.files
                .iter()
                .flat_map(fs::canonicalize)
                .any(|file| file == real)
        };
        fs::canonicalize(path).is_ok_and(is_among_files)
    }

    /// For errors that have no place, and so would not tell which input they are about.
    fn naming_input<T>(&self, result: Result<T, Error>) -> Result<T, String> {
        result.map_err(|error| self.about_input(error.messages()[0].title()))
    }

    fn about_input(&self, problem: &str) -> String {
        format!("`{}`: {problem}", self.name.display())
    }
}
