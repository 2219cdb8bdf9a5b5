//! The `shaderc-rs` command.

fn main() -> std::process::ExitCode {
    shaderc_rs_core::cli::main()
}
