//! Splits local structs and arrays into a variable for each part.
//!
//! HLSL allows structs that hold resources; Vulkan does not. And a part in a variable of its own
//! can be promoted even if its neighbour cannot. An aggregate is split where its parts are selected
//! by constants, and nothing else looks into it.
//!
//! Needs: calls that take the aggregates are inlined.
//! Leaves: plain locals, for `promote_locals`; constructs and extracts, for `fold`.

use ::spirv::Op as Spv;

use super::support::{Context, PerInst, Resources, Rewriter, argument, is_plain_access};
use super::support::{has_any, known_part, part_count, pointee, value};
use crate::arena::{Arena, Id, List};
use crate::ir::{Flags, Function, Inst, InstId, Module, Op, Operand, PartId, Type, TypeId, Value};
use crate::source::Symbol;

/// The most parts that one variable is split into: each copy of the whole costs that much.
const MAX_PARTS: usize = 128;
const MAX_PARTS_WITH_RESOURCES: usize = 4096;
/// Bounds the recursion over parts.
const MAX_DEPTH: u32 = 64;

/// A variable, or a part of one.
#[derive(Clone, Copy)]
struct Node {
    ty: TypeId,
    depth: u32,
    /// Empty unless some are selected.
    parts: List<Node>,
    /// Whether something needs it in one piece.
    is_pinned: bool,
    /// The new variable, if it is not split.
    variable: Option<Value>,
}

impl Node {
    fn new(ty: TypeId, depth: u32) -> Self {
        Self {
            ty,
            depth,
            parts: List::EMPTY,
            is_pinned: false,
            variable: None,
        }
    }

    fn is_split(self) -> bool {
        !self.is_pinned && !self.parts.is_empty()
    }
}

struct Analysis<'a> {
    module: &'a Module,
    resources: &'a mut Resources,
    nodes: Arena<Node>,
    /// For a pointer to a node, that node and the variable that it is part of.
    places: PerInst<Option<(Id<Node>, InstId)>>,
    parts_left: PerInst<usize>,
}

pub(super) fn run(context: &mut Context, function: &mut Function) -> bool {
    let Context {
        module, resources, ..
    } = context;
    let is_aggregate = |inst: &Inst| {
        matches!(inst.op, Op::Variable(_))
            && matches!(
                module.types[pointee(module, inst.ty)],
                Type::Struct(_) | Type::Array { .. }
            )
    };
    if !has_any(function, is_aggregate) {
        return false;
    }
    let (places, parts_left) = (PerInst::new(function, None), PerInst::new(function, 0));
    let mut analysis = Analysis {
        module,
        resources,
        nodes: Arena::with_capacity(64),
        places,
        parts_left,
    };
    for id in function.body.ids() {
        analysis.visit(function, id);
    }
    let Analysis { nodes, places, .. } = analysis;
    if !nodes
        .as_slice()
        .iter()
        .any(|node| node.depth == 0 && node.is_split())
    {
        return false;
    }
    let whole = PerInst::new(function, None);
    let mut splitter = Splitter {
        out: Rewriter::new(module, function),
        resources,
        nodes,
        split: whole,
    };
    for id in function.body.ids() {
        splitter.visit(id, places[id].map(|place| place.0));
    }
    *function = splitter.out.new;
    true
}

impl Analysis<'_> {
    fn visit(&mut self, function: &Function, id: InstId) {
        let inst = function.body[id];
        if let Op::Variable(_) = inst.op {
            let ty = pointee(self.module, inst.ty);
            let node = self.nodes.push(Node::new(ty, 0));
            self.places[id] = Some((node, id));
            let has_resources = self.resources.are_in(self.module, ty);
            self.parts_left[id] = if has_resources {
                MAX_PARTS_WITH_RESOURCES
            } else {
                MAX_PARTS
            };
            self.isolate_resources(node, id);
        }
        let operands = function.operands_of(id);
        for (position, operand) in operands.iter().enumerate() {
            let Operand::Value(Value::Local(pointer)) = *operand else {
                continue;
            };
            let Some((node, variable)) = self.places[pointer] else {
                continue;
            };
            if position == 0 && inst.op == Op::Core(Spv::AccessChain) {
                self.places[id] = self
                    .select(node, variable, &operands[1..])
                    .map(|part| (part, variable));
            } else if position > 0
                || !(is_plain_access(function, inst) || matches!(inst.op, Op::Describe(_)))
            {
                self.nodes[node].is_pinned = true;
            }
        }
    }

    /// The node that `indices` lead to. If they lead into one instead, that is pinned.
    fn select(
        &mut self,
        mut node: Id<Node>,
        variable: InstId,
        indices: &[Operand],
    ) -> Option<Id<Node>> {
        for &index in indices {
            match known_part(self.module, self.nodes[node].ty, value(index)) {
                Some((index, _)) if self.expand(node, variable) => {
                    node = self.nodes[node].parts.at(index as usize)
                }
                _ => {
                    self.nodes[node].is_pinned = true;
                    return None;
                }
            }
        }
        Some(node)
    }

    /// Gives a node its parts, if it may have any.
    fn expand(&mut self, node: Id<Node>, variable: InstId) -> bool {
        let Node {
            ty, depth, parts, ..
        } = self.nodes[node];
        if !parts.is_empty() {
            return true;
        }
        let is_aggregate = matches!(self.module.types[ty], Type::Struct(_) | Type::Array { .. });
        let count = part_count(self.module, ty).unwrap_or(u32::MAX);
        if !is_aggregate || depth == MAX_DEPTH || count as usize > self.parts_left[variable] {
            return false;
        }
        self.parts_left[variable] -= count as usize;
        let first = self.nodes.len();
        for part in (0..count).filter_map(|index| self.module.types.part(ty, index)) {
            self.nodes.push(Node::new(part, depth + 1));
        }
        self.nodes[node].parts = self.nodes.since(first);
        true
    }

    /// Splits structs that hold resources even if they are only copied, so that the phis of their
    /// other members do not carry the resources along.
    fn isolate_resources(&mut self, node: Id<Node>, variable: InstId) {
        let ty = self.nodes[node].ty;
        let is_struct = matches!(
            self.module.types[self.module.types.innermost(ty)],
            Type::Struct(_)
        );
        if is_struct && self.resources.are_in(self.module, ty) && self.expand(node, variable) {
            for part in self.nodes[node].parts {
                self.isolate_resources(part, variable);
            }
        }
    }
}

