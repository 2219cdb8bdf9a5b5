//! The wording of what binding reports.

use super::numbers::Slot;
use crate::diagnostic::{Diagnostic, codes};
use crate::options::RegisterKind;
use crate::source::Span;

codes! {
    MISSING_BINDING: Error,
    REGISTER_CLASH: Deny,
    UNMAPPED_REGISTER: Error,
}

pub(super) fn unbound(name: &str, span: Span) -> Diagnostic {
    MISSING_BINDING
        .says(format!("`{name}` has no binding"))
        .label(span, "Vulkan needs `layout(binding = ...)` here")
        .help("or have bindings assigned, with the option `auto_bind` (`-fauto-bind-uniforms`)")
}

pub(super) fn unmapped_register(name: &str, span: Span) -> Diagnostic {
    UNMAPPED_REGISTER
        .says(format!("no `-fvk-bind-register` places `{name}`"))
        .at(span)
        .note("with that flag each resource needs a register, and each register such a flag")
}

/// A resource with `register(..)`.
pub(super) struct Registered<'a> {
    pub(super) name: &'a str,
    pub(super) letter: RegisterKind,
    pub(super) index: u32,
    pub(super) span: Span,
}

pub(super) fn register_clash(
    Slot { set, binding }: Slot,
    first: Registered,
    second: Registered,
    free: u32,
) -> Diagnostic {
    let name = second.name;
    let register = |it: &Registered| format!("{:?}{}", it.letter, it.index).to_lowercase();
    REGISTER_CLASH
        .says(format!(
            "`{}` and `{name}` are both at binding {binding} of set {set}",
            first.name
        ))
        .label(second.span, format!("this has `{}`", register(&second)))
        .label(
            first.span,
            format!("this has `{}`", register(&first)),
        )
        .note("Vulkan has one range of bindings for the registers of all letters")
        .help(format!(
            "write `[[vk::binding({free}, {set})]]` before the declaration of `{name}`"
        ))
        .help("or give each letter a range, with the option `shift(t = 100, s = 200, u = 300)` (`-fvk-t-shift 100 all`)")
}
