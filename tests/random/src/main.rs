//! Compares our results on random HLSL programs with DXC's: see docs/random.md.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs, path, process};

use random_programs::hlsl::PRELUDE;
use random_programs::sweep::{Outcome, Sweep, shader};

const USAGE: &str = "usage: random-programs COMPILER DXC KNOWN FIRST..END [SHRUNK_FOLDER]";

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let [compiler, dxc, known, seeds, shrunk @ ..] = arguments.as_slice() else {
        eprintln!("{USAGE}");
        return ExitCode::FAILURE;
    };
    let (first, end) = seeds.split_once("..").expect(USAGE);
    let [first, end] = [first, end].map(|seed| seed.parse().expect(USAGE));
    let [compiler, dxc] = [compiler, dxc].map(|program| path::absolute(program).expect(USAGE));
    let folder = env::temp_dir().join(format!("random-programs-{}", process::id()));
    let mut sweep = Sweep::new(&compiler, Some(&dxc), Path::new(known), &folder);

    let (mut ran, mut refused, mut wavered, mut differences) = (0, 0, 0, Vec::new());
    sweep.run(first..end, |comparison| match comparison.expected {
        _ if !comparison.agrees() => {
            println!("{comparison}");
            differences.push(comparison);
        }
        _ if comparison.took_second_try => wavered += 1,
        Outcome::Ran(_) => ran += 1,
        _ => refused += 1,
    });
    println!(
        "{ran} give the same results, both refuse {refused}, DXC agrees only alone on {wavered}, {} differ",
        differences.len()
    );

    if let [into] = shrunk {
        fs::create_dir_all(into).expect("the folder can be made");
        for difference in &differences {
            let (source, _) = shader(&[&sweep.shrink(difference)]);
            let source = source.replace(PRELUDE, &format!("{PRELUDE}\n// {difference}\n"));
            let file = PathBuf::from(into).join(format!("{}.comp.hlsl", difference.seed));
            fs::write(file, source).expect("the folder can be written");
        }
    }
    fs::remove_dir_all(folder).expect("the folder is ours");
    ExitCode::from(u8::from(!differences.is_empty()))
}
