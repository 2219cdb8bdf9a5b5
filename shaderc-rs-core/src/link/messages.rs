//! The wording of what linking reports.

use crate::diagnostic::Diagnostic;
use crate::source::Span;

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

pub(super) fn resource_array_lengths(span: Span) -> Diagnostic {
    Diagnostic::error("an array of arrays of resources must have constant lengths")
        .label(span, "Vulkan binds it as one array")
}

pub(super) fn resource_row(most: u32, span: Span) -> Diagnostic {
    Diagnostic::error("too many resources to use as a whole")
        .label(span, format!("the limit is {most}"))
        .help("index it down to one resource")
}

pub(super) fn conflicting_modes(span: Span, first: Span) -> Diagnostic {
    Diagnostic::error("these two settings exclude each other")
        .at(span)
        .label(first, "the other is here")
}

pub(super) fn location_of_two_interpolations(location: u32, span: Span, other: Span) -> Diagnostic {
    Diagnostic::error(format!(
        "all of location {location} must be interpolated alike"
    ))
    .at(span)
    .label(other, "this shares the location")
}