struct Splitter<'a, 'm> {
    out: Rewriter<'a, 'm>,
    resources: &'m mut Resources,
    nodes: Arena<Node>,
    /// For a pointer to something that is split, and so has no new value, its node.
    split: PerInst<Option<Id<Node>>>,
}

impl Splitter<'_, '_> {
    fn visit(&mut self, id: InstId, node: Option<Id<Node>>) {
        let (function, inst) = (self.out.old.function, self.out.visit(id));
        let target = match function.operands_of(id).first() {
            Some(&Operand::Value(Value::Local(pointer))) => self.split[pointer],
            _ => None,
        };
        match (inst.op, node, target) {
            (Op::Variable(name), Some(node), _) if self.nodes[node].is_split() => {
                self.split[id] = Some(node);
                self.declare(node, name, inst.flags);
            }
            (Op::Core(Spv::AccessChain), _, Some(node)) => self.select(id, node),
            (Op::Core(Spv::Load), _, Some(node)) => {
                let whole = self.load(node);
                self.out.bind(id, whole);
            }
            (Op::Core(Spv::Store), _, Some(node)) => {
                self.store(node, self.out.value(argument(function, inst, 1)))
            }
            (Op::Describe(part), _, Some(node)) => self.describe(node, part),
            _ => self.out.copy(id),
        }
    }

    /// Describes the new variables of a node that a debugger knows as `part`.
    fn describe(&mut self, id: Id<Node>, part: PartId) {
        let node = self.nodes[id];
        match node.variable {
            Some(_) if self.resources.are_in(self.out.module, node.ty) => {}
            Some(variable) => self.out.statement(Op::Describe(part), &[variable]),
            None => {
                for (inner, index) in node.parts.into_iter().zip(0..) {
                    if let Some(debug) = &mut self.out.module.debug {
                        let part = debug.add_part(part, index);
                        self.describe(inner, part);
                    }
                }
            }
        }
    }

    fn declare(&mut self, id: Id<Node>, name: Symbol, flags: Flags) {
        let node = self.nodes[id];
        if node.is_split() {
            for part in node.parts {
                self.declare(part, name, flags);
            }
        } else {
            let variable = self.out.variable(name, node.ty);
            self.nodes[id].variable = Some(self.out.flag(variable, flags));
        }
    }

    fn select(&mut self, id: InstId, mut node: Id<Node>) {
        let function = self.out.old.function;
        let mut indices = &function.operands_of(id)[1..];
        while self.nodes[node].is_split() {
            let Some(&first) = indices.split_off_first() else {
                self.split[id] = Some(node);
                return;
            };
            let known = known_part(self.out.module, self.nodes[node].ty, value(first));
            node = self.nodes[node]
                .parts
                .at(known.expect("other indices pin").0 as usize);
        }
        let variable = self.nodes[node].variable.expect("it is declared");
        let (indices, part) = (
            self.out.values(indices),
            pointee(self.out.module, function.body[id].ty),
        );
        let pointer = self.out.chain(variable, &indices, part);
        self.out.bind(id, pointer);
    }

    fn load(&mut self, id: Id<Node>) -> Value {
        let node = self.nodes[id];
        if let Some(variable) = node.variable {
            return self.out.load(variable);
        }
        let parts: Vec<_> = node.parts.into_iter().map(|part| self.load(part)).collect();
        self.out.core(Spv::CompositeConstruct, node.ty, &parts)
    }

    fn store(&mut self, id: Id<Node>, whole: Value) {
        let node = self.nodes[id];
        if let Some(variable) = node.variable {
            return self.out.store(variable, whole);
        }
        for (part, index) in node.parts.into_iter().zip(0..) {
            let value = self.out.extract(whole, index);
            self.store(part, value);
        }
    }
}
