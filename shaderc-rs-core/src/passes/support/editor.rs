//! Changes a function in place. For passes that only delete, replace and alter instructions.

use ::spirv::Op as Spv;

use super::PerInst;
use crate::arena::List;
use crate::hash::Set;
use crate::ir::{Flags, Function, Inst, InstId, Module, Op, Operand, TypeId, Value};

/// A pass must [`visit`](Self::visit) every instruction that it keeps, in order.
pub(in crate::passes) struct Editor<'a> {
    pub(in crate::passes) module: &'a mut Module,
    pub(in crate::passes) function: &'a mut Function,
    pub(in crate::passes) changed: bool,
    replacements: PerInst<Option<Value>>,
    /// The values that the user decorated.
    decorated: Set<Value>,
}

impl<'a> Editor<'a> {
    pub(in crate::passes) fn new(module: &'a mut Module, function: &'a mut Function) -> Self {
        let mut decorated = Set::default();
        for inst in function.body.as_slice() {
            if let Op::Core(Spv::Decorate | Spv::DecorateId | Spv::DecorateString) = inst.op {
                decorated.extend(function.operands[inst.operands][0].as_value());
            }
        }
        Self {
            module,
            function,
            changed: false,
            replacements: PerInst::UNFILLED,
            decorated,
        }
    }

    /// Brings an instruction's operands up to date.
    #[inline]
    pub(in crate::passes) fn visit(&mut self, id: InstId) -> Inst {
        let inst = self.function.body[id];
        if !self.replacements.is_filled() {
            return inst;
        }
        let mut operands = &mut self.function.operands[inst.operands];
        while let [operand, rest @ ..] = operands {
            if let Operand::Value(Value::Local(old)) = *operand
                && let Some(new) = self.replacements[old]
            {
                *operand = Operand::Value(new);
            }
            operands = rest;
        }
        inst
    }

    /// Whether an instruction must stay as it is, because the user gave it a meaning of their own.
    #[inline]
    pub(in crate::passes) fn is_pinned(&self, id: InstId) -> bool {
        !self.decorated.is_empty() && self.decorated.contains(&Value::Local(id))
    }

    /// Makes later instructions use `value` instead. A parameter stays for `dead_code` to remove.
    pub(in crate::passes) fn replace(&mut self, id: InstId, value: Value) {
        let inst = self.function.body[id];
        let loses_non_uniform = inst.flags.has(Flags::NON_UNIFORM)
            && matches!(value, Value::Local(other)
                if !self.function.body[other].flags.has(Flags::NON_UNIFORM));
        match inst.op {
            Op::Param(_) | Op::Core(Spv::CopyObject) if loses_non_uniform => return,
            _ if loses_non_uniform => return self.make_copy(id, Operand::Value(value)),
            Op::Param(_) => self.changed = true,
            _ => self.delete(id),
        }
        if !self.replacements.is_filled() {
            self.replacements = PerInst::new(self.function, None);
        }
        self.replacements[id] = Some(value);
    }

    pub(in crate::passes) fn is_replaced(&self, id: InstId) -> bool {
        self.replacements.is_filled() && self.replacements[id].is_some()
    }

    /// Gives an instruction another operation. Its type and flags stay.
    pub(in crate::passes) fn alter(&mut self, id: InstId, op: Op, operands: &[Operand]) {
        let operands = self.function.operands.push_all(operands);
        let inst = &mut self.function.body[id];
        (inst.op, inst.operands) = (op, operands);
        self.changed = true;
    }

    pub(in crate::passes) fn make_copy(&mut self, id: InstId, of: Operand) {
        self.alter(id, Op::Core(Spv::CopyObject), &[of]);
    }

    pub(in crate::passes) fn delete(&mut self, id: InstId) {
        let inst = &mut self.function.body[id];
        self.changed |= !matches!(inst.op, Op::Nop);
        (inst.op, inst.ty, inst.operands) = (Op::Nop, TypeId::VOID, List::EMPTY);
    }

    /// Deletes from `first` up to `end`, which stays.
    pub(in crate::passes) fn delete_from(&mut self, first: InstId, end: InstId) {
        for position in first.index()..end.index() {
            self.delete(InstId::new(position));
        }
    }

    #[inline]
    pub(in crate::passes) fn type_of(&self, value: Value) -> TypeId {
        self.module.type_of(self.function, value)
    }
}
