//! What the texture and image functions ask of their arguments, beyond their types.

use std::ops::RangeInclusive;

use ::spirv::Decoration::{NonReadable, NonWritable};

use super::{Checker, Gate, Site};
use crate::check::builtin::image::{BUFFER, ImageOperand, TEXTURE};
use crate::check::builtin::pattern::{Kind, Passing};
use crate::check::builtin::{messages, qualifiers};
use crate::check::glsl::Extension::*;
use crate::tree::{Constness, ExprId};

pub(super) const VARIABLE_OFFSETS: Gate =
    Gate::since(400, 320).or(&[ArbGpuShader5, ExtGpuShader5, OesGpuShader5]);

pub(super) fn check(checker: &mut Checker, site: &Site) {
    let Some((image, sets)) = site.overload.binding.image else {
        return;
    };
    let name = site.name();
    if sets.overlaps(TEXTURE) && !(sets.overlaps(BUFFER) && name == "texelFetch") {
        let gate = Gate::with(&[ExtSamplerlessTextureFunctions]);
        checker.require(gate, "using a texture without a sampler", site.span);
    }
    if site.arguments.len() <= 2 && !image.is_storage {
        return;
    }
    let mut is_written = false;
    for (parameter, &argument) in site.overload.parameters().zip(site.arguments) {
        match parameter.kind {
            Kind::Operand(ImageOperand::Offset) => check_offset(checker, site, argument),
            Kind::Operand(ImageOperand::Channel) => {
                require_within(checker, argument, "a component", 0..=3)
            }
            Kind::Operand(ImageOperand::Texel) => is_written = parameter.passing == Passing::Value,
            _ => {}
        }
    }
    if image.is_storage && site.arguments.len() > 1 {
        check_access(checker, site, !is_written, is_written);
    }
}

/// Whether the qualifiers of the image allow what the call does to it.
pub(super) fn check_access(checker: &mut Checker, site: &Site, reads: bool, writes: bool) {
    let (module, image) = (&checker.cx.module, site.arguments[0]);
    let has = |kind| qualifiers(module, image).is_some_and(|found| found.has(kind));
    let word = match () {
        () if reads && has(NonReadable) => "writeonly",
        () if writes && has(NonWritable) => "readonly",
        () => return,
    };
    let what = if site.overload.binding.image.is_some() {
        "an image"
    } else {
        "a tensor"
    };
    let error = messages::needs(
        site.name(),
        &format!("{what} that is not `{word}`"),
        module.span(image),
    );
    checker.cx.report(error);
}

fn check_offset(checker: &mut Checker, site: &Site, offset: ExprId) {
    let is_gather = site.name().contains("Gather");
    let found = checker.cx.module.exprs[offset];
    if found.constness == Constness::Runtime {
        let gate = match is_gather {
            true if site.name().ends_with("QCOM") => Gate::OPEN,
            true => VARIABLE_OFFSETS,
            false => Gate::with(&[ExtTextureOffsetNonConst]),
        };
        checker.require(gate, "a texel offset that is not constant", found.span);
    } else if !is_gather {
        let limits = &checker.cx.options.glslc.limits;
        let limit = |name, default| {
            limits
                .iter()
                .rfind(|it| it.0.ends_with(name))
                .map_or(default, |it| it.1.into())
        };
        let range = limit("MinProgramTexelOffset", -8)..=limit("MaxProgramTexelOffset", 7);
        require_within(checker, offset, "a texel offset", range);
    }
}

fn require_within(checker: &mut Checker, value: ExprId, what: &str, range: RangeInclusive<i64>) {
    let numbers = checker.cx.module.constant_value(value).unwrap_or_default();
    if numbers
        .iter()
        .any(|number| !range.contains(&number.as_int()))
    {
        let rule = format!("from {} to {}", range.start(), range.end());
        checker.cx.report(messages::must_be(
            what,
            &rule,
            checker.cx.module.span(value),
        ));
    }
}
