//! Ray tracing and ray queries.

use ::spirv::Op::{self, *};
use ::spirv::{Decoration, StorageClass};

use super::{Gate, Section, section};
use crate::check::builtin::pattern::*;
use crate::check::builtin::ray::*;
use crate::check::builtin::{Call, Row, core, messages, with};
use crate::check::glsl::Extension::*;
use crate::options::{Stage, Stages};
use crate::tree::{ExprId, Opcode, Operand, Scalar, Storage, Type};

/// The location of a payload, of callable data or of a hit object's attributes.
pub(super) const LOCATION: Pattern = INT.constant();
pub(super) const TRIANGLE: Pattern = Pattern::new(Kind::Array(Scalar::F32, 3, 3));
/// Of a swept sphere.
pub(super) const ENDS: Pattern = Pattern::new(Kind::Array(Scalar::F32, 3, 2));
pub(super) const RADII: Pattern = Pattern::new(Kind::Array(Scalar::F32, 1, 2));
pub(super) const TRANSFORM: Pattern = matrix(4, 3);

const TRACE: Signature = Signature::of(
    &[
        SCENE, UINT, UINT, UINT, UINT, UINT, FLOAT3, FLOAT, FLOAT3, FLOAT, LOCATION,
    ],
    VOID,
);
const TRACE_IN_TIME: Signature = Signature::of(
    &[
        SCENE, UINT, UINT, UINT, UINT, UINT, FLOAT3, FLOAT, FLOAT3, FLOAT, FLOAT, LOCATION,
    ],
    VOID,
);
const CALL: Signature = Signature::of(&[UINT, LOCATION], VOID);
const REPORT: Signature = Signature::of(&[FLOAT, UINT], BOOL);
const ON_QUERY: Signature = Signature::of(&[QUERY], VOID);

/// Asks about the committed or the candidate intersection.
const fn asking(name: &'static str, result: Pattern, op: Op) -> Row {
    with(
        name,
        Signature::of(const { &[QUERY, BOOL.constant()] }, result),
        ask,
        op,
    )
}

const RAY_TRACING: Gate = Gate::with(&[ExtRayTracing]);
const NV_RAY_TRACING: Gate = Gate::with(&[NvRayTracing]);

#[rustfmt::skip]
pub(super) const SECTIONS: &[Section] = &[
    section(Gate::with(&[NvDisplacementMicromap]), &[
        core("fetchMicroTriangleVertexBarycentricNV", Signature::of(&[SCENE, INT, INT, INT, INT2], FLOAT2), FetchMicroTriangleVertexBarycentricNV),
        core("fetchMicroTriangleVertexPositionNV", Signature::of(&[SCENE, INT, INT, INT, INT2], FLOAT3), FetchMicroTriangleVertexPositionNV),
    ]).within(Stages::of(&[Stage::RayGeneration, Stage::Compute, Stage::Mesh])),
    section(RAY_TRACING, &[with("traceRayEXT", TRACE, with_payload, TraceRayKHR)]).within(TRACING),
    section(RAY_TRACING, &[with("executeCallableEXT", CALL, with_callable_data, ExecuteCallableKHR)]).within(CALLING),
    section(RAY_TRACING, &[core("reportIntersectionEXT", REPORT, ReportIntersectionKHR)]).within(INTERSECTION),
    section(NV_RAY_TRACING, &[core("traceNV", TRACE, TraceNV)]).within(TRACING),
    section(NV_RAY_TRACING, &[core("executeCallableNV", CALL, ExecuteCallableNV)]).within(CALLING),
    section(NV_RAY_TRACING, &[core("reportIntersectionNV", REPORT, ReportIntersectionKHR)]).within(INTERSECTION),
    section(NV_RAY_TRACING, &[
        core("ignoreIntersectionNV", Signature::of(&[], VOID), IgnoreIntersectionNV),
        core("terminateRayNV", Signature::of(&[], VOID), TerminateRayNV),
    ]).within(ANY_HIT),
    section(Gate::with(&[NvRayTracingMotionBlur]), &[
        with("traceRayMotionNV", TRACE_IN_TIME, with_payload, TraceRayMotionNV),
    ]).within(TRACING),
    section(Gate::with(&[ExtRayQuery]), &[
        core("rayQueryInitializeEXT", Signature::of(&[QUERY, SCENE, UINT, UINT, FLOAT3, FLOAT, FLOAT3, FLOAT], VOID), RayQueryInitializeKHR),
        core("rayQueryProceedEXT", ON_QUERY.returns(BOOL), RayQueryProceedKHR),
        core("rayQueryTerminateEXT", ON_QUERY, RayQueryTerminateKHR),
        core("rayQueryGenerateIntersectionEXT", Signature::of(&[QUERY, FLOAT], VOID), RayQueryGenerateIntersectionKHR),
        core("rayQueryConfirmIntersectionEXT", ON_QUERY, RayQueryConfirmIntersectionKHR),
        core("rayQueryGetRayTMinEXT", ON_QUERY.returns(FLOAT), RayQueryGetRayTMinKHR),
        core("rayQueryGetRayFlagsEXT", ON_QUERY.returns(UINT), RayQueryGetRayFlagsKHR),
        core("rayQueryGetWorldRayOriginEXT", ON_QUERY.returns(FLOAT3), RayQueryGetWorldRayOriginKHR),
        core("rayQueryGetWorldRayDirectionEXT", ON_QUERY.returns(FLOAT3), RayQueryGetWorldRayDirectionKHR),
        core("rayQueryGetIntersectionCandidateAABBOpaqueEXT", ON_QUERY.returns(BOOL), RayQueryGetIntersectionCandidateAABBOpaqueKHR),
        asking("rayQueryGetIntersectionTypeEXT", UINT, RayQueryGetIntersectionTypeKHR),
        asking("rayQueryGetIntersectionTEXT", FLOAT, RayQueryGetIntersectionTKHR),
        asking("rayQueryGetIntersectionInstanceCustomIndexEXT", INT, RayQueryGetIntersectionInstanceCustomIndexKHR),
        asking("rayQueryGetIntersectionInstanceIdEXT", INT, RayQueryGetIntersectionInstanceIdKHR),
        asking("rayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetEXT", UINT, RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR),
        asking("rayQueryGetIntersectionGeometryIndexEXT", INT, RayQueryGetIntersectionGeometryIndexKHR),
        asking("rayQueryGetIntersectionPrimitiveIndexEXT", INT, RayQueryGetIntersectionPrimitiveIndexKHR),
        asking("rayQueryGetIntersectionBarycentricsEXT", FLOAT2, RayQueryGetIntersectionBarycentricsKHR),
        asking("rayQueryGetIntersectionFrontFaceEXT", BOOL, RayQueryGetIntersectionFrontFaceKHR),
        asking("rayQueryGetIntersectionObjectRayDirectionEXT", FLOAT3, RayQueryGetIntersectionObjectRayDirectionKHR),
        asking("rayQueryGetIntersectionObjectRayOriginEXT", FLOAT3, RayQueryGetIntersectionObjectRayOriginKHR),
        asking("rayQueryGetIntersectionObjectToWorldEXT", TRANSFORM, RayQueryGetIntersectionObjectToWorldKHR),
        asking("rayQueryGetIntersectionWorldToObjectEXT", TRANSFORM, RayQueryGetIntersectionWorldToObjectKHR),
    ]),
    section(Gate::with(&[ExtRayTracingPositionFetch]), &[
        with("rayQueryGetIntersectionTriangleVertexPositionsEXT", Signature::of(&[QUERY, BOOL.constant(), TRIANGLE.out()], VOID), ask_into, RayQueryGetIntersectionTriangleVertexPositionsKHR),
    ]),
    section(Gate::with(&[NvClusterAccelerationStructure]), &[
        asking("rayQueryGetIntersectionClusterIdNV", INT, RayQueryGetIntersectionClusterIdNV),
    ]),
    section(Gate::with(&[NvLinearSweptSpheres]), &[
        asking("rayQueryIsSphereHitNV", BOOL, RayQueryIsSphereHitNV),
        asking("rayQueryIsLSSHitNV", BOOL, RayQueryIsLSSHitNV),
        asking("rayQueryGetIntersectionSpherePositionNV", FLOAT3, RayQueryGetIntersectionSpherePositionNV),
        asking("rayQueryGetIntersectionSphereRadiusNV", FLOAT, RayQueryGetIntersectionSphereRadiusNV),
        asking("rayQueryGetIntersectionLSSHitValueNV", FLOAT, RayQueryGetIntersectionLSSHitValueNV),
        with("rayQueryGetIntersectionLSSPositionsNV", Signature::of(&[QUERY, BOOL.constant(), ENDS.out()], VOID), ask_into, RayQueryGetIntersectionLSSPositionsNV),
        with("rayQueryGetIntersectionLSSRadiiNV", Signature::of(&[QUERY, BOOL.constant(), RADII.out()], VOID), ask_into, RayQueryGetIntersectionLSSRadiiNV),
    ]),
];

