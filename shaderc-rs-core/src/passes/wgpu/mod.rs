//! Brings a module into the part of SPIR-V that wgpu reads rightly, or says why it cannot be.
//!
//! wgpu translates SPIR-V with naga, which refuses some of it and misreads some more.
//! `docs/wgpu-target.md` lists both.

mod arithmetic;
mod attachments;
mod buffers;
mod check;
mod constants;
mod declarations;
mod demote_params;
mod interface;
mod inverse;
pub(crate) mod messages;
mod samplers;
mod signedness;
mod subgroups;
mod switches;
mod texels;

use ::spirv::{BuiltIn, StorageClass};

use super::inline::{self, Policy};
use super::pipeline::{Pass, Pipeline};
use super::support::{Regions, Resources, callees_first};
use super::{dead_code, legalize, localize_globals};
use crate::arena::List;
use crate::diagnostic::Diagnostics;
use crate::ir::{Flags, Function, FunctionId, Module, Op};
use crate::options::Stage;
use crate::source::Names;
use crate::uses::Uses;

/// What `fold` would undo, and so comes after it.
const LAST_PASSES: [(&str, Pass); 7] = [
    ("subgroups", subgroups::run),
    ("texels", texels::run),
    ("arithmetic", arithmetic::run),
    ("signedness", signedness::run),
    ("dead_code", dead_code::run),
    ("demote_params", demote_params::run),
    ("switches", switches::run),
];

/// A texture or sampler that is compared with has a type of its own. So before uses are found,
/// this removes the comparisons that constants rule out.
pub(super) fn settle_comparisons(pipeline: &mut Pipeline, diagnostics: &mut Diagnostics) {
    let module = &*pipeline.context.module;
    let functions = callees_first(module).into_iter();
    let mut insts = functions.flat_map(|id| module.functions[id].body.as_slice());
    if insts.any(|inst| inst.op.row().compares_depth) {
        let entry = module.entry.function;
        inline_and_simplify(pipeline, entry, diagnostics);
    }
}

pub(super) fn run(pipeline: &mut Pipeline, uses: &Uses, diagnostics: &mut Diagnostics) {
    // Whether a shader is taken does not depend on what the optimiser spent or found.
    pipeline.renew();
    let Pipeline { context, names, .. } = pipeline;
    let entry = &context.module.entry;
    if !matches!(
        entry.stage,
        Stage::Vertex | Stage::Fragment | Stage::Compute
    ) {
        return diagnostics.report(messages::stage(entry.span));
    }
    drop_non_uniform(context.module);
    drop_printing(context.module, names, diagnostics);
    constants::freeze_sizes(context.module, names, diagnostics);
    for id in callees_first(context.module) {
        context.with_function(id, attachments::run);
    }
    let users_entry = context.module.entry.function;
    interface::flatten(context.module, names, diagnostics);
    inline_and_simplify(pipeline, users_entry, diagnostics);
    if diagnostics.has_errors() {
        return;
    }

    let Pipeline { context, names, .. } = pipeline;
    report_precise(context.module, diagnostics);
    interface::drop_point_size(context.module, diagnostics);
    samplers::split(context, uses, names, diagnostics);
    buffers::run(context, names, diagnostics);
    if diagnostics.has_errors() {
        return;
    }
    simplify(pipeline);
    constants::compute_refused(&mut pipeline.context);
    for id in callees_first(pipeline.context.module) {
        for (name, pass) in LAST_PASSES {
            pipeline.apply(id, name, pass);
        }
    }
    check::run(pipeline.context.module, pipeline.names, diagnostics);
}

fn inline_and_simplify(pipeline: &mut Pipeline, entry: FunctionId, diagnostics: &mut Diagnostics) {
    let context = &mut pipeline.context;
    let inlined = to_inline(context.module, entry);
    if let Some(call) = inline::run(context, Policy::Only(&inlined)) {
        return diagnostics.report(legalize::messages::too_large(call));
    }
    localize_globals::run(context);
    simplify(pipeline);
}

/// Also without optimisation, so that only what the shader really uses can be refused.
fn simplify(pipeline: &mut Pipeline) {
    pipeline.verify("lowering for wgpu");
    pipeline.context.regions = Regions::new(pipeline.context.module);
    for id in callees_first(pipeline.context.module) {
        pipeline.settle(id, &[]);
    }
}

/// naga ignores `NoContraction`, and WGSL has nothing like it.
fn report_precise(module: &Module, diagnostics: &mut Diagnostics) {
    if module.marks.has(Flags::PRECISE) {
        let functions = callees_first(module).into_iter();
        let mut insts = functions.flat_map(|id| module.functions[id].body.as_slice());
        if let Some(first) =
            insts.find(|inst| inst.op.row().contracts && inst.flags.has(Flags::PRECISE))
        {
            diagnostics.report(messages::not_precise(first.span));
        }
    }
}

/// naga finds out for itself which indices are not uniform.
fn drop_non_uniform(module: &mut Module) {
    for id in module.functions.ids() {
        let body = &mut module.functions[id].body;
        for id in body.ids() {
            body[id].flags = body[id].flags.without(Flags::NON_UNIFORM);
        }
    }
}

/// naga's formats are not those of either language, and the results do not depend on printing.
fn drop_printing(module: &mut Module, names: &Names, diagnostics: &mut Diagnostics) {
    for id in callees_first(module) {
        let body = &mut module.functions[id].body;
        for id in body.ids() {
            let inst = &mut body[id];
            if matches!(inst.op, Op::Extended(set, _) if names.text(set) == "NonSemantic.DebugPrintf")
            {
                diagnostics.report(messages::nothing_is_printed(inst.span));
                (inst.op, inst.operands) = (Op::Nop, List::EMPTY);
            }
        }
    }
}

/// The user's entry function, and those that take resources or pointers to more than locals. All,
/// if that is how to learn the size of a point.
fn to_inline(module: &Module, users_entry: FunctionId) -> Vec<bool> {
    if declarations::find_built_in(module, BuiltIn::PointSize).is_some() {
        return vec![true; module.functions.len()];
    }
    let takes_resource = |function: &Function| {
        let mut types = function.params_at(0).map(|param| function.body[param].ty);
        types.any(|ty| {
            Resources::is_resource(module, ty)
                && module.types.class(ty) != Some(StorageClass::Function)
        })
    };
    let mut flags: Vec<_> = module
        .functions
        .as_slice()
        .iter()
        .map(takes_resource)
        .collect();
    flags[users_entry.index()] = true;
    flags
}

#[cfg(test)]
super::text_tests::text_tests! {
    arithmetic: arithmetic::run,
    attachments: attachments::run,
    buffers => |it| buffers::run(&mut it.context, it.names, &mut Diagnostics::default()),
    constants => |it| constants::compute_refused(&mut it.context),
    demote_params: demote_params::run,
    interface => |it| interface::flatten(it.context.module, it.names, &mut Diagnostics::default()),
    samplers => |it| {
        let uses = crate::uses::find(it.context.module);
        samplers::split(&mut it.context, &uses, it.names, &mut Diagnostics::default())
    },
    signedness: signedness::run,
    subgroups: subgroups::run,
    switches: switches::run,
    texels: texels::run,
}
