//! The wording of what is wrong with an HLSL stage's inputs and outputs.

use ::spirv::BuiltIn;

use super::semantics::{self, Form};
use super::signature::Signature;
use crate::diagnostic::{Diagnostic, closest, codes};
use crate::options::Stage;
use crate::source::Span;
use crate::tree::{Scalar, Type};

codes! {
    UNUSED_ENTRY_RESULT: Warn,
    STAGE_VALUE_TYPE: Error,
    UNKNOWN_SYSTEM_VALUE: Error,
    MISPLACED_SEMANTIC: Error,
    MISSING_SEMANTIC: Warn,
    COLOR_OUTPUT: Warn,
    REPEATED_SEMANTIC: Error,
    RESPELLED_SEMANTIC: Warn,
    SYSTEM_VALUE_TYPE: Error,
    PARTIAL_LOCATIONS: Error,
    BUILT_IN_WITH_LOCATION: Error,
    MISPLACED_INTERPOLATION: Error,
    TARGET_INDEX: Error,
    BLEND_INDEX: Error,
    STAGE_PARAMETER_DIRECTION: Error,
    STAGE_PARAMETER_SHAPE: Error,
    STAGE_PARAMETER_CLASH: Error,
    MISSING_STAGE_PARAMETER: Error,
    AMBIGUOUS_STREAM: Error,
    MESH_OUTPUT_WRITE: Error,
    MESH_OUTPUT_ARGUMENT: Error,
    NOT_AN_ATTRIBUTE: Error,
}

pub(super) fn result_goes_nowhere(stage: Stage, span: Span) -> Diagnostic {
    UNUSED_ENTRY_RESULT
        .says("the value that this entry point returns goes nowhere")
        .label(span, format!("a {} shader has no result", stage.prose()))
}

pub(super) fn cannot_pass(name: &str, span: Span) -> Diagnostic {
    STAGE_VALUE_TYPE
        .says(format!("`{name}` cannot pass between stages"))
        .label(
            span,
            "only a few numbers can, in vectors, matrices, arrays and structs",
        )
}

pub(super) fn matrix_target(span: Span) -> Diagnostic {
    STAGE_VALUE_TYPE
        .says("a pixel shader cannot output a matrix")
        .at(span)
}

pub(super) fn unknown_system_value(text: &str, signature: Signature, span: Span) -> Diagnostic {
    let error = UNKNOWN_SYSTEM_VALUE.says(format!("there is no system value `{text}`"));
    suggest_system_value(error.at(span), text, signature, span)
}

/// `what` is a built-in, or a value without a semantic.
pub(super) fn misplaced(what: &str, stage: Stage, signature: Signature, span: Span) -> Diagnostic {
    let (place, stage) = (signature.prose(), stage.prose());
    MISPLACED_SEMANTIC
        .says(format!("`{what}` cannot be {place} of a {stage} shader"))
        .at(span)
}

pub(super) fn misplaced_semantic(
    text: &str,
    stage: Stage,
    signature: Signature,
    span: Span,
) -> Diagnostic {
    suggest_system_value(
        misplaced(text, stage, signature, span),
        text,
        signature,
        span,
    )
}

fn suggest_system_value(
    error: Diagnostic,
    text: &str,
    signature: Signature,
    span: Span,
) -> Diagnostic {
    let name = semantics::split(text).0;
    let known = semantics::all_of(signature);
    let guess = match name.to_ascii_uppercase().as_str() {
        upper if upper.starts_with("SV") => name.to_owned(),
        _ => format!("SV_{name}"),
    };
    let mut names = known.iter().map(String::as_str);
    let same = names
        .clone()
        .find(|known| known.eq_ignore_ascii_case(&guess));
    match same.or_else(|| closest(&guess, &mut names)) {
        Some(near) => {
            let near = [near, &text[name.len()..]].concat();
            error.fix(format!("did you mean `{near}`?"), &[(span, &near)])
        }
        None if known.is_empty() => error,
        None => error.note(format!("the system values here are {}", known.join(", "))),
    }
}

pub(super) fn color_output(index: u32, span: Span) -> Diagnostic {
    let target = format!("SV_Target{index}");
    COLOR_OUTPUT
        .says("`COLOR` is Direct3D 9's name for a render target, which DXC refuses")
        .at(span)
        .fix(format!("write `{target}`"), &[(span, &target)])
}

pub(super) fn no_semantic(name: &str, span: Span) -> Diagnostic {
    MISSING_SEMANTIC
        .says(format!("`{name}` has no semantic"))
        .label(span, "it takes the next free location")
        .help("give it one, as in `: TEXCOORD0`, `: SV_Position` or `: SV_Target`")
}

pub(super) fn repeated_system_value(span: Span, first: Span) -> Diagnostic {
    REPEATED_SEMANTIC
        .says("this system value is declared twice")
        .at(span)
        .label(first, "first declared here")
}

pub(super) fn repeated_semantic(text: &str, span: Span, first: Span) -> Diagnostic {
    REPEATED_SEMANTIC
        .says(format!("the semantic `{text}` is used twice"))
        .at(span)
        .label(first, "first used here")
}

pub(super) fn respelled_semantic([text, other]: [&str; 2], span: Span, first: Span) -> Diagnostic {
    RESPELLED_SEMANTIC
        .says(format!("`{text}` and `{other}` are one semantic"))
        .label(span, "this still gets a location of its own")
        .label(first, "first used here")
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
    SYSTEM_VALUE_TYPE
        .says("this type does not fit the system value")
        .label(span, format!("Vulkan's `{built_in:?}` is a `{expected}`"))
}

