//! Messages about names and types.

use crate::diagnostic::{Diagnostic, codes};
use crate::source::Span;
use crate::syntax::hlsl::Access;

codes! {
    MISUSED_NAME: Error,
    WRONG_TYPE: Error,
    NOT_CONSTANT: Error,
    BUFFER_AS_VALUE: Error,
    NEEDS_HLSL_2021: Error,
    NEEDS_16_BITS: Error,
    INCOMPLETE_TYPE: Error,
    MISSING_ARRAY_SIZE: Error,
    NOTHING_TO_DEDUCE: Error,
    TYPE_WITHOUT_SIZE: Error,
    SECOND_BASE: Error,
    EMPTY_BIT_FIELD: Error,
    ASSERTION_FAILED: Error,
    INACCESSIBLE_MEMBER: Error,
    AMBIGUOUS_NAME: Error,
    NAME_IN_DEPENDENT_BASE: Error,
}

/// `kind` is what the name should have been, such as "type".
pub(crate) fn wrong_kind(name: &str, kind: &str, span: Span) -> Diagnostic {
    MISUSED_NAME
        .says(format!("`{name}` is not a {kind}"))
        .at(span)
}

/// Such as: `what` "a bit-field" must be `wanted` "an integer".
pub(crate) fn wrong_type(what: &str, wanted: &str, found: &str, span: Span) -> Diagnostic {
    WRONG_TYPE
        .says(format!("{what} must be {wanted}"))
        .label(span, format!("this is `{found}`"))
}

pub(crate) fn not_constant(what: &str, span: Span) -> Diagnostic {
    NOT_CONSTANT
        .says(format!("{what} must be a constant"))
        .label(span, "not known when compiling")
}

pub(crate) fn with_hlsl_name(problem: Diagnostic, counterpart: &str) -> Diagnostic {
    problem.help(format!("that is GLSL; HLSL has {counterpart}"))
}

pub(crate) fn with_later_function(problem: Diagnostic, declared: Span) -> Diagnostic {
    problem
        .label(declared, "declared only here")
        .help("move the function up, or put a prototype before its first call")
}

pub(crate) fn buffer_as_value(name: &str, span: Span) -> Diagnostic {
    BUFFER_AS_VALUE
        .says(format!("`{name}` is a `cbuffer`, not a value"))
        .at(span)
        .help("its members are globals: name them on their own")
}

/// A type or an intrinsic that Direct3D has.
pub(crate) fn unsupported(name: &str, span: Span) -> Diagnostic {
    let problem = crate::check::messages::unsupported(&format!("`{name}`"), span);
    match name {
        "vk::ext_type" => problem.help("write `vk::SpirvType` or `vk::SpirvOpaqueType`"),
        _ if name.starts_with("tex") => problem
            .help("declare a `Texture2D` or its like and a `SamplerState`, and call `Sample`"),
        _ => problem,
    }
}

pub(crate) fn needs_2021(feature: &str, span: Span) -> Diagnostic {
    NEEDS_HLSL_2021
        .says(format!("{feature} need HLSL 2021"))
        .at(span)
        .help("set `hlsl_version = \"2021\"`, or pass `-HV 2021`")
}

pub(crate) fn needs_16_bits(name: &str, span: Span) -> Diagnostic {
    NEEDS_16_BITS
        .says(format!("`{name}` needs 16-bit types"))
        .at(span)
        .help("set `hlsl_16bit`, or pass `-fhlsl-16bit-types`")
}

pub(crate) fn incomplete(ty: &str, span: Span) -> Diagnostic {
    match ty {
        "void" => INCOMPLETE_TYPE
            .says("there are no values of type `void`")
            .at(span),
        _ => INCOMPLETE_TYPE
            .says(format!("`{ty}` is not defined at this point"))
            .at(span),
    }
}

pub(crate) fn size_missing(name: &str, span: Span) -> Diagnostic {
    MISSING_ARRAY_SIZE
        .says(format!("the array `{name}` needs a size"))
        .at(span)
        .note("only an initialiser or the application can supply one")
}

pub(crate) fn inner_size_missing(span: Span) -> Diagnostic {
    MISSING_ARRAY_SIZE
        .says("only an array's first size may be left out")
        .at(span)
}

pub(crate) fn nothing_to_deduce(span: Span) -> Diagnostic {
    NOTHING_TO_DEDUCE
        .says("an `auto` variable needs an initialiser")
        .at(span)
}

pub(crate) fn no_size(ty: &str, span: Span) -> Diagnostic {
    TYPE_WITHOUT_SIZE
        .says(format!("`{ty}` has no size"))
        .at(span)
}

pub(crate) fn second_base(span: Span) -> Diagnostic {
    SECOND_BASE
        .says("a struct may have only one base that is not an interface")
        .at(span)
}

pub(crate) fn empty_bit_field(span: Span) -> Diagnostic {
    EMPTY_BIT_FIELD
        .says("a bit-field with a name needs at least one bit")
        .at(span)
}

pub(crate) fn assertion_failed(message: Option<&str>, span: Span) -> Diagnostic {
    let title = message.map_or("static assertion failed".to_owned(), |text| {
        format!("static assertion failed: {text}")
    });
    ASSERTION_FAILED.says(title).label(span, "this is false")
}

pub(crate) fn inaccessible(
    name: &str,
    owner: &str,
    access: Access,
    [span, declared]: [Span; 2],
) -> Diagnostic {
    let access = match access {
        Access::Protected => "protected",
        _ => "private",
    };
    INACCESSIBLE_MEMBER
        .says(format!("`{name}` is a {access} member of `{owner}`"))
        .at(span)
        .label(declared, "declared here")
}

pub(crate) fn ambiguous_name(name: &str, span: Span, [first, second]: [Span; 2]) -> Diagnostic {
    AMBIGUOUS_NAME
        .says(format!("`{name}` is ambiguous"))
        .at(span)
        .label(first, "it may mean this")
        .label(second, "or this")
        .help("put its namespace and `::` before it")
}

pub(crate) fn in_dependent_base(
    name: &str,
    has_object: bool,
    span: Span,
    declared: Span,
) -> Diagnostic {
    let problem = NAME_IN_DEPENDENT_BASE
        .says(format!(
            "cannot find `{name}`, since its base depends on the template's arguments"
        ))
        .at(span)
        .label(declared, "a plain name does not reach this member");
    match has_object {
        true => problem.fix(
            format!("write `this.{name}`"),
            &[(span, &format!("this.{name}"))],
        ),
        false => problem.help("put the base and `::` before it"),
    }
}

pub(crate) fn with_enum_cast(problem: Diagnostic, ty: &str) -> Diagnostic {
    problem.help(format!("if that is meant, cast it: `({ty})`"))
}
