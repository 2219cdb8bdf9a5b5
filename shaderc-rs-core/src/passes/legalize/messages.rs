//! What legalising has to tell the user.

use super::faults::Trace;
use crate::diagnostic::{Diagnostic, codes};
use crate::ir::Module;

use crate::options::Stage;
use crate::passes::pipeline::MAX_GROWTH;
use crate::source::{Names, Span};

codes! {
    UNDECIDED_RESOURCE: Error,
    INSEPARABLE_RESOURCE: Error,
    COMPUTED_OPERAND: Error,
    UNDECIDED_INTERPOLANT: Error,
    STRAY_DERIVATIVE: Error,
    STRAY_DISCARD: Error,
    PUNNED_ATOMIC: Error,
    TOO_MUCH_INLINING: Error,
}

/// How many of the resources that a variable may hold are named.
const MAX_CANDIDATES: usize = 4;

pub(super) fn undecided(module: &Module, names: &Names, trace: &Trace, used: Span) -> Diagnostic {
    let subject = trace
        .name
        .map_or("this".to_owned(), |name| format!("`{}`", names.text(name)));
    let quoted = trace
        .candidates
        .iter()
        .map(|&id| format!("`{}`", names.text(module.globals[id].name)));
    let mut candidates: Vec<_> = quoted.take(MAX_CANDIDATES).collect();
    if trace.candidates.len() > MAX_CANDIDATES {
        candidates.push("another".to_owned());
    }
    if candidates.is_empty() {
        return UNDECIDED_RESOURCE
            .says("this resource is used before it is given a value")
            .at(used);
    }
    let candidates = candidates.join(" or ");
    UNDECIDED_RESOURCE
        .says(format!(
            "cannot decide which resource {subject} is: it may be {candidates}"
        ))
        .label(used, "it is used here")
        .note("Vulkan needs to know each resource's binding when the shader is compiled")
        .help(
            "use each resource in a branch of its own, or declare them as one array and choose \
             the index",
        )
}

pub(super) fn cannot_hold(name: &str, span: Span) -> Diagnostic {
    let subject = if name.is_empty() {
        "this value".to_owned()
    } else {
        format!("`{name}`")
    };
    INSEPARABLE_RESOURCE
        .says(format!(
            "cannot separate the resources in {subject} from the rest of it"
        ))
        .at(span)
        .note("Vulkan has no variables that hold resources")
        .help("select from it only by constants, or in a loop with a constant number of rounds")
}

pub(super) fn no_counter(span: Span) -> Diagnostic {
    UNDECIDED_RESOURCE
        .says("this buffer has no counter")
        .at(span)
}

pub(super) fn not_constant(operand: &str, span: Span) -> Diagnostic {
    COMPUTED_OPERAND.says(format!(
        "the {operand} must be known when the shader is compiled"
    ))
    .at(span)
    .help(
        "compute it from constants, or from the counter of a loop with a constant number of rounds",
    )
}

pub(super) fn out_of_budget(problem: Diagnostic) -> Diagnostic {
    problem.note(format!(
        "unrolling loops stopped at the limit of {MAX_GROWTH} instructions"
    ))
}

pub(super) fn no_input(span: Span) -> Diagnostic {
    UNDECIDED_INTERPOLANT
        .says("cannot decide which input this interpolates")
        .at(span)
        .help("pass a 32-bit float input of the pixel shader, or components of one, unchanged")
}

pub(super) fn no_derivatives(stage: Stage, span: Span) -> Diagnostic {
    STRAY_DERIVATIVE
        .says(format!(
            "derivatives cannot be used in a {} shader",
            stage.prose()
        ))
        .label(span, "only in fragment, compute, task and mesh shaders")
        .note("elsewhere they may stand only in a branch that constants rule out")
}

pub(in crate::passes) fn too_large(call: Span) -> Diagnostic {
    TOO_MUCH_INLINING
        .says(format!(
            "inlining makes the shader grow by more than {MAX_GROWTH} instructions"
        ))
        .label(call, "this call adds the most")
        .note("functions are inlined where their resources or constants depend on the caller")
}

pub(super) fn no_discard(stage: Stage, span: Span) -> Diagnostic {
    STRAY_DISCARD
        .says(format!("a {} shader has nothing to discard", stage.prose()))
        .label(span, "only in fragment shaders")
        .note("elsewhere `discard` and `clip` may stand only in a branch that constants rule out")
}

pub(in crate::passes) fn punned_outside_buffer(span: Span) -> Diagnostic {
    PUNNED_ATOMIC
        .says("Vulkan can compare and exchange a float only in a structured or byte-address buffer")
        .at(span)
        .help("keep its bits in a `uint`, with `asuint` and `asfloat`")
}
