//! Qualified names. A look ahead finds what one names and where it ends; then it is read.

use super::scopes::{Entry, GLOBAL};
use super::types::{starts_type_with_keyword, template_argument};
use crate::source::Symbol;
use crate::syntax::hlsl::NameKind;
use crate::syntax::parse::expression::assignment_operator;
use crate::syntax::parse::parts::template_arguments;
use crate::syntax::parse::{MOST_DEPTH, Parser};
use crate::syntax::{Name, Path, Segment};

#[derive(Clone, Copy)]
pub(super) struct Scanned {
    pub(super) entry: Entry,
    /// The index of the token after the path, or of a `>>` that is half its own.
    pub(super) end: usize,
}

impl Scanned {
    #[inline(always)]
    pub(super) fn is_type(&self) -> bool {
        matches!(self.entry.kind, NameKind::Type | NameKind::TypeTemplate)
    }
}

/// Looks at the path that starts with the token `index`.
#[inline]
pub(super) fn scan(p: &mut Parser<'_>, index: usize) -> Option<Scanned> {
    let token = *p.token_at(index);
    if token.is_word()
        && !token.is(Symbol::OPERATOR)
        && !matches!(p.token_at(index + 1).symbol, Symbol::SCOPE | Symbol::LESS)
    {
        let entry = find(p, token.symbol);
        return Some(Scanned {
            entry,
            end: index + 1,
        });
    }
    scan_segments(p, index, Lookup::Scoped)
}

/// Looks at the path after a `.`.
pub(super) fn scan_member(p: &mut Parser<'_>) -> Option<Scanned> {
    scan_segments(p, p.at, Lookup::Member)
}

#[inline]
fn find(p: &mut Parser<'_>, name: Symbol) -> Entry {
    match p.hlsl.scopes.find(name) {
        Some(entry) => entry,
        None => Entry::plain(p.hlsl.scopes.built_in(name, p.names)),
    }
}

/// Where the first name of a path is looked for.
#[derive(Clone, Copy, PartialEq)]
enum Lookup {
    Scoped,
    /// In an object's type, which the parser doesn't know.
    Member,
    /// Scoped, and only to guess at what is before it, so it makes no guesses itself.
    Shallow,
}

fn scan_segments(p: &mut Parser<'_>, mut index: usize, lookup: Lookup) -> Option<Scanned> {
    let mut owner = None;
    if p.token_at(index).is(Symbol::SCOPE) {
        (owner, index) = (Some((Some(GLOBAL), Symbol::EMPTY)), index + 1);
    }
    loop {
        let is_stated =
            (owner.is_some() || lookup == Lookup::Member) && p.token_at(index).is(Symbol::TEMPLATE);
        index += usize::from(is_stated);
        let name = Some(p.token_at(index))
            .filter(|token| token.is_word())?
            .symbol;
        let entry = match owner {
            None => find(p, name),
            Some((members, owner)) => {
                let found = members.and_then(|scope| p.hlsl.scopes.find_in(scope, name));
                found.unwrap_or_else(|| built_in_member(p, owner, name))
            }
        };
        index = after_name(p, index);
        let is_known = lookup != Lookup::Member
            && matches!(
                entry.kind,
                NameKind::TypeTemplate | NameKind::FunctionTemplate
            );
        if p.token_at(index).is(Symbol::LESS)
            && (is_stated
                || is_known
                || lookup != Lookup::Shallow && looks_like_arguments(p, name, index))
        {
            index = after_angles(p, index).unwrap_or(index + 1);
        }
        if !p.token_at(index).is(Symbol::SCOPE) || !p.token_at(index + 1).is_word() {
            return Some(Scanned { entry, end: index });
        }
        (owner, index) = (Some((entry.members, name)), index + 1);
    }
}

/// `vk::SpirvType`, or `::float4`.
fn built_in_member(p: &mut Parser<'_>, owner: Symbol, mut name: Symbol) -> Entry {
    if owner != Symbol::EMPTY {
        name = p
            .names
            .intern(&[p.names.text(owner), "::", p.names.text(name)].concat());
    }
    Entry::plain(p.hlsl.scopes.built_in(name, p.names))
}

