//! What each name of a file is, for its colour.

use std::path::Path;

use super::places::Spot;
use super::{Analysis, Range, Sort, words};
use crate::hash::Map;

/// A name, or one inactive line.
pub struct Highlight {
    /// It lies in one line.
    pub range: Range,
    /// What it is.
    pub sort: Sort,
    /// Whether it is declared here.
    pub declares: bool,
    /// Whether the language provides it.
    pub is_built_in: bool,
}

impl Analysis {
    /// In order, and without overlaps.
    pub fn highlights(&self, path: &Path) -> Vec<Highlight> {
        let Some(file) = self.file_at(path) else {
            return Vec::new();
        };
        let (inactive, mut found) = (self.inactive(file), Vec::new());
        let mut add = |spot, sort, declares, is_built_in| {
            found.extend(self.range(spot).map(|range| Highlight {
                range,
                sort,
                declares,
                is_built_in,
            }));
        };
        for &spot in &inactive {
            let mut start = spot.start;
            for line in self.text(spot).split('\n') {
                if !line.is_empty() {
                    add(
                        Spot::new(file, start..start + line.len()),
                        Sort::Inactive,
                        false,
                        false,
                    );
                }
                start += line.len() + 1;
            }
        }
        let built_ins = self.vocabulary().iter();
        let mut known: Map<_, _> = built_ins
            .map(|it| (&*it.name, Sort::of_built_in(it)))
            .collect();
        known.extend(
            self.macros()
                .iter()
                .map(|it| (self.text(it.name), Sort::Macro)),
        );
        let mut last = "";
        for word in words::from(self.sources.text(file), 0) {
            let (name, before) = (
                Spot::new(file, word.range()),
                std::mem::replace(&mut last, word.text),
            );
            if !word.is_name() || inactive.iter().any(|spot| spot.holds(name)) {
                continue;
            }
            match (self.mentions_at(name).next(), known.get(word.text)) {
                (Some(it), _) => add(
                    name,
                    self.sort_of(&self.model.declarations[it.declaration]),
                    it.declares,
                    false,
                ),
                (_, Some(Sort::Macro)) => add(name, Sort::Macro, before == "define", false),
                (_, Some(&sort)) if before != "." => add(name, sort, false, true),
                _ => {}
            }
        }
        found.sort_by_key(|it| it.range.start);
        found.dedup_by_key(|it| it.range.start);
        found
    }
}
