//! What each value, and the fact that a point is reached, depends on.

use crate::arena::{Arena, Id, List};
use crate::source::Span;
use crate::tree::{FunctionId, VariableId};

pub(super) type NodeId = Id<Node>;
pub(super) type CallId = Id<Call>;

/// What is the same for all invocations.
pub(super) const UNIFORM: NodeId = Id::new(0);

/// A bit for each component of a vector or member of a struct. An array has its elements'.
pub(super) type Parts = u16;

/// The last bit stands for all further members.
#[inline(always)]
pub(super) fn part(position: u32) -> Parts {
    1 << if position < Parts::BITS {
        position
    } else {
        Parts::BITS - 1
    }
}

/// Unless said otherwise, a part of a node varies if the same part of an operand does.
#[derive(Clone, Copy)]
pub(super) enum Node {
    Uniform,
    Source(Cause, Span),
    Either(NodeId, NodeId),
    /// What a loop starts with, and what its rounds make of that.
    Carried(NodeId, Option<NodeId>),
    /// Every part varies if any of the operand's does.
    Mixed(NodeId),
    /// As `Mixed`, for a value that decides a branch.
    Condition(NodeId, Span),
    /// As `Mixed`, for what is read at an address. The address's `NonUniform` is not the value's.
    Loaded(NodeId),
    /// Only these parts of the operand.
    Only(NodeId, Parts),
    /// Made of these parts of the operand.
    Picked(NodeId, Parts),
    /// These parts are made of the operand.
    Put(NodeId, Parts),
    /// A descriptor that only this condition of a branch has chosen.
    Chosen(NodeId),
    /// Marked `NonUniform`.
    Marked(NodeId),
    /// A dependence that only WGSL's rules see.
    ForWgsl(NodeId),
    /// All that any function stores in a global.
    Global(VariableId),
    /// What the caller passes for the parameter at this position.
    Argument(FunctionId, u32),
    /// Whether the caller reaches its call.
    Called(FunctionId),
    Result(CallId),
    /// What a call leaves in one of its parameters.
    Left(CallId, VariableId),
}

/// Why a value begins to vary.
#[derive(Clone, Copy)]
pub(super) enum Cause {
    Input,
    Atomic,
    Subgroup,
    /// Any of those that vary only by WGSL's rules.
    Wgsl(&'static str),
}

pub(super) struct Call {
    pub(super) function: FunctionId,
    pub(super) arguments: List<NodeId>,
    /// Whether it is reached.
    pub(super) flow: NodeId,
    pub(super) span: Span,
}

/// What must be uniform.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Demand {
    Barrier,
    Index,
    /// What chooses between descriptors in a branch. That becomes an index, which nothing can mark.
    Choice,
    Derivative,
}

pub(super) struct Graph {
    pub(super) nodes: Arena<Node>,
    pub(super) calls: Arena<Call>,
    pub(super) arguments: Arena<NodeId>,
    /// For each function, the calls of it.
    pub(super) callers: Vec<Vec<CallId>>,
    /// For each function.
    pub(super) results: Vec<NodeId>,
    /// For each variable: all that a global ever holds, or what a parameter does at the end.
    pub(super) finals: Vec<NodeId>,
    pub(super) demands: Vec<(Demand, NodeId, Span)>,
}

impl Graph {
    pub(super) fn new(functions: usize, variables: usize) -> Self {
        let mut nodes = Arena::with_capacity(variables * 8);
        nodes.push(Node::Uniform);
        Self {
            nodes,
            calls: Arena::default(),
            arguments: Arena::default(),
            callers: vec![Vec::new(); functions],
            results: vec![UNIFORM; functions],
            finals: vec![UNIFORM; variables],
            demands: Vec::new(),
        }
    }

    #[inline]
    pub(super) fn either(&mut self, a: NodeId, b: NodeId) -> NodeId {
        match (a.index(), b.index()) {
            (0, _) => b,
            (first, second) if second == 0 || first == second => a,
            _ => self.nodes.push(Node::Either(a, b)),
        }
    }

    /// Adds `node`, unless its `operand` is uniform.
    #[inline(always)]
    pub(super) fn derive(&mut self, operand: NodeId, node: Node) -> NodeId {
        match operand.index() {
            0 => UNIFORM,
            _ => self.nodes.push(node),
        }
    }

    #[inline]
    pub(super) fn mixed(&mut self, operand: NodeId) -> NodeId {
        self.derive(operand, Node::Mixed(operand))
    }

    /// A [`Node::Carried`], which can [`Self::grow`] after others have come to depend on it.
    pub(super) fn open(&mut self, first: NodeId) -> NodeId {
        self.nodes.push(Node::Carried(first, None))
    }

    pub(super) fn grow(&mut self, open: NodeId, more: NodeId) {
        if let Node::Carried(first, later) = self.nodes[open] {
            let later = self.either(later.unwrap_or(UNIFORM), more);
            self.nodes[open] = Node::Carried(first, Some(later));
        }
    }

    pub(super) fn has_grown(&self, open: NodeId) -> bool {
        matches!(self.nodes[open], Node::Carried(_, Some(_)))
    }

    /// As [`Self::either`], but natively without what both share. So all invocations run the same
    /// rounds of `for (i = start + id; i < end + id; i++)`.
    pub(super) fn difference(&mut self, left: NodeId, right: NodeId) -> NodeId {
        let both = self.either(left, right);
        if left == UNIFORM || right == UNIFORM {
            return both;
        }
        let (left, right) = (self.terms(left), self.terms(right));
        let is_read = |term: &NodeId| {
            matches!(
                self.nodes[*term],
                Node::Picked(..) | Node::Source(..) | Node::Argument(..)
            )
        };
        if !left
            .iter()
            .any(|term| is_read(term) && right.contains(term))
        {
            return both;
        }
        let mut rest = self.nodes.push(Node::ForWgsl(both));
        for (own, other) in [(&left, &right), (&right, &left)] {
            for &term in own {
                if !other.contains(&term) {
                    rest = self.either(rest, term);
                }
            }
        }
        rest
    }

    /// The nodes that `node` is a plain mix of. A loop's own changes are left out.
    fn terms(&self, node: NodeId) -> Vec<NodeId> {
        const MOST_STEPS: usize = 32;
        let (mut terms, mut next) = (vec![node], 0);
        for _ in 0..MOST_STEPS {
            match terms.get(next).map(|&term| self.nodes[term]) {
                None => break,
                Some(Node::Either(first, second)) => {
                    terms[next] = first;
                    terms.push(second);
                }
                Some(Node::Carried(first, _)) => terms[next] = first,
                Some(_) => next += 1,
            }
        }
        terms
    }

    pub(super) fn source(&mut self, cause: Cause, span: Span) -> NodeId {
        let source = self.nodes.push(Node::Source(cause, span));
        match cause {
            Cause::Wgsl(_) => self.nodes.push(Node::ForWgsl(source)),
            _ => source,
        }
    }
}
