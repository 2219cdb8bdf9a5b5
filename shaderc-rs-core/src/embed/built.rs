//! What the helper last set out to compile, for the language server to compile in the same way.

use std::fs;
use std::path::Path;

use super::{Library, Project, Reader, Record, Settings, Source, Unit};

/// The shaders of one build.
pub struct Built {
    /// Where their names start.
    pub project: Project,
    /// Each with all of its settings.
    pub sources: Vec<Source>,
}

impl Built {
    /// Of its file, which lies in `OUT_DIR`.
    pub const EXTENSION: &str = "sources";

    /// A record that starts with `key`, by which the writer can tell that it is up to date.
    pub fn write(key: u64, project: &Project, units: impl Iterator<Item = Unit>) -> Vec<u8> {
        let mut record = Record::default();
        record.number(key);
        record.text(&project.root.to_string_lossy());
        record.number(project.libraries.len() as u64);
        for library in &project.libraries {
            record.text(&library.name);
            record.text(&library.folder.to_string_lossy());
        }
        for unit in units {
            for source in &unit.sources {
                let Settings(settings) = source.settings.over(&unit.settings);
                record.text(&source.name);
                record.number(settings.len() as u64);
                for (name, words) in &settings {
                    record.text(name);
                    record.texts(words);
                }
            }
        }
        record.0
    }

    /// Reads a file that holds a heading of one line and a record.
    ///
    /// `None` if it is damaged. An option that this version lacks is left out.
    pub fn read(path: &Path) -> Option<Self> {
        let bytes = fs::read(path).ok()?;
        let mut reader = Reader(bytes.splitn(2, |&byte| byte == b'\n').nth(1)?);
        let _key = reader.number()?;
        let mut project = Project {
            root: reader.text()?.into(),
            out_dir: path.parent().map(Path::to_owned),
            libraries: Vec::new(),
        };
        for _ in 0..reader.number()? {
            let (name, folder) = (reader.text()?.to_owned(), reader.text()?.into());
            project.libraries.push(Library { name, folder });
        }
        let mut sources = Vec::new();
        while !reader.0.is_empty() {
            let mut source = Source::file(reader.text()?);
            for _ in 0..reader.number()? {
                let _ = source.settings.push(reader.text()?, reader.texts()?);
            }
            sources.push(source);
        }
        Some(Self { project, sources })
    }
}
