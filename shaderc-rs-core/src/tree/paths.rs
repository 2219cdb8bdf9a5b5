//! Where the paths through statements lead.

use super::{Block, ExprId, ExprKind, LoopTest, Module, Opcode, Shape, Stmt, StmtKind, Type};

/// Where the paths through a statement go, other than out of the function.
#[derive(Clone, Copy, Default)]
struct Ways {
    next: bool,
    breaks: bool,
    continues: bool,
}

impl Ways {
    fn or(self, other: Self) -> Self {
        Self {
            next: self.next || other.next,
            breaks: self.breaks || other.breaks,
            continues: self.continues || other.continues,
        }
    }
}

impl Module {
    /// Whether some path leaves `block` at its end. Only constant conditions rule a path out.
    pub(crate) fn can_reach_end(&self, block: Block) -> bool {
        let last = self.stmts[block].last();
        !matches!(last, Some(last) if matches!(last.kind, StmtKind::Return(_)))
            && self.ways_through(block).next
    }

    /// Whether it is `discard` or the like, after which the invocation has no more effect.
    #[inline]
    pub(crate) fn ends_invocation(&self, expr: ExprId) -> bool {
        use ::spirv::Op::DemoteToHelperInvocation;
        matches!(self.exprs[expr].kind, ExprKind::Instruction { opcode, .. }
            if opcode.row().ends_block || opcode == Opcode::Core(DemoteToHelperInvocation))
    }

    /// The value of a constant that is one `bool`.
    #[inline]
    pub(crate) fn constant_bool(&self, expr: ExprId) -> Option<bool> {
        match (self.exprs[expr].kind, self.ty(expr)) {
            (ExprKind::Constant(numbers), Type::Numeric(_, Shape::Scalar)) => {
                Some(self.numbers[numbers.at(0)].as_bool())
            }
            _ => None,
        }
    }

    fn ways_through(&self, block: Block) -> Ways {
        let mut ways = Ways::default();
        for statement in &self.stmts[block] {
            let own = self.ways_out_of(statement);
            ways = ways.or(Ways { next: false, ..own });
            if !own.next {
                return ways;
            }
        }
        Ways { next: true, ..ways }
    }

    fn ways_out_of(&self, statement: &Stmt) -> Ways {
        let mut ways = Ways::default();
        match statement.kind {
            StmtKind::Expr(expr) => ways.next = !self.ends_invocation(expr),
            StmtKind::Return(_) => {}
            StmtKind::Break => ways.breaks = true,
            StmtKind::Continue => ways.continues = true,
            StmtKind::If { arms, otherwise } => {
                for arm in &self.arms[arms] {
                    match self.constant_bool(arm.condition) {
                        Some(false) => {}
                        Some(true) => return ways.or(self.ways_through(arm.body)),
                        None => ways = ways.or(self.ways_through(arm.body)),
                    }
                }
                ways = ways.or(self.ways_through(otherwise));
            }
            StmtKind::Switch { cases, .. } => {
                let (mut has_default, mut falls_out) = (false, true);
                for case in &self.cases[cases] {
                    let own = self.ways_through(case.body);
                    has_default |= case.label.is_none();
                    falls_out = own.next;
                    ways.next |= own.breaks;
                    ways.continues |= own.continues;
                }
                ways.next |= falls_out || !has_default;
            }
            StmtKind::Loop(id) => {
                let found = &self.loops[id];
                let body = self.ways_through(found.body);
                let is_tested = found.test == LoopTest::BeforeBody || body.next || body.continues;
                let may_fail = |condition| self.constant_bool(condition) != Some(true);
                ways.next = body.breaks || is_tested && found.condition.is_some_and(may_fail);
            }
        }
        ways
    }
}
