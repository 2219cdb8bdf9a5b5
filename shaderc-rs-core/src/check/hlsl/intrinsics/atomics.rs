//! The `Interlocked` intrinsics and methods, and barriers.

use ::spirv::Scope::{Device, Workgroup};

use super::bytes::WRITABLE_BYTES;
use super::{Section, anywhere, within};
use crate::check::builtin::atomic::Atomic::{self, *};
use crate::check::builtin::atomic::{self, ALL_MEMORY, BUFFERS, Barrier, IMAGES, SHARED};
use crate::check::builtin::math::WITH_WORKGROUPS;
use crate::check::builtin::pattern::*;
use crate::check::builtin::{Call, Operation, Row, expand, row};
use crate::check::messages::unsupported;
use crate::options::{Stage, Stages, Target};
use crate::tree::{ExprId, Scalar, Type};

pub(super) const LONGS: Scalars = Scalars::of(&[Scalar::I64, Scalar::U64]);
const INTEGERS: Scalars = Scalars::WORDS.and(LONGS);
const MEMORY: Pattern = S.place();
const OLD: Pattern = S.out();
const UPDATE: Signature = Signature::of(&[MEMORY, S, OLD.optional()], VOID).over(INTEGERS);
const UPDATE_WORD: Signature = on_word(&[WRITABLE_BYTES, UINT, S, OLD.optional()]);
const UPDATE_LONG: Signature = UPDATE_WORD.over(LONGS);

const fn on_word(parameters: &'static [Pattern]) -> Signature {
    Signature::of(parameters, VOID).over(Scalars::WORDS)
}

const fn atomic(name: &'static str, signature: Signature, atomic: Atomic) -> Row {
    row(name, signature, Operation::Atomic(atomic))
}

const DEVICE_MEMORY: Barrier = Barrier::new(Device, BUFFERS.union(IMAGES));

#[rustfmt::skip]
pub(super) const FUNCTIONS: &[Section] = &[
    anywhere(&[
        atomic("InterlockedAdd", UPDATE, Add),
        atomic("InterlockedAnd", UPDATE, And),
        atomic("InterlockedCompareExchange", Signature::of(&[MEMORY, S, S, OLD], VOID).over(INTEGERS), CompareExchange),
        atomic("InterlockedCompareStore", Signature::of(&[MEMORY, S, S], VOID).over(INTEGERS), CompareExchange),
        atomic("InterlockedExchange", UPDATE.over(INTEGERS.with(Scalar::F32)), Exchange),
        atomic("InterlockedMax", UPDATE, Max),
        atomic("InterlockedMin", UPDATE, Min),
        atomic("InterlockedOr", UPDATE, Or),
        atomic("InterlockedXor", UPDATE, Xor),
        expand("InterlockedCompareExchangeFloatBitwise", Signature::of(&[FLOAT.place(), FLOAT, FLOAT, FLOAT.out()], VOID), |call| on_bits(call, CompareExchange)),
        expand("InterlockedCompareStoreFloatBitwise", Signature::of(&[FLOAT.place(), FLOAT, FLOAT], VOID), |call| on_bits(call, CompareExchange)),
        Barrier::new(Device, ALL_MEMORY).row("AllMemoryBarrier"),
        DEVICE_MEMORY.row("DeviceMemoryBarrier"),
    ]),
    within(WITH_WORKGROUPS.and(Stages::of(&[Stage::TessControl])), &[
        Barrier::new(Device, ALL_MEMORY).waiting_for(Workgroup).row("AllMemoryBarrierWithGroupSync"),
        DEVICE_MEMORY.waiting_for(Workgroup).row("DeviceMemoryBarrierWithGroupSync"),
    ]),
    within(WITH_WORKGROUPS, &[
        Barrier::new(Workgroup, SHARED).row("GroupMemoryBarrier"),
        Barrier::new(Workgroup, SHARED).waiting_for(Workgroup).row("GroupMemoryBarrierWithGroupSync"),
    ]),
];