/// For a name that may be a method's, or is declared further down: whether the `<` at `index`
/// opens arguments. It does before a bare type, or if a call or `::` follows a template's name.
fn looks_like_arguments(p: &mut Parser<'_>, name: Symbol, index: usize) -> bool {
    if starts_type_with_keyword(p, index + 1) {
        return true;
    }
    if let Some(first) = scan_segments(p, index + 1, Lookup::Shallow)
        && first.is_type()
        && !p.token_at(first.end).is(Symbol::LEFT_PAREN)
    {
        return true;
    }
    p.hlsl.scopes.is_template_somewhere(name, p.names)
        && after_angles(p, index)
            .is_some_and(|end| matches!(p.token_at(end).symbol, Symbol::LEFT_PAREN | Symbol::SCOPE))
}

/// The index after the `>` that closes the `<` at `index`.
fn after_angles(p: &mut Parser<'_>, mut index: usize) -> Option<usize> {
    let mut depth = 1;
    index += 1;
    while depth <= MOST_DEPTH {
        match p.token_at(index).symbol {
            Symbol::LEFT_PAREN | Symbol::LEFT_BRACKET => index = p.after_brackets(index) - 1,
            Symbol::LESS => {
                let (before, name) = (p.token_at(index - 2).symbol, p.token_at(index - 1).symbol);
                let opens = matches!(before, Symbol::SCOPE | Symbol::TEMPLATE)
                    || p.hlsl.scopes.is_template_somewhere(name, p.names);
                depth += u32::from(opens);
            }
            Symbol::GREATER if depth == 1 => return Some(index + 1),
            Symbol::GREATER => depth -= 1,
            Symbol::SHIFT_RIGHT | Symbol::GREATER_EQUAL if depth == 1 => return Some(index),
            Symbol::SHIFT_RIGHT if depth == 2 => return Some(index + 1),
            Symbol::SHIFT_RIGHT => depth -= 2,
            Symbol::SEMICOLON
            | Symbol::LEFT_BRACE
            | Symbol::RIGHT_PAREN
            | Symbol::RIGHT_BRACKET
            | Symbol::EMPTY => break,
            _ => {}
        }
        index += 1;
    }
    None
}

/// The index after the name at `index`, which is longer than a word for an operator.
fn after_name(p: &Parser<'_>, index: usize) -> usize {
    if !p.token_at(index).is(Symbol::OPERATOR) {
        return index + 1;
    }
    match p.token_at(index + 1).symbol {
        Symbol::LEFT_PAREN | Symbol::LEFT_BRACKET => index + 3,
        Symbol::BANG | Symbol::TILDE | Symbol::INCREMENT | Symbol::DECREMENT | Symbol::COMMA => {
            index + 2
        }
        symbol
            if crate::preprocess::precedence(symbol) > 0
                || assignment_operator(symbol).is_some() =>
        {
            index + 2
        }
        _ => index + 1,
    }
}

/// word | `operator` punctuation
pub(super) fn name(p: &mut Parser<'_>) -> Name {
    let end = after_name(p, p.at);
    let mut name = p.word();
    if p.at < end && !p.has_failed {
        let mut text = String::from("operator");
        while p.at < end && !p.token.is_end() {
            text.push_str(p.names.text(p.token.symbol));
            name.span = name.span.to(p.bump());
        }
        name.symbol = p.names.intern(&text);
    }
    name
}

/// `::`? (`template`? name (`<` argument,* `>`)?) `::`.., as far as the token `end`.
pub(super) fn path(p: &mut Parser<'_>, end: usize) -> Path {
    let is_global = p.eat(Symbol::SCOPE);
    let first = p.open.segments.len();
    loop {
        p.eat(Symbol::TEMPLATE);
        let name = name(p);
        let arguments =
            (p.at < end && p.at(Symbol::LESS)).then(|| template_arguments(p, template_argument));
        p.open.segments.push(Segment { name, arguments });
        if p.at >= end || !p.eat(Symbol::SCOPE) {
            let segments = p.syntax.segments.take_from(&mut p.open.segments, first);
            return Path {
                is_global,
                segments,
            };
        }
    }
}
