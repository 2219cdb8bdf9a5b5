//! A literal that an implicit conversion turns into another number.

use super::{Linter, messages};
use crate::hash::Map;
use crate::options::Language;
use crate::syntax::{ExprKind, Syntax, UnaryOp};
use crate::tree::{Number, Scalar, ScalarClass};

pub(super) fn check(linter: &mut Linter<'_>, syntax: &Syntax) {
    if !linter.wants(messages::CHANGED_LITERAL) {
        return;
    }
    let module = linter.module;
    let mut changed = Map::default();
    for &(constant, to) in &module.converted_constants {
        if let Some(from) = module.ty(constant).component()
            && let Some(&[number, ..]) = module.constant_value(constant)
            && is_changed(number, from, to)
        {
            changed.insert(module.span(constant), Some((number, from, to)));
        }
    }
    if changed.is_empty() {
        return;
    }
    let mut take = |span| changed.get_mut(&span)?.take();
    // An expression follows its operands, so going backwards meets a cast before its literal.
    for expr in syntax.expressions().iter().rev() {
        let explicit = match &expr.kind {
            ExprKind::Cast { value, .. } => std::slice::from_ref(value),
            ExprKind::Construct { arguments, .. } => &syntax[*arguments],
            // In GLSL, a constructor looks like a call. There no other call loses more than digits.
            ExprKind::Call { arguments, .. } if module.language == Language::Glsl => {
                &syntax[*arguments]
            }
            _ => &[],
        };
        for &operand in explicit {
            take(syntax[operand].span);
        }
        if is_literal(syntax, expr.kind)
            && let Some((number, from, to)) = take(expr.span)
        {
            let (before, after) = (show(number, from), show(number.convert(from, to), to));
            linter.report(messages::changed_literal(&before, &after, expr.span));
        }
    }
}

fn is_literal(syntax: &Syntax, kind: ExprKind) -> bool {
    match kind {
        ExprKind::Unary(UnaryOp::Negate, operand) => is_literal(syntax, syntax[operand].kind),
        _ => matches!(kind, ExprKind::Int { .. } | ExprKind::Float { .. }),
    }
}

/// Idioms pass: a float's rounding, an integer as a truth value, and the same bits with another
/// sign, as in `uint all = -1`.
fn is_changed(number: Number, from: Scalar, to: Scalar) -> bool {
    use ScalarClass::{Bool, Float};
    // Most literals are small whole numbers.
    if !from.is_float() && number.as_uint() < 128 && !to.is_storage_only() {
        return false;
    }
    let result = number.convert(from, to);
    match (from.class(), to.class()) {
        (Float, Float) => {
            let (before, after) = (number.as_float(), result.as_float());
            after.is_infinite() != before.is_infinite() || (after == 0.0) != (before == 0.0)
        }
        (Float, _) => result.convert(to, Scalar::F64).as_float() != number.as_float(),
        (_, Bool) => false,
        (_, Float) => {
            // The largest integer of some width is a scale, and one more does as well.
            let is_scale = number.as_uint().wrapping_add(1).is_power_of_two();
            let is_exact = result.as_float() as i128 == widen(number, from);
            result.as_float().is_infinite() || !(is_exact || is_scale)
        }
        _ => !(-1 << (to.bits() - 1)..1 << to.bits()).contains(&widen(number, from)),
    }
}

fn widen(number: Number, scalar: Scalar) -> i128 {
    match scalar.is_signed() {
        true => number.as_int().into(),
        false => number.as_uint().into(),
    }
}

/// As the user would write it.
pub(crate) fn show(number: Number, scalar: Scalar) -> String {
    match scalar.class() {
        ScalarClass::Bool => number.as_bool().to_string(),
        ScalarClass::Float if scalar == Scalar::F32 => format!("{:?}", number.as_float() as f32),
        ScalarClass::Float => format!("{:?}", number.as_float()),
        _ => widen(number, scalar).to_string(),
    }
}
