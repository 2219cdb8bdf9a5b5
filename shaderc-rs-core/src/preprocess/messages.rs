//! What the preprocessor has to say.

use super::MOST_TOKENS;
use super::define::MOST_PARAMETERS;
use super::expand::MOST_DEPTH;
use super::files::MOST_NESTED_INCLUDES;
use crate::diagnostic::{Diagnostic, Severity, closest, codes};
use crate::options::{Language, Stage};
use crate::source::Span;

codes! {
    MALFORMED_DIRECTIVE: Error,
    TEXT_AFTER_DIRECTIVE: Warn,
    UNKNOWN_DIRECTIVE: Error,
    ERROR_DIRECTIVE: Error,
    WARNING_DIRECTIVE: Warn,
    LATE_VERSION: Error,
    SECOND_STAGE_PRAGMA: Error,
    BAD_LINE_NUMBER: Error,
    UNMATCHED_CONDITIONAL: Error,
    MISSING_ENDIF: Error,
    DIRECTIVE_DIVIDES_BY_ZERO: Error,
    UNDEFINED_MACRO: Error,
    RESERVED_MACRO: Error,
    MACRO_REDEFINED: Warn,
    BAD_MACRO_PARAMETERS: Error,
    BAD_PASTE: Error,
    UNCLOSED_MACRO_CALL: Error,
    MACRO_ARGUMENT_COUNT: Error,
    MACROS_TOO_DEEP: Error,
    TOO_MUCH_TEXT: Error,
    CANNOT_INCLUDE: Error,
    INCLUDES_TOO_DEEP: Error,
    NOT_TEXT: Error,
    UNCLOSED_COMMENT: Error,
    CONTINUED_COMMENT: Warn,
    BLANK_AFTER_BACKSLASH: Warn,
    UNICODE_SPACE: Warn,
    MALFORMED_NUMBER: Error,
    NUMBER_TOO_LARGE: Error,
    BAD_ESCAPE: Error,
    BAD_CHARACTER_LITERAL: Error,
    HLSL_FOR_OPENGL: Error,
}

/// What glslang refuses and DXC lets pass.
fn strict_in_glsl(language: Language) -> Severity {
    match language {
        Language::Glsl => Severity::Error,
        Language::Hlsl => Severity::Warning,
    }
}

pub(super) fn hlsl_for_opengl() -> Diagnostic {
    HLSL_FOR_OPENGL
        .says("HLSL cannot be compiled for OpenGL")
        .help("choose a Vulkan target, or wgpu")
}

pub(super) fn expected(what: &str, found: &str, span: Span) -> Diagnostic {
    match found {
        "" => MALFORMED_DIRECTIVE
            .says(format!("expected {what}, found the end of the line"))
            .at(span),
        _ => MALFORMED_DIRECTIVE
            .says(format!("expected {what}, found `{found}`"))
            .at(span),
    }
}

pub(super) fn extra_tokens(language: Language, span: Span) -> Diagnostic {
    TEXT_AFTER_DIRECTIVE
        .says("unexpected text after the directive")
        .severity(strict_in_glsl(language))
        .at(span)
}

pub(super) fn unknown_directive(name: &str, span: Span) -> Diagnostic {
    const KNOWN: &str = "define undef if ifdef ifndef elif else endif include line error warning \
                         pragma version extension";
    let error = UNKNOWN_DIRECTIVE
        .says(format!("unknown directive `#{name}`"))
        .at(span);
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
        true => ERROR_DIRECTIVE
            .says(format!("#error {text}").trim_end())
            .at(span),
        false => WARNING_DIRECTIVE
            .says(format!("#warning {text}").trim_end())
            .at(span),
    }
}

pub(super) fn late_version(span: Span) -> Diagnostic {
    LATE_VERSION
        .says("`#version` must come first in the main file")
        .label(span, "only comments may stand before it")
}

