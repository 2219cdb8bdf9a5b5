//! A finding as the user gets it.

use std::fmt;

use super::Severity;

/// An error or a warning. It displays as rustc's do, with the source line and the place marked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    pub(super) severity: Severity,
    pub(super) title: String,
    /// File, line and column.
    pub(super) place: Option<(String, u32, u32)>,
    pub(super) rendered: String,
}

impl Message {
    /// Whether it stopped the compilation.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// What is wrong, in one line.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The file that it is about, unless it is about no place in the source. Obeys `#line`.
    pub fn file(&self) -> Option<&str> {
        self.place.as_ref().map(|place| place.0.as_str())
    }

    /// The line, from 1. Obeys `#line`.
    pub fn line(&self) -> Option<u32> {
        self.place.as_ref().map(|place| place.1)
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> Option<u32> {
        self.place.as_ref().map(|place| place.2)
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rendered)
    }
}
