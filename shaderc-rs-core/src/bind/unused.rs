//! Leaves out what was declared in case the entry point needs it. Much of it would ask for a
//! capability or change how the stage runs, and some belongs to another stage of the same file.

use ::spirv::{BuiltIn, Dim, ExecutionMode, Op as Spv, StorageClass};

use super::Binder;
use crate::ir::Op;
use crate::options::{Language, Stage};
use crate::tree::{Decoration, Storage, Type};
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
    built_ins(binder);
    if binder.tree.language == Language::Hlsl {
        implied_descriptors(binder, how);
        resources_of_other_stages(binder);
        interlock(binder);
    }
}

fn built_ins(binder: &mut Binder) {
    for &(id, global) in binder.globals {
        let variable = &binder.tree.variables[id];
        let is_optional = match variable.storage {
            Storage::Global(StorageClass::Input) => true,
            // HLSL's are the entry function's own results.
            Storage::Global(StorageClass::Output) => binder.tree.language == Language::Glsl,
            _ => false,
        };
        if is_optional
            && !binder.uses[global].is_used()
            && let Some(built_in) = variable.decorations.built_in()
        {
            binder.ir.globals[global].keep = false;
            if let Some(&(_, mode)) = MODES.iter().find(|row| row.0 == built_in) {
                drop_mode(binder, mode);
            }
        }
    }
}

/// Counters and views of a heap exist only if they are used.
fn implied_descriptors(binder: &mut Binder, how: &[How]) {
    for &(id, global) in binder.globals {
        let variable = &binder.tree.variables[id];
        if variable.storage != Storage::Resource {
            continue;
        }
        let is_unused_view = !how[id.index()].has(How::MENTIONED | How::COUNTED)
            && variable.decorations.as_slice().contains(&Decoration::Heap);
        let needs_counter = how[id.index()].has(How::COUNTED)
            || !is_unused_view && binder.tree.types.has_own_counter(variable.ty);
        if !needs_counter && let Some(counter) = binder.tree.variables[id].counter.take() {
            binder.ir.globals[global].counter = None;
            binder.tree.variables[counter].storage = Storage::Dropped;
        }
        if is_unused_view {
            binder.tree.variables[id].storage = Storage::Dropped;
        }
    }
}

/// They stay in the interface, but not in the module, whose capabilities they would add to.
fn resources_of_other_stages(binder: &mut Binder) {
    let tree = &*binder.tree;
    for &(id, global) in binder.globals {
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
}

/// Linking encloses a pixel shader in one if any `RasterizerOrdered` resource is declared.
fn interlock(binder: &mut Binder) {
    let mut ordered = binder.globals.iter().filter(|&&(id, _)| {
        let decorations = binder.tree.variables[id].decorations.as_slice();
        decorations.contains(&Decoration::RasterOrdered)
    });
    let Some(&(id, global)) = ordered.next() else {
        return;
    };
    if binder.uses[global].is_used() || ordered.any(|&(_, global)| binder.uses[global].is_used()) {
        return;
    }
    // All that linking added stands at the first such resource.
    let span = binder.tree.variables[id].span;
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
