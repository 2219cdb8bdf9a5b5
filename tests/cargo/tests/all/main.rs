//! One program, so that all these tests cost one link.

mod folder;
mod guides;
mod helper;
mod layout;
mod modules;
mod pipelines;
mod projects;
mod reload;
