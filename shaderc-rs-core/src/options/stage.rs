//! Shader stages and their names.

/// A stage of a pipeline.
// In the order of Vulkan's bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// `vert`.
    Vertex,
    /// `tesc`, HLSL's hull shader.
    TessControl,
    /// `tese`, HLSL's domain shader.
    TessEvaluation,
    /// `geom`.
    Geometry,
    /// `frag`, HLSL's pixel shader.
    Fragment,
    /// `comp`.
    Compute,
    /// `task`, HLSL's amplification shader.
    Task,
    /// `mesh`.
    Mesh,
    /// `rgen`.
    RayGeneration,
    /// `rahit`.
    AnyHit,
    /// `rchit`.
    ClosestHit,
    /// `rmiss`.
    Miss,
    /// `rint`.
    Intersection,
    /// `rcall`.
    Callable,
}

/// In the order of the variants: the stage, its name in prose, and its spellings.
const STAGES: [(Stage, &str, &[&str]); 14] = [
    (Stage::Vertex, "vertex", &["vert", "vertex"]),
    (
        Stage::TessControl,
        "tessellation control",
        &["tesc", "tesscontrol", "hull"],
    ),
    (
        Stage::TessEvaluation,
        "tessellation evaluation",
        &["tese", "tesseval", "domain"],
    ),
    (Stage::Geometry, "geometry", &["geom", "geometry"]),
    (Stage::Fragment, "fragment", &["frag", "fragment", "pixel"]),
    (Stage::Compute, "compute", &["comp", "compute"]),
    (Stage::Task, "task", &["task", "amplification"]),
    (Stage::Mesh, "mesh", &["mesh"]),
    (
        Stage::RayGeneration,
        "ray generation",
        &["rgen", "raygen", "raygeneration"],
    ),
    (Stage::AnyHit, "any-hit", &["rahit", "anyhit"]),
    (
        Stage::ClosestHit,
        "closest-hit",
        &["rchit", "closesthit", "closest"],
    ),
    (Stage::Miss, "miss", &["rmiss", "miss"]),
    (
        Stage::Intersection,
        "intersection",
        &["rint", "intersection", "intersect"],
    ),
    (Stage::Callable, "callable", &["rcall", "callable"]),
];

impl Stage {
    /// The stage with this short, long or HLSL name, such as `frag`, `fragment` or `pixel`.
    pub(crate) fn from_name(name: &str) -> Option<Self> {
        let is_named = |names: &[&str]| names.iter().any(|known| known.eq_ignore_ascii_case(name));
        STAGES.iter().find(|row| is_named(row.2)).map(|row| row.0)
    }

    /// The usual file extension, such as `tesc`.
    pub(crate) fn short_name(self) -> &'static str {
        STAGES[self as usize].2[0]
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        STAGES.iter().map(|row| row.0)
    }

    /// The stage's bit among Vulkan's `VkShaderStageFlagBits`.
    pub const fn vulkan_bit(self) -> u32 {
        1 << self as u32
    }

    /// The name for messages, such as `tessellation control`.
    pub(crate) fn prose(self) -> &'static str {
        STAGES[self as usize].1
    }
}

/// A set of stages, for the rows of built-in tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stages(u16);

impl Stages {
    pub(crate) const ALL: Self = Self((1 << STAGES.len()) - 1);

    pub(crate) const fn of(stages: &[Stage]) -> Self {
        match stages {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first as u16 | Self::of(rest).0),
        }
    }

    pub(crate) const fn and(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    pub(crate) const fn contains(self, stage: Stage) -> bool {
        self.0 & 1 << stage as u16 != 0
    }

    /// The stages for messages, such as `vertex and geometry`.
    pub(crate) fn prose(self) -> String {
        let rows = STAGES.iter().filter(|row| self.contains(row.0));
        match rows.map(|row| row.1).collect::<Vec<_>>().as_slice() {
            [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
            one => one.concat(),
        }
    }
}
