//! Writes a type as the user would.

use ::spirv::Dim;

use super::names::{DIMS, SCALARS};
use crate::check::glsl::Checker;
use crate::tree::{Image, Length, SamplerKind, Scalar, Shape, Type};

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
        Dim::DimTileImageDataEXT => "attachmentEXT",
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
    pub(crate) fn type_name(&self, ty: Type) -> String {
        let types = &self.cx.module.types;
        match ty {
            Type::Error | Type::Enum(..) | Type::Stream(_) => "?".to_owned(),
            Type::Void => "void".to_owned(),
            Type::Function => "function".to_owned(),
            Type::String => "string".to_owned(),
            Type::Numeric(scalar, shape) => match (spelling(scalar), shape) {
                ((name, _), Shape::Scalar) => name.to_owned(),
                ((name, _), Shape::Long { .. }) => {
                    let family = if self.is_cooperative_vector(shape) {
                        "coopvecNV"
                    } else {
                        "vector"
                    };
                    let size = self.length_name(types.length(ty).unwrap_or(Length::Unsized));
                    format!("{family}<{name}, {size}>")
                }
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
                let (name, prefix) = spelling(matrix.scalar);
                let sizes = [matrix.scope, matrix.rows, matrix.columns];
                let sizes = sizes.map(|length| self.length_name(length)).join(", ");
                match (matrix.usage, matrix.scalar.bits()) {
                    (Length::Unsized, bits) if matrix.scalar.is_float() => {
                        format!("fcoopmatNV<{bits}, {sizes}>")
                    }
                    (Length::Unsized, bits) => {
                        format!("{}coopmatNV<{bits}, {sizes}>", &prefix[..1])
                    }
                    (usage, _) => format!("coopmat<{name}, {sizes}, {}>", self.length_name(usage)),
                }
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
