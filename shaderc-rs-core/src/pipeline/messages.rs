//! Why stages make no pipeline.

use crate::diagnostic::{Diagnostic, codes};
use crate::options::Stage;

codes! {
    STAGES_DO_NOT_FIT: Error,
    MISSING_STAGE: Error,
    UNFED_INPUT: Error,
    VARYING_MISMATCH: Error,
    BINDING_CONFLICT: Error,
    BLOCK_MISMATCH: Error,
    SWAPPED_VARYING: Deny,
    UNWRITTEN_VARYING: Deny,
    RAY_DATA_MISMATCH: Deny,
    SPECIALIZATION_CONFLICT: Deny,
    UNMENTIONED_VARIANT: Deny,
}

pub(super) fn stages_do_not_fit(one: Stage, other: Stage) -> Diagnostic {
    let [one, other] = [one, other].map(Stage::prose);
    STAGES_DO_NOT_FIT.says(match one == other {
        true => format!("this pipeline has two {one} shaders"),
        false => format!("{one} and {other} shaders cannot be in one pipeline"),
    })
}

pub(super) fn missing_stage(stage: Stage) -> Diagnostic {
    MISSING_STAGE.says(format!("this pipeline has no {} shader", stage.prose()))
}

pub(super) fn unfed_input(name: &str, location: u32) -> Diagnostic {
    UNFED_INPUT.says(format!(
        "no output feeds the input `{name}` at location {location}"
    ))
}

pub(super) fn different_types(location: u32) -> Diagnostic {
    VARYING_MISMATCH.says(format!(
        "location {location} is written and read as different types"
    ))
}

pub(super) fn patch_on_one_side(location: u32) -> Diagnostic {
    VARYING_MISMATCH.says(format!("location {location} is `patch` on one side only"))
}

pub(super) fn different_interpolation(location: u32) -> Diagnostic {
    VARYING_MISMATCH.says(format!(
        "wgpu needs both sides of location {location} to be interpolated alike"
    ))
}

pub(super) fn different_components(location: u32) -> Diagnostic {
    VARYING_MISMATCH.says(format!("the components of location {location} do not meet"))
}

/// `fed_by` is the output that the input really gets.
pub(super) fn swapped_varying(name: &str, fed_by: &str) -> Diagnostic {
    SWAPPED_VARYING
        .says(format!(
            "`{name}` is read from one location and written to another"
        ))
        .note(format!(
            "Vulkan matches by location alone, so it gets `{fed_by}`"
        ))
}

pub(super) fn unwritten_varying(name: &str) -> Diagnostic {
    UNWRITTEN_VARYING.says(format!(
        "`{name}` is read, but the stage before never writes it"
    ))
}

/// `what` is such as `ray payload`.
pub(super) fn ray_data_mismatch(what: &str) -> Diagnostic {
    RAY_DATA_MISMATCH.says(format!(
        "no stage of this pipeline passes a {what} of this type"
    ))
}

pub(super) fn specialization_conflict(id: u32) -> Diagnostic {
    SPECIALIZATION_CONFLICT
        .says(format!("specialization id {id} means two things"))
        .help("give each constant an id of its own, or declare it alike in both stages")
}

/// `place` is such as `binding 1 of set 0`.
pub(super) fn binding_conflict(place: &str, may_be_registers: bool) -> Diagnostic {
    let problem = BINDING_CONFLICT.says(format!("{place} means two things"));
    match may_be_registers {
        true => problem.help(
            "registers such as `b0` and `t0` share a binding; number them apart, \
             or move one letter with the option `shift(t = 100)`",
        ),
        false => problem,
    }
}

pub(super) fn block_mismatch(place: &str) -> Diagnostic {
    BLOCK_MISMATCH.says(format!("the stages disagree on the members of {place}"))
}
