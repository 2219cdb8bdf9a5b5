//! What HLSL's system values are in Vulkan, after DXC's `docs/SPIR-V.rst`, and where Direct3D
//! allows each.

use ::spirv::{BuiltIn, ExecutionMode};

use super::signature::Signature::{self, *};
use super::signature::Signatures;
use crate::tree::{Scalar, Type};

/// A built-in variable, and where a stage may have it.
pub(super) struct SystemValue {
    /// Without `SV_`. Empty for what only `vk::builtin` can name.
    semantic: &'static str,
    pub(super) built_in: BuiltIn,
    pub(super) form: Form,
    pub(super) mode: Option<ExecutionMode>,
    signatures: Signatures,
    /// Where the semantic is allowed, but Vulkan carries the value like any other.
    ordinary: Signatures,
    /// Where it may stand in a struct that two stages share, but nothing provides it.
    absent: Signatures,
}

/// The type of a built-in variable.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// The source may declare fewer components, or another scalar.
    Value(Type),
    /// An array of so many scalars, whose first elements the source declares in any shape.
    Elements(Scalar, u32),
    /// An array of `float`s that joins all values of the semantic, in the order of their indices.
    Distances,
}

const BOOL: Form = Form::Value(Type::BOOL);
const UINT: Form = Form::Value(Type::UINT);
const UINT3: Form = Form::Value(Type::vector(Scalar::U32, 3));
const FLOAT: Form = Form::Value(Type::FLOAT);
const FLOAT3: Form = Form::Value(Type::vector(Scalar::F32, 3));
const FLOAT4: Form = Form::Value(Type::vector(Scalar::F32, 4));
const MASK: Form = Form::Elements(Scalar::U32, 1);
const OUTER: Form = Form::Elements(Scalar::F32, 4);
const INNER: Form = Form::Elements(Scalar::F32, 2);

const fn at(signatures: &[Signature]) -> Signatures {
    Signatures::of(signatures)
}

const PIXEL_IN: Signatures = at(&[PixelIn]);
const GROUPED: Signatures = at(&[ComputeIn, TaskIn, MeshIn]);
/// The last that a vertex may pass before the rasteriser, but for a mesh shader's.
const RASTERIZED: Signatures = at(&[VertexOut, DomainOut, GeometryOut]);
/// Those that a vertex passes on its way there.
const BETWEEN: Signatures = at(&[HullPointIn, HullPointOut, DomainPointIn, GeometryVertexIn]);
const VERTICES: Signatures = RASTERIZED.and(BETWEEN).and(at(&[MeshVertexOut]));
const ROUTED: Signatures = RASTERIZED.and(at(&[MeshPrimitiveOut, PixelIn]));
/// Where a vertex's system values mean nothing.
const UNINTERPRETED: Signatures = at(&[VertexIn, PatchOut, PatchIn]);
/// The inputs beside vertices, of the stages that draw.
const DRAWN: Signatures = at(&[VertexIn, HullIn, PatchIn, GeometryIn, PixelIn, MeshIn]);

const fn row(
    semantic: &'static str,
    built_in: BuiltIn,
    form: Form,
    signatures: Signatures,
) -> SystemValue {
    SystemValue {
        semantic,
        built_in,
        form,
        mode: None,
        signatures,
        ordinary: at(&[]),
        absent: at(&[]),
    }
}

const fn depth(semantic: &'static str, mode: Option<ExecutionMode>) -> SystemValue {
    SystemValue {
        mode,
        ..row(semantic, BuiltIn::FragDepth, FLOAT, at(&[PixelOut]))
    }
}

#[rustfmt::skip]
static SYSTEM_VALUES: &[SystemValue] = {
    use BuiltIn::*;
    &[
        row("Position", Position, FLOAT4, VERTICES).ordinary(UNINTERPRETED),
        row("Position", FragCoord, FLOAT4, PIXEL_IN),
        row("ClipDistance", ClipDistance, Form::Distances, VERTICES.and(PIXEL_IN)).ordinary(UNINTERPRETED),
        row("CullDistance", CullDistance, Form::Distances, VERTICES.and(PIXEL_IN)).ordinary(UNINTERPRETED),
        row("VertexID", VertexIndex, UINT, at(&[VertexIn])),
        row("InstanceID", InstanceIndex, UINT, at(&[VertexIn])).ordinary(RASTERIZED.and(BETWEEN).and(PIXEL_IN)),
        row("StartVertexLocation", BaseVertex, UINT, at(&[VertexIn])),
        row("StartInstanceLocation", BaseInstance, UINT, at(&[VertexIn])),
        depth("Depth", None),
        depth("DepthGreaterEqual", Some(ExecutionMode::DepthGreater)),
        depth("DepthLessEqual", Some(ExecutionMode::DepthLess)),
        row("IsFrontFace", FrontFacing, BOOL, PIXEL_IN).ordinary(at(&[GeometryOut])),
        row("DispatchThreadID", GlobalInvocationId, UINT3, GROUPED),
        row("GroupID", WorkgroupId, UINT3, GROUPED),
        row("GroupThreadID", LocalInvocationId, UINT3, GROUPED),
        row("GroupIndex", LocalInvocationIndex, UINT, GROUPED),
        row("OutputControlPointID", InvocationId, UINT, at(&[HullIn])),
        row("GSInstanceID", InvocationId, UINT, at(&[GeometryIn])),
        row("DomainLocation", TessCoord, FLOAT3, at(&[PatchIn])),
        row("PrimitiveID", PrimitiveId, UINT, at(&[HullIn, PatchIn, GeometryIn, GeometryOut, PixelIn, MeshPrimitiveOut])),
        row("TessFactor", TessLevelOuter, OUTER, at(&[PatchOut, PatchIn])),
        row("InsideTessFactor", TessLevelInner, INNER, at(&[PatchOut, PatchIn])),
        row("SampleIndex", SampleId, UINT, PIXEL_IN),
        row("StencilRef", FragStencilRefEXT, UINT, at(&[PixelOut])),
        row("Barycentrics", BaryCoordKHR, FLOAT3, PIXEL_IN),
        row("RenderTargetArrayIndex", Layer, UINT, ROUTED).ordinary(UNINTERPRETED.and(BETWEEN)),
        row("ViewportArrayIndex", ViewportIndex, UINT, ROUTED).ordinary(UNINTERPRETED.and(BETWEEN)),
        row("Coverage", SampleMask, MASK, at(&[PixelIn, PixelOut])),
        row("InnerCoverage", FullyCoveredEXT, BOOL, PIXEL_IN),
        row("ViewID", ViewIndex, UINT, DRAWN),
        row("ShadingRate", ShadingRateKHR, UINT, PIXEL_IN),
        row("ShadingRate", PrimitiveShadingRateKHR, UINT, at(&[VertexOut, GeometryOut, MeshPrimitiveOut])).ordinary(BETWEEN),
        row("CullPrimitive", CullPrimitiveEXT, BOOL, at(&[MeshPrimitiveOut])).absent(PIXEL_IN),
        row("", PointSize, FLOAT, VERTICES).absent(PIXEL_IN),
        row("", HelperInvocation, BOOL, PIXEL_IN),
        row("", DrawIndex, UINT, at(&[VertexIn, TaskIn, MeshIn])),
        row("", DeviceIndex, UINT, DRAWN.and(GROUPED).and(at(&[OtherIn]))),
        row("", ViewportMaskNV, MASK, RASTERIZED.and(at(&[MeshPrimitiveOut]))),
    ]
};

