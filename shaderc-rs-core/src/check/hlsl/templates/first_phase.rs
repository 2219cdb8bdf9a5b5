//! Looks up the names of a template as it is written, whether or not it has an instance.
//!
//! A name is reported only where no argument could give it a meaning. Calls and members are checked
//! where they are *settled*: where all their names are declared outside the template, or are locals
//! of such types.

use super::Pattern;
use super::operands::{add_operands, written_type};
use crate::arena::List;
use crate::check::hlsl::names::{Declared, Meaning, SpaceId};
use crate::check::hlsl::{Checker, intrinsics, name_kind, numeric_names, predeclared};
use crate::check::scopes::Scopes;
use crate::model::{Item, Kind};
use crate::source::Span;
use crate::syntax::hlsl::{
    Annotation, DeclarationKind, Declarator, Function, NameKind, Struct, TemplateParameter,
    TemplateParameterKind,
};
use crate::syntax::{
    ArraySize, Condition, DeclarationId, ExprId, ExprKind, Name, Path, Segment, StmtId, StmtKind,
    TemplateArgument, TypeId, TypeKind, UnaryOp,
};
use crate::tree::{Storage, Type, Variable};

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

    /// Checks expressions that mention these locals, and leaves no trace of them in the shader.
    fn check_settled(&mut self, exprs: &[ExprId], locals: &[(Name, TypeId)]) {
        self.lookup.open_block();
        for &(name, ty) in locals {
            let Declared {
                ty,
                is_const,
                alias,
                ..
            } = self.resolve(ty);
            let id = self.cx.module.variables.push(Variable {
                is_const,
                ..Variable::new(name.symbol, ty, Storage::Local, name.span)
            });
            self.aliases.mark_variable(id, alias);
            self.lookup.insert_local(name, Meaning::Variable(id));
        }
        exprs.iter().for_each(|&expr| _ = self.unevaluated(expr));
        self.lookup.close_block();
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

    /// The namespace that the name means, if it does. `kind` is how to report it, if it has to be
    /// declared.
    fn name(
        &mut self,
        qualifier: Option<SpaceId>,
        name: Name,
        kind: Option<&str>,
    ) -> Option<SpaceId> {
        let checker = &mut *self.checker;
        if let (None, Some(&Own { span, ty })) = (qualifier, self.own.get(name.symbol)) {
            checker.cx.refer(name.span, span);
            match ty {
                Some(ty) => self.locals.push((Name { span, ..name }, ty)),
                None => self.unsettled += 1,
            }
            return None;
        } else if self.may_miss && qualifier.is_none() {
            self.unsettled += 1;
            return None;
        }
        let found = checker.lookup.overloads(qualifier, name.symbol);
        let text = checker.cx.text(name.symbol);
        let is_settled = match found.first() {
            None => qualifier.is_none() && numeric_names::parse(text).is_some(),
            Some(first) => match first.meaning {
                Meaning::Field(..) | Meaning::Template(_) | Meaning::BuiltIn(_) => false,
                // Merely naming one of inline SPIR-V's types asks for its capabilities.
                Meaning::Type(declared) => matches!(
                    declared.ty,
                    Type::Numeric(..) | Type::Struct(_) | Type::Enum(..)
                ),
                Meaning::Function(_) => {
                    !checker.lookup.is_member(first) && !intrinsics::is_function(text)
                }
                _ => true,
            },
        };
        self.unsettled += u32::from(!is_settled);
        match (&found[..], kind) {
            ([only], _) => {
                checker.cx.refer(name.span, only.span);
                if let Meaning::Namespace(space) = only.meaning {
                    return Some(space);
                }
            }
            ([], Some(kind)) if !is_settled && !is_built_in(text) => match qualifier {
                None | Some(SpaceId::GLOBAL) => {
                    checker.report_unknown(kind, name.symbol, name.span)
                }
                Some(space) if checker.cx.text(checker.lookup.name_of(space)) == "vk" => {}
                Some(space) => checker.report_no_member(space, name),
            },
            _ => {}
        }
        None
    }

    /// Follows it as far as it leads through namespaces.
    fn path(&mut self, path: Path, kind: Option<&str>) {
        let mut qualifier = path.is_global.then_some(SpaceId::GLOBAL);
        let segments = &self.checker.cx.syntax[path.segments];
        for (position, segment) in segments.iter().enumerate() {
            let kind = kind.or((segments.len() > 1).then_some("name"));
            match self.name(qualifier, segment.name, kind) {
                Some(space) => qualifier = Some(space),
                None => {
                    // A member of a struct may need an object.
                    self.unsettled += u32::from(position + 1 < segments.len());
                    break;
                }
            }
        }
        self.segments(path.segments);
    }

    fn segments(&mut self, segments: List<Segment>) {
        for segment in &self.checker.cx.syntax[segments] {
            self.arguments(segment.arguments);
        }
    }

    fn arguments(&mut self, arguments: Option<List<TemplateArgument>>) {
        let Some(arguments) = arguments else { return };
        self.unsettled += 1;
        for &argument in &self.checker.cx.syntax[arguments] {
            self.argument(argument);
        }
    }

    fn argument(&mut self, argument: TemplateArgument) {
        match argument {
            TemplateArgument::Type(ty) => self.ty(ty),
            TemplateArgument::Value(value) => self.expression(value),
        }
    }

    fn sizes(&mut self, sizes: List<ArraySize>) {
        for size in sizes {
            self.unsettled += 1;
            self.optional(self.checker.cx.syntax[size].length);
        }
    }

    fn ty(&mut self, id: TypeId) {
        let written = &self.checker.cx.syntax[id];
        let span = written.span;
        match written.kind {
            TypeKind::Name(symbol) => _ = self.name(None, Name { symbol, span }, Some("type")),
            TypeKind::Path(path) => self.path(path, Some("type")),
            TypeKind::Definition(declaration) => {
                self.unsettled += 1;
                self.contents(declaration);
            }
            TypeKind::Of(value) => {
                self.unsettled += 1;
                self.expression(value);
            }
            TypeKind::Error | TypeKind::Spirv { .. } => self.unsettled += 1,
        }
        self.sizes(written.sizes);
    }

    fn optional(&mut self, expr: Option<ExprId>) {
        if let Some(expr) = expr {
            self.expression(expr);
        }
    }

    /// Looks up its names, and checks those of its calls and members that are settled.
    fn expression(&mut self, expr: ExprId) {
        let (first_local, first_settled) = (self.locals.len(), self.settled.len());
        self.operand(expr);
        if self.settled.len() > first_settled {
            self.checker
                .check_settled(&self.settled[first_settled..], &self.locals[first_local..]);
            self.settled.truncate(first_settled);
        }
        self.locals.truncate(first_local);
    }

    fn operand(&mut self, expr: ExprId) {
        let (syntax, outer) = (self.checker.cx.syntax, self.rest.len());
        self.rest.push(expr);
        while self.rest.len() > outer
            && let Some(expr) = self.rest.pop()
        {
            match syntax[expr].kind {
                ExprKind::Name(_) | ExprKind::Path(_) => self.named(expr, Some("variable")),
                ExprKind::Call { .. } | ExprKind::MethodCall { .. } | ExprKind::Member { .. } => {
                    self.call_or_member(expr)
                }
                kind => {
                    self.unsettled += u32::from(!is_inert(kind));
                    if let Some(ty) = written_type(kind) {
                        self.ty(ty);
                    }
                    add_operands(syntax, kind, &mut self.rest);
                }
            }
        }
    }

    fn call_or_member(&mut self, expr: ExprId) {
        let (syntax, before, inner) = (self.checker.cx.syntax, self.unsettled, self.settled.len());
        let mut given = List::EMPTY;
        match syntax[expr].kind {
            // The function may be found in the namespace of an argument.
            ExprKind::Call { callee, arguments } => {
                self.named(callee, arguments.is_empty().then_some("function"));
                given = arguments;
            }
            ExprKind::MethodCall {
                object,
                method,
                arguments,
            } => {
                self.segments(method);
                self.operand(object);
                // Those of resources leave traces in the module, so only a local's are checked.
                let is_local = matches!(syntax[object].kind, ExprKind::Name(name) if self.own.get(name).is_some());
                self.unsettled += u32::from(!is_local || method.len() > 1);
                given = arguments;
            }
            ExprKind::Member { base, name } => {
                // Those of a texture mean nothing without their indices.
                self.unsettled += u32::from(matches!(
                    self.checker.cx.text(name.symbol),
                    "mips" | "sample"
                ));
                self.operand(base);
            }
            _ => {}
        }
        for &argument in &syntax[given] {
            self.operand(argument);
        }
        if self.unsettled == before {
            self.settled.truncate(inner);
            self.settled.push(expr);
        }
    }

    fn named(&mut self, expr: ExprId, kind: Option<&str>) {
        let written = &self.checker.cx.syntax[expr];
        let span = written.span;
        match written.kind {
            ExprKind::Name(symbol) => _ = self.name(None, Name { symbol, span }, kind),
            ExprKind::Path(path) => self.path(path, kind),
            _ => self.operand(expr),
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

fn is_built_in(name: &str) -> bool {
    matches!(name, "vk" | "auto")
        || name_kind(name) != NameKind::Value
        || intrinsics::is_function(name)
        || predeclared::constant_names().any(|known| known == name)
}

/// Whether it needs no object and writes nothing, its operands aside.
fn is_inert(kind: ExprKind) -> bool {
    use UnaryOp::{Complement, Negate, Not, Plus};
    match kind {
        ExprKind::Unary(op, _) => matches!(op, Plus | Negate | Not | Complement),
        ExprKind::Error
        | ExprKind::This
        | ExprKind::Assign { .. }
        | ExprKind::List(_)
        | ExprKind::QualifiedMember { .. } => false,
        _ => true,
    }
}
