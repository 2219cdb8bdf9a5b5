//! The declarations of what the application provides.

use ::spirv::{Decoration as Kind, ImageFormat, StorageClass};

use crate::check::hlsl::attributes::{Attributes, Site};
use crate::check::hlsl::families;
use crate::check::hlsl::families::{Access, Family};
use crate::check::hlsl::names::{Declared, Meaning};
use crate::check::hlsl::resources::formats;
use crate::check::hlsl::{Checker, messages};
use crate::model;
use crate::source::Span;
use crate::syntax::Name;
use crate::syntax::hlsl::{self, Declaration};
use crate::tree::{BufferKind, Decoration, Image, Operand, ScalarClass, Storage, Type};

impl Checker<'_> {
    /// Adds a uniform, and yields what its name is to mean.
    pub(crate) fn uniform(
        &mut self,
        name: Name,
        declared: Declared,
        attributes: Attributes,
    ) -> Meaning {
        let symbol = self.lookup.qualified_here(&mut self.cx, name.symbol);
        let (cx, name, stated) = (
            &mut self.cx,
            Name { symbol, ..name },
            attributes.decorations,
        );
        let place = match attributes.class {
            Some(class) => self
                .resources
                .special_block(cx, name, declared.ty, class, stated),
            None => self.resources.uniform(cx, name, declared, stated),
        };
        Meaning::Value(self.aliases.mark_value(place, declared.alias))
    }

    /// A `cbuffer` or `tbuffer`.
    pub(super) fn constant_buffer(&mut self, declaration: &Declaration, buffer: &hlsl::Buffer) {
        let mut attributes = self.attributes(declaration.attributes, Site::Buffer);
        self.add_qualifiers(buffer.qualifiers, Site::Buffer, &mut attributes);
        self.annotate(buffer.annotations, Site::Buffer, &mut attributes);
        let class = attributes.class.unwrap_or(match buffer.is_texture_buffer {
            true => StorageClass::StorageBuffer,
            false => StorageClass::Uniform,
        });
        if let Some(model) = &mut self.cx.model {
            model.declare(buffer.name, model::Kind::Block, None, model::Item::None);
        }
        let open = self.resources.open_buffer(&mut self.cx, buffer.name, class);
        for &member in &self.cx.syntax[buffer.members] {
            self.declaration(member);
        }
        self.resources
            .close_buffer(&mut self.cx, open, attributes.decorations);
    }

    /// An image or an array of them, with the format that `attributes` state.
    #[inline(always)]
    pub(crate) fn with_format(&mut self, ty: Type, attributes: &Attributes, span: Span) -> Type {
        match attributes.format {
            None => ty,
            Some(format) => self.formatted(ty, format, span),
        }
    }

    fn formatted(&mut self, ty: Type, mut format: ImageFormat, span: Span) -> Type {
        let types = &self.cx.module.types;
        let Type::Image(id) = types.innermost(ty) else {
            if !ty.is_error() {
                self.cx.report(messages::misplaced(
                    "an image format",
                    "textures and typed buffers",
                    span,
                ));
            }
            return ty;
        };
        let image = types.images[id];
        match formats::class_of(format) {
            Some(class)
                if (class == ScalarClass::Float) != image.scalar.is_float()
                    || matches!(format, ImageFormat::R64i | ImageFormat::R64ui)
                        != (image.scalar.bits() == 64) =>
            {
                self.cx
                    .report(messages::format_mismatch(&self.spell(image.texel), span));
                return ty;
            }
            Some(class) if class != image.scalar.class() => {
                self.cx
                    .report(messages::format_sign(&self.spell(image.texel), span));
                format = ImageFormat::Unknown;
            }
            _ => {}
        }
        let types = &mut self.cx.module.types;
        let image = Type::Image(types.images.intern(Image { format, ..image }));
        types.with_innermost(ty, image)
    }

    /// In DXC's spelling, such as `rwtexture2d:<float4>`.
    pub(crate) fn record_resource_types(&mut self) {
        for id in self.cx.module.variables.ids() {
            let variable = &self.cx.module.variables[id];
            let ty = self.cx.module.types.innermost(variable.ty);
            let text = match families::family_of(&self.cx.module, ty)
                .filter(|_| variable.storage == Storage::Resource)
            {
                None | Some((Family::Plain(Type::Sampler(_)), _)) => continue,
                Some((Family::Buffer(BufferKind::Block, Access::Uniform), _)) => {
                    "cbuffer".to_owned()
                }
                Some((Family::Buffer(BufferKind::Block, _), _)) => "tbuffer".to_owned(),
                Some((family, None)) => family.name().to_lowercase(),
                Some((family, Some(element))) => {
                    format!("{}:<{}>", family.name().to_lowercase(), self.spell(element))
                }
            };
            let text = Operand::Text(self.cx.names.intern(&text));
            let operands = self.cx.module.operands.push_all(&[text]);
            let decorations = &mut self.cx.module.variables[id].decorations;
            decorations.add(Decoration::Inline(Kind::UserTypeGOOGLE, operands));
        }
    }
}
