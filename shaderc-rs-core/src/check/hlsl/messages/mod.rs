//! The wording of what the HLSL checker reports.

pub(crate) mod attributes;
pub(crate) mod entry;
pub(crate) mod expressions;
pub(crate) mod functions;
pub(crate) mod resources;
pub(crate) mod templates;
pub(crate) mod types;
pub(crate) mod variables;

pub(super) use attributes::*;
pub(super) use entry::*;
pub(super) use expressions::*;
pub(super) use functions::*;
pub(super) use resources::*;
pub(super) use templates::*;
pub(super) use types::*;
pub(super) use variables::*;

fn counted(least: usize, most: usize, noun: &str) -> String {
    match (least, most) {
        (0, 0) => format!("no {noun}s"),
        (1, 1) => format!("1 {noun}"),
        (1, usize::MAX) => format!("at least 1 {noun}"),
        (_, usize::MAX) => format!("at least {least} {noun}s"),
        _ if least == most => format!("{least} {noun}s"),
        _ => format!("{least} to {most} {noun}s"),
    }
}

fn quoted(names: &[&str]) -> String {
    let names: Vec<_> = names.iter().map(|name| format!("`{name}`")).collect();
    names.join(", ")
}
