//! What the compiler has to tell the user. Knows no language.

mod closest;
mod message;
mod render;
#[cfg(test)]
mod tests;

pub(crate) use closest::closest;
pub use message::Message;

use crate::options::Warnings;
use crate::source::{Sources, Span};

/// How many errors, and how many warnings, are worth reading.
const MOST_OF_A_KIND: usize = 50;
/// A finding with so many labels gets no more context.
const MOST_LABELS: usize = 5;

/// Whether a message stops the compilation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// The shader compiles, but may not do what was meant.
    Warning,
    /// The shader does not compile.
    Error,
}

/// One finding, as a stage reports it. It speaks of the user's shader, never of our IR.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Diagnostic {
    severity: Severity,
    title: String,
    /// The first is where the finding is; the others give context.
    labels: Vec<(Span, String)>,
    notes: Vec<String>,
    helps: Vec<String>,
}

impl Diagnostic {
    pub(crate) fn error(title: impl Into<String>) -> Self {
        Self::new(Severity::Error, title.into())
    }

    pub(crate) fn warning(title: impl Into<String>) -> Self {
        Self::new(Severity::Warning, title.into())
    }

    pub(crate) fn new(severity: Severity, title: String) -> Self {
        Self {
            severity,
            title,
            labels: Vec::new(),
            notes: Vec::new(),
            helps: Vec::new(),
        }
    }

    /// Marks a place without a word about it.
    pub(crate) fn at(self, span: Span) -> Self {
        self.label(span, "")
    }

    pub(crate) fn label(mut self, span: Span, text: impl Into<String>) -> Self {
        self.labels.push((span, text.into()));
        self
    }

    pub(crate) fn note(mut self, text: impl Into<String>) -> Self {
        self.notes.push(text.into());
        self
    }

    pub(crate) fn help(mut self, text: impl Into<String>) -> Self {
        self.helps.push(text.into());
        self
    }
}

/// The findings of one compilation.
#[derive(Debug, Default)]
pub(crate) struct Diagnostics {
    found: Vec<Diagnostic>,
    errors: usize,
    warnings: usize,
}

impl Diagnostics {
    /// Repeats, as from a template or an unrolled loop, are dropped, and so is a flood.
    pub(crate) fn report(&mut self, diagnostic: Diagnostic) {
        let count = match diagnostic.severity {
            Severity::Error => &mut self.errors,
            Severity::Warning => &mut self.warnings,
        };
        if *count > MOST_OF_A_KIND || self.found.contains(&diagnostic) {
            return;
        }
        *count += 1;
        self.found.push(match diagnostic.severity {
            _ if *count <= MOST_OF_A_KIND => diagnostic,
            Severity::Error => Diagnostic::error("too many errors; the rest are not shown"),
            Severity::Warning => Diagnostic::warning("too many warnings; the rest are not shown"),
        });
    }

    pub(crate) fn help_first_error(&mut self, text: &str) {
        let mut all = self.found.iter_mut();
        if let Some(first) = all.find(|found| found.severity == Severity::Error) {
            first.helps.push(text.to_owned());
        }
    }

    /// How many findings there are so far.
    pub(crate) fn count(&self) -> usize {
        self.found.len()
    }

    /// Marks a place that led to the findings from the `first` on, such as the use of a template.
    pub(crate) fn add_context(&mut self, first: usize, span: Span, text: &str) {
        for found in &mut self.found[first..] {
            if (1..MOST_LABELS).contains(&found.labels.len()) {
                found.labels.push((span, text.to_owned()));
            }
        }
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// Whether further errors go unreported, so that a stage may as well stop.
    pub(crate) fn is_flooded(&self) -> bool {
        self.errors > MOST_OF_A_KIND
    }

    /// Drops the warnings, or makes them errors, as the user asks.
    pub(crate) fn apply(&mut self, warnings: Warnings) {
        match warnings {
            Warnings::Warn => return,
            Warnings::Allow => self.found.retain(|found| found.severity == Severity::Error),
            Warnings::Deny => {
                for found in &mut self.found {
                    if std::mem::replace(&mut found.severity, Severity::Error) == Severity::Warning
                    {
                        found.notes.push("warnings are denied".to_owned());
                    }
                }
                self.errors += self.warnings;
            }
        }
        self.warnings = 0;
    }

    /// In the order of the source, whichever stage found them.
    pub(crate) fn into_messages(mut self, sources: &Sources) -> Vec<Message> {
        self.found
            .sort_by_cached_key(|found| match found.labels.first() {
                Some(&(span, _)) => sources.reading_order(span),
                None => vec![u32::MAX],
            });
        self.found
            .iter()
            .map(|found| found.render(sources))
            .collect()
    }
}
