//! Makes a module legal, smaller or fit for wgpu. Nothing runs where it is not needed.
//!
//! Each pass is a file whose header tells what it needs and what it leaves. All take time and
//! memory in proportion to the function's size, and those that add code draw on one budget.

mod common_subexpressions;
mod dead_code;
mod dead_stores;
mod flatten_branches;
mod fold;
mod inline;
mod legalize;
mod localize_globals;
mod merge_returns;
mod optimize;
mod pipeline;
mod promote_locals;
mod shorten_exits;
mod split_aggregates;
mod support;
mod unroll;
mod wgpu;

use crate::diagnostic::Diagnostics;
use crate::ir::Module;
use crate::options::{Optimize, Options, Target};
use crate::source::Names;
use pipeline::Pipeline;

/// Leaves a legal module, unless it reports an error.
pub(crate) fn run(
    module: &mut Module,
    options: &Options,
    names: &mut Names,
    diagnostics: &mut Diagnostics,
) {
    if !module.needs_legalizing
        && options.optimize == Optimize::None
        && options.target != Target::Wgpu
    {
        return;
    }
    let mut pipeline = Pipeline::new(module, options, names);
    if pipeline.context.module.needs_legalizing {
        legalize::run(&mut pipeline, diagnostics);
    }
    if options.optimize != Optimize::None && !diagnostics.has_errors() {
        optimize::run(&mut pipeline, options.optimize);
    }
    if options.target == Target::Wgpu && !diagnostics.has_errors() {
        wgpu::run(&mut pipeline, diagnostics);
    }
}
