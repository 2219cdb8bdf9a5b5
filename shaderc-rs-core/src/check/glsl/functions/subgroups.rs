//! Subgroup functions (GL_KHR_shader_subgroup), and the ballots and votes that came before them.

use ::spirv::GroupOperation::*;
use ::spirv::Op::{self, *};
use ::spirv::Scope;

use super::{Checker, Gate, Section, Site, section};
use crate::check::builtin::atomic::{ALL_MEMORY, BUFFERS, Barrier, IMAGES, SHARED};
use crate::check::builtin::math::WITH_WORKGROUPS;
use crate::check::builtin::pattern::*;
use crate::check::builtin::subgroup::Combiner::{Add, And, Max, Min, Multiply, Or, Xor};
use crate::check::builtin::subgroup::*;
use crate::check::builtin::{Call, Row, core, expand, messages, with};
use crate::check::glsl::Extension;
use crate::check::glsl::Extension::*;
use crate::check::glsl::dialect::gate::NEVER;
use crate::options::SpirvVersion;
use crate::tree::{Constness, ExprId, Scalar, Type};

const TEST: Signature = VALUE.returns(BOOL);
const OF_BALLOT: Signature = Signature::of(&[UINT4], UINT);
const UINT64: Pattern = vector(Scalar::U64, 1);

const fn needing(extensions: &'static [Extension], rows: &'static [Row]) -> Section {
    section(Gate::with(extensions), rows).ruled_by(check)
}

/// A row for each way to combine values, named by it.
macro_rules! combining {
    ($prefix:literal, $suffix:literal, $how:expr) => {
        &[
            group(concat!($prefix, "Add", $suffix), Add, $how),
            group(concat!($prefix, "And", $suffix), And, $how),
            group(concat!($prefix, "Max", $suffix), Max, $how),
            group(concat!($prefix, "Min", $suffix), Min, $how),
            group(concat!($prefix, "Mul", $suffix), Multiply, $how),
            group(concat!($prefix, "Or", $suffix), Or, $how),
            group(concat!($prefix, "Xor", $suffix), Xor, $how),
        ]
    };
}

/// AMD's functions do what the standard instructions do, with or without uniform control flow.
macro_rules! combining_amd {
    ($kind:literal, $how:expr) => {
        &[
            group(concat!("addInvocations", $kind, "AMD"), Add, $how),
            group(concat!("addInvocations", $kind, "NonUniformAMD"), Add, $how),
            group(concat!("maxInvocations", $kind, "AMD"), Max, $how),
            group(concat!("maxInvocations", $kind, "NonUniformAMD"), Max, $how),
            group(concat!("minInvocations", $kind, "AMD"), Min, $how),
            group(concat!("minInvocations", $kind, "NonUniformAMD"), Min, $how),
        ]
    };
}

