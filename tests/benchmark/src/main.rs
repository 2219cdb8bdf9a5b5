//! Prints the table of `docs/performance.md`.

mod cargo;
mod command;
mod editor;
mod helper;
mod libshaderc;
mod measure;
mod naga;
mod scaling;
mod shaders;
mod speed;
mod table;

use std::path::PathBuf;
use std::process::ExitCode;
use std::{env, iter};

use shaders::Suite;

const USAGE: &str =
    "usage: cargo run --release -p benchmark -- [--only PART]... [-DNAME=VALUE]... \
                     [-IFOLDER]... [FOLDER]...
The parts: speed optimiser unoptimised command scaling build helper editor";

type Measure = fn(&Suite);

/// Whether a part measures the compiler as a user's release build has it, or as Cargo builds it
/// for macros and build scripts.
#[derive(PartialEq)]
enum Profile {
    Release,
    Dev,
}

const PARTS: [(&str, Profile, Measure); 8] = [
    ("speed", Profile::Release, speed::release),
    ("optimiser", Profile::Release, speed::optimiser),
    ("unoptimised", Profile::Dev, speed::unoptimised),
    ("command", Profile::Release, command::measure),
    ("scaling", Profile::Release, |_| scaling::measure()),
    ("build", Profile::Release, |_| cargo::cold_build()),
    ("helper", Profile::Dev, helper::measure),
    ("editor", Profile::Release, editor::measure),
];

fn main() -> ExitCode {
    let mut arguments = env::args().skip(1);
    let (mut chosen, mut inputs) = (Vec::new(), Vec::new());
    let mut has_heading = true;
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            helper::AS_BUILD_SCRIPT => return helper::build_script(),
            "--no-heading" => has_heading = false,
            "--only" => chosen.extend(arguments.next()),
            _ => inputs.push(argument),
        }
    }
    let is_part = |name: &String| PARTS.iter().any(|part| part.0 == name);
    let suite = Suite::new(&inputs).filter(|_| chosen.iter().all(is_part));
    let Some(suite) = suite else {
        eprintln!("{USAGE}");
        return ExitCode::FAILURE;
    };
    if has_heading {
        table::heading();
    }
    let own = if cfg!(debug_assertions) {
        Profile::Dev
    } else {
        Profile::Release
    };
    for (name, profile, measure) in PARTS {
        if !chosen.is_empty() && !chosen.iter().any(|chosen| chosen == name) {
            continue;
        } else if profile == own {
            measure(&suite);
        } else {
            let arguments = iter::chain(
                ["--no-heading", "--only", name],
                inputs.iter().map(String::as_str),
            );
            cargo::run_self(&profile, arguments);
        }
    }
    ExitCode::SUCCESS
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
