//! Operators on values that have been evaluated.

use ::spirv::{Op as Spv, SelectionControl};

use super::Lowerer;
use super::emit::{FALSE, TRUE};
use super::places::Term;
use super::types::Grid;
use crate::ir::{TypeId, Value};
use crate::tree::{BinaryOp, Scalar, ScalarClass, Shape, Type, UnaryOp};

/// A value with its type.
pub(super) type Typed = (Value, Type);

fn opcode(op: BinaryOp, scalar: Scalar) -> Spv {
    use Spv::*;
    // For floats, signed and unsigned integers, and `bool`s.
    let row = match op {
        BinaryOp::Add => [FAdd, IAdd, IAdd, LogicalOr],
        BinaryOp::Subtract => [FSub, ISub, ISub, LogicalNotEqual],
        BinaryOp::Multiply | BinaryOp::MatrixProduct => [FMul, IMul, IMul, LogicalAnd],
        BinaryOp::Divide => [FDiv, SDiv, UDiv, LogicalAnd],
        BinaryOp::Remainder => [FRem, SRem, UMod, Nop],
        BinaryOp::Modulo => [FMod, SMod, UMod, Nop],
        BinaryOp::ShiftLeft => [Nop, ShiftLeftLogical, ShiftLeftLogical, Nop],
        BinaryOp::ShiftRight => [Nop, ShiftRightArithmetic, ShiftRightLogical, Nop],
        BinaryOp::And | BinaryOp::AndThen => [Nop, BitwiseAnd, BitwiseAnd, LogicalAnd],
        BinaryOp::Or | BinaryOp::OrElse => [Nop, BitwiseOr, BitwiseOr, LogicalOr],
        BinaryOp::Xor => [Nop, BitwiseXor, BitwiseXor, LogicalNotEqual],
        BinaryOp::Less => [FOrdLessThan, SLessThan, ULessThan, Nop],
        BinaryOp::LessEqual => [FOrdLessThanEqual, SLessThanEqual, ULessThanEqual, Nop],
        BinaryOp::Greater => [FOrdGreaterThan, SGreaterThan, UGreaterThan, Nop],
        BinaryOp::GreaterEqual => [
            FOrdGreaterThanEqual,
            SGreaterThanEqual,
            UGreaterThanEqual,
            Nop,
        ],
        BinaryOp::Equal | BinaryOp::AllEqual => [FOrdEqual, IEqual, IEqual, LogicalEqual],
        BinaryOp::NotEqual | BinaryOp::AnyNotEqual => {
            [FUnordNotEqual, INotEqual, INotEqual, LogicalNotEqual]
        }
    };
    match scalar.class() {
        ScalarClass::Float => row[0],
        ScalarClass::Signed => row[1],
        ScalarClass::Unsigned => row[2],
        ScalarClass::Bool => row[3],
    }
}

