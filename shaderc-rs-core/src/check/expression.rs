//! The parts of checking expressions that are the same in both languages.

use super::{Context, Language, Operator, messages};
use crate::arena::List;
use crate::source::Span;
use crate::syntax::{self, Name};
use crate::tree::{ExprId, Length, Swizzle};

/// Checks `a + b - c`, which may be of any length, without recursing on its left operands.
pub(super) fn operator_chain(language: &mut dyn Language, whole: syntax::ExprId) -> ExprId {
    let syntax = language.cx().syntax;
    let mut outer = Vec::new();
    let mut innermost = whole;
    while let syntax::ExprKind::Binary(_, left, ..) = syntax[innermost].kind
        && let syntax::ExprKind::Binary(..) = syntax[left].kind
    {
        outer.push(innermost);
        innermost = left;
    }
    let mut result = None;
    let mut next = Some(innermost);
    while let Some(operation) = next
        && let syntax::ExprKind::Binary(kind, left, right, span) = syntax[operation].kind
    {
        let left = result.unwrap_or_else(|| language.expression(left));
        let right = language.expression(right);
        let whole = syntax[operation].span;
        result = Some(match language.cx().module.any_error(&[left, right]) {
            true => language.cx().module.error(whole),
            false => language.binary(Operator { kind, span, whole }, left, right),
        });
        next = outer.pop();
    }
    result.unwrap_or_else(|| language.expression(whole))
}

/// Checks each, in order.
pub(super) fn expressions(language: &mut dyn Language, list: List<syntax::ExprId>) -> Vec<ExprId> {
    let syntax = language.cx().syntax;
    let mut checked = Vec::with_capacity(list.len());
    for &expr in &syntax[list] {
        checked.push(language.expression(expr));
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
        let size = self.ty(base).shape().map_or(0, |shape| shape.components());
        let text = self.text(letters.symbol);
        match spell(text.as_bytes(), alphabets, size) {
            Some(swizzle) => self.module.swizzle(base, swizzle, span),
            None => self.fail(messages::bad_swizzle(text, alphabets, size, letters.span)),
        }
    }
}

fn spell(letters: &[u8], alphabets: &[&str], size: usize) -> Option<Swizzle> {
    if letters.is_empty() || letters.len() > 4 {
        return None;
    }
    let mut components = [0; 4];
    'alphabets: for alphabet in alphabets {
        let alphabet = alphabet.as_bytes();
        for position in 0..letters.len() {
            let mut component = 0;
            while alphabet[component] != letters[position] {
                component += 1;
                if component >= size || component >= alphabet.len() {
                    continue 'alphabets;
                }
            }
            components[position] = component as u8;
        }
        return Some(Swizzle::new(&components[..letters.len()]));
    }
    None
}
