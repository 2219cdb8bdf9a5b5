//! The table of built-in variables.

use ::spirv::BuiltIn::{self, *};

use crate::check::glsl::Extension;
use crate::check::glsl::Extension::*;
use crate::check::glsl::Gate;
use crate::check::glsl::dialect::api::Api;
use crate::check::glsl::dialect::gate::NEVER;
use crate::check::glsl::dialect::stages::*;
use crate::check::glsl::interface::sizes::Per;
use crate::hash::{KeyHash, StaticTable};
use crate::options::{Stage, Stages};
use crate::tree::{Few, Scalar, Shape, Type};

/// A variable, or a member of a built-in block.
pub(super) struct Row {
    pub(super) name: &'static str,
    pub(super) built_in: BuiltIn,
    /// Of each element, if it is an array.
    pub(super) ty: Type,
    pub(super) extent: Extent,
    pub(super) view: View,
    /// The stages where it is an input, and those where it is an output.
    pub(super) inputs: Stages,
    pub(super) outputs: Stages,
    pub(super) gate: Gate,
    pub(super) apis: &'static [Api],
}

#[derive(Clone, Copy)]
pub(super) enum Extent {
    One,
    Fixed(u32),
    /// As many as the shader uses.
    Implicit,
    Per(Per),
}

/// How what the shader sees differs from SPIR-V's variable.
#[derive(Clone, Copy)]
pub(super) enum View {
    Plain,
    Transposed,
    /// The first two words as one `uint64_t`.
    Packed,
}

pub(super) const fn input(name: &'static str, built_in: BuiltIn, ty: Type, inputs: Stages) -> Row {
    Row {
        name,
        built_in,
        ty,
        extent: Extent::One,
        view: View::Plain,
        inputs,
        outputs: NONE,
        gate: Gate::OPEN,
        apis: &[Api::Vulkan, Api::Relaxed, Api::OpenGl],
    }
}

const fn output(name: &'static str, built_in: BuiltIn, ty: Type, stages: Stages) -> Row {
    input(name, built_in, ty, NONE).out_of(stages)
}

impl Row {
    const fn out_of(self, outputs: Stages) -> Self {
        Self { outputs, ..self }
    }

    pub(super) const fn array(self, extent: Extent) -> Self {
        Self { extent, ..self }
    }

    const fn under(self, apis: &'static [Api]) -> Self {
        Self { apis, ..self }
    }

    const fn seen(self, view: View) -> Self {
        Self { view, ..self }
    }

    pub(super) const fn gated(self, gate: Gate) -> Self {
        Self { gate, ..self }
    }

    pub(super) const fn with(self, extensions: &'static [Extension]) -> Self {
        self.gated(Gate::with(extensions))
    }
}

const BOOL: Type = Type::BOOL;
const INT: Type = Type::INT;
const UINT: Type = Type::UINT;
const FLOAT: Type = Type::FLOAT;
const VEC2: Type = Type::vector(Scalar::F32, 2);
const VEC3: Type = Type::vector(Scalar::F32, 3);
pub(super) const VEC4: Type = Type::vector(Scalar::F32, 4);
const IVEC2: Type = Type::vector(Scalar::I32, 2);
const UVEC2: Type = Type::vector(Scalar::U32, 2);
const UVEC3: Type = Type::vector(Scalar::U32, 3);
const UVEC4: Type = Type::vector(Scalar::U32, 4);
const MAT4X3: Type = Type::Numeric(Scalar::F32, Shape::Matrix(4, 3));

const BEFORE_GEOMETRY: Stages = VERTEX.and(EVALUATION);
const GRAPHICS: Stages = VERTICES.and(FRAGMENT).and(MESH);

pub(super) const CLIP: Gate = Gate::since(0, NEVER).or(&[ExtClipCullDistance]);
pub(super) const CULL: Gate = Gate::since(450, NEVER).or(&[ArbCullDistance, ExtClipCullDistance]);
const SAMPLES: Gate = Gate::since(400, 320).or(&[ArbSampleShading, OesSampleVariables]);
const PRIMITIVES_OF_FRAGMENTS: Gate =
    Gate::since(150, 320).or(&[ExtGeometryShader, OesGeometryShader]);
