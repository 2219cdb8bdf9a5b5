//! The `Interlocked` intrinsics and methods, and barriers.

use ::spirv::Scope::{Device, Workgroup};

use super::bytes::WRITABLE_BYTES;
use super::{Section, anywhere, unsupported, within};
use crate::check::builtin::atomic::Atomic::{self, *};
use crate::check::builtin::atomic::{self, ALL_MEMORY, BUFFERS, Barrier, IMAGES, SHARED};
use crate::check::builtin::math::WITH_WORKGROUPS;
use crate::check::builtin::pattern::*;
use crate::check::builtin::{Call, Operation, Row, expand, row};
use crate::options::{Stage, Stages};
use crate::tree::{ExprId, Scalar, Type};

const INTEGERS: Scalars = Scalars::WORDS.with(Scalar::I64).with(Scalar::U64);
const MEMORY: Pattern = S.place();
const OLD: Pattern = S.out();
const UPDATE: Signature = Signature::of(&[MEMORY, S, OLD.optional()], VOID).over(INTEGERS);
const UPDATE_WORD: Signature = on_word(&[WRITABLE_BYTES, UINT, S, OLD.optional()]);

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
        unsupported("InterlockedCompareExchangeFloatBitwise", &[REST]),
        unsupported("InterlockedCompareStoreFloatBitwise", &[REST]),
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
    expand("InterlockedCompareExchangeFloatBitwise", Signature::of(&[WRITABLE_BYTES, UINT, FLOAT, FLOAT, FLOAT.out()], VOID), |call| on_float_bits(call, CompareExchange)),
    expand("InterlockedCompareStoreFloatBitwise", Signature::of(&[WRITABLE_BYTES, UINT, FLOAT, FLOAT], VOID), |call| on_float_bits(call, CompareExchange)),
    expand("InterlockedExchangeFloat", Signature::of(&[WRITABLE_BYTES, UINT, FLOAT, FLOAT.out()], VOID), |call| on_float_bits(call, Exchange)),
    // The buffer is an array of 32-bit words.
    unsupported("InterlockedAdd64", &[WRITABLE_BYTES, REST]),
    unsupported("InterlockedAnd64", &[WRITABLE_BYTES, REST]),
    unsupported("InterlockedCompareExchange64", &[WRITABLE_BYTES, REST]),
    unsupported("InterlockedCompareStore64", &[WRITABLE_BYTES, REST]),
    unsupported("InterlockedExchange64", &[WRITABLE_BYTES, REST]),
    unsupported("InterlockedMax64", &[WRITABLE_BYTES, REST]),
    unsupported("InterlockedMin64", &[WRITABLE_BYTES, REST]),
    unsupported("InterlockedOr64", &[WRITABLE_BYTES, REST]),
    unsupported("InterlockedXor64", &[WRITABLE_BYTES, REST]),
])];

fn on_float_bits(call: &mut Call, operation: Atomic) -> ExprId {
    let [buffer, offset] = call.held();
    let arguments = call.arguments.clone();
    let (values, out) = arguments[2..].split_at(operation.value_count());
    let values: Vec<_> = values
        .iter()
        .map(|&value| call.bitcast(value, Type::UINT))
        .collect();
    let word = atomic::word_at(call, buffer, offset);
    let old = atomic::build(call, operation, word, &values, &[]);
    let old = call.bitcast(old, Type::FLOAT);
    match out {
        &[out] => call.write(out, old),
        _ => call.effect(old),
    }
    call.nothing()
}
