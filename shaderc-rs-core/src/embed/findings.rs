//! Tells each message once, however many variants have it.

use crate::bindings::{Combination, Variants};
use crate::diagnostic::{Message, Severity};
use crate::hash::Map;

/// An error or a warning, drawn.
#[derive(Debug)]
pub struct Finding {
    /// The index of the source that it is about, if it is about one.
    pub source: Option<usize>,
    /// Whether it stopped the compilation.
    pub is_error: bool,
    /// It starts with `error: ` or `warning: `.
    pub text: String,
}

#[derive(Default)]
pub(super) struct Findings {
    /// With the indices of the combinations that have each.
    list: Vec<(Finding, Vec<usize>)>,
    by_text: Map<String, usize>,
}

impl Findings {
    pub(super) fn add(
        &mut self,
        messages: Vec<Message>,
        source: Option<usize>,
        combination: Option<usize>,
    ) {
        for message in messages {
            let (text, is_error) = (message.to_string(), message.severity() == Severity::Error);
            let index = *self.by_text.entry(text.clone()).or_insert(self.list.len());
            if index == self.list.len() {
                self.list.push((
                    Finding {
                        source,
                        is_error,
                        text,
                    },
                    Vec::new(),
                ));
            }
            let combinations = &mut self.list[index].1;
            combinations.extend(combination.filter(|it| !combinations.contains(it)));
        }
    }

    /// Each with a note on which of `all` combinations have it.
    pub(super) fn conclude(self, variants: &Variants, all: &[Combination]) -> Vec<Finding> {
        let noted = |(mut finding, found): (Finding, Vec<usize>)| {
            let name = |index: usize| format!("the variant `{}`", variants.describe(&all[index]));
            let place = match found[..] {
                _ if all[0].is_empty() => return finding,
                [] => return finding,
                [only] => name(only),
                _ if found.len() == all.len() => "every variant".to_owned(),
                [first, ..] => format!("{} and {} more", name(first), found.len() - 1),
            };
            finding.text += &format!("\n  = note: in {place}");
            finding
        };
        self.list.into_iter().map(noted).collect()
    }
}
