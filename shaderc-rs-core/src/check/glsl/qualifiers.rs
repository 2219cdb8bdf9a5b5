//! Gathers a declaration's qualifiers, says where each may stand, and turns them into decorations.

use ::spirv::{BuiltIn, Decoration as Kind, MemoryModel, Scope, StorageClass};

use super::Extension::*;
use super::layout::{Key, Stated};
use super::site::{Site, Sites, stages};
use super::tensor_resources::is_tensor;
use super::{Checker, Gate, messages};
use crate::arena::List;
use crate::options::{Stage, Stages};
use crate::source::{Span, Symbol};
use crate::syntax::{self, QualifierKind, Word};
use crate::tree::{Decoration, Decorations, Type};

/// From here on, qualifiers come in any order.
const ANY_ORDER: Gate = Gate::since(420, 0).or(&[ArbShadingLanguage420pack]);

/// What a storage qualifier says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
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

#[derive(Clone, Default)]
pub(super) struct Qualifiers {
    pub(super) class: Option<(Class, Span)>,
    /// All of one word, with their spellings.
    pub(super) words: Vec<(Word, Symbol, Span)>,

    pub(super) layout: Vec<Stated>,
    /// From `spirv_decorate` and its kin.
    pub(super) inline: Vec<Decoration>,
    pub(super) instruction: Option<super::inline_spirv::Instruction>,
}

impl Qualifiers {
    pub(super) fn class(&self) -> Option<Class> {
        self.class.map(|(class, _)| class)
    }

    pub(super) fn span_of(&self, word: Word) -> Option<Span> {
        let mut words = self.words.as_slice();
        while let [(found, _, span), rest @ ..] = words {
            if *found == word {
                return Some(*span);
            }
            words = rest;
        }
        None
    }

    pub(super) fn has(&self, word: Word) -> bool {
        self.span_of(word).is_some()
    }

    pub(super) fn stated(&self, key: Key) -> Option<Stated> {
        let mut layout = self.layout.as_slice();
        while let [stated, rest @ ..] = layout {
            if stated.key == key {
                return Some(*stated);
            }
            layout = rest;
        }
        None
    }

    pub(super) fn number(&self, key: Key) -> Option<u32> {
        self.stated(key).map(|stated| stated.value)
    }

    /// The first word of a family.
    pub(super) fn of_family(&self, wanted: Family) -> Option<(Word, Symbol, Span)> {
        let mut words = self.words.as_slice();
        while let [first, rest @ ..] = words {
            if family(first.0) == wanted {
                return Some(*first);
            }
            words = rest;
        }
        None
    }
}

/// In the order that old versions ask for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Family {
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

