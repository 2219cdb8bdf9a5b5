//! From a name to its definition, and to all that mean the same.

use std::path::{Path, PathBuf};

use super::macros::Macro;
use super::places::Spot;
use super::words::{self, IncludeLine};
use super::{Analysis, Place, Position, Range, identity};
use crate::model::{Declaration, DeclarationId, Kind};

/// A name that declares something, or is bound to it.
pub(super) struct Mention {
    pub(super) spot: Spot,
    pub(super) declaration: DeclarationId,
    pub(super) declares: bool,
    /// Whether the name stands there letter for letter, and is not pasted together.
    pub(super) is_spelled: bool,
}

pub(super) enum Meaning<'a> {
    /// Several in a template, or in a macro.
    Declared(Vec<DeclarationId>),
    Macro(&'a Macro),
    Unknown,
}

impl Analysis {
    /// In the order of each file.
    pub(super) fn mentions(&self) -> &[Mention] {
        self.mentions.get_or_init(|| {
            let (declarations, references) = (&self.model.declarations, &self.model.references);
            let declared = declarations
                .ids()
                .into_iter()
                .map(|id| (declarations[id].span, id, true));
            let referred = references
                .iter()
                .map(|it| (it.span, it.declaration, it.is_redeclaration));
            let mention = |(span, declaration, declares): (_, DeclarationId, _)| {
                let name = self.names.text(declarations[declaration].name);
                let spelled = self.spelling(span).filter(|&spot| self.text(spot) == name);
                Some(Mention {
                    spot: spelled.or_else(|| self.standing(span))?,
                    declaration,
                    declares,
                    is_spelled: spelled.is_some(),
                })
            };
            let mut all: Vec<_> = declared.chain(referred).filter_map(mention).collect();
            all.sort_by_key(|it| (it.spot.file.index(), it.spot.start));
            all
        })
    }

    /// The name that touches the cursor.
    pub(super) fn name_at(&self, path: &Path, position: Position) -> Option<Spot> {
        let cursor = self.cursor(path, position)?;
        let words = words::from(self.sources.text(cursor.file), 0);
        let mut near = words.take_while(|word| word.start <= cursor.start);
        let name = near.find(|word| word.is_name() && word.end() >= cursor.start)?;
        Some(Spot::new(cursor.file, name.range()))
    }

    pub(super) fn mentions_at(&self, name: Spot) -> impl Iterator<Item = &Mention> {
        let (all, key) = (self.mentions(), (name.file.index(), name.start));
        let first = all.partition_point(|it| (it.spot.file.index(), it.spot.start) < key);
        let here = all[first..]
            .iter()
            .take_while(move |it| it.spot.start == name.start);
        here.filter(move |it| it.is_spelled && it.spot == name)
    }

