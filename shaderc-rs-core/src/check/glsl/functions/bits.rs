//! Bit casts, packing, and the integer functions.

use ::spirv::GlslStd450Op::*;
use ::spirv::{Capability, Op};

use super::{DOUBLES, Gate, Section, section};
use crate::check::builtin::math::*;
use crate::check::builtin::pattern::*;
use crate::check::builtin::{Call, Row, expand, std450, with};
use crate::check::glsl::Extension::*;
use crate::check::glsl::dialect::gate::NEVER;
use crate::tree::Scalar::*;
use crate::tree::{BinaryOp, ExprId, Opcode, Operand, Scalar, ScalarClass, Shape, Type};

const SIGNED: Pattern = numeric(Component::Of(ScalarClass::Signed), Form::Generic);
const UNSIGNED: Pattern = numeric(Component::Of(ScalarClass::Unsigned), Form::Generic);
const POSITION: Signature = INTEGER_1.returns(SIGNED);
const WITH_CARRY: Signature = Signature::of(&[UINTS, UINTS, UINTS.out()], UINTS);

pub(super) const fn cast(name: &'static str, from: &'static [Pattern], to: Pattern) -> Row {
    expand(name, Signature::of(from, to), bitcast)
}

const fn dot(name: &'static str, parameters: &'static [Pattern]) -> Row {
    expand(
        name,
        Signature::each(Scalars::INTEGERS, parameters).shaped(Shapes::Vectors),
        integer_dot,
    )
}

const fn packed_dot(name: &'static str, parameters: &'static [Pattern]) -> Row {
    expand(name, Signature::of(parameters, DERIVED), integer_dot)
}

/// What a dot product is added to. Its expansion converts it.
const ADDEND: Pattern = such(&Class {
    name: "integer",
    test: |_, ty| matches!(ty, Type::Numeric(scalar, Shape::Scalar) if scalar.is_integer()),
});

