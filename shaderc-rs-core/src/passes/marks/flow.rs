//! Where values go in a whole module: through operations, variables, exits, calls and results.
//!
//! A variable is one node, whatever is stored in it and whenever. A search that has entered a
//! function does not leave it for its other callers, since each call has edges of its own from its
//! arguments (after Horwitz, Reps and Binkley, "Interprocedural slicing", 1990).

use ::spirv::{Op as Spv, StorageClass};

use crate::arena::{Arena, Id};
use crate::ir::{Flags, Function, FunctionId, Inst, InstId, Module, Op, Operand, TypeId, Value};
use crate::passes::support::{Outline, callees_first, params_of, root};

/// What a mark travels with.
pub(super) struct Rule {
    pub(super) direction: Direction,
    /// Whether values of this type carry it.
    pub(super) carries: fn(&Module, TypeId) -> bool,
    /// Whether it passes between this operation's operands and its result.
    pub(super) passes: fn(&Module, &Function, &Inst) -> bool,
    /// Whether it stays on what is stored in this class of memory.
    pub(super) stays_in: fn(StorageClass) -> bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    /// To all that is made from a value.
    Forward,
    /// To all that a value is made from.
    Backward,
}

/// Globals come first, and then each function's instructions and its result.
type Node = usize;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    Within,
    IntoCallee,
    OutToCaller,
}

struct Edge {
    to: Node,
    step: Step,
    next: Option<Id<Edge>>,
}

/// How freely a search may go on from a node.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    Not,
    InCallee,
    Freely,
}

pub(super) struct Flow {
    direction: Direction,
    /// Those that the entry point reaches.
    pub(super) functions: Vec<FunctionId>,
    global_count: usize,
    /// The node of each function's first instruction.
    starts: Vec<Node>,
    first_edges: Vec<Option<Id<Edge>>>,
    edges: Arena<Edge>,
    reached: Vec<Reach>,
}

impl Flow {
    pub(super) fn new(module: &Module, rule: &Rule) -> Self {
        let functions = callees_first(module);
        let mut starts = vec![0; module.functions.len()];
        let mut count = module.globals.len();
        for &id in &functions {
            starts[id.index()] = count;
            count += module.functions[id].body.len() + 1;
        }
        let mut flow = Self {
            direction: rule.direction,
            functions: Vec::new(),
            global_count: module.globals.len(),
            starts,
            first_edges: vec![None; count],
            edges: Arena::default(),
            reached: vec![Reach::Not; count],
        };
        for &id in &functions {
            let outline = Outline::new(&module.functions[id]);
            for inst in module.functions[id].body.ids() {
                flow.connect(module, rule, id, inst, &outline);
            }
        }
        Self { functions, ..flow }
    }

    /// Follows the mark from every instruction that has it and that `is_source` takes.
    pub(super) fn follow_marked(
        &mut self,
        module: &Module,
        mark: Flags,
        is_source: fn(&Module, &Function, &Inst) -> bool,
    ) {
        for id in self.functions.clone() {
            let function = &module.functions[id];
            for inst in function.body.ids() {
                let found = &function.body[inst];
                if found.flags.has(mark) && is_source(module, function, found) {
                    self.follow(id, Value::Local(inst));
                }
            }
        }
    }

    /// Follows the mark from a value that is in scope in `function`.
    pub(super) fn follow(&mut self, function: FunctionId, source: Value) {
        let node = self.node(function, source);
        let mut pending = Vec::from_iter(node.map(|node| (node, Reach::Freely)));
        while let Some((node, mut reach)) = pending.pop() {
            if node < self.global_count {
                reach = Reach::Freely;
            }
            if self.reached[node] >= reach {
                continue;
            }
            self.reached[node] = reach;
            let mut next = self.first_edges[node];
            while let Some(id) = next {
                let edge = &self.edges[id];
                match edge.step {
                    Step::OutToCaller if reach == Reach::InCallee => {}
                    Step::IntoCallee => pending.push((edge.to, Reach::InCallee)),
                    _ => pending.push((edge.to, reach)),
                }
                next = edge.next;
            }
        }
    }

