//! Chooses among the user's overloads.

mod associated;
mod penalty;

use super::functions::Call;
use super::names::{Binding, Candidate, Meaning, TemplateId};
use super::numeric::Step;
use super::{Checker, messages};
use crate::check::messages::{self as shared, Misfit, MisfitReason};
use crate::check::overload::Cost;
use crate::check::place::Obstacle;
use crate::diagnostic::Diagnostic;
use crate::tree::{Direction, ExprId, Few, FunctionId, Type};
use penalty::penalty;

#[derive(Clone, Copy)]
pub(super) enum Choice {
    NoneFits,
    /// With the declaration that gave it, and whether it takes the arguments as they are.
    Best(FunctionId, Binding, bool),
    Ambiguous(FunctionId, FunctionId),
}

/// Why a function does not fit.
enum Mismatch {
    Count,
    /// The position of the first argument that does not convert.
    Argument(usize),
}

/// How well a function fits. Less is better, and each field only settles ties in those above it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// How many `out` parameters get what cannot be written.
    values_for_out: usize,
    /// DXC's measure, added up over the arguments. It has no other.
    penalty: u64,
    /// What glslang or C++ would go by.
    cost: u64,
    other_aliases: usize,
    has_other_constness: bool,
    is_template: bool,
}

fn template_of(overload: &Binding) -> Option<TemplateId> {
    match overload.meaning {
        Meaning::Function(Candidate::Template(template)) => Some(template),
        _ => None,
    }
}

