//! What a compilation yields.

use crate::Message;

/// A module or a text, with the warnings that arose.
#[derive(Debug)]
pub struct CompilationArtifact {
    pub(super) content: Content,
    pub(super) warnings: Vec<Message>,
}

#[derive(Debug)]
pub(super) enum Content {
    Binary(Vec<u32>),
    Text(String),
}

impl CompilationArtifact {
    /// The size of the output in bytes.
    pub fn len(&self) -> usize {
        match &self.content {
            Content::Binary(words) => size_of_val(words.as_slice()),
            Content::Text(text) => text.len(),
        }
    }

    /// Whether there is no output.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The module.
    ///
    /// # Panics
    ///
    /// If the output is text.
    pub fn as_binary(&self) -> &[u32] {
        match &self.content {
            Content::Binary(words) => words,
            Content::Text(_) => panic!("the output is text, not a module"),
        }
    }

    /// The module, in this machine's byte order.
    ///
    /// # Panics
    ///
    /// If the output is text.
    pub fn as_binary_u8(&self) -> &[u8] {
        bytemuck::cast_slice(self.as_binary())
    }

    /// The assembly or the preprocessed source.
    ///
    /// # Panics
    ///
    /// If the output is a module.
    pub fn as_text(&self) -> String {
        match &self.content {
            Content::Binary(_) => panic!("the output is a module, not text"),
            Content::Text(text) => text.clone(),
        }
    }

    /// How many warnings there are.
    pub fn get_num_warnings(&self) -> u32 {
        self.warnings.len() as u32
    }

    /// All the warnings, each ending in a new line.
    pub fn get_warning_messages(&self) -> String {
        self.warnings
            .iter()
            .map(|warning| format!("{warning}\n"))
            .collect()
    }
}
