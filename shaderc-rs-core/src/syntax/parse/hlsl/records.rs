//! Declarations with members: structs, enums, buffers and namespaces.

use super::annotations::annotations;
use super::declaration::{Place, declaration, finish};
use super::name;
use super::scopes::{Entry, GLOBAL, ScopeId};
use super::types::{Definitions, specifier, template_argument, type_name};
use crate::arena::List;
use crate::source::Symbol;
use crate::syntax::hlsl::{Access, Buffer, DeclarationKind, Enum, Enumerator, NameKind, Struct};
use crate::syntax::parse::expression::assignment;
use crate::syntax::parse::parts::{attributes, template_arguments};
use crate::syntax::parse::{Parser, messages};
use crate::syntax::{DeclarationId, Qualifier, Segment, TypeId};

/// `{` declaration* `}`
fn members(p: &mut Parser<'_>, place: Place) -> List<DeclarationId> {
    let opener = p.token.span;
    p.expect(Symbol::LEFT_BRACE);
    p.enter();
    let base = p.open.hlsl_members.len();
    while !p.closes(Symbol::RIGHT_BRACE, opener) {
        let first = p.at;
        if p.ahead(1).is(Symbol::COLON)
            && let Some(access) = access(p)
        {
            let start = p.previous;
            p.bump();
            if place == Place::Struct {
                let member = finish(p, start, List::EMPTY, DeclarationKind::Access(access));
                p.open.hlsl_members.push(member);
            }
            continue;
        }
        let member = declaration(p, place, None);
        if !p.recover_declaration(first)
            && let Some(member) = member
        {
            p.open.hlsl_members.push(member);
        }
    }
    p.leave();
    (p.syntax.declaration_lists).take_from(&mut p.open.hlsl_members, base)
}

fn access(p: &mut Parser<'_>) -> Option<Access> {
    let access = match p.token.symbol {
        Symbol::PUBLIC => Access::Public,
        Symbol::PROTECTED => Access::Protected,
        Symbol::PRIVATE => Access::Private,
        _ => return None,
    };
    p.bump();
    Some(access)
}

/// Whether a struct or an enum is defined or announced next, and not just named.
pub(super) fn starts_definition(p: &Parser<'_>) -> bool {
    if !matches!(
        p.token.symbol,
        Symbol::STRUCT | Symbol::CLASS | Symbol::INTERFACE | Symbol::ENUM
    ) {
        return false;
    }
    let mut index = p.after_sizes(p.at + 1);
    index += usize::from(matches!(
        p.token_at(index).symbol,
        Symbol::STRUCT | Symbol::CLASS
    ));
    index += usize::from(p.token_at(index).is_word());
    while p.token_at(index).is(Symbol::SCOPE) && p.token_at(index + 1).is_word() {
        index += 2;
    }
    match p.token_at(index).symbol {
        Symbol::LEFT_BRACE | Symbol::COLON => true,
        Symbol::SEMICOLON => !p.at(Symbol::INTERFACE) || index > p.at + 1,
        // A specialization, unless a name follows the arguments.
        Symbol::LESS => {
            let is_end = |symbol| {
                matches!(
                    symbol,
                    Symbol::LEFT_BRACE | Symbol::COLON | Symbol::SEMICOLON | Symbol::EMPTY
                )
            };
            while !is_end(p.token_at(index).symbol) {
                index += 1;
            }
            matches!(
                p.token_at(index - 1).symbol,
                Symbol::GREATER | Symbol::SHIFT_RIGHT
            )
        }
        _ => false,
    }
}

/// Whether `struct S name` comes next with an unknown `S`, which that announces.
pub(super) fn names_new_struct(p: &mut Parser<'_>) -> bool {
    let name = p.ahead(1).symbol;
    p.at(Symbol::STRUCT)
        && p.ahead(1).is_word()
        && p.ahead(2).is_word()
        && p.hlsl.scopes.find(name).is_none()
        && p.hlsl.scopes.built_in(name, p.names) == NameKind::Value
}

/// A struct or an enum, and the scope of its members. A template's name goes to `template_home`.
pub(super) fn definition(
    p: &mut Parser<'_>,
    template_home: Option<ScopeId>,
) -> (DeclarationId, ScopeId) {
    let (keyword, start) = (p.token.symbol, p.token.span);
    p.bump();
    let is_scoped = keyword == Symbol::ENUM && (p.eat(Symbol::CLASS) || p.eat(Symbol::STRUCT));
    let attributes = attributes(p);
    let (owner, owner_scope) = owner(p);
    let name = p.optional_name(name);
    let kind = template_home.map_or(NameKind::Type, |_| NameKind::TypeTemplate);
    let home = owner_scope.or(template_home);
    let home = home.unwrap_or(p.hlsl.scopes.current());
    let outer = p.hlsl.scopes.enter_members(home, name.symbol, kind);
    let scope = p.hlsl.scopes.current();
    if let Some(members) = owner_scope {
        p.hlsl.scopes.see(members);
    }
    let kind = if keyword == Symbol::ENUM {
        DeclarationKind::Enum(Enum {
            is_scoped,
            name,
            underlying: p.eat(Symbol::COLON).then(|| type_name(p)),
            enumerators: if p.at(Symbol::SEMICOLON) {
                List::EMPTY
            } else {
                enumerators(p)
            },
        })
    } else {
        DeclarationKind::Struct(Struct {
            is_interface: keyword == Symbol::INTERFACE,
            owner,
            name,
            specialization: p
                .at(Symbol::LESS)
                .then(|| template_arguments(p, template_argument)),
            bases: bases(p),
            members: (!p.at(Symbol::SEMICOLON) && !p.token.is_word())
                .then(|| members(p, Place::Struct)),
        })
    };
    p.hlsl.scopes.return_to(outer);
    (finish(p, start, attributes, kind), scope)
}

