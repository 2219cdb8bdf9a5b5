//! The intrinsics of whole vectors and matrices.

use ::spirv::GlslStd450Op::*;

use super::{Section, anywhere};
use crate::check::builtin;
use crate::check::builtin::math::*;
use crate::check::builtin::pattern::*;
use crate::check::builtin::{Call, expand};
use crate::tree::BinaryOp::*;
use crate::tree::{ExprId, Scalar, Shape, Type};

#[rustfmt::skip]
pub(super) const FUNCTIONS: &[Section] = &[anywhere(&[
    expand("D3DCOLORtoUBYTE4", Signature::of(&[FLOAT4], vector(Scalar::I32, 4)), color_to_bytes),
    expand("determinant", FLOAT_1.shaped(Shapes::SquareMatrices).returns(S), determinant),
    expand("dot", GEOMETRIC_2.over(Scalars::NUMBERS).returns(S), dot),
    expand("dot2add", Signature::each(Scalars::NARROW_FLOATS, &[sized(2), sized(2), FLOAT]).returns(FLOAT), dot_and_add),
    expand("dst", Signature::each(Scalars::NUMBERS, &[sized(4), sized(4)]).returns(sized(4)), distance_vector),
    expand("lit", Signature::each(Scalars::NARROW_FLOATS, &[S, S, S]).returns(sized(4)), lighting),
    expand("mul", Signature::each(Scalars::NUMBERS, &[OWN, OWN]).shaped(Shapes::Any), multiply),
    expand("transpose", Signature::each(Scalars::ALL, &[T]).shaped(Shapes::Matrices), transpose),
])];

fn color_to_bytes(call: &mut Call) -> ExprId {
    let swapped = call.swizzle(call.arguments[0], &[2, 1, 0, 3]);
    let scaled = call.by(Multiply, swapped, 255.001_953);
    call.convert(scaled, Scalar::I32)
}

fn determinant(call: &mut Call) -> ExprId {
    match call.binding.shape {
        Shape::Matrix(1, 1) => call.component(call.arguments[0], 0),
        _ => call.std450_as(Determinant, &[call.arguments[0]], call.result),
    }
}

fn dot_and_add(call: &mut Call) -> ExprId {
    let [left, right] = [0, 1].map(|position| call.convert(call.arguments[position], Scalar::F32));
    let product = dot_product(call, left, right);
    call.binary(Add, product, call.arguments[2])
}

fn distance_vector(call: &mut Call) -> ExprId {
    let [first, second] = call.held();
    let one = call.literal(1.0, Type::scalar(call.binding.scalar));
    let [left, right] = [first, second].map(|vector| call.component(vector, 1));
    let parts = [
        one,
        call.binary(Multiply, left, right),
        call.component(first, 2),
        call.component(second, 3),
    ];
    call.construct(call.result, &parts)
}

/// The ambient, diffuse and specular terms, and 1.
fn lighting(call: &mut Call) -> ExprId {
    let [to_light, to_half, exponent] = call.held();
    let [zero, one] = [0.0, 1.0].map(|value| call.literal(value, call.ty(to_light)));
    let diffuse = call.std450(FMax, &[to_light, zero]);
    let least = call.std450(FMin, &[to_light, to_half]);
    let is_dark = call.binary(Less, least, zero);
    let power = call.std450(Pow, &[to_half, exponent]);
    let specular = call.select([is_dark, zero, power]);
    call.construct(call.result, &[one, diffuse, specular, one])
}

/// A vector is a row on the left and a column on the right. The longer side is cut to fit.
fn multiply(call: &mut Call) -> ExprId {
    use Shape::{Matrix, Vector};
    let (left, right) = (call.arguments[0], call.arguments[1]);
    let (rows, inner, columns, shape) = match (call.shape(left), call.shape(right)) {
        (Shape::Scalar, _) | (_, Shape::Scalar) => return call.binary(Multiply, left, right),
        (Vector(size), Vector(other)) => (1, size.min(other), 1, Shape::Scalar),
        (Vector(size), Matrix(other, columns)) => (1, size.min(other), columns, Vector(columns)),
        (Matrix(rows, size), Vector(other)) => (rows, size.min(other), 1, Vector(rows)),
        (Matrix(rows, size), Matrix(other, columns)) => {
            (rows, size.min(other), columns, Matrix(rows, columns))
        }
        (Shape::Long { .. }, _) | (_, Shape::Long { .. }) => {
            let (name, what) = (
                call.row.name,
                "vectors of at most four components; `dot` takes longer ones",
            );
            return call.fail(builtin::messages::needs(name, what, call.span));
        }
    };
    if !call.cx.module.is_place(left) || !call.cx.module.is_place(right) {
        // The operands change sides below, and are still to be evaluated in order.
        call.hold();
    }
    let mut cut = |position: usize, matrix| {
        let value = call.arguments[position];
        let shape = if let Matrix(..) = call.shape(value) {
            matrix
        } else {
            Vector(inner)
        };
        call.cx.module.reshape(value, shape)
    };
    let (left, right) = (cut(0, Matrix(rows, inner)), cut(1, Matrix(inner, columns)));
    let is_native = |value| matches!(call.shape(value), Matrix(2.., 2..) | Vector(2..));
    if call.binding.scalar.is_float()
        && shape != Shape::Scalar
        && is_native(left)
        && is_native(right)
    {
        // HLSL's rows are SPIR-V's columns.
        return call.binary(MatrixProduct, right, left);
    }
    let (left, right) = (call.bind(left), call.bind(right));
    let mut entries = Vec::new();
    for row in 0..rows {
        for column in 0..columns {
            let across = call.range(left, (row * inner).into(), inner.into());
            let down: Vec<_> = (0..inner).map(|at| at * columns + column).collect();
            let down = call.swizzle(right, &down);
            entries.push(dot_product(call, across, down));
        }
    }
    call.construct(Type::Numeric(call.binding.scalar, shape), &entries)
}
