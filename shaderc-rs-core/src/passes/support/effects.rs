//! What an operation does besides yielding its value.

use ::spirv::{GlslStd450Op as Std, Op as Spv};

use super::{Region, Regions, argument, is_plain_access, root};
use crate::ir::{Function, FunctionId, Inst, Module, Op, Value};

/// From the most that a pass may do with an operation to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::passes) enum Effect {
    /// Nothing, and it is cheap and safe on any operands, so it may run where it was not asked to.
    Trivial,
    /// Nothing: an equal operation that ran before it may stand for it. Derivatives are such, since
    /// all invocations that reach the later one have run the earlier.
    Pure,
    /// It depends on memory, time or the active invocations. It may only be dropped if unused.
    Observes,
    /// It may read and write any memory.
    Any,
}

/// The operations that are numbered in runs, by their first and last. Later rows win.
const RUNS: &[(Spv, Spv, Effect)] = &[
    (Spv::ImageTexelPointer, Spv::ImageTexelPointer, Effect::Pure),
    (Spv::AccessChain, Spv::ArrayLength, Effect::Pure),
    (Spv::VectorExtractDynamic, Spv::Transpose, Effect::Trivial),
    (Spv::SampledImage, Spv::ImageDrefGather, Effect::Pure),
    (Spv::ImageRead, Spv::ImageRead, Effect::Observes),
    (Spv::Image, Spv::ImageQuerySamples, Effect::Pure),
    (Spv::ConvertFToU, Spv::BitCount, Effect::Trivial),
    (Spv::UDiv, Spv::SDiv, Effect::Pure),
    (Spv::UMod, Spv::FMod, Effect::Pure),
    (Spv::MatrixTimesScalar, Spv::OuterProduct, Effect::Pure),
    (Spv::DPdx, Spv::FwidthCoarse, Effect::Pure),
    (
        Spv::ImageSparseSampleImplicitLod,
        Spv::ImageSparseTexelsResident,
        Effect::Pure,
    ),
    (Spv::ImageSparseRead, Spv::ImageSparseRead, Effect::Observes),
    (
        Spv::GroupNonUniformElect,
        Spv::GroupNonUniformQuadSwap,
        Effect::Observes,
    ),
    (Spv::CopyLogical, Spv::CopyLogical, Effect::Pure),
];

static BY_OPCODE: [Effect; Spv::CopyLogical as usize + 1] = {
    let mut table = [Effect::Any; _];
    let mut row = 0;
    while row < RUNS.len() {
        let (first, last, effect) = RUNS[row];
        let mut opcode = first as usize;
        while opcode <= last as usize {
            table[opcode] = effect;
            opcode += 1;
        }
        row += 1;
    }
    table
};

/// `Load` and `Store` count as [`Effect::Any`]: a pass that knows better asks about their pointers.
#[inline]
pub(in crate::passes) fn effect(op: Op) -> Effect {
    match op {
        Op::Core(op) if (op as usize) < BY_OPCODE.len() => BY_OPCODE[op as usize],
        Op::Core(Spv::SDot | Spv::UDot | Spv::SUDot | Spv::ConvertUToAccelerationStructureKHR) => {
            Effect::Pure
        }
        Op::Glsl(Std::Modf | Std::Frexp) => Effect::Any,
        Op::Glsl(
            Std::FAbs
            | Std::SAbs
            | Std::Floor
            | Std::Fract
            | Std::FMin
            | Std::UMin
            | Std::SMin
            | Std::FMax
            | Std::UMax
            | Std::SMax
            | Std::FClamp
            | Std::FMix,
        ) => Effect::Trivial,
        Op::Glsl(_) | Op::CounterOf => Effect::Pure,
        Op::Nop | Op::Variable(_) | Op::Param(_) => Effect::Observes,
        _ => Effect::Any,
    }
}

/// The effects of calling functions, as far as they are known.
#[derive(Default)]
pub(in crate::passes) struct Calls(Vec<Effect>);

impl Calls {
    /// As [`effect`], but it may know better of a call.
    #[inline]
    pub(in crate::passes) fn effect(&self, op: Op) -> Effect {
        match op {
            Op::Call(callee) if callee.index() < self.0.len() => self.0[callee.index()],
            _ => effect(op),
        }
    }

    pub(in crate::passes) fn learn(&mut self, module: &Module, regions: &Regions, id: FunctionId) {
        let function = &module.functions[id];
        let mut most = Effect::Pure;
        for &inst in function.body.as_slice() {
            most = most.max(match inst.op {
                _ if is_plain_access(function, inst) => access(module, regions, function, inst),
                Op::Core(Spv::Unreachable) => continue,
                Op::Core(_) | Op::Glsl(_) | Op::Extended(..) | Op::Call(_) => self.effect(inst.op),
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
