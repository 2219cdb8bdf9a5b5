//! Unary, binary and conditional operators.

use crate::check::hlsl::erasure;
use crate::check::hlsl::literals;
use crate::check::hlsl::numeric::{common_scalar, common_shape};
use crate::check::hlsl::{Checker, messages};
use crate::check::{Language, Operator, messages as shared};
use crate::source::Span;
use crate::syntax::{self, BinaryOp as Written, UnaryOp as WrittenUnary};
use crate::tree::{BinaryOp, Constness, ExprId, Scalar, Shape, Type, UnaryOp};

pub(crate) fn operation(written: Written) -> BinaryOp {
    match written {
        Written::Multiply => BinaryOp::Multiply,
        Written::Divide => BinaryOp::Divide,
        Written::Remainder => BinaryOp::Remainder,
        Written::Add => BinaryOp::Add,
        Written::Subtract => BinaryOp::Subtract,
        Written::ShiftLeft => BinaryOp::ShiftLeft,
        Written::ShiftRight => BinaryOp::ShiftRight,
        Written::Less => BinaryOp::Less,
        Written::Greater => BinaryOp::Greater,
        Written::LessEqual => BinaryOp::LessEqual,
        Written::GreaterEqual => BinaryOp::GreaterEqual,
        Written::Equal => BinaryOp::Equal,
        Written::NotEqual => BinaryOp::NotEqual,
        Written::BitAnd => BinaryOp::And,
        Written::BitXor | Written::Xor => BinaryOp::Xor,
        Written::BitOr => BinaryOp::Or,
        Written::And => BinaryOp::AndThen,
        Written::Or => BinaryOp::OrElse,
    }
}

fn is_bitwise(op: BinaryOp) -> bool {
    op.is_shift() || matches!(op, BinaryOp::And | BinaryOp::Or | BinaryOp::Xor)
}

/// Arithmetic on `bool`s is done in `int`.
fn promoted(scalar: Scalar) -> Scalar {
    match scalar {
        Scalar::Bool => Scalar::I32,
        other => other,
    }
}

/// The scalar in which `op` is done, if it takes such operands.
pub(crate) fn working_scalar(op: BinaryOp, left: Scalar, right: Scalar) -> Option<Scalar> {
    Some(match op {
        BinaryOp::AndThen | BinaryOp::OrElse => Scalar::Bool,
        BinaryOp::Equal | BinaryOp::NotEqual => common_scalar(left, right),
        _ if is_bitwise(op) && (left.is_float() || right.is_float()) => return None,
        _ if !op.is_shift() => promoted(common_scalar(left, right)),
        _ => match (left, right) {
            (Scalar::LiteralInt, Scalar::LiteralInt | Scalar::U32) => right,
            (Scalar::LiteralInt, _) => Scalar::I32,
            _ => promoted(left),
        },
    })
}

