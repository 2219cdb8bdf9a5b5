//! Types and qualifiers in the dump.

use ::spirv::{Decoration as Kind, StorageClass};

use super::{Dump, words};
use crate::source::Symbol;
use crate::tree::{
    Decorations, Direction, Image, Length, SamplerKind, Shape, Storage, StructId, Type, Variable,
    VariableId,
};

/// Structs with more scalars than this go by their names, since nesting can double their text.
const LARGEST_SPELT_OUT: u32 = 1 << 12;

impl Dump<'_> {
    pub(super) fn variable(&self, id: VariableId) -> String {
        let variable = &self.module.variables[id];
        let ty = self.qualified(variable.ty, self.storage(variable), &variable.decorations);
        match variable.name {
            Symbol::EMPTY => format!("'anon@{}' ({ty})", id.index()),
            name => format!("'{}' ({ty})", self.names.text(name)),
        }
    }

    pub(super) fn storage(&self, variable: &Variable) -> &'static str {
        let types = &self.module.types;
        match (variable.storage, types.innermost(variable.ty)) {
            (Storage::Parameter(_), Type::Stream(_)) => "out",
            (Storage::Parameter(_), _) if self.names.text(variable.name) == "@this" => "temp",
            (Storage::Local, _) => "temp",
            (Storage::Parameter(Direction::In) | Storage::Global(StorageClass::Input), _) => "in",
            (Storage::Parameter(Direction::Out) | Storage::Global(StorageClass::Output), _) => {
                "out"
            }
            (Storage::Parameter(_), _) => "inout",
            (Storage::Global(StorageClass::Workgroup), _) => "shared",
            (Storage::Global(StorageClass::Private), _) => "global",
            (Storage::Global(_), _) => "payload",
            (Storage::Resource, Type::Buffer(id))
                if types.buffers[id].class == StorageClass::StorageBuffer =>
            {
                "buffer"
            }
            (Storage::Resource | Storage::Dropped, _) => "uniform",
            (Storage::Specialization, _) => "specialization-constant const",
        }
    }

    pub(super) fn temporary(&self, ty: Type) -> String {
        format!(" temp {}", self.type_text(ty))
    }

    pub(super) fn qualified(&self, ty: Type, storage: &str, decorations: &Decorations) -> String {
        let setting =
            |&(kind, name): &(Kind, &str)| Some(format!(" {name}={}", decorations.number(kind)?));
        let mut text: String = words::LAYOUT_NUMBERS.iter().filter_map(setting).collect();
        if !text.is_empty() {
            text = format!("layout({text})");
        }
        for (_, word) in words::QUALIFIERS
            .iter()
            .filter(|row| decorations.has(row.0))
        {
            text = format!("{text} {word}");
        }
        text = format!("{text} {storage} {}", self.type_text(ty));
        match decorations.built_in() {
            Some(built_in) => format!("{text} {}", format!("{built_in:?}").replace("Id", "ID")),
            None => text,
        }
    }

    pub(super) fn type_text(&self, ty: Type) -> String {
        let types = &self.module.types;
        match ty {
            Type::Error | Type::Enum(..) => "error".into(),
            Type::Void => "void".into(),
            Type::Function => "function".into(),
            Type::String => "string".into(),
            Type::Numeric(scalar, shape) => match (shape, words::scalar(scalar)) {
                (Shape::Scalar, name) => name.into(),
                (Shape::Vector(size), name) => format!("{size}-component vector of {name}"),
                (Shape::Long { count, .. }, name) => format!("{count}-component vector of {name}"),
                (Shape::Matrix(count, size), name) => format!("{count}X{size} matrix of {name}"),
            },
            Type::Array(id) => match (
                types.arrays[id].length,
                self.type_text(types.arrays[id].element),
            ) {
                (Length::Unsized, element) => format!("runtime-sized array of {element}"),
                (length, element) => format!(
                    "{}-element array of {element}",
                    length.default().unwrap_or(0)
                ),
            },
            Type::Struct(id) => self.struct_text(id),
            Type::Buffer(_) if types.is_reference(ty) => "reference".into(),
            Type::Buffer(id) => self.struct_text(types.buffers[id].block),
            Type::Image(id) if types.images[id].is_storage => image_text("image", types.images[id]),
            Type::Image(id) => image_text("texture", types.images[id]),
            Type::SampledImage(id) => image_text("sampler", types.images[id]),
            Type::Sampler(SamplerKind::Plain) => "sampler".into(),
            Type::Sampler(SamplerKind::Comparison) => "samplerShadow".into(),
            Type::AccelerationStructure => "accelerationStructureEXT".into(),
            Type::RayQuery(_) => "rayQueryEXT".into(),
            Type::Cooperative(id) => format!(
                "coopmat of {}",
                words::scalar(types.cooperatives[id].scalar)
            ),
            Type::Stream(id) => self.type_text(types.streams[id].vertex),
            Type::Opaque(id) => self.names.text(types.opaques[id].name).into(),
        }
    }

    fn struct_text(&self, id: StructId) -> String {
        let found = &self.module.types.structs[id];
        let keyword = if found.is_block { "block" } else { "structure" };
        if self.module.types.summary(Type::Struct(id)).components > LARGEST_SPELT_OUT {
            return format!("{keyword} {}", self.names.text(found.name));
        }
        let members = found.members.iter().map(|member| {
            let ty = match found.is_block {
                true => self.qualified(member.ty, "temp", &member.decorations),
                false => self.temporary(member.ty),
            };
            format!("{ty} {}", self.names.text(member.name))
        });
        format!("{keyword}{{{}}}", members.collect::<Vec<_>>().join(", "))
    }
}

fn image_text(kind: &str, image: Image) -> String {
    let dim = format!("{:?}", image.dim).replace("Dim", "");
    let features = [
        (image.is_multisampled, "MS"),
        (image.is_arrayed, "Array"),
        (image.is_shadow, "Shadow"),
    ];
    let features: String = features
        .iter()
        .filter(|row| row.0)
        .map(|row| row.1)
        .collect();
    format!("{}{kind}{dim}{features}", words::prefix(image.scalar))
}
