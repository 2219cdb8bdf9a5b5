//! Generated code, under the strictest lints that a user's crate is likely to have.

#![forbid(unsafe_code)]
#![deny(warnings, missing_docs, clippy::pedantic)]

/// What the helper makes of `shaders/`.
pub mod shaders {
    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}

shader_macro::shader_module!(pub mod awkward = "shaders/awkward.comp", target = "vulkan1.2");
