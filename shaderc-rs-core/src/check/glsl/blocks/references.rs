//! Buffer references (GL_EXT_buffer_reference and its two sequels).

use ::spirv::{Op, StorageClass};

use crate::arena::Id;
use crate::check::glsl::Extension::{ExtBufferReference2, ExtBufferReferenceUvec2};
use crate::check::glsl::meaning::Meaning;
use crate::check::glsl::qualifiers::layout::Stated;
use crate::check::glsl::{Checker, Gate, messages};
use crate::layout::Packing;
use crate::source::Span;
use crate::syntax::{BinaryOp as Written, Name};
use crate::tree::{
    BinaryOp, Buffer, BufferKind, ExprId, ExprKind, LayoutRule, Opcode, Operand, Scalar, Shape,
    StructId, Type,
};

pub(crate) const DEFAULT_ALIGNMENT: u32 = 16;
const ADDRESS: Type = Type::scalar(Scalar::U64);
const HALVES: Type = Type::vector(Scalar::U32, 2);

impl Checker<'_> {
    /// The reference type of this name, declared now unless it was announced before.
    pub(crate) fn announce_reference(&mut self, name: Name) -> Id<Buffer> {
        if let Some(&mut Meaning::Type(Type::Buffer(id), first)) = self.scopes.get_here(name.symbol)
            && self.is_announced_only(id)
        {
            if let Some(model) = &mut self.cx.model {
                model.redeclare(name.span, first);
            }
            return id;
        }
        let types = &mut self.cx.module.types;
        let block = types.declare_struct(name.symbol, true, name.span);
        let id = types.buffers.intern(Buffer {
            block,
            class: StorageClass::PhysicalStorageBuffer,
            rule: LayoutRule::Std430,
            kind: BufferKind::Reference {
                alignment: DEFAULT_ALIGNMENT,
            },
            is_writable: true,
        });
        self.declare(name, Meaning::Type(Type::Buffer(id), name.span));
        id
    }

    fn is_announced_only(&self, id: Id<Buffer>) -> bool {
        let types = &self.cx.module.types;
        types.structs[types.buffers[id].block].members.is_empty()
    }

    /// An address must be aligned for every scalar behind it.
    pub(crate) fn check_reference_alignment(&mut self, block: StructId, stated: Stated) {
        let types = &self.cx.module.types;
        for member in &types.structs[block].members {
            let packing = Packing::new(LayoutRule::Scalar);
            let least = self.buffers.layouts.of(types, member.ty, packing).align;
            if !member.ty.is_error() && stated.value < least {
                let problem = messages::reference_alignment(least, stated.name.span);
                let reason = format!("this holds a scalar of {least} bytes");
                return self.cx.report(problem.label(member.span, reason));
            }
        }
    }

    /// A constructor that makes or takes an address. `None` if this is none.
    pub(crate) fn address_cast(&mut self, ty: Type, value: ExprId, span: Span) -> Option<ExprId> {
        let from = self.cx.ty(value);
        let types = &self.cx.module.types;
        let op = match (from, ty) {
            (ADDRESS | HALVES, Type::AccelerationStructure) => {
                Op::ConvertUToAccelerationStructureKHR
            }
            (Type::Buffer(_), _) if !types.is_reference(from) => return None,
            (Type::Buffer(_), Type::Buffer(_)) if from == ty => {
                return Some(self.cx.module.sequence(&[value], span));
            }
            (Type::Buffer(_), Type::Buffer(_)) => Op::Bitcast,
            (Type::Buffer(_), ADDRESS) => Op::ConvertPtrToU,
            (ADDRESS, Type::Buffer(_)) => Op::ConvertUToPtr,
            (Type::Buffer(_), HALVES) | (HALVES, Type::Buffer(_)) => {
                self.require(
                    Gate::with(&[ExtBufferReferenceUvec2]),
                    "an address in a `uvec2`",
                    span,
                );
                Op::Bitcast
            }
            _ => return None,
        };
        Some(self.cast(op, value, ty, span))
    }

    /// A reference that is made from a number gives that back, so that the size of a block,
    /// `uint64_t(Block(0ul) + 1)`, is a constant.
    fn cast(&mut self, op: Op, value: ExprId, ty: Type, span: Span) -> ExprId {
        let module = &self.cx.module;
        if let ExprKind::Instruction {
            opcode: Opcode::Core(Op::ConvertUToPtr),
            operands,
        } = module.exprs[value].kind
            && let [Operand::Value(address)] = module.operands[operands]
            && module.constant_value(address).is_some()
        {
            match ty {
                ADDRESS => return address,
                Type::Buffer(_) => return self.cast(Op::ConvertUToPtr, address, ty, span),
                _ => {}
            }
        }

        self.cx
            .module
            .instruction(Opcode::Core(op), &[Operand::Value(value)], ty, span)
    }

    /// `reference + n`, `n + reference`, `reference - n` and the distance of two references, all
    /// counted in blocks. `None` for anything else.
    pub(crate) fn reference_arithmetic(
        &mut self,
        kind: Written,
        left: ExprId,
        right: ExprId,
        span: Span,
    ) -> Option<ExprId> {
        let (a, b) = (self.cx.ty(left), self.cx.ty(right));
        let is_count =
            |ty| matches!(ty, Type::Numeric(scalar, Shape::Scalar) if scalar.is_integer());
        let (op, id) = match (kind, a, b) {
            (Written::Add, Type::Buffer(id), count) | (Written::Add, count, Type::Buffer(id))
                if is_count(count) =>
            {
                (BinaryOp::Add, id)
            }
            (Written::Subtract, Type::Buffer(id), _) if is_count(b) || a == b => {
                (BinaryOp::Subtract, id)
            }
            _ => return None,
        };
        let size = self.referent_size(id)?;
        self.require(
            Gate::with(&[ExtBufferReference2]),
            "arithmetic on a reference",
            span,
        );
        let size = self
            .cx
            .module
            .literal(size.into(), Type::scalar(Scalar::I64), span);
        let [left, right] = [left, right].map(|operand| {
            if !is_count(self.cx.ty(operand)) {
                return self.cast(Op::ConvertPtrToU, operand, ADDRESS, span);
            }
            let module = &mut self.cx.module;
            let count = module.convert(operand, Scalar::I64);
            let bytes = module.binary(BinaryOp::Multiply, count, size, span);
            module.convert(bytes, Scalar::U64)
        });
        let result = self.cx.module.binary(op, left, right, span);
        if a != b {
            return Some(self.cast(Op::ConvertUToPtr, result, Type::Buffer(id), span));
        }
        let bytes = self.cx.module.convert(result, Scalar::I64);
        Some(self.cx.module.binary(BinaryOp::Divide, bytes, size, span))
    }

    /// Up to the end of the last member, then aligned. `None` if that has no end.
    fn referent_size(&mut self, id: Id<Buffer>) -> Option<u32> {
        let types = &self.cx.module.types;
        let Buffer {
            block,
            rule,
            kind: BufferKind::Reference { alignment },
            ..
        } = types.buffers[id]
        else {
            return None;
        };
        if self.is_unsized(types.structs[block].members.last()?.ty) {
            return None;
        }
        let last = self
            .buffers
            .layouts
            .fields(types, block, Packing::new(rule))
            .last()?;
        last.offset
            .saturating_add(last.layout.size)
            .checked_next_multiple_of(alignment)
    }
}
