//! Structs and classes: their fields and bases, and when each is defined.

mod bit_fields;
mod define;

use super::Checker;
use super::names::{Field, SpaceId, SpaceKind, View};
use crate::source::{Span, Symbol};
use crate::syntax::DeclarationId;
use crate::tree::{ExprId, Module, StructId, Type};

#[derive(Default)]
pub(super) struct Records {
    /// By struct. The blocks of buffers have none.
    records: Vec<Option<Record>>,
    /// How many definitions enclose this point.
    open: u32,
}

/// What HLSL knows of a struct beside its members.
struct Record {
    space: SpaceId,
    state: State,
    /// The base, if there is one, and then the struct's own.
    fields: Vec<Field>,
    /// Held as the first member, as DXC does.
    base: Option<StructId>,
    flat_len: usize,
    is_interface: bool,
    /// At any depth.
    has_bit_fields: bool,
}

/// As in C++, what a template gives is defined only when its members or its size are needed.
#[derive(Clone, Copy)]
enum State {
    Announced,
    Instance,
    /// A member of an instance.
    Waiting(DeclarationId, View),
    Open,
    Complete,
}

impl Records {
    #[inline(always)]
    fn get(&self, id: StructId) -> &Record {
        match &self.records.as_slice()[id.index()] {
            Some(record) => record,
            None => unreachable!("no value is a block"),
        }
    }

    fn get_mut(&mut self, id: StructId) -> &mut Record {
        self.records[id.index()]
            .as_mut()
            .expect("no value is a block")
    }

    pub(super) fn space(&self, id: StructId) -> SpaceId {
        self.get(id).space
    }

    pub(super) fn base(&self, id: StructId) -> Option<StructId> {
        self.get(id).base
    }

    /// The base, if there is one, and then the struct's own.
    pub(super) fn fields(&self, id: StructId) -> &[Field] {
        &self.get(id).fields
    }

    /// Whether its definition has begun.
    pub(super) fn is_defined(&self, id: StructId) -> bool {
        matches!(self.get(id).state, State::Open | State::Complete)
    }

    pub(super) fn is_any_open(&self) -> bool {
        self.open > 0
    }

    /// How many steps of inheritance lead from `derived` to `base`.
    pub(super) fn distance_to_base(&self, mut derived: StructId, base: StructId) -> Option<u32> {
        let mut distance = 0;
        while derived != base {
            derived = self.base(derived)?;
            distance += 1;
        }
        Some(distance)
    }

    /// How many scalars and resources a value has. Each bit-field is one.
    pub(super) fn flat_len(&self, module: &Module, ty: Type) -> usize {
        let types = &module.types;
        match ty {
            Type::Numeric(_, shape) => shape.components(),
            Type::Struct(id) => self.get(id).flat_len,
            Type::Array(id) => {
                let count = types.arrays[id].length.default().unwrap_or(0) as usize;
                self.flat_len(module, types.arrays[id].element)
                    .saturating_mul(count)
            }
            _ => 1,
        }
    }

    pub(super) fn has_bit_fields(&self, module: &Module, ty: Type) -> bool {
        let innermost = module.types.innermost(ty);
        matches!(innermost, Type::Struct(id) if self.get(id).has_bit_fields)
    }
}

impl Checker<'_> {
    fn add_record(&mut self, name: Symbol, parent: SpaceId, span: Span) -> StructId {
        let id = self.cx.module.types.declare_struct(name, false, span);
        let record = Record {
            space: self.lookup.add_space(SpaceKind::Record(id), parent, name),
            state: State::Announced,
            fields: Vec::new(),
            base: None,
            flat_len: 0,
            is_interface: false,
            has_bit_fields: false,
        };
        self.records.records.resize_with(id.index(), || None);
        self.records.records.push(Some(record));
        id
    }

    /// A struct that a template is to define.
    pub(super) fn add_instance(&mut self, name: Symbol, parent: SpaceId, span: Span) -> StructId {
        let id = self.add_record(name, parent, span);
        self.records.get_mut(id).state = State::Instance;
        id
    }

    /// Defines a struct that has waited for a use such as the one at `span`. Whether it is whole.
    pub(super) fn complete_record(&mut self, id: StructId, span: Span) -> bool {
        match self.records.get(id).state {
            State::Complete => return true,
            State::Announced | State::Open => return false,
            State::Instance => self.define_instance(id, span),
            State::Waiting(declaration, view) => self.define_late(id, declaration, view, span),
        }
        matches!(self.records.get(id).state, State::Complete)
    }

    /// Defines the type if it is a struct that waits for its first use.
    pub(super) fn complete_type(&mut self, ty: Type, span: Span) {
        if let Type::Struct(id) = ty {
            self.complete_record(id, span);
        }
    }

    /// Where to look for the members, which are needed at `span`.
    pub(super) fn members_of(&mut self, id: StructId, span: Span) -> SpaceId {
        if !matches!(self.records.get(id).state, State::Complete) {
            self.complete_record(id, span);
        }
        self.records.get(id).space
    }

    /// The part of `object` that is a `base`.
    pub(super) fn upcast(
        &mut self,
        mut object: ExprId,
        base: StructId,
        span: Span,
    ) -> Option<ExprId> {
        let Type::Struct(derived) = self.cx.ty(object) else {
            return None;
        };
        for _ in 0..self.records.distance_to_base(derived, base)? {
            object = self.part(object, 0, span);
        }
        Some(object)
    }
}
