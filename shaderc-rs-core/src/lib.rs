//! A GLSL and HLSL to SPIR-V compiler in pure Rust.

#![deny(unsafe_code)]
#![warn(missing_docs)]

mod arena;
mod bind;
#[cfg(feature = "embed")]
mod bindings;
mod check;
#[cfg(feature = "commands")]
#[doc(hidden)]
pub mod cli;
mod closest;
mod compile;
mod diagnostic;
#[cfg(feature = "editor")]
#[doc(hidden)]
pub mod editor;
#[cfg(feature = "embed")]
#[doc(hidden)]
pub mod embed;
mod hash;
mod ir;
mod layout;
mod link;
mod lints;
mod lower;
mod model;
mod numeric;
mod opcode;
mod options;
mod passes;
#[cfg(feature = "embed")]
mod pipeline;
mod preprocess;
pub mod reflect;
#[cfg(feature = "hot-reload")]
pub mod reload;
mod shader;
#[cfg(feature = "shaderc")]
pub mod shaderc;
mod sort;
mod source;
mod spirv;
mod syntax;
#[cfg(feature = "translate")]
mod translate;
mod tree;
mod uses;

pub use compile::{compile, compile_file, compile_with};
pub use diagnostic::{Edit, Error, Fix, Label, Message, Severity};
pub use options::{
    Debugging, HlslVersion, Language, Layout, Matrices, Optimize, OptionError, Options,
    RegisterKind, ResourceKind, SpirvVersion, Stage, Target, Warnings,
};
pub use shader::Shader;
pub use source::{FileIncluder, Include, Included, Includer};
#[cfg(feature = "text")]
pub use spirv::text;
