//! Functions and methods: their signatures, and when each body is checked.

mod bodies;
mod declare;
mod signatures;

use std::collections::VecDeque;
use std::ops::Index;

use super::Checker;
use super::names::{Argument, Candidate, Meaning, View};
use super::needs::Needs;
use crate::check::hlsl::numeric_names::Alias;
use crate::source::{Span, Symbol};
use crate::syntax::hlsl::{self, DeclarationKind};
use crate::syntax::{self, DeclarationId, Name};
use crate::tree::{Direction, ExprId, Few, FunctionId, Opcode, StructId, Type};

pub(super) struct Functions {
    /// In step with the module's functions.
    callables: Vec<Callable>,
    /// The bodies that are yet to be checked, each with the place that asks for it.
    waiting: VecDeque<(FunctionId, Span)>,
    /// Whether the last declaration of the file has been seen.
    are_declared: bool,
}

/// What HLSL knows of a function beside its [`crate::tree::Function`].
pub(crate) struct Callable {
    /// The struct of a method that has an object, which is its function's first parameter.
    pub(crate) owner: Option<StructId>,
    pub(crate) is_const: bool,
    /// Without the object.
    pub(crate) parameters: Few<Parameter>,
    pub(crate) result_alias: Option<Alias>,
    /// Of a function that stands for one SPIR-V instruction.
    pub(crate) instruction: Option<Opcode>,
    pub(crate) needs: Needs,
    definition: Option<Definition>,
    /// Whether the check of its body has begun.
    is_started: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Parameter {
    pub(crate) ty: Type,
    pub(crate) alias: Option<Alias>,
    pub(crate) direction: Direction,
    /// Checked anew for each call, from this point of view.
    pub(crate) default: Option<(syntax::ExprId, View)>,
    /// Whether an instruction takes it as a literal.
    pub(crate) is_literal: bool,
    /// Whether its type follows from the arguments of a template.
    is_dependent: bool,
}

/// A body that is still syntax.
#[derive(Clone, Copy)]
pub(crate) struct Definition {
    pub(crate) declaration: DeclarationId,
    pub(crate) view: View,
}

/// A call, checked but for the choice of its function.
#[derive(Clone, Copy)]
pub(crate) struct Call<'c> {
    pub(crate) name: Name,
    /// What stands between `<` and `>`.
    pub(crate) explicit: Option<&'c [Argument]>,
    /// What a method would be called on.
    pub(crate) object: Option<ExprId>,
    pub(crate) arguments: &'c [ExprId],
    pub(crate) span: Span,
}

/// The arguments of a call with its object before them.
pub(super) fn with_first(object: ExprId, arguments: &[ExprId]) -> Few<ExprId> {
    let (mut all, mut rest) = (Few::One([object]), arguments);
    while let [argument, others @ ..] = rest {
        all.push(*argument);
        rest = others;
    }
    all
}

impl Functions {
    pub(super) fn with_capacity(count: usize) -> Self {
        Self {
            callables: Vec::with_capacity(count),
            waiting: VecDeque::with_capacity(count),
            are_declared: false,
        }
    }
}

impl Index<FunctionId> for Functions {
    type Output = Callable;

    #[inline(always)]
    fn index(&self, id: FunctionId) -> &Callable {
        &self.callables.as_slice()[id.index()]
    }
}

impl Callable {
    pub(crate) fn definition(&self) -> Option<Definition> {
        self.definition
    }

    pub(crate) fn takes_the_same(&self, other: &Self) -> bool {
        let key = |parameter: &Parameter| {
            (
                parameter.ty,
                parameter.alias,
                parameter.direction == Direction::In,
                parameter.direction == Direction::Out,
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

impl<'a> Checker<'a> {
    pub(super) fn function_syntax(&self, id: DeclarationId) -> &'a hlsl::Function {
        match &self.cx.syntax.hlsl(id).kind {
            DeclarationKind::Function(function) => function,
            _ => unreachable!("only functions are called"),
        }
    }

    fn callable_mut(&mut self, id: FunctionId) -> &mut Callable {
        &mut self.functions.callables[id.index()]
    }

    /// The last function of this name that has a body, wherever it stands in the file.
    pub(super) fn last_definition(&self, name: Symbol) -> Option<FunctionId> {
        let overloads = self.lookup.overloads_anywhere(name);
        overloads
            .iter()
            .rev()
            .find_map(|found| match found.meaning {
                Meaning::Function(Candidate::Function(id)) => {
                    self.functions[id].definition.map(|_| id)
                }
                _ => None,
            })
    }
}