const EARLY_LAYERS: &[Extension] = &[ArbShaderViewportLayerArray, NvViewportArray2];
const DRAWS: Gate = Gate::since(460, NEVER);
const RAYS: &[Extension] = &[ExtRayTracing];
const RAYS_NV: &[Extension] = &[NvRayTracing];
const ANY_RAYS: &[Extension] = &[ExtRayTracing, NvRayTracing];
const SPHERES: &[Extension] = &[NvLinearSweptSpheres];
const DISPLACED: &[Extension] = &[NvDisplacementMicromap];
const BASIC: &[Extension] = &[KhrShaderSubgroupBasic];
const BALLOT: &[Extension] = &[KhrShaderSubgroupBallot];
const BALLOT_ARB: &[Extension] = &[ArbShaderBallot];
const EXPLICIT: &[Extension] = &[AmdShaderExplicitVertexParameter];

#[rustfmt::skip]
pub(super) static ROWS: &[Row] = &[
    input("gl_GlobalInvocationID", GlobalInvocationId, UVEC3, WORKGROUPS),
    input("gl_LocalInvocationID", LocalInvocationId, UVEC3, WORKGROUPS),
    input("gl_LocalInvocationIndex", LocalInvocationIndex, UINT, WORKGROUPS),
    input("gl_WorkGroupID", WorkgroupId, UVEC3, WORKGROUPS),
    input("gl_NumWorkGroups", NumWorkgroups, UVEC3, WORKGROUPS),

    input("gl_VertexIndex", VertexIndex, INT, VERTEX).under(&[Api::Vulkan, Api::Relaxed]),
    input("gl_InstanceIndex", InstanceIndex, INT, VERTEX).under(&[Api::Vulkan, Api::Relaxed]),
    input("gl_VertexID", VertexIndex, INT, VERTEX).under(&[Api::Relaxed]),
    input("gl_InstanceID", InstanceIndex, INT, VERTEX).under(&[Api::Relaxed]),
    input("gl_VertexID", VertexId, INT, VERTEX).under(&[Api::OpenGl]),
    input("gl_InstanceID", InstanceId, INT, VERTEX).under(&[Api::OpenGl]),
    input("gl_BaseVertex", BaseVertex, INT, VERTEX).gated(DRAWS),
    input("gl_BaseInstance", BaseInstance, INT, VERTEX).gated(DRAWS),
    input("gl_DrawID", DrawIndex, INT, VERTEX.and(TASK_MESH)).gated(DRAWS),
    input("gl_BaseVertexARB", BaseVertex, INT, VERTEX).with(&[ArbShaderDrawParameters]),
    input("gl_BaseInstanceARB", BaseInstance, INT, VERTEX).with(&[ArbShaderDrawParameters]),
    input("gl_DrawIDARB", DrawIndex, INT, VERTEX.and(TASK_MESH)).with(&[ArbShaderDrawParameters]),

    input("gl_FragCoord", FragCoord, VEC4, FRAGMENT),
    input("gl_FrontFacing", FrontFacing, BOOL, FRAGMENT),
    input("gl_PointCoord", PointCoord, VEC2, FRAGMENT),
    input("gl_HelperInvocation", HelperInvocation, BOOL, FRAGMENT).gated(Gate::since(450, 310)),
    input("gl_ClipDistance", ClipDistance, FLOAT, FRAGMENT).array(Extent::Implicit).gated(CLIP),
    input("gl_CullDistance", CullDistance, FLOAT, FRAGMENT).array(Extent::Implicit).gated(CULL),
    input("gl_SampleID", SampleId, INT, FRAGMENT).gated(SAMPLES),
    input("gl_SamplePosition", SamplePosition, VEC2, FRAGMENT).gated(SAMPLES),
    input("gl_SampleMaskIn", SampleMask, INT, FRAGMENT).array(Extent::Fixed(1)).gated(SAMPLES.or(&[ArbGpuShader5, OesSampleVariables])),
    output("gl_SampleMask", SampleMask, INT, FRAGMENT).array(Extent::Fixed(1)).gated(SAMPLES),
    output("gl_FragDepth", FragDepth, FLOAT, FRAGMENT),
    output("gl_FragStencilRefARB", FragStencilRefEXT, INT, FRAGMENT).with(&[ArbShaderStencilExport]),

    input("gl_InvocationID", InvocationId, INT, CONTROL.and(GEOMETRY)),
    input("gl_PatchVerticesIn", PatchVertices, INT, TESSELLATION),
    input("gl_TessCoord", TessCoord, VEC3, EVALUATION),
    input("gl_TessLevelOuter", TessLevelOuter, FLOAT, EVALUATION).out_of(CONTROL).array(Extent::Fixed(4)),
    input("gl_TessLevelInner", TessLevelInner, FLOAT, EVALUATION).out_of(CONTROL).array(Extent::Fixed(2)),
    input("gl_PrimitiveIDIn", PrimitiveId, INT, GEOMETRY),
    input("gl_PrimitiveID", PrimitiveId, INT, TESSELLATION.and(PRIMITIVES)).out_of(GEOMETRY),
    input("gl_PrimitiveID", PrimitiveId, INT, FRAGMENT).gated(PRIMITIVES_OF_FRAGMENTS),
    output("gl_Layer", Layer, INT, GEOMETRY),
    output("gl_Layer", Layer, INT, BEFORE_GEOMETRY).with(EARLY_LAYERS),
    input("gl_Layer", Layer, INT, FRAGMENT).gated(PRIMITIVES_OF_FRAGMENTS),
    input("gl_ViewportIndex", ViewportIndex, INT, FRAGMENT).out_of(GEOMETRY).gated(Gate::since(410, NEVER).or(&[ArbViewportArray])),
    output("gl_ViewportIndex", ViewportIndex, INT, BEFORE_GEOMETRY).with(EARLY_LAYERS),
    output("gl_ViewportMask", ViewportMaskNV, INT, BEFORE_GEOMETRY.and(GEOMETRY)).array(Extent::Implicit).with(&[NvViewportArray2]),

    output("gl_SecondaryPositionNV", SecondaryPositionNV, VEC4, BEFORE_GEOMETRY.and(GEOMETRY)).with(&[NvStereoViewRendering]),
    output("gl_SecondaryViewportMaskNV", SecondaryViewportMaskNV, INT, BEFORE_GEOMETRY.and(GEOMETRY)).array(Extent::Implicit).with(&[NvStereoViewRendering]),
    output("gl_PositionPerViewNV", PositionPerViewNV, VEC4, BEFORE_GEOMETRY.and(GEOMETRY)).array(Extent::Implicit).with(&[NvxMultiviewPerViewAttributes]),
    output("gl_ViewportMaskPerViewNV", ViewportMaskPerViewNV, INT, BEFORE_GEOMETRY.and(GEOMETRY)).array(Extent::Implicit).with(&[NvxMultiviewPerViewAttributes]),

    input("gl_TileOffsetQCOM", TileOffsetQCOM, UVEC2, TILES).with(&[QcomTileShading]),
    input("gl_TileDimensionQCOM", TileDimensionQCOM, UVEC3, TILES).with(&[QcomTileShading]),
    input("gl_TileApronSizeQCOM", TileApronSizeQCOM, UVEC2, TILES).with(&[QcomTileShading]),

    input("gl_DeviceIndex", DeviceIndex, INT, ALL).with(&[ExtDeviceGroup]),
    input("gl_ViewIndex", ViewIndex, INT, GRAPHICS).with(&[ExtMultiview]),
    input("gl_ViewID_OVR", ViewIndex, UINT, GRAPHICS).with(&[OvrMultiview]),
    input("gl_FragFullyCoveredNV", FullyCoveredEXT, BOOL, FRAGMENT).with(&[NvConservativeRasterUnderestimation]),
    input("gl_FragSizeEXT", FragSizeEXT, IVEC2, FRAGMENT).with(&[ExtFragmentInvocationDensity]),
    input("gl_FragInvocationCountEXT", FragInvocationCountEXT, INT, FRAGMENT).with(&[ExtFragmentInvocationDensity]),
    input("gl_FragmentSizeNV", FragSizeEXT, IVEC2, FRAGMENT).with(&[NvShadingRateImage]),
    input("gl_InvocationsPerPixelNV", FragInvocationCountEXT, INT, FRAGMENT).with(&[NvShadingRateImage]),
    input("gl_ShadingRateEXT", ShadingRateKHR, INT, FRAGMENT).with(&[ExtFragmentShadingRate]),
    output("gl_PrimitiveShadingRateEXT", PrimitiveShadingRateKHR, INT, VERTEX.and(GEOMETRY)).with(&[ExtFragmentShadingRate]),
    input("gl_BaryCoordEXT", BaryCoordKHR, VEC3, FRAGMENT).with(&[ExtFragmentShaderBarycentric]),
    input("gl_BaryCoordNoPerspEXT", BaryCoordNoPerspKHR, VEC3, FRAGMENT).with(&[ExtFragmentShaderBarycentric]),
    input("gl_BaryCoordNV", BaryCoordKHR, VEC3, FRAGMENT).with(&[NvFragmentShaderBarycentric]),
    input("gl_BaryCoordNoPerspNV", BaryCoordNoPerspKHR, VEC3, FRAGMENT).with(&[NvFragmentShaderBarycentric]),
    input("gl_BaryCoordNoPerspAMD", BaryCoordNoPerspAMD, VEC2, FRAGMENT).with(EXPLICIT),
    input("gl_BaryCoordNoPerspCentroidAMD", BaryCoordNoPerspCentroidAMD, VEC2, FRAGMENT).with(EXPLICIT),
    input("gl_BaryCoordNoPerspSampleAMD", BaryCoordNoPerspSampleAMD, VEC2, FRAGMENT).with(EXPLICIT),
    input("gl_BaryCoordSmoothAMD", BaryCoordSmoothAMD, VEC2, FRAGMENT).with(EXPLICIT),
    input("gl_BaryCoordSmoothCentroidAMD", BaryCoordSmoothCentroidAMD, VEC2, FRAGMENT).with(EXPLICIT),
    input("gl_BaryCoordSmoothSampleAMD", BaryCoordSmoothSampleAMD, VEC2, FRAGMENT).with(EXPLICIT),
    input("gl_BaryCoordPullModelAMD", BaryCoordPullModelAMD, VEC3, FRAGMENT).with(EXPLICIT),

    input("gl_SubgroupSize", SubgroupSize, UINT, ALL).with(BASIC),
    input("gl_SubgroupInvocationID", SubgroupLocalInvocationId, UINT, ALL).with(BASIC),
    input("gl_NumSubgroups", NumSubgroups, UINT, WORKGROUPS).with(BASIC),
    input("gl_SubgroupID", SubgroupId, UINT, WORKGROUPS).with(BASIC),
    input("gl_SubgroupEqMask", SubgroupEqMask, UVEC4, ALL).with(BALLOT),
    input("gl_SubgroupGeMask", SubgroupGeMask, UVEC4, ALL).with(BALLOT),
    input("gl_SubgroupGtMask", SubgroupGtMask, UVEC4, ALL).with(BALLOT),
    input("gl_SubgroupLeMask", SubgroupLeMask, UVEC4, ALL).with(BALLOT),
    input("gl_SubgroupLtMask", SubgroupLtMask, UVEC4, ALL).with(BALLOT),
    input("gl_SubGroupSizeARB", SubgroupSize, UINT, ALL).with(BALLOT_ARB),
    input("gl_SubGroupInvocationARB", SubgroupLocalInvocationId, UINT, ALL).with(BALLOT_ARB),
    input("gl_SubGroupEqMaskARB", SubgroupEqMask, UVEC4, ALL).seen(View::Packed).with(BALLOT_ARB),
    input("gl_SubGroupGeMaskARB", SubgroupGeMask, UVEC4, ALL).seen(View::Packed).with(BALLOT_ARB),
    input("gl_SubGroupGtMaskARB", SubgroupGtMask, UVEC4, ALL).seen(View::Packed).with(BALLOT_ARB),
    input("gl_SubGroupLeMaskARB", SubgroupLeMask, UVEC4, ALL).seen(View::Packed).with(BALLOT_ARB),
    input("gl_SubGroupLtMaskARB", SubgroupLtMask, UVEC4, ALL).seen(View::Packed).with(BALLOT_ARB),
    input("gl_WarpsPerSMNV", WarpsPerSMNV, UINT, ALL).with(&[NvShaderSmBuiltins]),
    input("gl_SMCountNV", SMCountNV, UINT, ALL).with(&[NvShaderSmBuiltins]),
    input("gl_WarpIDNV", WarpIDNV, UINT, ALL).with(&[NvShaderSmBuiltins]),
    input("gl_SMIDNV", SMIDNV, UINT, ALL).with(&[NvShaderSmBuiltins]),
    input("gl_CoreIDARM", CoreIDARM, UINT, ALL).with(&[ArmShaderCoreBuiltins]),
    input("gl_CoreCountARM", CoreCountARM, UINT, ALL).with(&[ArmShaderCoreBuiltins]),
    input("gl_CoreMaxIDARM", CoreMaxIDARM, UINT, ALL).with(&[ArmShaderCoreBuiltins]),
    input("gl_WarpIDARM", WarpIDARM, UINT, ALL).with(&[ArmShaderCoreBuiltins]),
    input("gl_WarpMaxIDARM", WarpMaxIDARM, UINT, ALL).with(&[ArmShaderCoreBuiltins]),

    output("gl_PrimitivePointIndicesEXT", PrimitivePointIndicesEXT, UINT, MESH).array(Extent::Per(Per::OutputPrimitive)).with(&[ExtMeshShader]),
    output("gl_PrimitiveLineIndicesEXT", PrimitiveLineIndicesEXT, UVEC2, MESH).array(Extent::Per(Per::OutputPrimitive)).with(&[ExtMeshShader]),
    output("gl_PrimitiveTriangleIndicesEXT", PrimitiveTriangleIndicesEXT, UVEC3, MESH).array(Extent::Per(Per::OutputPrimitive)).with(&[ExtMeshShader]),
    output("gl_PrimitiveIndicesNV", PrimitiveIndicesNV, UINT, MESH).array(Extent::Per(Per::OutputCorner)).with(&[NvMeshShader]),
    output("gl_PrimitiveCountNV", PrimitiveCountNV, UINT, MESH).with(&[NvMeshShader]),
    output("gl_TaskCountNV", TaskCountNV, UINT, Stages::of(&[Stage::Task])).with(&[NvMeshShader]),
    input("gl_MeshViewCountNV", MeshViewCountNV, UINT, TASK_MESH).with(&[NvMeshShader]),
    input("gl_MeshViewIndicesNV", MeshViewIndicesNV, UINT, TASK_MESH).array(Extent::Fixed(4)).with(&[NvMeshShader]),

    input("gl_LaunchIDEXT", LaunchIdKHR, UVEC3, RAY_TRACING).with(RAYS),
    input("gl_LaunchSizeEXT", LaunchSizeKHR, UVEC3, RAY_TRACING).with(RAYS),
    input("gl_InstanceID", InstanceId, INT, PRIMITIVES).with(ANY_RAYS),
    input("gl_InstanceCustomIndexEXT", InstanceCustomIndexKHR, INT, PRIMITIVES).with(RAYS),
    input("gl_GeometryIndexEXT", RayGeometryIndexKHR, INT, PRIMITIVES).with(RAYS),
    input("gl_WorldRayOriginEXT", WorldRayOriginKHR, VEC3, RAY).with(RAYS),
    input("gl_WorldRayDirectionEXT", WorldRayDirectionKHR, VEC3, RAY).with(RAYS),
    input("gl_ObjectRayOriginEXT", ObjectRayOriginKHR, VEC3, PRIMITIVES).with(RAYS),
    input("gl_ObjectRayDirectionEXT", ObjectRayDirectionKHR, VEC3, PRIMITIVES).with(RAYS),
    input("gl_RayTminEXT", RayTminKHR, FLOAT, RAY).with(RAYS),
    input("gl_RayTmaxEXT", RayTmaxKHR, FLOAT, RAY).with(RAYS),
    input("gl_HitTEXT", RayTmaxKHR, FLOAT, HITS).with(RAYS),
    input("gl_HitKindEXT", HitKindKHR, UINT, HITS).with(RAYS),
    input("gl_IncomingRayFlagsEXT", IncomingRayFlagsKHR, UINT, RAY).with(RAYS),
    input("gl_ObjectToWorldEXT", ObjectToWorldKHR, MAT4X3, PRIMITIVES).with(RAYS),
    input("gl_WorldToObjectEXT", WorldToObjectKHR, MAT4X3, PRIMITIVES).with(RAYS),
    input("gl_ObjectToWorld3x4EXT", ObjectToWorldKHR, MAT4X3, PRIMITIVES).seen(View::Transposed).with(RAYS),
    input("gl_WorldToObject3x4EXT", WorldToObjectKHR, MAT4X3, PRIMITIVES).seen(View::Transposed).with(RAYS),
    input("gl_CullMaskEXT", CullMaskKHR, UINT, RAY).with(&[ExtRayCullMask]),
    input("gl_HitTriangleVertexPositionsEXT", HitTriangleVertexPositionsKHR, VEC3, HITS).array(Extent::Fixed(3)).with(&[ExtRayTracingPositionFetch]),
    input("gl_CurrentRayTimeNV", CurrentRayTimeNV, FLOAT, RAY).with(&[NvRayTracingMotionBlur]),
    input("gl_ClusterIDNV", ClusterIDNV, INT, HITS).with(&[NvClusterAccelerationStructure]),
    input("gl_HitMicroTriangleVertexPositionsNV", HitMicroTriangleVertexPositionsNV, VEC3, HITS).array(Extent::Fixed(3)).with(DISPLACED),
    input("gl_HitMicroTriangleVertexBarycentricsNV", HitMicroTriangleVertexBarycentricsNV, VEC2, HITS).array(Extent::Fixed(3)).with(DISPLACED),
    input("gl_HitKindFrontFacingMicroTriangleNV", HitKindFrontFacingMicroTriangleNV, UINT, RAY_TRACING).with(DISPLACED),
    input("gl_HitKindBackFacingMicroTriangleNV", HitKindBackFacingMicroTriangleNV, UINT, RAY_TRACING).with(DISPLACED),
    input("gl_HitIsSphereNV", HitIsSphereNV, BOOL, HITS).with(SPHERES),
    input("gl_HitIsLSSNV", HitIsLSSNV, BOOL, HITS).with(SPHERES),
    input("gl_HitSpherePositionNV", HitSpherePositionNV, VEC3, HITS).with(SPHERES),
    input("gl_HitSphereRadiusNV", HitSphereRadiusNV, FLOAT, HITS).with(SPHERES),
    input("gl_HitLSSPositionsNV", HitLSSPositionsNV, VEC3, HITS).array(Extent::Fixed(2)).with(SPHERES),
    input("gl_HitLSSRadiiNV", HitLSSRadiiNV, FLOAT, HITS).array(Extent::Fixed(2)).with(SPHERES),
    input("gl_LaunchIDNV", LaunchIdKHR, UVEC3, RAY_TRACING).with(RAYS_NV),
    input("gl_LaunchSizeNV", LaunchSizeKHR, UVEC3, RAY_TRACING).with(RAYS_NV),
    input("gl_InstanceCustomIndexNV", InstanceCustomIndexKHR, INT, PRIMITIVES).with(RAYS_NV),
    input("gl_WorldRayOriginNV", WorldRayOriginKHR, VEC3, RAY).with(RAYS_NV),
    input("gl_WorldRayDirectionNV", WorldRayDirectionKHR, VEC3, RAY).with(RAYS_NV),
    input("gl_ObjectRayOriginNV", ObjectRayOriginKHR, VEC3, RAY).with(RAYS_NV),
    input("gl_ObjectRayDirectionNV", ObjectRayDirectionKHR, VEC3, RAY).with(RAYS_NV),
    input("gl_RayTminNV", RayTminKHR, FLOAT, RAY).with(RAYS_NV),
    input("gl_RayTmaxNV", RayTmaxKHR, FLOAT, RAY).with(RAYS_NV),
    input("gl_HitTNV", HitTNV, FLOAT, HITS).with(RAYS_NV),
    input("gl_HitKindNV", HitKindKHR, UINT, HITS).with(RAYS_NV),
    input("gl_IncomingRayFlagsNV", IncomingRayFlagsKHR, UINT, RAY).with(RAYS_NV),
    input("gl_ObjectToWorldNV", ObjectToWorldKHR, MAT4X3, PRIMITIVES).with(RAYS_NV),
    input("gl_WorldToObjectNV", WorldToObjectKHR, MAT4X3, PRIMITIVES).with(RAYS_NV),
];

static BY_NAME: StaticTable<512> = {
    let (mut table, mut index) = (StaticTable::EMPTY, 0);
    while index < ROWS.len() {
        table.insert(KeyHash::of_text(ROWS[index].name), index);
        index += 1;
    }
    table
};

/// The rows of this name, in their order.
pub(super) fn named(name: &str) -> Few<&'static Row> {
    let mut found = Few::None;
    BY_NAME.find(KeyHash::of_text(name), |index| {
        if *ROWS[index].name == *name {
            found.push(&ROWS[index]);
        }
        false
    });
    found
}
