//! Atomic operations and barriers.

use ::spirv::{ImageFormat, MemorySemantics, Op, Scope, StorageClass};

use super::pattern::{Kind, Passing};
use super::{Call, image, messages};
use crate::options::Target;
use crate::source::Span;
use crate::tree::{
    BinaryOp, Direction, ExprId, ExprKind, Module, Opcode, Operand, ScalarClass, Shape, Storage,
    Type,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::check) enum Atomic {
    Add,
    Min,
    Max,
    And,
    Or,
    Xor,
    Exchange,
    /// Takes the value to compare with, then the new one.
    CompareExchange,
    Load,
    Store,
}

impl Atomic {
    fn op(self, class: ScalarClass) -> Op {
        use ScalarClass::{Float, Signed};
        match (self, class) {
            (Self::Add, Float) => Op::AtomicFAddEXT,
            (Self::Add, _) => Op::AtomicIAdd,
            (Self::Min, Float) => Op::AtomicFMinEXT,
            (Self::Min, Signed) => Op::AtomicSMin,
            (Self::Min, _) => Op::AtomicUMin,
            (Self::Max, Float) => Op::AtomicFMaxEXT,
            (Self::Max, Signed) => Op::AtomicSMax,
            (Self::Max, _) => Op::AtomicUMax,
            (Self::And, _) => Op::AtomicAnd,
            (Self::Or, _) => Op::AtomicOr,
            (Self::Xor, _) => Op::AtomicXor,
            (Self::Exchange, _) => Op::AtomicExchange,
            (Self::CompareExchange, _) => Op::AtomicCompareExchange,
            (Self::Load, _) => Op::AtomicLoad,
            (Self::Store, _) => Op::AtomicStore,
        }
    }

    pub(in crate::check) fn value_count(self) -> usize {
        match self {
            Self::Load => 0,
            Self::CompareExchange => 2,
            _ => 1,
        }
    }
}

/// The arguments are the memory, as a place, an image with a position or a byte-address buffer
/// with an offset; then the values; then either a scope with pairs of storage and ordering
/// semantics, or a place for the old value.
pub(super) fn call(call: &mut Call, atomic: Atomic) -> ExprId {
    call.hold();
    let (place, next) = match call.parameters[0].kind {
        Kind::Image(_) => image::texel(call),
        Kind::Such(_) => (word_at(call, call.arguments[0], call.arguments[1]), 2),
        _ => (call.arguments[0], 1),
    };
    if !is_usable(call, place, atomic) {
        return call.cx.module.error(call.span);
    }
    let arguments = call.arguments.clone();
    let (values, mut ordering) = arguments[next..].split_at(atomic.value_count());
    let mut out = None;
    if call.parameters[arguments.len() - 1].passing == Passing::Out {
        (out, ordering) = (ordering.first(), &[]);
    }
    let old = build(call, atomic, place, values, ordering);
    match out {
        Some(&out) => call.write(out, old),
        None if call.result == Type::Void => call.effect(old),
        None => return old,
    }
    call.nothing()
}

/// The `uint` at a byte offset of a byte-address buffer.
pub(in crate::check) fn word_at(call: &mut Call, buffer: ExprId, offset: ExprId) -> ExprId {
    let index = call.by(BinaryOp::ShiftRight, offset, 2.0);
    element(&mut call.cx.module, buffer, index, call.span)
}

/// An element of a structured or byte-address buffer.
pub(in crate::check) fn element(
    module: &mut Module,
    buffer: ExprId,
    index: ExprId,
    span: Span,
) -> ExprId {
    let block = module.contents(buffer, span);
    let elements = module.member(block, 0, span);
    module.index(elements, index, span)
}

/// Whether atomic instructions can reach `place`. If not, an error says why.
pub(in crate::check) fn is_usable(call: &mut Call, place: ExprId, atomic: Atomic) -> bool {
    use StorageClass::*;
    let (module, span) = (&call.cx.module, call.span_of(call.arguments[0]));
    let is_shared = match module.exprs[module.root(place)].kind {
        ExprKind::Texel { image, .. } => {
            use ImageFormat::*;
            let Type::Image(id) = module.ty(image) else {
                return false;
            };
            let format = module.types.images[id].format;
            let fits = match module.ty(place).shape() {
                Some(Shape::Vector(2)) => format == Rg16f,
                Some(Shape::Vector(_)) => format == Rgba16f,
                _ => matches!(format, R32i | R32ui | R32f | R64i | R64ui),
            };
            if !fits {
                call.cx.report(messages::atomic_format(span));
                return false;
            }
            true
        }
        ExprKind::Variable(id)
            if module.variables[id].storage == Storage::Parameter(Direction::Reference) =>
        {
            true
        }
        _ => matches!(
            call.storage_class(place),
            Some(StorageBuffer | PhysicalStorageBuffer | Workgroup | TaskPayloadWorkgroupEXT)
        ),
    };
    if !is_shared || matches!(module.exprs[place].kind, ExprKind::BitField { .. }) {
        let error = messages::not_shared_memory(call.row.name, span);
        call.cx.report(error);
        return false;
    }
    atomic == Atomic::Load || call.cx.require_writable(place)
}

