//! GLSL's built-in functions (GLSL 4.60, chapter 8), and those of the extensions.

mod atomics;
mod bits;
mod cooperative;
mod cooperative_vectors;
mod counters;
mod hit_objects;
mod image_processing;
mod image_rules;
mod images;
mod math;
mod ordering;
mod rays;
mod small_floats;
mod stages;
mod subgroups;
mod tensor_layouts;
mod tensor_resources;
#[cfg(feature = "editor")]
pub(super) mod vocabulary;

pub(super) use tensor_layouts::takes_function;

use crate::check::builtin::pattern::Passing;
use crate::check::builtin::{
    self, Call, Operation, Overload, Row, Rules, Scalars, Signature, Table,
};
use crate::check::glsl::dialect::gate::DOUBLES;
use crate::check::glsl::{Checker, Gate};
use crate::check::overload::{Choice, Cost, Ranking};
use crate::options::{Stage, Stages};
use crate::source::{Span, Symbol};
use crate::syntax::Name;
use crate::tree::{ExprId, Few, Scalar, Shape, Type};

static FUNCTIONS: Table<Needs> = Table::new(&[
    math::SECTIONS,
    bits::SECTIONS,
    images::SECTIONS,
    atomics::SECTIONS,
    counters::SECTIONS,
    stages::SECTIONS,
    subgroups::SECTIONS,
    rays::SECTIONS,
    hit_objects::SECTIONS,
    cooperative::SECTIONS,
    tensor_layouts::SECTIONS,
    small_floats::SECTIONS,
    tensor_resources::SECTIONS,
    image_processing::SECTIONS,
    cooperative_vectors::SECTIONS,
]);

/// What a shader must have to call a function.
struct Needs {
    gate: Gate,
    stages: Stages,
    /// Reports what the signature is too coarse to rule out.
    rule: Option<fn(&mut Checker, &Site)>,
}

/// A call whose overload is chosen, with its arguments as they were given.
struct Site<'s> {
    overload: Overload,
    arguments: &'s [ExprId],
    span: Span,
}

impl Site<'_> {
    fn name(&self) -> &'static str {
        self.overload.row.name
    }
}

type Section = builtin::Section<Needs>;

const fn section(gate: Gate, rows: &'static [Row]) -> Section {
    let needs = Needs {
        gate,
        stages: Stages::ALL,
        rule: None,
    };
    Section { needs, rows }
}

impl Section {
    const fn within(mut self, stages: Stages) -> Self {
        self.needs.stages = stages;
        self
    }

    const fn ruled_by(mut self, rule: fn(&mut Checker, &Site)) -> Self {
        self.needs.rule = Some(rule);
        self
    }
}

/// For suggesting a near miss.
pub(super) fn names() -> impl Iterator<Item = &'static str> {
    FUNCTIONS.rows().map(|row| row.name)
}

impl Checker<'_> {
    /// `None` if no built-in function has this name.
    pub(super) fn built_in_call(
        &mut self,
        name: Name,
        arguments: &[ExprId],
        span: Span,
    ) -> Option<ExprId> {
        let open = self.available(self.cx.text(name.symbol));
        let (overload, needs) = match builtin::resolve(self, &open, arguments) {
            Some(found) => found,
            None => {
                // One that the shader lacks still gives the better message.
                let all = FUNCTIONS.find(self.cx.text(name.symbol));
                let first = all.first()?;
                match builtin::resolve(self, &all, arguments) {
                    Some(found) => found,
                    None if open.is_empty()
                        && !self.is_met(first.needs, first.row.name, name.span) =>
                    {
                        return Some(self.cx.module.error(span));
                    }
                    None => return Some(builtin::no_overload(self, &open, arguments, 0, span)),
                }
            }
        };
        if !self.is_met(needs, overload.row.name, name.span) {
            return Some(self.cx.module.error(span));
        }
        if let shape @ Shape::Long { .. } = overload.binding.shape
            && !self.takes_long(overload.row.name, shape)
        {
            let ty = self.type_name(Type::Numeric(overload.binding.scalar, shape));
            return Some(self.cx.fail(builtin::messages::needs(
                overload.row.name,
                &format!("another type than `{ty}`"),
                span,
            )));
        }
        if needs.rule.is_none() {
            self.require_arithmetic(overload.binding.scalar, span);
        }
        if !matches!(
            self.stage(),
            Stage::Vertex | Stage::Fragment | Stage::Compute
        ) || self.permissions.are_limited
        {
            self.check_access(overload, arguments);
        }
        if let Some(rule) = needs.rule {
            rule(
                self,
                &Site {
                    overload,
                    arguments,
                    span,
                },
            );
        }
        Some(match Call::new(self, overload, arguments, span) {
            Some(call) => call.build(),
            None => self.cx.module.error(span),
        })
    }

    /// Whether the shader has a built-in function that takes the arguments as they are.
    pub(super) fn built_in_fits_exactly(&mut self, name: Symbol, arguments: &[ExprId]) -> bool {
        let open = self.available(self.cx.text(name));
        !open.is_empty()
            && builtin::resolve(self, &open, arguments)
                .is_some_and(|(overload, _)| overload.is_exact)
    }

    /// Whether the arguments may be read and written as the function does.
    fn check_access(&mut self, overload: Overload, arguments: &[ExprId]) {
        let is_atomic = matches!(overload.row.operation, Operation::Atomic(_));
        for (parameter, &argument) in overload.parameters().zip(arguments) {
            match parameter.passing {
                Passing::Out => _ = self.note_write(argument),
                Passing::Place if is_atomic => {
                    self.note_write(argument);
                    self.note_read(argument);
                }
                Passing::Place => {}
                _ => self.tolerate_read(argument),
            }
        }
    }

    /// The rows of this name that the shader has.
    fn available(&self, name: &str) -> Few<builtin::Entry<Needs>> {
        let is_met =
            |needs: &Needs| needs.stages.contains(self.stage()) && self.is_open(needs.gate);
        FUNCTIONS.find_where(name, is_met)
    }

    /// If not, an error says what is lacking.
    fn is_met(&mut self, needs: &Needs, name: &str, span: Span) -> bool {
        self.require_stage(needs.stages, name, span) && self.require(needs.gate, name, span)
    }
}

impl<'a> Rules<'a> for Checker<'a> {
    fn passing_cost(&self, from: Type, to: Type) -> Option<Cost> {
        self.cost(from, to)
    }

    fn generic_shape(
        &self,
        signature: &Signature,
        so_far: Option<Shape>,
        next: Shape,
    ) -> Option<Shape> {
        (signature.shapes.contains(next) && so_far.is_none_or(|shape| shape == next))
            .then_some(next)
    }

    fn generic_scalars(&self, signature: &Signature, found: Scalars) -> Scalars {
        let mut scalars = found.and(Scalars::WORDS).and(Scalars::FLOAT);
        if self.is_open(DOUBLES) {
            scalars = scalars.with(Scalar::F64);
        }
        scalars.among(signature.scalars)
    }

    fn best(&self, ranking: &Ranking) -> Choice {
        ranking.best_on_every_argument()
    }
}

/// Whether the shader has a built-in function of this name.
pub(super) fn exists(checker: &Checker, name: Symbol) -> bool {
    !checker.available(checker.cx.text(name)).is_empty()
}
