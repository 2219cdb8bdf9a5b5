//! The qualifiers of one word: what each means, and where it may stand.

use ::spirv::{BuiltIn, Decoration as Kind, Scope, StorageClass};

use super::site::{Site, Sites};
use crate::check::glsl::dialect::stages;
use crate::options::{Stage, Stages};
use crate::source::{Span, Symbol};
use crate::syntax::{self, QualifierKind, Word};
use crate::tree::Decoration;

/// Those of one declaration. Iterating yields each with its spelling.
#[derive(Clone, Copy)]
pub(crate) struct Words<'a> {
    pub(super) written: &'a [syntax::Qualifier],
    /// A bit for each that counts, and for each [`Family`] of those.
    pub(super) words: u64,
    pub(super) families: u16,
}

const _: () = assert!(
    (Word::SpirvLiteral as u32) < u64::BITS,
    "GLSL's words come first"
);

impl Words<'_> {
    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.words == 0
    }

    #[inline(always)]
    pub(super) fn has_family(&self, family: Family) -> bool {
        self.families & 1 << family as u16 != 0
    }
}

impl Iterator for Words<'_> {
    type Item = (Word, Symbol, Span);

    fn next(&mut self) -> Option<Self::Item> {
        while self.words != 0
            && let [first, rest @ ..] = self.written
        {
            self.written = rest;
            if let QualifierKind::Word(word, spelling) = first.kind
                && self.words & 1 << word as u32 != 0
            {
                self.words ^= 1 << word as u32;
                return Some((word, spelling, first.span));
            }
        }
        None
    }
}

/// What a storage qualifier says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    In,
    Out,
    InOut,
    Uniform,
    Buffer,
    Shared,
    Heap(BuiltIn),
    /// A payload, or what `spirv_storage_class` names.
    Other(StorageClass),
}

/// In the order that old versions ask for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Family {
    Precise,
    Invariant,
    Interpolation,
    Auxiliary,
    Const,
    Storage,
    Precision,
    Coherence,
    Memory,
    Other,
}

pub(super) fn family(word: Word) -> Family {
    use Word::*;
    match word {
        Precise => Family::Precise,
        Invariant => Family::Invariant,
        Flat | Smooth | NoPerspective | ExplicitInterpolation => Family::Interpolation,
        Centroid | Sample | Patch => Family::Auxiliary,
        Const => Family::Const,
        HighPrecision | MediumPrecision | LowPrecision => Family::Precision,
        Coherent | DeviceCoherent | QueueFamilyCoherent | WorkgroupCoherent | SubgroupCoherent
        | ShaderCallCoherent => Family::Coherence,
        Volatile | Restrict | ReadOnly | WriteOnly | NonPrivate | NonTemporal => Family::Memory,
        NonUniform | PerVertex | PerPrimitive | PerView | PerTask | SpirvByReference
        | SpirvLiteral => Family::Other,
        _ => Family::Storage,
    }
}

/// What a storage qualifier means, and the stages that have it.
pub(super) fn class(word: Word, stage: Stage) -> (Class, Stages) {
    use Stage::*;
    use StorageClass::*;
    const TRACING: Stages = Stages::of(&[RayGeneration, ClosestHit, Miss]);
    match word {
        Word::In => (Class::In, stages::ALL),
        Word::Out => (Class::Out, stages::ALL),
        Word::InOut => (Class::InOut, stages::ALL),
        Word::Attribute => (Class::In, stages::VERTEX),
        Word::Varying if stage == Fragment => (Class::In, stages::ALL),
        Word::Varying => (Class::Out, stages::ALL),
        Word::Uniform => (Class::Uniform, stages::ALL),
        Word::Buffer => (Class::Buffer, stages::ALL),
        Word::Shared => (Class::Shared, stages::WORKGROUPS),
        Word::ResourceHeap => (Class::Heap(BuiltIn::ResourceHeapEXT), stages::ALL),
        Word::SamplerHeap => (Class::Heap(BuiltIn::SamplerHeapEXT), stages::ALL),
        Word::TaskPayloadShared => (Class::Other(TaskPayloadWorkgroupEXT), stages::TASK_MESH),
        Word::RayPayload => (Class::Other(RayPayloadKHR), TRACING),
        Word::RayPayloadIn => (
            Class::Other(IncomingRayPayloadKHR),
            stages::HITS.and(Stages::of(&[Miss])),
        ),
        Word::HitAttribute => (Class::Other(HitAttributeKHR), stages::PRIMITIVES),
        Word::HitObjectAttribute => (Class::Other(HitObjectAttributeEXT), TRACING),
        Word::CallableData => (
            Class::Other(CallableDataKHR),
            TRACING.and(Stages::of(&[Callable])),
        ),
        Word::CallableDataIn => (
            Class::Other(IncomingCallableDataKHR),
            Stages::of(&[Callable]),
        ),
        _ => (Class::Other(TileImageEXT), stages::FRAGMENT),
    }
}

