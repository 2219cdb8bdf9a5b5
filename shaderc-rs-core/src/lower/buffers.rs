//! What the handle of a buffer leads to: its block and its counter.

use ::spirv::StorageClass;

use super::decorations::Qualifiers;
use super::places::{Place, Term};
use super::types::Form;
use super::{Lowerer, messages};
use crate::ir::{Flags, Op, Operand, TypeId, Value};
use crate::layout::Packing;
use crate::tree::{BufferKind, Type};

impl Lowerer<'_> {
    /// The block that a handle of type `ty` refers to.
    pub(super) fn contents(&mut self, handle: &Term, ty: Type) -> Place {
        let Type::Buffer(id) = ty else {
            unreachable!("the contents of what is no buffer")
        };
        let buffer = self.tree.types.buffers[id];
        let (ty, form) = (
            Type::Struct(buffer.block),
            Form::Packed(Packing::new(buffer.rule)),
        );
        if let Term::Place(
            place @ Place {
                form: Form::Descriptor,
                ..
            },
        ) = handle
        {
            return Place { ty, form, ..*place };
        }
        let pointer = self.load(handle);
        let stored = self.block(buffer);
        self.complete_references();
        let mut place = Place::new(pointer, buffer.class, ty, form, stored);
        if let BufferKind::Reference { alignment } = buffer.kind {
            place.alignment = alignment.max(1);
        }
        if let Term::Place(holder) = handle {
            place.qualifiers = Qualifiers {
                flags: Flags::NONE,
                ..holder.qualifiers
            };
        }
        place
    }

    pub(super) fn counter(&mut self, handle: &Term) -> Place {
        let class = StorageClass::StorageBuffer;
        let mut place = if let Term::Place(
            buffer @ Place {
                form: Form::Descriptor,
                pointer: Value::Global(global),
                ..
            },
        ) = handle
            && let Some(counter) = self.ir.globals[*global].counter
        {
            Place {
                pointer: Value::Global(counter),
                ..*buffer
            }
        } else {
            let Some(counter) = self
                .ir
                .globals
                .as_slice()
                .iter()
                .find_map(|global| global.counter)
            else {
                let nothing = self.fail(messages::no_counter(self.span), TypeId::INT);
                return self.spill(nothing, Type::INT);
            };
            let counters = self
                .ir
                .types
                .pointee(self.ir.globals[counter].ty)
                .unwrap_or(TypeId::VOID);
            let ty = self
                .ir
                .types
                .pointer(class, self.ir.types.innermost(counters));
            let buffer = self.load(handle);
            self.ir.needs_legalizing = true;
            let pointer = self.emit(Op::CounterOf, ty, &[Operand::Value(buffer)]);
            Place::new(pointer, class, Type::INT, Form::Plain, TypeId::INT)
        };
        let first = self.int(0);
        self.descend(&mut place, first, 0, 0);
        Place {
            ty: Type::INT,
            form: Form::Plain,
            stored: TypeId::INT,
            ..place
        }
    }
}
