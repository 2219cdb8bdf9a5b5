//! The functions on floats that have no arithmetic: bfloat16, and those of 8, 6 and 4 bits.

use ::spirv::{Capability, Op};

use super::bits::cast;
use super::cooperative::{MATRIX, matrix};
use super::{Checker, Gate, Section, Site, section};
use crate::check::builtin::math::{bitcast, dot};
use crate::check::builtin::pattern::*;
use crate::check::builtin::{Call, Row, expand, messages};
use crate::check::glsl::Extension::*;
use crate::check::glsl::types::cooperative::construct;
use crate::opcode::microscaling;
use crate::source::Symbol;
use crate::tree::Scalar::*;
use crate::tree::{BinaryOp, ExprId, ExprKind, Opcode, Scalar, Shape, Type};

const fn saturated(parameters: &'static [Pattern]) -> Row {
    expand(
        "saturatedConvertEXT",
        Signature::each(Scalars::FLOATS.with(BF16), parameters).returns(VOID),
        saturate,
    )
}

const fn long(scalar: Scalar, count: u16) -> Pattern {
    numeric(Component::Fixed(scalar), Form::Long(count))
}

/// Yields a long vector, though the shader may name none.
const fn unpack(name: &'static str, from: &'static [Pattern], to: Pattern) -> Row {
    expand(name, Signature::of(from, to), |call| {
        call.use_capability(Capability::LongVectorEXT as u32);
        bitcast(call)
    })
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
    section(Gate::with(&[ExtFloatE4m3, ExtFloatE5m2]), &[
        expand("saturatedConvertEXT", Signature::of(&[MATRIX.out(), MATRIX], VOID), saturate_matrix),
    ]).ruled_by(check_change_of_use),
    section(Gate::with(&[ExtFloatUe8m0]), &[
        cast("floatue8m0BitsToIntEXT", &[shaped(UE8M0)], shaped(I8)),
        cast("floatue8m0BitsToUintEXT", &[shaped(UE8M0)], shaped(U8)),
        cast("intBitsToFloatue8m0EXT", &[shaped(I8)], shaped(UE8M0)),
        cast("uintBitsToFloatue8m0EXT", &[shaped(U8)], shaped(UE8M0)),
    ]),
    section(Gate::with(&[ExtFloatMxint8]), &[
        cast("floatmxint8BitsToIntEXT", &[shaped(MxInt8)], shaped(I8)),
        cast("floatmxint8BitsToUintEXT", &[shaped(MxInt8)], shaped(U8)),
        cast("intBitsToFloatmxint8EXT", &[shaped(I8)], shaped(MxInt8)),
        cast("uintBitsToFloatmxint8EXT", &[shaped(U8)], shaped(MxInt8)),
    ]),
    section(Gate::with(&[ExtFloatE2m3]), &[
        cast("packFloat4xfe2m3EXT", &[vector(E2M3, 4)], vector(U8, 3)),
        cast("packFloat8xfe2m3EXT", &[long(E2M3, 8)], vector(U16, 3)),
        cast("packFloat16xfe2m3EXT", &[long(E2M3, 16)], vector(U32, 3)),
        cast("unpackFloat4xfe2m3EXT", &[vector(U8, 3)], vector(E2M3, 4)),
        unpack("unpackFloat8xfe2m3EXT", &[vector(U16, 3)], long(E2M3, 8)),
        unpack("unpackFloat16xfe2m3EXT", &[vector(U32, 3)], long(E2M3, 16)),
        expand("bitcastExtractfe2m3EXT", Signature::of(&[shaped(U8), UINT], shaped(E2M3)), extract),
    ]),
    section(Gate::with(&[ExtFloatE3m2]), &[
        cast("packFloat4xfe3m2EXT", &[vector(E3M2, 4)], vector(U8, 3)),
        cast("packFloat8xfe3m2EXT", &[long(E3M2, 8)], vector(U16, 3)),
        cast("packFloat16xfe3m2EXT", &[long(E3M2, 16)], vector(U32, 3)),
        cast("unpackFloat4xfe3m2EXT", &[vector(U8, 3)], vector(E3M2, 4)),
        unpack("unpackFloat8xfe3m2EXT", &[vector(U16, 3)], long(E3M2, 8)),
        unpack("unpackFloat16xfe3m2EXT", &[vector(U32, 3)], long(E3M2, 16)),
        expand("bitcastExtractfe3m2EXT", Signature::of(&[shaped(U8), UINT], shaped(E3M2)), extract),
    ]),
    section(Gate::with(&[ExtFloatE2m1]), &[
        cast("packFloat2xfe2m1EXT", &[vector(E2M1, 2)], vector(U8, 1)),
        cast("packFloat4xfe2m1EXT", &[vector(E2M1, 4)], vector(U16, 1)),
        cast("packFloat8xfe2m1EXT", &[long(E2M1, 8)], UINT),
        cast("packFloat16xfe2m1EXT", &[long(E2M1, 16)], UINT2),
        cast("unpackFloat2xfe2m1EXT", &[vector(U8, 1)], vector(E2M1, 2)),
        cast("unpackFloat4xfe2m1EXT", &[vector(U16, 1)], vector(E2M1, 4)),
        unpack("unpackFloat8xfe2m1EXT", &[UINT], long(E2M1, 8)),
        unpack("unpackFloat16xfe2m1EXT", &[UINT2], long(E2M1, 16)),
        expand("bitcastExtractfe2m1EXT", Signature::of(&[shaped(U8), UINT], shaped(E2M1)), extract),
    ]),
];

/// SPIR-V has it for vectors only.
fn dot_of_bfloats(call: &mut Call) -> ExprId {
    if call.binding.shape != Shape::Scalar {
        call.use_capability(Capability::BFloat16DotProductKHR as u32);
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

fn check_change_of_use(checker: &mut Checker, site: &Site) {
    let usage = |position: usize| match checker.cx.ty(site.arguments[position]) {
        Type::Cooperative(id) => Some(checker.cx.module.types.cooperatives[id].usage),
        _ => None,
    };
    if usage(0) != usage(1) {
        checker.require(
            Gate::with(&[NvCooperativeMatrix2]),
            "a conversion to another use",
            site.span,
        );
    }
}

fn saturate_matrix(call: &mut Call) -> ExprId {
    let [result, value] = call.held();
    let to = matrix(call, result);
    let converted =
        construct(call.cx, to, value, true, call.span).filter(|_| matches!(to.scalar, E4M3 | E5M2));
    let Some(converted) = converted else {
        let expected = "a matrix of 8-bit floats, and one that converts to it";
        return call.fail(messages::needs(call.row.name, expected, call.span));
    };
    if let ExprKind::Instruction { opcode, .. } = &mut call.cx.module.exprs[converted].kind
        && let Opcode::Core(op @ (Op::FConvert | Op::ConvertSToF | Op::ConvertUToF)) = *opcode
    {
        *opcode = Opcode::Saturating(op);
    }
    call.write(result, converted);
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
