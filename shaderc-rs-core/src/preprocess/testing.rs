//! Preprocesses text from memory, for the tests of this stage and its neighbours.

use super::{Input, Preprocessed, run};
use crate::diagnostic::{Diagnostics, Message};
use crate::options::{Language, Options, Stage};
use crate::source::{File, Headers, Include, Included, Includer, Names, Sources};

/// Names and texts.
struct InMemory<'a>(&'a [(&'a str, &'a str)]);

impl Includer for InMemory<'_> {
    fn include(&self, include: &Include<'_>) -> Result<Included, String> {
        let found = self.0.iter().find(|(name, _)| *name == include.name);
        let (name, text) = found.ok_or("no such header")?;
        Ok(Included::new(name, *text))
    }
}

pub(crate) struct Trial {
    pub(crate) output: Preprocessed,
    pub(crate) sources: Sources,
    pub(crate) names: Names,
    pub(crate) diagnostics: Diagnostics,
}

impl Trial {
    pub(crate) fn new(language: Language, text: &str) -> Self {
        Self::with(language, text, &[], &Options::new())
    }

    /// The text is a fragment shader called `main`.
    pub(crate) fn with(
        language: Language,
        text: &str,
        headers: &[(&str, &str)],
        options: &Options,
    ) -> Self {
        let (mut sources, mut names, mut diagnostics) =
            (Sources::new(), Names::new(), Diagnostics::default());
        let input = Input {
            file: sources.add(File::new("main".into(), text.to_owned())),
            language,
            stage: Some(Stage::Fragment),
            options,
            headers: Headers::From(&InMemory(headers)),
            is_extension: |name, _| name == "GL_EXT_ray_query",
        };
        let output = run(input, &mut sources, &mut names, &mut diagnostics);
        Self {
            output,
            sources,
            names,
            diagnostics,
        }
    }

    pub(crate) fn messages(self) -> Vec<Message> {
        self.diagnostics.into_messages(&self.sources)
    }

    /// Each as `line: title`.
    pub(crate) fn titles(self) -> Vec<String> {
        let brief =
            |message: &Message| format!("{}: {}", message.line().unwrap_or(0), message.title());
        self.messages().iter().map(brief).collect()
    }
}
