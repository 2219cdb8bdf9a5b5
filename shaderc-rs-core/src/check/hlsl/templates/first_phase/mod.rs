//! Looks up the names of a template as it is written, whether or not it has an instance.
//!
//! A name is reported only where no argument could give it a meaning. Calls and members are checked
//! where they are *settled*: where all their names are declared outside the template, or are locals
//! of such types.

mod uses;

use super::Pattern;
use crate::arena::List;
use crate::check::hlsl::Checker;
use crate::check::scopes::Scopes;
use crate::model::{Item, Kind};
use crate::source::Span;
use crate::syntax::hlsl::{
    Annotation, DeclarationKind, Declarator, Function, Struct, TemplateParameter,
    TemplateParameterKind,
};
use crate::syntax::{Condition, DeclarationId, ExprId, Name, StmtId, StmtKind, TypeId, TypeKind};

struct Walk<'c, 'a> {
    checker: &'c mut Checker<'a>,
    own: Scopes<Own>,
    /// Whether a base, an owner or a `using` may show names that this walk does not know.
    may_miss: bool,
    /// How many names and operations have been met that are not settled.
    unsettled: u32,
    /// The settled locals that the expression at hand mentions.
    locals: Vec<(Name, TypeId)>,
    /// Its largest settled calls and members.
    settled: Vec<ExprId>,
    /// The operands that are yet to be walked.
    rest: Vec<ExprId>,
}

/// A name that the template declares.
#[derive(Clone, Copy)]
struct Own {
    span: Span,
    /// Of a local or a parameter, if it is settled.
    ty: Option<TypeId>,
}

impl Checker<'_> {
    pub(crate) fn bind_names_of_templates(&mut self) {
        let written = std::mem::take(&mut self.templates.written);
        if written.is_empty() {
            return;
        }
        let mut walk = Walk {
            own: Scopes::new(self.cx.names.len()),
            checker: self,
            may_miss: false,
            unsettled: 0,
            locals: Vec::new(),
            settled: Vec::new(),
            rest: Vec::new(),
        };
        for (
            Pattern {
                parameters,
                declaration,
                view,
            },
            span,
        ) in written
        {
            let outer = walk.checker.enter(view);
            walk.template(parameters, declaration, span);
            walk.checker.leave(outer);
        }
    }
}

impl Walk<'_, '_> {
    fn scoped(&mut self, span: Span, owner: Option<Span>, inside: impl FnOnce(&mut Self)) {
        let may_miss = self.may_miss;
        self.own.open();
        self.checker.cx.begin_scope(span, owner);
        inside(self);
        self.checker.cx.end_scope();
        self.own.close();
        self.may_miss = may_miss;
    }

    fn declare(&mut self, name: Name, kind: Kind) {
        self.checker.cx.declare(name, kind, None, Item::None);
        self.own.declare(
            name.symbol,
            Own {
                span: name.span,
                ty: None,
            },
        );
    }

    /// Gives a local its type, if nothing unsettled has been met since the count was `before`.
    fn settle(&mut self, declarator: &Declarator, ty: TypeId, before: u32) {
        if self.unsettled == before && declarator.sizes.is_empty() {
            let Name { symbol, span } = declarator.name;
            self.own.declare(symbol, Own { span, ty: Some(ty) });
        }
    }

    fn condition(&mut self, condition: Condition) {
        if let Some(declaration) = condition.declaration {
            self.declaration(declaration);
        }
        self.expression(condition.value);
    }

    fn statements(&mut self, list: List<StmtId>) {
        for &statement in &self.checker.cx.syntax[list] {
            self.statement(statement);
        }
    }

    fn statement(&mut self, id: StmtId) {
        let syntax = self.checker.cx.syntax;
        match syntax[id].kind {
            StmtKind::Expr(value) | StmtKind::Case(Some(value)) | StmtKind::Return(Some(value)) => {
                self.expression(value);
            }
            StmtKind::Declaration(declaration) => self.declaration(declaration),
            // It may have been a declaration.
            StmtKind::Error => self.may_miss = true,
            StmtKind::Empty | StmtKind::Break | StmtKind::Continue | StmtKind::Return(None) => {}
            kind => self.scoped(syntax[id].span, None, |walk| walk.compound(kind)),
        }
    }

    fn compound(&mut self, kind: StmtKind) {
        match kind {
            StmtKind::Block(statements) => self.statements(statements),
            StmtKind::If { arms, otherwise } => {
                for arm in &self.checker.cx.syntax[arms] {
                    self.condition(arm.condition);
                    self.statement(arm.body);
                }
                otherwise.into_iter().for_each(|body| self.statement(body));
            }
            StmtKind::Switch { selector, body } => {
                self.condition(selector);
                self.statements(body);
            }
            StmtKind::While { condition, body } => {
                self.condition(condition);
                self.statement(body);
            }
            StmtKind::DoWhile { body, condition } => {
                self.statement(body);
                self.expression(condition);
            }
            StmtKind::For {
                start,
                condition,
                step,
                body,
            } => {
                self.statement(start);
                condition
                    .into_iter()
                    .for_each(|condition| self.condition(condition));
                self.optional(step);
                self.statement(body);
            }
            _ => {}
        }
    }

