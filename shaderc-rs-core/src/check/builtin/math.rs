//! The mathematical functions that both languages have, and signatures for their own.

use ::spirv::GlslStd450Op::*;
use ::spirv::{GlslStd450Op, Op, StorageClass};

use super::pattern::{BOOLS, S, T, sized};
use super::{Call, Row, Scalars, Shapes, Signature, core, expand, std450};
use crate::options::{Stage, Stages};
use crate::tree::{BinaryOp, ExprId, ExprKind, Opcode, Operand, Scalar, ScalarClass, Shape, Type};

pub(in crate::check) const FLOAT_1: Signature = Signature::each(Scalars::FLOATS, &[T]);
pub(in crate::check) const FLOAT_2: Signature = Signature::each(Scalars::FLOATS, &[T, T]);
pub(in crate::check) const FLOAT_3: Signature = Signature::each(Scalars::FLOATS, &[T, T, T]);
pub(in crate::check) const NARROW_1: Signature = FLOAT_1.over(Scalars::NARROW_FLOATS);
pub(in crate::check) const NARROW_2: Signature = FLOAT_2.over(Scalars::NARROW_FLOATS);
pub(in crate::check) const NUMBER_1: Signature = FLOAT_1.over(Scalars::NUMBERS);
pub(in crate::check) const NUMBER_2: Signature = FLOAT_2.over(Scalars::NUMBERS);
pub(in crate::check) const NUMBER_3: Signature = FLOAT_3.over(Scalars::NUMBERS);
pub(in crate::check) const INTEGER_1: Signature = FLOAT_1.over(Scalars::INTEGERS);
pub(in crate::check) const FLOAT_TEST: Signature = FLOAT_1.returns(BOOLS);
pub(in crate::check) const GEOMETRIC_2: Signature = FLOAT_2.shaped(Shapes::ScalarsAndVectors);
const GEOMETRIC_1: Signature = FLOAT_1.shaped(Shapes::ScalarsAndVectors);
const GEOMETRIC_3: Signature = FLOAT_3.shaped(Shapes::ScalarsAndVectors);
const CROSS: Signature = Signature::each(Scalars::FLOATS, &[sized(3), sized(3)]).returns(sized(3));
const REFRACT: Signature =
    Signature::each(Scalars::FLOATS, &[T, T, S]).shaped(Shapes::ScalarsAndVectors);

/// The stages whose invocations can run in quads.
pub(in crate::check) const WITH_DERIVATIVES: Stages = WITH_WORKGROUPS.and(FRAGMENT);
pub(in crate::check) const WITH_WORKGROUPS: Stages =
    Stages::of(&[Stage::Compute, Stage::Task, Stage::Mesh]);
pub(in crate::check) const FRAGMENT: Stages = Stages::of(&[Stage::Fragment]);

/// Those with one name and one meaning.
#[rustfmt::skip]
pub(in crate::check) static SHARED: &[Row] = &[
    std450("acos", NARROW_1, Acos),
    std450("asin", NARROW_1, Asin),
    std450("atan", NARROW_1, Atan),
    std450("ceil", FLOAT_1, Ceil),
    std450("cos", NARROW_1, Cos),
    std450("cosh", NARROW_1, Cosh),
    std450("cross", CROSS, Cross),
    std450("degrees", NARROW_1, Degrees),
    std450("distance", GEOMETRIC_2.returns(S), Distance),
    std450("exp", NARROW_1, Exp),
    std450("exp2", NARROW_1, Exp2),
    std450("faceforward", GEOMETRIC_3, FaceForward),
    std450("floor", FLOAT_1, Floor),
    core("isinf", FLOAT_TEST, Op::IsInf),
    core("isnan", FLOAT_TEST, Op::IsNan),
    std450("length", GEOMETRIC_1.returns(S), Length),
    std450("log", NARROW_1, Log),
    std450("log2", NARROW_1, Log2),
    expand("modf", Signature::each(Scalars::FLOATS, &[T, T.out()]), modf),
    std450("normalize", GEOMETRIC_1, Normalize),
    std450("pow", NARROW_2, Pow),
    std450("radians", NARROW_1, Radians),
    std450("reflect", GEOMETRIC_2, Reflect),
    std450("refract", REFRACT, Refract),
    std450("sin", NARROW_1, Sin),
    std450("sinh", NARROW_1, Sinh),
    std450("smoothstep", FLOAT_3, SmoothStep),
    std450("sqrt", FLOAT_1, Sqrt),
    std450("step", FLOAT_2, Step),
    std450("tan", NARROW_1, Tan),
    std450("tanh", NARROW_1, Tanh),
    std450("trunc", FLOAT_1, Trunc),
];

pub(in crate::check) const MIN: [GlslStd450Op; 3] = [FMin, SMin, UMin];
pub(in crate::check) const MAX: [GlslStd450Op; 3] = [FMax, SMax, UMax];
pub(in crate::check) const CLAMP: [GlslStd450Op; 3] = [FClamp, SClamp, UClamp];