/// Yields the old value. Without an `ordering` the operation is relaxed.
pub(in crate::check) fn build(
    call: &mut Call,
    atomic: Atomic,
    place: ExprId,
    values: &[ExprId],
    ordering: &[ExprId],
) -> ExprId {
    build_as(call, atomic, (place, call.ty(place)), values, ordering)
}

/// Likewise, on the bits at `place` as a `ty`.
pub(in crate::check) fn build_as(
    call: &mut Call,
    atomic: Atomic,
    (place, ty): (ExprId, Type),
    values: &[ExprId],
    ordering: &[ExprId],
) -> ExprId {
    call.cx.module.has_punned_atomics |= ty != call.ty(place);
    let scope = match ordering.first() {
        Some(&scope) => Operand::Value(scope),
        None if call.storage_class(place) == Some(StorageClass::Workgroup) => {
            implied(Scope::Workgroup)
        }
        None => implied(Scope::Device),
    };
    let mut operands = vec![Operand::Place(place), scope];
    // A comparison has semantics for when it succeeds, and for when it fails.
    for pair in 0..atomic.value_count().max(1) {
        operands.push(Operand::Value(match ordering.get(1 + 2 * pair..) {
            Some(&[storage, order, ..]) => semantics(call, storage, order),
            _ => call.uint(0),
        }));
    }
    for &value in values.iter().rev() {
        operands.push(Operand::Value(call.cx.module.coerce(value, ty)));
    }
    // The words of a byte-address buffer compare as the value does.
    let scalar = match (atomic, ty) {
        (Atomic::Min | Atomic::Max, _) => call.binding.scalar,
        _ => ty.component().unwrap_or(call.binding.scalar),
    };
    let op = atomic.op(scalar.class());
    let ty = if atomic == Atomic::Store {
        Type::Void
    } else {
        ty
    };
    call.instruction(Opcode::Core(op), &operands, ty)
}

/// SPIR-V's one mask for what GLSL passes as two.
pub(in crate::check) fn semantics(call: &mut Call, storage: ExprId, order: ExprId) -> ExprId {
    call.binary(BinaryOp::Or, storage, order)
}

/// Under the Vulkan memory model, what is meant by the device is the queue family.
fn implied(scope: Scope) -> Operand {
    let vulkan = match scope {
        Scope::Device => Scope::QueueFamily,
        _ => scope,
    };
    Operand::ByModel {
        glsl450: scope as u32,
        vulkan: vulkan as u32,
    }
}

/// Orders accesses to some kinds of memory, and may wait for other invocations.
#[derive(Clone, Copy)]
pub(in crate::check) struct Barrier {
    execution: Option<Scope>,
    memory: Scope,
    storage: MemorySemantics,
}

pub(in crate::check) const BUFFERS: MemorySemantics = MemorySemantics::UNIFORM_MEMORY;
pub(in crate::check) const IMAGES: MemorySemantics = MemorySemantics::IMAGE_MEMORY;
pub(in crate::check) const SHARED: MemorySemantics = MemorySemantics::WORKGROUP_MEMORY;
pub(in crate::check) const ALL_MEMORY: MemorySemantics = BUFFERS.union(IMAGES).union(SHARED);

impl Barrier {
    pub(in crate::check) const fn new(memory: Scope, storage: MemorySemantics) -> Self {
        Self {
            execution: None,
            memory,
            storage,
        }
    }

    pub(in crate::check) const fn waiting_for(mut self, execution: Scope) -> Self {
        self.execution = Some(execution);
        self
    }

    pub(in crate::check) const fn row(self, name: &'static str) -> super::Row {
        let signature = super::Signature::of(&[], super::pattern::VOID);
        super::row(name, signature, super::Operation::Barrier(self))
    }

    pub(in crate::check) fn build(self, call: &mut Call) -> ExprId {
        let mut semantics = self.storage;
        semantics.set(MemorySemantics::ACQUIRE_RELEASE, !self.storage.is_empty());
        if self.storage == ALL_MEMORY && call.cx.options.target == Target::OpenGl {
            semantics |= MemorySemantics::ATOMIC_COUNTER_MEMORY;
        }
        let (memory, semantics) = (
            implied(self.memory),
            Operand::Value(call.uint(semantics.bits())),
        );
        let Some(execution) = self.execution else {
            return call.instruction(
                Opcode::Core(Op::MemoryBarrier),
                &[memory, semantics],
                Type::Void,
            );
        };
        let operands = [
            Operand::Value(call.uint(execution as u32)),
            memory,
            semantics,
        ];
        call.instruction(Opcode::Core(Op::ControlBarrier), &operands, Type::Void)
    }
}
