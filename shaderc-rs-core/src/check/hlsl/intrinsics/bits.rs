//! Bit casts, packing, and the intrinsics that count bits or take bytes apart.

use ::spirv::GlslStd450Op::*;
use ::spirv::Op;

use super::{Section, anywhere};
use crate::check::builtin::math::*;
use crate::check::builtin::pattern::*;
use crate::check::builtin::{Call, Row, expand, with};
use crate::tree::BinaryOp::*;
use crate::tree::Scalar::{self, *};
use crate::tree::{ExprId, Type};

pub(super) const ANY_32: Scalars = Scalars::WORDS.with(F32);
const ANY_16: Scalars = Scalars::of(&[I16, U16, F16]);
const POSITIONS: Signature = INTEGER_1.returns(UINTS);
const PACK: Signature =
    Signature::each(Scalars::WORDS.with(I16).with(U16), &[sized(4)]).returns(UINT);

const fn cast(name: &'static str, from: Scalars, to: Scalar) -> Row {
    expand(name, FLOAT_1.over(from).returns(shaped(to)), bitcast)
}

const fn unpacking(name: &'static str, to: Scalar) -> Row {
    expand(name, Signature::of(&[UINT], vector(to, 4)), unpack)
}

#[rustfmt::skip]
pub(super) const FUNCTIONS: &[Section] = &[anywhere(&[
    expand("AddUint64", Signature::of(&[UINT2, UINT2], UINT2), add_pairs),
    expand("AddUint64", Signature::of(&[UINT4, UINT4], UINT4), add_pairs),
    expand("asdouble", Signature::of(&[UINTS, UINTS], shaped(F64)), join_double),
    cast("asfloat", ANY_32, F32),
    cast("asfloat16", ANY_16, F16),
    cast("asint", ANY_32, I32),
    cast("asint16", ANY_16, I16),
    cast("asuint", ANY_32, U32),
    expand("asuint", Signature::of(&[shaped(F64), UINTS.out(), UINTS.out()], VOID), split_double),
    cast("asuint16", ANY_16, U16),
    expand("countbits", POSITIONS, count_bits),
    with("dot4add_i8packed", Signature::of(&[UINT, UINT, INT], INT), dot_bytes, Op::SDot),
    with("dot4add_u8packed", Signature::of(&[UINT, UINT, UINT], UINT), dot_bytes, Op::UDot),
    expand("f16tof32", Signature::of(&[UINTS], shaped(F32)), from_half),
    expand("f32tof16", Signature::of(&[shaped(F32)], UINTS), to_half),
    expand("firstbithigh", POSITIONS, highest_bit),
    expand("firstbitlow", POSITIONS, lowest_bit),
    expand("msad4", Signature::of(&[UINT, UINT2, UINT4], UINT4), masked_differences),
    expand("pack_clamp_s8", PACK, |call| pack_clamped(call, -128.0, 127.0)),
    expand("pack_clamp_u8", PACK, |call| pack_clamped(call, 0.0, 255.0)),
    expand("pack_s8", PACK, |call| pack(call, call.arguments[0])),
    expand("pack_u8", PACK, |call| pack(call, call.arguments[0])),
    expand("reversebits", INTEGER_1, reverse_bits),
    unpacking("unpack_s8s16", I16),
    unpacking("unpack_s8s32", I32),
    unpacking("unpack_u8u16", U16),
    unpacking("unpack_u8u32", U32),
])];

/// Builds the result one component at a time, from the same component of each argument.
fn each_component(call: &mut Call, make: fn(&mut Call, &[ExprId]) -> ExprId) -> ExprId {
    call.hold();
    let arguments = call.arguments.clone();
    let mut parts = Vec::new();
    for position in 0..call.binding.shape.components() {
        let components: Vec<_> = arguments
            .iter()
            .map(|&it| call.component(it, position))
            .collect();
        parts.push(make(call, &components));
    }
    call.construct(call.result, &parts)
}

fn join_double(call: &mut Call) -> ExprId {
    each_component(call, |call, words| {
        let words = call.construct(Type::vector(U32, 2), words);
        call.bitcast(words, Type::scalar(F64))
    })
}

