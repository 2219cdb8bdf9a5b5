//! Chooses the entry of a bind group's layout that wgpu takes for all stages, or says why none is.

use crate::bindings::messages;
use crate::diagnostic::{Diagnostic, Message};
use crate::options::Stage;
use crate::pipeline::{Binding, PipelineLayout, View, between};
use crate::reflect::{Descriptor, DescriptorKind, Dimension, Image, Scalar};

const STAGES: [(Stage, &str); 5] = [
    (Stage::Vertex, "VERTEX"),
    (Stage::Fragment, "FRAGMENT"),
    (Stage::Compute, "COMPUTE"),
    (Stage::Task, "TASK"),
    (Stage::Mesh, "MESH"),
];

pub(super) struct Entry<'a> {
    pub(super) view: View<'a>,
    is_used: bool,
    /// Vulkan's bits.
    stages: u32,
    /// A variant of `wgpu::BindingType`.
    ty: String,
    /// The names of the `wgpu::Features` that it needs.
    pub(super) features: Vec<&'static str>,
}

/// What no stage uses is left out if wgpu would refuse it.
pub(super) fn of<'a>(layout: &PipelineLayout<'a>) -> Result<Vec<Entry<'a>>, Message> {
    let mut entries = Vec::new();
    for binding in &layout.bindings {
        match Entry::new(binding) {
            Ok(entry) => entries.push(entry),
            Err(problem) if binding.is_used() => return Err(problem),
            Err(_) => {}
        }
    }
    while let Some(pair) = array_beside_uniforms(&entries) {
        let Some(&unused) = pair.iter().find(|&&at| !entries[at].is_used) else {
            let [array, uniforms] = pair
                .map(|at| entries[at].view)
                .map(|(stage, it)| stage.mark(it.span, it));
            return Err(between(messages::array_beside_uniforms(), array, uniforms));
        };
        entries.remove(unused);
    }
    Ok(entries)
}

fn array_beside_uniforms(entries: &[Entry]) -> Option<[usize; 2]> {
    let descriptors = || entries.iter().map(|entry| entry.view.1).enumerate();
    descriptors()
        .filter(|(_, it)| it.count != Some(1))
        .find_map(|(at, array)| {
            let is_in_way =
                |it: &Descriptor| it.set == array.set && it.kind == DescriptorKind::UniformBuffer;
            Some([at, descriptors().find(|(_, it)| is_in_way(it))?.0])
        })
}

impl<'a> Entry<'a> {
    fn new(binding: &Binding<'a>) -> Result<Self, Message> {
        let (is_used, mut views) = (binding.is_used(), binding.views.clone());
        views.retain(|view| view.1.is_used == is_used);
        let view @ (stage, descriptor) = views[0];
        if binding.descriptor_type != descriptor.kind as u32 && descriptor.count.is_some() {
            return Err(stage.render(&messages::combined_in_wgpu(descriptor.span)));
        }
        if let Some(&other) = views
            .iter()
            .find(|other| !may_share_entry(descriptor, other.1))
            && is_used
        {
            let [here, there] = [other, view].map(|(stage, it)| stage.mark(it.span, role(it)));
            return Err(between(messages::two_wgpu_entries(descriptor), here, there));
        }
        let mut entry = Self {
            view,
            is_used,
            stages: binding.stages,
            ty: String::new(),
            features: Vec::new(),
        };
        entry.ty = entry
            .binding_type(&views)
            .map_err(|problem| stage.render(&problem))?;
        let vertex = Stage::Vertex.vulkan_bit();
        if entry.stages & vertex != 0 && views.iter().any(|view| view.1.is_writable) {
            match is_used {
                true => entry.features.push("VERTEX_WRITABLE_STORAGE"),
                false => entry.stages &= !vertex,
            }
        }
        match descriptor.count {
            Some(1) => {}
            Some(_) => entry.features.extend(array_features(descriptor.kind)),
            None => {
                return Err(stage.render(&messages::not_in_wgpu(
                    "array without a length",
                    descriptor.span,
                )));
            }
        }
        Ok(entry)
    }

