//! Tokens to an untyped tree. Resolves no types: it keeps only which names are types or templates.

mod tree;

pub(crate) use tree::*;
