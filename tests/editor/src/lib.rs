//! A project for `shader-lsp` to serve, and a client that speaks to it as an editor does.

mod client;

pub use client::{Client, position};

shader_macro::shader_pipeline!(
    pub mod lit = ["shaders/lit.vert", "shaders/lit.frag"],
    define(STEPS = "2"),
    variants(FOG),
    types = false,
);
