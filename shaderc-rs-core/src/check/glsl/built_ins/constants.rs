//! The built-in constants.

use ::spirv::{Capability, Decoration as Kind};

use crate::check::glsl::Extension::*;
use crate::check::glsl::dialect::stages;
use crate::check::glsl::meaning::Meaning;
use crate::check::glsl::qualifiers::Qualifiers;
use crate::check::glsl::qualifiers::layout::CONSTANT_ID;
use crate::check::glsl::{Checker, Gate, messages};
use crate::syntax::{Name, Word};
use crate::tree::{Constness, Expr, ExprId, Operand, Scalar, Storage, Type, Variable};

/// Whether ray queries heed opacity micromaps. The numbers are newer than the `spirv` crate.
const MICROMAP_SWITCH: &str = "gl_EnableOpacityMicromapEXT";
const MICROMAP_MODE: u32 = 6031;
const MICROMAP_CAPABILITY: u32 = 6032;

/// With glslc's values. Three that end in `X`, `Y` and `Z` make a vector.
#[rustfmt::skip]
static LIMITS: &[(&str, i32)] = &[
    ("gl_MaxVertexAttribs", 16), ("gl_MaxVertexUniformComponents", 4096),
    ("gl_MaxVaryingFloats", 60), ("gl_MaxVertexTextureImageUnits", 16),
    ("gl_MaxCombinedTextureImageUnits", 80), ("gl_MaxTextureImageUnits", 16),
    ("gl_MaxFragmentUniformComponents", 1024), ("gl_MaxDrawBuffers", 8),
    ("gl_MaxVertexUniformVectors", 256), ("gl_MaxVaryingVectors", 15),
    ("gl_MaxFragmentUniformVectors", 256), ("gl_MaxVertexOutputVectors", 16),
    ("gl_MaxFragmentInputVectors", 15), ("gl_MinProgramTexelOffset", -8),
    ("gl_MaxProgramTexelOffset", 7), ("gl_MaxClipDistances", 8),
    ("gl_MaxComputeWorkGroupCountX", 65535), ("gl_MaxComputeWorkGroupCountY", 65535),
    ("gl_MaxComputeWorkGroupCountZ", 65535), ("gl_MaxComputeWorkGroupSizeX", 1024),
    ("gl_MaxComputeWorkGroupSizeY", 1024), ("gl_MaxComputeWorkGroupSizeZ", 64),
    ("gl_MaxComputeUniformComponents", 512), ("gl_MaxComputeTextureImageUnits", 16),
    ("gl_MaxComputeImageUniforms", 8), ("gl_MaxComputeAtomicCounters", 8),
    ("gl_MaxComputeAtomicCounterBuffers", 1), ("gl_MaxVaryingComponents", 60),
    ("gl_MaxVertexOutputComponents", 64), ("gl_MaxGeometryInputComponents", 64),
    ("gl_MaxGeometryOutputComponents", 128), ("gl_MaxFragmentInputComponents", 128),
    ("gl_MaxImageUnits", 8), ("gl_MaxCombinedImageUnitsAndFragmentOutputs", 8),
    ("gl_MaxCombinedShaderOutputResources", 8), ("gl_MaxImageSamples", 0),
    ("gl_MaxVertexImageUniforms", 0), ("gl_MaxTessControlImageUniforms", 0),
    ("gl_MaxTessEvaluationImageUniforms", 0), ("gl_MaxGeometryImageUniforms", 0),
    ("gl_MaxFragmentImageUniforms", 8), ("gl_MaxCombinedImageUniforms", 8),
    ("gl_MaxGeometryTextureImageUnits", 16), ("gl_MaxGeometryOutputVertices", 256),
    ("gl_MaxGeometryTotalOutputComponents", 1024), ("gl_MaxGeometryUniformComponents", 512),
    ("gl_MaxGeometryVaryingComponents", 60), ("gl_MaxTessControlInputComponents", 128),
    ("gl_MaxTessControlOutputComponents", 128), ("gl_MaxTessControlTextureImageUnits", 16),
    ("gl_MaxTessControlUniformComponents", 1024), ("gl_MaxTessControlTotalOutputComponents", 4096),
    ("gl_MaxTessEvaluationInputComponents", 128), ("gl_MaxTessEvaluationOutputComponents", 128),
    ("gl_MaxTessEvaluationTextureImageUnits", 16), ("gl_MaxTessEvaluationUniformComponents", 1024),
    ("gl_MaxTessPatchComponents", 120), ("gl_MaxPatchVertices", 32), ("gl_MaxTessGenLevel", 64),
    ("gl_MaxViewports", 16), ("gl_MaxVertexAtomicCounters", 0),
    ("gl_MaxTessControlAtomicCounters", 0), ("gl_MaxTessEvaluationAtomicCounters", 0),
    ("gl_MaxGeometryAtomicCounters", 0), ("gl_MaxFragmentAtomicCounters", 8),
    ("gl_MaxCombinedAtomicCounters", 8), ("gl_MaxAtomicCounterBindings", 1),
    ("gl_MaxVertexAtomicCounterBuffers", 0), ("gl_MaxTessControlAtomicCounterBuffers", 0),
    ("gl_MaxTessEvaluationAtomicCounterBuffers", 0), ("gl_MaxGeometryAtomicCounterBuffers", 0),
    ("gl_MaxFragmentAtomicCounterBuffers", 0), ("gl_MaxCombinedAtomicCounterBuffers", 1),
    ("gl_MaxAtomicCounterBufferSize", 32), ("gl_MaxTransformFeedbackBuffers", 4),
    ("gl_MaxTransformFeedbackInterleavedComponents", 64), ("gl_MaxCullDistances", 8),
    ("gl_MaxCombinedClipAndCullDistances", 8), ("gl_MaxSamples", 4),
    ("gl_MaxMeshOutputVerticesNV", 256), ("gl_MaxMeshOutputPrimitivesNV", 512),
    ("gl_MaxMeshWorkGroupSizeX_NV", 32), ("gl_MaxMeshWorkGroupSizeY_NV", 1),
    ("gl_MaxMeshWorkGroupSizeZ_NV", 1), ("gl_MaxTaskWorkGroupSizeX_NV", 32),
    ("gl_MaxTaskWorkGroupSizeY_NV", 1), ("gl_MaxTaskWorkGroupSizeZ_NV", 1),
    ("gl_MaxMeshViewCountNV", 4), ("gl_MaxMeshOutputVerticesEXT", 256),
    ("gl_MaxMeshOutputPrimitivesEXT", 256), ("gl_MaxMeshWorkGroupSizeX_EXT", 128),
    ("gl_MaxMeshWorkGroupSizeY_EXT", 128), ("gl_MaxMeshWorkGroupSizeZ_EXT", 128),
    ("gl_MaxTaskWorkGroupSizeX_EXT", 128), ("gl_MaxTaskWorkGroupSizeY_EXT", 128),
    ("gl_MaxTaskWorkGroupSizeZ_EXT", 128), ("gl_MaxMeshViewCountEXT", 4),
    ("gl_MaxDualSourceDrawBuffersEXT", 1),
];

