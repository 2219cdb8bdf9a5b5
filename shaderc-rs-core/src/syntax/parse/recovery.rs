//! Mistakes, and how the parser finds its feet again.
//!
//! After a mistake the parser sees only [`Kind::End`], so every rule returns at once and says
//! nothing more. The nearest statement or declaration then calls [`Parser::recover`].

use super::{Parser, messages};
use crate::diagnostic::Diagnostic;
use crate::preprocess::{Kind, Token};
use crate::source::Symbol;

fn has_paired_braces(tokens: &[Token]) -> bool {
    let count = |symbol| tokens.iter().filter(|token| token.is(symbol)).count();
    count(Symbol::LEFT_BRACE) == count(Symbol::RIGHT_BRACE)
}

/// Whether a `;` before `next` is likely to end a statement, and not to be the mistake.
fn is_fresh_start(next: &Token) -> bool {
    next.starts_line || next.is_end() || next.is(Symbol::RIGHT_BRACE)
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
        let message = messages::missing_semicolon(found, self.previous, self.token.span);
        match self.can_recover() {
            true => self.report(message),
            false => self.fail(|_| message),
        }
    }

    /// With a brace too many or too few, all that follows would be misread.
    fn can_recover(&mut self) -> bool {
        *self
            .has_paired_braces
            .get_or_insert_with(|| has_paired_braces(self.tokens))
            && !self.diagnostics.is_flooded()
    }

    /// After a mistake in the value that starts with the token `first`, moves on to its `;`, so
    /// that the variable is still declared.
    pub(super) fn recover_value(&mut self, first: usize) {
        let rest = &self.tokens[first..];
        let Some(len) = rest.iter().position(|token| token.is(Symbol::SEMICOLON)) else {
            return;
        };
        // Otherwise it ran into a block or a further declarator.
        let is_one_value = has_paired_braces(&rest[..len])
            && !rest[..len].iter().any(|token| token.is(Symbol::ASSIGN));
        if is_one_value && is_fresh_start(&rest[len + 1]) && !self.has_given_up {
            (self.at, self.token, self.has_failed) = (first + len, rest[len], false);
        }
    }

    /// Reports a mistake that the parser can read on from.
    pub(super) fn report(&mut self, diagnostic: Diagnostic) {
        if !self.has_failed {
            self.diagnostics.report(diagnostic);
        }
    }

    /// Reports a mistake and abandons the statement or declaration.
    pub(super) fn fail(&mut self, message: impl FnOnce(&Self) -> Diagnostic) {
        if !self.has_failed {
            self.diagnostics.report(message(self));
            // At the end there is nothing to recover for.
            self.has_given_up = self.token.is_end() || !self.can_recover();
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

    /// As [`Self::recover`], for a declaration that is dropped. Returns whether it had failed.
    #[inline]
    pub(super) fn recover_declaration(&mut self, start: usize) -> bool {
        let has_failed = self.has_failed;
        if has_failed {
            self.syntax.is_incomplete = true;
            self.recover(start);
        }
        has_failed
    }

    /// Moves to the end of the failed statement or declaration whose first token is `start`.
    pub(super) fn recover(&mut self, start: usize) {
        if self.has_given_up {
            self.syntax.is_incomplete = true;
            return;
        }
        self.has_failed = false;
        let is_for = self.tokens[start].is(Symbol::FOR);
        let header_end = if is_for {
            self.after_brackets(start + 1)
        } else {
            start
        };
        let (mut index, mut braces) = (start, 0usize);
        loop {
            let (token, next) = (self.token_at(index), self.token_at(index + 1));
            let is_over = match token.symbol {
                Symbol::EMPTY => break,
                Symbol::RIGHT_BRACE if braces == 0 && index > start && index >= self.at => break,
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
                break;
            }
        }
        (self.at, self.token) = (index, self.tokens[index]);
        self.previous = self.tokens[index.max(1) - 1].span;
        if self.token.is_end() {
            // The mistake took the rest of the file, so the braces around it can't close.
            (
                self.has_failed,
                self.has_given_up,
                self.syntax.is_incomplete,
            ) = (true, true, true);
        }
    }
}
