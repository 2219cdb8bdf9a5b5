//! Files, places in them, and interned names. Knows no grammar.

mod file;
mod include;
mod known;
mod locate;
mod names;
#[cfg(feature = "editor")]
mod readings;
mod search;
mod sources;
mod span;

pub(crate) use file::{File, FileId, Joint, decode};
pub(crate) use include::Headers;
pub use include::{FileIncluder, Include, Included, Includer};
#[cfg(feature = "commands")]
pub(crate) use include::{load, not_found};
pub(crate) use names::{Names, Passage, Symbol, WordTable};
pub(crate) use search::find_either;
pub(crate) use sources::{InclusionId, LineMark, Sources};
pub(crate) use span::Span;
