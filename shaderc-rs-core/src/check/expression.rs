//! The parts of checking expressions that are the same in both languages.

use super::{Context, Language, Operator, messages};
use crate::arena::List;
use crate::source::Span;
use crate::syntax::{self, Name};
use crate::tree::{ExprId, Few, Length, Swizzle, Type};

/// Checks `a + b - c`, which may be of any length, without recursing on its left operands.
pub(super) fn operator_chain(language: &mut dyn Language, whole: syntax::ExprId) -> ExprId {
    let syntax = language.cx().syntax;
    let (mut operations, mut first) = (Few::None, whole);
    while let syntax::ExprKind::Binary(_, left, ..) = syntax[first].kind {
        operations.push(first);
        first = left;
    }
    let (mut left, mut rest) = (language.expression(first), &*operations);
    while let [outer @ .., operation] = rest
        && let syntax::Expr {
            kind: syntax::ExprKind::Binary(kind, _, right, span),
            span: whole,
        } = syntax[*operation]
    {
        let right = language.expression(right);
        let module = &mut language.cx().module;
        left = match module.ty(left).is_error() || module.ty(right).is_error() {
            true => module.error(whole),
            false => language.binary(Operator { kind, span, whole }, left, right),
        };
        rest = outer;
    }
    left
}

/// Checks each, in order.
pub(super) fn expressions(language: &mut dyn Language, list: List<syntax::ExprId>) -> Few<ExprId> {
    let (mut checked, mut rest) = (Few::None, &language.cx().syntax[list]);
    while let [expr, others @ ..] = rest {
        checked.push(language.expression(*expr));
        rest = others;
    }
    checked
}

impl Context<'_> {
    /// `base[index]`, for an indexable `base` and an integer `index`. A constant must be in range.
    pub(super) fn index(&mut self, base: ExprId, index: ExprId, span: Span) -> ExprId {
        if let Some(position) = self.module.constant_int(index) {
            let length = match self.module.types.length(self.ty(base)) {
                Some(Length::Fixed(length)) => Some(length),
                _ => None,
            };
            if position < 0 || length.is_some_and(|length| position >= length.into()) {
                let span = self.module.span(index);
                return self.fail(messages::index_out_of_range(position, length, span));
            }
        }
        self.module.index(base, index, span)
    }

    /// `base.zyx`, for a scalar or vector `base`. The letters must come from one of `alphabets`.
    pub(super) fn swizzle(
        &mut self,
        base: ExprId,
        letters: Name,
        alphabets: &[&str],
        span: Span,
    ) -> ExprId {
        let size = match self.ty(base) {
            Type::Numeric(_, shape) => shape.components(),
            _ => 0,
        };
        let text = self.text(letters.symbol);
        match spell(text.as_bytes(), alphabets, size) {
            Some(swizzle) => self.module.swizzle(base, swizzle, span),
            None => self.fail(messages::bad_swizzle(text, alphabets, size, letters.span)),
        }
    }
}

fn spell(letters: &[u8], mut alphabets: &[&str], size: usize) -> Option<Swizzle> {
    let mut components = [0; 4];
    while let [alphabet, others @ ..] = alphabets {
        let (alphabet, mut position, mut component) = (alphabet.as_bytes(), 0, 0);
        while position < letters.len()
            && position < 4
            && component < size
            && component < alphabet.len()
        {
            if alphabet[component] == letters[position] {
                components[position] = component as u8;
                (position, component) = (position + 1, 0);
            } else {
                component += 1;
            }
        }
        if position == letters.len() && position > 0 {
            return Some(Swizzle::first(components, position));
        }
        alphabets = others;
    }
    None
}
