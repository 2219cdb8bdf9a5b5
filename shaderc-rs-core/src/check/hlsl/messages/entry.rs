//! Messages about the entry function.

use super::{error, quoted};
use crate::diagnostic::{Diagnostic, closest};
use crate::options::Stage;
use crate::source::Span;

pub(crate) fn no_stage(entry: &str) -> Diagnostic {
    Diagnostic::error("cannot tell which stage this shader is for").help(format!(
        "set `stage`, name the file like `sky.frag.hlsl`, or put \
         `[shader(\"pixel\")]` before `{entry}`"
    ))
}

/// `likely` are the functions that look like entry points.
pub(crate) fn no_entry(
    name: &str,
    likely: &[&str],
    all: &[&str],
    span: Option<Span>,
) -> Diagnostic {
    let mut problem = Diagnostic::error(format!("cannot find the entry function `{name}`"));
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
    Diagnostic::error(format!("this is a {} shader", stated.prose())).label(
        span,
        format!("but it is compiled as a {} shader", stage.prose()),
    )
}

pub(crate) fn missing_attribute(name: &str, stage: Stage, span: Span) -> Diagnostic {
    error(
        format!("a {} shader needs `[{name}(..)]`", stage.prose()),
        span,
    )
}

pub(crate) fn no_thread_count(span: Span) -> Diagnostic {
    Diagnostic::warning("this entry function has no `[numthreads(..)]`")
        .label(span, "each workgroup will have one thread")
}

pub(crate) fn no_threads(span: Span) -> Diagnostic {
    error("a number of threads must be at least 1", span)
}
