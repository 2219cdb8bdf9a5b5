//! Which versions and extensions have a feature.

use crate::check::glsl::Extension;
use crate::check::glsl::Extension::*;

/// The version of what no version has.
pub(crate) const NEVER: u16 = u16::MAX;

pub(crate) const DOUBLES: Gate = Gate::since(400, NEVER).or(&[
    ArbGpuShaderFp64,
    ExtArithmeticTypesFloat64,
    ArbVertexAttrib64bit,
]);
pub(crate) const COUNTERS: Gate = Gate::since(420, 310).or(&[ArbShaderAtomicCounters]);
pub(crate) const INT64: Gate = Gate::with(&[ExtArithmeticTypesInt64, ArbGpuShaderInt64]);

/// A feature is there from a version on, or with any one of some extensions.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gate {
    pub(crate) desktop: u16,
    pub(crate) es: u16,
    pub(crate) extensions: &'static [Extension],
}

impl Gate {
    pub(crate) const OPEN: Self = Self::since(0, 0);

    #[inline(always)]
    pub(crate) const fn since(desktop: u16, es: u16) -> Self {
        Self {
            desktop,
            es,
            extensions: &[],
        }
    }

    /// What only extensions have.
    pub(crate) const fn with(extensions: &'static [Extension]) -> Self {
        Self::since(NEVER, NEVER).or(extensions)
    }

    pub(crate) const fn or(self, extensions: &'static [Extension]) -> Self {
        Self { extensions, ..self }
    }
}
