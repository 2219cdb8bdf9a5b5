//! Copies a function into a new one. For passes that add instructions.

use ::spirv::Op as Spv;

use super::{Edge, FALSE, Outline, PerInst};
use crate::arena::{Arena, List};
use crate::ir::{Flags, Function, Inlined, Inst, InstId, Module, Op, Operand, TypeId, Value};
use crate::source::Span;

/// A function that is being read, and what has become of its values.
pub(in crate::passes) struct Source<'a> {
    pub(in crate::passes) function: &'a Function,
    values: PerInst<Value>,
}

impl<'a> Source<'a> {
    pub(in crate::passes) fn new(function: &'a Function) -> Self {
        Self {
            function,
            values: PerInst::new(function, FALSE),
        }
    }
}

/// Ids and operand lists that it takes are the old function's. Values that it takes and gives are
/// the new one's, but for the argument of [`value`](Self::value).
pub(in crate::passes) struct Rewriter<'a, 'm> {
    pub(in crate::passes) module: &'m mut Module,
    pub(in crate::passes) old: Source<'a>,
    pub(in crate::passes) new: Function,
    /// Of the instruction last visited. What is emitted stands at the same place in the source.
    span: Span,
    inlined: Inlined,
}

impl<'a, 'm> Rewriter<'a, 'm> {
    pub(in crate::passes) fn new(module: &'m mut Module, old: &'a Function) -> Self {
        let body = Arena::with_capacity(old.body.len());
        let operands = Arena::with_capacity(old.operands.len());
        let new = Function {
            body,
            operands,
            ..*old
        };
        Self {
            module,
            old: Source::new(old),
            new,
            span: old.span,
            inlined: Inlined::NOT,
        }
    }

    #[inline(always)]
    pub(in crate::passes) fn visit(&mut self, id: InstId) -> Inst {
        let inst = self.old.function.body[id];
        self.span = inst.span;
        self.inlined = inst.inlined;
        inst
    }

    #[inline(always)]
    pub(in crate::passes) fn value(&self, old: Value) -> Value {
        match old {
            Value::Local(id) => self.old.values[id],
            _ => old,
        }
    }

    /// The new value of an old instruction's operand.
    #[inline]
    pub(in crate::passes) fn argument(&self, inst: Inst, position: usize) -> Value {
        self.value(super::argument(self.old.function, inst, position))
    }

    /// The new values of old operands, which are all values.
    pub(in crate::passes) fn values(&self, operands: &[Operand]) -> Vec<Value> {
        operands
            .iter()
            .map(|&old| self.value(super::value(old)))
            .collect()
    }

    /// The new values of an old instruction's operands, which are all values.
    pub(in crate::passes) fn arguments(&self, inst: Inst) -> Vec<Value> {
        self.values(&self.old.function.operands[inst.operands])
    }

    /// An old instruction's operands, with new values.
    pub(in crate::passes) fn operands(&self, inst: Inst) -> Vec<Operand> {
        let renew = |&old: &Operand| {
            old.as_value()
                .map_or(old, |old| Operand::Value(self.value(old)))
        };
        self.old.function.operands[inst.operands]
            .iter()
            .map(renew)
            .collect()
    }

    /// Copies the function's own parameters, and returns the position after them.
    pub(in crate::passes) fn copy_params(&mut self) -> usize {
        let mut end = 0;
        for param in self.old.function.params_at(0) {
            self.copy(param);
            end = param.index() + 1;
        }
        end
    }

    /// Lets `value` stand for an old instruction.
    pub(in crate::passes) fn bind(&mut self, id: InstId, mut value: Value) {
        if self.old.function.body[id].flags.has(Flags::NON_UNIFORM) {
            value = self.non_uniform(value);
        }
        self.old.values[id] = value;
    }

