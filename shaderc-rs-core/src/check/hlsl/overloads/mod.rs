//! Chooses among the user's overloads.

use crate::check::hlsl::functions::Candidate;
use crate::check::hlsl::templates::Argument;
use crate::check::hlsl::{Checker, messages};
use crate::check::messages::{self as shared, Misfit, MisfitReason};
use crate::check::overload::Cost;
use crate::source::Span;
use crate::syntax::Name;
use crate::tree::{Direction, ExprId, FunctionId, Type};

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

#[derive(Clone, Copy)]
pub(crate) enum Choice {
    NoneFits,
    Best(FunctionId, Rank),
    Ambiguous(FunctionId, FunctionId),
}

/// How well a function fits. Less is better, and each field only settles ties in those above it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank {
    /// DXC adds up the costs of all arguments.
    conversions: u64,
    /// How many arguments differ from their parameters in their brands.
    other_brands: usize,
    has_other_constness: bool,
    /// Of a template: how little its parameters say of their types.
    generality: Option<std::cmp::Reverse<usize>>,
}

impl Choice {
    pub(crate) fn is_exact(self) -> bool {
        matches!(self, Self::Best(_, rank) if rank.conversions == 0)
    }
}

impl Checker<'_> {
    pub(crate) fn call_overloads(&mut self, call: &Call, candidates: &[Candidate]) -> ExprId {
        let choice = self.choose(call, candidates);
        self.call_chosen(call, choice, candidates)
    }

    pub(crate) fn choose(&mut self, call: &Call, candidates: &[Candidate]) -> Choice {
        let mut best: Option<(FunctionId, Rank)> = None;
        let mut rival = None;
        for &candidate in candidates {
            let Some(function) = self.function_for(call, candidate) else {
                continue;
            };
            let Ok(mut rank) = self.rank(call, function) else {
                continue;
            };
            if let Candidate::Template(template) = candidate {
                rank.generality = Some(std::cmp::Reverse(self.specificity_of_function(template)));
            }
            match best {
                Some((_, least)) if least < rank => {}
                Some((known, least)) if least == rank => {
                    if !self.are_one_instance(known, function) {
                        rival = Some(function);
                    }
                }
                _ => (best, rival) = (Some((function, rank)), None),
            }
        }
        match (best, rival) {
            (None, _) => Choice::NoneFits,
            (Some((function, rank)), None) => Choice::Best(function, rank),
            (Some((function, _)), Some(rival)) => Choice::Ambiguous(function, rival),
        }
    }

    fn function_for(&mut self, call: &Call, candidate: Candidate) -> Option<FunctionId> {
        match candidate {
            Candidate::Function(function) => call.explicit.is_none().then_some(function),
            Candidate::Template(template) => self.function_instance_for(template, call),
        }
    }

    fn rank(&self, call: &Call, function: FunctionId) -> Result<Rank, MisfitReason> {
        let callable = &self.callables[&function];
        let parameters = callable.parameters.as_slice();
        let given = call.arguments.len();
        if given > parameters.len()
            || parameters[given..]
                .iter()
                .any(|rest| rest.default.is_none())
        {
            return Err(MisfitReason::Count(parameters.len()));
        }
        let mut rank = Rank {
            conversions: 0,
            other_brands: 0,
            has_other_constness: match (callable.owner, call.object) {
                (Some(_), Some(object)) => callable.is_const != self.cx.obstacle(object).is_some(),
                _ => false,
            },
            generality: None,
        };
        for (position, parameter) in parameters[..given].iter().enumerate() {
            let argument = call.arguments[position];
            let Some(cost) =
                self.passing_cost(self.cx.ty(argument), parameter.ty, parameter.direction)
            else {
                return Err(MisfitReason::Argument(position, self.spell(parameter.ty)));
            };
            rank.conversions += u64::from(cost.0);
            rank.other_brands += usize::from(self.brand_of(argument) != parameter.brand);
        }
        Ok(rank)
    }

    fn passing_cost(&self, argument: Type, parameter: Type, direction: Direction) -> Option<Cost> {
        let inward = || self.conversion_cost(argument, parameter);
        match direction {
            Direction::In => inward().or_else(|| self.user_conversion_cost(argument, parameter)),
            // The base of an object is a place too.
            _ if matches!(argument, Type::Struct(_)) => inward(),
            Direction::Out => self.conversion_cost(parameter, argument),
            Direction::InOut => self.conversion_cost(parameter, argument).and(inward()),
            Direction::Reference => inward().filter(|&cost| cost == Cost::EXACT),
        }
    }

    pub(crate) fn call_chosen(
        &mut self,
        call: &Call,
        choice: Choice,
        candidates: &[Candidate],
    ) -> ExprId {
        let problem = match choice {
            Choice::Best(function, _) => {
                return self.call_function(function, call.object, call.arguments, call.span);
            }
            Choice::Ambiguous(first, second) => {
                let signatures = [first, second].map(|function| self.spell_signature(function));
                shared::ambiguous(self.cx.text(call.name.symbol), signatures, call.name.span)
            }
            Choice::NoneFits => {
                let (mut misfits, mut templates) = (Vec::new(), Vec::new());
                for &candidate in candidates {
                    match (self.function_for(call, candidate), candidate) {
                        (Some(function), _) => {
                            misfits.extend(self.rank(call, function).err().map(|reason| Misfit {
                                signature: self.spell_signature(function),
                                reason,
                            }))
                        }
                        (None, Candidate::Template(template)) => templates.push((
                            self.templates[template].name.span,
                            self.unfit_template(template, call),
                        )),
                        (None, Candidate::Function(_)) => {}
                    }
                }
                let types: Vec<_> = call
                    .arguments
                    .iter()
                    .map(|&value| self.spell(self.cx.ty(value)))
                    .collect();
                let problem = shared::no_overload(
                    self.cx.text(call.name.symbol),
                    &types,
                    misfits,
                    call.name.span,
                );
                messages::with_unfit_templates(problem, &templates)
            }
        };
        self.cx.fail(problem)
    }

    fn spell_signature(&self, function: FunctionId) -> String {
        let parameters = self.callables[&function]
            .parameters
            .iter()
            .map(|parameter| {
                let direction = match parameter.direction {
                    Direction::Out => "out ",
                    Direction::InOut => "inout ",
                    Direction::In | Direction::Reference => "",
                };
                [direction, &self.spell(parameter.ty)].concat()
            });
        let name = self.cx.text(self.cx.module.functions[function].name);
        format!("{name}({})", parameters.collect::<Vec<_>>().join(", "))
    }
}
