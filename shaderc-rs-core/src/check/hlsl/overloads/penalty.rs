//! How DXC weighs the conversion of one argument.
//!
//! A scalar goes to its target by way of the type in which the two would be added. Each leg of that
//! way that changes the type is a blemish, and so is a change of size. The worst blemish of a call
//! decides, then how often it occurs, then the next.

use crate::check::hlsl::numeric::common_scalar;
use crate::tree::{Scalar, Shape, Type};

/// From the mildest on.
#[derive(Clone, Copy)]
enum Blemish {
    Splat,
    Widening,
    SignOnTheWayDown,
    SignOnTheWayUp,
    ChangeOnTheWayDown,
    ChangeOnTheWayUp,
    Truncation,
}

impl Blemish {
    fn weight(self) -> u64 {
        1 << (self as u32 * 8)
    }
}

/// For two types of which the first converts to the second.
pub(super) fn penalty(from: Type, to: Type) -> u64 {
    let Type::Numeric(target, shape) = to else {
        return 0;
    };
    let (scalar, from_shape) = match from {
        Type::Numeric(source, shape) => (scalar_penalty(source, target), shape),
        // An enum has no width, as a `bool` has none.
        Type::Enum(..) if target == Scalar::Bool => {
            let both = Blemish::ChangeOnTheWayUp.weight() + Blemish::ChangeOnTheWayDown.weight();
            (both, Shape::Scalar)
        }
        Type::Enum(..) => (scalar_penalty(Scalar::Bool, target), Shape::Scalar),
        _ => return 0,
    };
    scalar
        + match from_shape.components().cmp(&shape.components()) {
            std::cmp::Ordering::Less => Blemish::Splat.weight(),
            std::cmp::Ordering::Equal => 0,
            std::cmp::Ordering::Greater => Blemish::Truncation.weight(),
        }
}

fn scalar_penalty(from: Scalar, to: Scalar) -> u64 {
    let via = common_scalar(from, to);
    let up = match from {
        _ if from == via => None,
        _ if from.is_literal() && !via.is_relaxed() && from.is_float() == via.is_float() => None,
        _ if widens(from, via) => Some(Blemish::Widening),
        _ if differ_in_sign(from, via) => Some(Blemish::SignOnTheWayUp),
        _ => Some(Blemish::ChangeOnTheWayUp),
    };
    let down = match to {
        _ if to == via => None,
        _ if differ_in_sign(via, to) => Some(Blemish::SignOnTheWayDown),
        _ => Some(Blemish::ChangeOnTheWayDown),
    };
    up.map_or(0, Blemish::weight) + down.map_or(0, Blemish::weight)
}

/// Whether `to`, which is no narrower than `from`, is a wider type of the same kind.
fn widens(from: Scalar, to: Scalar) -> bool {
    match from {
        _ if from.is_literal() || from == Scalar::Bool => false,
        _ if from.is_float() || from.is_relaxed() => from.class() == to.class(),
        _ => to.is_integer() && to.bits() > from.bits(),
    }
}

fn differ_in_sign(one: Scalar, other: Scalar) -> bool {
    let is_plain = |scalar: Scalar| scalar.is_integer() && scalar == scalar.stored();
    is_plain(one) && is_plain(other) && one.bits() == other.bits()
}
