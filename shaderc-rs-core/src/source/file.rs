//! The text of one file.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use crate::arena::Id;

pub(crate) type FileId = Id<File>;

/// Bytes to text: UTF-8, or UTF-16 with a byte-order mark. What isn't valid becomes U+FFFD, which
/// is harmless in a comment.
pub(crate) fn decode(bytes: Vec<u8>) -> String {
    encoding_rs::UTF_8.decode(&bytes).0.into_owned()
}

#[derive(Debug)]
pub(crate) struct File {
    pub(super) path: PathBuf,
    /// Without a byte-order mark, and with every line ended by `\n` alone.
    pub(super) text: Arc<String>,
    /// What the lexer reads: the text without its line continuations.
    pub(super) joined: Arc<String>,
    /// The offsets in `joined` where a continuation was.
    pub(super) joints: Vec<u32>,
    line_starts: OnceLock<Vec<u32>>,
}

const CONTINUATION: &str = "\\\n";

impl File {
    pub(super) fn new(path: PathBuf, mut text: String) -> Self {
        if text.as_bytes().contains(&b'\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        if !text.ends_with('\n') {
            text.push('\n');
        }
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        let text = Arc::new(text);
        let (joined, joints) = match text.as_bytes().contains(&b'\\') {
            true => join_lines(&text),
            false => (Arc::clone(&text), Vec::new()),
        };
        Self {
            path,
            text,
            joined,
            joints,
            line_starts: OnceLock::new(),
        }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// The text for the lexer. It ends in a line break.
    pub(crate) fn joined(&self) -> &Arc<String> {
        &self.joined
    }

    /// The offsets in [`Self::joined`] where a line continuation was.
    pub(crate) fn joints(&self) -> &[u32] {
        &self.joints
    }

    /// From an offset in `joined` to the same character's in `text`.
    pub(super) fn unjoin(&self, offset: u32) -> usize {
        let before = self.joints.partition_point(|&joint| joint <= offset);
        (offset as usize + before * CONTINUATION.len()).min(self.text.len() - 1)
    }

    /// The number, from 1, of the line with this offset of `text`, and where that line starts.
    pub(super) fn line_at(&self, offset: usize) -> (u32, usize) {
        let starts = self.line_starts.get_or_init(|| {
            let ends = self.text.match_indices('\n').map(|(at, _)| at as u32 + 1);
            [0].into_iter().chain(ends).collect()
        });
        let line = starts.partition_point(|&start| start as usize <= offset);
        (line as u32, starts[line - 1] as usize)
    }
}

fn join_lines(text: &str) -> (Arc<String>, Vec<u32>) {
    let (mut joined, mut joints) = (String::with_capacity(text.len()), Vec::new());
    let mut copied = 0;
    for (at, _) in text.match_indices('\\') {
        if text[at..].starts_with(CONTINUATION) {
            joined.push_str(&text[copied..at]);
            joints.push(joined.len() as u32);
            copied = at + CONTINUATION.len();
        }
    }
    joined.push_str(&text[copied..]);
    if !joined.ends_with('\n') {
        joined.push('\n');
    }
    (joined.into(), joints)
}
