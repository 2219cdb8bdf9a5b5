//! Hit objects and the reordering of invocations, in NVIDIA's extension and in its successor.

use ::spirv::Op::{self, *};
use ::spirv::StorageClass;

use super::rays::{ENDS, LOCATION, RADII, TRANSFORM, TRIANGLE, with_located, with_payload};
use super::{Gate, Section, section};
use crate::check::builtin::pattern::*;
use crate::check::builtin::ray::{QUERY, SCENE, TRACING};
use crate::check::builtin::{Call, Row, core, with};
use crate::check::glsl::Extension::*;
use crate::options::{Stage, Stages};
use crate::tree::{ExprId, Opcode, Operand, Type};

const NV: Pattern = such(&Class {
    name: "hitObjectNV",
    test: |types, ty| matches!(ty, Type::Opaque(id) if types.opaques[id].op == TypeHitObjectNV),
})
.place();

const EXT: Pattern = such(&Class {
    name: "hitObjectEXT",
    test: |types, ty| matches!(ty, Type::Opaque(id) if types.opaques[id].op == TypeHitObjectEXT),
})
.place();

const fn action(name: &'static str, parameters: &'static [Pattern], op: Op) -> Row {
    core(name, Signature::of(parameters, VOID), op)
}

const fn tracing(name: &'static str, parameters: &'static [Pattern], op: Op) -> Row {
    with(name, Signature::of(parameters, VOID), with_payload, op)
}

const fn recording(name: &'static str, parameters: &'static [Pattern], op: Op) -> Row {
    with(name, Signature::of(parameters, VOID), with_attributes, op)
}

/// The rows that ask a hit object about itself, for both extensions.
macro_rules! getters {
    ($(($name:literal, $result:expr, $nv:ident, $ext:ident),)+) => {
        const NV_GETTERS: &[Row] = &[$(core(concat!($name, "NV"), Signature::of(&[NV], $result), $nv)),+];
        const EXT_GETTERS: &[Row] = &[$(core(concat!($name, "EXT"), Signature::of(&[EXT], $result), $ext)),+];
    };
}

getters! {
    ("hitObjectIsEmpty", BOOL, HitObjectIsEmptyNV, HitObjectIsEmptyEXT),
    ("hitObjectIsHit", BOOL, HitObjectIsHitNV, HitObjectIsHitEXT),
    ("hitObjectIsMiss", BOOL, HitObjectIsMissNV, HitObjectIsMissEXT),
    ("hitObjectGetRayTMin", FLOAT, HitObjectGetRayTMinNV, HitObjectGetRayTMinEXT),
    ("hitObjectGetRayTMax", FLOAT, HitObjectGetRayTMaxNV, HitObjectGetRayTMaxEXT),
    ("hitObjectGetObjectRayOrigin", FLOAT3, HitObjectGetObjectRayOriginNV, HitObjectGetObjectRayOriginEXT),
    ("hitObjectGetObjectRayDirection", FLOAT3, HitObjectGetObjectRayDirectionNV, HitObjectGetObjectRayDirectionEXT),
    ("hitObjectGetWorldRayOrigin", FLOAT3, HitObjectGetWorldRayOriginNV, HitObjectGetWorldRayOriginEXT),
    ("hitObjectGetWorldRayDirection", FLOAT3, HitObjectGetWorldRayDirectionNV, HitObjectGetWorldRayDirectionEXT),
    ("hitObjectGetObjectToWorld", TRANSFORM, HitObjectGetObjectToWorldNV, HitObjectGetObjectToWorldEXT),
    ("hitObjectGetWorldToObject", TRANSFORM, HitObjectGetWorldToObjectNV, HitObjectGetWorldToObjectEXT),
    ("hitObjectGetInstanceCustomIndex", INT, HitObjectGetInstanceCustomIndexNV, HitObjectGetInstanceCustomIndexEXT),
    ("hitObjectGetInstanceId", INT, HitObjectGetInstanceIdNV, HitObjectGetInstanceIdEXT),
    ("hitObjectGetGeometryIndex", INT, HitObjectGetGeometryIndexNV, HitObjectGetGeometryIndexEXT),
    ("hitObjectGetPrimitiveIndex", INT, HitObjectGetPrimitiveIndexNV, HitObjectGetPrimitiveIndexEXT),
    ("hitObjectGetHitKind", UINT, HitObjectGetHitKindNV, HitObjectGetHitKindEXT),
    ("hitObjectGetShaderRecordBufferHandle", UINT2, HitObjectGetShaderRecordBufferHandleNV, HitObjectGetShaderRecordBufferHandleEXT),
    ("hitObjectGetShaderBindingTableRecordIndex", UINT, HitObjectGetShaderBindingTableRecordIndexNV, HitObjectGetShaderBindingTableRecordIndexEXT),
    ("hitObjectGetCurrentTime", FLOAT, HitObjectGetCurrentTimeNV, HitObjectGetCurrentTimeEXT),
}

