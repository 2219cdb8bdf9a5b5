//! What `shader-macro`, `shader-build` and hot reload share: settings, paths, tracking, threads.
//!
//! This is no part of the public interface. Those crates pin this one's exact version.

mod batch;
#[cfg(feature = "manifest")]
mod built;
mod findings;
mod inputs;
#[cfg(feature = "manifest")]
mod manifest;
pub(crate) mod messages;
mod project;
mod recipe;
mod record;
mod settings;
mod threads;
mod unit;

pub use crate::bindings::{
    ALLOWED, SharedType, Style, WordWriter, indent, markdown, module_name, shared_module,
    word_literals,
};
pub use batch::{Batch, Defines, Tracked};
#[cfg(feature = "manifest")]
pub use built::Built;
pub use findings::Finding;
pub use inputs::{Input, Stamp};
#[cfg(feature = "manifest")]
pub use manifest::Manifest;
pub use project::{Library, Project};
pub use record::{Reader, Record};
#[cfg(feature = "commands")]
pub(crate) use settings::{MODULE_ROWS, ModuleOptions};
pub use settings::{Settings, Value};
pub use threads::Threads;
pub use unit::{Form, Outcome, Product, Source, Unit};
#[cfg(feature = "hot-reload")]
pub(crate) use {
    project::failure,
    recipe::{Recipe, facts},
};

/// The values of options, for the helper's users.
pub mod choices {
    pub use crate::options::Stage;
    pub use crate::options::choices::*;
}

/// Whether a file in a folder of shaders is one, or may be one, by its name.
pub fn may_be_shader(file_name: &str) -> bool {
    let (_, extension) = file_name.rsplit_once('.').unwrap_or_default();
    let is = |language: &str| extension.eq_ignore_ascii_case(language);
    is("glsl") || is("hlsl") || crate::Stage::from_name(extension).is_some()
}

/// A hash that is the same in every run.
pub fn fingerprint(value: &impl std::hash::Hash) -> u64 {
    crate::hash::fingerprint(value)
}
