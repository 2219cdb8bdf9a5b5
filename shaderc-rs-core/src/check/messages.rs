//! The wording of what both languages report.

use super::Irregularity;
use crate::diagnostic::{Diagnostic, Severity, closest, codes};
use crate::options::{Stage, Stages};
use crate::sort;
use crate::source::Span;

codes! {
    UNKNOWN_NAME: Error,
    UNKNOWN_MEMBER: Error,
    DEFINED_TWICE: Error,
    TYPE_MISMATCH: Error,
    BAD_OPERANDS: Error,
    NO_OVERLOAD: Error,
    AMBIGUOUS_CALL: Error,
    UNSUPPORTED_FEATURE: Error,
    WRONG_STAGE: Error,
    NOT_CONSTANT_INTEGER: Error,
    NUMBER_OUT_OF_RANGE: Error,
    EMPTY_ARRAY: Error,
    TYPE_TOO_LARGE: Error,
    TYPE_TOO_DEEP: Error,
    INDEX_OUT_OF_RANGE: Error,
    BAD_SWIZZLE: Error,
    NOT_ASSIGNABLE: Error,
    REPEATED_COMPONENT: Error,
    READ_ONLY: Error,
    RECURSION: Error,
    UNDEFINED_FUNCTION: Error,
    MISPLACED_LABEL: Error,
    REPEATED_LABEL: Error,
    MISPLACED_JUMP: Error,
    RETURN_WITHOUT_VALUE: Error,
    RETURN_WITH_VALUE: Error,
    MISSING_RETURN: Error,
    STATEMENT_BEFORE_LABEL: Warn,
    EMPTY_LAST_CASE: Warn,
}

/// How many overloads a message lists.
const MOST_OVERLOADS: usize = 8;

/// `kind` is what was looked for, such as "variable" or "type".
pub(super) fn unknown<'n>(
    kind: &str,
    name: &str,
    known: impl IntoIterator<Item = &'n str>,
    span: Span,
) -> Diagnostic {
    let error = UNKNOWN_NAME.says(format!("cannot find {kind} `{name}`"));
    suggest(
        error.label(span, "not declared before this point"),
        name,
        known,
    )
}

pub(super) fn no_member<'n>(
    ty: &str,
    name: &str,
    known: impl IntoIterator<Item = &'n str>,
    span: Span,
) -> Diagnostic {
    let error = UNKNOWN_MEMBER.says(format!("`{ty}` has no member `{name}`"));
    suggest(error.at(span), name, known)
}

/// Adds the nearest of the `known` names, if any is near.
pub(super) fn suggest<'n>(
    error: Diagnostic,
    name: &str,
    known: impl IntoIterator<Item = &'n str>,
) -> Diagnostic {
    match closest(name, known) {
        Some(near) => error.help(format!("did you mean `{near}`?")),
        None => error,
    }
}

pub(super) fn redefined(name: &str, span: Span, first: Span) -> Diagnostic {
    DEFINED_TWICE
        .says(format!("`{name}` is defined twice"))
        .label(span, "defined again here")
        .label(first, "first defined here")
}

pub(super) fn mismatch(expected: &str, found: &str, span: Span) -> Diagnostic {
    TYPE_MISMATCH
        .says(format!("cannot convert `{found}` to `{expected}`"))
        .label(span, format!("expected `{expected}`, found `{found}`"))
}

/// Each operand with the name of its type.
pub(super) fn bad_operands(operator: &str, span: Span, operands: &[(String, Span)]) -> Diagnostic {
    let types: Vec<_> = operands.iter().map(|(ty, _)| format!("`{ty}`")).collect();
    let title = format!("cannot apply `{operator}` to {}", types.join(" and "));
    let error = BAD_OPERANDS.says(title).at(span);
    operands
        .iter()
        .fold(error, |error, (ty, span)| error.label(*span, ty))
}

/// An overload that does not take a call's arguments.
pub(super) struct Misfit {
    /// Such as `mix(vec3, vec3, float)`.
    pub(super) signature: String,
    pub(super) reason: MisfitReason,
}

pub(super) enum MisfitReason {
    /// It takes so many arguments.
    Count(usize),
    /// The argument at this position, counted from 0, does not convert to this type.
    Argument(usize, String),
}

