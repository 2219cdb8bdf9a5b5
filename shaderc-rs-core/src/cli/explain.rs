//! `--explain`: a page for each lint.

use std::fmt::Write;

use crate::compile::codes;
use crate::diagnostic::{Code, Level, closest};

/// Each starts with `## name`, and has a wrong and a right example.
const PAGES: [&str; 6] = [
    include_str!("pages/analyses.md"),
    include_str!("pages/text.md"),
    include_str!("pages/glsl.md"),
    include_str!("pages/hlsl.md"),
    include_str!("pages/wgpu.md"),
    include_str!("pages/pipelines.md"),
];

/// The lints, each with its page below the heading.
fn pages() -> impl Iterator<Item = (&'static Code, &'static str)> {
    let sections = PAGES.iter().flat_map(|file| file.split("\n## ").skip(1));
    sections.filter_map(|section| {
        let (name, page) = section.split_once('\n')?;
        Some((
            codes::all().find(|code| code.answers_to(name))?,
            page.trim(),
        ))
    })
}

fn level(code: &Code) -> &'static str {
    match code.level {
        Level::Error | Level::Deny => "deny",
        Level::Warn | Level::Suspect => "warn",
        Level::Web => "warn for wgpu",
        Level::Allow => "allow",
    }
}

/// The page of a lint, or for a group a line about each of its lints.
pub(super) fn explain(name: &str) -> Result<String, String> {
    if Level::GROUPS.iter().any(|group| group.0 == name) {
        let mut text = String::new();
        for (code, page) in pages().filter(|it| name == "all" || it.0.answers_to(name)) {
            let summary = page.lines().next().unwrap_or_default();
            let _ = writeln!(text, "{:26} {:13} {summary}", code.name(), level(code));
        }
        return Ok(text);
    }
    if let Some((code, page)) = pages().find(|it| it.0.answers_to(name)) {
        return Ok(format!("# {} ({})\n\n{page}\n", code.name(), level(code)));
    }
    let names: Vec<_> = pages().map(|it| it.0.name()).collect();
    Err(match closest(name, names.iter().map(String::as_str)) {
        _ if codes::all().any(|code| code.answers_to(name)) => {
            format!("`{name}` is no lint, and its message says all")
        }
        Some(near) => format!("unknown lint `{name}`; did you mean `{near}`?"),
        None => format!("unknown lint `{name}`; `--explain all` lists them"),
    })
}
