//! The attributes of statements.

use ::spirv::{LoopControl, SelectionControl};

use crate::arena::List;
use crate::check::Hints;
use crate::check::hlsl::{Checker, messages};
use crate::diagnostic::Severity;
use crate::syntax::{Attribute, Stmt, StmtKind};

#[derive(Clone, Copy, PartialEq)]
enum Hint {
    Loop(LoopControl),
    Selection(SelectionControl),
    /// Nothing in Vulkan.
    None,
}

static HINTS: [(&str, Hint); 8] = [
    ("unroll", Hint::Loop(LoopControl::UNROLL)),
    ("loop", Hint::Loop(LoopControl::DONT_UNROLL)),
    ("fastopt", Hint::Loop(LoopControl::DONT_UNROLL)),
    ("flatten", Hint::Selection(SelectionControl::FLATTEN)),
    ("branch", Hint::Selection(SelectionControl::DONT_FLATTEN)),
    ("allow_uav_condition", Hint::None),
    ("forcecase", Hint::None),
    ("call", Hint::None),
];

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    HINTS.iter().map(|row| row.0)
}

impl Checker<'_> {
    pub(crate) fn statement_hints(
        &mut self,
        attributes: List<Attribute>,
        statement: &Stmt,
    ) -> Hints {
        let is_loop = matches!(
            statement.kind,
            StmtKind::For { .. } | StmtKind::While { .. } | StmtKind::DoWhile { .. }
        );
        let is_selection = matches!(
            statement.kind,
            StmtKind::If { .. } | StmtKind::Switch { .. }
        );
        let (mut hints, mut last) = (Hints::NONE, None::<(Hint, &Attribute)>);
        for attribute in &self.cx.syntax[attributes] {
            let name = self.cx.text(attribute.name.symbol);
            let hint = match HINTS.iter().find(|row| row.0.eq_ignore_ascii_case(name)) {
                Some(&(_, hint @ Hint::Loop(control))) if is_loop => {
                    hints.looping = control;
                    hint
                }
                Some(&(_, hint @ Hint::Selection(control))) if is_selection => {
                    hints.selection = control;
                    hint
                }
                Some((_, Hint::None)) => continue,
                _ => {
                    self.ignore_attribute(attribute);
                    continue;
                }
            };
            if let Some((other, earlier)) = last.replace((hint, attribute))
                && other != hint
            {
                let names = [earlier, attribute].map(|it| self.cx.text(it.name.symbol));
                self.cx.report(messages::conflict(
                    names,
                    Severity::Warning,
                    [earlier.span, attribute.span],
                ));
            }
        }
        hints
    }
}
