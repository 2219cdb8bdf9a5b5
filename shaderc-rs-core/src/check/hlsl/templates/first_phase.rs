//! Looks up the names of a template as it is written, whether or not it has an instance.
//!
//! Without its arguments there are no types, so members and calls stay unbound. A name is reported
//! only where no argument could give it a meaning.

use super::Pattern;
use crate::arena::List;
use crate::check::hlsl::names::{Meaning, SpaceId};
use crate::check::hlsl::{Checker, intrinsics, name_kind, predeclared};
use crate::check::scopes::Scopes;
use crate::model::{Item, Kind};
use crate::source::Span;
use crate::syntax::hlsl::{
    Annotation, DeclarationKind, Declarator, Function, NameKind, Struct, TemplateParameter,
    TemplateParameterKind,
};
use crate::syntax::{
    ArraySize, Condition, DeclarationId, ExprId, ExprKind, Name, Path, Segment, StmtId, StmtKind,
    TemplateArgument, TypeId, TypeKind,
};

struct Walk<'c, 'a> {
    checker: &'c mut Checker<'a>,
    /// Where each of the template's own names is declared.
    own: Scopes<Span>,
    /// Whether a base, an owner or a `using` may show names that this walk does not know.
    may_miss: bool,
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
        self.own.declare(name.symbol, name.span);
    }

    /// What the name means outside the template, unless that is nothing or several functions.
    /// `kind` is how to report it, if it has to be declared.
    fn name(
        &mut self,
        qualifier: Option<SpaceId>,
        name: Name,
        kind: Option<&str>,
    ) -> Option<Meaning> {
        let checker = &mut *self.checker;
        if let (None, Some(&declared)) = (qualifier, self.own.get(name.symbol)) {
            checker.cx.refer(name.span, declared);
            return None;
        } else if self.may_miss && qualifier.is_none() {
            return None;
        }
        match (&checker.lookup.overloads(qualifier, name.symbol)[..], kind) {
            ([only], _) => {
                checker.cx.refer(name.span, only.span);
                return Some(only.meaning);
            }
            ([], Some(kind)) if !is_built_in(checker.cx.text(name.symbol)) => match qualifier {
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
        for segment in segments {
            let kind = kind.or((segments.len() > 1).then_some("name"));
            match self.name(qualifier, segment.name, kind) {
                Some(Meaning::Namespace(space)) => qualifier = Some(space),
                _ => break,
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
        for &argument in &self.checker.cx.syntax[arguments.unwrap_or(List::EMPTY)] {
            self.argument(argument);
        }
    }

    fn argument(&mut self, argument: TemplateArgument) {
        match argument {
            TemplateArgument::Type(ty) => self.ty(ty),
            TemplateArgument::Value(value) => self.expressions([value]),
        }
    }

    fn sizes(&mut self, sizes: List<ArraySize>) {
        let sizes = self.checker.cx.syntax[sizes].iter();
        self.expressions(sizes.filter_map(|size| size.length));
    }

    fn ty(&mut self, id: TypeId) {
        let written = &self.checker.cx.syntax[id];
        let span = written.span;
        match written.kind {
            TypeKind::Name(symbol) => _ = self.name(None, Name { symbol, span }, Some("type")),
            TypeKind::Path(path) => self.path(path, Some("type")),
            TypeKind::Definition(declaration) => self.contents(declaration),
            TypeKind::Of(value) => self.expressions([value]),
            TypeKind::Error | TypeKind::Spirv { .. } => {}
        }
        self.sizes(written.sizes);
    }

    fn expressions(&mut self, first: impl IntoIterator<Item = ExprId>) {
        let (syntax, mut rest) = (self.checker.cx.syntax, Vec::from_iter(first));
        while let Some(expr) = rest.pop() {
            match syntax[expr].kind {
                ExprKind::Name(_) | ExprKind::Path(_) => self.named(expr, Some("variable")),
                // The function may be found in the namespace of an argument.
                ExprKind::Call { callee, arguments } => {
                    self.named(callee, arguments.is_empty().then_some("function"));
                    rest.extend(&syntax[arguments]);
                }
                ExprKind::MethodCall {
                    object,
                    method,
                    arguments,
                } => {
                    self.segments(method);
                    rest.extend(syntax[arguments].iter().chain([&object]));
                }
                ExprKind::Construct { ty, arguments } => {
                    self.ty(ty);
                    rest.extend(&syntax[arguments]);
                }
                ExprKind::Cast { ty, value } => {
                    self.ty(ty);
                    rest.push(value);
                }
                ExprKind::SizeOfType(ty) => self.ty(ty),
                ExprKind::Unary(_, base)
                | ExprKind::SizeOfValue(base)
                | ExprKind::Member { base, .. }
                | ExprKind::QualifiedMember { base, .. } => rest.push(base),
                ExprKind::Binary(_, left, right, _)
                | ExprKind::Assign {
                    target: left,
                    value: right,
                    ..
                }
                | ExprKind::Index {
                    base: left,
                    index: right,
                } => rest.extend([right, left]),
                ExprKind::Conditional {
                    condition,
                    then,
                    otherwise,
                } => rest.extend([otherwise, then, condition]),
                ExprKind::Sequence(list) | ExprKind::List(list) => rest.extend(&syntax[list]),
                _ => {}
            }
        }
    }

    fn named(&mut self, expr: ExprId, kind: Option<&str>) {
        let written = &self.checker.cx.syntax[expr];
        let span = written.span;
        match written.kind {
            ExprKind::Name(symbol) => _ = self.name(None, Name { symbol, span }, kind),
            ExprKind::Path(path) => self.path(path, kind),
            _ => self.expressions([expr]),
        }
    }

    fn condition(&mut self, condition: Condition) {
        if let Some(declaration) = condition.declaration {
            self.declaration(declaration);
        }
        self.expressions([condition.value]);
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
                self.expressions([value]);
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
                self.expressions([condition]);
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
                self.expressions(step);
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
        self.contents(id);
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
                let enumerators = syntax[definition.enumerators].iter();
                self.expressions(enumerators.filter_map(|one| one.value));
            }
            DeclarationKind::Template {
                parameters,
                declaration,
            } => self.template(parameters, declaration, span),
            DeclarationKind::StaticAssert { condition, .. } => self.expressions([condition]),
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
        let annotations = self.checker.cx.syntax[declarator.annotations].iter();
        let widths = annotations.filter_map(|annotation| match *annotation {
            Annotation::Width(width) => Some(width),
            _ => None,
        });
        self.expressions(widths.chain(declarator.initializer));
    }

    fn function(&mut self, function: &Function) {
        let syntax = self.checker.cx.syntax;
        self.may_miss |= !function.owner.is_empty();
        self.ty(function.result);
        self.segments(function.owner);
        self.arguments(function.specialization);
        for parameter in &syntax[function.parameters] {
            self.ty(parameter.ty);
            self.declarator(&parameter.declarator);
            self.declare(parameter.declarator.name, Kind::Parameter);
        }
        function
            .body
            .into_iter()
            .for_each(|body| self.statement(body));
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
