//! What the command says on standard error.

use std::fmt::Write as _;
use std::io::{self, IsTerminal, Write as _};

use crate::{Edit, Fix, Message, Severity};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum MessageFormat {
    #[default]
    Human,
    Json,
}

pub(super) struct Reporter {
    format: MessageFormat,
    /// How many files there are, if a progress line counts them.
    total: Option<usize>,
}

impl Reporter {
    pub(super) fn new(format: MessageFormat, files: usize) -> Self {
        let counts = files > 1 && format == MessageFormat::Human && io::stderr().is_terminal();
        Self {
            format,
            total: counts.then_some(files),
        }
    }

    pub(super) fn message(&self, message: &Message) {
        say(&match self.format {
            MessageFormat::Human => human(message),
            MessageFormat::Json => json(message),
        });
    }

    pub(super) fn show_progress(&self, done: usize) {
        if let Some(total) = self.total.filter(|&total| done < total) {
            say(&format!("compiling {done}/{total}"));
        }
    }

    pub(super) fn clear_progress(&self) {
        if self.total.is_some() {
            say("\r\x1b[K");
        }
    }
}

/// If standard error is closed there is nobody left to tell.
fn say(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

pub(super) fn human(message: &Message) -> String {
    format!("{}\n\n", message.to_string().trim_end())
}

fn json(message: &Message) -> String {
    let severity = match message.severity() {
        Severity::Error => "error",
        Severity::Warning => "warning",
    };
    object(&[
        ("severity", quoted(severity)),
        ("code", quoted(message.code())),
        ("title", quoted(message.title())),
        ("file", or_null(message.file().map(quoted))),
        ("line", or_null(message.line())),
        ("column", or_null(message.column())),
        ("end_line", or_null(message.end_line())),
        ("end_column", or_null(message.end_column())),
        ("fixes", array(message.fixes(), fix_json)),
        ("rendered", quoted(&message.to_string())),
    ]) + "\n"
}

fn fix_json(fix: &Fix) -> String {
    object(&[
        ("title", quoted(fix.title())),
        ("edits", array(fix.edits(), edit_json)),
    ])
}

fn edit_json(edit: &Edit) -> String {
    let ((line, column), (end_line, end_column)) = (edit.start(), edit.end());
    object(&[
        ("file", quoted(edit.file())),
        ("line", line.to_string()),
        ("column", column.to_string()),
        ("end_line", end_line.to_string()),
        ("end_column", end_column.to_string()),
        ("text", quoted(edit.text())),
    ])
}

fn object(fields: &[(&str, String)]) -> String {
    let field = |(key, value): &(&str, String)| format!("\"{key}\":{value}");
    format!("{{{}}}", Vec::from_iter(fields.iter().map(field)).join(","))
}

fn array<T>(items: &[T], json: fn(&T) -> String) -> String {
    format!("[{}]", Vec::from_iter(items.iter().map(json)).join(","))
}

fn or_null(value: Option<impl ToString>) -> String {
    value.map_or_else(|| "null".to_owned(), |value| value.to_string())
}

fn quoted(text: &str) -> String {
    let mut json = String::from('"');
    for character in text.chars() {
        let _ = match character {
            '"' | '\\' => write!(json, "\\{character}"),
            '\n' => write!(json, "\\n"),
            '\0'..' ' => write!(json, "\\u{:04x}", character as u32),
            _ => write!(json, "{character}"),
        };
    }
    json + "\""
}
