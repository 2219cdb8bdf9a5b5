//! The names of the types that every shader has, beside the numeric ones.

use ::spirv::{Dim, ExecutionMode, StorageClass};

use super::numeric_names;
use crate::hash::{KeyHash, StaticTable};
use crate::tree::{BufferKind, Module, SamplerKind, Type};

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
    Patch(Patch),
    RayQuery,
    Pointer,
    Inline(InlineType),
    /// Of the effect framework, or a ray-tracing subobject. Its variables are read and ignored.
    State,
    /// What Direct3D has and Vulkan has no means for.
    Unsupported,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Patch {
    Input,
    Output,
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

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum InlineType {
    /// `vk::SpirvType<opcode, size, alignment, operands..>`
    Sized,
    /// `vk::SpirvOpaqueType<opcode, operands..>`
    Opaque,
    /// `vk::integral_constant<T, value>`
    Constant,
    /// `vk::Literal<constant>`
    Literal,
    /// `vk::ext_result_id<T>`
    ResultId,
}

impl InlineType {
    pub(super) fn arity(self) -> (usize, usize) {
        match self {
            Self::Sized => (3, usize::MAX),
            Self::Opaque => (1, usize::MAX),
            Self::Constant => (2, 2),
            Self::Literal | Self::ResultId => (1, 1),
        }
    }
}

const SAMPLER: Family = Family::Plain(Type::Sampler(SamplerKind::Plain));

/// All but numeric types and textures. The first name of a family is the one for messages.
static FAMILIES: &[(&str, Family)] = {
    use Access::*;
    use BufferKind::*;
    use Family::{Buffer, Image, Inline, Plain, Stream};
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
        ("InputPatch", Family::Patch(Patch::Input)),
        ("OutputPatch", Family::Patch(Patch::Output)),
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
        ("texture", Family::State),
        ("Texture", Family::State),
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

static BY_NAME: StaticTable<256> = {
    let (mut table, mut row) = (StaticTable::EMPTY, 0);
    while row < FAMILIES.len() {
        table.insert(KeyHash::of_text(FAMILIES[row].0), row);
        row += 1;
    }
    table
};

/// By first letter, a bit for each length that a name in [`FAMILIES`] has.
static LENGTHS: [u64; 256] = {
    let (mut lengths, mut row) = ([0; 256], 0);
    while row < FAMILIES.len() {
        let name = FAMILIES[row].0.as_bytes();
        lengths[name[0] as usize] |= 1 << name.len();
        row += 1;
    }
    lengths
};

impl Family {
    pub(super) fn named(name: &str) -> Option<Self> {
        // The parser asks about every name, so most are turned away without hashing.
        let bytes = name.as_bytes();
        if let [initial, ..] = *bytes
            && LENGTHS[initial as usize] >> (bytes.len() % 64) & 1 != 0
            && let Some(row) = BY_NAME.find(KeyHash::of_text(name), |row| FAMILIES[row].0 == name)
        {
            return Some(FAMILIES[row].1);
        }
        match bytes {
            [b'T', b'e', b'x', b't', ..] | [b'R', b'W' | b'a', ..] | [b'v', b'k', ..] => {
                Self::texture_named(name)
            }
            _ => None,
        }
    }

    fn texture_named(name: &str) -> Option<Self> {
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
    pub(super) fn arity(self) -> (usize, usize) {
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

/// The family of a built-in type that is not numeric, and its first template argument.
pub(super) fn family_of(module: &Module, ty: Type) -> Option<(Family, Option<Type>)> {
    let types = &module.types;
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
