//! Finds what compiles but is probably a mistake. Changes nothing.
//!
//! A false alarm costs more than a miss, so whatever an analysis cannot tell, it takes to be right.
//! None runs unless its findings would be shown.

mod conditions;
mod division;
mod journal;
pub(crate) mod levels;
mod limits;
pub(crate) mod literals;
pub(crate) mod messages;
mod returns;
mod uniformity;
pub(crate) mod unused;
mod written;

use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::model::Model;
use crate::options::Options;
use crate::source::{Names, Sources, Span};
use crate::syntax::Syntax;
use crate::tree::Module;

/// The walks recurse, and leave alone a function whose expressions nest deeper than this.
const DEEPEST: u32 = 200;

pub(crate) struct Linter<'a> {
    pub(crate) module: &'a Module,
    /// Where [`unused::needs_model`] says so.
    pub(crate) model: Option<&'a Model>,
    pub(crate) options: &'a Options,
    pub(crate) sources: &'a Sources,
    pub(crate) names: &'a Names,
    pub(crate) diagnostics: &'a mut Diagnostics,
}

impl<'a> Linter<'a> {
    /// For a module that was checked without errors, and still is as the user wrote it.
    pub(crate) fn checked(&mut self, syntax: &Syntax) {
        written::check(self);
        returns::check(self);
        literals::check(self, syntax);
        division::check(self, syntax);
        conditions::check(self, syntax);
        unused::check(self);
    }

    /// For a linked module, whose inputs are plain variables in both languages.
    pub(crate) fn linked(&mut self) {
        uniformity::check(self);
    }

    /// For a module whose resources have their sets, and that has dropped what it does not need.
    pub(crate) fn bound(&mut self) {
        limits::check(self);
    }

    fn wants(&self, lint: &Code) -> bool {
        self.diagnostics.wants(lint, self.options)
    }

    fn report(&mut self, finding: Diagnostic) {
        self.diagnostics.report(finding);
    }

    /// The text that the user wrote. For what a macro made, that is the macro's call.
    fn text(&self, span: Span) -> &'a str {
        let excerpt = self.sources.excerpt(span);
        excerpt.map_or("", |it| &self.sources.text(it.location.file)[it.range])
    }
}
