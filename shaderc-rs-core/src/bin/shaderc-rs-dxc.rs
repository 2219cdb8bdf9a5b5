//! The `shaderc-rs-dxc` command.

fn main() -> std::process::ExitCode {
    shaderc_rs_core::cli::dxc_main(std::env::args_os().skip(1))
}
