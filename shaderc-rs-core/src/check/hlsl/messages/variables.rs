//! Messages about variables.

use super::error;
use crate::diagnostic::{Diagnostic, codes};
use crate::options::RegisterKind;
use crate::source::Span;

codes! {
    UNIFORM_INITIALIZER: Warn,
    STATIC_EXTERNAL: Error,
    CONSTANT_NEEDS_DEFAULT: Error,
    CONST_WITHOUT_STATIC: Deny,
    LOST_INITIALIZER: Deny,
}

pub(crate) fn uniform_initializer(name: &str, span: Span) -> Diagnostic {
    UNIFORM_INITIALIZER
        .says("the initialiser of a uniform is ignored")
        .at(span)
        .note(format!(
            "the application provides `{name}`, like any global that is not `static`"
        ))
        .help("for a constant, write `static const`")
}

pub(crate) fn static_external(what: &str, span: Span) -> Diagnostic {
    STATIC_EXTERNAL
        .says(format!("{what} cannot be `static`"))
        .label(span, "the application provides it")
}

pub(crate) fn no_default(span: Span) -> Diagnostic {
    CONSTANT_NEEDS_DEFAULT
        .says("a specialization constant needs a default value")
        .at(span)
}

pub(crate) fn bound_data(name: &str, span: Span) -> Diagnostic {
    Diagnostic::error(format!("`{name}` cannot have a binding of its own"))
        .label(span, "this is a member of a buffer")
        .help("put it in a `cbuffer`, and bind that")
}

pub(crate) fn bound_special_block(span: Span) -> Diagnostic {
    error("push constants and shader records have no binding", span)
}

pub(crate) fn second_push_constants(span: Span, first: Span) -> Diagnostic {
    error("a shader may have only one block of push constants", span)
        .label(first, "the first is here")
}

pub(crate) fn overlap(
    (name, offset, span): (&str, u32, Span),
    (other, end, other_span): (&str, u32, Span),
) -> Diagnostic {
    Diagnostic::error(format!("`{name}` overlaps `{other}`"))
        .label(span, format!("starts at byte {offset}"))
        .label(other_span, format!("ends at byte {end}"))
}

pub(crate) fn misaligned(name: &str, offset: u32, align: u32, span: Span) -> Diagnostic {
    Diagnostic::error(format!(
        "the offset of `{name}` must be a multiple of {align}"
    ))
    .label(span, format!("starts at byte {offset}"))
}

pub(crate) fn straddling(name: &str, offset: u32, span: Span) -> Diagnostic {
    Diagnostic::error(format!("`{name}` reaches across a multiple of 16 bytes"))
        .label(span, format!("starts at byte {offset}"))
}

pub(crate) fn register_kind(wanted: RegisterKind, found: RegisterKind, span: Span) -> Diagnostic {
    let [wanted, found] = [wanted, found].map(|kind| format!("{kind:?}").to_lowercase());
    Diagnostic::warning(format!("this resource belongs in a `{wanted}` register")).label(
        span,
        format!("it has a `{found}` register, and gets the shift for those"),
    )
}

pub(crate) fn format_mismatch(texel: &str, span: Span) -> Diagnostic {
    error(format!("this image's format does not hold `{texel}`"), span)
}

pub(crate) fn format_sign(texel: &str, span: Span) -> Diagnostic {
    Diagnostic::warning(format!(
        "this image's format differs in sign from `{texel}`"
    ))
    .label(span, "its format is left unknown")
}

pub(crate) fn lost_initializer(what: &str, span: Span) -> Diagnostic {
    LOST_INITIALIZER
        .says(format!("the initialiser of {what} is ignored"))
        .at(span)
        .help("assign the value in a function")
}

/// `start` is where the declaration starts.
pub(crate) fn const_without_static(name: &str, value: Span, start: Span) -> Diagnostic {
    CONST_WITHOUT_STATIC
        .says(format!(
            "`{name}` is a uniform, and its initialiser is ignored"
        ))
        .at(value)
        .note("the application provides every global that is not `static`, even a `const` one")
        .fix(
            "for a constant, write `static const`",
            &[(Span::new(start.start, start.start), "static ")],
        )
}
