//! Messages about names and types.

use super::error;
use crate::diagnostic::Diagnostic;
use crate::source::Span;

/// `kind` is what the name should have been, such as "type".
pub(crate) fn wrong_kind(name: &str, kind: &str, span: Span) -> Diagnostic {
    error(format!("`{name}` is not a {kind}"), span)
}

/// Such as: `what` "a bit-field" must be `wanted` "an integer".
pub(crate) fn wrong_type(what: &str, wanted: &str, found: &str, span: Span) -> Diagnostic {
    Diagnostic::error(format!("{what} must be {wanted}")).label(span, format!("this is `{found}`"))
}

pub(crate) fn not_constant(what: &str, span: Span) -> Diagnostic {
    Diagnostic::error(format!("{what} must be a constant")).label(span, "not known when compiling")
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
    error(format!("`{name}` is a `cbuffer`, not a value"), span)
        .help("its members are globals: name them on their own")
}

/// A type or an intrinsic that Direct3D has.
pub(crate) fn unsupported(name: &str, span: Span) -> Diagnostic {
    let problem = crate::check::messages::unsupported(&format!("`{name}`"), span);
    match name {
        "vk::ext_type" => problem.help("write `vk::SpirvType` or `vk::SpirvOpaqueType`"),
        _ if name.starts_with("tex") => problem
            .help("declare a `Texture2D` or its like and a `SamplerState`, and call `Sample`"),
        _ if name.ends_with("64") => problem.help(
            "call the `Interlocked` function on an element of a `RWStructuredBuffer<uint64_t>`",
        ),
        _ if name.ends_with("FloatBitwise") => {
            problem.help("keep the bits in a `uint`, or call the method of a `RWByteAddressBuffer`")
        }
        _ => problem,
    }
}

pub(crate) fn needs_2021(feature: &str, span: Span) -> Diagnostic {
    error(format!("{feature} need HLSL 2021"), span)
        .help("set `hlsl_version = \"2021\"`, or pass `-HV 2021`")
}

pub(crate) fn needs_16_bits(name: &str, span: Span) -> Diagnostic {
    error(format!("`{name}` needs 16-bit types"), span)
        .help("set `hlsl_16bit`, or pass `-fhlsl-16bit-types`")
}

pub(crate) fn incomplete(ty: &str, span: Span) -> Diagnostic {
    match ty {
        "void" => error("there are no values of type `void`", span),
        _ => error(format!("`{ty}` is not defined at this point"), span),
    }
}

pub(crate) fn size_missing(name: &str, span: Span) -> Diagnostic {
    error(format!("the array `{name}` needs a size"), span)
        .note("only an initialiser or the application can supply one")
}

pub(crate) fn inner_size_missing(span: Span) -> Diagnostic {
    error("only an array's first size may be left out", span)
}

pub(crate) fn nothing_to_deduce(span: Span) -> Diagnostic {
    error("an `auto` variable needs an initialiser", span)
}

pub(crate) fn no_size(ty: &str, span: Span) -> Diagnostic {
    error(format!("`{ty}` has no size"), span)
}

pub(crate) fn bad_element(family: &str, found: &str, wanted: &str, span: Span) -> Diagnostic {
    Diagnostic::error(format!("`{family}` cannot hold `{found}`"))
        .label(span, format!("needs {wanted}"))
}

pub(crate) fn second_base(span: Span) -> Diagnostic {
    error(
        "a struct may have only one base that is not an interface",
        span,
    )
}

pub(crate) fn empty_bit_field(span: Span) -> Diagnostic {
    error("a bit-field with a name needs at least one bit", span)
}

pub(crate) fn assertion_failed(message: Option<&str>, span: Span) -> Diagnostic {
    let title = message.map_or("static assertion failed".to_owned(), |text| {
        format!("static assertion failed: {text}")
    });
    Diagnostic::error(title).label(span, "this is false")
}
