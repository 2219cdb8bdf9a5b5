//! Shaders with their expectations inside. `docs/testing.md` has the format.

mod check;
mod messages;
mod parse;
mod run;
mod values;

use std::collections::BTreeSet;
use std::num::NonZero;
use std::path::{self, Path, PathBuf};
use std::sync::Mutex;
use std::{fmt, fs, thread};

/// Files that end so, or lie in a folder called `include`, are only there to be included.
const HEADERS: [&str; 3] = ["h", "hlsli", "inc"];

/// How a set of cases fared.
pub struct Report {
    cases: usize,
    failures: Vec<(PathBuf, String)>,
    codes: BTreeSet<String>,
}

impl Report {
    /// Whether there were cases, and all passed.
    pub fn is_success(&self) -> bool {
        self.cases > 0 && self.failures.is_empty()
    }

    /// The kinds of message that the passing cases raised.
    pub fn codes(&self) -> &BTreeSet<String> {
        &self.codes
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (path, problem) in &self.failures {
            writeln!(f, "FAILED {} {}\n", path.display(), problem.trim_end())?;
        }
        let failed = self.failures.len();
        write!(f, "{} passed, {failed} failed", self.cases - failed)
    }
}

/// Runs the cases in these files and folders.
pub fn run_all(compiler: &Path, places: &[PathBuf]) -> Report {
    let compiler = &path::absolute(compiler).expect("the compiler has a path");
    let paths: Vec<_> = places.iter().flat_map(|place| find(place)).collect();
    let waiting = Mutex::new(paths.iter());
    let next = || waiting.lock().expect("taking one cannot panic").next();
    let report = Mutex::new(Report {
        cases: paths.len(),
        failures: Vec::new(),
        codes: BTreeSet::new(),
    });
    let work = || {
        while let Some(path) = next() {
            let outcome = check::check(compiler, &path::absolute(path).expect("a case has a path"));
            let mut report = report.lock().expect("the harness works");
            match outcome {
                Ok(codes) => report.codes.extend(codes),
                Err(problem) => report.failures.push((path.clone(), problem)),
            }
        }
    };
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, NonZero::get) {
            scope.spawn(work);
        }
    });
    let mut report = report.into_inner().expect("the harness works");
    report.failures.sort();
    report
}

/// Runs a case's shader, and leaves what it wrote in the resources.
pub type Runner<'a> = &'a dyn Fn(&mut crate::device::Dispatch) -> Result<(), String>;

/// Holds what `run` computes to the `expect` lines in `source`, if it has any.
pub fn check_results(source: &str, run: Runner) -> Result<(), String> {
    parse::Case::parse(source)?.run.check_with(run)
}

/// The cases at or under `place`, in order.
pub fn find(place: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(place) else {
        return vec![place.to_owned()];
    };
    let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| {
        let extension = path.extension().unwrap_or_default();
        !path.ends_with("include") && !HEADERS.iter().any(|header| extension == *header)
    });
    paths.sort();
    paths.iter().flat_map(|path| find(path)).collect()
}

/// Whether `line` holds `pattern`, in which `...` stands for any text and `$` for the line's end.
fn matches(line: &str, pattern: &str) -> bool {
    let squeeze = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let (line, pattern) = (squeeze(line) + "\n", squeeze(pattern));
    let pattern = pattern
        .strip_suffix('$')
        .map_or(pattern.clone(), |start| format!("{start}\n"));
    let mut rest = line.as_str();
    pattern.split("...").all(|part| {
        let found = rest.split_once(part.trim_matches(' '));
        found.map(|(_, after)| rest = after).is_some()
    })
}
