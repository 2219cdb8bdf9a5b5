//! Replaces what can be known now with its value, and the rest with something simpler.
//!
//! It is one walk, so that each finding feeds the next: constants decide branches, and a branch
//! that goes makes constants of its parameters. No rule changes a floating-point result, not even
//! for NaN or a zero's sign, so `precise` needs no exception.
//!
//! Needs: locals are promoted, to be of much use.
//! Leaves: unused values and parameters, for `dead_code`. Another run may find more, since what a
//! loop's later rounds bring is known only at its end.

mod algebra;
mod composites;
mod constants;
mod control;

use super::support::{Context, Editor, Effect, effect};
use crate::ir::{Function, Inst, InstId, Op, Operand, Value};
pub(super) use constants::{evaluate, is_defined_with};
use control::Control;

/// What an instruction can be instead.
enum Simpler {
    Value(Value),
    Operation(::spirv::Op, Vec<Operand>),
}

pub(super) fn run(context: &mut Context, function: &mut Function) -> bool {
    let mut control = Control::new(function);
    let mut editor = Editor::new(context.module, function);
    for id in editor.function.body.ids() {
        let inst = editor.visit(id);
        match inst.op {
            Op::Nop | Op::Param(_) | Op::Variable(_) => {}
            _ if matches!(effect(inst), Effect::Trivial | Effect::Pure) => {
                simplify(&mut editor, id, inst)
            }
            _ => control.visit(&mut editor, id, inst),
        }
    }
    editor.changed
}

fn simplify(editor: &mut Editor, id: InstId, inst: Inst) {
    if editor.is_pinned(id) {
        return;
    }
    let operands = &editor.function.operands[inst.operands];
    let simpler = evaluate(editor.module, inst.op, inst.ty, operands)
        .map(|constant| Simpler::Value(Value::Constant(constant)))
        .or_else(|| composites::simplify(editor.module, editor.function, inst))
        .or_else(|| algebra::simplify(editor.module, editor.function, inst));
    match simpler {
        Some(Simpler::Value(value)) => editor.replace(id, value),
        Some(Simpler::Operation(op, new)) if inst.op != Op::Core(op) || new != operands => {
            editor.alter(id, Op::Core(op), &new);
        }
        _ => {}
    }
}
