//! The commands. They live in the library to reach the options that only glslc and DXC have.
//!
//! `glslc` and `dxc` each turn a command line into a `plan`, and the rest is shared.

mod arguments;
mod dxc;
mod dxc_include;
mod explain;
mod flags;
mod glslc;
mod help;
mod job;
pub(crate) mod messages;
mod option_flags;
mod output;
mod plan;
mod report;

use std::ffi::OsString;
use std::num::NonZero;
use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::{env, thread};

pub use dxc::{Compiled, compile_like_dxc};
pub use help::option_tables;
use job::Outcome;
use plan::{Plan, Request};
use report::{MessageFormat, Reporter};

use crate::Severity;
use crate::embed::Threads;

/// Runs `shaderc-rs` on the arguments of this process.
pub fn main() -> ExitCode {
    let wants_json = env::args_os().any(|word| word == "--message-format=json");
    let format = if wants_json {
        MessageFormat::Json
    } else {
        MessageFormat::Human
    };
    run(glslc::parse(env::args_os().skip(1)), format)
}

/// Runs `shaderc-rs-dxc`.
pub fn dxc_main(arguments: impl Iterator<Item = OsString>) -> ExitCode {
    run(dxc::parse(arguments), MessageFormat::Human)
}

/// `format` is for a mistake in the command line.
fn run(request: Result<Request, String>, format: MessageFormat) -> ExitCode {
    let result = match request {
        Ok(Request::Compile(plan)) => return compile(&plan),
        Ok(Request::Print(text)) => output::print(text.as_bytes()).map_err(messages::unwritable),
        Err(problem) => Err(messages::bad_command_line(problem)),
    };
    let Err(problem) = result else {
        return ExitCode::SUCCESS;
    };
    Reporter::new(format, 0).message(&problem);
    ExitCode::FAILURE
}

/// The name of every kind of message, for the test that each has a case.
pub fn codes() -> Vec<String> {
    let all = crate::compile::codes::all();
    let all = all.chain([crate::embed::messages::CODES, messages::CODES].concat());
    all.map(|code| code.name()).collect()
}

/// The name of every lint, for the test that each has a page.
pub fn lints() -> Vec<String> {
    let lints = crate::compile::codes::all().filter(|code| code.is_lint());
    lints.map(|code| code.name()).collect()
}

fn compile(plan: &Plan) -> ExitCode {
    let reporter = Reporter::new(plan.message_format, plan.tasks.len());
    let mut status = ExitCode::SUCCESS;
    let mut done = 0;
    for_each_outcome(plan, &mut |mut outcome| {
        reporter.clear_progress();
        let unprinted = output::print(&outcome.printed).err();
        outcome.messages.extend(unprinted.map(messages::unwritable));
        for message in &outcome.messages {
            reporter.message(message);
            if message.severity() == Severity::Error {
                status = ExitCode::FAILURE;
            }
        }
        done += 1;
        reporter.show_progress(done);
    });
    status
}

/// Works on many inputs at once, but hands over their outcomes in the order of the command line.
fn for_each_outcome(plan: &Plan, take: &mut dyn FnMut(Outcome)) {
    if let [only] = plan.tasks.as_slice() {
        // A main thread on Windows has half the stack that a compilation may need.
        return take(match cfg!(windows) {
            true => Threads::with_stack(&|| job::run(only)),
            false => job::run(only),
        });
    }
    let cores = || thread::available_parallelism().ok();
    let threads = plan.threads.or_else(cores).map_or(1, NonZero::get);
    let claimed = AtomicUsize::new(0);
    let (sender, receiver) = mpsc::channel();
    thread::scope(|scope| {
        for _ in 0..threads.min(plan.tasks.len()) {
            let (sender, claimed) = (sender.clone(), &claimed);
            scope.spawn(move || {
                loop {
                    let index = claimed.fetch_add(1, Ordering::Relaxed);
                    let Some(task) = plan.tasks.get(index) else {
                        break;
                    };
                    let _ = sender.send((index, job::run(task)));
                }
            });
        }
        drop(sender);
        let mut waiting: Vec<_> = plan.tasks.iter().map(|_| None).collect();
        let mut next = 0;
        for (index, outcome) in receiver {
            waiting[index] = Some(outcome);
            while let Some(outcome) = waiting.get_mut(next).and_then(Option::take) {
                take(outcome);
                next += 1;
            }
        }
    });
}
