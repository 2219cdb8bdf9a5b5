//! Leaves out what was declared in case the entry point needs it. Much of it would ask for a
//! capability or change how the stage runs, and some belongs to another stage of the same file.

use ::spirv::{BuiltIn, Dim, ExecutionMode, Op as Spv, StorageClass};

use super::Binder;
use crate::ir::{GlobalId, Op};
use crate::options::{Language, Stage};
use crate::tree::{Decoration, Storage, Type, VariableId};
use crate::uses::How;

/// The outputs that come with a mode, which promises that they are written.
const MODES: [(BuiltIn, ExecutionMode); 2] = [
    (BuiltIn::FragDepth, ExecutionMode::DepthReplacing),
    (
        BuiltIn::FragStencilRefEXT,
        ExecutionMode::StencilRefReplacingEXT,
    ),
];

pub(super) fn drop(binder: &mut Binder, how: &[How]) {
    let is_hlsl = binder.tree.language == Language::Hlsl;
    let (mut rest, mut ordered) = (binder.globals, Vec::new());
    while let [(id, global), ref more @ ..] = *rest {
        rest = more;
        match binder.tree.variables[id].storage {
            Storage::Global(StorageClass::Input) => built_in(binder, id, global),
            // HLSL's are the entry function's own results.
            Storage::Global(StorageClass::Output) if !is_hlsl => built_in(binder, id, global),
            Storage::Resource if is_hlsl => {
                if binder.has(id, Decoration::RasterOrdered) {
                    ordered.push((id, global));
                }
                implied_descriptors(binder, id, global, how[id.index()]);
                resource_of_other_stage(binder, id, global);
            }
            _ => {}
        }
    }
    if let [(first, _), ..] = *ordered
        && !ordered
            .iter()
            .any(|&(_, global)| binder.uses[global].is_used())
    {
        interlock(binder, first);
    }
}

fn built_in(binder: &mut Binder, id: VariableId, global: GlobalId) {
    if !binder.uses[global].is_used()
        && let Some(built_in) = binder.tree.variables[id].decorations.built_in()
    {
        binder.ir.globals[global].keep = false;
        if let Some(&(_, mode)) = MODES.iter().find(|row| row.0 == built_in) {
            drop_mode(binder, mode);
        }
    }
}

/// Counters and views of a heap exist only if they are used.
fn implied_descriptors(binder: &mut Binder, id: VariableId, global: GlobalId, how: How) {
    let is_unused_view =
        !how.has(How::MENTIONED | How::COUNTED) && binder.has(id, Decoration::Heap);
    let needs_counter = how.has(How::COUNTED)
        || !is_unused_view
            && binder
                .tree
                .types
                .has_own_counter(binder.tree.variables[id].ty);
    if !needs_counter && let Some(counter) = binder.tree.variables[id].counter.take() {
        binder.ir.globals[global].counter = None;
        binder.tree.variables[counter].storage = Storage::Dropped;
    }
    if is_unused_view {
        binder.tree.variables[id].storage = Storage::Dropped;
    }
}

/// It stays in the interface, but not in the module, whose capabilities it would add to.
fn resource_of_other_stage(binder: &mut Binder, id: VariableId, global: GlobalId) {
    let tree = &*binder.tree;
    let is_foreign = match tree.types.innermost(tree.variables[id].ty) {
        Type::AccelerationStructure => tree.stage < Stage::RayGeneration,
        Type::Image(image) => {
            tree.types.images[image].dim == Dim::DimSubpassData && tree.stage != Stage::Fragment
        }
        _ => false,
    };
    if is_foreign && !binder.options.keep_bindings && !binder.uses[global].is_used() {
        binder.ir.globals[global].keep = false;
    }
}

/// Linking encloses a pixel shader in one if any `RasterizerOrdered` resource is declared.
fn interlock(binder: &mut Binder, first: VariableId) {
    // All that linking added stands at the first such resource.
    let span = binder.tree.variables[first].span;
    if let Some(mode) = binder.tree.modes.iter().find(|mode| mode.span == span) {
        drop_mode(binder, mode.kind);
    }
    let body = &mut binder.ir.functions[binder.ir.entry.function].body;
    for inst in body.ids() {
        if let Op::Core(Spv::BeginInvocationInterlockEXT | Spv::EndInvocationInterlockEXT) =
            body[inst].op
            && body[inst].span == span
        {
            body[inst].op = Op::Nop;
        }
    }
}

fn drop_mode(binder: &mut Binder, mode: ExecutionMode) {
    let modes = binder.ir.entry.modes;
    binder.ir.entry.modes = binder.ir.decorations.without(modes, mode as u32);
    binder.tree.modes.retain(|stated| stated.kind != mode);
}
