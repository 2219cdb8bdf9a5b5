//! Calls of methods, overloaded operators and conversion functions.

use crate::arena::List;
use crate::check::Language;
use crate::check::expression::expressions;
use crate::check::hlsl::functions::Candidate;
use crate::check::hlsl::names::Found;
use crate::check::hlsl::names::Meaning;
use crate::check::hlsl::overloads::Call;
use crate::check::hlsl::{Checker, intrinsics, messages};
use crate::check::overload::Cost;
use crate::source::{Span, Symbol};
use crate::syntax::{self, Name, Segment};
use crate::tree::{ExprId, FunctionId, Type};

impl Checker<'_> {
    pub(crate) fn method_call(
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
        let object = self.opened(object);
        let call = Call {
            name,
            explicit: written.map(|_| explicit.as_slice()),
            object: Some(object),
            arguments,
            span,
        };
        let Type::Struct(id) = self.cx.ty(object) else {
            return match self.types_only(&call) {
                _ if self.cx.module.types.is_reference(self.cx.ty(object)) => {
                    self.pointer_method(object, &call)
                }
                Some(types) => intrinsics::method(self, object, name, &types, arguments, span),
                None => self.cx.module.error(span),
            };
        };
        let space = self.records[&id].space;
        let found = match method.len() {
            1 => self.find_in(space, name),
            _ => {
                let outer = std::mem::replace(&mut self.space, space);
                let named = self.find_segments(method);
                self.space = outer;
                named.found
            }
        };
        match found {
            Found::Declared(Meaning::Functions(set), _) => {
                self.call_overloads(&call, &self.overloads[set].clone())
            }
            Found::Error => self.cx.module.error(span),
            _ => {
                let operands = [&[self.member(object, name, name.span)], arguments].concat();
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

    /// `None` if nothing overloads the operator `text` for the first operand.
    pub(crate) fn overloaded_operator(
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
        let object = self.opened(operands[0]);
        let mut candidates = self.methods_named(self.cx.ty(object), symbol);
        if !candidates.is_empty() {
            (call.object, call.arguments) = (Some(object), &operands[1..]);
        } else if let Found::Declared(Meaning::Functions(set), Some(space)) = self.find(symbol)
            && self.spaces[space].record.is_none()
        {
            candidates = self.visible_overloads(set, Some(space), symbol);
        } else {
            self.add_overloads_of_arguments(&call, &mut candidates);
        }
        (!candidates.is_empty()).then(|| self.call_overloads(&call, &candidates))
    }

    fn methods_named(&self, ty: Type, name: Symbol) -> Vec<Candidate> {
        if let Type::Struct(id) = ty
            && let Some(Meaning::Functions(set)) = self
                .spaces
                .member(self.records[&id].space, name)
                .map(|found| found.meaning)
        {
            return self.overloads[set].clone();
        }
        Vec::new()
    }

    /// Calls the `operator T` of `value` that comes nearest to `ty`, if it has one.
    pub(crate) fn user_conversion(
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
        let methods = self.methods_named(from, Symbol::OPERATOR).into_iter();
        let costs = methods.filter_map(|candidate| match candidate {
            Candidate::Function(id) if self.callables[&id].parameters.is_empty() => Some((
                self.conversion_cost(self.cx.module.functions[id].result, ty)?,
                id,
            )),
            _ => None,
        });
        costs.min_by_key(|&(cost, _)| cost)
    }
}
