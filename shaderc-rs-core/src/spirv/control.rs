//! Turns markers into blocks, exits into branches, and parameters into phis.
//!
//! All is written in one pass. An operand that is known only later, such as a `Switch`'s labels or
//! the back edge of a loop's phi, is left blank and filled in then.

use ::spirv::Op as Spv;

use super::constants::sign_extended;
use super::functions::Body;
use super::{Word, Writer, messages};
use crate::arena::List;
use crate::ir::{ConstantId, Function, Inst, InstId, Op, Operand, Type};

/// A construct whose `End` is still to come.
pub(super) struct Frame {
    opener: InstId,
    header: Word,
    /// The block at the next marker, and the one at the `End`.
    next: Join,
    end: Join,
    /// Where the operands left blank are: an `If`'s second target, a `Switch`'s default and then
    /// its cases, a `Loop`'s first phi.
    blank: usize,
    /// A `Switch`'s next case.
    case: usize,
}

/// A block that exits lead to.
#[derive(Clone, Copy)]
struct Join {
    label: Word,
    /// The last of the edges that bring it values.
    last_edge: Option<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    from: Word,
    values: List<Operand>,
    previous: Option<usize>,
}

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
        if body.in_header && inst.op != Op::Continue {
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
                if inst.op == Op::FallThrough {
                    innermost(body).next.label = self.fresh_id();
                }
                let target = exit(function, body, inst, body.label);
                merge_loop_header(function, body);
                body.code.emit(Spv::Branch, &[target]);
            }
        }
        position
    }

    fn nth(
        &mut self,
        function: &Function,
        body: &mut Body,
        values: List<Operand>,
        index: usize,
    ) -> Word {
        match function.operands[values][index] {
            Operand::Value(value) => self.value(function, body, value),
            _ => unreachable!("a literal where a value belongs"),
        }
    }

    fn open(&mut self, function: &Function, body: &mut Body, position: usize) -> Word {
        let opener = InstId::new(position);
        let [next, end] = [0, self.fresh_id()].map(|label| Join {
            label,
            last_edge: None,
        });
        body.frames.push(Frame {
            opener,
            header: body.label,
            next,
            end,
            blank: 0,
            case: 0,
        });
        self.check_limit(
            body.frames.len(),
            messages::NESTING,
            function.body[opener].span,
        );
        end.label
    }

    fn start_block(&mut self, body: &mut Body) -> Word {
        body.label = self.fresh_id();
        body.code.emit(Spv::Label, &[body.label]);
        body.label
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
        let (stay, leave) = if insts[first].op == Op::ExitIf {
            (first, second)
        } else {
            (second, first)
        };
        if !is_exit(second)
            || insts[stay].op != Op::ExitIf
            || insts[leave].op == Op::ExitIf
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
        let blank = body.code.len() - 1;
        innermost(body).blank = blank;
        self.arm(function, body, position, blank - 1, true)
    }

    fn else_block(&mut self, function: &Function, body: &mut Body, position: usize) -> usize {
        let Frame { blank, end, .. } = *innermost(body);
        // The two targets must differ.
        let may_skip = body.code.words[blank - 1] != end.label;
        self.arm(function, body, position, blank, may_skip)
    }

    /// Starts the block after the marker at `position`, and fills in its label at `blank`. If the
    /// block only leaves its construct, the header goes straight to the `End` instead.
    fn arm(
        &mut self,
        function: &Function,
        body: &mut Body,
        position: usize,
        blank: usize,
        may_skip: bool,
    ) -> usize {
        let first = following(function, position);
        let inst = &function.body.as_slice()[first];
        let frame = innermost(body);
        let way_out = if matches!(function.body[frame.opener].op, Op::If(_)) {
            Op::ExitIf
        } else {
            Op::ExitSwitch
        };
        if may_skip && inst.op == way_out {
            let header = frame.header;
            body.code.words[blank] = exit(function, body, inst, header);
            return first;
        }
        body.code.words[blank] = self.start_block(body);
        position
    }

    fn open_switch(&mut self, function: &Function, body: &mut Body, position: usize, control: u32) {
        let insts = function.body.as_slice();
        self.mark_origin(body, &insts[position]);
        let selector = self.nth(function, body, insts[position].operands, 0);
        let end = self.open(function, body, position);
        body.code.emit(Spv::SelectionMerge, &[end, control]);
        let width = self.label_width(function, InstId::new(position));
        let (mut depth, mut literals) = (0, 0);
        for inst in &insts[position + 1..] {
            match inst.op {
                Op::End if depth == 0 => break,
                Op::End => depth -= 1,
                Op::Case | Op::Default if depth == 0 => literals += literal_count(function, inst),
                op => depth += op.opens() as u32,
            }
        }
        let cases = literals / width;
        self.check_limit(cases, messages::CASES, insts[position].span);
        body.words.clear();
        body.words.resize(2 + literals + cases, 0);
        body.words[0] = selector;
        let blank = body.code.len() + 2;
        body.code.emit(Spv::Switch, &body.words);
        let frame = innermost(body);
        (frame.blank, frame.case) = (blank, blank + 1);
    }

    fn selector_type(&self, function: &Function, switch: InstId) -> Option<Type> {
        let selector = function.operands_of(switch)[0].as_value()?;
        Some(self.module.types[self.module.type_of(function, selector)])
    }

    /// How many words each label of a `Switch` has.
    fn label_width(&self, function: &Function, switch: InstId) -> usize {
        if let Some(Type::Int { bits: 64, .. }) = self.selector_type(function, switch) {
            2
        } else {
            1
        }
    }

    fn case(&mut self, function: &Function, body: &mut Body, position: usize) -> usize {
        let inst = &function.body.as_slice()[position];
        let Frame {
            opener,
            header,
            mut next,
            blank,
            mut case,
            ..
        } = *innermost(body);
        if inst.op == Op::Default && inst.operands.is_empty() && next.label == 0 {
            return self.arm(function, body, position, blank, true);
        }
        if next.label == 0 {
            next.label = self.fresh_id();
        }
        if inst.op == Op::Default {
            body.code.words[blank] = next.label;
        }
        let (literals, width) = (
            literal_count(function, inst),
            self.label_width(function, opener),
        );
        for (index, operand) in function.operands[inst.operands][..literals]
            .iter()
            .enumerate()
        {
            let [_, word] = operand.key();
            body.code.words[case] = match self.selector_type(function, opener) {
                Some(Type::Int {
                    bits: bits @ ..32,
                    signed: true,
                }) => sign_extended(word, bits),
                _ => word,
            };
            case += 1;
            if index % width == width - 1 {
                body.code.words[case] = next.label;
                case += 1;
            }
        }
        add_edge(
            &mut body.edges,
            &mut next,
            header,
            values_of(function, inst),
        );
        let frame = innermost(body);
        (frame.case, frame.next) = (
            case,
            Join {
                label: 0,
                last_edge: None,
            },
        );
        self.join(function, body, next, position);
        position
    }

    fn open_loop(&mut self, function: &Function, body: &mut Body, position: usize) {
        let inst = &function.body.as_slice()[position];
        let before = body.label;
        body.code.emit(Spv::Branch, &[self.bound]);
        self.start_block(body);
        self.open(function, body, position);
        let (continuing, blank) = (self.fresh_id(), body.code.len());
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

    /// Starts the block of the marker at `position`, with a phi for each parameter that needs one.
    fn join(&mut self, function: &Function, body: &mut Body, join: Join, position: usize) {
        body.label = join.label;
        body.code.emit(Spv::Label, &[join.label]);
        if !matches!(
            function.body.as_slice()[following(function, position)].op,
            Op::Param(_)
        ) {
            return;
        }
        let mut words = Vec::new();
        for (index, param) in function.params_at(position + 1).enumerate() {
            words.clear();
            words.extend_from_slice(&[0, 0]);
            let mut next = join.last_edge;
            while let Some(at) = next {
                let Edge {
                    from,
                    values,
                    previous,
                } = body.edges[at];
                words.extend_from_slice(&[self.nth(function, body, values, index), from]);
                next = previous;
            }
            if let [_, _, first, ..] = words[..]
                && words[2..].iter().step_by(2).all(|&value| value == first)
            {
                body.ids[param.index()] = first;
                continue;
            }
            [words[0], words[1]] = self.phi_ids(function, body, param);
            self.check_limit(words.len(), messages::OPERANDS, self.needs.span);
            body.code.emit(
                if words.len() == 2 {
                    Spv::Undef
                } else {
                    Spv::Phi
                },
                &words,
            );
        }
    }

    /// The type and a new id for a parameter.
    fn phi_ids(&mut self, function: &Function, body: &mut Body, param: InstId) -> [Word; 2] {
        let (ty, id) = (function.body[param].ty, self.fresh_id());
        body.ids[param.index()] = id;
        self.mark_flags(id, function.body[param].flags);
        let words = [self.ty(ty), id];
        self.needs.computes_with(ty);
        words
    }
}

