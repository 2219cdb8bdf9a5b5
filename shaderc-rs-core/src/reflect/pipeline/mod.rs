//! Checks stages against each other, and merges what they need of the application.

mod bindings;
mod blocks;
mod demands;
mod stages;

pub(crate) use bindings::{Binding, PipelineLayout};
pub(crate) use demands::Demands;
pub(crate) use stages::{check_stages, position};

use super::Interface;
use crate::diagnostic::{Diagnostic, Message};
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
    fn mark(&self, span: Span, remark: impl std::fmt::Display) -> Mark<'_> {
        let stage = self.interface.stage.prose();
        Mark {
            stage: self,
            span,
            label: format!("in the {stage} shader, {remark}"),
        }
    }

    /// Where the entry point is declared.
    fn entry_span(&self) -> Span {
        let module = &self.shader.linked.module;
        (module.entry).map_or(Span::NONE, |entry| module.functions[entry].span)
    }
}

struct Mark<'a> {
    stage: &'a Reflected,
    span: Span,
    label: String,
}

/// A message that shows a place in each of two stages.
fn between(problem: Diagnostic, here: Mark, there: Mark) -> Message {
    let sources = [&here, &there].map(|mark| &mark.stage.shader.linked.sources);
    let problem = problem.label(here.span, here.label);
    problem
        .label(there.span, there.label)
        .render_across(&sources)
}
