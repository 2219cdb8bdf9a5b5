//! The words of a command line, with `@file` expanded.

use std::ffi::OsString;
use std::fs;
use std::iter::Peekable;
use std::path::{Path, PathBuf};
use std::vec;

use crate::source::decode;

/// Deeper than this, a response file is taken to name itself.
const DEEPEST_RESPONSE_FILE: usize = 16;

/// What quotes or can be escaped in a response file. On Windows a path may have an apostrophe, or
/// end in a backslash.
const MARKS: &str = if cfg!(windows) { "\"" } else { "\"' " };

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

    /// What follows the flag `name`, which has `joined` in the same word. Callers of DXC's library
    /// write `-HV 2021` as one.
    pub(super) fn values<'a>(&'a mut self, name: &'a str, joined: &'a str) -> Values<'a> {
        Values {
            flag: name.split('=').next().unwrap_or(name),
            joined: (!joined.is_empty() || name.contains('=')).then_some(joined.trim_start()),
            rest: self,
        }
    }
}

/// The values of one flag, of which it takes as many as it wants.
pub(super) struct Values<'a> {
    pub(super) flag: &'a str,
    joined: Option<&'a str>,
    rest: &'a mut Arguments,
}

impl Values<'_> {
    /// Takes the next word if `read` makes something of it.
    pub(super) fn optional<T>(&mut self, read: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let value = read(self.rest.0.peek()?.to_str()?)?;
        self.rest.next();
        Some(value)
    }

    pub(super) fn path(&mut self) -> Result<PathBuf, String> {
        let value = self.joined.take().map(OsString::from);
        let value = value.or_else(|| self.rest.next()).map(PathBuf::from);
        value.ok_or_else(|| format!("`{}` needs a value", self.flag))
    }

    pub(super) fn text(&mut self) -> Result<String, String> {
        let value = self.path()?.into_os_string().into_string();
        value.map_err(|value| format!("the value {value:?} of `{}` is not Unicode", self.flag))
    }

    pub(super) fn number(&mut self) -> Result<u32, String> {
        let text = self.text()?;
        let number = text.parse();
        number.map_err(|_| format!("`{}` needs a whole number, not `{text}`", self.flag))
    }

    pub(super) fn choice<T: Copy>(&mut self, table: &[(&str, T)]) -> Result<T, String> {
        let name = self.text()?;
        let found = table.iter().find(|row| row.0 == name);
        found.map(|row| row.1).ok_or_else(|| {
            let names = Vec::from_iter(table.iter().map(|row| row.0)).join(", ");
            format!("`{}` takes one of {names}, not `{name}`", self.flag)
        })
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
    let words = split(&read_text(Path::new(path))?, MARKS);
    for word in words.ok_or_else(|| format!("`{path}` has a quote that is never closed"))? {
        expand(word.into(), depth + 1, expanded)?;
    }
    Ok(())
}

/// Splits at white space outside quotes. A backslash escapes only a quote or a space, so that
/// Windows paths stand as they are. Of these three, only the `marks` count.
fn split(text: &str, marks: &str) -> Option<Vec<String>> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut quote = None;
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '\\' => {
                let escaped = characters.next_if(|next| marks.contains(*next));
                word.get_or_insert_default().push(escaped.unwrap_or('\\'));
            }
            _ if quote == Some(character) => quote = None,
            '"' | '\'' if quote.is_none() && marks.contains(character) => {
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
        let words = split(
            "-I \"my shaders\"\r\n-DNAME='a \"b\"' C:\\lib\\a\\ b.vert ''",
            "\"' ",
        );
        let expected = ["-I", "my shaders", "-DNAME=a \"b\"", r"C:\lib\a b.vert", ""];
        assert_eq!(words.unwrap(), expected);
        assert_eq!(split("\"open", "\""), None);
        let words = split(r#"-I C:\O'Brien\ "a b""#, "\"");
        assert_eq!(words.unwrap(), ["-I", r"C:\O'Brien\", "a b"]);
    }
}
