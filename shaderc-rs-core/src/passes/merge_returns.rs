//! Gives a function a single `Return`, at its end.
//!
//! An inlined body cannot return, and SPIR-V has no jump out of several constructs at once. So the
//! body goes into a block that can be broken out of. A return inside a loop or switch sets a flag
//! and leaves that construct, and the code after it tests the flag and leaves the next.
//!
//! Needs: nothing.
//! Leaves: no `Unreachable`; the result and the flag in variables, for `promote_locals`.

use ::spirv::Op as Spv;

use super::support::{Context, FALSE, Outline, Rewriter, TRUE, params_of, undefined};
use crate::ir::{Function, InstId, Op, TypeId, Value};
use crate::source::Symbol;

/// A loop or switch that is open.
struct Breakable {
    opener: InstId,
    is_loop: bool,
    /// The innermost loop that is or holds it, by its place on the stack.
    innermost_loop: Option<usize>,
    /// Whether a return leaves through its `End`.
    is_left: bool,
}

struct Merger<'a, 'm> {
    out: Rewriter<'a, 'm>,
    outline: Outline,
    open: Vec<Breakable>,
    result: Option<Value>,
    returned: Value,
}

pub(super) fn run(context: &mut Context, function: &mut Function) {
    let leaves = |op: Op| matches!(op, Op::Return | Op::Core(Spv::Unreachable));
    let mut insts = function
        .body
        .as_slice()
        .iter()
        .rev()
        .filter(|inst| inst.op != Op::Nop);
    if insts.next().is_some_and(|last| last.op == Op::Return) && !insts.any(|inst| leaves(inst.op))
    {
        return;
    }
    let mut out = Rewriter::new(context.module, function);
    let start = out.copy_params();
    let result =
        (function.result != TypeId::VOID).then(|| out.variable(Symbol::EMPTY, function.result));
    let returned = out.variable(Symbol::EMPTY, TypeId::BOOL);
    out.store(returned, FALSE);
    out.open_breakable_block();

    let outline = Outline::new(function);
    let mut merger = Merger {
        out,
        outline,
        open: Vec::new(),
        result,
        returned,
    };
    let mut must_test_flag = false;
    for id in function.body.since(start) {
        let op = merger.out.visit(id).op;
        if must_test_flag && !matches!(op, Op::Param(_) | Op::Nop) {
            must_test_flag = false;
            let (exit, values) = merger.way_out();
            let returned = merger.out.load(returned);
            merger.out.exit_if(returned, exit, &values);
        }
        match leaves(op) {
            true => merger.leave(id),
            false => must_test_flag |= merger.copy(id),
        }
    }

    let mut out = merger.out;
    out.statement(Op::End, &[]);
    let result = result.map(|result| out.load(result));
    out.statement(Op::Return, result.as_slice());
    *function = out.new;
}

impl Merger<'_, '_> {
    /// Returns whether the instruction ends a construct that a return leaves.
    fn copy(&mut self, id: InstId) -> bool {
        self.out.copy(id);
        match self.out.visit(id).op {
            op @ (Op::Loop(_) | Op::Switch(_)) => {
                let is_loop = matches!(op, Op::Loop(_));
                let outer_loop = self.open.last().and_then(|outer| outer.innermost_loop);
                let innermost_loop = if is_loop {
                    Some(self.open.len())
                } else {
                    outer_loop
                };
                self.open.push(Breakable {
                    opener: id,
                    is_loop,
                    innermost_loop,
                    is_left: false,
                });
                false
            }
            Op::End => {
                let closed = self
                    .open
                    .pop_if(|open| open.opener == self.outline.opener(id));
                closed.is_some_and(|closed| closed.is_left)
            }
            _ => false,
        }
    }

    fn leave(&mut self, id: InstId) {
        let inst = self.out.visit(id);
        if let (Some(result), Op::Return) = (self.result, inst.op) {
            self.out.store(result, self.out.argument(inst, 0));
        }
        if !self.open.is_empty() {
            self.out.store(self.returned, TRUE);
        }
        let (exit, values) = self.way_out();
        self.out.statement(exit, &values);
    }

    /// The exit that gets furthest out from here, and values for it to carry.
    fn way_out(&mut self) -> (Op, Vec<Value>) {
        let Some(innermost) = self.open.last() else {
            return (Op::ExitSwitch, Vec::new());
        };
        let depth = innermost.innermost_loop.unwrap_or(self.open.len() - 1);
        let left = &mut self.open[depth];
        left.is_left = true;
        let function = self.out.old.function;
        let params = params_of(function, self.outline.end(left.opener));
        let values = params.map(|param| undefined(self.out.module, function.body[param].ty));
        (
            if left.is_loop {
                Op::ExitLoop
            } else {
                Op::ExitSwitch
            },
            values.collect(),
        )
    }
}
