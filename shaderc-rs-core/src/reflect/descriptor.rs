//! The resources that the application binds.

use std::fmt;

use super::Scalar;
use crate::source::Span;

/// A buffer, image or sampler, or an array of them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Descriptor {
    /// Its name in the source, or its block's if it has none.
    pub name: String,
    /// Its descriptor set, which wgpu calls a bind group.
    pub set: u32,
    /// Its binding within the set.
    pub binding: u32,
    /// What is bound.
    pub kind: DescriptorKind,
    /// 1 unless it is an array; `None` for an array without a length.
    pub count: Option<u32>,
    /// The descriptor heap that it is a view of, if it is one.
    pub heap: Option<Heap>,
    /// A buffer's contents, as an index of [`super::Interface::structs`].
    pub block: Option<usize>,
    /// What an image or a texel buffer is like.
    pub image: Option<Image>,
    /// Whether the shader may read it.
    pub is_readable: bool,
    /// Whether the shader may write it.
    pub is_writable: bool,
    /// Whether it is an image or a sampler for depth comparisons.
    pub is_comparison: bool,
    /// Whether it is an image that is read through a sampler, or that sampler.
    pub is_filtered: bool,
    /// Whether the entry point, or a function that it calls, uses it before any optimisation.
    pub is_used: bool,
    /// The comment at its declaration.
    pub comment: String,
    /// Whether it is a sampler that goes with an image of integers, and so must not filter.
    pub(crate) samples_integers: bool,
    pub(crate) span: Span,
}

/// What is bound, in prose: `4 sampled images (D2, f32)`.
impl fmt::Display for Descriptor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = self.kind.prose();
        match self.count {
            Some(1) => write!(f, "one {kind}")?,
            Some(count) => write!(f, "{count} {kind}s")?,
            None => write!(f, "any number of {kind}s")?,
        }
        let Some(image) = &self.image else {
            return Ok(());
        };
        let mut details = vec![format!("{:?}", image.dimension), image.scalar.to_string()];
        details.extend(image.format.clone());
        details.extend(image.is_arrayed.then(|| "layered".to_owned()));
        details.extend(image.is_multisampled.then(|| "multisampled".to_owned()));
        write!(f, " ({})", details.join(", "))
    }
}

/// One of HLSL's descriptor heaps. There is a [`Descriptor`] for each type that is taken from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Heap {
    /// `ResourceDescriptorHeap`.
    Resources,
    /// `SamplerDescriptorHeap`.
    Samplers,
    /// The counters of the buffers among the resources, at the same indices.
    Counters,
}

/// Vulkan's descriptor types. `kind as u32` is the `VkDescriptorType`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DescriptorKind {
    /// `sampler`, `SamplerState`.
    Sampler = 0,
    /// `sampler2D`.
    CombinedImageSampler = 1,
    /// `texture2D`, `Texture2D`.
    SampledImage = 2,
    /// `image2D`, `RWTexture2D`.
    StorageImage = 3,
    /// `textureBuffer`, `Buffer`.
    UniformTexelBuffer = 4,
    /// `imageBuffer`, `RWBuffer`.
    StorageTexelBuffer = 5,
    /// A `uniform` block, a `cbuffer`.
    UniformBuffer = 6,
    /// A `buffer` block, a structured or byte-address buffer.
    StorageBuffer = 7,
    /// `subpassInput`, `SubpassInput`.
    InputAttachment = 10,
    /// `accelerationStructureEXT`, `RaytracingAccelerationStructure`.
    AccelerationStructure = 1_000_150_000,
    /// `tensorARM`.
    Tensor = 1_000_460_000,
}

impl DescriptorKind {
    /// The name for messages, such as `uniform buffer`.
    pub(crate) fn prose(self) -> &'static str {
        match self {
            Self::Sampler => "sampler",
            Self::CombinedImageSampler => "combined image sampler",
            Self::SampledImage => "sampled image",
            Self::StorageImage => "storage image",
            Self::UniformTexelBuffer => "uniform texel buffer",
            Self::StorageTexelBuffer => "storage texel buffer",
            Self::UniformBuffer => "uniform buffer",
            Self::StorageBuffer => "storage buffer",
            Self::InputAttachment => "input attachment",
            Self::AccelerationStructure => "acceleration structure",
            Self::Tensor => "tensor",
        }
    }
}

/// The kind of view that an image descriptor takes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Image {
    /// Its dimensions.
    pub dimension: Dimension,
    /// Whether it has layers.
    pub is_arrayed: bool,
    /// Whether it has several samples to a texel.
    pub is_multisampled: bool,
    /// What reading it yields.
    pub scalar: Scalar,
    /// The format that the shader states, as SPIR-V names it, such as `Rgba8`.
    pub format: Option<String>,
}

/// The dimensions of an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dimension {
    /// One, as in a texel buffer.
    D1,
    /// Two, as in an input attachment.
    D2,
    /// Three.
    D3,
    /// Six square faces.
    Cube,
}