struct Group {
    ty: Type,
    gate: Gate,
    constants: &'static [(&'static str, i32)],
}

#[rustfmt::skip]
static GROUPS: &[Group] = &[
    Group { ty: Type::INT, gate: Gate::with(&[KhrMemoryScopeSemantics]), constants: &[
        ("gl_ScopeDevice", 1), ("gl_ScopeWorkgroup", 2), ("gl_ScopeSubgroup", 3),
        ("gl_ScopeInvocation", 4), ("gl_ScopeQueueFamily", 5), ("gl_ScopeShaderCallEXT", 6),
        ("gl_SemanticsRelaxed", 0), ("gl_SemanticsAcquire", 0x2), ("gl_SemanticsRelease", 0x4),
        ("gl_SemanticsAcquireRelease", 0x8), ("gl_SemanticsMakeAvailable", 0x2000),
        ("gl_SemanticsMakeVisible", 0x4000), ("gl_SemanticsVolatile", 0x8000),
        ("gl_StorageSemanticsNone", 0), ("gl_StorageSemanticsBuffer", 0x40),
        ("gl_StorageSemanticsShared", 0x100), ("gl_StorageSemanticsImage", 0x800),
        ("gl_StorageSemanticsOutput", 0x1000),
    ] },
    Group { ty: Type::INT, gate: Gate::with(&[KhrCooperativeMatrix]), constants: &[
        ("gl_MatrixUseA", 0), ("gl_MatrixUseB", 1), ("gl_MatrixUseAccumulator", 2),
        ("gl_MatrixOperandsSaturatingAccumulation", 0x10),
        ("gl_CooperativeMatrixLayoutRowMajor", 0), ("gl_CooperativeMatrixLayoutColumnMajor", 1),
    ] },
    Group { ty: Type::INT, gate: Gate::with(&[NvCooperativeMatrix2]), constants: &[
        ("gl_CooperativeMatrixClampModeUndefinedNV", 0), ("gl_CooperativeMatrixClampModeConstantNV", 1),
        ("gl_CooperativeMatrixClampModeClampToEdgeNV", 2), ("gl_CooperativeMatrixClampModeRepeatNV", 3),
        ("gl_CooperativeMatrixClampModeMirrorRepeatNV", 4),
        ("gl_CooperativeMatrixReduceRowNV", 1), ("gl_CooperativeMatrixReduceColumnNV", 2),
        ("gl_CooperativeMatrixReduceRowAndColumnNV", 3), ("gl_CooperativeMatrixReduce2x2NV", 4),
    ] },
    Group { ty: Type::INT, gate: Gate::with(&[ArmCooperativeMatrixLayouts, KhrCooperativeMatrix]), constants: &[
        ("gl_CooperativeMatrixLayoutRowBlockedInterleavedARM", 4202),
        ("gl_CooperativeMatrixLayoutColumnBlockedInterleavedARM", 4203),
    ] },
    Group { ty: Type::INT, gate: Gate::with(&[NvCooperativeVector]), constants: &[
        ("gl_ComponentTypeFloat16NV", 0), ("gl_ComponentTypeFloat32NV", 1),
        ("gl_ComponentTypeFloat64NV", 2), ("gl_ComponentTypeSignedInt8NV", 3),
        ("gl_ComponentTypeSignedInt16NV", 4), ("gl_ComponentTypeSignedInt32NV", 5),
        ("gl_ComponentTypeSignedInt64NV", 6), ("gl_ComponentTypeUnsignedInt8NV", 7),
        ("gl_ComponentTypeUnsignedInt16NV", 8), ("gl_ComponentTypeUnsignedInt32NV", 9),
        ("gl_ComponentTypeUnsignedInt64NV", 10), ("gl_ComponentTypeSignedInt8PackedNV", 1000491000),
        ("gl_ComponentTypeUnsignedInt8PackedNV", 1000491001),
        ("gl_ComponentTypeFloatE4M3NV", 1000491002), ("gl_ComponentTypeFloatE5M2NV", 1000491003),
        ("gl_CooperativeVectorMatrixLayoutRowMajorNV", 0),
        ("gl_CooperativeVectorMatrixLayoutColumnMajorNV", 1),
        ("gl_CooperativeVectorMatrixLayoutInferencingOptimalNV", 2),
        ("gl_CooperativeVectorMatrixLayoutTrainingOptimalNV", 3),
    ] },
    Group { ty: Type::UINT, gate: Gate::with(&[ArmTensors]), constants: &[
        ("gl_TensorOperandsNonTemporalARM", 1), ("gl_TensorOperandsOutOfBoundsValueARM", 2),
    ] },
    Group { ty: Type::INT, gate: Gate::with(&[ExtFragmentShadingRate]), constants: &[
        ("gl_ShadingRateFlag2VerticalPixelsEXT", 1), ("gl_ShadingRateFlag4VerticalPixelsEXT", 2),
        ("gl_ShadingRateFlag2HorizontalPixelsEXT", 4),
        ("gl_ShadingRateFlag4HorizontalPixelsEXT", 8),
    ] },
    Group { ty: Type::UINT, gate: Gate::with(&[ExtRayTracing, ExtRayQuery]), constants: &[
        ("gl_RayFlagsNoneEXT", 0), ("gl_RayFlagsOpaqueEXT", 1), ("gl_RayFlagsNoOpaqueEXT", 2),
        ("gl_RayFlagsTerminateOnFirstHitEXT", 4), ("gl_RayFlagsSkipClosestHitShaderEXT", 8),
        ("gl_RayFlagsCullBackFacingTrianglesEXT", 16),
        ("gl_RayFlagsCullFrontFacingTrianglesEXT", 32), ("gl_RayFlagsCullOpaqueEXT", 64),
        ("gl_RayFlagsCullNoOpaqueEXT", 128), ("gl_HitKindFrontFacingTriangleEXT", 254),
        ("gl_HitKindBackFacingTriangleEXT", 255),
    ] },
    Group { ty: Type::UINT, gate: Gate::with(&[ExtRayFlagsPrimitiveCulling]), constants: &[
        ("gl_RayFlagsSkipTrianglesEXT", 256), ("gl_RayFlagsSkipAABBEXT", 512),
    ] },
    Group { ty: Type::UINT, gate: Gate::with(&[ExtOpacityMicromap]), constants: &[
        ("gl_RayFlagsForceOpacityMicromap2StateEXT", 1024),
    ] },
    Group { ty: Type::UINT, gate: Gate::with(&[ExtRayQuery]), constants: &[
        ("gl_RayQueryCommittedIntersectionNoneEXT", 0),
        ("gl_RayQueryCommittedIntersectionTriangleEXT", 1),
        ("gl_RayQueryCommittedIntersectionGeneratedEXT", 2),
        ("gl_RayQueryCandidateIntersectionTriangleEXT", 0),
        ("gl_RayQueryCandidateIntersectionAABBEXT", 1),
    ] },
    Group { ty: Type::INT, gate: Gate::with(&[NvClusterAccelerationStructure]), constants: &[
        ("gl_ClusterIDNoneNV", -1),
    ] },
    Group { ty: Type::UINT, gate: Gate::with(&[NvLinearSweptSpheres]), constants: &[
        ("gl_RayFlagsSkipBuiltinPrimitivesNV", 256),
    ] },
    Group { ty: Type::UINT, gate: Gate::with(&[NvRayTracing]), constants: &[
        ("gl_RayFlagsNoneNV", 0), ("gl_RayFlagsOpaqueNV", 1), ("gl_RayFlagsNoOpaqueNV", 2),
        ("gl_RayFlagsTerminateOnFirstHitNV", 4), ("gl_RayFlagsSkipClosestHitShaderNV", 8),
        ("gl_RayFlagsCullBackFacingTrianglesNV", 16), ("gl_RayFlagsCullFrontFacingTrianglesNV", 32),
        ("gl_RayFlagsCullOpaqueNV", 64), ("gl_RayFlagsCullNoOpaqueNV", 128),
    ] },
];

