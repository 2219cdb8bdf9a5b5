//! Messages about variables.

use crate::diagnostic::{Diagnostic, codes};
use crate::source::Span;

codes! {
    UNIFORM_INITIALIZER: Warn,
    STATIC_EXTERNAL: Error,
    UNDEFINED_STATIC: Error,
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

pub(crate) fn undefined_static(name: &str, span: Span, declared: Span) -> Diagnostic {
    UNDEFINED_STATIC
        .says(format!("`{name}` is declared, but never defined"))
        .at(span)
        .label(declared, "declared here")
        .help("give it a value, here or after the struct")
}
