//! The optional operands of image instructions.

use ::spirv::{ImageOperands, Op as Spv};

use crate::ir::Operand;
use crate::opcode::{self, Family};

/// Whether it samples, fetches, gathers, reads or writes, and so may have optional operands.
pub(in crate::passes) fn accesses_image(op: Spv) -> bool {
    matches!(opcode::core(op).family, Family::Texel(_))
}

/// The position of an optional operand, if `op` accesses an image and has it.
pub(in crate::passes) fn image_operand(
    op: Spv,
    operands: &[Operand],
    kind: ImageOperands,
) -> Option<usize> {
    if !accesses_image(op) {
        return None;
    }
    let position = operands
        .iter()
        .position(|operand| matches!(operand, Operand::Literal(_)))?;
    let mask = ImageOperands::from_bits_retain(super::literal(operands[position]));
    let earlier = ImageOperands::from_bits_retain(mask.bits() & (kind.bits() - 1));
    let count =
        earlier.bits().count_ones() as usize + usize::from(earlier.contains(ImageOperands::GRAD));
    mask.contains(kind).then_some(position + 1 + count)
}
