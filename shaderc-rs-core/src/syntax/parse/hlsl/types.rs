//! HLSL's qualifiers and types.

use super::keywords::{self, Keyword};
use super::paths::{path, scan};
use super::records;
use super::scopes::ScopeId;
use crate::arena::List;
use crate::options::Matrices;
use crate::preprocess::Directive;
use crate::source::Symbol;
use crate::syntax::parse::expression::{assignment, enclosed};
use crate::syntax::parse::parts::{layout, sizes};
use crate::syntax::parse::{Parser, messages};
use crate::syntax::{Qualifier, QualifierKind, TemplateArgument, Type, TypeId, TypeKind, Word};

/// The qualifier that the token `index` is.
#[inline]
fn qualifier_at(p: &mut Parser<'_>, index: usize) -> Option<Word> {
    match keywords::find(p, index) {
        Some(Keyword::Qualifier(word)) => Some(word),
        Some(Keyword::Contextual(word)) => {
            let next = p.token_at(index + 1);
            let is_before_type = next.is_word() || next.is(Symbol::SCOPE);
            let is_type = scan(p, index).is_some_and(|scanned| scanned.is_type());
            (is_before_type && !is_type).then_some(word)
        }
        _ => None,
    }
}

/// Whether the token `index` starts a type and is no name.
#[inline]
pub(super) fn starts_type_with_keyword(p: &mut Parser<'_>, index: usize) -> bool {
    match p.token_at(index).symbol {
        Symbol::STRUCT | Symbol::CLASS | Symbol::ENUM | Symbol::TYPENAME => true,
        Symbol::DECLTYPE | Symbol::DXC_DECLTYPE => p.token_at(index + 1).is(Symbol::LEFT_PAREN),
        _ => qualifier_at(p, index).is_some(),
    }
}

/// Whether a type starts at the token `index`, and is not that of a constructor.
pub(super) fn starts_bare_type(p: &mut Parser<'_>, index: usize) -> bool {
    if starts_type_with_keyword(p, index) {
        return true;
    }
    match scan(p, index) {
        Some(scanned) if scanned.is_type() => {
            let next = p.token_at(p.after_sizes(scanned.end));
            next.is(Symbol::CONST)
                || matches!(
                    next.symbol,
                    Symbol::RIGHT_PAREN
                        | Symbol::COMMA
                        | Symbol::GREATER
                        | Symbol::SHIFT_RIGHT
                        | Symbol::GREATER_EQUAL
                )
        }
        _ => false,
    }
}

/// Whether `layout(..)` comes next, and not a call of a function with that name.
#[inline(always)]
pub(super) fn at_layout(p: &Parser<'_>) -> bool {
    p.at(Symbol::LAYOUT)
        && p.ahead(1).is(Symbol::LEFT_PAREN)
        && p.token_at(p.after_brackets(p.at + 1)).is_word()
}

/// (word | layout)*
pub(super) fn qualifiers(p: &mut Parser<'_>, found: &mut Vec<Qualifier>) {
    loop {
        if at_layout(p) {
            found.push(layout(p));
        } else if p.token.is_word()
            && let Some(word) = qualifier_at(p, p.at)
        {
            let kind = QualifierKind::Word(word, p.token.symbol);
            found.push(Qualifier {
                kind,
                span: p.bump(),
            });
        } else {
            return;
        }
    }
}

/// Whether a struct or an enum may be defined as part of a type.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Definitions {
    Allowed,
    /// As in a parameter, where `struct S s` may still be the first mention of `S`.
    Announced,
    Refused,
}

/// A type outside a declaration's start: qualifiers specifier qualifiers sizes
pub(super) fn type_name(p: &mut Parser<'_>) -> TypeId {
    let mut found = Vec::new();
    qualifiers(p, &mut found);
    specifier(p, found, Definitions::Refused).0
}

