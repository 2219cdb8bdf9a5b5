//! Stops after an early stage, and shows its work as text.

use std::path::PathBuf;

use super::{Compilation, Findings};
use crate::diagnostic::Message;
use crate::preprocess;
use crate::shader::Error;

/// A view of a shader as text.
pub(crate) struct View {
    pub(crate) text: String,
    pub(crate) warnings: Vec<Message>,
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "for depfiles"))]
    pub(crate) files: Vec<PathBuf>,
}

impl Compilation<'_> {
    /// The source after preprocessing.
    pub(crate) fn preprocessed(mut self) -> Result<View, Error> {
        let tokens = self.preprocess();
        let text = tokens.map(|tokens| preprocess::text(&tokens, &self.sources, &self.names));
        self.view(text)
    }

    /// The typed tree before and after linking.
    #[cfg(feature = "cli")]
    pub(crate) fn tree(mut self) -> Result<View, Error> {
        let text = self.check().and_then(|mut module| {
            let checked = self.dump(&module).checked();
            self.bind(&mut module)?;
            Some(checked + &self.dump(&module).linked())
        });
        self.view(text)
    }

    #[cfg(feature = "cli")]
    fn dump<'d>(&'d self, module: &'d crate::tree::Module) -> crate::tree::Dump<'d> {
        crate::tree::Dump {
            module,
            names: &self.names,
            sources: &self.sources,
        }
    }

    fn view(mut self, text: Option<String>) -> Result<View, Error> {
        let (text, Findings { warnings, files }) = self.conclude(text)?;
        Ok(View {
            text,
            warnings,
            files,
        })
    }
}
