//! Messages about attributes and annotations.

use super::{error, quoted};
use crate::check::messages::suggest;
use crate::diagnostic::{Diagnostic, Severity, closest};
use crate::source::Span;

pub(crate) fn misplaced(what: &str, places: &str, span: Span) -> Diagnostic {
    error(format!("{what} applies only to {places}"), span)
}

pub(crate) fn misplaced_qualifier(
    name: &str,
    places: &str,
    severity: Severity,
    span: Span,
) -> Diagnostic {
    Diagnostic::new(severity, format!("`{name}` applies only to {places}")).at(span)
}

pub(crate) fn conflict(
    [first, second]: [&str; 2],
    severity: Severity,
    spans: [Span; 2],
) -> Diagnostic {
    Diagnostic::new(
        severity,
        format!("`{first}` and `{second}` exclude each other"),
    )
    .at(spans[1])
    .at(spans[0])
}

pub(crate) fn ignored_majorness(ty: &str, span: Span) -> Diagnostic {
    Diagnostic::warning("`row_major` and `column_major` apply only to matrices")
        .label(span, format!("this is `{ty}`"))
}

pub(crate) fn ignored_attribute<'n>(
    name: &str,
    known: impl IntoIterator<Item = &'n str>,
    span: Span,
) -> Diagnostic {
    suggest(
        Diagnostic::warning(format!("`{name}` means nothing here, and is ignored")).at(span),
        name,
        known,
    )
}

pub(crate) fn ignored_pack_offset(span: Span) -> Diagnostic {
    Diagnostic::warning("`packoffset` is ignored outside a `cbuffer`").at(span)
}

pub(crate) fn bad_register(text: &str, example: &str, span: Span) -> Diagnostic {
    Diagnostic::error(format!("`{text}` is not a register"))
        .label(span, format!("expected the like of {example}"))
}

pub(crate) fn bad_choice(what: &str, text: &str, choices: &[&str], span: Span) -> Diagnostic {
    let problem = error(format!("`{text}` is no {what} that Vulkan has"), span);
    match closest(text, choices.iter().copied()) {
        Some(near) => problem.help(format!("did you mean `{near}`?")),
        None => problem.help(format!("the choices are {}", quoted(choices))),
    }
}

pub(crate) fn unknown_enumerant(number: u32, what: &str, span: Span) -> Diagnostic {
    error(
        format!("{number} is not {what} that this compiler knows"),
        span,
    )
}

pub(crate) fn no_reference(span: Span) -> Diagnostic {
    Diagnostic::error("this operand is passed by reference").label(span, "a value, not a variable")
}
