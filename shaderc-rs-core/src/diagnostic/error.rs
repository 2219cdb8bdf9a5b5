//! What a failed compilation yields.

use std::fmt;
use std::path::PathBuf;

use super::Message;

/// Why a shader did not compile. It displays as all its messages, and so does its `Debug` form,
/// which is what `unwrap` and `main` print.
#[derive(Clone)]
pub struct Error {
    pub(crate) messages: Vec<Message>,
    pub(crate) files: Vec<PathBuf>,
}

impl Error {
    /// The errors and warnings, in the order of the source.
    pub fn messages(&self) -> &[Message] {
        &self.messages
    }

    /// Every file that was read. An edit of one may mend the error.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let messages: Vec<_> = self.messages.iter().map(Message::to_string).collect();
        f.write_str(&messages.join("\n\n"))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
