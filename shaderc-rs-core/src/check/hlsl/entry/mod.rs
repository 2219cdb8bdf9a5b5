//! Finds the entry function among the declarations, and applies what is said of it.

mod attributes;
mod candidates;

use ::spirv::ExecutionMode;

pub(super) use attributes::{attribute_names, is_attribute};
#[cfg(feature = "commands")]
pub(crate) use candidates::entry_points;
pub(super) use candidates::stated_stage;

use super::Checker;
use super::names::View;
use crate::check::hlsl::needs::add_needs;
use crate::source::Symbol;
use crate::syntax::DeclarationId;
use crate::tree::FunctionId;

pub(super) struct Entry {
    name: Symbol,
    /// All declarations of functions by that name, and the point of view of each.
    declarations: Vec<(FunctionId, DeclarationId, View)>,
}

impl Entry {
    pub(super) fn new(name: Symbol) -> Self {
        let declarations = Vec::new();
        Self { name, declarations }
    }

    /// `name` includes the namespace.
    pub(super) fn is_named(&self, name: Symbol) -> bool {
        name == self.name
    }

    pub(super) fn declare(&mut self, function: FunctionId, declaration: DeclarationId, view: View) {
        self.declarations.push((function, declaration, view));
    }
}

impl Checker<'_> {
    pub(super) fn finish_entry(&mut self) {
        let declarations = std::mem::take(&mut self.entry.declarations);
        // Of several overloads, the last definition is the entry, since it may call the others.
        let mut all = declarations.iter();
        let Some(&(entry, definition, _)) =
            all.rfind(|row| self.function_syntax(row.1).body.is_some())
        else {
            // After a mistake in the syntax, the entry function may just have been lost.
            if !self.cx.diagnostics.has_errors() {
                self.cx.report(candidates::no_entry(&self.cx));
            }
            return;
        };
        self.cx.module.entry = Some(entry);
        add_needs(&mut self.cx.module, None, &self.functions[entry].needs);
        let (syntax, span) = (self.cx.syntax, self.cx.module.functions[entry].span);
        let mut seen = Vec::new();
        for &(_, declaration, view) in declarations.iter().filter(|row| row.0 == entry) {
            self.look_from(view);
            for attribute in &syntax[syntax.hlsl(declaration).attributes] {
                seen.extend(self.apply_entry_attribute(attribute));
            }
        }
        self.require_attributes(&seen, span);
        let own_name = self.function_syntax(definition).name.symbol;
        let (module, options) = (&mut self.cx.module, self.cx.options);
        if options.maximal_reconvergence {
            module.add_mode(ExecutionMode::MaximallyReconvergesKHR, None, span);
        }
        module.functions[entry].name = match &options.module_entry {
            Some(name) => self.cx.names.intern(name),
            None => own_name,
        };
    }
}
