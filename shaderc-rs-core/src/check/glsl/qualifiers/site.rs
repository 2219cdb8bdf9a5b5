//! The places where qualifiers can stand.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Site {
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
    pub(crate) fn prose(self) -> &'static str {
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
pub(crate) struct Sites(u32);

impl Sites {
    pub(crate) const ALL: Self = Self(u32::MAX);
    pub(crate) const IN_OUT: Self = Self::of(&[
        Site::Input,
        Site::Output,
        Site::InputMember,
        Site::OutputMember,
    ]);
    pub(crate) const IN_OUT_BLOCKS: Self = Self::of(&[Site::InputBlock, Site::OutputBlock]);
    pub(crate) const MEMORY_BLOCKS: Self =
        Self::of(&[Site::UniformBlock, Site::BufferBlock, Site::SharedBlock]);
    pub(crate) const DEFAULTS: Self =
        Self::of(&[Site::InputDefault, Site::OutputDefault, Site::MemoryDefault]);

    pub(crate) const fn of(sites: &[Site]) -> Self {
        match sites {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first as u32 | Self::of(rest).0),
        }
    }

    pub(crate) const fn and(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    #[inline(always)]
    pub(crate) const fn among(self, others: Self) -> Self {
        Self(self.0 & others.0)
    }

    pub(crate) const fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    #[inline(always)]
    pub(crate) const fn contains(self, site: Site) -> bool {
        self.0 & 1 << site as u32 != 0
    }
}