/// What a semantic asks for.
#[derive(Clone, Copy)]
pub(super) enum Meaning {
    /// A location, in turn.
    User,
    /// The location that is its index.
    Target,
    /// The same, by the name that Direct3D 9 had for it.
    Color,
    System(&'static SystemValue),
    /// An input that is always zero.
    Absent,
    /// It has no meaning in this signature.
    Misplaced,
    Unknown,
}

/// `TEXCOORD` and 3, of `TEXCOORD3`.
pub(super) fn split(semantic: &str) -> (&str, u32) {
    let mut letters = semantic.as_bytes();
    while let [rest @ .., b'0'..=b'9'] = letters {
        letters = rest;
    }
    match *semantic.as_bytes() {
        _ if letters.len() == semantic.len() => (semantic, 0),
        [.., digit] if letters.len() + 1 == semantic.len() => {
            (&semantic[..letters.len()], (digit - b'0').into())
        }
        _ => (
            &semantic[..letters.len()],
            semantic[letters.len()..].parse().unwrap_or(0),
        ),
    }
}

pub(super) fn of_semantic(name: &str, signature: Signature) -> Meaning {
    let system = match name.as_bytes() {
        [b'S' | b's', b'V' | b'v', b'_', _, ..] => Some(&name[3..]),
        _ => None,
    };
    match system {
        None if signature.has_locations() && !matches!(signature, PixelOut) => Meaning::User,
        None if signature == PixelOut && name.eq_ignore_ascii_case("COLOR") => Meaning::Color,
        None => Meaning::Misplaced,
        Some(name) if name.eq_ignore_ascii_case("Target") => match signature {
            PixelOut => Meaning::Target,
            _ => Meaning::Misplaced,
        },
        Some(name) => find(|row| row.semantic.eq_ignore_ascii_case(name), signature),
    }
}

pub(super) fn of_built_in(built_in: BuiltIn, signature: Signature) -> Meaning {
    find(|row| row.built_in == built_in, signature)
}

fn find(is_meant: impl Fn(&SystemValue) -> bool, signature: Signature) -> Meaning {
    let mut meaning = Meaning::Unknown;
    for row in SYSTEM_VALUES {
        if !is_meant(row) {
            continue;
        } else if row.signatures.contains(signature) {
            return Meaning::System(row);
        } else if row.ordinary.contains(signature) {
            return Meaning::User;
        } else if row.absent.contains(signature) {
            return Meaning::Absent;
        }
        meaning = Meaning::Misplaced;
    }
    meaning
}

/// The system values of a signature, for suggesting a near miss.
pub(super) fn all_of(signature: Signature) -> Vec<String> {
    let rows = SYSTEM_VALUES.iter();
    let rows = rows.filter(|row| row.signatures.contains(signature) && !row.semantic.is_empty());
    let target = (signature == PixelOut).then_some("Target");
    let names = target.into_iter().chain(rows.map(|row| row.semantic));
    names.map(|name| format!("SV_{name}")).collect()
}

impl SystemValue {
    const fn ordinary(self, ordinary: Signatures) -> Self {
        Self { ordinary, ..self }
    }

    const fn absent(self, absent: Signatures) -> Self {
        Self { absent, ..self }
    }

    /// Whether several parameters may ask for it.
    pub(super) fn is_repeatable(&self) -> bool {
        self.signatures.contains(ComputeIn)
    }
}

/// Each system value that has a semantic, with its `SV_`.
#[cfg(feature = "editor")]
pub(crate) fn names() -> impl Iterator<Item = String> {
    let rows = SYSTEM_VALUES.iter().filter(|row| !row.semantic.is_empty());
    rows.map(|row| format!("SV_{}", row.semantic))
}
