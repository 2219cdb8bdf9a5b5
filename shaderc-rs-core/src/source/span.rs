//! Places in the source.

/// A range of positions. Every inclusion of a file and every macro expansion has positions of its
/// own, so a span alone tells the file, the include chain and the macros behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Span {
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Span {
    /// For what the compiler made up.
    pub(crate) const NONE: Self = Self { start: 0, end: 0 };

    #[inline(always)]
    pub(crate) fn new(start: u32, end: u32) -> Self {
        Self { start, end }
    }

    #[inline(always)]
    pub(crate) fn shifted(self, by: u32) -> Self {
        Self::new(self.start + by, self.end + by)
    }

    /// From the start of this span to the end of `last`.
    #[inline(always)]
    pub(crate) fn to(self, last: Self) -> Self {
        Self {
            start: self.start,
            end: last.end,
        }
    }
}
