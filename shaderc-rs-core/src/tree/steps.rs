//! Builds an expression that uses its operands more than once, or has several effects.

use super::{Constness, Expr, ExprId, ExprKind, Few, Module, Type};

/// What is to be evaluated, in order, before a result.
#[derive(Default)]
pub(crate) struct Steps(Few<ExprId>);

impl Steps {
    /// Evaluates `effect` at this point.
    pub(crate) fn push(&mut self, effect: ExprId) {
        self.0.push(effect);
    }

    /// Evaluates `value` at this point. What is returned may be used any number of times after.
    pub(crate) fn bind(&mut self, module: &mut Module, value: ExprId) -> ExprId {
        let Expr {
            kind,
            ty,
            constness,
            span,
        } = module.exprs[value];
        if !matches!(constness, Constness::Runtime)
            || matches!(kind, ExprKind::Bound(_) | ExprKind::Error)
        {
            return value;
        }
        self.push(module.add(ExprKind::Bind(value), Type::Void, span));
        module.add(ExprKind::Bound(value), ty, span)
    }

    /// As [`Self::bind`], for an expression that may be `Void`.
    pub(crate) fn evaluate(&mut self, module: &mut Module, expr: ExprId) -> ExprId {
        if !matches!(module.ty(expr), Type::Void) {
            return self.bind(module, expr);
        }
        self.push(expr);
        module.sequence(&[], module.span(expr))
    }

    /// Evaluates the indices of `place` at this point. What is returned is the same place, and
    /// may be read and written any number of times after. What is no place is bound.
    pub(crate) fn pin(&mut self, module: &mut Module, place: ExprId) -> ExprId {
        let Expr {
            mut kind, ty, span, ..
        } = module.exprs[place];
        match &mut kind {
            ExprKind::Variable(_) => return place,
            ExprKind::Member { base, .. }
            | ExprKind::Swizzle { base, .. }
            | ExprKind::BitField { base, .. }
            | ExprKind::Counter(base) => *base = self.pin(module, *base),
            ExprKind::Contents(address) if module.types.is_reference(module.ty(*address)) => {
                *address = self.bind(module, *address);
            }
            ExprKind::Contents(buffer) => *buffer = self.pin(module, *buffer),
            ExprKind::Index { base, index } => {
                *base = self.pin(module, *base);
                *index = self.bind(module, *index);
            }
            ExprKind::Texel {
                image,
                coordinate,
                sample,
            } => {
                *image = self.pin(module, *image);
                *coordinate = self.bind(module, *coordinate);
                *sample = sample.map(|sample| self.bind(module, sample));
            }
            _ => return self.bind(module, place),
        }
        module.add(kind, ty, span)
    }

    /// The steps, yielding `result`.
    pub(crate) fn finish(mut self, module: &mut Module, result: ExprId) -> ExprId {
        if let Few::None = self.0 {
            return result;
        }
        self.push(result);
        module.sequence(&self.0, module.span(result))
    }
}
