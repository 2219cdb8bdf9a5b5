//! What stops a compilation before it begins.

use std::path::Path;

use crate::diagnostic::{Diagnostic, codes};

codes! {
    UNREADABLE_SOURCE: Error,
    UNKNOWN_STAGE: Error,
    INCOMPATIBLE_ENTRY_POINTS: Error,
}

pub(super) const HLSL_HINT: &str =
    "this file has no `#version`; if it is HLSL, say `lang = \"hlsl\"` (`-x hlsl`)";

pub(crate) fn unreadable(path: &Path, error: &std::io::Error) -> Diagnostic {
    UNREADABLE_SOURCE.says(format!("cannot read `{}`: {error}", path.display()))
}

pub(super) fn no_stage(path: &Path) -> Diagnostic {
    UNKNOWN_STAGE
        .says(format!("cannot tell the stage of `{}`", path.display()))
        .help("give the option `stage` (`-fshader-stage=`), or a name such as `sky.frag`")
        .help("or write `#pragma shader_stage(fragment)` in the file")
}

#[cfg(any(feature = "embed", feature = "shaderc"))]
pub(crate) fn lacks_stage(message: &crate::Message) -> bool {
    let codes = [
        UNKNOWN_STAGE,
        crate::check::hlsl::messages::entry::UNKNOWN_HLSL_STAGE,
    ];
    codes.iter().any(|code| message.code() == code.name())
}

#[cfg(feature = "commands")]
pub(super) fn cannot_merge(reason: &str) -> Diagnostic {
    INCOMPATIBLE_ENTRY_POINTS.says(format!(
        "these entry points cannot share a module: {reason}"
    ))
}
