//! What may follow a declared name: semantics, registers, and the effect framework's leftovers.

use super::keywords::{self, Keyword};
use crate::arena::List;
use crate::source::Symbol;
use crate::syntax::Name;
use crate::syntax::hlsl::{Annotation, NameKind};
use crate::syntax::parse::Parser;
use crate::syntax::parse::expression::{enclosed, width};
use crate::syntax::parse::parts::layout;

/// (`:` annotation | `<` .. `>`)*. Where `has_widths`, a constant is a bit-field's width.
#[inline]
pub(super) fn annotations(p: &mut Parser<'_>, has_widths: bool) -> List<Annotation> {
    let first = p.syntax.hlsl_annotations.len();
    loop {
        if p.eat(Symbol::COLON) {
            let annotation = annotation(p, has_widths);
            p.syntax.hlsl_annotations.push(annotation);
        } else if p.at(Symbol::LESS) {
            skip_angles(p);
        } else {
            return p.syntax.hlsl_annotations.since(first);
        }
    }
}

fn annotation(p: &mut Parser<'_>, has_widths: bool) -> Annotation {
    let is_call = p.ahead(1).is(Symbol::LEFT_PAREN);
    let first = p.token.symbol;
    match first {
        Symbol::REGISTER => register(p),
        Symbol::PACKOFFSET => pack_offset(p),
        Symbol::LAYOUT if is_call => Annotation::Layout(layout(p)),
        _ if is_call && matches!(p.names.text(p.token.symbol), "read" | "write") => access(p),
        _ if has_widths && !is_semantic(p) => Annotation::Width(width(p)),
        _ => Annotation::Semantic(p.word()),
    }
}

/// As in DXC, a lone word is a semantic even if a constant has that name.
fn is_semantic(p: &mut Parser<'_>) -> bool {
    let is_type = p.hlsl.scopes.built_in(p.token.symbol, p.names) == NameKind::Type;
    p.token.is_word()
        && (is_type
            || p.ahead(1).is_word()
            || matches!(
                p.ahead(1).symbol,
                Symbol::SEMICOLON
                    | Symbol::COMMA
                    | Symbol::COLON
                    | Symbol::ASSIGN
                    | Symbol::LESS
                    | Symbol::RIGHT_BRACE
            ))
}

/// `register` `(` (profile `,`)? (slot (`[` expression `]`)?)? (`,` space)? `)`
fn register(p: &mut Parser<'_>) -> Annotation {
    p.bump();
    p.expect(Symbol::LEFT_PAREN);
    let (mut profile, mut slot, mut offset, mut space) = (None, None, None, None);
    loop {
        let name = p.word();
        if p.names.text(name.symbol).starts_with("space") {
            space = Some(name);
            // A profile needs no slot: `register(ps, space1)`.
            if profile.is_none()
                && slot.is_some_and(|slot: Name| p.names.text(slot.symbol).get(1..2) == Some("s"))
            {
                profile = slot.take();
            }
            break;
        }
        profile = slot.replace(name);
        if p.eat(Symbol::LEFT_BRACKET) {
            offset = Some(enclosed(p, Symbol::RIGHT_BRACKET));
        }
        if !p.eat(Symbol::COMMA) {
            break;
        }
        // Only a space may come third.
        if profile.is_some() {
            space = Some(p.word());
            break;
        }
    }
    p.expect(Symbol::RIGHT_PAREN);
    Annotation::Register {
        profile,
        slot,
        offset,
        space,
    }
}

/// `packoffset` `(` slot (`.` component)? `)`
fn pack_offset(p: &mut Parser<'_>) -> Annotation {
    let start = p.bump();
    p.expect(Symbol::LEFT_PAREN);
    let slot = p.word();
    let component = p.eat(Symbol::DOT).then(|| p.word());
    p.expect(Symbol::RIGHT_PAREN);
    Annotation::PackOffset {
        slot,
        component,
        span: p.since(start),
    }
}

/// (`read` | `write`) `(` stage,* `)`
fn access(p: &mut Parser<'_>) -> Annotation {
    p.bump();
    p.bump();
    while p.token.is_word() {
        p.bump();
        p.eat(Symbol::COMMA);
    }
    p.expect(Symbol::RIGHT_PAREN);
    Annotation::Access
}

/// `<` declarations `>`, each of which ends in `;`.
fn skip_angles(p: &mut Parser<'_>) {
    let opener = p.bump();
    let mut depth = 1usize;
    while !p.token.is_end() {
        match p.token.symbol {
            Symbol::LESS => depth += 1,
            Symbol::GREATER | Symbol::SHIFT_RIGHT | Symbol::GREATER_EQUAL => {
                p.expect_closing_angle();
                depth -= 1;
                if depth == 0 {
                    return;
                }
                continue;
            }
            _ => {}
        }
        p.bump();
    }
    p.closes(Symbol::GREATER, opener);
}

/// Passes over `{` .. `}`.
pub(super) fn skip_braces(p: &mut Parser<'_>) {
    let (opener, end) = (p.token.span, p.after_brackets(p.at));
    p.expect(Symbol::LEFT_BRACE);
    while p.at + 1 < end && !p.token.is_end() {
        p.bump();
    }
    if !p.closes(Symbol::RIGHT_BRACE, opener) {
        p.expected_symbol(Symbol::RIGHT_BRACE);
    }
}

/// Passes over `= sampler_state { .. }`, or `{ .. }` after a state object's name.
pub(super) fn skip_states(p: &mut Parser<'_>) {
    let is_assigned = p.at(Symbol::ASSIGN)
        && p.ahead(2).is(Symbol::LEFT_BRACE)
        && matches!(keywords::find(p, p.at + 1), Some(Keyword::Effect));
    if is_assigned {
        p.bump();
        p.bump();
    }
    if p.at(Symbol::LEFT_BRACE) {
        skip_braces(p);
    }
}

/// Passes over `technique` name? `<` .. `>`? `{` .. `}`, if it comes next.
pub(super) fn skip_technique(p: &mut Parser<'_>) -> bool {
    let is_next = matches!(keywords::find(p, p.at), Some(Keyword::Effect))
        && [1, 2]
            .iter()
            .any(|&distance| matches!(p.ahead(distance).symbol, Symbol::LEFT_BRACE | Symbol::LESS));
    if is_next {
        p.bump();
        if p.token.is_word() {
            p.bump();
        }
        annotations(p, false);
        skip_braces(p);
    }
    is_next
}
