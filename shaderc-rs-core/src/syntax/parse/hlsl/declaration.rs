//! HLSL's variables and functions, and the choice among all declarations.

use super::annotations::{annotations, skip_states, skip_technique};
use super::paths::{self, path, scan};
use super::records::{self, declare_alias};
use super::scopes::{Entry, ScopeId};
use super::types::{Definitions, qualifiers, specifier, template_argument, type_name};
use super::{name, templates};
use crate::arena::List;
use crate::preprocess::Kind;
use crate::source::{Span, Symbol};
use crate::syntax::hlsl::{
    Declaration, DeclarationKind, Declarator, Function, NameKind, Parameter,
};
use crate::syntax::parse::expression::{assignment, initializer, string};
use crate::syntax::parse::parts::{
    attributes, initial_value, more_attributes, sizes, template_arguments,
};
use crate::syntax::parse::statement::body;
use crate::syntax::parse::{Parser, messages};
use crate::syntax::{Attribute, DeclarationId, Name, Segment, TypeId, TypeKind};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    /// Or in a namespace or a buffer.
    Global,
    Struct,
    Function,
}

pub(super) fn finish(
    p: &mut Parser<'_>,
    start: Span,
    attributes: List<Attribute>,
    kind: DeclarationKind,
) -> DeclarationId {
    let span = p.since(start);
    let id = p.syntax.hlsl_declarations.push(Declaration {
        kind,
        attributes,
        span,
    });
    DeclarationId(id.index() as u32)
}

pub(super) fn item(p: &mut Parser<'_>) -> Option<DeclarationId> {
    declaration(p, Place::Global, None)
}

/// `None` for what leaves no node. A template's name goes to `template_home`, which lies outside
/// the scope of its parameters.
pub(super) fn declaration(
    p: &mut Parser<'_>,
    place: Place,
    template_home: Option<ScopeId>,
) -> Option<DeclarationId> {
    let attributes = attributes(p);
    if p.eat(Symbol::SEMICOLON) || skip_technique(p) {
        return None;
    }
    after_attributes(p, attributes, place, template_home)
}

pub(super) fn local(p: &mut Parser<'_>, attributes: List<Attribute>) -> DeclarationId {
    // There is none only after a mistake, and then the statement is dropped.
    after_attributes(p, attributes, Place::Function, None).unwrap_or(DeclarationId(0))
}

fn after_attributes(
    p: &mut Parser<'_>,
    mut attributes: List<Attribute>,
    place: Place,
    template_home: Option<ScopeId>,
) -> Option<DeclarationId> {
    let start = p.token.span;
    let kind = match p.token.symbol {
        Symbol::TEMPLATE => templates::template(p, place, template_home)?,
        Symbol::NAMESPACE if place == Place::Global => records::namespace(p),
        Symbol::USING => templates::using(p, &mut attributes, template_home)?,
        Symbol::STATIC_ASSERT | Symbol::C_STATIC_ASSERT => static_assert(p),
        _ if template_home.is_some() && records::starts_definition(p) => {
            let (definition, _) = records::definition(p, template_home);
            p.expect_semicolon();
            return Some(definition);
        }
        _ => typed(p, &mut attributes, place, template_home),
    };
    match kind {
        DeclarationKind::Function(Function { body: Some(_), .. })
        | DeclarationKind::Buffer(_)
        | DeclarationKind::Namespace { .. }
        | DeclarationKind::Template { .. } => {}
        _ => p.expect_semicolon(),
    }
    if let DeclarationKind::Variables { ty, declarators } = kind
        && let TypeKind::Definition(definition) = p.syntax[ty].kind
        && declarators.is_empty()
    {
        // The definition stands alone, and so the attributes are its own.
        let inner = *p.syntax.hlsl(definition);
        let all = [&p.syntax[attributes], &p.syntax[inner.attributes]].concat();
        let all = p.syntax.attributes.push_all(&all);
        return Some(finish(p, start, all, inner.kind));
    }
    Some(finish(p, start, attributes, kind))
}

pub(super) fn in_condition(p: &mut Parser<'_>) -> (DeclarationId, Name) {
    let (start, ty) = (p.token.span, type_name(p));
    let mut declarator = declarator(p, Place::Function);
    p.expect(Symbol::ASSIGN);
    p.hlsl.scopes.declare_value(declarator.name.symbol, p.names);
    declarator.initializer = Some(initializer(p));
    let declarators = p.syntax.hlsl_declarators.push_all(&[declarator]);
    (
        finish(
            p,
            start,
            List::EMPTY,
            DeclarationKind::Variables { ty, declarators },
        ),
        declarator.name,
    )
}

