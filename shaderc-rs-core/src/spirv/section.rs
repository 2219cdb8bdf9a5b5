//! Encodes instructions.

use ::spirv::Op;

use crate::ir::push_words;

/// One of the parts of a module's logical layout.
#[derive(Default)]
pub(super) struct Section {
    pub(super) words: Vec<u32>,
}

impl Section {
    pub(super) fn with_capacity(words: usize) -> Self {
        Self {
            words: Vec::with_capacity(words),
        }
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.words.len()
    }

    #[inline(always)]
    pub(super) fn emit(&mut self, op: Op, operands: &[u32]) {
        self.emit_raw(op as u16, operands);
    }

    pub(super) fn emit_raw(&mut self, opcode: u16, operands: &[u32]) {
        self.words
            .push((operands.len() as u32 + 1) << 16 | opcode as u32);
        push_words(&mut self.words, operands);
    }

    /// An instruction whose operands are `before`, a string, and `after`.
    pub(super) fn emit_text(&mut self, op: Op, before: &[u32], text: &str, after: &[u32]) {
        let count = 1 + before.len() + text.len() / 4 + 1 + after.len();
        self.words.push((count as u32) << 16 | op as u32);
        push_words(&mut self.words, before);
        push_text(&mut self.words, text);
        push_words(&mut self.words, after);
    }
}

/// Appends a literal string: UTF-8, the first byte lowest, with at least one zero byte after it.
pub(super) fn push_text(words: &mut Vec<u32>, text: &str) {
    let mut rest = text.as_bytes();
    while let [a, b, c, d, more @ ..] = rest {
        words.push(*a as u32 | (*b as u32) << 8 | (*c as u32) << 16 | (*d as u32) << 24);
        rest = more;
    }
    let mut last = 0;
    while let [more @ .., byte] = rest {
        last = last << 8 | *byte as u32;
        rest = more;
    }
    words.push(last);
}
