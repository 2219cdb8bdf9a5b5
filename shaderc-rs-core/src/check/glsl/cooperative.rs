//! Makes cooperative matrices from scalars and from each other.

use ::spirv::{Capability, CooperativeMatrixUse as Use, Op};

use crate::check::Context;
use crate::source::Span;
use crate::tree::{Cooperative, ExprId, Opcode, Operand, Scalar, ScalarClass, Shape, Type};

/// `None` if `value` cannot make such a matrix. `may_change_use` lets an accumulator become a factor.
pub(super) fn construct(
    cx: &mut Context,
    matrix: Cooperative,
    value: ExprId,
    may_change_use: bool,
    span: Span,
) -> Option<ExprId> {
    use ScalarClass::*;
    let module = &mut cx.module;
    let from = match module.ty(value) {
        Type::Numeric(_, Shape::Scalar) => {
            let filling = module.convert(value, matrix.scalar);
            let ty = Type::Cooperative(module.types.cooperatives.intern(matrix));
            return Some(module.construct(ty, &[filling], span));
        }
        Type::Cooperative(id) => module.types.cooperatives[id],
        _ => return None,
    };
    let Cooperative { scalar, usage, .. } = matrix;
    let changes_use = from.usage != usage;
    let is_accumulator = from.usage.default() == Some(Use::MatrixAccumulatorKHR as u32);
    if matrix
        != (Cooperative {
            scalar,
            usage,
            ..from
        })
        || changes_use && !(may_change_use && is_accumulator)
    {
        return None;
    }
    if changes_use {
        module.need_capability(
            cx.body.function,
            Capability::CooperativeMatrixConversionsNV as u32,
        );
    }
    let mut cast = |op, value, scalar| {
        let id = module
            .types
            .cooperatives
            .intern(Cooperative { scalar, ..matrix });
        module.instruction(
            Opcode::Core(op),
            &[Operand::Value(value)],
            Type::Cooperative(id),
            span,
        )
    };
    let op = match (from.scalar.class(), matrix.scalar.class()) {
        _ if from == matrix => Op::CopyObject,
        _ if from.scalar == scalar => Op::CooperativeMatrixConvertNV,
        (Float, Float) => Op::FConvert,
        (Float, Signed) => Op::ConvertFToS,
        (Float, _) => Op::ConvertFToU,
        (Signed, Float) => Op::ConvertSToF,
        (_, Float) => Op::ConvertUToF,
        _ if from.scalar.bits() == scalar.bits() && changes_use => {
            let changed = cast(Op::CooperativeMatrixConvertNV, value, from.scalar);
            return Some(cast(Op::Bitcast, changed, scalar));
        }
        _ if from.scalar.bits() == scalar.bits() => Op::Bitcast,
        (Signed, _) => Op::SConvert,
        (_, Signed) => {
            let widened = cast(
                Op::UConvert,
                value,
                Scalar::of(Unsigned, matrix.scalar.bits())?,
            );
            return Some(cast(Op::Bitcast, widened, matrix.scalar));
        }
        _ => Op::UConvert,
    };
    Some(cast(op, value, matrix.scalar))
}
