//! What lowering reports.

use crate::diagnostic::Diagnostic;
use crate::source::Span;

pub(super) fn too_much_code(span: Span) -> Diagnostic {
    Diagnostic::error("this needs more instructions than SPIR-V allows").at(span)
}

pub(super) fn copy_without_length(span: Span) -> Diagnostic {
    Diagnostic::error("an array without a length cannot be copied or compared").at(span)
}

pub(super) fn unknown_length(span: Span) -> Diagnostic {
    Diagnostic::error("the length of this array is not known").label(
        span,
        "only the last member of a storage buffer has one at run time",
    )
}

pub(super) fn no_address(span: Span) -> Diagnostic {
    Diagnostic::error("this operation needs a variable, a member or an element")
        .label(span, "swizzles and bit-fields have no address")
}

pub(super) fn not_constant(span: Span) -> Diagnostic {
    Diagnostic::error("this must be a constant or a specialization constant").at(span)
}

pub(super) fn not_a_value(span: Span) -> Diagnostic {
    Diagnostic::error("this cannot be used as a value here").at(span)
}

pub(super) fn not_a_place(span: Span) -> Diagnostic {
    Diagnostic::error("this cannot be assigned to").at(span)
}

pub(super) fn no_counter(span: Span) -> Diagnostic {
    Diagnostic::error("no buffer that has a counter reaches this").at(span)
}

pub(super) fn no_quads(span: Span) -> Diagnostic {
    Diagnostic::error("this needs derivatives, and the workgroup does not divide into quads")
        .at(span)
        .help("make its width and height even, or its size a multiple of 4 by 1 by 1")
        .help("or sample at a stated level")
}

pub(super) fn mesh_output_read(span: Span) -> Diagnostic {
    Diagnostic::error("a mesh shader cannot read its outputs")
        .at(span)
        .help("keep the value in a local or `groupshared` variable")
}

pub(super) fn private_atomic(span: Span) -> Diagnostic {
    Diagnostic::error("this atomic operation needs memory that other invocations can see")
        .label(span, "a caller passes a variable of its own")
}
