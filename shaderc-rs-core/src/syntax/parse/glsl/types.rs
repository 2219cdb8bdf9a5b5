//! GLSL's qualifiers and types.

use super::keywords::{self, Keyword, Meaning};
use super::{declaration, name};
use crate::arena::List;
use crate::source::Symbol;
use crate::syntax::parse::expression::{assignment, separated};
use crate::syntax::parse::parts::{layout, sizes, template_arguments};
use crate::syntax::parse::{Parser, messages};
use crate::syntax::{
    ExprKind, Path, Qualifier, QualifierKind, Segment, Setting, SpirvOperand, TemplateArgument,
    Type, TypeId, TypeKind, Word,
};

/// (word | layout | spirv)*
pub(super) fn qualifiers(p: &mut Parser<'_>) -> List<Qualifier> {
    // A qualifier holds expressions, but in GLSL those hold no qualifiers.
    let first = p.syntax.qualifiers.len();
    while let Some(keyword) = keywords::find(p) {
        let (symbol, start) = (p.token.symbol, p.token.span);
        let kind = match keyword.meaning {
            Meaning::Grammar if p.at(Symbol::LAYOUT) => layout(p).kind,
            Meaning::Qualifier(word) if is_meant(p, keyword) => {
                p.bump();
                QualifierKind::Word(word, symbol)
            }
            Meaning::Spirv(which) if is_meant(p, keyword) => {
                let settings = spirv_settings(p);
                QualifierKind::Spirv(
                    which,
                    settings,
                    separated(p, Symbol::RIGHT_PAREN, assignment),
                )
            }
            _ => break,
        };
        let span = p.since(start);
        p.syntax.qualifiers.push(Qualifier { kind, span });
    }
    p.syntax.qualifiers.since(first)
}

pub(super) fn ends_in(p: &Parser<'_>, qualifiers: List<Qualifier>, word: Word) -> bool {
    let last = p.syntax[qualifiers].last();
    last.is_some_and(|last| matches!(last.kind, QualifierKind::Word(found, _) if found == word))
}

/// Whether the next word stands as `keyword`. If it does and isn't one yet, that is reported.
fn is_meant(p: &mut Parser<'_>, keyword: &Keyword) -> bool {
    if keyword.is_in_force(p) {
        return true;
    }
    let after = p.token_at(p.after_sizes(p.at + 2));
    let is_meant = p.ahead(1).is(Symbol::LEFT_PAREN)
        || p.ahead(1).is_word() && (after.is_word() || after.is(Symbol::LEFT_BRACE));
    if is_meant {
        let (version, extension) = (
            keyword.first_version(p),
            keyword.extensions.first().copied(),
        );
        p.report(messages::unavailable(
            p.names.text(p.token.symbol),
            version,
            extension,
            p.token.span,
        ));
    }
    is_meant
}

/// A keyword, then `(` (name `=` (assignment | `[` assignment,* `]`) `,`?)*
fn spirv_settings(p: &mut Parser<'_>) -> List<Setting> {
    p.bump();
    p.expect(Symbol::LEFT_PAREN);
    let mut found = Vec::new();
    while p.token.is_word() && p.ahead(1).is(Symbol::ASSIGN) {
        let name = p.word();
        p.bump();
        let start = p.token.span;
        let value = if p.eat(Symbol::LEFT_BRACKET) {
            let kind = ExprKind::List(separated(p, Symbol::RIGHT_BRACKET, assignment));
            p.finish_expr(start, kind)
        } else {
            assignment(p)
        };
        found.push(Setting {
            name,
            value: Some(value),
        });
        if !p.at(Symbol::RIGHT_PAREN) {
            p.expect(Symbol::COMMA);
        }
    }
    p.syntax.settings.push_all(&found)
}

/// (name | name `<` argument,* `>` | struct | spirv_type) sizes
pub(super) fn specifier(p: &mut Parser<'_>, qualifiers: List<Qualifier>) -> TypeId {
    let start = p.token.span;
    let keyword = keywords::find(p);
    let kind = match keyword {
        None if p.token.is_word() => TypeKind::Name(p.word().symbol),
        _ if p.at(Symbol::STRUCT) => TypeKind::Definition(declaration::structure(p)),
        // A heap's member may be a reference to a block without a name.
        _ if p.at(Symbol::LEFT_BRACE) && p.depth > 0 && ends_in(p, qualifiers, Word::Buffer) => {
            TypeKind::Definition(declaration::structure(p))
        }
        Some(keyword) if matches!(keyword.meaning, Meaning::SpirvType) && is_meant(p, keyword) => {
            spirv_type(p)
        }
        Some(Keyword {
            meaning: Meaning::GenericType,
            ..
        }) if p.ahead(1).is(Symbol::LESS) => generic(p),
        Some(_) if !matches!(keywords::meaning(p), Some(Meaning::Grammar)) => {
            TypeKind::Name(name(p).symbol)
        }
        _ => {
            p.expected("a type");
            TypeKind::Error
        }
    };
    let sizes = sizes(p);
    let span = p.since(start);
    p.syntax.types.push(Type {
        kind,
        qualifiers,
        sizes,
        pack_matrix: None,
        span,
    })
}

fn generic(p: &mut Parser<'_>) -> TypeKind {
    let name = p.word();
    let arguments = Some(template_arguments(p, argument));
    TypeKind::Path(Path {
        is_global: false,
        segments: p.syntax.segments.push_all(&[Segment { name, arguments }]),
    })
}

/// assignment | spirv_type
fn argument(p: &mut Parser<'_>) -> TemplateArgument {
    match keywords::meaning(p) {
        Some(Meaning::SpirvType) => TemplateArgument::Type(specifier(p, List::EMPTY)),
        _ => TemplateArgument::Value(assignment(p)),
    }
}

/// `spirv_type` settings (`spirv_id`? argument),* `)`
fn spirv_type(p: &mut Parser<'_>) -> TypeKind {
    p.enter();
    let settings = spirv_settings(p);
    let mut found = Vec::new();
    let mut has_more = !p.at(Symbol::RIGHT_PAREN);
    while has_more {
        let is_id = p.names.text(p.token.symbol) == "spirv_id";
        if is_id {
            p.bump();
        }
        let argument = argument(p);
        found.push(SpirvOperand { argument, is_id });
        has_more = p.eat(Symbol::COMMA);
    }
    p.expect_list_end(Symbol::RIGHT_PAREN);
    p.leave();
    let operands = p.syntax.spirv_operands.push_all(&found);
    TypeKind::Spirv { settings, operands }
}
