//! Declares functions and methods.

mod bodies;
pub(super) mod signatures;

use crate::check::hlsl::attributes::Needs;
use crate::check::hlsl::functions::signatures::Signature;
use crate::check::hlsl::names::{Binding, Meaning, SpaceId};
use crate::check::hlsl::templates::{Instance, TemplateId};
use crate::check::hlsl::{Checker, messages};
use crate::check::messages as shared;
use crate::source::{Span, Symbol};
use crate::syntax::hlsl::{self, DeclarationKind};
use crate::syntax::{self, DeclarationId, Name};
use crate::tree::{Direction, Function, FunctionId, Opcode, Storage, StructId, Type, Variable};

/// One of the things that a function's name stands for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Candidate {
    Function(FunctionId),
    Template(TemplateId),
}

/// What HLSL knows of a function beside its [`Function`].
pub(crate) struct Callable {
    /// The struct of a method that has an object, which is its function's first parameter.
    pub(crate) owner: Option<StructId>,
    pub(crate) is_const: bool,
    /// Without the object.
    pub(crate) parameters: Vec<Parameter>,
    pub(crate) result_brand: Option<SpaceId>,
    pub(crate) definition: Option<Definition>,
    /// Whether the check of its body has begun.
    pub(crate) is_started: bool,
    pub(crate) instance: Option<Instance>,
    /// Of a function that stands for one SPIR-V instruction.
    pub(crate) instruction: Option<Opcode>,
    pub(crate) needs: Needs,
}

#[derive(Clone, Copy)]
pub(crate) struct Parameter {
    pub(crate) ty: Type,
    pub(crate) brand: Option<SpaceId>,
    pub(crate) direction: Direction,
    /// Checked anew for each call, in this space.
    pub(crate) default: Option<(syntax::ExprId, SpaceId)>,
    /// Whether an instruction takes it as a literal.
    pub(crate) is_literal: bool,
}

/// A body that is still syntax, and the space in which it is to be checked.
#[derive(Clone, Copy)]
pub(crate) struct Definition {
    pub(crate) declaration: DeclarationId,
    pub(crate) space: SpaceId,
}

/// The bodies that are yet to be checked.
#[derive(Default)]
pub(crate) struct Backlog {
    /// How many struct definitions enclose this point.
    pub(crate) open_records: u32,
    /// Those of the methods of these structs.
    pub(crate) methods: Vec<FunctionId>,
    /// Those that a template gives, with the call that asked for them.
    pub(crate) demanded: Vec<(FunctionId, Span)>,
}