fn split_double(call: &mut Call) -> ExprId {
    let [value, low, high] = call.held();
    let size = call.binding.shape.components();
    let mut pairs = Vec::new();
    for position in 0..size {
        let component = call.component(value, position);
        let words = call.bitcast(component, Type::vector(U32, 2));
        pairs.push(call.bind(words));
    }
    for (half, place) in [low, high].into_iter().enumerate() {
        let words: Vec<_> = pairs
            .iter()
            .map(|&pair| call.component(pair, half))
            .collect();
        let words = call.construct(Type::vector(U32, size), &words);
        call.write(place, words);
    }
    call.nothing()
}

fn from_half(call: &mut Call) -> ExprId {
    each_component(call, |call, word| {
        let both = call.std450_as(UnpackHalf2x16, word, Type::vector(F32, 2));
        call.component(both, 0)
    })
}

fn to_half(call: &mut Call) -> ExprId {
    each_component(call, |call, value| {
        let zero = call.literal(0.0, Type::FLOAT);
        let both = call.construct(Type::vector(F32, 2), &[value[0], zero]);
        call.std450_as(PackHalf2x16, &[both], Type::UINT)
    })
}

/// Each pair of components is one number, low word first.
fn add_pairs(call: &mut Call) -> ExprId {
    let [left, right] = call.held();
    let sum = call.binary(Add, left, right);
    let sum = call.bind(sum);
    let wrapped = call.binary(Less, sum, left);
    let carries = call.convert(wrapped, U32);
    let size = call.shape(left).components();
    let carries = call.swizzle(carries, &[0, 0, 2, 2][..size]);
    let high_words = uints(call, &[0, 1, 0, 1][..size]);
    let carries = call.binary(And, carries, high_words);
    call.binary(Add, sum, carries)
}

fn dot_bytes(call: &mut Call, op: Op) -> ExprId {
    let product = dot_instruction(
        call,
        op,
        [call.arguments[0], call.arguments[1]],
        None,
        call.result,
    );
    call.binary(Add, product, call.arguments[2])
}

fn uints(call: &mut Call, values: &[u32]) -> ExprId {
    let parts: Vec<_> = values.iter().map(|&value| call.uint(value)).collect();
    call.construct(Type::vector(U32, parts.len()), &parts)
}

/// The four bytes of a word, lowest first, each extended to an `I32` or a `U32`.
fn bytes(call: &mut Call, word: ExprId, scalar: Scalar) -> ExprId {
    let words = call.cx.module.coerce(word, Type::vector(scalar, 4));
    let above = uints(call, &[24, 16, 8, 0]);
    let raised = call.binary(ShiftLeft, words, above);
    call.by(ShiftRight, raised, 24.0)
}

fn unpack(call: &mut Call) -> ExprId {
    let is_signed = call.result.component().is_some_and(Scalar::is_signed);
    let bytes = bytes(call, call.arguments[0], if is_signed { I32 } else { U32 });
    call.cx.module.coerce(bytes, call.result)
}

fn pack(call: &mut Call, values: ExprId) -> ExprId {
    let values = call.convert(values, U32);
    let bytes = call.by(And, values, 255.0);
    let weights = uints(call, &[1, 1 << 8, 1 << 16, 1 << 24]);
    dot_product(call, bytes, weights)
}

fn pack_clamped(call: &mut Call, low: f64, high: f64) -> ExprId {
    let values = call.convert(call.arguments[0], I32);
    let [low, high] = [low, high].map(|bound| call.literal(bound, call.ty(values)));
    let clamped = call.std450(SClamp, &[values, low, high]);
    pack(call, clamped)
}

/// Adds up how far the bytes of a reference, other than 0, are from those of four windows.
fn masked_differences(call: &mut Call) -> ExprId {
    let [reference, source, sums] = call.held();
    let words = [
        reference,
        call.component(source, 0),
        call.component(source, 1),
    ];
    let [reference, low, high] = words.map(|word| {
        let bytes = bytes(call, word, U32);
        let bytes = call.convert(bytes, I32);
        call.bind(bytes)
    });
    let counts = call.std450(SSign, &[reference]);
    let counts = call.bind(counts);
    let mut parts = Vec::new();
    for start in 0..4 {
        let mut window = vec![call.range(low, start, 4 - start)];
        window.extend((start > 0).then(|| call.range(high, 0, start)));
        let window = call.construct(call.ty(reference), &window);
        let difference = call.binary(Subtract, reference, window);
        let distance = call.std450(SAbs, &[difference]);
        parts.push(dot_product(call, distance, counts));
    }
    let distances = call.construct(call.ty(reference), &parts);
    let distances = call.convert(distances, U32);
    call.binary(Add, sums, distances)
}
