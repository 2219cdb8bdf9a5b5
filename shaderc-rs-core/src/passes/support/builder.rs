//! Shorthands for what passes emit.

use ::spirv::{GlslStd450Op, Op as Spv, SelectionControl, StorageClass};

use super::{Rewriter, pointee};
use crate::ir::{Op, Operand, Type, TypeId, Value};
use crate::source::Symbol;

impl Rewriter<'_, '_> {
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

    pub(in crate::passes) fn glsl(
        &mut self,
        op: GlslStd450Op,
        ty: TypeId,
        values: &[Value],
    ) -> Value {
        self.emit(Op::Glsl(op), ty, values)
    }

    /// An operation whose result has the type of `left`.
    pub(in crate::passes) fn binary(&mut self, op: Spv, left: Value, right: Value) -> Value {
        self.core(op, self.type_of(left), &[left, right])
    }

    pub(in crate::passes) fn binary_with(&mut self, op: Spv, left: Value, bits: u64) -> Value {
        let right = self.splat(self.type_of(left), bits);
        self.binary(op, left, right)
    }

    pub(in crate::passes) fn compare(&mut self, op: Spv, left: Value, right: Value) -> Value {
        let ty = self.shaped_like(self.type_of(left), TypeId::BOOL);
        self.core(op, ty, &[left, right])
    }

    /// The same bits as another type.
    pub(in crate::passes) fn cast(&mut self, value: Value, ty: TypeId) -> Value {
        if self.type_of(value) == ty {
            value
        } else {
            self.core(Spv::Bitcast, ty, &[value])
        }
    }

    /// A scalar or vector constant whose components all have these bits.
    pub(in crate::passes) fn splat(&mut self, ty: TypeId, bits: u64) -> Value {
        let scalar = self
            .module
            .constants
            .scalar(self.module.types.scalar(ty), bits);
        Value::Constant(match self.module.types.components(ty) {
            1 => scalar,
            count => self
                .module
                .constants
                .composite(ty, &vec![scalar; count as usize]),
        })
    }

    /// A run of the components of a scalar or vector.
    pub(in crate::passes) fn components(&mut self, vector: Value, first: u32, count: u32) -> Value {
        let whole = self.type_of(vector);
        match count {
            _ if count == self.module.types.components(whole) => vector,
            1 => self.extract(vector, first),
            _ => {
                let ty = self
                    .module
                    .types
                    .vector(self.module.types.scalar(whole), count);
                let operands: Vec<_> = [Operand::Value(vector); 2]
                    .into_iter()
                    .chain((first..first + count).map(Operand::Literal))
                    .collect();
                self.emit_with(Op::Core(Spv::VectorShuffle), ty, &operands)
            }
        }
    }

    /// As many of `scalar` as `model` has components.
    pub(in crate::passes) fn shaped_like(&mut self, model: TypeId, scalar: TypeId) -> TypeId {
        self.module
            .types
            .vector(scalar, self.module.types.components(model))
    }

    /// Any type but one of integers stays as it is.
    pub(in crate::passes) fn with_signedness(&mut self, ty: TypeId, signed: bool) -> TypeId {
        let Type::Int { bits, .. } = self.module.types[self.module.types.scalar(ty)] else {
            return ty;
        };
        let scalar = self.module.types.intern(Type::Int { bits, signed });
        self.shaped_like(ty, scalar)
    }
}
