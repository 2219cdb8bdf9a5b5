//! The work on one input: read it, make the products, write those.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::output::{self, Destination, STANDARD_INPUT};
use super::plan::{Product, Task, is_standard_stream};
use super::report;
use crate::compile::Compilation;
use crate::source::decode;
use crate::{Error, FileIncluder, Message, Shader, bindings, text};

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
    task: &'a Task,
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
    /// The view of an earlier stage.
    Text(String),
}

pub(super) fn run(task: &Task) -> Outcome {
    let name = match is_standard_stream(&task.input) {
        true => Path::new(STANDARD_INPUT),
        false => &task.input,
    };
    let mut job = Job {
        task,
        name,
        files: vec![name.to_owned()],
        outcome: Outcome::default(),
    };
    if let Err(Failure(messages)) = job.run() {
        job.outcome.messages.extend(messages);
    }
    job.outcome
}

impl Job<'_> {
    /// Nothing is written unless every product can be made.
    fn run(&mut self) -> Result<(), Failure> {
        let (made, mut products) = (self.compile()?, Vec::new());
        for (product, destination) in &self.task.outputs {
            if let Destination::File(path) = destination
                && self.has_read(path)
            {
                let problem = format!("`{}` is an input, so it is not written", path.display());
                return Err(problem.into());
            }
            products.push((self.present(&made, product)?, destination));
        }
        for (bytes, destination) in products {
            match destination {
                Destination::StandardOutput => self.outcome.printed.extend(bytes),
                Destination::File(path) => output::write_file(path, &bytes)?,
            }
        }
        Ok(())
    }

    fn read(&self) -> Result<Vec<u8>, String> {
        let bytes = if is_standard_stream(&self.task.input) {
            let mut bytes = Vec::new();
            io::stdin().read_to_end(&mut bytes).map(|_| bytes)
        } else {
            fs::read(self.name)
        };
        bytes.map_err(|error| format!("cannot read `{}`: {error}", self.name.display()))
    }

    fn compile(&mut self) -> Result<Made, Failure> {
        let (name, options) = (self.name, &self.task.options);
        let is = |wanted| {
            name.extension()
                .is_some_and(|end| end.eq_ignore_ascii_case(wanted))
        };
        if is("spv") {
            return Ok(Made::Words(self.naming_input(text::words(&self.read()?))?));
        }
        if is("spvasm") {
            let words = text::assemble(&name.to_string_lossy(), &decode(self.read()?), options)?;
            return Ok(Made::Words(words));
        }
        let compilation = if is_standard_stream(&self.task.input) {
            Compilation::of_text(name, decode(self.read()?), options, &FileIncluder)
        } else {
            self.files.clear();
            Compilation::of_file(name, options, &FileIncluder)?
        };
        let view = match self.task.outputs.last().map(|output| &output.0) {
            Some(Product::Preprocessed | Product::Rule(_)) => compilation.preprocessed()?,
            Some(Product::Tree) => compilation.tree()?,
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
            (Product::Rule(target), _) => output::rule(target, &self.files)?,
            (_, Made::Text(text)) => text.clone(),
            (Product::Module(format), _) => return Ok(format.bytes(words)),
            (Product::Assembly, _) => self.naming_input(text::disassemble(words))?,
            (Product::Listing, _) => self.naming_input(text::listing(words))?,
            (Product::Reflection, Made::Shader(shader)) => shader.interface().to_json(),
            (Product::Rust, Made::Shader(shader)) => {
                let file_name = self.name.file_name().unwrap_or_default().to_string_lossy();
                let source = bindings::standalone(shader, &file_name);
                source.map_err(|problem| Failure(vec![problem]))?
            }
            _ => Err(self.about_input("this output needs GLSL or HLSL source"))?,
        };
        Ok(text.into_bytes())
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