    pub(super) fn source(&self) -> String {
        let Descriptor { binding, count, .. } = self.view.1;
        let count = match count {
            Some(1) | None => "None".to_owned(),
            Some(count) => format!("::core::num::NonZeroU32::new({count})"),
        };
        let stages = STAGES
            .iter()
            .filter(|row| self.stages & row.0.vulkan_bit() != 0);
        let stages: String = stages
            .map(|row| format!(".union(::wgpu::ShaderStages::{})", row.1))
            .collect();
        format!(
            "::wgpu::BindGroupLayoutEntry {{
                binding: {binding},
                visibility: ::wgpu::ShaderStages::NONE{stages},
                ty: ::wgpu::BindingType::{},
                count: {count},
            }},\n",
            self.ty
        )
    }

    fn binding_type(&mut self, views: &[View]) -> Result<String, Diagnostic> {
        let Descriptor {
            kind, image, span, ..
        } = self.view.1;
        let any = |holds: fn(&Descriptor) -> bool| views.iter().any(|view| holds(view.1));
        let (writes, compares) = (any(|it| it.is_writable), any(|it| it.is_comparison));
        let buffer = |ty: &str| {
            format!(
                "Buffer {{ ty: ::wgpu::BufferBindingType::{ty}, has_dynamic_offset: false, min_binding_size: None }}"
            )
        };
        if let Some(what) = image.as_ref().and_then(|image| unknown_view(image, *kind)) {
            return Err(messages::not_in_wgpu(what, *span));
        }
        Ok(match (kind, image) {
            (DescriptorKind::UniformBuffer, _) => buffer("Uniform"),
            (DescriptorKind::StorageBuffer, _) => {
                buffer(&format!("Storage {{ read_only: {} }}", !writes))
            }
            (DescriptorKind::Sampler, _) => {
                let kind = match any(|it| it.samples_integers) {
                    _ if compares => "Comparison",
                    true => "NonFiltering",
                    false => "Filtering",
                };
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
                let format = image
                    .format
                    .as_deref()
                    .and_then(texture_format)
                    .ok_or_else(|| {
                        messages::not_in_wgpu("storage image without a format that it knows", *span)
                    })?;
                let access = match (any(|it| it.is_readable), writes) {
                    (true, true) => "ReadWrite",
                    (true, false) => "ReadOnly",
                    (false, _) => "WriteOnly",
                };
                self.features
                    .extend(format_features(&format, access == "ReadWrite"));
                format!(
                    "StorageTexture {{ access: ::wgpu::StorageTextureAccess::{access}, format: ::wgpu::TextureFormat::{format}, {} }}",
                    view_dimension(image)
                )
            }
            (DescriptorKind::AccelerationStructure, _) => {
                self.features.push("EXPERIMENTAL_RAY_QUERY");
                "AccelerationStructure { vertex_return: false }".to_owned()
            }
            (DescriptorKind::CombinedImageSampler, _) => {
                return Err(messages::combined_in_wgpu(*span));
            }
            _ => return Err(messages::not_in_wgpu(kind.prose(), *span)),
        })
    }
}

/// wgpu wants an entry to be just what a shader declares, but lets one that only writes an image
/// have an entry that can be read too.
fn may_share_entry(one: &Descriptor, other: &Descriptor) -> bool {
    (one.is_writable, one.is_comparison) == (other.is_writable, other.is_comparison)
}

/// What matters to [`may_share_entry`].
fn role(descriptor: &Descriptor) -> &'static str {
    match descriptor.kind {
        DescriptorKind::Sampler | DescriptorKind::SampledImage if descriptor.is_comparison => {
            "it compares depths"
        }
        DescriptorKind::Sampler | DescriptorKind::SampledImage => "it compares nothing",
        _ if descriptor.is_writable => "it can be written",
        _ => "it can only be read",
    }
}

fn unknown_view(image: &Image, kind: DescriptorKind) -> Option<&'static str> {
    let is_storage = kind == DescriptorKind::StorageImage;
    Some(match image.dimension {
        _ if image.is_multisampled && is_storage => "multisampled storage image",
        _ if image.is_multisampled && image.is_arrayed => "multisampled image with layers",
        Dimension::D1 if image.is_arrayed => "one-dimensional image with layers",
        Dimension::Cube if is_storage => "storage image that is a cube",
        _ => return None,
    })
}

fn array_features(kind: DescriptorKind) -> &'static [&'static str] {
    match kind {
        DescriptorKind::UniformBuffer => &["BUFFER_BINDING_ARRAY"],
        DescriptorKind::StorageBuffer => {
            &["BUFFER_BINDING_ARRAY", "STORAGE_RESOURCE_BINDING_ARRAY"]
        }
        DescriptorKind::StorageImage => {
            &["TEXTURE_BINDING_ARRAY", "STORAGE_RESOURCE_BINDING_ARRAY"]
        }
        _ => &["TEXTURE_BINDING_ARRAY"],
    }
}

/// What a storage image of one of wgpu's formats needs.
fn format_features(format: &str, is_read_and_written: bool) -> impl Iterator<Item = &'static str> {
    let is_16_bit_norm = format.contains("16") && format.ends_with("norm");
    let is_portable = match is_read_and_written {
        true => format.starts_with("R32"),
        false => {
            is_16_bit_norm
                || ["Rgba", "R32", "Rg32", "R64"]
                    .iter()
                    .any(|it| format.starts_with(it))
        }
    };
    let rows = [
        (is_16_bit_norm, "TEXTURE_FORMAT_16BIT_NORM"),
        (format.starts_with("R64"), "TEXTURE_INT64_ATOMIC"),
        (!is_portable, "TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES"),
    ];
    rows.into_iter()
        .filter_map(|(is_needed, name)| is_needed.then_some(name))
}

fn view_dimension(image: &Image) -> String {
    let layers = if image.is_arrayed { "Array" } else { "" };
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
