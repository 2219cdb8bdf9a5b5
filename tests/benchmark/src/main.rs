//! Prints the table of `docs/performance.md`.

mod cargo;
mod measure;
mod parts;
mod peers;
mod shaders;
mod table;

use std::path::PathBuf;
use std::process::ExitCode;
use std::{env, iter};

use cargo::Profile;
use parts::{Part, helper};
use shaders::Suite;

const USAGE: &str = "\
usage: cargo run --release -p benchmark -- SUITE [--and SUITE]...
A suite is any of:
  FOLDER                 Its shaders. Without one, those of the examples
  --only PART            Measures this part, and not the default ones
  --name NAME            What its rows are called
  --headers              The files have no entry point: each is included in an empty compute shader
  --commands FILE        For `variants`: a glslc command on each line
  -DNAME=VALUE, -IFOLDER, -HV202x, -enable-16bit-types
The parts that name DXC load it from $DXC_LIBRARY.";
const NO_HEADING: &str = "--no-heading";

/// A suite, and what to measure on it.
struct Request<'a> {
    suite: Suite,
    arguments: Vec<&'a str>,
    parts: Vec<&'static Part>,
}

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
    let (has_heading, arguments) = match arguments.as_slice() {
        [helper::AS_BUILD_SCRIPT] => return helper::build_script(),
        [NO_HEADING, rest @ ..] => (false, rest),
        all => (true, all),
    };
    let requests = arguments.split(|&it| it == "--and").map(Request::new);
    let Some(requests) = requests.collect::<Option<Vec<_>>>() else {
        let names = parts::ALL.map(|part| part.name).join(" ");
        eprintln!("{USAGE}\nThe parts: {names}");
        return ExitCode::FAILURE;
    };
    if has_heading {
        table::heading();
    }
    requests.iter().for_each(Request::measure);
    ExitCode::SUCCESS
}

impl<'a> Request<'a> {
    fn new(words: &[&'a str]) -> Option<Self> {
        let (mut words, mut arguments, mut parts) = (words.iter().copied(), Vec::new(), Vec::new());
        while let Some(word) = words.next() {
            if word == "--only" {
                let name = words.next()?;
                parts.push(parts::ALL.iter().find(|part| part.name == name)?);
            } else {
                arguments.push(word);
            }
        }
        if parts.is_empty() {
            parts.extend(parts::ALL.iter().filter(|part| part.is_default));
        }
        Some(Self {
            suite: Suite::new(&arguments)?,
            arguments,
            parts,
        })
    }

    fn measure(&self) {
        for part in &self.parts {
            if part.profile == Profile::OWN {
                (part.measure)(&self.suite);
            } else {
                let only = [NO_HEADING, "--only", part.name];
                cargo::run_self(part.profile, iter::chain(&only, &self.arguments));
            }
        }
    }
}

/// The checkout.
fn root() -> PathBuf {
    let folder = PathBuf::from(env!("CARGO_MANIFEST_DIR"));
    folder
        .ancestors()
        .nth(2)
        .expect("this crate is two deep")
        .to_owned()
}
