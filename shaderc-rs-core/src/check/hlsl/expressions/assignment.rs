//! Assignment in all its forms, and the places that it writes to.

use ::spirv::Op;

use super::operators::{operation, working_scalar};
use crate::check::Language;
use crate::check::hlsl::erasure;
use crate::check::hlsl::literals;
use crate::check::hlsl::places;
use crate::check::hlsl::{Checker, messages};
use crate::source::Span;
use crate::syntax::{self, BinaryOp as Written, UnaryOp as WrittenUnary};
use crate::tree::{
    BinaryOp, Constness, ExprId, ExprKind, Fixity, Opcode, Operand, Scalar, Steps, Type,
};

impl Checker<'_> {
    pub(super) fn step(&mut self, op: WrittenUnary, target: ExprId, span: Span) -> ExprId {
        let (op, fixity) = match op {
            WrittenUnary::PreIncrement => (BinaryOp::Add, Fixity::Prefix),
            WrittenUnary::PostIncrement => (BinaryOp::Add, Fixity::Postfix),
            WrittenUnary::PreDecrement => (BinaryOp::Subtract, Fixity::Prefix),
            _ => (BinaryOp::Subtract, Fixity::Postfix),
        };
        let mut steps = Steps::default();
        let Some(place) = self.target(target, &mut steps) else {
            return self.cx.module.error(span);
        };
        let result = self.cx.module.step(op, fixity, place, span);
        steps.finish(&mut self.cx.module, result)
    }

    fn target(&mut self, target: ExprId, steps: &mut Steps) -> Option<ExprId> {
        let place = self.place(target, steps);
        if let Some(image) = self.fetched_image(place) {
            self.cx.report(messages::read_only_image(
                &self.spell(image),
                self.cx.module.span(place),
            ));
            return None;
        }
        self.cx.require_writable(place).then_some(place)
    }

    /// The type of the read-only image that `value` is fetched from.
    fn fetched_image(&self, mut value: ExprId) -> Option<Type> {
        let module = &self.cx.module;
        loop {
            value = match module.exprs[module.root(value)].kind {
                ExprKind::Convert(texel) => texel,
                ExprKind::Instruction {
                    opcode: Opcode::Core(Op::ImageFetch),
                    operands,
                } if let Operand::Value(image) = module.operands[operands][0] => {
                    return Some(module.ty(image));
                }
                _ => return None,
            };
        }
    }

    /// The place that writing to `target` changes. As in C++, `++x` and `x = y` are places.
    pub(super) fn place(&mut self, target: ExprId, steps: &mut Steps) -> ExprId {
        let mut found = self.cx.module.exprs[target];
        match &mut found.kind {
            ExprKind::Step {
                fixity: Fixity::Prefix,
                target: inner,
                ..
            }
            | ExprKind::Assign { target: inner, .. }
            | ExprKind::Compound { target: inner, .. } => {
                let place = steps.pin(&mut self.cx.module, *inner);
                *inner = place;
                steps.push(self.cx.module.add(found.kind, found.ty, found.span));
                place
            }
            ExprKind::Sequence(list)
                if let [ref first @ .., last] = self.cx.module.expr_lists[*list]
                    && matches!(
                        self.cx.module.exprs[last].kind,
                        ExprKind::Step { .. } | ExprKind::Assign { .. } | ExprKind::Compound { .. }
                    ) =>
            {
                first.iter().for_each(|&step| steps.push(step));
                self.place(last, steps)
            }
            _ => places::stored_form(&mut self.cx.module, target),
        }
    }

    pub(super) fn assignment(
        &mut self,
        op: Option<Written>,
        target: syntax::ExprId,
        value: syntax::ExprId,
        span: Span,
    ) -> ExprId {
        let target = self.expression(target);
        let ty = self.cx.ty(target);
        let value = match op {
            None => self.initializer(value, ty),
            Some(_) => self.expression(value),
        };
        if let (Some(op), Type::Struct(_)) = (op, ty)
            && let Some(result) =
                self.overloaded_operator(&[op.text(), "="].concat(), &[target, value], span)
        {
            return result;
        }
        let mut steps = Steps::default();
        let place = self.target(target, &mut steps);
        let (Some(place), false) = (place, self.cx.ty(value).is_error()) else {
            return self.cx.module.error(span);
        };
        let result = match op {
            Some(op) => self.compound(op, place, value, &mut steps, span),
            None if self.is_unsized(ty) => {
                self.cx.fail(messages::no_size(&self.type_name(ty), span))
            }
            None => {
                let stored = match self.cx.ty(place) {
                    own if own.is(ty) => value,
                    own => literals::coerce(&mut self.cx.module, value, own),
                };
                let stored = self.ahead_of(place, stored, &mut steps);
                self.cx.module.assign(place, stored, span)
            }
        };
        let result = steps.finish(&mut self.cx.module, result);
        self.aliases.inherit(&self.cx.module, result, &[target])
    }

    /// HLSL evaluates what is assigned before the indices of its target.
    fn ahead_of(&mut self, target: ExprId, value: ExprId, steps: &mut Steps) -> ExprId {
        let module = &mut self.cx.module;
        let mut place = target;
        loop {
            place = match module.exprs[place].kind {
                ExprKind::Variable(_) => return value,
                ExprKind::Index { index, .. }
                    if matches!(module.exprs[index].constness, Constness::Runtime) =>
                {
                    break;
                }
                ExprKind::Contents(buffer) => buffer,
                kind => match kind.base() {
                    Some(base) => base,
                    None => break,
                },
            };
        }
        match module.types.summary(module.ty(value)).has_opaque {
            true => value,
            false => steps.bind(module, value),
        }
    }

    fn compound(
        &mut self,
        written: Written,
        target: ExprId,
        value: ExprId,
        steps: &mut Steps,
        span: Span,
    ) -> ExprId {
        let (op, ty) = (operation(written), self.cx.ty(target));
        if ty == self.cx.ty(value) && self.enums.decayed_type(ty) != ty {
            let (target, value) = (
                erasure::erased(&mut self.cx.module, target),
                erasure::erased(&mut self.cx.module, value),
            );
            let result = self.compound(written, target, value, steps, span);
            return erasure::retyped(&mut self.cx.module, result, ty);
        }
        let value = self.enums.decayed(&mut self.cx.module, value);
        if let (Type::Numeric(own, shape), Type::Numeric(other, other_shape)) =
            (self.cx.ty(target), self.cx.ty(value))
            && let Some(scalar) = working_scalar(op, own, other)
            && (own != Scalar::Bool || matches!(op, BinaryOp::And | BinaryOp::Or | BinaryOp::Xor))
            && self
                .conversion_cost(Type::Numeric(own, other_shape), Type::Numeric(own, shape))
                .is_some()
        {
            let value = self.right_operand(op, value, scalar, shape);
            let value = self.ahead_of(target, value, steps);
            return self.cx.module.compound(op, target, value, span);
        }
        self.refuse_operands(&[written.text(), "="].concat(), span, &[target, value])
    }
}
