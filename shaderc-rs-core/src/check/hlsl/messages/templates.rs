//! Messages about templates.

use super::{counted, error};
use crate::diagnostic::Diagnostic;
use crate::source::Span;

pub(crate) fn template_arity(
    name: &str,
    least: usize,
    most: usize,
    found: usize,
    span: Span,
) -> Diagnostic {
    Diagnostic::error(format!(
        "`{name}` takes {}",
        counted(least, most, "template argument")
    ))
    .label(span, format!("this has {found}"))
}

pub(crate) fn wrong_argument(wanted: &str, found: &str, span: Span) -> Diagnostic {
    error(format!("this template needs {wanted}, not `{found}`"), span)
}

pub(crate) fn bad_template(span: Span) -> Diagnostic {
    error(
        "a template must declare one function, struct, alias or variable",
        span,
    )
}

/// Why a function template has no instance for a call.
pub(crate) enum Unfit {
    /// This parameter would be both of these types.
    Clash(String, [String; 2]),
    /// Nothing tells what this parameter is.
    Open(String),
    Signature,
}

pub(crate) fn with_unfit_templates(problem: Diagnostic, templates: &[(Span, Unfit)]) -> Diagnostic {
    templates
        .iter()
        .take(4)
        .fold(problem, |problem, (span, unfit)| {
            problem.label(
                *span,
                match unfit {
                    Unfit::Clash(name, [one, other]) => {
                        format!("`{name}` cannot be both `{one}` and `{other}`")
                    }
                    Unfit::Open(name) => format!("no argument tells what `{name}` is"),
                    Unfit::Signature => "no arguments make this template fit".to_owned(),
                },
            )
        })
}

pub(crate) fn instance_label(name: &str) -> String {
    format!("in `{name}`, which is needed here")
}

pub(crate) fn nothing_to_specialize(name: &str, span: Span) -> Diagnostic {
    error(format!("no template of `{name}` has this signature"), span)
}

pub(crate) fn late_specialization(name: &str, span: Span) -> Diagnostic {
    error(
        format!("`{name}` is already used or defined with these arguments"),
        span,
    )
    .help("put the specialization before the first call")
}

pub(crate) fn ambiguous_specializations(span: Span, [first, second]: [Span; 2]) -> Diagnostic {
    error("two specializations fit equally well", span)
        .label(first, "this one")
        .label(second, "and this one")
}

pub(crate) fn instances_too_deep(span: Span) -> Diagnostic {
    error("templates are nested too deeply", span)
        .help("a recursive template needs a specialization that ends it")
}

pub(crate) fn too_many_instances(span: Span) -> Diagnostic {
    error("the templates of this shader take too much work", span)
        .help("a recursive template needs a specialization that ends it")
}
