//! The mathematical intrinsics that act on each component.

use ::spirv::GlslStd450Op::*;
use ::spirv::Op;

use super::{Section, anywhere};
use crate::check::builtin::math::*;
use crate::check::builtin::pattern::*;
use crate::check::builtin::{Call, binary, by_class, expand, messages, std450, with};
use crate::tree::BinaryOp::*;
use crate::tree::{ExprId, Opcode, Scalar, ScalarClass, Shape, Type, UnaryOp};

const LOGIC: Signature = Signature::of(&[BOOLS, BOOLS], BOOLS);
const SUMMARY: Signature = Signature::of(&[BOOLS], BOOL).shaped(Shapes::Any);

/// What `select` takes besides numbers.
const OBJECT: Pattern = such(&Class {
    name: "resource or struct",
    test: |_, ty| !matches!(ty, Type::Numeric(..) | Type::Void | Type::String),
});

#[rustfmt::skip]
pub(super) const FUNCTIONS: &[Section] = &[anywhere(SHARED), anywhere(&[
    expand("abs", NUMBER_1, abs),
    with("all", SUMMARY, summarize, Op::All),
    binary("and", LOGIC, And),
    with("any", SUMMARY, summarize, Op::Any),
    std450("atan2", NARROW_2, Atan2),
    by_class("clamp", NUMBER_3, CLAMP),
    std450("fma", FLOAT_3, Fma),
    binary("fmod", FLOAT_2, Remainder),
    std450("frac", FLOAT_1, Fract),
    expand("frexp", Signature::each(Scalars::FLOATS, &[T, T.out()]), frexp),
    expand("isfinite", FLOAT_TEST, is_finite),
    expand("isnormal", FLOAT_TEST, is_normal),
    expand("ldexp", NARROW_2, ldexp),
    std450("lerp", FLOAT_3, FMix),
    expand("log10", NARROW_1, log10),
    expand("mad", NUMBER_3, multiply_add),
    by_class("max", NUMBER_2, [NMax, SMax, UMax]),
    by_class("min", NUMBER_2, [NMin, SMin, UMin]),
    binary("or", LOGIC, Or),
    expand("rcp", FLOAT_1, reciprocal),
    std450("round", FLOAT_1, RoundEven),
    std450("rsqrt", FLOAT_1, InverseSqrt),
    expand("saturate", FLOAT_1, saturate),
    expand("select", Signature::each(Scalars::ALL, &[BOOLS, T, T]), select),
    expand("select", Signature::of(&[BOOL, OBJECT, OBJECT], DERIVED), select_object),
    expand("sign", NUMBER_1.returns(INTS), sign),
    expand("sincos", Signature::each(Scalars::NARROW_FLOATS, &[T, T.out(), T.out()]).returns(VOID), sine_and_cosine),
])];

fn abs(call: &mut Call) -> ExprId {
    match call.binding.scalar.class() {
        ScalarClass::Unsigned => call.arguments[0],
        _ => call.std450(call.by_class([FAbs, SAbs, SAbs]), &[call.arguments[0]]),
    }
}

fn summarize(call: &mut Call, op: Op) -> ExprId {
    summary(call, op, call.arguments[0])
}

/// `OpAll` or `OpAny` of `bool`s in any shape.
pub(super) fn summary(call: &mut Call, op: Op, bools: ExprId) -> ExprId {
    let line = match call.shape(bools) {
        Shape::Matrix(count @ 2.., 2..) => {
            let bools = call.bind(bools);
            let rows: Vec<_> = (0..count.into()).map(|row| call.part(bools, row)).collect();
            let rows: Vec<_> = rows.into_iter().map(|row| summary(call, op, row)).collect();
            call.construct(Type::vector(Scalar::Bool, rows.len()), &rows)
        }
        Shape::Long { .. } => bools,
        shape => call.range(bools, 0, shape.components()),
    };
    match call.shape(line) {
        Shape::Scalar => line,
        _ => call.core(op, &[line], Type::BOOL),
    }
}

fn is_finite(call: &mut Call) -> ExprId {
    let [value] = call.held();
    let [nan, infinite] = [Op::IsNan, Op::IsInf].map(|op| call.core(op, &[value], call.result));
    let either = call.binary(Or, nan, infinite);
    call.cx.module.unary(UnaryOp::Not, either, call.span)
}

/// Looks at the exponent's bits, since a device may flush what is subnormal.
fn is_normal(call: &mut Call) -> ExprId {
    let (scalar, fraction, most) = match call.binding.scalar.bits() {
        16 => (Scalar::U16, 10.0, 31.0),
        32 => (Scalar::U32, 23.0, 255.0),
        _ => (Scalar::U64, 52.0, 2047.0),
    };
    let bits = call.bitcast(call.arguments[0], call.generic().with_component(scalar));
    let exponent = call.by(ShiftRight, bits, fraction);
    let exponent = call.by(And, exponent, most);
    // An exponent of 0 wraps around.
    let exponent = call.by(Subtract, exponent, 1.0);
    call.by(Less, exponent, most - 1.0)
}

fn ldexp(call: &mut Call) -> ExprId {
    let scale = call.std450(Exp2, &[call.arguments[1]]);
    call.binary(Multiply, call.arguments[0], scale)
}

fn log10(call: &mut Call) -> ExprId {
    let bits = call.std450(Log2, &[call.arguments[0]]);
    call.by(Multiply, bits, std::f64::consts::LOG10_2)
}

fn multiply_add(call: &mut Call) -> ExprId {
    if call.binding.scalar.is_float() {
        return call.forward(Opcode::Std450(Fma));
    }
    let product = call.binary(Multiply, call.arguments[0], call.arguments[1]);
    call.binary(Add, product, call.arguments[2])
}

fn reciprocal(call: &mut Call) -> ExprId {
    let one = call.literal(1.0, call.result);
    call.binary(Divide, one, call.arguments[0])
}

fn saturate(call: &mut Call) -> ExprId {
    let [low, high] = [0.0, 1.0].map(|bound| call.literal(bound, call.result));
    // Unlike `FClamp`, it makes 0 of NaN, as Direct3D does.
    call.std450(NClamp, &[call.arguments[0], low, high])
}

fn select(call: &mut Call) -> ExprId {
    call.select([call.arguments[0], call.arguments[1], call.arguments[2]])
}

fn select_object(call: &mut Call) -> ExprId {
    let operands = call.held();
    if call.ty(operands[1]) != call.ty(operands[2]) {
        return call.fail(messages::needs(
            "select",
            "two values of one type",
            call.span,
        ));
    }
    call.cx.module.conditional(operands, call.span)
}

fn sign(call: &mut Call) -> ExprId {
    let value = call.arguments[0];
    let sign = match call.binding.scalar.class() {
        ScalarClass::Unsigned => call.convert(value, Scalar::Bool),
        _ => call.std450(call.by_class([FSign, SSign, SSign]), &[value]),
    };
    call.convert(sign, Scalar::I32)
}

fn sine_and_cosine(call: &mut Call) -> ExprId {
    let [angle, sine, cosine] = call.held();
    for (op, place) in [(Sin, sine), (Cos, cosine)] {
        let value = call.std450(op, &[angle]);
        call.write(place, value);
    }
    call.nothing()
}
