//! `1 / 2` as a float, which is 0.

use super::{Linter, messages};
use crate::hash::Map;
use crate::syntax::{BinaryOp, ExprId, ExprKind, Syntax, UnaryOp};
use crate::tree::{self, Scalar};

pub(super) fn check(linter: &mut Linter<'_>, syntax: &Syntax) {
    if !linter.module.has_rounded_quotient || !linter.wants(messages::INTEGER_DIVISION) {
        return;
    }
    let mut divisions = Map::default();
    for expr in syntax.expressions() {
        if let ExprKind::Binary(BinaryOp::Divide, left, right, _) = expr.kind
            && let Some(dividend) = literal(syntax, left)
            && let Some(divisor) = literal(syntax, right)
            && dividend.checked_rem(divisor).is_some_and(|rest| rest != 0)
        {
            // `TAPS / 2` rounds down on purpose.
            let is_named = |id: ExprId| linter.text(syntax[id].span).starts_with(is_name_start);
            if dividend / divisor == 0 || !(is_named(left) || is_named(right)) {
                divisions.insert(expr.span, ([dividend, divisor], syntax[left].span));
            }
        }
    }
    if divisions.is_empty() {
        return;
    }
    let module = linter.module;
    for &(from, to) in &module.converted_constants {
        if to.is_float()
            && let Some(&(operands, dividend)) = divisions.get(&module.span(from))
            && is_integer(module, from)
        {
            let span = module.span(from);
            linter.report(messages::integer_division(operands, span, dividend));
        }
    }
}

fn is_name_start(letter: char) -> bool {
    letter.is_ascii_alphabetic() || letter == '_'
}

fn is_integer(module: &tree::Module, expr: tree::ExprId) -> bool {
    module.ty(expr).component().is_some_and(Scalar::is_integer)
}

/// The value of an integer literal, with its sign.
fn literal(syntax: &Syntax, expr: ExprId) -> Option<i64> {
    match syntax[expr].kind {
        ExprKind::Int { value, .. } => value.try_into().ok(),
        ExprKind::Unary(UnaryOp::Negate, operand) => Some(-literal(syntax, operand)?),
        _ => None,
    }
}
