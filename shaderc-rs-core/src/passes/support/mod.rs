//! What the passes share: two ways to change a function, and facts about it.

mod builder;
mod editor;
mod effects;
mod images;
mod numbering;
mod outline;
mod pointers;
mod rewriter;

use std::ops::{Index, IndexMut};

use crate::ir::{
    ConstantId, Function, FunctionId, Inst, InstId, Module, Op, Operand, Type, TypeId, Value,
};

pub(super) use crate::ir::{callees_first, reference_counts};
pub(super) use crate::opcode::Effect;
pub(super) use editor::Editor;
pub(super) use effects::{Calls, effect};
pub(super) use images::{accesses_image, image_operand};
pub(super) use numbering::Numbering;
pub(super) use outline::{Arrivals, Edge, Outline};
pub(super) use pointers::{BUFFERS, Region, Regions, Resources, indices_to, is_plain_access, root};
pub(super) use rewriter::{Rewriter, Source, rewrite_each};

/// What a pass works with, beside its function.
pub(super) struct Context<'a> {
    pub(super) module: &'a mut Module,
    pub(super) resources: Resources,
    pub(super) regions: Regions,
    pub(super) calls: Calls,
    /// What inlining and unrolling may still add.
    pub(super) growth: Budget,
    /// Whether `fold` has left work for its next run.
    pub(super) is_unsettled: bool,
}

impl Context<'_> {
    /// Takes a function out of the module while `change` works on both.
    pub(super) fn with_function<T>(
        &mut self,
        id: FunctionId,
        change: impl FnOnce(&mut Self, &mut Function) -> T,
    ) -> T {
        let Function {
            name, result, span, ..
        } = self.module.functions[id];
        let mut function = std::mem::replace(
            &mut self.module.functions[id],
            Function::new(name, result, span),
        );
        let outcome = change(self, &mut function);
        self.module.functions[id] = function;
        outcome
    }
}

/// One `T` for each instruction of a function.
pub(super) struct PerInst<T>(Vec<T>);

impl<T: Copy> PerInst<T> {
    /// Unoptimised, `vec!` clones each element, whereas `repeat` copies them in bulk.
    pub(super) fn new(function: &Function, initial: T) -> Self {
        Self([initial].repeat(function.body.len()))
    }
}

impl<T> PerInst<T> {
    /// Stands for a table that may never be needed. It cannot be indexed.
    pub(super) const UNFILLED: Self = Self(Vec::new());

    #[inline(always)]
    pub(super) fn is_filled(&self) -> bool {
        !self.0.is_empty()
    }
}

impl<T: Clone> PerInst<Vec<T>> {
    pub(super) fn lists(function: &Function) -> Self {
        Self(vec![Vec::new(); function.body.len()])
    }
}

impl<T> Index<InstId> for PerInst<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: InstId) -> &T {
        &self.0.as_slice()[id.index()]
    }
}

impl<T> IndexMut<InstId> for PerInst<T> {
    #[inline(always)]
    fn index_mut(&mut self, id: InstId) -> &mut T {
        &mut self.0.as_mut_slice()[id.index()]
    }
}

/// The instructions that a pass may still add, which keeps growth within a stated limit.
pub(super) struct Budget(pub(super) usize);

impl Budget {
    /// Whether there was that much left. If not, nothing is.
    pub(super) fn spend(&mut self, amount: usize) -> bool {
        let enough = amount <= self.0;
        self.0 = self.0.saturating_sub(amount);
        enough
    }
}

pub(super) const TRUE: Value = Value::Constant(ConstantId::TRUE);
pub(super) const FALSE: Value = Value::Constant(ConstantId::FALSE);

/// An operand that the instruction's form says is a value.
#[inline(always)]
pub(super) fn value(operand: Operand) -> Value {
    match operand {
        Operand::Value(value) => value,
        _ => unreachable!("the operand is not a value"),
    }
}

/// An operand that the instruction's form says is a literal.
#[inline(always)]
pub(super) fn literal(operand: Operand) -> u32 {
    match operand {
        Operand::Literal(word) => word,
        _ => unreachable!("the operand is not a literal"),
    }
}

/// The value that is an instruction's operand at `position`.
#[inline(always)]
pub(super) fn argument(function: &Function, inst: Inst, position: usize) -> Value {
    value(function.operands[inst.operands][position])
}

/// The instruction that makes `value`, if it is this operation.
#[inline(always)]
pub(super) fn made_by(function: &Function, value: Value, op: ::spirv::Op) -> Option<Inst> {
    match value {
        Value::Local(id) if matches!(function.body[id].op, Op::Core(found) if found == op) => {
            Some(function.body[id])
        }
        _ => None,
    }
}

