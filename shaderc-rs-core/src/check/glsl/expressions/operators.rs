//! Unary and binary operators, and assignment (GLSL 4.60, sections 5.8 to 5.10).

use crate::check::glsl::types::names::MICROSCALING;
use crate::check::glsl::{Checker, messages};
use crate::check::{Operator, messages as shared};
use crate::source::Span;
use crate::syntax::{self, BinaryOp as Written, UnaryOp as WrittenUnary};
use crate::tree::{
    BinaryOp, ExprId, Fixity, Scalar, Scalars, Shape, Steps, Type, UnaryOp, binary_type,
};

impl Checker<'_> {
    pub(crate) fn unary(
        &mut self,
        op: WrittenUnary,
        operand: syntax::ExprId,
        span: Span,
    ) -> ExprId {
        use WrittenUnary::*;
        let operand = self.value(operand);
        let ty = self.cx.ty(operand);
        let fits = match (op, ty) {
            (_, Type::Error) => return operand,
            _ if self.is_storage_only(ty) => false,
            (Not, _) => ty == Type::BOOL,
            (Complement, Type::Numeric(scalar, _)) => scalar.is_integer(),
            (_, Type::Numeric(scalar, _)) => scalar != Scalar::Bool,
            (Plus | Negate, Type::Cooperative(_)) => true,
            _ => false,
        };
        if !fits {
            return self.bad_operands(op.text(), span, &[operand]);
        }
        self.require_arithmetic_in(ty, span);
        let module = &mut self.cx.module;
        let (op, fixity) = match op {
            Plus if module.is_place(operand) => return module.sequence(&[operand], span),
            Plus => return operand,
            Negate => {
                let negated = module.unary(UnaryOp::Negate, operand, span);
                if let Some(&(last, number)) = self.literals.last()
                    && last == operand
                {
                    self.literals.push((negated, -number));
                }
                return negated;
            }
            Not => return module.unary(UnaryOp::Not, operand, span),
            Complement => return module.unary(UnaryOp::Complement, operand, span),
            PreIncrement => (BinaryOp::Add, Fixity::Prefix),
            PreDecrement => (BinaryOp::Subtract, Fixity::Prefix),
            PostIncrement => (BinaryOp::Add, Fixity::Postfix),
            PostDecrement => (BinaryOp::Subtract, Fixity::Postfix),
        };
        match self.require_assignable(operand) {
            true => self.cx.module.step(op, fixity, operand, span),
            false => self.cx.module.error(span),
        }
    }

    pub(crate) fn binary(&mut self, operator: Operator, left: ExprId, right: ExprId) -> ExprId {
        let Operator { kind, span, whole } = operator;
        // Most operands need neither a conversion nor an extension.
        if let (
            Type::Numeric(a @ (Scalar::I32 | Scalar::U32 | Scalar::F32), m),
            Type::Numeric(b, n),
        ) = (self.cx.ty(left), self.cx.ty(right))
            && a as u8 == b as u8
            && !matches!(m, Shape::Long { .. })
            && let Some(op) = numeric_operation(meaning(kind), (a, m), (b, n))
        {
            return self.cx.module.binary(op, left, right, whole);
        }
        let (a, b) = match kind {
            Written::ShiftLeft | Written::ShiftRight => (left, right),
            _ => self.balance(left, right),
        };
        match self.operation(kind, self.cx.ty(a), self.cx.ty(b), span) {
            Some(op) => self.cx.module.binary(op, a, b, whole),
            None => match self.reference_arithmetic(kind, left, right, whole) {
                Some(result) => result,
                None => self.bad_operands(kind.text(), span, &[left, right]),
            },
        }
    }

    fn is_storage_only(&self, ty: Type) -> bool {
        match ty {
            Type::Numeric(scalar, _) => scalar.is_storage_only(),
            _ => {
                let summary = self
                    .cx
                    .module
                    .types
                    .summary(self.cx.module.types.element(ty).unwrap_or(ty));
                summary.has_any(const { MICROSCALING.and(Scalars::of(&[Scalar::BF16, Scalar::E4M3, Scalar::E5M2])) })
            }
        }
    }

    /// Converts one of two numeric values to the other's scalar, if that is implicit.
    pub(crate) fn balance(&mut self, left: ExprId, right: ExprId) -> (ExprId, ExprId) {
        match (self.cx.ty(left), self.cx.ty(right)) {
            (Type::Numeric(a, shape), Type::Numeric(b, _)) if a as u8 != b as u8 => {
                match self.cost(Type::Numeric(a, shape), Type::Numeric(b, shape)) {
                    Some(_) => (self.convert_scalars(left, b), right),
                    None => (left, self.toward(right, a)),
                }
            }
            _ => (left, right),
        }
    }

    /// Converts `value` to `scalar`, if that is implicit.
    fn toward(&mut self, value: ExprId, scalar: Scalar) -> ExprId {
        match self.cx.ty(value) {
            own @ Type::Numeric(from, _)
                if from as u8 != scalar as u8
                    && self.cost(own, own.with_component(scalar)).is_some() =>
            {
                self.convert_scalars(value, scalar)
            }
            _ => value,
        }
    }

    /// What an operator does to operands that need no more converting.
    fn operation(
        &mut self,
        kind: Written,
        left: Type,
        right: Type,
        span: Span,
    ) -> Option<BinaryOp> {
        let op = meaning(kind);
        let op = match (left, right) {
            _ if self.is_storage_only(left) => return None,
            (Type::Numeric(_, shape @ Shape::Long { .. }), _)
                if matches!(
                    op,
                    BinaryOp::AllEqual | BinaryOp::AnyNotEqual | BinaryOp::Modulo
                ) && self.is_cooperative_vector(shape) =>
            {
                return None;
            }
            (Type::Numeric(a, left), Type::Numeric(b, right)) => {
                numeric_operation(op, (a, left), (b, right))?
            }
            (Type::Cooperative(_), _) | (_, Type::Cooperative(_)) => {
                let types = &self.cx.module.types;
                let scales =
                    types.element(left) == Some(right) || types.element(right) == Some(left);
                let is_arithmetic = matches!(
                    op,
                    BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply | BinaryOp::Divide
                );
                (is_arithmetic && left == right || op == BinaryOp::Multiply && scales)
                    .then_some(op)?
            }
            (Type::Array(_) | Type::Struct(_), _)
                if left == right
                    && self.is_whole_value(left)
                    && !self.cx.module.types.summary(left).has_cooperative =>
            {
                matches!(op, BinaryOp::AllEqual | BinaryOp::AnyNotEqual).then_some(op)?
            }
            _ => return None,
        };
        self.require_arithmetic_in(left, span);
        Some(op)
    }

    pub(crate) fn assignment(
        &mut self,
        op: Option<Written>,
        target: syntax::ExprId,
        value: syntax::ExprId,
        span: Span,
    ) -> ExprId {
        let target = self.operand(target);
        let value = self.value(value);
        if !self.require_assignable(target) || self.cx.ty(value).is_error() {
            return self.cx.module.error(span);
        }
        if let Some(kind) = op {
            if self.permissions.are_limited {
                self.note_read(target);
            }
            return self.compound(kind, target, value, span);
        }
        let ty = self.cx.ty(target);
        if !matches!(ty, Type::Numeric(..)) {
            if !self.is_whole_value(ty) {
                return self
                    .cx
                    .fail(messages::not_assignable(&self.type_name(ty), span));
            }
            self.require_arithmetic_in(ty, span);
        }
        let value = self.convert(value, ty);
        self.cx.module.assign(target, value, span)
    }

    fn compound(&mut self, kind: Written, target: ExprId, given: ExprId, span: Span) -> ExprId {
        let ty = self.cx.ty(target);
        let value = match ty {
            Type::Numeric(scalar, _) if !meaning(kind).is_shift() => self.toward(given, scalar),
            _ => given,
        };
        if let Some(op) = self.operation(kind, ty, self.cx.ty(value), span) {
            if binary_type(op, ty, self.cx.ty(value)).is(ty) {
                return self.cx.module.compound(op, target, value, span);
            }
        } else if self.cx.module.types.is_reference(ty) {
            let mut steps = Steps::default();
            let place = steps.pin(&mut self.cx.module, target);
            if let Some(moved) = self.reference_arithmetic(kind, place, value, span)
                && self.cx.ty(moved) == ty
            {
                let assigned = self.cx.module.assign(place, moved, span);
                return steps.finish(&mut self.cx.module, assigned);
            }
        }
        self.bad_operands(&format!("{}=", kind.text()), span, &[target, given])
    }

    pub(crate) fn bad_operands(
        &mut self,
        operator: &str,
        span: Span,
        operands: &[ExprId],
    ) -> ExprId {
        let module = &self.cx.module;
        let named: Vec<_> = operands
            .iter()
            .map(|&operand| (self.type_name(module.ty(operand)), module.span(operand)))
            .collect();
        self.cx.fail(shared::bad_operands(operator, span, &named))
    }
}

