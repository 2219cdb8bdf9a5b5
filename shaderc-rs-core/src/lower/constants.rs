//! Constants and specialization constants.

use ::spirv::Decoration as Kind;

use super::places::Term;
use super::types::Grid;
use super::{Lowerer, messages};
use crate::arena::List;
use crate::ir::{ConstantId, Operand, TypeId, Value};
use crate::tree::{self, Constness, ExprId, Number, Scalar, Shape, Type, VariableId};

/// The bits of a number as the IR holds them.
#[inline(always)]
pub(super) fn bits_of(number: Number, scalar: Scalar) -> u64 {
    number.to_bits(scalar) & u64::MAX >> (64 - scalar.bits())
}

impl Lowerer<'_> {
    pub(super) fn uint(&mut self, value: u32) -> Value {
        Value::Constant(self.ir.constants.uint(value))
    }

    pub(super) fn int(&mut self, value: u32) -> Value {
        let at = value as usize;
        let is_small = at < self.member_numbers.len();
        if is_small && let Some(known) = self.member_numbers[at] {
            return Value::Constant(known);
        }
        let constant = self.ir.constants.scalar(TypeId::INT, value as u64);
        if is_small {
            self.member_numbers[at] = Some(constant);
        }
        Value::Constant(constant)
    }

    pub(super) fn undefined(&mut self, ty: TypeId) -> Value {
        Value::Constant(self.ir.constants.undefined(ty))
    }

    /// A scalar or vector with `value` in every component.
    pub(super) fn filled(&mut self, scalar: Scalar, size: u32, value: i64) -> Value {
        let component =
            self.numeric_constant(&[Number::from_int(scalar, value)], scalar, Grid::SCALAR);
        self.splat(Value::Constant(component), scalar, size)
    }

    /// The value of a scalar that is known now.
    #[inline]
    pub(super) fn known(&self, value: Value) -> Option<u64> {
        match value {
            Value::Constant(constant) => self.ir.constants.bits(constant),
            _ => None,
        }
    }

    pub(super) fn constant(&mut self, numbers: List<Number>, ty: Type) -> ConstantId {
        if let Type::Numeric(scalar, Shape::Scalar) = ty {
            let (ty, number) = (self.ty(ty), self.tree.numbers[numbers.at(0)]);
            return self.ir.constants.scalar(ty, bits_of(number, scalar));
        }
        let all = &self.tree.numbers[numbers];
        if let Type::Numeric(scalar, shape) = ty
            && !matches!(shape, Shape::Long { .. })
        {
            return self.numeric_constant(all, scalar, Grid::of(shape));
        }
        if let Some(&known) = self.aggregates.get(&(numbers, ty)) {
            return known;
        }
        let constant = self.aggregate_constant(all, ty);
        self.aggregates.insert((numbers, ty), constant);
        constant
    }

    /// Takes as many of the numbers as it needs.
    fn numeric_constant(&mut self, numbers: &[Number], scalar: Scalar, grid: Grid) -> ConstantId {
        let ty = self.numeric(scalar, grid);
        let (count, part) = match grid.count {
            1 if grid.size == 1 => {
                return self.ir.constants.scalar(ty, bits_of(numbers[0], scalar));
            }
            1 => (grid.size as usize, Grid::SCALAR),
            count => (count as usize, Grid::vector(grid.size)),
        };
        let mut parts = [ConstantId::FALSE; 4];
        let mut at = 0;
        while at < count {
            parts[at] = self.numeric_constant(&numbers[at * part.size as usize..], scalar, part);
            at += 1;
        }
        self.ir.constants.composite(ty, &parts[..count])
    }

    fn aggregate_constant(&mut self, mut numbers: &[Number], ty: Type) -> ConstantId {
        if let Type::Numeric(scalar, shape) = ty
            && !matches!(shape, Shape::Long { .. })
        {
            return self.numeric_constant(numbers, scalar, Grid::of(shape));
        }
        let lowered = self.ty(ty);
        if numbers.iter().all(|number| number.as_uint() == 0) {
            return self.ir.constants.null(lowered);
        }
        let mut parts = Vec::new();
        for index in 0..self.part_count(ty).unwrap_or(0) {
            let part = self.part_type(ty, index);
            let (own, rest) = numbers.split_at(self.tree.types.summary(part).components as usize);
            parts.push(self.aggregate_constant(own, part));
            numbers = rest;
        }
        self.ir.constants.composite(lowered, &parts)
    }

    /// The constant for an expression that is constant or specialized.
    pub(super) fn constant_of(&mut self, expr: ExprId) -> ConstantId {
        let found = &self.tree.exprs[expr];
        if found.constness != Constness::Runtime || found.kind.is_null() {
            let outer = std::mem::replace(&mut self.is_specializing, true);
            let value = self.value(expr);
            self.is_specializing = outer;
            if let Value::Constant(constant) = value {
                return constant;
            }
        }
        let ty = self.ty(found.ty);
        self.fail(messages::not_constant(found.span), ty);
        self.ir.constants.undefined(ty)
    }

    pub(super) fn specialization(&mut self, id: VariableId) -> ConstantId {
        if let Some(Term::Value(Value::Constant(known))) = self.variables[id.index()] {
            return known;
        }
        let variable = &self.tree.variables[id];
        let initializer = variable
            .initializer
            .expect("a specialization constant has a value");
        let constant = match (
            variable.decorations.number(Kind::SpecId),
            variable.ty,
            self.tree.default_value(initializer),
        ) {
            (Some(number), Type::Numeric(scalar, _), Some(default)) => {
                let (ty, default) = (
                    self.ty(variable.ty),
                    bits_of(self.tree.numbers[default][0], scalar),
                );
                let constant = self.ir.constants.specialization(ty, number, default);
                self.ir.kept_constants.push(constant);
                constant
            }
            _ => self.constant_of(initializer),
        };
        if self.ir.constants[constant].name == crate::source::Symbol::EMPTY {
            self.ir.constants.set_name(constant, variable.name);
        }
        self.variables[id.index()] = Some(Term::Value(Value::Constant(constant)));
        constant
    }

    /// The operands of a type, a decoration or an execution mode.
    pub(super) fn constant_operands(&mut self, operands: &[tree::Operand]) -> Vec<Operand> {
        let lowered = operands.iter().map(|&operand| match operand {
            tree::Operand::Value(expr) | tree::Operand::Place(expr) => {
                match self.tree.exprs[expr].kind {
                    tree::ExprKind::String(text) => Operand::String(text),
                    tree::ExprKind::Variable(id) => match self.variables[id.index()] {
                        Some(super::places::Term::Place(super::places::Place {
                            pointer: pointer @ Value::Global(_),
                            ..
                        })) => Operand::Value(pointer),
                        _ => Operand::constant(self.constant_of(expr)),
                    },
                    _ => Operand::constant(self.constant_of(expr)),
                }
            }
            tree::Operand::Literal(word) => Operand::Literal(word),
            tree::Operand::ByModel { glsl450, vulkan } => self.by_model(glsl450, vulkan),
            tree::Operand::Type(ty) => Operand::Type(self.ty(ty)),
            tree::Operand::Text(text) => Operand::String(text),
        });
        lowered.collect()
    }
}
