//! Stops after an early stage, and shows its work as text.

use std::path::PathBuf;

use super::{Compilation, Findings};
use crate::diagnostic::Error;
use crate::diagnostic::Message;
use crate::preprocess;

/// A view of a shader as text.
pub(crate) struct View {
    pub(crate) text: String,
    pub(crate) warnings: Vec<Message>,
    #[cfg_attr(not(feature = "commands"), expect(dead_code, reason = "for depfiles"))]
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
    #[cfg(feature = "commands")]
    pub(crate) fn tree(mut self) -> Result<View, Error> {
        let text = self.preprocess().and_then(|tokens| {
            let mut module = self.check(tokens)?;
            let checked = self.dump(&module).checked();
            self.bind(&mut module)?;
            Some(checked + &self.dump(&module).linked())
        });
        self.view(text)
    }

    /// The IR that the module is written from.
    #[cfg(feature = "commands")]
    pub(crate) fn ir(mut self) -> Result<View, Error> {
        let text = self.preprocess().and_then(|tokens| {
            let mut module = self.check(tokens)?;
            let mut bound = self.bind(&mut module)?;
            self.optimize(&mut bound)?;
            Some(crate::ir::text::print(&bound.ir, &self.names))
        });
        self.view(text)
    }

    #[cfg(feature = "commands")]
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

#[cfg(all(test, feature = "commands"))]
mod tests {
    use std::fs;
    use std::path::Path;

    use super::Compilation;
    use crate::diagnostic::Diagnostics;
    use crate::options::{Optimize, Options, Target};
    use crate::source::{FileIncluder, Names, Sources};
    use crate::{compile_file, ir, spirv};

    /// Of every shader case that compiles without flags of its own.
    #[test]
    fn the_text_of_the_ir_gives_the_same_module() {
        let mut paths = vec![Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/cases")];
        let mut count = 0;
        while let Some(path) = paths.pop() {
            let inside = fs::read_dir(&path).into_iter().flatten();
            paths.extend(inside.map(|entry| entry.unwrap().path()));
            for level in [Optimize::None, Optimize::Performance] {
                let options = &Options::new().target(Target::Vulkan1_3).optimize(level);
                let Ok(shader) = compile_file(&path, options) else {
                    continue;
                };
                let compilation = Compilation::of_file(&path, options, &FileIncluder);
                let (text, names) = (compilation.unwrap().ir().unwrap().text, &mut Names::new());
                let read = ir::text::parse(&text, names);
                let read = read.unwrap_or_else(|problem| panic!("{path:?}: {problem}\n{text}"));
                let diagnostics = &mut Diagnostics::default();
                let words = spirv::write(&read, options, &Sources::new(), names, diagnostics);
                let differs = |(ours, theirs)| ours != theirs;
                let at = words.iter().zip(shader.words()).position(differs);
                assert!(
                    words == shader.words(),
                    "{path:?}, {level:?}, word {at:?}\n{text}"
                );
                count += 1;
            }
        }
        assert!(count > 200, "only {count} modules were compared");
    }
}
