//! Reads and writes places, and copies between a type and its twins.

use ::spirv::{Capability, MemoryAccess, Op as Spv, Scope, StorageClass};

use super::places::{Place, Term};
use super::types::{Form, Grid, stored_scalar};
use super::{Lowerer, messages};
use crate::ir::{self, Flags, Op, Operand, TypeId, Value};
use crate::options::Stage;
use crate::source::Symbol;
use crate::tree::{Length, Scalar, Shape, Type};

/// Arrays of more scalars than this are copied and compared by a loop.
const MOST_UNROLLED: u32 = 64;

/// No function can have more values. Copying a struct can double the work at each level.
const MOST_INSTRUCTIONS: usize = 1 << 22;

impl Lowerer<'_> {
    /// A new variable of the current function.
    pub(super) fn local(&mut self, name: Symbol, ty: Type) -> Place {
        self.keep_as_data(ty);
        let (class, stored) = (StorageClass::Function, self.ty(ty));
        let pointer_type = self.ir.types.pointer(class, stored);
        let pointer = self.at_top(Op::Variable(name), pointer_type, Flags::NONE);
        Place::new(pointer, class, ty, Form::Plain, stored)
    }

    /// A new variable that holds `value`.
    pub(super) fn spill(&mut self, value: Value, ty: Type) -> Place {
        let place = self.local(Symbol::EMPTY, ty);
        self.store_place(&place, value);
        place
    }

    pub(super) fn load(&mut self, term: &Term) -> Value {
        match term {
            Term::Value(value) => *value,
            Term::Place(place) => self.load_place(place),
            Term::Part(part) => self.load_part(self.body.parts[*part]),
            Term::Texel(texel) => self.load_texel(self.body.texels[*texel]),
        }
    }

    pub(super) fn store(&mut self, term: &Term, value: Value) {
        match term {
            Term::Value(_) => _ = self.fail(messages::not_a_place(self.span), TypeId::INT),
            Term::Place(place) => self.store_place(place, value),
            Term::Part(part) => self.store_part(self.body.parts[*part], value),
            Term::Texel(texel) => self.store_texel(self.body.texels[*texel], value),
        }
    }

    pub(super) fn load_place(&mut self, place: &Place) -> Value {
        if matches!(place.form, Form::Plain) || self.ty(place.ty) == place.stored {
            if matches!(place.ty, Type::Array(_) | Type::Struct(_))
                || matches!(place.class, StorageClass::Private)
            {
                self.keep_as_data(place.ty);
            }
            return self.access(place, None);
        }
        match place.ty {
            Type::Buffer(_) => self.pointer_to(place),
            Type::Numeric(scalar, shape) => self.load_numeric(place, scalar, shape),
            _ => self.load_aggregate(place),
        }
    }

    pub(super) fn store_place(&mut self, place: &Place, value: Value) {
        if self.type_of(value) == place.stored {
            self.keep_as_data(place.ty);
            self.access(place, Some(value));
            return;
        }
        match place.ty {
            Type::Numeric(scalar, shape) => self.store_numeric(place, value, scalar, shape),
            Type::Array(_) | Type::Struct(_) => self.store_aggregate(place, value),
            _ if place.form == Form::Descriptor => {
                _ = self.fail(messages::not_a_place(self.span), TypeId::INT)
            }
            // An image of another format, which legalising sees through.
            _ => _ = self.access(place, Some(value)),
        }
    }

    /// Stores `value`, or else loads.
    fn access(&mut self, place: &Place, value: Option<Value>) -> Value {
        let pointer = self.pointer_to(place);
        let begin = self.begin();
        self.push(Operand::Value(pointer));
        let (op, ty, dropped) = match value {
            Some(value) => {
                self.push(Operand::Value(value));
                (
                    Spv::Store,
                    TypeId::VOID,
                    const { Flags::RELAXED.with(Flags::NON_UNIFORM) },
                )
            }
            None => {
                if matches!(place.class, StorageClass::Output) && self.has_write_only_outputs() {
                    self.fail(messages::mesh_output_read(self.span), TypeId::INT);
                }
                (Spv::Load, place.stored, Flags::PRECISE)
            }
        };
        if place.alignment != 0 || self.ir.vulkan_memory_model {
            self.memory_operands(place, value.is_some());
        }
        self.end(
            Op::Core(op),
            ty,
            begin,
            place.qualifiers.flags.without(dropped),
        )
    }

    fn has_write_only_outputs(&self) -> bool {
        self.tree.stage == Stage::Mesh
            && !self.tree.capabilities.contains(&Capability::MeshShadingNV)
    }

    fn memory_operands(&mut self, place: &Place, writes: bool) {
        for operand in self.memory_access(place, writes) {
            self.push(operand);
        }
    }

    /// The memory operands for reading or writing a place.
    pub(super) fn memory_access(&mut self, place: &Place, writes: bool) -> Vec<Operand> {
        use StorageClass::{PhysicalStorageBuffer, StorageBuffer, Uniform, Workgroup};
        let (mut mask, mut operands) = (MemoryAccess::NONE, vec![Operand::Literal(0)]);
        if place.alignment != 0 {
            mask |= MemoryAccess::ALIGNED;
            operands.push(Operand::Literal(
                place.alignment.max(self.largest_scalar(place.ty)),
            ));
        }
        let qualifiers = place.qualifiers;
        if self.ir.vulkan_memory_model
            && matches!(
                place.class,
                PhysicalStorageBuffer | StorageBuffer | Uniform | Workgroup
            )
        {
            let implied = match place.class {
                Workgroup => Some(Scope::Workgroup),
                _ => qualifiers.is_volatile.then_some(Scope::QueueFamily),
            };
            if let Some(scope) = qualifiers.coherence.or(implied) {
                mask |= if writes {
                    MemoryAccess::MAKE_POINTER_AVAILABLE
                } else {
                    MemoryAccess::MAKE_POINTER_VISIBLE
                };
                mask |= MemoryAccess::NON_PRIVATE_POINTER;
                operands.push(Operand::Value(self.uint(scope as u32)));
            }
            if qualifiers.is_non_private {
                mask |= MemoryAccess::NON_PRIVATE_POINTER;
            }
            if qualifiers.is_volatile {
                mask |= MemoryAccess::VOLATILE;
            }
        }
        operands[0] = Operand::Literal(mask.bits());
        if mask.is_empty() {
            Vec::new()
        } else {
            operands
        }
    }

    /// In bytes, of a type that is its own twin.
    fn largest_scalar(&self, ty: Type) -> u32 {
        ty.component().map_or(8, |scalar| scalar.bits() / 8)
    }

    /// Whether the memory has the vectors that the value has, if not its scalar.
    fn has_own_vectors(&self, place: &Place) -> bool {
        !matches!(self.ir.types[place.stored], ir::Type::Array { .. })
    }

    fn load_numeric(&mut self, place: &Place, scalar: Scalar, shape: Shape) -> Value {
        let grid = Grid::of(shape);
        if self.has_own_vectors(place) {
            let stored = self.access(place, None);
            return self.convert_numeric(stored, stored_scalar(scalar), scalar, grid);
        }
        let whole = Term::Place(*place);
        let scalars: Vec<_> = (0..shape.components() as u32)
            .map(|flat| {
                let component = self.component(&whole, place.ty, flat);
                self.load(&component)
            })
            .collect();
        self.assemble(scalar, grid, &scalars)
    }

    fn store_numeric(&mut self, place: &Place, value: Value, scalar: Scalar, shape: Shape) {
        let grid = Grid::of(shape);
        if self.has_own_vectors(place) {
            let stored = self.convert_numeric(value, scalar, stored_scalar(scalar), grid);
            self.access(place, Some(stored));
            return;
        }
        for flat in 0..shape.components() as u32 {
            let component = self.component(&Term::Place(*place), place.ty, flat);
            let scalar = self.scalar_of(value, grid, flat);
            self.store(&component, scalar);
        }
    }

    /// The number of parts of a struct or array, unless it is for a loop to visit them.
    pub(super) fn unrolled_count(&mut self, ty: Type) -> Option<u32> {
        if self.body.len() > MOST_INSTRUCTIONS {
            self.fail(messages::too_much_code(self.span), TypeId::INT);
            return Some(0);
        }
        let summary = self.tree.types.summary(ty);
        let count = self.part_count(ty)?;
        let is_small = summary.components.max(count) <= MOST_UNROLLED;
        (is_small || summary.has_opaque || matches!(ty, Type::Struct(_))).then_some(count)
    }

    /// Makes a loop that runs `body` for each index of an array.
    pub(super) fn each_element(&mut self, array: Type, body: &mut dyn FnMut(&mut Self, Value)) {
        let count = match self.tree.types.length(array) {
            Some(Length::Fixed(length)) => self.uint(length),
            Some(Length::Specialized { constant, .. }) => {
                let length = Value::Constant(self.specialization(constant));
                self.convert(length, self.tree.variables[constant].ty, Type::UINT)
            }
            _ => self.fail(messages::copy_without_length(self.span), TypeId::UINT),
        };
        self.repeat(count, body);
    }

    pub(super) fn part_place(&mut self, whole: &Place, index: u32) -> Place {
        if let Type::Struct(_) = whole.ty {
            return self.member_place(whole, index);
        }
        let index = self.int(index);
        self.element_place(whole, index)
    }

    fn load_aggregate(&mut self, place: &Place) -> Value {
        self.keep_as_data(place.ty);
        let Some(count) = self.unrolled_count(place.ty) else {
            let copy = self.local(Symbol::EMPTY, place.ty);
            self.copy_elements(place, &copy);
            return self.load_place(&copy);
        };
        let mut parts = Vec::with_capacity(count as usize);
        for index in 0..count {
            let part = self.part_place(place, index);
            parts.push(self.load_place(&part));
        }
        let ty = self.ty(place.ty);
        self.compose(ty, &parts)
    }

    fn store_aggregate(&mut self, place: &Place, value: Value) {
        let Some(count) = self.unrolled_count(place.ty) else {
            let copy = self.local(Symbol::EMPTY, place.ty);
            self.access(&copy, Some(value));
            return self.copy_elements(&copy, place);
        };
        for index in 0..count {
            let (target, part) = (self.part_place(place, index), self.extract(value, index));
            self.store_place(&target, part);
        }
    }

    fn copy_elements(&mut self, from: &Place, to: &Place) {
        self.each_element(from.ty, &mut |this, index| {
            let (from, to) = (
                this.element_place(from, index),
                this.element_place(to, index),
            );
            let element = this.load_place(&from);
            this.store_place(&to, element);
        });
    }

    /// Loads what is about to be stored to.
    pub(super) fn load_for_update(&mut self, term: &mut Term) -> Value {
        if let Term::Place(place) = term {
            *place = self.settle(place);
        }
        self.load(term)
    }

    /// The pointer that an instruction takes for a place of type `ty`.
    pub(super) fn address(&mut self, term: &Term, ty: Type) -> Value {
        match *term {
            _ if matches!(ty, Type::RayQuery(_)) && self.has_query_handles() => self.load(term),
            Term::Place(place) => self.pointer_to(&place),
            Term::Value(value) => self.spill(value, ty).pointer,
            Term::Part(_) => self.fail(messages::no_address(self.span), TypeId::INT),
            Term::Texel(texel) => self.texel_pointer(self.body.texels[texel], ty),
        }
    }
}
