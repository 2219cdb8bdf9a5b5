//! The capabilities that follow from an opcode alone.

use ::spirv::Capability::{self, *};
use ::spirv::Op;

/// The first and last of a run of opcodes, and a capability that they all need. Runs may overlap.
type Row = (Op, Op, Capability);

const fn one(op: Op, capability: Capability) -> Row {
    (op, op, capability)
}

static ROWS: &[Row] = &[
    (Op::ImageQuerySizeLod, Op::ImageQuerySamples, ImageQuery),
    (Op::DPdxFine, Op::FwidthCoarse, DerivativeControl),
    (
        Op::EmitStreamVertex,
        Op::EndStreamPrimitive,
        GeometryStreams,
    ),
    (Op::GroupAll, Op::GroupSMax, Groups),
    (
        Op::ImageSparseSampleImplicitLod,
        Op::ImageSparseTexelsResident,
        SparseResidency,
    ),
    one(Op::ImageSparseRead, SparseResidency),
    (
        Op::GroupNonUniformElect,
        Op::GroupNonUniformQuadSwap,
        GroupNonUniform,
    ),
    (
        Op::GroupNonUniformAll,
        Op::GroupNonUniformAllEqual,
        GroupNonUniformVote,
    ),
    (
        Op::GroupNonUniformBroadcast,
        Op::GroupNonUniformBallotFindMSB,
        GroupNonUniformBallot,
    ),
    (
        Op::GroupNonUniformShuffle,
        Op::GroupNonUniformShuffleXor,
        GroupNonUniformShuffle,
    ),
    (
        Op::GroupNonUniformShuffleUp,
        Op::GroupNonUniformShuffleDown,
        GroupNonUniformShuffleRelative,
    ),
    (
        Op::GroupNonUniformQuadBroadcast,
        Op::GroupNonUniformQuadSwap,
        GroupNonUniformQuad,
    ),
    one(Op::ColorAttachmentReadEXT, TileImageColorReadAccessEXT),
    one(Op::DepthAttachmentReadEXT, TileImageDepthReadAccessEXT),
    one(Op::StencilAttachmentReadEXT, TileImageStencilReadAccessEXT),
    (Op::TypeTensorARM, Op::TensorQuerySizeARM, TensorsARM),
    (
        Op::SubgroupBallotKHR,
        Op::SubgroupFirstInvocationKHR,
        SubgroupBallotKHR,
    ),
    one(Op::FmaKHR, FMAKHR),
    (Op::SubgroupAllKHR, Op::SubgroupAllEqualKHR, SubgroupVoteKHR),
    one(Op::GroupNonUniformRotateKHR, GroupNonUniformRotateKHR),
    one(Op::SubgroupReadInvocationKHR, SubgroupBallotKHR),
    (Op::SDot, Op::SUDotAccSat, DotProduct),
    (
        Op::TypeCooperativeMatrixKHR,
        Op::CooperativeMatrixLengthKHR,
        CooperativeMatrixKHR,
    ),
    one(Op::CompositeConstructReplicateEXT, ReplicatedCompositesEXT),
    (
        Op::TypeRayQueryKHR,
        Op::RayQueryGetIntersectionTypeKHR,
        RayQueryKHR,
    ),
    one(Op::ImageSampleWeightedQCOM, TextureSampleWeightedQCOM),
    one(Op::ImageBoxFilterQCOM, TextureBoxFilterQCOM),
    (
        Op::ImageBlockMatchSSDQCOM,
        Op::ImageBlockMatchSADQCOM,
        TextureBlockMatchQCOM,
    ),
    (
        Op::ImageBlockMatchWindowSSDQCOM,
        Op::ImageBlockMatchGatherSADQCOM,
        TextureBlockMatch2QCOM,
    ),
    (
        Op::GroupIAddNonUniformAMD,
        Op::GroupSMaxNonUniformAMD,
        Groups,
    ),
    (
        Op::FragmentMaskFetchAMD,
        Op::FragmentFetchAMD,
        FragmentMaskAMD,
    ),
    one(Op::ReadClockKHR, ShaderClockKHR),
    (
        Op::GroupNonUniformQuadAllKHR,
        Op::GroupNonUniformQuadAnyKHR,
        QuadControlKHR,
    ),
    (
        Op::HitObjectRecordHitMotionNV,
        Op::TypeHitObjectNV,
        ShaderInvocationReorderNV,
    ),
    (
        Op::HitObjectRecordHitMotionNV,
        Op::HitObjectRecordMissMotionNV,
        RayTracingMotionBlurNV,
    ),
    one(Op::HitObjectTraceRayMotionNV, RayTracingMotionBlurNV),
    one(Op::ImageSampleFootprintNV, ImageFootprintNV),
    (
        Op::TypeVectorIdEXT,
        Op::CooperativeVectorMatrixMulAddNV,
        CooperativeVectorNV,
    ),
    (
        Op::CooperativeVectorOuterProductAccumulateNV,
        Op::CooperativeVectorReduceSumAccumulateNV,
        CooperativeVectorTrainingNV,
    ),
    one(
        Op::CooperativeMatrixConvertNV,
        CooperativeMatrixConversionsNV,
    ),
    one(
        Op::GroupNonUniformPartitionEXT,
        GroupNonUniformPartitionedEXT,
    ),
    (
        Op::FetchMicroTriangleVertexPositionNV,
        Op::FetchMicroTriangleVertexBarycentricNV,
        DisplacementMicromapNV,
    ),
    (
        Op::HitObjectRecordFromQueryEXT,
        Op::HitObjectGetRayTMaxEXT,
        ShaderInvocationReorderEXT,
    ),
    one(Op::HitObjectRecordMissMotionEXT, RayTracingMotionBlurNV),
    one(
        Op::HitObjectTraceMotionReorderExecuteEXT,
        RayTracingMotionBlurNV,
    ),
    one(Op::HitObjectTraceRayMotionEXT, RayTracingMotionBlurNV),
    one(Op::HitObjectGetCurrentTimeEXT, RayTracingMotionBlurNV),
    (Op::IgnoreIntersectionNV, Op::TraceNV, RayTracingNV),
    (
        Op::TraceMotionNV,
        Op::TraceRayMotionNV,
        RayTracingMotionBlurNV,
    ),
    one(
        Op::RayQueryGetIntersectionTriangleVertexPositionsKHR,
        RayQueryPositionFetchKHR,
    ),
    one(Op::ExecuteCallableNV, RayTracingNV),
    (
        Op::RayQueryGetIntersectionClusterIdNV,
        Op::HitObjectGetClusterIdNV,
        RayTracingClusterAccelerationStructureNV,
    ),
    (
        Op::TypeCooperativeMatrixNV,
        Op::CooperativeMatrixLengthNV,
        CooperativeMatrixNV,
    ),
    one(Op::CooperativeMatrixReduceNV, CooperativeMatrixReductionsNV),
    (
        Op::CooperativeMatrixLoadTensorNV,
        Op::CooperativeMatrixStoreTensorNV,
        CooperativeMatrixTensorAddressingNV,
    ),
    one(
        Op::CooperativeMatrixPerElementOpNV,
        CooperativeMatrixPerElementOperationsNV,
    ),
    (
        Op::TypeTensorLayoutNV,
        Op::TypeTensorViewNV,
        TensorAddressingNV,
    ),
    (
        Op::DemoteToHelperInvocation,
        Op::IsHelperInvocationEXT,
        DemoteToHelperInvocation,
    ),
    one(
        Op::CooperativeMatrixTransposeNV,
        CooperativeMatrixConversionsNV,
    ),
    (
        Op::RayQueryGetIntersectionSpherePositionNV,
        Op::RayQueryGetIntersectionSphereRadiusNV,
        RayTracingSpheresGeometryNV,
    ),
    (
        Op::RayQueryGetIntersectionLSSPositionsNV,
        Op::RayQueryGetIntersectionLSSHitValueNV,
        RayTracingLinearSweptSpheresGeometryNV,
    ),
    (
        Op::HitObjectGetSpherePositionNV,
        Op::HitObjectGetSphereRadiusNV,
        RayTracingSpheresGeometryNV,
    ),
    (
        Op::HitObjectGetLSSPositionsNV,
        Op::HitObjectGetLSSRadiiNV,
        RayTracingLinearSweptSpheresGeometryNV,
    ),
    one(Op::HitObjectIsSphereHitNV, RayTracingSpheresGeometryNV),
    one(
        Op::HitObjectIsLSSHitNV,
        RayTracingLinearSweptSpheresGeometryNV,
    ),
    one(Op::RayQueryIsSphereHitNV, RayTracingSpheresGeometryNV),
    one(
        Op::RayQueryIsLSSHitNV,
        RayTracingLinearSweptSpheresGeometryNV,
    ),
    (Op::AssumeTrueKHR, Op::ExpectKHR, ExpectAssumeKHR),
];

impl super::Needs<'_> {
    pub(in crate::spirv) fn opcode(&mut self, op: Op) {
        use crate::options::SpirvVersion;
        match op {
            Op::Decorate | Op::MemberDecorate | Op::ExecutionMode => {}
            Op::TerminateInvocation => self.extension("SPV_KHR_terminate_invocation"),
            Op::DecorateString | Op::MemberDecorateString => {
                self.extension("SPV_GOOGLE_decorate_string")
            }
            Op::DecorateId | Op::ExecutionModeId => {
                self.at_least(SpirvVersion::V1_2, "a constant as a qualifier's operand")
            }
            _ => {
                for &(first, last, capability) in ROWS {
                    if first as u32 <= op as u32 && op as u32 <= last as u32 {
                        self.add(capability);
                    }
                }
            }
        }
    }
}
