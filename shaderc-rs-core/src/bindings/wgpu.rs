//! Writes a pipeline's layout as wgpu's values.

use super::layouts::by_set;
use super::messages::{combined_in_wgpu, not_in_wgpu};
use super::vertex::{Attribute, Vertex};
use crate::diagnostic::{Diagnostic, Message};
use crate::options::Stage;
use crate::reflect::pipeline::{Binding, PipelineLayout};
use crate::reflect::{Descriptor, DescriptorKind, Dimension, Image, Scalar};

const STAGES: [(Stage, &str); 5] = [
    (Stage::Vertex, "VERTEX"),
    (Stage::Fragment, "FRAGMENT"),
    (Stage::Compute, "COMPUTE"),
    (Stage::Task, "TASK"),
    (Stage::Mesh, "MESH"),
];

/// The module `wgpu`.
pub(super) fn module(layout: &PipelineLayout, vertex: Option<&Vertex>) -> Result<String, Message> {
    let groups = by_set(layout, entry)?;
    let immediate_size = layout.push_constants.map_or(0, |range| range.end);
    let mut buffers = String::new();
    if let Some(Vertex { layout, attributes }) = vertex {
        let attributes: String = attributes.iter().map(attribute).collect::<Result<_, _>>()?;
        buffers = format!(
            "/// A buffer of `VertexInput`.
            pub const VERTEX_LAYOUT: ::wgpu::VertexBufferLayout<'static> = ::wgpu::VertexBufferLayout {{
                array_stride: {},
                step_mode: ::wgpu::VertexStepMode::Vertex,
                attributes: &[
                    {attributes}],
            }};\n",
            layout.size
        );
    }
    Ok(format!(
        "/// The layout as wgpu's values.
        pub mod wgpu {{
            /// The entries of each bind group, from group 0 on.
            pub const BIND_GROUP_LAYOUTS: &[&[::wgpu::BindGroupLayoutEntry]] = &[
                {groups}];
            /// The size of the push constants, which wgpu calls immediates.
            pub const IMMEDIATE_SIZE: u32 = {immediate_size};
            {buffers}}}\n"
    ))
}

fn entry(binding: &Binding) -> Result<String, Message> {
    let (stage, descriptor) = binding.views[0];
    let ty = binding_type(binding).map_err(|problem| stage.render(&problem))?;
    let count = match descriptor.count {
        Some(1) => "None".to_owned(),
        Some(count) => format!("::core::num::NonZeroU32::new({count})"),
        None => return Err(stage.render(&not_in_wgpu("array without a length", descriptor.span))),
    };
    let stages = STAGES
        .iter()
        .filter(|row| binding.stages & row.0.vulkan_bit() != 0);
    let stages: String = stages
        .map(|row| format!(".union(::wgpu::ShaderStages::{})", row.1))
        .collect();
    Ok(format!(
        "::wgpu::BindGroupLayoutEntry {{
            binding: {},
            visibility: ::wgpu::ShaderStages::NONE{stages},
            ty: ::wgpu::BindingType::{ty},
            count: {count},
        }},\n",
        descriptor.binding
    ))
}

