//! Attachments that a shader reads where they lie on the chip (GL_EXT_shader_tile_image and
//! GL_QCOM_tile_shading).

use ::spirv::{Decoration as Kind, Dim, StorageClass};

use crate::check::glsl::qualifiers::Qualifiers;
use crate::check::glsl::qualifiers::layout::{Key, LOCATION};
use crate::check::glsl::types::kinds::is_tile_image;
use crate::check::glsl::{Checker, messages};
use crate::source::Span;
use crate::tree::{Length, Storage, Type, Variable};

impl Checker<'_> {
    /// Whether a `tileImageEXT` variable can be declared so. If not, an error says why.
    pub(crate) fn check_tile_image(
        &mut self,
        ty: Type,
        qualifiers: &Qualifiers,
        span: Span,
    ) -> bool {
        let types = &self.cx.module.types;
        let (count, most) = (
            types.summary(ty).components,
            self.limit("gl_MaxDrawBuffers"),
        );
        self.cx.report(match qualifiers.stated(LOCATION) {
            _ if !is_tile_image(types, types.innermost(ty)) => {
                messages::type_at_site(&self.type_name(ty), "a tile image", span)
            }
            _ if self.is_unsized(ty) => messages::size_needed(span),
            None => messages::needs_layout("tileImageEXT", "location", span),
            Some(first) if first.value.saturating_add(count) > most => {
                messages::above_most("location", most.saturating_sub(count), first.name.span)
            }
            Some(_) => return true,
        });
        false
    }

    pub(crate) fn check_tile_attachment(&mut self, ty: Type, qualifiers: &Qualifiers) {
        let types = &self.cx.module.types;
        if let Some(stated) = qualifiers.stated(Key::TileAttachment)
            && !matches!(types.innermost(ty), Type::Image(id) | Type::SampledImage(id) if types.images[id].dim == Dim::Dim2D)
        {
            let name = self.type_name(ty);
            self.cx.report(messages::qualifier_on_type(
                "tile_attachmentQCOM",
                &name,
                stated.name.span,
            ));
        }
    }

    /// Holds each tile image against the other variables that stand for attachments.
    pub(crate) fn finish_tile_images(&mut self) {
        const TILE_IMAGE: Storage = Storage::Global(StorageClass::TileImageEXT);
        let (variables, types) = (self.cx.module.variables.as_slice(), &self.cx.module.types);
        let locations = |variable: &Variable| {
            let first = variable.decorations.number(Kind::Location)?;
            let length = types
                .length(variable.ty)
                .filter(|_| matches!(variable.ty, Type::Array(_)));
            Some(first..first.saturating_add(length.and_then(Length::default).unwrap_or(1)))
        };
        let mut problems = Vec::new();
        for (position, image) in variables
            .iter()
            .enumerate()
            .filter(|it| it.1.storage == TILE_IMAGE)
        {
            let (Type::Image(id), Some(own)) = (types.innermost(image.ty), locations(image)) else {
                continue;
            };
            for (other_position, other) in variables.iter().enumerate() {
                let overlaps =
                    locations(other).is_some_and(|it| it.start < own.end && own.start < it.end);
                let (problem, earlier) = match (other.storage, types.innermost(other.ty)) {
                    (TILE_IMAGE, _) if overlaps && other_position < position => {
                        (messages::location_taken(own.start, image.span), other)
                    }
                    (Storage::Global(StorageClass::Output), Type::Numeric(scalar, _))
                        if overlaps && scalar.class() != types.images[id].scalar.class() =>
                    {
                        (messages::tile_image_differs(other.span), image)
                    }
                    (Storage::Resource, Type::Image(id))
                        if types.images[id].dim == Dim::DimSubpassData =>
                    {
                        (messages::tile_image_and_subpass(other.span), image)
                    }
                    _ => continue,
                };
                problems.push(problem.label(earlier.span, "the tile image"));
            }
        }
        problems
            .into_iter()
            .for_each(|problem| self.cx.report(problem));
    }
}
