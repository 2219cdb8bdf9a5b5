//! Takes values apart and puts them together.

use ::spirv::Op as Spv;

use super::Lowerer;
use super::emit::FALSE;
use super::types::Grid;
use crate::arena::List;
use crate::ir::{ConstantKind, Op, Operand, TypeId, Value};
use crate::tree::{ExprId, Length, Scalar, Shape, Type};

impl Lowerer<'_> {
    /// The number of members or elements, if that is known now.
    pub(super) fn part_count(&self, ty: Type) -> Option<u32> {
        match (ty, self.tree.types.length(ty)) {
            (Type::Struct(id), _) => Some(self.tree.types.structs[id].members.len() as u32),
            (_, Some(Length::Fixed(length))) => Some(length),
            _ => None,
        }
    }

    pub(super) fn part_type(&self, ty: Type, index: u32) -> Type {
        match ty {
            Type::Struct(id) => self.tree.types.structs[id].members[index as usize].ty,
            _ => self.tree.types.element(ty).unwrap_or(ty),
        }
    }

    /// A part of what SPIR-V sees as a composite.
    pub(super) fn extract(&mut self, whole: Value, index: u32) -> Value {
        if let Value::Constant(constant) = whole
            && let ConstantKind::Composite(parts) = self.ir.constants[constant].kind
            && let Some(&part) = self.ir.constants[parts].get(index as usize)
        {
            return Value::Constant(part);
        }
        let ty = self
            .ir
            .types
            .part(self.type_of(whole), index)
            .unwrap_or(TypeId::VOID);
        self.emit(
            Op::Core(Spv::CompositeExtract),
            ty,
            &[Operand::Value(whole), Operand::Literal(index)],
        )
    }

    /// A composite from exactly its parts.
    pub(super) fn compose(&mut self, ty: TypeId, parts: &[Value]) -> Value {
        if parts.is_empty() {
            return Value::Constant(self.ir.constants.null(ty));
        }
        let mut rest = parts;
        while let [Value::Constant(_), more @ ..] = rest {
            rest = more;
        }
        if let [_, ..] = rest {
            return self.concatenate(ty, parts);
        }
        let constants: Vec<_> = parts
            .iter()
            .filter_map(|&part| Operand::Value(part).as_constant())
            .collect();
        Value::Constant(self.ir.constants.composite(ty, &constants))
    }

    /// As [`Self::compose`], but a vector's parts may be vectors, and the result is never constant.
    fn concatenate(&mut self, ty: TypeId, parts: &[Value]) -> Value {
        let op = Op::Core(Spv::CompositeConstruct);
        let mut operands = [Operand::Literal(0); 4];
        if parts.len() > operands.len() {
            let operands: Vec<_> = parts.iter().copied().map(Operand::Value).collect();
            return self.emit(op, ty, &operands);
        }
        let mut count = 0;
        while count < parts.len() {
            operands[count] = Operand::Value(parts[count]);
            count += 1;
        }
        self.emit(op, ty, &operands[..count])
    }

    /// A numeric value from its scalars, vector by vector.
    pub(super) fn assemble(&mut self, scalar: Scalar, grid: Grid, scalars: &[Value]) -> Value {
        if grid.is_scalar() {
            return scalars[0];
        }
        self.per_vector(scalar, grid, &mut |this, ty, index| {
            let size = grid.size as usize;
            this.compose(ty, &scalars[index as usize * size..][..size])
        })
    }

    /// A numeric value whose vectors `make` gives, from their type and number.
    pub(super) fn per_vector(
        &mut self,
        scalar: Scalar,
        grid: Grid,
        make: &mut dyn FnMut(&mut Self, TypeId, u32) -> Value,
    ) -> Value {
        let vector = self.numeric(scalar, Grid::vector(grid.size));
        let first = make(self, vector, 0);
        if grid.count == 1 {
            return first;
        }
        let mut vectors = [first; 4];
        for index in 1..grid.count {
            vectors[index as usize] = make(self, vector, index);
        }
        let ty = self.numeric(scalar, grid);
        self.compose(ty, &vectors[..grid.count as usize])
    }

    /// One of the vectors of a matrix, or any other value itself.
    #[inline(always)]
    pub(super) fn vector_of(&mut self, value: Value, grid: Grid, index: u32) -> Value {
        if grid.count > 1 {
            self.extract(value, index)
        } else {
            value
        }
    }

    /// The scalar with this flat number.
    pub(super) fn scalar_of(&mut self, value: Value, grid: Grid, flat: u32) -> Value {
        let vector = self.vector_of(value, grid, flat / grid.size);
        if grid.size > 1 {
            self.extract(vector, flat % grid.size)
        } else {
            vector
        }
    }

    /// A vector with one scalar in every component.
    pub(super) fn splat(&mut self, value: Value, scalar: Scalar, size: u32) -> Value {
        if size == 1 {
            return value;
        }
        if Grid::vector(size).is_long() {
            return self.long_splat(value, scalar, Grid::vector(size));
        }
        let ty = self.numeric(scalar, Grid::vector(size));
        self.compose(ty, &[value; 4][..size as usize])
    }

    pub(super) fn swizzle_value(
        &mut self,
        value: Value,
        scalar: Scalar,
        grid: Grid,
        picked: &[u8],
    ) -> Value {
        let size = picked.len() as u32;
        if grid.count > 1 || grid.size == 1 || size == 1 {
            let mut scalars = [value; 4];
            for (slot, &flat) in scalars.iter_mut().zip(picked) {
                *slot = self.scalar_of(value, grid, flat as u32);
            }
            return self.assemble(scalar, Grid::vector(size), &scalars);
        }
        if size == grid.size && [0, 1, 2, 3].starts_with(picked) {
            return value;
        }
        self.shuffle(scalar, [value, value], picked)
    }

    pub(super) fn shuffle(
        &mut self,
        scalar: Scalar,
        [first, second]: [Value; 2],
        picked: &[u8],
    ) -> Value {
        let mut operands = [Operand::Value(first); 6];
        operands[1] = Operand::Value(second);
        let mut size = 0;
        while size < picked.len() {
            operands[2 + size] = Operand::Literal(picked[size] as u32);
            size += 1;
        }
        let ty = self.numeric(scalar, Grid::vector(size as u32));
        self.emit(Op::Core(Spv::VectorShuffle), ty, &operands[..2 + size])
    }

    /// A `Construct`, whose first part has been evaluated.
    pub(super) fn construct(
        &mut self,
        ty: Type,
        parts: List<ExprId>,
        first: Option<Value>,
    ) -> Value {
        let parts = &self.tree.expr_lists[parts];
        let span = self.span;
        let (mut few, mut many) = ([FALSE; 4], None);
        let values = match parts.len() {
            count @ ..=4 => &mut few[..count],
            count => many.insert(vec![FALSE; count]),
        };
        let mut at = 0;
        while at < parts.len() {
            values[at] = match (at, first) {
                (0, Some(first)) => first,
                _ => self.value(parts[at]),
            };
            at += 1;
        }
        self.span = span;
        match ty {
            Type::Numeric(scalar, shape) => {
                self.construct_numeric(scalar, Grid::of(shape), parts, values)
            }
            _ => {
                self.keep_as_data(ty);
                self.mark_members(ty, values);
                let ty = self.ty(ty);
                self.compose(ty, values)
            }
        }
    }

    /// What a member's qualifiers would say if the value were stored in it.
    fn mark_members(&mut self, ty: Type, values: &[Value]) {
        let Type::Struct(id) = ty else { return };
        for (member, &value) in self.tree.types.structs[id].members.iter().zip(values) {
            self.mark_as(value, member.ty, &member.decorations);
        }
    }

    fn construct_numeric(
        &mut self,
        scalar: Scalar,
        grid: Grid,
        parts: &[ExprId],
        values: &[Value],
    ) -> Value {
        let tree = self.tree;
        let grid_of = |part: ExprId| Grid::of(tree.ty(part).shape().unwrap_or(Shape::Scalar));
        match *values {
            [value] if grid_of(parts[0]) == grid => return value,
            [value] if grid_of(parts[0]).is_scalar() => {
                let vector = self.splat(value, scalar, grid.size);
                return self.per_vector(scalar, grid, &mut |_, _, _| vector);
            }
            _ => {}
        }
        let ty = self.numeric(scalar, grid);
        if grid.count == 1 && values.len() == grid.size as usize || grid.is_long() {
            return self.compose(ty, values);
        }
        if grid.count == 1
            && !self.is_specializing
            && parts.iter().all(|&part| grid_of(part).count == 1)
        {
            return self.concatenate(ty, values);
        }
        if parts
            .iter()
            .all(|&part| grid_of(part) == Grid::vector(grid.size))
        {
            return self.compose(ty, values);
        }
        let mut scalars = Vec::with_capacity(16);
        for (&part, &value) in parts.iter().zip(values) {
            let own = grid_of(part);
            for index in 0..own.count {
                let vector = self.vector_of(value, own, index);
                for component in 0..own.size {
                    scalars.push(self.scalar_of(vector, Grid::vector(own.size), component));
                }
            }
        }
        self.assemble(scalar, grid, &scalars)
    }
}