#[rustfmt::skip]
pub(super) const SECTIONS: &[Section] = &[
    section(Gate::since(330, 0).or(&[ArbShaderBitEncoding, ArbGpuShader5]), &[
        cast("floatBitsToInt", &[shaped(F32)], INTS),
        cast("floatBitsToUint", &[shaped(F32)], UINTS),
        cast("intBitsToFloat", &[INTS], shaped(F32)),
        cast("uintBitsToFloat", &[UINTS], shaped(F32)),
    ]),
    section(Gate::since(400, 0).or(&[ArbShadingLanguagePacking, ArbGpuShader5]), &[
        std450("packUnorm2x16", Signature::of(&[FLOAT2], UINT), PackUnorm2x16),
        std450("unpackUnorm2x16", Signature::of(&[UINT], FLOAT2), UnpackUnorm2x16),
    ]),
    section(Gate::since(400, 310).or(&[ArbShadingLanguagePacking, ArbGpuShader5]), &[
        std450("packSnorm4x8", Signature::of(&[FLOAT4], UINT), PackSnorm4x8),
        std450("packUnorm4x8", Signature::of(&[FLOAT4], UINT), PackUnorm4x8),
        std450("unpackSnorm4x8", Signature::of(&[UINT], FLOAT4), UnpackSnorm4x8),
        std450("unpackUnorm4x8", Signature::of(&[UINT], FLOAT4), UnpackUnorm4x8),
    ]),
    section(Gate::since(420, 0).or(&[ArbShadingLanguagePacking]), &[
        std450("packHalf2x16", Signature::of(&[FLOAT2], UINT), PackHalf2x16),
        std450("packSnorm2x16", Signature::of(&[FLOAT2], UINT), PackSnorm2x16),
        std450("unpackHalf2x16", Signature::of(&[UINT], FLOAT2), UnpackHalf2x16),
        std450("unpackSnorm2x16", Signature::of(&[UINT], FLOAT2), UnpackSnorm2x16),
    ]),
    section(DOUBLES, &[
        std450("packDouble2x32", Signature::of(&[UINT2], vector(F64, 1)), PackDouble2x32),
        std450("unpackDouble2x32", Signature::of(&[vector(F64, 1)], UINT2), UnpackDouble2x32),
    ]),
    section(Gate::since(400, 310).or(&[ArbGpuShader5]), &[
        expand("bitCount", POSITION, count_bits),
        expand("bitfieldExtract", Signature::each(Scalars::INTEGERS, &[T, INT, INT]), extract_field),
        expand("bitfieldInsert", Signature::each(Scalars::INTEGERS, &[T, T, INT, INT]), insert_field),
        expand("bitfieldReverse", INTEGER_1, reverse_bits),
        expand("findLSB", POSITION, lowest_bit),
        expand("findMSB", POSITION, highest_bit),
        with("imulExtended", Signature::of(&[INTS, INTS, INTS.out(), INTS.out()], VOID), extended, Op::SMulExtended),
        with("uaddCarry", WITH_CARRY, extended, Op::IAddCarry),
        with("umulExtended", Signature::of(&[UINTS, UINTS, UINTS.out(), UINTS.out()], VOID), extended, Op::UMulExtended),
        with("usubBorrow", WITH_CARRY, extended, Op::ISubBorrow),
    ]),
    section(SIZED_TYPES.or(&[ArbGpuShaderInt64, ExtArithmeticTypesInt64, ArbShaderBallot]), &[
        cast("doubleBitsToInt64", &[shaped(F64)], shaped(I64)),
        cast("doubleBitsToUint64", &[shaped(F64)], shaped(U64)),
        cast("int64BitsToDouble", &[shaped(I64)], shaped(F64)),
        cast("packInt2x32", &[INT2], vector(I64, 1)),
        cast("packUint2x32", &[UINT2], vector(U64, 1)),
        cast("uint64BitsToDouble", &[shaped(U64)], shaped(F64)),
        cast("unpackInt2x32", &[vector(I64, 1)], INT2),
        cast("unpackUint2x32", &[vector(U64, 1)], UINT2),
    ]),
    section(SIZED_TYPES, &[
        cast("float16BitsToInt16", &[shaped(F16)], shaped(I16)),
        cast("float16BitsToUint16", &[shaped(F16)], shaped(U16)),
        cast("halfBitsToInt16", &[shaped(F16)], shaped(I16)),
        cast("halfBitsToUint16", &[shaped(F16)], shaped(U16)),
        cast("int16BitsToFloat16", &[shaped(I16)], shaped(F16)),
        cast("int16BitsToHalf", &[shaped(I16)], shaped(F16)),
        cast("uint16BitsToFloat16", &[shaped(U16)], shaped(F16)),
        cast("uint16BitsToHalf", &[shaped(U16)], shaped(F16)),
        cast("packFloat2x16", &[vector(F16, 2)], UINT),
        cast("packInt2x16", &[vector(I16, 2)], INT),
        cast("packInt4x16", &[vector(I16, 4)], vector(I64, 1)),
        cast("packUint2x16", &[vector(U16, 2)], UINT),
        cast("packUint4x16", &[vector(U16, 4)], vector(U64, 1)),
        cast("unpackFloat2x16", &[UINT], vector(F16, 2)),
        cast("unpackInt2x16", &[INT], vector(I16, 2)),
        cast("unpackInt4x16", &[vector(I64, 1)], vector(I16, 4)),
        cast("unpackUint2x16", &[UINT], vector(U16, 2)),
        cast("unpackUint4x16", &[vector(U64, 1)], vector(U16, 4)),
        cast("pack16", &[vector(I8, 2)], vector(I16, 1)),
        cast("pack16", &[vector(U8, 2)], vector(U16, 1)),
        cast("pack32", &[vector(I8, 4)], INT),
        cast("pack32", &[vector(U8, 4)], UINT),
        cast("pack32", &[vector(I16, 2)], INT),
        cast("pack32", &[vector(U16, 2)], UINT),
        cast("pack64", &[vector(I16, 4)], vector(I64, 1)),
        cast("pack64", &[vector(U16, 4)], vector(U64, 1)),
        cast("pack64", &[INT2], vector(I64, 1)),
        cast("pack64", &[UINT2], vector(U64, 1)),
        cast("unpack8", &[vector(I16, 1)], vector(I8, 2)),
        cast("unpack8", &[vector(U16, 1)], vector(U8, 2)),
        cast("unpack8", &[INT], vector(I8, 4)),
        cast("unpack8", &[UINT], vector(U8, 4)),
        cast("unpack16", &[INT], vector(I16, 2)),
        cast("unpack16", &[UINT], vector(U16, 2)),
        cast("unpack16", &[vector(I64, 1)], vector(I16, 4)),
        cast("unpack16", &[vector(U64, 1)], vector(U16, 4)),
        cast("unpack32", &[vector(I64, 1)], INT2),
        cast("unpack32", &[vector(U64, 1)], UINT2),
    ]),
    section(Gate::with(&[ExtIntegerDotProduct]), &[
        dot("dotEXT", &[T, SIGNED]),
        dot("dotEXT", &[T, UNSIGNED]),
        dot("dotAccSatEXT", &[T, SIGNED, ADDEND]),
        dot("dotAccSatEXT", &[T, UNSIGNED, ADDEND]),
        packed_dot("dotPacked4x8EXT", &[INT, INT]),
        packed_dot("dotPacked4x8EXT", &[INT, UINT]),
        packed_dot("dotPacked4x8EXT", &[UINT, INT]),
        packed_dot("dotPacked4x8EXT", &[UINT, UINT]),
        packed_dot("dotPacked4x8AccSatEXT", &[INT, INT, INT]),
        packed_dot("dotPacked4x8AccSatEXT", &[INT, UINT, INT]),
        packed_dot("dotPacked4x8AccSatEXT", &[UINT, INT, INT]),
        packed_dot("dotPacked4x8AccSatEXT", &[UINT, UINT, UINT]),
    ]),
];

