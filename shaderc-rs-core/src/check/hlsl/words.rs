//! Sets of the qualifiers of one word.

use crate::arena::List;
use crate::syntax::{Qualifier, QualifierKind, Syntax, Word};

#[derive(Clone, Copy)]
pub(super) struct Words(u128);

impl Words {
    /// Those that change a type, beside `const`.
    pub(super) const OF_TYPES: Self = {
        use Word::*;
        Self::of(&[
            Unsigned,
            Snorm,
            Unorm,
            RowMajor,
            ColumnMajor,
            GloballyCoherent,
            ReorderCoherent,
        ])
    };
    /// Those that tell what a parameter is to its stage.
    pub(super) const ROLES: Self = {
        use Word::*;
        Self::of(&[
            Point,
            Line,
            Triangle,
            LineAdjacency,
            TriangleAdjacency,
            Vertices,
            Indices,
            Primitives,
            Payload,
        ])
    };

    pub(super) const fn of(words: &[Word]) -> Self {
        match words {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first as u32 | Self::of(rest).0),
        }
    }

    pub(super) fn written(syntax: &Syntax, qualifiers: List<Qualifier>) -> Self {
        let mut words = 0;
        for qualifier in qualifiers {
            if let QualifierKind::Word(word, _) = syntax[qualifier].kind {
                words |= 1 << word as u32;
            }
        }
        Self(words)
    }

    #[inline(always)]
    pub(super) const fn has(self, word: Word) -> bool {
        self.0 & 1 << word as u32 != 0
    }

    #[inline(always)]
    pub(super) const fn overlap(self, others: Self) -> bool {
        self.0 & others.0 != 0
    }
}
