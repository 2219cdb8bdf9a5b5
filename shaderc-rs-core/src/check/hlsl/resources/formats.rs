//! The formats of storage images.

use ::spirv::ImageFormat::{self, *};

use crate::tree::{Scalar, ScalarClass};

pub(crate) static FORMATS: &[(&str, ImageFormat)] = &[
    ("unknown", Unknown),
    ("rgba32f", Rgba32f),
    ("rgba16f", Rgba16f),
    ("r32f", R32f),
    ("rgba8", Rgba8),
    ("rgba8snorm", Rgba8Snorm),
    ("rg32f", Rg32f),
    ("rg16f", Rg16f),
    ("r11g11b10f", R11fG11fB10f),
    ("r11fg11fb10f", R11fG11fB10f),
    ("r16f", R16f),
    ("rgba16", Rgba16),
    ("rgb10a2", Rgb10A2),
    ("rg16", Rg16),
    ("rg8", Rg8),
    ("r16", R16),
    ("r8", R8),
    ("rgba16snorm", Rgba16Snorm),
    ("rg16snorm", Rg16Snorm),
    ("rg8snorm", Rg8Snorm),
    ("r16snorm", R16Snorm),
    ("r8snorm", R8Snorm),
    ("rgba32i", Rgba32i),
    ("rgba16i", Rgba16i),
    ("rgba8i", Rgba8i),
    ("r32i", R32i),
    ("rg32i", Rg32i),
    ("rg16i", Rg16i),
    ("rg8i", Rg8i),
    ("r16i", R16i),
    ("r8i", R8i),
    ("rgba32ui", Rgba32ui),
    ("rgba16ui", Rgba16ui),
    ("rgba8ui", Rgba8ui),
    ("r32ui", R32ui),
    ("rgb10a2ui", Rgb10a2ui),
    ("rg32ui", Rg32ui),
    ("rg16ui", Rg16ui),
    ("rg8ui", Rg8ui),
    ("r16ui", R16ui),
    ("r8ui", R8ui),
    ("r64ui", R64ui),
    ("r64i", R64i),
];

pub(crate) fn named(name: &str) -> Option<ImageFormat> {
    FORMATS.iter().find(|row| row.0 == name).map(|row| row.1)
}

/// The class of a format's components, which its name tells.
pub(crate) fn class_of(format: ImageFormat) -> Option<ScalarClass> {
    let name = FORMATS
        .iter()
        .find(|row| row.1 == format && format != Unknown)?
        .0;
    Some(match name.strip_suffix('i') {
        Some(rest) if rest.ends_with('u') => ScalarClass::Unsigned,
        Some(_) => ScalarClass::Signed,
        None => ScalarClass::Float,
    })
}

/// The format that DXC takes a storage image or texel buffer to have.
pub(crate) fn default_format(scalar: Scalar, components: usize) -> ImageFormat {
    // These are computed with in 32 bits, but tell of a picture that has 16.
    let is_narrow = scalar == Scalar::Half || scalar.is_relaxed();
    let by_count = match (scalar.class(), if is_narrow { 16 } else { scalar.bits() }) {
        (ScalarClass::Float, 32) => [R32f, Rg32f, Unknown, Rgba32f],
        (ScalarClass::Float, 16) => [R16f, Rg16f, Unknown, Rgba16f],
        (ScalarClass::Signed, 32) => [R32i, Rg32i, Unknown, Rgba32i],
        (ScalarClass::Signed, 16) => [R16i, Rg16i, Unknown, Rgba16i],
        (ScalarClass::Signed, 64) => [R64i, Unknown, Unknown, Unknown],
        (ScalarClass::Unsigned | ScalarClass::Bool, 32) => [R32ui, Rg32ui, Unknown, Rgba32ui],
        (ScalarClass::Unsigned, 16) => [R16ui, Rg16ui, Unknown, Rgba16ui],
        (ScalarClass::Unsigned, 64) => [R64ui, Unknown, Unknown, Unknown],
        _ => return Unknown,
    };
    by_count[components - 1]
}
