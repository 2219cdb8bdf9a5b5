//! Angles, exponents, and the common, geometric, matrix and relational functions.

use ::spirv::GlslStd450Op::*;
use ::spirv::Op;

use super::{Gate, Section, section};
use crate::check::builtin::math::*;
use crate::check::builtin::pattern::*;
use crate::check::builtin::{Call, binary, by_class, core, expand, std450};
use crate::check::glsl::Extension::*;
use crate::tree::{BinaryOp, ExprId, Scalar, Shape, Type, UnaryOp};

const SIGNED_1: Signature = FLOAT_1.over(Scalars::FLOATS.and(Scalars::SIGNED));
const BY_SCALAR: Signature = Signature::each(Scalars::NUMBERS, &[T, SPREAD]);
const CHOICE: Signature = Signature::each(Scalars::FLOATS, &[T, T, BOOLS]);
const ORDER: Signature = NUMBER_2.shaped(Shapes::Vectors).returns(BOOLS);
const EQUALITY: Signature = ORDER.over(Scalars::ALL);
const LOGIC: Signature = FLOAT_1.over(Scalars::BOOL).shaped(Shapes::Vectors);
const SQUARE: Signature = FLOAT_1.shaped(Shapes::SquareMatrices);
const TWO_VECTORS: Signature =
    Signature::each(Scalars::FLOATS, &[OWN, OWN]).shaped(Shapes::Vectors);

#[rustfmt::skip]
pub(super) const SECTIONS: &[Section] = &[
    section(Gate::OPEN, SHARED),
    section(Gate::OPEN, &[
        by_class("abs", SIGNED_1, [FAbs, SAbs, SAbs]),
        std450("acosh", NARROW_1, Acosh),
        core("all", LOGIC.returns(BOOL), Op::All),
        core("any", LOGIC.returns(BOOL), Op::Any),
        std450("asinh", NARROW_1, Asinh),
        std450("atan", NARROW_2, Atan2),
        std450("atanh", NARROW_1, Atanh),
        by_class("clamp", Signature::each(Scalars::NUMBERS, &[T, SPREAD, SPREAD]), CLAMP),
        by_class("clamp", NUMBER_3, CLAMP),
        expand("dot", GEOMETRIC_2.returns(S), dot),
        binary("equal", EQUALITY, BinaryOp::Equal),
        std450("fract", FLOAT_1, Fract),
        binary("greaterThan", ORDER, BinaryOp::Greater),
        binary("greaterThanEqual", ORDER, BinaryOp::GreaterEqual),
        std450("inverse", SQUARE, MatrixInverse),
        std450("inversesqrt", FLOAT_1, InverseSqrt),
        binary("lessThan", ORDER, BinaryOp::Less),
        binary("lessThanEqual", ORDER, BinaryOp::LessEqual),
        binary("matrixCompMult", FLOAT_2.shaped(Shapes::Matrices), BinaryOp::Multiply),
        by_class("max", NUMBER_2, MAX),
        by_class("max", BY_SCALAR, MAX),
        by_class("min", NUMBER_2, MIN),
        by_class("min", BY_SCALAR, MIN),
        std450("mix", Signature::each(Scalars::FLOATS, &[T, T, SPREAD]), FMix),
        std450("mix", FLOAT_3, FMix),
        expand("mix", CHOICE, choose),
        binary("mod", FLOAT_2, BinaryOp::Modulo),
        binary("mod", BY_SCALAR.over(Scalars::FLOATS), BinaryOp::Modulo),
        expand("not", LOGIC, not),
        binary("notEqual", EQUALITY, BinaryOp::NotEqual),
        expand("outerProduct", TWO_VECTORS, outer_product),
        std450("round", FLOAT_1, Round),
        std450("roundEven", FLOAT_1, RoundEven),
        by_class("sign", SIGNED_1, [FSign, SSign, SSign]),
        std450("smoothstep", Signature::each(Scalars::FLOATS, &[SPREAD, SPREAD, T]), SmoothStep),
        std450("step", Signature::each(Scalars::FLOATS, &[SPREAD, T]), Step),
        expand("transpose", FLOAT_1.shaped(Shapes::Matrices), transpose),
    ]),
    section(Gate::since(150, 0), &[std450("determinant", SQUARE.returns(S), Determinant)]),
    section(Gate::since(450, 310).or(&[ExtShaderIntegerMix]), &[
        expand("mix", CHOICE.over(Scalars::INTEGERS.and(Scalars::BOOL)), choose),
    ]),
    section(Gate::since(400, 320).or(&[ArbGpuShader5, ArbGpuShaderFp64, ExtGpuShader5, OesGpuShader5]), &[
        std450("fma", FLOAT_3, Fma),
    ]),
    section(Gate::since(400, 310).or(&[ArbGpuShader5, ArbGpuShaderFp64]), &[
        expand("frexp", Signature::each(Scalars::FLOATS, &[T, INTS.out()]), frexp),
        expand("frexp", Signature::each(Scalars::HALF, &[T, shaped(Scalar::I16).out()]), frexp),
        std450("ldexp", Signature::each(Scalars::FLOATS, &[T, INTS]), Ldexp),
    ]),
    section(Gate::with(&[AmdShaderTrinaryMinmax]), &[
        expand("max3", NUMBER_3, |call| fold_three(call, MAX)),
        expand("mid3", NUMBER_3, median),
        expand("min3", NUMBER_3, |call| fold_three(call, MIN)),
    ]),
    section(Gate::with(&[ExtExpectAssume]), &[
        core("assumeEXT", Signature::of(&[BOOL], VOID), Op::AssumeTrueKHR),
        core("expectEXT", FLOAT_2.over(Scalars::INTEGERS.and(Scalars::BOOL)), Op::ExpectKHR),
    ]),
];

fn choose(call: &mut Call) -> ExprId {
    let [reject, accept, condition] = call.held();
    call.select([condition, accept, reject])
}

fn not(call: &mut Call) -> ExprId {
    call.cx
        .module
        .unary(UnaryOp::Not, call.arguments[0], call.span)
}

fn outer_product(call: &mut Call) -> ExprId {
    let vectors = [call.arguments[0], call.arguments[1]];
    let [rows, columns] = vectors.map(|vector| call.shape(vector).components() as u8);
    let ty = Type::Numeric(call.binding.scalar, Shape::Matrix(columns, rows));
    call.core(Op::OuterProduct, &vectors, ty)
}

/// Plain minima and maxima serve, and need no feature of the device.
fn fold_three(call: &mut Call, ops: [::spirv::GlslStd450Op; 3]) -> ExprId {
    let ([a, b, c], op) = (call.held(), call.by_class(ops));
    let first = call.std450(op, &[a, b]);
    call.std450(op, &[first, c])
}

fn median(call: &mut Call) -> ExprId {
    let ([a, b, c], min, max) = (call.held(), call.by_class(MIN), call.by_class(MAX));
    let (low, high) = (call.std450(min, &[a, b]), call.std450(max, &[a, b]));
    let capped = call.std450(min, &[high, c]);
    call.std450(max, &[low, capped])
}