/// `::`? (name `::`)*, and the scope that it names.
fn owner(p: &mut Parser<'_>) -> (List<Segment>, Option<ScopeId>) {
    let (first, mut scope) = (p.syntax.segments.len(), None);
    if p.at(Symbol::SCOPE) {
        let name = p.no_name();
        p.bump();
        scope = Some(GLOBAL);
        p.syntax.segments.push(Segment {
            name,
            arguments: None,
        });
    }
    while p.token.is_word() && p.ahead(1).is(Symbol::SCOPE) {
        let name = name(p);
        p.bump();
        let entry = match scope {
            Some(outer) => p.hlsl.scopes.find_in(outer, name.symbol),
            None => p.hlsl.scopes.find(name.symbol),
        };
        scope = entry.and_then(|entry| entry.members);
        p.syntax.segments.push(Segment {
            name,
            arguments: None,
        });
    }
    (p.syntax.segments.since(first), scope)
}

/// (`:` (access? type),+)?
fn bases(p: &mut Parser<'_>) -> List<TypeId> {
    let mut found = Vec::new();
    let mut has_more = p.eat(Symbol::COLON);
    while has_more {
        let word = p.token.symbol;
        if let Some(Access::Private | Access::Protected) = access(p) {
            p.report(messages::hidden_base(p.names.text(word), p.previous));
        }
        let (base, members) = specifier(p, Vec::new(), Definitions::Refused);
        found.push(base);
        if let Some(members) = members {
            p.hlsl.scopes.see(members);
        }
        has_more = p.eat(Symbol::COMMA);
    }
    p.syntax.type_lists.push_all(&found)
}

/// `{` (name (`=` assignment)?),* `}`
fn enumerators(p: &mut Parser<'_>) -> List<Enumerator> {
    p.expect(Symbol::LEFT_BRACE);
    let first = p.syntax.hlsl_enumerators.len();
    while !p.at(Symbol::RIGHT_BRACE) {
        let name = name(p);
        let value = p.eat(Symbol::ASSIGN).then(|| assignment(p));
        p.syntax.hlsl_enumerators.push(Enumerator { name, value });
        if !p.eat(Symbol::COMMA) {
            break;
        }
    }
    p.expect_list_end(Symbol::RIGHT_BRACE);
    p.syntax.hlsl_enumerators.since(first)
}

/// (`cbuffer` | `tbuffer`) name? annotations members
pub(super) fn buffer(p: &mut Parser<'_>, qualifiers: &[Qualifier]) -> DeclarationKind {
    let is_texture_buffer = p.at(Symbol::TBUFFER);
    p.bump();
    DeclarationKind::Buffer(Buffer {
        is_texture_buffer,
        qualifiers: p.syntax.qualifiers.push_all(qualifiers),
        name: p.optional_name(name),
        annotations: annotations(p, false),
        members: members(p, Place::Global),
    })
}

/// `namespace` name? members | `namespace` name `::` ..
pub(super) fn namespace(p: &mut Parser<'_>) -> DeclarationKind {
    p.bump();
    let name = p.optional_name(name);
    let home = p.hlsl.scopes.current();
    if name.symbol != Symbol::EMPTY {
        p.hlsl
            .scopes
            .enter_members(home, name.symbol, NameKind::Value);
    }
    let members = if p.at(Symbol::SCOPE) {
        p.enter();
        let (start, kind) = (p.token.span, namespace(p));
        p.leave();
        let inner = finish(p, start, List::EMPTY, kind);
        p.syntax.declaration_lists.push_all(&[inner])
    } else {
        members(p, Place::Global)
    };
    p.hlsl.scopes.return_to(home);
    DeclarationKind::Namespace { name, members }
}

/// Declares another name for a type whose members are in `members`.
pub(super) fn declare_alias(
    p: &mut Parser<'_>,
    name: Symbol,
    members: Option<ScopeId>,
    template_home: Option<ScopeId>,
) {
    let kind = template_home.map_or(NameKind::Type, |_| NameKind::TypeTemplate);
    let home = template_home.unwrap_or(p.hlsl.scopes.current());
    p.hlsl
        .scopes
        .declare_in(home, name, Entry { kind, members });
}
