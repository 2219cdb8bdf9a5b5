//! What DXC makes of programs, kept in a file by their source.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use super::compiler::{Compiler, Outcome};
use super::fingerprint;
use crate::hlsl::{PRELUDE, Program};

pub(super) struct Reference {
    /// Each line has the fingerprint of a source, and an outcome.
    file: PathBuf,
    known: HashMap<u64, Outcome>,
    dxc: Option<Compiler>,
}

impl Reference {
    pub(super) fn open(file: &Path, dxc: Option<Compiler>) -> Self {
        let entry = |line: &str| {
            let (key, outcome) = line.split_once(' ')?;
            Some((u64::from_str_radix(key, 16).ok()?, Outcome::parse(outcome)?))
        };
        let text = fs::read_to_string(file).unwrap_or_default();
        Self {
            file: file.to_owned(),
            known: text.lines().filter_map(entry).collect(),
            dxc,
        }
    }

    pub(super) fn outcomes(&mut self, programs: &[&Program]) -> Vec<Outcome> {
        let keys: Vec<_> = programs.iter().map(|program| key(program)).collect();
        let all = keys.iter().copied().zip(programs.iter().copied());
        let (new_keys, new): (Vec<_>, Vec<_>) =
            all.filter(|(key, _)| !self.known.contains_key(key)).unzip();
        if !new.is_empty() {
            let dxc = self
                .dxc
                .as_ref()
                .expect("the programs are new: see docs/testing.md");
            let mut lines = String::new();
            for (key, outcome) in new_keys.into_iter().zip(dxc.outcomes(&new)) {
                lines += &format!("{key:016x} {outcome}\n");
                self.known.insert(key, outcome);
            }
            let file = File::options().create(true).append(true).open(&self.file);
            file.and_then(|mut file| file.write_all(lines.as_bytes()))
                .expect("the file can be written");
        }
        keys.iter().map(|key| self.known[key].clone()).collect()
    }
}

fn key(program: &Program) -> u64 {
    fingerprint([PRELUDE, &program.source("")].concat().as_bytes())
}
