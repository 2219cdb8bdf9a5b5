//! The execution modes that go without saying, and those that exclude each other.

use ::spirv::ExecutionMode::{self, *};

use super::{Linker, messages};
use crate::options::Stage;
use crate::source::Span;

/// A stage may have one mode of each row.
const ALTERNATIVES: [&[ExecutionMode]; 4] = [
    &[DepthGreater, DepthLess, DepthUnchanged],
    &[DerivativeGroupQuadsKHR, DerivativeGroupLinearKHR],
    &[
        StencilRefUnchangedFrontAMD,
        StencilRefGreaterFrontAMD,
        StencilRefLessFrontAMD,
    ],
    &[
        StencilRefUnchangedBackAMD,
        StencilRefGreaterBackAMD,
        StencilRefLessBackAMD,
    ],
];

pub(super) fn complete(linker: &mut Linker) {
    let module = &mut *linker.module;
    if module.modes.len() > 1 {
        for row in ALTERNATIVES {
            let mut stated = module.modes.iter().filter(|mode| row.contains(&mode.kind));
            if let Some(first) = stated.next()
                && let Some(second) = stated.find(|mode| mode.kind != first.kind)
            {
                let problem = messages::conflicting_modes(second.span, first.span);
                linker.diagnostics.report(problem);
            }
        }
    }
    match module.stage {
        Stage::Fragment if module.mode(OriginLowerLeft).is_none() => {
            module.add_mode(OriginUpperLeft, None, Span::NONE)
        }
        Stage::Geometry => module.add_mode(Invocations, Some(1), Span::NONE),
        _ => {}
    }
}