impl Checker<'_> {
    pub(crate) fn binary_operation(
        &mut self,
        operator: Operator,
        left: ExprId,
        right: ExprId,
    ) -> ExprId {
        let (mut op, span) = (operation(operator.kind), operator.whole);
        let (Type::Numeric(left_scalar, left_shape), Type::Numeric(right_scalar, right_shape)) =
            (self.cx.ty(left), self.cx.ty(right))
        else {
            return self.operation_on_objects(operator, left, right);
        };
        let (Some(mut scalar), Some(shape)) = (
            working_scalar(op, left_scalar, right_scalar),
            common_shape(left_shape, right_shape),
        ) else {
            return self.refuse_operands(operator.kind.text(), operator.span, &[left, right]);
        };
        if scalar.is_literal()
            && (literals::is_unfolded_literal(&self.cx.module, left)
                || literals::is_unfolded_literal(&self.cx.module, right))
        {
            scalar = common_scalar(
                literals::concrete_scalar(&self.cx.module, left),
                literals::concrete_scalar(&self.cx.module, right),
            );
        }
        if let BinaryOp::AndThen | BinaryOp::OrElse = op
            && (shape != Shape::Scalar || self.is_2018())
        {
            self.warn_of_vector_logic(shape, operator.kind.text(), operator.span);
            op = if op == BinaryOp::AndThen {
                BinaryOp::And
            } else {
                BinaryOp::Or
            };
        }
        // See `widened`.
        if matches!(scalar, Scalar::Half)
            && shape != Shape::Scalar
            && ![left, right]
                .map(|operand| self.cx.ty(operand))
                .contains(&Type::Numeric(scalar, shape))
        {
            scalar = Scalar::F32;
        }
        let left = self.operand(left, scalar, shape);
        let right = self.right_operand(op, right, scalar, shape);
        // What is never evaluated need not be constant.
        if let BinaryOp::AndThen | BinaryOp::OrElse = op
            && let Some(&[known]) = self.cx.module.constant_value(left)
            && known.as_bool() == (op == BinaryOp::OrElse)
        {
            return left;
        }
        self.cx.module.binary(op, left, right, span)
    }

    fn warn_of_vector_logic(&mut self, shape: Shape, operator: &str, span: Span) {
        if shape.components() > 1 && !self.is_2018() {
            self.cx.report(messages::vector_logic(operator, span));
        }
    }

    /// Converts to `scalar`, and to `shape` unless the operand is one number.
    fn operand(&mut self, value: ExprId, scalar: Scalar, shape: Shape) -> ExprId {
        let own = self.cx.ty(value);
        let shape = match own {
            Type::Numeric(_, Shape::Scalar) => Shape::Scalar,
            _ => shape,
        };
        if own.is(Type::Numeric(scalar, shape)) {
            return value;
        }
        self.warn_of_truncation(value, shape);
        literals::coerce(&mut self.cx.module, value, Type::Numeric(scalar, shape))
    }

    /// A shift uses only as many bits of its amount as the width of `scalar` needs.
    pub(super) fn right_operand(
        &mut self,
        op: BinaryOp,
        value: ExprId,
        scalar: Scalar,
        shape: Shape,
    ) -> ExprId {
        let value = self.operand(value, scalar, shape);
        if !op.is_shift() {
            return value;
        }
        let span = self.cx.module.span(value);
        let bits = if scalar.is_literal() {
            64
        } else {
            scalar.bits()
        };
        let mask = self
            .cx
            .module
            .literal((bits - 1).into(), Type::scalar(scalar), span);
        self.cx.module.binary(BinaryOp::And, value, mask, span)
    }

    fn operation_on_objects(&mut self, operator: Operator, left: ExprId, right: ExprId) -> ExprId {
        let text = operator.kind.text();
        if let Some(result) = self.overloaded_operator(text, &[left, right], operator.whole) {
            return result;
        } else if let Some(result) = self.operation_on_enums(operator, left, right) {
            return result;
        }
        // glslang compares whole structs and arrays.
        let ty = self.cx.ty(left);
        let is_comparable = ty == self.cx.ty(right) && self.cx.module.types.summary(ty).is_plain();
        let op = match operator.kind {
            Written::Equal if is_comparable => BinaryOp::AllEqual,
            Written::NotEqual if is_comparable => BinaryOp::AnyNotEqual,
            _ => return self.refuse_operands(text, operator.span, &[left, right]),
        };
        let (what, instead) = ("a comparison of structs or arrays", "compare their parts");
        self.cx
            .report(messages::glslang_only(what, instead, operator.span));
        self.cx.module.binary(op, left, right, operator.whole)
    }

    /// As in DXC, what is computed from two values of one enum is of that enum.
    fn operation_on_enums(
        &mut self,
        operator: Operator,
        left: ExprId,
        right: ExprId,
    ) -> Option<ExprId> {
        let (ty, other) = (self.cx.ty(left), self.cx.ty(right));
        let is_alike = ty == other && matches!(ty, Type::Enum(..));
        let is_number = |ty| matches!(self.enums.decayed_type(ty), Type::Numeric(..));
        if !(is_number(ty) && is_number(other)
            || is_alike && operation(operator.kind).is_comparison())
        {
            return None;
        }
        let (left, right) = (
            erasure::erased(&mut self.cx.module, left),
            erasure::erased(&mut self.cx.module, right),
        );
        let result = self.binary_operation(operator, left, right);
        Some(
            match is_alike
                && self.cx.ty(result) == self.cx.ty(left)
                && self.cx.ty(left) != Type::BOOL
            {
                true => erasure::retyped(&mut self.cx.module, result, ty),
                false => result,
            },
        )
    }

    pub(super) fn refuse_operands(
        &mut self,
        operator: &str,
        span: Span,
        operands: &[ExprId],
    ) -> ExprId {
        let describe = |&value| {
            (
                self.type_name(self.cx.ty(value)),
                self.cx.module.span(value),
            )
        };
        let described: Vec<_> = operands.iter().map(describe).collect();
        let problem = shared::bad_operands(operator, span, &described);
        let types: Vec<_> = operands.iter().map(|&value| self.cx.ty(value)).collect();
        self.cx
            .fail(messages::with_operator_help(problem, operator, &types))
    }

    pub(super) fn unary(&mut self, op: WrittenUnary, operand: ExprId, span: Span) -> ExprId {
        let operand = if literals::is_unfolded_literal(&self.cx.module, operand) {
            literals::concrete(&mut self.cx.module, operand)
        } else {
            operand
        };
        let scalar = match self.cx.ty(operand) {
            Type::Error => return operand,
            Type::Numeric(scalar, _) => scalar,
            ty @ Type::Enum(scalar, _)
                if self.enums.decayed_type(ty) != ty
                    && let WrittenUnary::Plus
                    | WrittenUnary::Negate
                    | WrittenUnary::Not
                    | WrittenUnary::Complement = op =>
            {
                let operand = erasure::erased(&mut self.cx.module, operand);
                let result = self.unary(op, operand, span);
                return match op != WrittenUnary::Not && scalar != Scalar::Bool {
                    true => erasure::retyped(&mut self.cx.module, result, ty),
                    false => result,
                };
            }
            _ => {
                return self
                    .overloaded_operator(op.text(), &[operand], span)
                    .unwrap_or_else(|| self.refuse_operands(op.text(), span, &[operand]));
            }
        };
        let (op, scalar) = match op {
            WrittenUnary::Plus => return self.cx.module.convert(operand, promoted(scalar)),
            WrittenUnary::Negate => (UnaryOp::Negate, promoted(scalar)),
            WrittenUnary::Not => (UnaryOp::Not, Scalar::Bool),
            WrittenUnary::Complement if !scalar.is_float() => {
                (UnaryOp::Complement, promoted(scalar))
            }
            WrittenUnary::Complement => return self.refuse_operands("~", span, &[operand]),
            _ if scalar == Scalar::Bool => {
                return self.refuse_operands(op.text(), span, &[operand]);
            }
            _ => return self.step(op, operand, span),
        };
        let operand = self.cx.module.convert(operand, scalar);
        self.cx.module.unary(op, operand, span)
    }

    pub(super) fn conditional(&mut self, operands: [syntax::ExprId; 3], span: Span) -> ExprId {
        let condition = self.expression(operands[0]);
        let (accept, reject) = (self.expression(operands[1]), self.expression(operands[2]));
        if self.cx.module.any_error(&[condition, accept, reject]) {
            return self.cx.module.error(span);
        }
        let result = self.choose_value([condition, accept, reject], span);
        self.aliases
            .inherit(&self.cx.module, result, &[accept, reject])
    }

    fn choose_value(&mut self, [condition, accept, reject]: [ExprId; 3], span: Span) -> ExprId {
        let chooser = self
            .cx
            .ty(condition)
            .shape()
            .filter(|shape| shape.components() > 1);
        let Some(ty) = self.common_type(accept, reject, chooser) else {
            return self.refuse_operands("?:", span, &[accept, reject]);
        };
        let shape = chooser.and(ty.shape()).unwrap_or(Shape::Scalar);
        self.warn_of_vector_logic(shape, "?:", span);
        let condition = self.convert(condition, Type::Numeric(Scalar::Bool, shape));
        let operands = [
            condition,
            self.convert(accept, ty),
            self.convert(reject, ty),
        ];
        if chooser.is_some() || (self.is_2018() && matches!(ty, Type::Numeric(..) | Type::Enum(..)))
        {
            return self.cx.module.select(operands, span);
        }
        if let Some(&[known]) = self.cx.module.constant_value(condition) {
            let chosen = operands[if known.as_bool() { 1 } else { 2 }];
            if self.cx.module.exprs[chosen].constness == Constness::Constant {
                return self.cx.module.respan(chosen, span);
            }
        }
        self.cx.module.conditional(operands, span)
    }

    /// The type of `?:`. `chooser` is the shape of a condition with several components.
    fn common_type(&self, accept: ExprId, reject: ExprId, chooser: Option<Shape>) -> Option<Type> {
        let (left, right) = (self.cx.ty(accept), self.cx.ty(reject));
        if left == right && chooser.is_none() {
            return Some(left);
        }
        match (
            self.enums.decayed_type(left),
            self.enums.decayed_type(right),
        ) {
            (Type::Numeric(left, left_shape), Type::Numeric(right, right_shape)) => {
                let shape = common_shape(left_shape, right_shape)?;
                let shape = common_shape(shape, chooser.unwrap_or(Shape::Scalar))?;
                Some(Type::Numeric(common_scalar(left, right), shape))
            }
            _ if chooser.is_some() => None,
            (left, right) if self.conversion_cost(right, left).is_some() => Some(left),
            (left, right) => self.conversion_cost(left, right).map(|_| right),
        }
    }
}
