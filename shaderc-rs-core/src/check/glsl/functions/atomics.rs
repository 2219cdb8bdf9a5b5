//! Atomic functions and barriers.

use ::spirv::{Capability, MemorySemantics, Op, Scope};

use super::images::IMAGE;
use super::ordering::{self, Ordered};
use super::{Checker, Gate, Section, Site, image_rules, section, stages};
use crate::check::builtin::atomic::Atomic::{self, *};
use crate::check::builtin::atomic::{ALL_MEMORY, BUFFERS, Barrier, IMAGES, SHARED, semantics};
use crate::check::builtin::image::{POSITION, SAMPLE};
use crate::check::builtin::math::WITH_WORKGROUPS;
use crate::check::builtin::pattern::{INT, Pattern, S, VOID, vector};
use crate::check::builtin::{Call, Operation, Row, Scalars, Signature, expand, row, with};
use crate::check::glsl::Extension::*;
use crate::options::{Stage, Stages};
use crate::tree::{ExprId, Few, Scalar, Type};

const MEMORY: Pattern = S.place();
/// A scope, or semantics.
const K: Pattern = INT.constant();

const fn atomic(name: &'static str, atomic: Atomic, parameters: &'static [Pattern]) -> Row {
    let integers = Scalars::WORDS.with(Scalar::I64).with(Scalar::U64);
    let scalars = match atomic {
        And | Or | Xor | CompareExchange => integers,
        _ => integers.and(Scalars::FLOATS),
    };
    let result = if matches!(atomic, Store) { VOID } else { S };
    row(
        name,
        Signature::of(parameters, result).over(scalars),
        Operation::Atomic(atomic),
    )
}

const fn on_halves(
    name: &'static str,
    atomic: Atomic,
    parameters: &'static [Pattern],
    result: Pattern,
) -> Row {
    row(
        name,
        Signature::of(parameters, result).over(Scalars::FLOAT),
        Operation::Atomic(atomic),
    )
}

const HALF2: Pattern = vector(Scalar::F16, 2);
const HALF4: Pattern = vector(Scalar::F16, 4);
const ON_MEMORY: &[Pattern] = &[MEMORY, S];
const ON_MEMORY_ORDERED: &[Pattern] = &[MEMORY, S, K, K, K];
const ON_IMAGE: &[Pattern] = &[IMAGE, POSITION, SAMPLE, S];
const ON_IMAGE_ORDERED: &[Pattern] = &[IMAGE, POSITION, SAMPLE, S, K, K, K];
const COMPUTE: Gate = Gate::since(430, 310).or(&[ArbComputeShader]);
const TESSELLATION: Stages = Stages::of(&[Stage::TessControl]);
/// SPV_EXT_split_barrier took these over.
const ARRIVE: Op = Op::ControlBarrierArriveINTEL;
const WAIT: Op = Op::ControlBarrierWaitINTEL;

