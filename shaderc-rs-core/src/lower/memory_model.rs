//! The Vulkan memory model, which holds only if what the entry point reaches asks for it.

use ::spirv::{Capability, ImageOperands, Op as Spv};

use super::Lowerer;
use super::functions::add_all_new;
use crate::ir::{self, Operand};
use crate::opcode::{self, Family, TexelAccess};
use crate::tree;

const CAPABILITY: u32 = Capability::VulkanMemoryModel as u32;

/// Whether anything asks for it, reached or not.
pub(super) fn is_mentioned(tree: &tree::Module) -> bool {
    let mut functions = tree.functions.as_slice();
    while let [function, rest @ ..] = functions {
        if !function.capabilities.is_empty() && function.capabilities.contains(&CAPABILITY) {
            return true;
        }
        functions = rest;
    }
    !tree.types.cooperatives.is_empty()
        || tree.capabilities.contains(&Capability::VulkanMemoryModel)
}

/// Whether anything that was lowered asks for it.
pub(super) fn is_needed(module: &ir::Module) -> bool {
    module.capabilities.contains(&CAPABILITY)
}

impl Lowerer<'_> {
    pub(super) fn need_memory_model(&mut self) {
        add_all_new(&mut self.ir.capabilities, &[CAPABILITY]);
    }

    pub(super) fn by_model(&mut self, glsl450: u32, vulkan: u32) -> Operand {
        Operand::Value(self.uint(if self.ir.vulkan_memory_model {
            vulkan
        } else {
            glsl450
        }))
    }

    /// Leaves out the image operands that only the Vulkan memory model has.
    pub(super) fn fit_texel_access(&self, op: Spv, operands: &mut Vec<Operand>) {
        const SCOPED: ImageOperands =
            ImageOperands::MAKE_TEXEL_AVAILABLE.union(ImageOperands::MAKE_TEXEL_VISIBLE);
        const ALL: ImageOperands = SCOPED
            .union(ImageOperands::NON_PRIVATE_TEXEL)
            .union(ImageOperands::VOLATILE_TEXEL);
        let at = match opcode::core(op).family {
            _ if self.ir.vulkan_memory_model => return,
            Family::Texel(TexelAccess::Read) => 2,
            Family::Texel(TexelAccess::Write) => 3,
            _ => return,
        };
        if let Some(&Operand::Literal(mask)) = operands.get(at)
            && mask & ALL.bits() != 0
        {
            let left = mask & !ALL.bits();
            operands[at] = Operand::Literal(left);
            // The scope is the last, and an empty mask is not written.
            let spare = (mask & SCOPED.bits() != 0) as usize + (left == 0) as usize;
            operands.truncate(operands.len().saturating_sub(spare).max(at));
        }
    }
}
