//! How many locations an input or output takes (Vulkan, "Location Assignment").

use crate::tree::{Scalar, Shape, Type, Types};

/// Far more than any device has.
pub(crate) const LOCATIONS: u32 = 4096;

/// The scalar of a type without parts, its number of vectors, and the 32-bit components of each.
pub(crate) fn vectors(ty: Type) -> (Scalar, u32, u32) {
    let (scalar, count, size) = match ty {
        Type::Numeric(scalar, Shape::Matrix(count, size)) if size > 1 => (scalar, count, size),
        Type::Numeric(scalar, shape) => (scalar, 1, shape.components() as u8),
        _ => (Scalar::U64, 1, 1),
    };
    (
        scalar,
        count.into(),
        u32::from(size) * scalar.bits().div_ceil(32),
    )
}

pub(crate) fn location_count(types: &Types, ty: Type) -> u32 {
    match ty {
        _ if types.summary(ty).components > 4 * LOCATIONS => u32::MAX,
        Type::Struct(id) => {
            let members = types.structs[id].members.iter();
            members.map(|member| location_count(types, member.ty)).sum()
        }
        Type::Array(id) => {
            let array = types.arrays[id];
            location_count(types, array.element) * array.length.default().unwrap_or(1)
        }
        _ => {
            let (_, count, width) = vectors(ty);
            count * width.div_ceil(4)
        }
    }
}
