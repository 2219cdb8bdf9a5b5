//! Templates, and `using`.

use super::declaration::{Place, declaration};
use super::name;
use super::paths::{path, scan};
use super::records::declare_alias;
use super::scopes::ScopeId;
use super::types::{Definitions, qualifiers, specifier, type_name};
use crate::arena::List;
use crate::source::Symbol;
use crate::syntax::hlsl::{DeclarationKind, Declarator, TemplateParameter, TemplateParameterKind};
use crate::syntax::parse::expression::assignment;
use crate::syntax::parse::parts::more_attributes;
use crate::syntax::parse::{Parser, messages};
use crate::syntax::{Attribute, TemplateArgument};

/// `template` parameters? declaration
pub(super) fn template(
    p: &mut Parser<'_>,
    place: Place,
    home: Option<ScopeId>,
) -> Option<DeclarationKind> {
    p.bump();
    p.enter();
    if !p.at(Symbol::LESS) {
        // An explicit instantiation, which matters only to a linker.
        declaration(p, place, Some(p.hlsl.scopes.current()));
        p.leave();
        return None;
    }
    let outer = p.hlsl.scopes.enter_block();
    let found = parameters(p);
    let parameters = p.syntax.hlsl_template_parameters.push_all(&found);
    let declaration = declaration(p, place, home.or(Some(outer)));
    p.hlsl.scopes.return_to(outer);
    p.leave();
    Some(DeclarationKind::Template {
        parameters,
        declaration: declaration?,
    })
}

/// `<` parameter,* `>`
fn parameters(p: &mut Parser<'_>) -> Vec<TemplateParameter> {
    p.expect(Symbol::LESS);
    let was_in_angles = std::mem::replace(&mut p.is_in_angles, true);
    let mut found = Vec::new();
    let mut has_more = !p.at(Symbol::GREATER);
    while has_more {
        found.push(parameter(p));
        has_more = p.eat(Symbol::COMMA);
    }
    p.is_in_angles = was_in_angles;
    p.expect_closing_angle();
    found
}

/// (`template` parameters)? `typename` name? (`=` type)? | type name? (`=` assignment)?
fn parameter(p: &mut Parser<'_>) -> TemplateParameter {
    let is_template = p.eat(Symbol::TEMPLATE);
    if is_template {
        p.enter();
        let outer = p.hlsl.scopes.enter_block();
        parameters(p);
        p.hlsl.scopes.return_to(outer);
        p.leave();
    }
    let is_type = matches!(p.token.symbol, Symbol::TYPENAME | Symbol::CLASS)
        && !matches!(p.ahead(2).symbol, Symbol::SCOPE | Symbol::LESS);
    if is_type {
        p.bump();
    } else if is_template {
        p.expected("`class`");
    }
    let kind = match is_type {
        _ if is_template => TemplateParameterKind::Template,
        true => TemplateParameterKind::Type,
        false => TemplateParameterKind::Value(type_name(p)),
    };
    if p.at(Symbol::ELLIPSIS) {
        p.fail(|p| messages::unsupported("variadic templates", p.token.span));
    }
    let name = p.optional_name(name);
    let default = p.eat(Symbol::ASSIGN).then(|| match is_type {
        true => TemplateArgument::Type(type_name(p)),
        false => TemplateArgument::Value(assignment(p)),
    });
    match is_type {
        true => declare_alias(
            p,
            name.symbol,
            None,
            is_template.then(|| p.hlsl.scopes.current()),
        ),
        false => p.hlsl.scopes.declare_value(name.symbol, p.names),
    }
    TemplateParameter {
        name,
        kind,
        default,
    }
}

/// `using` (name attributes `=` type | `namespace`? path)
pub(super) fn using(
    p: &mut Parser<'_>,
    attributes: &mut List<Attribute>,
    template_home: Option<ScopeId>,
) -> Option<DeclarationKind> {
    p.bump();
    if matches!(p.ahead(1).symbol, Symbol::ASSIGN | Symbol::LEFT_BRACKET) {
        let name = name(p);
        *attributes = more_attributes(p, *attributes);
        p.expect(Symbol::ASSIGN);
        let mut found = Vec::new();
        qualifiers(p, &mut found);
        let (ty, members) = specifier(p, found, Definitions::Allowed);
        declare_alias(p, name.symbol, members, template_home);
        let declarators = p.syntax.hlsl_declarators.push_all(&[Declarator {
            owner: List::EMPTY,
            name,
            specialization: None,
            sizes: List::EMPTY,
            annotations: List::EMPTY,
            initializer: None,
        }]);
        return Some(DeclarationKind::Typedef { ty, declarators });
    }
    let is_namespace = p.eat(Symbol::NAMESPACE);
    let Some(scanned) = scan(p, p.at) else {
        p.expected("a name");
        return None;
    };
    let path = path(p, scanned.end);
    if !is_namespace {
        let name = p.syntax[path.segments].last()?.name.symbol;
        p.hlsl
            .scopes
            .declare_in(p.hlsl.scopes.current(), name, scanned.entry);
        return Some(DeclarationKind::Using(path));
    }
    if let Some(members) = scanned.entry.members {
        p.hlsl.scopes.see(members);
    }
    Some(DeclarationKind::UsingNamespace(path))
}
