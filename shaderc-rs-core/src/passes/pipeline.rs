//! Runs passes, and holds what they share from one to the next.

use super::support::{Budget, Calls, Context, Regions, Resources, has_variables};
use super::{dead_code, fold, promote_locals, split_aggregates};
use crate::ir::{self, Function, FunctionId, Module};
use crate::options::Options;
use crate::source::Names;

/// How many instructions inlining and unrolling may write in all, beyond the module's own.
pub(super) const MAX_GROWTH: usize = 1 << 20;

/// A bound on the rounds for one function, which seldom needs more than three.
const MAX_ROUNDS: usize = 8;

/// Changes a function, and returns whether it did.
pub(super) type Pass = fn(&mut Context, &mut Function) -> bool;

pub(super) struct Pipeline<'a> {
    pub(super) context: Context<'a>,
    pub(super) names: &'a mut Names,
    verifies: bool,
}

impl<'a> Pipeline<'a> {
    pub(super) fn new(module: &'a mut Module, options: &Options, names: &'a mut Names) -> Self {
        let (resources, regions) = (Resources::new(), Regions::new(module));
        let context = Context {
            module,
            resources,
            regions,
            calls: Calls::default(),
            growth: Budget(MAX_GROWTH),
            is_unsettled: false,
        };
        Self {
            context,
            names,
            verifies: options.verify,
        }
    }

    /// Starts on a full budget, and forgets what calls do.
    pub(super) fn renew(&mut self) {
        (self.context.growth, self.context.calls) = (Budget(MAX_GROWTH), Calls::default());
    }

    pub(super) fn apply(&mut self, id: FunctionId, name: &str, pass: Pass) -> bool {
        let changed = self.context.with_function(id, pass);
        if self.verifies {
            let module = &*self.context.module;
            ir::verify_function(module, &module.functions[id], self.names, name);
        }
        changed
    }

    pub(super) fn verify(&self, after: &str) {
        if self.verifies {
            ir::verify(self.context.module, self.names, after);
        }
    }

    /// Simplifies a function, with `further` passes in each round, until one more would find nothing.
    pub(super) fn settle(&mut self, id: FunctionId, further: &[(&str, Pass)]) {
        for _ in 0..MAX_ROUNDS {
            // In a function without variables, only `fold` can leave work for these passes.
            let mut again = self.simplify(id)
                && (self.context.is_unsettled || has_variables(&self.context.module.functions[id]));
            for &(name, pass) in further {
                again |= self.apply(id, name, pass);
            }
            if !again {
                break;
            }
        }
    }

    /// One round of the passes that feed each other.
    pub(super) fn simplify(&mut self, id: FunctionId) -> bool {
        self.apply(id, "split_aggregates", split_aggregates::run)
            | self.apply(id, "promote_locals", promote_locals::run)
            | self.apply(id, "fold", fold::run)
            | self.apply(id, "dead_code", dead_code::run)
    }
}
