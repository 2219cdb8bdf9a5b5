//! What the writer reports.

use crate::diagnostic::{Diagnostic, codes};
use crate::options::{Options, SpirvVersion};
use crate::source::Span;

codes! {
    SPIRV_LIMIT: Error,
    NEEDS_LATER_SPIRV: Error,
    SECOND_OF_ITS_CLASS: Error,
    WHOLE_HEAP: Error,
    SHARED_MEMORY_IN_STAGE: Error,
    MESH_COUNT: Error,
    INVALID_ASSEMBLY: Error,
    INVALID_MODULE: Error,
}

/// One of SPIR-V's universal limits (section 2.17 of its specification).
pub(super) struct Limit {
    pub(super) most: usize,
    what: &'static str,
}

const fn limit(most: usize, what: &'static str) -> Limit {
    Limit { most, what }
}

pub(super) const OPERANDS: &Limit = &limit(65_534, "words in one operation");
pub(super) const ELEMENTS: &Limit = &limit(65_532, "elements in a constant");
pub(super) const CHARACTERS: &Limit = &limit(65_535, "bytes in a string");
pub(super) const IDS: &Limit = &limit(4_194_303, "values in a shader");
pub(super) const NESTING: &Limit = &limit(1_023, "levels of nested control flow");
pub(super) const GLOBALS: &Limit = &limit(65_535, "global variables");
pub(super) const LOCALS: &Limit = &limit(524_287, "variables in a function");
pub(super) const PARAMETERS: &Limit = &limit(255, "parameters of a function");
pub(super) const CASES: &Limit = &limit(16_383, "cases in a `switch`");
pub(super) const MEMBERS: &Limit = &limit(16_383, "members of a struct");

pub(super) fn past_limit(limit: &Limit, count: usize, span: Span) -> Diagnostic {
    SPIRV_LIMIT
        .says(format!(
            "SPIR-V allows at most {} {}",
            limit.most, limit.what
        ))
        .label(span, format!("this comes to {count}"))
}

pub(super) fn needs_later_version(
    feature: &str,
    needed: SpirvVersion,
    options: &Options,
    span: Span,
) -> Diagnostic {
    let (minor, current) = (needed as u32, options.spirv_version() as u32);
    let target = match needed {
        SpirvVersion::V1_6 => "vulkan1.3",
        SpirvVersion::V1_4 | SpirvVersion::V1_5 => "vulkan1.2",
        _ => "vulkan1.1",
    };
    let help = match options.spirv {
        Some(_) => format!("set `spirv = \"1.{minor}\"` (`--target-spv=spv1.{minor}`) or later"),
        None => format!("set `target = \"{target}\"` (`--target-env={target}`) or later"),
    };
    NEEDS_LATER_SPIRV
        .says(format!("{feature} cannot be used before SPIR-V 1.{minor}"))
        .label(
            span,
            format!("this is being compiled to SPIR-V 1.{current}"),
        )
        .help(help)
}

pub(super) fn only_one(what: &str, span: Span, first: Span) -> Diagnostic {
    SECOND_OF_ITS_CLASS
        .says(format!("a stage may use only one {what}"))
        .at(span)
        .label(first, "this one is used too")
}

pub(super) fn whole_heap(span: Span) -> Diagnostic {
    WHOLE_HEAP
        .says("a descriptor heap can only be indexed")
        .at(span)
}

pub(super) fn no_workgroup(used: Span, declared: Span) -> Diagnostic {
    SHARED_MEMORY_IN_STAGE
        .says("only compute, task and mesh shaders have shared memory")
        .at(used)
        .label(declared, "this variable is shared")
}

pub(super) fn mesh_count(count: u64, most: u32, what: &str, span: Span) -> Diagnostic {
    MESH_COUNT
        .says(format!(
            "this asks for {count} {what}, but the shader declares {most}"
        ))
        .at(span)
}

pub(super) fn not_permitted(extension: &str, span: Span) -> Diagnostic {
    SPIRV_LIMIT
        .says(format!(
            "the shader needs `{extension}`, which is not permitted"
        ))
        .at(span)
        .help(format!("add `-fspv-extension={extension}`"))
}
