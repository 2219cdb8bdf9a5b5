//! Text to tokens. The text has no line continuations and ends in a line break, which the lexer
//! never passes.

use std::sync::Arc;

use super::blanks::{Blanks, line_end};
use super::define::Meaning;
use super::predefined::may_start_reserved;
use super::spelling::{IS_WORD_BYTE, STARTS, Start, literal, number_end, operator, quoted_end};
use super::{Kind, Token};
use crate::hash::TextHash;
use crate::options::Language;
use crate::source::{Joint, Names, Passage, Span, find_either};

pub(super) struct Lexer {
    text: Arc<String>,
    /// See [`Passage::home`].
    pub(super) home: Option<u32>,
    at: usize,
    /// The position of the first byte.
    base: u32,
    language: Language,
    starts_line: bool,
    pub(super) blanks: Blanks,
}

/// Where tokens go that mean nothing to the preprocessor.
pub(super) struct Bypass<'a> {
    /// By symbol.
    pub(super) meanings: &'a [Meaning],
    pub(super) output: &'a mut Vec<Token>,
}

impl Lexer {
    pub(super) fn new(
        text: Arc<String>,
        joints: Vec<Joint>,
        base: u32,
        language: Language,
    ) -> Self {
        Self {
            text,
            home: None,
            at: 0,
            base,
            language,
            starts_line: true,
            blanks: Blanks::new(base, joints),
        }
    }

    /// All tokens of one made-up line, placed at `span`.
    pub(super) fn split(
        line: &str,
        span: Span,
        language: Language,
        names: &mut Names,
    ) -> Vec<Token> {
        let mut lexer = Self::new([line, "\n"].concat().into(), Vec::new(), 0, language);
        let mut tokens = Vec::new();
        loop {
            match lexer.next(names, Reach::Line, None) {
                token if token.is_end() => return tokens,
                token => tokens.push(Token::new(token.kind, token.symbol, span)),
            }
        }
    }

    /// How far it has read.
    pub(super) fn offset(&self) -> u32 {
        self.at as u32
    }

    /// The next token that does not take the `bypass`, or [`Kind::End`] at the end of the `reach`.
    ///
    /// Nearly all text passes through this loop, so it keeps its state in locals and calls little.
    pub(super) fn next(
        &mut self,
        names: &mut Names,
        reach: Reach,
        mut bypass: Option<Bypass<'_>>,
    ) -> Token {
        let text = self.text.as_str();
        let bytes = text.as_bytes();
        let passage = &Passage {
            text,
            home: self.home,
        };
        let mut at = self.at;
        let mut starts_line = self.starts_line;
        let mut follows_space = false;
        loop {
            let start = at;
            let first = bytes[start];
            let mut is_plain = true;
            let (kind, symbol);
            match STARTS[first as usize] {
                Start::Blank => {
                    at = at.wrapping_add(1);
                    while bytes[at] == first {
                        at = at.wrapping_add(1);
                    }
                    follows_space = true;
                    continue;
                }
                Start::LineBreak => {
                    if matches!(reach, Reach::Line) || at + 1 == bytes.len() {
                        (self.at, self.starts_line) = (at, starts_line);
                        return Token::end(self.blanks.span(at, at));
                    }
                    (starts_line, follows_space) = (true, true);
                    at += 1;
                    continue;
                }
                Start::Word => {
                    let mut hash = TextHash::EMPTY.add(first);
                    loop {
                        at = at.wrapping_add(1);
                        let byte = bytes[at];
                        if !IS_WORD_BYTE[byte as usize] {
                            break;
                        }
                        hash = hash.add(byte);
                    }
                    kind = Kind::Word;
                    symbol = names.intern_part(passage, start, at, hash);
                    if let Some(Bypass { meanings, .. }) = bypass {
                        is_plain = match Meaning::of(symbol, meanings) {
                            Meaning::Nothing => true,
                            Meaning::NotYetSeen => !may_start_reserved(first),
                            _ => false,
                        };
                    }
                }
                Start::Number => {
                    at = number_end(bytes, start, self.language);
                    kind = Kind::Number;
                    symbol = names.intern_range(passage, start, at);
                }
                Start::Single(single) => {
                    kind = Kind::Punctuation;
                    symbol = single;
                    at = at.wrapping_add(1);
                }
                Start::Other if let Some(end) = self.blanks.pass(text, at) => {
                    follows_space = true;
                    at = end;
                    continue;
                }
                Start::Operator | Start::Other => {
                    if let Some((found, len)) = operator(bytes, start) {
                        kind = Kind::Punctuation;
                        symbol = found;
                        is_plain = first != b'#';
                        at += len;
                    } else {
                        (kind, at) = literal(text, start, self.language);
                        symbol = names.intern_range(passage, start, at);
                    }
                }
            }
            // Wrapping spares the checks for overflow, which the file's size rules out.
            let span = Span {
                start: self.base.wrapping_add(start as u32),
                end: self.base.wrapping_add(at as u32),
            };
            let token = Token {
                symbol,
                span,
                kind,
                starts_line,
                follows_space,
                is_painted: false,
            };
            match &mut bypass {
                Some(bypass) if is_plain => bypass.output.push(token),
                _ => {
                    self.at = at;
                    self.starts_line = false;
                    return token;
                }
            }
            starts_line = false;
            follows_space = false;
        }
    }

