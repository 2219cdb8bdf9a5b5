//! Runs the stages for an editor, which wants all that they learn, whether or not they fail.

use super::Compilation;
use crate::diagnostic::Diagnostic;
use crate::model::Model;
use crate::options::Language;
use crate::source::{Names, Sources};
use crate::tree::Module;

pub(crate) struct Analysed {
    pub(crate) language: Language,
    /// Linked and bound, if it came so far. `None` if text or the stage was missing.
    pub(crate) module: Option<Module>,
    pub(crate) model: Model,
    pub(crate) sources: Sources,
    pub(crate) names: Names,
    pub(crate) findings: Vec<Diagnostic>,
    pub(crate) is_compiled: bool,
}

impl Compilation<'_> {
    /// A header lacks an entry point, and is only checked.
    pub(crate) fn analysed(mut self, is_header: bool) -> Analysed {
        (self.model, self.is_header) = (Some(Model::default()), is_header);
        let tokens = self.preprocess();
        let mut module = tokens.and_then(|tokens| self.check_despite_errors(tokens));
        let is_compiled = !is_header
            && !self.diagnostics.has_errors()
            && module.as_mut().and_then(|it| self.generate(it)).is_some();
        self.diagnostics.apply(self.options, &self.sources);
        Analysed {
            language: self.language,
            module,
            model: self.model.unwrap_or_default(),
            findings: self.diagnostics.in_order(&self.sources),
            sources: self.sources,
            names: self.names,
            is_compiled,
        }
    }

    /// The files that the source includes.
    pub(crate) fn included(mut self) -> Sources {
        self.preprocess();
        self.sources
    }
}