impl Lowerer<'_> {
    pub(super) fn unary(&mut self, op: UnaryOp, value: Value, ty: Type) -> Value {
        let (scalar, grid) = self.numbers_in(ty);
        let op = match op {
            UnaryOp::Negate if scalar.is_float() => Spv::FNegate,
            UnaryOp::Negate => Spv::SNegate,
            UnaryOp::Not => Spv::LogicalNot,
            UnaryOp::Complement => Spv::Not,
        };
        if grid.count == 1 {
            return self.emit1(op, self.type_of(value), value);
        }
        self.per_vector(scalar, grid, &mut |this, ty, index| {
            let vector = this.extract(value, index);
            this.emit1(op, ty, vector)
        })
    }

    pub(super) fn binary(
        &mut self,
        op: BinaryOp,
        (mut left, left_ty): Typed,
        (mut right, right_ty): Typed,
        ty: Type,
    ) -> Value {
        let result = self.ty(ty);
        if let (Type::Numeric(scalar, Shape::Scalar), Type::Numeric(_, Shape::Scalar)) =
            (left_ty, right_ty)
        {
            return self.emit2(opcode(op, scalar), result, left, right);
        }
        let ((scalar, left_grid), (right_scalar, right_grid)) =
            (self.numbers_in(left_ty), self.numbers_in(right_ty));
        match op {
            BinaryOp::AllEqual | BinaryOp::AnyNotEqual => {
                return self.compare(op, [left, right], left_ty);
            }
            BinaryOp::MatrixProduct => {
                let op = match (left_grid.count, right_grid.count) {
                    (1, _) => Spv::VectorTimesMatrix,
                    (_, 1) => Spv::MatrixTimesVector,
                    _ => Spv::MatrixTimesMatrix,
                };
                return self.emit2(op, result, left, right);
            }
            _ => {}
        }
        let code = opcode(op, scalar);
        if let Type::Cooperative(_) = ty {
            return self.cooperative(code, [left, right], result);
        }
        let (result_scalar, grid) = self.numbers_in(ty);
        if left_grid.is_scalar() != right_grid.is_scalar() {
            if matches!(code, Spv::FMul) {
                let op = if grid.count > 1 {
                    Spv::MatrixTimesScalar
                } else {
                    Spv::VectorTimesScalar
                };
                let (whole, factor) = if left_grid.is_scalar() {
                    (right, left)
                } else {
                    (left, right)
                };
                return self.emit2(op, result, whole, factor);
            } else if left_grid.is_scalar() {
                left = self.splat(left, scalar, grid.size);
            } else {
                right = self.splat(right, right_scalar, grid.size);
            }
        }
        if grid.count == 1 {
            return self.emit2(code, result, left, right);
        }
        self.per_vector(result_scalar, grid, &mut |this, ty, index| {
            let left = this.vector_of(left, left_grid, index);
            let right = this.vector_of(right, right_grid, index);
            this.emit2(code, ty, left, right)
        })
    }

    fn cooperative(&mut self, op: Spv, mut operands: [Value; 2], ty: TypeId) -> Value {
        for side in 0..2 {
            if self.type_of(operands[side]) == ty {
                continue;
            }
            if matches!(op, Spv::FMul | Spv::IMul) {
                return self.emit2(
                    Spv::MatrixTimesScalar,
                    ty,
                    operands[1 - side],
                    operands[side],
                );
            }
            operands[side] = self.compose(ty, &[operands[side]]);
        }
        self.emit2(op, ty, operands[0], operands[1])
    }

    /// `AllEqual` or `AnyNotEqual`.
    fn compare(&mut self, op: BinaryOp, pair: [Value; 2], ty: Type) -> Value {
        let (join, reduce, neutral) = match op {
            BinaryOp::AllEqual => (Spv::LogicalAnd, Spv::All, TRUE),
            _ => (Spv::LogicalOr, Spv::Any, FALSE),
        };
        let count = match ty {
            Type::Numeric(scalar, shape) => match Grid::of(shape) {
                Grid::SCALAR => {
                    return self.emit2(opcode(op, scalar), TypeId::BOOL, pair[0], pair[1]);
                }
                // Specialization has no `OpAll`.
                Grid { count: 1, size } if !self.is_specializing => {
                    let bools = self.numeric(Scalar::Bool, Grid::vector(size));
                    let each = self.emit2(opcode(op, scalar), bools, pair[0], pair[1]);
                    return self.emit1(reduce, TypeId::BOOL, each);
                }
                Grid {
                    count: 1,
                    size: count,
                }
                | Grid { count, .. } => count,
            },
            Type::Struct(_) | Type::Array(_) => match self.unrolled_count(ty) {
                Some(count) => count,
                None => return self.compare_in_loop(op, pair, ty, (join, neutral)),
            },
            _ => {
                let halves = Type::vector(Scalar::U32, 2);
                let lowered = self.ty(halves);
                let pair = pair.map(|address| self.emit1(Spv::Bitcast, lowered, address));
                return self.compare(op, pair, halves);
            }
        };
        let mut all = neutral;
        for index in 0..count {
            let part = match ty {
                Type::Numeric(scalar, shape) if Grid::of(shape).count == 1 => Type::scalar(scalar),
                _ => self.part_type(ty, index),
            };
            let parts = pair.map(|whole| self.extract(whole, index));
            let one = self.compare(op, parts, part);
            all = if index == 0 {
                one
            } else {
                self.emit2(join, TypeId::BOOL, all, one)
            };
        }
        all
    }

    fn compare_in_loop(
        &mut self,
        op: BinaryOp,
        pair: [Value; 2],
        ty: Type,
        (join, neutral): (Spv, Value),
    ) -> Value {
        let arrays = pair.map(|array| self.spill(array, ty));
        let all = Term::Place(self.spill(neutral, Type::BOOL));
        self.each_element(ty, &mut |this, index| {
            let elements = arrays.map(|array| {
                let element = this.element_place(&array, index);
                this.load_place(&element)
            });
            let one = this.compare(op, elements, this.part_type(ty, 0));
            let before = this.load(&all);
            let joined = this.emit2(join, TypeId::BOOL, before, one);
            this.store(&all, joined);
        });
        self.load(&all)
    }

    pub(super) fn select(
        &mut self,
        (mut condition, condition_ty): Typed,
        [accept, reject]: [Value; 2],
        ty: Type,
    ) -> Value {
        let (_, choices) = self.numbers_in(condition_ty);
        let (scalar, grid) = self.numbers_in(ty);
        if choices.is_scalar() {
            if !matches!(ty, Type::Numeric(..)) || grid.count > 1 || grid.is_long() {
                self.keep_as_data(ty);
                self.open_if(condition, SelectionControl::NONE);
                self.yield_else(accept);
                return self.yield_end(reject);
            }
            condition = self.splat(condition, Scalar::Bool, grid.size);
        }
        self.per_vector(scalar, grid, &mut |this, ty, index| {
            let operands =
                [condition, accept, reject].map(|operand| this.vector_of(operand, grid, index));
            this.emit3(Spv::Select, ty, operands)
        })
    }

    /// Moves the field to the top and back, which unlike `OpBitFieldSExtract` suits every width.
    pub(super) fn read_bits(
        &mut self,
        whole: Value,
        scalar: Scalar,
        offset: u32,
        width: u32,
    ) -> Value {
        if scalar == Scalar::Bool {
            let bits = self.read_bits(whole, Scalar::U32, offset, width);
            return self.convert(bits, Type::UINT, Type::BOOL);
        }
        let ty = self.numeric(scalar, Grid::SCALAR);
        let [up, down] = [
            self.uint(scalar.bits() - offset - width),
            self.uint(scalar.bits() - width),
        ];
        let at_top = self.emit2(Spv::ShiftLeftLogical, ty, whole, up);
        self.emit2(opcode(BinaryOp::ShiftRight, scalar), ty, at_top, down)
    }

    /// `whole`, a `scalar`, with `field` in some of its bits.
    pub(super) fn write_bits(
        &mut self,
        [whole, field]: [Value; 2],
        scalar: Scalar,
        offset: u32,
        width: u32,
    ) -> Value {
        let ty = self.numeric(scalar, Grid::SCALAR);
        let mask = (u64::MAX >> (64 - width) << offset) as i64;
        let [inside, outside, offset] = [
            self.filled(scalar, 1, mask),
            self.filled(scalar, 1, !mask),
            self.uint(offset),
        ];
        let moved = self.emit2(Spv::ShiftLeftLogical, ty, field, offset);
        let new = self.emit2(Spv::BitwiseAnd, ty, moved, inside);
        let kept = self.emit2(Spv::BitwiseAnd, ty, whole, outside);
        self.emit2(Spv::BitwiseOr, ty, kept, new)
    }
}
