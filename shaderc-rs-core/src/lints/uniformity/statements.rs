//! Which invocations reach each point, and what locals hold after branches and loops.

use super::graph::{Demand, Node, NodeId, UNIFORM};
use super::{Local, Walk, is_descriptor};
use crate::arena::List;
use crate::lints::journal::Mark;
use crate::sort;
use crate::tree::{
    Arm, Block, Case, Direction, ExprId, ExprKind, FirstUse, FunctionId, Loop, LoopTest, Stmt,
    StmtKind, Storage, VariableId,
};

/// The conditions that decide which invocations reach a point. They are kept apart by how long
/// they last: invocations meet again after the construct that they jumped out of.
#[derive(Clone, Copy)]
pub(super) struct Flow {
    /// Of the branches around the point, inside the innermost loop.
    branched: NodeId,
    left_switch: NodeId,
    continued: NodeId,
    left_loop: NodeId,
    returned: NodeId,
    /// Of all that is outside the innermost loop, and of its earlier rounds.
    around: NodeId,
}

impl Flow {
    pub(super) const UNIFORM: Self = Self {
        branched: UNIFORM,
        left_switch: UNIFORM,
        continued: UNIFORM,
        left_loop: UNIFORM,
        returned: UNIFORM,
        around: UNIFORM,
    };
}

/// The locals from outside that a loop uses: what each held before it, and what it carries.
pub(super) struct OpenLoop(Vec<(VariableId, Local, NodeId)>);

/// Alternatives, each of which starts from the same state.
pub(super) struct Branch {
    start: Mark,
    outer: Flow,
    /// All conditions so far.
    decided_by: NodeId,
    /// The jumps out of the finished arms.
    after: Flow,
    first_change: usize,
    /// How many arms go on to what follows.
    arms: usize,
}

