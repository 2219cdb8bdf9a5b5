//! Why a build failed.

use std::path::Path;
use std::{fmt, io};

/// Why a build failed. It displays as all its messages, and so does its `Debug` form, which is what
/// `unwrap` and `main` print.
#[derive(Clone)]
pub struct Error {
    pub(crate) messages: Vec<String>,
}

impl Error {
    /// The errors and warnings of all shaders, each drawn as rustc would.
    pub fn messages(&self) -> &[String] {
        &self.messages
    }

    pub(crate) fn new(problem: impl fmt::Display) -> Self {
        let messages = vec![format!("error: {problem}")];
        Self { messages }
    }

    /// For `map_err`. `verb` is what could not be done to `path`.
    pub(crate) fn cannot(verb: &str, path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::new(format_args!("cannot {verb} `{}`: {cause}", path.display()))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.messages.join("\n\n"))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
