//! The commands, built where this crate's tests can find them: `shaderc-rs`, or after a first
//! argument `dxc`, `shaderc-rs-dxc`.

use std::env::args_os;

fn main() -> std::process::ExitCode {
    match args_os().nth(1).is_some_and(|first| first == "dxc") {
        true => shaderc_rs_core::cli::dxc_main(args_os().skip(2)),
        false => shaderc_rs_core::cli::main(),
    }
}
