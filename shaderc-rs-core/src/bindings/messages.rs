//! Why a shader that compiles can have no Rust bindings.

use crate::check::hlsl::messages::resources::OVERLAPPING_MEMBERS;
use crate::diagnostic::{Diagnostic, codes};
use crate::reflect::{Descriptor, Field};
use crate::source::Span;

codes! {
    VARIES_BETWEEN_VARIANTS: Error,
    SET_TOO_HIGH: Error,
    NO_WGPU_LAYOUT: Error,
}

const NO_TYPES: &str = "`types = false` gives the words without Rust types";

pub(super) fn overlap(one: &Field, other: &Field) -> Diagnostic {
    let title = format!(
        "`{}` overlaps `{}`, so they make no Rust struct",
        other.name, one.name
    );
    OVERLAPPING_MEMBERS
        .says(title)
        .label(other.span, format!("at offset {}", other.offset))
        .label(
            one.span,
            format!("{} bytes at offset {}", one.size, one.offset),
        )
        .help(NO_TYPES)
}

pub(super) fn varies(name: &str, span: Span) -> Diagnostic {
    VARIES_BETWEEN_VARIANTS
        .says(format!("`{name}` is not the same in all variants"))
        .label(span, "the variants share one Rust definition of this")
        .help("give each form a name and a place of its own")
        .help(NO_TYPES)
}

pub(super) fn high_set(descriptor: &Descriptor, most: u32) -> Diagnostic {
    SET_TOO_HIGH
        .says(format!(
            "set {} is too high for a pipeline layout",
            descriptor.set
        ))
        .at(descriptor.span)
        .note(format!("layouts are listed for at most {most} sets"))
}

pub(super) fn not_in_wgpu(what: &str, span: Span) -> Diagnostic {
    NO_WGPU_LAYOUT
        .says(format!("wgpu's layouts have no {what}"))
        .at(span)
}

pub(super) fn combined_in_wgpu(span: Span) -> Diagnostic {
    not_in_wgpu("combined image sampler", span).help("`target = \"wgpu\"` splits it in two")
}

pub(super) fn array_beside_uniforms() -> Diagnostic {
    NO_WGPU_LAYOUT
        .says("wgpu allows no uniform buffer in a bind group that has an array of bindings")
        .help("move one of them to another set")
}

pub(super) fn two_wgpu_entries(descriptor: &Descriptor) -> Diagnostic {
    let Descriptor { set, binding, .. } = descriptor;
    NO_WGPU_LAYOUT
        .says(format!(
            "wgpu needs binding {binding} of set {set} to be used alike in all stages"
        ))
        .help(
            "declare it alike, or give each use a binding of its own: one resource may be at both",
        )
}
