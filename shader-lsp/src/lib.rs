//! A language server for GLSL and HLSL that compiles each shader as its Cargo build does.
//!
//! `server` reads messages and orders the work. `session` keeps an analysis of each open file, with
//! the settings that `project` finds for it. `requests` and `diagnostics` put the core's answers into
//! the protocol's words.

#![forbid(unsafe_code)]

mod convert;
mod diagnostics;
mod documents;
mod inbox;
mod project;
mod references;
mod requests;
mod server;
mod session;

use std::process::ExitCode;
use std::{env, thread};

/// As much as rustc gives a macro, on every system.
const STACK_SIZE: usize = 8 << 20;

const USAGE: &str = "usage: shader-lsp [--stdio | --version]
Serves the Language Server Protocol on standard input and output. It needs no settings.";

/// The command. The library exists for the tests.
#[doc(hidden)]
pub fn main() -> ExitCode {
    match env::args_os().nth(1).as_deref().map(|word| word.to_str()) {
        None | Some(Some("--stdio")) => {
            let server = thread::Builder::new().stack_size(STACK_SIZE);
            let server = server.spawn(server::run).expect("a thread can start");
            return server.join().unwrap_or(ExitCode::FAILURE);
        }
        Some(Some("--version")) => println!("shader-lsp {}", env!("CARGO_PKG_VERSION")),
        Some(Some("--help" | "-h")) => println!("{USAGE}"),
        Some(_) => {
            eprintln!("{USAGE}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
