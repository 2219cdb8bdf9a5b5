//! Writes and removes files in the output folder, and keeps the list of those that are ours.
//!
//! The folder may hold the user's files too. One is ours only while it has bytes that the ledger
//! lists under its name, so an output that the user has edited or replaced is the user's. A file
//! is listed before it appears, and appears whole, so a build may be killed at any point.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::mem;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};
use std::time::{SystemTime, UNIX_EPOCH};

use shaderc_rs_core::embed::{Reader, Record, Stamp};

use crate::Error;

/// Starts the ledger and the cache, which tell by it that they are ours.
const HEADING: &[u8] = b"Kept by shader-build.\n";

pub(crate) struct Ledger {
    folder: PathBuf,
    path: PathBuf,
    /// What is older than this was left by an earlier build script, and may be written over.
    leftovers_before: Option<SystemTime>,
    /// The entries of earlier builds, as they stand in the file.
    saved: Vec<u8>,
    /// The same, in order of name. After a build that was killed, a name may have several.
    known: Vec<Listed>,
    written: Mutex<Written>,
}

struct Listed {
    /// The path from the output folder. That of a folder ends in `/`.
    name: String,
    checksum: u64,
    /// Whether its time and size alone show that the file is as it was written.
    is_untouched: bool,
    is_kept: bool,
    /// Where it is in [`Ledger::saved`].
    range: Range<usize>,
}

/// What this build has written.
#[derive(Default)]
struct Written {
    /// Also those that it wrote over.
    names: BTreeSet<String>,
    entries: Record,
    /// The ledger's file, while entries are being appended.
    file: Option<File>,
}

impl Ledger {
    /// That of the build called `name`.
    pub(crate) fn open(
        folder: &Path,
        name: &str,
        leftovers_before: Option<SystemTime>,
    ) -> Result<Self, Error> {
        fs::create_dir_all(folder).map_err(Error::cannot("create", folder))?;
        let path = folder.join(format!("{name}.written"));
        let saved = read_record(&path, None)?;
        let (mut reader, mut known, mut end) = (Reader(&saved), Vec::new(), 0);
        while let (Some(name), Some(checksum), Some(known_stamp)) =
            (reader.text(), reader.number(), reader.number())
        {
            let start = mem::replace(&mut end, saved.len() - reader.0.len());
            known.push(Listed {
                name: name.to_owned(),
                checksum,
                is_untouched: known_stamp == stamp(&folder.join(name)),
                is_kept: false,
                range: start..end,
            });
        }
        known.sort_by(|a, b| a.name.cmp(&b.name));
        // The file is new, or ends within an entry.
        if end == 0 || end < saved.len() {
            write_record(&path, &saved[..end])?;
        }
        Ok(Self {
            folder: folder.to_owned(),
            path,
            leftovers_before,
            saved,
            known,
            written: Mutex::default(),
        })
    }

    /// Saves files of an earlier build from the sweep, unless one is no longer what it was.
    pub(crate) fn keep(&mut self, names: &[String]) -> bool {
        let mut found = Vec::new();
        for name in names {
            let indices = self.find(name);
            if indices.is_empty() || !self.known[indices.start].is_untouched && !self.is_ours(name)
            {
                return false;
            }
            found.push(indices);
        }
        for indices in found {
            for index in indices {
                self.known[index].is_kept = true;
            }
        }
        true
    }

    /// Leaves a file alone that holds the bytes already, so that its time stays.
    pub(crate) fn write(&self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        let path = self.folder.join(name);
        let mut is_taken = path.symlink_metadata().is_ok();
        if is_taken && self.find(name).is_empty() {
            self.remove_namesakes(name)?;
            is_taken = path.symlink_metadata().is_ok();
        }
        let list = |file: &Path| self.list(name, checksum(bytes), stamp(file));
        let result = if !is_taken {
            replace(&path, bytes, &list).or_else(|_| {
                self.create_folders(name)?;
                replace(&path, bytes, &list)
            })
        } else if fs::read(&path).is_ok_and(|old| old == bytes) {
            list(&path)
        } else if self.is_ours(name) || is_older(&path, self.leftovers_before) {
            replace(&path, bytes, &list)
        } else {
            return Err(in_the_way(&path));
        };
        result.map_err(Error::cannot("write", &path))
    }

    /// Removes our files that were neither kept nor written, and our folders that this empties.
    pub(crate) fn sweep(&self) -> Result<(), Error> {
        let mut written = self.written();
        written.file = None;
        let mut kept = Vec::new();
        // A folder comes before what it holds.
        for listed in self.known.iter().rev() {
            let path = || self.folder.join(&listed.name);
            if listed.is_kept || listed.name.ends_with('/') && !remove_if_empty(&path()) {
                kept.push(listed.range.clone());
            } else if !written.names.contains(&listed.name) {
                self.remove(&listed.name)?;
            }
        }
        if kept.len() == self.known.len() {
            return Ok(());
        }
        let mut entries = Vec::new();
        while let Some(range) = kept.pop() {
            entries.extend_from_slice(&self.saved[range]);
        }
        entries.extend_from_slice(&written.entries.0);
        write_record(&self.path, &entries)
    }