    pub(super) fn meaning(&self, name: Spot) -> Meaning<'_> {
        let declared: Vec<_> = self.mentions_at(name).map(|it| it.declaration).collect();
        match declared.is_empty() {
            false => Meaning::Declared(declared),
            true => self
                .macro_named(name)
                .map_or(Meaning::Unknown, Meaning::Macro),
        }
    }

    /// Where the name or the included file at the cursor is defined.
    pub fn definitions(&self, path: &Path, position: Position) -> Vec<Place> {
        if let Some(path) = self.included_at(path, position) {
            let range = Range::default();
            return vec![Place { path, range }];
        }
        let spots = match self.name_at(path, position).map(|name| self.meaning(name)) {
            Some(Meaning::Declared(all)) => all
                .iter()
                .filter_map(|&id| self.definition_of(id))
                .collect(),
            Some(Meaning::Macro(found)) => vec![found.name],
            _ => Vec::new(),
        };
        let mut places: Vec<_> = spots
            .into_iter()
            .filter_map(|spot| self.place(spot))
            .collect();
        places.dedup();
        places
    }

    /// The one with a body comes after a prototype.
    pub(super) fn definition_of(&self, id: DeclarationId) -> Option<Spot> {
        let mut again = self.model.references.iter().rev();
        let again = again.find(|it| it.is_redeclaration && it.declaration == id);
        let declaration = &self.model.declarations[id];
        let span = match again {
            Some(again) if declaration.kind != Kind::Namespace => again.span,
            _ => declaration.span,
        };
        let spelled = self
            .spelling(span)
            .filter(|&it| self.text(it) == self.names.text(declaration.name));
        spelled.or_else(|| self.standing(span))
    }

    fn included_at(&self, path: &Path, position: Position) -> Option<PathBuf> {
        let cursor = self.cursor(path, position)?;
        let text = self.sources.text(cursor.file);
        let line = IncludeLine::around(text, cursor.start)?;
        let places = self
            .setup
            .include_places(&text[line.name], line.is_angled, path);
        let mut places = places.iter().map(|place| identity(place));
        places.find(|place| self.reads(place) || place.is_file())
    }

    /// The name at the cursor, if the source declares what it stands for.
    pub fn own_name(&self, path: &Path, position: Position) -> Option<Place> {
        let name = self.name_at(path, position)?;
        let is_known = !matches!(self.meaning(name), Meaning::Unknown);
        self.place(name).filter(|_| is_known)
    }

    /// All names that mean what one of `names` does, each with whether it declares that.
    pub fn same_names(&self, names: &[Place]) -> Vec<(Place, bool)> {
        let (mut declared, mut spots) = (Vec::new(), Vec::new());
        let mut defined = None;
        for name in names.iter().filter_map(|place| self.spot(place)) {
            match self.meaning(name) {
                Meaning::Declared(found) => declared.extend(found),
                Meaning::Macro(found) => defined = Some(found),
                Meaning::Unknown => {}
            }
        }
        declared.sort_by_key(|id| id.index());
        declared.dedup();
        let same = self
            .mentions()
            .iter()
            .filter(|it| it.is_spelled && declared.contains(&it.declaration));
        spots.extend(same.map(|it| (it.spot, it.declares)));
        spots.extend(
            defined
                .into_iter()
                .flat_map(|found| self.macro_names(found)),
        );
        let place = |(spot, declares)| Some((self.place(spot)?, declares));
        spots.into_iter().filter_map(place).collect()
    }

    /// Why the shader would not mean the same with `new` in place of all [`Self::same_names`].
    pub fn obstacle_to_renaming(&self, names: &[Place], new: &str) -> Option<String> {
        let is_name = words::from(new, 0)
            .next()
            .is_some_and(|it| it.is_name() && it.text == new);
        let is_reserved = self.keywords().any(|keyword| keyword.text == new)
            || self
                .vocabulary()
                .iter()
                .any(|it| it.name == new && it.kind != Kind::Function);
        if !is_name || is_reserved {
            return Some(format!("`{new}` cannot be a name"));
        }
        let spots = names.iter().filter_map(|place| self.spot(place));
        let is_macro = self.macros().iter().any(|it| self.text(it.name) == new);
        for spot in spots.filter(|&spot| self.text(spot) != new) {
            let is_taken = match self.meaning(spot) {
                Meaning::Macro(found) if self.place(found.name).is_none() => {
                    return Some("the build's options define this macro".to_owned());
                }
                Meaning::Declared(all) => {
                    let mut same = self
                        .mentions()
                        .iter()
                        .filter(|it| all.contains(&it.declaration));
                    if same.any(|it| !it.is_spelled) {
                        return Some("a macro pastes this name together".to_owned());
                    }
                    self.is_taken(new, &self.model.declarations[all[0]], spot)
                }
                _ => self
                    .model
                    .declarations
                    .as_slice()
                    .iter()
                    .any(|it| self.names.text(it.name) == new),
            };
            if is_taken || is_macro {
                return Some(format!(
                    "`{new}` means something else where the name is used"
                ));
            }
        }
        None
    }

    /// Whether `new` stands beside `declaration`, or can be seen at `spot`.
    fn is_taken(&self, new: &str, declaration: &Declaration, spot: Spot) -> bool {
        let is_named = |it: &&Declaration| self.names.text(it.name) == new;
        let mut named = self.model.declarations.as_slice().iter().filter(is_named);
        let is_field = declaration.kind == Kind::Member && declaration.scope.is_some();
        named.clone().any(|it| it.scope == declaration.scope)
            || !is_field && named.next().is_some() && self.visible(spot).iter().any(is_named)
    }

    fn spot(&self, place: &Place) -> Option<Spot> {
        let start = self.cursor(&place.path, place.range.start)?;
        let end = self.cursor(&place.path, place.range.end)?.end;
        Some(Spot { end, ..start })
    }

    /// A macro is known by its name, even where a condition leaves it out.
    fn macro_names(&self, found: &Macro) -> Vec<(Spot, bool)> {
        let (name, mut spots) = (self.text(found.name), Vec::new());
        for file in &self.files {
            let mut last = "";
            for word in words::from(self.sources.text(file.id), 0) {
                let spot = Spot::new(file.id, word.range());
                if word.text == name && self.mentions_at(spot).next().is_none() {
                    spots.push((spot, last == "define"));
                }
                last = word.text;
            }
        }
        spots
    }
}
