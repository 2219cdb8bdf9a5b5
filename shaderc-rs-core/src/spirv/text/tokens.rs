//! The words of assembly text.

use std::ops::Range;

/// What is wrong with the text, and at which bytes.
pub(super) struct Mistake {
    pub(super) title: String,
    pub(super) place: Range<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub(super) text: &'a str,
    pub(super) starts_line: bool,
    start: usize,
}

impl Token<'_> {
    pub(super) fn mistake(self, title: String) -> Mistake {
        let place = self.start..self.start + self.text.len();
        Mistake { title, place }
    }

    pub(super) fn is_not(self, what: &str) -> Mistake {
        self.mistake(format!("expected {what}, found `{}`", self.text))
    }

    /// What a quoted token says.
    pub(super) fn string(self) -> Option<String> {
        let mut letters = self.text.strip_prefix('"')?.strip_suffix('"')?.chars();
        let unescaped = || match letters.next()? {
            '\\' => letters.next(),
            letter => Some(letter),
        };
        Some(std::iter::from_fn(unescaped).collect())
    }
}

pub(super) fn split(text: &str) -> Result<Vec<Token<'_>>, Mistake> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        let start = text.len() - rest.len();
        let until = |is_end: fn(char) -> bool| rest.find(is_end).unwrap_or(rest.len());
        let length = match rest.as_bytes()[0] {
            b';' => until(|letter| letter == '\n'),
            b'"' => quoted_length(rest).ok_or_else(|| Mistake {
                title: "this string is never closed".to_owned(),
                place: start..start + 1,
            })?,
            _ => until(|letter| letter.is_whitespace() || letter == ';'),
        };
        let starts_line = text[..start].trim_end_matches([' ', '\t']).ends_with('\n');
        let (text, after) = rest.split_at(length);
        if !text.starts_with(';') {
            tokens.push(Token {
                text,
                starts_line,
                start,
            });
        }
        rest = after.trim_start();
    }
    Ok(tokens)
}

fn quoted_length(text: &str) -> Option<usize> {
    let mut at = 1;
    loop {
        match text.as_bytes().get(at)? {
            b'"' => return Some(at + 1),
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
}
