//! What an expression is a part of, and whether that can be written.

use ::spirv::{Op, StorageClass};

use super::{ExprId, ExprKind, Module, Opcode, Storage, Type, VariableId};
use crate::source::Symbol;

impl Module {
    /// What a member, element, swizzle or bit-field is ultimately part of.
    pub(crate) fn root(&self, mut expr: ExprId) -> ExprId {
        while let Some(base) = self.exprs[expr].kind.base() {
            expr = base;
        }
        expr
    }

    /// A block without an instance name goes by the name of its type.
    pub(crate) fn display_name(&self, id: VariableId) -> Symbol {
        let (variable, types) = (&self.variables[id], &self.types);
        match types.innermost(variable.ty) {
            _ if variable.name != Symbol::EMPTY => variable.name,
            Type::Buffer(buffer) => types.structs[types.buffers[buffer].block].name,
            Type::Struct(block) => types.structs[block].name,
            _ => variable.name,
        }
    }

    pub(crate) fn is_place(&self, expr: ExprId) -> bool {
        match self.exprs[self.root(expr)].kind {
            ExprKind::Variable(id) => {
                !matches!(self.variables[id].storage, Storage::Specialization)
            }
            ExprKind::Contents(_) | ExprKind::Counter(_) | ExprKind::Texel { .. } => true,
            _ => false,
        }
    }

    pub(super) fn mark_written(&mut self, place: ExprId) {
        if let ExprKind::Variable(id) = self.exprs[self.root(place)].kind {
            let variable = &mut self.variables[id];
            variable.is_written = true;
            if let Storage::Global(StorageClass::Output) = variable.storage {
                self.output_writes += 1;
            }
        }
    }
}

impl ExprKind {
    /// Whether it is the zeros of a type that no [`Self::Constant`] can hold.
    pub(crate) fn is_null(self) -> bool {
        matches!(
            self,
            Self::Instruction {
                opcode: Opcode::Core(Op::ConstantNull),
                ..
            }
        )
    }

    /// What this is a part of.
    #[inline(always)]
    pub(crate) fn base(self) -> Option<ExprId> {
        match self {
            Self::Member { base, .. }
            | Self::Index { base, .. }
            | Self::Swizzle { base, .. }
            | Self::BitField { base, .. } => Some(base),
            _ => None,
        }
    }
}
