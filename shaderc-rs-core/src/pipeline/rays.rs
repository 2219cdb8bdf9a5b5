//! Checks that what a ray-tracing stage takes from others is something that one of them passes.
//!
//! Which shader meets which is settled by the binding table at run time, so any partner will do.

use ::spirv::StorageClass;

use super::{Mark, Reflected, lint_between, messages};
use crate::diagnostic::Message;
use crate::options::{Options, Stage};
use crate::reflect::{Scalar, scalar};
use crate::source::Span;
use crate::tree::{Module, Storage, Type};
use crate::uses::How;

/// Larger values are compared only so far.
const MOST_NUMBERS: usize = 1024;

#[derive(Clone, Copy, PartialEq)]
enum Channel {
    Payload,
    Callable,
    Attributes,
}

/// One end of a channel.
struct End<'a> {
    stage: &'a Reflected,
    channel: Channel,
    is_taken: bool,
    /// Structs, arrays and vectors do not matter, only the numbers in them.
    numbers: Vec<Scalar>,
    span: Span,
}

pub(super) fn check(stages: &[Reflected], options: &Options) -> Vec<Message> {
    let ends: Vec<_> = stages.iter().flat_map(ends).collect();
    let problem = |taken: &End| {
        let passed = ends
            .iter()
            .filter(|it| it.channel == taken.channel && !it.is_taken);
        if taken.is_of_triangles() || passed.clone().any(|it| it.numbers == taken.numbers) {
            return None;
        }
        // With none at all, they are in another library of pipelines.
        let nearest = passed.min_by_key(|it| it.numbers.len().abs_diff(taken.numbers.len()))?;
        let problem = messages::ray_data_mismatch(match taken.channel {
            Channel::Payload => "ray payload",
            Channel::Callable => "callable's parameter",
            Channel::Attributes => "hit attribute",
        });
        lint_between(problem, taken.mark(), nearest.mark(), options)
    };
    ends.iter()
        .filter(|it| it.is_taken)
        .filter_map(problem)
        .collect()
}

impl End<'_> {
    fn is_of_triangles(&self) -> bool {
        self.channel == Channel::Attributes && self.numbers == [Scalar::Float(32); 2]
    }

    fn mark(&self) -> Mark<'_> {
        let runs = self
            .numbers
            .chunk_by(Scalar::eq)
            .map(|run| match run.len() {
                1 => run[0].to_string(),
                count => format!("{}x{count}", run[0]),
            });
        let remark = format!("`{}`", runs.collect::<Vec<_>>().join(", "));
        self.stage.mark(self.span, remark)
    }
}

fn ends(stage: &Reflected) -> impl Iterator<Item = End<'_>> {
    let linked = &stage.shader.linked;
    let variables = linked.module.variables.as_slice().iter().zip(&linked.uses);
    let used = variables.filter(|(_, how)| how.has(How::MENTIONED));
    used.filter_map(move |(variable, _)| {
        let Storage::Global(class) = variable.storage else {
            return None;
        };
        let (channel, is_taken) = match class {
            StorageClass::RayPayloadKHR => (Channel::Payload, false),
            StorageClass::IncomingRayPayloadKHR => (Channel::Payload, true),
            StorageClass::CallableDataKHR => (Channel::Callable, false),
            StorageClass::IncomingCallableDataKHR => (Channel::Callable, true),
            StorageClass::HitAttributeKHR => (
                Channel::Attributes,
                stage.interface.stage != Stage::Intersection,
            ),
            _ => return None,
        };
        Some(End {
            stage,
            channel,
            is_taken,
            numbers: numbers(&linked.module, variable.ty),
            span: variable.span,
        })
    })
}

fn numbers(module: &Module, ty: Type) -> Vec<Scalar> {
    let (mut numbers, mut pending) = (Vec::new(), vec![ty]);
    for _ in 0..MOST_NUMBERS {
        match pending.pop() {
            Some(Type::Numeric(it, shape)) => numbers.extend(vec![scalar(it); shape.components()]),
            Some(Type::Struct(id)) => {
                pending.extend(
                    module.types.structs[id]
                        .members
                        .iter()
                        .rev()
                        .map(|it| it.ty),
                );
            }
            Some(Type::Array(id)) => {
                let array = module.types.arrays[id];
                let length = array.length.default().unwrap_or(0) as usize;
                pending.extend(vec![array.element; length.min(MOST_NUMBERS)]);
            }
            Some(_) => numbers.push(Scalar::Uint(64)),
            None => break,
        }
    }
    numbers
}
