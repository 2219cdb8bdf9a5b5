//! `#if` and its kin, and the skipping of branches that are not taken.

use super::{Preprocessor, messages};
use crate::source::{Span, Symbol};

/// An `#if` whose `#endif` is still to come.
pub(super) struct Conditional {
    pub(super) span: Span,
    was_taken: bool,
    has_else: bool,
    /// The macro of an `#ifndef` that may turn out to enclose its whole file.
    guard: Option<Symbol>,
}

impl Preprocessor<'_> {
    pub(super) fn open_conditional(&mut self, directive: Symbol, span: Span) {
        let mut guard = None;
        let is_taken = if directive == Symbol::IF {
            self.condition()
        } else if let Some(name) = self.macro_name() {
            self.expect_end_of_line();
            if directive == Symbol::IFNDEF && span.start == self.reading.first_token {
                guard = Some(name.symbol);
            }
            self.is_defined(name.symbol) == (directive == Symbol::IFDEF)
        } else {
            false
        };
        self.reading.conditionals.push(Conditional {
            span,
            was_taken: is_taken,
            has_else: false,
            guard,
        });
        if !is_taken {
            self.skip_branches(span);
        }
    }

    pub(super) fn end_taken_branch(&mut self, directive: Symbol, span: Span) {
        if !self.next_branch(directive, span) {
            self.skip_branches(span);
        }
    }

    /// Obeys `#elif`, `#else` or `#endif`. Returns whether the text after it counts.
    fn next_branch(&mut self, directive: Symbol, span: Span) -> bool {
        let Some(mut open) = self.reading.conditionals.pop() else {
            self.report(messages::without_if(self.names.text(directive), span));
            return true;
        };
        if directive != Symbol::ELIF {
            self.expect_end_of_line();
        }
        if directive == Symbol::ENDIF {
            if let Some(guard) = open.guard
                && self.reading.lexer.peek().is_none()
            {
                self.files.mark_guarded(self.reading.file, guard);
            }
            return true;
        }
        if open.has_else {
            self.report(messages::after_else(
                self.names.text(directive),
                span,
                open.span,
            ));
        }
        let is_taken = !open.was_taken && (directive == Symbol::ELSE || self.condition());
        open.was_taken |= is_taken;
        open.has_else |= directive == Symbol::ELSE;
        open.guard = None;
        self.reading.conditionals.push(open);
        is_taken
    }

    fn skip_branches(&mut self, from: Span) {
        let mut depth = 0usize;
        while let Some(hash) = self.reading.lexer.skip_past_hash() {
            let name = self.next_in_line();
            match name.symbol {
                Symbol::IF | Symbol::IFDEF | Symbol::IFNDEF => depth += 1,
                Symbol::ENDIF if depth > 0 => depth -= 1,
                Symbol::ELIF | Symbol::ELSE | Symbol::ENDIF
                    if depth == 0 && self.next_branch(name.symbol, hash.to(name.span)) =>
                {
                    return self.sources.skipped.push(from.to(hash));
                }
                _ => {}
            }
        }
    }
}
