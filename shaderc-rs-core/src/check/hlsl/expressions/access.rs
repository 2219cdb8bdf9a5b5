//! Members, swizzles and indexing.

use crate::check::hlsl::erasure;
use crate::check::hlsl::literals;
use crate::check::hlsl::names::{Field, Found, Meaning, Named};
use crate::check::hlsl::numeric;
use crate::check::hlsl::places;
use crate::check::hlsl::resources::heaps;
use crate::check::hlsl::{Checker, intrinsics, messages};
use crate::check::{Language, messages as shared};
use crate::source::{Span, Symbol};
use crate::syntax::{self, Name};
use crate::tree::{ExprId, ExprKind, Length, Scalar, Shape, StructId, Swizzle, Type};

impl Checker<'_> {
    pub(crate) fn member(&mut self, base: ExprId, name: Name, span: Span) -> ExprId {
        let base = places::opened(&mut self.cx.module, base);
        match self.cx.ty(base) {
            Type::Error => base,
            // The parser has reported the missing name.
            _ if matches!(name.symbol, Symbol::EMPTY) => self.cx.module.error(span),
            Type::Numeric(_, Shape::Matrix(rows, columns)) => {
                let text = self.cx.text(name.symbol);
                match matrix_swizzle(text.as_bytes(), rows, columns) {
                    Some(swizzle) => {
                        let value = self.cx.module.swizzle(base, swizzle, span);
                        numeric::widened(&mut self.cx.module, value)
                    }
                    None => self
                        .cx
                        .fail(messages::bad_matrix_swizzle(text, rows, columns, name.span)),
                }
            }
            Type::Numeric(_, Shape::Scalar | Shape::Vector(_)) => {
                let base = if literals::is_unfolded_literal(&self.cx.module, base) {
                    literals::concrete(&mut self.cx.module, base)
                } else {
                    base
                };
                let value = self.cx.swizzle(base, name, &["xyzw", "rgba"], span);
                numeric::widened(&mut self.cx.module, value)
            }
            Type::Struct(id) => {
                let space = self.members_of(id, span);
                let named = self.find_in(space, name);
                self.named_member(base, named, span)
            }
            ty @ Type::Array(_)
                if self.cx.text(name.symbol) == "Length"
                    && let Some(Length::Fixed(length)) = self.cx.module.types.length(ty) =>
            {
                self.cx.module.uint(length, span)
            }
            ty => {
                let (ty, text) = (self.type_name(ty), self.cx.text(name.symbol));
                self.cx.fail(shared::no_member(&ty, text, [], name.span))
            }
        }
    }

    /// What `object.name` is, once the name has been looked up.
    pub(super) fn named_member(&mut self, object: ExprId, named: Named, span: Span) -> ExprId {
        match named.found {
            Found::Declared(Meaning::Field(owner, field)) if matches!(self.cx.ty(object), Type::Struct(own) if own == owner) => {
                self.field(object, field, span)
            }
            Found::Declared(Meaning::Field(owner, field)) => {
                self.inherited_field(Some(object), owner, field, named.name, span)
            }
            _ => self.named_value(named, span),
        }
    }

    /// A field of the object's own struct.
    pub(super) fn field(&mut self, object: ExprId, field: Field, span: Span) -> ExprId {
        if let Type::Struct(id) = self.cx.ty(object)
            && self.cx.module.types.structs[id].members.is_empty()
        {
            // The struct was too large, and has lost its members.
            return self.cx.module.error(span);
        }
        let base = self.part(object, field.member as usize, span);
        let value = match field.bits {
            Some((offset, width)) => {
                let kind = ExprKind::BitField {
                    base,
                    offset,
                    width,
                };
                let ty = erasure::erased_type(&mut self.cx.module.types, field.ty);
                self.cx.module.add(kind, ty, span)
            }
            None => base,
        };
        let value = erasure::retyped(&mut self.cx.module, value, field.ty);
        self.aliases.mark_value(value, field.alias)
    }

    /// A field of `owner`, which is the object's struct or a base of it.
    pub(super) fn inherited_field(
        &mut self,
        object: Option<ExprId>,
        owner: StructId,
        field: Field,
        name: Name,
        span: Span,
    ) -> ExprId {
        match object.and_then(|object| self.upcast(object, owner, span)) {
            Some(object) => self.field(object, field, span),
            None => self
                .cx
                .fail(messages::no_object(self.cx.text(name.symbol), span)),
        }
    }

    /// A member or an element. That of a uniform that was split is the piece itself.
    pub(crate) fn part(&mut self, whole: ExprId, position: usize, span: Span) -> ExprId {
        match self.resources.piece_of_split(&self.cx, whole, position) {
            Some(piece) => self.cx.module.respan(piece, span),
            None => self.cx.module.part(whole, position, span),
        }
    }

    pub(super) fn index(
        &mut self,
        base: syntax::ExprId,
        index: syntax::ExprId,
        span: Span,
    ) -> ExprId {
        let syntax = self.cx.syntax;
        let base = match syntax[base].kind {
            syntax::ExprKind::Name(name)
                if !self.lookup.is_declared(name) && heaps::NAMES.contains(&self.cx.text(name)) =>
            {
                let index = self.expression(index);
                let index = self.integer_index(index);
                return heaps::index(&mut self.cx, name, index, span);
            }
            syntax::ExprKind::Index {
                base: inner,
                index: first,
            } => match syntax[inner].kind {
                syntax::ExprKind::Member { base: object, name }
                    if matches!(self.cx.text(name.symbol), "mips" | "sample") =>
                {
                    let (object, first) = (self.expression(object), self.expression(first));
                    if let Type::Image(_) | Type::SampledImage(_) = self.cx.ty(object) {
                        let second = self.expression(index);
                        return intrinsics::index_twice(
                            self,
                            object,
                            name.symbol,
                            first,
                            second,
                            span,
                        );
                    }
                    let member = self.member(object, name, syntax[inner].span);
                    self.element(member, first, syntax[base].span)
                }
                _ => self.expression(base),
            },
            _ => self.expression(base),
        };
        let index = self.expression(index);
        self.element(base, index, span)
    }

    fn element(&mut self, base: ExprId, index: ExprId, span: Span) -> ExprId {
        let base = places::opened(&mut self.cx.module, base);
        let base = match self.cx.ty(base) {
            _ if self.cx.module.any_error(&[base, index]) => return self.cx.module.error(span),
            Type::Array(_) => base,
            Type::Numeric(_, Shape::Vector(_) | Shape::Matrix(..) | Shape::Long { .. }) => {
                literals::concrete(&mut self.cx.module, base)
            }
            Type::Image(_) | Type::SampledImage(_) | Type::Buffer(_) => {
                let index = self.enums.decayed(&mut self.cx.module, index);
                return intrinsics::index(self, base, index, span);
            }
            ty => {
                return self
                    .overloaded_operator("[]", &[base, index], span)
                    .unwrap_or_else(|| {
                        self.cx
                            .fail(messages::not_indexable(&self.type_name(ty), span))
                    });
            }
        };
        let index = self.integer_index(index);
        let position = self
            .cx
            .module
            .constant_int(index)
            .and_then(|at| usize::try_from(at).ok());
        match position.and_then(|position| self.resources.piece_of_split(&self.cx, base, position))
        {
            Some(piece) => self.cx.module.respan(piece, span),
            None => self.cx.index(base, index, span),
        }
    }

    pub(crate) fn integer_index(&mut self, index: ExprId) -> ExprId {
        let index = self.enums.decayed(&mut self.cx.module, index);
        let index = literals::concrete(&mut self.cx.module, index);
        let scalar = self
            .cx
            .ty(index)
            .component()
            .filter(|scalar| scalar.is_integer());
        self.convert(index, Type::scalar(scalar.unwrap_or(Scalar::U32)))
    }
}

/// `_m00_m11`, counted from 0, or `_11_22`, counted from 1.
fn matrix_swizzle(mut text: &[u8], rows: u8, columns: u8) -> Option<Swizzle> {
    let mut picked = Vec::with_capacity(4);
    let is_from_zero = text.starts_with(b"_m");
    while !text.is_empty() && picked.len() < 4 {
        let (row, column, first, rest) = match *text {
            [b'_', b'm', row, column, ref rest @ ..] if is_from_zero => (row, column, b'0', rest),
            [b'_', row, column, ref rest @ ..] if !is_from_zero => (row, column, b'1', rest),
            _ => return None,
        };
        let (row, column) = (row.checked_sub(first)?, column.checked_sub(first)?);
        picked.push((row < rows && column < columns).then(|| row * columns + column)?);
        text = rest;
    }
    text.is_empty().then(|| Swizzle::new(&picked))
}