impl<'a> Checker<'a> {
    pub(crate) fn function_syntax(&self, id: DeclarationId) -> &'a hlsl::Function {
        match &self.cx.syntax.hlsl(id).kind {
            DeclarationKind::Function(function) => function,
            _ => unreachable!("only functions are called"),
        }
    }

    pub(crate) fn callable(&self, id: FunctionId) -> &Callable {
        &self.callables[&id]
    }

    /// The last function of this name that has a body, wherever it stands in the file.
    pub(crate) fn last_definition(&self, name: Symbol) -> Option<FunctionId> {
        match self
            .spaces
            .find(self.space, name)
            .map(|(binding, _)| binding.meaning)
        {
            Some(Meaning::Functions(set)) => {
                self.overloads[set]
                    .iter()
                    .rev()
                    .find_map(|&candidate| match candidate {
                        Candidate::Function(id) if self.callables[&id].definition.is_some() => {
                            Some(id)
                        }
                        _ => None,
                    })
            }
            _ => None,
        }
    }

    pub(crate) fn callable_mut(&mut self, id: FunctionId) -> &mut Callable {
        self.callables
            .get_mut(&id)
            .expect("every function is callable")
    }

    pub(crate) fn function(&mut self, declaration: DeclarationId) {
        let written = self.function_syntax(declaration);
        if self.is_in_function() {
            // A prototype in a function is that of a function of the namespace.
            let outer = self.enter(self.spaces.namespace_around(self.space));
            self.function_in(self.space, declaration);
            return self.leave(outer);
        } else if written.owner.is_empty() {
            return self.function_in(self.space, declaration);
        }
        if let Some(home) = self.find_space(written.owner) {
            let space = self.space_outside(home);
            let outer = self.enter(space);
            self.function_in(home, declaration);
            self.leave(outer);
        }
    }

    /// Reports a function that no call could use as it is meant.
    fn check_form(&mut self, written: &hlsl::Function) {
        let Name { symbol, span } = written.name;
        if self.cx.text(symbol) == "operator=" {
            self.cx.report(messages::overloaded_assignment(span));
        }
        // A later declaration may add defaults before those of an earlier one.
        if self.declared_here(symbol).is_some() || !written.owner.is_empty() {
            return;
        }
        let mut has_default = false;
        for parameter in &self.cx.syntax[written.parameters] {
            let declarator = &parameter.declarator;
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
        self.check_form(written);
        let whole = self.qualified(home, written.name.symbol);
        let is_entry = whole == self.entry.name && self.spaces[home].record.is_none();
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
                self.add_overload(written.name, Candidate::Function(id));
                id
            }
        };
        if is_entry {
            self.entry.declarations.push((id, declaration, self.space));
        }
        if written.body.is_none() {
            return;
        }
        let space = self.space;
        self.callable_mut(id).definition = Some(Definition { declaration, space });
        match self.spaces[space].is_in_template {
            true => {}
            false if self.functions.open_records > 0 => self.functions.methods.push(id),
            false => self.check_body(id),
        }
    }

    pub(crate) fn add_function(
        &mut self,
        name: Symbol,
        signature: Signature,
        span: Span,
    ) -> FunctionId {
        let mut parameters = Vec::with_capacity(signature.variables.len() + 1);
        if let Some(owner) = signature.callable.owner {
            let this = Variable::new(
                Symbol::OBJECT,
                Type::Struct(owner),
                Storage::Parameter(Direction::InOut),
                span,
            );
            parameters.push(self.cx.module.variables.push(this));
        }
        for (variable, parameter) in signature
            .variables
            .into_iter()
            .zip(&signature.callable.parameters)
        {
            let id = self.cx.module.variables.push(variable);
            self.brand_variable(id, parameter.brand);
            parameters.push(id);
        }
        let id = self.cx.module.functions.push(Function {
            result_decorations: signature.result_decorations,
            control: signature.control,
            ..Function::new(name, parameters, signature.result, span)
        });
        self.callables.insert(id, signature.callable);
        id
    }

    pub(crate) fn add_overload(&mut self, name: Name, candidate: Candidate) {
        match self.declared_here(name.symbol) {
            Some(Binding {
                meaning: Meaning::Functions(set),
                ..
            }) => self.overloads[set].push(candidate),
            _ => {
                let set = self.overloads.push(vec![candidate]);
                self.declare(name, Meaning::Functions(set));
            }
        }
    }

    fn earlier_declaration(
        &self,
        home: SpaceId,
        name: Symbol,
        signature: &Signature,
    ) -> Option<FunctionId> {
        let Meaning::Functions(set) = self.spaces.own(home, name)?.meaning else {
            return None;
        };
        // Conversions differ in their results alone.
        let result = (name == Symbol::OPERATOR).then_some(signature.result);
        self.overloads[set]
            .iter()
            .find_map(|&candidate| match candidate {
                Candidate::Function(id)
                    if self.callables[&id].takes_the_same(&signature.callable) =>
                {
                    result
                        .is_none_or(|result| result == self.cx.module.functions[id].result)
                        .then_some(id)
                }
                _ => None,
            })
    }

    /// Adds what a later declaration says. `false` if it contradicts the earlier one.
    pub(crate) fn redeclare(
        &mut self,
        id: FunctionId,
        later: Signature,
        written: &hlsl::Function,
    ) -> bool {
        let Function {
            name,
            span: first,
            result,
            ..
        } = self.cx.module.functions[id];
        let span = written.name.span;
        if written.body.is_some() && self.callables[&id].definition.is_some() {
            self.cx
                .report(shared::redefined(self.cx.text(name), span, first));
            return false;
        } else if result != later.result && !result.is_error() && !later.result.is_error() {
            self.cx
                .report(messages::result_differs(self.cx.text(name), span, first));
            return false;
        }
        for (known, later) in self
            .callable_mut(id)
            .parameters
            .iter_mut()
            .zip(&later.callable.parameters)
        {
            known.default = known.default.or(later.default);
        }
        if written.body.is_some() {
            self.adopt_names(id, later, span);
        }
        true
    }

    /// Gives a function the names and decorations of its definition.
    pub(crate) fn adopt_names(&mut self, id: FunctionId, definition: Signature, span: Span) {
        let function = &mut self.cx.module.functions[id];
        function.span = span;
        function.control |= definition.control;
        for &decoration in definition.result_decorations.as_slice() {
            function.result_decorations.add(decoration);
        }
        for (&known, variable) in function
            .parameters
            .iter()
            .rev()
            .zip(definition.variables.into_iter().rev())
        {
            let known = &mut self.cx.module.variables[known];
            *known = Variable {
                storage: known.storage,
                ..variable
            };
        }
    }
}

impl Callable {
    pub(crate) fn takes_the_same(&self, other: &Self) -> bool {
        let key = |parameter: &Parameter| {
            (
                parameter.ty,
                parameter.brand,
                parameter.direction == Direction::In,
            )
        };
        self.is_const == other.is_const
            && self
                .parameters
                .iter()
                .map(key)
                .eq(other.parameters.iter().map(key))
    }
}
