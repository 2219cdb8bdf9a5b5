//! Finds the parts of places and values. Nothing is read or written here.

use ::spirv::{Op as Spv, StorageClass};

use super::Lowerer;
use super::decorations::{Qualifiers, SHARING};
use super::parts::{Part, Selector};
use super::texels::Texel;
use super::types::{Form, is_stored_across};
use crate::arena::{Id, List};
use crate::ir::{self, Flags, Global, Op, Operand, TypeId, Value};
use crate::source::Symbol;
use crate::tree::{Scalar, Shape, Type};

/// What an expression comes to.
#[derive(Clone, Copy)]
pub(super) enum Term {
    Value(Value),
    Place(Place),
    Part(Id<Part>),
    Texel(Id<Texel>),
}

/// Memory that a pointer can be had to.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) pointer: Value,
    /// The last of the indices that lead here from `pointer`, which make one access chain.
    pub(super) chain: Option<Id<Link>>,
    pub(super) class: StorageClass,
    pub(super) ty: Type,
    pub(super) form: Form,
    /// The twin of `ty` that the memory holds.
    pub(super) stored: TypeId,
    pub(super) qualifiers: Qualifiers,
    /// What a physical address is known to be a multiple of. 0 for other pointers.
    pub(super) alignment: u32,
}

impl Place {
    pub(super) fn new(
        pointer: Value,
        class: StorageClass,
        ty: Type,
        form: Form,
        stored: TypeId,
    ) -> Self {
        Self {
            pointer,
            chain: None,
            class,
            ty,
            form,
            stored,
            qualifiers: Qualifiers::NONE,
            alignment: 0,
        }
    }

    /// Whether it is a whole variable.
    pub(super) fn is_whole(&self) -> bool {
        self.chain.is_none()
    }
}

#[derive(Clone, Copy)]
pub(super) struct Link {
    index: Value,
    previous: Option<Id<Link>>,
}

