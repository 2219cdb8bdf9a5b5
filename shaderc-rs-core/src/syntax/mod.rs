//! Tokens to an untyped tree. Resolves no types: it keeps only which names are types or templates.

mod parse;
mod tree;

pub(crate) use parse::{messages, parse_glsl, parse_hlsl};
pub(crate) use tree::*;
