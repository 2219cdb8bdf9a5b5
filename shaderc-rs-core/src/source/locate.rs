//! From a span back to what the user wrote. What a macro made is placed at the macro's call.

use std::borrow::Cow;
use std::ops::Range;

use super::sources::{Origin, Region};
use super::{FileId, InclusionId, Sources, Span};

/// Where a span starts. The name and the line obey `#line`.
#[derive(Clone, Debug)]
pub(crate) struct Location<'a> {
    pub(crate) file: FileId,
    pub(crate) name: Cow<'a, str>,
    pub(crate) line: u32,
    /// In characters, from 1.
    pub(crate) column: u32,
}

/// A span as a range of a file's text.
pub(crate) struct Excerpt<'a> {
    pub(crate) location: Location<'a>,
    pub(crate) range: Range<usize>,
    /// What `#line` adds to the true line number.
    pub(crate) line_shift: i64,
}

impl Sources {
    /// `None` for [`Span::NONE`].
    pub(crate) fn locate(&self, span: Span) -> Option<Location<'_>> {
        Some(self.excerpt(span)?.location)
    }

    /// The text that the span covers.
    #[cfg(test)]
    pub(crate) fn snippet(&self, span: Span) -> &str {
        let excerpt = self.excerpt(span);
        excerpt.map_or("", |found| &self.text(found.location.file)[found.range])
    }

    pub(crate) fn excerpt(&self, span: Span) -> Option<Excerpt<'_>> {
        let (inclusion, offsets) = self.in_file(span)?;
        let inclusion = &self.inclusions[inclusion];
        let file = &self[inclusion.file];
        let start = file.text.floor_char_boundary(file.unjoin(offsets.start));
        let end = match offsets.is_empty() {
            true => start,
            false => file.unjoin(offsets.end - 1) + 1,
        };
        let (line, line_start) = file.line_at(start);

        let marks = &inclusion.line_marks;
        let mark = marks[..marks.partition_point(|mark| mark.offset < offsets.start)].last();
        let line_shift = mark.map_or(0, |mark| {
            i64::from(mark.line) - i64::from(file.line_at(file.unjoin(mark.offset)).0 + 1)
        });
        let name = mark.and_then(|mark| mark.name.as_deref());
        Some(Excerpt {
            location: Location {
                file: inclusion.file,
                name: name.map_or_else(|| file.path.to_string_lossy(), Cow::Borrowed),
                line: (i64::from(line) + line_shift) as u32,
                column: file.text[line_start..start].chars().count() as u32 + 1,
            },
            range: start..file.text.ceil_char_boundary(end),
            line_shift,
        })
    }

    /// The macros behind the start of a span, innermost first: each one's name, and the place in
    /// its definition.
    pub(crate) fn expansions(&self, mut span: Span) -> Vec<(&str, Span)> {
        let mut found = Vec::new();
        while let Some(region) = self.region(span.start)
            && let Origin::Expansion { definition, call } = region.origin
        {
            let is_whole = self.region(span.end).map(|end| end.start) == Some(region.start);
            let start = span.start - region.start + definition;
            let len = if is_whole {
                span.end.saturating_sub(span.start)
            } else {
                1
            };
            found.push((self.word_at(definition), Span::new(start, start + len)));
            span = call;
        }
        found
    }

    /// Whether both ends of a span are in a file's own text, and not in a macro's expansion.
    pub(crate) fn is_as_written(&self, span: Span) -> bool {
        let origin = |position| self.region(position).map(|region| &region.origin);
        matches!(
            (origin(span.start), origin(span.end)),
            (Some(Origin::File(first)), Some(Origin::File(last))) if first == last
        )
    }

    /// The line and column just past an excerpt, counted as in its location.
    pub(crate) fn end_of(&self, excerpt: &Excerpt<'_>) -> (u32, u32) {
        let file = &self[excerpt.location.file];
        let (line, line_start) = file.line_at(excerpt.range.end);
        let column = file.text[line_start..excerpt.range.end].chars().count() as u32 + 1;
        ((i64::from(line) + excerpt.line_shift) as u32, column)
    }

    /// The last character of the outermost call that made a span, or else the span itself.
    pub(crate) fn end_of_call(&self, mut span: Span) -> Span {
        while let Some(region) = self.region(span.start)
            && let Origin::Expansion { call, .. } = region.origin
        {
            span = Span::new(call.end - 1, call.end);
        }
        span
    }

    /// The `#include` lines that led to a span, innermost first.
    pub(crate) fn include_chain(&self, mut span: Span) -> Vec<Location<'_>> {
        let mut chain = Vec::new();
        while let Some((inclusion, _)) = self.in_file(span) {
            span = self.inclusions[inclusion].included_at;
            chain.extend(self.locate(span));
        }
        chain
    }

    /// A key that sorts spans as the preprocessor meets them.
    pub(crate) fn reading_order(&self, mut span: Span) -> Vec<u32> {
        let mut offsets = Vec::new();
        while let Some((inclusion, range)) = self.in_file(span) {
            offsets.insert(0, range.start);
            span = self.inclusions[inclusion].included_at;
        }
        offsets
    }

    fn word_at(&self, position: u32) -> &str {
        let Some((inclusion, offsets)) = self.in_file(Span::new(position, position)) else {
            return "";
        };
        let rest = self[self.inclusions[inclusion].file].rest(offsets.start);
        let mut words = rest.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        words.next().unwrap_or_default()
    }

    pub(super) fn region(&self, position: u32) -> Option<&Region> {
        let after = self
            .regions
            .partition_point(|region| region.start <= position);
        self.regions[..after].last()
    }

    /// Follows a position out of all macros, to `side` of the outermost call.
    fn leave_macros(&self, mut position: u32, side: fn(Span) -> u32) -> Option<(InclusionId, u32)> {
        loop {
            let region = self.region(position)?;
            match region.origin {
                Origin::File(inclusion) => return Some((inclusion, position - region.start)),
                Origin::Expansion { call, .. } => position = side(call),
            }
        }
    }

    /// A span whose ends lie in unlike places shrinks to its start.
    pub(super) fn in_file(&self, span: Span) -> Option<(InclusionId, Range<u32>)> {
        let (inclusion, start) = self.leave_macros(span.start, |call| call.start)?;
        let end = match self.leave_macros(span.end, |call| call.end) {
            Some((same, end)) if same == inclusion && end >= start => end,
            _ => start + 1,
        };
        Some((inclusion, start..end))
    }
}
