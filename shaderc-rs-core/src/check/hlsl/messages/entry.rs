//! Messages about the entry function.

use super::quoted;
use crate::diagnostic::{Diagnostic, closest, codes};
use crate::options::Stage;
use crate::source::Span;

codes! {
    UNKNOWN_HLSL_STAGE: Error,
    NOT_A_STAGE: Error,
    NO_ENTRY_FUNCTION: Error,
    ENTRY_OF_OTHER_STAGE: Error,
    MISSING_ATTRIBUTE: Error,
    MISSING_NUMTHREADS: Deny,
    THREAD_COUNT: Error,
    UNPORTABLE_THREAD_COUNT: Warn,
    IGNORED_WAVE_SIZE: Warn,
}

pub(crate) fn no_stage(entry: &str) -> Diagnostic {
    UNKNOWN_HLSL_STAGE
        .says("cannot tell which stage this shader is for")
        .help(format!(
            "set `stage`, name the file like `sky.frag.hlsl`, or put \
         `[shader(\"pixel\")]` before `{entry}`"
        ))
}

pub(crate) fn not_a_stage(name: &str, span: Span) -> Diagnostic {
    let problem = NOT_A_STAGE
        .says(format!("Vulkan has no stage `{name}`"))
        .at(span);
    match name {
        "node" => problem.note("work graphs are not supported"),
        _ => problem,
    }
}

#[cfg(feature = "commands")]
pub(crate) fn empty_library() -> Diagnostic {
    NO_ENTRY_FUNCTION
        .says("this library has no entry point")
        .note("Vulkan cannot load functions that are only exported")
        .help("put the like of `[shader(\"raygeneration\")]` before a function")
}

/// `likely` are the functions that look like entry points.
pub(crate) fn no_entry(
    name: &str,
    likely: &[&str],
    all: &[&str],
    span: Option<Span>,
) -> Diagnostic {
    let mut problem = NO_ENTRY_FUNCTION.says(format!("cannot find the entry function `{name}`"));
    if let Some(span) = span {
        problem = problem.label(span, "the file's last function");
    }
    match (closest(name, all.iter().copied()), likely) {
        (Some(near), _) => problem.help(format!("did you mean `{near}`?")),
        (None, []) => problem.help("set `entry` to the function's name"),
        (None, _) => problem.help(format!("set `entry` to one of {}", quoted(likely))),
    }
}

pub(crate) fn other_stage(stated: Stage, stage: Stage, span: Span) -> Diagnostic {
    ENTRY_OF_OTHER_STAGE
        .says(format!("this is a {} shader", stated.prose()))
        .label(
            span,
            format!("but it is compiled as a {} shader", stage.prose()),
        )
}

pub(crate) fn missing_attribute(name: &str, stage: Stage, span: Span) -> Diagnostic {
    MISSING_ATTRIBUTE
        .says(format!("a {} shader needs `[{name}(..)]`", stage.prose()))
        .at(span)
}

pub(crate) fn no_thread_count(span: Span) -> Diagnostic {
    MISSING_NUMTHREADS
        .says("this entry function has no `[numthreads(..)]`")
        .label(span, "each workgroup would have one thread")
        .help("if that is meant, write `[numthreads(1, 1, 1)]` before it")
}

pub(crate) fn thread_count(total: u128, most: u128, span: Span) -> Diagnostic {
    THREAD_COUNT
        .says(format!("a workgroup must have 1 to {most} threads"))
        .label(span, format!("these are {total}"))
}

pub(crate) fn unportable_threads(what: &str, most: u128, span: Span) -> Diagnostic {
    UNPORTABLE_THREAD_COUNT
        .says(format!("many devices allow at most {most} {what}"))
        .at(span)
}

pub(crate) fn ignored_wave_size(span: Span) -> Diagnostic {
    IGNORED_WAVE_SIZE
        .says("`[WaveSize]` is ignored")
        .label(span, "a Vulkan shader cannot ask for the size of its waves")
        .help("the pipeline can, with `VkPipelineShaderStageRequiredSubgroupSizeCreateInfo`")
}
