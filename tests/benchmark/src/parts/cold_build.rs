//! The first build of a crate that depends on us, beside one that depends on naga.

use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use crate::cargo::scratch;
use crate::measure::{cpu_of_children, wall};
use crate::{root, table};

const ROUNDS: usize = 3;
const CLOCKS: [&str; 2] = ["processor", "wall"];

pub fn measure() {
    let ours = |name| format!("{name} = {{ path = {:?} }}\n", root().join(name));
    let with_helper = ours("shader-macro") + "[build-dependencies]\n" + &ours("shader-build");
    let naga = r#"naga = { version = "31", features = ["glsl-in", "spv-out"] }"#;
    let crates = [naga, &ours("shader-macro"), &with_helper];
    let rounds = [(); ROUNDS].map(|()| crates.map(build));
    let median = |which: usize, clock: usize| {
        let mut times = rounds.map(|round| round[which][clock]);
        times.sort();
        times[ROUNDS / 2]
    };
    for (which, name) in [(1, "the macro"), (2, "the macro and the helper")] {
        for (clock, clock_name) in CLOCKS.into_iter().enumerate() {
            let (ours, theirs) = (median(which, clock), median(0, clock));
            table::row(
                &format!("Cold dev build of {name}, {clock_name} time"),
                &format!("{ours:.1?}, naga {theirs:.1?}"),
                ours.div_duration_f64(theirs),
            );
        }
    }
}

/// The time on each of the [`CLOCKS`] to build an empty crate.
fn build(dependencies: &str) -> [Duration; 2] {
    let folder = scratch("cold");
    let manifest =
        "[workspace]\n[package]\nname = 'cold'\nedition = '2024'\n[lib]\npath = 'lib.rs'";
    fs::write(
        folder.join("Cargo.toml"),
        format!("{manifest}\n[dependencies]\n{dependencies}\n"),
    )
    .and_then(|()| fs::write(folder.join("lib.rs"), ""))
    .and_then(|()| fs::write(folder.join("build.rs"), "fn main() {}"))
    .and_then(|()| fs::copy(root().join("Cargo.lock"), folder.join("Cargo.lock")))
    .expect("the crate is written");
    let cargo = |arguments: &[&str]| {
        let mut command = Command::new(env!("CARGO"));
        // Cargo builds no dependency from a registry or from git incrementally.
        command.args(arguments).env("CARGO_INCREMENTAL", "0");
        wall(command.current_dir(&folder))
    };
    cargo(&["fetch", "--quiet"]);
    let before = cpu_of_children();
    let on_the_wall = cargo(&["build", "--quiet", "--target-dir", "target"]);
    [cpu_of_children() - before, on_the_wall]
}