impl Checker<'_> {
    pub(super) fn call_overloads(&mut self, call: &Call, overloads: &[Binding]) -> ExprId {
        let problem = match self.choose(call, overloads) {
            Choice::Best(function, binding, _) => {
                self.lookup.bind_name(&mut self.cx, call.name, &binding);
                return self.call_function(function, call.object, call.arguments, call.span);
            }
            Choice::Ambiguous(first, second) => {
                let signatures = [first, second].map(|function| self.spell_signature(function));
                shared::ambiguous(self.cx.text(call.name.symbol), signatures, call.name.span)
            }
            Choice::NoneFits => self.no_overload(call, overloads),
        };
        if let [only] = overloads {
            self.cx.refer(call.name.span, only.span);
        }
        self.cx.fail(problem)
    }

    pub(super) fn choose(&mut self, call: &Call, overloads: &[Binding]) -> Choice {
        if let [only] = overloads {
            if let Some(function) = self.function_for(call, only)
                && let Ok(rank) = self.rank(call, function, false)
            {
                return Choice::Best(function, *only, rank.cost == 0);
            }
            return Choice::NoneFits;
        }
        let mut fitting: Few<(Rank, FunctionId, &Binding)> = Few::None;
        for binding in overloads {
            if let Some(function) = self.function_for(call, binding)
                && let Ok(mut rank) = self.rank(call, function, true)
            {
                rank.is_template = template_of(binding).is_some();
                fitting.push((rank, function, binding));
            }
        }
        let Some((&(mut rank, mut best, mut binding), others)) = fitting.split_first() else {
            return Choice::NoneFits;
        };
        for &other in others {
            if other.0 < rank || other.0 == rank && self.is_narrower(other.2, binding) {
                (rank, best, binding) = other;
            }
        }
        // Where DXC sees a tie, only a function that needs no real conversion may win.
        let is_evident = rank.cost < Step::Splat.cost().into();
        for &(other_rank, other, rival) in &fitting {
            let is_tie = (other_rank.values_for_out, other_rank.penalty)
                == (rank.values_for_out, rank.penalty);
            if !is_tie || other == best || self.are_one_instance(best, other) {
                continue;
            } else if !is_evident || other_rank == rank && !self.is_narrower(binding, rival) {
                return Choice::Ambiguous(best, other);
            }
            let (what, instead) = (
                "this call, which it finds ambiguous",
                "cast the arguments, or rename an overload",
            );
            self.cx
                .report(messages::glslang_only(what, instead, call.name.span));
        }
        Choice::Best(best, *binding, rank.cost == 0)
    }

    /// Whether both are templates, of which the first is the more special.
    fn is_narrower(&mut self, one: &Binding, other: &Binding) -> bool {
        let templates = template_of(one).zip(template_of(other));
        templates.is_some_and(|(one, other)| self.is_more_special(one, other))
    }

    fn function_for(&mut self, call: &Call, overload: &Binding) -> Option<FunctionId> {
        match overload.meaning {
            Meaning::Function(Candidate::Function(id)) => call.explicit.is_none().then_some(id),
            Meaning::Function(Candidate::Template(id)) => self.function_instance_for(id, call),
            _ => None,
        }
    }

    /// Without rivals, only the cost is worked out.
    fn rank(&self, call: &Call, function: FunctionId, has_rivals: bool) -> Result<Rank, Mismatch> {
        let callable = &self.functions[function];
        let (parameters, given) = (&*callable.parameters, call.arguments.len());
        if given > parameters.len()
            || given < parameters.len()
                && parameters[given..]
                    .iter()
                    .any(|rest| rest.default.is_none())
        {
            return Err(Mismatch::Count);
        }
        let (mut rank, mut position) = (Rank::default(), 0);
        while position < given {
            let (parameter, argument) = (&parameters[position], call.arguments[position]);
            let ty = self.cx.ty(argument);
            if !ty.is(parameter.ty) {
                let Some(cost) = self.passing_cost(ty, parameter.ty, parameter.direction) else {
                    return Err(Mismatch::Argument(position));
                };
                rank.cost += u64::from(cost.0);
            }
            position += 1;
            if !has_rivals {
                continue;
            }
            if parameter.direction != Direction::Out {
                rank.penalty += penalty(ty, parameter.ty);
            }
            rank.other_aliases +=
                usize::from(self.aliases.of(&self.cx.module, argument) != parameter.alias);
            if parameter.direction != Direction::In {
                rank.penalty += penalty(parameter.ty, ty);
                let is_value = match self.cx.obstacle(argument) {
                    // A resource is passed even if it cannot be assigned to.
                    Some(Obstacle::ReadOnly { .. }) => !self.cx.module.types.summary(ty).has_opaque,
                    obstacle => obstacle.is_some(),
                };
                rank.values_for_out += usize::from(is_value);
            }
        }
        if let (true, Some(_), Some(object)) = (has_rivals, callable.owner, call.object) {
            rank.has_other_constness = callable.is_const != self.cx.obstacle(object).is_some();
        }
        Ok(rank)
    }

    fn passing_cost(&self, argument: Type, parameter: Type, direction: Direction) -> Option<Cost> {
        let inward = || self.conversion_cost(argument, parameter);
        match direction {
            Direction::In => inward().or_else(|| self.user_conversion_cost(argument, parameter)),
            // Going back, one number would fill the whole vector.
            _ if let (Some(given), Some(taken)) = (argument.shape(), parameter.shape())
                && given.components() > taken.components() =>
            {
                None
            }
            // The base of an object is a place too.
            _ if matches!(argument, Type::Struct(_)) => inward(),
            Direction::Out => self
                .conversion_cost(parameter, argument)
                .filter(|_| !matches!(parameter, Type::Enum(..)) || parameter == argument),
            Direction::InOut => self.conversion_cost(parameter, argument).and(inward()),
            Direction::Reference => inward().filter(|&cost| cost == Cost::EXACT),
        }
    }

    fn no_overload(&mut self, call: &Call, overloads: &[Binding]) -> Diagnostic {
        let (mut misfits, mut templates) = (Vec::new(), Vec::new());
        for overload in if self.wants_advice() { overloads } else { &[] } {
            match (self.function_for(call, overload), overload.meaning) {
                (Some(function), _) => misfits.extend(
                    self.rank(call, function, false)
                        .err()
                        .map(|mismatch| self.misfit(function, mismatch)),
                ),
                (None, Meaning::Function(Candidate::Template(template))) => {
                    templates.push((overload.span, self.unfit_template(template, call)));
                }
                (None, _) => {}
            }
        }
        let types = call
            .arguments
            .iter()
            .map(|&value| self.spell(self.cx.ty(value)));
        let (name, types) = (self.cx.text(call.name.symbol), types.collect::<Vec<_>>());
        let problem = shared::no_overload(name, &types, misfits, call.name.span);
        messages::with_unfit_templates(problem, &templates)
    }

    fn misfit(&self, function: FunctionId, mismatch: Mismatch) -> Misfit {
        let parameters = &self.functions[function].parameters;
        Misfit {
            signature: self.spell_signature(function),
            reason: match mismatch {
                Mismatch::Count => MisfitReason::Count(parameters.len()),
                Mismatch::Argument(position) => {
                    MisfitReason::Argument(position, self.spell(parameters[position].ty))
                }
            },
        }
    }

    fn spell_signature(&self, function: FunctionId) -> String {
        let parameters = self.functions[function].parameters.iter().map(|parameter| {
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
