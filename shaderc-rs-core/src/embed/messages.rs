//! What the macros, the helper and hot reload report beside the compiler.

use std::path::Path;

use crate::diagnostic::{Diagnostic, codes};
use crate::pipeline::messages::UNMENTIONED_VARIANT;

codes! {
    MISSING_FILE: Error,
    COMPILED_ALREADY: Error,
    NOT_A_MODULE: Error,
    BAD_VARIANTS: Error,
    COMPILER_BUG: Error,
    FOREIGN_RECIPE: Error,
    CHANGED_INTERFACE: Error,
}

pub(super) fn no_out_dir(name: &str) -> Diagnostic {
    (MISSING_FILE.says(format!("cannot find `{name}`")))
        .note("only a crate with a build script has an `OUT_DIR`")
}

/// `near` is the name of a file in the same folder.
pub(super) fn missing_file(name: &str, path: &Path, near: Option<&str>) -> Diagnostic {
    let problem = (MISSING_FILE.says(format!("cannot find `{name}`")))
        .note(format!("looked for `{}`", path.display()))
        .note("paths start at the folder of the crate's `Cargo.toml`");
    match near {
        Some(near) => problem.help(format!("that folder has `{near}`")),
        None => problem,
    }
}

pub(super) fn compiled_already(name: &str) -> Diagnostic {
    (COMPILED_ALREADY.says(format!("`{name}` is compiled already")))
        .help("`include_shader!` embeds it")
}

pub(super) fn not_a_module(name: &str) -> Diagnostic {
    NOT_A_MODULE.says(format!("`{name}` is not a SPIR-V module"))
}

pub(super) fn bad_variants(name: &str, problem: String) -> Diagnostic {
    (BAD_VARIANTS.says(problem)).note(format!("in the variants of `{name}`"))
}

pub(super) fn unmentioned_variant(axis: &str, name: &str) -> Diagnostic {
    (UNMENTIONED_VARIANT.says(format!(
        "no shader mentions `{axis}`, so its variants are all alike"
    )))
    .note(format!("in the variants of `{name}`"))
}

pub(super) fn compiler_bug(name: &str, cause: Option<&str>) -> Diagnostic {
    (COMPILER_BUG.says(format!("the compiler panicked on `{name}`")))
        .note(cause.unwrap_or("it gave no reason"))
        .help("this is a bug in shaderc-rs, not in the shader; please report it")
}

#[cfg(feature = "hot-reload")]
pub(crate) fn foreign_recipe() -> Diagnostic {
    FOREIGN_RECIPE.says("this version of shaderc-rs did not make the recipe")
}

#[cfg(feature = "hot-reload")]
pub(crate) fn changed_interface(name: &str, new: &str, old: Option<&String>) -> Diagnostic {
    let title = format!("`{name}` no longer matches the Rust code that was built for it");
    let mut problem = (CHANGED_INTERFACE.says(title)).note(format!("it now has {new}"));
    if let Some(old) = old {
        problem = problem.note(format!("it had {old}"));
    }
    problem.help("build the program again, or undo the change")
}
