//! Text to tokens. The text has no line continuations and ends in a line break, which stops every
//! loop over a token's bytes.

use std::sync::Arc;

use super::{Kind, Token};
use crate::hash::TextHash;
use crate::options::Language;
use crate::source::{Joint, Names, Span, Symbol};

pub(super) struct Lexer {
    text: Arc<String>,
    at: usize,
    /// The position of the first byte.
    base: u32,
    language: Language,
    starts_line: bool,
    /// Where these were last found, in passing over lines.
    next_hash: usize,
    next_slash: usize,
    /// Those inside comments cease to count as loose.
    joints: Vec<Joint>,
    /// The first space that is not ASCII's.
    pub(super) odd_space: Option<Span>,
    /// A `/*` that is never closed.
    pub(super) open_comment: Option<Span>,
    /// The `//` of each comment that a backslash carries onto a line with more than a comment.
    pub(super) carried_comments: Vec<Span>,
}

static IS_WORD_BYTE: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0);
    while byte < 128u8 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
        byte += 1;
    }
    table
};

impl Lexer {
    pub(super) fn new(text: Arc<String>, joints: &[Joint], base: u32, language: Language) -> Self {
        Self {
            text,
            at: 0,
            base,
            language,
            starts_line: true,
            next_hash: 0,
            next_slash: 0,
            joints: joints.to_vec(),
            odd_space: None,
            open_comment: None,
            carried_comments: Vec::new(),
        }
    }

    /// All tokens of one made-up line, placed at `span`.
    pub(super) fn split(
        line: &str,
        span: Span,
        language: Language,
        names: &mut Names,
    ) -> Vec<Token> {
        let mut lexer = Self::new(format!("{line}\n").into(), &[], 0, language);
        let tokens = std::iter::repeat_with(|| lexer.next(names, Reach::Line));
        let tokens = tokens.take_while(|token| !token.is_end());
        tokens
            .map(|token| Token::new(token.kind, token.symbol, span))
            .collect()
    }

    /// How far it has read.
    pub(super) fn offset(&self) -> u32 {
        self.at as u32
    }

    #[inline(always)]
    fn span(&self, start: usize, end: usize) -> Span {
        Span::new(self.base + start as u32, self.base + end as u32)
    }

    /// The next token, or [`Kind::End`] at the end of the `reach`.
    pub(super) fn next(&mut self, names: &mut Names, reach: Reach) -> Token {
        self.next_inlined(names, reach)
    }

    /// [`Self::next`], for the one loop that most tokens pass through.
    #[inline(always)]
    pub(super) fn next_inlined(&mut self, names: &mut Names, reach: Reach) -> Token {
        let before = self.at;
        let Some(first) = self.skip_blanks(reach) else {
            let end = self.at.min(self.text.len() - 1);
            return Token::end(self.span(end, end));
        };
        let text: &str = &self.text;
        let (bytes, start) = (text.as_bytes(), self.at);
        let (kind, symbol, end) = if IS_WORD_BYTE[first as usize] && first > b'9' {
            let (mut hash, mut end, mut byte) = (TextHash::EMPTY, start, first);
            while IS_WORD_BYTE[byte as usize] {
                hash = hash.add(byte);
                end += 1;
                byte = bytes[end];
            }
            (Kind::Word, names.intern_part(text, start, end, hash), end)
        } else if let Some((symbol, len)) = punctuation(bytes, start) {
            (Kind::Punctuation, symbol, start + len)
        } else {
            let (kind, end) = literal(text, start, self.language);
            let (mut hash, mut at) = (TextHash::EMPTY, start);
            while at < end {
                hash = hash.add(bytes[at]);
                at += 1;
            }
            (kind, names.intern_part(text, start, end, hash), end)
        };
        let token = Token {
            symbol,
            span: self.span(start, end),
            kind,
            starts_line: self.starts_line,
            follows_space: start > before,
            is_painted: false,
        };
        self.at = end;
        self.starts_line = false;
        token
    }

