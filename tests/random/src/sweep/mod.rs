//! Runs random HLSL programs as we compile them and as DXC does, and compares.

mod compiler;
mod reference;

use std::mem::discriminant;
use std::ops::Range;
use std::path::Path;
use std::{fmt, fs};

use crate::hlsl::Program;
use compiler::{Compiler, Kind};
pub use compiler::{Outcome, shader};
use reference::Reference;

const LEVELS: [&str; 2] = ["-O0", "-O"];
/// Fewer share the cost of starting less; more meet what grows faster than the shader in DXC's optimiser,
/// which legalises its modules even at `-O0`.
const PROGRAMS_PER_SHADER: usize = 12;

pub struct Sweep {
    reference: Reference,
    ours: [Compiler; LEVELS.len()],
}

/// What became of one program.
pub struct Comparison {
    pub seed: u64,
    pub expected: Outcome,
    /// Whether DXC was asked again, with the program in a shader of its own.
    pub took_second_try: bool,
    /// At each level.
    pub ours: [Outcome; LEVELS.len()],
}

impl Comparison {
    /// The first level at which we differ.
    fn differing_level(&self) -> Option<usize> {
        self.ours
            .iter()
            .position(|ours| !ours.agrees_with(&self.expected))
    }

    pub fn agrees(&self) -> bool {
        self.differing_level().is_none()
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (seed, level) = (self.seed, self.differing_level().unwrap_or(0));
        let (flag, ours) = (LEVELS[level], &self.ours[level]);
        write!(f, "{seed}: DXC {}; at {flag} ours {ours}", self.expected)
    }
}

impl Sweep {
    /// `dxc` is needed only for programs whose outcome is not in the file `known`.
    pub fn new(compiler: &Path, dxc: Option<&Path>, known: &Path, folder: &Path) -> Self {
        fs::create_dir_all(folder).expect("the folder can be made");
        let command = |kind, program: &Path| Compiler {
            kind,
            program: program.to_owned(),
            folder: folder.to_owned(),
        };
        Self {
            reference: Reference::open(known, dxc.map(|dxc| command(Kind::Dxc, dxc))),
            ours: LEVELS.map(|level| command(Kind::Ours(level), compiler)),
        }
    }

    pub fn run(&mut self, seeds: Range<u64>, mut report: impl FnMut(Comparison)) {
        for seeds in Vec::from_iter(seeds).chunks(PROGRAMS_PER_SHADER) {
            let programs: Vec<_> = seeds.iter().map(|&seed| Program::new(seed)).collect();
            let programs: Vec<_> = programs.iter().collect();
            let expected = self.reference.outcomes(&programs);
            let ours = self.ours.each_ref().map(|ours| ours.outcomes(&programs));
            for (index, (&seed, expected)) in seeds.iter().zip(expected).enumerate() {
                let ours = ours.each_ref().map(|outcomes| outcomes[index].clone());
                let mut comparison = Comparison {
                    seed,
                    expected,
                    ours,
                    took_second_try: false,
                };
                if !comparison.agrees() {
                    comparison.expected = self.reference.alone(programs[index]);
                    comparison.took_second_try = true;
                }
                report(comparison);
            }
        }
    }

    /// The least of the program that differs in the same way.
    pub fn shrink(&mut self, comparison: &Comparison) -> Program {
        let level = comparison.differing_level().unwrap_or(0);
        let is_alike = |new: &Outcome, old: &Outcome| match (new, old) {
            (Outcome::Refused(new), Outcome::Refused(old)) => kind(new) == kind(old),
            _ => discriminant(new) == discriminant(old),
        };
        Program::new(comparison.seed).shrink(|program| {
            let ours = self.ours[level].outcomes(&[program]).remove(0);
            is_alike(&ours, &comparison.ours[level]) && {
                let expected = self.reference.outcomes(&[program]).remove(0);
                is_alike(&expected, &comparison.expected) && !ours.agrees_with(&expected)
            }
        })
    }
}

/// An error's first words, which hold no name.
fn kind(error: &str) -> Option<&str> {
    error.split(['`', '\'']).next()
}

/// FNV-1a, which unlike the standard library's hash is the same in every release.
fn fingerprint(bytes: &[u8]) -> u64 {
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, mix)
}
