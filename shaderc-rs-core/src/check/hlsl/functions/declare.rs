//! Declares functions and methods.

use super::Definition;
use super::signatures::Signature;
use crate::check::hlsl::names::{Candidate, Meaning, SpaceId, SpaceKind};
use crate::check::hlsl::{Checker, messages};
use crate::check::messages as shared;
use crate::source::{Span, Symbol};
use crate::syntax::hlsl;
use crate::syntax::{DeclarationId, Name};
use crate::tree::{Direction, Function, FunctionId, Storage, Type, Variable};

impl Checker<'_> {
    pub(crate) fn function(&mut self, declaration: DeclarationId) {
        let (written, here) = (self.function_syntax(declaration), self.lookup.space());
        if self.is_in_function() {
            // A prototype in a function is that of a function of the namespace.
            let home = self.lookup.namespace_around(here);
            let outer = self.enter(self.lookup.inside(home));
            self.function_in(home, declaration);
            self.leave(outer);
            let overloads = self.lookup.functions_of(home, written.name.symbol, true);
            self.import(written.name.symbol, &overloads);
        } else if written.owner.is_empty() {
            self.function_in(here, declaration);
        } else if let Some(home) = self.find_space(written.owner) {
            let outside = self.lookup.space_outside(home);
            let outer = self.enter(self.lookup.inside(outside));
            self.function_in(home, declaration);
            self.leave(outer);
        }
    }

    /// Reports a function that no call could use as it is meant.
    fn check_form(&mut self, home: SpaceId, written: &hlsl::Function) {
        let Name { symbol, span } = written.name;
        if let [
            b'o',
            b'p',
            b'e',
            b'r',
            b'a',
            b't',
            b'o',
            b'r',
            sign,
            rest @ ..,
        ] = self.cx.text(symbol).as_bytes()
            && sign.is_ascii_punctuation()
            && *sign != b'_'
        {
            if (*sign, rest) == (b'=', &[]) {
                self.cx.report(messages::overloaded_assignment(span));
            }
            if self.lookup.record(home).is_none() {
                let (what, instead) = ("an operator outside a struct", "make it a method");
                self.cx.report(messages::glslang_only(what, instead, span));
            }
        }
        // A later declaration may add defaults before those of an earlier one.
        if self.lookup.declared_here(&self.cx, symbol).is_some() || !written.owner.is_empty() {
            return;
        }
        let mut has_default = false;
        for parameter in written.parameters {
            let declarator = &self.cx.syntax[parameter].declarator;
            if has_default && declarator.initializer.is_none() {
                return self
                    .cx
                    .report(messages::default_missing(declarator.name.span));
            }
            has_default = declarator.initializer.is_some();
        }
    }

    /// `home` is the space that the function is a member of.
    fn function_in(&mut self, home: SpaceId, declaration: DeclarationId) {
        let written = self.function_syntax(declaration);
        self.check_form(home, written);
        let whole = self
            .lookup
            .qualified(&mut self.cx, home, written.name.symbol);
        let is_entry = self.entry.is_named(whole) && self.lookup.record(home).is_none();
        let signature = self.signature(declaration, home, is_entry);
        let id = match self.earlier_declaration(home, written.name.symbol, &signature) {
            Some(id) => match self.redeclare(id, signature, written) {
                true => id,
                false => return,
            },
            None if !written.owner.is_empty() => {
                return self.cx.report(messages::undeclared_member(
                    self.cx.text(whole),
                    written.name.span,
                ));
            }
            None => {
                let id = self.add_function(whole, signature, written.name.span);
                self.declare(written.name, Meaning::Function(Candidate::Function(id)));
                id
            }
        };
        if is_entry {
            self.refuse_long_vectors(id);
            self.entry.declare(id, declaration, self.lookup.view());
        }
        if written.body.is_none() {
            return;
        }
        let mut view = self.lookup.view();
        if self.functions[id].parameters.len() < written.parameters.len() {
            view = view.within(self.lookup.add_unnamed(SpaceKind::Other, view.space));
            let outer = self.enter(view);
            self.declare_uniform_parameters(written);
            self.leave(outer);
        }
        self.define_function(id, Definition { declaration, view });
    }

    fn refuse_long_vectors(&mut self, entry: FunctionId) {
        let (module, function) = (&self.cx.module, &self.cx.module.functions[entry]);
        let parameters = function.parameters.iter().map(|&id| &module.variables[id]);
        let mut all = parameters
            .map(|found| (found.ty, found.span))
            .chain([(function.result, function.span)]);
        if let Some((ty, span)) = all.find(|&(ty, _)| module.types.summary(ty).has_long_vector) {
            let (what, wanted) = ("a stage's input or output", "without long vectors");
            self.cx
                .report(messages::wrong_type(what, wanted, &self.spell(ty), span));
        }
    }

    /// The body of an instance is checked only if it is called.
    pub(crate) fn define_function(&mut self, id: FunctionId, definition: Definition) {
        self.callable_mut(id).definition = Some(definition);
        if !self.lookup.is_instance(definition.view.space) {
            let span = self.cx.module.functions[id].span;
            self.functions.waiting.push_back((id, span));
        }
    }

    /// Gives an instance of a template the body of its explicit specialization.
    pub(crate) fn specialize(&mut self, id: FunctionId, signature: Signature, own: Definition) {
        let written = self.function_syntax(own.declaration);
        let instruction = signature.callable.instruction;
        if self.redeclare(id, signature, written) {
            let callable = self.callable_mut(id);
            callable.instruction = instruction.or(callable.instruction);
            match written.body {
                Some(_) => self.define_function(id, own),
                None => callable.definition = None,
            }
        }
    }

    /// Gives an instance of a prototype the body of the template that defines it.
    pub(crate) fn adopt_definition(
        &mut self,
        id: FunctionId,
        home: SpaceId,
        definition: Definition,
    ) {
        let outer = self.enter(definition.view);
        let signature = self.signature(definition.declaration, home, false);
        self.leave(outer);
        let span = self.function_syntax(definition.declaration).name.span;
        self.adopt_names(id, signature, span);
        self.callable_mut(id).definition = Some(definition);
    }

    pub(crate) fn add_function(
        &mut self,
        name: Symbol,
        signature: Signature,
        span: Span,
    ) -> FunctionId {
        let mut parameters = signature.variables;
        if let Some(owner) = signature.callable.owner {
            let storage = Storage::Parameter(Direction::InOut);
            let this = Variable {
                is_const: signature.callable.is_const,
                ..Variable::new(Symbol::OBJECT, Type::Struct(owner), storage, span)
            };
            parameters.insert(0, self.cx.module.variables.push(this));
        }
        let id = self.cx.module.functions.push(Function {
            result_decorations: signature.result_decorations,
            control: signature.control,
            ..Function::new(name, parameters, signature.result, span)
        });
        self.functions.callables.push(signature.callable);
        id
    }

    fn earlier_declaration(
        &self,
        home: SpaceId,
        name: Symbol,
        signature: &Signature,
    ) -> Option<FunctionId> {
        if !self.lookup.is_ever_declared(name) {
            return None;
        }
        // Conversions differ in their results alone.
        let result = (name == Symbol::OPERATOR).then_some(signature.result);
        self.lookup
            .functions_of(home, name, true)
            .iter()
            .find_map(|found| match found.meaning {
                Meaning::Function(Candidate::Function(id))
                    if self.functions[id].takes_the_same(&signature.callable) =>
                {
                    result
                        .is_none_or(|result| result == self.cx.module.functions[id].result)
                        .then_some(id)
                }
                _ => None,
            })
    }

    /// Adds what a later declaration says. `false` if it is to be dropped.
    fn redeclare(&mut self, id: FunctionId, later: Signature, written: &hlsl::Function) -> bool {
        let Function {
            name,
            span: first,
            result,
            ..
        } = self.cx.module.functions[id];
        let span = written.name.span;
        self.cx.redeclare(span, first);
        // What is written for one instance outranks what a template gives it.
        let earlier = self.functions[id]
            .definition
            .filter(|_| written.body.is_some());
        let is_generic = earlier.map(|earlier| self.lookup.is_instance(earlier.view.space));
        if is_generic == Some(false) && self.lookup.is_in_template() {
            return false;
        } else if is_generic == Some(self.lookup.is_in_template()) {
            self.cx
                .report(shared::redefined(self.cx.text(name), span, first));
            return false;
        } else if result != later.result && !result.is_error() && !later.result.is_error() {
            self.cx
                .report(messages::result_differs(self.cx.text(name), span, first));
            return false;
        }
        let mut has_second_default = false;
        for (known, later) in self
            .callable_mut(id)
            .parameters
            .iter_mut()
            .zip(&later.callable.parameters)
        {
            has_second_default |= known.default.is_some() && later.default.is_some();
            known.default = known.default.or(later.default);
        }
        if has_second_default {
            self.cx.report(messages::second_default(span, first));
        }
        if written.body.is_some() {
            self.adopt_names(id, later, span);
        }
        true
    }

    /// Gives a function the names and decorations of its definition.
    fn adopt_names(&mut self, id: FunctionId, definition: Signature, span: Span) {
        let function = &mut self.cx.module.functions[id];
        function.span = span;
        function.control |= definition.control;
        for &decoration in definition.result_decorations.as_slice() {
            function.result_decorations.add(decoration);
        }
        for (&known, later) in function
            .parameters
            .iter()
            .rev()
            .zip(definition.variables.into_iter().rev())
        {
            let variable = self.cx.module.variables[later].clone();
            let known = &mut self.cx.module.variables[known];
            *known = Variable {
                storage: known.storage,
                ..variable
            };
        }
    }
}
