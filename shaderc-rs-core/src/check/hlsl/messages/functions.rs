//! Messages about functions.

use super::{counted, error};
use crate::diagnostic::Diagnostic;
use crate::source::Span;

pub(crate) fn function_as_value(name: &str, span: Span) -> Diagnostic {
    error(format!("`{name}` is a function, not a value"), span)
        .help(format!("call it: `{name}(..)`"))
}

pub(crate) fn not_callable(ty: &str, span: Span) -> Diagnostic {
    error(format!("cannot call a value of type `{ty}`"), span)
}

pub(crate) fn no_object(name: &str, span: Span) -> Diagnostic {
    Diagnostic::error(format!("`{name}` needs an object"))
        .label(span, "there is none of its struct here")
}

pub(crate) fn argument_count(what: &str, least: usize, most: usize, span: Span) -> Diagnostic {
    error(
        format!("{what} takes {}", counted(least, most, "argument")),
        span,
    )
}

pub(crate) fn value_for_out(parameter: &str, span: Span, declared: Span) -> Diagnostic {
    Diagnostic::error(format!("the argument for `{parameter}` must be a variable"))
        .label(span, "a value, which cannot be assigned to")
        .label(declared, "the function writes to this parameter")
}

pub(crate) fn default_missing(span: Span) -> Diagnostic {
    Diagnostic::error("this parameter needs a default")
        .label(span, "it follows one that has a default")
}

pub(crate) fn overloaded_assignment(span: Span) -> Diagnostic {
    error("`=` cannot be overloaded", span)
}

pub(crate) fn undeclared_member(name: &str, span: Span) -> Diagnostic {
    error(
        format!("`{name}` is not declared with these parameters"),
        span,
    )
}

pub(crate) fn result_differs(name: &str, span: Span, first: Span) -> Diagnostic {
    error(
        format!("these overloads of `{name}` differ only in their results"),
        span,
    )
    .label(first, "first declared here")
}

pub(crate) fn pointer_cast_form(span: Span) -> Diagnostic {
    error("a pointer cast takes a type and one pointer", span)
        .help("write `vk::static_pointer_cast<T>(pointer)`")
}
