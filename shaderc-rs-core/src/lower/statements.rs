//! Statements.

use ::spirv::{Op as Spv, SelectionControl};

use super::Lowerer;
use super::constants::bits_of;
use super::emit::{FALSE, TRUE};
use crate::ir::{Op, Operand};
use crate::options::Language;
use crate::tree::{Arm, Block, Case, ExprId, Loop, LoopTest, StmtKind, Type};

/// How many arms of an `else if` ladder are nested, since SPIR-V limits nesting.
const MOST_NESTED_ARMS: usize = 32;

impl Lowerer<'_> {
    /// Leaves out what follows a jump.
    pub(super) fn block_of(&mut self, block: Block) {
        let tree = self.tree;
        let mut rest = &tree.stmts[block];
        while let ([statement, more @ ..], true) = (rest, self.body.is_open) {
            rest = more;
            self.span = statement.span;
            match statement.kind {
                StmtKind::Expr(expr) => self.effect(expr),
                StmtKind::If { arms, otherwise } => self.branch(&tree.arms[arms], otherwise),
                StmtKind::Switch {
                    selector,
                    cases,
                    control,
                } => self.switch(selector, &tree.cases[cases], control),
                StmtKind::Loop(id) => self.loop_statement(&tree.loops[id]),
                StmtKind::Break => self.control(self.body.break_op, &[]),
                StmtKind::Continue => self.control(Op::Continue, &[]),
                StmtKind::Return(result) => {
                    let value = result.map(|result| self.value(result));
                    self.span = statement.span;
                    self.return_with(value);
                }
            }
        }
    }

    /// As in DXC, an arm of HLSL that constants rule out is no part of the shader. In GLSL it still
    /// counts as a use, which for some built-ins has an effect.
    fn branch(&mut self, arms: &[Arm], mut otherwise: Block) {
        let tree = self.tree;
        let known = |arm: &Arm| tree.constant_bool(arm.condition);
        if tree.language != Language::Hlsl || arms.iter().all(|arm| known(arm).is_none()) {
            return self.ladder(arms, otherwise);
        }
        let mut open = Vec::new();
        for arm in arms {
            match known(arm) {
                None => open.push(*arm),
                Some(false) => {}
                Some(true) => {
                    otherwise = arm.body;
                    break;
                }
            }
        }
        self.ladder(&open, otherwise);
    }

    /// A long ladder is cut into pieces, each of which runs if no arm before it has.
    fn ladder(&mut self, arms: &[Arm], otherwise: Block) {
        if arms.len() <= MOST_NESTED_ARMS {
            return self.nested_arms(arms, &mut |this| this.block_of(otherwise));
        }
        let unmatched = self.spill(TRUE, Type::BOOL);
        for piece in arms.chunks(MOST_NESTED_ARMS) {
            let condition = self.load_place(&unmatched);
            self.open_if(condition, SelectionControl::NONE);
            self.store_place(&unmatched, FALSE);
            self.nested_arms(piece, &mut |this| this.store_place(&unmatched, TRUE));
            self.end_without_else();
        }
        let condition = self.load_place(&unmatched);
        self.open_if(condition, SelectionControl::NONE);
        self.block_of(otherwise);
        self.end_without_else();
    }

    fn nested_arms(&mut self, arms: &[Arm], otherwise: &mut dyn FnMut(&mut Self)) {
        // A bit for each arm that runs on to its end.
        let mut running_on = 0u64;
        for arm in arms {
            let condition = self.value(arm.condition);
            self.open_if(condition, arm.control);
            self.block_of(arm.body);
            running_on = running_on << 1 | self.leave(Op::ExitIf) as u64;
            self.control(Op::Else, &[]);
        }
        otherwise(self);
        for _ in arms {
            let is_reached = self.leave(Op::ExitIf) || running_on & 1 != 0;
            running_on >>= 1;
            self.control(Op::End, &[]);
            if !is_reached {
                self.control(Op::Core(Spv::Unreachable), &[]);
            }
        }
    }

    fn switch(&mut self, selector: ExprId, cases: &[Case], control: SelectionControl) {
        let (scalar, _) = self.numbers_in(self.tree.ty(selector));
        let selector = self.value(selector);
        self.control(Op::Switch(control), &[Operand::Value(selector)]);
        let outer = std::mem::replace(&mut self.body.break_op, Op::ExitSwitch);
        let (mut marker, mut labels) = (Op::Case, Vec::new());
        for (position, case) in cases.iter().enumerate() {
            match case.label.map(|label| bits_of(label, scalar)) {
                Some(bits) if scalar.bits() == 64 => {
                    labels.extend([bits as u32, (bits >> 32) as u32].map(Operand::Literal))
                }
                Some(bits) => labels.push(Operand::Literal(bits as u32)),
                None => marker = Op::Default,
            }
            let is_last = position + 1 == cases.len();
            if case.body.is_empty() && !is_last {
                continue;
            }
            self.control(std::mem::replace(&mut marker, Op::Case), &labels);
            labels.clear();
            self.block_of(case.body);
            self.leave(if is_last {
                Op::ExitSwitch
            } else {
                Op::FallThrough
            });
        }
        if cases.iter().all(|case| case.label.is_some()) {
            self.control(Op::Default, &[]);
            self.control(Op::ExitSwitch, &[]);
        }
        self.body.break_op = outer;
        self.control(Op::End, &[]);
    }

    fn loop_statement(&mut self, statement: &Loop) {
        let parameters = self.constant_operands(&self.tree.operands[statement.parameters]);
        self.control(Op::Loop(statement.control), &parameters);
        let test = |when: LoopTest| statement.condition.filter(|_| statement.test == when);
        if let Some(condition) = test(LoopTest::BeforeBody) {
            let condition = self.value(condition);
            if condition != TRUE {
                self.open_if(condition, SelectionControl::NONE);
                for op in &[Op::ExitIf, Op::Else, Op::ExitLoop, Op::End] {
                    self.control(*op, &[]);
                }
            }
        }
        let outer = std::mem::replace(&mut self.body.break_op, Op::ExitLoop);
        self.block_of(statement.body);
        self.body.break_op = outer;
        self.leave(Op::Continue);

        self.control(Op::Continuing, &[]);
        self.body.in_continuing = true;
        if let Some(step) = statement.step {
            self.term(step);
        }
        let again = test(LoopTest::AfterBody).map_or(TRUE, |condition| self.value(condition));
        self.body.in_continuing = false;
        self.control(Op::Repeat, &[Operand::Value(again)]);
        self.control(Op::End, &[]);
    }
}
