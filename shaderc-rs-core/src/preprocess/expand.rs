//! Macro expansion, as in C (ISO/IEC 9899:2011, section 6.10.3).
//!
//! A call's result goes onto `pending`, above a marker that ends the macro's ban on itself, and is
//! then read like any other input. Only the expansion of arguments recurses.

use std::ops::Range;

use super::define::{Macro, Meaning, Piece, Role};
use super::lexer::Lexer;
use super::{Kind, Preprocessor, Token, messages};
use crate::arena::Id;
use crate::source::{Span, Symbol};

/// How deeply macro calls may nest in arguments, and operands in a condition.
pub(super) const MOST_DEPTH: u32 = 200;

/// Both ranges are of `scratch`.
struct Argument {
    written: Range<usize>,
    expanded: Option<Range<usize>>,
}

impl Preprocessor<'_> {
    #[inline]
    pub(super) fn next_expanded(&mut self) -> Token {
        loop {
            let mut token = self.next_unexpanded();
            if !token.is_word() || token.is_painted {
                return token;
            }
            match self.meaning(token.symbol) {
                Meaning::NotYetSeen | Meaning::Nothing => {}
                Meaning::Expanding(_) => token.is_painted = true,
                Meaning::Reserved if token.is(Symbol::PRAGMA_OPERATOR) && !self.is_glsl() => {
                    self.pragma_operator(token.span);
                    continue;
                }
                Meaning::Reserved => token = self.expand_predefined(token),
                Meaning::Macro(id) if self.expand(id, token) => continue,
                Meaning::Macro(_) => {}
            }
            return token;
        }
    }

    #[inline(always)]
    fn next_unexpanded(&mut self) -> Token {
        if self.pending.is_empty() {
            return self.next_in_files();
        }
        self.leave_finished_macros();
        match self.pending.pop() {
            Some(token) if !self.output.is_cut_short => token,
            _ => self.next_in_files(),
        }
    }

    fn leave_finished_macros(&mut self) {
        while let [
            ..,
            Token {
                kind: Kind::EndOfMacro,
                symbol,
                ..
            },
        ] = *self.pending.as_slice()
        {
            self.pending.pop();
            if let Meaning::Expanding(id) = self.meaning(symbol) {
                self.set_meaning(symbol, Meaning::Macro(id));
            }
        }
    }

    /// Takes a `(` if one comes next. Looks past no directive.
    pub(super) fn take_left_paren(&mut self) -> bool {
        self.leave_finished_macros();
        let is_next = match self.pending.last() {
            Some(token) => token.is(Symbol::LEFT_PAREN),
            None => self.reading.lexer.peek() == Some(b'('),
        };
        if is_next {
            self.next_unexpanded();
        }
        is_next
    }

    /// Takes the next token, unexpanded, if it is the expected one. Reports it otherwise.
    pub(super) fn take_if(&mut self, what: &str, is_wanted: fn(&Token) -> bool) -> Option<Token> {
        let token = self.next_unexpanded();
        if !is_wanted(&token) {
            self.expected(what, token);
            self.pending.push(token);
        }
        is_wanted(&token).then_some(token)
    }

    /// `_Pragma("once")`.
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
    fn expand(&mut self, id: Id<Macro>, name: Token) -> bool {
        let definition = self.macros.definitions[id];
        if definition.parameters.is_some() && !self.take_left_paren() {
            return false;
        }
        let base = self.scratch.len();
        let mut arguments = Vec::new();
        if let Some(call) = self.read_arguments(definition, name, &mut arguments)
            && self.spend(self.scratch.len() - base + definition.body.len() + 1, call)
        {
            let start = self.scratch.len();
            self.substitute(definition, call, &mut arguments);
            if let Some(first) = self.scratch.get_mut(start) {
                (first.starts_line, first.follows_space) = (name.starts_line, name.follows_space);
            }
            self.pending
                .push(Token::new(Kind::EndOfMacro, name.symbol, call));
            self.pend(start..self.scratch.len());
            self.set_meaning(name.symbol, Meaning::Expanding(id));
        }
        self.scratch.truncate(base);
        true
    }

    /// Makes a range of `scratch` the next input.
    fn pend(&mut self, Range { start, mut end }: Range<usize>) {
        while end > start {
            end -= 1;
            self.pending.push(self.scratch.as_slice()[end]);
        }
    }

    /// Reads up to the call's `)`, and returns the span of the call.
    fn read_arguments(
        &mut self,
        definition: Macro,
        name: Token,
        arguments: &mut Vec<Argument>,
    ) -> Option<Span> {
        let Some(parameters) = definition.parameters else {
            return Some(name.span);
        };
        let wanted = parameters.len();
        let (mut start, mut depth) = (self.scratch.len(), 0usize);
        let mut finish = |written| {
            arguments.push(Argument {
                written,
                expanded: None,
            })
        };
        let mut count = 1;
        let call = loop {
            let mut token = self.next_unexpanded();
            match token.symbol {
                Symbol::EMPTY => {
                    self.pending.push(token);
                    self.stop(messages::unclosed_call(
                        self.names.text(name.symbol),
                        name.span,
                    ));
                    return None;
                }
                Symbol::LEFT_PAREN => depth += 1,
                Symbol::RIGHT_PAREN if depth == 0 => break name.span.to(token.span),
                Symbol::RIGHT_PAREN => depth -= 1,
                Symbol::COMMA if depth == 0 && !(definition.is_variadic && count == wanted) => {
                    finish(start..self.scratch.len());
                    (start, count) = (self.scratch.len(), count + 1);
                    continue;
                }
                word if token.is_word() => {
                    token.is_painted |= matches!(self.meaning(word), Meaning::Expanding(_));
                }
                _ => {}
            }
            token.starts_line = false;
            self.scratch.push(token);
        };
        let end = self.scratch.len();
        // Unlike C, glslang takes `()` for no argument rather than an empty one.
        let may_be_empty = wanted > 0 && (definition.is_variadic || !self.is_glsl());
        if may_be_empty || count > 1 || end > start {
            finish(start..end);
        }
        if definition.is_variadic && count + 1 == wanted {
            finish(end..end);
        }
        if arguments.len() != wanted {
            let (text, given) = (self.names.text(name.symbol), arguments.len());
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

    /// Appends the macro's body to `scratch`, with the arguments in their places.
    fn substitute(&mut self, definition: Macro, call: Span, arguments: &mut [Argument]) {
        let Some(shift) = self.sources.expand(definition.span, call) else {
            return self.stop(messages::too_much_text(call));
        };
        // Where the operand to the left of a `##` starts. It may be empty.
        let mut left = self.scratch.len();
        for piece in definition.body {
            let Piece {
                mut token,
                role,
                is_pasted,
            } = self.macros.pieces[piece];
            token.span = Span::new(token.span.start + shift, token.span.end + shift);
            let start = self.scratch.len();
            match role {
                Role::Itself => self.scratch.push(token),
                Role::Verbatim(index) => self.copy(arguments[index as usize].written.clone(), call),
                Role::Expanded(index) => self.copy_expanded(&mut arguments[index as usize], call),
                Role::Quoted(index) => self.quote(&arguments[index as usize], token.span),
            }
            let is_empty = self.scratch.len() == start;
            if !is_empty {
                self.scratch.as_mut_slice()[start].follows_space = token.follows_space;
            }
            if !is_pasted {
                left = start;
            } else if start > left {
                let is_rest =
                    definition.is_variadic && role == Role::Verbatim(arguments.len() as u16 - 1);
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

    fn copy(&mut self, tokens: Range<usize>, call: Span) {
        if self.spend(tokens.len(), call) {
            self.scratch.extend_from_within(tokens);
        }
    }

    fn copy_expanded(&mut self, argument: &mut Argument, call: Span) {
        if let Some(expanded) = &argument.expanded {
            return self.copy(expanded.clone(), call);
        }
        if self.depth == MOST_DEPTH {
            return self.stop(messages::too_deep("these macro calls are", call));
        }
        self.depth += 1;
        self.pending.push(Token::end(call));
        self.pend(argument.written.clone());
        let start = self.scratch.len();
        loop {
            match self.next_expanded() {
                token if token.is_end() => break,
                token => self.scratch.push(token),
            }
        }
        self.depth -= 1;
        argument.expanded = Some(start..self.scratch.len());
        self.spend(self.scratch.len() - start, call);
    }

    /// `#argument`. Unlike C, glslang expands the argument first and leaves a string as it is.
    fn quote(&mut self, argument: &Argument, span: Span) {
        let (start, written) = (self.scratch.len(), argument.written.clone());
        let is_glsl = self.is_glsl();
        match is_glsl {
            true => self.copy_expanded(
                &mut Argument {
                    written,
                    expanded: None,
                },
                span,
            ),
            false => self.copy(written, span),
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
        let texts = [self.scratch[left], right].map(|token| self.names.text(token.symbol));
        let text = texts.concat();
        if !self.spend(text.len() / 4, span) {
            return;
        }
        match Lexer::split(&text, span, self.input.language, self.names)[..] {
            [token] if self.names.text(token.symbol) == text => {
                let follows_space = self.scratch[left].follows_space;
                self.scratch[left] = Token {
                    follows_space,
                    ..token
                };
            }
            _ => self.stop(messages::bad_paste(&text, span)),
        }
    }
}