const NV_GATE: Gate = Gate::with(&[NvShaderInvocationReorder]);
const EXT_GATE: Gate = Gate::with(&[ExtShaderInvocationReorder]);
const GENERATION: Stages = Stages::of(&[Stage::RayGeneration]);

#[rustfmt::skip]
pub(super) const SECTIONS: &[Section] = &[
    section(NV_GATE, NV_GETTERS).within(TRACING),
    section(EXT_GATE, EXT_GETTERS).within(TRACING),
    section(Gate::with(&[NvClusterAccelerationStructure]), &[
        core("hitObjectGetClusterIdNV", Signature::of(&[NV], INT), HitObjectGetClusterIdNV),
    ]).within(TRACING),
    section(Gate::with(&[NvLinearSweptSpheres]), &[
        core("hitObjectIsSphereHitNV", Signature::of(&[NV], BOOL), HitObjectIsSphereHitNV),
        core("hitObjectIsLSSHitNV", Signature::of(&[NV], BOOL), HitObjectIsLSSHitNV),
        core("hitObjectGetSpherePositionNV", Signature::of(&[NV], FLOAT3), HitObjectGetSpherePositionNV),
        core("hitObjectGetSphereRadiusNV", Signature::of(&[NV], FLOAT), HitObjectGetSphereRadiusNV),
        with("hitObjectGetLSSPositionsNV", Signature::of(&[NV, ENDS.out()], VOID), get_into, HitObjectGetLSSPositionsNV),
        with("hitObjectGetLSSRadiiNV", Signature::of(&[NV, RADII.out()], VOID), get_into, HitObjectGetLSSRadiiNV),
    ]).within(TRACING),
    section(NV_GATE, &[
        tracing("hitObjectTraceRayNV", &[NV, SCENE, UINT, UINT, UINT, UINT, UINT, FLOAT3, FLOAT, FLOAT3, FLOAT, LOCATION], HitObjectTraceRayNV),
        tracing("hitObjectTraceRayMotionNV", &[NV, SCENE, UINT, UINT, UINT, UINT, UINT, FLOAT3, FLOAT, FLOAT3, FLOAT, FLOAT, LOCATION], HitObjectTraceRayMotionNV),
        tracing("hitObjectExecuteShaderNV", &[NV, LOCATION], HitObjectExecuteShaderNV),
        recording("hitObjectRecordHitNV", &[NV, SCENE, INT, INT, INT, UINT, UINT, UINT, FLOAT3, FLOAT, FLOAT3, FLOAT, LOCATION], HitObjectRecordHitNV),
        recording("hitObjectRecordHitMotionNV", &[NV, SCENE, INT, INT, INT, UINT, UINT, UINT, FLOAT3, FLOAT, FLOAT3, FLOAT, FLOAT, LOCATION], HitObjectRecordHitMotionNV),
        recording("hitObjectRecordHitWithIndexNV", &[NV, SCENE, INT, INT, INT, UINT, UINT, FLOAT3, FLOAT, FLOAT3, FLOAT, LOCATION], HitObjectRecordHitWithIndexNV),
        recording("hitObjectRecordHitWithIndexMotionNV", &[NV, SCENE, INT, INT, INT, UINT, UINT, FLOAT3, FLOAT, FLOAT3, FLOAT, FLOAT, LOCATION], HitObjectRecordHitWithIndexMotionNV),
        recording("hitObjectGetAttributesNV", &[NV, LOCATION], HitObjectGetAttributesNV),
        action("hitObjectRecordMissNV", &[NV, UINT, FLOAT3, FLOAT, FLOAT3, FLOAT], HitObjectRecordMissNV),
        action("hitObjectRecordMissMotionNV", &[NV, UINT, FLOAT3, FLOAT, FLOAT3, FLOAT, FLOAT], HitObjectRecordMissMotionNV),
        action("hitObjectRecordEmptyNV", &[NV], HitObjectRecordEmptyNV),
    ]).within(TRACING),
    section(NV_GATE, &[
        action("reorderThreadNV", &[UINT, UINT], ReorderThreadWithHintNV),
        action("reorderThreadNV", &[NV, UINT.optional(), UINT], ReorderThreadWithHitObjectNV),
    ]).within(GENERATION),
    section(EXT_GATE, &[
        tracing("hitObjectTraceRayEXT", &[EXT, SCENE, UINT, UINT, UINT, UINT, UINT, FLOAT3, FLOAT, FLOAT3, FLOAT, LOCATION], HitObjectTraceRayEXT),
        tracing("hitObjectTraceRayMotionEXT", &[EXT, SCENE, UINT, UINT, UINT, UINT, UINT, FLOAT3, FLOAT, FLOAT3, FLOAT, FLOAT, LOCATION], HitObjectTraceRayMotionEXT),
        tracing("hitObjectExecuteShaderEXT", &[EXT, LOCATION], HitObjectExecuteShaderEXT),
        recording("hitObjectRecordFromQueryEXT", &[EXT, QUERY, UINT, LOCATION, UINT.optional()], HitObjectRecordFromQueryEXT),
        recording("hitObjectGetAttributesEXT", &[EXT, LOCATION], HitObjectGetAttributesEXT),
        action("hitObjectRecordMissEXT", &[EXT, UINT, UINT, FLOAT3, FLOAT, FLOAT3, FLOAT], HitObjectRecordMissEXT),
        action("hitObjectRecordMissMotionEXT", &[EXT, UINT, UINT, FLOAT3, FLOAT, FLOAT3, FLOAT, FLOAT], HitObjectRecordMissMotionEXT),
        action("hitObjectRecordEmptyEXT", &[EXT], HitObjectRecordEmptyEXT),
        action("hitObjectSetShaderBindingTableRecordIndexEXT", &[EXT, UINT], HitObjectSetShaderBindingTableRecordIndexEXT),
        core("hitObjectGetRayFlagsEXT", Signature::of(&[EXT], UINT), HitObjectGetRayFlagsEXT),
        with("hitObjectGetIntersectionTriangleVertexPositionsEXT", Signature::of(&[EXT, TRIANGLE.out()], VOID), get_into, HitObjectGetIntersectionTriangleVertexPositionsEXT),
    ]).within(TRACING),
    section(EXT_GATE, &[
        action("reorderThreadEXT", &[UINT, UINT], ReorderThreadWithHintEXT),
        action("reorderThreadEXT", &[EXT, UINT.optional(), UINT], ReorderThreadWithHitObjectEXT),
        tracing("hitObjectReorderExecuteEXT", &[EXT, LOCATION], HitObjectReorderExecuteShaderEXT),
        hinted("hitObjectReorderExecuteEXT", &[EXT, UINT, UINT, LOCATION], HitObjectReorderExecuteShaderEXT),
        tracing("hitObjectTraceReorderExecuteEXT", &[EXT, SCENE, UINT, UINT, UINT, UINT, UINT, FLOAT3, FLOAT, FLOAT3, FLOAT, LOCATION], HitObjectTraceReorderExecuteEXT),
        hinted("hitObjectTraceReorderExecuteEXT", &[EXT, SCENE, UINT, UINT, UINT, UINT, UINT, FLOAT3, FLOAT, FLOAT3, FLOAT, UINT, UINT, LOCATION], HitObjectTraceReorderExecuteEXT),
        tracing("hitObjectTraceMotionReorderExecuteEXT", &[EXT, SCENE, UINT, UINT, UINT, UINT, UINT, FLOAT3, FLOAT, FLOAT3, FLOAT, FLOAT, LOCATION], HitObjectTraceMotionReorderExecuteEXT),
        hinted("hitObjectTraceMotionReorderExecuteEXT", &[EXT, SCENE, UINT, UINT, UINT, UINT, UINT, FLOAT3, FLOAT, FLOAT3, FLOAT, FLOAT, UINT, UINT, LOCATION], HitObjectTraceMotionReorderExecuteEXT),
    ]).within(GENERATION),
];

const fn hinted(name: &'static str, parameters: &'static [Pattern], op: Op) -> Row {
    with(
        name,
        Signature::of(parameters, VOID),
        with_payload_and_hint,
        op,
    )
}

/// SPIR-V has the payload before the hint and its number of bits.
fn with_payload_and_hint(call: &mut Call, op: Op) -> ExprId {
    let hint = call.arguments.len() - 3;
    call.arguments[hint..].rotate_right(1);
    call.parameters[hint..].rotate_right(1);
    with_payload(call, op)
}

fn with_attributes(call: &mut Call, op: Op) -> ExprId {
    let classes = [
        StorageClass::HitObjectAttributeNV,
        StorageClass::HitObjectAttributeEXT,
    ];
    with_located(
        call,
        op,
        classes,
        "a hit object's attributes at this location",
    )
}

fn get_into(call: &mut Call, op: Op) -> ExprId {
    let (object, out) = (Operand::Place(call.arguments[0]), call.arguments[1]);
    let values = call.instruction(Opcode::Core(op), &[object], call.ty(out));
    call.write(out, values);
    call.nothing()
}