/// glslang has these functions in every recent version, whether or not their types can be named.
const SIZED_TYPES: Gate = Gate::since(450, NEVER).or(&[
    ExtArithmeticTypesFloat16,
    ExtArithmeticTypesInt8,
    ExtArithmeticTypesInt16,
    ExtArithmeticTypesInt64,
]);

/// An instruction that yields a low and a high word. The high one goes to the third argument.
fn extended(call: &mut Call, op: Op) -> ExprId {
    let [left, right, high_place] = call.held();
    let operands = [Operand::Value(left), Operand::Value(right)];
    let [low, high] = call.pair(Opcode::Core(op), &operands, [call.ty(left); 2]);
    call.write(high_place, high);
    let Some(&low_place) = call.arguments.get(3) else {
        return low;
    };
    call.write(low_place, low);
    call.nothing()
}

/// Vulkan has the instructions for 32 bits only, so other widths are shifted and masked.
fn extract_field(call: &mut Call) -> ExprId {
    use BinaryOp::*;
    let scalar = call.binding.scalar;
    if scalar.bits() == 32 {
        let op = if scalar.is_signed() {
            Op::BitFieldSExtract
        } else {
            Op::BitFieldUExtract
        };
        return call.forward(Opcode::Core(op));
    }
    let [value, offset, count] = call.held();
    let spare = spare_bits(call, count);
    let above = call.binary(Subtract, spare, offset);
    let raised = call.binary(ShiftLeft, value, above);
    let field = call.binary(ShiftRight, raised, spare);
    unless_empty(call, count, field)
}

fn insert_field(call: &mut Call) -> ExprId {
    use BinaryOp::*;
    let scalar = call.binding.scalar;
    if scalar.bits() == 32 {
        return call.forward(Opcode::Core(Op::BitFieldInsert));
    }
    let [base, field, offset, count] = call.held();
    let spare = spare_bits(call, count);
    let ones = call.literal(-1.0, call.generic().with_component(I32));
    let ones = call.convert(
        ones,
        Scalar::of(ScalarClass::Unsigned, scalar.bits()).unwrap_or(scalar),
    );
    let mask = call.binary(ShiftRight, ones, spare);
    let mask = call.binary(ShiftLeft, mask, offset);
    let mask = call.convert(mask, scalar);
    let moved = call.binary(ShiftLeft, field, offset);
    let difference = call.binary(Xor, base, moved);
    let change = call.binary(And, difference, mask);
    let change = unless_empty(call, count, change);
    call.binary(Xor, base, change)
}

/// How many bits of the generic scalar a field of `count` bits leaves.
fn spare_bits(call: &mut Call, count: ExprId) -> ExprId {
    let width = call.literal(call.binding.scalar.bits().into(), Type::INT);
    let spare = call.binary(BinaryOp::Subtract, width, count);
    call.bind(spare)
}

/// Zero for a field of no bits, where a shift by the whole width would be undefined.
fn unless_empty(call: &mut Call, count: ExprId, value: ExprId) -> ExprId {
    let is_empty = call.by(BinaryOp::Equal, count, 0.0);
    let zero = call.literal(0.0, call.generic());
    call.select([is_empty, zero, value])
}

fn integer_dot(call: &mut Call) -> ExprId {
    if let Shape::Long { .. } = call.binding.shape {
        call.use_capability(Capability::DotProductInputAll as u32);
    }
    let [mut left, mut right] = call.held();
    let [first, second] = [left, right].map(|it| call.ty(it).component().unwrap_or(I32));
    let (class, ops) = match (first.is_signed(), second.is_signed()) {
        (false, false) => (ScalarClass::Unsigned, [Op::UDot, Op::UDotAccSat]),
        (true, true) => (ScalarClass::Signed, [Op::SDot, Op::SDotAccSat]),
        _ => (ScalarClass::Signed, [Op::SUDot, Op::SUDotAccSat]),
    };
    if !first.is_signed() && second.is_signed() {
        (left, right) = (right, left);
    }
    let scalar = Scalar::of(class, first.bits().max(32)).unwrap_or(I32);
    let addend = call
        .arguments
        .get(2)
        .copied()
        .map(|addend| call.convert(addend, scalar));
    let op = ops[usize::from(addend.is_some())];
    dot_instruction(call, op, [left, right], addend, Type::scalar(scalar))
}