#[rustfmt::skip]
pub(super) const METHODS: &[Section] = &[anywhere(&[
    atomic("InterlockedAdd", UPDATE_WORD, Add),
    atomic("InterlockedAnd", UPDATE_WORD, And),
    atomic("InterlockedCompareExchange", on_word(&[WRITABLE_BYTES, UINT, S, S, OLD]), CompareExchange),
    atomic("InterlockedCompareStore", on_word(&[WRITABLE_BYTES, UINT, S, S]), CompareExchange),
    atomic("InterlockedExchange", UPDATE_WORD, Exchange),
    atomic("InterlockedMax", UPDATE_WORD, Max),
    atomic("InterlockedMin", UPDATE_WORD, Min),
    atomic("InterlockedOr", UPDATE_WORD, Or),
    atomic("InterlockedXor", UPDATE_WORD, Xor),
    expand("InterlockedCompareExchangeFloatBitwise", Signature::of(&[WRITABLE_BYTES, UINT, FLOAT, FLOAT, FLOAT.out()], VOID), |call| on_bits(call, CompareExchange)),
    expand("InterlockedCompareStoreFloatBitwise", Signature::of(&[WRITABLE_BYTES, UINT, FLOAT, FLOAT], VOID), |call| on_bits(call, CompareExchange)),
    expand("InterlockedExchangeFloat", Signature::of(&[WRITABLE_BYTES, UINT, FLOAT, FLOAT.out()], VOID), |call| on_bits(call, Exchange)),
    expand("InterlockedAdd64", UPDATE_LONG, |call| on_bits(call, Add)),
    expand("InterlockedAnd64", UPDATE_LONG, |call| on_bits(call, And)),
    expand("InterlockedExchange64", UPDATE_LONG, |call| on_bits(call, Exchange)),
    expand("InterlockedMax64", UPDATE_LONG, |call| on_bits(call, Max)),
    expand("InterlockedMin64", UPDATE_LONG, |call| on_bits(call, Min)),
    expand("InterlockedOr64", UPDATE_LONG, |call| on_bits(call, Or)),
    expand("InterlockedXor64", UPDATE_LONG, |call| on_bits(call, Xor)),
    expand("InterlockedCompareExchange64", Signature::of(&[WRITABLE_BYTES, UINT, S, S, OLD], VOID).over(LONGS), |call| on_bits(call, CompareExchange)),
    expand("InterlockedCompareStore64", Signature::of(&[WRITABLE_BYTES, UINT, S, S], VOID).over(LONGS), |call| on_bits(call, CompareExchange)),
])];

/// Acts on an unsigned integer that is as wide as the values, whatever the memory's type is.
fn on_bits(call: &mut Call, operation: Atomic) -> ExprId {
    call.hold();
    let arguments = call.arguments.clone();
    let (place, rest) = match call.parameters[0].passing {
        Passing::Place => (arguments[0], &arguments[1..]),
        _ => (
            atomic::word_at(call, arguments[0], arguments[1]),
            &arguments[2..],
        ),
    };
    let (values, out) = rest.split_at(operation.value_count());
    let ty = call.ty(values[0]);
    let bits = if ty == Type::FLOAT {
        Type::UINT
    } else {
        Type::scalar(Scalar::U64)
    };
    // It would need two variables at one binding.
    if call.cx.options.target == Target::Wgpu && bits != call.ty(place) {
        return call.fail(unsupported(
            &format!("for wgpu, `{}`", call.row.name),
            call.span,
        ));
    } else if !atomic::is_usable(call, place, operation) {
        return call.cx.module.error(call.span);
    }
    let values: Vec<_> = values
        .iter()
        .map(|&value| call.bitcast(value, bits))
        .collect();
    let old = atomic::build_as(call, operation, (place, bits), &values, &[]);
    let old = call.bitcast(old, ty);
    match out {
        &[out] => call.write(out, old),
        _ => call.effect(old),
    }
    call.nothing()
}
