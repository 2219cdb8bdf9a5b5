//! Tells which modules naga takes: `naga-check FILE.spv...`.

use std::process::ExitCode;

fn main() -> ExitCode {
    let (mut accepted, mut with_wgsl, mut refused) = (0, 0, 0);
    for path in std::env::args().skip(1) {
        let bytes = std::fs::read(&path).map_err(|error| error.to_string());
        match bytes.and_then(|bytes| shader_tests_wgpu::read(&shader_tests::tools::words(&bytes))) {
            Ok(reading) => {
                accepted += 1;
                match reading.wgsl {
                    Ok(_) => with_wgsl += 1,
                    Err(problem) => println!("{path}: no WGSL: {problem}"),
                }
            }
            Err(problem) => {
                refused += 1;
                println!("{path}: refused: {problem}");
            }
        }
    }
    println!("{accepted} accepted, {with_wgsl} of them with WGSL; {refused} refused");
    ExitCode::from(u8::from(refused > 0))
}
