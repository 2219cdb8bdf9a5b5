//! Where the paths through statements lead.

use super::{
    BinaryOp, Block, Case, ExprId, ExprKind, LoopTest, Module, Opcode, Shape, Stmt, StmtKind, Type,
};
use crate::hash::Set;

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

/// What rules a path out, beside constant conditions.
#[derive(Clone, Copy)]
struct Paths<'m> {
    module: &'m Module,
    ends_at_discard: bool,
}

impl Module {
    /// Whether an invocation that still has effects may leave `block` at its end.
    pub(crate) fn can_reach_end(&self, block: Block) -> bool {
        self.paths_reach_end(block, true)
    }

    /// As [`Self::can_reach_end`], by HLSL's rule that a function goes on after `discard`.
    pub(crate) fn lacks_return(&self, block: Block) -> bool {
        self.paths_reach_end(block, false)
    }

    fn paths_reach_end(&self, block: Block, ends_at_discard: bool) -> bool {
        let paths = Paths {
            module: self,
            ends_at_discard,
        };
        !matches!(self.stmts[block].last(), Some(last) if matches!(last.kind, StmtKind::Return(_)))
            && paths.ways_through(block).next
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
}

impl Paths<'_> {
    /// The value of a constant, of `a || true` or of `a && false`.
    fn known(&self, mut condition: ExprId) -> Option<bool> {
        let (module, mut chain) = (self.module, None);
        while let ExprKind::Binary { op, left, right } = module.exprs[condition].kind
            && matches!(op, BinaryOp::OrElse | BinaryOp::AndThen)
            && *chain.get_or_insert(op) == op
        {
            let deciding = Some(op == BinaryOp::OrElse);
            if module.constant_bool(right) == deciding {
                return deciding;
            }
            condition = left;
        }
        module.constant_bool(condition).filter(|_| chain.is_none())
    }

    /// A `switch` by an enum is trusted to meet nothing but the enumerators.
    fn ways_out_of_switch(&self, selector: ExprId, cases: &[Case]) -> Ways {
        let module = self.module;
        let labels: Set<_> = cases.iter().map(|case| case.label).collect();
        let has = |value| labels.contains(&Some(value));
        let known = module.constant_value(selector).map(|values| values[0]);
        let is_covered = match (known, module.enum_selectors.get(&selector)) {
            (Some(value), _) => has(value),
            (None, Some(&id)) => module.exports.enums[id]
                .enumerators
                .iter()
                .all(|one| has(one.1)),
            (None, None) => false,
        };
        let (mut ways, mut falls_in) = (Ways::default(), false);
        for case in cases {
            if falls_in || known.is_none() || case.label == known.filter(|_| is_covered) {
                let own = self.ways_through(case.body);
                (ways, falls_in) = (ways.or(own), own.next);
            }
        }
        Ways {
            next: falls_in || ways.breaks || !(is_covered || labels.contains(&None)),
            breaks: false,
            ..ways
        }
    }

    fn ways_through(&self, block: Block) -> Ways {
        let mut ways = Ways::default();
        for statement in &self.module.stmts[block] {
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
            StmtKind::Expr(expr) => {
                ways.next = !(self.ends_at_discard && self.module.ends_invocation(expr))
            }
            StmtKind::Return(_) => {}
            StmtKind::Break => ways.breaks = true,
            StmtKind::Continue => ways.continues = true,
            StmtKind::If { arms, otherwise } => {
                for arm in &self.module.arms[arms] {
                    match self.known(arm.condition) {
                        Some(false) => {}
                        Some(true) => return ways.or(self.ways_through(arm.body)),
                        None => ways = ways.or(self.ways_through(arm.body)),
                    }
                }
                ways = ways.or(self.ways_through(otherwise));
            }
            StmtKind::Switch {
                selector, cases, ..
            } => ways = self.ways_out_of_switch(selector, &self.module.cases[cases]),
            StmtKind::Loop(id) => {
                let found = &self.module.loops[id];
                let body = self.ways_through(found.body);
                let is_tested = found.test == LoopTest::BeforeBody || body.next || body.continues;
                let may_fail = |condition| self.known(condition) != Some(true);
                ways.next = body.breaks || is_tested && found.condition.is_some_and(may_fail);
            }
        }
        ways
    }
}
