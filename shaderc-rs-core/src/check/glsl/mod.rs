//! Checks GLSL: desktop 140 to 460 and ES 310 and 320, with GL_KHR_vulkan_glsl.

mod convert;
mod extension;
mod gate;
mod messages;
mod type_names;

use super::Context;
use crate::preprocess::{Behavior, Profile, Version};

use extension::Extension;
use gate::Gate;

/// Whether `name` is the macro of an extension.
pub(crate) fn is_extension(name: &str, version: Version) -> bool {
    let is_es = version.profile == Some(Profile::Es);
    Extension::from_name(name).is_some_and(|extension| extension.is_for(is_es))
}

struct Checker<'a> {
    cx: Context<'a>,
    behaviors: [Behavior; Extension::COUNT],
}
