//! How numeric types combine and convert.

use crate::tree::{Expr, ExprId, Module, Scalar, ScalarClass, Shape, Type};

/// The steps that a conversion may take, from the mildest on. Any one outweighs all milder ones of
/// a call's other arguments.
#[derive(Clone, Copy)]
pub(crate) enum Step {
    /// Between `float` and `float1`, from a literal, or to the less usual of two targets.
    Nudge,
    Splat,
    Widen,
    Narrow,
    ChangeSign,
    ToFloat,
    ToInteger,
    Truncate,
}

impl Step {
    pub(crate) const fn cost(self) -> u32 {
        1 << (self as u32 * 4)
    }
}

/// The scalar in which an operation on these two is done.
pub(crate) fn common_scalar(left: Scalar, right: Scalar) -> Scalar {
    use Scalar::{Bool, F32, I32, LiteralFloat, LiteralInt, MinUint};
    match (left, right) {
        _ if left as u8 == right as u8 => left,
        (LiteralInt, LiteralFloat) | (LiteralFloat, LiteralInt) => LiteralFloat,
        (LiteralInt, Bool) | (Bool, LiteralInt) => I32,
        (Bool, LiteralFloat) | (LiteralFloat, Bool) => F32,
        (LiteralInt | Bool, other) | (other, LiteralInt | Bool) => other,
        (LiteralFloat, other) | (other, LiteralFloat) if other.is_float() => other,
        (LiteralFloat, _) | (_, LiteralFloat) => F32,
        // Without 16-bit types, only bools and literals leave a `half` as it is.
        (Scalar::Half, other) | (other, Scalar::Half) => common_scalar(F32, other),
        _ if left.is_float() != right.is_float() => {
            if left.is_float() {
                left
            } else {
                right
            }
        }
        _ => {
            let wider = if precision(left) >= precision(right) {
                left
            } else {
                right
            };
            match left.class() == right.class() {
                true => wider,
                false if wider.is_relaxed() => MinUint,
                false => Scalar::of(ScalarClass::Unsigned, wider.bits()).unwrap_or(wider),
            }
        }
    }
}

/// Orders the scalars of one class.
fn precision(scalar: Scalar) -> u32 {
    match scalar {
        _ if scalar.is_relaxed() => 16,
        Scalar::Half => 31,
        _ => scalar.bits(),
    }
}

/// The shape in which an operation on these two is done: one is spread or cut to the other.
pub(crate) fn common_shape(left: Shape, right: Shape) -> Option<Shape> {
    match (left, right) {
        (Shape::Scalar, other) | (other, Shape::Scalar) => Some(other),
        (Shape::Vector(one), Shape::Vector(other)) if one == other => Some(left),
        _ if right.components() == 1 => Some(left),
        _ if left.components() == 1 => Some(right),
        _ if shape_cost(right, left).is_some() => Some(left),
        _ => shape_cost(left, right).map(|_| right),
    }
}

pub(crate) fn shape_cost(from: Shape, to: Shape) -> Option<u32> {
    if let (Shape::Scalar, Shape::Scalar) = (from, to) {
        return Some(0);
    }
    let (have, want) = (from.components(), to.components());
    let is_line = |shape| !matches!(shape, Shape::Matrix(2.., 2..));
    let step = match (from, to) {
        _ if from == to => return Some(0),
        _ if have == 1 && want == 1 => Step::Nudge,
        _ if have == 1 => Step::Splat,
        _ if want == 1 => Step::Truncate,
        (Shape::Matrix(rows, columns), Shape::Matrix(to_rows, to_columns)) => {
            (to_rows <= rows && to_columns <= columns).then_some(Step::Truncate)?
        }
        _ if have == want => Step::Splat,
        _ if have > want && is_line(from) && is_line(to) => Step::Truncate,
        _ => return None,
    };
    Some(step.cost())
}

pub(crate) fn scalar_cost(from: Scalar, to: Scalar) -> u32 {
    if from == to {
        return 0;
    }
    let unusual = match to {
        Scalar::I32 | Scalar::F32 => 0,
        Scalar::U32 | Scalar::Half => 1,
        _ => 2,
    } * Step::Nudge.cost();
    let step = match (from.class(), to.class()) {
        (_, ScalarClass::Bool) => Step::ToInteger,
        (ScalarClass::Float, ScalarClass::Signed | ScalarClass::Unsigned) => Step::ToInteger,
        _ if from.is_literal() && from.is_float() == to.is_float() => return unusual,
        (from_class, to_class) if from_class == to_class => match precision(to) > precision(from) {
            true => Step::Widen,
            false => Step::Narrow,
        },
        (_, ScalarClass::Float) => Step::ToFloat,
        _ => Step::ChangeSign,
    };
    step.cost() + unusual
}

/// Without 16-bit types, a vector or matrix type that DXC makes anew has `float`s for `half`s.
/// Both are stored alike.
#[inline(always)]
pub(super) fn widened(module: &mut Module, value: ExprId) -> ExprId {
    match module.ty(value) {
        Type::Numeric(Scalar::Half, shape @ (Shape::Vector(_) | Shape::Matrix(..))) => {
            let Expr { kind, span, .. } = module.exprs[value];
            module.add(kind, Type::Numeric(Scalar::F32, shape), span)
        }
        _ => value,
    }
}
