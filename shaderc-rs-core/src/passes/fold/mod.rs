//! Replaces what can be known now with its value, what was computed before with that, and the rest
//! with something simpler.
//!
//! It is one walk, so that each finding feeds the next: constants decide branches, a branch that
//! goes makes constants of its parameters, and operands that are shared make identities. No rule
//! changes a floating-point result, not even for NaN or a zero's sign, so `precise` needs no
//! exception.
//!
//! Needs: locals are promoted, to be of much use.
//! Leaves: unused values and parameters, for `dead_code`. It says so if another run would find more,
//! since what a loop's later rounds bring is known only at its end.

mod algebra;
mod composites;
mod constants;
mod control;
mod sharing;

use super::support::{Context, Editor, Effect, Outline, is_plain_access};
use crate::ir::{Function, Inst, InstId, Op, Operand, Value};
pub(super) use constants::{evaluate, is_defined_with};
use control::Control;
use sharing::Sharing;

/// How many rules may be applied to one instruction in a row.
const MAX_STEPS: usize = 4;

/// What an instruction can be instead.
enum Simpler {
    Value(Value),
    Operation(::spirv::Op, Vec<Operand>),
}

pub(super) fn run(context: &mut Context, function: &mut Function) -> bool {
    let outline = Outline::new(function);
    let mut control = Control::new(function, &outline);
    let mut sharing = Sharing::new(&context.regions, function);
    let mut editor = Editor::new(context.module, function);
    for id in editor.function.body.ids() {
        let inst = editor.visit(id);
        match inst.op {
            Op::Nop | Op::Param(_) | Op::Variable(_) => {}
            op if op.opens() || op.divides() => {
                control.visit(&mut editor, id, inst);
                if !matches!(editor.function.body[id].op, Op::Nop) {
                    sharing.enter(editor.function, &outline, id);
                }
            }
            op if op.is_terminator() || matches!(op, Op::End) => {
                control.visit(&mut editor, id, inst)
            }
            _ if is_plain_access(editor.function, inst) => sharing.access(&mut editor, id, inst),
            _ => match context.calls.effect(inst) {
                Effect::Trivial | Effect::Pure => {
                    if let Some(simplest) = simplify(&mut editor, id) {
                        sharing.computation(&mut editor, id, simplest);
                    }
                }
                Effect::Observes => {}
                Effect::Any => sharing.forget_memory(id),
            },
        }
    }
    context.is_unsettled = control.is_unsettled;
    editor.changed
}

/// Returns what is left of the instruction, if it still computes something.
fn simplify(editor: &mut Editor, id: InstId) -> Option<Inst> {
    if editor.is_pinned(id) {
        return None;
    }
    for _ in 0..MAX_STEPS {
        let inst = editor.function.body[id];
        let operands = &editor.function.operands[inst.operands];
        let simpler = evaluate(editor.module, inst.op, inst.ty, operands)
            .map(|constant| Simpler::Value(Value::Constant(constant)))
            .or_else(|| composites::simplify(editor.module, editor.function, inst))
            .or_else(|| algebra::simplify(editor.module, editor.function, inst));
        match simpler {
            Some(Simpler::Value(value)) => {
                editor.replace(id, value);
                break;
            }
            Some(Simpler::Operation(op, new))
                if inst.op != Op::Core(op) || new != editor.function.operands[inst.operands] =>
            {
                editor.alter(id, Op::Core(op), &new);
            }
            _ => break,
        }
    }
    Some(editor.function.body[id]).filter(|inst| !matches!(inst.op, Op::Nop))
}
