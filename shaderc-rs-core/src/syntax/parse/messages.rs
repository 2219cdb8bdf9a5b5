//! What the parser has to say.

use super::MOST_DEPTH;
use crate::diagnostic::{Diagnostic, codes};
use crate::preprocess::not_text;
use crate::source::Span;

codes! {
    UNEXPECTED_TOKEN: Error,
    MISSING_SEMICOLON: Error,
    UNCLOSED_BRACKET: Error,
    STRAY_CHARACTER: Error,
    SYNTAX_TOO_DEEP: Error,
    RESERVED_WORD: Error,
    UNAVAILABLE_KEYWORD: Error,
    LONE_SEMICOLON: Error,
    NESTED_FUNCTION: Error,
    MISPLACED_TYPE_DEFINITION: Error,
    UNSUPPORTED_SYNTAX: Error,
    CAST_IN_GLSL: Error,
}

fn title(what: &str, found: &str) -> String {
    match found {
        "" => format!("expected {what}, found the end of the file"),
        _ => format!("expected {what}, found `{found}`"),
    }
}

pub(super) fn expected(what: &str, found: &str, span: Span) -> Diagnostic {
    UNEXPECTED_TOKEN.says(title(what, found)).at(span)
}

pub(super) fn missing_semicolon(found: &str, before: Span, after: Span) -> Diagnostic {
    let error = MISSING_SEMICOLON.says(title("`;`", found));
    let error = error.label(Span::new(before.end, before.end), "add `;` here");
    if found.is_empty() {
        error
    } else {
        error.at(after)
    }
}

pub(super) fn unclosed(closer: &str, end: Span, opener: Span) -> Diagnostic {
    UNCLOSED_BRACKET
        .says(title(&format!("`{closer}`"), ""))
        .at(end)
        .label(opener, "this is never closed")
}

pub(super) fn stray(found: &str, span: Span) -> Diagnostic {
    let code = found.chars().next().map_or(0, u32::from);
    match found {
        "\"" => STRAY_CHARACTER
            .says("this string has no closing `\"`")
            .at(span),
        "\\" => STRAY_CHARACTER
            .says("unexpected character `\\`")
            .label(span, "to continue a line, it must be the last character"),
        "\u{fffd}" | "\0" => not_text(span),
        _ if (0x21..0x7f).contains(&code) => STRAY_CHARACTER
            .says(format!("unexpected character `{found}`"))
            .at(span),
        _ => STRAY_CHARACTER
            .says(format!("unexpected character U+{code:04X}"))
            .at(span),
    }
}

pub(super) fn too_deep(span: Span) -> Diagnostic {
    SYNTAX_TOO_DEEP
        .says(format!("this is nested more than {MOST_DEPTH} deep"))
        .at(span)
        .help("move a part of it into a variable or a function")
}

pub(super) fn reserved_word(word: &str, span: Span) -> Diagnostic {
    RESERVED_WORD
        .says(format!("`{word}` is a reserved word"))
        .at(span)
}

pub(super) fn unavailable(
    word: &str,
    version: Option<u32>,
    extension: Option<&str>,
    span: Span,
) -> Diagnostic {
    let version = version.map(|version| format!("`#version {version}`"));
    let extension = extension.map(|name| format!("`#extension {name} : require`"));
    let ways: Vec<_> = version.into_iter().chain(extension).collect();
    UNAVAILABLE_KEYWORD
        .says(match ways.as_slice() {
            [] => format!("`{word}` is not part of this version of GLSL"),
            _ => format!("`{word}` needs {}", ways.join(" or ")),
        })
        .at(span)
}

pub(super) fn lone_semicolon(span: Span) -> Diagnostic {
    LONE_SEMICOLON
        .says("a `;` by itself needs `#version 460`")
        .label(span, "remove it")
}

pub(super) fn nested_function(span: Span) -> Diagnostic {
    NESTED_FUNCTION
        .says("a function cannot be defined inside another")
        .at(span)
        .help("is a `}` missing above?")
}

pub(super) fn misplaced_definition(span: Span) -> Diagnostic {
    MISPLACED_TYPE_DEFINITION
        .says("a type cannot be defined here")
        .at(span)
}

pub(super) fn unsupported(what: &str, span: Span) -> Diagnostic {
    UNSUPPORTED_SYNTAX
        .says(format!("{what} are not supported"))
        .at(span)
}

pub(super) fn cast_in_glsl(ty: &str, span: Span) -> Diagnostic {
    CAST_IN_GLSL
        .says("GLSL has no casts")
        .label(span, format!("write `{ty}(...)`"))
}

pub(super) fn hidden_base(access: &str, span: Span) -> Diagnostic {
    (UNSUPPORTED_SYNTAX.says(format!("a base cannot be `{access}`")))
        .at(span)
        .fix("HLSL's bases are public: remove the word", &[(span, "")])
}
