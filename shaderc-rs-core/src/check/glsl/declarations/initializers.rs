//! What follows the `=` of a declaration (GLSL 4.60, section 4.1.11).

use crate::check::glsl::Extension::{ArbShadingLanguage420pack, ExtNullInitializer};
use crate::check::glsl::dialect::gate::NEVER;
use crate::check::glsl::{Checker, Gate, messages};
use crate::source::Span;
use crate::syntax::{self, ExprKind as Syntax};
use crate::tree::{ExprId, Length, Number, Opcode, Type};

const LISTS: Gate = Gate::since(420, NEVER).or(&[ArbShadingLanguage420pack]);

impl Checker<'_> {
    /// The value has the type `ty`, with any missing sizes filled in.
    pub(crate) fn initializer(&mut self, written: syntax::ExprId, ty: Type) -> ExprId {
        let syntax::Expr { kind, span } = self.cx.syntax[written];
        let Syntax::List(list) = kind else {
            let value = self.value(written);
            if !matches!(self.cx.ty(value), Type::Array(_)) {
                return self.convert(value, ty);
            }
            if self.is_unsized(self.cx.ty(value)) {
                return self.cx.fail(messages::length_unknown(span));
            }
            let ty = self.sized_like(ty, self.cx.ty(value));
            return self.convert(value, ty);
        };
        if list.is_empty() {
            return self.zeros(ty, span);
        }
        self.require(LISTS, "an initialiser list", span);
        if ty.is_error() {
            return self.cx.module.error(span);
        }
        if self.part_type(ty, 0).is_none() || matches!(ty, Type::Cooperative(_)) {
            return self
                .cx
                .fail(messages::list_for_scalar(&self.type_name(ty), span));
        }
        let mut parts = Vec::with_capacity(list.len());
        for (position, &part) in self.cx.syntax[list].iter().enumerate() {
            let Some(part_type) = self.part_type(ty, position) else {
                return self.cx.fail(messages::wrong_count(
                    &self.type_name(ty),
                    position,
                    list.len(),
                    span,
                ));
            };
            if let syntax::Expr {
                kind: Syntax::List(inner),
                span,
            } = self.cx.syntax[part]
                && inner.is_empty()
            {
                return self.cx.fail(messages::nested_zeros(span));
            }
            parts.push(self.initializer(part, part_type));
        }
        match self.cx.module.any_error(&parts) {
            true => self.cx.module.error(span),
            false => self.construct_aggregate(ty, &parts, span),
        }
    }

    /// `{}`
    fn zeros(&mut self, ty: Type, span: Span) -> ExprId {
        self.require(
            Gate::with(&[ExtNullInitializer]),
            "an empty initialiser",
            span,
        );
        match ty {
            Type::Error => self.cx.module.error(span),
            _ if !self.is_whole_value(ty) => {
                self.cx.fail(messages::no_zeros(&self.type_name(ty), span))
            }
            _ if self.cx.module.types.summary(ty).is_plain() => {
                self.cx.module.filled(Number::ZERO, ty, span)
            }
            _ => self
                .cx
                .module
                .instruction(Opcode::Core(::spirv::Op::ConstantNull), &[], ty, span),
        }
    }

    /// `ty`, with the sizes of `model` where it has none.
    pub(crate) fn sized_like(&mut self, ty: Type, model: Type) -> Type {
        let (Type::Array(own), Type::Array(model)) = (ty, model) else {
            return ty;
        };
        let arrays = &self.cx.module.types.arrays;
        let (own, model) = (arrays[own], arrays[model]);
        let element = self.sized_like(own.element, model.element);
        let length = if own.length == Length::Unsized {
            model.length
        } else {
            own.length
        };
        self.cx.module.types.array(element, length)
    }
}
