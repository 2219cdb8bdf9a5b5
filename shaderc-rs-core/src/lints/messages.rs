//! The wording of the lints.

use crate::diagnostic::{Diagnostic, codes};
use crate::options::Language;
use crate::source::Span;

codes! {
    UNKNOWN_LINT: Error,
    BAD_LINT_PRAGMA: Error,
    READ_BEFORE_WRITTEN: Suspect,
    UNWRITTEN_OUT_PARAMETER: Suspect,
    UNWRITTEN_OUTPUT: Suspect,
    PATH_WITHOUT_RETURN: Suspect,
    CHANGED_LITERAL: Suspect,
    INTEGER_DIVISION: Suspect,
    ASSIGNMENT_AS_CONDITION: Suspect,
    NON_UNIFORM_BARRIER: Suspect,
    NON_UNIFORM_INDEX: Suspect,
    NON_UNIFORM_DERIVATIVE: Web,
    UNUSED_VARIABLE: Allow,
    UNUSED_FUNCTION: Allow,
    UNUSED_RESOURCE: Allow,
    BEYOND_GUARANTEED_LIMIT: Allow,
}

pub(super) fn unknown_lint(name: &str, near: Option<&str>, span: Span) -> Diagnostic {
    let problem = UNKNOWN_LINT.says(format!("unknown lint `{name}`")).at(span);
    match near {
        Some(near) => problem.help(format!("did you mean `{near}`?")),
        None => problem.help("`shaderc-rs --explain all` lists them"),
    }
}

pub(super) fn not_a_lint(name: &str, span: Span) -> Diagnostic {
    let title = format!("`{name}` is an error, and has no level to set");
    UNKNOWN_LINT.says(title).at(span)
}

pub(super) fn bad_pragma(span: Span) -> Diagnostic {
    BAD_LINT_PRAGMA
        .says("`#pragma lint` takes `allow(..)`, `warn(..)`, `deny(..)`, `push` or `pop`")
        .at(span)
}

pub(super) fn pop_without_push(span: Span) -> Diagnostic {
    BAD_LINT_PRAGMA
        .says("no `#pragma lint push` in this file is left for this `pop`")
        .at(span)
}

pub(super) fn read_before_written(part: &str, read: Span, declared: Span) -> Diagnostic {
    READ_BEFORE_WRITTEN
        .says(format!("`{part}` is read before it is written"))
        .label(read, "its value is undefined here")
        .label(declared, "declared without a value")
}

/// What a function hands on through a variable.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outlet {
    Parameter,
    StageOutput,
}

impl Outlet {
    fn says(self, part: &str, what: &str) -> Diagnostic {
        match self {
            Self::Parameter => UNWRITTEN_OUT_PARAMETER
                .says(format!("the `out` parameter `{part}` {what}"))
                .note("the caller's variable is overwritten with an undefined value")
                .help("write it, or make it `inout` to keep the caller's value"),
            Self::StageOutput => UNWRITTEN_OUTPUT
                .says(format!("the output `{part}` {what}"))
                .note("whatever reads it gets an undefined value"),
        }
    }

    pub(super) fn never_written(self, part: &str, span: Span) -> Diagnostic {
        self.says(part, "is never written").at(span)
    }

    /// `exit` is a `return`, unless the path runs to the function's end.
    pub(super) fn skipped(self, name: &str, declared: Span, exit: Span) -> Diagnostic {
        let finding = self.says(name, "is not written on every path").at(declared);
        finding.label(exit, "it may be unwritten here")
    }
}

pub(super) fn path_without_return(name: &str, function: Span, last: Span) -> Diagnostic {
    PATH_WITHOUT_RETURN
        .says(format!("`{name}` can reach its end without a `return`"))
        .at(function)
        .label(last, "a path goes on after this")
        .note("the result is then undefined")
}

pub(super) fn changed_literal(from: &str, to: &str, span: Span) -> Diagnostic {
    CHANGED_LITERAL
        .says(format!("an implicit conversion changes {from} to {to}"))
        .at(span)
        .help("write the value that is meant, or convert it explicitly")
}

pub(super) fn integer_division(operands: [i64; 2], span: Span, dividend: Span) -> Diagnostic {
    let [left, right] = operands;
    let title = format!(
        "`{left} / {right}` divides integers, and gives {} where a float is used",
        left / right
    );
    let help = format!("to keep the fraction, write `{left}.0 / {right}`");
    INTEGER_DIVISION
        .says(title)
        .at(span)
        .fix(help, &[(dividend, &format!("{left}.0"))])
}

pub(super) fn assignment_as_condition(span: Span, operator: Option<Span>) -> Diagnostic {
    let edit = operator.map(|operator| (operator, "=="));
    ASSIGNMENT_AS_CONDITION
        .says("this condition assigns")
        .at(span)
        .fix("to compare, write `==`", edit.as_slice())
        .help("to assign, put it in parentheses of its own")
}

pub(super) fn non_uniform_barrier(span: Span) -> Diagnostic {
    NON_UNIFORM_BARRIER
        .says("only some invocations of the workgroup may reach this barrier")
        .at(span)
        .note("all must reach it together, or the device may hang or give wrong results")
}

pub(super) fn non_uniform_derivative(span: Span) -> Diagnostic {
    NON_UNIFORM_DERIVATIVE
        .says("this takes derivatives where neighbouring invocations may not run")
        .at(span)
        .note("they are undefined there, and browsers refuse the shader")
        .help("move it out of the branch, or give the level of detail or the gradients yourself")
}

pub(super) fn non_uniform_index(language: Language, span: Span) -> Diagnostic {
    let finding = NON_UNIFORM_INDEX
        .says("this index of a descriptor varies between invocations, and is not marked so")
        .at(span)
        .note("some devices then use one invocation's descriptor for all");
    let (start, end) = (
        Span::new(span.start, span.start),
        Span::new(span.end, span.end),
    );
    match language {
        Language::Hlsl => finding.fix(
            "put it in `NonUniformResourceIndex(..)`",
            &[(start, "NonUniformResourceIndex("), (end, ")")],
        ),
        Language::Glsl => {
            finding.help("put it in `nonuniformEXT(..)`, of GL_EXT_nonuniform_qualifier")
        }
    }
}

pub(super) fn non_uniform_choice(span: Span) -> Diagnostic {
    NON_UNIFORM_INDEX
        .says("this choice of a descriptor varies between invocations, and is not marked so")
        .at(span)
        .note("some devices then use one invocation's descriptor for all")
        .help("choose the index instead, as in `maps[NonUniformResourceIndex(near ? 0 : 1)]`")
}

pub(super) fn unused_variable(name: &str, span: Span) -> Diagnostic {
    let title = format!("the variable `{name}` is never used");
    UNUSED_VARIABLE.says(title).at(span)
}

pub(super) fn unused_function(name: &str, span: Span) -> Diagnostic {
    let title = format!("the function `{name}` is never called");
    UNUSED_FUNCTION.says(title).at(span)
}

pub(super) fn unused_resource(name: &str, span: Span) -> Diagnostic {
    let title = format!("the resource `{name}` is never used");
    UNUSED_RESOURCE.says(title).at(span)
}

pub(super) fn beyond_limit(
    name: &str,
    what: &str,
    need: u32,
    least: u32,
    span: Span,
) -> Diagnostic {
    BEYOND_GUARANTEED_LIMIT
        .says(format!(
            "the shader needs {need} {what}, and Vulkan guarantees {least}"
        ))
        .at(span)
        .help(format!("check the device's `{name}`"))
}