impl Lowerer<'_> {
    /// Goes one index further down, to memory that lies some multiple of `step` bytes on.
    pub(super) fn descend(&mut self, place: &mut Place, index: Value, member: u32, step: u32) {
        place.chain = Some(self.body.links.push(Link {
            index,
            previous: place.chain,
        }));
        if let Some(part) = self.ir.types.part(place.stored, member) {
            place.stored = part;
        }
        if place.alignment != 0 {
            place.alignment = 1 << (place.alignment | step).trailing_zeros();
        }
    }

    pub(super) fn pointer_to(&mut self, place: &Place) -> Value {
        let Some(last) = place.chain else {
            return place.pointer;
        };
        let ty = self.ir.types.pointer(place.class, place.stored);
        let begin = self.begin();
        self.push(Operand::Value(place.pointer));
        self.push_indices(last);
        let flags = place
            .qualifiers
            .flags
            .without(const { Flags::RELAXED.with(Flags::PRECISE).with(SHARING) });
        self.end(Op::Core(Spv::AccessChain), ty, begin, flags)
    }

    /// A chain is no longer than types nest, which checking limits.
    fn push_indices(&mut self, last: Id<Link>) {
        let Link { index, previous } = self.body.links[last];
        if let Some(previous) = previous {
            self.push_indices(previous);
        }
        self.push(Operand::Value(index));
    }

    /// The same place with its pointer made, for one that is used more than once.
    pub(super) fn settle(&mut self, place: &Place) -> Place {
        Place {
            pointer: self.pointer_to(place),
            chain: None,
            ..*place
        }
    }

    pub(super) fn member(&mut self, base: &Term, index: u32) -> Term {
        match base {
            Term::Place(place) => Term::Place(self.member_place(place, index)),
            _ => {
                let whole = self.load(base);
                Term::Value(self.extract(whole, index))
            }
        }
    }

    pub(super) fn member_place(&mut self, whole: &Place, index: u32) -> Place {
        let types = &self.tree.types;
        let Type::Struct(id) = whole.ty else {
            unreachable!("a member of what is no struct")
        };
        let member = &types.structs[id].members.as_slice()[index as usize];
        let mut place = *whole;
        (place.ty, place.form) = (member.ty, Form::Plain);
        let mut offset = 0;
        if let Form::Packed(packing) = whole.form {
            place.form = Form::Packed(packing.of_member(member));
            if place.alignment != 0 {
                offset = self.types.layouts.fields(types, id, packing)[index as usize].offset;
            }
        }
        self.qualify(&mut place.qualifiers, member.ty, &member.decorations);
        let number = self.int(index);
        self.descend(&mut place, number, index, offset);
        place
    }

    /// An element of an array or of a cooperative matrix.
    pub(super) fn element_place(&mut self, array: &Place, index: Value) -> Place {
        let mut place = *array;
        place.ty = self.part_type(array.ty, 0);
        let mut step = 0;
        if let (1.., ir::Type::Array { stride, .. }) =
            (array.alignment, self.ir.types[array.stored])
        {
            step = stride.wrapping_mul(self.known(index).unwrap_or(1) as u32);
        }
        self.descend(&mut place, index, 0, step);
        place
    }

    /// `base[index]`, where `base` is a `ty`.
    pub(super) fn element(&mut self, base: &Term, ty: Type, index: Value) -> Term {
        match (base, ty) {
            // Where SPIR-V has no composite.
            (Term::Place(place), Type::Numeric(scalar, Shape::Scalar | Shape::Vector(1))) => {
                Term::Place(Place {
                    ty: Type::scalar(scalar),
                    ..*place
                })
            }
            (_, Type::Numeric(_, Shape::Scalar | Shape::Vector(1))) => *base,
            (Term::Value(value), _) => self.element_of_value(*value, ty, index),
            (Term::Place(place), Type::Numeric(scalar, shape)) => {
                self.numeric_element(place, scalar, shape, index)
            }
            (Term::Place(place), _) => Term::Place(self.element_place(place, index)),
            (Term::Part(part), _) => self.element_of_part(self.body.parts[*part], index),
            (Term::Texel(_), _) => self.part(base, ty, Selector::Element(index)),
        }
    }

    fn numeric_element(
        &mut self,
        whole: &Place,
        scalar: Scalar,
        shape: Shape,
        index: Value,
    ) -> Term {
        let mut place = *whole;
        place.ty = self.part_type(whole.ty, 0);
        match (shape, whole.form) {
            (Shape::Matrix(1, _), _)
                if !matches!(self.ir.types[whole.stored], ir::Type::Array { .. }) => {}
            (Shape::Matrix(1, _), _) => {
                return self.part(&Term::Place(*whole), whole.ty, Selector::Element(index));
            }
            (_, Form::Packed(packing)) if is_stored_across(scalar, shape, packing) => {
                return self.part(&Term::Place(*whole), whole.ty, Selector::Element(index));
            }
            _ => self.descend(&mut place, index, 0, scalar.bits() / 8),
        }
        Term::Place(place)
    }

    pub(super) fn element_of_value(&mut self, value: Value, ty: Type, index: Value) -> Term {
        if let Type::Numeric(_, Shape::Matrix(1, _)) = ty {
            return Term::Value(value);
        }
        let is_within = |known: &u64| match self.part_count(ty) {
            Some(count) => *known < count as u64,
            None => self.is_specializing,
        };
        if let Some(known) = self.known(index).filter(is_within) {
            return Term::Value(self.extract(value, known as u32));
        }
        if let ir::Type::Vector { component, .. } = self.ir.types[self.type_of(value)] {
            return Term::Value(self.emit2(Spv::VectorExtractDynamic, component, value, index));
        }
        let copy = match value {
            Value::Constant(constant) => self.table(constant, ty),
            _ => self.spill(value, ty),
        };
        self.element(&Term::Place(copy), ty, index)
    }

    /// A variable that holds a constant, so that it can be indexed.
    fn table(&mut self, constant: ir::ConstantId, ty: Type) -> Place {
        let (class, stored) = (StorageClass::Private, self.ir.constants[constant].ty);
        let global = *self.tables.entry(constant).or_insert_with(|| {
            self.ir.globals.push(Global {
                name: Symbol::EMPTY,
                ty: self.ir.types.pointer(class, stored),
                class,
                initializer: Some(constant),
                decorations: List::EMPTY,
                counter: None,
                sampler_binding: None,
                keep: false,
                span: self.span,
            })
        });
        Place::new(Value::Global(global), class, ty, Form::Plain, stored)
    }

    /// The scalar with this flat number.
    pub(super) fn component(&mut self, base: &Term, ty: Type, flat: u32) -> Term {
        if let Type::Numeric(_, Shape::Matrix(_, size)) = ty {
            let outer = self.int(flat / size as u32);
            let vector = self.element(base, ty, outer);
            return self.component(&vector, self.part_type(ty, 0), flat % size as u32);
        }
        let index = self.int(flat);
        self.element(base, ty, index)
    }
}
