//! DXC as a library: flags and text in, bytes out. The stand-in for `hassle-rs` is built on this.

use std::ffi::OsString;
use std::path::Path;

use super::{Destination, Dxc, Product, WordFormat};
use crate::Severity;
use crate::cli::dxc_include::{Search, spelling};
use crate::cli::{job, messages, report};
use crate::source::decode;

/// What a compilation comes to.
pub struct Compiled {
    /// The module or the preprocessed source. `None` after an error.
    pub bytes: Option<Vec<u8>>,
    /// The errors and the warnings.
    pub messages: String,
}

/// Compiles `source`, or after `-P` preprocesses it. `load` gives the text of the file that has a
/// path, if there is one. As in DXC's library, the flags that name outputs write nothing.
pub fn compile_like_dxc(
    name: &str,
    source: &[u8],
    flags: &[&str],
    load: &dyn Fn(String) -> Option<String>,
) -> Compiled {
    let task = Dxc::read(flags.iter().map(OsString::from)).and_then(|mut line| {
        if let Some(stray) = line.inputs.iter().find(|it| *it != Path::new(name)) {
            return Err(format!("`{}` is not a flag", stray.display()));
        }
        let product = match line.preprocesses {
            Some(_) => Product::Preprocessed,
            None => Product::Module(WordFormat::Binary),
        };
        line.message_file = None;
        line.task(name.into(), vec![(product, Destination::StandardOutput)])
    });
    let (bytes, messages) = match task {
        Ok(mut task) => {
            task.text = Some(decode(source.to_vec()));
            let load = |path: &Path| load(spelling(path)).map(Ok);
            let outcome = job::run_with(&task, &Search::new(&load));
            (outcome.printed, outcome.messages)
        }
        Err(problem) => (Vec::new(), vec![messages::bad_command_line(problem)]),
    };
    let has_failed = messages.iter().any(|it| it.severity() == Severity::Error);
    Compiled {
        bytes: (!has_failed).then_some(bytes),
        messages: messages.iter().map(report::human).collect(),
    }
}
