//! What a shader expects of the application and of the stages around it.
//!
//! It is read from the linked stage, so it lists what the source declares, optimised or not.
//!
//! ```
//! use shaderc_rs_core::reflect::DescriptorKind;
//! use shaderc_rs_core::{Options, compile};
//!
//! let source = "#version 450
//!     layout(set = 1, binding = 2) uniform Light { vec3 color; float power; } light;
//!     void main() {}";
//! let interface = compile("a.frag", source, &Options::new())?.interface();
//! let light = &interface.descriptors[0];
//! assert_eq!((light.set, light.binding), (1, 2));
//! assert_eq!(light.kind, DescriptorKind::UniformBuffer);
//! assert_eq!(interface.structs[light.block.unwrap()].fields[1].offset, 12);
//! # Ok::<(), shaderc_rs_core::Error>(())
//! ```

pub(crate) mod comments;
mod constants;
mod data;
mod descriptor;
mod features;
mod json;
mod linked;
mod ports;
mod read;
mod structs;

pub use constants::{Constant, Enum};
pub use data::{BitField, DataType, Field, Matrix, Scalar, Struct};
pub use descriptor::{Descriptor, DescriptorKind, Dimension, Heap, Image};
pub(crate) use linked::Linked;
pub(crate) use read::read;
#[cfg(feature = "embed")]
pub(crate) use {features::Module as Words, features::origin_of_feature, structs::scalar};

use crate::options::Stage;
use crate::source::Span;

/// All that a shader shares with the world outside it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Interface {
    /// The stage.
    pub stage: Stage,
    /// The name of the entry point.
    pub entry: String,
    /// In order of set and binding. Several may share a binding.
    pub descriptors: Vec<Descriptor>,
    /// The block of push constants, as an index of [`Self::structs`].
    pub push_constants: Option<usize>,
    /// A ray-tracing shader's record, as an index of [`Self::structs`].
    pub shader_record: Option<usize>,
    /// In order of id.
    pub specialization_constants: Vec<SpecializationConstant>,
    /// In order of location, without the built-in ones.
    pub inputs: Vec<Port>,
    /// In order of location, without the built-in ones.
    pub outputs: Vec<Port>,
    /// The size when nothing is specialized, in the stages that have workgroups.
    pub workgroup_size: Option<[u32; 3]>,
    /// Every block, and every struct in one, behind a pointer or in a byte-address buffer. A struct
    /// is here once for each layout that it has.
    pub structs: Vec<Struct>,
    /// The macros that are numbers, and then the constants outside functions.
    pub constants: Vec<Constant>,
    /// In order of declaration.
    pub enums: Vec<Enum>,
    /// The features to enable on the device, as Vulkan names them, such as `geometryShader` or
    /// `scalarBlockLayout`.
    pub features: Vec<&'static str>,
    /// The extensions to enable on a device of the target's version, with those that they depend on.
    pub device_extensions: Vec<&'static str>,
    /// The SPIR-V capabilities that the unoptimised module declares.
    pub capabilities: Vec<String>,
    /// The SPIR-V extensions that the unoptimised module declares.
    pub extensions: Vec<String>,
}

/// A constant that the application may set when it creates a pipeline.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpecializationConstant {
    /// Its name in the source. That of `local_size_x_id` and its kin may be empty.
    pub name: String,
    /// Its `constantID`.
    pub id: u32,
    /// Its type.
    pub scalar: Scalar,
    /// The bits of the value that it has otherwise.
    pub default_bits: u64,
    /// The comment at its declaration.
    pub comment: String,
    pub(crate) span: Span,
}

/// An input or an output of a stage. Structs and blocks are taken apart into their members.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Port {
    /// Its name in the source, such as `color` or `input.color`.
    pub name: String,
    /// The first location that it takes.
    pub location: u32,
    /// The first component that it takes of each location.
    pub component: u32,
    /// 1 for the second colour of dual-source blending, else 0.
    pub index: u32,
    /// Its type, without the array that has an element for each vertex. Strides are 0.
    pub ty: DataType,
    /// Whether there is one for each tessellation patch, not for each vertex.
    pub is_patch: bool,
    /// The qualifiers that it is declared with. There are none for the default.
    pub interpolation: Vec<Interpolation>,
    /// HLSL's semantic.
    pub semantic: Option<String>,
    /// The comment at its declaration.
    pub comment: String,
    /// Whether the entry point mentions it, or its block.
    pub(crate) is_used: bool,
    /// How many locations it takes.
    pub(crate) locations: u32,
    pub(crate) span: Span,
}

/// A qualifier that tells how a [`Port`] is interpolated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Interpolation {
    /// Not at all: HLSL's `nointerpolation`.
    Flat,
    /// Linearly on the screen.
    NoPerspective,
    /// At a point that the primitive covers.
    Centroid,
    /// At each sample.
    Sample,
}

impl Interpolation {
    /// As GLSL spells it.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Flat => "flat",
            Self::NoPerspective => "noperspective",
            Self::Centroid => "centroid",
            Self::Sample => "sample",
        }
    }
}
