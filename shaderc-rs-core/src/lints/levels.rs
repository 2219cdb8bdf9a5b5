//! Reads `#pragma lint`, and checks the names of lints there and in the options.

use super::messages;
use crate::diagnostic::{Code, Diagnostics, Level, Stretch, closest};
use crate::options::Options;
use crate::preprocess::Directive;
use crate::source::{Names, Sources, Span};

pub(crate) struct Levels<'a> {
    /// The tables of all stages.
    pub(crate) codes: &'a [&'a [&'a Code]],
    pub(crate) sources: &'a Sources,
    pub(crate) names: &'a Names,
    pub(crate) diagnostics: &'a mut Diagnostics,
}

/// A `#pragma lint push` that waits for its `pop`.
struct Push {
    place: Vec<u32>,
    /// How many stretches came before it.
    stretches: usize,
}

impl Levels<'_> {
    pub(crate) fn read(&mut self, options: &Options, directives: &[(usize, Directive)]) {
        for (name, _) in &options.lints {
            self.check_name(name, Span::NONE);
        }
        let (names, mut pushes) = (self.names, Vec::new());
        for (_, directive) in directives {
            if let Directive::Pragma { words, span } = directive
                && let [first, rest @ ..] = &words[..]
                && names.text(*first) == "lint"
            {
                let words: Vec<_> = rest.iter().map(|&word| names.text(word)).collect();
                self.pragma(&words, *span, &mut pushes);
            }
        }
    }

    fn pragma(&mut self, words: &[&str], span: Span, pushes: &mut Vec<Push>) {
        let place = self.sources.reading_order(span);
        match *words {
            ["push"] => {
                let stretches = self.diagnostics.stretches.len();
                pushes.push(Push { place, stretches });
            }
            ["pop"] => self.pop(&place, span, pushes),
            [level, "(", ref list @ .., ")"] if !list.is_empty() => {
                let Ok(level) = level.parse() else {
                    return self.diagnostics.report(messages::bad_pragma(span));
                };
                for name in list.split(|&word| word == ",") {
                    let name = name.concat();
                    self.check_name(&name, span);
                    self.diagnostics.stretches.push(Stretch {
                        name,
                        level,
                        start: place.clone(),
                        end: u32::MAX,
                    });
                }
            }
            _ => self.diagnostics.report(messages::bad_pragma(span)),
        }
    }

    fn pop(&mut self, place: &[u32], span: Span, pushes: &mut Vec<Push>) {
        let Some((&end, includes)) = place.split_last() else {
            return;
        };
        let is_in_this_file = |other: &[u32]| other.split_last().is_some_and(|it| it.1 == includes);
        let Some(last) = pushes.iter().rposition(|push| is_in_this_file(&push.place)) else {
            return self.diagnostics.report(messages::pop_without_push(span));
        };
        for stretch in &mut self.diagnostics.stretches[pushes[last].stretches..] {
            if is_in_this_file(&stretch.start) {
                stretch.end = stretch.end.min(end);
            }
        }
        pushes.truncate(last);
    }

    fn check_name(&mut self, name: &str, span: Span) {
        let codes = || self.codes.iter().copied().flatten();
        let problem = match codes().find(|code| code.answers_to(name)) {
            Some(code) if code.is_lint() => return,
            Some(_) => messages::not_a_lint(name, span),
            None => {
                let lints = codes().filter(|code| code.is_lint());
                let lints: Vec<_> = lints.map(|code| code.name()).collect();
                let groups = Level::GROUPS.map(|group| group.0);
                let known = lints.iter().map(String::as_str).chain(groups);
                messages::unknown_lint(name, closest(&name.replace('-', "_"), known), span)
            }
        };
        self.diagnostics.report(problem);
    }
}
