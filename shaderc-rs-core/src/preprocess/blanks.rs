//! Comments and unusual spaces, and what is worth a word about them.

use crate::source::{Joint, Span, find_either};

/// What the lexer has met between the tokens of one file.
pub(super) struct Blanks {
    /// The position of the first byte.
    base: u32,
    /// Those inside comments cease to count as loose.
    joints: Vec<Joint>,
    /// The first space that is not ASCII's.
    pub(super) odd_space: Option<Span>,
    /// A `/*` that is never closed.
    pub(super) open_comment: Option<Span>,
    /// The `//` of each comment that a backslash carries onto a line with more than a comment.
    pub(super) carried_comments: Vec<Span>,
}

impl Blanks {
    pub(super) fn new(base: u32, joints: Vec<Joint>) -> Self {
        Self {
            base,
            joints,
            odd_space: None,
            open_comment: None,
            carried_comments: Vec::new(),
        }
    }

    /// Whether a `//` comment may be longer than it looks.
    pub(super) fn has_joints(&self) -> bool {
        !self.joints.is_empty()
    }

    /// The end of the comment or unusual space that starts at `at`, if one does.
    pub(super) fn pass(&mut self, text: &str, at: usize) -> Option<usize> {
        let bytes = text.as_bytes();
        match bytes[at] {
            b'/' if matches!(bytes[at + 1], b'/' | b'*') => Some(self.pass_comment(text, at)),
            0xc2.. if text[at..].starts_with(char::is_whitespace) => {
                let end = text.ceil_char_boundary(at + 1);
                self.odd_space = self.odd_space.or(Some(self.span(at, end)));
                Some(end)
            }
            _ => None,
        }
    }

    fn pass_comment(&mut self, text: &str, start: usize) -> usize {
        let (bytes, opener) = (text.as_bytes(), self.span(start, start + 2));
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
            let next_line = text[joint.offset as usize..end].trim_start();
            is_carried |= !is_block && !next_line.is_empty() && !next_line.starts_with("//");
            joint.is_loose = false;
        }
        self.carried_comments.extend(is_carried.then_some(opener));
        end
    }

    /// The last character before the first backslash that continues a line in spite of blanks.
    pub(super) fn first_loose_joint(&self, text: &str) -> Option<Span> {
        let end = self.joints.iter().find(|joint| joint.is_loose)?.offset as usize;
        let start = text.floor_char_boundary(end.saturating_sub(1));
        Some(self.span(start, start))
    }

    #[inline(always)]
    pub(super) fn span(&self, start: usize, end: usize) -> Span {
        Span::new(self.base + start as u32, self.base + end as u32)
    }
}

pub(super) fn line_end(bytes: &[u8], from: usize) -> usize {
    find_either(bytes, from, b'\n', b'\n')
}

fn comment_end(bytes: &[u8], start: usize) -> Option<usize> {
    let mut at = start + 3;
    while at < bytes.len() {
        if bytes[at] != b'/' {
            at = find_either(bytes, at, b'/', b'/');
        } else if bytes[at - 1] == b'*' {
            return Some(at + 1);
        } else {
            at += 1;
        }
    }
    None
}
