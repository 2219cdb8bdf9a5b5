//! How the entry point uses each global. Whatever depends on use is decided from this table.
//!
//! It is made from legal IR, where every resource leads straight back to its variable or to a
//! parameter, and before optimising, so it is the same at every level.

mod handled;
mod live;
mod walk;

use std::ops::{BitOr, Index};

use crate::ir::GlobalId;
use crate::source::Span;

pub(crate) use handled::handled_buffers;
pub(crate) use live::live_globals;
pub(crate) use walk::find;

/// A set of ways to use a variable. For an image, they tell of its texels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct How(u8);

impl How {
    pub(crate) const NONE: Self = Self(0);
    /// In any way at all: Vulkan's "statically used".
    pub(crate) const MENTIONED: Self = Self(1);
    pub(crate) const READ: Self = Self(1 << 1);
    pub(crate) const WRITTEN: Self = Self(1 << 2);
    /// An image and its sampler, without a comparison.
    pub(crate) const SAMPLED: Self = Self(1 << 3);
    /// An image and its sampler, with one.
    pub(crate) const COMPARED: Self = Self(1 << 4);
    /// A buffer whose counter is used.
    pub(crate) const COUNTED: Self = Self(1 << 5);
    /// A sampler that goes with an image of integers.
    pub(crate) const INTEGERS: Self = Self(1 << 6);

    /// Whether it has any of `ways`.
    #[inline(always)]
    pub(crate) const fn has(self, ways: Self) -> bool {
        self.0 & ways.0 != 0
    }
}

impl BitOr for How {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// The use of one variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Use {
    pub(crate) how: How,
    /// A place that samples it, if any does.
    pub(crate) sampled_at: Span,
    pub(crate) compared_at: Span,
}

impl Use {
    pub(crate) const NONE: Self = Self {
        how: How::NONE,
        sampled_at: Span::NONE,
        compared_at: Span::NONE,
    };

    #[inline(always)]
    pub(crate) fn is_used(&self) -> bool {
        self.how.has(How::MENTIONED)
    }

    #[inline(always)]
    fn add(&mut self, other: &Self) {
        if !self.how.has(How::SAMPLED) {
            self.sampled_at = other.sampled_at;
        }
        if !self.how.has(How::COMPARED) {
            self.compared_at = other.compared_at;
        }
        self.how.0 |= other.how.0;
    }
}

/// Indexed by [`GlobalId`]. A global that a later pass adds counts as unused.
pub(crate) struct Uses(Box<[Use]>);

impl Index<GlobalId> for Uses {
    type Output = Use;

    fn index(&self, id: GlobalId) -> &Use {
        if id.index() < self.0.len() {
            &self.0[id.index()]
        } else {
            &Use::NONE
        }
    }
}
