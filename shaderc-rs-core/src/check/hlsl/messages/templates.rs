//! Messages about templates.

use super::counted;
use crate::diagnostic::{Diagnostic, codes};
use crate::source::Span;

codes! {
    TEMPLATE_ARGUMENT_COUNT: Error,
    BAD_TEMPLATE_ARGUMENT: Error,
    BAD_TEMPLATE: Error,
    NOTHING_TO_SPECIALIZE: Error,
    LATE_SPECIALIZATION: Error,
    PARTIAL_FUNCTION_SPECIALIZATION: Error,
    AMBIGUOUS_SPECIALIZATION: Error,
    TEMPLATES_TOO_DEEP: Error,
    TOO_MANY_INSTANCES: Error,
}

pub(crate) fn template_arity(
    name: &str,
    least: usize,
    most: usize,
    found: usize,
    span: Span,
) -> Diagnostic {
    TEMPLATE_ARGUMENT_COUNT
        .says(format!(
            "`{name}` takes {}",
            counted(least, most, "template argument")
        ))
        .label(span, format!("this has {found}"))
}

pub(crate) fn wrong_argument(wanted: &str, found: &str, span: Span) -> Diagnostic {
    BAD_TEMPLATE_ARGUMENT
        .says(format!("this template needs {wanted}, not `{found}`"))
        .at(span)
}

pub(crate) fn bad_template(span: Span) -> Diagnostic {
    BAD_TEMPLATE
        .says("a template must declare one function, struct, alias or variable")
        .at(span)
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
    NOTHING_TO_SPECIALIZE
        .says(format!("no template of `{name}` has this signature"))
        .at(span)
}

pub(crate) fn late_specialization(name: &str, span: Span) -> Diagnostic {
    LATE_SPECIALIZATION
        .says(format!("`{name}` is already used with these arguments"))
        .at(span)
        .help("put the specialization before the first use")
}

pub(crate) fn ambiguous_specializations(span: Span, [first, second]: [Span; 2]) -> Diagnostic {
    AMBIGUOUS_SPECIALIZATION
        .says("two specializations fit equally well")
        .at(span)
        .label(first, "this one")
        .label(second, "and this one")
}

pub(crate) fn instances_too_deep(span: Span) -> Diagnostic {
    TEMPLATES_TOO_DEEP
        .says("templates are nested too deeply")
        .at(span)
        .help("a recursive template needs a specialization that ends it")
}

pub(crate) fn too_many_instances(span: Span) -> Diagnostic {
    TOO_MANY_INSTANCES
        .says("the templates of this shader take too much work")
        .at(span)
        .help("a recursive template needs a specialization that ends it")
}

pub(crate) fn partial_function(span: Span) -> Diagnostic {
    PARTIAL_FUNCTION_SPECIALIZATION
        .says("a function template cannot be partially specialized")
        .at(span)
        .help("overload it, or make it a static method of a struct template")
}
