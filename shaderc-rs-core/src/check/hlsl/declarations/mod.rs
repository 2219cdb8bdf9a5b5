//! The way to each kind of declaration, and those that only give names: aliases and namespaces.

mod reach;
mod statics;
mod uniforms;
mod variables;

use super::attributes::{Site, qualifiers};
use super::names::{Found, Meaning, SpaceKind};
use super::{Checker, messages};
use crate::arena::List;
use crate::check::Language;
use crate::source::{Span, Symbol};
use crate::syntax::hlsl::{Declaration, DeclarationKind, Declarator};
use crate::syntax::{self, DeclarationId, Name, Path};
use crate::tree::Type;
pub(super) use statics::Statics;

impl Checker<'_> {
    pub(super) fn declaration(&mut self, id: DeclarationId) {
        let declaration = self.cx.syntax.hlsl(id);
        self.lookup.take_dependence();
        match declaration.kind {
            DeclarationKind::Variables { ty, declarators } => {
                self.variables(declaration.attributes, ty, declarators);
            }
            DeclarationKind::Function(_) => self.function(id),
            _ => self.rare_declaration(id),
        }
    }

    /// Kept apart so that the frame of the recursive [`Self::declaration`] stays small.
    fn rare_declaration(&mut self, id: DeclarationId) {
        let declaration = self.cx.syntax.hlsl(id);
        match declaration.kind {
            DeclarationKind::Typedef { ty, declarators } => {
                self.aliases(declaration, ty, declarators)
            }
            DeclarationKind::Struct(_) => {
                self.attributes(declaration.attributes, Site::Type);
                self.structure(id);
            }
            DeclarationKind::Enum(ref definition) => {
                _ = self.enumeration(definition, declaration.span)
            }
            DeclarationKind::Buffer(ref buffer) => self.constant_buffer(declaration, buffer),
            DeclarationKind::Namespace { name, members } => {
                self.namespace(name, members, declaration.span)
            }
            DeclarationKind::UsingNamespace(path) => {
                let named = self.find_path(path);
                if let Some(used) = self.space_of(named) {
                    self.lookup.use_namespace(&self.cx, used);
                }
            }
            DeclarationKind::Access(access) => self.lookup.set_access(access),
            DeclarationKind::Using(path) => self.use_name(path),
            DeclarationKind::Template {
                parameters,
                declaration,
            } => self.template(parameters, declaration, self.cx.syntax.hlsl(id).span),
            DeclarationKind::StaticAssert { condition, message } => {
                self.static_assert(condition, message)
            }
            DeclarationKind::Variables { .. } | DeclarationKind::Function(_) => {}
        }
    }

    fn aliases(
        &mut self,
        declaration: &Declaration,
        ty: syntax::TypeId,
        declarators: List<Declarator>,
    ) {
        let needs = self.attributes(declaration.attributes, Site::Type).needs;
        let written = self.cx.syntax[ty].qualifiers;
        qualifiers::check(&mut self.cx, written, Site::Type);
        let base = self.resolve(ty);
        if !needs.is_empty() {
            self.inline_types.put_off(base.ty, needs);
        }
        for declarator in &self.cx.syntax[declarators] {
            let declared = self.with_sizes(base, declarator.sizes);
            self.declare(declarator.name, Meaning::Type(declared));
        }
    }

    fn namespace(&mut self, name: Name, members: List<DeclarationId>, span: Span) {
        let parent = self.lookup.space();
        let earlier = self.lookup.declared_here(&self.cx, name.symbol);
        let space = match earlier.map(|found| (found.meaning, found.span)) {
            _ if name.symbol == Symbol::EMPTY => parent,
            Some((Meaning::Namespace(space), first)) => {
                self.cx.redeclare(name.span, first);
                space
            }
            _ => {
                let whole = self.lookup.qualified_here(&mut self.cx, name.symbol);
                let space = self.lookup.add_space(SpaceKind::Namespace, parent, whole);
                self.declare(name, Meaning::Namespace(space));
                space
            }
        };
        let outer = self.enter(self.lookup.inside(space));
        if space != parent {
            self.cx.begin_scope(span, Some(name.span));
        }
        for &member in &self.cx.syntax[members] {
            self.declaration(member);
        }
        if space != parent {
            self.cx.end_scope();
        }
        self.leave(outer);
    }

    fn use_name(&mut self, path: Path) {
        let named = self.find_path(path);
        let (name, qualifier) = (named.name, named.qualifier);
        match named.found {
            Found::Declared(_) | Found::Functions => {
                let bindings = self.lookup.overloads(qualifier, name.symbol);
                for binding in &bindings {
                    self.lookup.bind_name(&mut self.cx, name, binding);
                }
                self.import(name.symbol, &bindings);
            }
            Found::Undeclared(whole) if self.is_built_in_template(whole) => {
                self.declare(name, Meaning::BuiltIn(whole));
            }
            Found::Undeclared(_) => {
                let declared = self.named_type(named);
                self.declare(name, Meaning::Type(declared));
            }
            Found::Error => {}
        }
    }

    fn static_assert(&mut self, condition: syntax::ExprId, message: Option<Symbol>) {
        let condition = self.constant(condition);
        let condition = self.convert(condition, Type::BOOL);
        let span = self.cx.module.span(condition);
        match self.cx.module.constant_value(condition) {
            Some(&[holds]) if holds.as_bool() => {}
            Some(_) => {
                let message = message.map(|message| self.cx.text(message));
                self.cx.report(messages::assertion_failed(message, span));
            }
            None if self.cx.ty(condition).is_error() => {}
            None => self.cx.report(messages::not_constant("an assertion", span)),
        }
    }
}
