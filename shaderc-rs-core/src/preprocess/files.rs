//! `#include`, and the ways of not reading a file twice.

use std::sync::Arc;

use super::conditionals::Conditional;
use super::lexer::Lexer;
use super::{Preprocessor, headers, messages};
use crate::diagnostic::Diagnostic;
use crate::hash::Map;
use crate::options::Language;
use crate::source::{File, FileId, Include, InclusionId, Names, Sources, Span, Symbol};

pub(super) const MOST_NESTED_INCLUDES: usize = 200;
/// What opening a file draws from the budget of tokens.
const COST_OF_INCLUDE: usize = 50;

/// Room is made ahead for no more tokens of a file than this: much of a large one is left out.
const MOST_RESERVED: usize = 3000;

/// A file that is being read.
pub(super) struct Reading {
    pub(super) file: FileId,
    pub(super) inclusion: InclusionId,
    pub(super) lexer: Lexer,
    /// The position of the first token.
    pub(super) first_token: u32,
    pub(super) conditionals: Vec<Conditional>,
    /// GLSL's `__FILE__`.
    pub(super) source_string: i64,
}

impl Reading {
    pub(super) fn start(
        file: FileId,
        at: Span,
        language: Language,
        sources: &mut Sources,
        names: &mut Names,
    ) -> Result<Self, Diagnostic> {
        let (inclusion, base) = sources
            .include(file, at)
            .ok_or_else(|| messages::too_much_text(at))?;
        // A blank that nobody sees must not make a comment of the next line, unless DXC does so.
        let joined = sources[file].joined(language == Language::Glsl);
        let text = Arc::clone(&joined.text);
        if let [0, ..] | [_, 0, ..] = text.as_bytes() {
            return Err(messages::not_text(Span::new(base, base + 1)));
        }
        let mut lexer = Lexer::new(text, joined.joints.clone(), base, language);
        lexer.home = names.adopt(&joined.text);
        Ok(Self {
            file,
            inclusion,
            first_token: lexer.skip_to_first_token(),
            lexer,
            conditionals: Vec::new(),
            source_string: 0,
        })
    }
}

#[derive(Default)]
pub(super) struct Files {
    /// Those that wait for an included file to end, the main one first.
    waiting: Vec<Reading>,
    /// What a header name, with its quotes, stands for in a file.
    found: Map<(FileId, Symbol), FileId>,
    standard: Map<&'static str, FileId>,
    guards: Map<FileId, Symbol>,
    once: Vec<FileId>,
}

impl Files {
    pub(super) fn is_in_main_file(&self) -> bool {
        self.waiting.is_empty()
    }

    pub(super) fn mark_once(&mut self, file: FileId) {
        if !self.once.contains(&file) {
            self.once.push(file);
        }
    }

    /// Notes that the file adds nothing while the macro `guard` is defined.
    pub(super) fn mark_guarded(&mut self, file: FileId, guard: Symbol) {
        self.guards.insert(file, guard);
    }
}

impl Preprocessor<'_> {
    pub(super) fn include(&mut self, directive: Span) {
        let (header, span) = match self.reading.lexer.header_name() {
            Some((header, span)) => (header.to_owned(), span),
            None => {
                let tokens = self.expand_condition();
                let texts = tokens.iter().map(|token| self.names.text(token.symbol));
                (texts.collect(), directive.to(tokens[tokens.len() - 1].span))
            }
        };
        self.expect_end_of_line();
        self.reading.lexer.skip_line();
        let file = match self.find_include(&header) {
            Ok(file) => file,
            Err(reason) => return self.stop(messages::cannot_include(&header, &reason, span)),
        };
        if self.adds_nothing(file) {
            return;
        }
        if self.files.waiting.len() == MOST_NESTED_INCLUDES {
            let is_cycle = self
                .files
                .waiting
                .iter()
                .any(|reading| reading.file == file);
            return self.stop(messages::includes_too_deep(is_cycle, span));
        }
        // A file has about one token in four bytes.
        let tokens = self.sources.text(file).len() / 4;
        if !self.spend(COST_OF_INCLUDE + tokens, span) {
            return;
        }
        self.output.tokens.reserve(tokens.min(MOST_RESERVED));
        match Reading::start(file, span, self.input.language, self.sources, self.names) {
            Ok(next) => self
                .files
                .waiting
                .push(std::mem::replace(&mut self.reading, next)),
            Err(problem) => self.stop(problem),
        }
    }

    /// The file for `"name"` or `<name>`, or why there is none.
    pub(super) fn find_include(&mut self, header: &str) -> Result<FileId, String> {
        let key = (self.reading.file, self.names.intern(header));
        if let Some(&file) = self.files.found.get(&key) {
            return Ok(file);
        }
        let is_angled = match header.as_bytes() {
            [b'"', _, .., b'"'] => false,
            [b'<', _, .., b'>'] => true,
            _ => return Err("a file is named as `\"name\"` or `<name>`".to_owned()),
        };
        let name = &header[1..header.len() - 1];
        let included = self.input.headers.find(&Include {
            name,
            is_angled,
            from: self.sources[self.reading.file].path(),
            depth: self.files.waiting.len() + 1,
            folders: &self.input.options.include_folders,
        });
        let file = match included {
            Ok(file) => self.sources.add(file),
            Err(reason) => self.standard_header(name).ok_or(reason)?,
        };
        self.files.found.insert(key, file);
        Ok(file)
    }

    fn standard_header(&mut self, name: &str) -> Option<FileId> {
        let (name, text) = headers::find(name).filter(|_| !self.is_glsl())?;
        let add =
            || (self.sources).add_made_up(File::new(format!("<{name}>").into(), text.to_owned()));
        Some(*self.files.standard.entry(name).or_insert_with(add))
    }

    fn adds_nothing(&mut self, file: FileId) -> bool {
        if let Some(&guard) = self.files.guards.get(&file)
            && self.is_defined(guard)
        {
            return true;
        }
        // Paths don't tell, what with `..` and links. Like GCC, this goes by the text.
        let sources = &*self.sources;
        self.files.once.iter().any(|&once| {
            once == file
                || sources.text(once) == sources.text(file)
                    && sources[once].path().file_name() == sources[file].path().file_name()
        })
    }

    /// Reports what the file left open. Returns whether there is one to go back to.
    pub(super) fn leave_file(&mut self) -> bool {
        for comment in std::mem::take(&mut self.reading.lexer.blanks.carried_comments) {
            self.report(messages::carried_comment(comment));
        }
        if let Some(end) = self.reading.lexer.first_loose_joint() {
            self.report(messages::blank_after_backslash(end));
        }
        if let Some(space) = self.reading.lexer.blanks.odd_space {
            self.report(messages::odd_space(space));
        }
        if let Some(comment) = self.reading.lexer.blanks.open_comment {
            self.stop(messages::unclosed_comment(comment));
        }
        while let Some(open) = self.reading.conditionals.pop() {
            self.stop(messages::unclosed_conditional(open.span));
        }
        self.files
            .waiting
            .pop()
            .map(|outer| self.reading = outer)
            .is_some()
    }
}
