//! Makes a built-in type from its family and template arguments, and takes it apart again.

use ::spirv::{Dim, ImageFormat};

use crate::check::Language;
use crate::check::hlsl::families::{Access, Family, Layers};
use crate::check::hlsl::names::Argument;
use crate::check::hlsl::names::Declared;
use crate::check::hlsl::names::Named;
use crate::check::hlsl::resources::formats;
use crate::check::hlsl::{Checker, messages};
use crate::source::{Span, Symbol};
use crate::tree::{BufferKind, Image, Length, LongKind, Scalar, ScalarClass, Shape, Stream, Type};

/// As in shader model 6.9.
const LONGEST_VECTOR: u32 = 1024;

impl Checker<'_> {
    /// `None` if no built-in type has this `name`.
    pub(crate) fn built_in_type(&mut self, name: Symbol, named: Named) -> Option<Declared> {
        let span = named.name.span;
        if let Some(numeric) = self.numeric_type(name, span) {
            return Some(numeric);
        }
        let text = self.cx.text(name);
        let family = Family::named(text)?;
        if let Family::State | Family::Unsupported = family {
            self.cx.report(messages::unsupported(text, span));
            return Some(Declared::ERROR);
        }
        let Some(arguments) = self.template_arguments(named.arguments) else {
            return Some(Declared::ERROR);
        };
        let (least, most) = family.arity();
        if !(least..=most).contains(&arguments.len()) {
            let text = self.cx.text(name);
            let problem = messages::template_arity(text, least, most, arguments.len(), span);
            self.cx.report(problem);
            return Some(Declared::ERROR);
        }
        let ty = self.family_member(family, &arguments, span);
        let mut declared = Declared::of(ty.unwrap_or(Type::Error));
        match family {
            Family::Patch(patch) => declared.patch = Some(patch),
            Family::Vector | Family::Matrix
                if let Some(Argument::Type(scalar)) = arguments.first() =>
            {
                declared.alias = scalar.alias
            }
            Family::Image(.., access) | Family::Buffer(_, access) => {
                declared.is_ordered = access == Access::Ordered;
            }
            _ => {}
        }
        Some(declared)
    }

    /// `None` after an error.
    fn family_member(
        &mut self,
        family: Family,
        arguments: &[Argument],
        span: Span,
    ) -> Option<Type> {
        Some(match family {
            Family::Plain(ty) => ty,
            Family::State | Family::Unsupported => return None,
            Family::RayDesc => self.ray_desc(),
            Family::TriangleAttributes => self.triangle_attributes(),
            Family::Vector | Family::Matrix => self.numeric_template(family, arguments, span)?,
            Family::Image(dim, layers, access) => {
                let texel = match arguments.first() {
                    Some(&texel) => self.type_argument(texel, span)?.ty,
                    None => Type::vector(Scalar::F32, 4),
                };
                self.image(texel, dim, layers, access, span)?
            }
            Family::Buffer(kind, access) => {
                let element = match arguments.first() {
                    Some(&element) => self.element_argument(element, span)?,
                    None => Declared::of(Type::UINT),
                };
                self.buffer(kind, access, element, span)?
            }
            Family::Stream(topology) => {
                let vertex = self.type_argument(arguments[0], span)?.ty;
                let streams = &mut self.cx.module.types.streams;
                Type::Stream(streams.intern(Stream { vertex, topology }))
            }
            Family::Patch(_) => {
                let point = self.type_argument(arguments[0], span)?.ty;
                let count = self.count_argument(arguments[1], 1..=32, span)?;
                self.cx.module.types.array(point, Length::Fixed(count))
            }
            Family::RayQuery => {
                Type::RayQuery(self.count_argument(arguments[0], 0..=u32::MAX, span)?)
            }
            Family::Pointer => self.pointer_template(arguments, span)?,
            Family::Inline(inline) => self.inline_type(inline, arguments, span)?,
        })
    }

    fn buffer(
        &mut self,
        kind: BufferKind,
        access: Access,
        element: Declared,
        span: Span,
    ) -> Option<Type> {
        let (family, ty) = (Family::Buffer(kind, access), element.ty);
        self.require_complete(ty, span).then_some(())?;
        if self.cx.module.types.summary(ty).has_opaque || self.is_unsized(ty) {
            return self.refuse_element(family, ty, "data without resources", span);
        } else if kind == BufferKind::Block && !matches!(ty, Type::Struct(_)) {
            return self.refuse_element(family, ty, "a struct", span);
        }
        Some(
            self.resources
                .buffer(&mut self.cx, (kind, access), element, span),
        )
    }

    /// `vk::BufferPointer<T, alignment>`.
    pub(crate) fn pointer_template(&mut self, arguments: &[Argument], span: Span) -> Option<Type> {
        let target = self.element_argument(*arguments.first()?, span)?;
        if self.cx.module.types.summary(target.ty).has_opaque || target.ty == Type::Void {
            return self.refuse_element(Family::Pointer, target.ty, "data without resources", span);
        }
        let alignment = match arguments.get(1) {
            Some(&stated) => Some(self.count_argument(stated, 1..=1 << 16, span)?),
            None => None,
        };
        if let Some(odd) = alignment.filter(|stated| !stated.is_power_of_two()) {
            self.cx.report(messages::wrong_argument(
                "a power of two",
                &odd.to_string(),
                span,
            ));
            return None;
        }
        Some(
            self.resources
                .pointer(&mut self.cx, target, alignment, span),
        )
    }

    fn numeric_template(
        &mut self,
        family: Family,
        arguments: &[Argument],
        span: Span,
    ) -> Option<Type> {
        let component = match arguments.first() {
            Some(&component) => self.type_argument(component, span)?.ty,
            None => Type::FLOAT,
        };
        let Type::Numeric(scalar, Shape::Scalar) = component else {
            return self.refuse_element(family, component, "a scalar", span);
        };
        if let (Family::Vector, &[_, count]) = (family, arguments)
            && let count @ 5.. = self.count_argument(count, 1..=LONGEST_VECTOR, span)?
        {
            let shape = self
                .cx
                .module
                .types
                .long_shape(count as u16, LongKind::PLAIN)?;
            return Some(Type::Numeric(scalar, shape));
        }
        let mut sizes = [4; 2];
        for (size, &argument) in sizes.iter_mut().zip(arguments.iter().skip(1)) {
            *size = self.count_argument(argument, 1..=4, span)? as u8;
        }
        Some(match family {
            Family::Vector => Type::Numeric(scalar, Shape::Vector(sizes[0])),
            _ => Type::Numeric(scalar, Shape::Matrix(sizes[0], sizes[1])),
        })
    }

    fn refuse_element(
        &mut self,
        family: Family,
        found: Type,
        wanted: &str,
        span: Span,
    ) -> Option<Type> {
        let found = self.type_name(found);
        self.cx
            .report(messages::bad_element(&family.name(), &found, wanted, span));
        None
    }

    fn image(
        &mut self,
        texel: Type,
        dim: Dim,
        layers: Layers,
        access: Access,
        span: Span,
    ) -> Option<Type> {
        let is_storage = matches!(access, Access::Write | Access::Ordered);
        let is_texture = !is_storage && dim != Dim::DimBuffer;
        let Some((scalar, count)) = self.texel_components(texel, is_texture) else {
            let family = Family::Image(dim, layers, access);
            return self.refuse_element(family, texel, "a scalar or a vector", span);
        };
        let class = match scalar.class() {
            ScalarClass::Bool => ScalarClass::Unsigned,
            class => class,
        };
        let bits = if scalar.is_integer() {
            scalar.bits().max(32)
        } else {
            32
        };
        let image = self.cx.module.types.images.intern(Image {
            scalar: Scalar::of(class, bits)?,
            texel,
            dim,
            format: match is_texture
                || dim == Dim::DimSubpassData
                || self.cx.options.unknown_image_format
            {
                true => ImageFormat::Unknown,
                false => formats::default_format(scalar, count),
            },
            is_arrayed: matches!(layers, Layers::Array | Layers::ArrayOfSamples),
            is_multisampled: matches!(layers, Layers::Samples | Layers::ArrayOfSamples),
            is_shadow: false,
            is_storage,
        });
        Some(match access {
            Access::Combined => Type::SampledImage(image),
            _ => Type::Image(image),
        })
    }

    /// Only glslang lets a sampled texture hold a struct.
    fn texel_components(&self, texel: Type, may_be_struct: bool) -> Option<(Scalar, usize)> {
        match texel {
            Type::Numeric(scalar, Shape::Scalar) => Some((scalar, 1)),
            Type::Numeric(scalar, Shape::Vector(size)) => Some((scalar, size.into())),
            Type::Struct(_) if may_be_struct => {
                let summary = self.cx.module.types.summary(texel);
                let mut scalars = Vec::new();
                if summary.is_plain() && summary.components <= 4 {
                    self.cx.module.list_scalars(texel, &mut scalars);
                }
                let first = *scalars.first()?;
                let is_uniform = scalars.iter().all(|&scalar| scalar == first);
                is_uniform.then_some((first, scalars.len()))
            }
            _ => None,
        }
    }
}
