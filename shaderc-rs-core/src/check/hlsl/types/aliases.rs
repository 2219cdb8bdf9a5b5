//! Scalars that are stored as another, but that overloads can still tell from it: `min10float`,
//! `uint8_t4_packed` and their like. What is computed from one alias alone is of that alias.

use crate::check::hlsl::numeric_names::Alias;
use crate::hash::Map;
use crate::tree::{Constness, Expr, ExprId, ExprKind, Module, Scalar, VariableId};

#[derive(Default)]
pub(crate) struct Aliases {
    values: Map<ExprId, Alias>,
    variables: Map<VariableId, Alias>,
    /// Few shaders have any.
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

    /// The result of a cast to a type with this alias.
    pub(crate) fn cast(
        &mut self,
        module: &mut Module,
        value: ExprId,
        alias: Option<Alias>,
    ) -> ExprId {
        if matches!((alias, self.has_any), (None, false)) || self.of(module, value) == alias {
            return value;
        }
        // An expression of its own, which is no longer the variable.
        let Expr {
            constness, span, ..
        } = module.exprs[value];
        let value = match constness {
            Constness::Constant => module.respan(value, span),
            _ => module.sequence(&[value], span),
        };
        self.mark_value(value, alias)
    }

    /// Gives `result` the alias of the operands that are of its scalar, if they agree.
    #[inline(always)]
    pub(crate) fn inherit(
        &mut self,
        module: &Module,
        result: ExprId,
        operands: &[ExprId],
    ) -> ExprId {
        if self.has_any {
            let alias = self.common(module, result, operands);
            self.mark_value(result, alias);
        }
        result
    }

    fn common(&self, module: &Module, result: ExprId, operands: &[ExprId]) -> Option<Alias> {
        let scalar = module.ty(result).component()?;
        // Packed bytes stay such only among themselves.
        let counts = |&&operand: &&ExprId| {
            scalar == Scalar::U32 || module.ty(operand).component() == Some(scalar)
        };
        let mut aliases = operands
            .iter()
            .filter(counts)
            .map(|&operand| self.of(module, operand));
        let first = aliases.next()??;
        aliases.all(|alias| alias == Some(first)).then_some(first)
    }

    pub(crate) fn of(&self, module: &Module, value: ExprId) -> Option<Alias> {
        match module.exprs[value].kind {
            _ if !self.has_any => None,
            ExprKind::Variable(id) => self.variables.get(&id).copied(),
            ExprKind::Index { base, .. } | ExprKind::Swizzle { base, .. } => self.of(module, base),
            _ => self.values.get(&value).copied(),
        }
    }
}
