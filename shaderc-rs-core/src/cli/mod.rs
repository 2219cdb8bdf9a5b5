//! The `shaderc-rs` command. It lives in the library to reach the options that only glslc has.

mod arguments;
mod command;
mod flags;
mod job;
mod output;
mod report;

use std::num::NonZero;
use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::{env, thread};

use command::{Command, HELP, Request};
use job::Outcome;
use report::{MessageFormat, Reporter};

use crate::Severity;

/// Runs the command on the arguments of this process.
pub fn main() -> ExitCode {
    let result = match Request::parse(env::args_os().skip(1)) {
        Ok(Request::Compile(command)) => return compile(&command),
        Ok(Request::Help) => output::print(HELP.as_bytes()),
        Ok(Request::Version) => {
            output::print(concat!("shaderc-rs ", env!("CARGO_PKG_VERSION"), "\n").as_bytes())
        }
        Err(problem) => Err(problem),
    };
    let Err(problem) = result else {
        return ExitCode::SUCCESS;
    };
    Reporter::new(MessageFormat::Human, 0).message(&report::error(problem));
    ExitCode::FAILURE
}

/// The name of every kind of message, for the test that each has a case.
pub fn codes() -> Vec<String> {
    let all = crate::compile::codes::all();
    all.map(|code| code.name()).collect()
}

fn compile(command: &Command) -> ExitCode {
    let reporter = Reporter::new(command.message_format, command.inputs.len());
    let mut status = ExitCode::SUCCESS;
    let mut done = 0;
    for_each_outcome(command, &mut |mut outcome| {
        reporter.clear_progress();
        let unprinted = output::print(&outcome.printed).err();
        outcome.messages.extend(unprinted.map(report::error));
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
fn for_each_outcome(command: &Command, take: &mut dyn FnMut(Outcome)) {
    if let [only] = command.inputs.as_slice() {
        return take(job::run(command, only));
    }
    let cores = || thread::available_parallelism().ok();
    let threads = command.threads.or_else(cores).map_or(1, NonZero::get);
    let claimed = AtomicUsize::new(0);
    let (sender, receiver) = mpsc::channel();
    thread::scope(|scope| {
        for _ in 0..threads.min(command.inputs.len()) {
            let (sender, claimed) = (sender.clone(), &claimed);
            scope.spawn(move || {
                loop {
                    let index = claimed.fetch_add(1, Ordering::Relaxed);
                    let Some(input) = command.inputs.get(index) else {
                        break;
                    };
                    let _ = sender.send((index, job::run(command, input)));
                }
            });
        }
        drop(sender);
        let mut waiting: Vec<_> = command.inputs.iter().map(|_| None).collect();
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
