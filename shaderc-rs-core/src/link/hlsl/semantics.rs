//! What HLSL's system values are in Vulkan, after DXC's `docs/SPIR-V.rst`.

use ::spirv::{BuiltIn, ExecutionMode, StorageClass};

use crate::options::Stage::{
    self, Compute, Fragment, Geometry, Mesh, Task, TessControl, TessEvaluation, Vertex,
};
use crate::options::Stages;
use crate::tree::{Scalar, Type};

/// A built-in variable, and where a stage may have it.
pub(super) struct SystemValue {
    /// Without `SV_`. Empty for what only `vk::builtin` can name.
    semantic: &'static str,
    pub(super) built_in: BuiltIn,
    inputs: Stages,
    outputs: Stages,
    pub(super) form: Form,
    pub(super) mode: Option<ExecutionMode>,
}

/// The type of a built-in variable.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::link) enum Form {
    /// The source may declare fewer components, or another scalar.
    Value(Type),
    /// An array of so many scalars, whose first elements the source declares in any shape.
    Elements(Scalar, u32),
    /// An array of `float`s that joins all values of the semantic, in the order of their indices.
    Distances,
}

const NONE: Stages = Stages::of(&[]);
const VERTEX: Stages = Stages::of(&[Vertex]);
const HULL: Stages = Stages::of(&[TessControl]);
const DOMAIN: Stages = Stages::of(&[TessEvaluation]);
const GEOMETRY: Stages = Stages::of(&[Geometry]);
const PIXEL: Stages = Stages::of(&[Fragment]);
const MESH: Stages = Stages::of(&[Mesh]);
const GROUPED: Stages = Stages::of(&[Compute, Task, Mesh]);
const READ_VERTICES: Stages = HULL.and(DOMAIN).and(GEOMETRY);
const WRITE_VERTICES: Stages = VERTEX.and(READ_VERTICES).and(MESH);
const FEED_RASTERIZER: Stages = VERTEX.and(DOMAIN).and(GEOMETRY).and(MESH);
const GRAPHICS: Stages = WRITE_VERTICES.and(PIXEL);

const BOOL: Form = Form::Value(Type::BOOL);
const UINT: Form = Form::Value(Type::UINT);
const UINT3: Form = Form::Value(Type::vector(Scalar::U32, 3));
const FLOAT: Form = Form::Value(Type::FLOAT);
const FLOAT3: Form = Form::Value(Type::vector(Scalar::F32, 3));
const FLOAT4: Form = Form::Value(Type::vector(Scalar::F32, 4));
const MASK: Form = Form::Elements(Scalar::U32, 1);
const OUTER: Form = Form::Elements(Scalar::F32, 4);
const INNER: Form = Form::Elements(Scalar::F32, 2);

const fn row(
    semantic: &'static str,
    built_in: BuiltIn,
    (inputs, outputs): (Stages, Stages),
    form: Form,
) -> SystemValue {
    SystemValue {
        semantic,
        built_in,
        inputs,
        outputs,
        form,
        mode: None,
    }
}

const fn input(
    semantic: &'static str,
    built_in: BuiltIn,
    stages: Stages,
    form: Form,
) -> SystemValue {
    row(semantic, built_in, (stages, NONE), form)
}

const fn output(
    semantic: &'static str,
    built_in: BuiltIn,
    stages: Stages,
    form: Form,
) -> SystemValue {
    row(semantic, built_in, (NONE, stages), form)
}

const fn depth(semantic: &'static str, mode: Option<ExecutionMode>) -> SystemValue {
    SystemValue {
        mode,
        ..output(semantic, BuiltIn::FragDepth, PIXEL, FLOAT)
    }
}

