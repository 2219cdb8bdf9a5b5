//! The form in which the helper keeps its cache and the list of its files.

use std::path::PathBuf;

use super::{Input, Stamp};

/// Numbers and texts, one after another.
#[derive(Default)]
pub struct Record(pub Vec<u8>);

impl Record {
    /// Appends a number.
    pub fn number(&mut self, number: u64) {
        self.0.extend_from_slice(&number.to_le_bytes());
    }

    /// Appends a text.
    pub fn text(&mut self, text: &str) {
        self.number(text.len() as u64);
        self.0.extend_from_slice(text.as_bytes());
    }

    /// Appends texts.
    pub fn texts(&mut self, texts: &[String]) {
        self.number(texts.len() as u64);
        for text in texts {
            self.text(text);
        }
    }

    /// Appends inputs. One whose path is not Unicode will never be fresh.
    pub fn inputs(&mut self, inputs: &[Input]) {
        self.number(inputs.len() as u64);
        for input in inputs {
            self.text(&input.path.to_string_lossy());
            self.number(input.found.is_some().into());
            if let Some((stamp, hash)) = input.found {
                self.number(stamp.nanoseconds);
                self.number(stamp.size);
                self.number(hash);
            }
        }
    }
}

/// Reads what a [`Record`] holds, in the same order. `None` means that it is damaged.
pub struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    /// The next number.
    pub fn number(&mut self) -> Option<u64> {
        let [a, b, c, d, e, f, g, h, ref rest @ ..] = *self.0 else {
            return None;
        };
        self.0 = rest;
        Some(u64::from_le_bytes([a, b, c, d, e, f, g, h]))
    }

    /// The next text.
    pub fn text(&mut self) -> Option<&'a str> {
        let len = self.number()? as usize;
        let (text, rest) = self.0.split_at_checked(len)?;
        self.0 = rest;
        str::from_utf8(text).ok()
    }

    /// The next texts.
    pub fn texts(&mut self) -> Option<Vec<String>> {
        let mut texts = Vec::new();
        for _ in 0..self.number()? {
            texts.push(self.text()?.to_owned());
        }
        Some(texts)
    }

    /// The next inputs.
    pub fn inputs(&mut self) -> Option<Vec<Input>> {
        let mut inputs = Vec::new();
        for _ in 0..self.number()? {
            let mut input = Input::absent(PathBuf::from(self.text()?));
            if self.number()? != 0 {
                let (nanoseconds, size) = (self.number()?, self.number()?);
                input.found = Some((Stamp { nanoseconds, size }, self.number()?));
            }
            inputs.push(input);
        }
        Some(inputs)
    }
}
