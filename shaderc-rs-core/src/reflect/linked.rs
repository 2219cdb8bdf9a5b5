//! What reflection reads.

use crate::diagnostic::Stretch;
use crate::options::Target;
use crate::preprocess::Macros;
use crate::source::{Names, Sources, Symbol};
use crate::tree::Module;
use crate::uses::How;

/// The linked stage with its bindings, kept so that reflection costs nothing until it is asked for.
pub(crate) struct Linked {
    pub(crate) module: Module,
    /// For each of its variables.
    pub(crate) uses: Vec<How>,
    pub(crate) macros: Macros,
    /// What pragmas say of lints.
    #[cfg_attr(
        not(feature = "embed"),
        expect(dead_code, reason = "only pipelines have lints so late")
    )]
    pub(crate) stretches: Vec<Stretch>,
    pub(crate) target: Target,
    pub(crate) names: Names,
    pub(crate) sources: Sources,
}

impl Linked {
    /// The name of the entry point.
    pub(crate) fn entry(&self) -> &str {
        let name = self.module.entry.map(|id| self.module.functions[id].name);
        self.names.text(name.unwrap_or(Symbol::EMPTY))
    }
}
