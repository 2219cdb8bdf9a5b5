//! The grammar of a call.

use proc_macro::{Delimiter, Span, TokenStream, TokenTree};
use shaderc_rs_core::embed::{Form, Settings, Source, Unit, Value};

use crate::tokens::{Cursor, Mistake};

/// Which macro was called.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Include,
    Inline,
    Module,
    Pipeline,
}

pub(crate) struct Call {
    pub(crate) unit: Unit,
    /// The string of each source.
    pub(crate) spans: Vec<Span>,
}

/// Attributes, visibility, `mod` and a name, before `=`. `None` for the macros that are
/// expressions.
pub(crate) fn heading(kind: Kind, input: &mut Cursor) -> Result<Option<TokenStream>, Mistake> {
    if matches!(kind, Kind::Include | Kind::Inline) {
        return Ok(None);
    }
    let mistake = input.expected("a module, as in `pub mod name = ...`");
    let mut tokens = Vec::new();
    while !input.eat('=') {
        match input.next() {
            Some(token) => tokens.push(token),
            None => return Err(mistake),
        }
    }
    match &tokens[..] {
        [.., keyword, TokenTree::Ident(_)] if keyword.to_string() == "mod" => {
            Ok(Some(tokens.into_iter().collect()))
        }
        _ => Err(mistake),
    }
}

/// The sources, then the options.
pub(crate) fn call(kind: Kind, input: &mut Cursor) -> Result<Call, Mistake> {
    let (form, sources) = match kind {
        Kind::Include => (Form::Words, vec![file(input)?]),
        Kind::Inline => (Form::Words, vec![inline(input)?]),
        Kind::Module => (Form::Module, vec![file(input)?]),
        Kind::Pipeline => (Form::Pipeline, stages(input)?),
    };
    let refusal = (form == Form::Words).then_some("needs `shader_module!` or `shader_pipeline!`");
    let settings = options(input, refusal)?;
    let (sources, spans) = sources.into_iter().unzip();
    let unit = Unit {
        form,
        sources,
        settings,
    };
    Ok(Call { unit, spans })
}

fn file(input: &mut Cursor) -> Result<(Source, Span), Mistake> {
    let span = input.span();
    let expected = "the path of a shader as a string literal, which may start with `$OUT_DIR/`";
    let name = input.string().ok_or_else(|| input.expected(expected))?;
    Ok((Source::file(&name), span))
}

fn inline(input: &mut Cursor) -> Result<(Source, Span), Mistake> {
    let (span, mut source) = (input.span(), Source::file("<inline>"));
    let text = input.string();
    source.text =
        Some(text.ok_or_else(|| input.expected("the text of a shader as a string literal"))?);
    Ok((source, span))
}

/// `["a.vert", ("b.hlsl", stage = "frag")]`
fn stages(input: &mut Cursor) -> Result<Vec<(Source, Span)>, Mistake> {
    let mistake = input.expected(r#"a list of stages, as in `["mesh.vert", "mesh.frag"]`"#);
    let Some(mut list) = input
        .group(Delimiter::Bracket)
        .filter(|list| !list.is_empty())
    else {
        return Err(mistake);
    };
    list.list(|list| match list.group(Delimiter::Parenthesis) {
        Some(mut stage) => {
            let (mut source, span) = file(&mut stage)?;
            source.settings = options(
                &mut stage,
                Some("is for the whole pipeline, not for a stage"),
            )?;
            Ok((source, span))
        }
        None => file(list),
    })
}

/// `, name, name = value, name(entries)`. `refusal` tells why those for modules have no place here.
fn options(input: &mut Cursor, refusal: Option<&str>) -> Result<Settings, Mistake> {
    let mut settings = Settings::default();
    input.separator()?;
    input.list(|input| {
        let mut span = input.span();
        let name = input
            .name()
            .ok_or_else(|| input.expected("the name of an option"))?;
        let name = Settings::name(&name).map_err(|problem| Mistake::new(span, problem))?;
        if let Some(refusal) = refusal.filter(|_| Settings::is_for_modules(name)) {
            return Err(Mistake::new(span, format!("`{name}` {refusal}")));
        }
        let is_assigned = input.eat('=');
        if is_assigned {
            span = input.span();
        }
        let value = match input.group(Delimiter::Parenthesis) {
            Some(mut list) => entries(&mut list)?,
            None if is_assigned => value(input)?,
            None => Value::Flag(true),
        };
        settings
            .set(name, &value)
            .map_err(|problem| Mistake::new(span, problem))
    })?;
    Ok(settings)
}

/// `NAME, NAME = value, "NAME(x)" = value`, or strings.
fn entries(input: &mut Cursor) -> Result<Value, Mistake> {
    let mut are_strings = true;
    let entries = input.list(|input| {
        let string = input.string();
        are_strings &= string.is_some();
        let name = string.or_else(|| input.name());
        let name = name.ok_or_else(|| input.expected("a name or a string"))?;
        if !input.eat('=') {
            return Ok((name, Value::Flag(true)));
        }
        are_strings = false;
        Ok((name, value(input)?))
    })?;
    Ok(match are_strings {
        true => Value::List(
            entries
                .into_iter()
                .map(|entry| Value::Text(entry.0))
                .collect(),
        ),
        false => Value::Table(entries),
    })
}

fn value(input: &mut Cursor) -> Result<Value, Mistake> {
    if let Some(mut list) = input.group(Delimiter::Bracket) {
        return list.list(value).map(Value::List);
    }
    let mistake = input.expected("a string, a number, `true`, `false` or a list");
    match input.string().or_else(|| input.number()) {
        Some(text) => Ok(Value::Text(text)),
        None => (input
            .name()
            .and_then(|word| word.parse().ok())
            .map(Value::Flag))
        .ok_or(mistake),
    }
}
