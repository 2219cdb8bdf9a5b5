//! Checks that stages make a pipeline, and that each one's inputs are the last one's outputs.

use super::{Mark, Reflected, between};
use crate::diagnostic::{Diagnostic, Message};
use crate::options::{Stage, Target};
use crate::reflect::{DataType, Interpolation, Port, Scalar};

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
pub(crate) fn check_stages(stages: &[Reflected], target: Target) -> Vec<Message> {
    let mut problems: Vec<_> = stages.array_windows().filter_map(misfit).collect();
    if problems.is_empty() {
        problems.extend(stages.iter().filter_map(|stage| lacking(stage, stages)));
    }
    if problems.is_empty() {
        for [producer, consumer] in stages.array_windows() {
            let joint = Joint {
                producer,
                consumer,
                target,
            };
            let inputs = consumer.interface.inputs.iter();
            problems.extend(inputs.filter_map(|input| joint.check(input)));
        }
    }
    problems
}

fn misfit([first, second]: &[Reflected; 2]) -> Option<Message> {
    let stages = [first, second].map(|stage| stage.interface.stage);
    let [one, other] = stages.map(Stage::prose);
    let title = match stages.map(family) {
        [Family::Rays, Family::Rays] => return None,
        _ if one == other => format!("this pipeline has two {one} shaders"),
        [Family::Vertices, Family::Vertices | Family::Fragments]
        | [Family::Meshes, Family::Meshes | Family::Fragments] => return None,
        _ => format!("{one} and {other} shaders cannot be in one pipeline"),
    };
    let [here, there] = [second, first].map(|it| it.mark(it.entry_span(), "the entry point"));
    Some(between(Diagnostic::error(title), here, there))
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
    let missing = needed.iter().find(|&&wanted| !has(wanted))?.prose();
    let problem = Diagnostic::error(format!("this pipeline has no {missing} shader"));
    let label = format!("the {} shader needs one", stage.interface.stage.prose());
    Some(stage.render(&problem.label(stage.entry_span(), label)))
}

/// Where one stage feeds the next.
struct Joint<'a> {
    producer: &'a Reflected,
    consumer: &'a Reflected,
    target: Target,
}

impl Joint<'_> {
    fn check(&self, input: &Port) -> Option<Message> {
        let outputs = &self.producer.interface.outputs;
        let (name, location) = (&input.name, input.location);
        let start = |port: &Port| (port.location, port.component);
        let aligned = outputs.iter().find(|output| start(output) == start(input));
        let namesake = outputs.iter().find(|output| is_namesake(output, input));
        let overlapping = outputs.iter().rfind(|output| {
            (output.location..output.location + output.ty.locations()).contains(&location)
        });

        let (title, output) = match (aligned, namesake, overlapping) {
            (Some(output), Some(namesake), _)
                if input.semantic.is_some() && !is_namesake(output, input) =>
            {
                let title = format!("`{name}` is read from one location and written to another");
                (title, Some(namesake))
            }
            (Some(output), ..) if !self.types_meet(&output.ty, &input.ty) => {
                let title = format!("location {location} is written and read as different types");
                (title, Some(output))
            }
            (Some(output), ..) if output.is_patch != input.is_patch => {
                let title = format!("location {location} is `patch` on one side only");
                (title, Some(output))
            }
            (Some(output), ..)
                if self.target == Target::Wgpu && interpolation(output) != interpolation(input) =>
            {
                let title = format!(
                    "wgpu needs both sides of location {location} to be interpolated alike"
                );
                (title, Some(output))
            }
            (Some(_), ..) => return None,
            (None, _, Some(output)) => {
                let title = format!("the components of location {location} do not meet");
                (title, Some(output))
            }
            (None, namesake, None) => {
                let title = format!("no output feeds the input `{name}` at location {location}");
                (title, namesake)
            }
        };
        let there = match output {
            Some(output) => mark(self.producer, output),
            None => self
                .producer
                .mark(self.producer.entry_span(), self.written()),
        };
        let here = mark(self.consumer, input);
        Some(between(Diagnostic::error(title), here, there))
    }

    fn types_meet(&self, output: &DataType, input: &DataType) -> bool {
        let may_narrow = self.target >= Target::Vulkan1_3;
        match (output, input) {
            (DataType::Vector(given, most), DataType::Vector(taken, length)) if may_narrow => {
                given == taken && length <= most
            }
            (DataType::Vector(given, _), DataType::Scalar(taken)) => may_narrow && given == taken,
            _ => output.shape(&[]) == input.shape(&[]),
        }
    }

    fn written(&self) -> String {
        let outputs = self.producer.interface.outputs.iter();
        let mut locations: Vec<_> = outputs.map(|port| port.location.to_string()).collect();
        locations.dedup();
        match locations.as_slice() {
            [] => "no location is written".to_owned(),
            all => format!("the outputs are at {}", all.join(", ")),
        }
    }
}

/// As the wgpu target writes it.
fn interpolation(port: &Port) -> &[Interpolation] {
    let mut ty = &port.ty;
    while let DataType::Array { element, .. } = ty {
        ty = element;
    }
    match ty {
        DataType::Scalar(scalar) | DataType::Vector(scalar, _)
            if !matches!(scalar, Scalar::Float(_)) =>
        {
            &[Interpolation::Flat]
        }
        _ if port.interpolation.contains(&Interpolation::Flat) => &[Interpolation::Flat],
        _ => &port.interpolation,
    }
}

/// Whether the author surely meant the two to meet.
fn is_namesake(output: &Port, input: &Port) -> bool {
    let semantic = |port: &Port| Some(port.semantic.as_ref()?.to_ascii_uppercase());
    output.name.rsplit('.').next() == input.name.rsplit('.').next()
        && semantic(output) == semantic(input)
}

fn mark<'a>(stage: &'a Reflected, port: &Port) -> Mark<'a> {
    let mut remark = format!("`{}` at location {}", port.ty.describe(&[]), port.location);
    for qualifier in port.interpolation.iter().rev() {
        remark = format!("{} {remark}", qualifier.name());
    }
    if port.component > 0 {
        remark += &format!(", component {}", port.component);
    }
    stage.mark(port.span, remark)
}
