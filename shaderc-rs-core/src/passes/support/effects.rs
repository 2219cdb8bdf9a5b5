//! What an operation does besides yielding its value.

use ::spirv::Op as Spv;

use super::{Region, Regions, argument, is_plain_access, root};
use crate::ir::{Function, FunctionId, Inst, Module, Op, Value};
use crate::opcode::{self, Effect};

#[inline]
pub(in crate::passes) fn effect(inst: Inst) -> Effect {
    match inst.op {
        _ if inst.is_ordered() => Effect::Any,
        Op::Core(op) => opcode::core(op).effect,
        Op::Glsl(op) => opcode::std450(op).effect,
        Op::CounterOf => Effect::Pure,
        Op::Nop | Op::Variable(_) | Op::Param(_) | Op::Describe(_) => Effect::Observes,
        _ => Effect::Any,
    }
}

/// The effects of calling functions, as far as they are known.
#[derive(Default)]
pub(in crate::passes) struct Calls(Vec<Effect>);

impl Calls {
    /// As [`effect`], but it may know better of a call.
    #[inline]
    pub(in crate::passes) fn effect(&self, inst: Inst) -> Effect {
        match inst.op {
            Op::Call(callee) if callee.index() < self.0.len() => self.0[callee.index()],
            _ => effect(inst),
        }
    }

    pub(in crate::passes) fn learn(&mut self, module: &Module, regions: &Regions, id: FunctionId) {
        let function = &module.functions[id];
        let mut most = Effect::Pure;
        for &inst in function.body.as_slice() {
            most = most.max(match inst.op {
                _ if is_plain_access(function, inst) => access(module, regions, function, inst),
                Op::Core(Spv::Unreachable) => continue,
                Op::Core(_) | Op::Glsl(_) | Op::Extended(..) | Op::Call(_) => self.effect(inst),
                _ => continue,
            });
        }
        self.0.resize(module.functions.len(), Effect::Any);
        self.0[id.index()] = most;
    }
}

/// What a load or a store means to the function's callers.
fn access(module: &Module, regions: &Regions, function: &Function, inst: Inst) -> Effect {
    let pointer = argument(function, inst, 0);
    if let Value::Local(id) = root(function, pointer)
        && let Op::Variable(_) = function.body[id].op
    {
        return Effect::Pure;
    }
    match regions.of(module, function, pointer) {
        Region::Constant => Effect::Pure,
        Region::Writable(_) if inst.op == Op::Core(Spv::Load) => Effect::Observes,
        _ => Effect::Any,
    }
}