    pub(in crate::passes) fn non_uniform(&mut self, value: Value) -> Value {
        let copy = self.core(Spv::CopyObject, self.type_of(value), &[value]);
        self.flag(copy, Flags::NON_UNIFORM)
    }

    /// Adds flags to a value that was just emitted.
    pub(in crate::passes) fn flag(&mut self, value: Value, flags: Flags) -> Value {
        if let Value::Local(id) = value {
            self.new.body[id].flags = self.new.body[id].flags.with(flags);
        }
        value
    }

    #[inline]
    fn copy_operands(&mut self, list: List<Operand>) {
        let mut operands = &self.old.function.operands[list];
        while let [operand, rest @ ..] = operands {
            self.new.operands.push(match *operand {
                Operand::Value(old) => Operand::Value(self.value(old)),
                other => other,
            });
            operands = rest;
        }
    }

    /// Appends `inst` with the operands pushed since `start`, in place of `id`.
    #[inline]
    fn finish_copy(&mut self, id: InstId, inst: Inst, start: usize) {
        let operands = self.new.operands.since(start);
        self.old.values[id] = Value::Local(self.new.body.push(Inst { operands, ..inst }));
    }

    pub(in crate::passes) fn copy(&mut self, id: InstId) {
        self.copy_as(id, self.old.function.body[id]);
    }

    /// Copies an instruction with another operation, type or part of its operands.
    pub(in crate::passes) fn copy_as(&mut self, id: InstId, inst: Inst) {
        if !matches!(inst.op, Op::Nop) {
            let start = self.new.operands.len();
            self.copy_operands(inst.operands);
            self.finish_copy(id, inst, start);
        }
    }

    /// Copies an instruction whose edges carry more: the values that `more` adds come first.
    pub(in crate::passes) fn copy_carrying(
        &mut self,
        id: InstId,
        outline: &Outline,
        more: &dyn Fn(Edge, &mut Arena<Operand>),
    ) {
        let inst = self.old.function.body[id];
        let edges = outline.edges(self.old.function, id);
        if edges[0].is_none() {
            return self.copy(id);
        }
        let start = self.new.operands.len();
        self.copy_operands(outline.own_operands(self.old.function, id));
        for edge in edges.into_iter().flatten() {
            more(edge, &mut self.new.operands);
            self.copy_operands(edge.values);
        }
        self.finish_copy(id, inst, start);
    }

    pub(in crate::passes) fn emit_with(
        &mut self,
        op: Op,
        ty: TypeId,
        operands: &[Operand],
    ) -> Value {
        let id = self.new.push(op, ty, operands, self.span);
        self.new.body[id].inlined = self.inlined;
        Value::Local(id)
    }

    pub(in crate::passes) fn emit(&mut self, op: Op, ty: TypeId, values: &[Value]) -> Value {
        let start = self.new.operands.len();
        for &value in values {
            self.new.operands.push(Operand::Value(value));
        }
        let operands = self.new.operands.since(start);
        Value::Local(self.new.body.push(Inst {
            op,
            ty,
            operands,
            flags: Flags::NONE,
            inlined: self.inlined,
            span: self.span,
        }))
    }

    #[inline]
    pub(in crate::passes) fn type_of(&self, value: Value) -> TypeId {
        self.module.type_of(&self.new, value)
    }
}

/// Copies a function, but for the instructions for which `replace` emits something else and gives
/// the value that stands for them. Returns whether there were any.
pub(in crate::passes) fn rewrite_each(
    module: &mut Module,
    function: &mut Function,
    replace: &mut dyn FnMut(&mut Rewriter, Inst) -> Option<Value>,
) -> bool {
    let mut out = Rewriter::new(module, function);
    let mut changed = false;
    for id in function.body.ids() {
        let inst = out.visit(id);
        let replacement = replace(&mut out, inst);
        match replacement {
            Some(value) => out.bind(id, value),
            None => out.copy(id),
        }
        changed |= replacement.is_some();
    }
    *function = out.new;
    changed
}
