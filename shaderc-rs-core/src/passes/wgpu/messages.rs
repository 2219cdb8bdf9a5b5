//! What the wgpu target has to tell the user.

use ::spirv::BuiltIn;

use crate::diagnostic::{Code, Diagnostic, codes};
use crate::source::Span;

codes! {
    WGPU_MIXED_SAMPLER: Error,
    WGPU_SHARED_BINDING: Error,
    WGPU_POINT_SIZE: Deny,
    WGPU_FROZEN_CONSTANT: Deny,
    WGPU_INCOHERENT_IMAGE: Deny,
    WGPU_CENTER_SAMPLING: Deny,
    WGPU_PRECISE: Deny,
    WGPU_PRINTING: Warn,
    WGPU_UNSUPPORTED: Error,
    WGPU_STAGE: Error,
    WGPU_BUILT_IN: Error,
    WGPU_IMAGE_FORMAT: Error,
}

pub(super) fn unsupported(what: &str, span: Span) -> Diagnostic {
    refusal(WGPU_UNSUPPORTED, what, span)
}

fn refusal(code: &'static Code, what: &str, span: Span) -> Diagnostic {
    code.says(format!("wgpu does not support {what}"))
        .at(span)
        .note("the target is `wgpu`")
}

pub(super) fn stage(span: Span) -> Diagnostic {
    refusal(WGPU_STAGE, "this stage", span)
        .note("it takes vertex, fragment and compute shaders as SPIR-V")
}

pub(super) fn built_in(built_in: BuiltIn, is_input: bool, span: Span) -> Diagnostic {
    let direction = if is_input { "input" } else { "output" };
    refusal(
        WGPU_BUILT_IN,
        &format!("the built-in {direction} `{built_in:?}` here"),
        span,
    )
}

pub(super) fn mixed_sampler(name: &str, compares: Span, samples: Span) -> Diagnostic {
    WGPU_MIXED_SAMPLER
        .says(format!(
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
    WGPU_SHARED_BINDING
        .says(format!(
            "wgpu does not support two resources at one binding: `{}` and `{}` are at binding \
         {binding} of set {set}",
            first.0, second.0
        ))
        .at(second.1)
        .label(first.1, "the other is declared here")
}

pub(super) fn points_are_pixels(span: Span) -> Diagnostic {
    WGPU_POINT_SIZE
        .says("in wgpu a point is one pixel")
        .at(span)
        .note("its size is ignored, and the coordinate within it is (0.5, 0.5)")
        .help("draw a quad for each point, or write a size of 1")
}

pub(super) fn frozen(name: &str, id: u32, span: Span) -> Diagnostic {
    let subject = if name.is_empty() {
        format!("specialization constant {id}")
    } else {
        format!("`{name}`")
    };
    WGPU_FROZEN_CONSTANT
        .says(format!(
            "{subject} keeps its default value, because it sets a size"
        ))
        .at(span)
        .note("wgpu cannot specialize the size of an array or of the workgroup")
        .help("use a macro instead")
}

pub(super) fn incoherent_image(span: Span) -> Diagnostic {
    WGPU_INCOHERENT_IMAGE
        .says("wgpu has no coherent or volatile images")
        .at(span)
        .note("writes are seen within the workgroup after a barrier, but not by other workgroups")
        .help("share the data through a buffer, or read it in a later dispatch")
}

pub(super) fn not_precise(span: Span) -> Diagnostic {
    WGPU_PRECISE
        .says("wgpu has no `precise` arithmetic")
        .label(span, "this may be fused or regrouped")
        .help("if it is only for two passes to agree on a position, allow this lint: `invariant`, and HLSL's `precise` on `SV_Position`, still do that")
}

pub(super) fn nothing_is_printed(span: Span) -> Diagnostic {
    WGPU_PRINTING
        .says("this prints nothing in wgpu")
        .at(span)
        .note("the call is left out")
}

pub(super) fn sampled_at_center(span: Span) -> Diagnostic {
    WGPU_CENTER_SAMPLING
        .says("wgpu interpolates this at the center of the pixel")
        .at(span)
        .note("from SPIR-V it takes `centroid` and `sample` only together with `noperspective`")
        .help("remove the qualifier")
}

pub(super) fn no_format(span: Span) -> Diagnostic {
    refusal(WGPU_IMAGE_FORMAT, "storage images without a format", span)
        .help("state it, as in `layout(rgba8)` or `[[vk::image_format(\"rgba8\")]]`")
}