fn family(word: Word) -> Family {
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
fn class(word: Word, stage: Stage) -> (Class, Stages) {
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
fn sites(word: Word) -> Sites {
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
    match (word, family(word)) {
        (Word::Patch | Word::PerVertex | Word::PerPrimitive | Word::PerView | Word::PerTask, _) => {
            Sites::IN_OUT.and(Sites::IN_OUT_BLOCKS)
        }
        (Word::NonUniform, _) => Sites::of(&[Local, Global, Parameter, Result, Input]),
        (Word::SpirvByReference | Word::SpirvLiteral, _) => Sites::of(&[Parameter]),
        (_, Family::Const) => Sites::of(&[Local, Constant, Parameter]),
        (_, Family::Interpolation | Family::Auxiliary) => Sites::IN_OUT,
        (_, Family::Invariant) => Sites::IN_OUT.and(Sites::of(&[Requalified])),
        (_, Family::Precise) => TYPED.and(Sites::IN_OUT_BLOCKS),
        (_, Family::Precision) => TYPED.without(Sites::of(&[Requalified])),
        (_, Family::Coherence | Family::Memory) => MEMORY,
        _ => Sites::ALL.without(Sites::of(&[Result, StructMember, Requalified])),
    }
}

fn decoration(word: Word) -> Option<Decoration> {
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

impl Checker<'_> {
    pub(super) fn qualifiers(&mut self, list: List<syntax::Qualifier>) -> Qualifiers {
        let mut all = Qualifiers::default();
        for qualifier in &self.cx.syntax[list] {
            match qualifier.kind {
                QualifierKind::Word(word, spelling) => {
                    self.add_word(&mut all, word, spelling, qualifier.span)
                }
                QualifierKind::Layout(settings) => {
                    if !all.layout.is_empty() {
                        self.require(ANY_ORDER, "a second `layout`", qualifier.span);
                    }
                    self.layout(settings, &mut all.layout);
                }
                QualifierKind::Spirv(which, settings, operands) => {
                    self.spirv_qualifier(&mut all, which, settings, operands, qualifier.span)
                }
            }
        }
        all
    }

    fn add_word(&mut self, all: &mut Qualifiers, word: Word, spelling: Symbol, span: Span) {
        let kind = family(word);
        for &(earlier, earlier_spelling, _) in all.words.as_slice() {
            let is_in_out = matches!(
                (earlier, word),
                (Word::In, Word::Out) | (Word::Out, Word::In)
            );
            if earlier == word || family(earlier) == kind && kind < Family::Memory && !is_in_out {
                let problem = messages::conflicting_qualifiers(
                    self.cx.text(earlier_spelling),
                    self.cx.text(spelling),
                    span,
                );
                return self.cx.report(problem);
            }
            if family(earlier) > kind && family(earlier) <= Family::Precision {
                self.require(ANY_ORDER, "this order of qualifiers", span);
            }
        }
        all.words.push((word, spelling, span));
        self.permissions.are_limited |=
            matches!(word, Word::WriteOnly | Word::ExplicitInterpolation);
        match kind {
            Family::Storage => self.add_class(all, word, spelling, span),
            Family::Coherence | Family::Memory
                if word == Word::NonPrivate
                    || kind == Family::Coherence && word != Word::Coherent =>
            {
                self.cx.module.memory_model = MemoryModel::Vulkan;
            }
            _ => {}
        }
    }

    fn add_class(&mut self, all: &mut Qualifiers, word: Word, spelling: Symbol, span: Span) {
        let (mut class, stages) = class(word, self.stage());
        let is_retired = self.is_es() || self.cx.module.version >= 420;
        let text = self.cx.text(spelling);
        if matches!(word, Word::Attribute | Word::Varying) && is_retired {
            self.cx.report(messages::retired_qualifier(text, span));
        } else if !stages.contains(self.stage()) {
            self.cx.report(crate::check::messages::wrong_stage(
                text,
                self.stage(),
                stages,
                span,
            ));
        } else if word == Word::HitObjectAttribute && text.ends_with("NV") {
            class = Class::Other(StorageClass::HitObjectAttributeNV);
        }
        all.class = Some((
            if all.class.is_some() {
                Class::InOut
            } else {
                class
            },
            span,
        ));
    }

    /// Reports and drops the qualifiers that cannot stand at `site`.
    pub(super) fn restrict_to(&mut self, qualifiers: &mut Qualifiers, site: Site) {
        if qualifiers.words.is_empty() && qualifiers.layout.is_empty() {
            return;
        }
        let cx = &mut self.cx;
        let mut allows = |sites: Sites, spelling: Symbol, span: Span| {
            if !sites.contains(site) {
                cx.report(messages::misplaced_qualifier(
                    cx.text(spelling),
                    site.prose(),
                    span,
                ));
            }
            sites.contains(site)
        };
        qualifiers
            .words
            .retain(|&(word, spelling, span)| allows(sites(word), spelling, span));
        qualifiers
            .layout
            .retain(|stated| allows(stated.sites, stated.name.symbol, stated.name.span));
    }

    /// What the qualifiers say of something of type `ty`, which may be a block.
    pub(super) fn decorations(
        &mut self,
        qualifiers: &Qualifiers,
        ty: Type,
        span: Span,
    ) -> Decorations {
        let mut decorations = Decorations::default();
        for &(word, ..) in qualifiers.words.as_slice() {
            if let Some(decoration) = decoration(word) {
                decorations.add(decoration);
            }
        }
        for stated in qualifiers.layout.as_slice() {
            match stated.key {
                Key::Number(kind) => decorations.set_number(kind, stated.value),
                Key::Flag(kind) => decorations.set(kind),
                Key::TileAttachment => decorations.add(Decoration::TileAttachment),
                _ => {}
            }
        }
        for &decoration in qualifiers.inline.as_slice() {
            decorations.add(decoration);
        }
        if self.is_relaxed(qualifiers, ty, span) {
            decorations.set(Kind::RelaxedPrecision);
        }
        decorations
    }

    /// Outside blocks, only images and references are memory that qualifiers can describe.
    pub(super) fn check_memory_qualifiers(&mut self, qualifiers: &Qualifiers, ty: Type) {
        let found = qualifiers
            .of_family(Family::Memory)
            .or(qualifiers.of_family(Family::Coherence));
        let Some((word, spelling, span)) = found else {
            return;
        };
        let types = &self.cx.module.types;
        let is_memory = match types.innermost(ty) {
            Type::Image(id) => types.images[id].is_storage || word == Word::NonPrivate,
            Type::SampledImage(_) => matches!(word, Word::NonPrivate | Word::NonTemporal),
            Type::Buffer(_) | Type::Error => true,
            other => is_tensor(types, other),
        };
        if !is_memory {
            self.cx.report(messages::qualifier_on_type(
                self.cx.text(spelling),
                &self.type_name(ty),
                span,
            ));
        }
    }
}