fn meaning(kind: Written) -> BinaryOp {
    match kind {
        Written::Multiply => BinaryOp::Multiply,
        Written::Divide => BinaryOp::Divide,
        Written::Remainder => BinaryOp::Modulo,
        Written::Add => BinaryOp::Add,
        Written::Subtract => BinaryOp::Subtract,
        Written::ShiftLeft => BinaryOp::ShiftLeft,
        Written::ShiftRight => BinaryOp::ShiftRight,
        Written::Less => BinaryOp::Less,
        Written::Greater => BinaryOp::Greater,
        Written::LessEqual => BinaryOp::LessEqual,
        Written::GreaterEqual => BinaryOp::GreaterEqual,
        Written::Equal => BinaryOp::AllEqual,
        Written::NotEqual => BinaryOp::AnyNotEqual,
        Written::BitAnd => BinaryOp::And,
        Written::BitXor => BinaryOp::Xor,
        Written::BitOr => BinaryOp::Or,
        Written::And => BinaryOp::AndThen,
        Written::Or => BinaryOp::OrElse,
        Written::Xor => BinaryOp::NotEqual,
    }
}

fn numeric_operation(
    op: BinaryOp,
    (scalar, left): (Scalar, Shape),
    (other, right): (Scalar, Shape),
) -> Option<BinaryOp> {
    use BinaryOp::*;
    use Shape::{Matrix, Vector};
    let are_scalars = matches!((left, right), (Shape::Scalar, Shape::Scalar));
    let shapes_fit =
        matches!(left, Shape::Scalar) || matches!(right, Shape::Scalar) || left == right;
    let fits = match (op, left, right) {
        (ShiftLeft | ShiftRight, ..) => {
            scalar.is_integer() && other.is_integer() && (right == Shape::Scalar || left == right)
        }
        _ if scalar as u8 != other as u8 => false,
        (Multiply, Matrix(inner, _) | Vector(inner), Matrix(_, rows))
        | (Multiply, Matrix(inner, _), Vector(rows)) => {
            return (inner == rows).then_some(MatrixProduct);
        }
        (Add | Subtract | Multiply | Divide, ..) => shapes_fit && !matches!(scalar, Scalar::Bool),
        (Modulo | And | Or | Xor, ..) => shapes_fit && scalar.is_integer(),
        (AllEqual | AnyNotEqual, ..) => left == right,
        (AndThen | OrElse | NotEqual, ..) => are_scalars && scalar == Scalar::Bool,
        _ => are_scalars && scalar != Scalar::Bool,
    };
    if fits { Some(op) } else { None }
}
