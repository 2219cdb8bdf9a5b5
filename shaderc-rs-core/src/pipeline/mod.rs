//! Checks stages against each other, and merges what they need of the application.

mod bindings;
mod blocks;
mod demands;
mod heaps;
pub(crate) mod messages;
mod rays;
mod specializations;
mod stages;
mod varyings;

pub(crate) use bindings::{Binding, MUTABLE, PipelineLayout, View};
pub(crate) use demands::Demands;
pub(crate) use heaps::common_heap_bindings;
pub(crate) use stages::{check_stages, position};

use crate::diagnostic::{Diagnostic, Message};
use crate::options::Options;
use crate::reflect::Interface;
use crate::shader::Shader;
use crate::source::Span;

/// A stage with its interface.
pub(crate) struct Reflected {
    pub(crate) shader: Shader,
    pub(crate) interface: Interface,
}

impl Reflected {
    pub(crate) fn new(shader: Shader) -> Self {
        let interface = shader.interface();
        Self { shader, interface }
    }

    pub(crate) fn render(&self, problem: &Diagnostic) -> Message {
        problem.render(&self.shader.linked.sources)
    }

    /// A remark on a place in this stage.
    pub(crate) fn mark(&self, span: Span, remark: impl std::fmt::Display) -> Mark<'_> {
        let stage = self.interface.stage.prose();
        Mark {
            stage: self,
            span,
            label: format!("in the {stage} shader, {remark}"),
        }
    }

    /// Where the entry point is declared.
    pub(crate) fn entry_span(&self) -> Span {
        let module = &self.shader.linked.module;
        (module.entry).map_or(Span::NONE, |entry| module.functions[entry].span)
    }
}

pub(crate) struct Mark<'a> {
    stage: &'a Reflected,
    span: Span,
    label: String,
}

/// A message that shows a place in each of two stages.
pub(crate) fn between(problem: Diagnostic, here: Mark, there: Mark) -> Message {
    let sources = [&here, &there].map(|mark| &mark.stage.shader.linked.sources);
    let problem = problem.label(here.span, here.label);
    problem
        .label(there.span, there.label)
        .render_across(&sources)
}

/// The same for a lint, unless the options or a pragma around `here` allow it.
fn lint_between(
    problem: Diagnostic,
    here: Mark,
    there: Mark,
    options: &Options,
) -> Option<Message> {
    let linked = &here.stage.shader.linked;
    let problem = problem.judged(here.span, &linked.stretches, options, &linked.sources)?;
    Some(between(problem, here, there))
}
