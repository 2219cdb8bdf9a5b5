//! The order of the passes for `optimize = "performance"` and `"size"`.

use ::spirv::StorageClass;

use super::inline::{self, Policy};
use super::pipeline::Pass;
use super::support::callees_first;
use super::{Pipeline, dead_code, dead_stores, flatten_branches, hoist, input_copies};
use super::{localize_globals, merge_stores, narrow_products, shorten_constants, shorten_exits};
use super::{unroll, whole_inputs};
use crate::ir::{FunctionId, Module};
use crate::options::{Optimize, Options, Target};

const FURTHER_PASSES: [(&str, Pass); 5] = [
    ("shorten_exits", shorten_exits::run),
    ("flatten_branches", flatten_branches::run),
    ("dead_stores", dead_stores::run),
    ("merge_stores", merge_stores::run),
    ("input_copies", input_copies::run),
];

pub(super) fn run(pipeline: &mut Pipeline, options: &Options) {
    if !options.keep_bindings {
        release_resources(pipeline.context.module);
    }
    let goal = options.optimize;
    let limit = if goal == Optimize::Size { 12 } else { 48 };
    inline::run(&mut pipeline.context, Policy::UpTo(limit));
    localize_globals::run(&mut pipeline.context);
    pipeline.verify("inlining");
    let functions = callees_first(pipeline.context.module);
    for &id in &functions {
        optimize_function(pipeline, id, goal);
        let context = &mut pipeline.context;
        if id != context.module.entry.function {
            context.calls.learn(context.module, &context.regions, id);
        }
    }
    // These only save words, which are not what wgpu gives its driver.
    if options.target != Target::Wgpu {
        for id in functions {
            if pipeline.apply(id, "narrow_products", narrow_products::run) {
                pipeline.apply(id, "dead_code", dead_code::run);
            }
        }
        shorten_constants::run(pipeline.context.module);
        pipeline.verify("shorten_constants");
    }
}

fn optimize_function(pipeline: &mut Pipeline, id: FunctionId, goal: Optimize) {
    pipeline.apply(id, "whole_inputs", whole_inputs::run);
    pipeline.settle(id, &FURTHER_PASSES);
    for _ in 0..unroll::MAX_DEPTH {
        if goal == Optimize::Size || !pipeline.apply(id, "unroll", unroll::marked) {
            break;
        }
        pipeline.settle(id, &FURTHER_PASSES);
    }
    if pipeline.apply(id, "hoist", hoist::run)
        && pipeline.apply(id, "flatten_branches", flatten_branches::run)
    {
        pipeline.settle(id, &FURTHER_PASSES);
    }
}

/// Lets the writer leave out the resources that nothing uses.
fn release_resources(module: &mut Module) {
    for id in module.globals.ids() {
        let global = &mut module.globals[id];
        global.keep &= matches!(global.class, StorageClass::Input | StorageClass::Output);
    }
}
