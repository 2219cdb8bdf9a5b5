//! Writes and removes files in the output folder, and keeps the list of those that are ours.
//!
//! The folder may hold the user's files too. One is ours only while it has bytes that the ledger
//! lists under its name, so an output that the user has edited or replaced is the user's. A file
//! is listed before it appears, and appears whole, so a build may be killed at any point.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{SystemTime, UNIX_EPOCH};

use shaderc_rs_core::embed::{Reader, Record, Stamp};

use crate::Error;

/// Starts the ledger and the cache, which tell by it that they are ours.
const HEADING: &[u8] = b"Kept by shader-build.\n";

/// One state of a file that we wrote.
#[derive(Clone, Copy, Default)]
struct Mark {
    checksum: u64,
    /// Its time and size in one, which spare reading it.
    stamp: u64,
}

pub(crate) struct Ledger {
    folder: PathBuf,
    path: PathBuf,
    /// What is older than this was left by an earlier build script, and may be written over.
    leftovers_before: Option<SystemTime>,
    /// From earlier builds, by the path from `folder`. That of a folder ends in `/`.
    known: BTreeMap<String, Listed>,
    /// From this one.
    written: Mutex<BTreeMap<String, Mark>>,
}

#[derive(Default)]
struct Listed {
    /// Several after a build that was killed.
    marks: Vec<Mark>,
    /// Whether the stamp alone shows that it is ours.
    is_untouched: bool,
    is_kept: bool,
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
        let bytes = read_record(&path, None)?;
        let (mut reader, mut known) = (Reader(&bytes), BTreeMap::<_, Listed>::default());
        let mut whole = 0;
        while let Some((name, mark)) = read_entry(&mut reader) {
            let listed = known.entry(name.to_owned()).or_default();
            listed.marks.push(mark);
            listed.is_untouched = mark.stamp == stamp(&folder.join(name));
            whole = bytes.len() - reader.0.len();
        }
        if whole == 0 || whole < bytes.len() {
            write_record(&path, &bytes[..whole])?;
        }
        Ok(Self {
            folder: folder.to_owned(),
            path,
            leftovers_before,
            known,
            written: Mutex::default(),
        })
    }

    /// Saves files of an earlier build from the sweep, unless one is no longer what it was.
    pub(crate) fn keep(&mut self, names: &[String]) -> bool {
        for name in names {
            let is_untouched = self.known.get(name).is_some_and(|it| it.is_untouched);
            if !is_untouched && !self.is_ours(name) {
                return false;
            }
        }
        for name in names {
            self.known.get_mut(name).expect("it was found").is_kept = true;
        }
        true
    }

    /// Leaves a file alone that holds the bytes already, so that its time stays.
    pub(crate) fn write(&self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        let path = self.folder.join(name);
        if !self.known.contains_key(name) && path.exists() {
            self.remove_namesakes(name)?;
        }
        let list = |file: &Path| {
            let (checksum, stamp) = (checksum(bytes), stamp(file));
            self.list(name, Mark { checksum, stamp })
        };
        let result = match path.symlink_metadata() {
            Err(_) => (self.create_folders(name)).and_then(|()| replace(&path, bytes, &list)),
            Ok(_) if fs::read(&path).is_ok_and(|old| old == bytes) => list(&path),
            Ok(_) if self.is_ours(name) || is_older(&path, self.leftovers_before) => {
                replace(&path, bytes, &list)
            }
            Ok(_) => return Err(in_the_way(&path)),
        };
        result.map_err(Error::cannot("write", &path))
    }

    /// Removes our files that were neither kept nor written, and our folders that this empties.
    pub(crate) fn sweep(&self) -> Result<(), Error> {
        let written = self.written.lock().expect("a panic ends the build");
        let (mut folders, mut kept) = (BTreeSet::new(), Vec::new());
        let mut has_changed = !written.is_empty();
        for (name, listed) in &self.known {
            if written.contains_key(name) {
                continue;
            } else if name.ends_with('/') {
                folders.insert(name);
            } else if listed.is_kept {
                kept.push((name, &listed.marks));
            } else {
                has_changed = true;
                self.remove(name)?;
            }
        }
        if !has_changed {
            return Ok(());
        }
        let mut record = Record::default();
        for name in folders.into_iter().rev() {
            let path = self.folder.join(name);
            if fs::remove_dir(&path).is_err() && path.is_dir() {
                write_entry(&mut record, name, Mark::default());
            }
        }
        for (name, marks) in kept {
            for &mark in marks {
                write_entry(&mut record, name, mark);
            }
        }
        for (name, &mark) in written.iter() {
            write_entry(&mut record, name, mark);
        }
        write_record(&self.path, &record.0)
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
        let unkept = self.known.iter().filter(|(_, listed)| !listed.is_kept);
        let mut namesakes = unkept.filter(|(old, _)| old.to_lowercase() == name);
        namesakes.try_for_each(|(old, _)| self.remove(old))
    }

    fn is_ours(&self, name: &str) -> bool {
        let path = self.folder.join(name);
        let is_plain = path.symlink_metadata().is_ok_and(|found| found.is_file());
        let Some(listed) = self.known.get(name).filter(|_| is_plain) else {
            return false;
        };
        let found = fs::read(path).map(|bytes| checksum(&bytes));
        found.is_ok_and(|found| listed.marks.iter().any(|mark| mark.checksum == found))
    }

    fn create_folders(&self, name: &str) -> io::Result<()> {
        for (end, _) in name.match_indices('/') {
            match fs::create_dir(self.folder.join(&name[..end])) {
                Ok(()) => self.list(&name[..=end], Mark::default())?,
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    fn list(&self, name: &str, mark: Mark) -> io::Result<()> {
        let mut record = Record::default();
        write_entry(&mut record, name, mark);
        let mut written = self.written.lock().expect("a panic ends the build");
        written.insert(name.to_owned(), mark);
        File::options()
            .append(true)
            .open(&self.path)?
            .write_all(&record.0)
    }
}

fn read_entry<'a>(reader: &mut Reader<'a>) -> Option<(&'a str, Mark)> {
    let (name, checksum, stamp) = (reader.text()?, reader.number()?, reader.number()?);
    Some((name, Mark { checksum, stamp }))
}

fn write_entry(record: &mut Record, name: &str, mark: Mark) {
    record.text(name);
    record.number(mark.checksum);
    record.number(mark.stamp);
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
    let (mut sum, mut reader) = (bytes.len() as u64, Reader(bytes));
    while let Some(word) = reader.number() {
        sum = (sum ^ sum >> 32 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }
    let rest = reader.0.iter();
    rest.fold(sum, |sum, &byte| sum.rotate_left(8) ^ u64::from(byte))
}
