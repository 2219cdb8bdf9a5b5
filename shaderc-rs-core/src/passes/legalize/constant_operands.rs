//! The operands that SPIR-V wants constant.

use ::spirv::{GroupOperation, ImageOperands, Op as Spv};

use crate::ir::Module;
use crate::ir::{Function, Inst, Op, Operand, Value};
use crate::opcode::Family;
use crate::passes::support::{Context, image_operand, is_undefined};

/// What the user calls the first operand of `inst` that has to be constant and is not.
#[inline]
pub(super) fn computed(module: &Module, function: &Function, inst: Inst) -> Option<&'static str> {
    use Spv::*;
    let Op::Core(op) = inst.op else { return None };
    if (op as u32) < ImageSampleImplicitLod as u32 {
        return None;
    }
    let operands = &function.operands[inst.operands];
    let is_computed = |position: usize| match operands.get(position) {
        Some(&Operand::Value(value)) => {
            !matches!(value, Value::Constant(_)) || is_undefined(module, value)
        }
        _ => false,
    };
    let offsets = [ImageOperands::CONST_OFFSET, ImageOperands::CONST_OFFSETS];
    let reduces = inst.op.row().family == Family::SubgroupArithmetic;
    match op {
        _ if offsets
            .iter()
            .any(|&kind| image_operand(op, operands, kind).is_some_and(is_computed)) =>
        {
            Some("texel offset")
        }
        ImageGather | ImageSparseGather if is_computed(2) => Some("component"),
        _ if reduces
            && operands.get(1)
                == Some(&Operand::Literal(GroupOperation::ClusteredReduce as u32))
            && is_computed(3) =>
        {
            Some("cluster size")
        }
        _ => None,
    }
}

/// Gives gathers the form that takes a computed offset. It needs a feature that not every device
/// has, so it is the last resort.
pub(super) fn use_computed_offsets(_: &mut Context, function: &mut Function) -> bool {
    use Spv::*;
    let mut changed = false;
    for id in function.body.ids() {
        let inst = function.body[id];
        let operands = &mut function.operands[inst.operands];
        if let Op::Core(
            op @ (ImageGather | ImageDrefGather | ImageSparseGather | ImageSparseDrefGather),
        ) = inst.op
            && let Some(offset) = image_operand(op, operands, ImageOperands::CONST_OFFSET)
            && operands[offset].as_constant().is_none()
            && let Operand::Literal(mask) = &mut operands[3]
        {
            *mask ^= (ImageOperands::CONST_OFFSET | ImageOperands::OFFSET).bits();
            changed = true;
        }
    }
    changed
}
