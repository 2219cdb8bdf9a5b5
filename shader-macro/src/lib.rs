//! Compiles GLSL and HLSL to SPIR-V while rustc compiles your crate.
//!
//! ```
//! use shader_macro::include_shader;
//!
//! static SKY: &[u32] = include_shader!("shaders/sky.frag", define(STEPS = "8"), optimize = "size");
//! ```
//!
//! A shader's errors are compile errors, and its warnings are warnings. Editing it, or anything
//! that it includes, rebuilds the crate. Paths start at the folder of the crate's `Cargo.toml`, or
//! with `$OUT_DIR/`.
//!
//! # Options
//!
//! They win over the defaults in `[package.metadata.shaders]`. The project's `docs/options.md`
//! describes each.
//!
//! | Form | Examples |
//! |---|---|
//! | A value | `stage = "frag"`, `entry = "draw"`, `target = "vulkan1.2"`, `optimize = "size"` |
//! | A switch | `strip`, `strip = false` |
//! | A list | `define(STEPS = "8", FOG)`, `include("shaders/lib")`, `shift(t = 100)` |
//! | Only for modules | `wgpu`, `variants(STEPS = ["4", "8"], FOG)`, `exclude(STEPS = "4", FOG)` |

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod call;
mod expand;
mod tokens;

use proc_macro::TokenStream;

use call::Kind;

/// Compiles a file to a `&'static [u32]`, which may be the value of a `static` or a `const`.
///
/// ```
/// # use shader_macro::include_shader;
/// const SKY: &[u32] = include_shader!("shaders/sky.frag", target = "vulkan1.2");
/// assert_eq!(SKY[0], 0x0723_0203);
/// ```
///
/// A file that ends in `.spv` is embedded as it is, aligned.
#[proc_macro]
pub fn include_shader(input: TokenStream) -> TokenStream {
    expand::expand(Kind::Include, input)
}

/// As [`include_shader!`], with the text in place of a path. Its includes start at the crate's
/// folder.
///
/// ```
/// # use shader_macro::inline_shader;
/// static CLEAR: &[u32] = inline_shader!("#version 450\nvoid main() {}", stage = "comp");
/// ```
#[proc_macro]
pub fn inline_shader(input: TokenStream) -> TokenStream {
    expand::expand(Kind::Inline, input)
}

/// Compiles a file to a module with its words, its numbers and a struct for each of its blocks.
///
/// ```
/// shader_macro::shader_module!(pub mod sky = "shaders/sky.frag");
///
/// let params = sky::Params::new([0.2, 0.4, 0.9], 0.5);
/// assert_eq!(bytemuck::bytes_of(&params).len(), 16);
/// assert_eq!((sky::PARAMS_SET, sky::PARAMS_BINDING), (0, 1));
/// assert_eq!(sky::ENTRY, "main");
/// ```
///
/// The structs need `bytemuck` with its features `derive` and `min_const_generics`.
#[proc_macro]
pub fn shader_module(input: TokenStream) -> TokenStream {
    expand::expand(Kind::Module, input)
}

/// Compiles stages together, and fails the build unless their inputs, outputs, bindings and push
/// constants agree.
///
/// The module has one for each stage, the structs of all, and their merged `layout`. A stage in
/// brackets has options of its own.
///
/// ```
/// shader_macro::shader_pipeline!(
///     pub mod sky = [("shaders/screen.hlsl", stage = "vert", entry = "corner"), "shaders/sky.frag"],
///     optimize = "performance",
/// );
///
/// assert_eq!(sky::vert::ENTRY, "corner");
/// assert_eq!(sky::layout::BINDINGS[0].stages, sky::frag::STAGE);
/// ```
#[proc_macro]
pub fn shader_pipeline(input: TokenStream) -> TokenStream {
    expand::expand(Kind::Pipeline, input)
}
