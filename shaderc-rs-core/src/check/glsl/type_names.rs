//! The names of the built-in types, read and written.

use ::spirv::{Dim, ImageFormat};

use super::Checker;
use crate::tree::{Image, Length, SamplerKind, Scalar, Shape, Type};

/// A scalar, its name, and the prefix of its vectors, matrices and images.
const SCALARS: [(Scalar, &str, &str); 12] = [
    (Scalar::F32, "float", ""),
    (Scalar::I32, "int", "i"),
    (Scalar::U32, "uint", "u"),
    (Scalar::Bool, "bool", "b"),
    (Scalar::F64, "double", "d"),
    (Scalar::F16, "float16_t", "f16"),
    (Scalar::I8, "int8_t", "i8"),
    (Scalar::U8, "uint8_t", "u8"),
    (Scalar::I16, "int16_t", "i16"),
    (Scalar::U16, "uint16_t", "u16"),
    (Scalar::I64, "int64_t", "i64"),
    (Scalar::U64, "uint64_t", "u64"),
];

const DIMS: [(Dim, &str); 6] = [
    (Dim::DimRect, "2DRect"),
    (Dim::Dim2D, "2D"),
    (Dim::Dim1D, "1D"),
    (Dim::Dim3D, "3D"),
    (Dim::DimCube, "Cube"),
    (Dim::DimBuffer, "Buffer"),
];

fn spelling(scalar: Scalar) -> (&'static str, &'static str) {
    let row = SCALARS
        .iter()
        .find(|row| row.0 == scalar)
        .unwrap_or(&SCALARS[0]);
    (row.1, row.2)
}

fn image_name(image: Image, is_combined: bool) -> String {
    let dim = DIMS
        .iter()
        .find(|row| row.0 == image.dim)
        .map_or("", |row| row.1);
    let family = match image.dim {
        Dim::DimSubpassData => "subpassInput",
        _ if is_combined => "sampler",
        _ if image.is_storage => "image",
        _ => "texture",
    };
    let mut name = format!("{}{family}{dim}", spelling(image.scalar).1);
    let suffixes = [
        (image.is_multisampled, "MS"),
        (image.is_arrayed, "Array"),
        (image.is_shadow, "Shadow"),
    ];
    name.extend(
        suffixes
            .iter()
            .filter(|suffix| suffix.0)
            .map(|suffix| suffix.1),
    );
    name
}

impl Checker<'_> {
    /// As the user would write it.
    pub(super) fn type_name(&self, ty: Type) -> String {
        let types = &self.cx.module.types;
        match ty {
            Type::Error | Type::Stream(_) => "?".to_owned(),
            Type::Void => "void".to_owned(),
            Type::String => "string".to_owned(),
            Type::Numeric(scalar, shape) => match (spelling(scalar), shape) {
                ((name, _), Shape::Scalar) => name.to_owned(),
                ((_, prefix), Shape::Vector(size)) => format!("{prefix}vec{size}"),
                ((_, prefix), Shape::Matrix(columns, rows)) if columns == rows => {
                    format!("{prefix}mat{rows}")
                }
                ((_, prefix), Shape::Matrix(columns, rows)) => {
                    format!("{prefix}mat{columns}x{rows}")
                }
            },
            Type::Array(_) => {
                let (mut name, mut rest) = (self.type_name(types.innermost(ty)), ty);
                while let Type::Array(id) = rest {
                    name = format!("{name}[{}]", self.length_name(types.arrays[id].length));
                    rest = types.arrays[id].element;
                }
                name
            }
            Type::Struct(id) => self.cx.text(types.structs[id].name).to_owned(),
            Type::Buffer(id) => self.type_name(Type::Struct(types.buffers[id].block)),
            Type::Image(id) => image_name(types.images[id], false),
            Type::SampledImage(id) => image_name(types.images[id], true),
            Type::Sampler(SamplerKind::Plain) => "sampler".to_owned(),
            Type::Sampler(SamplerKind::Comparison) => "samplerShadow".to_owned(),
            Type::AccelerationStructure => "accelerationStructureEXT".to_owned(),
            Type::RayQuery(_) => "rayQueryEXT".to_owned(),
            Type::Cooperative(id) => {
                let matrix = types.cooperatives[id];
                let sizes = [matrix.scope, matrix.rows, matrix.columns, matrix.usage];
                let sizes = sizes.map(|length| self.length_name(length)).join(", ");
                format!("coopmat<{}, {sizes}>", spelling(matrix.scalar).0)
            }
            Type::Opaque(id) => self.cx.text(types.opaques[id].name).to_owned(),
        }
    }

    fn length_name(&self, length: Length) -> String {
        match length {
            Length::Fixed(length) => length.to_string(),
            Length::Unsized => String::new(),
            Length::Specialized { constant, .. } => {
                match self.cx.text(self.cx.module.variables[constant].name) {
                    "" => "..".to_owned(),
                    name => name.to_owned(),
                }
            }
        }
    }
}