    /// The first byte of the file's next token, without moving on.
    pub(super) fn peek(&mut self) -> Option<u8> {
        let (at, starts_line) = (self.at, self.starts_line);
        let found = self.skip_blanks(Reach::File);
        (self.at, self.starts_line) = (at, starts_line);
        found
    }

    /// Moves to the next token and returns its first byte.
    #[inline(always)]
    fn skip_blanks(&mut self, reach: Reach) -> Option<u8> {
        let mut bytes = self.text.as_bytes();
        let mut at = self.at;
        let mut found = None;
        while at < bytes.len() {
            match bytes[at] {
                b' ' | b'\t' | 0x0b | 0x0c => at += 1,
                b'\n' if matches!(reach, Reach::Line) => break,
                b'\n' => (self.starts_line, at) = (true, at + 1),
                b'/' if matches!(bytes[at + 1], b'/' | b'*') => {
                    at = self.after_comment(at);
                    bytes = self.text.as_bytes();
                }
                0xc2.. if self.text[at..].starts_with(char::is_whitespace) => {
                    let end = self.text.ceil_char_boundary(at + 1);
                    self.odd_space = self.odd_space.or(Some(self.span(at, end)));
                    at = end;
                }
                byte => {
                    found = Some(byte);
                    break;
                }
            }
        }
        self.at = at;
        found
    }

    #[inline(never)]
    fn after_comment(&mut self, start: usize) -> usize {
        let (bytes, opener) = (self.text.as_bytes(), self.span(start, start + 2));
        let is_block = bytes[start + 1] == b'*';
        let end = match is_block {
            true => comment_end(bytes, start).unwrap_or_else(|| {
                self.open_comment = Some(opener);
                bytes.len() - 1
            }),
            false => line_end(bytes, start),
        };
        if self.joints.is_empty() {
            return end;
        }
        let [first, last] = [start, end].map(|at| {
            self.joints
                .partition_point(|joint| joint.offset as usize <= at)
        });
        let mut is_carried = false;
        for joint in &mut self.joints[first..last] {
            let next_line = self.text[joint.offset as usize..end].trim_start();
            is_carried |= !is_block && !next_line.is_empty() && !next_line.starts_with("//");
            joint.is_loose = false;
        }
        self.carried_comments.extend(is_carried.then_some(opener));
        end
    }

    /// The last character before the first backslash that continues a line in spite of blanks.
    pub(super) fn first_loose_joint(&self) -> Option<Span> {
        let end = self.joints.iter().find(|joint| joint.is_loose)?.offset as usize;
        let start = self.text.floor_char_boundary(end.saturating_sub(1));
        Some(self.span(start, start))
    }

    /// Moves to the first token of the text and returns its position, or 0.
    pub(super) fn skip_to_first_token(&mut self) -> u32 {
        self.skip_blanks(Reach::File)
            .map_or(0, |_| self.base + self.at as u32)
    }

    /// Passes over the rest of the line without making tokens.
    pub(super) fn skip_line(&mut self) {
        while self.skip_blanks(Reach::Line).is_some() {
            let (bytes, mut at) = (self.text.as_bytes(), self.at);
            at = match bytes[at] {
                b'"' => quoted_end(bytes, at).unwrap_or(at + 1),
                _ => at + 1,
            };
            while !matches!(bytes[at], b'\n' | b'/' | b'"') {
                at += 1;
            }
            self.at = at;
        }
    }

