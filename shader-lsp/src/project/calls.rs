//! Reads the calls of `shader-macro`'s macros in Rust source.
//!
//! Only the tokens have to be well formed, so the rest of the file may be in the midst of an edit.
//! What the macro would refuse is left out: rustc tells of that.

use proc_macro2::{TokenStream, TokenTree};
use shaderc_rs_core::embed::{Settings, Source, Value};
use syn::parse::Parser;
use syn::punctuated::Punctuated;
use syn::{Expr, Lit, Token};

const MACROS: [&str; 3] = ["include_shader", "shader_module", "shader_pipeline"];

/// Each with all of its settings, down to the manifest's `defaults`.
pub(super) fn sources(rust: &str, defaults: &Settings) -> Vec<Source> {
    let mut found = Vec::new();
    let may_call = MACROS.iter().any(|name| rust.contains(name));
    let mut pending = Vec::<TokenStream>::from_iter(may_call.then(|| rust.parse().ok()).flatten());
    while let Some(stream) = pending.pop() {
        let tokens = Vec::from_iter(stream);
        for (index, token) in tokens.iter().enumerate() {
            let TokenTree::Group(group) = token else {
                continue;
            };
            match &tokens[..index] {
                [.., TokenTree::Ident(name), TokenTree::Punct(bang)]
                    if bang.as_char() == '!' && MACROS.iter().any(|it| name == it) =>
                {
                    let mut arguments = group.stream().into_iter();
                    if name != "include_shader" {
                        arguments
                            .find(|it| matches!(it, TokenTree::Punct(it) if it.as_char() == '='));
                    }
                    let list =
                        Punctuated::<Expr, Token![,]>::parse_terminated.parse2(arguments.collect());
                    found.extend(list.into_iter().flat_map(|list| stated(&list, defaults)));
                }
                _ => pending.push(group.stream()),
            }
        }
    }
    found
}

/// A path or a list of stages, and then options.
fn stated(list: &Punctuated<Expr, Token![,]>, outer: &Settings) -> Vec<Source> {
    let mut own = Settings::default();
    for (name, value) in list.iter().skip(1).filter_map(entry) {
        let _ = own.set(&name, &value);
    }
    let settings = own.over(outer);
    let stage = |stage: &Expr| match stage {
        Expr::Tuple(stage) => stated(&stage.elems, &settings),
        _ => Vec::from_iter(string(stage).map(|name| Source {
            settings: settings.clone(),
            ..Source::file(&name)
        })),
    };
    match list.first() {
        Some(Expr::Array(stages)) => stages.elems.iter().flat_map(stage).collect(),
        first => first.map_or(Vec::new(), stage),
    }
}

/// `name`, `name = value` or `name(entries)`.
fn entry(expr: &Expr) -> Option<(String, Value)> {
    match expr {
        Expr::Assign(assign) => Some((name(&assign.left)?, value(&assign.right)?)),
        Expr::Call(call) => Some((name(&call.func)?, entries(call.args.iter())?)),
        _ => Some((name(expr)?, Value::Flag(true))),
    }
}

/// Strings alone are a list.
fn entries<'a>(items: impl Iterator<Item = &'a Expr> + Clone) -> Option<Value> {
    let strings: Option<_> = items
        .clone()
        .map(|it| string(it).map(Value::Text))
        .collect();
    strings
        .map(Value::List)
        .or_else(|| items.map(entry).collect::<Option<_>>().map(Value::Table))
}

fn value(expr: &Expr) -> Option<Value> {
    Some(match expr {
        Expr::Lit(literal) => match &literal.lit {
            Lit::Bool(on) => Value::Flag(on.value),
            Lit::Str(text) => Value::Text(text.value()),
            Lit::Int(number) => Value::Text(number.to_string()),
            Lit::Float(number) => Value::Text(number.to_string()),
            _ => return None,
        },
        Expr::Unary(negated) => match value(&negated.expr)? {
            Value::Text(number) => Value::Text(format!("-{number}")),
            _ => return None,
        },
        Expr::Array(list) => Value::List(list.elems.iter().map(value).collect::<Option<_>>()?),
        Expr::Tuple(list) => entries(list.elems.iter())?,
        Expr::Paren(one) => entries([&*one.expr].into_iter())?,
        _ => return None,
    })
}

fn name(expr: &Expr) -> Option<String> {
    match expr {
        Expr::Path(path) => Some(path.path.get_ident()?.to_string().replace("r#", "")),
        _ => string(expr),
    }
}

fn string(expr: &Expr) -> Option<String> {
    match expr {
        Expr::Lit(syn::ExprLit {
            lit: Lit::Str(text),
            ..
        }) => Some(text.value()),
        _ => None,
    }
}
