//! The text of one file.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use crate::arena::Id;

pub(crate) type FileId = Id<File>;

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

#[derive(Debug)]
pub(crate) struct File {
    pub(super) path: PathBuf,
    /// Without a byte-order mark, and with every line ended by `\n` alone.
    pub(super) text: Arc<String>,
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
        Self {
            path,
            text: Arc::new(text),
            joined: OnceLock::new(),
            line_starts: OnceLock::new(),
        }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// With `keeps_comments`, a backslash with blanks after it does not continue a `//` comment.
    /// Only the first call decides.
    pub(crate) fn joined(&self, keeps_comments: bool) -> &Joined {
        self.joined
            .get_or_init(|| match self.text.as_bytes().contains(&b'\\') {
                true => join_lines(&self.text, keeps_comments),
                false => Joined {
                    text: Arc::clone(&self.text),
                    joints: Vec::new(),
                },
            })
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
            let ends = self.text.match_indices('\n').map(|(at, _)| at as u32 + 1);
            [0].into_iter().chain(ends).collect()
        });
        let line = starts.partition_point(|&start| start as usize <= offset);
        (line as u32, starts[line - 1] as usize)
    }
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
