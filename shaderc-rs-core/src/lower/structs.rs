//! Structs and blocks, whose members carry their layout and decorations.

use ::spirv::StorageClass;

use super::Lowerer;
use super::types::{Declared, Form, Grid};
use crate::arena::List;
use crate::ir::{self, MatrixLayout, StructKind, TypeId};
use crate::layout::Packing;
use crate::source::Symbol;
use crate::tree::{Buffer, StructId, Type};

impl Lowerer<'_> {
    pub(super) fn structure(&mut self, id: StructId, form: Form) -> TypeId {
        let kind = if form == Form::Interface {
            StructKind::Block
        } else {
            StructKind::Plain
        };
        let mut members = self.members(id, form, false);
        if members.is_empty() && form == Form::Plain {
            // SPIR-V allows values without members, but drivers refuse them.
            members.push(ir::Member {
                name: Symbol::EMPTY,
                ty: TypeId::UINT,
                offset: None,
                matrix: None,
                decorations: List::EMPTY,
            });
        }
        self.add_struct(id, kind, members)
    }

    fn add_struct(&mut self, id: StructId, kind: StructKind, members: Vec<ir::Member>) -> TypeId {
        let name = self.tree.types.structs[id].name;
        self.ir.types.add_struct(ir::Struct {
            name,
            kind,
            members,
            decorations: List::EMPTY,
        })
    }

    /// What a buffer's handle points to.
    pub(super) fn block(&mut self, buffer: Buffer) -> TypeId {
        let key = Declared::Block(&buffer).key();
        if let Some(known) = self.types.declared.get(key) {
            return known;
        }
        let kind = match buffer.class {
            StorageClass::StorageBuffer => StructKind::StorageBlock,
            _ => StructKind::Block,
        };
        let block = self.add_struct(buffer.block, kind, Vec::new());
        self.types.declared.insert(key, block);
        match buffer.class {
            StorageClass::PhysicalStorageBuffer => self.types.incomplete.push((block, buffer)),
            _ => self.complete(block, buffer),
        }
        block
    }

    pub(super) fn complete_references(&mut self) {
        while let Some((block, buffer)) = self.types.incomplete.pop() {
            self.complete(block, buffer);
        }
    }

    fn complete(&mut self, block: TypeId, buffer: Buffer) {
        let is_read_only = buffer.class == StorageClass::StorageBuffer && !buffer.is_writable;
        let members = self.members(
            buffer.block,
            Form::Packed(Packing::new(buffer.rule)),
            is_read_only,
        );
        if let ir::Type::Struct(id) = self.ir.types[block] {
            self.ir.types[id].members = members;
        }
    }

    fn members(&mut self, id: StructId, form: Form, is_read_only: bool) -> Vec<ir::Member> {
        let types = &self.tree.types;
        let declared = types.structs[id].members.as_slice();
        let mut members = Vec::with_capacity(declared.len());
        let mut at = 0;
        while at < declared.len() {
            let member = &declared[at];
            let (mut inner, mut offset, mut matrix) = (Form::Plain, None, None);
            if let Form::Packed(packing) = form {
                let field = self.types.layouts.fields(types, id, packing)[at];
                (inner, offset) = (Form::Packed(field.packing), Some(field.offset));
                matrix = matrix_layout(types.innermost(member.ty), field.packing);
            }
            at += 1;
            let ty = self.twin(member.ty, inner);
            let decorations = self.member_decorations(member, form, is_read_only);
            members.push(ir::Member {
                name: member.name,
                ty,
                offset,
                matrix,
                decorations,
            });
        }
        members
    }
}

fn matrix_layout(ty: Type, packing: Packing) -> Option<MatrixLayout> {
    match ty {
        Type::Numeric(scalar, shape) if scalar.is_float() && Grid::of(shape).count > 1 => {
            Some(MatrixLayout {
                stride: packing.numeric(scalar, shape).stride,
                row_major: packing.row_major,
            })
        }
        _ => None,
    }
}
