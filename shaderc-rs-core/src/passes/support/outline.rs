//! How the markers and exits of a body belong together.

use super::{PerInst, TRUE, argument, has_any};
use crate::arena::{Arena, Id, List};
use crate::ir::{Function, InstId, Op, Operand};

pub(in crate::passes) struct Outline {
    links: PerInst<Link>,
}

#[derive(Clone, Copy)]
struct Link {
    /// For a marker, the next one of its construct, round to the opener. For an exit, the marker
    /// from which its target follows: the current one for `FallThrough`, else the opener.
    to: InstId,
    /// For an opener, its `End`.
    end: InstId,
}

/// One way to reach a marker, and the operands that go to its parameters.
#[derive(Clone, Copy)]
pub(in crate::passes) struct Edge {
    pub(in crate::passes) from: InstId,
    pub(in crate::passes) to: InstId,
    pub(in crate::passes) values: List<Operand>,
}

/// The innermost construct of each kind, and the marker that began the current block.
#[derive(Clone, Copy)]
struct Innermost {
    marker: InstId,
    construct: InstId,
    switch: InstId,
    looping: InstId,
}

impl Outline {
    pub(in crate::passes) fn new(function: &Function) -> Self {
        if !has_any(function, |inst| inst.op.opens()) {
            return Self {
                links: PerInst::UNFILLED,
            };
        }
        let none = Id::new(0);
        let mut links = PerInst::new(
            function,
            Link {
                to: none,
                end: none,
            },
        );
        let mut outer = Vec::new();
        let mut here = Innermost {
            marker: none,
            construct: none,
            switch: none,
            looping: none,
        };
        for id in function.body.ids() {
            match function.body[id].op {
                op @ (Op::If(_) | Op::Switch(_) | Op::Loop(_)) => {
                    outer.push(here);
                    (here.marker, here.construct) = (id, id);
                    match op {
                        Op::Switch(_) => here.switch = id,
                        Op::Loop(_) => here.looping = id,
                        _ => {}
                    }
                }
                Op::Else | Op::Case | Op::Default | Op::Continuing => {
                    links[here.marker].to = id;
                    here.marker = id;
                }
                Op::End => {
                    (links[here.marker].to, links[id].to) = (id, here.construct);
                    links[here.construct].end = id;
                    here = outer.pop().expect("constructs are balanced");
                }
                Op::FallThrough => links[id].to = here.marker,
                Op::ExitIf | Op::Repeat => links[id].to = here.construct,
                Op::ExitSwitch => links[id].to = here.switch,
                Op::ExitLoop | Op::Continue => links[id].to = here.looping,
                _ => {}
            }
        }
        Self { links }
    }

    /// Whether the body is one block.
    #[inline(always)]
    pub(in crate::passes) fn is_flat(&self) -> bool {
        !self.links.is_filled()
    }

    /// The marker that closes the block which `marker` begins.
    #[inline(always)]
    pub(in crate::passes) fn next(&self, marker: InstId) -> InstId {
        self.links[marker].to
    }

    /// The opener of the construct that an `End` closes, or that an exit other than `FallThrough`
    /// belongs to.
    #[inline(always)]
    pub(in crate::passes) fn opener(&self, id: InstId) -> InstId {
        self.links[id].to
    }

    #[inline(always)]
    pub(in crate::passes) fn end(&self, opener: InstId) -> InstId {
        self.links[opener].end
    }

    /// The markers between an opener and its `End`.
    pub(in crate::passes) fn dividers(&self, opener: InstId) -> impl Iterator<Item = InstId> {
        let markers =
            std::iter::successors(Some(self.next(opener)), |&marker| Some(self.next(marker)));
        markers.take_while(move |&marker| marker != self.end(opener))
    }

