//! Runs chosen cases: `cases COMPILER FILE_OR_FOLDER...`.

use std::path::PathBuf;
use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [compiler, places @ ..] = arguments.as_slice() else {
        eprintln!("usage: cases COMPILER FILE_OR_FOLDER...");
        return ExitCode::FAILURE;
    };
    let report = shader_tests::case::run_all(compiler, places);
    println!("{report}");
    ExitCode::from(u8::from(!report.is_success()))
}
