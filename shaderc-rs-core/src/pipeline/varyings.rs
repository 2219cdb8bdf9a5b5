//! Checks that each stage's inputs are the last one's outputs.

use super::{Mark, Reflected, between, lint_between, messages};
use crate::diagnostic::Message;
use crate::options::{Options, Target};
use crate::reflect::{DataType, Interpolation, Port, Scalar};

pub(super) fn check([producer, consumer]: &[Reflected; 2], options: &Options) -> Vec<Message> {
    let joint = Joint {
        producer,
        consumer,
        options,
    };
    let inputs = consumer.interface.inputs.iter();
    inputs.filter_map(|input| joint.check(input)).collect()
}

/// Where one stage feeds the next.
struct Joint<'a> {
    producer: &'a Reflected,
    consumer: &'a Reflected,
    options: &'a Options,
}

impl Joint<'_> {
    fn check(&self, input: &Port) -> Option<Message> {
        let outputs = &self.producer.interface.outputs;
        let start = |port: &Port| (port.location, port.component);
        let Some(output) = outputs.iter().find(|output| start(output) == start(input)) else {
            return Some(self.unfed(input));
        };
        let lint = |problem, output| {
            let (here, there) = (mark(self.consumer, input), mark(self.producer, output));
            lint_between(problem, here, there, self.options)
        };
        if let Some(meant) = meant_output(outputs, input, output)
            && let Some(swapped) = lint(messages::swapped_varying(&input.name, &output.name), meant)
        {
            return Some(swapped);
        }
        let is_wgpu = self.options.target == Target::Wgpu;
        let problem = if !self.types_meet(&output.ty, &input.ty) {
            messages::different_types(input.location)
        } else if output.is_patch != input.is_patch {
            messages::patch_on_one_side(input.location)
        } else if is_wgpu && interpolation(output) != interpolation(input) {
            messages::different_interpolation(input.location)
        } else if input.is_used && !output.is_used {
            return lint(messages::unwritten_varying(&input.name), output);
        } else {
            return None;
        };
        Some(between(
            problem,
            mark(self.consumer, input),
            mark(self.producer, output),
        ))
    }

    /// No output starts where `input` does.
    fn unfed(&self, input: &Port) -> Message {
        let (outputs, location) = (&self.producer.interface.outputs, input.location);
        let overlapping = outputs.iter().rfind(|output| {
            (output.location..output.location + output.locations).contains(&location)
        });
        let problem = match overlapping {
            Some(_) => messages::different_components(location),
            None => messages::unfed_input(&input.name, location),
        };
        let namesake = outputs.iter().find(|output| stem(output) == stem(input));
        let there = match overlapping.or(namesake) {
            Some(output) => mark(self.producer, output),
            None => self
                .producer
                .mark(self.producer.entry_span(), self.written()),
        };
        between(problem, mark(self.consumer, input), there)
    }

    fn types_meet(&self, output: &DataType, input: &DataType) -> bool {
        let may_narrow = self.options.target >= Target::Vulkan1_3;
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

/// The output that the author meant for `input`, if that is not the one it is `fed_by`.
fn meant_output<'a>(outputs: &'a [Port], input: &Port, fed_by: &Port) -> Option<&'a Port> {
    let has_name = |output: &&Port| stem(output) == stem(input);
    let has_semantic =
        |output: &&Port| input.semantic.is_some() && semantic(output) == semantic(input);
    if has_name(&fed_by) || has_semantic(&fed_by) {
        return None;
    }
    outputs
        .iter()
        .find(has_semantic)
        .or_else(|| outputs.iter().find(has_name))
}

/// In one spelling: `texcoord` is `TEXCOORD0`.
fn semantic(port: &Port) -> Option<String> {
    let semantic = port.semantic.as_ref()?.to_ascii_uppercase();
    let has_index = semantic.ends_with(|last: char| last.is_ascii_digit());
    Some(if has_index { semantic } else { semantic + "0" })
}

/// The name less what tells the side: `uv` for `outUV`, `in_uv` and `input.uv`.
fn stem(port: &Port) -> String {
    const SIDES: [&str; 9] = ["in", "out", "i", "o", "v", "vs", "f", "fs", "frag"];
    let name = port.name.rsplit('.').next().unwrap_or_default();
    let starts_word =
        |rest: &&str| rest.starts_with(|first: char| first == '_' || first.is_uppercase());
    let rest = SIDES
        .iter()
        .find_map(|side| name.strip_prefix(side).filter(starts_word));
    rest.unwrap_or(name).replace('_', "").to_lowercase()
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
