//! The methods of structured, append and consume buffers.

use super::{Section, anywhere};
use crate::check::builtin::atomic::{self, Atomic};
use crate::check::builtin::pattern::*;
use crate::check::builtin::{Call, Row, element, expand};
use crate::check::messages::unsupported;
use crate::layout::{Layouts, Packing};
use crate::tree::BufferKind::{Append, Consume, Structured};
use crate::tree::{BinaryOp, Buffer, ExprId, ExprKind, Type, Types};

/// A parameter that takes the buffers whose details match the pattern.
macro_rules! buffers {
    ($name:literal, $details:pat) => {
        such(&Class {
            name: $name,
            test: |types, ty| matches!(ty, Type::Buffer(id) if matches!(types.buffers[id], $details)),
        })
    };
}
pub(super) use buffers;

const INDEXED: Pattern = buffers!(
    "StructuredBuffer",
    Buffer {
        kind: Structured,
        ..
    }
);
const COUNTED: Pattern = buffers!(
    "RWStructuredBuffer",
    Buffer {
        kind: Structured,
        is_writable: true,
        ..
    }
);
const APPENDED: Pattern = buffers!("AppendStructuredBuffer", Buffer { kind: Append, .. });
const CONSUMED: Pattern = buffers!("ConsumeStructuredBuffer", Buffer { kind: Consume, .. });
const ANY: Pattern = buffers!(
    "StructuredBuffer",
    Buffer {
        kind: Structured | Append | Consume,
        ..
    }
);

#[rustfmt::skip]
pub(super) const METHODS: &[Section] = &[anywhere(&[
    expand("Append", Signature::of(&[APPENDED, ELEMENT], VOID), append),
    expand("Consume", Signature::of(&[CONSUMED], ELEMENT), consume),
    expand("DecrementCounter", Signature::of(&[COUNTED], UINT), decrement),
    expand("GetDimensions", Signature::of(&[ANY, UINT.out(), UINT.out()], VOID), measure),
    expand("IncrementCounter", Signature::of(&[COUNTED], UINT), |call| add_to_counter(call, 1.0)),
    expand("Load", Signature::of(&[INDEXED, UINT], ELEMENT), |call| element_at(call, call.arguments[1])),
    with_status("Load", &[INDEXED, UINT, UINT.out()]),
])];

/// Vulkan tells only of images whether what is read is resident.
pub(super) const fn with_status(name: &'static str, parameters: &'static [Pattern]) -> Row {
    expand(name, Signature::of(parameters, VOID), |call| {
        call.fail(unsupported("the status of a load from a buffer", call.span))
    })
}

fn element_at(call: &mut Call, index: ExprId) -> ExprId {
    element(&mut call.cx.module, call.arguments[0], index, call.span)
}

/// Yields the old count.
fn add_to_counter(call: &mut Call, amount: f64) -> ExprId {
    let counter = call
        .cx
        .module
        .add(ExprKind::Counter(call.arguments[0]), Type::INT, call.span);
    let amount = call.literal(amount, Type::INT);
    let old = atomic::build(call, Atomic::Add, counter, &[amount], &[]);
    call.cx.module.coerce(old, Type::UINT)
}

/// Yields the new count.
fn decrement(call: &mut Call) -> ExprId {
    let old = add_to_counter(call, -1.0);
    call.by(BinaryOp::Subtract, old, 1.0)
}

fn append(call: &mut Call) -> ExprId {
    let [_, value] = call.held();
    let index = add_to_counter(call, 1.0);
    let place = element_at(call, index);
    call.write(place, value);
    call.nothing()
}

fn consume(call: &mut Call) -> ExprId {
    call.hold();
    let index = decrement(call);
    let last = element_at(call, index);
    call.bind(last)
}

/// How many elements or words the first argument has.
pub(super) fn length(call: &mut Call) -> ExprId {
    let block = call.cx.module.contents(call.arguments[0], call.span);
    let elements = call.part(block, 0);
    call.cx
        .module
        .add(ExprKind::Length(elements), Type::UINT, call.span)
}

fn stride(types: &Types, ty: Type) -> u32 {
    let Type::Buffer(id) = ty else {
        unreachable!("the row takes a buffer")
    };
    let Buffer { block, rule, .. } = types.buffers[id];
    Layouts::default().fields(types, block, Packing::new(rule))[0]
        .layout
        .stride
}

fn measure(call: &mut Call) -> ExprId {
    let [buffer, count_place, stride_place] = call.held();
    let (count, stride) = (
        length(call),
        call.uint(stride(&call.cx.module.types, call.ty(buffer))),
    );
    call.write(count_place, count);
    call.write(stride_place, stride);
    call.nothing()
}
