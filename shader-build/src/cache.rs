//! What the last build made, and from what.

use std::collections::HashMap;
use std::path::Path;
use std::{env, fs};

use shaderc_rs_core::embed::{Input, Project, Reader, Record, SharedType, Stamp, fingerprint};

use crate::Error;

/// What is known of one job that succeeded.
#[derive(Default)]
pub(crate) struct Entry {
    /// The fingerprint of the job.
    pub(crate) key: u64,
    pub(crate) inputs: Vec<Input>,
    /// The names of its files in the output folder. A header has none.
    pub(crate) outputs: Vec<String>,
    pub(crate) warnings: Vec<String>,
    pub(crate) shared: Vec<SharedType>,
}

/// The compiler is a part of the running program, so a change of either changes this.
pub(crate) fn epoch(project: &Project) -> u64 {
    let program = env::current_exe().ok().and_then(|path| Stamp::of(&path));
    fingerprint(&(env!("CARGO_PKG_VERSION"), program, project))
}

/// The entries by key. A cache that is damaged or of another epoch has none.
pub(crate) fn load(path: &Path, epoch: u64) -> HashMap<u64, Entry> {
    let bytes = fs::read(path).unwrap_or_default();
    entries(&mut Reader(&bytes), epoch).unwrap_or_default()
}

fn entries(reader: &mut Reader, epoch: u64) -> Option<HashMap<u64, Entry>> {
    let mut entries = HashMap::new();
    reader.number().filter(|&found| found == epoch)?;
    for _ in 0..reader.number()? {
        let mut entry = Entry {
            key: reader.number()?,
            inputs: reader.inputs()?,
            outputs: reader.texts()?,
            warnings: reader.texts()?,
            shared: Vec::new(),
        };
        for _ in 0..reader.number()? {
            let (key, source) = (reader.text()?.to_owned(), reader.text()?.to_owned());
            entry.shared.push(SharedType { key, source });
        }
        entries.insert(entry.key, entry);
    }
    Some(entries)
}

pub(crate) fn save(path: &Path, epoch: u64, entries: &[Option<Entry>]) -> Result<(), Error> {
    let mut record = Record::default();
    record.number(epoch);
    record.number(entries.iter().flatten().count() as u64);
    for entry in entries.iter().flatten() {
        record.number(entry.key);
        record.inputs(&entry.inputs);
        record.texts(&entry.outputs);
        record.texts(&entry.warnings);
        record.number(entry.shared.len() as u64);
        for shared in &entry.shared {
            record.text(&shared.key);
            record.text(&shared.source);
        }
    }
    record.save(path).map_err(Error::cannot("write", path))
}
