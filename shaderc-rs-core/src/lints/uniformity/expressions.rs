//! What the value of each expression depends on.

use ::spirv::{Decoration, StorageClass};

use super::graph::{Call, Cause, Demand, Node, NodeId, Parts, UNIFORM, part};
use super::sources::{Yield, yield_of};
use super::{Walk, demand_of, is_descriptor, picks_descriptor};
use crate::arena::List;
use crate::source::Span;
use crate::tree::{
    BinaryOp, Decorations, Direction, ExprId, ExprKind, FunctionId, Opcode, Operand, Shape,
    Storage, Type, VariableId,
};

impl Walk<'_> {
    pub(super) fn value(&mut self, id: ExprId) -> NodeId {
        use ExprKind::*;
        let (module, expr) = (self.module, &self.module.exprs[id]);
        if matches!(expr.kind, Constant(_)) || !self.descend() {
            return UNIFORM;
        }
        let node = match expr.kind {
            Variable(variable) => self.variable(variable, expr.span),
            Member { base, .. } | Swizzle { base, .. } | Index { base, .. } => {
                let whole = self.value(base);
                let (parts, choice) = self.selection(id);
                let picked = match parts {
                    None => whole,
                    // A vector's first components keep their places.
                    Some(parts) if is_prefix(expr.kind) => {
                        self.graph.derive(whole, Node::Only(whole, parts))
                    }
                    Some(parts) => self.graph.derive(whole, Node::Picked(whole, parts)),
                };
                self.graph.either(picked, choice)
            }
            Binary { op, left, right } => self.binary(op, left, right),
            Convert(operand)
            | Unary { operand, .. }
            | BitField { base: operand, .. }
            | Counter(operand)
            | Length(operand) => self.value(operand),
            Contents(handle) => self.load(handle, UNIFORM, expr.span),
            Texel {
                image, coordinate, ..
            } => {
                let coordinate = self.value(coordinate);
                self.load(image, coordinate, expr.span)
            }
            Construct(parts) => self.construct(expr.ty, parts),
            Conditional {
                condition,
                accept,
                reject,
            } => {
                let [condition, chosen] = self.choice(condition, accept, Some(reject));
                self.chosen(id, condition, chosen)
            }
            Select {
                condition,
                accept,
                reject,
            } => {
                let (condition, accept) = (self.value(condition), self.value(accept));
                let reject = self.value(reject);
                let chosen = self.graph.either(accept, reject);
                self.chosen(id, condition, chosen)
            }
            NonUniform(operand) => {
                let was_marked = std::mem::replace(&mut self.is_marked, true);
                let value = self.value(operand);
                self.is_marked = was_marked;
                self.graph.derive(value, Node::Marked(value))
            }
            Assign { target, value } => {
                let value = self.value(value);
                self.store(target, value);
                value
            }
            Compound { op, target, value } => {
                let value = self.binary(op, target, value);
                self.store(target, value);
                value
            }
            Step { target, .. } => {
                let value = self.value(target);
                self.store(target, value);
                value
            }
            Call {
                function,
                arguments,
            } => self.call(function, arguments, expr.span),
            Instruction { opcode, operands } => {
                self.instruction(opcode, &module.operands[operands], expr.span)
            }
            Sequence(steps) => {
                let mut last = UNIFORM;
                for &step in &module.expr_lists[steps] {
                    last = self.value(step);
                }
                last
            }
            Bind(operand) => {
                let value = self.value(operand);
                self.bound.insert(operand, value);
                UNIFORM
            }
            Bound(operand) => self.bound.get(&operand).copied().unwrap_or(UNIFORM),
            _ => UNIFORM,
        };
        self.depth -= 1;
        node
    }

    fn variable(&mut self, id: VariableId, span: Span) -> NodeId {
        let variable = &self.module.variables[id];
        let value = match variable.storage {
            Storage::Local | Storage::Parameter(_) => self.local(id).value,
            Storage::Global(class) => self.global(id, class, span),
            _ => return UNIFORM,
        };
        if let Node::Chosen(_) = self.graph.nodes[value] {
            self.demand(Demand::Choice, value, span);
        }
        self.marked(value, &variable.decorations)
    }

    fn marked(&mut self, value: NodeId, decorations: &Decorations) -> NodeId {
        match decorations.has(Decoration::NonUniform) {
            true => self.graph.derive(value, Node::Marked(value)),
            false => value,
        }
    }

    /// Which parts of its base a member, swizzle or element is, if that can be told, and what the
    /// choice depends on.
    fn selection(&mut self, id: ExprId) -> (Option<Parts>, NodeId) {
        let module = self.module;
        let is_vector = |base| matches!(module.ty(base), Type::Numeric(_, Shape::Vector(_)));
        match module.exprs[id].kind {
            ExprKind::Member { index, .. } => (Some(part(index)), UNIFORM),
            ExprKind::Swizzle { base, swizzle } if is_vector(base) => {
                let mut parts = 0;
                for &component in swizzle.components() {
                    parts |= part(component.into());
                }
                (Some(parts), UNIFORM)
            }
            ExprKind::Index { base, index } => {
                let choice = self.value(index);
                if choice != UNIFORM && !self.is_marked && picks_descriptor(module, base, index) {
                    self.demand(Demand::Index, choice, module.span(index));
                }
                let parts = is_vector(base).then(|| {
                    module
                        .constant_int(index)
                        .map_or(Parts::MAX, |at| part(at as u32))
                });
                (parts, self.graph.derive(choice, Node::Loaded(choice)))
            }
            _ => (Some(Parts::MAX), UNIFORM),
        }
    }

    fn load(&mut self, handle: ExprId, coordinate: NodeId, span: Span) -> NodeId {
        let resource = self.value(handle);
        let address = self.graph.either(resource, coordinate);
        let (loaded, memory) = (
            self.graph.derive(address, Node::Loaded(address)),
            self.memory(handle, span),
        );
        self.graph.either(loaded, memory)
    }

    fn store(&mut self, target: ExprId, mut value: NodeId) {
        let (module, mut place) = (self.module, target);
        while let Some(base) = module.exprs[place].kind.base() {
            let (parts, choice) = self.selection(place);
            if let Some(parts) = parts {
                value = self.graph.derive(value, Node::Put(value, parts));
            }
            (place, value) = (base, self.graph.either(value, choice));
        }
        let ExprKind::Variable(id) = module.exprs[place].kind else {
            // For the descriptor that it may pick.
            self.value(place);
            return;
        };
        let variable = &module.variables[id];
        match variable.storage {
            Storage::Local if module.span(target) == variable.span && place == target => {
                self.declare(id, value)
            }
            Storage::Local | Storage::Parameter(_) => {
                if place != target {
                    let rest = self.local(id).value;
                    value = self.graph.either(value, rest);
                }
                self.set_local(id, value);
            }
            Storage::Global(StorageClass::Private) => {
                let flow = self.flow_in_round();
                let value = self.graph.either(value, flow);
                self.add_final(id, value);
            }
            _ => {}
        }
    }

    fn binary(&mut self, op: BinaryOp, left: ExprId, right: ExprId) -> NodeId {
        if let BinaryOp::AndThen | BinaryOp::OrElse = op {
            let [left, right] = self.choice(left, right, None);
            return self.graph.either(left, right);
        }
        let (left, right) = (self.value(left), self.value(right));
        let both = self.graph.either(left, right);
        match op {
            BinaryOp::MatrixProduct | BinaryOp::AllEqual | BinaryOp::AnyNotEqual => {
                self.graph.mixed(both)
            }
            _ => both,
        }
    }

    /// The value of `?:`. A varying index in an operand is either marked, or reported there.
    fn chosen(&mut self, whole: ExprId, condition: NodeId, operands: NodeId) -> NodeId {
        let module = self.module;
        if operands == UNIFORM && is_descriptor(module, module.ty(whole)) {
            self.demand(Demand::Choice, condition, module.span(whole));
        }
        self.graph.either(condition, operands)
    }

    /// What decides, and what is chosen from.
    fn choice(&mut self, condition: ExprId, first: ExprId, second: Option<ExprId>) -> [NodeId; 2] {
        let mut branch = self.open_branch();
        self.decide(&mut branch, condition);
        let first = self.value(first);
        self.end_arm(&mut branch, true);
        let second = second.map_or(UNIFORM, |second| self.value(second));
        self.end_arm(&mut branch, true);
        let (chosen, condition) = (self.graph.either(first, second), self.close_branch(branch));
        [condition, chosen]
    }

    fn construct(&mut self, ty: Type, operands: List<ExprId>) -> NodeId {
        let module = self.module;
        let (mut whole, mut position) = (UNIFORM, 0);
        for &operand in &module.expr_lists[operands] {
            let value = self.value(operand);
            let (count, parts) = match (ty, module.ty(operand)) {
                (Type::Array(_), _) => (0, None),
                (Type::Struct(_), _) => (1, Some(part(position))),
                (Type::Numeric(_, Shape::Vector(_)), Type::Numeric(_, shape))
                    if operands.len() > 1 =>
                {
                    let count = shape.components() as u32;
                    (count, Some(part(position + count) - part(position)))
                }
                _ => (0, Some(Parts::MAX)),
            };
            let value = match parts {
                Some(parts) => self.graph.derive(value, Node::Put(value, parts)),
                None => value,
            };
            (whole, position) = (self.graph.either(whole, value), position + count);
        }
        whole
    }

    fn call(&mut self, function: FunctionId, arguments: List<ExprId>, span: Span) -> NodeId {
        let module = self.module;
        let (callee, arguments) = (&module.functions[function], &module.expr_lists[arguments]);
        let mut values = Vec::with_capacity(arguments.len());
        for &argument in arguments {
            values.push(self.value(argument));
        }
        let call = Call {
            function,
            arguments: self.graph.arguments.push_all(&values),
            flow: self.whole_flow(),
            // Linking's own calls stand at the callee's name.
            span: if span == callee.span {
                Span::NONE
            } else {
                span
            },
        };
        let call = self.graph.calls.push(call);
        let callers = &mut self.graph.callers[function.index()];
        if callers.is_empty() {
            self.reached.push(function);
        }
        callers.push(call);
        for (&id, &argument) in callee.parameters.iter().zip(arguments) {
            let parameter = &module.variables[id];
            if parameter.is_written
                && !matches!(parameter.storage, Storage::Parameter(Direction::In))
            {
                let left = self.graph.nodes.push(Node::Left(call, id));
                let left = self.marked(left, &parameter.decorations);
                self.store(argument, left);
            }
        }
        let result = self.graph.nodes.push(Node::Result(call));
        self.marked(result, &callee.result_decorations)
    }

    fn instruction(&mut self, opcode: Opcode, operands: &[Operand], span: Span) -> NodeId {
        let module = self.module;
        let (mut all, mut last, mut reads_image) = (UNIFORM, UNIFORM, false);
        for operand in operands {
            if let Operand::Value(expr) | Operand::Place(expr) = *operand {
                last = self.value(expr);
                if let Type::Image(_) | Type::SampledImage(_) = module.ty(expr) {
                    reads_image = true;
                    let memory = self.memory(expr, span);
                    last = self.graph.either(last, memory);
                }
                all = self.graph.either(all, last);
            }
        }
        let all = self.graph.derive(
            all,
            if reads_image {
                Node::Loaded(all)
            } else {
                Node::Mixed(all)
            },
        );
        for operand in operands {
            if let Operand::Place(place) = *operand {
                self.store(place, all);
            }
        }
        let Opcode::Core(op) = opcode else {
            return all;
        };
        if let Some(demand) = demand_of(module, op, operands)
            && self.wanted.contains(&demand)
        {
            let flow = self.whole_flow();
            self.demand(demand, flow, span);
        }
        let (computed, cause) = match yield_of(op, operands) {
            Yield::Computed => return all,
            Yield::Distrusted(what) => (all, Cause::Wgsl(what)),
            Yield::Common => (UNIFORM, Cause::Wgsl("what a subgroup computes")),
            Yield::OfOne => (last, Cause::Wgsl("what a subgroup computes")),
            Yield::Varying(cause) => (UNIFORM, cause),
        };
        let source = self.graph.source(cause, span);
        self.graph.either(computed, source)
    }
}

/// Whether it is a swizzle such as `xy` or `xyz`.
fn is_prefix(kind: ExprKind) -> bool {
    matches!(kind, ExprKind::Swizzle { swizzle, .. }
        if matches!(swizzle.components(), [0, 1] | [0, 1, 2] | [0, 1, 2, 3]))
}
