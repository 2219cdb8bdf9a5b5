//! How tokens are spelt. The text ends in a line break, which stops every loop over its bytes.

use super::Kind;
use crate::options::Language;
use crate::source::Symbol;

/// What a byte starts.
#[derive(Clone, Copy)]
pub(super) enum Start {
    Blank,
    LineBreak,
    Word,
    Number,
    /// Punctuation that is never part of a longer token.
    Single(Symbol),
    /// Punctuation, but for the `.` that starts a number.
    Operator,
    /// A comment, a space that is not ASCII's, or a token of any other kind.
    Other,
}

pub(super) static STARTS: [Start; 256] = {
    let (mut table, mut byte) = ([Start::Other; 256], 0u8);
    while byte < 128 {
        table[byte as usize] = match byte {
            b' ' | b'\t' | 0x0b | 0x0c => Start::Blank,
            b'\n' => Start::LineBreak,
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => Start::Word,
            b'0'..=b'9' => Start::Number,
            b'(' => Start::Single(Symbol::LEFT_PAREN),
            b')' => Start::Single(Symbol::RIGHT_PAREN),
            b'[' => Start::Single(Symbol::LEFT_BRACKET),
            b']' => Start::Single(Symbol::RIGHT_BRACKET),
            b'{' => Start::Single(Symbol::LEFT_BRACE),
            b'}' => Start::Single(Symbol::RIGHT_BRACE),
            b',' => Start::Single(Symbol::COMMA),
            b';' => Start::Single(Symbol::SEMICOLON),
            b'?' => Start::Single(Symbol::QUESTION),
            b'~' => Start::Single(Symbol::TILDE),
            b'.' | b':' | b'#' | b'!' | b'=' | b'*' | b'%' | b'+' | b'-' | b'&' | b'^' | b'|'
            | b'<' | b'>' => Start::Operator,
            _ => Start::Other,
        };
        byte += 1;
    }
    table
};

pub(super) static IS_WORD_BYTE: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0);
    while byte < 256 {
        table[byte] = matches!(STARTS[byte], Start::Word | Start::Number);
        byte += 1;
    }
    table
};

/// The symbol and length of the punctuation at `at` that is not [`Start::Single`].
#[inline(always)]
pub(super) fn operator(bytes: &[u8], at: usize) -> Option<(Symbol, usize)> {
    Some(match (bytes[at], bytes[at + 1]) {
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
pub(super) fn literal(text: &str, start: usize, language: Language) -> (Kind, usize) {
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

pub(super) fn quoted_end(bytes: &[u8], start: usize) -> Option<usize> {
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
pub(super) fn number_end(bytes: &[u8], start: usize, language: Language) -> usize {
    let mut at = digits_end(bytes, start);
    match (bytes[at], language) {
        // `1.xxx` is a swizzle of an integer.
        (b'.', Language::Hlsl) if matches!(bytes[at + 1], b'x' | b'r') => return at,
        (b'.', Language::Hlsl) if bytes[at + 1] == b'#' && bytes[at..].starts_with(b".#INF") => {
            at += 2;
        }
        (b'.', _) => at = digits_end(bytes, at + 1),
        (b'x' | b'X', Language::Hlsl) => at = hex_exponent(bytes, at + 1).unwrap_or(at),
        // No integer has this suffix, so glslang ends the token after the `l`.
        (b'l', Language::Glsl) if bytes[at + 1] == b'f' => return at + 1,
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

#[inline(always)]
fn digits_end(bytes: &[u8], mut at: usize) -> usize {
    while let b'0'..=b'9' = bytes[at] {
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
