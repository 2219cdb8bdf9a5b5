//! Calls of methods, overloaded operators and conversion functions.

use crate::arena::List;
use crate::check::Language;
use crate::check::expression::expressions;
use crate::check::hlsl::erasure;
use crate::check::hlsl::families;
use crate::check::hlsl::functions::{Call, with_first};
use crate::check::hlsl::names::{Binding, Candidate, Dependence, Found, Meaning};
use crate::check::hlsl::places;
use crate::check::hlsl::{Checker, intrinsics, messages};
use crate::check::overload::Cost;
use crate::source::{Span, Symbol};
use crate::syntax::{self, Name, Segment};
use crate::tree::{ExprId, Few, FunctionId, Type};

impl Checker<'_> {
    pub(super) fn method_call(
        &mut self,
        object: syntax::ExprId,
        method: List<Segment>,
        arguments: List<syntax::ExprId>,
        span: Span,
    ) -> ExprId {
        let object = self.expression(object);
        let arguments = expressions(self, arguments);
        match self.cx.module.any_error(&arguments) || self.cx.ty(object).is_error() {
            true => self.cx.module.error(span),
            false => self.call_method(object, method, &arguments, span),
        }
    }

    fn call_method(
        &mut self,
        object: ExprId,
        method: List<Segment>,
        arguments: &[ExprId],
        span: Span,
    ) -> ExprId {
        let Segment {
            name,
            arguments: written,
        } = self.cx.syntax[method.at(method.len() - 1)];
        let Some(explicit) = self.template_arguments(written) else {
            return self.cx.module.error(span);
        };
        let object = places::opened(&mut self.cx.module, object);
        let call = Call {
            name,
            explicit: written.map(|_| &*explicit),
            object: Some(object),
            arguments,
            span,
        };
        let Type::Struct(id) = self.cx.ty(object) else {
            return self.built_in_method(object, &call);
        };
        let space = self.members_of(id, span);
        let named = self.find_in_object(space, method);
        match named.found {
            Found::Functions => {
                let overloads = self.lookup.overloads(named.qualifier, name.symbol);
                self.call_overloads(&call, &overloads)
            }
            Found::Error => self.cx.module.error(span),
            _ => {
                let operands = with_first(self.member(object, name, name.span), arguments);
                self.overloaded_operator("()", &operands, span)
                    .unwrap_or_else(|| {
                        self.cx.fail(messages::wrong_kind(
                            self.cx.text(name.symbol),
                            "method",
                            name.span,
                        ))
                    })
            }
        }
    }

    fn built_in_method(&mut self, object: ExprId, call: &Call) -> ExprId {
        let ty = self.cx.ty(object);
        let Some(types) = self.types_only(call) else {
            return self.cx.module.error(call.span);
        };
        if self.cx.module.types.is_reference(ty) {
            return self.pointer_method(object, call);
        }
        let mut arguments = Few::of(call.arguments);
        for argument in &mut *arguments {
            // An enum stays one only for a buffer of its kind.
            if let own @ Type::Enum(..) = self.cx.ty(*argument)
                && families::family_of(&self.cx.module, ty).and_then(|(_, element)| element)
                    != Some(own)
            {
                *argument = erasure::erased(&mut self.cx.module, *argument);
            }
        }
        let value = intrinsics::method(self, object, call.name, &types, &arguments, call.span);
        self.as_stated(value, call)
    }

    /// `None` if nothing overloads the operator `text` for the first operand.
    pub(super) fn overloaded_operator(
        &mut self,
        text: &str,
        operands: &[ExprId],
        span: Span,
    ) -> Option<ExprId> {
        if self.cx.module.any_error(operands) {
            return Some(self.cx.module.error(span));
        }
        let symbol = self.cx.names.intern(&["operator", text].concat());
        let mut call = Call {
            name: Name { symbol, span },
            explicit: None,
            object: None,
            arguments: operands,
            span,
        };
        let object = places::opened(&mut self.cx.module, operands[0]);
        self.complete_type(self.cx.ty(object), span);
        let mut overloads = self.methods_named(self.cx.ty(object), symbol);
        if !overloads.is_empty() {
            (call.object, call.arguments) = (Some(object), &operands[1..]);
        } else {
            overloads = self.lookup.overloads(None, symbol);
            overloads.retain(|overload| !self.lookup.is_member(overload));
            let is_dependent = self.lookup.dependence() == Dependence::Type;
            self.add_associated(&call, is_dependent, &mut overloads);
        }
        (!overloads.is_empty()).then(|| self.call_overloads(&call, &overloads))
    }

    fn methods_named(&self, ty: Type, name: Symbol) -> Few<Binding> {
        match ty {
            Type::Struct(id) => self.lookup.overloads(Some(self.records.space(id)), name),
            _ => Few::None,
        }
    }

    /// Calls the `operator T` of `value` that comes nearest to `ty`, if it has one.
    pub(super) fn user_conversion(
        &mut self,
        value: ExprId,
        ty: Type,
        span: Span,
    ) -> Option<ExprId> {
        let (_, function) = self.nearest_conversion(self.cx.ty(value), ty)?;
        let result = self.call_function(function, Some(value), &[], span);
        Some(self.convert(result, ty))
    }

    /// Dearer than any conversion of the language's own.
    pub(crate) fn user_conversion_cost(&self, from: Type, to: Type) -> Option<Cost> {
        self.nearest_conversion(from, to)
            .map(|(cost, _)| Cost(cost.0 | 1 << 31))
    }

    fn nearest_conversion(&self, from: Type, ty: Type) -> Option<(Cost, FunctionId)> {
        let methods = self.methods_named(from, Symbol::OPERATOR);
        let costs = methods.iter().filter_map(|method| match method.meaning {
            Meaning::Function(Candidate::Function(id))
                if self.functions[id].parameters.is_empty() =>
            {
                Some((
                    self.conversion_cost(self.cx.module.functions[id].result, ty)?,
                    id,
                ))
            }
            _ => None,
        });
        costs.min_by_key(|&(cost, _)| cost)
    }
}
