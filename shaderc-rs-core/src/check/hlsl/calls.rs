//! Calls of functions, methods and overloaded operators.

use super::functions::Candidate;
use super::lookup::{Found, Named};
use super::overloads::Call;
use super::spaces::{Meaning, SpaceId};
use super::templates::Argument;
use super::{Checker, intrinsics, messages};
use crate::arena::{Id, List};
use crate::check::expression::expressions;
use crate::check::overload::Cost;
use crate::check::place::Obstacle;
use crate::check::{Language, calls};
use crate::source::{Span, Symbol};
use crate::syntax::{self, Name, Segment};
use crate::tree::{Direction, ExprId, ExprKind, FunctionId, Steps, Storage, Type};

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
    fn visible_overloads(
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
    fn add_overloads_of_arguments(&self, call: &Call, found: &mut Vec<Candidate>) {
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

    fn types_only(&mut self, call: &Call) -> Option<Vec<Type>> {
        let Some(explicit) = call.explicit else {
            return Some(Vec::new());
        };
        let as_type = |&argument: &Argument| Some(self.type_argument(argument, call.name.span)?.ty);
        explicit.iter().map(as_type).collect()
    }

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
    pub(super) fn user_conversion_cost(&self, from: Type, to: Type) -> Option<Cost> {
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

    /// `arguments` fit the function, but for their conversions and its defaults.
    pub(super) fn call_function(
        &mut self,
        function: FunctionId,
        object: Option<ExprId>,
        arguments: &[ExprId],
        span: Span,
    ) -> ExprId {
        let callable = &self.callables[&function];
        let (owner, count, instruction) = (
            callable.owner,
            callable.parameters.len(),
            callable.instruction,
        );
        if !callable.needs.is_empty() {
            self.add_needs(&callable.needs.clone());
        }
        let mut all = Vec::with_capacity(count + 1);
        if let Some(owner) = owner {
            let Some(object) = object.and_then(|object| self.upcast(object, owner, span)) else {
                return self.cx.fail(messages::no_object(
                    self.cx.text(self.cx.module.functions[function].name),
                    span,
                ));
            };
            all.push(object);
        }
        all.extend_from_slice(arguments);
        for position in arguments.len()..count {
            all.push(self.default_argument(function, position, span));
        }
        if let Some(opcode) = instruction {
            return self.inline_instruction(
                function,
                opcode,
                &all[usize::from(owner.is_some())..],
                span,
            );
        }
        self.demand_body(function, span);
        let mut steps = Steps::default();
        if let (None, Some(object)) = (owner, object)
            && !self.cx.module.is_place(object)
        {
            steps.push(object);
        }
        for (position, argument) in all.iter_mut().enumerate() {
            let (ty, direction) = self.cx.parameter(function, position);
            if direction == Direction::Reference {
                self.share_parameter(*argument);
                let is_data = self.cx.module.types.summary(ty).is_plain();
                if is_data && !self.cx.require_writable(*argument) {
                    return self.cx.module.error(span);
                }
            }
            if direction != Direction::In {
                if let Type::Struct(base) = ty {
                    *argument = self.upcast(*argument, base, span).unwrap_or(*argument);
                }
                *argument =
                    self.passed_place(*argument, owner.is_some() && position == 0, &mut steps);
                if let Some(Obstacle::NoPlace) = self.cx.obstacle(*argument)
                    && direction != Direction::Reference
                {
                    let module = &self.cx.module;
                    let parameter =
                        &module.variables[module.functions[function].parameters[position]];
                    return self.cx.fail(messages::value_for_out(
                        self.cx.text(parameter.name),
                        module.span(*argument),
                        parameter.span,
                    ));
                }
            }
        }
        let result = calls::call(self, function, &mut all, span);
        steps.finish(&mut self.cx.module, result)
    }

    /// Lets the `inout` parameter that `place` is part of be its argument itself, since an atomic
    /// operation on a copy would do nothing.
    pub(super) fn share_parameter(&mut self, place: ExprId) {
        let module = &mut self.cx.module;
        if let ExprKind::Variable(id) = module.exprs[module.root(place)].kind
            && module.variables[id].storage == Storage::Parameter(Direction::InOut)
            && module.types.summary(module.variables[id].ty).is_plain()
        {
            module.variables[id].storage = Storage::Parameter(Direction::Reference);
        }
    }

    /// Any object may have its methods called, and any resource may be passed as `inout`. What
    /// cannot be written is copied.
    fn passed_place(&mut self, argument: ExprId, is_object: bool, steps: &mut Steps) -> ExprId {
        let (ty, span) = (self.cx.ty(argument), self.cx.module.span(argument));
        let argument = self.place(argument, steps);
        if !(is_object || self.cx.module.types.summary(ty).has_opaque)
            || self.cx.obstacle(argument).is_none()
        {
            return argument;
        }
        let copy = self.cx.module.temporary(ty, span);
        steps.push(self.cx.module.assign(copy, argument, span));
        copy
    }

    fn default_argument(&mut self, function: FunctionId, position: usize, span: Span) -> ExprId {
        let parameter = self.callables[&function].parameters[position];
        let (Some((value, space)), true) = (parameter.default, self.may_instantiate(span)) else {
            return self.cx.module.error(span);
        };
        let caller = self.cx.body.function;
        let outer = self.enter(space);
        self.cx.body.function = caller;
        let value = self.initializer(value, parameter.ty);
        self.leave(outer);
        value
    }
}
