//! Operations across a subgroup, which HLSL calls a wave.

use ::spirv::Op::*;
use ::spirv::{GroupOperation, Op, Scope};

use super::pattern::{BOOL, T, UINT, UINT4};
use super::{Call, Operation, Row, Scalars, Signature, row};
use crate::tree::{ExprId, Opcode, Operand, ScalarClass, Type};

pub(in crate::check) const VOTE: Signature = Signature::of(&[BOOL], BOOL);
pub(in crate::check) const BALLOT: Signature = Signature::of(&[BOOL], UINT4);
pub(in crate::check) const VALUE: Signature = Signature::each(Scalars::ALL, &[T]);
pub(in crate::check) const FROM_LANE: Signature = Signature::each(Scalars::ALL, &[T, UINT]);

/// How the values of a subgroup's invocations make one.
#[derive(Clone, Copy)]
pub(in crate::check) enum Combiner {
    Add,
    Multiply,
    Min,
    Max,
    And,
    Or,
    Xor,
}

impl Combiner {
    fn op(self, class: ScalarClass) -> Op {
        use ScalarClass::{Bool, Float, Signed};
        match (self, class) {
            (Self::Add, Float) => GroupNonUniformFAdd,
            (Self::Add, _) => GroupNonUniformIAdd,
            (Self::Multiply, Float) => GroupNonUniformFMul,
            (Self::Multiply, _) => GroupNonUniformIMul,
            (Self::Min, Float) => GroupNonUniformFMin,
            (Self::Min, Signed) => GroupNonUniformSMin,
            (Self::Min, _) => GroupNonUniformUMin,
            (Self::Max, Float) => GroupNonUniformFMax,
            (Self::Max, Signed) => GroupNonUniformSMax,
            (Self::Max, _) => GroupNonUniformUMax,
            (Self::And, Bool) => GroupNonUniformLogicalAnd,
            (Self::And, _) => GroupNonUniformBitwiseAnd,
            (Self::Or, Bool) => GroupNonUniformLogicalOr,
            (Self::Or, _) => GroupNonUniformBitwiseOr,
            (Self::Xor, Bool) => GroupNonUniformLogicalXor,
            (Self::Xor, _) => GroupNonUniformBitwiseXor,
        }
    }
}

/// A row that combines values. What else it takes follows from `how`.
pub(in crate::check) const fn group(
    name: &'static str,
    combiner: Combiner,
    how: GroupOperation,
) -> Row {
    use GroupOperation::*;
    let scalars = match combiner {
        Combiner::And | Combiner::Or | Combiner::Xor => Scalars::INTEGERS.and(Scalars::BOOL),
        _ => Scalars::NUMBERS,
    };
    let parameters: &[_] = match how {
        Reduce | InclusiveScan | ExclusiveScan => &[T],
        ClusteredReduce => const { &[T, UINT.constant()] },
        _ => &[T, UINT4],
    };
    let signature = Signature::each(scalars, parameters);
    row(name, signature, Operation::Group(combiner, how))
}

pub(super) fn combine(call: &mut Call, combiner: Combiner, how: GroupOperation) -> ExprId {
    let (op, values) = (
        combiner.op(call.binding.scalar.class()),
        call.arguments.to_vec(),
    );
    instruction(call, op, Some(how), &values, call.result)
}

/// The instruction with the arguments as its operands.
pub(in crate::check) fn across(call: &mut Call, op: Op) -> ExprId {
    let values = call.arguments.to_vec();
    instruction(call, op, None, &values, call.result)
}

pub(in crate::check) fn instruction(
    call: &mut Call,
    op: Op,
    how: Option<GroupOperation>,
    values: &[ExprId],
    ty: Type,
) -> ExprId {
    let mut operands = vec![Operand::Value(call.uint(Scope::Subgroup as u32))];
    operands.extend(how.map(|how| Operand::Literal(how as u32)));
    operands.extend(values.iter().copied().map(Operand::Value));
    call.instruction(Opcode::Core(op), &operands, ty)
}

/// How many bits of a ballot are set.
pub(in crate::check) fn count(call: &mut Call, ballot: ExprId, how: GroupOperation) -> ExprId {
    let op = GroupNonUniformBallotBitCount;
    instruction(call, op, Some(how), &[ballot], Type::UINT)
}

/// Which invocation of a quad to trade values with.
#[derive(Clone, Copy)]
pub(in crate::check) enum Neighbour {
    Horizontal,
    Vertical,
    Diagonal,
}

pub(in crate::check) fn swapped(call: &mut Call, value: ExprId, with: Neighbour) -> ExprId {
    let values = [value, call.uint(with as u32)];
    instruction(call, GroupNonUniformQuadSwap, None, &values, call.ty(value))
}

pub(in crate::check) fn swap_horizontally(call: &mut Call) -> ExprId {
    swapped(call, call.arguments[0], Neighbour::Horizontal)
}

pub(in crate::check) fn swap_vertically(call: &mut Call) -> ExprId {
    swapped(call, call.arguments[0], Neighbour::Vertical)
}

pub(in crate::check) fn swap_diagonally(call: &mut Call) -> ExprId {
    swapped(call, call.arguments[0], Neighbour::Diagonal)
}
