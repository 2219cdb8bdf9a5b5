//! Tells each message once, however many variants have it.

use std::fmt;

use crate::bindings::{Combination, Variants};
use crate::diagnostic::{Message, Severity};
use crate::hash::{Map, fingerprint};

/// An error or a warning, drawn. It displays as its [`Message`] does.
#[derive(Clone, Debug)]
pub struct Finding {
    /// The index of the source that it is about, if it is about one.
    pub source: Option<usize>,
    /// Whether it stopped the compilation.
    pub is_error: bool,
    /// As [`Message::code`].
    pub code: String,
    /// The same for one fault in a header, whichever shader includes it.
    pub identity: u64,
    /// All that follows `error: ` or `warning: `, which rustc and Cargo write themselves.
    pub body: String,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let severity = if self.is_error { "error" } else { "warning" };
        write!(f, "{severity}: {}", self.body)
    }
}

struct Found {
    message: Message,
    source: Option<usize>,
    /// The indices of those that have it.
    combinations: Vec<usize>,
}

#[derive(Default)]
pub(super) struct Findings {
    list: Vec<Found>,
    by_identity: Map<u64, usize>,
}

impl Findings {
    pub(super) fn add(
        &mut self,
        messages: Vec<Message>,
        source: Option<usize>,
        combination: Option<usize>,
    ) {
        for message in messages {
            let next = self.list.len();
            let index = *self.by_identity.entry(identity(&message)).or_insert(next);
            if index == next {
                self.list.push(Found {
                    message,
                    source,
                    combinations: Vec::new(),
                });
            }
            let combinations = &mut self.list[index].combinations;
            combinations.extend(combination.filter(|it| !combinations.contains(it)));
        }
    }

    /// Each with a note on which of `all` combinations have it.
    pub(super) fn conclude(self, variants: &Variants, all: &[Combination]) -> Vec<Finding> {
        let name = |index: usize| format!("in the variant `{}`", variants.describe(&all[index]));
        let finding = |found: Found| {
            let Found {
                mut message,
                source,
                combinations,
            } = found;
            let identity = identity(&message);
            match combinations[..] {
                _ if all[0].is_empty() => {}
                [] => {}
                [only] => message.add_note(&name(only)),
                _ if combinations.len() == all.len() => message.add_note("in every variant"),
                [first, ref more @ ..] => {
                    message.add_note(&format!("{} and {} more", name(first), more.len()));
                }
            }
            Finding {
                source,
                is_error: message.severity() == Severity::Error,
                code: message.code().to_owned(),
                identity,
                body: message.body().to_owned(),
            }
        };
        self.list.into_iter().map(finding).collect()
    }
}

/// Only its notes tell what a message without a place is about.
fn identity(message: &Message) -> u64 {
    let place = (message.file(), message.line(), message.column());
    let notes = message.file().is_none().then(|| message.body());
    fingerprint(&(message.code(), message.title(), place, notes))
}
