//! The wording of what is wrong with a call of a built-in function.

use crate::diagnostic::Diagnostic;
use crate::source::Span;

/// `position` counts from 0.
pub(in crate::check) fn not_constant(function: &str, position: usize, span: Span) -> Diagnostic {
    let title = format!("argument {} of `{function}` must be constant", position + 1);
    Diagnostic::error(title).label(span, "not a constant expression")
}

/// `what` is a noun phrase, such as "a cluster size"; `rule` follows "must be".
pub(in crate::check) fn must_be(what: &str, rule: &str, span: Span) -> Diagnostic {
    Diagnostic::error(format!("{what} must be {rule}")).at(span)
}

/// `expected` is a noun phrase, such as "a shader input".
pub(in crate::check) fn needs(function: &str, expected: &str, span: Span) -> Diagnostic {
    Diagnostic::error(format!("`{function}` needs {expected}")).at(span)
}

pub(super) fn unprintable(span: Span) -> Diagnostic {
    Diagnostic::error("only scalars and vectors can be printed").at(span)
}

pub(super) fn not_shared_memory(function: &str, span: Span) -> Diagnostic {
    needs(function, "memory that other invocations can see", span)
        .note("atomic operations work on writable buffers and images, and on shared variables")
}

pub(super) fn atomic_format(span: Span) -> Diagnostic {
    Diagnostic::error("an atomic operation needs an image with one 32- or 64-bit channel")
        .label(span, "this image has another format, or none")
}

/// `place` follows "must be called".
pub(in crate::check) fn misplaced(function: &str, place: &str, span: Span) -> Diagnostic {
    Diagnostic::error(format!("`{function}` must be called {place}")).at(span)
}

pub(in crate::check) fn no_template(function: &str, span: Span) -> Diagnostic {
    Diagnostic::error(format!("`{function}` takes no template arguments")).at(span)
}
