//! The macros that are defined, and the text that conditions leave out.

use std::path::Path;

use super::places::Spot;
use super::{Analysis, Position, words};
use crate::source::FileId;

pub(super) struct Macro {
    pub(super) name: Spot,
    /// From the name to the end of the definition.
    pub(super) whole: Spot,
    pub(super) parameters: Option<Vec<String>>,
}

impl Analysis {
    /// In the order in which their files were first read.
    pub(super) fn macros(&self) -> &[Macro] {
        self.macros.get_or_init(|| {
            let options = self
                .sources
                .readings()
                .filter(|&id| self.sources[id].path() == "<options>");
            let mut found: Vec<_> = options
                .filter_map(|file| self.macro_after(file, 0))
                .collect();
            for file in &self.files {
                let inactive = self.inactive(file.id);
                let directives = words::directives(self.sources.text(file.id));
                let defined = directives.filter(|directive| directive.0 == "define");
                let defined = defined.filter_map(|(_, end)| self.macro_after(file.id, end));
                found.extend(defined.filter(|it| !inactive.iter().any(|spot| spot.holds(it.name))));
            }
            found
        })
    }

    fn macro_after(&self, file: FileId, offset: usize) -> Option<Macro> {
        let text = self.sources.text(file);
        let mut words = words::from(text, offset);
        let name = words
            .next()
            .filter(|word| word.is_name() && (offset == 0 || !word.starts_line))?;
        let last = words.take_while(|word| !word.starts_line).last();
        let has_parameters = text[name.end()..].starts_with('(');
        Some(Macro {
            name: Spot::new(file, name.range()),
            whole: Spot::new(file, name.start..last.unwrap_or(name).end()),
            parameters: has_parameters
                .then(|| words::list(text, name.end()))
                .flatten(),
        })
    }

    /// The definition that a name most likely means: the last above it in its file, or else the
    /// last in another.
    pub(super) fn macro_named(&self, name: Spot) -> Option<&Macro> {
        let text = self.text(name);
        let named = self.macros().iter().filter(|it| self.text(it.name) == text);
        named.max_by_key(|it| match it.name.file == name.file {
            true if it.name.start <= name.start => 2,
            true => 0,
            false => 1,
        })
    }

    /// Whether no condition leaves the position out.
    pub fn is_active(&self, path: &Path, position: Position) -> bool {
        let is_active = |at: Spot| !self.inactive(at.file).iter().any(|spot| spot.holds(at));
        self.cursor(path, position).is_some_and(is_active)
    }

    /// The whole lines of a file that every reading of it skipped.
    pub(super) fn inactive(&self, file: FileId) -> Vec<Spot> {
        let readings = self.sources.readings().filter(|&id| id == file).count();
        let skipped = self
            .sources
            .skipped
            .iter()
            .filter_map(|&span| self.standing(span));
        let skipped: Vec<_> = skipped.filter(|spot| spot.file == file).collect();
        let mut found = Vec::new();
        for &spot in &skipped {
            let text = self.text(spot);
            if skipped.iter().filter(|other| other.holds(spot)).count() >= readings
                && let (Some(first), Some(last)) = (text.find('\n'), text.rfind('\n'))
                && first < last
            {
                found.push(Spot::new(file, spot.start + first + 1..spot.start + last));
            }
        }
        found
    }
}
