//! Why a shader that compiles can have no Rust bindings.

use crate::diagnostic::Diagnostic;
use crate::reflect::{Descriptor, Field};
use crate::source::Span;

const NO_TYPES: &str = "`types = false` gives the words without Rust types";

pub(super) fn overlap(one: &Field, other: &Field) -> Diagnostic {
    let title = format!(
        "`{}` overlaps `{}`, so they make no Rust struct",
        other.name, one.name
    );
    Diagnostic::error(title)
        .label(other.span, format!("at offset {}", other.offset))
        .label(
            one.span,
            format!("{} bytes at offset {}", one.size, one.offset),
        )
        .help(NO_TYPES)
}

pub(super) fn varies(name: &str, span: Span) -> Diagnostic {
    Diagnostic::error(format!("`{name}` is not the same in all variants"))
        .label(span, "the variants share one Rust definition of this")
        .help("give each form a name and a place of its own")
        .help(NO_TYPES)
}

pub(super) fn high_set(descriptor: &Descriptor, most: u32) -> Diagnostic {
    Diagnostic::error(format!(
        "set {} is too high for a pipeline layout",
        descriptor.set
    ))
    .at(descriptor.span)
    .note(format!("layouts are listed for at most {most} sets"))
}

pub(super) fn not_in_wgpu(what: &str, span: Span) -> Diagnostic {
    Diagnostic::error(format!("wgpu's layouts have no {what}")).at(span)
}

pub(super) fn combined_in_wgpu(span: Span) -> Diagnostic {
    not_in_wgpu("combined image sampler", span).help("`target = \"wgpu\"` splits it in two")
}
