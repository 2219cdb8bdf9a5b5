//! Checks the bodies of functions.
//!
//! They wait for the last declaration: DXC makes the instances of function templates at the end of
//! the file, where all specializations and types are known.

use super::Definition;
use crate::check::hlsl::Checker;
use crate::check::hlsl::names::{Dependence, Meaning};
use crate::check::messages as shared;
use crate::check::statement::function_body;
use crate::source::Span;
use crate::syntax::Name;
use crate::tree::{Few, Function, FunctionId, Type, Variable};

impl Checker<'_> {
    /// Checks all that wait, in their order, and those that they call.
    pub(crate) fn check_bodies(&mut self) {
        self.functions.are_declared = true;
        while let Some((id, span)) = self.functions.waiting.pop_front() {
            self.start_body(id, span);
        }
    }

    /// Has the body of a function checked that is called at `span`. Doing so at once tells the
    /// caller which of its arguments are written.
    pub(crate) fn demand_body(&mut self, id: FunctionId, span: Span) {
        if self.functions[id].is_started {
            return;
        }
        let is_ready = self.functions.are_declared && !self.records.is_any_open();
        match is_ready && self.budget.is_shallow() {
            true => self.start_body(id, span),
            false => self.functions.waiting.push_back((id, span)),
        }
    }

    fn start_body(&mut self, id: FunctionId, span: Span) {
        if self.functions[id].definition.is_none() {
            self.borrow_definition(id, span);
        }
        let callable = self.callable_mut(id);
        let (Some(definition), false) = (callable.definition, callable.is_started) else {
            return;
        };
        callable.is_started = true;
        if self.lookup.is_instance(definition.view.space) {
            self.templates
                .note_checked(self.function_syntax(definition.declaration));
            let name = self.cx.module.functions[id].name;
            return self.in_instance(name, span, |this| this.check_body(id, definition));
        }
        self.deeper(span, |this| {
            this.loudly(|this| this.check_body(id, definition));
            Some(())
        });
    }

    fn check_body(&mut self, id: FunctionId, Definition { declaration, view }: Definition) {
        let (written, owner) = (self.function_syntax(declaration), self.functions[id].owner);
        let Function { result, span, .. } = self.cx.module.functions[id];
        let outer = self.enter(view);
        if let Some(model) = &mut self.cx.model {
            let (whole, shown) = (
                self.cx.syntax.hlsl(declaration).span,
                owner.filter(|_| !written.owner.is_empty()),
            );
            model.open_scope(
                whole,
                shown.map(|owner| self.cx.module.types.structs[owner].span),
            );
            model.open_scope(span.to(whole), None);
        }
        if !matches!(result, Type::Void) && !self.require_complete(result, span) {
            self.cx.module.functions[id].result = Type::Error;
        }
        self.cx.body.function = Some(id);
        self.declare_parameters(id);
        if let Some(body) = written.body
            && function_body(self, id, body)
        {
            self.require_return(id, self.cx.syntax[body].span);
        }
        self.cx.end_scope();
        self.cx.end_scope();
        self.leave(outer);
    }

    fn declare_parameters(&mut self, id: FunctionId) {
        let variables = Few::of(&self.cx.module.functions[id].parameters);
        let (mut rest, mut position) = (&*variables, 0);
        if let (Some(_), [this, others @ ..]) = (self.functions[id].owner, rest) {
            (self.frame.this, rest) = (Some(*this), others);
        }
        while let [variable, ref others @ ..] = *rest {
            let Variable { name, span, ty, .. } = self.cx.module.variables[variable];
            if !self.require_complete(ty, span) {
                self.cx.module.variables[variable].ty = Type::Error;
            }
            if self.functions[id].parameters[position].is_dependent {
                self.lookup.add_dependence(Dependence::Type);
            }
            self.declare(Name { symbol: name, span }, Meaning::Variable(variable));
            self.lookup.take_dependence();
            (rest, position) = (others, position + 1);
        }
    }

    fn require_return(&mut self, id: FunctionId, braces: Span) {
        let function = &self.cx.module.functions[id];
        if !matches!(function.result, Type::Void | Type::Error)
            && function
                .body
                .is_some_and(|body| self.cx.module.lacks_return(body))
        {
            let (name, result) = (self.cx.text(function.name), self.spell(function.result));
            let end = Span::new(braces.end - 1, braces.end);
            self.cx
                .report(shared::missing_return(name, &result, end, function.span));
        }
    }
}