    /// The first byte of the file's next token, without moving on.
    pub(super) fn peek(&mut self) -> Option<u8> {
        let (at, starts_line) = (self.at, self.starts_line);
        let found = self.skip_blanks(Reach::File);
        (self.at, self.starts_line) = (at, starts_line);
        found
    }

    /// Moves to the next token and returns its first byte.
    fn skip_blanks(&mut self, reach: Reach) -> Option<u8> {
        let text = self.text.as_str();
        let bytes = text.as_bytes();
        loop {
            let byte = bytes[self.at];
            match STARTS[byte as usize] {
                Start::Blank => self.at += 1,
                Start::LineBreak if matches!(reach, Reach::Line) => return None,
                Start::LineBreak if self.at + 1 == bytes.len() => return None,
                Start::LineBreak => (self.starts_line, self.at) = (true, self.at + 1),
                Start::Other if let Some(end) = self.blanks.pass(text, self.at) => self.at = end,
                _ => return Some(byte),
            }
        }
    }

    /// See [`Blanks::first_loose_joint`].
    pub(super) fn first_loose_joint(&self) -> Option<Span> {
        self.blanks.first_loose_joint(&self.text)
    }

    /// Moves to the first token of the text and returns its position, or 0.
    pub(super) fn skip_to_first_token(&mut self) -> u32 {
        self.skip_blanks(Reach::File)
            .map_or(0, |_| self.base + self.at as u32)
    }

    /// Passes over the rest of the line without making tokens.
    pub(super) fn skip_line(&mut self) {
        while let Some(first) = self.skip_blanks(Reach::Line) {
            let (bytes, mut at) = (self.text.as_bytes(), self.at);
            at = match first {
                b'"' => quoted_end(bytes, at).unwrap_or(at + 1),
                _ => at + 1,
            };
            while !matches!(bytes[at], b'\n' | b'/' | b'"') {
                at += 1;
            }
            self.at = at;
        }
    }

    /// Passes over lines until one starts with `#`, and over that token. Returns its span.
    pub(super) fn skip_past_hash(&mut self) -> Option<Span> {
        loop {
            let (bytes, mut at) = (self.text.as_bytes(), self.next_worth_a_look());
            if at == bytes.len() {
                self.at = at - 1;
                return None;
            }
            while at > self.at && bytes[at - 1] != b'\n' {
                at -= 1;
            }
            if at == self.at {
                self.skip_line();
                continue;
            }
            self.at = at;
            if let Some(b'#') = self.skip_blanks(Reach::File) {
                let hash = self.blanks.span(self.at, self.at + 1);
                (self.at, self.starts_line) = (self.at + 1, false);
                // Unlike C, glslang takes `##else` for `#else` in text that it skips.
                while self.language == Language::Glsl && self.skip_blanks(Reach::Line) == Some(b'#')
                {
                    self.at += 1;
                }
                return Some(hash);
            }
        }
    }

    /// The offset of the next `#`, or `/` that may start a comment of several lines. Or the length.
    fn next_worth_a_look(&self) -> usize {
        let (bytes, mut at) = (self.text.as_bytes(), self.at);
        loop {
            at = find_either(bytes, at, b'#', b'/');
            if at == bytes.len() || bytes[at] == b'#' {
                return at;
            }
            match bytes[at + 1] {
                b'*' => return at,
                b'/' if self.blanks.has_joints() => return at,
                _ => at += 1,
            }
        }
    }

    /// The rest of the line as written, up to a `//` comment.
    pub(super) fn rest_of_line(&mut self) -> &str {
        let start = self.at;
        self.skip_line();
        let rest = &self.text[start..self.at];
        rest.split_once(" //")
            .map_or(rest, |(words, _)| words)
            .trim()
    }

    /// `"name"` or `<name>`, in which neither `\` nor `//` means anything.
    pub(super) fn header_name(&mut self) -> Option<(&str, Span)> {
        let closer = match self.skip_blanks(Reach::Line)? {
            b'"' => '"',
            b'<' => '>',
            _ => return None,
        };
        let start = self.at;
        let len = self.text[start + 1..line_end(self.text.as_bytes(), start)].find(closer)? + 2;
        self.at += len;
        Some((&self.text[start..self.at], self.blanks.span(start, self.at)))
    }

    /// Takes `byte` if it comes next, with no space before it.
    pub(super) fn take_adjacent(&mut self, byte: u8) -> bool {
        let is_next = self.text.as_bytes()[self.at] == byte;
        // rustc 1.95 miscompiles `+= usize::from(is_next)` here (rust-lang/rust#158206).
        if is_next {
            self.at += 1;
        }
        is_next
    }
}

/// How far to look for a token.
#[derive(Clone, Copy)]
pub(super) enum Reach {
    Line,
    File,
}
