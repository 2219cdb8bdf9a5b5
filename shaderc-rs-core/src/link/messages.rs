//! The wording of what linking reports.

use crate::diagnostic::{Diagnostic, codes};
use crate::source::Span;

codes! {
    MISSING_LOCATION: Error,
    LOCATION_TOO_LARGE: Error,
    LOCATION_OVERLAP: Error,
    MIXED_LOCATION: Error,
    INVERTED_MESH_UPDATE: Error,
    RESOURCE_ARRAY_SHAPE: Error,
    CONFLICTING_MODES: Error,
}

pub(super) fn no_location(name: &str, span: Span) -> Diagnostic {
    MISSING_LOCATION
        .says(format!("`{name}` has no location"))
        .label(span, "Vulkan needs `layout(location = ...)` here")
        .help(
            "or have locations assigned, with the option `auto_locations` (`-fauto-map-locations`)",
        )
}

pub(super) fn location_too_large(limit: u32, span: Span) -> Diagnostic {
    LOCATION_TOO_LARGE
        .says("this reaches beyond the last location")
        .label(span, format!("the limit is {limit} locations"))
}

pub(super) fn location_overlap(location: u32, span: Span, first: Span) -> Diagnostic {
    LOCATION_OVERLAP
        .says(format!("location {location} is used twice"))
        .at(span)
        .label(first, "also used here")
}

pub(super) fn location_of_two_types(location: u32, span: Span, first: Span) -> Diagnostic {
    MIXED_LOCATION
        .says(format!(
            "the components of location {location} have different types"
        ))
        .at(span)
        .label(first, "shares the location")
}

pub(super) fn inverted_mesh(span: Span) -> Diagnostic {
    INVERTED_MESH_UPDATE
        .says("with `invert_y`, a mesh shader must write its positions with `=`")
        .at(span)
        .help("compute the position in a variable, and assign that")
}

pub(super) fn resource_array_lengths(span: Span) -> Diagnostic {
    RESOURCE_ARRAY_SHAPE
        .says("an array of arrays of resources must have constant lengths")
        .label(span, "Vulkan binds it as one array")
}

pub(super) fn resource_row(most: u32, span: Span) -> Diagnostic {
    RESOURCE_ARRAY_SHAPE
        .says("too many resources to use as a whole")
        .label(span, format!("the limit is {most}"))
        .help("index it down to one resource")
}

pub(super) fn conflicting_modes(span: Span, first: Span) -> Diagnostic {
    CONFLICTING_MODES
        .says("these two settings exclude each other")
        .at(span)
        .label(first, "the other is here")
}

pub(super) fn location_of_two_interpolations(location: u32, span: Span, other: Span) -> Diagnostic {
    MIXED_LOCATION
        .says(format!(
            "all of location {location} must be interpolated alike"
        ))
        .at(span)
        .label(other, "this shares the location")
}