/// `static_assert` `(` assignment (`,` string)? `)`
fn static_assert(p: &mut Parser<'_>) -> DeclarationKind {
    p.bump();
    p.expect(Symbol::LEFT_PAREN);
    let condition = assignment(p);
    let message = p.eat(Symbol::COMMA).then(|| string(p));
    p.expect(Symbol::RIGHT_PAREN);
    DeclarationKind::StaticAssert { condition, message }
}

/// qualifiers (buffer | conversion | `typedef`? specifier (function | declarator,*))
fn typed(
    p: &mut Parser<'_>,
    attributes: &mut List<Attribute>,
    place: Place,
    template_home: Option<ScopeId>,
) -> DeclarationKind {
    let mut found = Vec::new();
    qualifiers(p, &mut found);
    let is_typedef = p.eat(Symbol::TYPEDEF);
    if is_typedef || p.at(Symbol::LEFT_BRACKET) {
        *attributes = more_attributes(p, *attributes);
        qualifiers(p, &mut found);
    }
    match p.token.symbol {
        Symbol::CBUFFER | Symbol::TBUFFER if place == Place::Global => {
            return records::buffer(p, &found);
        }
        Symbol::OPERATOR if place == Place::Struct => {
            let (name, result) = (p.word(), type_name(p));
            let segments = p.lone_segment(name);
            return DeclarationKind::Function(function(p, result, segments, None, place));
        }
        _ => {}
    }
    let (ty, members) = specifier(p, found, Definitions::Allowed);
    if p.at(Symbol::LEFT_PAREN) && place == Place::Struct {
        p.fail(|p| messages::unsupported("constructors", p.previous));
    }
    if p.at_double_bracket() {
        *attributes = more_attributes(p, *attributes);
    }
    if !is_typedef && let Some(end) = function_name_end(p) {
        // The name's own arguments may be of any length, so its owner is looked up apart.
        let owner = owner_scope(p);
        let segments = path(p, end).segments;
        if let (Some(home), [only]) = (template_home, &p.syntax[segments]) {
            p.hlsl.scopes.declare_in(
                home,
                only.name.symbol,
                Entry::plain(NameKind::FunctionTemplate),
            );
        }
        return DeclarationKind::Function(function(p, ty, segments, owner, place));
    }
    let first = p.syntax.hlsl_declarators.len();
    // After a struct, two words on a new line are more likely the next declaration.
    let follows_definition = matches!(p.syntax[ty].kind, TypeKind::Definition(_));
    let mut has_more = !(p.at(Symbol::SEMICOLON)
        || follows_definition && p.token.starts_line && p.ahead(1).is_word());
    while has_more {
        let mut declarator = declarator(p, place);
        let name = declarator.name.symbol;
        match template_home {
            _ if is_typedef => declare_alias(p, name, members, None),
            Some(home) => {
                p.hlsl
                    .scopes
                    .declare_in(home, name, Entry::plain(NameKind::FunctionTemplate))
            }
            None if place == Place::Struct => {}
            None => p.hlsl.scopes.declare_value(name, p.names),
        }
        if p.at_double_bracket() {
            *attributes = more_attributes(p, *attributes);
            declarator.annotations = annotations(p, false);
        }
        skip_states(p);
        declarator.initializer = initial_value(p);
        p.syntax.hlsl_declarators.push(declarator);
        has_more = p.eat(Symbol::COMMA);
    }
    let declarators = p.syntax.hlsl_declarators.since(first);
    match is_typedef {
        true => DeclarationKind::Typedef { ty, declarators },
        false => DeclarationKind::Variables { ty, declarators },
    }
}

/// If a function's name comes next, the index of the `(` after it.
fn function_name_end(p: &mut Parser<'_>) -> Option<usize> {
    let end = match p.ahead(1).symbol {
        _ if !p.token.is_word() => return None,
        _ if p.at(Symbol::OPERATOR) => paths::scan_member(p)?.end,
        Symbol::LEFT_PAREN => p.at + 1,
        Symbol::SCOPE | Symbol::LESS => scan(p, p.at)?.end,
        _ => return None,
    };
    p.token_at(end).is(Symbol::LEFT_PAREN).then_some(end)
}

/// The members of `S`, if `S::name` comes next.
fn owner_scope(p: &mut Parser<'_>) -> Option<ScopeId> {
    let mut scope = p.hlsl.scopes.find(p.token.symbol)?.members?;
    let mut index = p.at;
    while p.token_at(index + 1).is(Symbol::SCOPE)
        && let Some(Entry {
            members: Some(inner),
            ..
        }) = p.hlsl.scopes.find_in(scope, p.token_at(index + 2).symbol)
    {
        (scope, index) = (inner, index + 2);
    }
    Some(scope)
}

