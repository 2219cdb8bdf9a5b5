//! Writes a pipeline's layout as plain numbers and as ash's values.

use std::fmt::Write;

use super::messages;
use super::vertex::{Attribute, Vertex};
use crate::diagnostic::Message;
use crate::reflect::Scalar;
use crate::reflect::pipeline::{Binding, PipelineLayout};

/// No device binds more at once.
const MOST_SETS: u32 = 64;

/// The module `layout`.
pub(super) fn plain(layout: &PipelineLayout) -> String {
    let mut bindings = String::new();
    for binding in &layout.bindings {
        let first = binding.descriptor();
        let _ = writeln!(
            bindings,
            "Binding {{ name: {:?}, set: {}, binding: {}, descriptor_type: {}, count: {:?}, stages: {:#x} }},",
            first.name,
            first.set,
            first.binding,
            binding.descriptor_type,
            first.count,
            binding.stages
        );
    }
    let push_constants = layout.push_constants.map_or("None".to_owned(), |range| {
        let (stages, offset, size) = (range.stages, range.offset, range.size());
        format!("Some(PushConstants {{ stages: {stages:#x}, offset: {offset}, size: {size} }})")
    });
    format!(
        "/// What the stages need of the application, merged.
        pub mod layout {{
            {}/// In order of set and binding.
            pub const BINDINGS: &[Binding] = &[
                {bindings}];
            /// One range that covers the push constants of all stages.
            pub const PUSH_CONSTANTS: Option<PushConstants> = {push_constants};
        }}\n",
        include_str!("support/layout.rs.in")
    )
}

/// The elements of an array with a slice of entries for each set, from set 0 on.
pub(super) fn by_set(
    layout: &PipelineLayout,
    entry: fn(&Binding) -> Result<String, Message>,
) -> Result<String, Message> {
    let mut sets = Vec::new();
    for binding in &layout.bindings {
        let (stage, descriptor) = binding.views[0];
        if descriptor.set >= MOST_SETS {
            return Err(stage.render(&messages::high_set(descriptor, MOST_SETS)));
        }
        sets.resize(descriptor.set as usize + 1, String::new());
        sets[descriptor.set as usize] += &entry(binding)?;
    }
    let slices: Vec<_> = sets.iter().map(|set| format!("&[\n{set}],\n")).collect();
    Ok(slices.concat())
}

/// The module `ash`.
pub(super) fn ash(layout: &PipelineLayout, vertex: Option<&Vertex>) -> Result<String, Message> {
    let sets = by_set(layout, ash_binding)?;
    let range = layout.push_constants.map_or(String::new(), |range| {
        format!(
            "vk::PushConstantRange {{
                stage_flags: vk::ShaderStageFlags::from_raw({:#x}),
                offset: {},
                size: {},
            }}",
            range.stages,
            range.offset,
            range.size()
        )
    });
    let buffer = vertex.map_or(String::new(), |vertex| {
        format!(
            "vk::VertexInputBindingDescription {{
                binding: 0,
                stride: {},
                input_rate: vk::VertexInputRate::VERTEX,
            }}",
            vertex.layout.size
        )
    });
    let attributes = vertex.iter().flat_map(|vertex| &vertex.attributes);
    let attributes: String = attributes.map(ash_attribute).collect();
    Ok(format!(
        "/// The layout as ash's values.
        pub mod ash {{
            use ::ash::vk;
            /// The bindings of each set, from set 0 on. An array without a length has a count of 0.
            pub const SET_LAYOUTS: &[&[vk::DescriptorSetLayoutBinding<'static>]] = &[
                {sets}];
            /// One range that covers the push constants of all stages, or none.
            pub const PUSH_CONSTANT_RANGES: &[vk::PushConstantRange] = &[{range}];
            /// One buffer of `VertexInput`, or none.
            pub const VERTEX_BINDINGS: &[vk::VertexInputBindingDescription] = &[{buffer}];
            /// The members of `VertexInput`.
            pub const VERTEX_ATTRIBUTES: &[vk::VertexInputAttributeDescription] = &[
                {attributes}];
        }}\n"
    ))
}

fn ash_binding(binding: &Binding) -> Result<String, Message> {
    Ok(format!(
        "vk::DescriptorSetLayoutBinding {{
            binding: {},
            descriptor_type: vk::DescriptorType::from_raw({}),
            descriptor_count: {},
            stage_flags: vk::ShaderStageFlags::from_raw({:#x}),
            p_immutable_samplers: ::core::ptr::null(),
            _marker: ::core::marker::PhantomData,
        }},\n",
        binding.descriptor().binding,
        binding.descriptor_type,
        binding.descriptor().count.unwrap_or(0),
        binding.stages
    ))
}

fn ash_attribute(attribute: &Attribute) -> String {
    let Attribute {
        location,
        offset,
        scalar,
        length,
        ..
    } = attribute;
    let channels = "RGBA".chars().take(*length as usize);
    let channels: String = channels
        .map(|name| format!("{name}{}", scalar.size() * 8))
        .collect();
    let kind = match scalar {
        Scalar::Float(_) => "SFLOAT",
        Scalar::Int(_) => "SINT",
        Scalar::Uint(_) | Scalar::Bool => "UINT",
    };
    format!(
        "vk::VertexInputAttributeDescription {{
            location: {location},
            binding: 0,
            format: vk::Format::{channels}_{kind},
            offset: {offset},
        }},\n"
    )
}
