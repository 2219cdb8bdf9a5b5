//! Spreads `precise` back to the arithmetic that a qualified value is made from.
//!
//! Needs: the stores that lowering made.
//! Leaves: the flag on floating-point arithmetic only.

use super::flow::{Direction, Flow, Rule};
use crate::ir::{Flags, Inst, Module, Value};

const RULE: Rule = Rule {
    direction: Direction::Backward,
    carries: |_, _| true,
    passes: |_, _, _| true,
    stays_in: |_| true,
};

pub(in crate::passes) fn run(module: &mut Module) {
    let mut flow = Flow::new(module, &RULE);
    flow.follow_marked(module, Flags::PRECISE, |_, _, _| true);
    for &function in &flow.functions {
        let body = &mut module.functions[function].body;
        for id in body.ids() {
            mark(&mut body[id], flow.has_reached(function, Value::Local(id)));
        }
    }
}

fn mark(inst: &mut Inst, is_precise: bool) {
    inst.flags = match is_precise && inst.op.row().contracts {
        true => inst.flags.with(Flags::PRECISE),
        false => inst.flags.without(Flags::PRECISE),
    };
}
