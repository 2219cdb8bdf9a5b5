//! One program, so that all these tests cost one link.

mod declared;
mod guides;
mod layout;
mod modules;
mod pipelines;
mod projects;
mod reload;
mod translation;
mod wgpu_pipelines;