/// `arguments` are the names of their types.
pub(super) fn no_overload(
    name: &str,
    arguments: &[String],
    mut misfits: Vec<Misfit>,
    span: Span,
) -> Diagnostic {
    // Those that came closest come first.
    sort::by_key(&mut misfits, |misfit| match misfit.reason {
        MisfitReason::Argument(position, _) => arguments.len() - position,
        MisfitReason::Count(_) => usize::MAX,
    });
    let title = match misfits.len() {
        1 => format!("`{name}` does not take `({})`", arguments.join(", ")),
        _ => format!("no overload of `{name}` takes `({})`", arguments.join(", ")),
    };
    let mut error = NO_OVERLOAD.says(title).at(span);
    for Misfit { signature, reason } in misfits.iter().take(MOST_OVERLOADS) {
        error = error.note(match reason {
            MisfitReason::Count(1) => format!("`{signature}` takes 1 argument"),
            MisfitReason::Count(count) => format!("`{signature}` takes {count} arguments"),
            MisfitReason::Argument(position, expected) => format!(
                "`{signature}` needs `{expected}` as argument {}, not `{}`",
                position + 1,
                arguments[*position]
            ),
        });
    }
    match misfits.len().saturating_sub(MOST_OVERLOADS) {
        0 => error,
        more => error.note(format!("and {more} more")),
    }
}

pub(super) fn ambiguous(name: &str, signatures: [String; 2], span: Span) -> Diagnostic {
    let [first, second] = signatures;
    AMBIGUOUS_CALL
        .says(format!("this call of `{name}` is ambiguous"))
        .at(span)
        .note(format!("`{first}` and `{second}` fit equally well"))
        .help("convert the arguments to the types of the one that you mean")
}

/// `what` is a noun phrase, such as "tensor addressing".
pub(super) fn unsupported(what: &str, span: Span) -> Diagnostic {
    UNSUPPORTED_FEATURE
        .says(format!("{what} is not supported"))
        .at(span)
}

pub(super) fn wrong_stage(what: &str, stage: Stage, stages: Stages, span: Span) -> Diagnostic {
    WRONG_STAGE
        .says(format!(
            "`{what}` cannot be used in a {} shader",
            stage.prose()
        ))
        .label(span, format!("only in {} shaders", stages.prose()))
}

pub(super) fn not_constant_integer(what: &str, span: Span) -> Diagnostic {
    NOT_CONSTANT_INTEGER
        .says(format!("{what} must be a constant integer"))
        .at(span)
}

pub(super) fn out_of_range(what: &str, value: i64, span: Span) -> Diagnostic {
    let problem = if value < 0 {
        "must not be negative"
    } else {
        "is too large"
    };
    NUMBER_OUT_OF_RANGE
        .says(format!("{what} {problem}"))
        .label(span, format!("this is {value}"))
}

pub(super) fn empty_array(span: Span) -> Diagnostic {
    EMPTY_ARRAY
        .says("an array's size must be at least 1")
        .at(span)
}

pub(super) fn type_too_large(limit: u32, span: Span) -> Diagnostic {
    TYPE_TOO_LARGE
        .says("this type is too large")
        .label(span, format!("the limit is {limit} scalars"))
}

pub(super) fn type_too_deep(limit: u32, span: Span) -> Diagnostic {
    TYPE_TOO_DEEP
        .says("structs and arrays are nested too deeply")
        .label(span, format!("the limit is {limit} levels"))
}

pub(super) fn index_out_of_range(index: i64, length: Option<u32>, span: Span) -> Diagnostic {
    let error = INDEX_OUT_OF_RANGE.says(format!("index {index} is out of range"));
    match length {
        Some(length) => error.label(span, format!("the length is {length}")),
        None => error.at(span),
    }
}

pub(super) fn bad_swizzle(
    letters: &str,
    alphabets: &[&str],
    size: usize,
    span: Span,
) -> Diagnostic {
    let is_spelt_from = |alphabet: &&str| letters.chars().all(|letter| alphabet.contains(letter));
    let usable = alphabets
        .iter()
        .map(|alphabet| format!("`{}`", &alphabet[..size.min(4)]));
    let usable = usable.collect::<Vec<_>>().join(" or ");
    let label = match alphabets.iter().any(is_spelt_from) {
        true if letters.len() > 4 => "at most 4 components can be picked".to_owned(),
        true => format!("the value has only {usable}"),
        false => format!("the letters must all come from {usable}"),
    };
    BAD_SWIZZLE
        .says(format!("`{letters}` is not a swizzle of this value"))
        .label(span, label)
}

