//! The `shaderc-rs` command, built where this crate's tests can find it.

fn main() -> std::process::ExitCode {
    shaderc_rs_core::cli::main()
}
