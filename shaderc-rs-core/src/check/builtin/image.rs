//! Sampling, reading, writing and measuring images.
//!
//! Each parameter of a row says what its argument is to the instruction, so one builder serves
//! every order and selection of them.

use ::spirv::{Op, Op::ImageQuerySize, Op::ImageQuerySizeLod};

use super::pattern::{DERIVED, Kind, Pattern};
use super::{Call, Row, Signature, expand};
use crate::tree::{ExprId, ExprKind, Image, Scalar, Shape, Type};

pub(in crate::check) use super::image_access::{Access, fetch, gather, sample, store};
pub(in crate::check) use super::image_operand::*;

/// A row whose result follows from its image.
pub(in crate::check) const fn on_image(
    name: &'static str,
    parameters: &'static [Pattern],
    expansion: fn(&mut Call) -> ExprId,
) -> Row {
    expand(name, Signature::of(parameters, DERIVED), expansion)
}

impl Call<'_, '_> {
    /// The first argument's details.
    pub(in crate::check) fn image(&self) -> Image {
        self.binding.image.expect("the row takes an image").0
    }

    pub(in crate::check) fn image_is(&self, images: Images) -> bool {
        matches!(self.binding.image, Some((_, sets)) if images.overlaps(sets))
    }

    /// The argument that is `operand` to the instruction.
    pub(in crate::check) fn image_operand(&self, operand: ImageOperand) -> Option<ExprId> {
        let is_it = |it: &&Pattern| matches!(it.kind, Kind::Operand(it) if it == operand);
        Some(self.arguments[self.parameters.iter().position(is_it)?])
    }
}

/// The first argument, without the sampler that it may have.
pub(in crate::check) fn bare(call: &mut Call) -> ExprId {
    let image = call.arguments[0];
    match call.ty(image) {
        Type::SampledImage(id) => call.core(Op::Image, &[image], Type::Image(id)),
        _ => image,
    }
}

/// The first argument with a sampler, which is the second unless it has its own.
pub(super) fn sampled(call: &mut Call) -> ExprId {
    let image = call.arguments[0];
    match call.ty(image) {
        Type::Image(id) => {
            let both = [image, call.arguments[1]];
            call.core(Op::SampledImage, &both, Type::SampledImage(id))
        }
        _ => image,
    }
}

/// The texel that the first arguments name, as a place, and how many arguments that takes.
pub(super) fn texel(call: &mut Call) -> (ExprId, usize) {
    let sample = call.image_operand(ImageOperand::Sample);
    let kind = ExprKind::Texel {
        image: call.arguments[0],
        coordinate: call.arguments[1],
        sample,
    };
    let ty = match call.result {
        halves @ Type::Numeric(Scalar::F16, Shape::Vector(_)) => halves,
        _ => Type::scalar(call.image().scalar),
    };
    let count = 2 + usize::from(sample.is_some());
    (call.cx.module.add(kind, ty, call.span), count)
}

/// The width, height, depth and layers that the image has, at the given level or the first.
pub(in crate::check) fn size(call: &mut Call, scalar: Scalar) -> ExprId {
    let ty = Type::vector(scalar, extents(&call.image()));
    let image = bare(call);
    if call.image().is_storage || !call.image_is(MIPMAPPED) {
        return call.core(ImageQuerySize, &[image], ty);
    }
    let level = call.image_operand(ImageOperand::Level);
    let level = level.unwrap_or_else(|| call.uint(0));
    call.core(ImageQuerySizeLod, &[image, level], ty)
}

/// An instruction that asks just the image.
pub(in crate::check) fn query(call: &mut Call, op: Op) -> ExprId {
    let image = bare(call);
    call.core(op, &[image], call.result)
}

/// The level that sampling would use, and the level before clamping.
pub(in crate::check) fn level_of_detail(call: &mut Call) -> ExprId {
    let operands = [sampled(call), call.arguments[call.arguments.len() - 1]];
    call.core(Op::ImageQueryLod, &operands, Type::vector(Scalar::F32, 2))
}
