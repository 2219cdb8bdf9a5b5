//! The values that options take.

/// The language of a source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// GLSL, with `GL_KHR_vulkan_glsl`.
    Glsl,
    /// HLSL, as DXC compiles it to SPIR-V.
    Hlsl,
}

/// What will load the module.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Target {
    /// OpenGL 4.5 with `GL_ARB_gl_spirv`. It takes GLSL only.
    OpenGl,
    /// Vulkan 1.0.
    #[default]
    Vulkan1_0,
    /// Vulkan 1.1.
    Vulkan1_1,
    /// wgpu's safe path: the part of Vulkan 1.1 that wgpu reads rightly.
    Wgpu,
    /// Vulkan 1.2.
    Vulkan1_2,
    /// Vulkan 1.3.
    Vulkan1_3,
    /// Vulkan 1.4.
    Vulkan1_4,
}

impl Target {
    pub(crate) fn newest_spirv(self) -> SpirvVersion {
        match self {
            Self::OpenGl | Self::Vulkan1_0 => SpirvVersion::V1_0,
            Self::Vulkan1_1 | Self::Wgpu => SpirvVersion::V1_3,
            Self::Vulkan1_2 => SpirvVersion::V1_5,
            Self::Vulkan1_3 | Self::Vulkan1_4 => SpirvVersion::V1_6,
        }
    }
}

/// A version of SPIR-V.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum SpirvVersion {
    /// SPIR-V 1.0.
    V1_0,
    /// SPIR-V 1.1.
    V1_1,
    /// SPIR-V 1.2.
    V1_2,
    /// SPIR-V 1.3.
    V1_3,
    /// SPIR-V 1.4.
    V1_4,
    /// SPIR-V 1.5.
    V1_5,
    /// SPIR-V 1.6.
    V1_6,
}

/// What the optimiser aims for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Optimize {
    /// No optimisation.
    #[default]
    None,
    /// Fast code.
    Performance,
    /// A small module.
    Size,
}

/// What becomes of warnings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Warnings {
    /// They are dropped.
    Allow,
    /// They are reported.
    #[default]
    Warn,
    /// They are errors.
    Deny,
}

/// An edition of HLSL.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum HlslVersion {
    /// HLSL 2018.
    V2018,
    /// HLSL 2021.
    #[default]
    V2021,
    /// DXC's draft of the next version, in which literals have the types that they have in C.
    V202x,
}

/// How HLSL buffers are packed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// DXC's default: std140 and std430, with vectors aligned as their components.
    #[default]
    Relaxed,
    /// As Direct3D does.
    Dx,
    /// Strict std140 and std430.
    Gl,
    /// Everything aligned as its components.
    Scalar,
}

/// How HLSL matrices are stored where the source does not say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Matrices {
    /// Column by column.
    #[default]
    ColumnMajor,
    /// Row by row.
    RowMajor,
}

/// The letter of an HLSL register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RegisterKind {
    /// Constant buffers.
    B,
    /// Read-only textures and buffers.
    T,
    /// Samplers.
    S,
    /// Writable textures and buffers.
    U,
}

/// The kinds of resource that glslc gives a binding base.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ResourceKind {
    /// Storage images and storage texel buffers.
    Image,
    /// Samplers.
    Sampler,
    /// Sampled images and uniform texel buffers.
    Texture,
    /// Uniform buffers.
    Buffer,
    /// Storage buffers.
    StorageBuffer,
    /// HLSL's writable resources.
    UnorderedAccessView,
}

/// What a module tells a debugger. `false` and `true` convert to the first two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Debugging {
    /// No more than names.
    #[default]
    None,
    /// The source text, and the line of each instruction.
    Lines,
    /// Also columns, scopes, inlined calls, types, and variables with their values, in
    /// NonSemantic.Shader.DebugInfo.100.
    Full,
}

impl From<bool> for Debugging {
    fn from(is_on: bool) -> Self {
        if is_on { Self::Lines } else { Self::None }
    }
}

impl std::fmt::Display for Debugging {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.as_ref())
    }
}
