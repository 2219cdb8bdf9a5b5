//! Swizzles, bit-fields and the like: parts of a numeric place that no pointer can be had to.

use ::spirv::{Op as Spv, StorageClass};

use super::Lowerer;
use super::places::Term;
use super::types::Grid;
use crate::ir::{TypeId, Value};
use crate::tree::{Scalar, Shape, Swizzle, Type};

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
    /// A component of a texel, or a vector of a matrix that [is stored across](super::types::is_stored_across).
    Element(Value),
    Bits {
        field: Scalar,
        offset: u32,
        width: u32,
    },
}

impl Lowerer<'_> {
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

    pub(super) fn element_of_part(&mut self, part: Part, index: Value) -> Term {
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

    pub(super) fn load_part(
        &mut self,
        Part {
            whole,
            scalar,
            shape,
            selector,
        }: Part,
    ) -> Value {
        let value = self.load(&whole);
        match selector {
            Selector::Swizzle(swizzle) => {
                self.swizzle_value(value, scalar, Grid::of(shape), swizzle.components())
            }
            Selector::Element(index) => {
                let element = self.element_of_value(value, Type::Numeric(scalar, shape), index);
                self.load(&element)
            }
            Selector::Bits {
                field,
                offset,
                width,
            } => self.read_bits(value, field, offset, width),
        }
    }

    pub(super) fn store_part(&mut self, part: Part, value: Value) {
        let Part {
            mut whole,
            scalar,
            shape,
            selector,
        } = part;
        let ty = Type::Numeric(scalar, shape);
        // Other invocations may be writing the other components of what is not private.
        let may_rewrite = match &whole {
            Term::Place(place) => {
                matches!(place.class, StorageClass::Function | StorageClass::Private)
            }
            other => matches!(other, Term::Texel(_)),
        };
        let new = match (selector, shape) {
            (Selector::Swizzle(swizzle), Shape::Vector(size))
                if swizzle.components().len() == size as usize =>
            {
                let mut inverse = [0; 4];
                for (at, &component) in (0..).zip(swizzle.components()) {
                    inverse[component as usize] = at;
                }
                self.swizzle_value(value, scalar, Grid::of(shape), &inverse[..size as usize])
            }
            (Selector::Swizzle(swizzle), Shape::Vector(size)) if may_rewrite => {
                let mut picked = [0, 1, 2, 3];
                for (at, &component) in (size..).zip(swizzle.components()) {
                    picked[component as usize] = at;
                }
                let old = self.load_for_update(&mut whole);
                self.shuffle(scalar, [old, value], &picked[..size as usize])
            }
            (Selector::Swizzle(swizzle), _) => {
                for (at, &flat) in (0..).zip(swizzle.components()) {
                    let (target, scalar) = (
                        self.component(&whole, ty, flat as u32),
                        self.extract(value, at),
                    );
                    self.store(&target, scalar);
                }
                return;
            }
            (Selector::Element(_), Shape::Matrix(_, size)) => {
                let vector = self.part(&whole, ty, selector);
                for at in 0..size as u32 {
                    let (target, scalar) = (
                        self.component(&vector, self.part_type(ty, 0), at),
                        self.extract(value, at),
                    );
                    self.store(&target, scalar);
                }
                return;
            }
            (Selector::Element(index), _) => {
                let old = self.load(&whole);
                self.emit3(
                    Spv::VectorInsertDynamic,
                    self.type_of(old),
                    [old, value, index],
                )
            }
            (
                Selector::Bits {
                    field,
                    offset,
                    width,
                },
                _,
            ) => {
                let value = self.convert(value, Type::scalar(field), ty);
                let old = self.load_for_update(&mut whole);
                self.write_bits([old, value], scalar, offset, width)
            }
        };
        self.store(&whole, new);
    }
}
