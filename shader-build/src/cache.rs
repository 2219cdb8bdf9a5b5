//! What the last build made, and from what.

use std::collections::BTreeMap;
use std::env;
use std::path::Path;

use shaderc_rs_core::embed::{
    Finding, Input, Project, Reader, Record, SharedType, Stamp, fingerprint,
};

use crate::{Error, ledger};

/// What is known of one job that succeeded.
#[derive(Default)]
pub(crate) struct Entry<'a> {
    /// That of the job.
    pub(crate) key: u64,
    pub(crate) inputs: Vec<Input>,
    /// The names of its files in the output folder. A header has none.
    pub(crate) outputs: Vec<String>,
    pub(crate) warnings: Vec<Finding>,
    pub(crate) shared: Vec<SharedType>,
    /// The same as it stands in the cache, which spares writing it anew.
    pub(crate) saved: Option<&'a [u8]>,
}

#[derive(Default)]
pub(crate) struct Cache<'a> {
    /// The fingerprint of what the index was made from, or 0 if it cannot be trusted.
    pub(crate) index: u64,
    /// By key.
    entries: BTreeMap<u64, Entry<'a>>,
}

/// The compiler is a part of the running program, so a change of either changes this.
pub(crate) fn epoch(project: &Project) -> u64 {
    let program = env::current_exe().ok().and_then(|path| Stamp::of(&path));
    fingerprint(&(env!("CARGO_PKG_VERSION"), program, project))
}

impl<'a> Cache<'a> {
    /// `None` if it is damaged or of another epoch.
    pub(crate) fn read(bytes: &'a [u8], epoch: u64) -> Option<Self> {
        let mut reader = Reader(bytes);
        reader.number().filter(|&found| found == epoch)?;
        let (index, mut entries) = (reader.number()?, BTreeMap::new());
        while !reader.0.is_empty() {
            let entry = Entry::read(&mut reader)?;
            entries.insert(entry.key, entry);
        }
        Some(Self { index, entries })
    }

    /// A job's entry, if its files have the text that they had.
    pub(crate) fn take_fresh(&mut self, key: u64) -> Option<Entry<'a>> {
        let mut entry = self.entries.remove(&key)?;
        entry.is_fresh().then_some(entry)
    }
}

pub(crate) fn save(
    path: &Path,
    epoch: u64,
    index: u64,
    entries: &[Option<Entry>],
) -> Result<(), Error> {
    let mut record = Record::default();
    record.number(epoch);
    record.number(index);
    for entry in entries.iter().flatten() {
        entry.write(&mut record);
    }
    ledger::write_record(path, &record.0)
}

impl<'a> Entry<'a> {
    fn is_fresh(&mut self) -> bool {
        for input in &mut self.inputs {
            if !input.is_untouched() {
                self.saved = None;
                if !input.is_fresh() {
                    return false;
                }
            }
        }
        true
    }

    fn read(reader: &mut Reader<'a>) -> Option<Self> {
        let start = reader.0;
        let (key, inputs, outputs) = (reader.number()?, reader.inputs()?, reader.texts()?);
        let (mut warnings, mut shared) = (Vec::new(), Vec::new());
        for _ in 0..reader.number()? {
            warnings.push(Finding {
                source: None,
                is_error: false,
                code: reader.text()?.to_owned(),
                identity: reader.number()?,
                body: reader.text()?.to_owned(),
            });
        }
        for _ in 0..reader.number()? {
            let (key, source) = (reader.text()?.to_owned(), reader.text()?.to_owned());
            shared.push(SharedType { key, source });
        }
        let saved = Some(&start[..start.len() - reader.0.len()]);
        Some(Self {
            key,
            inputs,
            outputs,
            warnings,
            shared,
            saved,
        })
    }

    fn write(&self, record: &mut Record) {
        if let Some(saved) = self.saved {
            return record.0.extend_from_slice(saved);
        }
        record.number(self.key);
        record.inputs(&self.inputs);
        record.texts(&self.outputs);
        record.number(self.warnings.len() as u64);
        for warning in &self.warnings {
            record.text(&warning.code);
            record.number(warning.identity);
            record.text(&warning.body);
        }
        record.number(self.shared.len() as u64);
        for shared in &self.shared {
            record.text(&shared.key);
            record.text(&shared.source);
        }
    }
}
