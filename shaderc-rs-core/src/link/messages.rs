//! The wording of what linking reports.

use ::spirv::{BuiltIn, StorageClass};

use super::hlsl::Form;
use crate::diagnostic::{Diagnostic, closest};
use crate::options::Stage;
use crate::source::Span;
use crate::tree::{Scalar, Type};

pub(super) fn unbound(name: &str, span: Span) -> Diagnostic {
    Diagnostic::error(format!("`{name}` has no binding"))
        .label(span, "Vulkan needs `layout(binding = ...)` here")
        .help("or have bindings assigned, with the option `auto_bind` (`-fauto-bind-uniforms`)")
}

pub(super) fn no_location(name: &str, span: Span) -> Diagnostic {
    Diagnostic::error(format!("`{name}` has no location"))
        .label(span, "Vulkan needs `layout(location = ...)` here")
        .help(
            "or have locations assigned, with the option `auto_locations` (`-fauto-map-locations`)",
        )
}

pub(super) fn location_too_large(limit: u32, span: Span) -> Diagnostic {
    Diagnostic::error("this reaches beyond the last location")
        .label(span, format!("the limit is {limit} locations"))
}

pub(super) fn location_overlap(location: u32, span: Span, first: Span) -> Diagnostic {
    Diagnostic::error(format!("location {location} is used twice"))
        .at(span)
        .label(first, "also used here")
}

pub(super) fn location_of_two_types(location: u32, span: Span, first: Span) -> Diagnostic {
    Diagnostic::error(format!(
        "the components of location {location} have different types"
    ))
    .at(span)
    .label(first, "shares the location")
}

pub(super) fn inverted_mesh(span: Span) -> Diagnostic {
    Diagnostic::error("with `invert_y`, a mesh shader must write its positions with `=`")
        .at(span)
        .help("compute the position in a variable, and assign that")
}

pub(super) fn result_goes_nowhere(stage: Stage, span: Span) -> Diagnostic {
    Diagnostic::warning("the value that this entry point returns goes nowhere")
        .label(span, format!("a {} shader has no result", stage.prose()))
}

pub(super) fn cannot_pass(name: &str, span: Span) -> Diagnostic {
    Diagnostic::error(format!("`{name}` cannot pass between stages")).label(
        span,
        "only a few numbers can, in vectors, matrices, arrays and structs",
    )
}

pub(super) fn unknown_system_value(name: &str, known: &[String], span: Span) -> Diagnostic {
    let error = Diagnostic::error(format!("there is no system value `{name}`")).at(span);
    match closest(name, known.iter().map(String::as_str)) {
        Some(near) => error.help(format!("did you mean `{near}`?")),
        None => error,
    }
}

pub(super) fn misplaced(name: &str, stage: Stage, class: StorageClass, span: Span) -> Diagnostic {
    let side = if class == StorageClass::Input {
        "input"
    } else {
        "output"
    };
    Diagnostic::error(format!(
        "`{name}` cannot be an {side} of a {} shader",
        stage.prose()
    ))
    .at(span)
}

pub(super) fn repeated_system_value(span: Span, first: Span) -> Diagnostic {
    Diagnostic::error("this system value is declared twice")
        .at(span)
        .label(first, "first declared here")
}

pub(super) fn built_in_type(built_in: BuiltIn, form: Form, span: Span) -> Diagnostic {
    let scalar = |scalar| match scalar {
        Scalar::Bool => "bool",
        Scalar::F32 => "float",
        _ => "uint",
    };
    let expected = match form {
        Form::Value(Type::Numeric(own, shape)) if shape.components() > 1 => {
            format!("{}{}", scalar(own), shape.components())
        }
        Form::Value(Type::Numeric(own, _)) => scalar(own).to_owned(),
        Form::Elements(own, length) => format!("{}[{length}]", scalar(own)),
        _ => "float".to_owned(),
    };
    Diagnostic::error("this type does not fit the system value")
        .label(span, format!("Vulkan's `{built_in:?}` is a `{expected}`"))
}

pub(super) fn built_in_with_location(span: Span) -> Diagnostic {
    Diagnostic::error("`vk::builtin` and `vk::location` cannot be used together").at(span)
}

pub(super) fn interpolated_integer(span: Span) -> Diagnostic {
    Diagnostic::error("only floats can be interpolated")
        .label(span, "this must be `nointerpolation`")
}

pub(super) fn dual_source_location(span: Span) -> Diagnostic {
    Diagnostic::error("dual-source blending works at location 0 only").at(span)
}

pub(super) fn matrix_target(span: Span) -> Diagnostic {
    Diagnostic::error("a pixel shader cannot output a matrix").at(span)
}

pub(super) fn direction(keyword: &str, direction: &str, span: Span) -> Diagnostic {
    Diagnostic::error(format!("a `{keyword}` parameter must be `{direction}`")).at(span)
}

