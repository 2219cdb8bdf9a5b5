//! DXC's `-W` flags, as levels of our lints.

use crate::compile::codes;
use crate::{Options, Warnings};

/// DXC's name of a warning, and a lint that gives it.
const NAMES: &[(&str, &str)] = &[
    ("#warnings", "warning_directive"),
    ("all", "suspicious"),
    ("backslash-newline-escape", "blank_after_backslash"),
    ("comment", "continued_comment"),
    ("conversion", "truncation"),
    ("everything", "all"),
    ("extra-tokens", "text_after_directive"),
    ("literal-conversion", "changed_literal"),
    ("parameter-usage", "unwritten_out_parameter"),
    ("parentheses", "assignment_as_condition"),
    ("return-type", "path_without_return"),
    ("unicode-whitespace", "unicode_space"),
    ("uninitialized", "read_before_written"),
    ("vk-ignored-features", "ignored_wave_size"),
    ("vk-ignored-features", "lost_initializer"),
    ("vk-ignored-features", "uniform_initializer"),
];

/// `text` is what follows `-W`. Our own names are taken too.
pub(super) fn set(options: &mut Options, text: &str) -> Result<(), String> {
    let (name, level) = match (text.strip_prefix("no-"), text.strip_prefix("error=")) {
        (Some(name), _) => (name, Warnings::Allow),
        (_, Some(name)) => (name, Warnings::Deny),
        _ => (text, Warnings::Warn),
    };
    let rows = NAMES.iter().filter(|row| row.0 == name);
    let mut lints = Vec::from_iter(rows.map(|row| row.1));
    if lints.is_empty() && codes::all().any(|code| code.is_lint() && code.answers_to(name)) {
        lints.push(name);
    }
    // A warning that we never give is off already.
    if lints.is_empty() && (level != Warnings::Allow || name.starts_with("error")) {
        return Err(format!("the flag `-W{text}` is not supported"));
    }
    (options.lints).extend(lints.into_iter().map(|lint| (lint.to_owned(), level)));
    Ok(())
}

/// With `-WX`, the lints that DXC lacks would fail a build that DXC passes.
pub(super) fn spare_builds(options: &mut Options) {
    if options.warnings == Warnings::Deny {
        (options.lints).insert(0, ("suspicious".to_owned(), Warnings::Allow));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_name_stands_for_a_lint() {
        for (_, lint) in NAMES {
            assert!(
                codes::all().any(|code| code.is_lint() && code.answers_to(lint)),
                "{lint}"
            );
        }
    }
}
