//! The values that shaderc's options take.

use crate::Stage;

/// What will load the module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TargetEnv {
    /// Vulkan.
    Vulkan,
    /// Not supported.
    OpenGL,
    /// Not supported.
    OpenGLCompat,
}

/// The version of a [`TargetEnv`], numbered as that API does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EnvVersion {
    /// Vulkan 1.0.
    Vulkan1_0 = 0x0040_0000,
    /// Vulkan 1.1.
    Vulkan1_1 = 0x0040_1000,
    /// Vulkan 1.2.
    Vulkan1_2 = 0x0040_2000,
    /// Vulkan 1.3.
    Vulkan1_3 = 0x0040_3000,
    /// Vulkan 1.4.
    Vulkan1_4 = 0x0040_4000,
    /// Not supported.
    OpenGL4_5 = 450,
    /// Not supported. See [`Target::Wgpu`](crate::Target::Wgpu).
    WebGPU,
}

/// A version of SPIR-V, numbered as in a module's header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpirvVersion {
    /// SPIR-V 1.0.
    V1_0 = 0x0001_0000,
    /// SPIR-V 1.1.
    V1_1 = 0x0001_0100,
    /// SPIR-V 1.2.
    V1_2 = 0x0001_0200,
    /// SPIR-V 1.3.
    V1_3 = 0x0001_0300,
    /// SPIR-V 1.4.
    V1_4 = 0x0001_0400,
    /// SPIR-V 1.5.
    V1_5 = 0x0001_0500,
    /// SPIR-V 1.6.
    V1_6 = 0x0001_0600,
}

impl SpirvVersion {
    pub(super) fn native(self) -> crate::SpirvVersion {
        match self {
            Self::V1_0 => crate::SpirvVersion::V1_0,
            Self::V1_1 => crate::SpirvVersion::V1_1,
            Self::V1_2 => crate::SpirvVersion::V1_2,
            Self::V1_3 => crate::SpirvVersion::V1_3,
            Self::V1_4 => crate::SpirvVersion::V1_4,
            Self::V1_5 => crate::SpirvVersion::V1_5,
            Self::V1_6 => crate::SpirvVersion::V1_6,
        }
    }
}

/// The language of a source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SourceLanguage {
    /// GLSL.
    GLSL,
    /// HLSL, as DXC reads it.
    HLSL,
}

/// The kinds of resource that have a binding base.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResourceKind {
    /// Storage images and storage texel buffers.
    Image,
    /// Samplers.
    Sampler,
    /// Sampled images, and HLSL's read-only buffers.
    Texture,
    /// Uniform buffers.
    Buffer,
    /// GLSL's storage buffers.
    StorageBuffer,
    /// HLSL's writable resources.
    UnorderedAccessView,
}

impl ResourceKind {
    pub(super) fn native(self) -> crate::ResourceKind {
        match self {
            Self::Image => crate::ResourceKind::Image,
            Self::Sampler => crate::ResourceKind::Sampler,
            Self::Texture => crate::ResourceKind::Texture,
            Self::Buffer => crate::ResourceKind::Buffer,
            Self::StorageBuffer => crate::ResourceKind::StorageBuffer,
            Self::UnorderedAccessView => crate::ResourceKind::UnorderedAccessView,
        }
    }
}

/// The stage of a source. A plain stage overrides `#pragma shader_stage`, and a `Default` one
/// yields to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is a stage by name")]
pub enum ShaderKind {
    Vertex,
    Fragment,
    Compute,
    Geometry,
    TessControl,
    TessEvaluation,
    /// The source has to tell its stage.
    InferFromSource,
    DefaultVertex,
    DefaultFragment,
    DefaultCompute,
    DefaultGeometry,
    DefaultTessControl,
    DefaultTessEvaluation,
    /// The source is SPIR-V assembly.
    SpirvAssembly,
    RayGeneration,
    AnyHit,
    ClosestHit,
    Miss,
    Intersection,
    Callable,
    DefaultRayGeneration,
    DefaultAnyHit,
    DefaultClosestHit,
    DefaultMiss,
    DefaultIntersection,
    DefaultCallable,
    Task,
    Mesh,
    DefaultTask,
    DefaultMesh,
}

impl ShaderKind {
    pub(super) fn forced_and_default(self) -> (Option<Stage>, Option<Stage>) {
        const STAGES: [(ShaderKind, ShaderKind, Stage); 14] = {
            use ShaderKind::*;
            [
                (Vertex, DefaultVertex, Stage::Vertex),
                (Fragment, DefaultFragment, Stage::Fragment),
                (Compute, DefaultCompute, Stage::Compute),
                (Geometry, DefaultGeometry, Stage::Geometry),
                (TessControl, DefaultTessControl, Stage::TessControl),
                (TessEvaluation, DefaultTessEvaluation, Stage::TessEvaluation),
                (RayGeneration, DefaultRayGeneration, Stage::RayGeneration),
                (AnyHit, DefaultAnyHit, Stage::AnyHit),
                (ClosestHit, DefaultClosestHit, Stage::ClosestHit),
                (Miss, DefaultMiss, Stage::Miss),
                (Intersection, DefaultIntersection, Stage::Intersection),
                (Callable, DefaultCallable, Stage::Callable),
                (Task, DefaultTask, Stage::Task),
                (Mesh, DefaultMesh, Stage::Mesh),
            ]
        };
        let forced = STAGES.iter().find(|row| row.0 == self);
        let default = STAGES.iter().find(|row| row.1 == self);
        (forced.map(|row| row.2), default.map(|row| row.2))
    }
}

/// The word after the number in GLSL's `#version` line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GlslProfile {
    /// No word.
    None,
    /// `core`.
    Core,
    /// `compatibility`.
    Compatibility,
    /// `es`.
    Es,
}

impl GlslProfile {
    pub(super) const ALL: [Self; 4] = [Self::None, Self::Core, Self::Compatibility, Self::Es];

    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::None => "",
            Self::Core => "core",
            Self::Compatibility => "compatibility",
            Self::Es => "es",
        }
    }
}

/// What the optimiser aims for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OptimizationLevel {
    /// No optimisation.
    Zero,
    /// A small module.
    Size,
    /// Fast code.
    Performance,
}
