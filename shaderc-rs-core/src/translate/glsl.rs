//! GLSL ES, in the lowest version that serves all stages: a program cannot mix versions.

use naga::back::glsl::{self, Version};

use super::{Kind, Place, Resource, Stage, Translation, index, messages};
use crate::diagnostic::Message;

pub(super) fn write(pipeline: &[Stage]) -> Result<Vec<Translation>, Message> {
    let all_in = |version| {
        let stages = pipeline
            .iter()
            .map(|stage| in_version(stage, pipeline, version));
        stages.collect::<Result<_, _>>()
    };
    // naga writes these where they do not exist.
    if let Some(stage) = pipeline.iter().find(|it| it.needs("FragmentBarycentric")) {
        return Err(messages::native_only(
            stage.origin,
            stage.language,
            "barycentric coordinates",
        ));
    }
    let descriptors = pipeline
        .iter()
        .flat_map(|it| &it.origin.interface.descriptors);
    let is_multisampled = descriptors
        .flat_map(|it| &it.image)
        .any(|it| it.is_multisampled);
    let first = if is_multisampled { 310 } else { 300 };
    all_in(first)
        .or_else(|_| all_in(310))
        .or_else(|_| all_in(320))
}

fn in_version(stage: &Stage, pipeline: &[Stage], version: u16) -> Result<Translation, Message> {
    let mut options = glsl::Options {
        version: Version::new_gles(version),
        ..Default::default()
    };
    // Each kind has binding points of its own.
    let index = |descriptor| index(pipeline, descriptor, |kind| std::mem::discriminant(&kind));
    for descriptor in stage.descriptors().filter(|it| it.kind != Kind::Sampler) {
        let too_many = |_| messages::too_many(stage.origin, stage.language, "binding", 256);
        let index = u8::try_from(index(descriptor)).map_err(too_many)?;
        options.binding_map.insert(descriptor.key(), index);
    }
    let entry = &stage.module.entry_points[0];
    let for_entry = glsl::PipelineOptions {
        shader_stage: entry.stage,
        entry_point: entry.name.clone(),
        multiview: None,
    };
    let (mut source, Stage { module, info, .. }) = (String::new(), stage);
    let writer = glsl::Writer::new(
        &mut source,
        module,
        info,
        &options,
        &for_entry,
        Default::default(),
    );
    let written = writer.and_then(|mut writer| writer.write());
    let written = written.map_err(|error| stage.refused(error))?;

    let mut places = Vec::new();
    for descriptor in stage.descriptors() {
        let mut textures = written.texture_mapping.iter();
        if let Some((name, pair)) = textures.find(|(_, pair)| pair.texture == descriptor.handle) {
            let mut place = descriptor.at(index(descriptor), name.clone());
            if let Some(sampler) = pair.sampler.and_then(|handle| stage.descriptor(handle)) {
                let (texture, sampler) = (descriptor.slot, sampler.slot);
                place.resource = Resource::Combined { texture, sampler };
            }
            places.push(place);
        } else if let Some(name) = written.uniforms.get(&descriptor.handle) {
            places.push(descriptor.at(index(descriptor), name.clone()));
        }
    }
    places.extend(written.immediates_items.into_iter().map(|item| Place {
        resource: Resource::PushConstants,
        index: item.offset,
        name: item.access_path,
    }));
    Ok(Translation {
        source,
        entry: "main".to_owned(),
        places,
    })
}