    /// Removes a file if it is ours.
    pub(crate) fn remove(&self, name: &str) -> Result<(), Error> {
        let path = self.folder.join(name);
        match self.is_ours(name) {
            true => fs::remove_file(&path).map_err(Error::cannot("remove", &path)),
            false => Ok(()),
        }
    }

    /// Where the system does not tell case apart, a renamed shader's old output has the new name.
    fn remove_namesakes(&self, name: &str) -> Result<(), Error> {
        let name = name.to_lowercase();
        let unkept = self.known.iter().filter(|listed| !listed.is_kept);
        for old in unkept.filter(|old| old.name.to_lowercase() == name) {
            self.remove(&old.name)?;
            // Or the sweep would find the new file under the old name.
            self.written().names.insert(old.name.clone());
        }
        Ok(())
    }

    fn written(&self) -> MutexGuard<'_, Written> {
        self.written.lock().expect("a panic ends the build")
    }

    /// The indices of its entries. This runs for every output after any edit, unoptimised.
    fn find(&self, name: &str) -> Range<usize> {
        let known = &self.known[..];
        let (mut start, mut end) = (0, known.len());
        while start < end {
            let middle = (start + end) / 2;
            match *known[middle].name < *name {
                true => start = middle + 1,
                false => end = middle,
            }
        }
        while end < known.len() && known[end].name == name {
            end += 1;
        }
        start..end
    }

    fn is_ours(&self, name: &str) -> bool {
        let (path, entries) = (self.folder.join(name), &self.known[self.find(name)]);
        let is_listed = |found| entries.iter().any(|listed| listed.checksum == found);
        path.symlink_metadata().is_ok_and(|found| found.is_file())
            && fs::read(path).is_ok_and(|bytes| is_listed(checksum(&bytes)))
    }

    fn create_folders(&self, name: &str) -> io::Result<()> {
        for (end, _) in name.match_indices('/') {
            match fs::create_dir(self.folder.join(&name[..end])) {
                Ok(()) => self.list(&name[..=end], 0, 0)?,
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    fn list(&self, name: &str, checksum: u64, stamp: u64) -> io::Result<()> {
        let mut entry = Record::default();
        entry.text(name);
        entry.number(checksum);
        entry.number(stamp);
        let mut written = self.written();
        written.names.insert(name.to_owned());
        written.entries.0.extend_from_slice(&entry.0);
        let file = match &mut written.file {
            Some(file) => file,
            closed => closed.insert(File::options().append(true).open(&self.path)?),
        };
        file.write_all(&entry.0)
    }
}

/// Returns whether the folder is gone.
fn remove_if_empty(folder: &Path) -> bool {
    fs::remove_dir(folder).is_ok() || !folder.is_dir()
}

/// What [`write_record`] wrote. It is empty if there is no such file.
pub(crate) fn read_record(
    path: &Path,
    leftovers_before: Option<SystemTime>,
) -> Result<Vec<u8>, Error> {
    match fs::read(path) {
        Ok(mut bytes) if bytes.starts_with(HEADING) => Ok(bytes.split_off(HEADING.len())),
        Ok(bytes) if bytes.is_empty() || is_older(path, leftovers_before) => Ok(Vec::new()),
        Ok(_) => Err(in_the_way(path)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        Err(error) => Err(Error::cannot("read", path)(error)),
    }
}

/// Writes a file that needs no listing. Reading it must have shown that it is ours.
pub(crate) fn write_record(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    replace(path, &[HEADING, bytes].concat(), &|_| Ok(())).map_err(Error::cannot("write", path))
}

/// Writes a draft, shows it to `before_it_appears`, and gives it the name.
fn replace(
    path: &Path,
    bytes: &[u8],
    before_it_appears: &dyn Fn(&Path) -> io::Result<()>,
) -> io::Result<()> {
    let now = UNIX_EPOCH.elapsed().unwrap_or_default();
    let draft = path.with_added_extension(format!("{:x}.partial", now.subsec_nanos()));
    let written = File::create_new(&draft)?.write_all(bytes);
    let listed = written.and_then(|()| before_it_appears(&draft));
    let renamed = listed.and_then(|()| fs::rename(&draft, path));
    renamed.inspect_err(|_| _ = fs::remove_file(&draft))
}

fn in_the_way(path: &Path) -> Error {
    Error::new(format_args!(
        "cannot write `{}`: what is there now was not written by `shader-build`\n  \
         = help: move it or delete it, or give the build another `name`",
        path.display()
    ))
}

fn is_older(path: &Path, than: Option<SystemTime>) -> bool {
    let time = path.symlink_metadata().and_then(|found| found.modified());
    time.ok().zip(than).is_some_and(|(time, than)| time < than)
}

fn stamp(path: &Path) -> u64 {
    Stamp::of(path).map_or(0, |stamp| stamp.nanoseconds.wrapping_add(stamp.size))
}

/// Unlike a fingerprint, it is the same in every version and on every machine.
fn checksum(bytes: &[u8]) -> u64 {
    let (mut sum, (mut words, rest)) = (bytes.len() as u64, bytes.as_chunks());
    while let [word, others @ ..] = words {
        sum = (sum ^ sum >> 32 ^ u64::from_le_bytes(*word)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        words = others;
    }
    rest.iter()
        .fold(sum, |sum, &byte| sum.rotate_left(8) ^ u64::from(byte))
}
