//! Keeps the open constructs, starts their blocks, and turns parameters into phis.

use ::spirv::Op as Spv;

use super::functions::Body;
use super::{Word, Writer, messages};
use crate::arena::List;
use crate::ir::{Function, Inst, InstId, Op, Operand};

/// A construct whose `End` is still to come.
pub(super) struct Frame {
    pub(super) opener: InstId,
    pub(super) header: Word,
    /// The block at the next marker, and the one at the `End`.
    pub(super) next: Join,
    pub(super) end: Join,
    /// Where the operands left blank are: an `If`'s second target, a `Switch`'s default and then
    /// its cases, a `Loop`'s first phi.
    pub(super) blank: usize,
    /// A `Switch`'s next case.
    pub(super) case: usize,
}

/// A block that exits lead to.
#[derive(Clone, Copy)]
pub(super) struct Join {
    pub(super) label: Word,
    /// The last of the edges that bring it values.
    last_edge: Option<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    from: Word,
    values: List<Operand>,
    previous: Option<usize>,
}

impl Join {
    pub(super) fn at(label: Word) -> Self {
        Self {
            label,
            last_edge: None,
        }
    }
}

impl Writer<'_> {
    pub(super) fn nth(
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

    pub(super) fn open(&mut self, function: &Function, body: &mut Body, position: usize) -> Word {
        let opener = InstId::new(position);
        let (next, end) = (Join::at(0), Join::at(self.fresh_id()));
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

    pub(super) fn start_block(&mut self, body: &mut Body) -> Word {
        body.label = self.fresh_id();
        body.code.emit(Spv::Label, &[body.label]);
        body.label
    }

    /// Starts the block after the marker at `position`, and fills in its label at `blank`. If the
    /// block only leaves its construct, the header goes straight to the `End` instead.
    pub(super) fn arm(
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
        let leaves = matches!(
            (function.body[frame.opener].op, inst.op),
            (Op::If(_), Op::ExitIf) | (Op::Switch(_), Op::ExitSwitch)
        );
        if may_skip && leaves {
            let header = frame.header;
            body.code.words[blank] = exit(function, body, inst, header);
            return first;
        }
        body.code.words[blank] = self.start_block(body);
        position
    }

    /// Starts the block of the marker at `position`, with a phi for each parameter that needs one.
    pub(super) fn join(
        &mut self,
        function: &Function,
        body: &mut Body,
        join: Join,
        position: usize,
    ) {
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
    pub(super) fn phi_ids(
        &mut self,
        function: &Function,
        body: &mut Body,
        param: InstId,
    ) -> [Word; 2] {
        let (ty, id) = (function.body[param].ty, self.fresh_id());
        body.ids[param.index()] = id;
        self.mark_flags(id, function.body[param].flags);
        let words = [self.ty(ty), id];
        self.needs.computes_with(ty);
        words
    }
}

pub(super) fn innermost(body: &mut Body) -> &mut Frame {
    match body.frames.as_mut_slice() {
        [.., frame] => frame,
        [] => unreachable!("markers are balanced"),
    }
}

/// The position of the next instruction that is not a `Nop`.
pub(super) fn following(function: &Function, mut position: usize) -> usize {
    position += 1;
    while matches!(function.body.as_slice()[position].op, Op::Nop) {
        position += 1;
    }
    position
}

pub(super) fn literal_count(function: &Function, marker: &Inst) -> usize {
    let operands = function.operands[marker.operands].iter();
    operands
        .take_while(|operand| matches!(operand, Operand::Literal(_)))
        .count()
}

pub(super) fn values_of(function: &Function, marker: &Inst) -> List<Operand> {
    let literals = literal_count(function, marker);
    marker
        .operands
        .part(literals, marker.operands.len() - literals)
}

pub(super) fn add_edge(edges: &mut Vec<Edge>, join: &mut Join, from: Word, values: List<Operand>) {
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
pub(super) fn exit(function: &Function, body: &mut Body, inst: &Inst, from: Word) -> Word {
    let mut frames = body.frames.as_mut_slice();
    let frame = loop {
        let [outer @ .., frame] = frames else {
            unreachable!("an exit has its construct");
        };
        match (inst.op, function.body[frame.opener].op) {
            (Op::ExitIf | Op::FallThrough, _)
            | (Op::ExitSwitch, Op::Switch(_))
            | (Op::ExitLoop | Op::Continue, Op::Loop(_)) => break frame,
            _ => frames = outer,
        }
    };
    let join = match inst.op {
        Op::Continue | Op::FallThrough => &mut frame.next,
        _ => &mut frame.end,
    };
    add_edge(&mut body.edges, join, from, inst.operands);
    join.label
}