pub(super) fn not_vertices(limit: u32, span: Span) -> Diagnostic {
    Diagnostic::error(format!(
        "this parameter must be an array of at most {limit} elements"
    ))
    .at(span)
}

pub(super) fn patch_mismatch(what: &str, span: Span) -> Diagnostic {
    Diagnostic::error(format!("this patch must have the type and size of {what}")).at(span)
}

pub(super) fn two_primitives(span: Span, first: Span) -> Diagnostic {
    Diagnostic::error("a geometry shader takes one kind of primitive")
        .at(span)
        .label(first, "this is of another kind")
}

pub(super) fn primitive_size(vertices: u32, span: Span) -> Diagnostic {
    Diagnostic::error(format!(
        "this primitive must be an array of length {vertices}"
    ))
    .at(span)
}

pub(super) fn two_topologies(span: Span) -> Diagnostic {
    Diagnostic::error("all streams of a geometry shader must have one topology").at(span)
}

pub(super) fn incomplete_geometry(span: Span) -> Diagnostic {
    Diagnostic::error("a geometry shader needs an input primitive and an output stream")
        .at(span)
        .help("such as `triangle Vertex corners[3], inout TriangleStream<Vertex> stream`")
}

pub(super) fn ambiguous_stream(span: Span) -> Diagnostic {
    Diagnostic::error("cannot tell which stream this is")
        .label(span, "several have this type")
        .help("use the stream in the entry function, or give each its own vertex type")
}

pub(super) fn repeated_output(keyword: &str, span: Span, first: Span) -> Diagnostic {
    Diagnostic::error(format!("a mesh shader has one `{keyword}` parameter"))
        .at(span)
        .label(first, "the first is here")
}

pub(super) fn indices_type(size: usize, span: Span) -> Diagnostic {
    let ty = ["uint", "uint2", "uint3"][size - 1];
    Diagnostic::error(format!("the indices of this topology are of type `{ty}`")).at(span)
}

pub(super) fn incomplete_mesh(span: Span) -> Diagnostic {
    Diagnostic::error("a mesh shader needs `out vertices` and `out indices` parameters").at(span)
}

pub(super) fn primitive_count(span: Span, indices: Span) -> Diagnostic {
    Diagnostic::error("there must be as many `primitives` as `indices`")
        .at(span)
        .label(indices, "the indices")
}

pub(super) fn unsupported_mesh_write(span: Span) -> Diagnostic {
    Diagnostic::error("writing to a mesh output in this way is not supported")
        .at(span)
        .help("assign to a whole element, or to a whole member of one")
}

pub(super) fn not_an_attribute(span: Span) -> Diagnostic {
    Diagnostic::error("`GetAttributeAtVertex` cannot read this value").label(
        span,
        "it must be a `nointerpolation` input of the entry point",
    )
}

pub(super) fn resource_array_lengths(span: Span) -> Diagnostic {
    Diagnostic::error("an array of arrays of resources must have constant lengths")
        .label(span, "Vulkan binds it as one array")
}

pub(super) fn resource_row(most: u32, span: Span) -> Diagnostic {
    Diagnostic::error("too many resources to use as a whole")
        .label(span, format!("the limit is {most}"))
        .help("index it down to one resource")
}

pub(super) fn misplaced_blend_index(span: Span) -> Diagnostic {
    Diagnostic::error("only a pixel shader's outputs have a blend index").at(span)
}

pub(super) fn conflicting_modes(span: Span, first: Span) -> Diagnostic {
    Diagnostic::error("these two settings exclude each other")
        .at(span)
        .label(first, "the other is here")
}

pub(super) fn early_rays(span: Span) -> Diagnostic {
    Diagnostic::warning("before SPIR-V 1.4, ray tracing runs only on NVIDIA's devices")
        .label(span, "this uses `SPV_NV_ray_tracing`")
        .help("for the standard extension, pass `--target-env=vulkan1.2` or later")
}

pub(super) fn location_of_two_interpolations(location: u32, span: Span, other: Span) -> Diagnostic {
    Diagnostic::error(format!(
        "all of location {location} must be interpolated alike"
    ))
    .at(span)
    .label(other, "this shares the location")
}

pub(super) fn written_attributes(span: Span) -> Diagnostic {
    Diagnostic::error("a hit's attributes can only be read")
        .label(span, "this must be an `in` parameter")
}

pub(super) fn not_system_value_here(
    name: &str,
    stage: Stage,
    class: StorageClass,
    span: Span,
) -> Diagnostic {
    let side = if class == StorageClass::Input {
        "input"
    } else {
        "output"
    };
    Diagnostic::warning(format!(
        "a {} shader has no system value `{name}`",
        stage.prose()
    ))
    .label(span, format!("this is an ordinary {side}, with a location"))
}
