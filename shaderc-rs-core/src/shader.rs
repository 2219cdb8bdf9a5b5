//! What a compilation yields.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use crate::diagnostic::{Diagnostics, Message};
use crate::options::{Options, Stage};
use crate::reflect::{self, Interface, Linked};
use crate::{ir, spirv};

/// A compiled shader.
#[derive(Clone)]
pub struct Shader {
    pub(crate) words: Vec<u32>,
    pub(crate) warnings: Vec<Message>,
    pub(crate) files: Vec<PathBuf>,
    pub(crate) linked: Arc<Linked>,
    /// `None` if the words were written from just that.
    pub(crate) unoptimised: Option<Arc<Unoptimised>>,
}

/// The legal module before any optional pass. What it needs of a device is what the shader needs,
/// at every level of optimisation.
pub(crate) struct Unoptimised {
    pub(crate) module: ir::Module,
    pub(crate) options: Options,
}

impl Shader {
    /// The SPIR-V module.
    pub fn words(&self) -> &[u32] {
        &self.words
    }

    /// The warnings, in the order of the source.
    pub fn warnings(&self) -> &[Message] {
        &self.warnings
    }

    /// Every file that was read, in the order of first use.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// What it expects of the application and of the stages around it.
    pub fn interface(&self) -> Interface {
        let Some(Unoptimised { module, options }) = self.unoptimised.as_deref() else {
            return reflect::read(&self.linked, &self.words);
        };
        let Linked { sources, names, .. } = &*self.linked;
        // A limit that only this module is past does not matter.
        let ignored = &mut Diagnostics::default();
        reflect::read(
            &self.linked,
            &spirv::write(module, options, sources, names, ignored),
        )
    }

    /// The stage, wherever it was stated.
    pub fn stage(&self) -> Stage {
        self.linked.module.stage
    }

    /// The name of the entry point.
    pub fn entry(&self) -> &str {
        self.linked.entry()
    }
}

impl fmt::Debug for Shader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Shader")
            .field("stage", &self.stage())
            .field("entry", &self.entry())
            .field("files", &self.files)
            .finish_non_exhaustive()
    }
}
