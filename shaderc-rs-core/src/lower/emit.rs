//! Appends instructions to the current function.

use ::spirv::{LoopControl, Op as Spv, SelectionControl};

use super::Lowerer;
use crate::arena::List;
use crate::ir::{ConstantId, Flags, Inlined, Inst, InstId, Op, Operand, Type, TypeId, Value};
use crate::opcode::Precision;
use crate::source::Symbol;

pub(super) const TRUE: Value = Value::Constant(ConstantId::TRUE);
pub(super) const FALSE: Value = Value::Constant(ConstantId::FALSE);

impl Lowerer<'_> {
    /// Where the operands of the next instruction begin, for those that push them one by one.
    #[inline(always)]
    pub(super) fn begin(&self) -> usize {
        self.body.operands.len()
    }

    #[inline(always)]
    pub(super) fn push(&mut self, operand: Operand) {
        self.body.operands.push(operand);
    }

    /// Appends an instruction with the operands that were pushed since `begin`.
    pub(super) fn end(&mut self, op: Op, ty: TypeId, begin: usize, flags: Flags) -> Value {
        Value::Local(self.body.push(Inst {
            op,
            ty,
            operands: self.body.operands.since(begin),
            flags,
            inlined: Inlined::NOT,
            span: self.span,
        }))
    }

    /// An empty vector, for operands whose evaluation adds instructions.
    pub(super) fn spare_operands(&mut self) -> Vec<Operand> {
        let mut operands = self.body.spare_operands.pop().unwrap_or_default();
        operands.clear();
        operands
    }

    /// Adds a parameter or a variable.
    pub(super) fn at_top(&mut self, op: Op, ty: TypeId, flags: Flags) -> Value {
        Value::Local(self.body.push_to_prologue(Inst {
            op,
            ty,
            operands: List::EMPTY,
            flags,
            inlined: Inlined::NOT,
            span: self.span,
        }))
    }

    pub(super) fn emit(&mut self, op: Op, ty: TypeId, mut operands: &[Operand]) -> Value {
        if self.is_specializing
            && let Op::Core(op) = op
        {
            return Value::Constant(self.ir.constants.operation(ty, op, operands));
        }
        let flags = if self.spreads_precision {
            self.precision(op, ty, operands)
        } else {
            Flags::NONE
        };
        let begin = self.begin();
        while let [operand, rest @ ..] = operands {
            self.push(*operand);
            operands = rest;
        }
        self.end(op, ty, begin, flags)
    }

    #[inline(always)]
    pub(super) fn emit1(&mut self, op: Spv, ty: TypeId, operand: Value) -> Value {
        self.emit(Op::Core(op), ty, &[Operand::Value(operand)])
    }

    pub(super) fn emit2(&mut self, op: Spv, ty: TypeId, left: Value, right: Value) -> Value {
        let (left, right) = (Operand::Value(left), Operand::Value(right));
        if self.is_specializing || self.spreads_precision {
            return self.emit(Op::Core(op), ty, &[left, right]);
        }
        let begin = self.begin();
        self.push(left);
        self.push(right);
        self.end(Op::Core(op), ty, begin, Flags::NONE)
    }

    pub(super) fn emit3(&mut self, op: Spv, ty: TypeId, [a, b, c]: [Value; 3]) -> Value {
        self.emit(
            Op::Core(op),
            ty,
            &[Operand::Value(a), Operand::Value(b), Operand::Value(c)],
        )
    }

    /// Appends a marker or a terminator.
    pub(super) fn control(&mut self, op: Op, operands: &[Operand]) {
        self.emit(op, TypeId::VOID, operands);
        self.body.is_open = !op.is_terminator();
    }

    /// Ends the current block, unless it has ended. Tells whether it did.
    pub(super) fn leave(&mut self, exit: Op) -> bool {
        let was_open = self.body.is_open;
        if was_open {
            self.control(exit, &[]);
        }
        was_open
    }

    pub(super) fn open_if(&mut self, condition: Value, control: SelectionControl) {
        self.control(Op::If(control), &[Operand::Value(condition)]);
    }

    /// Ends the first block of an `If` that yields a value.
    pub(super) fn yield_else(&mut self, value: Value) {
        self.control(Op::ExitIf, &[Operand::Value(value)]);
        self.control(Op::Else, &[]);
    }

    /// Ends the second, and gives the value of whichever ran.
    pub(super) fn yield_end(&mut self, value: Value) -> Value {
        let ty = self.type_of(value);
        self.control(Op::ExitIf, &[Operand::Value(value)]);
        self.control(Op::End, &[]);
        self.emit(Op::Param(Symbol::EMPTY), ty, &[])
    }

    /// Ends an `If` that has nothing in its second block.
    pub(super) fn end_without_else(&mut self) {
        self.leave(Op::ExitIf);
        self.control(Op::Else, &[]);
        self.control(Op::ExitIf, &[]);
        self.control(Op::End, &[]);
    }

    /// Runs `body` for each `uint` below `count`, which is at least 1.
    pub(super) fn repeat(&mut self, count: Value, body: &mut dyn FnMut(&mut Self, Value)) {
        let [zero, one] = [self.uint(0), self.uint(1)];
        self.control(Op::Loop(LoopControl::NONE), &[Operand::Value(zero)]);
        let index = self.emit(Op::Param(Symbol::EMPTY), TypeId::UINT, &[]);
        body(self, index);
        self.control(Op::Continue, &[]);
        self.control(Op::Continuing, &[]);
        let next = self.emit2(Spv::IAdd, TypeId::UINT, index, one);
        let again = self.emit2(Spv::ULessThan, TypeId::BOOL, next, count);
        self.control(Op::Repeat, &[Operand::Value(again), Operand::Value(next)]);
        self.control(Op::End, &[]);
    }

    pub(super) fn type_of(&self, value: Value) -> TypeId {
        match value {
            Value::Local(inst) => self.body.inst(inst).ty,
            Value::Constant(constant) => self.ir.constants[constant].ty,
            Value::Global(global) => self.ir.globals[global].ty,
        }
    }

    pub(super) fn flags_of(&self, value: Value) -> Flags {
        match value {
            Value::Local(inst) => self.body.inst(inst).flags,
            _ => Flags::NONE,
        }
    }

    pub(super) fn add_flags(&mut self, inst: InstId, flags: Flags) {
        let inst = self.body.inst_mut(inst);
        inst.flags = inst.flags.with(flags);
    }

    /// GLSL's rule: an operation has the highest precision of its operands, where constants have
    /// none; and a texel has its image's. Any other result is left at full precision.
    fn precision(&self, op: Op, ty: TypeId, operands: &[Operand]) -> Flags {
        let deciding = match op.row().precision {
            Precision::Full => return Flags::NONE,
            Precision::OfAll => operands,
            Precision::OfFirst => &operands[..1],
            Precision::OfAllButFirst => &operands[1..],
        };
        let types = &self.ir.types;
        let can_be_relaxed = matches!(
            types[types.scalar(ty)],
            Type::Float { bits: 32, .. }
                | Type::Int { bits: 32, .. }
                | Type::Image(_)
                | Type::SampledImage(_)
        );
        let mut flags = Flags::NONE;
        for operand in deciding {
            if let Operand::Value(value @ Value::Local(_)) = *operand {
                if !can_be_relaxed || !self.flags_of(value).has(Flags::RELAXED) {
                    return Flags::NONE;
                }
                flags = Flags::RELAXED;
            }
        }
        flags
    }
}