#[rustfmt::skip]
pub(super) const SECTIONS: &[Section] = &[
    section(Gate::since(430, 310).or(&[ArbShaderStorageBufferObject, ArbComputeShader]), &[
        atomic("atomicAdd", Add, ON_MEMORY),
        atomic("atomicAnd", And, ON_MEMORY),
        atomic("atomicCompSwap", CompareExchange, &[MEMORY, S, S]),
        atomic("atomicExchange", Exchange, ON_MEMORY),
        atomic("atomicMax", Max, ON_MEMORY),
        atomic("atomicMin", Min, ON_MEMORY),
        atomic("atomicOr", Or, ON_MEMORY),
        atomic("atomicXor", Xor, ON_MEMORY),
    ]).ruled_by(check_atomic),
    section(Gate::since(420, 320).or(&[ArbShaderImageLoadStore, OesShaderImageAtomic]), &[
        atomic("imageAtomicAdd", Add, ON_IMAGE),
        atomic("imageAtomicAnd", And, ON_IMAGE),
        atomic("imageAtomicCompSwap", CompareExchange, &[IMAGE, POSITION, SAMPLE, S, S]),
        atomic("imageAtomicExchange", Exchange, ON_IMAGE),
        atomic("imageAtomicMax", Max, ON_IMAGE),
        atomic("imageAtomicMin", Min, ON_IMAGE),
        atomic("imageAtomicOr", Or, ON_IMAGE),
        atomic("imageAtomicXor", Xor, ON_IMAGE),
    ]).ruled_by(check_atomic),
    section(Gate::with(&[KhrMemoryScopeSemantics]), &[
        atomic("atomicAdd", Add, ON_MEMORY_ORDERED),
        atomic("atomicAnd", And, ON_MEMORY_ORDERED),
        atomic("atomicCompSwap", CompareExchange, &[MEMORY, S, S, K, K, K, K, K]),
        atomic("atomicExchange", Exchange, ON_MEMORY_ORDERED),
        atomic("atomicLoad", Load, &[MEMORY, K, K, K]),
        atomic("atomicMax", Max, ON_MEMORY_ORDERED),
        atomic("atomicMin", Min, ON_MEMORY_ORDERED),
        atomic("atomicOr", Or, ON_MEMORY_ORDERED),
        atomic("atomicStore", Store, ON_MEMORY_ORDERED),
        atomic("atomicXor", Xor, ON_MEMORY_ORDERED),
        atomic("imageAtomicAdd", Add, ON_IMAGE_ORDERED),
        atomic("imageAtomicAnd", And, ON_IMAGE_ORDERED),
        atomic("imageAtomicCompSwap", CompareExchange, &[IMAGE, POSITION, SAMPLE, S, S, K, K, K, K, K]),
        atomic("imageAtomicExchange", Exchange, ON_IMAGE_ORDERED),
        atomic("imageAtomicLoad", Load, &[IMAGE, POSITION, SAMPLE, K, K, K]),
        atomic("imageAtomicMax", Max, ON_IMAGE_ORDERED),
        atomic("imageAtomicMin", Min, ON_IMAGE_ORDERED),
        atomic("imageAtomicOr", Or, ON_IMAGE_ORDERED),
        atomic("imageAtomicStore", Store, ON_IMAGE_ORDERED),
        atomic("imageAtomicXor", Xor, ON_IMAGE_ORDERED),
    ]).ruled_by(check_ordered_atomic),
    section(Gate::with(&[NvShaderAtomicFp16Vector]), &[
        on_halves("atomicAdd", Add, &[HALF2.place(), HALF2], HALF2),
        on_halves("atomicAdd", Add, &[HALF4.place(), HALF4], HALF4),
        on_halves("atomicExchange", Exchange, &[HALF2.place(), HALF2], HALF2),
        on_halves("atomicExchange", Exchange, &[HALF4.place(), HALF4], HALF4),
        on_halves("atomicMax", Max, &[HALF2.place(), HALF2], HALF2),
        on_halves("atomicMax", Max, &[HALF4.place(), HALF4], HALF4),
        on_halves("atomicMin", Min, &[HALF2.place(), HALF2], HALF2),
        on_halves("atomicMin", Min, &[HALF4.place(), HALF4], HALF4),
        on_halves("imageAtomicAdd", Add, &[IMAGE, POSITION, SAMPLE, HALF2], HALF2),
        on_halves("imageAtomicAdd", Add, &[IMAGE, POSITION, SAMPLE, HALF4], HALF4),
        on_halves("imageAtomicExchange", Exchange, &[IMAGE, POSITION, SAMPLE, HALF2], HALF2),
        on_halves("imageAtomicExchange", Exchange, &[IMAGE, POSITION, SAMPLE, HALF4], HALF4),
        on_halves("imageAtomicMax", Max, &[IMAGE, POSITION, SAMPLE, HALF2], HALF2),
        on_halves("imageAtomicMax", Max, &[IMAGE, POSITION, SAMPLE, HALF4], HALF4),
        on_halves("imageAtomicMin", Min, &[IMAGE, POSITION, SAMPLE, HALF2], HALF2),
        on_halves("imageAtomicMin", Min, &[IMAGE, POSITION, SAMPLE, HALF4], HALF4),
    ]).ruled_by(|checker, site| image_rules::check_access(checker, site, true, true)),
    section(Gate::with(&[KhrMemoryScopeSemantics]), &[
        with("controlBarrier", Signature::of(&[K, K, K, K], VOID), ordered_barrier, Op::ControlBarrier),
        with("memoryBarrier", Signature::of(&[K, K, K], VOID), ordered_barrier, Op::MemoryBarrier),
    ]).ruled_by(check_ordered_barrier),
    section(Gate::with(&[ExtSplitBarrier]), &[
        with("controlBarrierArrive", Signature::of(&[], VOID), half_barrier, ARRIVE),
        with("controlBarrierArrive", Signature::of(&[K, K, K, K], VOID), half_barrier, ARRIVE),
        with("controlBarrierWait", Signature::of(&[], VOID), half_barrier, WAIT),
        with("controlBarrierWait", Signature::of(&[K, K, K, K], VOID), half_barrier, WAIT),
    ]).within(WITH_WORKGROUPS).ruled_by(check_ordered_barrier),
    section(Gate::since(400, 310).or(&[ArbShaderImageLoadStore]), &[
        Barrier::new(Scope::Device, ALL_MEMORY).row("memoryBarrier"),
    ]),
    section(Gate::since(420, 310).or(&[ArbComputeShader]), &[
        Barrier::new(Scope::Device, BUFFERS).row("memoryBarrierBuffer"),
        Barrier::new(Scope::Device, IMAGES).row("memoryBarrierImage"),
    ]),
    section(COMPUTE, &[
        Barrier::new(Scope::Workgroup, SHARED).waiting_for(Scope::Workgroup).row("barrier"),
        Barrier::new(Scope::Workgroup, ALL_MEMORY).row("groupMemoryBarrier"),
        Barrier::new(Scope::Device, SHARED).row("memoryBarrierShared"),
    ]).within(WITH_WORKGROUPS),
    section(Gate::OPEN, &[
        expand("barrier", Signature::of(&[], VOID), patch_barrier),
    ]).within(TESSELLATION).ruled_by(stages::check_unconditional),
];