    pub(super) fn has_reached(&self, function: FunctionId, value: Value) -> bool {
        self.node(function, value)
            .is_some_and(|node| self.reached[node] != Reach::Not)
    }

    fn node(&self, function: FunctionId, value: Value) -> Option<Node> {
        match value {
            Value::Global(id) => Some(id.index()),
            Value::Local(id) => Some(self.local(function, id)),
            Value::Constant(_) => None,
        }
    }

    fn local(&self, function: FunctionId, id: InstId) -> Node {
        self.starts[function.index()] + id.index()
    }

    fn result(&self, module: &Module, function: FunctionId) -> Node {
        self.starts[function.index()] + module.functions[function].body.len()
    }

    /// Notes that a value goes `from` one node `to` another.
    fn add(&mut self, from: Option<Node>, to: Option<Node>, step: Step) {
        let (Some(from), Some(to)) = (from, to) else {
            return;
        };
        let (from, to, step) = match (self.direction, step) {
            (Direction::Forward, _) => (from, to, step),
            (_, Step::Within) => (to, from, step),
            (_, Step::IntoCallee) => (to, from, Step::OutToCaller),
            (_, Step::OutToCaller) => (to, from, Step::IntoCallee),
        };
        let next = self.first_edges[from];
        self.first_edges[from] = Some(self.edges.push(Edge { to, step, next }));
    }

    fn connect(
        &mut self,
        module: &Module,
        rule: &Rule,
        owner: FunctionId,
        id: InstId,
        outline: &Outline,
    ) {
        let function = &module.functions[owner];
        let (inst, operands) = (&function.body[id], function.operands_of(id));
        let own = Some(self.local(owner, id));
        let source = |flow: &Self, operand: Operand| {
            let value = operand.as_value()?;
            flow.node(owner, value)
                .filter(|_| (rule.carries)(module, module.type_of(function, value)))
        };
        let target = |flow: &Self, operand: Operand| {
            let pointer = operand.as_value()?;
            let class = module.types.class(module.type_of(function, pointer))?;
            flow.node(owner, root(function, pointer))
                .filter(|_| (rule.stays_in)(class))
        };
        if let Op::Call(callee) | Op::Function(callee) = inst.op {
            self.add(Some(self.result(module, callee)), own, Step::OutToCaller);
            for (param, &argument) in module.functions[callee].params_at(0).zip(operands) {
                let param = Some(self.local(callee, param));
                self.add(source(self, argument), param, Step::IntoCallee);
                self.add(param, target(self, argument), Step::OutToCaller);
            }
        }
        match inst.op {
            Op::Core(Spv::Store) => {
                self.add(source(self, operands[1]), own, Step::Within);
                self.add(own, target(self, operands[0]), Step::Within);
            }
            Op::Core(_) | Op::Glsl(_) | Op::Extended(..) | Op::Call(_) => {
                if !(rule.passes)(module, function, inst) {
                    return;
                }
                let may_write = !matches!(inst.op, Op::Core(Spv::Load | Spv::AccessChain));
                for &operand in operands {
                    self.add(source(self, operand), own, Step::Within);
                    if may_write {
                        self.add(own, target(self, operand), Step::Within);
                    }
                }
            }
            Op::Return => {
                for &operand in operands {
                    self.add(source(self, operand), own, Step::Within);
                    self.add(own, Some(self.result(module, owner)), Step::Within);
                }
            }
            _ => {
                for edge in outline.edges(function, id).into_iter().flatten() {
                    let carried = &function.operands[edge.values];
                    for (&operand, param) in carried.iter().zip(params_of(function, edge.to)) {
                        let param = Some(self.local(owner, param));
                        self.add(source(self, operand), param, Step::Within);
                    }
                }
            }
        }
    }
}
