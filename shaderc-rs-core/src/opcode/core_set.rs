//! The rows of SPIR-V's own instructions, roughly in the order of their numbers.

use ::spirv::Capability::*;
use ::spirv::Op;

use super::Fold::{self, *};
use super::Gives::{Applied, Number, Other};
use super::Precision::{OfAll, OfAllButFirst, OfFirst};
use super::{
    ANY, Effect, Family, Handles, OBSERVES, PURE, Row, TRIVIAL, TexelAccess, fold, geometry, rows,
};
use crate::numeric::BinaryOp::*;
use crate::numeric::ScalarClass::{Bool, Float, Signed, Unsigned};
use crate::numeric::UnaryOp;

const fn texel(row: Row, access: TexelAccess) -> Row {
    row.family(Family::Texel(access)).handles(match access {
        TexelAccess::Sample | TexelAccess::Gather => Handles::Samples,
        TexelAccess::Fetch | TexelAccess::Read => Handles::Reads,
        TexelAccess::Write => Handles::Writes,
    })
}

const SAMPLE: Row = texel(PURE, TexelAccess::Sample).precision(OfFirst).wgpu();
const GATHER: Row = texel(SAMPLE, TexelAccess::Gather);
const SPARSE: Row = texel(PURE, TexelAccess::Sample).needs(&[SparseResidency]);
const DERIVATIVE: Row = PURE.family(Family::Derivative).derives().wgpu();
const ATOMIC: Row = ANY.family(Family::Atomic);
const SUBGROUP: Row = OBSERVES.family(Family::Subgroup);
const BALLOT: Row = SUBGROUP.needs(&[GroupNonUniform, GroupNonUniformBallot]);
const VOTE: Row = SUBGROUP.needs(&[GroupNonUniform, GroupNonUniformVote]);
const SCAN: Row = OBSERVES
    .family(Family::SubgroupArithmetic)
    .needs(&[GroupNonUniform]);
const INTEGER_DOT: Row = ANY.family(Family::IntegerDot).needs(&[DotProduct]);

const fn simple(fold: Fold) -> Row {
    TRIVIAL.wgpu().folds(fold).handles(Handles::None)
}

const fn arithmetic(fold: Fold) -> Row {
    simple(fold).precision(OfAll)
}

/// Arithmetic that is slow, or undefined for some operands.
const fn costly(fold: Fold) -> Row {
    arithmetic(fold).effect(Effect::Pure)
}

