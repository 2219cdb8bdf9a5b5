//! Replaces a local copy of an array of resources with the array itself.
//!
//! Passing an array to a function makes such a copy. If the function selects from it by a variable,
//! it cannot be split.
//!
//! Needs: calls are inlined, and whole copies promoted.
//! Leaves: the loads of whole arrays, for `dead_code`.

use ::spirv::{Op as Spv, StorageClass};

use crate::ir::{Function, InstId, Module, Op, Operand, Value};
use crate::passes::support::{Context, PerInst, Rewriter, argument, made_by, pointee, root};

#[derive(Clone, Copy, PartialEq)]
enum Holds {
    Nothing,
    /// A copy of this global, whenever it holds anything.
    CopyOf(Value),
    Other,
}

pub(super) fn run(context: &mut Context, function: &mut Function) -> bool {
    let holds = survey(context.module, function);
    let original = |pointer| match root(function, pointer) {
        Value::Local(variable) if let Holds::CopyOf(global) = holds[variable] => Some(global),
        _ => None,
    };
    let mut out = Rewriter::new(context.module, function);
    let mut changed = false;
    for id in function.body.ids() {
        let mut inst = out.visit(id);
        match inst.op {
            Op::Variable(_) if let Holds::CopyOf(global) = holds[id] => {
                out.bind(id, global);
                changed = true;
            }
            Op::Core(Spv::Store) if original(argument(function, inst, 0)).is_some() => {}
            Op::Core(Spv::AccessChain) if original(Value::Local(id)).is_some() => {
                let part = pointee(out.module, inst.ty);
                inst.ty = out
                    .module
                    .types
                    .pointer(StorageClass::UniformConstant, part);
                out.copy_as(id, inst);
            }
            _ => out.copy(id),
        }
    }
    *function = out.new;
    changed
}

fn survey(module: &Module, function: &Function) -> PerInst<Holds> {
    let mut holds = PerInst::new(function, Holds::Nothing);
    for &inst in function.body.as_slice() {
        for (position, operand) in function.operands[inst.operands].iter().enumerate() {
            let Operand::Value(pointer) = *operand else {
                continue;
            };
            let Some(variable) = variable_of(function, pointer) else {
                continue;
            };
            let stored = match (inst.op, position) {
                (Op::Core(Spv::Load | Spv::AccessChain), 0) => continue,
                (Op::Core(Spv::Store), 0) if pointer == Value::Local(variable) => {
                    copy_of(module, function, argument(function, inst, 1))
                }
                _ => Holds::Other,
            };
            let agrees = holds[variable] == Holds::Nothing || holds[variable] == stored;
            holds[variable] = if agrees { stored } else { Holds::Other };
        }
    }
    holds
}

fn variable_of(function: &Function, pointer: Value) -> Option<InstId> {
    match root(function, pointer) {
        Value::Local(id) if matches!(function.body[id].op, Op::Variable(_)) => Some(id),
        _ => None,
    }
}

fn copy_of(module: &Module, function: &Function, value: Value) -> Holds {
    match made_by(function, value, Spv::Load).map(|load| argument(function, load, 0)) {
        Some(Value::Global(global))
            if module.globals[global].class == StorageClass::UniformConstant =>
        {
            Holds::CopyOf(Value::Global(global))
        }
        _ => Holds::Other,
    }
}
