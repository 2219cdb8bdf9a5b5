//! The types of expressions that never run: `decltype`, `auto` and `sizeof`.

use crate::check::Language;
use crate::check::hlsl::Checker;
use crate::check::hlsl::literals;
use crate::check::hlsl::names::{Declared, Found, Meaning};
use crate::syntax::{self, ExprKind};
use crate::tree::{self, ExprId};

impl Checker<'_> {
    /// Checks an expression that never runs.
    pub(crate) fn unevaluated(&mut self, expr: syntax::ExprId) -> ExprId {
        let outer = std::mem::replace(&mut self.frame.is_unevaluated, true);
        let value = self.expression(expr);
        self.frame.is_unevaluated = outer;
        value
    }

    /// What `auto` makes of a value.
    pub(crate) fn deduced(&mut self, value: ExprId) -> Declared {
        let alias = self.aliases.of(&self.cx.module, value);
        let value = literals::concrete(&mut self.cx.module, value);
        Declared {
            alias,
            ..Declared::of(self.cx.ty(value))
        }
    }

    /// `decltype(written)`. As in C++, a variable gives its declared type, and an element a
    /// reference.
    pub(super) fn type_of(&mut self, written: syntax::ExprId) -> Declared {
        let syntax::Expr { kind, span } = self.cx.syntax[written];
        let named = match kind {
            ExprKind::Name(name) => Some(self.find_name(name, span)),
            ExprKind::Path(path) => Some(self.find_path(path)),
            _ => None,
        };
        let value = match named {
            Some(named) => self.named_value(named, span),
            None => self.unevaluated(written),
        };
        let (mut declared, module) = (self.deduced(value), &self.cx.module);
        let found = module.exprs[value];
        match (kind, found.kind) {
            // An overloaded `[]` yields a value.
            (ExprKind::Index { .. }, tree::ExprKind::Error) => {}
            (ExprKind::Index { .. }, _) => declared.is_reference = true,
            (_, tree::ExprKind::Swizzle { .. }) => declared.is_reference = module.is_place(value),
            (
                ExprKind::Name(_) | ExprKind::Path(_) | ExprKind::Member { .. },
                tree::ExprKind::Variable(id),
            ) => {
                declared.is_const = module.variables[id].is_const;
            }
            (
                ExprKind::Name(_) | ExprKind::Path(_) | ExprKind::Member { .. },
                tree::ExprKind::Constant(_),
            ) => {
                declared.is_const = !matches!(
                    named.map(|named| named.found),
                    Some(Found::Declared(Meaning::Value(_)))
                );
            }
            _ => {}
        }
        declared.is_const |= declared.is_reference && self.cx.obstacle(value).is_some();
        declared
    }
}