/// (path `::`)? name sizes annotations
fn declarator(p: &mut Parser<'_>, place: Place) -> Declarator {
    let is_qualified =
        place == Place::Global && matches!(p.ahead(1).symbol, Symbol::SCOPE | Symbol::LESS);
    let scanned = if is_qualified { scan(p, p.at) } else { None };
    let mut specialization = None;
    let (owner, name) = match scanned {
        Some(scanned)
            if p.ahead(1).is(Symbol::SCOPE) || p.token_at(scanned.end - 2).is(Symbol::SCOPE) =>
        {
            let segments = path(p, scanned.end).segments;
            let (owner, last) = split_last(p, segments);
            specialization = last.arguments;
            (owner, last.name)
        }
        // A bit-field that only pads.
        _ if place == Place::Struct && p.at(Symbol::COLON) && p.ahead(1).kind == Kind::Number => {
            (List::EMPTY, p.no_name())
        }
        _ => (List::EMPTY, name(p)),
    };
    let is_template = p.at(Symbol::LESS)
        && p.hlsl
            .scopes
            .find(name.symbol)
            .is_some_and(|entry| entry.kind == NameKind::FunctionTemplate);
    Declarator {
        owner,
        name,
        specialization: match specialization {
            None if is_template => Some(template_arguments(p, template_argument)),
            _ => specialization,
        },
        sizes: sizes(p),
        annotations: annotations(p, place == Place::Struct),
        initializer: None,
    }
}

fn split_last(p: &Parser<'_>, segments: List<Segment>) -> (List<Segment>, Segment) {
    let last = segments.len() - 1;
    (segments.part(0, last), p.syntax[segments.at(last)])
}

/// `(` parameter,* `)` sizes `const`? annotations body?
fn function(
    p: &mut Parser<'_>,
    result: TypeId,
    segments: List<Segment>,
    owner_scope: Option<ScopeId>,
    place: Place,
) -> Function {
    let (
        owner,
        Segment {
            name,
            arguments: specialization,
        },
    ) = split_last(p, segments);
    let outer = p.hlsl.scopes.enter_block();
    if let Some(members) = owner_scope {
        p.hlsl.scopes.see(members);
    }
    p.open_parentheses();
    let first = p.syntax.hlsl_parameters.len();
    let mut has_more = !p.at(Symbol::RIGHT_PAREN);
    while has_more {
        let parameter = parameter(p);
        p.syntax.hlsl_parameters.push(parameter);
        has_more = p.eat(Symbol::COMMA);
    }
    p.expect_list_end(Symbol::RIGHT_PAREN);
    let parameters = p.syntax.hlsl_parameters.since(first);
    if p.at(Symbol::LEFT_BRACKET) && p.syntax[result].sizes.is_empty() {
        p.syntax.types[result].sizes = sizes(p);
    }
    let (is_const, annotations) = (p.eat(Symbol::CONST), annotations(p, false));
    if p.at(Symbol::LEFT_BRACE) && place == Place::Function {
        p.fail(|_| messages::nested_function(name.span));
    }
    let body = p.at(Symbol::LEFT_BRACE).then(|| body(p));
    p.hlsl.scopes.return_to(outer);
    Function {
        result,
        owner,
        name,
        specialization,
        parameters,
        is_const,
        annotations,
        body,
    }
}

/// attributes type name? sizes annotations (`=` initializer)?
fn parameter(p: &mut Parser<'_>) -> Parameter {
    let (mut attributes, mut found) = (attributes(p), Vec::new());
    qualifiers(p, &mut found);
    if p.at(Symbol::LEFT_BRACKET) {
        attributes = more_attributes(p, attributes);
        qualifiers(p, &mut found);
    }
    let (ty, _) = specifier(p, found, Definitions::Announced);
    if matches!(p.token.symbol, Symbol::AMPERSAND | Symbol::STAR) {
        p.fail(|p| messages::unsupported("references and pointers", p.token.span));
    }
    let name = p.optional_name(name);
    p.hlsl.scopes.declare_value(name.symbol, p.names);
    let declarator = Declarator {
        owner: List::EMPTY,
        name,
        specialization: None,
        sizes: sizes(p),
        annotations: annotations(p, false),
        initializer: p.eat(Symbol::ASSIGN).then(|| initializer(p)),
    };
    Parameter {
        attributes,
        ty,
        declarator,
    }
}
