//! DXC's `lib` profiles: one module with every function that has a `[shader("...")]`.
//!
//! What a function means depends on the stage that calls it. So the source is parsed once, each
//! entry point is compiled by itself, and the modules are merged.

use super::{Compilation, Generated, messages};
use crate::preprocess::Preprocessed;
use crate::{check, spirv, syntax, tree};

impl Compilation<'_> {
    /// All but the words are those of the first entry point.
    pub(super) fn library(&mut self, tokens: Preprocessed) -> Option<(Generated, tree::Module)> {
        let (names, diagnostics) = (&mut self.names, &mut self.diagnostics);
        let syntax = syntax::parse_hlsl(tokens, check::hlsl::name_kind, names, diagnostics);
        let entries = check::hlsl::entry_points(&syntax, names, diagnostics);
        if entries.len() > 1 && self.options.module_entry.is_some() {
            diagnostics.report(messages::cannot_merge("they cannot all be given one name"));
        }
        let (mut first, mut modules) = (None, Vec::new());
        for (name, stage) in entries {
            let options = self.options.clone().entry(name);
            let (names, diagnostics) = (&mut self.names, &mut self.diagnostics);
            let module =
                check::hlsl::check(&syntax, Some(stage), &options, names, diagnostics, None);
            let mut module = self.unless_failed(module)?;
            self.linter(&module).checked(&syntax);
            let mut generated = self.generate(&mut module)?;
            modules.push(std::mem::take(&mut generated.words));
            first.get_or_insert((generated, module));
        }
        let (mut generated, module) = self.unless_failed(first)??;
        match spirv::text::merge(&modules) {
            Ok(words) => generated.words = words,
            Err(reason) => self.diagnostics.report(messages::cannot_merge(&reason)),
        }
        Some((generated, module))
    }
}
