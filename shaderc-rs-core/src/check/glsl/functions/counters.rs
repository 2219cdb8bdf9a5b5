//! The functions of atomic counters (GLSL 4.60, section 8.10).

use ::spirv::Op::{self, *};
use ::spirv::{Capability, MemorySemantics, Scope};

use super::{Gate, Section, section};
use crate::check::builtin::atomic::{BUFFERS, Barrier};
use crate::check::builtin::pattern::*;
use crate::check::builtin::{Call, Row, expand, messages, with};
use crate::check::glsl::Extension::*;
use crate::check::glsl::dialect::api::Api;
use crate::check::glsl::dialect::gate::{COUNTERS, NEVER};
use crate::check::glsl::types::kinds::is_counter;
use crate::tree::{BinaryOp, ExprId, Opcode, Operand, Type};

const COUNTER: Pattern = such(&Class {
    name: "atomic_uint",
    test: is_counter,
})
.place();

/// The operations that came later, under the core's names and under the extension's.
macro_rules! operations {
    ($suffix:literal) => {
        &[
            with_data(concat!("atomicCounterAdd", $suffix), AtomicIAdd),
            with_data(concat!("atomicCounterAnd", $suffix), AtomicAnd),
            with_data(concat!("atomicCounterExchange", $suffix), AtomicExchange),
            with_data(concat!("atomicCounterMax", $suffix), AtomicUMax),
            with_data(concat!("atomicCounterMin", $suffix), AtomicUMin),
            with_data(concat!("atomicCounterOr", $suffix), AtomicOr),
            with_data(concat!("atomicCounterSubtract", $suffix), AtomicISub),
            with_data(concat!("atomicCounterXor", $suffix), AtomicXor),
            with(
                concat!("atomicCounterCompSwap", $suffix),
                Signature::of(&[COUNTER, UINT, UINT], UINT),
                count,
                AtomicCompareExchange,
            ),
        ]
    };
}

const fn with_data(name: &'static str, op: Op) -> Row {
    with(name, Signature::of(&[COUNTER, UINT], UINT), count, op)
}

const OF_COUNTER: Signature = Signature::of(&[COUNTER], UINT);

#[rustfmt::skip]
pub(super) const SECTIONS: &[Section] = &[
    section(COUNTERS, &[
        with("atomicCounter", OF_COUNTER, count, AtomicLoad),
        with("atomicCounterDecrement", OF_COUNTER, count, AtomicIDecrement),
        with("atomicCounterIncrement", OF_COUNTER, count, AtomicIIncrement),
        expand("memoryBarrierAtomicCounter", Signature::of(&[], VOID), barrier),
    ]),
    section(Gate::since(460, NEVER), operations!("")),
    section(Gate::with(&[ArbShaderAtomicCounterOps]), operations!("ARB")),
];

fn count(call: &mut Call, op: Op) -> ExprId {
    let [counter] = call.held();
    let data = call.arguments[1..].to_vec();
    if !data.is_empty() && Api::of(call.cx.options) == Api::OpenGl {
        call.use_capability(Capability::AtomicStorageOps as u32);
        call.use_extension("SPV_KHR_shader_atomic_counter_ops");
    }
    let mut operands = vec![
        Operand::Place(counter),
        Operand::Value(call.uint(Scope::Device as u32)),
    ];
    // A comparison has semantics for either outcome, and takes the new value first.
    let relaxed = Operand::Value(call.uint(0));
    operands.resize(2 + data.len().max(1), relaxed);
    operands.extend(data.into_iter().rev().map(Operand::Value));
    let old = call.instruction(Opcode::Core(op), &operands, Type::UINT);
    match op {
        AtomicIDecrement => call.by(BinaryOp::Subtract, old, 1.0),
        _ => old,
    }
}

fn barrier(call: &mut Call) -> ExprId {
    let storage = match Api::of(call.cx.options) {
        Api::OpenGl => MemorySemantics::ATOMIC_COUNTER_MEMORY,
        Api::Relaxed => BUFFERS,
        Api::Vulkan => {
            let expected = "the OpenGL target or the relaxed rules";
            return call.fail(messages::needs(call.row.name, expected, call.span));
        }
    };
    Barrier::new(Scope::Device, storage).build(call)
}
