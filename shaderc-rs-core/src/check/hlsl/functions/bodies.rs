//! Checks the bodies of functions, each as early as it can be.

use ::spirv::Decoration as Kind;

use crate::check::hlsl::Checker;
use crate::check::hlsl::attributes::Site;
use crate::check::hlsl::functions::Definition;
use crate::check::hlsl::names::Meaning;
use crate::check::statement::function_body;
use crate::source::Span;
use crate::syntax::Name;
use crate::syntax::hlsl::{self};
use crate::tree::{Function, FunctionId, Type, Variable};

/// Up to this depth of the checker's own recursion, a body is checked in the midst of its caller.
const DEEPEST_CALLER: u32 = 48;

impl Checker<'_> {
    pub(crate) fn check_waiting_methods(&mut self) {
        if self.functions.open_records == 0 {
            for id in std::mem::take(&mut self.functions.methods) {
                self.check_body(id);
            }
        }
    }

    /// Has the body of a function checked that is called at `span`. Doing so at once tells the
    /// caller which of its arguments are written.
    pub(crate) fn demand_body(&mut self, id: FunctionId, span: Span) {
        let callable = &self.callables[&id];
        if callable.is_started {
            return;
        }
        let is_ready = callable.definition.is_some() && self.functions.open_records == 0;
        match is_ready && self.templates.depth < DEEPEST_CALLER {
            true => self.instantiate_body(id, span),
            false => self.functions.demanded.push((id, span)),
        }
    }

    pub(crate) fn check_body(&mut self, id: FunctionId) {
        let callable = self.callable_mut(id);
        let (Some(Definition { declaration, space }), false) =
            (callable.definition, callable.is_started)
        else {
            return;
        };
        callable.is_started = true;
        let has_object = callable.owner.is_some();
        let written = self.function_syntax(declaration);
        let Function {
            ref parameters,
            result,
            span,
            ..
        } = self.cx.module.functions[id];
        let mut variables = parameters.clone().into_iter();
        let outer = self.enter(space);
        if result != Type::Void && !self.require_complete(result, span) {
            self.cx.module.functions[id].result = Type::Error;
        }
        self.this = if has_object { variables.next() } else { None };
        let uniforms = match variables.len() < written.parameters.len() {
            true => self.uniform_parameters(written),
            false => Vec::new(),
        };
        self.cx.body.function = Some(id);
        for (name, meaning) in uniforms {
            self.declare(name, meaning);
        }
        for variable in variables {
            let Variable {
                name: symbol,
                span,
                ty,
                ..
            } = self.cx.module.variables[variable];
            if !self.require_complete(ty, span) {
                self.cx.module.variables[variable].ty = Type::Error;
            }
            self.declare(Name { symbol, span }, Meaning::Variable(variable));
        }
        if let Some(body) = written.body {
            function_body(self, id, body);
        }
        self.leave(outer);
    }

    fn uniform_parameters(&mut self, entry: &hlsl::Function) -> Vec<(Name, Meaning)> {
        let mut found = Vec::new();
        for written in &self.cx.syntax[entry.parameters] {
            let declared = self.resolve(written.ty);
            let declared = self.with_sizes(declared, written.declarator.sizes);
            if self.is_uniform_parameter(
                self.words(self.cx.syntax[written.ty].qualifiers),
                declared.ty,
            ) {
                let mut attributes =
                    self.qualified_attributes(written.attributes, written.ty, Site::Global);
                self.annotate(
                    written.declarator.annotations,
                    Site::Global,
                    &mut attributes,
                );
                attributes.decorations.remove(Kind::Location);
                let name = written.declarator.name;
                found.push((name, self.uniform(name, declared, attributes)));
            }
        }
        found
    }
}
