//! GLSL's grammar (specification, chapter 9). The shape of a statement tells whether it declares,
//! so no names are tracked.

mod declaration;
mod keywords;
mod types;

use super::expression::{arguments, nested_unary};
use super::parts::member;
use super::{Grammar, Parser, hlsl, messages, parse};
use crate::arena::List;
use crate::diagnostic::Diagnostics;
use crate::options::Language;
use crate::preprocess::{Kind, Preprocessed};
use crate::source::{Names, Symbol};
use crate::syntax::{ExprKind, Name, StmtKind, Syntax, Word};
use keywords::Meaning;

static GRAMMAR: Grammar = Grammar {
    language: Language::Glsl,
    item: declaration::item,
    starts_declaration,
    local_declaration: declaration::local,
    condition_declaration: declaration::in_condition,
    keyword_statement,
    operand,
    cast,
    member,
};

pub(crate) fn parse_glsl(
    input: Preprocessed,
    names: &mut Names,
    diagnostics: &mut Diagnostics,
) -> Syntax {
    parse(input, &GRAMMAR, hlsl::Context::unused(), names, diagnostics)
}

/// A word that is no keyword.
fn name(p: &mut Parser<'_>) -> Name {
    match keywords::meaning(p) {
        None | Some(Meaning::GenericType) => {}
        Some(Meaning::Reserved) => {
            p.report(messages::reserved_word(
                p.names.text(p.token.symbol),
                p.token.span,
            ));
        }
        Some(_) => p.expected("a name"),
    }
    p.word()
}

fn keyword_statement(p: &Parser<'_>) -> Option<StmtKind> {
    if !p.ahead(1).is(Symbol::SEMICOLON) {
        return None;
    }
    let keyword = keywords::find(p)?;
    match keyword.meaning {
        Meaning::Statement(kind) if keyword.is_in_force(p) => Some(kind),
        _ => None,
    }
}

fn starts_declaration(p: &mut Parser<'_>) -> bool {
    match keywords::meaning(p) {
        Some(Meaning::Qualifier(Word::NonUniform)) => !p.ahead(1).is(Symbol::LEFT_PAREN),
        Some(Meaning::GenericType) => !starts_generic_constructor(p),
        Some(Meaning::Qualifier(_) | Meaning::Spirv(_) | Meaning::SpirvType) => true,
        Some(Meaning::Grammar) => matches!(
            p.token.symbol,
            Symbol::STRUCT | Symbol::LAYOUT | Symbol::PRECISION
        ),
        _ => p.token.is_word() && p.token_at(p.after_sizes(p.at + 1)).is_word(),
    }
}

/// Whether `(` follows the `<..>` after the next word.
fn starts_generic_constructor(p: &Parser<'_>) -> bool {
    let mut index = p.at + 1;
    loop {
        index = match p.token_at(index).symbol {
            Symbol::GREATER => return p.token_at(p.after_sizes(index + 1)).is(Symbol::LEFT_PAREN),
            Symbol::SEMICOLON | Symbol::EMPTY => return false,
            Symbol::LEFT_PAREN => p.after_brackets(index),
            _ => index + 1,
        };
    }
}

/// `(` name `)` unary, which GL_NV_explicit_typecast has for a constructor.
fn cast(p: &mut Parser<'_>) -> Option<ExprKind> {
    if !p.ahead(2).is(Symbol::RIGHT_PAREN) || !p.ahead(1).is_word() {
        return None;
    }
    // Whatever else follows may as well follow a value.
    let next = p.ahead(3);
    let starts_operand = matches!(next.kind, Kind::Word | Kind::Number)
        || matches!(
            next.symbol,
            Symbol::LEFT_PAREN | Symbol::BANG | Symbol::TILDE
        );
    if !starts_operand {
        return None;
    }
    if !keywords::is_enabled(p, "GL_NV_explicit_typecast") {
        if next.starts_line {
            return None;
        }
        let span = p.token.span.to(p.ahead(2).span);
        p.report(messages::cast_in_glsl(
            p.names.text(p.ahead(1).symbol),
            span,
        ));
    }
    p.bump();
    let name = p.word();
    let callee = p.finish_expr(name.span, ExprKind::Name(name.symbol));
    p.bump();
    let value = nested_unary(p);
    let arguments = p.syntax.expr_lists.push_all(&[value]);
    Some(ExprKind::Call { callee, arguments })
}

/// name | type arguments
fn operand(p: &mut Parser<'_>) -> ExprKind {
    let is_type = match (keywords::meaning(p), p.ahead(1).symbol) {
        (None, Symbol::LEFT_BRACKET) if p.token.is_word() => {
            p.token_at(p.after_sizes(p.at + 1)).is(Symbol::LEFT_PAREN)
        }
        (Some(Meaning::GenericType), Symbol::LESS) => true,
        (None | Some(Meaning::GenericType | Meaning::Reserved), _) if p.token.is_word() => false,
        (Some(Meaning::Qualifier(Word::NonUniform)), Symbol::LEFT_PAREN) => false,
        _ => {
            p.expected("an expression");
            return ExprKind::Error;
        }
    };
    if is_type {
        let ty = types::specifier(p, List::EMPTY);
        return ExprKind::Construct {
            ty,
            arguments: arguments(p),
        };
    }
    let symbol = p.token.symbol;
    p.advance();
    ExprKind::Name(symbol)
}