pub(super) fn second_stage(earlier: Stage, span: Span) -> Diagnostic {
    SECOND_STAGE_PRAGMA
        .says("`#pragma shader_stage` names a second stage")
        .label(
            span,
            format!("this is already a {} shader", earlier.prose()),
        )
}

pub(super) fn bad_stage_pragma(span: Span) -> Diagnostic {
    MALFORMED_DIRECTIVE
        .says("`#pragma shader_stage` needs a stage")
        .at(span)
        .help("write it as `#pragma shader_stage(vertex)`")
}

pub(super) fn bad_line_number(span: Span) -> Diagnostic {
    BAD_LINE_NUMBER
        .says(format!("a line number lies between 0 and {}", i32::MAX))
        .at(span)
}

pub(super) fn without_if(directive: &str, span: Span) -> Diagnostic {
    UNMATCHED_CONDITIONAL
        .says(format!("`#{directive}` without `#if`"))
        .at(span)
}

pub(super) fn after_else(directive: &str, span: Span, opening: Span) -> Diagnostic {
    UNMATCHED_CONDITIONAL
        .says(format!("`#{directive}` after `#else`"))
        .at(span)
        .label(opening, "this has had its `#else`")
}

pub(super) fn unclosed_conditional(span: Span) -> Diagnostic {
    MISSING_ENDIF
        .says("missing `#endif`")
        .label(span, "still open at the end of the file")
}

pub(super) fn division_by_zero(span: Span) -> Diagnostic {
    DIRECTIVE_DIVIDES_BY_ZERO
        .says("division by zero in a directive")
        .at(span)
}

pub(super) fn undefined_in_es(name: &str, span: Span) -> Diagnostic {
    UNDEFINED_MACRO
        .says(format!("`{name}` is not a macro"))
        .label(span, "GLSL ES does not take this as 0")
        .help(format!("ask `defined({name})` first"))
}

pub(super) fn reserved_macro(name: &str, span: Span) -> Diagnostic {
    RESERVED_MACRO
        .says(format!("the macro name `{name}` is reserved"))
        .at(span)
}

pub(super) fn redefined(language: Language, name: &str, span: Span, earlier: Span) -> Diagnostic {
    MACRO_REDEFINED
        .says(format!("macro `{name}` is defined again, differently"))
        .severity(strict_in_glsl(language))
        .at(span)
        .label(earlier, "the earlier definition")
        .help(format!("put `#undef {name}` before it"))
}

pub(super) fn repeated_parameter(name: &str, span: Span) -> Diagnostic {
    BAD_MACRO_PARAMETERS
        .says(format!("the macro has two parameters named `{name}`"))
        .at(span)
}

pub(super) fn too_many_parameters(span: Span) -> Diagnostic {
    BAD_MACRO_PARAMETERS
        .says(format!(
            "a macro may have at most {MOST_PARAMETERS} parameters"
        ))
        .at(span)
}

pub(super) fn paste_at_edge(span: Span) -> Diagnostic {
    BAD_PASTE.says("`##` needs a token on each side").at(span)
}

pub(super) fn optional_without_parentheses(span: Span) -> Diagnostic {
    MALFORMED_DIRECTIVE
        .says("`__VA_OPT__` needs its tokens in parentheses")
        .at(span)
}

pub(super) fn bad_paste(text: &str, span: Span) -> Diagnostic {
    BAD_PASTE
        .says(format!("`##` makes `{text}`, which is not one token"))
        .at(span)
}

pub(super) fn unclosed_call(name: &str, span: Span) -> Diagnostic {
    UNCLOSED_MACRO_CALL
        .says(format!("the call of macro `{name}` has no closing `)`"))
        .at(span)
}

pub(super) fn argument_count(
    name: &str,
    wanted: usize,
    given: usize,
    call: Span,
    definition: Span,
) -> Diagnostic {
    let plural = if wanted == 1 { "" } else { "s" };
    MACRO_ARGUMENT_COUNT
        .says(format!(
            "macro `{name}` takes {wanted} argument{plural}, not {given}"
        ))
        .at(call)
        .label(definition, "defined here")
}

