//! Places as an editor counts them. `#line` does not move them.

use std::path::{Path, PathBuf};
use std::{fs, ops};

use super::{Analysis, File};
use crate::source::{FileId, Span};

/// A point between two characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// From 0.
    pub line: u32,
    /// From 0, in units of UTF-16.
    pub column: u32,
}

/// A stretch of a file.
pub type Range = ops::Range<Position>;

/// A stretch of some file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    /// Its [`identity`].
    pub path: PathBuf,
    /// Where in it.
    pub range: Range,
}

/// One spelling for all paths to a file. Only its folder need exist.
pub fn identity(path: &Path) -> PathBuf {
    let in_folder = || {
        Some(
            fs::canonicalize(path.parent()?)
                .ok()?
                .join(path.file_name()?),
        )
    };
    let found = fs::canonicalize(path).ok().or_else(in_folder);
    found.unwrap_or_else(|| path.to_owned())
}

/// Where the lines of a text start.
pub struct Lines(Vec<usize>);

impl Lines {
    /// `text` ends its lines with `\n` alone.
    pub fn of(text: &str) -> Self {
        let ends = text.match_indices('\n').map(|(at, _)| at + 1);
        Self([0].into_iter().chain(ends).collect())
    }

    /// The offset in `text`, or the nearest where there is none.
    pub fn offset(&self, text: &str, position: Position) -> usize {
        let Some(&start) = self.0.get(position.line as usize) else {
            return text.len();
        };
        let mut column = 0;
        for (at, letter) in text[start..].char_indices() {
            column += letter.len_utf16() as u32;
            if column > position.column || letter == '\n' {
                return start + at;
            }
        }
        text.len()
    }

    fn position(&self, text: &str, offset: usize) -> Position {
        let line = self.0.partition_point(|&start| start <= offset) - 1;
        Position {
            line: line as u32,
            column: text[self.0[line]..offset].encode_utf16().count() as u32,
        }
    }
}

/// A range of bytes in a file's text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Spot {
    pub(super) file: FileId,
    pub(super) start: usize,
    pub(super) end: usize,
}

impl Spot {
    pub(super) fn new(file: FileId, range: ops::Range<usize>) -> Self {
        let (start, end) = (range.start, range.end);
        Self { file, start, end }
    }

    /// Its ends count.
    pub(super) fn holds(self, other: Self) -> bool {
        self.file == other.file && self.start <= other.start && other.end <= self.end
    }
}

impl Analysis {
    pub(super) fn file_at(&self, path: &Path) -> Option<FileId> {
        self.files
            .iter()
            .find(|file| file.path == path)
            .map(|file| file.id)
    }

    fn file(&self, id: FileId) -> Option<(&File, &Lines)> {
        let file = self.files.iter().find(|file| file.id == id)?;
        Some((
            file,
            file.lines.get_or_init(|| Lines::of(self.sources.text(id))),
        ))
    }

    /// An empty spot.
    pub(super) fn cursor(&self, path: &Path, position: Position) -> Option<Spot> {
        let id = self.file_at(path)?;
        let offset = self.file(id)?.1.offset(self.sources.text(id), position);
        Some(Spot::new(id, offset..offset))
    }

    pub(super) fn range(&self, spot: Spot) -> Option<Range> {
        let (lines, text) = (self.file(spot.file)?.1, self.sources.text(spot.file));
        Some(lines.position(text, spot.start)..lines.position(text, spot.end))
    }

    /// `None` in what the options define.
    pub(super) fn place(&self, spot: Spot) -> Option<Place> {
        Some(Place {
            path: self.file(spot.file)?.0.path.clone(),
            range: self.range(spot)?,
        })
    }

    pub(super) fn text(&self, spot: Spot) -> &str {
        &self.sources.text(spot.file)[spot.start..spot.end]
    }

    pub(super) fn before(&self, spot: Spot) -> &str {
        &self.sources.text(spot.file)[..spot.start]
    }

    /// Where a span stands. What a macro made stands at the macro's call.
    pub(super) fn standing(&self, span: Span) -> Option<Spot> {
        let excerpt = self.sources.excerpt(span)?;
        Some(Spot::new(
            self.same_file(excerpt.location.file),
            excerpt.range,
        ))
    }

    /// Where a name is spelled, which may be in a macro's definition.
    pub(super) fn spelling(&self, span: Span) -> Option<Spot> {
        let expansions = self.sources.expansions(span);
        self.standing(expansions.first().map_or(span, |innermost| innermost.1))
    }

    /// The first reading of a file that was reached by several paths.
    fn same_file(&self, id: FileId) -> FileId {
        let file = self.files.iter().find(|file| file.id == id);
        file.and_then(|file| self.file_at(&file.path)).unwrap_or(id)
    }
}
