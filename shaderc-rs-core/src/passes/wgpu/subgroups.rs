//! Writes the subgroup operations that naga lacks in terms of those that it has.
//!
//! Needs: nothing.
//! Leaves: operations for `arithmetic` and `signedness`.

use ::spirv::{GroupOperation, Op as Spv};

use crate::ir::{Function, Inst, InstId, Op, Operand, Type, TypeId, Value};
use crate::opcode::{Effect, Family};
use crate::passes::support::{Context, Rewriter, rewrite_each, value};

const REDUCE: Operand = Operand::Literal(GroupOperation::Reduce as u32);

pub(super) fn run(context: &mut Context, function: &mut Function) -> bool {
    let is_subgroup = |inst: &Inst| {
        matches!(
            inst.op.row().family,
            Family::Subgroup | Family::SubgroupArithmetic
        )
    };
    function.body.as_slice().iter().any(is_subgroup)
        && rewrite_each(context.module, function, &mut |out, inst| match inst.op {
            Op::Core(op) if is_subgroup(&inst) => {
                let operands = out.operands(inst);
                replace(out, op, inst.ty, &operands)
            }
            _ => None,
        })
}

fn replace(out: &mut Rewriter, op: Spv, ty: TypeId, operands: &[Operand]) -> Option<Value> {
    use Spv::*;
    let scope = value(operands[0]);
    Some(match (op, &operands[1..]) {
        (GroupNonUniformAllEqual, &[own]) => all_equal(out, scope, value(own)),
        (GroupNonUniformBallotBitCount, &[REDUCE, ballot]) => {
            let counts = out.core(BitCount, out.type_of(value(ballot)), &[value(ballot)]);
            let mut sum = out.extract(counts, 0);
            for word in 1..4 {
                let count = out.extract(counts, word);
                sum = out.binary(IAdd, sum, count);
            }
            sum
        }
        (GroupNonUniformBallotBitCount, &[scan, ballot]) => {
            let vote = fresh_vote(out, value(ballot))?;
            let vote = Operand::Value(as_bits(out, vote));
            out.emit_with(
                Op::Core(GroupNonUniformIAdd),
                ty,
                &[operands[0], scan, vote],
            )
        }
        (GroupNonUniformBallotBitExtract, &[ballot, index]) => {
            let index = out.convert_to_uint(value(index));
            let word = out.binary_with(ShiftRightLogical, index, 5);
            let word = out.core(VectorExtractDynamic, TypeId::UINT, &[value(ballot), word]);
            let bit = out.binary_with(BitwiseAnd, index, 31);
            let shifted = out.binary(ShiftRightLogical, word, bit);
            let bit = out.binary_with(BitwiseAnd, shifted, 1);
            as_bools(out, bit)
        }
        (
            GroupNonUniformElect
            | GroupNonUniformAll
            | GroupNonUniformAny
            | GroupNonUniformInverseBallot,
            _,
        ) => return None,
        _ if out.module.types.scalar(ty) == TypeId::BOOL => on_bits(out, op, operands),
        _ => return None,
    })
}

fn all_equal(out: &mut Rewriter, scope: Value, mut own: Value) -> Value {
    let types = &out.module.types;
    let equals = match types[types.scalar(out.type_of(own))] {
        Type::Float { .. } => Spv::FOrdEqual,
        Type::Bool => {
            own = as_bits(out, own);
            Spv::IEqual
        }
        _ => Spv::IEqual,
    };
    let first = out.core(
        Spv::GroupNonUniformBroadcastFirst,
        out.type_of(own),
        &[scope, own],
    );
    let mut is_same = out.compare(equals, own, first);
    if out.type_of(is_same) != TypeId::BOOL {
        is_same = out.core(Spv::All, TypeId::BOOL, &[is_same]);
    }
    out.core(Spv::GroupNonUniformAll, TypeId::BOOL, &[scope, is_same])
}

/// What a ballot was taken of, if the same invocations are still active. Without its own index, an
/// invocation cannot count the bits below it in any other mask.
fn fresh_vote(out: &Rewriter, ballot: Value) -> Option<Value> {
    let Value::Local(id) = ballot else {
        return None;
    };
    let keeps_invocations = |later: InstId| {
        let op = out.new.body[later].op;
        op.row().effect != Effect::Any || matches!(op, Op::Core(Spv::Load | Spv::Store))
    };
    (out.new.body[id].op == Op::Core(Spv::GroupNonUniformBallot)
        && out
            .new
            .body
            .since(id.index() + 1)
            .into_iter()
            .all(keeps_invocations))
    .then(|| value(out.new.operands_of(id)[1]))
}

/// naga passes only numbers between invocations.
fn on_bits(out: &mut Rewriter, op: Spv, operands: &[Operand]) -> Value {
    let op = match op {
        Spv::GroupNonUniformLogicalAnd => Spv::GroupNonUniformBitwiseAnd,
        Spv::GroupNonUniformLogicalOr => Spv::GroupNonUniformBitwiseOr,
        Spv::GroupNonUniformLogicalXor => Spv::GroupNonUniformBitwiseXor,
        other => other,
    };
    let mut operands = operands.to_vec();
    let position = 1 + usize::from(matches!(operands[1], Operand::Literal(_)));
    let bits = as_bits(out, value(operands[position]));
    operands[position] = Operand::Value(bits);
    let result = out.emit_with(Op::Core(op), out.type_of(bits), &operands);
    as_bools(out, result)
}

fn as_bits(out: &mut Rewriter, bools: Value) -> Value {
    let ty = out.shaped_like(out.type_of(bools), TypeId::UINT);
    let [one, zero] = [1, 0].map(|bits| out.splat(ty, bits));
    out.core(Spv::Select, ty, &[bools, one, zero])
}

fn as_bools(out: &mut Rewriter, bits: Value) -> Value {
    let zero = out.splat(out.type_of(bits), 0);
    out.compare(Spv::INotEqual, bits, zero)
}
