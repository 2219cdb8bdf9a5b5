//! Checks that stages make a pipeline.

use super::{Reflected, between, messages, rays, specializations, varyings};
use crate::diagnostic::Message;
use crate::options::{Options, Stage};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Family {
    Vertices,
    Meshes,
    /// Goes with either of those.
    Fragments,
    Compute,
    Rays,
}

fn family(stage: Stage) -> Family {
    match stage {
        Stage::Vertex | Stage::TessControl | Stage::TessEvaluation | Stage::Geometry => {
            Family::Vertices
        }
        Stage::Task | Stage::Mesh => Family::Meshes,
        Stage::Fragment => Family::Fragments,
        Stage::Compute => Family::Compute,
        _ => Family::Rays,
    }
}

/// Sorts graphics stages as they run. The others keep their order.
pub(crate) fn position(stage: Stage) -> u32 {
    match family(stage) {
        Family::Vertices | Family::Meshes => stage as u32,
        _ => u32::MAX,
    }
}

/// `stages` are sorted by [`position`].
pub(crate) fn check_stages(stages: &[Reflected], options: &Options) -> Vec<Message> {
    let mut problems: Vec<_> = stages.array_windows().filter_map(misfit).collect();
    if problems.is_empty() {
        problems.extend(stages.iter().filter_map(|stage| lacking(stage, stages)));
    }
    if problems.is_empty() {
        problems.extend(
            stages
                .array_windows()
                .flat_map(|pair| varyings::check(pair, options)),
        );
        problems.extend(rays::check(stages, options));
        problems.extend(specializations::check(stages, options));
    }
    problems
}

fn misfit([first, second]: &[Reflected; 2]) -> Option<Message> {
    let stages = [first, second].map(|stage| stage.interface.stage);
    match stages.map(family) {
        [Family::Rays, Family::Rays] => return None,
        _ if stages[0] == stages[1] => {}
        [Family::Vertices, Family::Vertices | Family::Fragments]
        | [Family::Meshes, Family::Meshes | Family::Fragments] => return None,
        _ => {}
    }
    let problem = messages::stages_do_not_fit(stages[0], stages[1]);
    let [here, there] = [second, first].map(|it| it.mark(it.entry_span(), "the entry point"));
    Some(between(problem, here, there))
}

fn lacking(stage: &Reflected, all: &[Reflected]) -> Option<Message> {
    let has = |wanted| all.iter().any(|other| other.interface.stage == wanted);
    let needed: &[Stage] = match stage.interface.stage {
        Stage::TessControl => &[Stage::Vertex, Stage::TessEvaluation],
        Stage::TessEvaluation => &[Stage::TessControl],
        Stage::Geometry => &[Stage::Vertex],
        Stage::Task => &[Stage::Mesh],
        Stage::Fragment if all.len() == 1 => &[Stage::Vertex],
        _ => &[],
    };
    let missing = needed.iter().find(|&&wanted| !has(wanted))?;
    let problem = messages::missing_stage(*missing);
    let label = format!("the {} shader needs one", stage.interface.stage.prose());
    Some(stage.render(&problem.label(stage.entry_span(), label)))
}
