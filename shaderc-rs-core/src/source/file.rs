//! The text of one file.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::find_either;
use crate::arena::Id;

pub(crate) type FileId = Id<Arc<File>>;

/// Bytes to text: UTF-8, or UTF-16 with a byte-order mark. What isn't valid becomes U+FFFD, which
/// is harmless in a comment.
pub(crate) fn decode(bytes: Vec<u8>) -> String {
    let bytes = match String::from_utf8(bytes) {
        Ok(text) if !text.starts_with('\u{feff}') => return text,
        Ok(text) => text.into_bytes(),
        Err(error) => error.into_bytes(),
    };
    encoding_rs::UTF_8.decode(&bytes).0.into_owned()
}

/// The compilations of one language may share it.
#[derive(Debug)]
pub(crate) struct File {
    pub(super) path: PathBuf,
    /// Without a byte-order mark, and with every line ended by `\n` alone.
    pub(super) text: Arc<String>,
    may_have_backslash: bool,
    joined: OnceLock<Joined>,
    line_starts: OnceLock<Vec<u32>>,
}

/// What the lexer reads: the text without its line continuations.
#[derive(Debug)]
pub(crate) struct Joined {
    /// It ends in a line break.
    pub(crate) text: Arc<String>,
    pub(crate) joints: Vec<Joint>,
}

/// Where a line continuation was.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Joint {
    /// In the joined text.
    pub(crate) offset: u32,
    /// Whether blanks followed the backslash.
    pub(crate) is_loose: bool,
    /// How many bytes this one and all before it took.
    dropped: u32,
}

impl File {
    pub(crate) fn new(path: PathBuf, mut text: String) -> Arc<Self> {
        // Most files have neither, and are searched only once.
        let first = find_either(text.as_bytes(), 0, b'\r', b'\\');
        let may_have_backslash = first < text.len();
        if may_have_backslash && find_either(text.as_bytes(), first, b'\r', b'\r') < text.len() {
            text = with_line_feeds(&text);
        }
        if !matches!(text.as_bytes(), [.., b'\n']) {
            text.push('\n');
        }
        if let [0xef, 0xbb, 0xbf, ..] = text.as_bytes() {
            text.remove(0);
        }
        Arc::new(Self {
            path,
            text: Arc::new(text),
            may_have_backslash,
            joined: OnceLock::new(),
            line_starts: OnceLock::new(),
        })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// The text, for what outlives the compilation.
    pub(crate) fn shared_text(&self) -> Arc<String> {
        Arc::clone(&self.text)
    }

    /// With `keeps_comments`, a backslash with blanks after it does not continue a `//` comment.
    /// Only the first call decides.
    pub(crate) fn joined(&self, keeps_comments: bool) -> &Joined {
        self.joined.get_or_init(
            || match self.may_have_backslash && self.text.contains('\\') {
                true => join_lines(&self.text, keeps_comments),
                false => Joined {
                    text: Arc::clone(&self.text),
                    joints: Vec::new(),
                },
            },
        )
    }

    /// The joined text from an offset on.
    pub(super) fn rest(&self, offset: u32) -> &str {
        self.joined
            .get()
            .map_or("", |joined| &joined.text[offset as usize..])
    }

    /// From an offset in the joined text to the same character's in `text`.
    pub(super) fn unjoin(&self, offset: u32) -> usize {
        let joints = self.joined.get().map_or(&[][..], |joined| &joined.joints);
        let before = &joints[..joints.partition_point(|joint| joint.offset <= offset)];
        let dropped = before.last().map_or(0, |joint| joint.dropped);
        (offset as usize + dropped as usize).min(self.text.len() - 1)
    }

    /// The other way.
    #[cfg(feature = "editor")]
    pub(super) fn join(&self, offset: usize) -> u32 {
        let joints = self.joined.get().map_or(&[][..], |joined| &joined.joints);
        let last = joints
            .iter()
            .rfind(|it| (it.offset + it.dropped) as usize <= offset);
        offset as u32 - last.map_or(0, |joint| joint.dropped)
    }

    /// The number, from 1, of the line with this offset of `text`, and where that line starts.
    pub(super) fn line_at(&self, offset: usize) -> (u32, usize) {
        let starts = self.line_starts.get_or_init(|| {
            let (bytes, mut starts, mut at) = (self.text.as_bytes(), vec![0], 0);
            while at < bytes.len() {
                at = find_either(bytes, at, b'\n', b'\n') + 1;
                starts.push(at as u32);
            }
            starts
        });
        let line = starts.partition_point(|&start| start as usize <= offset);
        (line as u32, starts[line - 1] as usize)
    }
}

/// The text with `\n` for each `\r\n` and each other `\r`.
fn with_line_feeds(text: &str) -> String {
    let (bytes, mut plain, mut copied) =
        (text.as_bytes(), String::with_capacity(text.len() + 1), 0);
    while copied < bytes.len() {
        let end = find_either(bytes, copied, b'\r', b'\r');
        plain.push_str(&text[copied..end]);
        copied = end + 1;
        if end < bytes.len() && (copied == bytes.len() || bytes[copied] != b'\n') {
            plain.push('\n');
        }
    }
    plain
}

fn join_lines(text: &str, keeps_comments: bool) -> Joined {
    let (mut joined, mut joints) = (String::with_capacity(text.len()), Vec::new());
    let mut copied = 0;
    for (at, _) in text.match_indices('\\') {
        let mut end = at + 1;
        while let b' ' | b'\t' = text.as_bytes()[end] {
            end += 1;
        }
        let is_loose = end > at + 1;
        let is_in_comment = || {
            text[..at]
                .rsplit('\n')
                .next()
                .is_some_and(|line| line.contains("//"))
        };
        if text.as_bytes()[end] != b'\n' || is_loose && keeps_comments && is_in_comment() {
            continue;
        }
        joined.push_str(&text[copied..at]);
        copied = end + 1;
        joints.push(Joint {
            offset: joined.len() as u32,
            is_loose,
            dropped: (copied - joined.len()) as u32,
        });
    }
    joined.push_str(&text[copied..]);
    if !joined.ends_with('\n') {
        joined.push('\n');
    }
    Joined {
        text: joined.into(),
        joints,
    }
}
