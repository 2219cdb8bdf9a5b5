//! Reads text as it stands, for what the model has no record of: macros, and the unfinished line.

use std::ops::Range;

/// A name, a number, a string or one other character.
#[derive(Clone, Copy)]
pub(super) struct Word<'a> {
    pub(super) text: &'a str,
    pub(super) start: usize,
    pub(super) starts_line: bool,
}

impl Word<'_> {
    pub(super) fn end(self) -> usize {
        self.start + self.text.len()
    }

    pub(super) fn range(self) -> Range<usize> {
        self.start..self.end()
    }

    pub(super) fn is_name(self) -> bool {
        self.text
            .starts_with(|first: char| is_in_name(first) && !first.is_ascii_digit())
    }

    pub(super) fn is_comment(self) -> bool {
        self.text.starts_with("//") || self.text.starts_with("/*")
    }
}

pub(super) fn is_in_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

/// From `start` on.
pub(super) fn with_comments(text: &str, mut start: usize) -> impl Iterator<Item = Word<'_>> {
    let mut starts_line = start == 0;
    std::iter::from_fn(move || {
        let rest = loop {
            let rest = &text[start..];
            match rest.chars().next()? {
                '\\' if rest.starts_with("\\\n") => start += 2,
                blank if blank.is_whitespace() => {
                    starts_line |= blank == '\n';
                    start += blank.len_utf8();
                }
                _ => break rest,
            }
        };
        let line = || rest.find('\n').unwrap_or(rest.len());
        let len = match rest.as_bytes() {
            [b'/', b'/', ..] => line(),
            [b'/', b'*', ..] => rest[2..].find("*/").map_or(rest.len(), |at| at + 4),
            [b'"', ..] => rest[1..line()].find('"').map_or(line(), |at| at + 2),
            _ => match rest.find(|letter| !is_in_name(letter)) {
                Some(0) => rest.ceil_char_boundary(1),
                end => end.unwrap_or(rest.len()),
            },
        };
        let word = Word {
            text: &rest[..len],
            start,
            starts_line,
        };
        starts_line &= word.is_comment();
        start += len;
        Some(word)
    })
}

/// From `start` on, without comments.
pub(super) fn from(text: &str, start: usize) -> impl Iterator<Item = Word<'_>> {
    with_comments(text, start).filter(|word| !word.is_comment())
}

/// The name of each directive, and the offset after it.
pub(super) fn directives(text: &str) -> impl Iterator<Item = (&str, usize)> {
    let mut follows_hash = false;
    from(text, 0).filter_map(move |word| {
        let is_hash = word.starts_line && word.text == "#";
        let is_name = std::mem::replace(&mut follows_hash, is_hash) && !word.starts_line;
        is_name.then(|| (word.text, word.end()))
    })
}

/// The name around an offset, which may be empty.
pub(super) fn name_around(text: &str, offset: usize) -> Range<usize> {
    let start = text[..offset].trim_end_matches(is_in_name).len();
    start..text.len() - text[offset..].trim_start_matches(is_in_name).len()
}

/// The items of the first list in parentheses from `start` on, each on one line.
pub(super) fn list(text: &str, start: usize) -> Option<Vec<String>> {
    let mut words = from(text, start).take_while(|word| !matches!(word.text, "{" | ";"));
    let (mut items, mut depth) = (vec![String::new()], 0);
    let mut last = words.find(|word| word.text == "(")?;
    for word in words {
        match word.text {
            ")" if depth == 0 => {
                items.retain(|item| !item.is_empty() && item != "void");
                return Some(items);
            }
            "," if depth == 0 => {
                items.push(String::new());
                continue;
            }
            "(" | "[" | "<" => depth += 1,
            ")" | "]" | ">" => depth = (depth - 1).max(0),
            _ => {}
        }
        let item = items.last_mut()?;
        if !item.is_empty() && word.start > last.end() {
            item.push(' ');
        }
        item.push_str(word.text);
        last = word;
    }
    None
}

/// The `#include` line around an offset.
pub(super) struct IncludeLine {
    /// What stands in the quotes or brackets, which need not be closed.
    pub(super) name: Range<usize>,
    pub(super) is_angled: bool,
}

impl IncludeLine {
    pub(super) fn around(text: &str, offset: usize) -> Option<Self> {
        let line = &text[text[..offset].rfind('\n').map_or(0, |at| at + 1)..];
        let rest = line.trim_start_matches([' ', '\t']).strip_prefix('#')?;
        let rest = rest
            .trim_start_matches([' ', '\t'])
            .strip_prefix("include")?;
        let rest = rest.trim_start_matches([' ', '\t']);
        let name = rest.strip_prefix(['"', '<'])?;
        let start = text.len() - name.len();
        Some(Self {
            name: start..start + name.find(['"', '>', '\n']).unwrap_or(name.len()),
            is_angled: rest.starts_with('<'),
        })
    }
}
