//! Expressions whose values the checker itself needs.

use crate::check::hlsl::Checker;
use crate::check::hlsl::erasure;
use crate::check::{Language, messages as shared};
use crate::syntax;
use crate::tree::{ExprId, Type};

impl Checker<'_> {
    /// Checks an expression that is meant to be a constant.
    pub(crate) fn constant(&mut self, expr: syntax::ExprId) -> ExprId {
        let outer = std::mem::replace(&mut self.frame.wants_constant, true);
        let value = self.expression(expr);
        self.frame.wants_constant = outer;
        value
    }

    /// As [`Self::constant`], taking a `bool` or an enum for an integer.
    pub(crate) fn integer_constant(&mut self, expr: syntax::ExprId) -> ExprId {
        let value = self.constant(expr);
        erasure::as_integer(&mut self.cx.module, value)
    }

    /// The value of an expression that is `what`, such as "a binding".
    pub(crate) fn number(&mut self, expr: syntax::ExprId, what: &str) -> Option<u32> {
        let value = self.integer_constant(expr);
        self.cx.unsigned_constant(value, what)
    }

    /// The value of an integer constant that is `what`, and may be negative.
    pub(crate) fn known_integer(&mut self, value: ExprId, what: &str) -> Option<i64> {
        let number = match (self.cx.ty(value), self.cx.module.constant_value(value)) {
            (Type::Numeric(scalar, _), Some(&[number])) if scalar.is_integer() => {
                Some(number.as_int())
            }
            _ => None,
        };
        if number.is_none() && !self.cx.ty(value).is_error() {
            self.cx.report(shared::not_constant_integer(
                what,
                self.cx.module.span(value),
            ));
        }
        number
    }
}
