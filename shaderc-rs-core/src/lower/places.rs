//! Finds the parts of places and values. Nothing is read or written here.

use ::spirv::{Op as Spv, StorageClass};

use super::decorations::{Qualifiers, SHARING};
use super::types::{Form, Grid, is_stored_across};
use super::{Lowerer, messages};
use crate::arena::{Id, List};
use crate::ir::{self, Flags, Global, Op, Operand, TypeId, Value};
use crate::layout::Packing;
use crate::source::Symbol;
use crate::tree::{BufferKind, Scalar, Shape, Swizzle, Type};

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
    chain: Option<Id<Link>>,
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

/// Some of a numeric place that no pointer can be had to.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub(super) whole: Term,
    pub(super) scalar: Scalar,
    pub(super) shape: Shape,
    pub(super) selector: Selector,
}

#[derive(Clone, Copy)]
pub(super) enum Selector {
    Swizzle(Swizzle),
    /// A component of a texel, or a vector of a matrix that [`is_stored_across`].
    Element(Value),
    Bits {
        field: Scalar,
        offset: u32,
        width: u32,
    },
}

#[derive(Clone, Copy)]
pub(super) struct Texel {
    pub(super) image: Term,

    pub(super) coordinate: Value,
    pub(super) sample: Option<Value>,
    pub(super) ty: Type,
}

impl Lowerer<'_> {
    /// Goes one index further down, to memory that lies some multiple of `step` bytes on.
    pub(super) fn descend(&mut self, place: &mut Place, index: Value, member: u32, step: u32) {
        place.chain = Some(self.body.links.push(Link {
            index,
            previous: place.chain,
        }));
        place.stored = self
            .ir
            .types
            .part(place.stored, member)
            .unwrap_or(place.stored);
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
            .without(Flags::RELAXED.with(Flags::PRECISE).with(SHARING));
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

    fn element_of_part(&mut self, part: Part, index: Value) -> Term {
        let ty = Type::Numeric(part.scalar, part.shape);
        match (part.selector, part.whole) {
            (Selector::Swizzle(swizzle), _) => {
                let picked = swizzle.components();
                if let Some(&flat) = self
                    .known(index)
                    .and_then(|index| picked.get(index as usize))
                {
                    return self.component(&part.whole, ty, flat as u32);
                }
                let Shape::Matrix(_, size) = part.shape else {
                    let index = self.look_up(picked.iter().copied(), index);
                    return self.element(&part.whole, ty, index);
                };
                let outer = self.look_up(picked.iter().map(|flat| flat / size), index);
                let inner = self.look_up(picked.iter().map(|flat| flat % size), index);
                let vector = self.element(&part.whole, ty, outer);
                self.element(&vector, self.part_type(ty, 0), inner)
            }
            (Selector::Element(vector), Term::Place(mut place)) => {
                let bytes = part.scalar.bits() / 8;
                place.ty = Type::scalar(part.scalar);
                self.descend(&mut place, index, 0, bytes);
                if Grid::of(part.shape).count > 1 {
                    self.descend(&mut place, vector, 0, bytes);
                }
                Term::Place(place)
            }
            _ => unreachable!("an element of a scalar"),
        }
    }

    fn look_up(&mut self, table: impl Iterator<Item = u8>, index: Value) -> Value {
        let entries: Vec<_> = table.map(|entry| self.uint(entry.into())).collect();
        let table = self.assemble(Scalar::U32, Grid::vector(entries.len() as u32), &entries);
        self.emit2(Spv::VectorExtractDynamic, TypeId::UINT, table, index)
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

    pub(super) fn swizzle(&mut self, base: &Term, ty: Type, swizzle: Swizzle) -> Term {
        let (scalar, grid) = self.numbers_in(ty);
        let picked = swizzle.components();
        match (base, picked) {
            (Term::Value(value), _) => {
                Term::Value(self.swizzle_value(*value, scalar, grid, picked))
            }
            (_, [flat]) => self.component(base, ty, *flat as u32),
            _ if grid.is_scalar() => {
                let value = self.load(base);
                Term::Value(self.splat(value, scalar, picked.len() as u32))
            }
            (Term::Part(part), _)
                if matches!(self.body.parts[*part].selector, Selector::Swizzle(_)) =>
            {
                let mut part = self.body.parts[*part];
                if let Selector::Swizzle(inner) = &mut part.selector {
                    let both: Vec<_> = picked
                        .iter()
                        .map(|&at| inner.components()[at as usize])
                        .collect();
                    *inner = Swizzle::new(&both);
                }
                Term::Part(self.body.parts.push(part))
            }
            _ => self.part(base, ty, Selector::Swizzle(swizzle)),
        }
    }

    pub(super) fn part(&mut self, whole: &Term, ty: Type, selector: Selector) -> Term {
        let Type::Numeric(scalar, shape) = ty else {
            unreachable!("a part of what is not numeric")
        };
        Term::Part(self.body.parts.push(Part {
            whole: *whole,
            scalar,
            shape,
            selector,
        }))
    }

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
