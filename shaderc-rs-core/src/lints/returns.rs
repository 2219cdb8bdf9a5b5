//! A path that leaves a GLSL function without its result. In HLSL that is an error.

use super::{Linter, messages};
use crate::options::Language;
use crate::source::Span;
use crate::tree::Type;

pub(super) fn check(linter: &mut Linter<'_>) {
    let module = linter.module;
    if module.language != Language::Glsl || !linter.wants(messages::PATH_WITHOUT_RETURN) {
        return;
    }
    for function in module.functions.as_slice() {
        if let Some(body) = function.body
            && function.result != Type::Void
            && module.can_reach_end(body)
        {
            let last = module.stmts[body].last().map_or(Span::NONE, |it| it.span);
            let last = Span::new(last.end.saturating_sub(1), last.end);
            let name = linter.names.text(function.name);
            linter.report(messages::path_without_return(name, function.span, last));
        }
    }
}
