//! `shader-lsp`, under a name that the tests can find.

fn main() -> std::process::ExitCode {
    shader_lsp::main()
}
