//! Bounds the work that templates cause, and lets an attempt fail without a word.

use std::thread;

use super::{Checker, messages};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::source::Span;

/// How deep the checker may have recursed where it starts on an instance.
const DEEPEST: u32 = 4096;
/// How deep it goes on one stack before it takes another, of this size.
const DEPTH_OF_A_STACK: u32 = 192;
const STACK_SIZE: usize = 8 << 20;
/// How many instances there may be, and expressions when another is begun, beyond a few for each
/// expression of the source.
const MOST_INSTANCES: usize = 100_000;
const MOST_EXPRESSIONS: usize = 1 << 22;

#[derive(Default)]
pub(super) struct Budget {
    /// How deep the checker has recursed, across all instances in the making.
    depth: u32,
    /// The depth at which the stack in use was taken.
    stack_start: u32,
    spent: usize,
    is_exhausted: bool,
    /// The real diagnostics, while errors only rule out a candidate.
    shelved: Option<Diagnostics>,
}

impl Budget {
    /// `levels` stands for the stack that the step takes.
    #[inline(always)]
    pub(super) fn descend(&mut self, levels: u32) {
        self.depth += levels;
    }

    #[inline(always)]
    pub(super) fn ascend(&mut self, levels: u32) {
        self.depth -= levels;
    }

    /// Whether there is ample depth left for what could also wait.
    pub(super) fn is_shallow(&self) -> bool {
        self.depth < DEEPEST / 2
    }

    pub(super) fn is_exhausted(&self) -> bool {
        self.is_exhausted
    }
}

impl Checker<'_> {
    /// Begins an instance with this `work`. `None` if the budget is spent, which is reported.
    pub(super) fn instantiating<T: Send>(
        &mut self,
        span: Span,
        work: impl FnOnce(&mut Self) -> Option<T> + Send,
    ) -> Option<T> {
        self.budget.spent += 1;
        self.deeper(span, work)
    }

    /// As [`Self::instantiating`], for more work on an instance that has been counted.
    pub(super) fn deeper<T: Send>(
        &mut self,
        span: Span,
        work: impl FnOnce(&mut Self) -> Option<T> + Send,
    ) -> Option<T> {
        if !self.may_instantiate(span) {
            return None;
        }
        self.budget.descend(6);
        let result = match self.budget.depth - self.budget.stack_start > DEPTH_OF_A_STACK {
            true => self.on_new_stack(span, work),
            false => work(self),
        };
        self.budget.ascend(6);
        result
    }

    /// Templates nest deeper than the caller's stack allows, and a thread is Rust's way to more.
    #[cold]
    fn on_new_stack<T: Send>(
        &mut self,
        span: Span,
        work: impl FnOnce(&mut Self) -> Option<T> + Send,
    ) -> Option<T> {
        let outer = std::mem::replace(&mut self.budget.stack_start, self.budget.depth);
        let result = thread::scope(|scope| {
            let builder = thread::Builder::new().stack_size(STACK_SIZE);
            let joined = builder.spawn_scoped(scope, || work(self)).ok()?.join();
            Some(joined.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        });
        self.budget.stack_start = outer;
        if result.is_none() {
            self.exhaust(messages::instances_too_deep(span));
        }
        result?
    }

    fn exhaust(&mut self, problem: Diagnostic) {
        self.budget.is_exhausted = true;
        self.loudly(|this| this.cx.report(problem));
    }

    fn may_instantiate(&mut self, span: Span) -> bool {
        let (budget, earned) = (&self.budget, self.cx.syntax.expression_count() * 4);
        let is_spent = budget.spent > MOST_INSTANCES + earned
            || self.cx.module.exprs.len() > MOST_EXPRESSIONS + earned;
        let problem = match budget.depth > DEEPEST {
            _ if budget.is_exhausted => return false,
            true => messages::instances_too_deep(span),
            false if is_spent => messages::too_many_instances(span),
            false => return true,
        };
        self.exhaust(problem);
        false
    }

    /// Whether a message would be read, and so is worth the search for a near miss.
    pub(super) fn wants_advice(&self) -> bool {
        self.budget.shelved.is_none() && !self.cx.diagnostics.is_flooded()
    }

    /// `None` if `attempt` has errors, which are not shown.
    pub(super) fn quietly<T>(&mut self, attempt: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let mut outer = Some(std::mem::take(self.cx.diagnostics));
        if self.budget.shelved.is_none() {
            self.budget.shelved = outer.take();
        }
        let result = attempt(self);
        let outer = outer
            .or_else(|| self.budget.shelved.take())
            .unwrap_or_default();
        let own = std::mem::replace(self.cx.diagnostics, outer);
        (!own.has_errors() && !self.budget.is_exhausted).then_some(result)
    }

    /// Shows the errors of `work` even in a quiet attempt, since what it makes is kept.
    pub(super) fn loudly<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let Some(real) = self.budget.shelved.take() else {
            return work(self);
        };
        let quiet = std::mem::replace(self.cx.diagnostics, real);
        let result = work(self);
        self.budget.shelved = Some(std::mem::replace(self.cx.diagnostics, quiet));
        result
    }
}
