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

    /// Moves tokens from the top run to `output` as long as expansion would leave them alone.
    #[inline]
    pub(super) fn pass_inert(&mut self, macros: &Macros, output: &mut Vec<Token>) {
        let Run { next, end, then } = self.top;
        if next < end {
            let is_closed = matches!(then, Sequel::End(_));
            self.top.next += copy_inert(
                &self.tokens.as_slice()[next..end],
                is_closed,
                macros,
                output,
            );
        }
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

/// Appends to `output` the first of `tokens` that expansion would leave alone, and counts them.
/// If they `are_closed`, no `(` can follow the last.
#[inline]
pub(super) fn copy_inert(
    tokens: &[Token],
    are_closed: bool,
    macros: &Macros,
    output: &mut Vec<Token>,
) -> usize {
    let (meanings, mut rest) = (macros.meanings.as_slice(), tokens);
    while let [token, others @ ..] = rest {
        if token.is_word() && !token.is_painted {
            let is_inert = match (Meaning::of(token.symbol, meanings), others) {
                (Meaning::Nothing, _) => true,
                (Meaning::Macro(id), _) if macros.definitions[id].parameters.is_none() => false,
                (Meaning::Macro(_), [next, ..]) => !next.is(Symbol::LEFT_PAREN),
                (Meaning::Macro(_), []) => are_closed,
                _ => false,
            };
            if !is_inert {
                break;
            }
        }
        output.push(*token);
        rest = others;
    }
    tokens.len() - rest.len()
}
