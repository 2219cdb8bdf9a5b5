//! Leaves out the built-ins that the entry point does not use. Some would ask for a capability or
//! change how the stage runs, and some belong to another stage of the same file.

use ::spirv::{BuiltIn, ExecutionMode, StorageClass};

use super::Binder;
use crate::options::Language;
use crate::tree::Storage;

/// The outputs that come with a mode, which promises that they are written.
const MODES: [(BuiltIn, ExecutionMode); 2] = [
    (BuiltIn::FragDepth, ExecutionMode::DepthReplacing),
    (
        BuiltIn::FragStencilRefEXT,
        ExecutionMode::StencilRefReplacingEXT,
    ),
];

pub(super) fn drop_unused(binder: &mut Binder) {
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
                let modes = binder.ir.entry.modes;
                binder.ir.entry.modes = binder.ir.decorations.without(modes, mode as u32);
                binder.tree.modes.retain(|stated| stated.kind != mode);
            }
        }
    }
}
