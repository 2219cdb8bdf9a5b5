//! Text to tokens, with directives obeyed and macros expanded.

mod directive;

pub(crate) use directive::{Behavior, Directive, Profile, Version};
