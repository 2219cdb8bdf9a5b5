//! Makes valid SPIR-V of what HLSL allows and Vulkan does not: resources in variables, composites,
//! parameters and results, computed operands where SPIR-V wants constants, and derivatives in
//! stages without them, if they are never reached.
//!
//! No construct is translated as such. The shader is optimised until none is left, and each further
//! step is taken only while some are.

mod addresses;
mod constant_operands;
mod faults;
mod forward_copies;
mod indexed_copies;
mod interpolants;
mod merge_resources;
pub(crate) mod messages;
mod queries;

use super::inline::{self, Policy};
use super::pipeline::{Pass, Pipeline};
use super::support::{Context, callees_first};
use super::{localize_globals, unroll};
use crate::diagnostic::Diagnostics;
use crate::ir::Op;

/// A bound on the rounds between unrollings, which seldom need more than three.
const MAX_ROUNDS: usize = 12;

pub(super) fn run(pipeline: &mut Pipeline, diagnostics: &mut Diagnostics) {
    pipeline.context.module.needs_legalizing = false;
    let involved = involved_functions(&mut pipeline.context);
    let entry = pipeline.context.module.entry.function;
    if !involved[entry.index()] {
        return;
    }
    for policy in [Policy::Only(&involved), Policy::All] {
        if let Some(call) = inline::run(&mut pipeline.context, policy) {
            return diagnostics.report(messages::too_large(call));
        }
        localize_globals::run(&mut pipeline.context);
        pipeline.verify("inlining");
        pipeline.apply(entry, "queries", queries::hoist);
        if settle(pipeline) {
            return;
        }
    }
    for pass in [unroll::marked as Pass, unroll::all, indexed_copies::run] {
        for _ in 0..unroll::MAX_DEPTH {
            if !pipeline.apply(entry, "unrolling", pass) {
                break;
            }
            if settle(pipeline) {
                return;
            }
        }
    }
    for id in callees_first(pipeline.context.module) {
        pipeline.apply(
            id,
            "constant_operands",
            constant_operands::use_computed_offsets,
        );
        faults::report(&mut pipeline.context, id, pipeline.names, diagnostics);
    }
}

/// For each function, whether it or one that it calls is not legal as it stands.
fn involved_functions(context: &mut Context) -> Vec<bool> {
    let mut involved = vec![false; context.module.functions.len()];
    for id in callees_first(context.module) {
        let mut insts = context.module.functions[id].body.as_slice().iter();
        involved[id.index()] = insts
            .any(|inst| matches!(inst.op, Op::Call(callee) if involved[callee.index()]))
            || faults::has_any(context, id);
    }
    involved
}

/// Simplifies the entry function until it is legal or nothing changes. Returns whether it is legal.
fn settle(pipeline: &mut Pipeline) -> bool {
    let entry = pipeline.context.module.entry.function;
    for _ in 0..MAX_ROUNDS {
        let changed = pipeline.simplify(entry);
        if !faults::has_any(&mut pipeline.context, entry) {
            return true;
        }
        let changed = changed
            | pipeline.apply(entry, "forward_copies", forward_copies::run)
            | pipeline.apply(entry, "merge_resources", merge_resources::run)
            | pipeline.apply(entry, "addresses", addresses::run)
            | pipeline.apply(entry, "interpolants", interpolants::run);
        if !changed {
            break;
        }
    }
    false
}

#[cfg(test)]
super::text_tests::text_tests! {
    addresses: addresses::run,
    constant_operands: constant_operands::use_computed_offsets,
    forward_copies: forward_copies::run,
    indexed_copies: indexed_copies::run,
    interpolants: interpolants::run,
    merge_resources: merge_resources::run,
    queries: queries::hoist,
}
