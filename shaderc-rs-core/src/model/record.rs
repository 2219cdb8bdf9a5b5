//! How a checker fills the model. Saying the same thing twice changes nothing.

use super::{Declaration, Item, Kind, Model, Reference, Scope};
use crate::hash::Set;
use crate::source::{Span, Symbol};
use crate::syntax::Name;
use crate::tree::{Module, Type};

impl Model {
    /// Declares `name` in the innermost open scope.
    pub(crate) fn declare(&mut self, name: Name, kind: Kind, ty: Option<Type>, item: Item) {
        let Name { symbol, span } = name;
        if symbol == Symbol::EMPTY || span == Span::NONE || self.declared_at.contains_key(&span) {
            return;
        }
        let id = self.declarations.push(Declaration {
            name: symbol,
            span,
            kind,
            ty,
            item,
            scope: self.open_scopes.last().copied(),
        });
        self.declared_at.insert(span, id);
    }

    /// The name at `span` declares again what the name at `earlier` did.
    pub(crate) fn redeclare(&mut self, span: Span, earlier: Span) {
        if let (Some(declaration), None) = (self.declared_at(earlier), self.declared_at(span)) {
            self.declared_at.insert(span, declaration);
            self.references.push(Reference {
                span,
                declaration,
                is_redeclaration: true,
            });
        }
    }

    /// The name at `span` is bound to what the name at `declared` declares, if that is the user's.
    pub(crate) fn refer(&mut self, span: Span, declared: Span) {
        let Some(declaration) = self.declared_at(declared) else {
            return;
        };
        let reference = Reference {
            span,
            declaration,
            is_redeclaration: false,
        };
        if self.declared_at(span).is_none() && self.known_references.insert(reference) {
            self.references.push(reference);
        }
    }

    /// `owner` is the span of the name that declares it.
    pub(crate) fn open_scope(&mut self, span: Span, owner: Option<Span>) {
        let scope = Scope {
            span,
            owner: owner.and_then(|owner| self.declared_at(owner)),
            base: None,
        };
        let id = self.scope_at.entry(span);
        let id = *id.or_insert_with(|| self.scopes.push(scope));
        self.open_scopes.push(id);
    }

    /// The innermost open scope is a struct's, whose base the name at `base` declares.
    pub(crate) fn inherit(&mut self, base: Span) {
        if let Some(&scope) = self.open_scopes.last() {
            self.scopes[scope].base = self.declared_at(base);
        }
    }

    pub(crate) fn close_scope(&mut self) {
        self.open_scopes.pop();
    }

    /// The types of all declarations and expressions.
    pub(crate) fn types(&self, module: &Module) -> Set<Type> {
        let declared = self.declarations.as_slice().iter();
        let computed = self.expressions.iter().map(|&(_, expr)| module.ty(expr));
        declared
            .filter_map(|found| found.ty)
            .chain(computed)
            .collect()
    }
}
