//! A texel of a storage image, as something to read, write or point to.

use ::spirv::{ImageOperands, Op as Spv, StorageClass};

use super::Lowerer;
use super::places::Term;
use super::types::Grid;
use crate::ir::{Op, Operand, TypeId, Value};
use crate::tree::Type;

#[derive(Clone, Copy)]
pub(super) struct Texel {
    pub(super) image: Term,
    pub(super) coordinate: Value,
    pub(super) sample: Option<Value>,
    pub(super) ty: Type,
}

impl Lowerer<'_> {
    fn texel_access(&mut self, texel: &Texel, value: Option<Value>, ty: TypeId) -> Value {
        let image = self.load(&texel.image);
        let mut operands = vec![Operand::Value(image), Operand::Value(texel.coordinate)];
        operands.extend(value.map(Operand::Value));
        if let Some(sample) = texel.sample {
            operands.extend([
                Operand::Literal(ImageOperands::SAMPLE.bits()),
                Operand::Value(sample),
            ]);
        }
        let op = if value.is_some() {
            Spv::ImageWrite
        } else {
            Spv::ImageRead
        };
        self.emit(Op::Core(op), ty, &operands)
    }

    pub(super) fn load_texel(&mut self, texel: Texel) -> Value {
        let (scalar, grid) = self.numbers_in(texel.ty);
        let ty = self.numeric(scalar, Grid::vector(4));
        let all = self.texel_access(&texel, None, ty);
        self.swizzle_value(
            all,
            scalar,
            Grid::vector(4),
            &[0, 1, 2, 3][..grid.size as usize],
        )
    }

    /// Vulkan wants as many components as the image's format has, which may be four.
    pub(super) fn store_texel(&mut self, texel: Texel, value: Value) {
        let (scalar, grid) = self.numbers_in(texel.ty);
        let last = grid.size as u8 - 1;
        let all = self.swizzle_value(value, scalar, grid, &[0, 1, 2, 3].map(|at| last.min(at)));
        self.texel_access(&texel, Some(all), TypeId::VOID);
    }

    pub(super) fn texel_pointer(&mut self, texel: Texel, ty: Type) -> Value {
        let image = match texel.image {
            Term::Place(place)
                if matches!(
                    place.class,
                    StorageClass::UniformConstant | StorageClass::TileAttachmentQCOM
                ) =>
            {
                self.pointer_to(&place)
            }
            // Legalising finds the image's address.
            _ => {
                self.ir.needs_legalizing = true;
                self.load(&texel.image)
            }
        };
        let sample = texel.sample.unwrap_or_else(|| self.uint(0));
        let pointee = self.ty(ty);
        let pointer = self.ir.types.pointer(StorageClass::Image, pointee);
        self.emit3(
            Spv::ImageTexelPointer,
            pointer,
            [image, texel.coordinate, sample],
        )
    }
}
