//! How HLSL fits arguments to an intrinsic that does not take them as they are.

use super::{atomics, bits};
use crate::check::builtin::{self, Rules, Scalars, Signature};
use crate::check::hlsl::Checker;
use crate::check::hlsl::numeric::{common_scalar, common_shape};
use crate::check::overload::{Choice, Cost, Ranking};
use crate::tree::{Scalar, ScalarClass, Shape, Type};

impl<'a> Rules<'a> for Checker<'a> {
    fn passing_cost(&self, from: Type, to: Type) -> Option<Cost> {
        self.conversion_cost(from, to)
    }

    fn generic_shape(
        &self,
        signature: &Signature,
        so_far: Option<Shape>,
        next: Shape,
    ) -> Option<Shape> {
        let shape = match so_far {
            Some(so_far) => common_shape(so_far, next)?,
            None => next,
        };
        match shape {
            _ if signature.shapes == builtin::Shapes::Each || signature.shapes.contains(shape) => {
                Some(shape)
            }
            Shape::Matrix(2.., 2..) => None,
            _ => Some(Shape::of_len(shape.components()))
                .filter(|&line| signature.shapes.contains(line)),
        }
    }

    /// The arguments' common scalar or, if the function doesn't take that, the nearest that it
    /// does.
    fn generic_scalars(&self, signature: &Signature, found: Scalars) -> Scalars {
        use Scalar::{F32, I32, U32};
        let common = found.reduce(common_scalar).unwrap_or(F32);
        let common = if common.is_literal() {
            common.stored()
        } else {
            common
        };
        let same_width = |class| Scalar::of(class, common.bits()).unwrap_or(common);
        let choices = match common.class() {
            ScalarClass::Signed if signature.scalars == atomics::LONGS => [Scalar::I64; 4],
            _ if signature.scalars == atomics::LONGS => [Scalar::U64; 4],
            ScalarClass::Float => [common, F32, U32, I32],
            // The bits of a `bool` are those of 0 or 1, but DXC computes with it as a float.
            ScalarClass::Bool if signature.scalars == bits::ANY_32 => [I32; 4],
            ScalarClass::Bool => [common, F32, I32, U32],
            _ => [common, same_width(ScalarClass::Unsigned), F32, U32],
        };
        for scalar in choices {
            if signature.scalars.contains(scalar.stored()) {
                return Scalars::NONE.with(scalar);
            }
        }
        signature.scalars
    }

    fn best(&self, ranking: &Ranking) -> Choice {
        ranking.best_in_total()
    }
}
