//! Precision qualifiers and their defaults (GLSL ES 3.20, section 4.7).
//!
//! Vulkan obeys them in desktop GLSL too. `lowp` and `mediump` both mean `RelaxedPrecision`.

use ::spirv::Dim;

use crate::check::glsl::qualifiers::{Family, Qualifiers};
use crate::check::glsl::{Checker, messages};
use crate::options::Stage;
use crate::source::Span;
use crate::syntax::{TypeId, Word};
use crate::tree::{Image, Scalar, Type};

/// The `precision` statements in force.
#[derive(Clone, Default)]
pub(crate) struct Defaults {
    /// Each with the depth of its scope, and whether it relaxes.
    stated: Vec<(u32, Type, bool)>,
    depth: u32,
    /// Whether there has been any so far.
    are_stated: bool,
}

impl Defaults {
    #[inline(always)]
    pub(crate) fn open(&mut self) {
        self.depth += 1;
    }

    pub(crate) fn close(&mut self) {
        while self.are_stated
            && let [.., (depth, ..)] = self.stated[..]
            && depth == self.depth
        {
            self.stated.pop();
        }
        self.depth -= 1;
    }
}

impl Checker<'_> {
    /// Whether what states no precision may still have one.
    #[inline(always)]
    pub(super) fn has_precisions(&self) -> bool {
        self.precisions.are_stated || self.is_es()
    }

    /// `precision mediump float;`
    pub(crate) fn default_precision(&mut self, written: TypeId) {
        let span = self.cx.syntax[written].span;
        let qualifiers = self.qualifiers(self.cx.syntax[written].qualifiers);
        let ty = self.specifier(written);
        match qualifiers.of_family(Family::Precision) {
            Some((word, ..)) if self.precision_kind(ty) == Some(ty) => {
                self.precisions.are_stated = true;
                self.precisions.stated.push((
                    self.precisions.depth,
                    ty,
                    word != Word::HighPrecision,
                ));
            }
            _ if ty.is_error() => {}
            _ => self.cx.report(messages::bad_default_precision(span)),
        }
    }

    /// The type whose `precision` statement covers `ty`, if that has a precision at all.
    fn precision_kind(&mut self, ty: Type) -> Option<Type> {
        let types = &mut self.cx.module.types;
        match types.innermost(ty) {
            Type::Numeric(Scalar::F32, _) => Some(Type::FLOAT),
            Type::Numeric(Scalar::I32 | Scalar::U32, _) => Some(Type::INT),
            Type::Image(id) => {
                let plain = Image {
                    format: ::spirv::ImageFormat::Unknown,
                    ..types.images[id]
                };
                Some(Type::Image(types.images.intern(plain)))
            }
            opaque @ (Type::SampledImage(_) | Type::Sampler(_)) => Some(opaque),
            _ => None,
        }
    }

    pub(crate) fn is_relaxed(&mut self, qualifiers: &Qualifiers, ty: Type, span: Span) -> bool {
        let stated = qualifiers.of_family(Family::Precision);
        let kind = match (self.precision_kind(ty), stated) {
            (Some(kind), None) => kind,
            (Some(_), Some((word, ..))) => return word != Word::HighPrecision,
            (None, Some((_, spelling, span))) if !ty.is_error() => {
                self.cx.report(messages::qualifier_on_type(
                    self.cx.text(spelling),
                    &self.type_name(ty),
                    span,
                ));
                return false;
            }
            (None, _) => return false,
        };
        let stated = self
            .precisions
            .stated
            .iter()
            .rfind(|stated| stated.1 == kind);
        stated
            .map(|stated| stated.2)
            .or_else(|| self.predeclared(kind))
            .unwrap_or_else(|| {
                self.cx
                    .report(messages::no_precision(&self.type_name(kind), span));
                self.precisions.stated.insert(0, (0, kind, false));
                false
            })
    }

    /// Whether a type is relaxed where no statement says. `None` if one has to.
    fn predeclared(&self, kind: Type) -> Option<bool> {
        let is_fragment = self.stage() == Stage::Fragment;
        match kind {
            _ if !self.is_es() => Some(false),
            Type::FLOAT => (!is_fragment).then_some(false),
            Type::INT => Some(is_fragment),
            Type::SampledImage(id) | Type::Image(id) => {
                let image = self.cx.module.types.images[id];
                let is_plain = !(image.is_arrayed
                    || image.is_multisampled
                    || image.is_shadow
                    || image.is_storage);
                (is_plain
                    && image.scalar == Scalar::F32
                    && matches!(image.dim, Dim::Dim2D | Dim::DimCube))
                .then_some(true)
            }
            _ => None,
        }
    }
}
