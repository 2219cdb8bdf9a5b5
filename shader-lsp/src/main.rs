//! The `shader-lsp` command.

fn main() -> std::process::ExitCode {
    shader_lsp::main()
}
