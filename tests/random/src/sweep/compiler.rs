//! Compiles many programs as one shader, and runs it.

use std::fmt::Write;
use std::path::PathBuf;
use std::process::Command;
use std::{fmt, fs};

use shader_tests::device::{Device, Dispatch, Resource};
use shader_tests::tools;

use super::fingerprint;
use crate::hlsl::{PRELUDE, Program, WINDOW_WORDS};

/// The bindings of the prelude's buffers, after that of the results.
const WINDOWED_BINDINGS: [u32; 4] = [1, 2, 3, 4];
const SOURCE: &str = "programs.comp.hlsl";
const MODULE: &str = "programs.spv";

/// What became of a program.
#[derive(Clone, Debug)]
pub enum Outcome {
    /// With a digest of all its results.
    Ran(u64),
    /// With the first error.
    Refused(String),
    /// The compiler crashed, or its module is not valid.
    Failed(String),
}

impl Outcome {
    pub(super) fn agrees_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Ran(first), Self::Ran(second)) => first == second,
            (Self::Refused(_), Self::Refused(_)) => true,
            _ => false,
        }
    }

    /// Reads what `Display` writes.
    pub(super) fn parse(text: &str) -> Option<Self> {
        match text.split_once(' ')? {
            ("ran", digest) => u64::from_str_radix(digest, 16).ok().map(Self::Ran),
            ("refused", error) => Some(Self::Refused(error.to_owned())),
            ("failed", why) => Some(Self::Failed(why.to_owned())),
            _ => None,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ran(digest) => write!(f, "ran {digest:016x}"),
            Self::Refused(error) => write!(f, "refused {error}"),
            Self::Failed(why) => write!(f, "failed {why}"),
        }
    }
}

/// A command that makes `MODULE` from `SOURCE`.
pub(super) struct Compiler {
    pub(super) kind: Kind,
    pub(super) program: PathBuf,
    pub(super) folder: PathBuf,
}

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Dxc,
    /// With the flag for a level of optimisation.
    Ours(&'static str),
}

impl Kind {
    /// Without the layout flag, DXC's `Store<T>` aligns vectors as GLSL does, against `sizeof` and
    /// Direct3D.
    fn flags(self) -> String {
        match self {
            Self::Dxc => {
                "-spirv -T cs_6_6 -O0 -Vd -no-warnings -fvk-use-dx-layout -DCOPIES -Fo".to_owned()
            }
            Self::Ours(level) => format!("{level} -w --message-format=json -o"),
        }
    }

    /// The line and title of `message`, if it is an error.
    fn error(self, message: &str) -> Option<(usize, String)> {
        if let Self::Dxc = self {
            let (place, title) = message.split_once(": error: ")?;
            return Some((place.split(':').nth(1)?.parse().ok()?, title.to_owned()));
        }
        let message: serde_json::Value = serde_json::from_str(message).ok()?;
        Some((
            message["line"].as_u64()? as usize,
            message["title"].as_str()?.to_owned(),
        ))
    }
}

impl Compiler {
    /// The programs share a shader for as long as that compiles.
    pub(super) fn outcomes(&self, programs: &[&Program]) -> Vec<Outcome> {
        if programs.is_empty() {
            return Vec::new();
        }
        let (source, starts) = shader(programs);
        let messages = match self
            .compile(&source)
            .and_then(|words| run(&words, programs.len()))
        {
            Ok(outcomes) => return outcomes,
            Err(messages) => messages,
        };
        let errors: Vec<_> = messages
            .lines()
            .filter_map(|it| self.kind.error(it))
            .collect();
        let error_in = |lines: &[usize]| {
            errors
                .iter()
                .find(|(line, _)| (lines[0]..lines[1]).contains(line))
        };
        let refusals: Vec<_> = starts.windows(2).map(error_in).collect();
        if refusals.iter().all(Option::is_none) {
            if let [_] = programs {
                return vec![Outcome::Failed(
                    messages.lines().next().unwrap_or("").to_owned(),
                )];
            }
            let (first, second) = programs.split_at(programs.len() / 2);
            return [self.outcomes(first), self.outcomes(second)].concat();
        }
        let others = programs
            .iter()
            .zip(&refusals)
            .filter(|(_, refusal)| refusal.is_none());
        let others: Vec<_> = others.map(|(program, _)| *program).collect();
        let mut others = self.outcomes(&others).into_iter();
        let outcome = |refusal: Option<&(usize, String)>| match refusal {
            Some((_, error)) => Outcome::Refused(error.clone()),
            None => others.next().expect("each program has an outcome"),
        };
        refusals.into_iter().map(outcome).collect()
    }

    fn compile(&self, source: &str) -> Result<Vec<u32>, String> {
        fs::write(self.folder.join(SOURCE), source).expect("the folder can be written");
        let mut command = Command::new(&self.program);
        command
            .current_dir(&self.folder)
            .args(self.kind.flags().split(' '))
            .args([MODULE, SOURCE]);
        let output = tools::pipe(&mut command, &[]);
        if !output.status.success() {
            return Err(format!(
                "{}{}",
                String::from_utf8_lossy(&output.stderr),
                output.status
            ));
        }
        let words = tools::words(&fs::read(self.folder.join(MODULE)).expect("it wrote a module"));
        tools::validate(&words, &["--target-env", "vulkan1.0"])?;
        Ok(words)
    }
}

/// The source, and the lines at which each program and then `main` start.
pub fn shader(programs: &[&Program]) -> (String, Vec<usize>) {
    let (mut source, mut calls) = (PRELUDE.to_owned(), String::new());
    let mut starts = vec![1 + PRELUDE.lines().count()];
    for (place, program) in programs.iter().enumerate() {
        let text = program.source(&place.to_string());
        starts.push(starts[place] + text.lines().count());
        source += &text;
        writeln!(calls, "run{place}(); report({place});").unwrap();
    }
    (
        source + &format!("[numthreads(1, 1, 1)] void main() {{\n{calls}}}\n"),
        starts,
    )
}

fn run(words: &[u32], programs: usize) -> Result<Vec<Outcome>, String> {
    let mut resources = vec![Resource::storage(0, &vec![0; programs * 4])];
    for (binding, start) in WINDOWED_BINDINGS.into_iter().zip((0..).step_by(100)) {
        let window: Vec<u32> = (start..).take(WINDOW_WORDS).collect();
        resources.push(Resource::storage(
            binding,
            bytemuck::cast_slice(&window.repeat(programs)),
        ));
    }
    let mut dispatch = Dispatch {
        resources,
        ..Dispatch::default()
    };
    Device::shared().run(words, &mut dispatch)?;
    let outcome = |place: usize| {
        let buffers = dispatch.resources.iter().map(|it| &it.bytes);
        let parts = buffers.flat_map(|bytes| bytes.chunks(bytes.len() / programs).nth(place));
        Outcome::Ran(fingerprint(&parts.collect::<Vec<_>>().concat()))
    };
    Ok((0..programs).map(outcome).collect())
}
