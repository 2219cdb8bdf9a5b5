//! Remembers the [`identity`] of files, which takes a system call for each part of a path.

use std::cell::RefCell;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::identity;
use crate::embed::Stamp;
use crate::hash::Map;

/// What one analysis has learnt of paths, as they are spelled.
#[derive(Default)]
pub(super) struct Identities {
    present: RefCell<Map<OsString, Identity>>,
    /// Those of the analysis before. Each holds for as long as its stamp does.
    earlier: Map<OsString, Identity>,
}

#[derive(Clone)]
pub(super) struct Identity {
    pub(super) path: PathBuf,
    /// `None` if there is no such file.
    pub(super) stamp: Option<Stamp>,
}

impl Identities {
    pub(super) fn after(earlier: Option<&Self>) -> Self {
        Self {
            present: RefCell::default(),
            earlier: earlier
                .map(|it| it.present.borrow().clone())
                .unwrap_or_default(),
        }
    }

    pub(super) fn of(&self, path: &Path) -> Identity {
        let look_up = || {
            let stamp = Stamp::of(path);
            let earlier = self
                .earlier
                .get(path.as_os_str())
                .filter(|it| it.stamp == stamp);
            earlier.cloned().unwrap_or_else(|| Identity {
                path: identity(path),
                stamp,
            })
        };
        self.present
            .borrow_mut()
            .entry(path.into())
            .or_insert_with(look_up)
            .clone()
    }
}
