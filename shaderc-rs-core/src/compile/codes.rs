//! Every kind of message, from the tables of all stages.

use crate::diagnostic::{self, Code};

pub(super) const TABLES: &[&[&Code]] = &[
    // In the order of the stages.
    diagnostic::CODES,
    crate::preprocess::messages::CODES,
    crate::syntax::messages::CODES,
    crate::check::messages::CODES,
    crate::check::builtin::messages::CODES,
    crate::check::glsl::messages::CODES,
    crate::check::hlsl::messages::types::CODES,
    crate::check::hlsl::messages::templates::CODES,
    crate::check::hlsl::messages::functions::CODES,
    crate::check::hlsl::messages::expressions::CODES,
    crate::check::hlsl::messages::variables::CODES,
    crate::check::hlsl::messages::attributes::CODES,
    crate::check::hlsl::messages::entry::CODES,
    crate::check::hlsl::messages::resources::CODES,
    crate::lints::messages::CODES,
    crate::link::hlsl::messages::CODES,
    crate::link::messages::CODES,
    crate::lower::messages::CODES,
    crate::passes::legalize::messages::CODES,
    crate::bind::messages::CODES,
    crate::passes::wgpu::messages::CODES,
    crate::spirv::messages::CODES,
    super::messages::CODES,
    #[cfg(feature = "embed")]
    crate::pipeline::messages::CODES,
    #[cfg(feature = "embed")]
    crate::bindings::messages::CODES,
    #[cfg(feature = "translate")]
    crate::translate::messages::CODES,
];

#[cfg(feature = "commands")]
pub(crate) fn all() -> impl Iterator<Item = &'static Code> {
    TABLES.iter().flat_map(|table| table.iter().copied())
}
