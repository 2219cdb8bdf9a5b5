//! What the commands report beside the compiler.

use std::fmt::Display;
use std::io;
use std::path::Path;

use crate::Message;
use crate::diagnostic::{Diagnostic, codes};
use crate::source::Sources;

codes! {
    BAD_COMMAND_LINE: Error,
    WRONG_KIND_OF_INPUT: Error,
    UNWRITABLE_OUTPUT: Error,
}

fn placeless(problem: Diagnostic) -> Message {
    problem.render(&Sources::new())
}

pub(super) fn bad_command_line(problem: String) -> Message {
    placeless(BAD_COMMAND_LINE.says(problem))
}

pub(super) fn unreadable(input: &Path, cause: &io::Error) -> Message {
    placeless(crate::compile::messages::unreadable(input, cause))
}

pub(super) fn wrong_input(input: &Path, problem: impl Display) -> Message {
    placeless(WRONG_KIND_OF_INPUT.says(format!("`{}`: {problem}", input.display())))
}

pub(super) fn unwritable(problem: String) -> Message {
    placeless(UNWRITABLE_OUTPUT.says(problem))
}
