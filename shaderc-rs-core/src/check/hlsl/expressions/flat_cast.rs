//! Casts to and from structs and arrays, which go by the scalars as they are stored.

use crate::check::hlsl::literals;
use crate::check::hlsl::{Checker, messages};
use crate::source::Span;
use crate::tree::{ExprId, Number, Steps, Type};

impl Checker<'_> {
    /// `(ty)value`, where one number fills all components and surplus ones are dropped.
    pub(super) fn flat_cast(&mut self, value: ExprId, ty: Type, span: Span) -> Option<ExprId> {
        let from = self.cx.ty(value);
        let types = &self.cx.module.types;
        let is_data = |ty| {
            matches!(ty, Type::Numeric(..) | Type::Struct(_) | Type::Array(_))
                || types.is_reference(ty)
        };
        if !is_data(from) || !is_data(ty) || self.is_unsized(ty) || self.is_unsized(from) {
            return None;
        } else if !self.require_complete(ty, span) {
            return Some(self.cx.module.error(span));
        }
        let summary = self.cx.module.types.summary(ty);
        let is_by_field = self.goes_field_by_field(from, ty);
        let (have, want) = match is_by_field {
            true => (
                self.records.flat_len(&self.cx.module, from),
                self.records.flat_len(&self.cx.module, ty),
            ),
            false => (
                self.records.flat_len(&self.cx.module, from),
                summary.components as usize,
            ),
        };
        let is_fill = have == 1 && matches!(from, Type::Numeric(..));
        if !(is_fill || have >= want) {
            return None;
        } else if !self.fits_flat(have.max(want), span) {
            return Some(self.cx.module.error(span));
        }
        if is_fill && self.cx.module.constant_value(value) == Some(&[Number::ZERO]) {
            return Some(self.zero(ty, span));
        } else if is_fill && summary.has_opaque {
            return None;
        }
        let (mut steps, mut leaves) = (Steps::default(), Vec::new());
        let value = if literals::is_unfolded_literal(&self.cx.module, value) {
            literals::concrete(&mut self.cx.module, value)
        } else {
            value
        };
        let value = self.held(value, &mut steps);
        self.take_apart(value, !is_by_field, &mut leaves);
        leaves.resize(want, leaves.first().copied().unwrap_or(value));
        let result = if is_by_field {
            self.assemble(ty, &leaves, span)
        } else {
            if !is_fill && leaves.windows(2).any(|two| two[0] == two[1]) {
                self.cx
                    .report(messages::repeated_unit(&self.spell(from), span));
            }
            self.join_units(ty, &mut leaves.as_slice(), span)
        };
        Some(steps.finish(&mut self.cx.module, result))
    }

    /// DXC's casts see bit-fields as the integers that store them, but not from an array or between
    /// structs of like fields.
    fn goes_field_by_field(&self, from: Type, to: Type) -> bool {
        let fields = |id| self.records.fields(id).iter().map(|field| field.ty);
        (self.records.has_bit_fields(&self.cx.module, from)
            || self.records.has_bit_fields(&self.cx.module, to))
            && match (from, to) {
                (Type::Array(_), _) => {
                    self.records.flat_len(&self.cx.module, from)
                        >= self.records.flat_len(&self.cx.module, to)
                }
                (Type::Struct(from), Type::Struct(to)) => fields(from).eq(fields(to)),
                _ => false,
            }
    }

    /// A value of type `ty` from the first of the `units`.
    fn join_units(&mut self, ty: Type, units: &mut &[ExprId], span: Span) -> ExprId {
        let size = self.cx.module.types.summary(ty).components as usize;
        if size == 0 || !matches!(ty, Type::Struct(_) | Type::Array(_)) {
            let own;
            (own, *units) = units.split_at(size);
            return self.assemble(ty, own, span);
        }
        let parts: Vec<_> = (0..self.count_parts(ty).unwrap_or(0))
            .map(|position| self.join_units(self.part_type(ty, position), units, span))
            .collect();
        self.cx.module.construct(ty, &parts, span)
    }
}