    /// The operands of an instruction that do not go to parameters.
    #[inline]
    pub(in crate::passes) fn own_operands(&self, function: &Function, id: InstId) -> List<Operand> {
        let inst = function.body[id];
        match inst.op {
            Op::Repeat => inst.operands.part(0, 1),
            Op::Loop(_) | Op::Case | Op::Default => inst
                .operands
                .part(0, inst.operands.len() - own_values(function, id).len()),
            Op::ExitIf | Op::ExitSwitch | Op::ExitLoop | Op::FallThrough | Op::Continue => {
                List::EMPTY
            }
            _ => inst.operands,
        }
    }

    /// The edges that start at an instruction, in the order of their operands. A `Loop`, a `Case`
    /// and a `Default` have one to themselves. Only a `Repeat` has two.
    #[inline]
    pub(in crate::passes) fn edges(&self, function: &Function, from: InstId) -> [Option<Edge>; 2] {
        match function.body[from].op {
            Op::Core(_) | Op::Glsl(_) | Op::Nop | Op::Return => [None, None],
            _ if self.is_flat() => [None, None],
            _ => self.edges_of_marker_or_exit(function, from),
        }
    }

    fn edges_of_marker_or_exit(&self, function: &Function, from: InstId) -> [Option<Edge>; 2] {
        let inst = function.body[from];
        let (all, link) = (inst.operands, self.links[from].to);
        let edge = |to, values| Some(Edge { from, to, values });
        match inst.op {
            Op::ExitIf | Op::ExitSwitch | Op::ExitLoop => [edge(self.end(link), all), None],
            Op::FallThrough | Op::Continue => [edge(self.next(link), all), None],
            Op::Loop(_) | Op::Case | Op::Default => [edge(from, own_values(function, from)), None],
            Op::Repeat => {
                let count = own_values(function, link).len();
                let ends = argument(function, inst, 0) != TRUE;
                let rest = all.part(1 + count, all.len() - 1 - count);
                [
                    edge(link, all.part(1, count)),
                    edge(self.end(link), rest).filter(|_| ends),
                ]
            }
            _ => [None, None],
        }
    }
}

/// The operands of a marker that follow its literals.
fn own_values(function: &Function, marker: InstId) -> List<Operand> {
    let all = function.body[marker].operands;
    let is_literal = |operand: &&Operand| matches!(operand, Operand::Literal(_));
    let literals = function.operands[all].iter().take_while(is_literal).count();
    all.part(literals, all.len() - literals)
}

/// Edges, listed by the marker that they reach.
pub(in crate::passes) struct Arrivals {
    latest: PerInst<Option<Id<Arrival>>>,
    all: Arena<Arrival>,
}

struct Arrival {
    edge: Edge,
    earlier: Option<Id<Arrival>>,
}

impl Arrivals {
    pub(in crate::passes) fn none(function: &Function, outline: &Outline) -> Self {
        Self {
            latest: match outline.is_flat() {
                true => PerInst::UNFILLED,
                false => PerInst::new(function, None),
            },
            all: Arena::default(),
        }
    }

    pub(in crate::passes) fn all(function: &Function, outline: &Outline) -> Self {
        let mut arrivals = Self::none(function, outline);
        if !outline.is_flat() {
            for id in function.body.ids() {
                if let edges @ [Some(_), _] = outline.edges(function, id) {
                    arrivals.add(edges);
                }
            }
        }
        arrivals
    }

    #[inline]
    pub(in crate::passes) fn add(&mut self, edges: [Option<Edge>; 2]) {
        let mut rest = edges.as_slice();
        while let [Some(edge), others @ ..] = rest {
            let earlier = self.latest[edge.to];
            self.latest[edge.to] = Some(self.all.push(Arrival {
                edge: *edge,
                earlier,
            }));
            rest = others;
        }
    }

    /// The latest first.
    pub(in crate::passes) fn at(&self, marker: InstId) -> impl Iterator<Item = Edge> {
        let latest = self.latest.is_filled().then(|| self.latest[marker]);
        std::iter::successors(latest.flatten(), |&id| self.all[id].earlier)
            .map(|id| self.all[id].edge)
    }
}
