//! Each page with Rust in it, as a doc test. The snippets' paths lead to this crate's `shaders`.

#![cfg(doctest)]

#[doc = include_str!("../../../README.md")]
struct Readme;

#[doc = include_str!("../../../docs/migrating.md")]
struct Migrating;