pub(super) fn too_deep(subject: &str, span: Span) -> Diagnostic {
    MACROS_TOO_DEEP
        .says(format!("{subject} nested more than {MOST_DEPTH} deep"))
        .at(span)
}

pub(super) fn too_much_text(span: Span) -> Diagnostic {
    TOO_MUCH_TEXT
        .says("macros and includes make too much text")
        .label(
            span,
            format!("the limit of {MOST_TOKENS} tokens is reached here"),
        )
}

pub(super) fn cannot_include(header: &str, reason: &str, span: Span) -> Diagnostic {
    CANNOT_INCLUDE
        .says(format!("cannot include {header}").trim_end())
        .at(span)
        .note(reason)
}

pub(super) fn includes_too_deep(is_cycle: bool, span: Span) -> Diagnostic {
    let title = format!("includes are nested more than {MOST_NESTED_INCLUDES} deep");
    match is_cycle {
        true => INCLUDES_TOO_DEEP
            .says(title)
            .label(span, "this file ends up including itself")
            .help("start it with `#pragma once`"),
        false => INCLUDES_TOO_DEEP.says(title).at(span),
    }
}

pub(crate) fn not_text(span: Span) -> Diagnostic {
    NOT_TEXT
        .says("these bytes are not text")
        .at(span)
        .note("files are read as UTF-8, or as UTF-16 if they start with a byte-order mark")
}

pub(super) fn unclosed_comment(span: Span) -> Diagnostic {
    UNCLOSED_COMMENT
        .says("this comment has no closing `*/`")
        .at(span)
}

pub(super) fn carried_comment(span: Span) -> Diagnostic {
    CONTINUED_COMMENT
        .says("this comment swallows the next line")
        .label(span, "its line ends in a backslash")
        .note("in Shift-JIS text, that may be the second byte of a character")
}

pub(super) fn blank_after_backslash(span: Span) -> Diagnostic {
    BLANK_AFTER_BACKSLASH
        .says("blanks follow the backslash that continues this line")
        .at(span)
        .help("remove them: not every compiler takes this")
}

pub(super) fn odd_space(span: Span) -> Diagnostic {
    UNICODE_SPACE
        .says("this is not an ordinary space, but is taken for one")
        .at(span)
        .fix("write an ordinary space", &[(span, " ")])
}

pub(super) fn float_without_point(text: &str, digits: usize, span: Span) -> Diagnostic {
    let (digits, suffix) = text.split_at(digits);
    MALFORMED_NUMBER
        .says("a floating-point number needs a point or an exponent")
        .label(span, format!("write `{digits}.0{suffix}`"))
}

pub(super) fn missing_digits(span: Span) -> Diagnostic {
    MALFORMED_NUMBER.says("this number lacks digits").at(span)
}

pub(super) fn bad_digit(digit: u8, radix: u8, span: Span) -> Diagnostic {
    let error = MALFORMED_NUMBER.says(format!("`{digit}` is not a digit in base {radix}"));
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
    NUMBER_TOO_LARGE
        .says("this number does not fit in 64 bits")
        .at(span)
}

pub(super) fn bad_suffix(suffix: &str, span: Span) -> Diagnostic {
    MALFORMED_NUMBER
        .says(format!("this number cannot have the suffix `{suffix}`"))
        .at(span)
}

pub(super) fn bad_escape(span: Span) -> Diagnostic {
    BAD_ESCAPE
        .says("an escape in this text has no valid character code")
        .label(span, "codes run from `\\x00` to `\\xff`")
}

pub(super) fn bad_character(span: Span) -> Diagnostic {
    BAD_CHARACTER_LITERAL
        .says("a character literal holds exactly one character")
        .at(span)
}
