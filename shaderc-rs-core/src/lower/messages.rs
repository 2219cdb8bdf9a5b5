//! What lowering reports.

use crate::check::glsl::messages::ARRAY_NEEDS_SIZE;
use crate::diagnostic::{Diagnostic, codes};
use crate::source::Span;

codes! {
    TOO_MUCH_CODE: Error,
    OPERAND_FORM: Error,
    MISSING_COUNTER: Error,
    WORKGROUP_WITHOUT_QUADS: Error,
    MESH_OUTPUT_READ: Error,
    PRIVATE_ATOMIC: Error,
}

pub(super) fn too_much_code(span: Span) -> Diagnostic {
    TOO_MUCH_CODE
        .says("this needs more instructions than SPIR-V allows")
        .at(span)
}

pub(super) fn copy_without_length(span: Span) -> Diagnostic {
    ARRAY_NEEDS_SIZE
        .says("an array without a length cannot be copied or compared")
        .at(span)
}

pub(super) fn unknown_length(span: Span) -> Diagnostic {
    ARRAY_NEEDS_SIZE
        .says("the length of this array is not known")
        .label(
            span,
            "only the last member of a storage buffer has one at run time",
        )
}

pub(super) fn no_address(span: Span) -> Diagnostic {
    OPERAND_FORM
        .says("this operation needs a variable, a member or an element")
        .label(span, "swizzles and bit-fields have no address")
}

pub(super) fn not_constant(span: Span) -> Diagnostic {
    OPERAND_FORM
        .says("this must be a constant or a specialization constant")
        .at(span)
}

pub(super) fn not_a_value(span: Span) -> Diagnostic {
    OPERAND_FORM
        .says("this cannot be used as a value here")
        .at(span)
}

pub(super) fn not_a_place(span: Span) -> Diagnostic {
    OPERAND_FORM.says("this cannot be assigned to").at(span)
}

pub(super) fn no_counter(span: Span) -> Diagnostic {
    MISSING_COUNTER
        .says("no buffer that has a counter reaches this")
        .at(span)
}

pub(super) fn no_quads(span: Span) -> Diagnostic {
    WORKGROUP_WITHOUT_QUADS
        .says("this needs derivatives, and the workgroup does not divide into quads")
        .at(span)
        .help("make its width and height even, or its size a multiple of 4 by 1 by 1")
        .help("or sample at a stated level")
}

pub(super) fn mesh_output_read(span: Span) -> Diagnostic {
    MESH_OUTPUT_READ
        .says("a mesh shader cannot read its outputs")
        .at(span)
        .help("keep the value in a local or `groupshared` variable")
}

pub(super) fn private_atomic(span: Span) -> Diagnostic {
    PRIVATE_ATOMIC
        .says("this atomic operation needs memory that other invocations can see")
        .label(span, "a caller passes a variable of its own")
}