/// Whether any instruction is wanted. Most passes ask this first, and so cost next to nothing.
#[inline]
pub(super) fn has_any(function: &Function, is_wanted: impl Fn(&Inst) -> bool) -> bool {
    function.body.as_slice().iter().any(is_wanted)
}

pub(super) fn has_variables(function: &Function) -> bool {
    has_any(function, |inst| matches!(inst.op, Op::Variable(_)))
}

/// For each value, whether `takes` holds of all its uses: an instruction, and a position in it.
pub(super) fn all_uses(function: &Function, takes: &dyn Fn(Inst, usize) -> bool) -> PerInst<bool> {
    let mut holds = PerInst::new(function, true);
    for &inst in function.body.as_slice() {
        for (position, operand) in function.operands[inst.operands].iter().enumerate() {
            if let Operand::Value(Value::Local(id)) = *operand {
                holds[id] = holds[id] && takes(inst, position);
            }
        }
    }
    holds
}

pub(super) fn count_uses(function: &Function) -> PerInst<u32> {
    let mut uses = PerInst::new(function, 0);
    for inst in function.body.as_slice() {
        for operand in &function.operands[inst.operands] {
            if let Operand::Value(Value::Local(id)) = *operand {
                uses[id] += 1;
            }
        }
    }
    uses
}

/// What all of `items` are, if there are any and none is missing.
pub(super) fn agreed<T: PartialEq>(mut items: impl Iterator<Item = Option<T>>) -> Option<T> {
    let first = items.next()?;
    if items.all(|other| other == first) {
        first
    } else {
        None
    }
}

/// The instructions strictly between two others.
pub(super) fn between(
    function: &Function,
    first: InstId,
    last: InstId,
) -> crate::arena::List<Inst> {
    let start = first.index() + 1;
    function.body.ids().part(start, last.index() - start)
}

/// The last instruction before `id` that is not deleted: for a marker, its block's terminator.
pub(super) fn before(function: &Function, id: InstId) -> InstId {
    let earlier = &function.body.as_slice()[..id.index()];
    InstId::new(
        earlier
            .iter()
            .rposition(|inst| inst.op != Op::Nop)
            .unwrap_or(0),
    )
}

/// The first instruction after `id` that is not deleted.
pub(super) fn following(function: &Function, id: InstId) -> InstId {
    let mut later = function.body.since(id.index() + 1).into_iter();
    later
        .find(|&id| function.body[id].op != Op::Nop)
        .expect("a terminator is last")
}

pub(super) fn params_of(function: &Function, marker: InstId) -> impl Iterator<Item = InstId> {
    function.params_at(marker.index() + 1)
}

/// The bits of a scalar that is known now.
#[inline]
pub(super) fn known_bits(module: &Module, value: Value) -> Option<u64> {
    match value {
        Value::Constant(constant) => module.constants.bits(constant),
        _ => None,
    }
}

#[inline]
pub(super) fn known_bool(condition: Value) -> Option<bool> {
    (condition == TRUE || condition == FALSE).then_some(condition == TRUE)
}

pub(super) fn undefined(module: &mut Module, ty: TypeId) -> Value {
    Value::Constant(module.constants.undefined(ty))
}

pub(super) fn is_undefined(module: &Module, value: Value) -> bool {
    use crate::ir::ConstantKind::Undefined;
    matches!(value, Value::Constant(id) if matches!(module.constants[id].kind, Undefined))
}

/// How many parts a composite has, if that is known now.
pub(super) fn part_count(module: &Module, ty: TypeId) -> Option<u32> {
    match module.types[ty] {
        Type::Vector { count, .. } | Type::Matrix { count, .. } => Some(count),
        Type::Array { length, .. } => module.constants.bits(length?)?.try_into().ok(),
        Type::Struct(id) => Some(module.types[id].members.len() as u32),
        _ => None,
    }
}

/// The part of a `composite` that `index` selects, and its type, if it is known and in range.
pub(super) fn known_part(
    module: &Module,
    composite: TypeId,
    index: Value,
) -> Option<(u32, TypeId)> {
    let index = u32::try_from(known_bits(module, index)?).ok()?;
    let part = module.types.part(composite, index)?;
    (index < part_count(module, composite)?).then_some((index, part))
}

/// Whether it is a short vector of 32-bit numbers. Narrower ones may be there only to be stored, and
/// taking them apart would need a device feature.
pub(super) fn is_ordinary_vector(module: &Module, ty: TypeId) -> bool {
    matches!(module.types[ty], Type::Vector { component, count: ..=4 }
        if [TypeId::FLOAT, TypeId::INT, TypeId::UINT].contains(&component))
}

/// The type that a pointer instruction, such as a `Variable`, points to.
pub(super) fn pointee(module: &Module, pointer: TypeId) -> TypeId {
    module.types.pointee(pointer).expect("it is a pointer")
}
