//! Looks for a path from a node to a source of variation.

use super::graph::{CallId, Cause, Graph, Node, NodeId, Parts, UNIFORM};
use crate::arena::{Arena, Id};
use crate::hash::Map;
use crate::source::Span;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rules {
    Native,
    /// As `Native`, but what is marked `NonUniform` is in order.
    Unmarked,
    Wgsl,
}

/// The stations of a path. What it did not pass is [`Span::NONE`].
pub(super) struct Trail {
    /// The first call that it left a function through.
    pub(super) call: Span,
    /// The first condition.
    pub(super) condition: Span,
    pub(super) source: Span,
    pub(super) cause: Cause,
}

/// A call that the search has entered, and the one around that. Outside all, any call will do.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Frame(CallId, Option<Id<Frame>>);

#[derive(Clone, Copy)]
struct Step {
    node: NodeId,
    frame: Option<Id<Frame>>,
    parts: Parts,
    heeds_marks: bool,
    /// The step before, by its position.
    from: usize,
    /// The call that it left a function through.
    call: Span,
}

pub(super) struct Search<'a> {
    graph: &'a Graph,
    rules: Rules,
    frames: Arena<Frame>,
    frame_ids: Map<Frame, Id<Frame>>,
    /// The parts that have been looked at. They are uniform once a search has failed.
    seen: Map<(NodeId, Option<Id<Frame>>, bool), Parts>,
    steps: Vec<Step>,
    /// How many more steps all searches may take: calls within calls can multiply them.
    budget: usize,
}

impl<'a> Search<'a> {
    pub(super) fn new(graph: &'a Graph, rules: Rules) -> Self {
        Self {
            graph,
            rules,
            frames: Arena::default(),
            frame_ids: Map::default(),
            seen: Map::default(),
            steps: Vec::new(),
            budget: graph.nodes.len() * 16 + 10_000,
        }
    }

    /// Breadth first, so that the nearest cause is the one shown.
    pub(super) fn from(&mut self, node: NodeId) -> Option<Trail> {
        self.steps.clear();
        self.visit(Step {
            node,
            frame: None,
            parts: Parts::MAX,
            heeds_marks: self.rules == Rules::Unmarked,
            from: 0,
            call: Span::NONE,
        });
        let mut next = 0;
        while let Some(&step) = self.steps.get(next) {
            if let Node::Source(cause, span) = self.graph.nodes[step.node] {
                self.seen.clear();
                return Some(self.trail(next, cause, span));
            }
            self.follow(Step {
                from: next,
                call: Span::NONE,
                ..step
            });
            next += 1;
        }
        None
    }

    fn visit(&mut self, step: Step) {
        if step.node == UNIFORM || self.budget == 0 {
            return;
        }
        let seen = self.seen.entry((step.node, step.frame, step.heeds_marks));
        let seen = seen.or_default();
        if step.parts & !*seen != 0 {
            *seen |= step.parts;
            self.budget -= 1;
            self.steps.push(step);
        }
    }

    fn follow(&mut self, mut step: Step) {
        let graph = self.graph;
        (step.node, step.parts) = match graph.nodes[step.node] {
            Node::Carried(first, None) => (first, step.parts),
            Node::Either(first, second) | Node::Carried(first, Some(second)) => {
                self.visit(Step {
                    node: first,
                    ..step
                });
                (second, step.parts)
            }
            Node::Mixed(node) | Node::Chosen(node) | Node::Condition(node, _) => (node, Parts::MAX),
            Node::Loaded(node) => {
                step.heeds_marks = false;
                (node, Parts::MAX)
            }
            Node::Only(node, parts) => (node, step.parts & parts),
            Node::Picked(node, parts) => (node, parts),
            Node::Put(node, parts) if step.parts & parts != 0 => (node, Parts::MAX),
            Node::Marked(node) if !step.heeds_marks => (node, step.parts),
            Node::ForWgsl(node) if self.rules == Rules::Wgsl => (node, step.parts),
            Node::Global(variable) => {
                step.frame = None;
                (graph.finals[variable.index()], step.parts)
            }
            Node::Result(call) => {
                step.frame = Some(self.enter(call, step.frame));
                (
                    graph.results[graph.calls[call].function.index()],
                    step.parts,
                )
            }
            Node::Left(call, parameter) => {
                step.frame = Some(self.enter(call, step.frame));
                (graph.finals[parameter.index()], step.parts)
            }
            node @ (Node::Argument(function, _) | Node::Called(function)) => {
                match step.frame.map(|frame| self.frames[frame]) {
                    Some(Frame(call, frame)) => self.leave(node, call, Step { frame, ..step }),
                    None => {
                        for &id in &graph.callers[function.index()] {
                            let call = graph.calls[id].span;
                            self.leave(node, id, Step { call, ..step });
                        }
                    }
                }
                return;
            }
            _ => return,
        };
        self.visit(step);
    }

    fn enter(&mut self, call: CallId, outer: Option<Id<Frame>>) -> Id<Frame> {
        let frame = Frame(call, outer);
        let id = self.frame_ids.entry(frame);
        *id.or_insert_with(|| self.frames.push(frame))
    }

    /// Goes on from a function's `input` to what `call` gives it.
    fn leave(&mut self, input: Node, call: CallId, step: Step) {
        let call = &self.graph.calls[call];
        let node = match input {
            Node::Argument(_, position) => self.graph.arguments[call.arguments][position as usize],
            _ => call.flow,
        };
        self.visit(Step { node, ..step });
    }

    fn trail(&self, mut position: usize, cause: Cause, source: Span) -> Trail {
        let mut trail = Trail {
            call: Span::NONE,
            condition: Span::NONE,
            source,
            cause,
        };
        loop {
            let step = self.steps[position];
            if let Node::Condition(_, span) = self.graph.nodes[step.node] {
                trail.condition = span;
            }
            if step.call != Span::NONE {
                trail.call = step.call;
            }
            if position == 0 {
                return trail;
            }
            position = step.from;
        }
    }
}
