//! The names of the built-in types, and what each needs.

use ::spirv::{Dim, ImageFormat, Op};

use crate::check::glsl::Extension::*;
use crate::check::glsl::dialect::api::Api;
use crate::check::glsl::dialect::gate::{COUNTERS, DOUBLES, INT64, NEVER};
use crate::check::glsl::{Checker, Extension, Gate};
use crate::check::scopes::ByName;
use crate::source::Symbol;
use crate::tree::{Image, Opaque, SamplerKind, Scalar, Scalars, Shape, Summary, Type};

/// A scalar, its name, and the prefix of its vectors, matrices and images.
pub(super) const SCALARS: &[(Scalar, &str, &str)] = &[
    (Scalar::F32, "float", ""),
    (Scalar::I32, "int", "i"),
    (Scalar::U32, "uint", "u"),
    (Scalar::Bool, "bool", "b"),
    (Scalar::F64, "double", "d"),
    (Scalar::F16, "float16_t", "f16"),
    (Scalar::I8, "int8_t", "i8"),
    (Scalar::U8, "uint8_t", "u8"),
    (Scalar::I16, "int16_t", "i16"),
    (Scalar::U16, "uint16_t", "u16"),
    (Scalar::I64, "int64_t", "i64"),
    (Scalar::U64, "uint64_t", "u64"),
    (Scalar::BF16, "bfloat16_t", "bf16"),
    (Scalar::E4M3, "floate4m3_t", "fe4m3"),
    (Scalar::E5M2, "floate5m2_t", "fe5m2"),
    (Scalar::E2M3, "floate2m3_t", "fe2m3"),
    (Scalar::E3M2, "floate3m2_t", "fe3m2"),
    (Scalar::UE8M0, "floatue8m0_t", "fue8m0"),
    (Scalar::MxInt8, "floatmxint8_t", "fmxint8"),
    (Scalar::E2M1, "floate2m1_t", "fe2m1"),
];

/// The floats that are made only from bits and constants, and convert only to other floats.
pub(crate) const MICROSCALING: Scalars = Scalars::of(&[
    Scalar::E2M1,
    Scalar::E2M3,
    Scalar::E3M2,
    Scalar::UE8M0,
    Scalar::MxInt8,
]);

/// Whether only plain variables can hold it, since memory has no layout for it.
pub(crate) fn lacks_layout(summary: Summary) -> bool {
    summary.has_cooperative
        || summary.has_any(const { Scalars::of(&[Scalar::E2M1, Scalar::E2M3, Scalar::E3M2]) })
}

pub(super) const DIMS: [(Dim, &str); 6] = [
    (Dim::DimRect, "2DRect"),
    (Dim::Dim2D, "2D"),
    (Dim::Dim1D, "1D"),
    (Dim::Dim3D, "3D"),
    (Dim::DimCube, "Cube"),
    (Dim::DimBuffer, "Buffer"),
];

/// The names that state a width which has a plain name too, with the prefix of their vectors.
const SIZED: [(Scalar, &str, &str, &[Extension]); 4] = [
    (
        Scalar::F32,
        "float32_t",
        "f32",
        &[ExtArithmeticTypesFloat32],
    ),
    (
        Scalar::F64,
        "float64_t",
        "f64",
        &[ExtArithmeticTypesFloat64],
    ),
    (Scalar::I32, "int32_t", "i32", &[ExtArithmeticTypesInt32]),
    (Scalar::U32, "uint32_t", "u32", &[ExtArithmeticTypesInt32]),
];

/// What it takes to declare something of this scalar.
pub(crate) fn scalar_gate(scalar: Scalar) -> Gate {
    match scalar {
        Scalar::F64 => DOUBLES,
        Scalar::E2M1 => Gate::with(&[ExtFloatE2m1]),
        Scalar::E2M3 => Gate::with(&[ExtFloatE2m3]),
        Scalar::E3M2 => Gate::with(&[ExtFloatE3m2]),
        Scalar::UE8M0 => Gate::with(&[ExtFloatUe8m0]),
        Scalar::MxInt8 => Gate::with(&[ExtFloatMxint8]),
        Scalar::BF16 => Gate::with(&[ExtBfloat16]),
        Scalar::E4M3 => Gate::with(&[ExtFloatE4m3]),
        Scalar::E5M2 => Gate::with(&[ExtFloatE5m2]),
        Scalar::I64 | Scalar::U64 => INT64,
        Scalar::F16 => Gate::with(&[
            ExtArithmeticTypesFloat16,
            ExtShader16bitStorage,
            AmdGpuShaderHalfFloat,
        ]),
        Scalar::I16 | Scalar::U16 => Gate::with(&[
            ExtArithmeticTypesInt16,
            ExtShader16bitStorage,
            AmdGpuShaderInt16,
        ]),
        Scalar::I8 | Scalar::U8 => Gate::with(&[ExtArithmeticTypesInt8, ExtShader8bitStorage]),
        _ => Gate::OPEN,
    }
}

