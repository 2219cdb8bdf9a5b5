//! Mistakes, and how the parser finds its feet again.
//!
//! After a mistake the parser sees only [`Kind::End`], so every rule returns at once and says
//! nothing more. The nearest statement or declaration then calls [`Parser::recover`].
//!
//! What was read of a broken statement or initial value stays in the tree, so that an editor knows
//! the types in an unfinished line. The checker's findings there are muted, and so are those about
//! any name that the broken text may have declared.

use std::ops::Range;

use super::{Parser, messages};
use crate::diagnostic::Diagnostic;
use crate::hash::Set;
use crate::preprocess::{Kind, Token};
use crate::source::Symbol;

#[derive(Default)]
pub(super) struct Recovery {
    /// Whether the parser has failed for good.
    pub(super) has_given_up: bool,
    /// The token at which the last initial value ended or failed.
    pub(super) value_end: Option<usize>,
    /// The first token of a function that stands in a block that lacks its `}`. All open blocks
    /// end there.
    next_function: Option<usize>,
    /// Of the whole input. `None` until a mistake makes it matter.
    has_paired_braces: Option<bool>,
    /// Mistakes before this token are not reported: they follow from an earlier one.
    quiet_until: usize,
    /// The first token of the global declaration that is being read.
    pub(super) item: usize,
    /// The tokens of all that has failed.
    broken: Vec<Range<usize>>,
    lost_names: Set<Symbol>,
}

fn has_paired_braces(tokens: &[Token]) -> bool {
    let count = |symbol| tokens.iter().filter(|token| token.is(symbol)).count();
    count(Symbol::LEFT_BRACE) == count(Symbol::RIGHT_BRACE)
}

/// Whether a `;` before `next` is likely to end a statement, and not to be the mistake.
fn is_fresh_start(next: &Token) -> bool {
    next.starts_line || next.is_end() || next.is(Symbol::RIGHT_BRACE)
}

/// What has failed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Failed {
    Statement,
    Declaration,
}

