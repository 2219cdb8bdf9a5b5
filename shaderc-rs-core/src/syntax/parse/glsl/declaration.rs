//! GLSL's declarations.

use super::name;
use super::types::{ends_in, qualifiers, specifier};
use crate::arena::List;
use crate::source::{Span, Symbol};
use crate::syntax::glsl::{
    Block, Declaration, DeclarationKind, Declarator, Function, Parameter, Struct, Variables,
};
use crate::syntax::parse::parts::{attributes, initial_value, more_attributes, sizes};
use crate::syntax::parse::statement::body;
use crate::syntax::parse::{Parser, messages};
use crate::syntax::{Attribute, DeclarationId, Name, Qualifier, TypeId, Word};

fn finish(
    p: &mut Parser<'_>,
    start: Span,
    attributes: List<Attribute>,
    kind: DeclarationKind,
) -> DeclarationId {
    let span = p.since(start);
    let id = p.syntax.glsl_declarations.push(Declaration {
        kind,
        attributes,
        span,
    });
    DeclarationId(id.index() as u32)
}

pub(super) fn item(p: &mut Parser<'_>) -> Option<DeclarationId> {
    if p.eat(Symbol::SEMICOLON) {
        if p.syntax.version.is_some_and(|version| version.number < 460) {
            p.report(messages::lone_semicolon(p.previous));
        }
        return None;
    }
    let attributes = attributes(p);
    Some(local(p, attributes))
}

/// precision | defaults | requalification | block | function | variables
pub(super) fn local(p: &mut Parser<'_>, mut attributes: List<Attribute>) -> DeclarationId {
    let start = p.token.span;
    let is_precision = p.eat(Symbol::PRECISION);
    let qualifiers = qualifiers(p);
    let kind = match (p.token.symbol, p.ahead(1).symbol) {
        _ if is_precision && qualifiers.len() != 1 => {
            p.expected("one of `highp`, `mediump` and `lowp`");
            DeclarationKind::Defaults(qualifiers)
        }
        _ if is_precision => DeclarationKind::Precision(specifier(p, qualifiers)),
        _ if qualifiers.is_empty() => typed(p, qualifiers, &mut attributes),
        (Symbol::SEMICOLON, _) => DeclarationKind::Defaults(qualifiers),
        (Symbol::STRUCT, _) => typed(p, qualifiers, &mut attributes),
        (Symbol::LEFT_BRACE, _)
            if [Word::ResourceHeap, Word::SamplerHeap]
                .iter()
                .any(|&heap| ends_in(p, qualifiers, heap)) =>
        {
            DeclarationKind::Block(block(p, qualifiers))
        }
        (_, Symbol::LEFT_BRACE) => DeclarationKind::Block(block(p, qualifiers)),
        (_, Symbol::SEMICOLON | Symbol::COMMA) => requalification(p, qualifiers),
        _ => typed(p, qualifiers, &mut attributes),
    };
    if !matches!(
        kind,
        DeclarationKind::Function(Function { body: Some(_), .. })
    ) {
        p.expect_semicolon();
    }
    finish(p, start, attributes, kind)
}

pub(super) fn in_condition(p: &mut Parser<'_>) -> (DeclarationId, Name) {
    let start = p.token.span;
    let (ty, name) = (qualified_type(p), name(p));
    if !p.at(Symbol::ASSIGN) {
        p.expected_symbol(Symbol::ASSIGN);
    }
    let declarator = Declarator {
        name,
        sizes: List::EMPTY,
        initializer: initial_value(p),
    };
    let declarators = p.syntax.glsl_declarators.push_all(&[declarator]);
    let kind = DeclarationKind::Variables(Variables { ty, declarators });
    (finish(p, start, List::EMPTY, kind), name)
}

fn qualified_type(p: &mut Parser<'_>) -> TypeId {
    let qualifiers = qualifiers(p);
    specifier(p, qualifiers)
}

/// specifier (function | declarator,*)
fn typed(
    p: &mut Parser<'_>,
    qualifiers: List<Qualifier>,
    attributes: &mut List<Attribute>,
) -> DeclarationKind {
    let ty = specifier(p, qualifiers);
    if p.token.is_word() && p.ahead(1).is(Symbol::LEFT_PAREN) {
        return DeclarationKind::Function(function(p, ty, attributes));
    }
    // After a struct, `void main()` on a new line is more likely the next declaration.
    let has_none = p.at(Symbol::SEMICOLON) || p.token.starts_line && p.ahead(1).is_word();
    let declarators = if has_none {
        List::EMPTY
    } else {
        declarators(p, true)
    };
    DeclarationKind::Variables(Variables { ty, declarators })
}

