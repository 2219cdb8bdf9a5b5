//! What the syntax alone tells of entry points.

use crate::check::Context;
use crate::check::hlsl::messages;
use crate::diagnostic::Diagnostic;
use crate::options::{Options, Stage};
use crate::source::{Names, Span};
use crate::syntax::hlsl::{DeclarationKind, Function};
use crate::syntax::{Attribute, ExprKind, Item, Syntax};

/// The functions at the top of the file, each with what its `[shader("...")]` says.
fn top_functions<'s>(
    syntax: &'s Syntax,
    names: &'s Names,
) -> impl Iterator<Item = (&'s Function, Option<(Stage, Span)>)> {
    syntax.items.iter().filter_map(move |item| {
        let &Item::Declaration(id) = item else {
            return None;
        };
        let DeclarationKind::Function(function) = &syntax.hlsl(id).kind else {
            return None;
        };
        let attributes = &syntax[syntax.hlsl(id).attributes];
        Some((
            function,
            attributes
                .iter()
                .find_map(|attribute| stage_of(attribute, syntax, names)),
        ))
    })
}

pub(super) fn stage_of(
    attribute: &Attribute,
    syntax: &Syntax,
    names: &Names,
) -> Option<(Stage, Span)> {
    match syntax[*syntax[attribute.arguments].first()?].kind {
        ExprKind::String(stage)
            if names
                .text(attribute.name.symbol)
                .eq_ignore_ascii_case("shader") =>
        {
            Some((Stage::from_name(names.text(stage))?, attribute.span))
        }
        _ => None,
    }
}

pub(crate) fn stated_stage(syntax: &Syntax, options: &Options, names: &Names) -> Option<Stage> {
    let mut entries = top_functions(syntax, names)
        .filter(|(function, _)| names.text(function.name.symbol) == options.entry_name());
    entries.find_map(|(_, stated)| Some(stated?.0))
}

/// Suggests the functions that may have been meant.
pub(super) fn no_entry(cx: &Context) -> Diagnostic {
    let functions: Vec<_> = top_functions(cx.syntax, cx.names)
        .filter(|(function, _)| function.body.is_some())
        .collect();
    let is_likely = |(function, stage): &&(&Function, Option<_>)| {
        stage.is_some() || !function.annotations.is_empty()
    };
    let name = |(function, _): &(&Function, _)| cx.text(function.name.symbol);
    let likely: Vec<_> = functions.iter().filter(is_likely).map(name).collect();
    let all: Vec<_> = functions.iter().map(name).collect();
    let span = functions.last().map(|(function, _)| function.name.span);
    messages::no_entry(cx.options.entry_name(), &likely, &all, span)
}