impl Parser<'_> {
    /// A `;` that is missing at the end of a line costs nothing but the message.
    #[cold]
    pub(super) fn miss_semicolon(&mut self) {
        let ends_line = is_fresh_start(&self.token) && self.token.kind != Kind::Punctuation;
        if self.has_failed
            || !(ends_line || self.at(Symbol::RIGHT_BRACE))
            || self.token.kind == Kind::Stray
        {
            return self.expected_symbol(Symbol::SEMICOLON);
        }
        let found = self.names.text(self.token.symbol);
        self.stumble(messages::missing_semicolon(
            found,
            self.previous,
            self.token.span,
        ));
    }

    /// Reports a mistake that the parser can read on from.
    pub(super) fn report(&mut self, diagnostic: Diagnostic) {
        if !self.has_failed && self.at >= self.recovery.quiet_until {
            self.diagnostics.report(diagnostic);
        }
    }

    /// As [`Self::report`], for a mistake that may come of a brace too many or too few. All that
    /// follows may then be misread, so nothing more is said of it.
    pub(super) fn stumble(&mut self, diagnostic: Diagnostic) {
        self.report(diagnostic);
        let (recovery, end) = (&mut self.recovery, self.tokens.len());
        let is_paired = &mut recovery.has_paired_braces;
        if !*is_paired.get_or_insert_with(|| has_paired_braces(self.tokens))
            && recovery.quiet_until < end
        {
            recovery.quiet_until = end;
            recovery.broken.push(recovery.item..end);
            self.syntax.is_incomplete = true;
        }
        recovery.quiet_until = recovery.quiet_until.max(self.at + 1);
    }

    /// Reports a mistake and abandons the statement or declaration.
    pub(super) fn fail(&mut self, message: impl FnOnce(&Self) -> Diagnostic) {
        if !self.has_failed {
            self.stumble(message(self));
            self.recovery.has_given_up = self.diagnostics.is_flooded();
            self.has_failed = true;
            self.token = Token::end(self.token.span);
        }
    }

    #[cold]
    pub(super) fn expected(&mut self, what: &str) {
        self.fail(|p| match (p.token.kind, p.names.text(p.token.symbol)) {
            (Kind::Stray, found) => messages::stray(found, p.token.span),
            (Kind::End, found) => messages::expected(what, found, p.previous),
            (_, found) => messages::expected(what, found, p.token.span),
        });
    }

    #[cold]
    pub(super) fn expected_symbol(&mut self, symbol: Symbol) {
        if !self.has_failed {
            self.expected(&format!("`{}`", self.names.text(symbol)));
        }
    }

    /// Recovers if the declaration that starts with the token `start` has failed. Returns whether
    /// it is to be dropped.
    #[inline]
    pub(super) fn recover_declaration(&mut self, start: usize) -> bool {
        if !self.has_failed {
            return false;
        }
        let is_dropped = !self.is_usable(start);
        self.syntax.is_incomplete |= is_dropped;
        match self.recovery.next_function.take() {
            Some(next) => self.resume(next),
            None => self.recover(start, Failed::Declaration),
        }
        is_dropped
    }

    /// Whether the failed declaration that starts with the token `start` can stay in the tree:
    /// it is whole up to its initial value, or lacks only a `}`.
    pub(super) fn is_usable(&self, start: usize) -> bool {
        let recovery = &self.recovery;
        !recovery.has_given_up
            && (recovery.next_function.is_some()
                || recovery.value_end == Some(self.at) && !self.tokens[start].is(Symbol::TEMPLATE))
    }

    /// Closes all open blocks if the failed local declaration from `start` on is a function's
    /// definition, and a `}` is missing.
    pub(super) fn look_for_function(&mut self, start: usize) {
        if self.recovery.has_paired_braces == Some(false)
            && self.tokens[self.at].is(Symbol::LEFT_BRACE)
        {
            self.recovery.next_function.get_or_insert(start);
        }
    }

    /// Moves past what has failed, whose first token is `start`.
    pub(super) fn recover(&mut self, start: usize, failed: Failed) {
        if self.recovery.has_given_up {
            self.syntax.is_incomplete = true;
        } else if self.recovery.next_function.is_none() {
            self.has_failed = false;
            let end = self.end_of_failed(start, failed);
            self.note_broken(start..end.max(self.at + 1));
            self.resume(end);
        }
    }

    fn resume(&mut self, index: usize) {
        (self.at, self.token, self.has_failed) = (index, self.tokens[index], false);
        self.previous = self.tokens[index.max(1) - 1].span;
        self.recovery.value_end = None;
        if self.token.is_end() {
            // The mistake took the rest of the file, and with it the braces that would close.
            self.recovery.quiet_until = self.tokens.len();
            self.syntax.is_incomplete = true;
        }
    }

    fn end_of_failed(&self, start: usize, failed: Failed) -> usize {
        let header_end = match self.tokens[start].is(Symbol::FOR) {
            true => self.after_brackets(start + 1),
            false => start,
        };
        let is_closed = header_end > start && self.tokens[header_end - 1].is(Symbol::RIGHT_PAREN);
        let header_end = if is_closed { header_end } else { start };
        // An unfinished line runs into the next, and fails there.
        let line = (start..=self.at).rfind(|&index| self.tokens[index].starts_line);
        let earliest = line.unwrap_or(start).max(start + 1).max(header_end);
        let (mut index, mut braces) = (start, 0usize);
        loop {
            if braces == 0 && index >= earliest && self.starts_anew(index, failed) {
                return index;
            }
            let (token, next) = (self.token_at(index), self.token_at(index + 1));
            let is_over = match token.symbol {
                Symbol::EMPTY => return index,
                Symbol::RIGHT_BRACE if braces == 0 && index > start && index >= self.at => {
                    return index;
                }
                Symbol::RIGHT_BRACE => {
                    braces = braces.saturating_sub(1);
                    // What follows on the line may be the `name;` of a struct.
                    is_fresh_start(next) || index == start
                }
                Symbol::LEFT_BRACE => {
                    braces += 1;
                    false
                }
                Symbol::SEMICOLON => index >= header_end && is_fresh_start(next),
                _ => false,
            };
            index += 1;
            if is_over && braces == 0 && index > self.at && !next.is(Symbol::ELSE) {
                return index;
            }
        }
    }

    /// Whether a line starts at `index` that does not go on with the one before.
    fn starts_anew(&self, index: usize, failed: Failed) -> bool {
        /// In tokens. Longer statements are taken to go on, which keeps the search linear.
        const LONGEST: usize = 200;
        let (token, next) = (self.token_at(index), self.token_at(index + 1));
        let may_declare = next.is_word() || next.is(Symbol::LESS) || token.is(Symbol::LAYOUT);
        let may_start = match failed {
            _ if !token.is_word() => token.is(Symbol::LEFT_BRACKET) && !self.is_glsl(),
            Failed::Statement => !token.is(Symbol::ELSE),
            Failed::Declaration => may_declare,
        };
        if !token.starts_line || !may_start {
            return false;
        }
        let mut open = 0;
        for token in self.tokens[index..].iter().take(LONGEST) {
            match token.symbol {
                Symbol::LEFT_PAREN | Symbol::LEFT_BRACKET => open += 1,
                Symbol::RIGHT_PAREN | Symbol::RIGHT_BRACKET if open == 0 => return false,
                Symbol::RIGHT_PAREN | Symbol::RIGHT_BRACKET => open -= 1,
                Symbol::SEMICOLON | Symbol::LEFT_BRACE => return true,
                _ => {}
            }
        }
        false
    }

    fn note_broken(&mut self, tokens: Range<usize>) {
        for pair in self.tokens[tokens.clone()].windows(2) {
            let may_precede_name = pair[0].is_word()
                || matches!(
                    pair[0].symbol,
                    Symbol::COMMA
                        | Symbol::GREATER
                        | Symbol::RIGHT_BRACKET
                        | Symbol::LEFT_BRACE
                        | Symbol::RIGHT_BRACE
                );
            if may_precede_name && pair[1].is_word() {
                self.recovery.lost_names.insert(pair[1].symbol);
            }
        }
        self.recovery.broken.push(tokens);
    }

    /// Silences the later stages about all that a mistake may have caused.
    pub(super) fn mute_consequences(&mut self) {
        let Recovery {
            broken, lost_names, ..
        } = &self.recovery;
        let Some(first) = broken.iter().map(|tokens| tokens.start).min() else {
            return;
        };
        let within = broken.iter().flat_map(|it| &self.tokens[it.clone()]);
        let named = self.tokens[first..].iter();
        let named = named.filter(|token| lost_names.contains(&token.symbol));
        for token in within.chain(named) {
            self.diagnostics.mute(token.span);
        }
    }
}
