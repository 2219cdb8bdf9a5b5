//! Gives integer operations the types that say what they do.
//!
//! In SPIR-V the opcode tells whether operands are signed. naga asks the operands.
//!
//! Needs: nothing.
//! Leaves: casts that `fold` might move again.

use ::spirv::{GlslStd450Op as Std, Op as Spv};

use crate::ir::{Function, Inst, Op, Type, TypeId, Value};
use crate::passes::support::{Context, Rewriter, rewrite_each};

pub(super) fn run(context: &mut Context, function: &mut Function) -> bool {
    rewrite_each(context.module, function, &mut retype)
}

/// Whether an operation reads integers as signed, if that matters, and how many of its operands.
fn reading(op: Op) -> Option<(Option<bool>, usize)> {
    use {Spv::*, Std::*};
    Some(match op {
        Op::Core(
            ShiftRightArithmetic | BitFieldSExtract | SNegate | SConvert | ConvertSToF
            | ConvertFToS,
        ) => (Some(true), 1),
        Op::Core(ShiftRightLogical | BitFieldUExtract | UConvert | ConvertUToF) => (Some(false), 1),
        Op::Core(SDiv | SRem)
        | Op::Glsl(SAbs | SSign | SMin | SMax | SClamp | FindSMsb | Ldexp) => (Some(true), 3),
        Op::Glsl(UMin | UMax | UClamp | FindUMsb) => (Some(false), 3),
        Op::Core(ShiftLeftLogical | BitCount) | Op::Glsl(FindILsb) => (None, 1),
        _ => return None,
    })
}

fn retype(out: &mut Rewriter, inst: Inst) -> Option<Value> {
    let mut values = match inst.op {
        // The invocation that a value is taken from is an unsigned number.
        Op::Core(
            Spv::GroupNonUniformBroadcast
            | Spv::GroupNonUniformShuffle
            | Spv::GroupNonUniformShuffleXor
            | Spv::GroupNonUniformShuffleUp
            | Spv::GroupNonUniformShuffleDown,
        ) => {
            let (op, index) = (
                if inst.op == Op::Core(Spv::GroupNonUniformBroadcast) {
                    Op::Core(Spv::GroupNonUniformShuffle)
                } else {
                    inst.op
                },
                out.cast(out.argument(inst, 2), TypeId::UINT),
            );
            return Some(out.emit(
                op,
                inst.ty,
                &[out.argument(inst, 0), out.argument(inst, 1), index],
            ));
        }
        op => reading(op).map(|_| out.arguments(inst))?,
    };
    let (signed, count) = reading(inst.op)?;
    let first = out.module.types[out.module.types.scalar(out.type_of(values[0]))];
    let signed = signed.unwrap_or(matches!(first, Type::Int { signed: true, .. }));
    for value in values.iter_mut().take(count) {
        let ty = out.with_signedness(out.type_of(*value), signed);
        *value = out.cast(*value, ty);
    }
    let ty = out.with_signedness(inst.ty, signed);
    let result = out.emit(inst.op, ty, &values);
    Some(out.cast(result, inst.ty))
}
