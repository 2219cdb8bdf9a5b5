//! The wording of what is wrong with a call of a built-in function.

use crate::diagnostic::{Diagnostic, codes};
use crate::source::Span;

codes! {
    ARGUMENT_NOT_CONSTANT: Error,
    BAD_ARGUMENT_VALUE: Error,
    UNSUITABLE_ARGUMENT: Error,
    UNPRINTABLE_ARGUMENT: Error,
    ATOMIC_IMAGE_FORMAT: Error,
    MISPLACED_CALL: Error,
    INTRINSIC_NOT_TEMPLATE: Error,
}

/// `position` counts from 0.
pub(in crate::check) fn not_constant(function: &str, position: usize, span: Span) -> Diagnostic {
    let title = format!("argument {} of `{function}` must be constant", position + 1);
    ARGUMENT_NOT_CONSTANT
        .says(title)
        .label(span, "not a constant expression")
}

/// `what` is a noun phrase, such as "a cluster size"; `rule` follows "must be".
pub(in crate::check) fn must_be(what: &str, rule: &str, span: Span) -> Diagnostic {
    BAD_ARGUMENT_VALUE
        .says(format!("{what} must be {rule}"))
        .at(span)
}

/// `expected` is a noun phrase, such as "a shader input".
pub(in crate::check) fn needs(function: &str, expected: &str, span: Span) -> Diagnostic {
    UNSUITABLE_ARGUMENT
        .says(format!("`{function}` needs {expected}"))
        .at(span)
}

pub(super) fn unprintable(span: Span) -> Diagnostic {
    UNPRINTABLE_ARGUMENT
        .says("only scalars and vectors can be printed")
        .at(span)
}

pub(super) fn not_shared_memory(function: &str, span: Span) -> Diagnostic {
    needs(function, "memory that other invocations can see", span)
        .note("atomic operations work on writable buffers and images, and on shared variables")
}

pub(super) fn atomic_format(span: Span) -> Diagnostic {
    ATOMIC_IMAGE_FORMAT
        .says("an atomic operation needs an image with one 32- or 64-bit channel")
        .label(span, "this image has another format, or none")
}

/// `place` follows "must be called".
pub(in crate::check) fn misplaced(function: &str, place: &str, span: Span) -> Diagnostic {
    MISPLACED_CALL
        .says(format!("`{function}` must be called {place}"))
        .at(span)
}

pub(in crate::check) fn no_template(function: &str, span: Span) -> Diagnostic {
    INTRINSIC_NOT_TEMPLATE
        .says(format!("`{function}` takes no template arguments"))
        .at(span)
}
