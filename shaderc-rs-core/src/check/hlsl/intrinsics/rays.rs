//! The ray-tracing intrinsics, and the methods of `RayQuery`.

use ::spirv::Op::{self, *};
use ::spirv::{BuiltIn, StorageClass};

use super::stages::{STRUCT, built_in_input, channel, system_value};
use super::{Section, anywhere, within};
use crate::check::builtin::pattern::*;
use crate::check::builtin::ray::*;
use crate::check::builtin::{Call, Row, core, expand, with};
use crate::options::{Stage, Stages};
use crate::tree::{BinaryOp, ExprId, Opcode, Operand, Scalar, Shape, Type, UnaryOp};

const VECTOR: Type = Type::vector(Scalar::F32, 3);
/// As SPIR-V has it, which is HLSL's `float4x3`.
const TRANSFORM: Type = Type::Numeric(Scalar::F32, Shape::Matrix(4, 3));
const UINT3: Pattern = vector(Scalar::U32, 3);

const RAY: Pattern = such(&Class {
    name: "RayDesc",
    test: |types, ty| {
        let parts = [VECTOR, Type::FLOAT, VECTOR, Type::FLOAT];
        matches!(ty, Type::Struct(id) if types.structs[id].members.iter().map(|it| it.ty).eq(parts))
    },
});

const HITS: Stages = Stages::of(&[Stage::Intersection, Stage::AnyHit, Stage::ClosestHit]);
const ALONG_RAY: Stages = HITS.and(Stages::of(&[Stage::Miss]));
const ON_QUERY: Signature = Signature::of(&[QUERY], VOID);

/// A row for a function that stands for a built-in input.
macro_rules! input {
    ($name:literal, $result:expr, $built_in:ident) => {
        input!($name, $result, $built_in, system_value)
    };
    ($name:literal, $result:expr, $built_in:ident, $read:ident) => {
        expand($name, Signature::of(&[], $result), |call| {
            $read(call, BuiltIn::$built_in)
        })
    };
}

#[rustfmt::skip]
pub(super) const FUNCTIONS: &[Section] = &[
    within(TRACING, &[
        expand("TraceRay", Signature::of(&[SCENE, UINT, UINT, UINT, UINT, UINT, RAY, STRUCT.out()], VOID), trace),
    ]),
    within(CALLING, &[expand("CallShader", Signature::of(&[UINT, STRUCT.out()], VOID), call_shader)]),
    within(INTERSECTION, &[expand("ReportHit", Signature::of(&[FLOAT, UINT, STRUCT], BOOL), report)]),
    within(ANY_HIT, &[
        core("AcceptHitAndEndSearch", Signature::of(&[], VOID), TerminateRayKHR),
        core("IgnoreHit", Signature::of(&[], VOID), IgnoreIntersectionKHR),
    ]),
    within(CALLING.and(HITS), &[
        input!("DispatchRaysDimensions", UINT3, LaunchSizeKHR),
        input!("DispatchRaysIndex", UINT3, LaunchIdKHR),
    ]),
    within(ALONG_RAY, &[
        input!("RayFlags", UINT, IncomingRayFlagsKHR),
        input!("RayTCurrent", FLOAT, RayTmaxKHR),
        input!("RayTMin", FLOAT, RayTminKHR),
        input!("WorldRayDirection", FLOAT3, WorldRayDirectionKHR),
        input!("WorldRayOrigin", FLOAT3, WorldRayOriginKHR),
    ]),
    within(HITS, &[
        input!("GeometryIndex", UINT, RayGeometryIndexKHR),
        input!("InstanceID", UINT, InstanceCustomIndexKHR),
        input!("InstanceIndex", UINT, InstanceId),
        input!("ObjectRayDirection", FLOAT3, ObjectRayDirectionKHR),
        input!("ObjectRayOrigin", FLOAT3, ObjectRayOriginKHR),
        input!("ObjectToWorld", matrix(3, 4), ObjectToWorldKHR, transposed_input),
        input!("ObjectToWorld3x4", matrix(3, 4), ObjectToWorldKHR, transposed_input),
        input!("ObjectToWorld4x3", matrix(4, 3), ObjectToWorldKHR),
        input!("PrimitiveIndex", UINT, PrimitiveId),
        input!("WorldToObject", matrix(3, 4), WorldToObjectKHR, transposed_input),
        input!("WorldToObject3x4", matrix(3, 4), WorldToObjectKHR, transposed_input),
        input!("WorldToObject4x3", matrix(4, 3), WorldToObjectKHR),
    ]),
    within(Stages::of(&[Stage::AnyHit, Stage::ClosestHit]), &[input!("HitKind", UINT, HitKindKHR)]),
];

const fn candidate(name: &'static str, result: Pattern, op: Op) -> Row {
    with(
        name,
        ON_QUERY.returns(result),
        |call, op| ask(call, op, false),
        op,
    )
}

const fn committed(name: &'static str, result: Pattern, op: Op) -> Row {
    with(
        name,
        ON_QUERY.returns(result),
        |call, op| ask(call, op, true),
        op,
    )
}

/// The methods that ask the same of the candidate and of the committed intersection.
macro_rules! of_both {
    ($(($name:literal, $result:expr, $op:ident),)+) => {
        &[$(
            candidate(concat!("Candidate", $name), $result, $op),
            committed(concat!("Committed", $name), $result, $op),
        )+]
    };
}

