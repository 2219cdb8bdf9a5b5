//! What the preprocessor has to say.

use super::MOST_TOKENS;
use super::define::MOST_PARAMETERS;
use super::expand::MOST_DEPTH;
use super::files::MOST_NESTED_INCLUDES;
use crate::diagnostic::{Diagnostic, closest};
use crate::options::{Language, Stage};
use crate::source::Span;

/// What glslang refuses and DXC lets pass.
fn strict_in_glsl(language: Language, title: String) -> Diagnostic {
    match language {
        Language::Glsl => Diagnostic::error(title),
        Language::Hlsl => Diagnostic::warning(title),
    }
}

pub(super) fn expected(what: &str, found: &str, span: Span) -> Diagnostic {
    match found {
        "" => Diagnostic::error(format!("expected {what}, found the end of the line")).at(span),
        _ => Diagnostic::error(format!("expected {what}, found `{found}`")).at(span),
    }
}

pub(super) fn extra_tokens(language: Language, span: Span) -> Diagnostic {
    strict_in_glsl(language, "unexpected text after the directive".into()).at(span)
}

pub(super) fn unknown_directive(name: &str, span: Span) -> Diagnostic {
    const KNOWN: &str = "define undef if ifdef ifndef elif else endif include line error warning \
                         pragma version extension";
    let error = Diagnostic::error(format!("unknown directive `#{name}`")).at(span);
    match closest(name, KNOWN.split(' ')) {
        _ if name == "version" => {
            error.help("this file is compiled as HLSL; GLSL takes `lang = \"glsl\"`")
        }
        Some(known) => error.help(format!("did you mean `#{known}`?")),
        None => error,
    }
}

pub(super) fn from_user(is_error: bool, text: &str, span: Span) -> Diagnostic {
    match is_error {
        true => Diagnostic::error(format!("#error {text}").trim_end()).at(span),
        false => Diagnostic::warning(format!("#warning {text}").trim_end()).at(span),
    }
}

pub(super) fn late_version(span: Span) -> Diagnostic {
    Diagnostic::error("`#version` must come first in the main file")
        .label(span, "only comments may stand before it")
}

pub(super) fn second_stage(earlier: Stage, span: Span) -> Diagnostic {
    Diagnostic::error("`#pragma shader_stage` names a second stage").label(
        span,
        format!("this is already a {} shader", earlier.prose()),
    )
}

pub(super) fn bad_stage_pragma(span: Span) -> Diagnostic {
    Diagnostic::error("`#pragma shader_stage` needs a stage")
        .at(span)
        .help("write it as `#pragma shader_stage(vertex)`")
}

pub(super) fn bad_line_number(span: Span) -> Diagnostic {
    Diagnostic::error(format!("a line number lies between 0 and {}", i32::MAX)).at(span)
}

pub(super) fn without_if(directive: &str, span: Span) -> Diagnostic {
    Diagnostic::error(format!("`#{directive}` without `#if`")).at(span)
}

pub(super) fn after_else(directive: &str, span: Span, opening: Span) -> Diagnostic {
    Diagnostic::error(format!("`#{directive}` after `#else`"))
        .at(span)
        .label(opening, "this has had its `#else`")
}

pub(super) fn unclosed_conditional(span: Span) -> Diagnostic {
    Diagnostic::error("missing `#endif`").label(span, "still open at the end of the file")
}

pub(super) fn division_by_zero(span: Span) -> Diagnostic {
    Diagnostic::error("division by zero in a directive").at(span)
}

pub(super) fn undefined_in_es(name: &str, span: Span) -> Diagnostic {
    Diagnostic::error(format!("`{name}` is not a macro"))
        .label(span, "GLSL ES does not take this as 0")
        .help(format!("ask `defined({name})` first"))
}

pub(super) fn reserved_macro(name: &str, span: Span) -> Diagnostic {
    Diagnostic::error(format!("the macro name `{name}` is reserved")).at(span)
}

pub(super) fn redefined(language: Language, name: &str, span: Span, earlier: Span) -> Diagnostic {
    strict_in_glsl(
        language,
        format!("macro `{name}` is defined again, differently"),
    )
    .at(span)
    .label(earlier, "the earlier definition")
    .help(format!("put `#undef {name}` before it"))
}

