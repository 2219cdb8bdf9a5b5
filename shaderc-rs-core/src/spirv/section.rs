//! Encodes instructions.

use ::spirv::Op;

/// One of the parts of a module's logical layout, or the operands of one instruction.
///
/// It is no `Vec` because, unoptimised, a push onto that costs four times a store into a slice.
#[derive(Default)]
pub(super) struct Section {
    /// What is written, and then the room for more.
    pub(super) words: Box<[u32]>,
    pub(super) len: usize,
}

impl Section {
    pub(super) fn as_slice(&self) -> &[u32] {
        &self.words[..self.len]
    }

    /// Makes room for `more` words.
    #[inline(always)]
    pub(super) fn reserve(&mut self, more: usize) {
        if self.len + more > self.words.len() {
            self.grow(more);
        }
    }

    #[cold]
    fn grow(&mut self, more: usize) {
        let mut larger = vec![0; (self.len + more).max(2 * self.len).max(32)];
        larger[..self.len].copy_from_slice(self.as_slice());
        self.words = larger.into_boxed_slice();
    }

    pub(super) fn push(&mut self, word: u32) {
        self.reserve(1);
        self.words[self.len] = word;
        self.len += 1;
    }

    /// Appends a few words.
    pub(super) fn push_all(&mut self, mut words: &[u32]) {
        self.reserve(words.len());
        while let [word, rest @ ..] = words {
            self.words[self.len] = *word;
            self.len += 1;
            words = rest;
        }
    }

    pub(super) fn insert(&mut self, at: usize, words: &[u32]) {
        self.reserve(words.len());
        self.words.copy_within(at..self.len, at + words.len());
        self.words[at..at + words.len()].copy_from_slice(words);
        self.len += words.len();
    }

    /// Appends a literal string: UTF-8, the first byte lowest, with at least one zero byte after it.
    pub(super) fn push_text(&mut self, text: &str) {
        let mut rest = text.as_bytes();
        self.reserve(rest.len() / 4 + 1);
        while let [a, b, c, d, ref more @ ..] = *rest {
            self.words[self.len] = a as u32 | (b as u32) << 8 | (c as u32) << 16 | (d as u32) << 24;
            self.len += 1;
            rest = more;
        }
        self.words[self.len] = match *rest {
            [a, b, c] => a as u32 | (b as u32) << 8 | (c as u32) << 16,
            [a, b] => a as u32 | (b as u32) << 8,
            [a] => a as u32,
            _ => 0,
        };
        self.len += 1;
    }

    /// Starts an instruction with its first operands. Gives what [`Self::end`] takes.
    #[inline(always)]
    pub(super) fn begin(&mut self, operands: &[u32]) -> usize {
        let start = self.len;
        self.emit(Op::Nop, operands);
        start
    }

    #[inline(always)]
    pub(super) fn end(&mut self, start: usize, opcode: u16) {
        self.words[start] = ((self.len - start) as u32) << 16 | opcode as u32;
    }

    pub(super) fn emit(&mut self, op: Op, operands: &[u32]) {
        let count = operands.len() + 1;
        let first = (count as u32) << 16 | op as u32;
        // Most are short, and there is mostly room.
        match (operands, &mut self.words[self.len..]) {
            (&[a], [w0, w1, ..]) => (*w0, *w1) = (first, a),
            (&[a, b], [w0, w1, w2, ..]) => (*w0, *w1, *w2) = (first, a, b),
            (&[a, b, c], [w0, w1, w2, w3, ..]) => (*w0, *w1, *w2, *w3) = (first, a, b, c),
            (&[a, b, c, d], [w0, w1, w2, w3, w4, ..]) => {
                (*w0, *w1, *w2, *w3, *w4) = (first, a, b, c, d)
            }
            _ => {
                self.push(first);
                return self.push_all(operands);
            }
        }
        self.len += count;
    }

    /// An instruction whose last operand is a string.
    pub(super) fn emit_text(&mut self, op: Op, before: &[u32], text: &str) {
        let start = self.begin(before);
        self.push_text(text);
        self.end(start, op as u16);
    }
}
