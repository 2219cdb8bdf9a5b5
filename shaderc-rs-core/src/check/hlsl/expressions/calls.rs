//! Finds what a call names: functions, an intrinsic, a type or an object.

use crate::arena::List;
use crate::check::Language;
use crate::check::expression::expressions;
use crate::check::hlsl::erasure;
use crate::check::hlsl::functions::{Call, with_first};
use crate::check::hlsl::intrinsics::Intrinsic;
use crate::check::hlsl::names::{
    Argument, Binding, Candidate, Dependence, Found, Meaning, Named, SpaceId,
};
use crate::check::hlsl::overloads::Choice;
use crate::check::hlsl::{Checker, intrinsics, messages};
use crate::source::Span;
use crate::syntax::{self};
use crate::tree::{ExprId, Few, Type};

impl Checker<'_> {
    pub(super) fn call(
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
            Found::Declared(meaning) => self.call_other(named, meaning, arguments, span),
            _ => {
                let outer = self.lookup.take_dependence();
                let arguments = expressions(self, arguments);
                let value = self.call_named(&named, &arguments, span);
                self.lookup.add_dependence(outer);
                value
            }
        }
    }

    /// The name is that of a type or a value.
    fn call_other(
        &mut self,
        named: Named,
        meaning: Meaning,
        arguments: List<syntax::ExprId>,
        span: Span,
    ) -> ExprId {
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
        let operands = with_first(object, &expressions(self, arguments));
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
            explicit: if named.arguments.is_some() {
                Some(&explicit)
            } else {
                None
            },
            object: None,
            arguments,
            span,
        };
        let mut overloads = match named.found {
            Found::Functions => self.lookup.overloads(named.qualifier, call.name.symbol),
            Found::Undeclared(whole) => {
                call.name.symbol = whole;
                if !self.lookup.is_ever_declared(whole) {
                    return self.call_undeclared(&call, named);
                }
                Few::None
            }
            _ => return self.cx.module.error(span),
        };
        let is_method = matches!(overloads.first(), Some(first) if self.lookup.is_member(first));
        if named.qualifier.is_none() && !is_method {
            let is_dependent = self.lookup.dependence() == Dependence::Type;
            self.add_associated(&call, is_dependent, &mut overloads);
        }
        if overloads.is_empty() {
            return self.call_undeclared(&call, named);
        } else if self.cx.module.any_error(arguments) {
            self.cx.refer(call.name.span, overloads[0].span);
            return self.cx.module.error(span);
        }
        if !is_method
            && matches!(named.qualifier, None | Some(SpaceId::GLOBAL))
            && intrinsics::is_function(self.cx.text(call.name.symbol))
            && let Some(value) = self.call_intrinsic_instead(&call, named, &overloads)
        {
            return value;
        }
        if let Some(this) = self.frame.this {
            call.object = Some(self.cx.module.variable(this, named.name.span));
        }
        self.call_overloads(&call, &overloads)
    }

    /// DXC calls an intrinsic that takes the arguments, whatever functions have its name.
    fn call_intrinsic_instead(
        &mut self,
        call: &Call,
        named: &Named,
        overloads: &[Binding],
    ) -> Option<ExprId> {
        // It even passes over the template arguments.
        let is_template = intrinsics::is_template(self.cx.text(call.name.symbol));
        let plain = Call {
            explicit: call.explicit.filter(|_| is_template),
            ..*call
        };
        self.quietly(|this| this.call_undeclared(&plain, named))?;
        if let Choice::Best(function, binding, true) = self.choose(call, overloads)
            && binding.meaning == Meaning::Function(Candidate::Function(function))
            && self.cx.body.function != Some(function)
        {
            let name = self.cx.text(call.name.symbol);
            self.cx
                .report(messages::intrinsic_wins(name, call.name.span, binding.span));
        }
        Some(self.call_undeclared(&plain, named))
    }

    fn call_undeclared(&mut self, call: &Call, named: &Named) -> ExprId {
        let Call { name, span, .. } = *call;
        let mut arguments = Few::of(call.arguments);
        self.enums.decay_all(&mut self.cx.module, &mut arguments);
        if let Some(intrinsic) = Intrinsic::named(self.cx.text(name.symbol)) {
            return match self.types_only(call) {
                Some(types) if !self.cx.module.any_error(&arguments) => {
                    let value = intrinsic.call(self, &types, &mut arguments, span);
                    self.as_stated(value, call)
                }
                _ => self.cx.module.error(span),
            };
        }
        let (call, arguments) = (
            &Call {
                arguments: &arguments,
                ..*call
            },
            &*arguments,
        );
        if let Some(value) = self.predeclared_call(call) {
            return value;
        } else if let Some(declared) = self.built_in_type(name.symbol, *named) {
            return self.construct(declared.ty, arguments, span);
        }
        self.report_unknown("function", name.symbol, name.span);
        self.cx.module.error(span)
    }

    /// What `Load<E>` yields is an enum, though the built-in function knows only its integer.
    pub(super) fn as_stated(&mut self, value: ExprId, call: &Call) -> ExprId {
        match call.explicit {
            Some(&[Argument::Type(stated)])
                if erasure::erased_type(&mut self.cx.module.types, stated.ty)
                    == self.cx.ty(value) =>
            {
                erasure::retyped(&mut self.cx.module, value, stated.ty)
            }
            _ => value,
        }
    }

    pub(super) fn types_only(&mut self, call: &Call) -> Option<Few<Type>> {
        let mut types = Few::None;
        if let Some(explicit) = call.explicit {
            for &argument in explicit {
                types.push(self.type_argument(argument, call.name.span)?.ty);
            }
        }
        Some(types)
    }
}
