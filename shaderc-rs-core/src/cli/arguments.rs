//! The words of a command line, with `@file` expanded.

use std::ffi::OsString;
use std::fs;
use std::iter::Peekable;
use std::path::Path;
use std::vec;

use crate::source::decode;

/// Deeper than this, a response file is taken to name itself.
const DEEPEST_RESPONSE_FILE: usize = 16;

pub(super) struct Arguments(Peekable<vec::IntoIter<OsString>>);

impl Arguments {
    pub(super) fn new(words: impl Iterator<Item = OsString>) -> Result<Self, String> {
        let mut expanded = Vec::new();
        for word in words {
            expand(word, 0, &mut expanded)?;
        }
        Ok(Self(expanded.into_iter().peekable()))
    }

    pub(super) fn next(&mut self) -> Option<OsString> {
        self.0.next()
    }

    /// Takes the next word if `read` makes something of it.
    pub(super) fn next_as<T>(&mut self, read: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let value = read(self.0.peek()?.to_str()?)?;
        self.0.next();
        Some(value)
    }

    /// The value of a flag that may be written `-Ivalue` or `-I value`.
    pub(super) fn value(&mut self, flag: &str, joined: &str) -> Result<OsString, String> {
        if !joined.is_empty() {
            return Ok(joined.into());
        }
        self.next().ok_or_else(|| format!("`{flag}` needs a value"))
    }

    pub(super) fn text(&mut self, flag: &str, joined: &str) -> Result<String, String> {
        let value = self.value(flag, joined)?.into_string();
        value.map_err(|value| format!("the value {value:?} of `{flag}` is not Unicode"))
    }

    pub(super) fn number(&mut self, flag: &str, joined: &str) -> Result<u32, String> {
        let text = self.text(flag, joined)?;
        let number = text.parse();
        number.map_err(|_| format!("`{flag}` needs a whole number, not `{text}`"))
    }
}

pub(super) fn read_text(path: &Path) -> Result<String, String> {
    let text = fs::read(path).map(decode);
    text.map_err(|error| format!("cannot read `{}`: {error}", path.display()))
}

fn expand(word: OsString, depth: usize, expanded: &mut Vec<OsString>) -> Result<(), String> {
    let Some(path) = word.to_str().and_then(|word| word.strip_prefix('@')) else {
        expanded.push(word);
        return Ok(());
    };
    if depth == DEEPEST_RESPONSE_FILE {
        return Err(format!("`@{path}` names itself"));
    }
    let words = split(&read_text(Path::new(path))?);
    for word in words.ok_or_else(|| format!("`{path}` has a quote that is never closed"))? {
        expand(word.into(), depth + 1, expanded)?;
    }
    Ok(())
}

/// Splits at white space outside quotes. A backslash escapes only a quote or a space, so that
/// Windows paths stand as they are.
fn split(text: &str) -> Option<Vec<String>> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut quote = None;
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '\\' => {
                let escaped = characters.next_if(|next| matches!(next, '"' | '\'' | ' '));
                word.get_or_insert_default().push(escaped.unwrap_or('\\'));
            }
            _ if quote == Some(character) => quote = None,
            '"' | '\'' if quote.is_none() => {
                quote = Some(character);
                word.get_or_insert_default();
            }
            _ if quote.is_none() && character.is_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(character),
        }
    }
    words.extend(word);
    quote.is_none().then_some(words)
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn quotes_and_escapes_hold_words_together() {
        let words = split("-I \"my shaders\"\r\n-DNAME='a \"b\"' C:\\lib\\a\\ b.vert ''");
        let expected = ["-I", "my shaders", "-DNAME=a \"b\"", r"C:\lib\a b.vert", ""];
        assert_eq!(words.unwrap(), expected);
        assert_eq!(split("\"open"), None);
    }
}
