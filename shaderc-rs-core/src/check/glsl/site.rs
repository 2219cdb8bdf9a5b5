//! The places where qualifiers can stand.

use crate::options::{Stage, Stages};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Site {
    Local,
    Global,
    /// A global `const`.
    Constant,
    Parameter,
    Result,
    StructMember,
    Input,
    Output,
    InputBlock,
    OutputBlock,
    InputMember,
    OutputMember,
    /// A uniform outside a block.
    Resource,
    UniformBlock,
    BufferBlock,
    SharedBlock,
    /// Of a uniform, buffer or shared block.
    MemoryMember,
    HeapBlock,
    HeapMember,
    Shared,
    /// A ray's or a task's payload, and the like.
    Payload,
    TileImage,
    /// `layout(..) in;`
    InputDefault,
    OutputDefault,
    MemoryDefault,
    /// `invariant name;`
    Requalified,
}

impl Site {
    pub(super) fn prose(self) -> &'static str {
        match self {
            Self::Local => "a local variable",
            Self::Global => "a plain global variable",
            Self::Constant => "a constant",
            Self::Parameter => "a parameter",
            Self::Result => "a function's result",
            Self::StructMember => "a member of a struct",
            Self::Input => "an input variable",
            Self::Output => "an output variable",
            Self::InputBlock => "an input block",
            Self::OutputBlock => "an output block",
            Self::InputMember => "a member of an input block",
            Self::OutputMember => "a member of an output block",
            Self::Resource => "a uniform outside a block",
            Self::UniformBlock => "a uniform block",
            Self::BufferBlock => "a buffer block",
            Self::SharedBlock => "a shared block",
            Self::MemoryMember => "a member of a uniform, buffer or shared block",
            Self::HeapBlock => "a heap block",
            Self::HeapMember => "a member of a heap block",
            Self::Shared => "a shared variable",
            Self::Payload => "a payload",
            Self::TileImage => "a tile image",
            Self::InputDefault => "a lone `in`",
            Self::OutputDefault => "a lone `out`",
            Self::MemoryDefault => "a lone `uniform`, `buffer` or `shared`",
            Self::Requalified => "a variable that is declared already",
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Sites(u32);

impl Sites {
    pub(super) const ALL: Self = Self(u32::MAX);
    pub(super) const IN_OUT: Self = Self::of(&[
        Site::Input,
        Site::Output,
        Site::InputMember,
        Site::OutputMember,
    ]);
    pub(super) const IN_OUT_BLOCKS: Self = Self::of(&[Site::InputBlock, Site::OutputBlock]);
    pub(super) const MEMORY_BLOCKS: Self =
        Self::of(&[Site::UniformBlock, Site::BufferBlock, Site::SharedBlock]);
    pub(super) const DEFAULTS: Self =
        Self::of(&[Site::InputDefault, Site::OutputDefault, Site::MemoryDefault]);

    pub(super) const fn of(sites: &[Site]) -> Self {
        match sites {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first as u32 | Self::of(rest).0),
        }
    }

    pub(super) const fn and(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    #[inline(always)]
    pub(super) const fn among(self, others: Self) -> Self {
        Self(self.0 & others.0)
    }

    pub(super) const fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    #[inline(always)]
    pub(super) const fn contains(self, site: Site) -> bool {
        self.0 & 1 << site as u32 != 0
    }
}

/// Sets of stages, for the tables.
pub(super) mod stages {
    use super::Stage::*;
    use super::Stages;

    pub(in super::super) const NONE: Stages = Stages::of(&[]);
    pub(in super::super) const ALL: Stages = Stages::ALL;
    pub(in super::super) const VERTEX: Stages = Stages::of(&[Vertex]);
    pub(in super::super) const CONTROL: Stages = Stages::of(&[TessControl]);
    pub(in super::super) const EVALUATION: Stages = Stages::of(&[TessEvaluation]);
    pub(in super::super) const TESSELLATION: Stages = CONTROL.and(EVALUATION);
    pub(in super::super) const GEOMETRY: Stages = Stages::of(&[Geometry]);
    pub(in super::super) const FRAGMENT: Stages = Stages::of(&[Fragment]);
    pub(in super::super) const COMPUTE: Stages = Stages::of(&[Compute]);
    /// Those that can work on a tile of the framebuffer.
    pub(in super::super) const TILES: Stages = FRAGMENT.and(COMPUTE);
    pub(in super::super) const MESH: Stages = Stages::of(&[Mesh]);
    pub(in super::super) const TASK_MESH: Stages = Stages::of(&[Task, Mesh]);
    pub(in super::super) const WORKGROUPS: Stages = Stages::of(&[Compute, Task, Mesh]);
    /// Those that pass on vertices one at a time.
    pub(in super::super) const VERTICES: Stages = VERTEX.and(TESSELLATION).and(GEOMETRY);
    pub(in super::super) const HITS: Stages = Stages::of(&[AnyHit, ClosestHit]);
    /// Those that look at one primitive of a scene.
    pub(in super::super) const PRIMITIVES: Stages = HITS.and(Stages::of(&[Intersection]));
    /// Those that run for one ray.
    pub(in super::super) const RAY: Stages = PRIMITIVES.and(Stages::of(&[Miss]));
    pub(in super::super) const RAY_TRACING: Stages =
        RAY.and(Stages::of(&[RayGeneration, Callable]));
}
