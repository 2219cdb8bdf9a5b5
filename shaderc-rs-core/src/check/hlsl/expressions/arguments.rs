//! Passes the arguments of a call to the function that was chosen for it.

use crate::check::calls;
use crate::check::hlsl::functions::with_first;
use crate::check::hlsl::needs::add_needs;
use crate::check::hlsl::places;
use crate::check::hlsl::{Checker, messages};
use crate::check::messages::ReadOnly;
use crate::check::place::Obstacle;
use crate::source::{Span, Symbol};
use crate::tree::{
    Direction, ExprId, ExprKind, Few, FunctionId, Steps, Storage, Type, Variable, VariableId,
};

impl Checker<'_> {
    /// `arguments` fit the function, but for their conversions and its defaults.
    pub(crate) fn call_function(
        &mut self,
        function: FunctionId,
        object: Option<ExprId>,
        arguments: &[ExprId],
        span: Span,
    ) -> ExprId {
        let callable = &self.functions[function];
        let (owner, count, instruction) = (
            callable.owner,
            callable.parameters.len(),
            callable.instruction,
        );
        let (alias, result) = (
            callable.result_alias,
            self.cx.module.functions[function].result,
        );
        if !self.frame.is_unevaluated {
            add_needs(&mut self.cx.module, self.cx.body.function, &callable.needs);
        }
        self.complete_type(result, span);
        let mut all = Few::of(arguments);
        if let Some(owner) = owner {
            let Some(object) = object.and_then(|object| self.upcast(object, owner, span)) else {
                return self.cx.fail(messages::no_object(
                    self.cx.text(self.cx.module.functions[function].name),
                    span,
                ));
            };
            all = with_first(object, arguments);
        }
        if self.frame.is_unevaluated {
            let value = self.cx.module.add(ExprKind::Error, result, span);
            return self.aliases.mark_value(value, alias);
        }
        let mut position = arguments.len();
        while position < count {
            all.push(self.default_argument(function, position, span));
            position += 1;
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
        let is_checked = self.cx.module.functions[function].body.is_some();
        let mut steps = Steps::default();
        if let (None, Some(object)) = (owner, object)
            && !self.cx.module.is_place(object)
        {
            steps.push(object);
        }
        let (all, mut position) = (&mut *all, 0);
        while position < all.len() {
            if !matches!(self.cx.parameter(function, position).1, Direction::In) {
                let parameter = self.cx.module.functions[function].parameters[position];
                all[position] = self.passed_place(all[position], parameter, is_checked, &mut steps);
            }
            position += 1;
        }
        let result = calls::call(self, function, all, span);
        let value = steps.finish(&mut self.cx.module, result);
        self.aliases.mark_value(value, alias)
    }

    /// Any object may have its methods called, and any resource may be passed as `inout`. What
    /// cannot be written is copied. `is_checked` if the function's body is known.
    fn passed_place(
        &mut self,
        mut argument: ExprId,
        parameter: VariableId,
        is_checked: bool,
        steps: &mut Steps,
    ) -> ExprId {
        let Variable {
            name,
            ty,
            storage,
            span: declared,
            is_written,
            ..
        } = self.cx.module.variables[parameter];
        let (span, summary) = (
            self.cx.module.span(argument),
            self.cx.module.types.summary(ty),
        );
        let is_reference = storage == Storage::Parameter(Direction::Reference);
        // Templates pass a uniform to a reference that is only read, and DXC takes that.
        let is_only_read = is_reference
            && is_checked
            && !is_written
            && matches!(
                self.cx.obstacle(argument),
                Some(Obstacle::ReadOnly {
                    reason: ReadOnly::Uniform,
                    ..
                })
            );
        if is_reference {
            places::share_parameter(&mut self.cx.module, argument);
            if summary.is_plain() && !is_only_read && !self.cx.require_writable(argument) {
                return self.cx.module.error(span);
            }
        }
        if let Type::Struct(base) = ty {
            argument = self.upcast(argument, base, span).unwrap_or(argument);
        }
        if let ExprKind::Convert(cast) = self.cx.module.exprs[argument].kind
            && !is_reference
            && self.cx.module.is_place(cast)
        {
            // `f((uint)x)` writes to `x`, converting on the way.
            argument = cast;
        }
        let place = self.place(argument, steps);
        match self.cx.obstacle(place) {
            Some(obstacle) if name == Symbol::OBJECT || summary.has_opaque || is_only_read => {
                if let Obstacle::ReadOnly {
                    name: object,
                    reason,
                    ..
                } = obstacle
                    && name == Symbol::OBJECT
                    && is_written
                {
                    let is_this = matches!(reason, ReadOnly::ConstMethod);
                    self.cx.report(messages::write_to_copy(
                        self.cx.text(object),
                        is_this,
                        span,
                        declared,
                    ));
                }
                let copy = self.cx.module.temporary(self.cx.ty(place), span);
                steps.push(self.cx.module.assign(copy, place, span));
                copy
            }
            Some(Obstacle::NoPlace) if !is_reference => {
                self.cx
                    .fail(messages::value_for_out(self.cx.text(name), span, declared))
            }
            _ => place,
        }
    }

    fn default_argument(&mut self, function: FunctionId, position: usize, span: Span) -> ExprId {
        let (parameter, caller) = (
            self.functions[function].parameters[position],
            self.cx.body.function,
        );
        let initialized = self.cx.body.initialized;
        let value = self.instantiating(span, |this| {
            let (value, view) = parameter.default?;
            let outer = this.enter(view);
            (this.cx.body.function, this.cx.body.initialized) = (caller, initialized);
            let value = this.initializer(value, parameter.ty);
            this.leave(outer);
            Some(value)
        });
        value.unwrap_or_else(|| self.cx.module.error(span))
    }
}
