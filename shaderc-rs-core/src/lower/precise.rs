//! Spreads `precise` from stores and returns back to the arithmetic that they depend on.
//!
//! Marking too much is harmless, so a variable is taken as a whole and so is a function that is
//! called.

use ::spirv::Op as Spv;

use crate::arena::Arena;
use crate::hash::{Map, Set};
use crate::ir::{Flags, Function, FunctionId, Inst, InstId, Op, Value};

/// Marks what the instructions that are flagged depend on, and adds the functions to `called`.
pub(super) fn spread(function: &mut Function, called: &mut Vec<FunctionId>) {
    // What gives each variable its values. Under `None` are the exits, which give parameters
    // theirs.
    let mut writers: Map<Option<Value>, Vec<InstId>> = Map::default();
    let mut due = Vec::new();
    for id in function.body.ids() {
        let inst = &mut function.body[id];
        if inst.flags.has(Flags::PRECISE) {
            inst.flags = inst.flags.without(Flags::PRECISE);
            due.push(id);
        }
        let written = match inst.op {
            Op::Core(Spv::Store) => 1,
            Op::Call(_) => inst.operands.len(),
            Op::ExitIf => {
                writers.entry(None).or_default().push(id);
                0
            }
            _ => 0,
        };
        for pointer in function.operands_of(id)[..written]
            .iter()
            .filter_map(|operand| operand.as_value())
        {
            writers
                .entry(Some(root(function, pointer)))
                .or_default()
                .push(id);
        }
    }
    let mut is_seen = vec![false; function.body.len()];
    while let Some(id) = due.pop() {
        if std::mem::replace(&mut is_seen[id.index()], true) {
            continue;
        }
        let inst = &mut function.body[id];
        mark(inst, called);
        let op = inst.op;
        let mut values = function
            .operands_of(id)
            .iter()
            .filter_map(|operand| operand.as_value());
        let source = match op {
            Op::Core(Spv::Load) => values.next().map(|pointer| Some(root(function, pointer))),
            Op::Core(Spv::Store) => values.next().and(None),
            Op::Param(_) => Some(None),
            _ => None,
        };
        due.extend(
            source
                .and_then(|source| writers.remove(&source))
                .unwrap_or_default(),
        );
        for value in values {
            due.extend(writers.remove(&Some(value)).unwrap_or_default());
            if let Value::Local(inst) = value {
                due.push(inst);
            }
        }
    }
}

/// Marks all the arithmetic of these functions, and of those that they call.
pub(super) fn mark_wholly(functions: &mut Arena<Function>, mut due: Vec<FunctionId>) {
    let mut seen = Set::default();
    while let Some(id) = due.pop() {
        if seen.insert(id) {
            let body = &mut functions[id].body;
            for inst in body.ids() {
                mark(&mut body[inst], &mut due);
            }
        }
    }
}

fn mark(inst: &mut Inst, called: &mut Vec<FunctionId>) {
    match inst.op {
        Op::Call(callee) | Op::Function(callee) => called.push(callee),
        op if op.row().contracts => inst.flags = inst.flags.with(Flags::PRECISE),
        _ => {}
    }
}

/// The variable that a pointer leads into.
fn root(function: &Function, mut pointer: Value) -> Value {
    while let Value::Local(inst) = pointer
        && function.body[inst].op == Op::Core(Spv::AccessChain)
        && let Some(base) = function.operands_of(inst)[0].as_value()
    {
        pointer = base;
    }
    pointer
}