rows! {
    Op;
    PtrAccessChain | CopyLogical => PURE,
    ImageTexelPointer => PURE.handles(Handles::Forwards),
    Load | Store => ANY.wgpu(),
    AccessChain | InBoundsAccessChain => PURE.handles(Handles::Forwards).wgpu(),
    ArrayLength => PURE.wgpu(),
    Decorate | DecorateId => ANY.handles(Handles::Names),
    DecorateString | MemberDecorateString => ANY.handles(Handles::Names).extension("SPV_GOOGLE_decorate_string"),

    VectorExtractDynamic => simple(Never).precision(OfFirst),
    VectorInsertDynamic => simple(Never),
    VectorShuffle..=CompositeInsert => arithmetic(Never),
    CopyObject => arithmetic(Never).handles(Handles::Forwards),
    Transpose => arithmetic(Columns(geometry::transpose)).undoes_itself(),

    SampledImage | Image => PURE.handles(Handles::Forwards).precision(OfFirst).wgpu(),
    ImageSampleImplicitLod | ImageSampleProjImplicitLod => SAMPLE.derives(),
    ImageSampleExplicitLod | ImageSampleProjExplicitLod => SAMPLE,
    ImageSampleDrefImplicitLod | ImageSampleProjDrefImplicitLod => SAMPLE.compares_depth().derives(),
    ImageSampleDrefExplicitLod | ImageSampleProjDrefExplicitLod => SAMPLE.compares_depth(),
    ImageFetch => texel(SAMPLE, TexelAccess::Fetch),
    ImageGather => GATHER,
    ImageDrefGather => GATHER.compares_depth(),
    ImageRead => texel(OBSERVES, TexelAccess::Read).precision(OfFirst).wgpu(),
    ImageWrite => texel(ANY, TexelAccess::Write).wgpu(),
    ImageQuerySizeLod | ImageQuerySize | ImageQueryLevels | ImageQuerySamples => PURE.needs(&[ImageQuery]).wgpu(),
    ImageQueryLod => PURE.handles(Handles::AsksSampler).needs(&[ImageQuery]).derives(),
    ImageSparseSampleImplicitLod => SPARSE.derives(),
    ImageSparseSampleExplicitLod => SPARSE,
    ImageSparseSampleDrefImplicitLod => SPARSE.compares_depth().derives(),
    ImageSparseSampleDrefExplicitLod => SPARSE.compares_depth(),
    ImageSparseFetch => texel(SPARSE, TexelAccess::Fetch),
    ImageSparseGather => texel(SPARSE, TexelAccess::Gather),
    ImageSparseDrefGather => texel(SPARSE, TexelAccess::Gather).compares_depth(),
    ImageSparseRead => texel(SPARSE, TexelAccess::Read).effect(Effect::Observes),
    ImageSparseTexelsResident => PURE.needs(&[SparseResidency]),

    ConvertFToU => simple(Convert(Float, Unsigned)),
    ConvertFToS => simple(Convert(Float, Signed)),
    ConvertSToF => simple(Convert(Signed, Float)),
    ConvertUToF => simple(Convert(Unsigned, Float)),
    UConvert => simple(Convert(Unsigned, Unsigned)),
    SConvert => simple(Convert(Signed, Signed)),
    FConvert => simple(Convert(Float, Float)),
    QuantizeToF16 | ConvertPtrToU | ConvertUToPtr => TRIVIAL,
    Bitcast => simple(SameBits),

    SNegate => arithmetic(Unary(UnaryOp::Negate)).undoes_itself(),
    FNegate => arithmetic(Unary(UnaryOp::Negate)).contracts().undoes_itself(),
    IAdd => arithmetic(Binary(Add, Unsigned)).commutes().associates().with(&[(0, Other)]),
    FAdd => arithmetic(Binary(Add, Float)).commutes().contracts(),
    ISub => arithmetic(Binary(Subtract, Unsigned)).with_itself(Number(0)).with(&[(0, Other)]),
    FSub => arithmetic(Binary(Subtract, Float)).contracts().with(&[(0, Other)]),
    IMul => arithmetic(Binary(Multiply, Unsigned)).commutes()
        .associates().with(&[(1, Other), (0, Number(0)), (-1, Applied(Op::SNegate))]),
    FMul => arithmetic(Binary(Multiply, Float)).commutes().contracts()
        .with(&[(1, Other), (-1, Applied(Op::FNegate))]),
    UDiv => costly(Binary(Divide, Unsigned)).with(&[(1, Other)]),
    SDiv => costly(Binary(Divide, Signed)).with(&[(1, Other)]),
    FDiv => arithmetic(Binary(Divide, Float)).contracts().with(&[(1, Other)]),
    UMod => costly(Binary(Remainder, Unsigned)).with(&[(1, Number(0))]),
    SRem => costly(Binary(Remainder, Signed)).with(&[(1, Number(0))]),
    SMod => costly(Binary(Modulo, Signed)).with(&[(1, Number(0))]),
    FRem => costly(Float2(|x, y| x % y)).contracts(),
    FMod => costly(Float2(|x, y| x - y * (x / y).floor())).contracts(),
    VectorTimesScalar => arithmetic(Binary(Multiply, Float)).contracts()
        .with(&[(1, Other), (-1, Applied(Op::FNegate))]),
    MatrixTimesScalar => costly(Binary(Multiply, Float)).contracts().with(&[(1, Other)]),
    VectorTimesMatrix..=MatrixTimesMatrix => costly(Never).contracts(),
    OuterProduct => costly(Vector2(geometry::outer_product)).contracts(),
    Dot => arithmetic(Vector2(|a, b| vec![geometry::dot(a, b)])).commutes().contracts(),
    IAddCarry..=SMulExtended => TRIVIAL,

    Any => simple(AnyComponent),
    All => simple(AllComponents),
    IsNan => simple(Float1(|x| x.is_nan().into())),
    IsInf => simple(Float1(|x| x.is_infinite().into())),
    LogicalEqual => simple(Binary(Equal, Bool)).commutes()
        .opposite(Op::LogicalNotEqual).with_itself(Number(1)).with(&[(-1, Other), (0, Applied(Op::LogicalNot))]),
    LogicalNotEqual => simple(Binary(NotEqual, Bool)).commutes()
        .opposite(Op::LogicalEqual).with_itself(Number(0)).with(&[(0, Other), (-1, Applied(Op::LogicalNot))]),
    LogicalOr => simple(Binary(Or, Bool)).commutes().with_itself(Other).with(&[(0, Other), (-1, Number(-1))]),
    LogicalAnd => simple(Binary(And, Bool)).commutes().with_itself(Other).with(&[(-1, Other), (0, Number(0))]),
    LogicalNot => simple(Unary(UnaryOp::Not)).undoes_itself(),
    Select => simple(Never).precision(OfAllButFirst),
    IEqual => simple(Binary(Equal, Unsigned)).commutes().opposite(Op::INotEqual).with_itself(Number(1)),
    INotEqual => simple(Binary(NotEqual, Unsigned)).commutes().opposite(Op::IEqual).with_itself(Number(0)),
    UGreaterThan => simple(Binary(Greater, Unsigned)).opposite(Op::ULessThanEqual).with_itself(Number(0)),
    SGreaterThan => simple(Binary(Greater, Signed)).opposite(Op::SLessThanEqual).with_itself(Number(0)),
    UGreaterThanEqual => simple(Binary(GreaterEqual, Unsigned)).opposite(Op::ULessThan).with_itself(Number(1)),
    SGreaterThanEqual => simple(Binary(GreaterEqual, Signed)).opposite(Op::SLessThan).with_itself(Number(1)),
    ULessThan => simple(Binary(Less, Unsigned)).opposite(Op::UGreaterThanEqual).with_itself(Number(0)),
    SLessThan => simple(Binary(Less, Signed)).opposite(Op::SGreaterThanEqual).with_itself(Number(0)),
    ULessThanEqual => simple(Binary(LessEqual, Unsigned)).opposite(Op::UGreaterThan).with_itself(Number(1)),
    SLessThanEqual => simple(Binary(LessEqual, Signed)).opposite(Op::SGreaterThan).with_itself(Number(1)),
    FOrdEqual => simple(Binary(Equal, Float)).opposite(Op::FUnordNotEqual),
    FUnordNotEqual => simple(Binary(NotEqual, Float)).opposite(Op::FOrdEqual),
    FOrdLessThan => simple(Binary(Less, Float)),
    FOrdGreaterThan => simple(Binary(Greater, Float)),
    FOrdLessThanEqual => simple(Binary(LessEqual, Float)),
    FOrdGreaterThanEqual => simple(Binary(GreaterEqual, Float)),
    FUnordEqual | FOrdNotEqual | FUnordLessThan | FUnordGreaterThan | FUnordLessThanEqual
        | FUnordGreaterThanEqual => simple(Never),

    ShiftRightLogical => simple(Binary(ShiftRight, Unsigned)).with(&[(0, Other)]),
    ShiftRightArithmetic => simple(Binary(ShiftRight, Signed)).with(&[(0, Other)]),
    ShiftLeftLogical => simple(Binary(ShiftLeft, Unsigned)).with(&[(0, Other)]),
    BitwiseOr => simple(Binary(Or, Unsigned)).commutes()
        .associates().with_itself(Other).with(&[(0, Other), (-1, Number(-1))]),
    BitwiseXor => simple(Binary(Xor, Unsigned)).commutes()
        .associates().with_itself(Number(0)).with(&[(0, Other), (-1, Applied(Op::Not))]),
    BitwiseAnd => simple(Binary(And, Unsigned)).commutes()
        .associates().with_itself(Other).with(&[(-1, Other), (0, Number(0))]),
    Not => simple(Unary(UnaryOp::Complement)).undoes_itself(),
    BitFieldInsert => simple(Integer4(fold::insert_field)),
    BitFieldSExtract => simple(Integer3(fold::signed_field)),
    BitFieldUExtract => simple(Integer3(fold::unsigned_field)),
    BitReverse => simple(Integer1(|x| (x.unsigned.reverse_bits() >> (64 - x.width)) as i64)),
    BitCount => simple(Integer1(|x| x.unsigned.count_ones().into())),

    DPdx..=Fwidth => DERIVATIVE,
    DPdxFine..=FwidthCoarse => DERIVATIVE.needs(&[DerivativeControl]),
    EmitStreamVertex | EndStreamPrimitive => ANY.needs(&[GeometryStreams]),
    ControlBarrier | MemoryBarrier => ANY.wgpu(),
    AtomicLoad => ATOMIC.handles(Handles::Reads).wgpu(),
    AtomicStore => ATOMIC.handles(Handles::Writes).wgpu(),
    AtomicExchange | AtomicCompareExchange | AtomicIIncrement..=AtomicXor => ATOMIC.wgpu(),
    AtomicCompareExchangeWeak | AtomicFMinEXT | AtomicFMaxEXT => ATOMIC,
    Kill => ANY.ends_block().wgpu(),
    TerminateInvocation => ANY.ends_block().extension("SPV_KHR_terminate_invocation"),
    Unreachable | IgnoreIntersectionKHR | TerminateRayKHR | EmitMeshTasksEXT => ANY.ends_block(),
    DemoteToHelperInvocation | IsHelperInvocationEXT => ANY.needs(&[DemoteToHelperInvocation]),

    GroupNonUniformElect => SUBGROUP.needs(&[GroupNonUniform]),
    GroupNonUniformAll | GroupNonUniformAny => VOTE.wgpu(),
    GroupNonUniformAllEqual => VOTE,
    GroupNonUniformBroadcast..=GroupNonUniformBallot | GroupNonUniformBallotFindLSB
        | GroupNonUniformBallotFindMSB => BALLOT.wgpu(),
    GroupNonUniformInverseBallot..=GroupNonUniformBallotBitCount => BALLOT,
    GroupNonUniformShuffle | GroupNonUniformShuffleXor
        => SUBGROUP.needs(&[GroupNonUniform, GroupNonUniformShuffle]).wgpu(),
    GroupNonUniformShuffleUp | GroupNonUniformShuffleDown
        => SUBGROUP.needs(&[GroupNonUniform, GroupNonUniformShuffleRelative]).wgpu(),
    GroupNonUniformIAdd..=GroupNonUniformBitwiseXor => SCAN.wgpu(),
    GroupNonUniformLogicalAnd..=GroupNonUniformLogicalXor => SCAN,
    GroupNonUniformQuadBroadcast | GroupNonUniformQuadSwap => SUBGROUP.needs(&[GroupNonUniform, GroupNonUniformQuad]),
    GroupNonUniformRotateKHR => ANY.family(Family::Subgroup).needs(&[GroupNonUniformRotateKHR]),
    GroupNonUniformQuadAllKHR | GroupNonUniformQuadAnyKHR => ANY.needs(&[GroupNonUniform, QuadControlKHR]),
    GroupNonUniformPartitionEXT => ANY.needs(&[GroupNonUniformPartitionedEXT]),
    GroupAll..=GroupSMax | GroupIAddNonUniformAMD..=GroupSMaxNonUniformAMD => ANY.needs(&[Groups]),
    SubgroupBallotKHR | SubgroupFirstInvocationKHR | SubgroupReadInvocationKHR => ANY.needs(&[SubgroupBallotKHR]),
    SubgroupAllKHR..=SubgroupAllEqualKHR => ANY.needs(&[SubgroupVoteKHR]),

    ColorAttachmentReadEXT => ANY.needs(&[TileImageColorReadAccessEXT]),
    DepthAttachmentReadEXT => ANY.needs(&[TileImageDepthReadAccessEXT]),
    StencilAttachmentReadEXT => ANY.needs(&[TileImageStencilReadAccessEXT]),
    ImageSampleWeightedQCOM => ANY.needs(&[TextureSampleWeightedQCOM]),
    ImageBoxFilterQCOM => ANY.needs(&[TextureBoxFilterQCOM]),
    ImageBlockMatchSSDQCOM | ImageBlockMatchSADQCOM => ANY.needs(&[TextureBlockMatchQCOM]),
    ImageBlockMatchWindowSSDQCOM..=ImageBlockMatchGatherSADQCOM => ANY.needs(&[TextureBlockMatch2QCOM]),
    FragmentMaskFetchAMD | FragmentFetchAMD => ANY.needs(&[FragmentMaskAMD]),
    ImageSampleFootprintNV => ANY.needs(&[ImageFootprintNV]),

    FmaKHR => ANY.needs(&[FMAKHR]),
    SDot..=SUDot => INTEGER_DOT.effect(Effect::Pure),
    SDotAccSat..=SUDotAccSat => INTEGER_DOT,
    CompositeConstructReplicateEXT => ANY.needs(&[ReplicatedCompositesEXT]),
    ReadClockKHR => ANY.needs(&[ShaderClockKHR]),
    AssumeTrueKHR | ExpectKHR => ANY.needs(&[ExpectAssumeKHR]),

    ConstantSizeOfEXT => PURE,
    TypeTensorARM..=TensorQuerySizeARM => ANY.needs(&[TensorsARM]),
    TypeCooperativeMatrixKHR | CooperativeMatrixStoreKHR..=CooperativeMatrixLengthKHR => ANY.needs(&[CooperativeMatrixKHR]),
    CooperativeMatrixLoadKHR => ANY.handles(Handles::Reads).needs(&[CooperativeMatrixKHR]),
    CooperativeVectorMatrixMulNV | CooperativeVectorMatrixMulAddNV => ANY.needs(&[CooperativeVectorNV]),
    CooperativeVectorOuterProductAccumulateNV | CooperativeVectorReduceSumAccumulateNV
        => ANY.needs(&[CooperativeVectorNV, CooperativeVectorTrainingNV]),
    TypeCooperativeMatrixNV..=CooperativeMatrixLengthNV => ANY.needs(&[CooperativeMatrixNV]),
    CooperativeMatrixConvertNV | CooperativeMatrixTransposeNV => ANY.needs(&[CooperativeMatrixConversionsNV]),
    CooperativeMatrixReduceNV => ANY.needs(&[CooperativeMatrixReductionsNV]),
    CooperativeMatrixLoadTensorNV => ANY.handles(Handles::Reads).needs(&[CooperativeMatrixTensorAddressingNV]),
    CooperativeMatrixStoreTensorNV => ANY.needs(&[CooperativeMatrixTensorAddressingNV]),
    CooperativeMatrixPerElementOpNV => ANY.needs(&[CooperativeMatrixPerElementOperationsNV]),
    TypeTensorLayoutNV | TypeTensorViewNV => ANY.needs(&[TensorAddressingNV]),

    ConvertUToAccelerationStructureKHR => PURE,
    TypeRayQueryKHR..=RayQueryGetIntersectionTypeKHR => ANY.needs(&[RayQueryKHR]),
    RayQueryGetIntersectionTriangleVertexPositionsKHR => ANY.needs(&[RayQueryPositionFetchKHR]),
    IgnoreIntersectionNV..=TraceNV | ExecuteCallableNV => ANY.needs(&[RayTracingNV]),
    TraceMotionNV | TraceRayMotionNV => ANY.needs(&[RayTracingMotionBlurNV]),
    HitObjectGetWorldToObjectNV..=HitObjectGetObjectRayOriginNV
        | HitObjectGetShaderRecordBufferHandleNV..=TypeHitObjectNV => ANY.needs(&[ShaderInvocationReorderNV]),
    HitObjectRecordHitMotionNV..=HitObjectRecordMissMotionNV | HitObjectTraceRayMotionNV
        => ANY.needs(&[ShaderInvocationReorderNV, RayTracingMotionBlurNV]),
    HitObjectRecordFromQueryEXT | HitObjectRecordMissEXT
        | HitObjectGetIntersectionTriangleVertexPositionsEXT..=HitObjectTraceReorderExecuteEXT
        | TypeHitObjectEXT..=HitObjectTraceRayEXT | HitObjectRecordEmptyEXT | HitObjectExecuteShaderEXT
        | HitObjectGetAttributesEXT..=HitObjectGetRayTMaxEXT => ANY.needs(&[ShaderInvocationReorderEXT]),
    HitObjectRecordMissMotionEXT | HitObjectTraceMotionReorderExecuteEXT | HitObjectTraceRayMotionEXT
        | HitObjectGetCurrentTimeEXT => ANY.needs(&[ShaderInvocationReorderEXT, RayTracingMotionBlurNV]),
    FetchMicroTriangleVertexPositionNV | FetchMicroTriangleVertexBarycentricNV => ANY.needs(&[DisplacementMicromapNV]),
    RayQueryGetIntersectionClusterIdNV | HitObjectGetClusterIdNV => ANY.needs(&[RayTracingClusterAccelerationStructureNV]),
    RayQueryGetIntersectionSpherePositionNV | RayQueryGetIntersectionSphereRadiusNV | HitObjectGetSpherePositionNV
        | HitObjectGetSphereRadiusNV | HitObjectIsSphereHitNV | RayQueryIsSphereHitNV
        => ANY.needs(&[RayTracingSpheresGeometryNV]),
    RayQueryGetIntersectionLSSPositionsNV..=RayQueryGetIntersectionLSSHitValueNV | HitObjectGetLSSPositionsNV
        | HitObjectGetLSSRadiiNV | HitObjectIsLSSHitNV | RayQueryIsLSSHitNV
        => ANY.needs(&[RayTracingLinearSweptSpheresGeometryNV]),

    AtomicFAddEXT => ATOMIC.wgpu(),
}