static SYSTEM_VALUES: &[SystemValue] = {
    use BuiltIn::*;
    const VERTICES: (Stages, Stages) = (READ_VERTICES, WRITE_VERTICES);
    const CLIPPED: (Stages, Stages) = (READ_VERTICES.and(PIXEL), WRITE_VERTICES);
    const ROUTED: (Stages, Stages) = (PIXEL, FEED_RASTERIZER);
    const PRIMITIVES: (Stages, Stages) = (READ_VERTICES.and(PIXEL), GEOMETRY.and(MESH));
    const SHADED: Stages = VERTEX.and(GEOMETRY).and(MESH);
    &[
        row("Position", Position, VERTICES, FLOAT4),
        input("Position", FragCoord, PIXEL, FLOAT4),
        row("ClipDistance", ClipDistance, CLIPPED, Form::Distances),
        row("CullDistance", CullDistance, CLIPPED, Form::Distances),
        input("VertexID", VertexIndex, VERTEX, UINT),
        input("InstanceID", InstanceIndex, VERTEX, UINT),
        input("StartVertexLocation", BaseVertex, VERTEX, UINT),
        input("StartInstanceLocation", BaseInstance, VERTEX, UINT),
        depth("Depth", None),
        depth("DepthGreaterEqual", Some(ExecutionMode::DepthGreater)),
        depth("DepthLessEqual", Some(ExecutionMode::DepthLess)),
        input("IsFrontFace", FrontFacing, PIXEL, BOOL),
        input("DispatchThreadID", GlobalInvocationId, GROUPED, UINT3),
        input("GroupID", WorkgroupId, GROUPED, UINT3),
        input("GroupThreadID", LocalInvocationId, GROUPED, UINT3),
        input("GroupIndex", LocalInvocationIndex, GROUPED, UINT),
        input("OutputControlPointID", InvocationId, HULL, UINT),
        input("GSInstanceID", InvocationId, GEOMETRY, UINT),
        input("DomainLocation", TessCoord, DOMAIN, FLOAT3),
        row("PrimitiveID", PrimitiveId, PRIMITIVES, UINT),
        row("TessFactor", TessLevelOuter, (DOMAIN, HULL), OUTER),
        row("InsideTessFactor", TessLevelInner, (DOMAIN, HULL), INNER),
        input("SampleIndex", SampleId, PIXEL, UINT),
        output("StencilRef", FragStencilRefEXT, PIXEL, UINT),
        input("Barycentrics", BaryCoordKHR, PIXEL, FLOAT3),
        row("RenderTargetArrayIndex", Layer, ROUTED, UINT),
        row("ViewportArrayIndex", ViewportIndex, ROUTED, UINT),
        row("Coverage", SampleMask, (PIXEL, PIXEL), MASK),
        input("InnerCoverage", FullyCoveredEXT, PIXEL, BOOL),
        input("ViewID", ViewIndex, GRAPHICS, UINT),
        input("ShadingRate", ShadingRateKHR, PIXEL, UINT),
        output("ShadingRate", PrimitiveShadingRateKHR, SHADED, UINT),
        output("CullPrimitive", CullPrimitiveEXT, MESH, BOOL),
        row("", PointSize, VERTICES, FLOAT),
        input("", HelperInvocation, PIXEL, BOOL),
        input("", DrawIndex, Stages::of(&[Vertex, Task, Mesh]), UINT),
        input("", DeviceIndex, Stages::ALL, UINT),
        output("", ViewportMaskNV, FEED_RASTERIZER, MASK),
    ]
};

/// What a semantic asks for.
#[derive(Clone, Copy)]
pub(super) enum Meaning {
    /// A location, in turn.
    User,
    /// The location that is its index.
    Target,
    System(&'static SystemValue),
    /// A system value that this stage lacks on this side.
    Misplaced,
    Unknown,
}

/// `TEXCOORD` and 3, of `TEXCOORD3`.
pub(super) fn split(semantic: &str) -> (&str, u32) {
    let name = semantic.trim_end_matches(|letter: char| letter.is_ascii_digit());
    (name, semantic[name.len()..].parse().unwrap_or(0))
}

pub(super) fn of_semantic(name: &str, stage: Stage, class: StorageClass) -> Meaning {
    let name = match name.split_at_checked(3) {
        Some((prefix, name)) if prefix.eq_ignore_ascii_case("SV_") && !name.is_empty() => name,
        _ => return Meaning::User,
    };
    if name.eq_ignore_ascii_case("Target") {
        let is_color = (stage, class) == (Fragment, StorageClass::Output);
        return if is_color {
            Meaning::Target
        } else {
            Meaning::User
        };
    }
    find(|row| row.semantic.eq_ignore_ascii_case(name), stage, class)
}

/// Whether Direct3D lets a stage pass on a system value, such as `SV_InstanceID`, that is not its
/// own.
pub(super) fn is_handed_on(name: &str, stage: Stage, class: StorageClass) -> bool {
    let is_of_workgroups = matches!(
        of_semantic(name, Compute, StorageClass::Input),
        Meaning::System(_)
    );
    let is_attribute = (stage, class) == (Vertex, StorageClass::Input);
    let is_of_vertices = matches!(
        of_semantic(name, Vertex, StorageClass::Output),
        Meaning::System(_)
    );
    !is_of_workgroups && (is_of_vertices || !is_attribute)
}

pub(super) fn of_built_in(built_in: BuiltIn, stage: Stage, class: StorageClass) -> Meaning {
    find(|row| row.built_in == built_in, stage, class)
}

fn find(is_meant: impl Fn(&SystemValue) -> bool, stage: Stage, class: StorageClass) -> Meaning {
    let mut meaning = Meaning::Unknown;
    for row in SYSTEM_VALUES {
        if is_meant(row) {
            let stages = if class == StorageClass::Input {
                row.inputs
            } else {
                row.outputs
            };
            if stages.contains(stage) {
                return Meaning::System(row);
            }
            meaning = Meaning::Misplaced;
        }
    }
    meaning
}

pub(super) fn has_locations(stage: Stage) -> bool {
    GRAPHICS.contains(stage)
}

/// For suggesting a near miss.
pub(super) fn all() -> Vec<String> {
    let names = SYSTEM_VALUES
        .iter()
        .map(|row| row.semantic)
        .chain(["Target"]);
    names
        .filter(|name| !name.is_empty())
        .map(|name| format!("SV_{name}"))
        .collect()
}

impl SystemValue {
    /// Whether each input vertex has its own.
    pub(super) fn is_per_vertex(&self) -> bool {
        use BuiltIn::{ClipDistance, CullDistance, PointSize, Position};
        matches!(
            self.built_in,
            Position | PointSize | ClipDistance | CullDistance
        )
    }
}
