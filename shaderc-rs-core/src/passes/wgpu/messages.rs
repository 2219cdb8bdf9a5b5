//! What the wgpu target has to tell the user.

use ::spirv::BuiltIn;

use crate::diagnostic::Diagnostic;
use crate::source::Span;

pub(super) fn unsupported(what: &str, span: Span) -> Diagnostic {
    Diagnostic::error(format!("wgpu does not support {what}"))
        .at(span)
        .note("the target is `wgpu`")
}

pub(super) fn stage(span: Span) -> Diagnostic {
    unsupported("this stage", span).note("it takes vertex, fragment and compute shaders as SPIR-V")
}

pub(super) fn built_in(built_in: BuiltIn, is_input: bool, span: Span) -> Diagnostic {
    let direction = if is_input { "input" } else { "output" };
    unsupported(
        &format!("the built-in {direction} `{built_in:?}` here"),
        span,
    )
}

pub(super) fn mixed_sampler(name: &str, compares: Span, samples: Span) -> Diagnostic {
    Diagnostic::error(format!(
        "wgpu does not support a sampler that is used both with and without comparison, as \
         `{name}` is"
    ))
    .label(samples, "it samples here")
    .label(compares, "it compares here")
    .help("declare a sampler for each")
}

pub(super) fn shared_binding(
    set: u32,
    binding: u32,
    first: (&str, Span),
    second: (&str, Span),
) -> Diagnostic {
    Diagnostic::error(format!(
        "wgpu does not support two resources at one binding: `{}` and `{}` are at binding \
         {binding} of set {set}",
        first.0, second.0
    ))
    .at(second.1)
    .label(first.1, "the other is declared here")
}

pub(super) fn points_are_pixels(span: Span) -> Diagnostic {
    Diagnostic::warning("in wgpu a point is one pixel")
        .at(span)
        .note("its size is ignored, and the coordinate within it is (0.5, 0.5)")
}

pub(super) fn frozen(name: &str, id: u32, span: Span) -> Diagnostic {
    let subject = if name.is_empty() {
        format!("specialization constant {id}")
    } else {
        format!("`{name}`")
    };
    Diagnostic::warning(format!(
        "{subject} keeps its default value, because it sets a size"
    ))
    .at(span)
    .note("wgpu cannot specialize the size of an array or of the workgroup")
    .help("use a macro instead")
}

pub(super) fn incoherent_image(span: Span) -> Diagnostic {
    Diagnostic::warning("wgpu has no coherent or volatile images")
        .at(span)
        .note("writes are seen within the workgroup after a barrier, but not by other workgroups")
}

pub(super) fn nothing_is_printed(span: Span) -> Diagnostic {
    Diagnostic::warning("this prints nothing in wgpu")
        .at(span)
        .note("the call is left out")
}

pub(super) fn sampled_at_center(span: Span) -> Diagnostic {
    Diagnostic::warning("wgpu interpolates this at the center of the pixel")
        .at(span)
        .note("from SPIR-V it takes `centroid` and `sample` only together with `noperspective`")
}

pub(super) fn no_format(span: Span) -> Diagnostic {
    unsupported("storage images without a format", span)
        .help("state it, as in `layout(rgba8)` or `[[vk::image_format(\"rgba8\")]]`")
}
