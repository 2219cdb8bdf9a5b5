//! The places where values enter and leave the stages. What a semantic means depends on them.

use ::spirv::StorageClass;

use crate::options::Stage;

/// How often a value occurs.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rate {
    Once,
    PerPatch,
    /// So many times, each an element of the variables.
    PerVertex(u32),
    PerPrimitive(u32),
}

/// One group of a stage's inputs or outputs. Direct3D calls it a signature point.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Signature {
    VertexIn,
    VertexOut,
    /// What the two functions of a hull shader take beside control points.
    HullIn,
    HullPointIn,
    HullPointOut,
    PatchOut,
    PatchIn,
    DomainPointIn,
    DomainOut,
    /// What a geometry shader takes beside vertices.
    GeometryIn,
    GeometryVertexIn,
    GeometryOut,
    PixelIn,
    PixelOut,
    ComputeIn,
    TaskIn,
    MeshIn,
    MeshVertexOut,
    MeshPrimitiveOut,
    /// The inputs of a stage that has none of its own.
    OtherIn,
    OtherOut,
}

impl Signature {
    pub(super) fn of(stage: Stage, class: StorageClass, rate: Rate) -> Self {
        let is_input = matches!(class, StorageClass::Input);
        match (stage, is_input, rate) {
            (Stage::Vertex, true, _) => Self::VertexIn,
            (Stage::Vertex, false, _) => Self::VertexOut,
            (Stage::TessControl, true, Rate::PerVertex(_)) => Self::HullPointIn,
            (Stage::TessControl, true, _) => Self::HullIn,
            (Stage::TessControl, false, Rate::PerVertex(_)) => Self::HullPointOut,
            (Stage::TessControl, false, _) => Self::PatchOut,
            (Stage::TessEvaluation, true, Rate::PerVertex(_)) => Self::DomainPointIn,
            (Stage::TessEvaluation, true, _) => Self::PatchIn,
            (Stage::TessEvaluation, false, _) => Self::DomainOut,
            (Stage::Geometry, true, Rate::PerVertex(_)) => Self::GeometryVertexIn,
            (Stage::Geometry, true, _) => Self::GeometryIn,
            (Stage::Geometry, false, _) => Self::GeometryOut,
            (Stage::Fragment, true, _) => Self::PixelIn,
            (Stage::Fragment, false, _) => Self::PixelOut,
            (Stage::Compute, true, _) => Self::ComputeIn,
            (Stage::Task, true, _) => Self::TaskIn,
            (Stage::Mesh, true, _) => Self::MeshIn,
            (Stage::Mesh, false, Rate::PerVertex(_)) => Self::MeshVertexOut,
            (Stage::Mesh, false, Rate::PerPrimitive(_)) => Self::MeshPrimitiveOut,
            (_, true, _) => Self::OtherIn,
            (_, false, _) => Self::OtherOut,
        }
    }

    /// Whether it has room for values that are no built-ins.
    pub(super) fn has_locations(self) -> bool {
        use Signature::*;
        !matches!(
            self,
            HullIn | GeometryIn | ComputeIn | TaskIn | MeshIn | OtherIn | OtherOut
        )
    }

    /// Completes "... cannot be ... of a fragment shader".
    pub(super) fn prose(self) -> &'static str {
        use Signature::*;
        match self {
            HullIn | GeometryIn => "an input beside the vertices",
            HullPointIn | DomainPointIn | GeometryVertexIn => "part of an input vertex",
            HullPointOut | MeshVertexOut => "part of an output vertex",
            MeshPrimitiveOut => "part of an output primitive",
            PatchIn | PatchOut => "a patch constant",
            VertexIn | PixelIn | ComputeIn | TaskIn | MeshIn | OtherIn => "an input",
            VertexOut | DomainOut | GeometryOut | PixelOut | OtherOut => "an output",
        }
    }
}

/// A set of them.
#[derive(Clone, Copy)]
pub(super) struct Signatures(u32);

impl Signatures {
    pub(super) const fn of(signatures: &[Signature]) -> Self {
        match signatures {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first as u32 | Self::of(rest).0),
        }
    }

    pub(super) const fn and(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    pub(super) fn contains(self, signature: Signature) -> bool {
        self.0 & 1 << signature as u32 != 0
    }
}
