//! Constructors and initialiser lists. Each sees a value as a flat row of scalars and resources,
//! whatever its structure.

use crate::check::Language;
use crate::check::hlsl::literals;
use crate::check::hlsl::places;
use crate::check::hlsl::{Checker, messages};
use crate::source::Span;
use crate::syntax;
use crate::tree::{BufferKind, ExprId, Few, Length, Number, Shape, Steps, Type};

/// How many components a value may have to be taken apart or put together.
const MOST_COMPONENTS: usize = 1 << 20;

impl Checker<'_> {
    pub(crate) fn fits_flat(&mut self, components: usize, span: Span) -> bool {
        if components > MOST_COMPONENTS {
            self.cx
                .report(messages::too_many_components(MOST_COMPONENTS, span));
        }
        components <= MOST_COMPONENTS
    }

    /// Appends every scalar and resource of `value`. `false` if they are too many, which is
    /// reported.
    pub(super) fn flatten(
        &mut self,
        value: ExprId,
        steps: &mut Steps,
        leaves: &mut Vec<ExprId>,
    ) -> bool {
        let (ty, span) = (self.cx.ty(value), self.cx.module.span(value));
        if !self.fits_flat(
            leaves
                .len()
                .saturating_add(self.records.flat_len(&self.cx.module, ty)),
            span,
        ) {
            return false;
        }
        let value = self.held(value, steps);
        self.take_apart(value, false, leaves);
        true
    }

    /// Evaluates `value` once, so that its parts can be picked.
    pub(super) fn held(&mut self, value: ExprId, steps: &mut Steps) -> ExprId {
        match self.cx.module.types.summary(self.cx.ty(value)).has_opaque {
            true => steps.pin(&mut self.cx.module, value),
            false => steps.bind(&mut self.cx.module, value),
        }
    }

    /// `as_stored`, an enum is its integer, and each bit-field the whole integer that holds it.
    pub(super) fn take_apart(&mut self, value: ExprId, as_stored: bool, leaves: &mut Vec<ExprId>) {
        let (ty, span) = (self.cx.ty(value), self.cx.module.span(value));
        if self.records.flat_len(&self.cx.module, ty) == 0 {
            return;
        }
        if let Type::Struct(id) = ty {
            let mut unit = None;
            for position in 0..self.records.fields(id).len() {
                let field = self.records.fields(id)[position];
                let part = match unit {
                    _ if !as_stored => self.field(value, field, span),
                    Some((member, part)) if member == field.member => part,
                    _ => self.part(value, field.member as usize, span),
                };
                unit = Some((field.member, part));
                self.take_apart(part, as_stored, leaves);
            }
        } else if let Some(count) = self.count_parts(ty) {
            for position in 0..count {
                let element = self.cx.module.part(value, position, span);
                self.take_apart(element, as_stored, leaves);
            }
        } else {
            leaves.push(value);
        }
    }

    /// A value of type `ty` from `pieces` of any types, which have just as many components.
    pub(super) fn assemble(&mut self, ty: Type, pieces: &[ExprId], span: Span) -> ExprId {
        match (ty, pieces) {
            (_, &[whole]) if self.cx.ty(whole).is(ty) => return whole,
            (_, []) => return self.cx.module.filled(Number::ZERO, ty, span),
            (Type::Numeric(..), _) => {
                if let Some(value) = self.assemble_numeric(ty, pieces, span) {
                    return value;
                }
            }
            (Type::Struct(_) | Type::Array(_), _) => {
                if let Some(value) = self.assemble_aggregate(ty, pieces, span) {
                    return value;
                }
            }
            (_, &[leaf]) if !matches!(self.cx.ty(leaf), Type::Struct(_) | Type::Array(_)) => {
                return match self.cx.module.types.is_reference(ty) {
                    true => self.cast(leaf, ty, span),
                    false => self.convert(leaf, ty),
                };
            }
            _ => {}
        }
        let (mut steps, mut leaves) = (Steps::default(), Vec::new());
        for &piece in pieces {
            if !self.flatten(piece, &mut steps, &mut leaves) {
                return self.cx.module.error(span);
            }
        }
        let value = self.assemble(ty, &leaves, span);
        steps.finish(&mut self.cx.module, value)
    }

    /// `None` if a piece has to be taken apart first.
    fn assemble_numeric(&mut self, ty: Type, pieces: &[ExprId], span: Span) -> Option<ExprId> {
        let Type::Numeric(scalar, whole) = ty else {
            return None;
        };
        let is_long = matches!(whole, Shape::Long { .. });
        let (mut parts, mut rest) = (Few::None, pieces);
        while let [piece, ref others @ ..] = *rest {
            rest = others;
            parts.push(match self.cx.ty(piece) {
                Type::Struct(_) | Type::Array(_) | Type::Numeric(_, Shape::Long { .. }) => {
                    return None;
                }
                Type::Numeric(_, shape) if is_long && shape != Shape::Scalar => return None,
                Type::Numeric(own, _) if own as u8 == scalar as u8 => piece,
                Type::Numeric(_, shape) => {
                    literals::coerce(&mut self.cx.module, piece, Type::Numeric(scalar, shape))
                }
                _ => self.convert(piece, Type::scalar(scalar)),
            });
        }
        Some(match *parts {
            [one] if self.cx.ty(one).is(ty) => one,
            [one] if matches!(whole, Shape::Scalar) => self.cx.module.coerce(one, ty),
            _ => self.cx.module.construct(ty, &parts, span),
        })
    }

    /// `None` if a piece reaches across two of the parts.
    fn assemble_aggregate(&mut self, ty: Type, pieces: &[ExprId], span: Span) -> Option<ExprId> {
        let part_types: Vec<Type> = match ty {
            Type::Struct(id) => self
                .records
                .fields(id)
                .iter()
                .map(|field| field.ty)
                .collect(),
            _ => {
                let types = &self.cx.module.types;
                vec![types.element(ty)?; types.length(ty)?.default()? as usize]
            }
        };
        let mut groups = Vec::with_capacity(part_types.len());
        let mut rest = pieces;
        for &part in &part_types {
            let (mut missing, mut taken) = (self.records.flat_len(&self.cx.module, part), 0);
            while missing > 0 {
                missing = missing.checked_sub(
                    self.records
                        .flat_len(&self.cx.module, self.cx.ty(*rest.get(taken)?)),
                )?;
                taken += 1;
            }
            groups.push(&rest[..taken]);
            rest = &rest[taken..];
        }
        if !rest.is_empty() {
            return None;
        }
        let mut parts = Vec::with_capacity(groups.len());
        for (group, part) in groups.into_iter().zip(part_types) {
            parts.push(self.assemble(part, group, span));
        }
        if let Type::Struct(id) = ty {
            parts = self
                .records
                .pack_bit_fields(&mut self.cx.module, id, parts, span);
        }
        Some(self.cx.module.construct(ty, &parts, span))
    }

    /// How many members, elements, rows or components a value has.
    pub(super) fn count_parts(&self, ty: Type) -> Option<usize> {
        let types = &self.cx.module.types;
        match ty {
            Type::Struct(id) => Some(types.structs[id].members.len()),
            _ => Some(types.length(ty)?.default().unwrap_or(0) as usize),
        }
    }

    pub(super) fn part_type(&self, ty: Type, position: usize) -> Type {
        let types = &self.cx.module.types;
        match ty {
            Type::Struct(id) => types.structs[id].members[position].ty,
            _ => types.element(ty).unwrap_or(Type::Error),
        }
    }

    /// `(ty)0`. The resources in it are left undefined.
    pub(super) fn zero(&mut self, ty: Type, span: Span) -> ExprId {
        let types = &self.cx.module.types;
        if types.summary(ty).is_plain() {
            return self.cx.module.filled(Number::ZERO, ty, span);
        } else if types.is_reference(ty) {
            let null = self.cx.module.uint(0, span);
            return self.cast(null, ty, span);
        }
        let Some(count) = self.count_parts(ty) else {
            return self.cx.module.temporary(ty, span);
        };
        let parts: Vec<_> = (0..count)
            .map(|position| self.zero(self.part_type(ty, position), span))
            .collect();
        self.cx.module.construct(ty, &parts, span)
    }

    /// `ty(arguments)`.
    pub(super) fn construct(&mut self, ty: Type, arguments: &[ExprId], span: Span) -> ExprId {
        if ty.is_error() || self.cx.module.any_error(arguments) {
            return self.cx.module.error(span);
        }
        if let Some((what, instead)) = self.unportable_constructor(ty, arguments) {
            self.cx.report(messages::glslang_only(what, instead, span));
        }
        match *arguments {
            [value] if self.is_cast_in_disguise(self.cx.ty(value), ty) => {
                self.cast(value, ty, span)
            }
            [] if self.require_complete(ty, span)
                && self.fits_flat(self.records.flat_len(&self.cx.module, ty), span) =>
            {
                self.zero(ty, span)
            }
            _ => self.fill(ty, arguments, span),
        }
    }

    fn unportable_constructor(
        &self,
        ty: Type,
        arguments: &[ExprId],
    ) -> Option<(&'static str, &'static str)> {
        Some(match (ty, arguments) {
            (_, []) => ("a value without components", "cast a zero: `(T)0`"),
            (Type::Struct(_) | Type::Array(_), _) => (
                "a constructor of a struct or an array",
                "write a list in braces, or a cast",
            ),
            (Type::Numeric(_, shape), &[one])
                if shape.components() > 1
                    && self.records.flat_len(&self.cx.module, self.cx.ty(one)) == 1 =>
            {
                ("a constructor that spreads one number", "write a cast")
            }
            _ => return None,
        })
    }

    /// Whether `to(value)` means `(to)value`. Otherwise the components must be just as many.
    fn is_cast_in_disguise(&self, from: Type, to: Type) -> bool {
        match (from, to) {
            (Type::Numeric(_, from), Type::Numeric(_, to)) => from == to || from.components() == 1,
            (Type::Struct(_), Type::Numeric(..)) => self.user_conversion_cost(from, to).is_some(),
            (Type::Array(_), Type::Numeric(..)) => false,
            _ => true,
        }
    }

    /// What initialises a variable of type `ty`. An array without a size gets it from the value.
    pub(crate) fn initializer(&mut self, expr: syntax::ExprId, ty: Type) -> ExprId {
        let written = &self.cx.syntax[expr];
        if !matches!(written.kind, syntax::ExprKind::List(_)) {
            let value = self.expression(expr);
            let types = &self.cx.module.types;
            let is_sized_by_value =
                self.is_unsized(ty) && types.element(ty) == types.element(self.cx.ty(value));
            return if is_sized_by_value {
                value
            } else {
                self.convert(value, ty)
            };
        }
        let mut pieces = Vec::new();
        self.gather(expr, &mut pieces);
        if ty.is_error() || self.cx.module.any_error(&pieces) {
            return self.cx.module.error(written.span);
        }
        // glslang takes `{}` for all zeroes.
        match pieces[..] {
            [] if !self.is_unsized(ty) => self.construct(ty, &[], written.span),
            _ => self.fill(ty, &pieces, written.span),
        }
    }

    /// Inner braces mean nothing.
    fn gather(&mut self, expr: syntax::ExprId, pieces: &mut Vec<ExprId>) {
        let syntax = self.cx.syntax;
        let syntax::ExprKind::List(items) = syntax[expr].kind else {
            let piece = self.expression(expr);
            return pieces.push(piece);
        };
        for &item in &syntax[items] {
            self.gather(item, pieces);
        }
    }

    fn fill(&mut self, mut ty: Type, pieces: &[ExprId], span: Span) -> ExprId {
        let (mut have, mut rest) = (0usize, pieces);
        while let [piece, ref others @ ..] = *rest {
            rest = others;
            have = have.saturating_add(self.records.flat_len(&self.cx.module, self.cx.ty(piece)));
            if let Type::Buffer(id) = self.cx.ty(piece)
                && self.cx.module.types.buffers[id].kind == BufferKind::Block
                && !self.cx.module.types.summary(ty).has_opaque
            {
                let opened: Vec<_> = pieces
                    .iter()
                    .map(|&piece| places::opened(&mut self.cx.module, piece))
                    .collect();
                return self.fill(ty, &opened, span);
            }
        }
        if !self.require_complete(ty, span) || !self.fits_flat(have, span) {
            return self.cx.module.error(span);
        }
        if self.is_unsized(ty)
            && let Some(element) = self.cx.module.types.element(ty)
        {
            let count = have
                .div_ceil(self.records.flat_len(&self.cx.module, element).max(1))
                .max(1);
            ty = self
                .cx
                .module
                .types
                .array(element, Length::Fixed(count as u32));
        }
        let want = self.records.flat_len(&self.cx.module, ty);
        match have == want {
            true => self.assemble(ty, pieces, span),
            false => {
                let is_cut = pieces.len() == 1 && have > want;
                let problem =
                    messages::component_count(&self.type_name(ty), want, have, is_cut, span);
                self.cx.fail(problem)
            }
        }
    }
}
