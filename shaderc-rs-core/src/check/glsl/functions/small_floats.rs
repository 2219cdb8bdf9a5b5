//! The functions on floats that have no arithmetic: bfloat16, and those of 8 and 4 bits.

use ::spirv::Capability;

use super::super::Extension::*;
use super::bits::cast;
use super::{Gate, Section, section};
use crate::check::builtin::math::dot;
use crate::check::builtin::pattern::*;
use crate::check::builtin::{Call, Row, expand};
use crate::opcode::microscaling;
use crate::source::Symbol;
use crate::tree::Scalar::*;
use crate::tree::{BinaryOp, ExprId, Opcode, Shape};

const fn saturated(parameters: &'static [Pattern]) -> Row {
    expand(
        "saturatedConvertEXT",
        Signature::each(Scalars::FLOATS.with(BF16), parameters).returns(VOID),
        saturate,
    )
}

#[rustfmt::skip]
pub(super) const SECTIONS: &[Section] = &[
    section(Gate::with(&[ExtBfloat16]), &[
        expand("dot", Signature::each(Scalars::of(&[BF16]), &[T, T]).returns(S), dot_of_bfloats),
        cast("bfloat16BitsToIntEXT", &[shaped(BF16)], shaped(I16)),
        cast("bfloat16BitsToUintEXT", &[shaped(BF16)], shaped(U16)),
        cast("intBitsToBFloat16EXT", &[shaped(I16)], shaped(BF16)),
        cast("uintBitsToBFloat16EXT", &[shaped(U16)], shaped(BF16)),
    ]),
    section(Gate::with(&[ExtFloatE4m3]), &[
        cast("floate4m3BitsToIntEXT", &[shaped(E4M3)], shaped(I8)),
        cast("floate4m3BitsToUintEXT", &[shaped(E4M3)], shaped(U8)),
        cast("intBitsToFloate4m3EXT", &[shaped(I8)], shaped(E4M3)),
        cast("uintBitsToFloate4m3EXT", &[shaped(U8)], shaped(E4M3)),
        saturated(&[shaped(E4M3).out(), T]),
    ]),
    section(Gate::with(&[ExtFloatE5m2]), &[
        cast("floate5m2BitsToIntEXT", &[shaped(E5M2)], shaped(I8)),
        cast("floate5m2BitsToUintEXT", &[shaped(E5M2)], shaped(U8)),
        cast("intBitsToFloate5m2EXT", &[shaped(I8)], shaped(E5M2)),
        cast("uintBitsToFloate5m2EXT", &[shaped(U8)], shaped(E5M2)),
        saturated(&[shaped(E5M2).out(), T]),
    ]),
    section(Gate::with(&[ExtFloatE2m1]), &[
        cast("packFloat2xfe2m1EXT", &[vector(E2M1, 2)], vector(U8, 1)),
        cast("packFloat4xfe2m1EXT", &[vector(E2M1, 4)], vector(U16, 1)),
        cast("unpackFloat2xfe2m1EXT", &[vector(U8, 1)], vector(E2M1, 2)),
        cast("unpackFloat4xfe2m1EXT", &[vector(U16, 1)], vector(E2M1, 4)),
        expand("bitcastExtractfe2m1EXT", Signature::of(&[shaped(U8), UINT], shaped(E2M1)), extract),
    ]),
];

/// SPIR-V has it for vectors only.
fn dot_of_bfloats(call: &mut Call) -> ExprId {
    if call.binding.shape != Shape::Scalar {
        call.cx
            .module
            .capabilities
            .push(Capability::BFloat16DotProductKHR);
        return dot(call);
    }
    let [left, right] = [0, 1].map(|position| call.convert(call.arguments[position], F32));
    let product = call.binary(BinaryOp::Multiply, left, right);
    call.convert(product, BF16)
}

/// Comparisons let a NaN through, where `clamp` might not.
fn saturate(call: &mut Call) -> ExprId {
    let [result, value] = call.held();
    let largest = if call.ty(result).component() == Some(E4M3) {
        448.0
    } else {
        57344.0
    };
    let mut value = call.convert(value, if call.binding.scalar == F64 { F64 } else { F32 });
    for (is_beyond, limit) in [(BinaryOp::Greater, largest), (BinaryOp::Less, -largest)] {
        value = call.bind(value);
        let (beyond, limit) = (
            call.by(is_beyond, value, limit),
            call.literal(limit, call.ty(value)),
        );
        value = call.select([beyond, limit, value]);
    }
    call.write(result, value);
    call.nothing()
}

/// Takes a float from each byte, at one offset.
fn extract(call: &mut Call) -> ExprId {
    call.use_capability(microscaling::BITCAST_EXTRACT_CAPABILITY);
    call.forward(Opcode::Extended {
        set: Symbol::EMPTY,
        number: microscaling::OP_BITCAST_EXTRACT,
    })
}
