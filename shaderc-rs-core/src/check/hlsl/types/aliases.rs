//! Scalars that are stored as another, but that overloads can still tell from it: `min10float`,
//! `uint8_t4_packed` and their like. What is computed from one alias alone is of that alias.

use crate::check::hlsl::Checker;
use crate::check::hlsl::numeric_names::Alias;
use crate::hash::Map;

use crate::tree::{Constness, Expr, ExprId, ExprKind, Scalar, VariableId};

#[derive(Default)]
pub(crate) struct Aliases {
    values: Map<ExprId, Alias>,
    variables: Map<VariableId, Alias>,
    /// Few shaders do.
    has_any: bool,
}

impl Aliases {
    #[inline(always)]
    pub(crate) fn mark_variable(&mut self, variable: VariableId, alias: Option<Alias>) {
        if let Some(alias) = alias {
            self.variables.insert(variable, alias);
            self.has_any = true;
        }
    }

    #[inline(always)]
    pub(crate) fn mark_value(&mut self, value: ExprId, alias: Option<Alias>) -> ExprId {
        if let Some(alias) = alias {
            self.values.insert(value, alias);
            self.has_any = true;
        }
        value
    }
}

impl Checker<'_> {
    /// The result of a cast to a type with this alias.
    pub(crate) fn with_alias(&mut self, value: ExprId, alias: Option<Alias>) -> ExprId {
        if matches!((alias, self.aliases.has_any), (None, false)) || self.alias_of(value) == alias {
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

    /// Gives `result` the alias of the operands that are of its scalar, if they agree.
    #[inline(always)]
    pub(crate) fn inheriting_alias(&mut self, result: ExprId, operands: &[ExprId]) -> ExprId {
        if self.aliases.has_any {
            let alias = self.common_alias(result, operands);
            self.aliases.mark_value(result, alias);
        }
        result
    }

    fn common_alias(&self, result: ExprId, operands: &[ExprId]) -> Option<Alias> {
        let scalar = self.cx.ty(result).component()?;
        // Packed bytes stay such only among themselves.
        let counts = |&&operand: &&ExprId| {
            scalar == Scalar::U32 || self.cx.ty(operand).component() == Some(scalar)
        };
        let mut aliases = operands
            .iter()
            .filter(counts)
            .map(|&operand| self.alias_of(operand));
        let first = aliases.next()??;
        aliases.all(|alias| alias == Some(first)).then_some(first)
    }

    pub(crate) fn alias_of(&self, value: ExprId) -> Option<Alias> {
        let Aliases {
            values,
            variables,
            has_any: true,
        } = &self.aliases
        else {
            return None;
        };
        match self.cx.module.exprs[value].kind {
            ExprKind::Variable(id) => variables.get(&id).copied(),
            ExprKind::Index { base, .. } | ExprKind::Swizzle { base, .. } => self.alias_of(base),
            _ => values.get(&value).copied(),
        }
    }
}
