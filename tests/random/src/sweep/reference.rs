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
        let mut new = programs.to_vec();
        new.retain(|program| !self.known.contains_key(&key(program)));
        self.learn(&new);
        programs
            .iter()
            .map(|program| self.known[&key(program)].clone())
            .collect()
    }

    /// What DXC makes of a program in a shader of its own, if DXC is at hand. Now and then that is
    /// not what it makes of it among others.
    pub(super) fn alone(&mut self, program: &Program) -> Outcome {
        if self.dxc.is_some() {
            self.learn(&[program]);
        }
        self.known[&key(program)].clone()
    }

    fn learn(&mut self, programs: &[&Program]) {
        if programs.is_empty() {
            return;
        }
        let dxc = self
            .dxc
            .as_ref()
            .expect("the programs are new: see docs/random.md");
        let mut lines = String::new();
        for (program, outcome) in programs.iter().zip(dxc.outcomes(programs)) {
            lines += &format!("{:016x} {outcome}\n", key(program));
            self.known.insert(key(program), outcome);
        }
        let file = File::options().create(true).append(true).open(&self.file);
        file.and_then(|mut file| file.write_all(lines.as_bytes()))
            .expect("the file can be written");
    }
}

fn key(program: &Program) -> u64 {
    fingerprint([PRELUDE, &program.source("")].concat().as_bytes())
}
