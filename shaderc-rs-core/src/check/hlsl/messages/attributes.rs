//! Messages about attributes and annotations.

use super::quoted;
use crate::check::messages::suggest;
use crate::diagnostic::{Diagnostic, Severity, closest, codes};
use crate::source::Span;

codes! {
    MISPLACED_MODIFIER: Error,
    IGNORED_MODIFIER: Warn,
    CONFLICTING_MODIFIERS: Error,
    OVERRIDDEN_MODIFIER: Warn,
    IGNORED_ATTRIBUTE: Warn,
    NOT_A_REGISTER: Error,
    UNKNOWN_CHOICE: Error,
    VALUE_FOR_REFERENCE: Error,
}

pub(crate) fn misplaced(what: &str, places: &str, span: Span) -> Diagnostic {
    MISPLACED_MODIFIER
        .says(format!("{what} applies only to {places}"))
        .at(span)
}

pub(crate) fn misplaced_qualifier(
    name: &str,
    places: &str,
    severity: Severity,
    span: Span,
) -> Diagnostic {
    let code = match severity {
        Severity::Error => MISPLACED_MODIFIER,
        Severity::Warning => IGNORED_MODIFIER,
    };
    code.says(format!("`{name}` applies only to {places}"))
        .at(span)
}

pub(crate) fn conflict(
    [first, second]: [&str; 2],
    severity: Severity,
    spans: [Span; 2],
) -> Diagnostic {
    let code = match severity {
        Severity::Error => CONFLICTING_MODIFIERS,
        Severity::Warning => OVERRIDDEN_MODIFIER,
    };
    code.says(format!("`{first}` and `{second}` exclude each other"))
        .at(spans[1])
        .at(spans[0])
}

pub(crate) fn ignored_majorness(ty: &str, span: Span) -> Diagnostic {
    IGNORED_MODIFIER
        .says("`row_major` and `column_major` apply only to matrices")
        .label(span, format!("this is `{ty}`"))
}

pub(crate) fn ignored_attribute<'n>(
    name: &str,
    known: impl IntoIterator<Item = &'n str>,
    span: Span,
) -> Diagnostic {
    suggest(
        IGNORED_ATTRIBUTE
            .says(format!("`{name}` means nothing here, and is ignored"))
            .at(span),
        name,
        known,
    )
}

pub(crate) fn ignored_pack_offset(span: Span) -> Diagnostic {
    IGNORED_MODIFIER
        .says("`packoffset` is ignored outside a `cbuffer`")
        .at(span)
}

pub(crate) fn bad_register(text: &str, example: &str, span: Span) -> Diagnostic {
    NOT_A_REGISTER
        .says(format!("`{text}` is not a register"))
        .label(span, format!("expected the like of {example}"))
}

pub(crate) fn bad_choice(what: &str, text: &str, choices: &[&str], span: Span) -> Diagnostic {
    let problem = UNKNOWN_CHOICE
        .says(format!("`{text}` is no {what} that Vulkan has"))
        .at(span);
    match closest(text, choices.iter().copied()) {
        Some(near) => problem.help(format!("did you mean `{near}`?")),
        None => problem.help(format!("the choices are {}", quoted(choices))),
    }
}

pub(crate) fn unknown_enumerant(number: u32, what: &str, span: Span) -> Diagnostic {
    UNKNOWN_CHOICE
        .says(format!("{number} is not {what} that this compiler knows"))
        .at(span)
}

pub(crate) fn no_reference(span: Span) -> Diagnostic {
    VALUE_FOR_REFERENCE
        .says("this operand is passed by reference")
        .label(span, "a value, not a variable")
}
