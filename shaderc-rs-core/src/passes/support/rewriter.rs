//! Copies a function into a new one. For passes that add instructions.

use ::spirv::{Op as Spv, SelectionControl, StorageClass};

use super::{Edge, FALSE, Outline, PerInst, pointee};
use crate::arena::{Arena, List};
use crate::ir::{Flags, Function, Inst, InstId, Module, Op, Operand, Type, TypeId, Value};
use crate::source::{Span, Symbol};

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
        }
    }

    #[inline(always)]
    pub(in crate::passes) fn visit(&mut self, id: InstId) -> Inst {
        let inst = self.old.function.body[id];
        self.span = inst.span;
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
        let Some(first) = edges[0] else {
            return self.copy(id);
        };
        let start = self.new.operands.len();
        let own = match inst.op {
            Op::Repeat => 1,
            _ => inst.operands.len() - first.values.len(),
        };
        self.copy_operands(inst.operands.part(0, own));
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
        Value::Local(self.new.push(op, ty, operands, self.span))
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
            span: self.span,
        }))
    }

    pub(in crate::passes) fn core(&mut self, op: Spv, ty: TypeId, values: &[Value]) -> Value {
        self.emit(Op::Core(op), ty, values)
    }

    /// Emits a marker, a terminator or another instruction without a value.
    pub(in crate::passes) fn statement(&mut self, op: Op, values: &[Value]) {
        self.emit(op, TypeId::VOID, values);
    }

    /// Emits `if (condition) exit`.
    pub(in crate::passes) fn exit_if(&mut self, condition: Value, exit: Op, values: &[Value]) {
        self.statement(Op::If(SelectionControl::NONE), &[condition]);
        self.statement(exit, values);
        for op in [Op::Else, Op::ExitIf, Op::End] {
            self.statement(op, &[]);
        }
    }

    /// Opens a switch of one block, whose `ExitSwitch` serves as a forward jump.
    pub(in crate::passes) fn open_breakable_block(&mut self) {
        let zero = self.uint(0);
        self.statement(Op::Switch(SelectionControl::NONE), &[zero]);
        self.statement(Op::Default, &[]);
    }

    pub(in crate::passes) fn uint(&mut self, number: u32) -> Value {
        Value::Constant(self.module.constants.uint(number))
    }

    pub(in crate::passes) fn convert_to_uint(&mut self, integer: Value) -> Value {
        match self.module.types[self.type_of(integer)] {
            Type::Int {
                bits: 32,
                signed: false,
            } => integer,
            Type::Int { bits: 32, .. } => self.core(Spv::Bitcast, TypeId::UINT, &[integer]),
            _ => self.core(Spv::UConvert, TypeId::UINT, &[integer]),
        }
    }

    pub(in crate::passes) fn variable(&mut self, name: Symbol, ty: TypeId) -> Value {
        let pointer = self.module.types.pointer(StorageClass::Function, ty);
        self.emit(Op::Variable(name), pointer, &[])
    }

    pub(in crate::passes) fn load(&mut self, pointer: Value) -> Value {
        self.core(
            Spv::Load,
            pointee(self.module, self.type_of(pointer)),
            &[pointer],
        )
    }

    pub(in crate::passes) fn store(&mut self, pointer: Value, value: Value) {
        self.statement(Op::Core(Spv::Store), &[pointer, value]);
    }

    /// A pointer to a `part` of what `base` points to, in the class of `base`.
    pub(in crate::passes) fn chain(
        &mut self,
        base: Value,
        indices: &[Value],
        part: TypeId,
    ) -> Value {
        if indices.is_empty() {
            return base;
        }
        let class = self
            .module
            .types
            .class(self.type_of(base))
            .expect("it is a pointer");
        let ty = self.module.types.pointer(class, part);
        self.core(Spv::AccessChain, ty, &[&[base], indices].concat())
    }

    pub(in crate::passes) fn extract(&mut self, composite: Value, index: u32) -> Value {
        let ty = self
            .module
            .types
            .part(self.type_of(composite), index)
            .expect("it is a composite");
        let operands = [Operand::Value(composite), Operand::Literal(index)];
        self.emit_with(Op::Core(Spv::CompositeExtract), ty, &operands)
    }

    #[inline]
    pub(in crate::passes) fn type_of(&self, value: Value) -> TypeId {
        self.module.type_of(&self.new, value)
    }
}