pub(super) fn partial_locations(span: Span, stated: Span) -> Diagnostic {
    PARTIAL_LOCATIONS
        .says("this needs a `[[vk::location]]` too")
        .at(span)
        .label(stated, "this has one")
        .note("of a stage's inputs, and of its outputs, either all have one or none, but for system values")
}

pub(super) fn built_in_with_location(span: Span) -> Diagnostic {
    BUILT_IN_WITH_LOCATION
        .says("`vk::builtin` and `vk::location` cannot be used together")
        .at(span)
}

pub(super) fn interpolated_integer(span: Span) -> Diagnostic {
    MISPLACED_INTERPOLATION
        .says("only floats can be interpolated")
        .label(span, "this must be `nointerpolation`")
}

pub(super) fn flat_barycentrics(span: Span) -> Diagnostic {
    MISPLACED_INTERPOLATION
        .says("`SV_Barycentrics` cannot be `nointerpolation`")
        .at(span)
}

pub(super) fn target_index(last: u32, span: Span) -> Diagnostic {
    TARGET_INDEX
        .says(format!("the last render target is `SV_Target{last}`"))
        .at(span)
}

pub(super) fn dual_source(span: Span) -> Diagnostic {
    BLEND_INDEX
        .says("dual-source blending works at location 0 only, with the indices 0 and 1")
        .at(span)
}

pub(super) fn misplaced_blend_index(span: Span) -> Diagnostic {
    BLEND_INDEX
        .says("only a pixel shader's outputs have a blend index")
        .at(span)
}

pub(super) fn direction(keyword: &str, direction: &str, span: Span) -> Diagnostic {
    STAGE_PARAMETER_DIRECTION
        .says(format!("a `{keyword}` parameter must be `{direction}`"))
        .at(span)
}

pub(super) fn one_way_payload(span: Span) -> Diagnostic {
    STAGE_PARAMETER_DIRECTION
        .says("this parameter must be `inout`")
        .label(span, "the calling shader lends it, and reads it afterwards")
}

pub(super) fn written_attributes(span: Span) -> Diagnostic {
    STAGE_PARAMETER_DIRECTION
        .says("a hit's attributes can only be read")
        .label(span, "this must be an `in` parameter")
}

pub(super) fn not_vertices(limit: u32, span: Span) -> Diagnostic {
    STAGE_PARAMETER_SHAPE
        .says(format!(
            "this parameter must be an array of at most {limit} elements"
        ))
        .at(span)
}

pub(super) fn patch_mismatch(what: &str, span: Span) -> Diagnostic {
    STAGE_PARAMETER_SHAPE
        .says(format!("this patch must have the type and size of {what}"))
        .at(span)
}

pub(super) fn primitive_size(vertices: u32, span: Span) -> Diagnostic {
    STAGE_PARAMETER_SHAPE
        .says(format!(
            "this primitive must be an array of length {vertices}"
        ))
        .at(span)
}

pub(super) fn indices_type(size: usize, span: Span) -> Diagnostic {
    let ty = ["uint", "uint2", "uint3"][size - 1];
    STAGE_PARAMETER_SHAPE
        .says(format!("the indices of this topology are of type `{ty}`"))
        .at(span)
}

pub(super) fn primitive_count(span: Span, indices: Span) -> Diagnostic {
    STAGE_PARAMETER_SHAPE
        .says("there must be as many `primitives` as `indices`")
        .at(span)
        .label(indices, "the indices")
}

pub(super) fn two_primitives(span: Span, first: Span) -> Diagnostic {
    STAGE_PARAMETER_CLASH
        .says("a geometry shader takes one kind of primitive")
        .at(span)
        .label(first, "this is of another kind")
}

pub(super) fn two_topologies(span: Span) -> Diagnostic {
    STAGE_PARAMETER_CLASH
        .says("all streams of a geometry shader must have one topology")
        .at(span)
}

pub(super) fn repeated_output(keyword: &str, span: Span, first: Span) -> Diagnostic {
    STAGE_PARAMETER_CLASH
        .says(format!("a mesh shader has one `{keyword}` parameter"))
        .at(span)
        .label(first, "the first is here")
}

pub(super) fn incomplete_geometry(span: Span) -> Diagnostic {
    MISSING_STAGE_PARAMETER
        .says("a geometry shader needs an input primitive and an output stream")
        .at(span)
        .help("such as `triangle Vertex corners[3], inout TriangleStream<Vertex> stream`")
}

pub(super) fn incomplete_mesh(span: Span) -> Diagnostic {
    MISSING_STAGE_PARAMETER
        .says("a mesh shader needs `out vertices` and `out indices` parameters")
        .at(span)
}

pub(super) fn ambiguous_stream(span: Span) -> Diagnostic {
    AMBIGUOUS_STREAM
        .says("cannot tell which stream this is")
        .label(span, "several have this type")
        .help("use the stream in the entry function, or give each its own vertex type")
}

pub(super) fn unsupported_mesh_write(span: Span) -> Diagnostic {
    MESH_OUTPUT_WRITE
        .says("writing to a mesh output in this way is not supported")
        .at(span)
        .help("assign to a whole element, or to a whole member of one")
}

pub(super) fn not_the_output(keyword: &str, span: Span, parameter: Span) -> Diagnostic {
    MESH_OUTPUT_ARGUMENT
        .says(format!("this argument must be the shader's `{keyword}`"))
        .at(span)
        .label(parameter, "this parameter stands for them, in every call")
}

pub(super) fn not_an_attribute(span: Span) -> Diagnostic {
    NOT_AN_ATTRIBUTE
        .says("`GetAttributeAtVertex` cannot read this value")
        .label(
            span,
            "it must be a `nointerpolation` input of the entry point",
        )
}