fn ask(call: &mut Call, op: Op) -> ExprId {
    ask_as(call, op, call.result)
}

fn ask_as(call: &mut Call, op: Op, ty: Type) -> ExprId {
    let which = call.arguments[1];
    match call.cx.module.constant_value(which) {
        Some(&[is_committed]) => intersection(call, op, is_committed.as_bool(), ty),
        _ => call.fail(messages::not_constant(
            call.row.name,
            1,
            call.span_of(which),
        )),
    }
}

fn ask_into(call: &mut Call, op: Op) -> ExprId {
    let out = call.arguments[2];
    let positions = ask_as(call, op, call.ty(out));
    call.write(out, positions);
    call.nothing()
}

pub(super) fn with_payload(call: &mut Call, op: Op) -> ExprId {
    let classes = [
        StorageClass::RayPayloadKHR,
        StorageClass::IncomingRayPayloadKHR,
    ];
    with_located(
        call,
        op,
        classes,
        "a `rayPayloadEXT` or `rayPayloadInEXT` at this location",
    )
}

fn with_callable_data(call: &mut Call, op: Op) -> ExprId {
    let classes = [
        StorageClass::CallableDataKHR,
        StorageClass::IncomingCallableDataKHR,
    ];
    with_located(
        call,
        op,
        classes,
        "a `callableDataEXT` or `callableDataInEXT` at this location",
    )
}

/// The instruction, with the variable whose location is its constant argument in that one's stead.
pub(super) fn with_located(
    call: &mut Call,
    op: Op,
    classes: [StorageClass; 2],
    expected: &str,
) -> ExprId {
    let mut operands = call.operands();
    let position = call
        .parameters
        .iter()
        .position(|it| it.passing == Passing::Constant)
        .expect("the row takes a location");
    let module = &mut call.cx.module;
    let (location, span) = (
        module.constant_int(call.arguments[position]),
        module.span(call.arguments[position]),
    );
    let found = module.variables.ids().into_iter().find(|&id| {
        let variable = &module.variables[id];
        matches!(variable.storage, Storage::Global(class) if classes.contains(&class))
            && variable
                .decorations
                .number(Decoration::Location)
                .map(i64::from)
                == location
    });
    let Some(variable) = found else {
        return call.fail(messages::needs(call.row.name, expected, span));
    };
    operands[position] = Operand::Place(module.variable(variable, span));
    call.instruction(Opcode::Core(op), &operands, call.result)
}
