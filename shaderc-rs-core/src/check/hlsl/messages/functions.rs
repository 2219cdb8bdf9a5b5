//! Messages about functions.

use super::counted;
use crate::diagnostic::{Diagnostic, codes};
use crate::source::Span;

codes! {
    FUNCTION_AS_VALUE: Error,
    NOT_CALLABLE: Error,
    MISSING_OBJECT: Error,
    ARGUMENT_COUNT: Error,
    VALUE_FOR_OUT: Error,
    MISSING_DEFAULT: Error,
    REPEATED_DEFAULT: Error,
    OVERLOADED_ASSIGNMENT: Error,
    UNDECLARED_METHOD: Error,
    RESULT_DIFFERS: Error,
    CONST_METHOD_WRITES: Error,
    INTRINSIC_WINS: Deny,
    WRITE_TO_COPY: Deny,
}

pub(crate) fn function_as_value(name: &str, span: Span) -> Diagnostic {
    FUNCTION_AS_VALUE
        .says(format!("`{name}` is a function, not a value"))
        .at(span)
        .help(format!("call it: `{name}(..)`"))
}

pub(crate) fn not_callable(ty: &str, span: Span) -> Diagnostic {
    NOT_CALLABLE
        .says(format!("cannot call a value of type `{ty}`"))
        .at(span)
}

pub(crate) fn no_object(name: &str, span: Span) -> Diagnostic {
    MISSING_OBJECT
        .says(format!("`{name}` needs an object"))
        .label(span, "there is none of its struct here")
}

pub(crate) fn argument_count(what: &str, least: usize, most: usize, span: Span) -> Diagnostic {
    ARGUMENT_COUNT
        .says(format!("{what} takes {}", counted(least, most, "argument")))
        .at(span)
}

pub(crate) fn value_for_out(parameter: &str, span: Span, declared: Span) -> Diagnostic {
    VALUE_FOR_OUT
        .says(format!("the argument for `{parameter}` must be a variable"))
        .label(span, "a value, which cannot be assigned to")
        .label(declared, "the function writes to this parameter")
}

pub(crate) fn default_missing(span: Span) -> Diagnostic {
    MISSING_DEFAULT
        .says("this parameter needs a default")
        .label(span, "it follows one that has a default")
}

pub(crate) fn overloaded_assignment(span: Span) -> Diagnostic {
    OVERLOADED_ASSIGNMENT
        .says("`=` cannot be overloaded")
        .at(span)
}

pub(crate) fn undeclared_member(name: &str, span: Span) -> Diagnostic {
    UNDECLARED_METHOD
        .says(format!("`{name}` is not declared with these parameters"))
        .at(span)
}

pub(crate) fn result_differs(name: &str, span: Span, first: Span) -> Diagnostic {
    RESULT_DIFFERS
        .says(format!(
            "these overloads of `{name}` differ only in their results"
        ))
        .at(span)
        .label(first, "first declared here")
}

pub(crate) fn second_default(span: Span, first: Span) -> Diagnostic {
    REPEATED_DEFAULT
        .says("a parameter's default is given twice")
        .at(span)
        .label(first, "first given here")
}

pub(crate) fn intrinsic_wins(name: &str, call: Span, declared: Span) -> Diagnostic {
    INTRINSIC_WINS
        .says(format!(
            "this calls the intrinsic `{name}`, not the function of that name"
        ))
        .at(call)
        .label(declared, "this function is passed over")
        .note("as in DXC, an intrinsic that takes the arguments wins over all functions")
        .help("rename the function")
}

pub(crate) fn write_to_copy(object: &str, is_this: bool, span: Span, method: Span) -> Diagnostic {
    let problem = match is_this {
        true => {
            CONST_METHOD_WRITES.says("a `const` method cannot call one that changes the object")
        }
        false => WRITE_TO_COPY.says(format!(
            "`{object}` cannot be changed, so this method works on a copy"
        )),
    };
    problem
        .at(span)
        .label(method, "this method writes to its object")
}
