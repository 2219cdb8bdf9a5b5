//! HLSL's grammar. As in C++, it depends on which names are types and templates.

mod annotations;
mod declaration;
mod keywords;
mod paths;
mod records;
mod scopes;
mod templates;
mod types;

use super::expression::{arguments, enclosed, list, nested_unary};
use super::{Grammar, Parser, parse, parts};
use crate::diagnostic::Diagnostics;
use crate::options::{Language, Matrices};
use crate::preprocess::{Kind, Preprocessed};
use crate::source::{Names, Symbol};
use crate::syntax::hlsl::NameKind;
use crate::syntax::{ExprId, ExprKind, Name, Syntax};
use keywords::Keyword;
use paths::{path, scan};
use scopes::Scopes;
use types::{starts_bare_type, starts_type_with_keyword, type_name};

static GRAMMAR: Grammar = Grammar {
    language: Language::Hlsl,
    item: declaration::item,
    starts_declaration,
    local_declaration: declaration::local,
    condition_declaration: declaration::in_condition,
    keyword_statement: |_| None,
    operand,
    cast,
    member,
};

/// What earlier text means for the reading of later text.
pub(super) struct Context {
    pub(super) scopes: Scopes,
    pack_matrix: Option<Matrices>,
    directives_seen: usize,
}

impl Context {
    fn new(built_in: fn(&str) -> NameKind) -> Self {
        Self {
            scopes: Scopes::new(built_in),
            pack_matrix: None,
            directives_seen: 0,
        }
    }

    pub(super) fn unused() -> Self {
        Self::new(|_| NameKind::Value)
    }
}

/// `built_in` tells what a name such as `float4` or `vk::RawBufferLoad` is.
pub(crate) fn parse_hlsl(
    input: Preprocessed,
    built_in: fn(&str) -> NameKind,
    names: &mut Names,
    diagnostics: &mut Diagnostics,
) -> Syntax {
    parse(input, &GRAMMAR, Context::new(built_in), names, diagnostics)
}

/// A word that is no keyword.
fn name(p: &mut Parser<'_>) -> Name {
    if let Some(Keyword::Grammar | Keyword::Qualifier(_)) = keywords::find(p, p.at) {
        p.expected("a name");
    }
    p.word()
}

fn starts_declaration(p: &mut Parser<'_>) -> bool {
    let first = p.token.symbol;
    match first {
        Symbol::TYPEDEF | Symbol::USING | Symbol::STATIC_ASSERT | Symbol::C_STATIC_ASSERT => true,
        Symbol::SIZEOF => false,
        _ if starts_type_with_keyword(p, p.at) => true,
        _ => match scan(p, p.at) {
            Some(scanned) => {
                let next = p.token_at(if scanned.is_type() {
                    p.after_sizes(scanned.end)
                } else {
                    scanned.end
                });
                next.is_word() || next.is(Symbol::SEMICOLON) && scanned.is_type()
            }
            None => false,
        },
    }
}

/// `(` type `)` unary
fn cast(p: &mut Parser<'_>) -> Option<ExprKind> {
    // Only a cast has this shape, so the checker can say that the type is unknown.
    let next = p.ahead(3);
    let is_misspelt = p.ahead(2).is(Symbol::RIGHT_PAREN)
        && p.ahead(1).is_word()
        && matches!(next.kind, Kind::Word | Kind::Number)
        && !next.starts_line;
    if !is_misspelt && !starts_bare_type(p, p.at + 1) {
        return None;
    }
    p.bump();
    p.enter();
    let ty = type_name(p);
    p.leave();
    p.expect(Symbol::RIGHT_PAREN);
    Some(ExprKind::Cast {
        ty,
        value: nested_unary(p),
    })
}

/// path | type arguments | list | `this` | sizeof | static_cast
fn operand(p: &mut Parser<'_>) -> ExprKind {
    match p.token.symbol {
        Symbol::LEFT_BRACE => return list(p),
        Symbol::SIZEOF => return size_of(p),
        Symbol::STATIC_CAST if p.ahead(1).is(Symbol::LESS) => return static_cast(p),
        Symbol::THIS => {
            p.bump();
            return ExprKind::This;
        }
        _ => {}
    }
    let is_keyword = !p.at(Symbol::OPERATOR)
        && matches!(
            keywords::find(p, p.at),
            Some(Keyword::Grammar | Keyword::Qualifier(_))
        );
    match scan(p, p.at) {
        Some(scanned) if !is_keyword && (!scanned.is_type() || may_be_field(p, scanned.end)) => {
            match scanned.end == p.at + 1 {
                true => ExprKind::Name(p.word().symbol),
                false => ExprKind::Path(path(p, scanned.end)),
            }
        }
        Some(_) if !is_keyword || starts_type_with_keyword(p, p.at) => {
            p.enter();
            let ty = type_name(p);
            p.leave();
            ExprKind::Construct {
                ty,
                arguments: arguments(p),
            }
        }
        _ => {
            p.expected("an expression");
            ExprKind::Error
        }
    }
}

/// Whether a type's name that ends before the token `end` stands as only a value could. Fields may
/// hide types, even in the methods above them, so this is left to the checker.
fn may_be_field(p: &Parser<'_>, end: usize) -> bool {
    end == p.at + 1 && !p.token_at(p.after_sizes(end)).is(Symbol::LEFT_PAREN)
}

/// `sizeof` (`(` type `)` | unary)
fn size_of(p: &mut Parser<'_>) -> ExprKind {
    p.bump();
    if !p.at(Symbol::LEFT_PAREN) || !starts_bare_type(p, p.at + 1) {
        return ExprKind::SizeOfValue(nested_unary(p));
    }
    p.bump();
    let ty = type_name(p);
    p.expect(Symbol::RIGHT_PAREN);
    ExprKind::SizeOfType(ty)
}

/// `static_cast` `<` type `>` `(` expression `)`
fn static_cast(p: &mut Parser<'_>) -> ExprKind {
    p.bump();
    p.bump();
    let ty = type_name(p);
    p.expect_closing_angle();
    p.expect(Symbol::LEFT_PAREN);
    ExprKind::Cast {
        ty,
        value: enclosed(p, Symbol::RIGHT_PAREN),
    }
}

/// path arguments?
fn member(p: &mut Parser<'_>, base: ExprId) -> ExprKind {
    let is_plain = !matches!(p.ahead(1).symbol, Symbol::LESS | Symbol::SCOPE)
        && !matches!(p.token.symbol, Symbol::TEMPLATE | Symbol::OPERATOR);
    let end = if is_plain {
        None
    } else {
        paths::scan_member(p).map(|scanned| scanned.end)
    };
    let path = match end {
        Some(end) if end > p.at + 1 => path(p, end),
        _ => return parts::member(p, base),
    };
    if !p.at(Symbol::LEFT_PAREN) {
        return ExprKind::QualifiedMember { base, path };
    }
    ExprKind::MethodCall {
        object: base,
        method: path.segments,
        arguments: arguments(p),
    }
}
