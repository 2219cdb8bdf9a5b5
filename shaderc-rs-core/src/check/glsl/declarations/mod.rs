//! Declarations of variables and functions.

mod attributes;
mod functions;
mod initializers;
mod inline_spirv;
pub(super) mod instances;
mod variables;
