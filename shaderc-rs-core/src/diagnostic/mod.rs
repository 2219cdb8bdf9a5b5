//! What the compiler has to tell the user. Knows no language.

mod code;
mod error;
mod levels;
mod message;
mod render;
#[cfg(test)]
mod tests;

pub(crate) use crate::closest::closest;
pub(crate) use code::{Code, Level, codes};
pub use error::Error;
pub(crate) use levels::Stretch;
pub use message::{Edit, Fix, Label, Message};

use crate::hash::Set;
use crate::options::{Options, Warnings};
use crate::sort;
use crate::source::{Sources, Span};

codes! {
    TOO_MANY_ERRORS: Error,
    TOO_MANY_WARNINGS: Error,
}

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
    pub(crate) code: &'static Code,
    pub(crate) severity: Severity,
    pub(crate) title: String,
    /// The first is where the finding is; the others give context.
    pub(crate) labels: Vec<(Span, String)>,
    pub(crate) notes: Vec<String>,
    pub(crate) helps: Vec<Help>,
}

/// Advice. With edits, it is a fix that a tool can apply.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Help {
    pub(crate) text: String,
    pub(crate) edits: Vec<(Span, String)>,
}

impl Diagnostic {
    /// For a rule that only some languages or versions insist on.
    pub(crate) fn severity(mut self, severity: Severity) -> Self {
        self.severity = severity;
        self
    }

    /// Where the finding is.
    pub(crate) fn span(&self) -> Span {
        self.labels.first().map_or(Span::NONE, |label| label.0)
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

    pub(crate) fn help(self, text: impl Into<String>) -> Self {
        self.fix(text, &[])
    }

    /// A help that a tool can apply: each edit puts its text in place of its span.
    pub(crate) fn fix(mut self, text: impl Into<String>, edits: &[(Span, &str)]) -> Self {
        let edits = edits.iter().map(|&(span, text)| (span, text.to_owned()));
        self.helps.push(Help {
            text: text.into(),
            edits: edits.collect(),
        });
        self
    }
}

/// The findings of one compilation.
#[derive(Debug, Default)]
pub(crate) struct Diagnostics {
    found: Vec<Diagnostic>,
    errors: usize,
    /// The place and title of each warning.
    warned: Set<(Span, String)>,
    /// The starts of the spans that nothing more is said about.
    muted: Set<u32>,
    /// What pragmas say of lints, in the order of the source.
    pub(crate) stretches: Vec<Stretch>,
}

impl Diagnostics {
    /// Repeats, as from a template or an unrolled loop, are dropped, and so is a flood of errors.
    pub(crate) fn report(&mut self, diagnostic: Diagnostic) {
        if self.muted.contains(&diagnostic.span().start) {
            return;
        }
        if diagnostic.severity == Severity::Warning {
            let key = (diagnostic.span(), diagnostic.title.clone());
            if self.warned.insert(key) {
                self.found.push(diagnostic);
            }
        } else if !self.is_flooded() && !self.found.contains(&diagnostic) {
            self.errors += 1;
            self.found.push(match self.is_flooded() {
                true => TOO_MANY_ERRORS.says("too many errors; the rest are not shown"),
                false => diagnostic,
            });
        }
    }

    /// Drops all further findings that start at `token`. An error there has been reported.
    pub(crate) fn mute(&mut self, token: Span) {
        if token != Span::NONE {
            self.muted.insert(token.start);
        }
    }

    /// Whether a finding of this lint might be shown, so that it is worth looking for.
    pub(crate) fn wants(&self, lint: &Code, options: &Options) -> bool {
        let is_shown = |level| match level {
            Warnings::Allow => false,
            Warnings::Warn => options.warnings != Warnings::Allow,
            Warnings::Deny => true,
        };
        let asks_for_it = |it: &Stretch| is_shown(it.level) && lint.answers_to(&it.name);
        is_shown(levels::by_options(lint, options))
            || !self.stretches.is_empty() && self.stretches.iter().any(asks_for_it)
    }

    pub(crate) fn help_first_error(&mut self, text: &str) {
        let mut all = self.found.iter_mut();
        if let Some(first) = all.find(|found| found.severity == Severity::Error) {
            *first = first.clone().help(text);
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

    /// Keeps each warning, drops it or makes it an error, as its level and the user ask.
    pub(crate) fn apply(&mut self, options: &Options, sources: &Sources) {
        let mut warnings = 0;
        for found in std::mem::take(&mut self.found) {
            if found.severity == Severity::Error {
                self.found.push(found);
                continue;
            }
            let span = found.span();
            match found.judged(span, &self.stretches, options, sources) {
                Some(denied) if denied.severity == Severity::Error => self.report(denied),
                Some(warning) => {
                    warnings += 1;
                    self.found
                        .extend((warnings <= MOST_OF_A_KIND).then_some(warning));
                }
                None => {}
            }
        }
        if warnings > MOST_OF_A_KIND {
            let title = "too many warnings; the rest are not shown";
            // It is no lint: it has no level to set.
            self.found
                .push(TOO_MANY_WARNINGS.says(title).severity(Severity::Warning));
        }
    }

    /// In the order of the source, whichever stage found them.
    pub(crate) fn in_order(mut self, sources: &Sources) -> Vec<Diagnostic> {
        let place = |found: &Diagnostic| match found.labels.first() {
            Some(&(span, _)) => sources.reading_order(span),
            None => vec![u32::MAX],
        };
        sort::by_key(&mut self.found, place);
        self.found
    }

    pub(crate) fn into_messages(self, sources: &Sources) -> Vec<Message> {
        let found = self.in_order(sources);
        found.iter().map(|found| found.render(sources)).collect()
    }
}
