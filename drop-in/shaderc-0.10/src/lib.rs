//! The `shaderc` crate 0.10, on a compiler in pure Rust.

pub use shaderc_rs_core::shaderc::*;
