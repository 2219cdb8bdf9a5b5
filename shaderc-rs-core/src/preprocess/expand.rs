//! Macro expansion, as in C (ISO/IEC 9899:2011, section 6.10.3).
//!
//! A call's result becomes a pending run, whose end lifts the macro's ban on itself, and is then
//! read like any other input. Only the expansion of arguments recurses.

use super::define::{Macro, Meaning, Piece, Role};
use super::lexer::Lexer;
use super::pending::{Run, Sequel, copy_inert};
use super::{Kind, Preprocessor, Token, messages};
use crate::arena::{Id, append};
use crate::source::{Span, Symbol};

/// How deeply macro calls may nest in arguments, and operands in a condition.
pub(super) const MOST_DEPTH: u32 = 200;

#[derive(Clone, Copy)]
pub(super) struct Argument {
    /// The range of the pending tokens in which it is written.
    start: usize,
    end: usize,
    /// The range of `scratch` that it has been expanded to.
    expanded: Option<(usize, usize)>,
}

impl Argument {
    #[inline(always)]
    fn written(start: usize, end: usize) -> Self {
        Self {
            start,
            end,
            expanded: None,
        }
    }
}

impl Preprocessor<'_> {
    pub(super) fn next_expanded(&mut self) -> Token {
        loop {
            let mut token = self.next_unexpanded();
            if !token.is_word() || !self.replaces(&mut token) {
                return token;
            }
        }
    }

    /// Returns whether the word that was just read gives way to what is read next. If not, it
    /// becomes the token that it stands for.
    #[inline]
    pub(super) fn replaces(&mut self, word: &mut Token) -> bool {
        match self.meaning(word.symbol) {
            _ if word.is_painted => {}
            Meaning::Macro(id) => return self.expand(id, word),
            Meaning::Expanding(_) => word.is_painted = true,
            Meaning::Reserved if word.is(Symbol::PRAGMA_OPERATOR) && !self.is_glsl() => {
                self.pragma_operator(word.span);
                return true;
            }
            Meaning::Reserved => *word = self.expand_predefined(*word),
            _ => {}
        }
        false
    }

    #[inline]
    pub(super) fn next_unexpanded(&mut self) -> Token {
        let pending = &mut self.pending;
        if pending.top.next == pending.top.end {
            pending.leave_finished(&mut self.macros);
            if pending.top.next == pending.top.end {
                return match pending.top.then {
                    Sequel::End(span) => Token::end(span),
                    _ => self.next_in_files(),
                };
            }
        }
        pending.top.next += 1;
        pending.tokens.as_slice()[pending.top.next - 1]
    }

    /// Takes a `(` if one comes next. Looks past no directive.
    #[inline]
    pub(super) fn take_left_paren(&mut self) -> bool {
        if self.pending.top.next == self.pending.top.end {
            self.pending.leave_finished(&mut self.macros);
        }
        let Run { next, end, then } = self.pending.top;
        let is_next = match then {
            Sequel::File => matches!(self.reading.lexer.peek(), Some(b'(')),
            _ => next < end && self.pending.tokens.as_slice()[next].is(Symbol::LEFT_PAREN),
        };
        match then {
            _ if !is_next => {}
            Sequel::File => _ = self.next_in_files(),
            _ => self.pending.top.next += 1,
        }
        is_next
    }

    /// Takes the next token, unexpanded, if it is the expected one. Reports it otherwise.
    pub(super) fn take_if(&mut self, what: &str, is_wanted: fn(&Token) -> bool) -> Option<Token> {
        let token = self.next_unexpanded();
        if !is_wanted(&token) {
            self.expected(what, token);
            self.pending.put_back(token);
            return None;
        }
        Some(token)
    }

    /// `_Pragma("once")`.
    #[cold]
    fn pragma_operator(&mut self, span: Span) -> Option<()> {
        self.take_if("`(`", |token| token.is(Symbol::LEFT_PAREN))?;
        let string = self.take_if("a string", |token| token.kind == Kind::String)?;
        self.take_if("`)`", |token| token.is(Symbol::RIGHT_PAREN))?;
        let line = super::literal::unquote(self.names.text(string.symbol), span).ok()?;
        let tokens = Lexer::split(&line, span, self.input.language, self.names);
        self.pragma(&tokens, span);
        Some(())
    }

    /// Returns whether `name` starts a call, which is then replaced.
    #[inline(never)]
    fn expand(&mut self, id: Id<Macro>, name: &Token) -> bool {
        let (definition, first) = (self.macros.definitions[id], self.arguments.len());
        let call = match definition.parameters {
            None => Some(name.span),
            Some(_) if !self.take_left_paren() => return false,
            Some(parameters) => self.read_arguments(&definition, parameters.len(), name),
        };
        if let Some(call) = call
            && self.spend(definition.body.len() + 1, call)
        {
            let base = self.scratch.len();
            self.substitute(&definition, call, first);
            // What is too much must not be handed out through every call around this one.
            if self.output.is_cut_short {
                self.scratch.truncate(base);
            }
            let result = &mut self.scratch.as_mut_slice()[base..];
            if let [first, ..] = result {
                (first.starts_line, first.follows_space) = (name.starts_line, name.follows_space);
            }
            let start = self.pending.tokens.len();
            append(&mut self.pending.tokens, result);
            (self.pending).enter(start, start + result.len(), Sequel::EndOfMacro(name.symbol));
            self.macros.meanings.as_mut_slice()[name.symbol.index()] = Meaning::Expanding(id);
            self.scratch.truncate(base);
        }
        self.arguments.truncate(first);
        true
    }

    /// Reads up to the call's `)`, adds `wanted` arguments, and returns the span of the call.
    fn read_arguments(&mut self, definition: &Macro, wanted: usize, name: &Token) -> Option<Span> {
        let first = self.arguments.len();
        // The index of the argument that takes all further commas.
        let rest = match definition.is_variadic {
            true => first + wanted - 1,
            false => usize::MAX,
        };
        // A call that lies in one run is read in place. That run outlasts the call's result, so
        // the macros that are banned now still are when its words are read.
        let Run { next, end, .. } = self.pending.top;
        let (start, close) = match self.split_arguments(next, end, rest) {
            Some(close) => {
                self.pending.top.next = close + 1;
                (next, close)
            }
            None => {
                self.arguments.truncate(first);
                let start = self.pending.tokens.len();
                self.gather_arguments(name)?;
                (
                    start,
                    self.split_arguments(start, self.pending.tokens.len(), rest)?,
                )
            }
        };
        let call = name.span.to(self.pending.tokens.as_slice()[close].span);
        let mut given = self.arguments.len() - first;
        if !self.spend(close + 1 - start - given, call) {
            return None;
        }
        // Unlike C, glslang takes `()` for no argument rather than an empty one.
        if close == start && (wanted == 0 || !definition.is_variadic && self.is_glsl()) {
            given = 0;
        }
        if definition.is_variadic && given + 1 == wanted {
            self.arguments.push(Argument::written(close, close));
        } else if given != wanted {
            let text = self.names.text(name.symbol);
            self.stop(messages::argument_count(
                text,
                wanted,
                given,
                call,
                definition.span,
            ));
            return None;
        }
        Some(call)
    }

    /// Adds the arguments that start at `start` of the pending tokens, and returns the index of
    /// their `)` if that is before `end`.
    fn split_arguments(&mut self, mut start: usize, end: usize, rest: usize) -> Option<usize> {
        let (tokens, mut at, mut depth) = (&self.pending.tokens.as_slice()[..end], start, 0usize);
        while at < tokens.len() {
            match tokens[at].symbol {
                Symbol::LEFT_PAREN => depth += 1,
                Symbol::RIGHT_PAREN if depth > 0 => depth -= 1,
                Symbol::RIGHT_PAREN => {
                    self.arguments.push(Argument::written(start, at));
                    return Some(at);
                }
                Symbol::COMMA if depth == 0 && self.arguments.len() != rest => {
                    self.arguments.push(Argument::written(start, at));
                    start = at + 1;
                }
                _ => {}
            }
            at += 1;
        }
        None
    }

    /// Copies the input up to and with the call's `)` to the end of the pending tokens.
    fn gather_arguments(&mut self, name: &Token) -> Option<()> {
        let mut depth = 1usize;
        while depth > 0 {
            let mut token = self.next_unexpanded();
            match token.symbol {
                Symbol::EMPTY => {
                    self.stop(messages::unclosed_call(
                        self.names.text(name.symbol),
                        name.span,
                    ));
                    return None;
                }
                Symbol::LEFT_PAREN => depth += 1,
                Symbol::RIGHT_PAREN => depth -= 1,
                word if token.is_word() => {
                    token.is_painted |= matches!(self.meaning(word), Meaning::Expanding(_));
                }
                _ => {}
            }
            token.starts_line = false;
            self.pending.tokens.push(token);
        }
        Some(())
    }

    /// Appends the macro's body to `scratch`, with the arguments from `first` on in their places.
    #[inline(never)]
    fn substitute(&mut self, definition: &Macro, call: Span, first: usize) {
        let Some(shift) = self.sources.expand(definition.span, call) else {
            return self.stop(messages::too_much_text(call));
        };
        // Where the operand to the left of a `##` starts. It may be empty.
        let mut left = self.scratch.len();
        let mut rest = definition.body;
        loop {
            let mut pieces = &self.macros.pieces[rest];
            while let [piece, others @ ..] = pieces
                && let (Role::Itself, false) = (piece.role, piece.is_pasted)
            {
                left = self.scratch.len();
                self.scratch.push_mut(piece.token).span = piece.token.span.shifted(shift);
                pieces = others;
            }
            let &[
                Piece {
                    mut token,
                    role,
                    is_pasted,
                },
                ref others @ ..,
            ] = pieces
            else {
                return;
            };
            rest = rest.last(others.len());
            token.span = token.span.shifted(shift);
            let start = self.scratch.len();
            match role {
                Role::Itself => self.scratch.push(token),
                Role::Verbatim(index) => self.copy_written(first + index as usize, call),
                Role::Expanded(index) => self.copy_expanded(first + index as usize, call),
                Role::Quoted(index) => self.quote(first + index as usize, token.span),
                Role::Optional(count @ 1..) if self.is_last_argument_empty(call) => {
                    rest = rest.last(rest.len() - count as usize);
                }
                Role::Optional(_) => {}
            }
            let is_empty = self.scratch.len() == start;
            if !is_empty {
                self.scratch.as_mut_slice()[start].follows_space = token.follows_space;
            }
            if !is_pasted {
                left = start;
            } else if start > left {
                let is_rest = definition.is_variadic
                    && role == Role::Verbatim((self.arguments.len() - first - 1) as u16);
                if is_rest && self.scratch[start - 1].is(Symbol::COMMA) {
                    // GNU's `, ## __VA_ARGS__` drops the comma before nothing.
                    self.scratch
                        .truncate(self.scratch.len() - usize::from(is_empty));
                } else if !is_empty {
                    self.paste(start, token.span);
                }
            }
        }
    }

    /// With its macros expanded.
    #[cold]
    fn is_last_argument_empty(&mut self, call: Span) -> bool {
        let start = self.scratch.len();
        self.expand_argument(self.arguments.len() - 1, call);
        self.scratch.split_off(start).is_empty()
    }

    fn copy_written(&mut self, argument: usize, call: Span) {
        let Argument { start, end, .. } = self.arguments.as_slice()[argument];
        if self.spend(end - start, call) {
            append(
                &mut self.scratch,
                &self.pending.tokens.as_slice()[start..end],
            );
        }
    }

    fn copy_expanded(&mut self, argument: usize, call: Span) {
        let Some((start, end)) = self.arguments.as_slice()[argument].expanded else {
            let start = self.scratch.len();
            self.expand_argument(argument, call);
            self.arguments.as_mut_slice()[argument].expanded = Some((start, self.scratch.len()));
            return;
        };
        if self.spend(end - start, call) {
            self.scratch.extend_from_within(start..end);
        }
    }

    /// Appends an argument to `scratch`, with its macros expanded.
    fn expand_argument(&mut self, argument: usize, call: Span) {
        if self.depth == MOST_DEPTH {
            return self.stop(messages::too_deep("these macro calls are", call));
        }
        let Argument { mut start, end, .. } = self.arguments.as_slice()[argument];
        let (base, tokens) = (self.scratch.len(), self.pending.tokens.as_slice());
        // Many arguments hold no call, and need no run of their own.
        start += copy_inert(&tokens[start..end], true, &self.macros, &mut self.scratch);
        if start < end && !self.output.is_cut_short && !self.recall(start, end) {
            let before = self.before_expansion();
            self.depth += 1;
            self.pending.enter(start, end, Sequel::End(call));
            loop {
                let mut token = self.next_unexpanded();
                if token.is_end() {
                    break;
                }
                if !token.is_word() || !self.replaces(&mut token) {
                    self.scratch.push(token);
                }
                self.pending.pass_inert(&self.macros, &mut self.scratch);
            }
            self.pending.leave_ended(&mut self.macros);
            self.depth -= 1;
            self.remember(start, end, &before);
        }
        self.spend(self.scratch.len() - base, call);
    }

    /// `#argument`. Unlike C, glslang expands the argument first and leaves a string as it is.
    #[cold]
    fn quote(&mut self, argument: usize, span: Span) {
        let (start, is_glsl) = (self.scratch.len(), self.is_glsl());
        match is_glsl {
            true => self.expand_argument(argument, span),
            false => self.copy_written(argument, span),
        }
        let mut text = String::from('"');
        for (index, token) in self.scratch.split_off(start).into_iter().enumerate() {
            if index > 0 && token.follows_space {
                text.push(' ');
            }
            let spelling = self.names.text(token.symbol);
            match token.kind {
                Kind::String if is_glsl => text.push_str(&spelling[1..spelling.len() - 1]),
                Kind::Word | Kind::Number | Kind::Punctuation => text.push_str(spelling),
                _ => text.push_str(&spelling.replace('\\', "\\\\").replace('"', "\\\"")),
            }
            let len = spelling.len();
            if !self.spend(len, span) {
                return;
            }
        }
        text.push('"');
        self.scratch
            .push(Token::new(Kind::String, self.names.intern(&text), span));
    }

    /// Joins the token at `right` of `scratch` to the one before it.
    fn paste(&mut self, right: usize, span: Span) {
        let (left, right) = (right - 1, self.scratch.remove(right));
        let pair = (self.scratch.as_slice()[left].symbol, right.symbol);
        let len = self.names.bytes(pair.0).len() + self.names.bytes(pair.1).len();
        if !self.spend(len / 4, span) {
            return;
        }
        let known = self.pasted.get(&pair).copied();
        if let Some((kind, symbol)) = known.or_else(|| self.first_paste(pair, span)) {
            let token = &mut self.scratch.as_mut_slice()[left];
            *token = Token {
                follows_space: token.follows_space,
                ..Token::new(kind, symbol, span)
            };
        }
    }

    #[cold]
    fn first_paste(&mut self, pair: (Symbol, Symbol), span: Span) -> Option<(Kind, Symbol)> {
        let text = [self.names.text(pair.0), self.names.text(pair.1)].concat();
        match Lexer::split(&text, span, self.input.language, self.names)[..] {
            [Token { kind, symbol, .. }] if self.names.text(symbol) == text => {
                self.pasted.insert(pair, (kind, symbol));
                Some((kind, symbol))
            }
            _ => {
                self.stop(messages::bad_paste(&text, span));
                None
            }
        }
    }
}
