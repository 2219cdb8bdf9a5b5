//! What becomes of a warning: its code's level, unless the options or a pragma say otherwise.

use super::{Code, Diagnostic, Level, Severity};
use crate::options::{Options, Target, Warnings};
use crate::source::{Sources, Span};

/// A pragma's level for the lints of one name, from its line to some later place in its file.
/// It covers what is included in between.
#[derive(Debug)]
pub(crate) struct Stretch {
    pub(crate) name: String,
    pub(crate) level: Warnings,
    /// The pragma's [`Sources::reading_order`].
    pub(crate) start: Vec<u32>,
    /// An offset in the pragma's file.
    pub(crate) end: u32,
}

impl Stretch {
    fn covers(&self, place: &[u32]) -> bool {
        let Some((&start, includes)) = self.start.split_last() else {
            return false;
        };
        let offset = place.strip_prefix(includes).and_then(<[u32]>::first);
        offset.is_some_and(|offset| (start..self.end).contains(offset))
    }
}

/// The level of `code` wherever no pragma speaks.
pub(super) fn by_options(code: &Code, options: &Options) -> Warnings {
    let mut settings = options.lints.as_slice();
    while let [earlier @ .., (name, level)] = settings {
        if code.answers_to(name) {
            return *level;
        }
        settings = earlier;
    }
    by_default(code, options)
}

fn by_default(code: &Code, options: &Options) -> Warnings {
    match code.level {
        Level::Error | Level::Deny if !options.is_stand_in => Warnings::Deny,
        Level::Web if options.target != Target::Wgpu => Warnings::Allow,
        Level::Allow => Warnings::Allow,
        _ => Warnings::Warn,
    }
}

/// The level of `code` at `span`. A library's warnings are for its author, not for its users.
fn at(
    span: Span,
    code: &Code,
    stretches: &[Stretch],
    options: &Options,
    sources: &Sources,
) -> Warnings {
    if code.level != Level::Deny && is_in_library(span, sources) {
        return Warnings::Allow;
    }
    let place = sources.reading_order(span);
    let mut stretches = stretches.iter().rev();
    let stated = stretches.find(|it| code.answers_to(&it.name) && it.covers(&place));
    stated.map_or_else(|| by_options(code, options), |stretch| stretch.level)
}

impl Diagnostic {
    /// A lint's finding at the level that it has at `span`. `None` if it is allowed there.
    pub(crate) fn judged(
        mut self,
        span: Span,
        stretches: &[Stretch],
        options: &Options,
        sources: &Sources,
    ) -> Option<Self> {
        let level = at(span, self.code, stretches, options, sources);
        self.severity = match (level, options.warnings) {
            (Warnings::Allow, _) | (Warnings::Warn, Warnings::Allow) => return None,
            (Warnings::Warn, Warnings::Warn) => Severity::Warning,
            _ => Severity::Error,
        };
        let mut note = format!("the lint is `{}`", self.code.name());
        if (level, self.severity) == (Warnings::Warn, Severity::Error) {
            note.push_str(", and warnings are denied");
        }
        self.notes.push(note);
        Some(self)
    }
}

/// A library's files have names such as `<noise>/simplex.glsl`.
fn is_in_library(span: Span, sources: &Sources) -> bool {
    sources.locate(span).is_some_and(|location| {
        let name = sources[location.file].path().to_string_lossy();
        name.starts_with('<') && name.contains(">/")
    })
}
