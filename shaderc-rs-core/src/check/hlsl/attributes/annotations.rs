//! What stands around a declared name: qualifiers before it, and annotations after a `:`.

use ::spirv::{Decoration as Kind, Scope};

use super::{Attributes, Site};
use crate::arena::List;
use crate::check::hlsl::{Checker, messages};
use crate::options::RegisterKind;
use crate::syntax::hlsl::Annotation;
use crate::syntax::{self, Name, Qualifier, QualifierKind, Word};
use crate::tree::{Decoration, Register};

/// The size of a constant register, and of each of its components.
const REGISTER_BYTES: u32 = 16;
const COMPONENT_BYTES: u32 = 4;

impl Checker<'_> {
    /// With what the qualifiers of `ty` say.
    pub(crate) fn qualified_attributes(
        &mut self,
        written: List<syntax::Attribute>,
        ty: syntax::TypeId,
        site: Site,
    ) -> Attributes {
        let mut found = self.attributes(written, site);
        let qualifiers = self.cx.syntax[ty].qualifiers;
        if !qualifiers.is_empty() {
            self.add_qualifiers(qualifiers, site, &mut found);
        }
        found
    }

    /// It is written as a parameter, and declares a global.
    pub(crate) fn uniform_parameter_attributes(
        &mut self,
        written: &syntax::hlsl::Parameter,
    ) -> Attributes {
        let mut found = self.attributes(written.attributes, Site::Global);
        let qualifiers = self.cx.syntax[written.ty].qualifiers;
        super::qualifiers::check(&mut self.cx, qualifiers, Site::Parameter);
        for qualifier in qualifiers {
            self.add_qualifier(self.cx.syntax[qualifier], Site::Global, &mut found);
        }
        found
    }

    pub(crate) fn add_qualifiers(
        &mut self,
        qualifiers: List<Qualifier>,
        site: Site,
        found: &mut Attributes,
    ) {
        super::qualifiers::check(&mut self.cx, qualifiers, site);
        for qualifier in qualifiers {
            self.add_qualifier(self.cx.syntax[qualifier], site, found);
        }
    }

    fn add_qualifier(&mut self, qualifier: Qualifier, site: Site, found: &mut Attributes) {
        let decoration = match qualifier.kind {
            QualifierKind::Word(Word::NoInterpolation, _) => Decoration::Flag(Kind::Flat),
            QualifierKind::Word(Word::NoPerspective, _) => Decoration::Flag(Kind::NoPerspective),
            QualifierKind::Word(Word::Centroid, _) => Decoration::Flag(Kind::Centroid),
            QualifierKind::Word(Word::Sample, _) => Decoration::Flag(Kind::Sample),
            QualifierKind::Word(Word::Precise, _) => Decoration::Flag(Kind::NoContraction),
            QualifierKind::Word(Word::GloballyCoherent | Word::ReorderCoherent, _) => {
                Decoration::Coherent(Scope::Device)
            }

            QualifierKind::Layout(settings) => {
                for &setting in &self.cx.syntax[settings] {
                    self.apply_setting(setting, site, found);
                }
                return;
            }
            _ => return,
        };
        found.decorations.add(decoration);
    }

    pub(crate) fn annotate(
        &mut self,
        annotations: List<Annotation>,
        site: Site,
        found: &mut Attributes,
    ) {
        for annotation in annotations {
            match self.cx.syntax[annotation] {
                Annotation::Semantic(name) => found
                    .decorations
                    .add(Decoration::Semantic(name.symbol, name.span)),
                Annotation::Layout(qualifier) => self.add_qualifier(qualifier, site, found),
                Annotation::Register {
                    profile,
                    slot,
                    offset,
                    space,
                } => {
                    if profile.is_none_or(|profile| self.is_own_profile(profile)) {
                        self.register(slot, offset, space, site, found);
                    }
                }
                Annotation::PackOffset {
                    slot,
                    component,
                    span,
                } => match site {
                    Site::BufferMember => drop(self.pack_offset(slot, component, found)),
                    _ => self.cx.report(messages::ignored_pack_offset(span)),
                },
                Annotation::Width(_) | Annotation::Access => {}
            }
        }
    }

    /// Whether a register for a profile such as `ps_5_0` is meant for this stage.
    fn is_own_profile(&self, profile: Name) -> bool {
        const PROFILES: [&str; 6] = ["vs", "hs", "ds", "gs", "ps", "cs"];
        let text = self.cx.text(profile.symbol);
        let stage = PROFILES.iter().position(|prefix| text.starts_with(prefix));
        stage.is_none_or(|stage| stage == self.cx.module.stage as usize)
    }

    fn register(
        &mut self,
        slot: Option<Name>,
        offset: Option<syntax::ExprId>,
        space: Option<Name>,
        site: Site,
        found: &mut Attributes,
    ) -> Option<()> {
        let mut register = Register {
            slot: None,
            space: self.cx.options.default_set.unwrap_or(0),
        };
        if let Some(space) = space {
            register.space = self.numbered(space, "space".len(), "`space1`")?;
        }
        if let Some(slot) = slot {
            let offset = offset.map_or(Some(0), |offset| self.number(offset, "a register"))?;
            let index = self.numbered(slot, 1, "`t3`")?.saturating_add(offset);
            let kind = match self.cx.text(slot.symbol).as_bytes()[0].to_ascii_lowercase() {
                b'b' => RegisterKind::B,
                b't' => RegisterKind::T,
                b's' => RegisterKind::S,
                b'u' => RegisterKind::U,
                b'c' if site == Site::Global => {
                    self.set_offset(index.saturating_mul(REGISTER_BYTES), found);
                    return None;
                }
                b'c' | b'i' => return None,
                _ => {
                    self.cx.report(messages::bad_register(
                        self.cx.text(slot.symbol),
                        "`b0`, `t0`, `s0` or `u0`",
                        slot.span,
                    ));
                    return None;
                }
            };
            register.slot = Some((kind, index));
        }
        found.decorations.add(Decoration::Register(register));
        Some(())
    }

    /// The number after the first `letters` of a name.
    fn numbered(&mut self, name: Name, letters: usize, example: &str) -> Option<u32> {
        let text = self.cx.text(name.symbol);
        let number = text.get(letters..).and_then(|digits| {
            if digits.is_empty() {
                Some(0)
            } else {
                digits.parse().ok()
            }
        });
        if number.is_none() {
            self.cx
                .report(messages::bad_register(text, example, name.span));
        }
        number
    }

    fn pack_offset(
        &mut self,
        slot: Name,
        component: Option<Name>,
        found: &mut Attributes,
    ) -> Option<()> {
        if !self.cx.text(slot.symbol).starts_with(['c', 'C']) {
            self.cx.report(messages::bad_register(
                self.cx.text(slot.symbol),
                "`c2`",
                slot.span,
            ));
        }
        let register = self.numbered(slot, 1, "`c2`")?;
        let component = match component.map(|name| (self.cx.text(name.symbol), name.span)) {
            None | Some(("x" | "r", _)) => 0,
            Some(("y" | "g", _)) => 1,
            Some(("z" | "b", _)) => 2,
            Some(("w" | "a", _)) => 3,
            Some((text, span)) => {
                self.cx.report(messages::bad_choice(
                    "component",
                    text,
                    &["x", "y", "z", "w"],
                    span,
                ));
                return None;
            }
        };
        self.set_offset(
            register
                .saturating_mul(REGISTER_BYTES)
                .saturating_add(component * COMPONENT_BYTES),
            found,
        );
        Some(())
    }

    /// `vk::offset` wins.
    fn set_offset(&mut self, offset: u32, found: &mut Attributes) {
        self.resources.note_stated_offset();
        if !found.decorations.has(Kind::Offset) {
            found.decorations.set_number(Kind::Offset, offset);
        }
    }
}
