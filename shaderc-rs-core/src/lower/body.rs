//! The function being lowered.
//!
//! A local is made where it is first mentioned, which may be in a block that it outlives. So
//! variables go with the parameters into a prologue, and the rest of the body is numbered apart
//! until the length of that is known.

use std::cell::Cell;

use super::parts::Part;
use super::places::Link;
use super::texels::Texel;
use crate::arena::Arena;
use crate::ir::{self, Inst, InstId, Op, Operand, TypeId, Value};
use crate::tree::{self, VariableId};

/// For now, the number of the first instruction after the prologue.
const REST: usize = 1 << 31;

pub(super) struct Body {
    /// Its id, and what it is made from.
    pub(super) source: (ir::FunctionId, tree::FunctionId),
    pub(super) result: TypeId,
    pub(super) operands: Arena<Operand>,
    /// The parameters, the variables, and what gives those their ray queries.
    prologue: Vec<Inst>,
    rest: Vec<Inst>,
    /// Whether instructions go to the prologue.
    pub(super) in_prologue: bool,
    /// Whether the current block still lacks its terminator.
    pub(super) is_open: bool,
    /// What `break` is here.
    pub(super) break_op: Op,
    pub(super) in_continuing: bool,
    /// The variables to forget afterwards.
    pub(super) locals: Vec<VariableId>,
    pub(super) links: Arena<Link>,
    pub(super) parts: Arena<Part>,
    pub(super) texels: Arena<Texel>,
    /// Vectors that have served, so that few instructions need a new one.
    pub(super) spare_operands: Vec<Vec<Operand>>,
    /// The number of the next instruction after the prologue.
    next: usize,
    is_large: bool,
}

thread_local! {
    /// Empty, and kept from one module to the next so as not to allocate it anew.
    static SPARE: Cell<Option<Body>> = const { Cell::new(None) };
}

/// One that has had more operands in a function than this is not kept.
const MOST_KEPT: usize = 1 << 14;

impl Body {
    pub(super) fn new() -> Self {
        SPARE.take().unwrap_or_else(|| Self {
            source: (ir::FunctionId::new(0), tree::FunctionId::new(0)),
            result: TypeId::VOID,
            operands: Arena::with_capacity(256),
            prologue: Vec::with_capacity(16),
            rest: Vec::with_capacity(128),
            in_prologue: false,
            is_open: true,
            break_op: Op::ExitLoop,
            in_continuing: false,
            locals: Vec::new(),
            links: Arena::default(),
            parts: Arena::default(),
            texels: Arena::default(),
            spare_operands: Vec::new(),
            next: REST,
            is_large: false,
        })
    }

    pub(super) fn recycle(mut self) {
        if !self.is_large {
            self.clear();
            SPARE.set(Some(self));
        }
    }

    /// Starts a function.
    pub(super) fn clear(&mut self) {
        self.prologue.clear();
        self.rest.clear();
        self.operands.clear();
        self.links.clear();
        self.parts.clear();
        self.texels.clear();
        self.next = REST;
    }

    /// Counts on with each instruction after the prologue, whose own are all lower.
    #[inline(always)]
    pub(super) fn next(&self) -> usize {
        self.next
    }

    pub(super) fn len(&self) -> usize {
        self.prologue.len() + self.rest.len()
    }

    #[inline(always)]
    pub(super) fn push(&mut self, inst: Inst) -> InstId {
        if self.in_prologue {
            return self.push_to_prologue(inst);
        }
        self.rest.push(inst);
        self.next += 1;
        InstId::new(self.next - 1)
    }

    pub(super) fn push_to_prologue(&mut self, inst: Inst) -> InstId {
        self.prologue.push(inst);
        InstId::new(self.prologue.len() - 1)
    }

    pub(super) fn inst(&self, id: InstId) -> &Inst {
        match id.index() {
            at @ ..REST => &self.prologue.as_slice()[at],
            at => &self.rest.as_slice()[at - REST],
        }
    }

    pub(super) fn inst_mut(&mut self, id: InstId) -> &mut Inst {
        match id.index() {
            at @ ..REST => &mut self.prologue[at],
            at => &mut self.rest[at - REST],
        }
    }

    /// Copies the instructions to `function`.
    pub(super) fn finish(&mut self, function: &mut ir::Function) {
        let (all, shift) = (self.operands.ids(), REST - self.prologue.len());
        let mut operands = &mut self.operands[all];
        while let [operand, rest @ ..] = operands {
            if let Operand::Value(Value::Local(inst)) = operand
                && inst.index() >= REST
            {
                *inst = InstId::new(inst.index() - shift);
            }
            operands = rest;
        }
        function.operands = self.operands.clone();
        function.body = Arena::with_capacity(self.len());
        function.body.push_all(&self.prologue);
        function.body.push_all(&self.rest);
        self.is_large |= all.len() > MOST_KEPT;
    }
}
