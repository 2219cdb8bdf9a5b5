//! Messages about expressions.

use super::{counted, wrong_type};
use crate::check::messages::no_member;
use crate::diagnostic::{Diagnostic, codes};
use crate::source::Span;
use crate::tree::{Scalar, Shape, Type};

codes! {
    TRUNCATION: Warn,
    BAD_CAST: Error,
    GLSLANG_ONLY: Allow,
    REPEATED_STORAGE_UNIT: Warn,
    COMPONENT_COUNT: Error,
    TOO_MANY_COMPONENTS: Error,
    MISPLACED_LIST: Error,
    VECTOR_LOGIC: Warn,
    BAD_MATRIX_SWIZZLE: Error,
    NOT_INDEXABLE: Error,
    READ_ONLY_IMAGE: Error,
}

pub(crate) fn truncation(from: &str, to: &str, span: Span) -> Diagnostic {
    TRUNCATION
        .says(format!("`{from}` is cut down to `{to}`"))
        .at(span)
        .help("if that is meant, say so with a swizzle or a cast")
}

pub(crate) fn repeated_unit(ty: &str, span: Span) -> Diagnostic {
    REPEATED_STORAGE_UNIT
        .says(format!(
            "this cast repeats an integer of `{ty}` for each bit-field in it"
        ))
        .at(span)
        .note("as in DXC, a cast takes a bit-field for the whole integer that holds it")
        .help("for the fields' own values, write a constructor or a list in braces")
}

/// `what` is a noun phrase, and `instead` says what DXC takes.
pub(crate) fn glslang_only(what: &str, instead: &str, span: Span) -> Diagnostic {
    GLSLANG_ONLY
        .says(format!("DXC does not take {what}"))
        .at(span)
        .help(instead)
}

pub(crate) fn bad_cast(from: &str, to: &str, span: Span) -> Diagnostic {
    BAD_CAST
        .says(format!("cannot cast `{from}` to `{to}`"))
        .at(span)
}

/// `is_cut` if one value has too many.
pub(crate) fn component_count(
    ty: &str,
    wanted: usize,
    found: usize,
    is_cut: bool,
    span: Span,
) -> Diagnostic {
    let problem = COMPONENT_COUNT
        .says(format!(
            "`{ty}` needs {}",
            counted(wanted, wanted, "component")
        ))
        .label(span, format!("this has {found}"));
    match is_cut {
        true => problem.help(format!(
            "to drop the rest, use a swizzle or the cast `({ty})`"
        )),
        false => problem,
    }
}

pub(crate) fn too_many_components(limit: usize, span: Span) -> Diagnostic {
    TOO_MANY_COMPONENTS
        .says("this value has too many components")
        .label(span, format!("the limit is {limit}"))
}

pub(crate) fn misplaced_list(span: Span) -> Diagnostic {
    MISPLACED_LIST
        .says("a list in braces needs a type to initialise")
        .at(span)
        .help("write a constructor, such as `float2(1, 2)`")
}

pub(crate) fn condition_not_scalar(found: &str, span: Span) -> Diagnostic {
    wrong_type("a condition", "a scalar", found, span).help("use `any` or `all`")
}

pub(crate) fn vector_logic(operator: &str, span: Span) -> Diagnostic {
    let function = match operator {
        "&&" => "and",
        "||" => "or",
        _ => "select",
    };
    VECTOR_LOGIC
        .says(format!("in HLSL 2021, `{operator}` is for scalars"))
        .label(span, "taken component by component, as in HLSL 2018")
        .help(format!("call `{function}`"))
}

pub(crate) fn bad_matrix_swizzle(text: &str, rows: u8, columns: u8, span: Span) -> Diagnostic {
    let (row, column) = (rows - 1, columns - 1);
    BAD_MATRIX_SWIZZLE
        .says(format!("`{text}` is not a swizzle of this matrix"))
        .label(
            span,
            format!("it has `_m00` to `_m{row}{column}`, or `_11` to `_{rows}{columns}`"),
        )
}

pub(crate) fn not_indexable(ty: &str, span: Span) -> Diagnostic {
    NOT_INDEXABLE.says(format!("cannot index `{ty}`")).at(span)
}

/// Of a built-in type, whose methods are `known`.
pub(crate) fn no_method<'n>(
    ty: &str,
    name: &str,
    known: impl IntoIterator<Item = &'n str>,
    span: Span,
) -> Diagnostic {
    let starts_with = |prefixes: &[&str]| prefixes.iter().any(|prefix| name.starts_with(prefix));
    let plain = || no_member(ty, name, [], span);
    match name {
        "operator[]" if ty.ends_with("ByteAddressBuffer") => {
            not_indexable(ty, span).help("call `Load` or `Store` with an offset in bytes")
        }
        "operator[]" => not_indexable(ty, span),
        _ if ty == "ByteAddressBuffer" && starts_with(&["Store", "Interlocked"]) => {
            plain().help("declare it as `RWByteAddressBuffer`")
        }
        _ if ty.starts_with("RWTexture") && starts_with(&["Sample", "Gather"]) => plain()
            .help("only a read-only `Texture` can be sampled; read this one with `[position]`"),
        _ => no_member(ty, name, known, span),
    }
}

pub(crate) fn read_only_image(ty: &str, span: Span) -> Diagnostic {
    READ_ONLY_IMAGE
        .says(format!("cannot write to `{ty}`, which is read-only"))
        .at(span)
        .help(format!("declare it as `RW{ty}`"))
}

pub(crate) fn with_operator_help(
    problem: Diagnostic,
    operator: &str,
    operands: &[Type],
) -> Diagnostic {
    let has_matrix = operands
        .iter()
        .any(|ty| matches!(ty.shape(), Some(Shape::Matrix(..))));
    let has_float = operands
        .iter()
        .any(|ty| ty.component().is_some_and(Scalar::is_float));
    match operator.trim_end_matches('=') {
        "*" if has_matrix => problem
            .help("`*` multiplies component by component; for the matrix product, call `mul`"),
        "&" | "|" | "^" | "~" | "<<" | ">>" if has_float => {
            problem.help("convert the float with `(uint)`, or take its bits with `asuint`")
        }
        _ => problem,
    }
}