fn modf(call: &mut Call) -> ExprId {
    split(call, ModfStruct, call.generic())
}

pub(in crate::check) fn frexp(call: &mut Call) -> ExprId {
    split(
        call,
        FrexpStruct,
        call.generic().with_component(Scalar::I32),
    )
}

/// Yields one part of the first argument, and writes the `other` to the second.
fn split(call: &mut Call, op: GlslStd450Op, other: Type) -> ExprId {
    let [value, out] = call.held();
    let types = [call.generic(), other];
    let [first, second] = call.pair(Opcode::Std450(op), &[Operand::Value(value)], types);
    call.write(out, second);
    first
}

pub(in crate::check) fn dot(call: &mut Call) -> ExprId {
    dot_product(call, call.arguments[0], call.arguments[1])
}

/// Of scalars or vectors of any number.
pub(in crate::check) fn dot_product(call: &mut Call, left: ExprId, right: ExprId) -> ExprId {
    let Type::Numeric(scalar, shape @ (Shape::Vector(_) | Shape::Long { .. })) = call.ty(left)
    else {
        return call.binary(BinaryOp::Multiply, left, right);
    };
    if scalar.is_float() {
        return call.core(Op::Dot, &[left, right], Type::scalar(scalar));
    }
    let products = call.binary(BinaryOp::Multiply, left, right);
    let products = call.bind(products);
    let first = call.component(products, 0);
    (1..shape.components()).fold(first, |sum, position| {
        let next = call.component(products, position);
        call.binary(BinaryOp::Add, sum, next)
    })
}

/// An instruction that Vulkan has for 32-bit floats only.
pub(in crate::check) fn derivative(call: &mut Call, op: Op) -> ExprId {
    let value = call.arguments[0];
    if call.binding.scalar.bits() == 32 {
        return call.core(op, &[value], call.result);
    }
    let value = call.convert(value, Scalar::F32);
    let slope = call.core(op, &[value], call.ty(value));
    call.convert(slope, call.binding.scalar)
}

/// The bits of an integer as `uint`s, since Vulkan's bit instructions take no other width: the
/// low ones, extended as `class` says, and the high ones if there are more than 32.
fn words(call: &mut Call, value: ExprId, class: ScalarClass) -> (ExprId, Option<ExprId>) {
    let bits = call.binding.scalar.bits();
    let value = call.convert(value, Scalar::of(class, bits).unwrap_or(Scalar::U32));
    if bits < 64 {
        return (call.convert(value, Scalar::U32), None);
    }
    let value = call.bind(value);
    let high = call.by(BinaryOp::ShiftRight, value, 32.0);
    let low = call.convert(value, Scalar::U32);
    (low, Some(call.convert(high, Scalar::U32)))
}

fn as_result(call: &mut Call, value: ExprId) -> ExprId {
    call.cx.module.coerce(value, call.result)
}

pub(in crate::check) fn count_bits(call: &mut Call) -> ExprId {
    if call.binding.scalar.bits() == 32 {
        return call.forward(Opcode::Core(Op::BitCount));
    }
    let (low, high) = words(call, call.arguments[0], ScalarClass::Unsigned);
    let mut count = call.core(Op::BitCount, &[low], call.ty(low));
    if let Some(high) = high {
        let more = call.core(Op::BitCount, &[high], call.ty(high));
        count = call.binary(BinaryOp::Add, count, more);
    }
    as_result(call, count)
}

pub(in crate::check) fn reverse_bits(call: &mut Call) -> ExprId {
    let bits = call.binding.scalar.bits();
    if bits == 32 {
        return call.forward(Opcode::Core(Op::BitReverse));
    }
    let (low, high) = words(call, call.arguments[0], ScalarClass::Unsigned);
    let low = call.core(Op::BitReverse, &[low], call.ty(low));
    let reversed = match high {
        None => call.by(BinaryOp::ShiftRight, low, (32 - bits).into()),
        Some(high) => {
            let high = call.core(Op::BitReverse, &[high], call.ty(high));
            let [low, high] = [low, high].map(|word| call.convert(word, Scalar::U64));
            let upper = call.by(BinaryOp::ShiftLeft, low, 32.0);
            call.binary(BinaryOp::Or, upper, high)
        }
    };
    as_result(call, reversed)
}

/// The position of the lowest bit that is set, or all ones.
pub(in crate::check) fn lowest_bit(call: &mut Call) -> ExprId {
    if call.binding.scalar.bits() == 32 {
        return call.forward(Opcode::Std450(FindILsb));
    }
    let (low, high) = words(call, call.arguments[0], ScalarClass::Unsigned);
    let mut position = call.std450(FindILsb, &[low]);
    if let Some(high) = high {
        // All ones stay so, and lose to any position.
        let upper = call.std450(FindILsb, &[high]);
        let upper = call.by(BinaryOp::Or, upper, 32.0);
        position = call.std450(UMin, &[position, upper]);
    }
    as_result(call, position)
}

