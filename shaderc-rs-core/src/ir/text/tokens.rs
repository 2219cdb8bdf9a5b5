//! Takes a line of the text form apart.

use std::fmt::Debug;
use std::str::FromStr;

use super::is_word_character;

pub(super) type Parsed<T> = Result<T, String>;

/// What is left of a line.
#[derive(Clone, Copy)]
pub(super) struct Line<'a>(pub(super) &'a str);

/// A name with its sigil.
pub(super) struct Label<'a> {
    /// As it is written.
    pub(super) key: &'a str,
    pub(super) name: String,
}

impl<'a> Line<'a> {
    /// The next character, unless only a comment is left.
    pub(super) fn peek(&mut self) -> Option<char> {
        self.0 = self.0.trim_start();
        self.0.chars().next().filter(|_| !self.0.starts_with("//"))
    }

    pub(super) fn unexpected<T>(&self, wanted: &str) -> Parsed<T> {
        Err(format!("expected {wanted} before `{}`", self.0))
    }

    pub(super) fn eat(&mut self, sign: char) -> bool {
        let is_next = self.peek() == Some(sign);
        self.0 = &self.0[usize::from(is_next)..];
        is_next
    }

    pub(super) fn expect(&mut self, sign: char) -> Parsed<()> {
        match self.eat(sign) {
            true => Ok(()),
            false => self.unexpected(&format!("`{sign}`")),
        }
    }

    /// Empty if there is none.
    pub(super) fn word(&mut self) -> &'a str {
        self.peek();
        let length = self.0.find(|character| !is_word_character(character));
        let (word, rest) = self.0.split_at(length.unwrap_or(self.0.len()));
        self.0 = rest;
        word
    }

    /// Runs `read`, and goes back if that finds nothing.
    pub(super) fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        read(&mut ahead).inspect(|_| *self = ahead)
    }

    pub(super) fn eat_word(&mut self, word: &str) -> bool {
        self.attempt(|line| (line.word() == word).then_some(()))
            .is_some()
    }

    /// Whether `!name` comes next.
    pub(super) fn switch(&mut self, name: &str) -> bool {
        let found = self.attempt(|line| (line.eat('!') && line.eat_word(name)).then_some(()));
        found.is_some()
    }

    /// A number, or an enumerant that knows its name.
    pub(super) fn value<T: FromStr>(&mut self) -> Parsed<T> {
        match self.attempt(|line| line.word().parse().ok()) {
            Some(value) => Ok(value),
            None => self.unexpected(std::any::type_name::<T>()),
        }
    }

    /// The number after `!name`, if that comes next.
    pub(super) fn setting(&mut self, name: &str) -> Parsed<Option<u32>> {
        self.switch(name).then(|| self.value()).transpose()
    }

    /// The number of an enumerant, which is given by that or by its name.
    pub(super) fn enumerant<T: FromStr>(&mut self, number: fn(T) -> u32) -> Parsed<u32> {
        self.value().or_else(|_| self.value().map(number))
    }

    pub(super) fn string(&mut self) -> Parsed<String> {
        self.expect('"')?;
        let (text, rest) = self.0.split_once('"').ok_or("a string does not end")?;
        self.0 = rest;
        let mut pieces = text.split("\\u{");
        let mut string = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (digits, plain) = piece.split_once('}').ok_or("an escape does not end")?;
            let character = u32::from_str_radix(digits, 16)
                .ok()
                .and_then(char::from_u32);
            string.push(character.ok_or("an escape is no character")?);
            string += plain;
        }
        Ok(string)
    }

    pub(super) fn name(&mut self) -> Parsed<String> {
        match self.peek() {
            Some('"') => self.string(),
            _ => Ok(self
                .word()
                .trim_start_matches(|c: char| c.is_ascii_digit())
                .to_owned()),
        }
    }

    pub(super) fn label(&mut self, sigil: char) -> Parsed<Label<'a>> {
        self.peek();
        let start = self.0;
        self.expect(sigil)?;
        let name = self.name()?;
        if let Some(rest) = self.0.strip_prefix('\'') {
            self.0 = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        }
        let key = &start[..start.len() - self.0.len()];
        Ok(Label { key, name })
    }

    /// The bits that `<..>` gives by name or in hexadecimal, if that comes next.
    pub(super) fn controls<T: FromIterator<T>>(
        &mut self,
        named: fn(&str) -> Option<T>,
        numbered: fn(u32) -> T,
    ) -> Parsed<T> {
        let mut all = Vec::new();
        if self.eat('<') {
            while !self.eat('>') {
                let bits = self.hexadecimal().map(|bits| numbered(bits as u32));
                all.push(
                    bits.or_else(|| named(self.word()))
                        .ok_or("there is no such control")?,
                );
            }
        }
        Ok(T::from_iter(all))
    }

    pub(super) fn hexadecimal(&mut self) -> Option<u64> {
        self.attempt(|line| u64::from_str_radix(line.word().strip_prefix("0x")?, 16).ok())
    }
}

/// Every instruction of a set, with its name. The `spirv` crate cannot look those up.
pub(super) fn instructions<T: Debug>(
    from: fn(u32) -> Option<T>,
) -> impl Iterator<Item = (String, T)> {
    let all = (0..u16::MAX.into()).filter_map(from);
    all.map(|op| (format!("{op:?}"), op))
}
