//! Checks that one set of specialization constants serves all stages.

use super::{Reflected, lint_between, messages};
use crate::diagnostic::Message;
use crate::hash::Map;
use crate::options::Options;
use crate::reflect::SpecializationConstant;

pub(super) fn check(stages: &[Reflected], options: &Options) -> Vec<Message> {
    let (mut first_with_id, mut problems) = (Map::default(), Vec::new());
    for stage in stages {
        for constant in &stage.interface.specialization_constants {
            let first = *first_with_id
                .entry(constant.id)
                .or_insert((stage, constant));
            if !are_alike(constant, first.1) {
                let [here, there] = [(stage, constant), first].map(|(stage, it)| {
                    stage.mark(it.span, format!("`{}: {}`", it.name, it.scalar))
                });
                let problem = messages::specialization_conflict(constant.id);
                problems.extend(lint_between(problem, here, there, options));
            }
        }
    }
    problems
}

fn are_alike(one: &SpecializationConstant, other: &SpecializationConstant) -> bool {
    let names = [one, other].map(|it| it.name.replace('_', "").to_lowercase());
    one.scalar == other.scalar && (names[0] == names[1] || names.contains(&String::new()))
}