    fn template(&mut self, parameters: List<TemplateParameter>, inner: DeclarationId, span: Span) {
        self.scoped(span, None, |walk| {
            for parameter in &walk.checker.cx.syntax[parameters] {
                if let TemplateParameterKind::Value(ty) = parameter.kind {
                    walk.ty(ty);
                }
                parameter
                    .default
                    .into_iter()
                    .for_each(|default| walk.argument(default));
                walk.declare(parameter.name, Kind::TemplateParameter);
            }
            walk.contents(inner);
        });
    }

    fn declaration(&mut self, id: DeclarationId) {
        self.announce(id, Kind::Variable);
        let syntax = self.checker.cx.syntax;
        let DeclarationKind::Variables { ty, declarators } = syntax.hlsl(id).kind else {
            return self.contents(id);
        };
        let before = self.unsettled;
        self.ty(ty);
        syntax[declarators]
            .iter()
            .for_each(|one| self.settle(one, ty, before));
        syntax[declarators]
            .iter()
            .for_each(|one| self.declarator(one));
    }

    fn contents(&mut self, id: DeclarationId) {
        let syntax = self.checker.cx.syntax;
        let span = syntax.hlsl(id).span;
        match syntax.hlsl(id).kind {
            DeclarationKind::Variables { ty, declarators }
            | DeclarationKind::Typedef { ty, declarators } => {
                self.may_miss |= syntax[declarators].iter().any(|one| !one.owner.is_empty());
                self.ty(ty);
                syntax[declarators]
                    .iter()
                    .for_each(|one| self.declarator(one));
            }
            DeclarationKind::Function(ref function) => {
                self.scoped(span, None, |walk| walk.function(function))
            }
            DeclarationKind::Struct(ref definition) => {
                self.scoped(span, Some(definition.name.span), |walk| {
                    walk.structure(definition)
                });
            }
            DeclarationKind::Enum(definition) => {
                syntax[definition.enumerators]
                    .iter()
                    .for_each(|one| self.optional(one.value));
            }
            DeclarationKind::Template {
                parameters,
                declaration,
            } => self.template(parameters, declaration, span),
            DeclarationKind::StaticAssert { condition, .. } => self.expression(condition),
            DeclarationKind::Using(path) | DeclarationKind::UsingNamespace(path) => {
                self.path(path, None);
                self.may_miss = true;
            }
            _ => {}
        }
    }

    /// Declares the names that a declaration gives. `variable` is the kind of its variables.
    fn announce(&mut self, id: DeclarationId, variable: Kind) {
        let syntax = self.checker.cx.syntax;
        let (ty, declarators, kind) = match syntax.hlsl(id).kind {
            DeclarationKind::Variables { ty, declarators } => (ty, declarators, variable),
            DeclarationKind::Typedef { ty, declarators } => (ty, declarators, Kind::Alias),
            DeclarationKind::Function(function) => {
                return self.declare(function.name, Kind::Function);
            }
            DeclarationKind::Struct(definition) => {
                return self.declare(definition.name, Kind::Struct);
            }
            DeclarationKind::Template { declaration, .. } => {
                return self.announce(declaration, variable);
            }
            DeclarationKind::Enum(definition) => {
                self.declare(definition.name, Kind::Enum);
                let enumerators = syntax[definition.enumerators].iter();
                return enumerators.for_each(|one| self.declare(one.name, Kind::Enumerator));
            }
            _ => return,
        };
        if let TypeKind::Definition(definition) = syntax[ty].kind {
            self.announce(definition, variable);
        }
        syntax[declarators]
            .iter()
            .for_each(|one| self.declare(one.name, kind));
    }

    fn declarator(&mut self, declarator: &Declarator) {
        self.segments(declarator.owner);
        self.arguments(declarator.specialization);
        self.sizes(declarator.sizes);
        for annotation in declarator.annotations {
            if let Annotation::Width(width) = self.checker.cx.syntax[annotation] {
                self.expression(width);
            }
        }
        self.optional(declarator.initializer);
    }

    fn function(&mut self, function: &Function) {
        let syntax = self.checker.cx.syntax;
        self.may_miss |= !function.owner.is_empty();
        self.ty(function.result);
        self.segments(function.owner);
        self.arguments(function.specialization);
        for parameter in &syntax[function.parameters] {
            let before = self.unsettled;
            self.ty(parameter.ty);
            self.declarator(&parameter.declarator);
            self.declare(parameter.declarator.name, Kind::Parameter);
            self.settle(&parameter.declarator, parameter.ty, before);
        }
        if let Some(body) = function.body
            && self.checker.templates.checked_bodies.get(body).is_none()
        {
            self.statement(body);
        }
    }

    fn structure(&mut self, definition: &Struct) {
        let syntax = self.checker.cx.syntax;
        self.may_miss |= !definition.owner.is_empty();
        self.arguments(definition.specialization);
        syntax[definition.bases]
            .iter()
            .for_each(|&base| self.ty(base));
        self.may_miss |= !definition.bases.is_empty();
        let members = &syntax[definition.members.unwrap_or(List::EMPTY)];
        members
            .iter()
            .for_each(|&member| self.announce(member, Kind::Member));
        members.iter().for_each(|&member| self.contents(member));
    }
}
