//! Files, places in them, and interned names. Knows no language.

mod names;
mod span;

pub(crate) use names::{Names, Symbol};
pub(crate) use span::Span;
