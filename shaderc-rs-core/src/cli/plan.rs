//! What a command line asks for, in whichever dialect.

use std::num::NonZero;
use std::path::{Path, PathBuf};

use super::output::{Destination, WordFormat};
use super::report::MessageFormat;
use crate::Options;

pub(super) enum Request {
    /// The help or the version.
    Print(String),
    Compile(Plan),
}

#[derive(Default)]
pub(super) struct Plan {
    pub(super) tasks: Vec<Task>,
    pub(super) message_format: MessageFormat,
    pub(super) threads: Option<NonZero<usize>>,
}

/// One input, and all that is made of it.
pub(super) struct Task {
    /// `-` is standard input.
    pub(super) input: PathBuf,
    /// In place of what the input holds.
    pub(super) text: Option<String>,
    pub(super) options: Options,
    /// At least one. The last tells how far the input is compiled. A rule comes first, as a product
    /// without one would look up to date for ever.
    pub(super) outputs: Vec<(Product, Destination)>,
    /// Where the messages go. Errors are printed as well.
    pub(super) message_file: Option<PathBuf>,
}

impl Task {
    pub(super) fn new(
        input: PathBuf,
        options: Options,
        outputs: Vec<(Product, Destination)>,
    ) -> Self {
        Self {
            input,
            text: None,
            options,
            outputs,
            message_file: None,
        }
    }

    pub(super) fn stops_at_preprocessing(&self) -> bool {
        matches!(
            self.outputs.last(),
            Some((Product::Preprocessed | Product::Rule(_), _))
        )
    }
}

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Product {
    Module(WordFormat),
    Assembly,
    /// A C array with this name.
    Header(String),
    Preprocessed,
    /// For Make and Ninja. Its target stands as it is.
    Rule(String),
    Tree,
    Ir,
    Listing,
    Reflection,
    Rust,
    #[cfg(feature = "translate")]
    Translation(crate::options::OutputLanguage),
}

impl Plan {
    /// Refuses two outputs in one file.
    pub(super) fn into_request(self) -> Result<Request, String> {
        let mut files = Vec::<(&Path, &Path)>::new();
        for task in &self.tasks {
            for (_, destination) in &task.outputs {
                if let Destination::File(path) = destination {
                    files.push((path, &task.input));
                }
            }
            files.extend(
                task.message_file
                    .as_deref()
                    .map(|path| (path, &*task.input)),
            );
        }
        files.sort_by_key(|file| file.0);
        match files.windows(2).find(|two| two[0].0 == two[1].0) {
            Some(&[(path, first), (_, second)]) if first == second => Err(format!(
                "two outputs would be written to `{}`",
                path.display()
            )),
            Some(&[(path, first), (_, second)]) => Err(format!(
                "both `{}` and `{}` would be written to `{}`",
                first.display(),
                second.display(),
                path.display()
            )),
            _ => Ok(Request::Compile(self)),
        }
    }
}

pub(super) fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}
