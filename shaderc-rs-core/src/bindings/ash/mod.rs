//! Writes a pipeline's layout as ash's values.

mod device;

use super::layouts::by_set;
use super::vertex::{Attribute, Vertex};
use crate::diagnostic::Message;
use crate::pipeline::{Binding, Demands, MUTABLE, PipelineLayout};
use crate::reflect::Scalar;
use crate::sort;

/// The module `ash`.
pub(super) fn module(
    layout: &PipelineLayout,
    demands: &Demands,
    vertex: Option<&Vertex>,
) -> Result<String, Message> {
    let sets = by_set(layout.bindings.iter().map(|it| (it.views[0], binding(it))))?;
    let (mutable, device) = (mutable_types(layout), device::demands(demands));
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
    let attributes: String = attributes.map(attribute).collect();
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
            {mutable}{device}}}\n"
    ))
}

fn mutable_types(layout: &PipelineLayout) -> String {
    let mutable = layout
        .bindings
        .iter()
        .filter(|it| it.descriptor_type == MUTABLE);
    let kinds = mutable
        .flat_map(|it| &it.views)
        .map(|view| view.1.kind as u32)
        .collect();
    let kinds: String = sort::distinct(kinds)
        .iter()
        .map(|kind| format!("vk::DescriptorType::from_raw({kind}),\n"))
        .collect();
    format!(
        "/// What the stages take from bindings of mutable type, such as `ResourceDescriptorHeap`.
        pub const MUTABLE_TYPES: &[vk::DescriptorType] = &[
            {kinds}];\n"
    )
}

fn binding(binding: &Binding) -> String {
    format!(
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
    )
}

fn attribute(attribute: &Attribute) -> String {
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
