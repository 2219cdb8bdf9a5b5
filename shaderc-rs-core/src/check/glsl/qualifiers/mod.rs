//! Gathers a declaration's qualifiers, says where each may stand, and turns them into decorations.

pub(super) mod layout;
mod layout_names;
pub(super) mod precision;
pub(super) mod site;
mod words;

use ::spirv::{Decoration as Kind, StorageClass};

use crate::arena::List;
use crate::check::glsl::Extension::*;
use crate::check::glsl::qualifiers::layout::{Key, Layout, Stated};
use crate::check::glsl::qualifiers::site::{Site, Sites};
use crate::check::glsl::types::tensor_resources::is_tensor;
use crate::check::glsl::{Checker, Gate, messages};
use crate::source::{Span, Symbol};
use crate::syntax::{self, QualifierKind, Word};
use crate::tree::{Decoration, Decorations, Opcode, Type};
use words::{Words, class, decoration, family, sites};

pub(super) use words::{Class, Family};

/// From here on, qualifiers come in any order.
const ANY_ORDER: Gate = Gate::since(420, 0).or(&[ArbShadingLanguage420pack]);

/// The families that no decoration stands for.
const SILENT: u16 = 1 << Family::Const as u16 | 1 << Family::Storage as u16;

#[derive(Clone)]
pub(crate) struct Qualifiers<'a> {
    pub(crate) class: Option<(Class, Span)>,
    pub(crate) words: Words<'a>,
    pub(crate) layout: Layout,
    pub(crate) inline: Option<Box<Inline>>,
    /// Where they may all stand.
    sites: Sites,
}

/// What the qualifiers of GL_EXT_spirv_intrinsics say.
#[derive(Clone, Default)]
pub(crate) struct Inline {
    pub(crate) decorations: Vec<Decoration>,
    pub(crate) instruction: Option<Instruction>,
}

/// What a function with `spirv_instruction` stands for.
#[derive(Clone)]
pub(crate) struct Instruction {
    pub(crate) opcode: Opcode,
    /// Added to the module only if the function is called.
    pub(crate) needs: Needs,
    /// For each parameter, whether it is `spirv_literal`.
    pub(crate) literals: Vec<bool>,
    pub(crate) is_variadic: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Needs {
    pub(crate) extensions: Vec<Symbol>,
    pub(crate) capabilities: Vec<u32>,
}

impl Qualifiers<'_> {
    pub(crate) const NONE: Self = Self {
        class: None,
        words: Words {
            written: &[],
            words: 0,
            families: 0,
        },
        layout: Layout::NONE,
        inline: None,
        sites: Sites::ALL,
    };

    pub(crate) fn class(&self) -> Option<Class> {
        self.class.map(|(class, _)| class)
    }

    pub(crate) fn span_of(&self, wanted: Word) -> Option<Span> {
        if !self.has(wanted) {
            return None;
        }
        let mut words = self.words;
        words.find(|found| found.0 == wanted).map(|found| found.2)
    }

    #[inline(always)]
    pub(crate) fn has(&self, word: Word) -> bool {
        self.words.words & 1 << word as u32 != 0
    }

    #[inline(always)]
    pub(crate) fn stated(&self, key: Key) -> Option<Stated> {
        if self.layout.is_empty() {
            None
        } else {
            self.layout.find(key)
        }
    }

    pub(crate) fn number(&self, key: Key) -> Option<u32> {
        Some(self.stated(key)?.value)
    }

    /// The first word of a family.
    pub(crate) fn of_family(&self, wanted: Family) -> Option<(Word, Symbol, Span)> {
        if !self.words.has_family(wanted) {
            return None;
        }
        let mut words = self.words;
        words.find(|found| family(found.0) == wanted)
    }

    /// What the members of a block take from it.
    pub(crate) fn only_words(&self) -> Self {
        Self {
            words: self.words,
            ..Self::NONE
        }
    }

    pub(crate) fn instruction(&self) -> Option<&Instruction> {
        self.inline.as_ref()?.instruction.as_ref()
    }

    /// All but the precision, which depends on a type.
    pub(crate) fn decorations(&self) -> Decorations {
        let mut decorations = Decorations::NONE;
        if self.words.families & !SILENT != 0 {
            for (word, ..) in self.words {
                if let Some(decoration) = decoration(word) {
                    decorations.add(decoration);
                }
            }
        }
        let mut rest = self.layout.entries();
        while let [stated, others @ ..] = rest {
            match stated.key {
                Key::Number(kind) => decorations.set_number(kind, stated.value),
                Key::Flag(kind) => decorations.set(kind),
                Key::TileAttachment => decorations.add(Decoration::TileAttachment),
                _ => {}
            }
            rest = others;
        }
        if let Some(inline) = &self.inline {
            for &decoration in &inline.decorations {
                decorations.add(decoration);
            }
        }
        decorations
    }
}

