//! Tells the special kinds of resources from the rest.

use ::spirv::{Dim, Op};

use crate::tree::{Type, Types};

pub(crate) fn is_counter(types: &Types, ty: Type) -> bool {
    matches!(ty, Type::Opaque(id)
        if types.opaques[id].op == Op::TypeInt && types.opaques[id].operands.is_empty())
}

/// `attachmentEXT` and its kin.
pub(crate) fn is_tile_image(types: &Types, ty: Type) -> bool {
    matches!(ty, Type::Image(id) if types.images[id].dim == Dim::DimTileImageDataEXT)
}

/// Textures and samplers apart from each other, and subpass inputs.
pub(crate) fn is_only_in_vulkan(types: &Types, ty: Type) -> bool {
    match ty {
        Type::Image(id) => {
            !types.images[id].is_storage || types.images[id].dim == Dim::DimSubpassData
        }
        _ => matches!(ty, Type::Sampler(_) | Type::AccelerationStructure),
    }
}