pub(super) fn repeated_parameter(name: &str, span: Span) -> Diagnostic {
    Diagnostic::error(format!("the macro has two parameters named `{name}`")).at(span)
}

pub(super) fn too_many_parameters(span: Span) -> Diagnostic {
    Diagnostic::error(format!(
        "a macro may have at most {MOST_PARAMETERS} parameters"
    ))
    .at(span)
}

pub(super) fn paste_at_edge(span: Span) -> Diagnostic {
    Diagnostic::error("`##` needs a token on each side").at(span)
}

pub(super) fn bad_paste(text: &str, span: Span) -> Diagnostic {
    Diagnostic::error(format!("`##` makes `{text}`, which is not one token")).at(span)
}

pub(super) fn unclosed_call(name: &str, span: Span) -> Diagnostic {
    Diagnostic::error(format!("the call of macro `{name}` has no closing `)`")).at(span)
}

pub(super) fn argument_count(
    name: &str,
    wanted: usize,
    given: usize,
    call: Span,
    definition: Span,
) -> Diagnostic {
    let plural = if wanted == 1 { "" } else { "s" };
    Diagnostic::error(format!(
        "macro `{name}` takes {wanted} argument{plural}, not {given}"
    ))
    .at(call)
    .label(definition, "defined here")
}

pub(super) fn too_deep(subject: &str, span: Span) -> Diagnostic {
    Diagnostic::error(format!("{subject} nested more than {MOST_DEPTH} deep")).at(span)
}

pub(super) fn too_much_text(span: Span) -> Diagnostic {
    Diagnostic::error("macros and includes make too much text").label(
        span,
        format!("the limit of {MOST_TOKENS} tokens is reached here"),
    )
}

pub(super) fn cannot_include(header: &str, reason: &str, span: Span) -> Diagnostic {
    Diagnostic::error(format!("cannot include {header}").trim_end())
        .at(span)
        .note(reason)
}

pub(super) fn includes_too_deep(is_cycle: bool, span: Span) -> Diagnostic {
    let title = format!("includes are nested more than {MOST_NESTED_INCLUDES} deep");
    match is_cycle {
        true => Diagnostic::error(title)
            .label(span, "this file ends up including itself")
            .help("start it with `#pragma once`"),
        false => Diagnostic::error(title).at(span),
    }
}

pub(crate) fn not_text(span: Span) -> Diagnostic {
    Diagnostic::error("these bytes are not text")
        .at(span)
        .note("files are read as UTF-8, or as UTF-16 if they start with a byte-order mark")
}

pub(super) fn unclosed_comment(span: Span) -> Diagnostic {
    Diagnostic::error("this comment has no closing `*/`").at(span)
}

pub(super) fn carried_comment(span: Span) -> Diagnostic {
    Diagnostic::warning("this comment swallows the next line")
        .label(span, "its line ends in a backslash")
        .note("in Shift-JIS text, that may be the second byte of a character")
}

pub(super) fn float_without_point(text: &str, digits: usize, span: Span) -> Diagnostic {
    let (digits, suffix) = text.split_at(digits);
    Diagnostic::error("a floating-point number needs a point or an exponent")
        .label(span, format!("write `{digits}.0{suffix}`"))
}

pub(super) fn missing_digits(span: Span) -> Diagnostic {
    Diagnostic::error("this number lacks digits").at(span)
}

pub(super) fn bad_digit(digit: u8, radix: u8, span: Span) -> Diagnostic {
    let error = Diagnostic::error(format!("`{digit}` is not a digit in base {radix}"));
    error.label(
        span,
        if radix == 8 {
            "a leading 0 makes a number octal"
        } else {
            ""
        },
    )
}

pub(super) fn number_too_large(span: Span) -> Diagnostic {
    Diagnostic::error("this number does not fit in 64 bits").at(span)
}

pub(super) fn bad_suffix(suffix: &str, span: Span) -> Diagnostic {
    Diagnostic::error(format!("this number cannot have the suffix `{suffix}`")).at(span)
}

pub(super) fn bad_escape(span: Span) -> Diagnostic {
    Diagnostic::error("an escape in this text has no valid character code")
        .label(span, "codes run from `\\x00` to `\\xff`")
}

pub(super) fn bad_character(span: Span) -> Diagnostic {
    Diagnostic::error("a character literal holds exactly one character").at(span)
}
