//! The Metal Shading Language. Buffers, textures and samplers are each numbered from 0.

use naga::back::msl::{self, BindSamplerTarget, BindTarget, EntryPointResources};

use super::{Descriptor, Kind, Place, Resource, Stage, Translation, index, messages, numbering};
use crate::diagnostic::Message;

/// That of macOS 12 and iOS 15.
const VERSION: (u8, u8) = (2, 4);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Table {
    Buffer,
    Texture,
    Sampler,
}

impl Table {
    fn of(kind: Kind) -> Self {
        match kind {
            Kind::UniformBuffer | Kind::StorageBuffer { .. } => Self::Buffer,
            Kind::Texture | Kind::StorageTexture | Kind::Array => Self::Texture,
            Kind::Sampler => Self::Sampler,
        }
    }

    /// Its attribute, and how many entries it has on the largest devices.
    fn row(self) -> (&'static str, u32) {
        match self {
            Self::Buffer => ("buffer", 31),
            Self::Texture => ("texture", 128),
            Self::Sampler => ("sampler", 16),
        }
    }
}

pub(super) fn write(stage: &Stage, pipeline: &[Stage]) -> Result<Translation, Message> {
    let mut places = Vec::new();
    let mut place = |resource, table: Table, index| {
        let (attribute, size) = table.row();
        if index >= size {
            return Err(messages::too_many(
                stage.origin,
                stage.language,
                attribute,
                size,
            ));
        }
        let name = format!("{attribute}({index})");
        places.push(Place {
            resource,
            index,
            name,
        });
        Ok(Some(index as u8))
    };

    let mut bound = EntryPointResources::default();
    for descriptor in stage.descriptors() {
        let (table, index) = (
            Table::of(descriptor.kind),
            index(pipeline, descriptor, Table::of),
        );
        let index = place(Resource::Descriptor(descriptor.slot), table, index)?;
        let only = |wanted| index.filter(|_| table == wanted);
        let target = BindTarget {
            buffer: only(Table::Buffer),
            texture: only(Table::Texture),
            sampler: only(Table::Sampler).map(BindSamplerTarget::Resource),
            ..Default::default()
        };
        bound.resources.insert(descriptor.key(), target);
    }
    let buffers = numbering(pipeline, |kind| Table::of(kind) == Table::Buffer).len() as u32;
    if stage.has_push_constants() {
        bound.immediates_buffer = place(Resource::PushConstants, Table::Buffer, buffers)?;
    }
    let is_unsized = |it: &Descriptor| {
        let (types, variable) = (
            &stage.module.types,
            &stage.module.global_variables[it.handle],
        );
        types[variable.ty].inner.needs_host_buffer_byte_size(types)
    };
    let unsized_buffers = Vec::from_iter(stage.descriptors().filter(is_unsized).map(|it| it.slot));
    if !unsized_buffers.is_empty() {
        bound.sizes_buffer = place(Resource::Sizes(unsized_buffers), Table::Buffer, buffers + 1)?;
    }

    let options = msl::Options {
        lang_version: VERSION,
        per_entry_point_map: [(stage.module.entry_points[0].name.clone(), bound)].into(),
        fake_missing_bindings: false,
        ..Default::default()
    };
    let written = msl::write_string(&stage.module, &stage.info, &options, &Default::default());
    let (source, mut info) = written.map_err(|error| stage.refused(error))?;
    let entry = info.entry_point_names.remove(0);
    Ok(Translation {
        source,
        entry: entry.map_err(|error| stage.refused(error))?,
        places,
    })
}
