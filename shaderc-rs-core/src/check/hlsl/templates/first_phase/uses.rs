//! The names that types and expressions use, and the check of what is settled.

use super::{Own, Walk};
use crate::arena::List;
use crate::check::hlsl::names::{Declared, Meaning, SpaceId};
use crate::check::hlsl::templates::operands::{add_operands, written_type};
use crate::check::hlsl::{Checker, intrinsics, name_kind, numeric_names, predeclared};
use crate::syntax::hlsl::NameKind;
use crate::syntax::{
    ArraySize, ExprId, ExprKind, Name, Path, Segment, TemplateArgument, TypeId, TypeKind, UnaryOp,
};
use crate::tree::{Storage, Type, Variable};

impl Walk<'_, '_> {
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
    pub(super) fn path(&mut self, path: Path, kind: Option<&str>) {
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

    pub(super) fn segments(&mut self, segments: List<Segment>) {
        for segment in &self.checker.cx.syntax[segments] {
            self.arguments(segment.arguments);
        }
    }

    pub(super) fn arguments(&mut self, arguments: Option<List<TemplateArgument>>) {
        let Some(arguments) = arguments else { return };
        self.unsettled += 1;
        for &argument in &self.checker.cx.syntax[arguments] {
            self.argument(argument);
        }
    }

    pub(super) fn argument(&mut self, argument: TemplateArgument) {
        match argument {
            TemplateArgument::Type(ty) => self.ty(ty),
            TemplateArgument::Value(value) => self.expression(value),
        }
    }

    pub(super) fn sizes(&mut self, sizes: List<ArraySize>) {
        for size in sizes {
            self.unsettled += 1;
            self.optional(self.checker.cx.syntax[size].length);
        }
    }

    pub(super) fn ty(&mut self, id: TypeId) {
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

    pub(super) fn optional(&mut self, expr: Option<ExprId>) {
        if let Some(expr) = expr {
            self.expression(expr);
        }
    }

    /// Looks up its names, and checks those of its calls and members that are settled.
    pub(super) fn expression(&mut self, expr: ExprId) {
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
}

impl Checker<'_> {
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