/// Where a word may stand. Which storage qualifiers may is for each kind of declaration to say.
pub(super) fn sites(word: Word, family: Family) -> Sites {
    use Site::*;
    const BLOCKS: Sites = Sites::IN_OUT_BLOCKS.and(Sites::MEMORY_BLOCKS);
    const TYPED: Sites = Sites::ALL.without(BLOCKS).without(Sites::DEFAULTS);
    const MEMORY: Sites = Sites::MEMORY_BLOCKS.and(Sites::of(&[
        Local,
        Global,
        Parameter,
        Result,
        Resource,
        MemoryMember,
        HeapMember,
        Shared,
        StructMember,
    ]));
    match (word, family) {
        (Word::Patch | Word::PerVertex | Word::PerPrimitive | Word::PerView | Word::PerTask, _) => {
            const { Sites::IN_OUT.and(Sites::IN_OUT_BLOCKS) }
        }
        (Word::NonUniform, _) => const { Sites::of(&[Local, Global, Parameter, Result, Input]) },
        (Word::SpirvByReference | Word::SpirvLiteral, _) => const { Sites::of(&[Parameter]) },
        (_, Family::Const) => const { Sites::of(&[Local, Constant, Parameter]) },
        (_, Family::Interpolation | Family::Auxiliary) => Sites::IN_OUT,
        (_, Family::Invariant) => const { Sites::IN_OUT.and(Sites::of(&[Requalified])) },
        (_, Family::Precise) => const { TYPED.and(Sites::IN_OUT_BLOCKS) },
        // On a block it means nothing, but glslang takes it.
        (_, Family::Precision) => const { TYPED.and(BLOCKS).without(Sites::of(&[Requalified])) },
        (_, Family::Coherence | Family::Memory) => MEMORY,
        _ => const { Sites::ALL.without(Sites::of(&[Result, StructMember, Requalified])) },
    }
}

pub(super) fn decoration(word: Word) -> Option<Decoration> {
    use Word::*;
    Some(Decoration::Flag(match word {
        Coherent => return Some(Decoration::Coherent(Scope::QueueFamily)),
        DeviceCoherent => return Some(Decoration::Coherent(Scope::Device)),
        QueueFamilyCoherent => return Some(Decoration::Coherent(Scope::QueueFamily)),
        WorkgroupCoherent => return Some(Decoration::Coherent(Scope::Workgroup)),
        SubgroupCoherent => return Some(Decoration::Coherent(Scope::Subgroup)),
        ShaderCallCoherent => return Some(Decoration::Coherent(Scope::ShaderCallKHR)),
        NonPrivate => return Some(Decoration::NonPrivate),
        Centroid => Kind::Centroid,
        Sample => Kind::Sample,
        Patch => Kind::Patch,
        Flat => Kind::Flat,
        NoPerspective => Kind::NoPerspective,
        ExplicitInterpolation => Kind::ExplicitInterpAMD,
        Invariant => Kind::Invariant,
        Precise => Kind::NoContraction,
        Volatile => Kind::Volatile,
        Restrict => Kind::Restrict,
        ReadOnly => Kind::NonWritable,
        WriteOnly => Kind::NonReadable,
        NonUniform => Kind::NonUniform,
        PerVertex => Kind::PerVertexKHR,
        PerPrimitive => Kind::PerPrimitiveEXT,
        PerView => Kind::PerViewNV,
        PerTask => Kind::PerTaskNV,
        _ => return None,
    }))
}