#[rustfmt::skip]
pub(super) const SECTIONS: &[Section] = &[
    needing(&[KhrShaderSubgroupBasic], &[
        Barrier::new(Scope::Subgroup, ALL_MEMORY).waiting_for(Scope::Subgroup).row("subgroupBarrier"),
        Barrier::new(Scope::Subgroup, ALL_MEMORY).row("subgroupMemoryBarrier"),
        Barrier::new(Scope::Subgroup, BUFFERS).row("subgroupMemoryBarrierBuffer"),
        Barrier::new(Scope::Subgroup, IMAGES).row("subgroupMemoryBarrierImage"),
        with("subgroupElect", Signature::of(&[], BOOL), across, GroupNonUniformElect),
    ]),
    needing(&[KhrShaderSubgroupBasic], &[
        Barrier::new(Scope::Subgroup, SHARED).row("subgroupMemoryBarrierShared"),
    ]).within(WITH_WORKGROUPS),
    needing(&[KhrShaderSubgroupVote], &[
        with("subgroupAll", VOTE, across, GroupNonUniformAll),
        with("subgroupAllEqual", TEST, across, GroupNonUniformAllEqual),
        with("subgroupAny", VOTE, across, GroupNonUniformAny),
    ]),
    needing(&[KhrShaderSubgroupBallot], &[
        with("subgroupBallot", BALLOT, across, GroupNonUniformBallot),
        expand("subgroupBallotBitCount", OF_BALLOT, |call| count(call, call.arguments[0], Reduce)),
        with("subgroupBallotBitExtract", Signature::of(&[UINT4, UINT], BOOL), across, GroupNonUniformBallotBitExtract),
        expand("subgroupBallotExclusiveBitCount", OF_BALLOT, |call| count(call, call.arguments[0], ExclusiveScan)),
        with("subgroupBallotFindLSB", OF_BALLOT, across, GroupNonUniformBallotFindLSB),
        with("subgroupBallotFindMSB", OF_BALLOT, across, GroupNonUniformBallotFindMSB),
        expand("subgroupBallotInclusiveBitCount", OF_BALLOT, |call| count(call, call.arguments[0], InclusiveScan)),
        with("subgroupBroadcast", FROM_LANE, broadcast, GroupNonUniformBroadcast),
        with("subgroupBroadcastFirst", VALUE, across, GroupNonUniformBroadcastFirst),
        with("subgroupInverseBallot", OF_BALLOT.returns(BOOL), across, GroupNonUniformInverseBallot),
    ]),
    needing(&[KhrShaderSubgroupShuffle], &[
        with("subgroupShuffle", FROM_LANE, across, GroupNonUniformShuffle),
        with("subgroupShuffleXor", FROM_LANE, across, GroupNonUniformShuffleXor),
    ]),
    needing(&[KhrShaderSubgroupShuffleRelative], &[
        with("subgroupShuffleDown", FROM_LANE, across, GroupNonUniformShuffleDown),
        with("subgroupShuffleUp", FROM_LANE, across, GroupNonUniformShuffleUp),
    ]),
    needing(&[KhrShaderSubgroupRotate], &[
        with("subgroupClusteredRotate", Signature::each(Scalars::ALL, &[T, UINT, UINT.constant()]), across, GroupNonUniformRotateKHR),
        with("subgroupRotate", FROM_LANE, across, GroupNonUniformRotateKHR),
    ]),
    needing(&[KhrShaderSubgroupQuad], &[
        with("subgroupQuadBroadcast", FROM_LANE, broadcast, GroupNonUniformQuadBroadcast),
        expand("subgroupQuadSwapDiagonal", VALUE, swap_diagonally),
        expand("subgroupQuadSwapHorizontal", VALUE, swap_horizontally),
        expand("subgroupQuadSwapVertical", VALUE, swap_vertically),
    ]),
    needing(&[KhrShaderSubgroupVote, ExtShaderQuadControl], &[
        core("subgroupQuadAll", VOTE, GroupNonUniformQuadAllKHR),
        core("subgroupQuadAny", VOTE, GroupNonUniformQuadAnyKHR),
    ]),
    needing(&[KhrShaderSubgroupArithmetic], combining!("subgroup", "", Reduce)),
    needing(&[KhrShaderSubgroupArithmetic], combining!("subgroupInclusive", "", InclusiveScan)),
    needing(&[KhrShaderSubgroupArithmetic], combining!("subgroupExclusive", "", ExclusiveScan)),
    needing(&[KhrShaderSubgroupClustered], combining!("subgroupClustered", "", ClusteredReduce)),
    needing(&[NvShaderSubgroupPartitioned], combining!("subgroupPartitioned", "NV", PartitionedReduceEXT)),
    needing(&[NvShaderSubgroupPartitioned], combining!("subgroupPartitionedInclusive", "NV", PartitionedInclusiveScanEXT)),
    needing(&[NvShaderSubgroupPartitioned], combining!("subgroupPartitionedExclusive", "NV", PartitionedExclusiveScanEXT)),
    needing(&[NvShaderSubgroupPartitioned], &[
        core("subgroupPartitionNV", VALUE.returns(UINT4), GroupNonUniformPartitionEXT),
    ]),
    section(Gate::since(460, NEVER), &[
        core("allInvocations", VOTE, SubgroupAllKHR),
        core("allInvocationsEqual", VOTE, SubgroupAllEqualKHR),
        core("anyInvocation", VOTE, SubgroupAnyKHR),
    ]),
    section(Gate::with(&[ArbShaderGroupVote]), &[
        core("allInvocationsARB", VOTE, SubgroupAllKHR),
        core("allInvocationsEqualARB", VOTE, SubgroupAllEqualKHR),
        core("anyInvocationARB", VOTE, SubgroupAnyKHR),
    ]),
    section(Gate::with(&[NvGpuShader5]), &[
        core("allThreadsEqualNV", VOTE, SubgroupAllEqualKHR),
        core("allThreadsNV", VOTE, SubgroupAllKHR),
        core("anyThreadNV", VOTE, SubgroupAnyKHR),
    ]),
    section(Gate::with(&[ArbShaderBallot]), &[
        expand("ballotARB", Signature::of(&[BOOL], UINT64), narrow_ballot),
        core("readFirstInvocationARB", VALUE.over(Scalars::NUMBERS), SubgroupFirstInvocationKHR),
        core("readInvocationARB", FROM_LANE.over(Scalars::NUMBERS), SubgroupReadInvocationKHR),
    ]),
    section(Gate::with(&[AmdShaderBallot]), combining_amd!("", Reduce)),
    section(Gate::with(&[AmdShaderBallot]), combining_amd!("InclusiveScan", InclusiveScan)),
    section(Gate::with(&[AmdShaderBallot]), combining_amd!("ExclusiveScan", ExclusiveScan)),
    section(Gate::with(&[AmdShaderBallot]), &[
        expand("swizzleInvocationsAMD", Signature::each(Scalars::NUMBERS, &[T, UINT4.constant()]), |call| call.forward_to(AMD_BALLOT, 1)),
        expand("swizzleInvocationsMaskedAMD", Signature::each(Scalars::NUMBERS, &[T, vector(Scalar::U32, 3).constant()]), |call| call.forward_to(AMD_BALLOT, 2)),
        expand("writeInvocationAMD", Signature::each(Scalars::NUMBERS, &[T, T, UINT]), |call| call.forward_to(AMD_BALLOT, 3)),
        expand("mbcntAMD", Signature::of(&[UINT64], UINT), |call| call.forward_to(AMD_BALLOT, 4)),
    ]),
];