pub(super) fn not_a_place(span: Span) -> Diagnostic {
    NOT_ASSIGNABLE
        .says("cannot assign to this expression")
        .label(span, "a value, not a variable")
}

pub(super) fn repeated_component(component: u8, span: Span) -> Diagnostic {
    let letter = ["`x`", "`y`", "`z`", "`w`"].get(usize::from(component));
    REPEATED_COMPONENT
        .says(format!(
            "this assignment writes {} twice",
            letter.unwrap_or(&"a component")
        ))
        .label(span, "each component may be written once")
}

#[derive(Clone, Copy)]
pub(super) enum ReadOnly {
    Const,
    ConstMethod,
    Input,
    Uniform,
    Buffer,
    Qualifier,
}

pub(super) fn read_only(name: &str, reason: ReadOnly, span: Span, declared: Span) -> Diagnostic {
    let reason = match reason {
        ReadOnly::Const => "a constant",
        ReadOnly::ConstMethod => "constant in a `const` method",
        ReadOnly::Input => "an input",
        ReadOnly::Uniform => "a uniform",
        ReadOnly::Buffer => "a read-only buffer",
        ReadOnly::Qualifier => "`readonly`",
    };
    let error = READ_ONLY
        .says(format!("cannot write to `{name}`, which is {reason}"))
        .at(span);
    // A built-in is declared where it is first used.
    match declared == Span::NONE || name.starts_with("gl_") {
        true => error,
        false => error.label(declared, "declared here"),
    }
}

pub(super) fn recursion(name: &str, call: Span, declared: Span) -> Diagnostic {
    RECURSION
        .says(format!("`{name}` is recursive"))
        .label(call, format!("this call is made while `{name}` runs"))
        .label(declared, "declared here")
        .note("shaders have no call stack")
}

pub(super) fn no_body(name: &str, call: Span, declared: Span) -> Diagnostic {
    UNDEFINED_FUNCTION
        .says(format!("`{name}` is called but never defined"))
        .at(call)
        .label(declared, "declared here, without a body")
}

pub(super) fn misplaced_label(span: Span) -> Diagnostic {
    MISPLACED_LABEL
        .says("a label must stand directly in a `switch`")
        .at(span)
}

pub(super) fn repeated_label(span: Span, first: Span) -> Diagnostic {
    REPEATED_LABEL
        .says("this `switch` has the same label twice")
        .at(span)
        .label(first, "first used here")
}

pub(super) fn misplaced_break(span: Span) -> Diagnostic {
    MISPLACED_JUMP
        .says("`break` outside a loop or `switch`")
        .at(span)
}

pub(super) fn misplaced_continue(span: Span) -> Diagnostic {
    MISPLACED_JUMP.says("`continue` outside a loop").at(span)
}

pub(super) fn missing_result(ty: &str, span: Span) -> Diagnostic {
    RETURN_WITHOUT_VALUE
        .says("this `return` needs a value")
        .label(span, format!("the function returns `{ty}`"))
}

pub(super) fn unwanted_result(span: Span) -> Diagnostic {
    RETURN_WITH_VALUE
        .says("a `void` function cannot return a value")
        .at(span)
}

pub(super) fn irregular(irregularity: Irregularity, severity: Severity, span: Span) -> Diagnostic {
    let problem = match irregularity {
        Irregularity::StatementBeforeFirstLabel => {
            STATEMENT_BEFORE_LABEL.says("a statement before the first label never runs")
        }
        Irregularity::LabelEndsSwitch => {
            EMPTY_LAST_CASE.says("no statement follows the last label")
        }
        Irregularity::NoReturn => {
            MISSING_RETURN.says("this function has a result, but no `return`")
        }
        Irregularity::LabelInBraces => return misplaced_label(span).severity(severity),
        Irregularity::VoidReturned => return unwanted_result(span).severity(severity),
    };
    problem.severity(severity).at(span)
}

pub(super) fn missing_return(name: &str, result: &str, end: Span, declared: Span) -> Diagnostic {
    MISSING_RETURN
        .says(format!("`{name}` can end without returning a value"))
        .label(end, "this point can be reached")
        .label(declared, format!("it returns `{result}`"))
}