impl<'a> Checker<'a> {
    pub(crate) fn qualifiers(&mut self, list: List<syntax::Qualifier>) -> Qualifiers<'a> {
        if list.is_empty() {
            return Qualifiers::NONE;
        }
        let (mut all, mut rest) = (Qualifiers::NONE, &self.cx.syntax[list]);
        all.words.written = rest;
        while let [syntax::Qualifier { kind, span }, ref others @ ..] = *rest {
            match kind {
                QualifierKind::Word(word, spelling) => {
                    self.add_word(&mut all, word, spelling, span)
                }
                QualifierKind::Layout(settings) => {
                    if !all.layout.is_empty() {
                        self.require(ANY_ORDER, "a second `layout`", span);
                    }
                    all.sites = all.sites.among(self.layout(settings, &mut all.layout));
                }
                QualifierKind::Spirv(which, settings, operands) => {
                    self.spirv_qualifier(&mut all, which, settings, operands, span)
                }
            }
            rest = others;
        }
        all
    }

    fn add_word(&mut self, all: &mut Qualifiers, word: Word, spelling: Symbol, span: Span) {
        let kind = family(word);
        if !all.words.is_empty() && !self.may_follow(all.words, word, spelling, span) {
            return;
        }
        all.words.words |= 1 << word as u32;
        all.words.families |= 1 << kind as u16;
        all.sites = all.sites.among(sites(word, kind));
        self.permissions.are_limited |=
            matches!(word, Word::WriteOnly | Word::ExplicitInterpolation);
        match kind {
            Family::Storage => self.add_class(all, word, spelling, span),
            Family::Coherence | Family::Memory
                if word == Word::NonPrivate
                    || kind == Family::Coherence && word != Word::Coherent =>
            {
                self.use_capability(::spirv::Capability::VulkanMemoryModel as u32);
            }
            _ => {}
        }
    }

    /// If not, an error says why.
    fn may_follow(&mut self, words: Words, word: Word, spelling: Symbol, span: Span) -> bool {
        let kind = family(word);
        for (earlier, earlier_spelling, _) in words {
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
                self.cx.report(problem);
                return false;
            }
            if family(earlier) > kind && family(earlier) <= Family::Precision {
                self.require(ANY_ORDER, "this order of qualifiers", span);
            }
        }
        true
    }

    fn add_class(&mut self, all: &mut Qualifiers, word: Word, spelling: Symbol, span: Span) {
        let (mut class, stages) = class(word, self.stage());
        let is_retired = self.is_es() || self.cx.module.version >= 420;
        if matches!(word, Word::Attribute | Word::Varying) && is_retired {
            self.cx
                .report(messages::retired_qualifier(self.cx.text(spelling), span));
        } else if !stages.contains(self.stage()) {
            self.cx.report(crate::check::messages::wrong_stage(
                self.cx.text(spelling),
                self.stage(),
                stages,
                span,
            ));
        } else if matches!(word, Word::HitObjectAttribute) && self.cx.text(spelling).ends_with("NV")
        {
            class = Class::Other(StorageClass::HitObjectAttributeNV);
        }
        all.class = Some(match all.class {
            Some(_) => (Class::InOut, span),
            None => (class, span),
        });
    }

    /// Reports and drops the qualifiers that cannot stand at `site`.
    #[inline(always)]
    pub(crate) fn restrict_to(&mut self, qualifiers: &mut Qualifiers, site: Site) {
        if !qualifiers.sites.contains(site) {
            self.drop_misplaced(qualifiers, site);
        }
    }

    fn drop_misplaced(&mut self, qualifiers: &mut Qualifiers, site: Site) {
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
        for (word, spelling, span) in qualifiers.words {
            if !allows(sites(word, family(word)), spelling, span) {
                qualifiers.words.words ^= 1 << word as u32;
            }
        }
        qualifiers
            .layout
            .retain(|stated| allows(stated.sites, stated.name.symbol, stated.name.span));
    }

    /// What the qualifiers say of something of type `ty`.
    #[inline]
    pub(crate) fn decorations(
        &mut self,
        qualifiers: &Qualifiers,
        ty: Type,
        span: Span,
    ) -> Decorations {
        let is_silent = qualifiers.words.families & !SILENT == 0
            && qualifiers.layout.is_empty()
            && qualifiers.inline.is_none();
        if is_silent && !self.has_precisions() {
            return Decorations::NONE;
        }
        let mut decorations = qualifiers.decorations();
        if (self.has_precisions() || qualifiers.words.has_family(Family::Precision))
            && self.is_relaxed(qualifiers, ty, span)
        {
            decorations.set(Kind::RelaxedPrecision);
        }
        decorations
    }

    /// Outside blocks, only images and references are memory that qualifiers can describe.
    pub(crate) fn check_memory_qualifiers(&mut self, qualifiers: &Qualifiers, ty: Type) {
        if !qualifiers.words.has_family(Family::Memory)
            && !qualifiers.words.has_family(Family::Coherence)
        {
            return;
        }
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