fn binding_type(binding: &Binding) -> Result<String, Diagnostic> {
    let Descriptor {
        kind, image, span, ..
    } = binding.descriptor();
    let any = |holds: fn(&Descriptor) -> bool| binding.views.iter().any(|view| holds(view.1));
    let (writes, compares) = (any(|it| it.is_writable), any(|it| it.is_comparison));
    let buffer = |ty: &str| {
        format!(
            "Buffer {{ ty: ::wgpu::BufferBindingType::{ty}, has_dynamic_offset: false, min_binding_size: None }}"
        )
    };
    if binding.descriptor_type != *kind as u32 {
        return Err(combined_in_wgpu(*span));
    }
    Ok(match (kind, image) {
        (DescriptorKind::UniformBuffer, _) => buffer("Uniform"),
        (DescriptorKind::StorageBuffer, _) => {
            buffer(&format!("Storage {{ read_only: {} }}", !writes))
        }
        (DescriptorKind::Sampler, _) => {
            let kind = if compares { "Comparison" } else { "Filtering" };
            format!("Sampler(::wgpu::SamplerBindingType::{kind})")
        }
        (DescriptorKind::SampledImage, Some(image)) => {
            let sample_type = match image.scalar {
                _ if compares => "Depth",
                Scalar::Int(_) => "Sint",
                Scalar::Uint(_) => "Uint",
                _ if any(|it| it.is_filtered) => "Float { filterable: true }",
                _ => "Float { filterable: false }",
            };
            format!(
                "Texture {{ sample_type: ::wgpu::TextureSampleType::{sample_type}, {}, multisampled: {} }}",
                view_dimension(image),
                image.is_multisampled
            )
        }
        (DescriptorKind::StorageImage, Some(image)) => {
            let format = image.format.as_deref().and_then(texture_format);
            let format = format.ok_or_else(|| {
                not_in_wgpu("storage image without a format that it knows", *span)
            })?;
            let access = match (any(|it| it.is_readable), writes) {
                (true, true) => "ReadWrite",
                (true, false) => "ReadOnly",
                (false, _) => "WriteOnly",
            };
            format!(
                "StorageTexture {{ access: ::wgpu::StorageTextureAccess::{access}, format: ::wgpu::TextureFormat::{format}, {} }}",
                view_dimension(image)
            )
        }
        (DescriptorKind::AccelerationStructure, _) => {
            "AccelerationStructure { vertex_return: false }".to_owned()
        }
        (DescriptorKind::CombinedImageSampler, _) => return Err(combined_in_wgpu(*span)),
        _ => return Err(not_in_wgpu(kind.prose(), *span)),
    })
}

fn view_dimension(image: &Image) -> String {
    let is_arrayed = image.is_arrayed && image.dimension != Dimension::D1;
    let layers = if is_arrayed { "Array" } else { "" };
    format!(
        "view_dimension: ::wgpu::TextureViewDimension::{:?}{layers}",
        image.dimension
    )
}

/// wgpu's name for one of SPIR-V's image formats.
fn texture_format(format: &str) -> Option<String> {
    const ENDINGS: [(&str, &str); 5] = [
        ("Snorm", "Snorm"),
        ("ui", "Uint"),
        ("i", "Sint"),
        ("f", "Float"),
        ("", "Unorm"),
    ];
    match format {
        "R64i" => None,
        "R11fG11fB10f" => Some("Rg11b10Ufloat".to_owned()),
        _ => ENDINGS
            .iter()
            .find_map(|(theirs, ours)| Some(format.strip_suffix(theirs)?.replace('A', "a") + ours)),
    }
}

fn attribute(attribute: &Attribute) -> Result<String, Message> {
    let Attribute {
        location,
        offset,
        scalar,
        length,
        origin: (stage, port),
    } = *attribute;
    let kind = match (scalar, length) {
        (Scalar::Int(64) | Scalar::Uint(64), _)
        | (Scalar::Int(..32) | Scalar::Uint(..32) | Scalar::Float(16), 3) => {
            let what = format!("vertex format for `{}`", port.ty.describe(&[]));
            return Err(stage.render(&not_in_wgpu(&what, port.span)));
        }
        (Scalar::Float(_), _) => "Float",
        (Scalar::Int(_), _) => "Sint",
        (Scalar::Uint(_) | Scalar::Bool, _) => "Uint",
    };
    let length = if length == 1 {
        String::new()
    } else {
        format!("x{length}")
    };
    Ok(format!(
        "::wgpu::VertexAttribute {{ format: ::wgpu::VertexFormat::{kind}{}{length}, offset: {offset}, shader_location: {location} }},\n",
        scalar.size() * 8
    ))
}
