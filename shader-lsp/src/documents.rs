//! The text of the files that are open.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use lsp_types::{TextDocumentContentChangeEvent, TextDocumentItem, Url};
use shaderc_rs_core::editor::{Lines, Unsaved, identity};

use crate::convert;

pub(crate) struct Document {
    pub(crate) uri: Url,
    pub(crate) version: i32,
    /// Every line ends with `\n` alone, which moves no position.
    text: String,
}

/// By the [`identity`] of their files.
#[derive(Default)]
pub(crate) struct Documents(BTreeMap<PathBuf, Document>);

fn plain(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

impl Documents {
    pub(crate) fn open(&mut self, item: TextDocumentItem) -> PathBuf {
        // What was never saved has only a name, and a language.
        let unnamed = || PathBuf::from(format!("{}.{}", item.uri.path(), item.language_id));
        let path = item
            .uri
            .to_file_path()
            .map_or_else(|()| unnamed(), |path| identity(&path));
        // The compiler would drop a byte-order mark, and so count one column less than the editor.
        let mut text = plain(&item.text);
        if text.starts_with('\u{feff}') {
            text.replace_range(..'\u{feff}'.len_utf8(), " ");
        }
        let (uri, version) = (item.uri, item.version);
        self.0.insert(path.clone(), Document { uri, version, text });
        path
    }

    pub(crate) fn edit(
        &mut self,
        path: &Path,
        version: i32,
        changes: Vec<TextDocumentContentChangeEvent>,
    ) {
        let Some(document) = self.0.get_mut(path) else {
            return;
        };
        document.version = version;
        for change in changes {
            let text = &mut document.text;
            let range = change.range.map_or(0..text.len(), |range| {
                let lines = Lines::of(text);
                let [start, end] =
                    [range.start, range.end].map(|it| lines.offset(text, convert::cursor(it)));
                start..end.max(start)
            });
            text.replace_range(range, &plain(&change.text));
        }
    }

    pub(crate) fn close(&mut self, path: &Path) {
        self.0.remove(path);
    }

    pub(crate) fn get(&self, path: &Path) -> Option<&Document> {
        self.0.get(path)
    }

    /// `None` unless it is open.
    pub(crate) fn path(&self, uri: &Url) -> Option<PathBuf> {
        let mut all = self.0.iter();
        all.find(|(_, document)| document.uri == *uri)
            .map(|(path, _)| path.clone())
    }

    /// As the editor spells it, if it is open.
    pub(crate) fn uri(&self, path: &Path) -> Option<Url> {
        match self.0.get(path) {
            Some(document) => Some(document.uri.clone()),
            None => Url::from_file_path(path).ok(),
        }
    }
}

impl Unsaved for Documents {
    fn text(&self, path: &Path) -> Option<&str> {
        self.0.get(path).map(|document| document.text.as_str())
    }
}
