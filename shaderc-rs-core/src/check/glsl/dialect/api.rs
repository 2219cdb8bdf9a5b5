//! Vulkan's GLSL, OpenGL's, or the one between.

use crate::options::{Options, Target};

/// Whose rules the shader is written to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Api {
    Vulkan,
    /// Vulkan, with GL_EXT_vulkan_glsl_relaxed.
    Relaxed,
    OpenGl,
}

impl Api {
    pub(crate) fn of(options: &Options) -> Self {
        match options.target {
            Target::OpenGl => Self::OpenGl,
            _ if options.relaxed_rules => Self::Relaxed,
            _ => Self::Vulkan,
        }
    }
}
