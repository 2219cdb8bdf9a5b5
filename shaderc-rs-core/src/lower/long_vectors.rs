//! Vectors of a [`Shape::Long`](crate::tree::Shape::Long).
//!
//! To the IR their types are opaque, so that no pass needs to expect more than four components.

use ::spirv::Op as Spv;

use super::Lowerer;
use super::types::Grid;
use crate::ir::{Operand, TypeId, Value};
use crate::tree::{LongKind, Scalar};

/// A long vector's [`Grid::size`] holds its kind above this many bits of count.
const COUNT_BITS: u32 = 16;

impl Grid {
    pub(super) const fn long(count: u16, kind: u8) -> Self {
        Self::vector((kind as u32 + 1) << COUNT_BITS | count as u32)
    }

    #[inline(always)]
    pub(super) const fn is_long(self) -> bool {
        self.size >> COUNT_BITS != 0
    }
}

impl Lowerer<'_> {
    fn long_parts(&self, grid: Grid) -> (u32, LongKind) {
        let kind = self.tree.types.long_kinds[(grid.size >> COUNT_BITS) as usize - 1];
        (u32::from(grid.size as u16), kind)
    }

    pub(super) fn long_type(&mut self, scalar: Scalar, grid: Grid) -> TypeId {
        let component = Operand::Type(self.numeric(scalar, Grid::SCALAR));
        let (count, kind) = self.long_parts(grid);
        let (op, count) = match kind.constant {
            Some(constant) => (
                Spv::TypeVectorIdEXT,
                Operand::constant(self.specialization(constant)),
            ),
            None if kind.is_cooperative => (Spv::TypeVectorIdEXT, Operand::Value(self.uint(count))),
            None => (Spv::TypeVector, Operand::Literal(count)),
        };
        self.ir.types.opaque(op as u16, &[component, count])
    }

    pub(super) fn long_splat(&mut self, value: Value, scalar: Scalar, grid: Grid) -> Value {
        let ty = self.long_type(scalar, grid);
        match self.long_parts(grid) {
            (count, LongKind { constant: None, .. }) => {
                self.compose(ty, &vec![value; count as usize])
            }
            _ => self.emit1(Spv::CompositeConstructReplicateEXT, ty, value),
        }
    }
}