    /// Passes over lines until one starts with `#`. Returns whether one does.
    pub(super) fn skip_to_directive(&mut self) -> bool {
        while self.at < self.text.len() {
            // Only a line with a `#`, or with a `/` that may start a comment, needs a look.
            if self.next_hash <= self.at {
                self.next_hash = self.find('#');
            }
            if self.next_slash <= self.at {
                self.next_slash = self.find('/');
            }
            let (bytes, mut at) = (self.text.as_bytes(), self.next_hash.min(self.next_slash));
            while at > self.at && bytes[at - 1] != b'\n' {
                at -= 1;
            }
            if at == self.at {
                self.skip_line();
                continue;
            }
            (self.at, self.starts_line) = (at, true);
            if let Some(b'#') = self.skip_blanks(Reach::File) {
                return true;
            }
        }
        false
    }

    /// The offset of the next `wanted`, or else of the end. The library's search is fast even here,
    /// where our own loops may be unoptimised.
    fn find(&self, wanted: char) -> usize {
        let distance = self.text[self.at..].find(wanted);
        distance.map_or(self.text.len(), |distance| self.at + distance)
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
        Some((&self.text[start..self.at], self.span(start, self.at)))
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

fn line_end(bytes: &[u8], mut at: usize) -> usize {
    while bytes[at] != b'\n' {
        at += 1;
    }
    at
}

fn comment_end(bytes: &[u8], start: usize) -> Option<usize> {
    let mut at = start + 3;
    while at < bytes.len() {
        if bytes[at] == b'/' && bytes[at - 1] == b'*' {
            return Some(at + 1);
        }
        at += 1;
    }
    None
}

#[inline(always)]
fn punctuation(bytes: &[u8], at: usize) -> Option<(Symbol, usize)> {
    Some(match (bytes[at], bytes[at + 1]) {
        (b'(', _) => (Symbol::LEFT_PAREN, 1),
        (b')', _) => (Symbol::RIGHT_PAREN, 1),
        (b'[', _) => (Symbol::LEFT_BRACKET, 1),
        (b']', _) => (Symbol::RIGHT_BRACKET, 1),
        (b'{', _) => (Symbol::LEFT_BRACE, 1),
        (b'}', _) => (Symbol::RIGHT_BRACE, 1),
        (b',', _) => (Symbol::COMMA, 1),
        (b';', _) => (Symbol::SEMICOLON, 1),
        (b'?', _) => (Symbol::QUESTION, 1),
        (b'~', _) => (Symbol::TILDE, 1),
        (b'.', b'0'..=b'9') => return None,
        (b'.', b'.') if bytes[at + 2] == b'.' => (Symbol::ELLIPSIS, 3),
        (b'.', _) => (Symbol::DOT, 1),
        (b':', b':') => (Symbol::SCOPE, 2),
        (b':', _) => (Symbol::COLON, 1),
        (b'#', b'#') => (Symbol::PASTE, 2),
        (b'#', _) => (Symbol::HASH, 1),
        (b'!', b'=') => (Symbol::NOT_EQUAL, 2),
        (b'!', _) => (Symbol::BANG, 1),
        (b'=', b'=') => (Symbol::EQUAL, 2),
        (b'=', _) => (Symbol::ASSIGN, 1),
        (b'*', b'=') => (Symbol::STAR_ASSIGN, 2),
        (b'*', _) => (Symbol::STAR, 1),
        (b'/', b'=') => (Symbol::SLASH_ASSIGN, 2),
        (b'/', _) => (Symbol::SLASH, 1),
        (b'%', b'=') => (Symbol::PERCENT_ASSIGN, 2),
        (b'%', _) => (Symbol::PERCENT, 1),
        (b'+', b'+') => (Symbol::INCREMENT, 2),
        (b'+', b'=') => (Symbol::PLUS_ASSIGN, 2),
        (b'+', _) => (Symbol::PLUS, 1),
        (b'-', b'-') => (Symbol::DECREMENT, 2),
        (b'-', b'=') => (Symbol::MINUS_ASSIGN, 2),
        (b'-', _) => (Symbol::MINUS, 1),
        (b'&', b'&') => (Symbol::AND, 2),
        (b'&', b'=') => (Symbol::AMPERSAND_ASSIGN, 2),
        (b'&', _) => (Symbol::AMPERSAND, 1),
        (b'^', b'^') => (Symbol::XOR, 2),
        (b'^', b'=') => (Symbol::CARET_ASSIGN, 2),
        (b'^', _) => (Symbol::CARET, 1),
        (b'|', b'|') => (Symbol::OR, 2),
        (b'|', b'=') => (Symbol::BAR_ASSIGN, 2),
        (b'|', _) => (Symbol::BAR, 1),
        (b'<', b'<') if bytes[at + 2] == b'=' => (Symbol::SHIFT_LEFT_ASSIGN, 3),
        (b'<', b'<') => (Symbol::SHIFT_LEFT, 2),
        (b'<', b'=') => (Symbol::LESS_EQUAL, 2),
        (b'<', _) => (Symbol::LESS, 1),
        (b'>', b'>') if bytes[at + 2] == b'=' => (Symbol::SHIFT_RIGHT_ASSIGN, 3),
        (b'>', b'>') => (Symbol::SHIFT_RIGHT, 2),
        (b'>', b'=') => (Symbol::GREATER_EQUAL, 2),
        (b'>', _) => (Symbol::GREATER, 1),
        _ => return None,
    })
}

/// The kind and end of a token that is neither word nor punctuation.
fn literal(text: &str, start: usize, language: Language) -> (Kind, usize) {
    let bytes = text.as_bytes();
    let kind = match (bytes[start], language) {
        (b'0'..=b'9' | b'.', _) => return (Kind::Number, number_end(bytes, start, language)),
        (b'"', _) => Kind::String,
        (b'\'', Language::Hlsl) => Kind::Character,
        _ => return (Kind::Stray, text.ceil_char_boundary(start + 1)),
    };
    match quoted_end(bytes, start) {
        Some(end) => (kind, end),
        None => (Kind::Stray, start + 1),
    }
}

fn quoted_end(bytes: &[u8], start: usize) -> Option<usize> {
    let mut at = start + 1;
    loop {
        match bytes[at] {
            b'\n' => return None,
            b'\\' if bytes[at + 1] != b'\n' => at += 2,
            byte if byte == bytes[start] => return Some(at + 1),
            _ => at += 1,
        }
    }
}

/// Any letters may follow the digits: `2D` can be pasted onto `sampler`.
fn number_end(bytes: &[u8], start: usize, language: Language) -> usize {
    let digits = |mut at: usize| {
        while let b'0'..=b'9' = bytes[at] {
            at += 1;
        }
        at
    };
    let mut at = digits(start);
    match (language, &bytes[at..]) {
        (Language::Hlsl, [b'x' | b'X', ..]) => at = hex_exponent(bytes, at + 1).unwrap_or(at),
        // `1.xxx` is a swizzle of an integer.
        (Language::Hlsl, [b'.', b'x' | b'r', ..]) => return at,
        (Language::Hlsl, [b'.', b'#', b'I', b'N', b'F', ..]) => at += 2,
        // No integer has this suffix, so glslang ends the token after the `l`.
        (Language::Glsl, [b'l', b'f', ..]) => return at + 1,
        (_, [b'.', ..]) => at = digits(at + 1),
        _ => {}
    }
    if let b'e' | b'E' = bytes[at]
        && let b'+' | b'-' = bytes[at + 1]
    {
        at += 2;
    }
    while IS_WORD_BYTE[bytes[at] as usize] {
        at += 1;
    }
    at
}

/// Where the exponent's digits start, if a hexadecimal float goes on at `at`.
fn hex_exponent(bytes: &[u8], mut at: usize) -> Option<usize> {
    while bytes[at].is_ascii_hexdigit() || bytes[at] == b'.' {
        at += 1;
    }
    match bytes[at..] {
        [b'p' | b'P', b'+' | b'-', ..] => Some(at + 2),
        [b'p' | b'P', ..] => Some(at + 1),
        _ => None,
    }
}
