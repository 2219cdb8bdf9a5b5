//! The types that every shader has, by name and template arguments.

use ::spirv::{Dim, ExecutionMode, ImageFormat, StorageClass};

use super::inline_spirv::InlineType;
use super::lookup::Named;
use super::templates::Argument;
use super::types::Declared;
use super::{Checker, formats, intrinsics, messages, numeric_names, predeclared};
use crate::check::{Language, messages as shared};
use crate::source::{Span, Symbol};
use crate::syntax::hlsl::NameKind;
use crate::tree::{
    BufferKind, Image, Length, Role, SamplerKind, Scalar, ScalarClass, Shape, Stream, Type,
};

/// The types of one name.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Family {
    Plain(Type),
    RayDesc,
    TriangleAttributes,
    Vector,
    Matrix,
    Image(Dim, Layers, Access),
    Buffer(BufferKind, Access),
    Stream(ExecutionMode),
    Patch(Role),
    RayQuery,
    Pointer,
    Inline(InlineType),
    /// Of the effect framework, or a ray-tracing subobject. Its variables are read and ignored.
    State,
    /// What Direct3D has and Vulkan has no means for.
    Unsupported,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layers {
    One,
    Array,
    Samples,
    ArrayOfSamples,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Access {
    Read,
    /// Of a `ConstantBuffer`.
    Uniform,
    /// Of an image that comes with its sampler.
    Combined,
    Write,
    /// Written in the order of rasterisation.
    Ordered,
}

const SAMPLER: Family = Family::Plain(Type::Sampler(SamplerKind::Plain));

/// All but numeric types and textures. The first name of a family is the one for messages.
static FAMILIES: &[(&str, Family)] = {
    use Access::*;
    use BufferKind::*;
    use Family::{Buffer, Image, Inline, Patch, Plain, Stream};
    use Layers::*;
    &[
        ("void", Plain(Type::Void)),
        ("SamplerState", SAMPLER),
        (
            "SamplerComparisonState",
            Plain(Type::Sampler(SamplerKind::Comparison)),
        ),
        ("vector", Family::Vector),
        ("matrix", Family::Matrix),
        ("ConstantBuffer", Buffer(Block, Uniform)),
        ("TextureBuffer", Buffer(Block, Read)),
        ("StructuredBuffer", Buffer(Structured, Read)),
        ("RWStructuredBuffer", Buffer(Structured, Write)),
        (
            "RasterizerOrderedStructuredBuffer",
            Buffer(Structured, Ordered),
        ),
        ("AppendStructuredBuffer", Buffer(Append, Write)),
        ("ConsumeStructuredBuffer", Buffer(Consume, Write)),
        ("ByteAddressBuffer", Buffer(ByteAddress, Read)),
        ("RWByteAddressBuffer", Buffer(ByteAddress, Write)),
        (
            "RasterizerOrderedByteAddressBuffer",
            Buffer(ByteAddress, Ordered),
        ),
        ("Buffer", Image(Dim::DimBuffer, One, Read)),
        ("RWBuffer", Image(Dim::DimBuffer, One, Write)),
        (
            "RasterizerOrderedBuffer",
            Image(Dim::DimBuffer, One, Ordered),
        ),
        ("SubpassInput", Image(Dim::DimSubpassData, One, Write)),
        ("SubpassInputMS", Image(Dim::DimSubpassData, Samples, Write)),
        ("PointStream", Stream(ExecutionMode::OutputPoints)),
        ("LineStream", Stream(ExecutionMode::OutputLineStrip)),
        ("TriangleStream", Stream(ExecutionMode::OutputTriangleStrip)),
        ("InputPatch", Patch(Role::InputPatch)),
        ("OutputPatch", Patch(Role::OutputPatch)),
        (
            "RaytracingAccelerationStructure",
            Plain(Type::AccelerationStructure),
        ),
        ("RayQuery", Family::RayQuery),
        ("RayDesc", Family::RayDesc),
        (
            "BuiltInTriangleIntersectionAttributes",
            Family::TriangleAttributes,
        ),
        ("RAY_FLAG", Plain(Type::UINT)),
        ("COMMITTED_STATUS", Plain(Type::UINT)),
        ("CANDIDATE_TYPE", Plain(Type::UINT)),
        ("string", Plain(Type::String)),
        ("BlendState", Family::State),
        ("DepthStencilState", Family::State),
        ("RasterizerState", Family::State),
        ("DepthStencilView", Family::State),
        ("RenderTargetView", Family::State),
        ("VertexShader", Family::State),
        ("PixelShader", Family::State),
        ("GeometryShader", Family::State),
        ("HullShader", Family::State),
        ("DomainShader", Family::State),
        ("ComputeShader", Family::State),
        ("GlobalRootSignature", Family::State),
        ("LocalRootSignature", Family::State),
        ("StateObjectConfig", Family::State),
        ("SubobjectToExportsAssociation", Family::State),
        ("RaytracingShaderConfig", Family::State),
        ("RaytracingPipelineConfig", Family::State),
        ("RaytracingPipelineConfig1", Family::State),
        ("TriangleHitGroup", Family::State),
        ("ProceduralPrimitiveHitGroup", Family::State),
        ("FeedbackTexture2D", Family::Unsupported),
        ("FeedbackTexture2DArray", Family::Unsupported),
        ("vk::ext_type", Family::Unsupported),
        ("sampler", SAMPLER),
        ("sampler1D", SAMPLER),
        ("sampler2D", SAMPLER),
        ("sampler3D", SAMPLER),
        ("samplerCUBE", SAMPLER),
        ("vk::SampledTextureCUBE", Image(Dim::DimCube, One, Combined)),
        (
            "vk::SampledTextureCUBEArray",
            Image(Dim::DimCube, Array, Combined),
        ),
        ("vk::BufferPointer", Family::Pointer),
        ("vk::SpirvType", Inline(InlineType::Sized)),
        ("vk::SpirvOpaqueType", Inline(InlineType::Opaque)),
        ("vk::integral_constant", Inline(InlineType::Constant)),
        ("vk::Literal", Inline(InlineType::Literal)),
        ("vk::ext_result_id", Inline(InlineType::ResultId)),
    ]
};

/// A texture's name is one of these and one of [`TEXTURE_KINDS`].
static TEXTURE_PREFIXES: [(&str, Access); 4] = [
    ("Texture", Access::Read),
    ("RWTexture", Access::Write),
    ("RasterizerOrderedTexture", Access::Ordered),
    ("vk::SampledTexture", Access::Combined),
];

static TEXTURE_KINDS: [(&str, Dim, Layers); 9] = [
    ("2D", Dim::Dim2D, Layers::One),
    ("2DArray", Dim::Dim2D, Layers::Array),
    ("2DMS", Dim::Dim2D, Layers::Samples),
    ("2DMSArray", Dim::Dim2D, Layers::ArrayOfSamples),
    ("Cube", Dim::DimCube, Layers::One),
    ("CubeArray", Dim::DimCube, Layers::Array),
    ("3D", Dim::Dim3D, Layers::One),
    ("1D", Dim::Dim1D, Layers::One),
    ("1DArray", Dim::Dim1D, Layers::Array),
];

impl Family {
    pub(super) fn named(name: &str) -> Option<Self> {
        // The parser asks about every name, so most are turned away by their first letter.
        let initial = *name.as_bytes().first()?;
        if !matches!(initial, b'A'..=b'V' | b'm' | b's' | b'v') {
            return None;
        }
        for &(known, family) in FAMILIES {
            if known.len() == name.len() && known == name {
                return Some(family);
            }
        }
        if !matches!(initial, b'T' | b'R' | b'v') {
            return None;
        }
        let mut prefixes = TEXTURE_PREFIXES.iter();
        let (rest, access) = prefixes.find_map(|row| Some((name.strip_prefix(row.0)?, row.1)))?;
        let &(_, dim, layers) = TEXTURE_KINDS.iter().find(|row| row.0 == rest)?;
        Some(Self::Image(dim, layers, access))
    }

    pub(super) fn name(self) -> String {
        if let Some(row) = FAMILIES.iter().find(|row| row.1 == self) {
            return row.0.to_owned();
        }
        let mut textures = textures();
        let found = textures.find(|texture| texture.1 == self);
        found.map_or_else(String::new, |texture| texture.0)
    }

    /// The least and the most template arguments.
    fn arity(self) -> (usize, usize) {
        match self {
            Self::Plain(_) | Self::RayDesc | Self::TriangleAttributes | Self::State => (0, 0),
            Self::Unsupported => (0, 1),
            Self::Buffer(BufferKind::ByteAddress, _) => (0, 0),
            Self::Image(_, Layers::One | Layers::Array, _) => (0, 1),
            Self::Vector | Self::Image(..) => (0, 2),
            Self::Matrix => (0, 3),
            Self::Buffer(..) | Self::Stream(_) => (1, 1),
            Self::RayQuery | Self::Pointer => (1, 2),
            Self::Patch(_) => (2, 2),
            Self::Inline(inline) => inline.arity(),
        }
    }
}

fn textures() -> impl Iterator<Item = (String, Family)> {
    TEXTURE_PREFIXES.iter().flat_map(|&(prefix, access)| {
        TEXTURE_KINDS.iter().map(move |&(kind, dim, layers)| {
            ([prefix, kind].concat(), Family::Image(dim, layers, access))
        })
    })
}

/// For suggesting a near miss.
pub(super) fn names() -> Vec<String> {
    let mut names = numeric_names::common();
    names.extend(FAMILIES.iter().map(|row| row.0.to_owned()));
    names.extend(textures().map(|texture| texture.0));
    names
}

/// What the parser has to know of a name that the source does not declare.
pub(crate) fn name_kind(name: &str) -> NameKind {
    if numeric_names::parse(name).is_some() {
        return NameKind::Type;
    }
    match Family::named(name).map(Family::arity) {
        Some((_, 0)) => NameKind::Type,
        Some(_) => NameKind::TypeTemplate,
        None if !name.starts_with("vk::") => NameKind::Value,
        None if intrinsics::is_template(name) || predeclared::is_pointer_cast(name) => {
            NameKind::FunctionTemplate
        }
        None => NameKind::Value,
    }
}

impl Checker<'_> {
    /// `None` if no built-in type has this `name`.
    pub(super) fn built_in_type(&mut self, name: Symbol, named: Named) -> Option<Declared> {
        let (text, span) = (self.cx.text(name), named.name.span);
        if let Some(numeric) = numeric_names::parse(text) {
            let scalar = match numeric.ordinary {
                Some(scalar) if !self.cx.options.hlsl_16bit => scalar,
                None if !self.cx.options.hlsl_16bit => {
                    self.cx.report(messages::needs_16_bits(text, span));
                    return Some(Declared::ERROR);
                }
                _ => numeric.with_16_bits,
            };
            return Some(Declared::of(Type::Numeric(scalar, numeric.shape)));
        }
        let family = Family::named(text)?;
        if let Family::State | Family::Unsupported = family {
            self.cx
                .report(shared::unsupported(&format!("`{text}`"), span));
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
            Family::Patch(role) => declared.role = Some(role),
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
                    Some(&element) => self.type_argument(element, span)?,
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
        let mut sizes = [4; 2];
        for (size, &argument) in sizes.iter_mut().zip(arguments.iter().skip(1)) {
            *size = self.count_argument(argument, 1..=4, span)? as u8;
        }
        Some(match family {
            Family::Vector => Type::Numeric(scalar, Shape::Vector(sizes[0])),
            _ => Type::Numeric(scalar, Shape::Matrix(sizes[0], sizes[1])),
        })
    }

    pub(super) fn refuse_element(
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
            format: match is_texture || dim == Dim::DimSubpassData {
                true => ImageFormat::Unknown,
                false => formats::default_format(class, scalar.bits(), count),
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

    /// The family of a built-in type that is not numeric, and its first template argument.
    pub(super) fn family_of(&self, ty: Type) -> Option<(Family, Option<Type>)> {
        let types = &self.cx.module.types;
        Some(match ty {
            Type::Image(id) | Type::SampledImage(id) => {
                let image = types.images[id];
                let layers = match (image.is_arrayed, image.is_multisampled) {
                    (false, false) => Layers::One,
                    (true, false) => Layers::Array,
                    (false, true) => Layers::Samples,
                    (true, true) => Layers::ArrayOfSamples,
                };
                let access = match ty {
                    Type::SampledImage(_) => Access::Combined,
                    _ if image.is_storage => Access::Write,
                    _ => Access::Read,
                };
                (Family::Image(image.dim, layers, access), Some(image.texel))
            }
            Type::Buffer(id) => {
                let buffer = types.buffers[id];
                let access = match buffer.class {
                    _ if buffer.is_writable => Access::Write,
                    StorageClass::StorageBuffer => Access::Read,
                    _ => Access::Uniform,
                };
                let family = Family::Buffer(buffer.kind, access);
                let first = types.structs[buffer.block]
                    .members
                    .first()
                    .map(|member| member.ty);
                match buffer.kind {
                    BufferKind::Block => (family, Some(Type::Struct(buffer.block))),
                    BufferKind::Reference { .. } => (Family::Pointer, first),
                    BufferKind::ByteAddress => (family, None),
                    _ => (family, types.element(first?)),
                }
            }
            Type::Stream(id) => {
                let stream = types.streams[id];
                (Family::Stream(stream.topology), Some(stream.vertex))
            }
            Type::RayQuery(_) => (Family::RayQuery, None),
            Type::Void | Type::String | Type::Sampler(_) | Type::AccelerationStructure => {
                (Family::Plain(ty), None)
            }
            _ => return None,
        })
    }
}
