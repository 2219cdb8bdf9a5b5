//! The order of the passes for `optimize = "performance"` and `"size"`.

use ::spirv::StorageClass;

use super::inline::{self, Policy};
use super::pipeline::Pass;
use super::support::{Context, callees_first};
use super::{Pipeline, dead_stores, flatten_branches, localize_globals, shorten_exits, unroll};
use crate::ir::Module;
use crate::options::{Optimize, Options};

const FURTHER_PASSES: [(&str, Pass); 3] = [
    ("shorten_exits", shorten_exits::run),
    ("flatten_branches", flatten_branches::run),
    ("dead_stores", dead_stores::run),
];

pub(super) fn run(pipeline: &mut Pipeline, options: &Options) {
    if !options.keep_bindings {
        release_resources(pipeline.context.module);
    }
    let goal = options.optimize;
    let limit = if goal == Optimize::Size { 12 } else { 96 };
    inline::run(&mut pipeline.context, Policy::UpTo(limit));
    localize_globals::run(&mut pipeline.context);
    pipeline.verify("inlining");
    for id in callees_first(pipeline.context.module) {
        pipeline.settle(id, &FURTHER_PASSES);
        for _ in 0..unroll::MAX_DEPTH {
            if goal == Optimize::Size || !pipeline.apply(id, "unroll", unroll::marked) {
                break;
            }
            pipeline.settle(id, &FURTHER_PASSES);
        }
        let Context {
            module,
            regions,
            calls,
            ..
        } = &mut pipeline.context;
        calls.learn(module, regions, id);
    }
}

/// Lets the writer leave out the resources that nothing uses.
fn release_resources(module: &mut Module) {
    for id in module.globals.ids() {
        let global = &mut module.globals[id];
        global.keep &= matches!(global.class, StorageClass::Input | StorageClass::Output);
    }
}