/// Rules out most of the user's names by their first and last letters.
#[inline(always)]
fn may_be_type(name: &str) -> bool {
    let [first, _, .., last] = *name.as_bytes() else {
        return false;
    };
    matches!(
        first,
        b'a' | b'b' | b'd' | b'f' | b'h' | b'i' | b'm' | b'r'..=b'v'
    ) && matches!(
        last,
        b'2'..=b'4' | b'D' | b'S' | b'T' | b'V' | b'd' | b'e' | b'l' | b'r' | b't' | b'w' | b'y'
    )
}

/// What follows `prefix`, if the text starts with it.
fn after<'t>(prefix: &str, text: &'t [u8]) -> Option<&'t [u8]> {
    let mut rest = (prefix.as_bytes(), text);
    while let ([wanted, prefix @ ..], [found, text @ ..]) = rest
        && *wanted == *found
    {
        rest = (prefix, text);
    }
    match rest {
        ([], text) => Some(text),
        _ => None,
    }
}

/// Reads `uint`, `ivec3`, `f16mat2x4` and the like.
fn numeric(name: &str) -> Option<(Type, Gate)> {
    let (stem, shape) = match *name.as_bytes() {
        [.., b'v', b'e', b'c', size @ b'2'..=b'4'] => (name.len() - 4, Shape::Vector(size - b'0')),
        [.., b'm', b'a', b't', size @ b'2'..=b'4'] => {
            (name.len() - 4, Shape::Matrix(size - b'0', size - b'0'))
        }
        [
            ..,
            b'm',
            b'a',
            b't',
            columns @ b'2'..=b'4',
            b'x',
            rows @ b'2'..=b'4',
        ] => (name.len() - 6, Shape::Matrix(columns - b'0', rows - b'0')),
        // `float`, `int`, `uint`, `int8_t` and its kin, `bool` and `double`.
        [b'f', _, _, _, b't']
        | [b'i', _, b't']
        | [b'u', _, _, b't']
        | [.., b'0'..=b'9', b'_', b't']
        | [b'b', _, _, b'l']
        | [b'd', _, _, _, _, b'e'] => (name.len(), Shape::Scalar),
        _ => return None,
    };
    let is_named = |whole: &str, prefix: &str| {
        let known = if let Shape::Scalar = shape {
            whole
        } else {
            prefix
        };
        known.len() == stem && after(known, name.as_bytes()).is_some()
    };
    let mut rest = SCALARS;
    let (scalar, gate) = loop {
        let [row, others @ ..] = rest else {
            let row = SIZED.iter().find(|row| is_named(row.1, row.2))?;
            break (row.0, Gate::with(row.3));
        };
        if is_named(row.1, row.2) {
            break (row.0, scalar_gate(row.0));
        }
        rest = others;
    };
    (scalar.is_float() && !scalar.is_storage_only() || !matches!(shape, Shape::Matrix(..)))
        .then_some((Type::Numeric(scalar, shape), gate))
}

/// Reads `isampler2DArray` and the like. Tells too whether the image comes with a sampler.
fn image(name: &str) -> Option<(Image, bool)> {
    let (scalar, unprefixed) = match name.as_bytes() {
        [b'i', b'6', b'4', rest @ ..] => (Scalar::I64, rest),
        [b'u', b'6', b'4', rest @ ..] => (Scalar::U64, rest),
        whole @ [b'i', b'm', ..] => (Scalar::F32, whole),
        [b'i', rest @ ..] => (Scalar::I32, rest),
        [b'u', rest @ ..] => (Scalar::U32, rest),
        whole => (Scalar::F32, whole),
    };
    let family = match unprefixed {
        [b's', b'a', b'm', ..] => "sampler",
        [b't', b'e', b'x', b't', ..] => "texture",
        [b'i', b'm', b'a', ..] => "image",
        [b's', b'u', b'b', b'p', ..] => "subpassInput",
        [b'a', b't', b't', b'a', ..] => "attachmentEXT",
        _ => return None,
    };
    let Some(mut rest @ ([] | [b'1'..=b'3' | b'B' | b'C' | b'M', ..])) = after(family, unprefixed)
    else {
        return None;
    };
    let mut eat = |part: &str| after(part, rest).map(|after| rest = after).is_some();
    let dim = match family {
        "subpassInput" => Dim::DimSubpassData,
        "attachmentEXT" => Dim::DimTileImageDataEXT,
        _ => DIMS.iter().find(|row| eat(row.1))?.0,
    };
    let (is_multisampled, is_arrayed, is_shadow) = (eat("MS"), eat("Array"), eat("Shadow"));

    let exists = rest.is_empty()
        && (matches!(scalar, Scalar::F32 | Scalar::I32 | Scalar::U32)
            || family == "image" && matches!(scalar, Scalar::I64 | Scalar::U64))
        && (!is_multisampled || matches!(dim, Dim::Dim2D | Dim::DimSubpassData))
        && (!is_arrayed || matches!(dim, Dim::Dim1D | Dim::Dim2D | Dim::DimCube))
        && (!is_shadow
            || family == "sampler"
                && scalar == Scalar::F32
                && !is_multisampled
                && !matches!(dim, Dim::Dim3D | Dim::DimBuffer));
    let is_storage = !matches!(family, "sampler" | "texture");
    let (texel, format) = (Type::vector(scalar, 4), ImageFormat::Unknown);
    exists.then_some((
        Image {
            scalar,
            texel,
            dim,
            format,
            is_arrayed,
            is_multisampled,
            is_shadow,
            is_storage,
        },
        family == "sampler",
    ))
}

