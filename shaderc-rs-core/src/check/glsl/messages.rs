//! The wording of what only GLSL reports.

use super::Extension;
use super::gate::{Gate, NEVER};
use crate::diagnostic::Diagnostic;
use crate::source::Span;

/// Prose as it is, and a word of the shader in backticks.
fn quoted(what: &str) -> String {
    match what.contains(' ') {
        true => what.to_owned(),
        false => format!("`{what}`"),
    }
}

pub(super) fn closed_gate(what: &str, gate: Gate, is_es: bool, span: Span) -> Diagnostic {
    let what = quoted(what);
    let (first, suffix) = if is_es {
        (gate.es, " es")
    } else {
        (gate.desktop, "")
    };
    let version = (first != NEVER).then(|| format!("`#version {first}{suffix}`"));
    let extension = gate
        .extensions
        .iter()
        .find(|extension| extension.is_for(is_es));
    let title = match (version, extension.map(|extension| extension.name())) {
        (Some(version), Some(name)) => format!("{what} needs {version} or {name}"),
        (Some(version), None) => format!("{what} needs {version}"),
        (None, Some(name)) => format!("{what} needs {name}"),
        (None, None) if is_es => format!("{what} is not part of GLSL ES"),
        (None, None) => format!("{what} is not part of desktop GLSL"),
    };
    let error = Diagnostic::error(title).at(span);
    match extension {
        Some(extension) => error.help(format!("add `#extension {} : require`", extension.name())),
        None => error,
    }
}

pub(super) fn extension_used(what: &str, extension: Extension, span: Span) -> Diagnostic {
    Diagnostic::warning(format!("{} uses {}", quoted(what), extension.name())).at(span)
}
