//! Which files were read, and from where, for an editor.

use super::{FileId, Sources, Span};

impl Sources {
    /// A file for each time that it was read.
    pub(crate) fn readings(&self) -> impl Iterator<Item = FileId> {
        self.inclusions
            .as_slice()
            .iter()
            .map(|reading| reading.file)
    }

    /// The [`Self::reading_order`] of an offset in the first reading of `file`.
    pub(crate) fn reading_order_at(&self, file: FileId, offset: usize) -> Vec<u32> {
        let mut readings = self.inclusions.as_slice().iter();
        let first = readings.find(|reading| reading.file == file);
        let mut order = self.reading_order(first.map_or(Span::NONE, |it| it.included_at));
        order.push(self[file].join(offset));
        order
    }

    /// The `#include` of the main file that led to `span`.
    pub(crate) fn outermost_include(&self, mut span: Span) -> Option<Span> {
        let mut found = None;
        while let Some((reading, _)) = self.in_file(span)
            && self.inclusions[reading].included_at != Span::NONE
        {
            span = self.inclusions[reading].included_at;
            found = Some(span);
        }
        found
    }
}