#[rustfmt::skip]
pub(super) const METHODS: &[Section] = &[
    anywhere(&[
        core("Abort", ON_QUERY, RayQueryTerminateKHR),
        expand("CandidateProceduralPrimitiveNonOpaque", ON_QUERY.returns(BOOL), is_not_opaque),
        candidate("CandidateTriangleRayT", FLOAT, RayQueryGetIntersectionTKHR),
        candidate("CandidateType", UINT, RayQueryGetIntersectionTypeKHR),
        core("CommitNonOpaqueTriangleHit", ON_QUERY, RayQueryConfirmIntersectionKHR),
        core("CommitProceduralPrimitiveHit", Signature::of(&[QUERY, FLOAT], VOID), RayQueryGenerateIntersectionKHR),
        committed("CommittedRayT", FLOAT, RayQueryGetIntersectionTKHR),
        committed("CommittedStatus", UINT, RayQueryGetIntersectionTypeKHR),
        core("Proceed", ON_QUERY.returns(BOOL), RayQueryProceedKHR),
        core("RayFlags", ON_QUERY.returns(UINT), RayQueryGetRayFlagsKHR),
        core("RayTMin", ON_QUERY.returns(FLOAT), RayQueryGetRayTMinKHR),
        expand("TraceRayInline", Signature::of(&[QUERY, SCENE, UINT, UINT, RAY], VOID), start_query),
        core("WorldRayDirection", ON_QUERY.returns(FLOAT3), RayQueryGetWorldRayDirectionKHR),
        core("WorldRayOrigin", ON_QUERY.returns(FLOAT3), RayQueryGetWorldRayOriginKHR),
    ]),
    anywhere(of_both! {
        ("GeometryIndex", UINT, RayQueryGetIntersectionGeometryIndexKHR),
        ("InstanceContributionToHitGroupIndex", UINT, RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR),
        ("InstanceID", UINT, RayQueryGetIntersectionInstanceCustomIndexKHR),
        ("InstanceIndex", UINT, RayQueryGetIntersectionInstanceIdKHR),
        ("ObjectRayDirection", FLOAT3, RayQueryGetIntersectionObjectRayDirectionKHR),
        ("ObjectRayOrigin", FLOAT3, RayQueryGetIntersectionObjectRayOriginKHR),
        ("ObjectToWorld3x4", matrix(3, 4), RayQueryGetIntersectionObjectToWorldKHR),
        ("ObjectToWorld4x3", matrix(4, 3), RayQueryGetIntersectionObjectToWorldKHR),
        ("PrimitiveIndex", UINT, RayQueryGetIntersectionPrimitiveIndexKHR),
        ("TriangleBarycentrics", FLOAT2, RayQueryGetIntersectionBarycentricsKHR),
        ("TriangleFrontFace", BOOL, RayQueryGetIntersectionFrontFaceKHR),
        ("WorldToObject3x4", matrix(3, 4), RayQueryGetIntersectionWorldToObjectKHR),
        ("WorldToObject4x3", matrix(4, 3), RayQueryGetIntersectionWorldToObjectKHR),
    }),
];

/// The arguments as operands, with the members of the ray at `position` in its stead.
fn with_ray(call: &mut Call, position: usize) -> Vec<Operand> {
    call.hold();
    let (mut operands, ray) = (call.operands(), call.arguments[position]);
    operands.splice(
        position..=position,
        [0, 1, 2, 3].map(|member| Operand::Value(call.part(ray, member))),
    );
    operands
}

fn trace(call: &mut Call) -> ExprId {
    let operands = with_ray(call, 6);
    exchange(call, TraceRayKHR, operands, StorageClass::RayPayloadKHR)
}

fn call_shader(call: &mut Call) -> ExprId {
    call.hold();
    exchange(
        call,
        ExecuteCallableKHR,
        call.operands(),
        StorageClass::CallableDataKHR,
    )
}

/// Runs an instruction that lends the last argument to another shader, through a variable of
/// `class`.
fn exchange(call: &mut Call, op: Op, mut operands: Vec<Operand>, class: StorageClass) -> ExprId {
    let own = call.arguments[call.arguments.len() - 1];
    let shared = channel(call, class, call.ty(own));
    operands.pop();
    operands.push(Operand::Place(shared));
    call.write(shared, own);
    let instruction = call.instruction(Opcode::Core(op), &operands, Type::Void);
    call.effect(instruction);
    call.write(own, shared);
    call.nothing()
}

fn report(call: &mut Call) -> ExprId {
    let [distance, kind, attributes] = call.held();
    let shared = channel(call, StorageClass::HitAttributeKHR, call.ty(attributes));
    call.write(shared, attributes);
    call.core(ReportIntersectionKHR, &[distance, kind], Type::BOOL)
}

fn transposed_input(call: &mut Call, built_in: BuiltIn) -> ExprId {
    let transform = built_in_input(call, built_in, TRANSFORM);
    call.core(Transpose, &[transform], call.result)
}

fn start_query(call: &mut Call) -> ExprId {
    if let Type::RayQuery(flags @ 1..) = call.ty(call.arguments[0]) {
        call.arguments[2] = call.by(BinaryOp::Or, call.arguments[2], flags.into());
    }
    let operands = with_ray(call, 4);
    call.instruction(Opcode::Core(RayQueryInitializeKHR), &operands, Type::Void)
}

fn ask(call: &mut Call, op: Op, is_committed: bool) -> ExprId {
    if call.result.shape() != Some(Shape::Matrix(3, 4)) {
        return intersection(call, op, is_committed, call.result);
    }
    let transform = intersection(call, op, is_committed, TRANSFORM);
    call.core(Transpose, &[transform], call.result)
}

fn is_not_opaque(call: &mut Call) -> ExprId {
    let is_opaque = call.forward(Opcode::Core(RayQueryGetIntersectionCandidateAABBOpaqueKHR));
    call.cx.module.unary(UnaryOp::Not, is_opaque, call.span)
}
