//! Tells whether the files that a compilation read are still what they were.

use std::fs;
use std::hash::Hasher;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use crate::hash::WordHasher;
use crate::source::decode;

/// A file's time and size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stamp {
    /// Since the epoch.
    pub nanoseconds: u64,
    /// In bytes.
    pub size: u64,
}

impl Stamp {
    /// Of no file.
    const UNKNOWN: Self = Self {
        nanoseconds: u64::MAX,
        size: u64::MAX,
    };

    /// `None` if there is no such file.
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
        let time = metadata.modified().ok().and_then(since_epoch);
        Some(Self {
            nanoseconds: time.unwrap_or_default().as_nanos() as u64,
            size: metadata.len(),
        })
    }

    /// The stamp, if a change after `read_at` would be sure to give another. File times move in
    /// ticks, which are whole seconds on some systems.
    fn if_settled(self, read_at: SystemTime) -> Self {
        let time = Duration::from_nanos(self.nanoseconds);
        let tick = Duration::from_millis(if time.subsec_nanos() == 0 { 2000 } else { 20 });
        match since_epoch(read_at) {
            Some(read_at) if time + tick < read_at => self,
            _ => Self::UNKNOWN,
        }
    }
}

fn since_epoch(time: SystemTime) -> Option<Duration> {
    time.duration_since(UNIX_EPOCH).ok()
}

/// A file that was read, or one that would have been if it were there.
#[derive(Clone, Debug)]
pub struct Input {
    /// Where it is.
    pub path: PathBuf,
    /// Its stamp, which spares reading it again, and the hash of its text.
    pub(super) found: Option<(Stamp, u64)>,
}

impl Input {
    /// A file that had this text at some time since `read_at`.
    pub fn read(path: PathBuf, text: &str, read_at: SystemTime) -> Self {
        let stamp = Stamp::of(&path).map_or(Stamp::UNKNOWN, |stamp| stamp.if_settled(read_at));
        let found = Some((stamp, hash(text)));
        Self { path, found }
    }

    pub(super) fn absent(path: PathBuf) -> Self {
        Self { path, found: None }
    }

    /// Whether the file was there.
    pub fn was_found(&self) -> bool {
        self.found.is_some()
    }

    /// Whether the file's time and size alone show that it is the same.
    pub fn is_untouched(&self) -> bool {
        self.found.map(|found| found.0) == Stamp::of(&self.path)
    }

    /// Whether a compilation would find the same now. It notes a new time of the same text.
    pub fn is_fresh(&mut self) -> bool {
        match (&mut self.found, Stamp::of(&self.path)) {
            (None, None) => true,
            (Some((known, _)), Some(stamp)) if *known == stamp => true,
            (Some((known, known_hash)), Some(stamp)) => {
                let read_at = SystemTime::now();
                let bytes = fs::read(&self.path);
                let is_same = bytes.is_ok_and(|bytes| hash(&decode(bytes)) == *known_hash);
                if is_same {
                    *known = stamp.if_settled(read_at);
                }
                is_same
            }
            _ => false,
        }
    }
}

fn hash(text: &str) -> u64 {
    let mut hasher = WordHasher::default();
    hasher.write_usize(text.len());
    hasher.write(text.as_bytes());
    hasher.finish()
}
