//! The files of one compilation, and which positions stand for which text.

use std::ops::Index;
use std::path::Path;
use std::sync::Arc;

use super::{File, FileId, Span};
use crate::arena::{Arena, Id};

pub(crate) type InclusionId = Id<Inclusion>;

/// One reading of a file.
#[derive(Debug)]
pub(crate) struct Inclusion {
    pub(super) file: FileId,
    /// The `#include` line, or [`Span::NONE`].
    pub(super) included_at: Span,
    pub(super) line_marks: Vec<LineMark>,
}

/// A `#line` directive.
#[derive(Debug)]
pub(crate) struct LineMark {
    /// The offset in the file of the directive's line break.
    pub(crate) offset: u32,
    /// The number of the line after it.
    pub(crate) line: u32,
    pub(crate) name: Option<String>,
}

/// A run of positions, which ends where the next begins.
#[derive(Debug)]
pub(super) struct Region {
    pub(super) start: u32,
    pub(super) origin: Origin,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Origin {
    File(InclusionId),
    /// A copy of the positions of a macro's definition, which starts with the macro's name.
    Expansion {
        definition: u32,
        call: Span,
    },
}

#[derive(Debug, Default)]
pub(crate) struct Sources {
    files: Arena<Arc<File>>,
    /// Those that are not made up by the compiler.
    read: Vec<FileId>,
    pub(super) inclusions: Arena<Inclusion>,
    pub(super) regions: Vec<Region>,
    /// From a directive whose branch is not taken to the next one whose text counts.
    pub(crate) skipped: Vec<Span>,
    /// The last position in use. Position 0 is [`Span::NONE`].
    last: u32,
}

impl Sources {
    pub(crate) fn new() -> Self {
        Self::default()
    }

    /// Adds a file that was read, unless it is there already.
    pub(crate) fn add(&mut self, file: Arc<File>) -> FileId {
        let is_same = |other: &File| other.text == file.text && other.path == file.path;
        if let Some(&known) = self.read.iter().find(|&&known| is_same(&self[known])) {
            return known;
        }
        let file = self.files.push(file);
        self.read.push(file);
        file
    }

    /// Adds text that stands in no file, such as a definition from the options.
    pub(crate) fn add_made_up(&mut self, file: Arc<File>) -> FileId {
        self.files.push(file)
    }

    /// The files that were read, the main one first.
    pub(crate) fn files(&self) -> impl Iterator<Item = &Path> {
        self.read.iter().map(|&file| self[file].path())
    }

    /// The same, by their ids.
    pub(crate) fn read(&self) -> &[FileId] {
        &self.read
    }

    /// All text but the definitions from the options.
    #[cfg(feature = "embed")]
    pub(crate) fn texts(&self) -> impl Iterator<Item = &str> {
        let files = self.files.as_slice().iter();
        let written = files.filter(|file| file.path() != "<options>");
        written.map(|file| file.text.as_str())
    }

    pub(crate) fn text(&self, file: FileId) -> &str {
        &self[file].text
    }

    /// Gives positions to one reading of `file` and returns the first, unless they have run out.
    pub(crate) fn include(&mut self, file: FileId, at: Span) -> Option<(InclusionId, u32)> {
        let inclusion = self.inclusions.push(Inclusion {
            file,
            included_at: at,
            line_marks: Vec::new(),
        });
        let start = self.reserve(self[file].text.len(), Origin::File(inclusion))?;
        Some((inclusion, start))
    }

    /// Gives positions to one expansion of a macro. Returns what to add to a position in its
    /// definition, unless they have run out.
    #[inline]
    pub(crate) fn expand(&mut self, definition: Span, call: Span) -> Option<u32> {
        let len = (definition.end - definition.start) as usize;
        let definition = definition.start;
        let start = self.reserve(len, Origin::Expansion { definition, call })?;
        Some(start - definition)
    }

    /// Gives new positions to a token of an expansion, as if `call` had made it.
    pub(crate) fn expand_again(&mut self, token: Span, call: Span) -> Option<Span> {
        let region = self.region(token.start)?;
        let (old, Origin::Expansion { definition, .. }) = (region.start, region.origin) else {
            return None;
        };
        let origin = Origin::Expansion { definition, call };
        Some(token.shifted(self.reserve((token.end - old) as usize, origin)? - old))
    }

    /// All later readings and expansions have positions beyond it.
    pub(crate) fn last_position(&self) -> u32 {
        self.last
    }

    pub(crate) fn mark_line(&mut self, inclusion: InclusionId, mut mark: LineMark) {
        let marks = &mut self.inclusions[inclusion].line_marks;
        mark.name = mark.name.or_else(|| marks.last()?.name.clone());
        marks.push(mark);
    }

    /// The position after the last is reserved too, for the ends of spans.
    #[inline]
    fn reserve(&mut self, len: usize, origin: Origin) -> Option<u32> {
        if len >= (u32::MAX - self.last) as usize {
            return None;
        }
        let start = self.last + 1;
        self.last = start + len as u32;
        self.regions.push(Region { start, origin });
        Some(start)
    }
}

impl Index<FileId> for Sources {
    type Output = File;

    fn index(&self, file: FileId) -> &File {
        &self.files[file]
    }
}
