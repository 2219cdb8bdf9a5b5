//! `=` where `==` was meant. As in C, parentheses of its own say that it is no slip.

use super::{Linter, messages};
use crate::source::Span;
use crate::syntax::{ExprId, ExprKind, StmtKind, Syntax};

pub(super) fn check(linter: &mut Linter<'_>, syntax: &Syntax) {
    if !linter.wants(messages::ASSIGNMENT_AS_CONDITION) {
        return;
    }
    let mut rest = syntax.statements();
    while let [statement, others @ ..] = rest {
        rest = others;
        match statement.kind {
            StmtKind::If { arms, .. } => {
                for arm in &syntax[arms] {
                    check_condition(linter, syntax, arm.condition.value);
                }
            }
            StmtKind::While { condition, .. }
            | StmtKind::For {
                condition: Some(condition),
                ..
            } => check_condition(linter, syntax, condition.value),
            StmtKind::DoWhile { condition, .. } => check_condition(linter, syntax, condition),
            _ => {}
        }
    }
}

fn check_condition(linter: &mut Linter<'_>, syntax: &Syntax, condition: ExprId) {
    let ExprKind::Assign {
        op: None,
        target,
        value,
    } = syntax[condition].kind
    else {
        return;
    };
    // An expression's span takes in its parentheses.
    let (whole, target, value) = (
        syntax[condition].span,
        syntax[target].span,
        syntax[value].span,
    );
    if whole.start != target.start {
        return;
    }
    let between = linter.text(Span::new(target.end, value.start));
    let operator = between.find('=').filter(|_| between.trim() == "=");
    let operator = operator.map(|at| target.end + at as u32);
    let operator = operator.map(|at| Span::new(at, at + 1));
    linter.report(messages::assignment_as_condition(whole, operator));
}
