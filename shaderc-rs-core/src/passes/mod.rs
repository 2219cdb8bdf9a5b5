//! Makes a module legal, smaller or fit for wgpu. Nothing runs where it is not needed.
//!
//! Each pass is a file whose header tells what it needs and what it leaves. All take time and
//! memory in proportion to the function's size, and those that add code draw on one budget.

mod dead_code;
mod dead_stores;
mod flatten_branches;
mod fold;
mod hoist;
mod inline;
mod input_copies;
pub(crate) mod legalize;
mod localize_globals;
mod marks;
mod merge_returns;
mod merge_stores;
mod narrow_products;
mod negative_indices;
mod optimize;
mod pipeline;
mod promote_locals;
pub(crate) mod punned_atomics;
mod shorten_constants;
mod shorten_exits;
mod split_aggregates;
mod support;
#[cfg(test)]
mod text_tests;
mod unroll;
pub(crate) mod wgpu;
mod whole_inputs;

use crate::diagnostic::Diagnostics;
use crate::ir::{Flags, Module};
use crate::options::{Optimize, Options, Target};
use crate::source::Names;
use crate::uses::Uses;
use pipeline::Pipeline;

/// Leaves a legal module with its marks in place, unless it reports an error. It does the same at
/// every level of optimisation.
pub(crate) fn legalize(
    module: &mut Module,
    options: &Options,
    names: &mut Names,
    diagnostics: &mut Diagnostics,
) {
    if module.marks.has(Flags::PRECISE) {
        marks::precise::run(module);
    }
    marks::coherent::run(module);
    let is_wgpu = options.target == Target::Wgpu;
    if module.needs_legalizing || is_wgpu {
        let mut pipeline = Pipeline::new(module, options, names);
        if pipeline.context.module.needs_legalizing {
            legalize::run(&mut pipeline, diagnostics);
        }
        if is_wgpu && !diagnostics.has_errors() {
            wgpu::settle_comparisons(&mut pipeline, diagnostics);
        }
    }
    if !diagnostics.has_errors() {
        marks::non_uniform::run(module);
        negative_indices::run(module);
    }
}

/// Whether [`run`] has anything to do.
pub(crate) fn are_wanted(options: &Options) -> bool {
    options.optimize != Optimize::None || options.target == Target::Wgpu
}

/// Optimises a legal module and fits it for wgpu, as far as `options` ask.
pub(crate) fn run(
    module: &mut Module,
    uses: &Uses,
    options: &Options,
    names: &mut Names,
    diagnostics: &mut Diagnostics,
) {
    let mut pipeline = Pipeline::new(module, options, names);
    if options.optimize != Optimize::None {
        optimize::run(&mut pipeline, options);
        negative_indices::run(pipeline.context.module);
    }
    match options.target {
        Target::Wgpu => wgpu::run(&mut pipeline, uses, diagnostics),
        // The optimiser makes access chains of its own.
        _ => marks::non_uniform::run(module),
    }
}

#[cfg(test)]
text_tests::text_tests! {
    dead_code: dead_code::run,
    dead_stores: dead_stores::run,
    flatten_branches: flatten_branches::run,
    fold: fold::run,
    hoist: hoist::run,
    inline => |it| _ = inline::run(&mut it.context, inline::Policy::UpTo(12)),
    input_copies: input_copies::run,
    localize_globals => |it| localize_globals::run(&mut it.context),
    merge_returns => |it| it.context.with_function(it.context.module.entry.function, merge_returns::run),
    merge_stores: merge_stores::run,
    narrow_products: narrow_products::run,
    negative_indices => |it| negative_indices::run(it.context.module),
    promote_locals: promote_locals::run,
    sharing: fold::run,
    shorten_constants => |it| shorten_constants::run(it.context.module),
    shorten_exits: shorten_exits::run,
    split_aggregates: split_aggregates::run,
    unroll: unroll::marked,
    whole_inputs: whole_inputs::run,
}
