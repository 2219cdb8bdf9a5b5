//! Qualifiers. Their order, repetition and place are left to the checker.

use super::{ExprId, Name};
use crate::arena::List;
use crate::source::{Span, Symbol};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Qualifier {
    pub(crate) kind: QualifierKind,
    pub(crate) span: Span,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum QualifierKind {
    /// The symbol tells the spelling, such as `rayPayloadNV` or `rayPayloadEXT`.
    Word(Word, Symbol),
    Layout(List<Setting>),
    /// `spirv_decorate(extensions = ["..."], 11, 4)` and its kin: the named settings, then the
    /// rest.
    Spirv(SpirvQualifier, List<Setting>, List<ExprId>),
}

/// `name` or `name = value`. The `[a, b]` of `extensions` and `capabilities` is a list expression.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Setting {
    pub(crate) name: Name,
    pub(crate) value: Option<ExprId>,
}

/// The qualifiers of GL_EXT_spirv_intrinsics that take arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SpirvQualifier {
    Instruction,
    ExecutionMode,
    ExecutionModeId,
    Decorate,
    DecorateId,
    DecorateString,
    StorageClass,
}

/// A qualifier of one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Word {
    // Both languages.
    Const,
    In,
    Out,
    InOut,
    Uniform,
    Shared,
    Centroid,
    Sample,
    NoPerspective,
    Precise,
    Volatile,

    // GLSL.
    Attribute,
    Varying,
    Buffer,
    Patch,
    Flat,
    Smooth,
    Invariant,
    HighPrecision,
    MediumPrecision,
    LowPrecision,
    Coherent,
    DeviceCoherent,
    QueueFamilyCoherent,
    WorkgroupCoherent,
    SubgroupCoherent,
    ShaderCallCoherent,
    NonPrivate,
    NonTemporal,
    Restrict,
    ReadOnly,
    WriteOnly,
    NonUniform,
    /// `__explicitInterpAMD`.
    ExplicitInterpolation,
    PerVertex,
    PerPrimitive,
    PerView,
    /// `taskNV`.
    PerTask,
    TaskPayloadShared,
    RayPayload,
    RayPayloadIn,
    HitAttribute,
    HitObjectAttribute,
    CallableData,
    CallableDataIn,
    TileImage,
    ResourceHeap,
    SamplerHeap,
    SpirvByReference,
    SpirvLiteral,

    // HLSL.
    Static,
    Extern,
    Inline,
    Export,
    GroupShared,
    GloballyCoherent,
    ReorderCoherent,
    RowMajor,
    ColumnMajor,
    Snorm,
    Unorm,
    Unsigned,
    Signed,
    Linear,
    Center,
    NoInterpolation,
    Point,
    Line,
    Triangle,
    LineAdjacency,
    TriangleAdjacency,
    Vertices,
    Indices,
    Primitives,
    Payload,
}