/// specifier qualifiers sizes. Also returns where `::` after an alias of the type would lead.
pub(super) fn specifier(
    p: &mut Parser<'_>,
    mut found: Vec<Qualifier>,
    definitions: Definitions,
) -> (TypeId, Option<ScopeId>) {
    let (mut start, pack_matrix) = (p.token.span, pack_matrix(p));
    let has_sign = |found: &[Qualifier]| {
        found.iter().any(|found| {
            matches!(
                found.kind,
                QualifierKind::Word(Word::Unsigned | Word::Signed, _)
            )
        })
    };
    let is_definition = records::starts_definition(p);
    let (kind, members) =
        if is_definition || definitions != Definitions::Refused && records::names_new_struct(p) {
            if is_definition && definitions != Definitions::Allowed {
                p.fail(|p| messages::misplaced_definition(p.token.span));
            }
            let (definition, members) = records::definition(p, None);
            (TypeKind::Definition(definition), Some(members))
        } else if !found.is_empty()
            && has_sign(&found)
            && !scan(p, p.at).is_some_and(|next| next.is_type())
        {
            start = p.previous;
            (TypeKind::Name(Symbol::INT), None)
        } else {
            named(p)
        };
    let span = p.since(start);
    // On a new line after a definition, they more likely follow a missing `;`.
    if !(p.token.starts_line && matches!(kind, TypeKind::Definition(_))) {
        qualifiers(p, &mut found);
    }
    let qualifiers = if found.is_empty() {
        List::EMPTY
    } else {
        p.syntax.qualifiers.push_all(&found)
    };
    let sizes = sizes(p);
    (
        p.syntax.types.push(Type {
            kind,
            qualifiers,
            sizes,
            pack_matrix,
            span,
        }),
        members,
    )
}

/// (`struct` | `typename` | ..)? path | `decltype` `(` expression `)`
fn named(p: &mut Parser<'_>) -> (TypeKind, Option<ScopeId>) {
    if (p.at(Symbol::DECLTYPE) || p.at(Symbol::DXC_DECLTYPE)) && p.ahead(1).is(Symbol::LEFT_PAREN) {
        p.bump();
        p.bump();
        return (TypeKind::Of(enclosed(p, Symbol::RIGHT_PAREN)), None);
    }
    if matches!(
        p.token.symbol,
        Symbol::STRUCT | Symbol::CLASS | Symbol::ENUM | Symbol::TYPENAME
    ) {
        p.bump();
    }
    let is_keyword = matches!(keywords::find(p, p.at), Some(Keyword::Grammar));
    let (Some(mut scanned), false) = (scan(p, p.at), is_keyword) else {
        p.expected("a type");
        return (TypeKind::Error, None);
    };
    if scanned.end == p.at + 1 && p.ahead(1).is(Symbol::LESS) {
        // Nothing is compared here, so this is a template that the checker will miss.
        scanned.end += 1;
    }
    let kind = match scanned.end == p.at + 1 {
        true => TypeKind::Name(p.word().symbol),
        false => TypeKind::Path(path(p, scanned.end)),
    };
    (kind, scanned.entry.members)
}

/// type | assignment
pub(super) fn template_argument(p: &mut Parser<'_>) -> TemplateArgument {
    match starts_bare_type(p, p.at) {
        true => TemplateArgument::Type(type_name(p)),
        false => TemplateArgument::Value(assignment(p)),
    }
}

/// What the last `#pragma pack_matrix` so far says.
fn pack_matrix(p: &mut Parser<'_>) -> Option<Matrices> {
    while p.hlsl.directives_seen < p.directives.len()
        && p.directives[p.hlsl.directives_seen].0 <= p.at
    {
        if let Directive::Pragma { words, .. } = &p.directives[p.hlsl.directives_seen].1
            && let [
                Symbol::PACK_MATRIX,
                Symbol::LEFT_PAREN,
                order,
                Symbol::RIGHT_PAREN,
            ] = words[..]
        {
            match p.names.text(order).to_ascii_lowercase().as_str() {
                "row_major" => p.hlsl.pack_matrix = Some(Matrices::RowMajor),
                "column_major" => p.hlsl.pack_matrix = Some(Matrices::ColumnMajor),
                _ => {}
            }
        }
        p.hlsl.directives_seen += 1;
    }
    p.hlsl.pack_matrix
}
