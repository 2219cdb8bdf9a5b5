//! The order of the passes for `optimize = "performance"` and `"size"`.

use super::inline::{self, Policy};
use super::support::callees_first;
use super::{Pipeline, dead_stores, flatten_branches, localize_globals, unroll};
use crate::ir::FunctionId;
use crate::options::Optimize;

/// A bound on the rounds for one function, which seldom needs more than three.
const MAX_ROUNDS: usize = 8;

pub(super) fn run(pipeline: &mut Pipeline, goal: Optimize) {
    let limit = if goal == Optimize::Size { 12 } else { 96 };
    inline::run(&mut pipeline.context, Policy::UpTo(limit));
    localize_globals::run(&mut pipeline.context);
    pipeline.verify("inlining");
    for id in callees_first(pipeline.context.module) {
        settle(pipeline, id);
        for _ in 0..unroll::MAX_DEPTH {
            if goal == Optimize::Size || !pipeline.apply(id, "unroll", unroll::marked) {
                break;
            }
            settle(pipeline, id);
        }
    }
}

fn settle(pipeline: &mut Pipeline, id: FunctionId) {
    for _ in 0..MAX_ROUNDS {
        let changed = pipeline.simplify(id)
            | pipeline.apply(id, "flatten_branches", flatten_branches::run)
            | pipeline.apply(id, "dead_stores", dead_stores::run);
        if !changed {
            break;
        }
    }
}
