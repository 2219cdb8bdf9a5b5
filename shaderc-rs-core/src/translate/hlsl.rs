//! HLSL for Direct3D 12. A binding is the register, and a set is the space.

use naga::back::hlsl::{self, BindTarget, FragmentEntryPoint};

use super::{Kind, Place, Resource, Stage, Translation, messages};
use crate::diagnostic::Message;
use crate::options::Slot;

pub(super) fn write(stage: &Stage, pipeline: &[Stage]) -> Result<Translation, Message> {
    let mut options = hlsl::Options {
        // The first with 16-bit types. A shader without them or waves is also good for 5.1.
        shader_model: hlsl::ShaderModel::V6_2,
        ..Default::default()
    };
    let target = |Slot { set, binding }| {
        let too_many = |_| messages::too_many(stage.origin, stage.language, "set", u8::MAX.into());
        Ok(BindTarget {
            space: u8::try_from(set).map_err(too_many)?,
            register: binding,
            ..Default::default()
        })
    };
    let mut places = Vec::new();
    for descriptor in stage.descriptors() {
        let (letter, binding) = (letter(descriptor.kind), descriptor.slot.binding);
        (options.binding_map).insert(descriptor.key(), target(descriptor.slot)?);
        places.push(descriptor.at(binding, format!("{letter}{binding}")));
    }
    if stage.has_push_constants() {
        let all = pipeline.iter().flat_map(Stage::descriptors);
        let taken = all.filter(|it| it.kind == Kind::UniformBuffer && it.slot.set == 0);
        let binding = taken.map(|it| it.slot.binding + 1).max().unwrap_or(0);
        options.immediates_target = Some(target(Slot { set: 0, binding })?);
        places.push(Place {
            resource: Resource::PushConstants,
            index: binding,
            name: format!("b{binding}"),
        });
    }

    // Direct3D matches stages by position, so outputs that nothing reads must go.
    let fragment = pipeline
        .iter()
        .find_map(|it| FragmentEntryPoint::new(&it.module, &it.module.entry_points[0].name));
    let (mut source, for_pipeline) = (String::new(), Default::default());
    let mut writer = hlsl::Writer::new(&mut source, &options, &for_pipeline);
    let written = writer.write(&stage.module, &stage.info, fragment.as_ref());
    let mut info = written.map_err(|error| stage.refused(error))?;
    let entry = info.entry_point_names.remove(0);
    Ok(Translation {
        source: source.lines().filter_map(without_heaps).collect(),
        entry: entry.map_err(|error| stage.refused(error))?,
        places,
    })
}

fn letter(kind: Kind) -> char {
    match kind {
        Kind::UniformBuffer => 'b',
        Kind::Sampler => 's',
        Kind::StorageBuffer { is_written: true } | Kind::StorageTexture => 'u',
        Kind::StorageBuffer { is_written: false } | Kind::Texture | Kind::Array => 't',
    }
}

/// naga takes samplers from heaps, through tables that only wgpu fills. This gives each a register:
/// `static const SamplerState s = nagaSamplerHeap[nagaGroup1SamplerIndexArray[4]];` becomes
/// `SamplerState s : register(s4, space1);`, and the heaps and tables go.
fn without_heaps(line: &str) -> Option<String> {
    let sampler = || {
        let (declaration, from_heap) = line.strip_prefix("static const ")?.split_once(" = naga")?;
        let (_, from_table) = from_heap.split_once("SamplerHeap[nagaGroup")?;
        let (set, index) = from_table.split_once("SamplerIndexArray[")?;
        let binding = index.strip_suffix("]];")?;
        Some(format!(
            "{declaration} : register(s{binding}, space{set});\n"
        ))
    };
    let is_support = [
        "SamplerHeap[2048]: register",
        "SamplerIndexArray : register",
    ];
    match is_support.iter().any(|part| line.contains(part)) {
        true => None,
        false => sampler().or_else(|| Some(format!("{line}\n"))),
    }
}