/// The position of the highest bit that differs from the sign, or all ones.
pub(in crate::check) fn highest_bit(call: &mut Call) -> ExprId {
    let scalar = call.binding.scalar;
    let op = if scalar.is_signed() {
        FindSMsb
    } else {
        FindUMsb
    };
    if scalar.bits() == 32 {
        return call.forward(Opcode::Std450(op));
    }
    let [mut value] = call.held();
    if scalar.is_signed() {
        let sign = call.by(BinaryOp::ShiftRight, value, (scalar.bits() - 1).into());
        value = call.binary(BinaryOp::Xor, value, sign);
    }
    let (low, high) = words(call, value, ScalarClass::Unsigned);
    let mut position = call.std450(FindUMsb, &[low]);
    if let Some(high) = high {
        // All ones stay so, and as -1 lose to any position.
        let upper = call.std450(FindUMsb, &[high]);
        let upper = call.by(BinaryOp::Or, upper, 32.0);
        position = call.std450(SMax, &[position, upper]);
    }
    as_result(call, position)
}

/// The first argument's bits as the result's type.
pub(in crate::check) fn bitcast(call: &mut Call) -> ExprId {
    call.bitcast(call.arguments[0], call.result)
}

/// An input at another point of the fragment, which the other argument names if there is one.
pub(in crate::check) fn interpolate(call: &mut Call, opcode: Opcode) -> ExprId {
    let input = call.arguments[0];
    let value = interpolate_part(call, opcode, input);
    call.cx.module.coerce(value, call.ty(input))
}

/// An instruction takes a pointer, and a swizzle has none: so its whole vector is interpolated.
fn interpolate_part(call: &mut Call, opcode: Opcode, part: ExprId) -> ExprId {
    let exprs = &call.cx.module.exprs;
    match exprs[part].kind {
        ExprKind::Swizzle { base, swizzle } => {
            let whole = interpolate_part(call, opcode, base);
            call.swizzle(whole, swizzle.components())
        }
        ExprKind::Index { base, index } if matches!(exprs[base].kind, ExprKind::Swizzle { .. }) => {
            let whole = interpolate_part(call, opcode, base);
            call.cx.module.index(whole, index, call.span)
        }
        _ => {
            let mut operands = call.operands();
            operands[0] = Operand::Place(part);
            call.instruction(opcode, &operands, call.ty(part))
        }
    }
}

/// Whether `place` is an input of the stage.
pub(in crate::check) fn is_input(call: &Call, place: ExprId) -> bool {
    call.storage_class(place) == Some(StorageClass::Input)
}

/// Prints the first argument, a format, with the others.
pub(in crate::check) fn print(call: &mut Call) -> ExprId {
    const DEBUG_PRINTF: u32 = 1;
    for position in 1..call.arguments.len() {
        let argument = call.arguments[position];
        match call.ty(argument) {
            Type::Numeric(scalar, Shape::Scalar | Shape::Vector(_)) => {
                call.arguments[position] = call.convert(argument, scalar.stored());
            }
            ty if call.cx.module.types.is_reference(ty) => {}
            _ => return call.fail(super::messages::unprintable(call.span_of(argument))),
        }
    }
    let set = call.cx.names.intern("NonSemantic.DebugPrintf");
    call.forward(Opcode::Extended {
        set,
        number: DEBUG_PRINTF,
    })
}

/// A clock that runs at one rate across `scope`.
pub(in crate::check) fn clock(call: &mut Call, scope: ::spirv::Scope) -> ExprId {
    let scope = call.uint(scope as u32);
    call.core(Op::ReadClockKHR, &[scope], call.result)
}

pub(in crate::check) fn transpose(call: &mut Call) -> ExprId {
    let (matrix, scalar) = (call.arguments[0], call.binding.scalar);
    let Shape::Matrix(count, size) = call.binding.shape else {
        return matrix;
    };
    let ty = Type::Numeric(scalar, Shape::Matrix(size, count));
    if scalar.is_float() && count > 1 && size > 1 {
        return call.core(Op::Transpose, &[matrix], ty);
    }
    let [matrix] = call.held();
    let line = |line: u8| (0..count).map(|at| at * size + line).collect::<Vec<_>>();
    let lines: Vec<_> = (0..size)
        .map(|at| call.swizzle(matrix, &line(at)))
        .collect();
    call.construct(ty, &lines)
}

/// One of the integer dot products. Scalar `factors` hold four bytes each.
pub(in crate::check) fn dot_instruction(
    call: &mut Call,
    op: Op,
    factors: [ExprId; 2],
    addend: Option<ExprId>,
    ty: Type,
) -> ExprId {
    let mut operands: Vec<_> = factors
        .into_iter()
        .chain(addend)
        .map(Operand::Value)
        .collect();
    if call.shape(factors[0]) == Shape::Scalar {
        operands.push(Operand::Literal(
            ::spirv::PackedVectorFormat::PackedVectorFormat4x8Bit as u32,
        ));
    }
    call.instruction(Opcode::Core(op), &operands, ty)
}
