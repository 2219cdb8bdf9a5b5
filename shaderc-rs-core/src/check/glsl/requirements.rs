//! Asks whether the shader has a version, an extension or a stage, and reports what it lacks.

use crate::check::glsl::Extension::*;
use crate::check::glsl::{Checker, Extension, Gate, messages};
use crate::options::Stages;
use crate::preprocess::Behavior;
use crate::source::Span;
use crate::tree::{Scalar, Scalars, Type};

const NARROW: Scalars = Scalars::of(&[
    Scalar::I8,
    Scalar::U8,
    Scalar::I16,
    Scalar::U16,
    Scalar::F16,
]);

impl Checker<'_> {
    #[inline(always)]
    pub(super) fn is_es(&self) -> bool {
        self.cx.module.is_es
    }

    #[inline(always)]
    pub(super) fn has(&self, extension: Extension) -> bool {
        !matches!(self.behaviors[extension as usize], Behavior::Disable)
    }

    #[inline(always)]
    fn version_has(&self, gate: Gate) -> bool {
        let first = if self.is_es() { gate.es } else { gate.desktop };
        self.cx.module.version >= first as u32
    }

    pub(super) fn is_open(&self, gate: Gate) -> bool {
        if self.version_has(gate) {
            return true;
        }
        let mut rest = gate.extensions;
        while let [extension, others @ ..] = rest {
            if self.has(*extension) {
                return true;
            }
            rest = others;
        }
        false
    }

    /// Whether the gate is open. If not, an error says what `what` needs. `what` is a name or
    /// operator of the shader, or prose if it has a space in it.
    pub(super) fn require(&mut self, gate: Gate, what: &str, span: Span) -> bool {
        if self.version_has(gate) {
            return true;
        }
        let (mut watched, mut rest) = (None, gate.extensions);
        while let [extension, ref others @ ..] = *rest {
            rest = others;
            match self.behaviors[extension as usize] {
                Behavior::Require | Behavior::Enable => return true,
                Behavior::Warn => watched = Some(extension),
                Behavior::Disable => {}
            }
        }
        self.cx.report(match watched {
            Some(extension) => messages::extension_used(what, extension, span),
            None => messages::closed_gate(what, gate, self.is_es(), span),
        });
        watched.is_some()
    }

    /// Has the module declare a capability, unless the code being checked is never called.
    pub(super) fn use_capability(&mut self, number: u32) {
        self.cx
            .module
            .need_capability(self.cx.body.function, number);
    }

    /// Whether the shader is of one of `stages`. If not, an error says so.
    pub(super) fn require_stage(&mut self, stages: Stages, what: &str, span: Span) -> bool {
        let stage = self.stage();
        if !stages.contains(stage) {
            self.cx.report(crate::check::messages::wrong_stage(
                what, stage, stages, span,
            ));
        }
        stages.contains(stage)
    }

    /// The storage extensions let a shader have narrow types in buffers, and no more.
    #[inline(always)]
    pub(super) fn require_arithmetic(&mut self, scalar: Scalar, span: Span) {
        if NARROW.contains(scalar) {
            self.require_narrow_arithmetic(scalar, span);
        }
    }

    fn require_narrow_arithmetic(&mut self, scalar: Scalar, span: Span) {
        let (what, extensions): (_, &[_]) = match scalar {
            Scalar::I8 | Scalar::U8 => ("this use of 8-bit integers", &[ExtArithmeticTypesInt8]),
            Scalar::F16 => (
                "this use of 16-bit floats",
                &[ExtArithmeticTypesFloat16, AmdGpuShaderHalfFloat],
            ),
            _ => (
                "this use of 16-bit integers",
                &[ExtArithmeticTypesInt16, AmdGpuShaderInt16],
            ),
        };
        self.require(Gate::with(extensions), what, span);
    }

    /// [`Self::require_arithmetic`] for all that `ty` holds.
    pub(super) fn require_arithmetic_in(&mut self, ty: Type, span: Span) {
        if let Type::Numeric(scalar, _) = ty {
            return self.require_arithmetic(scalar, span);
        }
        let summary = self.cx.module.types.summary(ty);
        if summary.has_any(NARROW) {
            for scalar in NARROW.filter(|&scalar| summary.has(scalar)) {
                self.require_narrow_arithmetic(scalar, span);
            }
        }
    }
}
