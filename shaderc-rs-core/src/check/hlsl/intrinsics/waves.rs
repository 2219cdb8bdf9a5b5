//! The wave and quad intrinsics.

use ::spirv::BuiltIn;
use ::spirv::GroupOperation::{self, ExclusiveScan, PartitionedExclusiveScanEXT, Reduce};
use ::spirv::Op::*;

use super::stages::system_value;
use super::{Section, anywhere};
use crate::check::builtin::pattern::*;
use crate::check::builtin::subgroup::Combiner::*;
use crate::check::builtin::subgroup::*;
use crate::check::builtin::{Call, core, expand, with};
use crate::options::{SpirvVersion, Stage, Stages};
use crate::tree::{BinaryOp, Constness, ExprId, Scalar, Type};

const COUNT: Signature = VOTE.returns(UINT);

#[rustfmt::skip]
pub(super) const FUNCTIONS: &[Section] = &[anywhere(&[
    expand("GetGroupWaveCount", Signature::of(&[], UINT), |call| group_value(call, BuiltIn::NumSubgroups)),
    expand("GetGroupWaveIndex", Signature::of(&[], UINT), |call| group_value(call, BuiltIn::SubgroupId)),
    expand("QuadAll", VOTE, |call| quad_vote(call, BinaryOp::And)),
    expand("QuadAny", VOTE, |call| quad_vote(call, BinaryOp::Or)),
    expand("QuadReadAcrossDiagonal", VALUE, swap_diagonally),
    expand("QuadReadAcrossX", VALUE, swap_horizontally),
    expand("QuadReadAcrossY", VALUE, swap_vertically),
    expand("QuadReadLaneAt", FROM_LANE, read_quad_lane),
    expand("WaveActiveAllEqual", VALUE.returns(BOOLS), all_equal),
    with("WaveActiveAllEqualBool", VOTE, across, GroupNonUniformAllEqual),
    with("WaveActiveAllTrue", VOTE, across, GroupNonUniformAll),
    with("WaveActiveAnyTrue", VOTE, across, GroupNonUniformAny),
    with("WaveActiveBallot", BALLOT, across, GroupNonUniformBallot),
    group("WaveActiveBitAnd", And, Reduce),
    group("WaveActiveBitOr", Or, Reduce),
    group("WaveActiveBitXor", Xor, Reduce),
    expand("WaveActiveCountBits", COUNT, |call| count_true(call, Reduce)),
    group("WaveActiveMax", Max, Reduce),
    group("WaveActiveMin", Min, Reduce),
    group("WaveActiveProduct", Multiply, Reduce),
    group("WaveActiveSum", Add, Reduce),
    expand("WaveGetLaneCount", Signature::of(&[], UINT), |call| system_value(call, BuiltIn::SubgroupSize)),
    expand("WaveGetLaneIndex", Signature::of(&[], UINT), |call| system_value(call, BuiltIn::SubgroupLocalInvocationId)),
    with("WaveIsFirstLane", Signature::of(&[], BOOL), across, GroupNonUniformElect),
    core("WaveMatch", VALUE.shaped(Shapes::ScalarsAndVectors).returns(UINT4), GroupNonUniformPartitionEXT),
    group("WaveMultiPrefixBitAnd", And, PartitionedExclusiveScanEXT),
    group("WaveMultiPrefixBitOr", Or, PartitionedExclusiveScanEXT),
    group("WaveMultiPrefixBitXor", Xor, PartitionedExclusiveScanEXT),
    expand("WaveMultiPrefixCountBits", Signature::of(&[BOOL, UINT4], UINT), |call| count_true(call, ExclusiveScan)),
    group("WaveMultiPrefixProduct", Multiply, PartitionedExclusiveScanEXT),
    group("WaveMultiPrefixSum", Add, PartitionedExclusiveScanEXT),
    expand("WavePrefixCountBits", COUNT, |call| count_true(call, ExclusiveScan)),
    group("WavePrefixProduct", Multiply, ExclusiveScan),
    group("WavePrefixSum", Add, ExclusiveScan),
    with("WaveReadLaneAt", FROM_LANE, across, GroupNonUniformShuffle),
    with("WaveReadLaneFirst", VALUE, across, GroupNonUniformBroadcastFirst),
])];

fn group_value(call: &mut Call, built_in: BuiltIn) -> ExprId {
    let stages = Stages::of(&[Stage::Compute, Stage::Task, Stage::Mesh]);
    call.cx.require_stage(stages, call.row.name, call.span);
    system_value(call, built_in)
}

fn quad_vote(call: &mut Call, op: BinaryOp) -> ExprId {
    let mut votes = call.arguments[0];
    for neighbour in [Neighbour::Horizontal, Neighbour::Vertical] {
        let own = call.bind(votes);
        let other = swapped(call, own, neighbour);
        votes = call.binary(op, own, other);
    }
    votes
}

fn read_quad_lane(call: &mut Call) -> ExprId {
    let is_constant = call.cx.module.exprs[call.arguments[1]].constness != Constness::Runtime;
    if is_constant || call.cx.options.spirv_version() >= SpirvVersion::V1_5 {
        return across(call, GroupNonUniformQuadBroadcast);
    }
    // Earlier versions take only a constant lane.
    let [value, wanted] = call.held();
    let mut result = value;
    for lane in 0..4 {
        let lane = call.uint(lane);
        let found = instruction(
            call,
            GroupNonUniformQuadBroadcast,
            None,
            &[value, lane],
            call.result,
        );
        let is_wanted = call.binary(BinaryOp::Equal, wanted, lane);
        result = call.select([is_wanted, found, result]);
    }
    result
}

fn all_equal(call: &mut Call) -> ExprId {
    let [value] = call.held();
    let mut parts = Vec::new();
    for position in 0..call.binding.shape.components() {
        let component = call.component(value, position);
        parts.push(instruction(
            call,
            GroupNonUniformAllEqual,
            None,
            &[component],
            Type::BOOL,
        ));
    }
    call.construct(call.result, &parts)
}

/// Counts the lanes whose first argument is true, among those of the second if there is one.
fn count_true(call: &mut Call, how: GroupOperation) -> ExprId {
    let ty = Type::vector(Scalar::U32, 4);
    let mut ballot = instruction(call, GroupNonUniformBallot, None, &[call.arguments[0]], ty);
    if let Some(&mask) = call.arguments.get(1) {
        ballot = call.binary(BinaryOp::And, ballot, mask);
    }
    count(call, ballot, how)
}