const AMD_BALLOT: &str = "SPV_AMD_shader_ballot";

fn check(checker: &mut Checker, site: &Site) {
    let extension: &[_] = match site.overload.binding.scalar {
        Scalar::I8 | Scalar::U8 => &[ExtShaderSubgroupExtendedTypesInt8],
        Scalar::I16 | Scalar::U16 => &[ExtShaderSubgroupExtendedTypesInt16],
        Scalar::I64 | Scalar::U64 => &[ExtShaderSubgroupExtendedTypesInt64],
        Scalar::F16 => &[ExtShaderSubgroupExtendedTypesFloat16],
        _ => &[],
    };
    if !extension.is_empty() {
        checker.require(
            Gate::with(extension),
            "a subgroup operation on this type",
            site.span,
        );
    }
    // The only constant that these functions take is the size of a cluster.
    for (parameter, &argument) in site.overload.parameters().zip(site.arguments) {
        if parameter.passing == Passing::Constant
            && let Some(size) = checker.cx.module.constant_int(argument)
            && (size < 1 || size.count_ones() != 1)
        {
            let span = checker.cx.module.span(argument);
            checker
                .cx
                .report(messages::must_be("a cluster's size", "a power of 2", span));
        }
    }
}

fn broadcast(call: &mut Call, op: Op) -> ExprId {
    let lane = call.cx.module.exprs[call.arguments[1]];
    if lane.constness == Constness::Runtime && call.cx.options.spirv_version() < SpirvVersion::V1_5
    {
        let error = messages::not_constant(call.row.name, 1, lane.span);
        return call
            .fail(error.help("from Vulkan 1.2 on it may be any value that the invocations share"));
    }
    across(call, op)
}

fn narrow_ballot(call: &mut Call) -> ExprId {
    let ballot = call.core(
        SubgroupBallotKHR,
        &[call.arguments[0]],
        Type::vector(Scalar::U32, 4),
    );
    let low = call.range(ballot, 0, 2);
    call.bitcast(low, call.result)
}
