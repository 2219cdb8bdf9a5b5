//! Implicit conversions (GLSL 4.60, section 4.1.10, and the extensions that add types).

use crate::check::glsl::Extension::*;
use crate::check::glsl::dialect::gate::NEVER;
use crate::check::glsl::{Checker, Gate};
use crate::check::messages as shared;
use crate::check::overload::Cost;
use crate::tree::{ExprId, Scalar, Shape, Type};

/// With any of these, every conversion that loses nothing is implicit.
const EXPLICIT_TYPES: Gate = Gate::with(&[
    ExtArithmeticTypesFloat16,
    ExtArithmeticTypesFloat32,
    ExtArithmeticTypesFloat64,
    ExtArithmeticTypesInt8,
    ExtArithmeticTypesInt16,
    ExtArithmeticTypesInt32,
    ExtArithmeticTypesInt64,
]);

impl Checker<'_> {
    /// What the implicit conversion costs, if there is one. Rank by
    /// [`best_on_every_argument`](crate::check::overload::Ranking::best_on_every_argument).
    pub(crate) fn cost(&self, from: Type, to: Type) -> Option<Cost> {
        match (from, to) {
            (Type::Numeric(from, Shape::Scalar), Type::Numeric(to, Shape::Scalar)) => {
                self.scalar_cost(from, to)
            }
            (Type::Numeric(from, shape), Type::Numeric(to, wanted)) if shape == wanted => {
                match shape {
                    Shape::Long { .. } if from != to && self.is_cooperative_vector(shape) => None,
                    _ => self.scalar_cost(from, to),
                }
            }
            _ => (from == to).then_some(Cost::EXACT),
        }
    }

    pub(crate) fn scalar_cost(&self, from: Scalar, to: Scalar) -> Option<Cost> {
        use Scalar::*;
        Some(match (from, to) {
            _ if from as u8 == to as u8 => Cost::EXACT,
            (I32 | U32, F32) | (I32, U32) if !self.is_es() && self.cx.module.version >= 400 => {
                Cost(2)
            }
            _ if !widens(from, to) || !self.allows(from, to) => return None,
            (I8 | U8 | I16 | U16, I32) | (F16, F32) | (F32, F64) => Cost(1),
            (_, F64) => Cost(3),
            _ => Cost(2),
        })
    }

    fn allows(&self, from: Scalar, to: Scalar) -> bool {
        use Scalar::*;
        let gate = match (from, to) {
            (I32 | U32, F32) => Gate::since(0, NEVER).or(&[ExtShaderImplicitConversions]),
            (I32, U32) => {
                Gate::since(400, NEVER).or(&[ArbGpuShader5, ExtShaderImplicitConversions])
            }
            (I8 | U8, _) | (U16, I32) | (U32, I64) => Gate::with(&[]),
            (I16 | U16, _) => Gate::with(&[AmdGpuShaderInt16]),
            (F16, _) => Gate::with(&[AmdGpuShaderHalfFloat]),
            _ => Gate::since(0, NEVER),
        };
        self.is_open(gate) || self.is_open(EXPLICIT_TYPES)
    }

    /// Converts each component. As with glslc, `double x = 0.1;` keeps all digits of the literal.
    pub(crate) fn convert_scalars(&mut self, value: ExprId, scalar: Scalar) -> ExprId {
        if let Scalar::F64 = scalar
            && let Some(number) = self.all_digits(value)
        {
            return self.cx.module.literal(
                number,
                Type::scalar(scalar),
                self.cx.module.span(value),
            );
        }
        self.cx.module.convert(value, scalar)
    }

    fn all_digits(&self, literal: ExprId) -> Option<f64> {
        let position = self
            .literals
            .binary_search_by_key(&literal.index(), |known| known.0.index());
        Some(self.literals[position.ok()?].1)
    }

    /// Converts implicitly, or reports why not.
    pub(crate) fn convert(&mut self, value: ExprId, ty: Type) -> ExprId {
        let (from, span) = (self.cx.ty(value), self.cx.module.span(value));
        match ty {
            _ if from.is(ty) => value,
            _ if from.is_error() || ty.is_error() => self.cx.module.error(span),
            Type::Numeric(scalar, _) if self.cost(from, ty).is_some() => {
                self.convert_scalars(value, scalar)
            }
            _ => self.cx.fail(shared::mismatch(
                &self.type_name(ty),
                &self.type_name(from),
                span,
            )),
        }
    }
}

/// Whether some version or extension converts `from` to another scalar `to` implicitly.
fn widens(from: Scalar, to: Scalar) -> bool {
    match (from.is_integer(), to.is_integer()) {
        (true, true) => from.bits() < to.bits() || from.bits() == to.bits() && from.is_signed(),
        (true, false) => to.is_float() && !to.is_storage_only() && from.bits() <= to.bits(),
        // A scale can be far larger than what has more bits.
        _ if from == Scalar::UE8M0 => false,
        (false, _) => {
            from.is_float() && to.is_float() && !to.is_storage_only() && from.bits() < to.bits()
                || matches!((from, to), (Scalar::E4M3 | Scalar::E5M2, Scalar::BF16))
        }
    }
}
