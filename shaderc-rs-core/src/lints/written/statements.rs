//! Follows the paths through a function.

use super::{Outlets, Walk};
use crate::arena::List;
use crate::lints::journal::Mark;
use crate::source::Span;
use crate::tree::{
    Arm, Block, Case, ExprId, ExprKind, FirstUse, Loop, LoopTest, Stmt, StmtKind, Storage,
};

/// How the paths through a statement end, from the nearest to the furthest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    Next,
    /// `break` or `continue`.
    Jump,
    /// `return`, `discard` and the like.
    Exit,
}

impl Ending {
    #[inline(always)]
    pub(super) fn goes_on(self) -> bool {
        matches!(self, Self::Next)
    }
}

/// Alternatives, each of which starts from the same state.
pub(super) struct Branch {
    start: Mark,
    before: Outlets,
    after: Outlets,
    /// What any arm writes on all of its paths.
    by_some_arm: u64,
    first_change: usize,
    ending: Ending,
}

impl Walk<'_> {
    pub(super) fn block(&mut self, block: Block) -> Ending {
        let mut rest = &self.module.stmts[block];
        while let [statement, others @ ..] = rest {
            rest = others;
            let ending = self.statement(statement);
            if !ending.goes_on() {
                return ending;
            }
        }
        Ending::Next
    }

    fn statement(&mut self, statement: &Stmt) -> Ending {
        match statement.kind {
            StmtKind::Expr(expr) => {
                match self.module.exprs[expr].kind {
                    ExprKind::Assign { target, .. } if self.function.is_skimmed => {
                        self.write_place(target)
                    }
                    _ => self.value(expr),
                }
                match self.module.ends_invocation(expr) {
                    true => Ending::Exit,
                    false => Ending::Next,
                }
            }
            StmtKind::If { arms, otherwise } => self.ladder(arms, otherwise),
            StmtKind::Switch {
                selector, cases, ..
            } => self.switch(selector, cases),
            StmtKind::Loop(id) => self.repetition(&self.module.loops[id]),
            StmtKind::Break => {
                self.function.has_broken = true;
                Ending::Jump
            }
            StmtKind::Continue => {
                self.function.has_continued = true;
                Ending::Jump
            }
            StmtKind::Return(value) => {
                if let Some(value) = value {
                    self.result(value, statement.span);
                }
                self.leave(statement.span);
                self.function.has_returned = true;
                Ending::Exit
            }
        }
    }

    /// What an entry function returns are the stage's outputs.
    fn result(&mut self, value: ExprId, span: Span) {
        let (ExprKind::Variable(variable), true) =
            (self.module.exprs[value].kind, self.function.is_entry)
        else {
            return self.value(value);
        };
        let found = &self.module.variables[variable];
        if matches!(found.storage, Storage::Local)
            && !matches!(found.first_use, FirstUse::Initializer)
        {
            let (written, returned) = (self.written.get(variable), &mut self.function.returned);
            match returned.iter_mut().find(|earlier| earlier.0 == variable) {
                Some(earlier) => earlier.1 |= written,
                None => returned.push((variable, written, span)),
            }
        }
    }

    pub(super) fn open_branch(&mut self) -> Branch {
        self.function.conditions += 1;
        Branch {
            start: self.written.mark(),
            before: self.function.outlets_written,
            after: Outlets {
                on_some_path: 0,
                on_every_path: u64::MAX,
            },
            by_some_arm: 0,
            first_change: self.arms.len(),
            ending: Ending::Exit,
        }
    }

    /// What an arm wrote before a jump counts at once, and not only where the jump leads.
    pub(super) fn end_arm(&mut self, branch: &mut Branch, ending: Ending) {
        let changes = self.arms.len();
        self.written.undo(branch.start, &mut self.arms);
        let outlets = std::mem::replace(&mut self.function.outlets_written, branch.before);
        if let Ending::Exit = ending {
            return self.arms.truncate(changes);
        }
        branch.ending = if branch.ending.goes_on() {
            Ending::Next
        } else {
            ending
        };
        branch.after.on_some_path |= outlets.on_some_path;
        branch.after.on_every_path &= outlets.on_every_path;
        branch.by_some_arm |= outlets.on_every_path;
    }

    pub(super) fn close_branch(&mut self, mut branch: Branch) -> Ending {
        while self.arms.len() > branch.first_change
            && let Some((variable, parts)) = self.arms.pop()
        {
            self.written
                .set(variable, self.written.get(variable) | parts);
        }
        // Two branches that each write may between them cover all cases.
        branch.after.on_every_path |= branch.before.on_some_path & branch.by_some_arm;
        self.function.outlets_written = branch.after;
        self.function.conditions -= 1;
        branch.ending
    }

    fn ladder(&mut self, arms: List<Arm>, otherwise: Block) -> Ending {
        let (module, was_dead) = (self.module, self.function.is_dead);
        let arms = &module.arms[arms];
        self.value(arms[0].condition);
        let mut branch = self.open_branch();
        let mut is_rest_dead = was_dead;
        for (position, arm) in arms.iter().enumerate() {
            if position > 0 {
                self.function.is_dead = is_rest_dead;
                self.value(arm.condition);
                branch.start = self.written.mark();
            }
            let known = module.constant_bool(arm.condition);
            self.function.is_dead = is_rest_dead || matches!(known, Some(false));
            is_rest_dead |= matches!(known, Some(true));
            let ending = self.block(arm.body);
            self.end_arm(&mut branch, ending);
        }
        self.function.is_dead = is_rest_dead;
        let ending = self.block(otherwise);
        // A ladder without an `else` may still leave no case out.
        if otherwise.is_empty() && (arms.len() > 1 || is_rest_dead) {
            self.function.outlets_written.on_every_path = u64::MAX;
        }
        self.end_arm(&mut branch, ending);
        self.function.is_dead = was_dead;
        self.close_branch(branch)
    }

    fn switch(&mut self, selector: ExprId, cases: List<Case>) -> Ending {
        self.value(selector);
        let module = self.module;
        let outer = std::mem::take(&mut self.function.has_broken);
        let mut branch = self.open_branch();
        let (mut has_default, mut ending) = (false, Ending::Exit);
        for case in &module.cases[cases] {
            has_default |= case.label.is_none();
            let had_broken = std::mem::take(&mut self.function.has_broken);
            ending = self.block(case.body);
            if !ending.goes_on() {
                // An earlier `break` may have left before the exit.
                let has_broken = self.function.has_broken;
                self.end_arm(&mut branch, if has_broken { Ending::Next } else { ending });
            }
            self.function.has_broken |= had_broken;
        }
        if ending.goes_on() || !has_default {
            if !ending.goes_on() {
                self.function.outlets_written.on_every_path = u64::MAX;
            }
            self.end_arm(&mut branch, Ending::Next);
        }
        let has_broken = std::mem::replace(&mut self.function.has_broken, outer);
        let ending = self.close_branch(branch);
        if has_broken { Ending::Next } else { ending }
    }

    /// The body is taken to run.
    fn repetition(&mut self, found: &Loop) -> Ending {
        let state = &mut self.function;
        let outer = (state.has_broken, state.has_continued);
        (state.has_broken, state.has_continued) = (false, false);
        state.conditions += 1 + u32::from(outer.1);
        let (first_suspect, conditions) = (state.suspects.len(), state.conditions);

        let (before, after) = match found.test {
            LoopTest::BeforeBody => (found.condition, found.step),
            LoopTest::AfterBody => (None, found.condition),
        };
        if let Some(before) = before {
            self.value(before);
        }
        self.block(found.body);
        if let Some(after) = after {
            self.value(after);
        }

        let state = &mut self.function;
        if state.suspects.len() > first_suspect {
            let mut own = state.suspects.split_off(first_suspect);
            own.retain_mut(|suspect| {
                if suspect.conditions > conditions {
                    let written = self.written.get(suspect.variable);
                    suspect.missing = suspect.need.missing(suspect.missing, written);
                }
                suspect.missing != 0
            });
            state.suspects.append(&mut own);
        }
        state.outlets_written.on_every_path |= state.outlets_written.on_some_path;
        state.conditions -= 1 + u32::from(outer.1);
        let is_endless = found
            .condition
            .is_none_or(|it| self.module.constant_bool(it) == Some(true));
        let ending = if is_endless && !state.has_broken {
            Ending::Exit
        } else {
            Ending::Next
        };
        (state.has_broken, state.has_continued) = outer;
        ending
    }
}