impl Walk<'_> {
    pub(super) fn function(&mut self, id: FunctionId) {
        let function = &self.module.functions[id];
        (self.function, self.flow) = (id, Flow::UNIFORM);
        for (position, &parameter) in function.parameters.iter().enumerate() {
            let argument = self.graph.nodes.push(Node::Argument(id, position as u32));
            self.declare(parameter, argument);
        }
        if function.body.is_some_and(|body| self.block(body)) {
            self.leave(UNIFORM);
        }
    }

    /// Whether this point is reached, once the function is.
    fn inner_flow(&mut self) -> NodeId {
        let in_loop = self.flow_in_loop();
        let outside = self.graph.either(self.flow.returned, self.flow.around);
        self.graph.either(in_loop, outside)
    }

    fn flow_in_loop(&mut self) -> NodeId {
        let in_round = self.flow_in_round();
        self.graph.either(in_round, self.flow.left_loop)
    }

    /// Whether this point is reached, among the invocations that stay in the innermost loop.
    pub(super) fn flow_in_round(&mut self) -> NodeId {
        let jumped = self
            .graph
            .either(self.flow.left_switch, self.flow.continued);
        self.graph.either(self.flow.branched, jumped)
    }

    pub(super) fn whole_flow(&mut self) -> NodeId {
        let (inner, called) = (self.inner_flow(), Node::Called(self.function));
        let called = self.graph.nodes.push(called);
        self.graph.either(inner, called)
    }

    /// Whether any path goes on after it.
    fn block(&mut self, block: Block) -> bool {
        let module = self.module;
        for statement in &module.stmts[block] {
            if !self.statement(statement) {
                return false;
            }
        }
        true
    }

    fn statement(&mut self, statement: &Stmt) -> bool {
        match statement.kind {
            // Even `discard` goes on, as a helper of its neighbours.
            StmtKind::Expr(expr) => _ = self.value(expr),
            StmtKind::If { arms, otherwise } => self.ladder(arms, otherwise),
            StmtKind::Switch {
                selector, cases, ..
            } => self.switch(selector, cases),
            StmtKind::Loop(id) => self.repetition(&self.module.loops[id]),
            // What these leave in locals is merged at the next branch's end.
            StmtKind::Break if self.is_in_switch => {
                self.flow.left_switch =
                    self.graph.either(self.flow.left_switch, self.flow.branched);
            }
            StmtKind::Continue => self.flow.continued = self.flow_in_round(),
            StmtKind::Break => {
                self.flow.left_loop = self.flow_in_loop();
                return false;
            }
            StmtKind::Return(value) => {
                let result = value.map_or(UNIFORM, |value| self.value(value));
                if let Some(value) = value
                    && result == UNIFORM
                    && is_descriptor(self.module, self.module.ty(value))
                {
                    let flow = self.inner_flow();
                    self.demand(Demand::Choice, flow, self.module.span(value));
                }
                self.leave(result);
                return false;
            }
        }
        true
    }

    fn leave(&mut self, result: NodeId) {
        let (module, id, flow) = (self.module, self.function, self.inner_flow());
        self.flow.returned = flow;
        let result = self.graph.either(result, flow);
        self.graph.results[id.index()] = self.graph.either(self.graph.results[id.index()], result);
        for &parameter in &module.functions[id].parameters {
            if !matches!(
                module.variables[parameter].storage,
                Storage::Parameter(Direction::In)
            ) {
                let value = self.local(parameter).value;
                let value = self.graph.either(value, flow);
                self.add_final(parameter, value);
            }
        }
    }

    pub(super) fn add_final(&mut self, variable: VariableId, value: NodeId) {
        let earlier = self.graph.finals[variable.index()];
        self.graph.finals[variable.index()] = self.graph.either(earlier, value);
    }

    /// Gives a local its first value. No branch or loop around this point can have another.
    pub(super) fn declare(&mut self, variable: VariableId, value: NodeId) {
        let local = Local {
            value,
            carried: UNIFORM,
            loops: self.loops.len() as u32,
        };
        self.locals.set_for_good(variable, local);
    }

    /// On its first use in a loop, a local may hold what any round leaves in it.
    pub(super) fn local(&mut self, variable: VariableId) -> Local {
        let mut local = self.locals.get(variable);
        while (local.loops as usize) < self.loops.len() {
            let carried = self.graph.open(local.value);
            self.loops[local.loops as usize]
                .0
                .push((variable, local, carried));
            local = Local {
                value: carried,
                carried,
                loops: local.loops + 1,
            };
            self.locals.set_for_good(variable, local);
        }
        local
    }

    pub(super) fn set_local(&mut self, variable: VariableId, value: NodeId) {
        let local = self.local(variable);
        if local.carried != UNIFORM {
            // Those who skipped the rest of the round keep the old value.
            let kept = self.graph.either(value, self.flow.continued);
            self.graph.grow(local.carried, kept);
        }
        self.locals.set(variable, Local { value, ..local });
    }

    pub(super) fn condition(&mut self, condition: ExprId) -> NodeId {
        let (value, span) = (self.value(condition), self.module.span(condition));
        self.graph.derive(value, Node::Condition(value, span))
    }

    pub(super) fn open_branch(&mut self) -> Branch {
        Branch {
            start: self.locals.mark(),
            outer: self.flow,
            decided_by: UNIFORM,
            after: self.flow,
            first_change: self.arms.len(),
            arms: 0,
        }
    }

    /// Makes all that follows in the branch depend on a further condition.
    pub(super) fn decide(&mut self, branch: &mut Branch, condition: ExprId) {
        let condition = self.condition(condition);
        branch.decided_by = self.graph.either(branch.decided_by, condition);
        branch.start = self.locals.mark();
        self.flow.branched = self.graph.either(branch.outer.branched, branch.decided_by);
    }

    pub(super) fn end_arm(&mut self, branch: &mut Branch, goes_on: bool) {
        let changes = self.arms.len();
        self.locals.undo(branch.start, &mut self.arms);
        match goes_on {
            true => branch.arms += 1,
            false => self.arms.truncate(changes),
        }
        let (graph, after, flow) = (&mut self.graph, &mut branch.after, self.flow);
        after.left_switch = graph.either(after.left_switch, flow.left_switch);
        after.continued = graph.either(after.continued, flow.continued);
        after.left_loop = graph.either(after.left_loop, flow.left_loop);
        after.returned = graph.either(after.returned, flow.returned);
        self.flow = Flow {
            branched: flow.branched,
            ..branch.outer
        };
    }

    /// Yields what decided between the arms that meet again.
    pub(super) fn close_branch(&mut self, branch: Branch) -> NodeId {
        self.flow = branch.after;
        let decided_by = if branch.arms > 1 {
            branch.decided_by
        } else {
            UNIFORM
        };
        let mut changes = self.arms.split_off(branch.first_change);
        if branch.arms > 1 {
            sort::by_key(&mut changes, |change| change.0.index());
        }
        for same in changes.chunk_by(|a, b| a.0 == b.0) {
            let (variable, mut value) = (same[0].0, decided_by);
            if same.len() < branch.arms {
                let kept = self.local(variable).value;
                value = self.graph.either(value, kept);
            }
            for (_, local) in same {
                value = self.graph.either(value, local.value);
            }
            let found = &self.module.variables[variable];
            let is_always_set =
                same.len() == branch.arms || matches!(found.first_use, FirstUse::Initializer);
            if value == decided_by && is_always_set && is_descriptor(self.module, found.ty) {
                value = self.graph.derive(value, Node::Chosen(value));
            }
            self.set_local(variable, value);
        }
        decided_by
    }

    fn ladder(&mut self, arms: List<Arm>, mut otherwise: Block) {
        let module = self.module;
        let mut branch = self.open_branch();
        for arm in &module.arms[arms] {
            match module.constant_bool(arm.condition) {
                Some(false) => continue,
                Some(true) => {
                    otherwise = arm.body;
                    break;
                }
                None => self.decide(&mut branch, arm.condition),
            }
            let goes_on = self.block(arm.body);
            self.end_arm(&mut branch, goes_on);
        }
        let goes_on = self.block(otherwise);
        self.end_arm(&mut branch, goes_on);
        self.close_branch(branch);
    }

    fn switch(&mut self, selector: ExprId, cases: List<Case>) {
        let module = self.module;
        let (outer, left) = (
            std::mem::replace(&mut self.is_in_switch, true),
            self.flow.left_switch,
        );
        let mut branch = self.open_branch();
        self.decide(&mut branch, selector);
        let mut has_default = false;
        for case in &module.cases[cases] {
            has_default |= case.label.is_none();
            let goes_on = self.block(case.body);
            let last = module.stmts[case.body].last().map(|it| it.kind);
            if !goes_on || matches!(last, Some(StmtKind::Break | StmtKind::Continue)) {
                self.end_arm(&mut branch, goes_on);
            }
        }
        let falls_out = self.locals.mark() != branch.start;
        if falls_out || !has_default {
            self.end_arm(&mut branch, true);
        }
        self.end_arm(&mut branch, false);
        branch.decided_by = self
            .graph
            .either(branch.decided_by, branch.after.left_switch);
        branch.after.left_switch = left;
        self.close_branch(branch);
        self.is_in_switch = outer;
    }

    fn repetition(&mut self, found: &Loop) {
        let (outer, start) = (self.flow, self.locals.mark());
        let was_in_switch = std::mem::replace(&mut self.is_in_switch, false);
        let entered = self.inner_flow();
        let around = self.graph.open(entered);
        self.flow = Flow {
            around,
            ..Flow::UNIFORM
        };
        self.loops.push(OpenLoop(Vec::new()));

        if let LoopTest::BeforeBody = found.test {
            self.test(found.condition);
        }
        self.block(found.body);
        let continued = std::mem::replace(&mut self.flow.continued, UNIFORM);
        if let Some(step) = found.step {
            self.value(step);
        }
        if let LoopTest::AfterBody = found.test {
            self.test(found.condition);
        }

        let Flow {
            left_loop,
            returned,
            ..
        } = self.flow;
        let continued = self.graph.derive(continued, Node::ForWgsl(continued));
        for parted in [left_loop, returned, continued] {
            self.graph.grow(around, parted);
        }
        self.flow = Flow {
            returned: self.graph.either(outer.returned, returned),
            ..outer
        };
        self.is_in_switch = was_in_switch;
        self.close_loop(start, left_loop);
    }

    fn test(&mut self, condition: Option<ExprId>) {
        let Some(condition) = condition else {
            return;
        };
        let value = match self.module.exprs[condition].kind {
            ExprKind::Binary { op, left, right } if op.is_comparison() => {
                let (left, right) = (self.value(left), self.value(right));
                self.graph.difference(left, right)
            }
            _ => self.value(condition),
        };
        let test = Node::Condition(value, self.module.span(condition));
        let test = self.graph.derive(value, test);
        self.flow.left_loop = self.graph.either(self.flow.left_loop, test);
    }

    /// What a loop changes depends on how many rounds it ran.
    fn close_loop(&mut self, start: Mark, rounds: NodeId) {
        let changes = self.arms.len();
        self.locals.undo(start, &mut self.arms);
        self.arms.truncate(changes);
        let used = self.loops.pop().map_or(Vec::new(), |open| open.0);
        for (variable, before, carried) in used {
            self.locals.set_for_good(variable, before);
            if self.graph.has_grown(carried) {
                let value = self.graph.either(carried, rounds);
                self.set_local(variable, value);
            }
        }
    }
}
