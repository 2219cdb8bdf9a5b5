//! What inline SPIR-V asks of the module.

use ::spirv::Capability;

use crate::source::Symbol;
use crate::tree::{Few, FunctionId, Module};

pub(crate) type Needs = Few<Need>;

#[derive(Clone, Copy)]
pub(crate) enum Need {
    Capability(Capability),
    Extension(Symbol),
}

/// `within` is the function whose code has them, if no other's may.
pub(super) fn add_needs(module: &mut Module, within: Option<FunctionId>, mut needs: &[Need]) {
    while let [need, ref others @ ..] = *needs {
        match need {
            Need::Extension(extension) => module.need_extension(within, extension),
            Need::Capability(capability) => module.need_capability(within, capability as u32),
        }
        needs = others;
    }
}