pub(super) fn names<'n>() -> impl Iterator<Item = &'n str> {
    let flags = GROUPS
        .iter()
        .flat_map(|group| group.constants)
        .map(|row| row.0);
    flags
        .chain(LIMITS.iter().map(|row| row.0))
        .chain(["gl_WorkGroupSize", MICROMAP_SWITCH])
}

impl Checker<'_> {
    fn find_limit(&self, name: &str) -> Option<i32> {
        let stated = self
            .cx
            .options
            .glslc
            .limits
            .iter()
            .rfind(|limit| limit.0 == name);
        if let Some(limit) = stated {
            return Some(limit.1);
        }
        let mut rest = LIMITS;
        while let [(known, value), others @ ..] = rest {
            if known.len() == name.len() && **known == *name {
                return Some(*value);
            }
            rest = others;
        }
        None
    }

    pub(crate) fn limit(&self, name: &str) -> u32 {
        self.find_limit(name)
            .expect("the table has this limit")
            .max(0) as u32
    }

    pub(super) fn built_in_constant(&mut self, Name { symbol, span }: Name) -> Option<ExprId> {
        let name = self.cx.text(symbol);
        if name == "gl_WorkGroupSize" {
            self.require_stage(stages::WORKGROUPS, "gl_WorkGroupSize", span);
            return Some(self.workgroup_size(span));
        }
        if name == MICROMAP_SWITCH {
            self.require(
                Gate::with(&[ExtOpacityMicromapRayQueryMode]),
                MICROMAP_SWITCH,
                span,
            );
            return Some(self.cx.module.literal(0.0, Type::BOOL, span));
        }
        for group in GROUPS {
            if let Some(&(name, value)) = group.constants.iter().find(|row| row.0 == name) {
                self.require(group.gate, name, span);
                let capability = match group.gate.extensions {
                    [ExtRayFlagsPrimitiveCulling] => {
                        Some(Capability::RayTraversalPrimitiveCullingKHR)
                    }
                    [ExtOpacityMicromap] => Some(Capability::RayTracingOpacityMicromapEXT),
                    [ArmCooperativeMatrixLayouts, ..] => {
                        Some(Capability::CooperativeMatrixLayoutsARM)
                    }
                    _ => None,
                };
                if let Some(capability) = capability {
                    self.use_capability(capability as u32);
                }
                return Some(self.cx.module.literal(value.into(), group.ty, span));
            }
        }
        if let Some(value) = self.find_limit(name) {
            return Some(self.cx.module.int(value, span));
        }
        let along = |axis| {
            self.find_limit(&match name.strip_suffix("NV") {
                Some(stem) => format!("{stem}{axis}_NV"),
                None => format!("{name}{axis}"),
            })
        };
        let parts =
            [along('X')?, along('Y')?, along('Z')?].map(|value| self.cx.module.int(value, span));
        Some(
            self.cx
                .module
                .construct(Type::vector(Scalar::I32, 3), &parts, span),
        )
    }

    /// `layout(constant_id = 7) gl_MaxClipDistances;`, perhaps with another default.
    pub(crate) fn specialize_built_in(&mut self, name: Name, default: Option<ExprId>, id: u32) {
        let value = self.name(name.symbol, name.span);
        let Expr { ty, constness, .. } = self.cx.module.exprs[value];
        if !self.is_reserved(name.symbol)
            || !matches!(ty, Type::INT | Type::BOOL)
            || constness != Constness::Constant
        {
            return self.cx.report(messages::bad_specialization(name.span));
        }
        let mut constant = Variable::new(name.symbol, ty, Storage::Specialization, name.span);
        constant.decorations.set_number(Kind::SpecId, id);
        constant.initializer = default.or(Some(value));
        let constant = self.cx.module.variables.push(constant);
        self.scopes
            .declare(name.symbol, Meaning::Variable(constant));
        if self.cx.text(name.symbol) == MICROMAP_SWITCH {
            let switch = self.cx.module.variable(constant, name.span);
            self.switch_micromaps(switch);
        }
    }

    /// `const bool gl_EnableOpacityMicromapEXT = true;`. Tells whether the name is that one.
    pub(crate) fn redeclare_switch(
        &mut self,
        name: Name,
        value: Option<ExprId>,
        qualifiers: &Qualifiers,
    ) -> bool {
        if self.cx.text(name.symbol) != MICROMAP_SWITCH {
            return false;
        }
        let module = &self.cx.module;
        let is_flag = |&value: &ExprId| {
            module.ty(value) == Type::BOOL && module.constant_value(value).is_some()
        };
        match (value.filter(is_flag), qualifiers.number(CONSTANT_ID)) {
            _ if self.scopes.get(name.symbol).is_some() => self
                .cx
                .report(messages::late_redeclaration(MICROMAP_SWITCH, name.span)),
            (Some(value), Some(id)) => self.specialize_built_in(name, Some(value), id),
            (Some(value), None) if qualifiers.has(Word::Const) => {
                self.built_in_constant(name);
                self.scopes
                    .declare(name.symbol, Meaning::Constant(value, name.span));
                self.switch_micromaps(value);
            }
            _ => self
                .cx
                .report(messages::bad_redeclaration(MICROMAP_SWITCH, name.span)),
        }
        true
    }

    fn switch_micromaps(&mut self, switch: ExprId) {
        let module = &mut self.cx.module;
        let operands = module.operands.push_all(&[Operand::Value(switch)]);
        module.unknown_modes.push((MICROMAP_MODE, operands));
        module.add_numbered_capability(MICROMAP_CAPABILITY);
        module
            .extensions
            .push(self.cx.names.intern("SPV_KHR_opacity_micromap"));
    }
}