fn innermost(body: &mut Body) -> &mut Frame {
    body.frames.last_mut().expect("markers are balanced")
}

/// The position of the next instruction that is not a `Nop`.
fn following(function: &Function, mut position: usize) -> usize {
    position += 1;
    while matches!(function.body.as_slice()[position].op, Op::Nop) {
        position += 1;
    }
    position
}

fn literal_count(function: &Function, marker: &Inst) -> usize {
    let operands = function.operands[marker.operands].iter();
    operands
        .take_while(|operand| matches!(operand, Operand::Literal(_)))
        .count()
}

fn values_of(function: &Function, marker: &Inst) -> List<Operand> {
    let literals = literal_count(function, marker);
    marker
        .operands
        .part(literals, marker.operands.len() - literals)
}

fn add_edge(edges: &mut Vec<Edge>, join: &mut Join, from: Word, values: List<Operand>) {
    if !values.is_empty() {
        edges.push(Edge {
            from,
            values,
            previous: join.last_edge,
        });
        join.last_edge = Some(edges.len() - 1);
    }
}

/// Notes the values that an exit brings from the block `from`, and gives the label it leads to.
fn exit(function: &Function, body: &mut Body, inst: &Inst, from: Word) -> Word {
    let is_target = |frame: &&mut Frame| match inst.op {
        Op::ExitSwitch => matches!(function.body[frame.opener].op, Op::Switch(_)),
        Op::ExitLoop | Op::Continue => matches!(function.body[frame.opener].op, Op::Loop(_)),
        _ => true,
    };
    let frame = body
        .frames
        .iter_mut()
        .rev()
        .find(is_target)
        .expect("an exit has its construct");
    let join = match inst.op {
        Op::Continue | Op::FallThrough => &mut frame.next,
        _ => &mut frame.end,
    };
    add_edge(&mut body.edges, join, from, inst.operands);
    join.label
}

/// Writes the `OpLoopMerge` that is due before the next branch, if one is.
fn merge_loop_header(function: &Function, body: &mut Body) {
    if !std::mem::take(&mut body.in_header) {
        return;
    }
    let Frame {
        opener, next, end, ..
    } = *innermost(body);
    let inst = &function.body[opener];
    let Op::Loop(control) = inst.op else {
        unreachable!("only a loop has a header that waits");
    };
    body.words.clear();
    body.words
        .extend_from_slice(&[end.label, next.label, control.bits()]);
    let literals = &function.operands[inst.operands][..literal_count(function, inst)];
    body.words
        .extend(literals.iter().map(|literal| literal.key()[1]));
    body.code.emit(Spv::LoopMerge, &body.words);
}
