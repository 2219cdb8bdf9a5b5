//! wgpu's objects for the resources of a shader case.

use ash::vk::{DescriptorType as Kind, Format, ImageViewType as View};
use shader_tests::device::Resource;
use wgpu::util::{BufferInitDescriptor, DeviceExt, TextureDataOrder};
use wgpu::{BufferUsages, TextureDimension, TextureFormat, TextureUsages, TextureViewDimension};

use crate::Gpu;

const FORMATS: &[(Format, TextureFormat)] = &[
    (Format::R32_SFLOAT, TextureFormat::R32Float),
    (Format::R32_SINT, TextureFormat::R32Sint),
    (Format::R32_UINT, TextureFormat::R32Uint),
    (Format::R32G32_SFLOAT, TextureFormat::Rg32Float),
    (Format::R32G32B32A32_SFLOAT, TextureFormat::Rgba32Float),
    (Format::R32G32B32A32_SINT, TextureFormat::Rgba32Sint),
    (Format::R32G32B32A32_UINT, TextureFormat::Rgba32Uint),
    (Format::R8G8B8A8_UNORM, TextureFormat::Rgba8Unorm),
    (Format::D32_SFLOAT, TextureFormat::Depth16Unorm),
];

pub(crate) enum Object {
    Buffer(wgpu::Buffer),
    Texture(wgpu::TextureView),
    Sampler(wgpu::Sampler),
}

impl Object {
    pub(crate) fn binding(&self) -> wgpu::BindingResource<'_> {
        match self {
            Self::Buffer(buffer) => buffer.as_entire_binding(),
            Self::Texture(view) => wgpu::BindingResource::TextureView(view),
            Self::Sampler(sampler) => wgpu::BindingResource::Sampler(sampler),
        }
    }
}

impl Gpu {
    pub(crate) fn object(&self, resource: &Resource) -> Result<Object, String> {
        match resource.kind {
            Kind::STORAGE_BUFFER | Kind::UNIFORM_BUFFER => Ok(self.buffer(resource)),
            Kind::SAMPLED_IMAGE | Kind::STORAGE_IMAGE => self.texture(resource),
            Kind::SAMPLER => Ok(self.sampler(resource)),
            kind => Err(format!("wgpu has no {kind:?}")),
        }
    }

    fn buffer(&self, resource: &Resource) -> Object {
        let mut contents = resource.bytes.clone();
        if resource.kind == Kind::UNIFORM_BUFFER {
            contents.resize(contents.len().next_multiple_of(16), 0);
        }
        let usage = BufferUsages::STORAGE | BufferUsages::UNIFORM | BufferUsages::COPY_SRC;
        Object::Buffer(self.device.create_buffer_init(&BufferInitDescriptor {
            label: None,
            contents: &contents,
            usage,
        }))
    }

    fn sampler(&self, Resource { sampling, .. }: &Resource) -> Object {
        let filter = if sampling.is_linear {
            wgpu::FilterMode::Linear
        } else {
            wgpu::FilterMode::Nearest
        };
        Object::Sampler(self.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: filter,
            min_filter: filter,
            compare: sampling.compares.then_some(wgpu::CompareFunction::Less),
            ..Default::default()
        }))
    }

    fn texture(&self, resource: &Resource) -> Result<Object, String> {
        let Resource { shape, bytes, .. } = resource;
        let format = FORMATS
            .iter()
            .find(|row| row.0 == resource.format)
            .ok_or("the format is not in the table")?
            .1;
        let (dimension, view) = match shape.view {
            View::TYPE_1D => (TextureDimension::D1, TextureViewDimension::D1),
            View::TYPE_3D => (TextureDimension::D3, TextureViewDimension::D3),
            View::TYPE_2D => (TextureDimension::D2, TextureViewDimension::D2),
            View::CUBE => (TextureDimension::D2, TextureViewDimension::Cube),
            View::CUBE_ARRAY => (TextureDimension::D2, TextureViewDimension::CubeArray),
            _ => (TextureDimension::D2, TextureViewDimension::D2Array),
        };
        let [width, height, depth] = shape.size;
        let descriptor = wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d {
                width,
                height,
                depth_or_array_layers: depth * shape.layers,
            },
            mip_level_count: shape.levels,
            sample_count: 1,
            dimension,
            format,
            usage: if resource.kind == Kind::STORAGE_IMAGE {
                TextureUsages::STORAGE_BINDING
            } else {
                TextureUsages::TEXTURE_BINDING
            },
            view_formats: &[],
            texture_binding_view_dimension: None,
        };
        let texels = if format.has_depth_aspect() {
            &narrow_depths(bytes)
        } else {
            bytes
        };
        let texture = self.device.create_texture_with_data(
            &self.queue,
            &descriptor,
            TextureDataOrder::MipMajor,
            texels,
        );
        Ok(Object::Texture(texture.create_view(
            &wgpu::TextureViewDescriptor {
                dimension: Some(view),
                ..Default::default()
            },
        )))
    }
}

/// wgpu copies depths into a texture only if they have 16 bits.
fn narrow_depths(floats: &[u8]) -> Vec<u8> {
    let depths = floats
        .as_chunks()
        .0
        .iter()
        .map(|&bytes| f32::from_le_bytes(bytes));
    depths
        .flat_map(|depth| ((depth * f32::from(u16::MAX)) as u16).to_le_bytes())
        .collect()
}
