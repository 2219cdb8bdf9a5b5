//! Scalars that are stored as another, but that overloads can still tell from it: `min10float`,
//! `uint8_t4_packed` and their like. What is computed from one is of the plain scalar.

use crate::check::hlsl::Checker;
use crate::hash::Map;
use crate::source::Symbol;
use crate::tree::{Constness, Expr, ExprId, ExprKind, VariableId};

#[derive(Default)]
pub(crate) struct Aliases {
    values: Map<ExprId, Symbol>,
    variables: Map<VariableId, Symbol>,
}

impl Aliases {
    pub(crate) fn mark_variable(&mut self, variable: VariableId, alias: Option<Symbol>) {
        if let Some(alias) = alias {
            self.variables.insert(variable, alias);
        }
    }

    pub(crate) fn mark_value(&mut self, value: ExprId, alias: Option<Symbol>) -> ExprId {
        if let Some(alias) = alias {
            self.values.insert(value, alias);
        }
        value
    }
}

impl Checker<'_> {
    /// The result of a cast to a type with this alias.
    pub(crate) fn with_alias(&mut self, value: ExprId, alias: Option<Symbol>) -> ExprId {
        if self.alias_of(value) == alias {
            return value;
        }
        // An expression of its own, which is no longer the variable.
        let Expr {
            constness, span, ..
        } = self.cx.module.exprs[value];
        let value = match constness {
            Constness::Constant => self.cx.module.respan(value, span),
            _ => self.cx.module.sequence(&[value], span),
        };
        self.aliases.mark_value(value, alias)
    }

    pub(crate) fn alias_of(&self, value: ExprId) -> Option<Symbol> {
        let Aliases { values, variables } = &self.aliases;
        match self.cx.module.exprs[value].kind {
            _ if values.is_empty() && variables.is_empty() => None,
            ExprKind::Variable(id) => variables.get(&id).copied(),
            ExprKind::Index { base, .. } | ExprKind::Swizzle { base, .. } => self.alias_of(base),
            _ => values.get(&value).copied(),
        }
    }
}
