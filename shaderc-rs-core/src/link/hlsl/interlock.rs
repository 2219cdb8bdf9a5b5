//! Orders a pixel shader's accesses to `RasterizerOrdered` resources.

use ::spirv::{BuiltIn, ExecutionMode, Op, StorageClass};

use crate::link::Linker;
use crate::tree::{Decoration, Stmt, Storage, Variable};

/// Vulkan allows one critical section, outside all control flow, so it is the whole `body`.
pub(super) fn enclose(linker: &mut Linker, body: &mut Vec<Stmt>) {
    let module = &mut *linker.module;
    let is_ordered = |variable: &&Variable| {
        matches!(variable.storage, Storage::Resource)
            && variable
                .decorations
                .as_slice()
                .contains(&Decoration::RasterOrdered)
    };
    let Some(&Variable { span, .. }) = module.variables.as_slice().iter().find(is_ordered) else {
        return;
    };
    let reads = |built_in| {
        module
            .find_built_in(built_in, StorageClass::Input)
            .is_some()
    };
    let mode = if reads(BuiltIn::SampleId) {
        ExecutionMode::SampleInterlockOrderedEXT
    } else if reads(BuiltIn::ShadingRateKHR) {
        ExecutionMode::ShadingRateInterlockOrderedEXT
    } else {
        ExecutionMode::PixelInterlockOrderedEXT
    };
    module.add_mode(mode, None, span);
    let begin = module.bare_instruction(Op::BeginInvocationInterlockEXT, span);
    let end = module.bare_instruction(Op::EndInvocationInterlockEXT, span);
    body.insert(0, linker.statement(begin));
    body.push(linker.statement(end));
}
