//! Strings, source text and line information.

use ::spirv::Op;

use super::{Section, Word, Writer, messages};
use crate::options::Target;
use crate::source::{FileId, Span, Symbol};

/// The files that line information has named.
#[derive(Default)]
pub(super) struct Files(Vec<File>);

struct File {
    /// `#line` can give one file several.
    name: String,
    id: Word,
    text: FileId,
}

impl Writer<'_> {
    pub(super) fn string(&mut self, text: Symbol) -> Word {
        if let Some(&id) = self.string_ids.get(&text) {
            return id;
        }
        let id = self.fresh_id();
        self.string_ids.insert(text, id);
        // A string ends at its first zero.
        let text = self.names.text(text).split('\0').next().unwrap_or_default();
        self.check_limit(text.len(), messages::CHARACTERS, self.needs.span);
        self.strings.emit_text(Op::String, &[id], text);
        id
    }

    /// The operands of the `OpLine` for a span.
    pub(super) fn line(&mut self, span: Span) -> Option<[u32; 3]> {
        let location = self.sources.locate(span)?;
        let id = match self.files.0.iter().find(|file| file.name == location.name) {
            Some(file) => file.id,
            None => {
                let id = self.fresh_id();
                self.strings
                    .emit_text(Op::String, &[id], piece(&location.name));
                self.files.0.push(File {
                    name: location.name.into_owned(),
                    id,
                    text: location.file,
                });
                id
            }
        };
        Some([id, location.line, 0])
    }

    /// Appends the language, and with debug information the text of each file that a line refers to.
    pub(super) fn write_sources(&self, section: &mut Section) {
        let (language, version) = self.module.source;
        if self.files.0.is_empty() && !self.options.strip {
            section.emit(Op::Source, &[language as u32, version]);
        }
        for file in &self.files.0 {
            // A zero byte would end the string.
            let text = self.sources.text(file.text).replace('\0', " ");
            let mut part = piece(&text);
            section.emit_text(Op::Source, &[language as u32, version, file.id], part);
            let mut rest = &text[part.len()..];
            // naga refuses the instruction for the rest.
            while !rest.is_empty() && self.options.target != Target::Wgpu {
                part = piece(rest);
                section.emit_text(Op::SourceContinued, &[], part);
                rest = &rest[part.len()..];
            }
        }
    }
}

/// As much of the start of a text as one string can hold.
pub(super) fn piece(text: &str) -> &str {
    &text[..text.floor_char_boundary(messages::CHARACTERS.most)]
}
