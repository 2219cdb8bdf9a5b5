//! Tells apart the types that are stored alike, for choosing among overloads.
//!
//! An enum is its underlying integer, and `min10float` is `min16float`, in all but their *brand*:
//! the space of the enumerators, or an empty one that stands for the alias.

use crate::check::hlsl::Checker;
use crate::check::hlsl::names::SpaceId;
use crate::hash::Map;
use crate::tree::{Constness, Expr, ExprId, ExprKind, VariableId};

#[derive(Default)]
pub(crate) struct Brands {
    values: Map<ExprId, SpaceId>,
    variables: Map<VariableId, SpaceId>,
    aliases: Map<&'static str, SpaceId>,
}

impl Checker<'_> {
    pub(crate) fn alias_brand(&mut self, alias: &'static str) -> SpaceId {
        *self.brands.aliases.entry(alias).or_insert_with(|| {
            self.spaces
                .add(SpaceId::GLOBAL, self.cx.names.intern(alias))
        })
    }

    pub(crate) fn brand_variable(&mut self, variable: VariableId, brand: Option<SpaceId>) {
        if let Some(brand) = brand {
            self.brands.variables.insert(variable, brand);
        }
    }

    pub(crate) fn branded(&mut self, value: ExprId, brand: Option<SpaceId>) -> ExprId {
        if let Some(brand) = brand {
            self.brands.values.insert(value, brand);
        }
        value
    }

    /// The result of a cast to a type of this brand.
    pub(crate) fn rebranded(&mut self, value: ExprId, brand: Option<SpaceId>) -> ExprId {
        if self.brand_of(value) == brand {
            return value;
        }
        // An expression of its own, which is no longer the variable or enumerator.
        let Expr {
            constness, span, ..
        } = self.cx.module.exprs[value];
        let value = match constness {
            Constness::Constant => self.cx.module.respan(value, span),
            _ => self.cx.module.sequence(&[value], span),
        };
        self.branded(value, brand)
    }

    pub(crate) fn brand_of(&self, value: ExprId) -> Option<SpaceId> {
        match self.cx.module.exprs[value].kind {
            ExprKind::Variable(id) => self.brands.variables.get(&id).copied(),
            ExprKind::Index { base, .. } | ExprKind::Swizzle { base, .. } => self.brand_of(base),
            ExprKind::Call { function, .. } => self.callables[&function].result_brand,
            _ => self.brands.values.get(&value).copied(),
        }
    }
}