/// (name sizes (`=` initializer)?),+
fn declarators(p: &mut Parser<'_>, may_initialize: bool) -> List<Declarator> {
    let first = p.syntax.glsl_declarators.len();
    loop {
        let mut declarator = declarator(p);
        if may_initialize {
            declarator.initializer = initial_value(p);
        }
        p.syntax.glsl_declarators.push(declarator);
        if !p.eat(Symbol::COMMA) {
            return p.syntax.glsl_declarators.since(first);
        }
    }
}

/// name sizes
fn declarator(p: &mut Parser<'_>) -> Declarator {
    Declarator {
        name: name(p),
        sizes: sizes(p),
        initializer: None,
    }
}

/// name,+
fn requalification(p: &mut Parser<'_>, qualifiers: List<Qualifier>) -> DeclarationKind {
    let mut names = vec![name(p)];
    while p.eat(Symbol::COMMA) {
        names.push(name(p));
    }
    let names = p.syntax.names.push_all(&names);
    DeclarationKind::Requalify { qualifiers, names }
}

fn name_before_brace(p: &mut Parser<'_>) -> Name {
    match p.at(Symbol::LEFT_BRACE) {
        true => p.no_name(),
        false => name(p),
    }
}

/// name? members declarator?
fn block(p: &mut Parser<'_>, qualifiers: List<Qualifier>) -> Block {
    let (name, members) = (name_before_brace(p), members(p));
    let has_instance = p.token.is_word()
        && !(p.token.starts_line && (p.ahead(1).is_word() || p.at(Symbol::LAYOUT)));
    let instance = has_instance.then(|| declarator(p));
    Block {
        qualifiers,
        name,
        members,
        instance,
    }
}

/// `struct`? name? members
pub(super) fn structure(p: &mut Parser<'_>) -> DeclarationId {
    let start = p.token.span;
    p.eat(Symbol::STRUCT);
    let (name, members) = (name_before_brace(p), members(p));
    finish(
        p,
        start,
        List::EMPTY,
        DeclarationKind::Struct(Struct { name, members }),
    )
}

/// `{` (qualifiers specifier declarator,+ `;`)+ `}`
fn members(p: &mut Parser<'_>) -> List<Variables> {
    let opener = p.token.span;
    p.expect(Symbol::LEFT_BRACE);
    if p.at(Symbol::RIGHT_BRACE) {
        p.expected("a member");
    }
    p.enter();
    let base = p.open.glsl_members.len();
    while !p.closes(Symbol::RIGHT_BRACE, opener) {
        let first = p.at;
        let (ty, declarators) = (qualified_type(p), declarators(p, false));
        p.expect_semicolon();
        if !p.recover_declaration(first) {
            p.open.glsl_members.push(Variables { ty, declarators });
        }
    }
    p.leave();
    (p.syntax.glsl_members).take_from(&mut p.open.glsl_members, base)
}

/// name `(` parameters `)` attributes? body?
fn function(p: &mut Parser<'_>, result: TypeId, attributes: &mut List<Attribute>) -> Function {
    let name = name(p);
    p.open_parentheses();
    let first = p.syntax.glsl_parameters.len();
    let (mut has_more, mut is_variadic) = (!p.at(Symbol::RIGHT_PAREN), false);
    while has_more {
        is_variadic = p.eat(Symbol::ELLIPSIS);
        if is_variadic {
            break;
        }
        let parameter = parameter(p);
        p.syntax.glsl_parameters.push(parameter);
        has_more = p.eat(Symbol::COMMA);
    }
    p.expect_list_end(Symbol::RIGHT_PAREN);
    let parameters = p.syntax.glsl_parameters.since(first);
    if p.at(Symbol::LEFT_BRACKET) {
        *attributes = more_attributes(p, *attributes);
    }
    if p.at(Symbol::LEFT_BRACE) && p.depth > 0 {
        p.fail(|_| messages::nested_function(name.span));
    }
    let body = p.at(Symbol::LEFT_BRACE).then(|| body(p));
    Function {
        result,
        name,
        parameters,
        is_variadic,
        body,
    }
}

/// qualifiers specifier declarator?
fn parameter(p: &mut Parser<'_>) -> Parameter {
    let ty = qualified_type(p);
    let declarator = match p.token.is_word() {
        true => declarator(p),
        false => Declarator {
            name: p.no_name(),
            sizes: List::EMPTY,
            initializer: None,
        },
    };
    Parameter { ty, declarator }
}
