//! What the syntax alone tells of entry points.

use crate::check::Context;
use crate::check::hlsl::messages;
use crate::diagnostic::Diagnostic;
use crate::options::{Options, Stage};
use crate::source::Names;
use crate::syntax::hlsl::{DeclarationKind, Function};
use crate::syntax::{Attribute, DeclarationId, ExprKind, Item, Syntax};

/// A declaration of a function that is no member and no template.
struct Candidate<'s> {
    /// With its namespace.
    name: String,
    function: &'s Function,
    /// What its `[shader("...")]` says.
    stage: Option<Result<Stage, Diagnostic>>,
}

fn candidates<'s>(syntax: &'s Syntax, names: &Names) -> Vec<Candidate<'s>> {
    let mut found = Vec::new();
    for item in &syntax.items {
        if let Item::Declaration(id) = *item {
            add_candidates(id, "", syntax, names, &mut found);
        }
    }
    found
}

fn add_candidates<'s>(
    id: DeclarationId,
    prefix: &str,
    syntax: &'s Syntax,
    names: &Names,
    found: &mut Vec<Candidate<'s>>,
) {
    let declaration = syntax.hlsl(id);
    match &declaration.kind {
        DeclarationKind::Function(function) => {
            let mut attributes = syntax[declaration.attributes].iter();
            found.push(Candidate {
                name: [prefix, names.text(function.name.symbol)].concat(),
                function,
                stage: attributes.find_map(|attribute| stage_of(attribute, syntax, names)),
            });
        }
        DeclarationKind::Namespace { name, members } => {
            let prefix = [prefix, names.text(name.symbol), "::"].concat();
            for &member in &syntax[*members] {
                add_candidates(member, &prefix, syntax, names, found);
            }
        }
        _ => {}
    }
}

/// `None` for any other attribute than `[shader("...")]`.
pub(super) fn stage_of(
    attribute: &Attribute,
    syntax: &Syntax,
    names: &Names,
) -> Option<Result<Stage, Diagnostic>> {
    let is_it = names
        .text(attribute.name.symbol)
        .eq_ignore_ascii_case("shader");
    let argument = &syntax[*syntax[attribute.arguments].first().filter(|_| is_it)?];
    let ExprKind::String(stage) = argument.kind else {
        return None;
    };
    let stage = names.text(stage);
    Some(Stage::from_name(stage).ok_or_else(|| messages::not_a_stage(stage, argument.span)))
}

/// The stage that the entry function states.
pub(crate) fn stated_stage(
    syntax: &Syntax,
    options: &Options,
    names: &Names,
) -> Result<Stage, Diagnostic> {
    let mut all = candidates(syntax, names).into_iter();
    let stated = all.find_map(|it| it.stage.filter(|_| it.name == options.entry_name()));
    stated.unwrap_or_else(|| Err(messages::no_stage(options.entry_name())))
}

/// The functions that state a stage. If there are none, an error says so.
#[cfg(feature = "commands")]
pub(crate) fn entry_points(
    syntax: &Syntax,
    names: &Names,
    diagnostics: &mut crate::diagnostic::Diagnostics,
) -> Vec<(String, Stage)> {
    let mut found: Vec<(String, Stage)> = Vec::new();
    for Candidate { name, stage, .. } in candidates(syntax, names) {
        match stage {
            Some(Ok(stage)) if found.iter().all(|known| known.0 != name) => {
                found.push((name, stage))
            }
            Some(Err(problem)) => diagnostics.report(problem),
            _ => {}
        }
    }
    if found.is_empty() && !diagnostics.has_errors() {
        diagnostics.report(messages::empty_library());
    }
    found
}

/// Suggests the functions that may have been meant.
pub(super) fn no_entry(cx: &Context) -> Diagnostic {
    let mut defined = candidates(cx.syntax, cx.names);
    defined.retain(|it| it.function.body.is_some());
    let is_likely = |it: &&Candidate| it.stage.is_some() || !it.function.annotations.is_empty();
    let likely: Vec<_> = defined
        .iter()
        .filter(is_likely)
        .map(|it| it.name.as_str())
        .collect();
    let all: Vec<_> = defined.iter().map(|it| it.name.as_str()).collect();
    let span = defined.last().map(|it| it.function.name.span);
    messages::no_entry(cx.options.entry_name(), &likely, &all, span)
}
