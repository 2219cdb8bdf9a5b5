//! Finds what a call names: functions, an intrinsic, a type or an object.

use crate::arena::{Id, List};
use crate::check::Language;
use crate::check::expression::expressions;
use crate::check::hlsl::functions::Candidate;
use crate::check::hlsl::names::{Found, Named};
use crate::check::hlsl::names::{Meaning, SpaceId};
use crate::check::hlsl::overloads::Call;
use crate::check::hlsl::templates::Argument;
use crate::check::hlsl::{Checker, intrinsics, messages};
use crate::source::{Span, Symbol};
use crate::syntax::{self};
use crate::tree::{ExprId, Type};

impl Checker<'_> {
    pub(crate) fn call(
        &mut self,
        callee: syntax::ExprId,
        arguments: List<syntax::ExprId>,
        span: Span,
    ) -> ExprId {
        let written = &self.cx.syntax[callee];
        let named = match written.kind {
            syntax::ExprKind::Name(name) => self.find_name(name, written.span),
            syntax::ExprKind::Path(path) => self.find_path(path),
            _ => {
                let object = self.expression(callee);
                return self.call_object(object, arguments, span);
            }
        };
        match named.found {
            Found::Declared(Meaning::Functions(_), _) | Found::Undeclared(_) | Found::Error => {
                let arguments = expressions(self, arguments);
                self.call_named(&named, &arguments, span)
            }
            _ => self.call_other(named, arguments, span),
        }
    }

    /// The name is that of a type or a value.
    fn call_other(&mut self, named: Named, arguments: List<syntax::ExprId>, span: Span) -> ExprId {
        let Found::Declared(meaning, _) = named.found else {
            return self.cx.module.error(span);
        };
        if let Meaning::Type(_) | Meaning::Template(_) = meaning {
            let ty = self.named_type(named).ty;
            let arguments = expressions(self, arguments);
            return self.construct(ty, &arguments, span);
        }
        let object = self.named_value(named, named.name.span);
        // A variable does not hide an intrinsic.
        if !matches!(self.cx.ty(object), Type::Struct(_))
            && intrinsics::is_function(self.cx.text(named.name.symbol))
        {
            let (found, arguments) = (
                Found::Undeclared(named.name.symbol),
                expressions(self, arguments),
            );
            return self.call_named(&Named { found, ..named }, &arguments, span);
        }
        self.call_object(object, arguments, span)
    }

    fn call_object(
        &mut self,
        object: ExprId,
        arguments: List<syntax::ExprId>,
        span: Span,
    ) -> ExprId {
        let mut operands = expressions(self, arguments);
        operands.insert(0, object);
        self.overloaded_operator("()", &operands, span)
            .unwrap_or_else(|| {
                self.cx.fail(messages::not_callable(
                    &self.spell(self.cx.ty(object)),
                    self.cx.module.span(object),
                ))
            })
    }

    fn call_named(&mut self, named: &Named, arguments: &[ExprId], span: Span) -> ExprId {
        let Some(explicit) = self.template_arguments(named.arguments) else {
            return self.cx.module.error(span);
        };
        let mut call = Call {
            name: named.name,
            explicit: named.arguments.map(|_| explicit.as_slice()),
            object: None,
            arguments,
            span,
        };
        let mut candidates = match named.found {
            Found::Declared(Meaning::Functions(set), space) => {
                self.visible_overloads(set, space, call.name.symbol)
            }
            Found::Undeclared(whole) => {
                call.name.symbol = whole;
                Vec::new()
            }
            _ => return self.cx.module.error(span),
        };
        if !named.is_qualified {
            self.add_overloads_of_arguments(&call, &mut candidates);
        }
        if candidates.is_empty() {
            return self.call_undeclared(&call, named);
        } else if self.cx.module.any_error(arguments) {
            return self.cx.module.error(span);
        }
        call.object = self
            .this
            .map(|this| self.cx.module.variable(this, named.name.span));
        let choice = self.choose(&call, &candidates);
        // The user's overloads stand beside those of an intrinsic, which fit any numbers exactly.
        if !choice.is_exact()
            && !named.is_qualified
            && intrinsics::is_function(self.cx.text(call.name.symbol))
            && let Some(value) = self.quietly(|this| this.call_undeclared(&call, named))
        {
            return value;
        }
        self.call_chosen(&call, choice, &candidates)
    }

    /// The overloads of all namespaces whose names show in `space`.
    pub(crate) fn visible_overloads(
        &self,
        set: Id<Vec<Candidate>>,
        space: Option<SpaceId>,
        name: Symbol,
    ) -> Vec<Candidate> {
        let mut found = self.overloads[set].clone();
        if let Some(space) = space
            && !self.spaces[space].usings.is_empty()
        {
            for used in self.spaces.with_usings(space) {
                self.add_overloads_in(used, name, &mut found);
            }
        }
        found
    }

    fn add_overloads_in(&self, space: SpaceId, name: Symbol, found: &mut Vec<Candidate>) {
        if self.spaces[space].record.is_none()
            && let Some(Meaning::Functions(set)) =
                self.spaces.own(space, name).map(|binding| binding.meaning)
        {
            let known = found.clone();
            found.extend(
                self.overloads[set]
                    .iter()
                    .filter(|candidate| !known.contains(candidate)),
            );
        }
    }

    /// As in C++, a function is also looked for in the namespaces of its arguments' structs.
    pub(crate) fn add_overloads_of_arguments(&self, call: &Call, found: &mut Vec<Candidate>) {
        for &argument in call.arguments {
            if let Type::Struct(id) = self.cx.ty(argument) {
                let home = self.spaces.namespace_around(self.records[&id].space);
                if home != self.space && (home != SpaceId::GLOBAL || self.this.is_none()) {
                    self.add_overloads_in(home, call.name.symbol, found);
                }
            }
        }
    }

    fn call_undeclared(&mut self, call: &Call, named: &Named) -> ExprId {
        let Call {
            name,
            arguments,
            span,
            ..
        } = *call;
        let has_errors = self.cx.module.any_error(arguments);
        if intrinsics::is_function(self.cx.text(name.symbol)) {
            return match self.types_only(call) {
                Some(types) if !has_errors => intrinsics::call(self, name, &types, arguments, span),
                _ => self.cx.module.error(span),
            };
        }
        if let Some(value) = self.predeclared_call(call) {
            return value;
        } else if let Some(declared) = self.built_in_type(name.symbol, *named) {
            return self.construct(declared.ty, arguments, span);
        }
        self.report_unknown("function", name.symbol, name.span);
        self.cx.module.error(span)
    }

    pub(crate) fn types_only(&mut self, call: &Call) -> Option<Vec<Type>> {
        let Some(explicit) = call.explicit else {
            return Some(Vec::new());
        };
        let as_type = |&argument: &Argument| Some(self.type_argument(argument, call.name.span)?.ty);
        explicit.iter().map(as_type).collect()
    }
}
