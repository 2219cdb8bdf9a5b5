//! What tells one GLSL from another: its API, its version, its extensions and its stage.

pub(super) mod api;
pub(super) mod extension;
pub(super) mod gate;
pub(super) mod stages;
