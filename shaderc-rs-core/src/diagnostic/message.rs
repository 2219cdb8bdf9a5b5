//! A finding as the user gets it.

use std::fmt;

use super::Severity;
use super::render::Drawing;
use crate::source::{Sources, Span};

/// An error or a warning. It displays as rustc's do, with the source line and the place marked.
#[derive(Clone)]
pub struct Message(pub(super) Box<Parts>);

#[derive(Clone)]
pub(super) struct Parts {
    pub(super) code: String,
    pub(super) severity: Severity,
    pub(super) title: String,
    pub(super) labels: Vec<Label>,
    pub(super) notes: Vec<String>,
    pub(super) helps: Vec<String>,
    pub(super) fixes: Vec<Fix>,
    pub(super) drawing: Drawing,
}

/// A range of a file that a [`Message`] marks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub(super) place: Place,
    pub(super) text: String,
}

/// A change to the source that mends what a [`Message`] reports.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub(super) title: String,
    pub(super) edits: Vec<Edit>,
}

/// Text to put in place of a range of a file. An empty range is an insertion.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub(super) place: Place,
    pub(super) text: String,
}

/// A range of a file, by line and column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Place {
    file: String,
    start: (u32, u32),
    end: (u32, u32),
}

impl Place {
    pub(super) fn of(sources: &Sources, span: Span) -> Option<Self> {
        let excerpt = sources.excerpt(span)?;
        let location = &excerpt.location;
        Some(Self {
            file: location.name.to_string(),
            start: (location.line, location.column),
            end: sources.end_of(&excerpt),
        })
    }
}

impl Message {
    /// The kind of message, such as `unknown_member`. It stays the same when the wording changes.
    pub fn code(&self) -> &str {
        &self.0.code
    }

    /// Whether it stopped the compilation.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// What is wrong, in one line.
    pub fn title(&self) -> &str {
        &self.0.title
    }

    /// The file that it is about, unless it is about no place in the source. Obeys `#line`.
    pub fn file(&self) -> Option<&str> {
        self.place().map(|place| place.file.as_str())
    }

    /// The line, from 1. Obeys `#line`.
    pub fn line(&self) -> Option<u32> {
        self.place().map(|place| place.start.0)
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> Option<u32> {
        self.place().map(|place| place.start.1)
    }

    /// The line on which the marked text ends.
    pub fn end_line(&self) -> Option<u32> {
        self.place().map(|place| place.end.0)
    }

    /// The column just past the marked text.
    pub fn end_column(&self) -> Option<u32> {
        self.place().map(|place| place.end.1)
    }

    /// The first is where the finding is; the others give context.
    pub fn labels(&self) -> &[Label] {
        &self.0.labels
    }

    /// Facts that explain it.
    pub fn notes(&self) -> &[String] {
        &self.0.notes
    }

    /// What to do about it.
    pub fn helps(&self) -> &[String] {
        &self.0.helps
    }

    /// The changes that would each mend it.
    pub fn fixes(&self) -> &[Fix] {
        &self.0.fixes
    }

    fn place(&self) -> Option<&Place> {
        self.0.labels.first().map(|label| &label.place)
    }
}

impl Label {
    /// The file, named as in [`Message::file`].
    pub fn file(&self) -> &str {
        &self.place.file
    }

    /// The line and column of its first character, counted as in a [`Message`].
    pub fn start(&self) -> (u32, u32) {
        self.place.start
    }

    /// The line and column just past its last.
    pub fn end(&self) -> (u32, u32) {
        self.place.end
    }

    /// What is said of the range. It may be empty.
    pub fn text(&self) -> &str {
        &self.text
    }
}

impl Fix {
    /// What it does, in one line.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// They are to be made together, and do not overlap.
    pub fn edits(&self) -> &[Edit] {
        &self.edits
    }
}

impl Edit {
    /// The file, named as in [`Message::file`].
    pub fn file(&self) -> &str {
        &self.place.file
    }

    /// The line and column of the first character to replace, counted as in a [`Message`].
    pub fn start(&self) -> (u32, u32) {
        self.place.start
    }

    /// The line and column just past the last.
    pub fn end(&self) -> (u32, u32) {
        self.place.end
    }

    /// What takes their place.
    pub fn text(&self) -> &str {
        &self.text
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.rendered())
    }
}

impl fmt::Debug for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Message")
            .field("code", &self.code())
            .field("labels", &self.labels())
            .field("fixes", &self.fixes())
            .field("text", &self.0.rendered())
            .finish()
    }
}

impl Eq for Message {}

impl PartialEq for Message {
    fn eq(&self, other: &Self) -> bool {
        self.code() == other.code()
            && self.labels() == other.labels()
            && self.fixes() == other.fixes()
            && self.0.rendered() == other.0.rendered()
    }
}
