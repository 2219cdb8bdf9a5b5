//! The widths of bit-fields, and how their values are packed.

use super::Records;
use crate::check::hlsl::erasure;
use crate::check::hlsl::{Checker, messages};
use crate::check::messages as shared;
use crate::source::{Span, Symbol};
use crate::syntax::hlsl::{Annotation, Declarator};
use crate::syntax::{self};
use crate::tree::{BinaryOp, ExprId, Module, Number, Shape, StructId, Type};

impl Checker<'_> {
    fn written_width(&self, declarator: &Declarator) -> Option<syntax::ExprId> {
        for annotation in declarator.annotations {
            if let Annotation::Width(width) = self.cx.syntax[annotation] {
                return Some(width);
            }
        }
        None
    }

    /// For what is no field.
    pub(crate) fn refuse_width(&mut self, declarator: &Declarator) {
        if let Some(width) = self.written_width(declarator) {
            self.cx.report(messages::misplaced(
                "a width in bits",
                "fields that are not `static`",
                self.cx.syntax[width].span,
            ));
        }
    }

    pub(super) fn bit_width(&mut self, declarator: &Declarator, ty: Type) -> Option<u8> {
        let written = self.written_width(declarator)?;
        let (width, span) = (
            self.number(written, "a bit-field's width")?,
            self.cx.syntax[written].span,
        );
        let problem = match ty {
            Type::Error => return None,
            _ if self.is_2018() => messages::needs_2021("bit-fields", span),
            Type::Numeric(scalar, Shape::Scalar) if !scalar.is_float() => match width {
                0 if declarator.name.symbol != Symbol::EMPTY => messages::empty_bit_field(span),
                _ if width <= scalar.bits() => return Some(width as u8),
                _ => shared::out_of_range("a bit-field's width", width.into(), span),
            },
            _ => messages::wrong_type(
                "a bit-field",
                "an integer",
                &self.spell(ty),
                declarator.name.span,
            ),
        };
        self.cx.report(problem);
        None
    }
}

impl Records {
    /// The value of each member, from that of each field.
    pub(crate) fn pack_bit_fields(
        &self,
        module: &mut Module,
        id: StructId,
        values: Vec<ExprId>,
        span: Span,
    ) -> Vec<ExprId> {
        let values: Vec<_> = values
            .into_iter()
            .map(|value| erasure::erased(module, value))
            .collect();

        let mut members = vec![None; module.types.structs[id].members.len()];
        for (field, mut value) in self.fields(id).iter().zip(values) {
            let member = &mut members[field.member as usize];
            let ty = module.types.structs[id].members[field.member as usize].ty;
            if let (Some((offset, width)), Some(scalar)) = (field.bits, ty.component()) {
                value = module.convert(value, scalar);
                let [mask, offset] = [(u64::MAX >> (64 - width)) as i64, offset.into()]
                    .map(|number| module.filled(Number::from_int(scalar, number), ty, span));
                value = module.binary(BinaryOp::And, value, mask, span);
                value = module.binary(BinaryOp::ShiftLeft, value, offset, span);
                if let Some(lower) = *member {
                    value = module.binary(BinaryOp::Or, lower, value, span);
                }
            }
            *member = Some(value);
        }
        let mut packed = Vec::with_capacity(members.len());
        for (position, member) in members.into_iter().enumerate() {
            let ty = module.types.structs[id].members[position].ty;
            packed.push(member.unwrap_or_else(|| module.filled(Number::ZERO, ty, span)));
        }
        packed
    }
}
