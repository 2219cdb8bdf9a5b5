//! The tokens that come before the rest of the file: a stack of runs, each read where it lies.

use super::Token;
use super::define::{Macros, Meaning};
use crate::source::{Span, Symbol};

/// A range of [`Pending::tokens`] that is still to be read.
#[derive(Clone, Copy, Default)]
pub(super) struct Run {
    pub(super) next: usize,
    pub(super) end: usize,
    pub(super) then: Sequel,
}

/// What follows a run.
#[derive(Clone, Copy, Default)]
pub(super) enum Sequel {
    /// The file. This run is the lowest, and is empty.
    #[default]
    File,
    /// The run below.
    Below,
    /// The run below, in which this macro may be expanded again.
    EndOfMacro(Symbol),
    /// Nothing: it is an argument or a directive's line, which ends here.
    End(Span),
}

#[derive(Default)]
pub(super) struct Pending {
    /// A call's arguments may lie in a run that is over, so this is emptied only between calls.
    pub(super) tokens: Vec<Token>,
    pub(super) top: Run,
    below: Vec<Run>,
}

impl Pending {
    /// Makes a range of the tokens the next input.
    #[inline(always)]
    pub(super) fn enter(&mut self, next: usize, end: usize, then: Sequel) {
        self.below.push(self.top);
        self.top = Run { next, end, then };
    }

    /// Makes `token` the next input.
    pub(super) fn put_back(&mut self, token: Token) {
        self.tokens.push(token);
        self.enter(self.tokens.len() - 1, self.tokens.len(), Sequel::Below);
    }

    /// Goes down to a run that has a token, or that nothing pending follows.
    pub(super) fn leave_finished(&mut self, macros: &mut Macros) {
        while self.top.next == self.top.end {
            match self.top.then {
                Sequel::File | Sequel::End(_) => return,
                Sequel::Below => {}
                Sequel::EndOfMacro(name) => {
                    let meaning = &mut macros.meanings.as_mut_slice()[name.index()];
                    if let Meaning::Expanding(id) = *meaning {
                        *meaning = Meaning::Macro(id);
                    }
                }
            }
            self.leave();
        }
    }

    /// Leaves the argument or line whose end has been read.
    pub(super) fn leave_ended(&mut self, macros: &mut Macros) {
        self.leave_finished(macros);
        self.leave();
    }

    #[inline(always)]
    fn leave(&mut self) {
        if let Some(below) = self.below.pop() {
            self.top = below;
        }
    }
}
