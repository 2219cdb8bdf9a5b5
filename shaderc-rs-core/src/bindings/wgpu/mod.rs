//! Writes a pipeline's layout as wgpu's values.

mod device;
mod entries;

use super::layouts::by_set;
use super::messages::not_in_wgpu;
use super::vertex::{Attribute, Vertex};
use crate::diagnostic::Message;
use crate::pipeline::{PipelineLayout, Reflected};
use crate::reflect::Scalar;

/// The module `wgpu`.
pub(super) fn module(
    layout: &PipelineLayout,
    stages: &[&Reflected],
    vertex: Option<&Vertex>,
) -> Result<String, Message> {
    let entries = entries::of(layout)?;
    let groups = by_set(entries.iter().map(|entry| (entry.view, entry.source())))?;
    let immediate_size = layout.push_constants.map_or(0, |range| range.end);
    let device = device::demands(stages, &entries, immediate_size);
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
            {buffers}{device}}}\n"
    ))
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
