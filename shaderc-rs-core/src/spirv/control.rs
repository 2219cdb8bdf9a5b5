//! Turns the markers of `If` and `Loop`, and exits, into branches.
//!
//! All is written in one pass. An operand that is known only later, such as a `Switch`'s labels or
//! the back edge of a loop's phi, is left blank and filled in then.

use ::spirv::Op as Spv;

use super::Writer;
use super::blocks::{Frame, add_edge, exit, following, innermost, values_of};
use super::functions::Body;
use crate::ir::{ConstantId, Function, Inst, Op, Operand};

/// The words of a phi with two edges, and where the second edge is in them.
const LOOP_PHI: usize = 7;
const BACK_EDGE: usize = 5;

impl Writer<'_> {
    /// Writes the marker or exit at `position`. Gives the last position that it has dealt with.
    pub(super) fn control(
        &mut self,
        function: &Function,
        body: &mut Body,
        position: usize,
    ) -> usize {
        let inst = &function.body.as_slice()[position];
        if let Op::If(_) = inst.op
            && let Some(end) = self.conditional_exit(function, body, position)
        {
            return end;
        }
        if body.in_header && !matches!(inst.op, Op::Continue) {
            self.end_header(function, body);
        }
        match inst.op {
            Op::If(control) => return self.open_if(function, body, position, control.bits()),
            Op::Else => return self.else_block(function, body, position),
            Op::Switch(control) => self.open_switch(function, body, position, control.bits()),
            Op::Case | Op::Default => return self.case(function, body, position),
            Op::Loop(_) => self.open_loop(function, body, position),
            Op::Continuing => {
                let next = innermost(body).next;
                self.join(function, body, next, position);
            }
            Op::End => {
                let end = innermost(body).end;
                body.frames.pop();
                self.join(function, body, end, position);
            }
            Op::Repeat => self.repeat(function, body, inst),
            Op::Return => {
                self.mark_origin(body, inst);
                match inst.operands.is_empty() {
                    true => body.code.emit(Spv::Return, &[]),
                    false => {
                        let result = self.nth(function, body, inst.operands, 0);
                        body.code.emit(Spv::ReturnValue, &[result]);
                    }
                }
            }
            _ => {
                if let Op::FallThrough = inst.op {
                    innermost(body).next.label = self.fresh_id();
                }
                let target = exit(function, body, inst, body.label);
                merge_loop_header(function, body);
                body.code.emit(Spv::Branch, &[target]);
            }
        }
        position
    }

    /// Writes `if (c) break;` or `if (c) continue;`, either way round, as one branch. Gives the
    /// position of its `End`.
    fn conditional_exit(
        &mut self,
        function: &Function,
        body: &mut Body,
        position: usize,
    ) -> Option<usize> {
        let insts = function.body.as_slice();
        let is_exit = |at: usize| matches!(insts[at].op, Op::ExitIf | Op::ExitLoop | Op::Continue);
        let first = following(function, position);
        if !is_exit(first) {
            return None;
        }
        let second = following(function, following(function, first));
        let (stay, leave) = if matches!(insts[first].op, Op::ExitIf) {
            (first, second)
        } else {
            (second, first)
        };
        if !is_exit(second)
            || !matches!(insts[stay].op, Op::ExitIf)
            || matches!(insts[leave].op, Op::ExitIf)
            || !insts[stay].operands.is_empty()
        {
            return None;
        }
        self.mark_origin(body, &insts[position]);
        let condition = self.nth(function, body, insts[position].operands, 0);
        let (away, on) = (exit(function, body, &insts[leave], body.label), self.bound);
        merge_loop_header(function, body);
        let [accept, reject] = if stay == first {
            [on, away]
        } else {
            [away, on]
        };
        body.code
            .emit(Spv::BranchConditional, &[condition, accept, reject]);
        self.start_block(body);
        Some(following(function, second))
    }

    fn open_if(
        &mut self,
        function: &Function,
        body: &mut Body,
        position: usize,
        control: u32,
    ) -> usize {
        let inst = &function.body.as_slice()[position];
        self.mark_origin(body, inst);
        let condition = self.nth(function, body, inst.operands, 0);
        let end = self.open(function, body, position);
        body.code.emit(Spv::SelectionMerge, &[end, control]);
        body.code.emit(Spv::BranchConditional, &[condition, 0, 0]);
        let blank = body.code.len - 1;
        innermost(body).blank = blank;
        self.arm(function, body, position, blank - 1, true)
    }

    fn else_block(&mut self, function: &Function, body: &mut Body, position: usize) -> usize {
        let Frame { blank, end, .. } = *innermost(body);
        // The two targets must differ.
        let may_skip = body.code.words[blank - 1] != end.label;
        self.arm(function, body, position, blank, may_skip)
    }

    fn open_loop(&mut self, function: &Function, body: &mut Body, position: usize) {
        let inst = &function.body.as_slice()[position];
        let before = body.label;
        body.code.emit(Spv::Branch, &[self.bound]);
        self.start_block(body);
        self.open(function, body, position);
        let (continuing, blank) = (self.fresh_id(), body.code.len);
        let frame = innermost(body);
        (frame.next.label, frame.blank) = (continuing, blank);
        for (index, param) in function.params_at(position + 1).enumerate() {
            let first = self.nth(function, body, values_of(function, inst), index);
            let [ty, id] = self.phi_ids(function, body, param);
            body.code.emit(Spv::Phi, &[ty, id, first, before, 0, 0]);
        }
        self.needs.loop_control(inst.op);
        body.in_header = true;
    }

    /// Ends a loop's header, because what comes next is not a branch that a header can have.
    pub(super) fn end_header(&mut self, function: &Function, body: &mut Body) {
        merge_loop_header(function, body);
        body.code.emit(Spv::Branch, &[self.bound]);
        self.start_block(body);
    }

    fn repeat(&mut self, function: &Function, body: &mut Body, inst: &Inst) {
        let Frame {
            opener,
            header,
            blank,
            end,
            ..
        } = *innermost(body);
        let params = function.params_at(opener.index() + 1).count();
        for index in 0..params {
            let edge = blank + index * LOOP_PHI + BACK_EDGE;
            body.code.words[edge] = self.nth(function, body, inst.operands, 1 + index);
            body.code.words[edge + 1] = body.label;
        }
        if function.operands[inst.operands][0] == Operand::constant(ConstantId::TRUE) {
            return body.code.emit(Spv::Branch, &[header]);
        }
        let condition = self.nth(function, body, inst.operands, 0);
        body.code
            .emit(Spv::BranchConditional, &[condition, header, end.label]);
        let results = inst
            .operands
            .part(1 + params, inst.operands.len() - 1 - params);
        if let Some(frame) = body.frames.last_mut() {
            add_edge(&mut body.edges, &mut frame.end, body.label, results);
        }
    }
}

/// Writes the `OpLoopMerge` that is due before the next branch, if one is.
fn merge_loop_header(function: &Function, body: &mut Body) {
    if !body.in_header {
        return;
    }
    body.in_header = false;
    let Frame {
        opener, next, end, ..
    } = *innermost(body);
    let inst = &function.body[opener];
    let Op::Loop(control) = inst.op else {
        unreachable!("only a loop has a header that waits");
    };
    let start = body.code.begin(&[end.label, next.label, control.bits()]);
    for operand in inst.operands {
        if let Operand::Literal(word) = function.operands[operand] {
            body.code.push(word);
        }
    }
    body.code.end(start, Spv::LoopMerge as u16);
}
