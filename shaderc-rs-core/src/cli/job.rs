//! The work on one input: read it, make the products, write those.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::dxc_include::Search;
use super::output::{self, Destination, STANDARD_INPUT};
use super::plan::{Product, Task, is_standard_stream};
use super::{messages, report};
use crate::compile::Compilation;
use crate::source::{self, decode};
use crate::{Error, FileIncluder, Includer, Message, Severity, Shader, bindings, text};

#[derive(Default)]
pub(super) struct Outcome {
    pub(super) messages: Vec<Message>,
    /// What goes to standard output.
    pub(super) printed: Vec<u8>,
}

struct Failure(Vec<Message>);

impl From<Message> for Failure {
    fn from(problem: Message) -> Self {
        Self(vec![problem])
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(error.messages().to_vec())
    }
}

struct Job<'a> {
    task: &'a Task,
    includer: &'a dyn Includer,
    /// The input's name in messages.
    name: &'a Path,
    /// The files that were read.
    files: Vec<PathBuf>,
    outcome: Outcome,
}

/// What the input has become.
enum Made {
    Shader(Shader),
    /// A module that came without source.
    Words(Vec<u32>),
    /// An earlier stage, as text.
    Text(String),
}

pub(super) fn run(task: &Task) -> Outcome {
    match task.options.dxc {
        Some(_) => run_with(task, &Search::new(&source::load)),
        None => run_with(task, &FileIncluder),
    }
}

pub(super) fn run_with(task: &Task, includer: &dyn Includer) -> Outcome {
    let name = match is_standard_stream(&task.input) {
        true => Path::new(STANDARD_INPUT),
        false => &task.input,
    };
    let mut job = Job {
        task,
        includer,
        name,
        files: vec![name.to_owned()],
        outcome: Outcome::default(),
    };
    if let Err(Failure(messages)) = job.run() {
        job.outcome.messages.extend(messages);
    }
    if let Some(path) = &task.message_file {
        job.divert_messages(path);
    }
    job.outcome
}

impl Job<'_> {
    /// Nothing is written unless every product can be made.
    fn run(&mut self) -> Result<(), Failure> {
        let (made, mut products) = (self.compile()?, Vec::new());
        for (product, destination) in &self.task.outputs {
            if let Destination::File(path) = destination {
                self.check_is_no_input(path).map_err(messages::unwritable)?;
            }
            products.push((self.present(&made, product)?, destination));
        }
        for (bytes, destination) in products {
            match destination {
                Destination::StandardOutput => self.outcome.printed.extend(bytes),
                Destination::File(path) => {
                    output::write_file(path, &bytes).map_err(messages::unwritable)?
                }
            }
        }
        Ok(())
    }

    fn divert_messages(&mut self, path: &Path) {
        let text: String = self.outcome.messages.iter().map(report::human).collect();
        let written =
            (self.check_is_no_input(path)).and_then(|()| output::write_file(path, text.as_bytes()));
        match written {
            Ok(()) => (self.outcome.messages).retain(|it| it.severity() == Severity::Error),
            Err(problem) => self.outcome.messages.push(messages::unwritable(problem)),
        }
    }

    fn read(&self) -> Result<Vec<u8>, Message> {
        let bytes = if is_standard_stream(&self.task.input) {
            let mut bytes = Vec::new();
            io::stdin().read_to_end(&mut bytes).map(|_| bytes)
        } else {
            fs::read(self.name)
        };
        bytes.map_err(|error| messages::unreadable(self.name, &error))
    }

    fn compile(&mut self) -> Result<Made, Failure> {
        let (name, options) = (self.name, &self.task.options);
        let extension = name.extension().filter(|_| self.task.text.is_none());
        let is = |wanted| extension.is_some_and(|end| end.eq_ignore_ascii_case(wanted));
        if is("spv") {
            return Ok(Made::Words(self.naming_input(text::words(&self.read()?))?));
        }
        if is("spvasm") {
            let words = text::assemble(&name.to_string_lossy(), &decode(self.read()?), options)?;
            return Ok(Made::Words(words));
        }
        let of_text = |text| Compilation::of_text(name, text, options, self.includer);
        let compilation = match &self.task.text {
            Some(text) => of_text(text.clone()),
            None if is_standard_stream(&self.task.input) => of_text(decode(self.read()?)),
            None => {
                self.files.clear();
                Compilation::of_file(name, options, self.includer)?
            }
        };
        let made = self.finish(compilation);
        Ok(made.inspect_err(|error| self.files.extend_from_slice(error.files()))?)
    }

    fn finish(&mut self, compilation: Compilation) -> Result<Made, Error> {
        let view = match self.task.outputs.last() {
            _ if self.task.stops_at_preprocessing() => compilation.preprocessed()?,
            Some((Product::Tree, _)) => compilation.tree()?,
            Some((Product::Ir, _)) => compilation.ir()?,
            _ => {
                let shader = compilation.shader()?;
                self.outcome.messages = shader.warnings().to_vec();
                self.files.extend_from_slice(shader.files());
                return Ok(Made::Shader(shader));
            }
        };
        self.outcome.messages = view.warnings;
        self.files.extend(view.files);
        Ok(Made::Text(view.text))
    }

    fn present(&self, made: &Made, product: &Product) -> Result<Vec<u8>, Failure> {
        let words = match made {
            Made::Shader(shader) => shader.words(),
            Made::Words(words) => words,
            Made::Text(_) => &[],
        };
        let text = match (product, made) {
            (Product::Rule(target), _) => {
                output::rule(target, &self.files).map_err(messages::unwritable)?
            }
            (_, Made::Text(text)) => text.clone(),
            (Product::Module(format), _) => return Ok(format.bytes(words)),
            (Product::Assembly, _) => self.naming_input(text::disassemble(words))?,
            (Product::Header(name), _) => {
                output::header(name, &self.naming_input(text::disassemble(words))?, words)
            }
            (Product::Listing, _) => self.naming_input(text::listing(words))?,
            (Product::Reflection, Made::Shader(shader)) => shader.interface().to_json(),
            #[cfg(feature = "translate")]
            (Product::Translation(language), Made::Shader(shader)) => {
                let stage = crate::pipeline::Reflected::new(shader.clone());
                crate::translate::translate(&[&stage], *language)?
                    .remove(0)
                    .source
            }
            (Product::Rust, Made::Shader(shader)) => {
                let file_name = self.name.file_name().unwrap_or_default().to_string_lossy();
                let source = bindings::standalone(shader, &file_name);
                source?
            }
            _ => Err(messages::wrong_input(
                self.name,
                "this output needs GLSL or HLSL source",
            ))?,
        };
        Ok(text.into_bytes())
    }

    fn check_is_no_input(&self, path: &Path) -> Result<(), String> {
        let is_among_files = |real| {
            self.files
                .iter()
                .flat_map(fs::canonicalize)
                .any(|file| file == real)
        };
        match fs::canonicalize(path).is_ok_and(is_among_files) {
            true => Err(format!(
                "`{}` is an input, so it is not written",
                path.display()
            )),
            false => Ok(()),
        }
    }

    /// For errors that have no place, and so would not tell which input they are about.
    fn naming_input<T>(&self, result: Result<T, Error>) -> Result<T, Message> {
        result.map_err(|error| messages::wrong_input(self.name, error.messages()[0].title()))
    }
}