fn image_gate(image: Image) -> Gate {
    let is_image = image.is_storage && image.dim != Dim::DimSubpassData;
    let gate = match image.dim {
        _ if image.scalar.bits() == 64 => return Gate::with(&[ExtShaderImageInt64]),
        Dim::DimTileImageDataEXT => return Gate::with(&[ExtShaderTileImage]),
        Dim::Dim1D | Dim::DimRect => Gate::since(0, NEVER),
        Dim::DimBuffer => Gate::since(0, 320).or(&[ExtTextureBuffer, OesTextureBuffer]),
        Dim::DimCube if image.is_arrayed => Gate::since(400, 320).or(&[
            ArbTextureCubeMapArray,
            ExtTextureCubeMapArray,
            OesTextureCubeMapArray,
        ]),
        _ if image.is_multisampled && is_image => Gate::since(0, NEVER),
        _ if image.is_multisampled && image.is_arrayed => {
            Gate::since(150, 320).or(&[ArbTextureMultisample, OesTextureStorageMultisample2dArray])
        }
        _ if image.is_multisampled => Gate::since(150, 310).or(&[ArbTextureMultisample]),
        _ => Gate::OPEN,
    };
    match gate.extensions {
        [] if is_image => Gate::since(420, gate.es.max(310)).or(&[ArbShaderImageLoadStore]),
        _ => gate,
    }
}

/// The names that have been looked up as built-in types.
pub(crate) struct Known {
    /// The position in `types` of each, counted from 1, or `NO_TYPE`.
    positions: ByName,
    types: Vec<(Type, Gate)>,
}

impl Known {
    const NO_TYPE: u32 = u32::MAX;

    pub(crate) fn new(symbols: usize) -> Self {
        Self {
            positions: ByName::new(symbols),
            types: Vec::with_capacity(16),
        }
    }
}

impl Checker<'_> {
    /// The built-in type of this name, and what a shader needs to have it.
    #[inline]
    pub(crate) fn find_built_in_type(&mut self, name: Symbol) -> Option<(Type, Gate)> {
        match self.built_in_types.positions.get(name) {
            0 => self.learn_type_name(name),
            Known::NO_TYPE => None,
            position => Some(self.built_in_types.types.as_slice()[position as usize - 1]),
        }
    }

    #[inline(never)]
    fn learn_type_name(&mut self, name: Symbol) -> Option<(Type, Gate)> {
        let found = self.read_type_name(name);
        let known = &mut self.built_in_types;
        let position = match found {
            Some(found) => {
                known.types.push(found);
                known.types.len() as u32
            }
            None => Known::NO_TYPE,
        };
        known.positions.set(name, position);
        found
    }

    fn read_type_name(&mut self, symbol: Symbol) -> Option<(Type, Gate)> {
        let (name, types) = (self.cx.names.text(symbol), &mut self.cx.module.types);
        if !may_be_type(name) {
            return None;
        }
        if let found @ Some(_) = numeric(name) {
            return found;
        }
        if let Some((image, is_combined)) = image(name) {
            let id = types.images.intern(image);
            return Some((
                if is_combined {
                    Type::SampledImage(id)
                } else {
                    Type::Image(id)
                },
                image_gate(image),
            ));
        }
        let mut opaque = |op| {
            Type::Opaque(types.opaques.intern(Opaque {
                name: symbol,
                op,
                operands: Vec::new(),
            }))
        };
        Some(match name.as_bytes() {
            b"void" => (Type::Void, Gate::OPEN),
            b"atomic_uint" if self.api != Api::Vulkan => (opaque(Op::TypeInt), COUNTERS),
            b"sampler" => (Type::Sampler(SamplerKind::Plain), Gate::OPEN),
            b"samplerShadow" => (Type::Sampler(SamplerKind::Comparison), Gate::OPEN),
            b"accelerationStructureEXT" => (
                Type::AccelerationStructure,
                Gate::with(&[ExtRayTracing, ExtRayQuery]),
            ),
            b"accelerationStructureNV" => {
                (Type::AccelerationStructure, Gate::with(&[NvRayTracing]))
            }
            b"rayQueryEXT" => (Type::RayQuery(0), Gate::with(&[ExtRayQuery])),
            b"hitObjectEXT" => (
                opaque(Op::TypeHitObjectEXT),
                Gate::with(&[ExtShaderInvocationReorder]),
            ),
            b"hitObjectNV" => (
                opaque(Op::TypeHitObjectNV),
                Gate::with(&[NvShaderInvocationReorder]),
            ),
            _ => return None,
        })
    }
}