fn check_atomic(checker: &mut Checker, site: &Site) {
    let (Operation::Atomic(atomic), binding) = (site.overload.row.operation, site.overload.binding)
    else {
        return;
    };
    if binding.image.is_some() {
        image_rules::check_access(checker, site, atomic != Store, atomic != Load);
    }
    let extensions: &[_] = match (binding.scalar, atomic, binding.image) {
        (Scalar::I32 | Scalar::U32, ..) | (Scalar::F32, Exchange, Some(_)) => return,
        (Scalar::I64 | Scalar::U64, _, Some(_)) => &[ExtShaderImageInt64],
        (Scalar::I64 | Scalar::U64, ..) => &[
            ExtShaderAtomicInt64,
            NvShaderAtomicInt64,
            KhrMemoryScopeSemantics,
        ],
        (Scalar::F16, ..) | (_, Min | Max, _) => &[ExtShaderAtomicFloat2],
        _ => &[ExtShaderAtomicFloat],
    };
    if !checker.is_open(Gate::with(extensions)) {
        let what = format!(
            "`{}` on `{}`",
            site.name(),
            checker.type_name(Type::scalar(binding.scalar))
        );
        checker.require(Gate::with(extensions), &what, site.span);
    }
}

fn check_ordered_atomic(checker: &mut Checker, site: &Site) {
    check_atomic(checker, site);
    let (ordered, count) = match site.overload.row.operation {
        Operation::Atomic(Load) => (Ordered::Load, 3),
        Operation::Atomic(Store) => (Ordered::Store, 3),
        Operation::Atomic(CompareExchange) => (Ordered::Update, 5),
        _ => (Ordered::Update, 3),
    };
    ordering::check(
        checker,
        ordered,
        &site.arguments[site.arguments.len() - count..],
    );
}

fn check_ordered_barrier(checker: &mut Checker, site: &Site) {
    let ordered = match site.overload.row.operation {
        Operation::With(_, ARRIVE) => Ordered::Arrive,
        Operation::With(_, WAIT) => Ordered::Wait,
        Operation::With(_, Op::ControlBarrier) => Ordered::ControlBarrier,
        _ => Ordered::MemoryBarrier,
    };
    if let Some(ordering) = site.arguments.last_chunk::<3>() {
        ordering::check(checker, ordered, ordering);
    }
}

/// Without arguments, the two halves do what `barrier` does.
fn half_barrier(call: &mut Call, op: Op) -> ExprId {
    call.use_extension("SPV_EXT_split_barrier");
    call.use_capability(Capability::SplitBarrierINTEL as u32);
    if call.arguments.is_empty() {
        let order = if op == ARRIVE {
            MemorySemantics::RELEASE
        } else {
            MemorySemantics::ACQUIRE
        };
        let numbers = [
            Scope::Workgroup as u32,
            Scope::Workgroup as u32,
            SHARED.bits(),
            order.bits(),
        ];
        call.arguments = Few::Four(numbers.map(|number| call.literal(number.into(), Type::INT)));
    }
    ordered_barrier(call, op)
}

fn ordered_barrier(call: &mut Call, op: Op) -> ExprId {
    let mut values = call.arguments.to_vec();
    let pair = values.split_off(values.len() - 2);
    values.push(semantics(call, pair[0], pair[1]));
    call.core(op, &values, Type::Void)
}

fn patch_barrier(call: &mut Call) -> ExprId {
    call.cx.module.patch_barrier(call.span)
}
