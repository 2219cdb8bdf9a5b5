//! What a file declares outside its functions.

use std::path::Path;

use super::places::Spot;
use super::{Analysis, Range, Sort, words};
use crate::model::{DeclarationId, Kind};

/// One declaration.
pub struct Outline {
    /// Its name.
    pub name: String,
    /// What it is.
    pub sort: Sort,
    /// Its type.
    pub detail: String,
    /// Of its name.
    pub selection: Range,
    /// Of all its text.
    pub whole: Range,
    /// What it declares in turn.
    pub members: Vec<Outline>,
}

impl Analysis {
    /// In the order of the file.
    pub fn outline(&self, path: &Path) -> Vec<Outline> {
        let file = self.file_at(path);
        let declared = self
            .mentions()
            .iter()
            .filter(|it| it.declares && Some(it.spot.file) == file);
        let declared = declared.filter_map(|it| self.outline_of(it.declaration, it.spot));
        let defined = self.macros().iter().filter(|it| Some(it.name.file) == file);
        let defined = defined.filter_map(|it| {
            Some(Outline {
                name: self.text(it.name).to_owned(),
                sort: Sort::Macro,
                detail: String::new(),
                selection: self.range(it.name)?,
                whole: self.range(it.whole)?,
                members: Vec::new(),
            })
        });
        let mut all: Vec<_> = declared.chain(defined).collect();
        all.sort_by_key(|it| it.selection.start);
        all.dedup_by(|a, b| (&a.name, &a.selection) == (&b.name, &b.selection));
        let mut roots = Vec::new();
        for outline in all {
            nest(&mut roots, outline);
        }
        roots
    }

    fn outline_of(&self, id: DeclarationId, name: Spot) -> Option<Outline> {
        let declaration = &self.model.declarations[id];
        if declaration.scope.is_some() && self.owner_of(declaration).is_none()
            || matches!(declaration.kind, Kind::Parameter | Kind::TemplateParameter)
        {
            return None;
        }
        let has_body = matches!(
            declaration.kind,
            Kind::Function | Kind::Struct | Kind::Enum | Kind::Namespace | Kind::Block
        );
        let end = has_body.then(|| end_of_body(self.sources.text(name.file), name.end));
        let end = end.flatten().unwrap_or(name.end);
        Some(Outline {
            name: self.names.text(declaration.name).to_owned(),
            sort: self.sort_of(declaration),
            detail: match declaration.kind {
                Kind::Function => self.signature_of(declaration).label(),
                Kind::Struct | Kind::Enum => String::new(),
                _ => self.type_name(declaration.ty).to_owned(),
            },
            selection: self.range(name)?,
            whole: self.range(Spot { end, ..name })?,
            members: Vec::new(),
        })
    }
}

/// Of the first braces from `start` on, unless a `;` comes first.
fn end_of_body(text: &str, start: usize) -> Option<usize> {
    let mut depth = 0;
    for word in words::from(text, start) {
        match word.text {
            ";" | "}" if depth == 0 => break,
            "{" => depth += 1,
            "}" if depth == 1 => return Some(word.end()),
            "}" => depth -= 1,
            _ => {}
        }
    }
    None
}

/// Adds `new` to the innermost of the last outlines that holds it.
fn nest(siblings: &mut Vec<Outline>, new: Outline) {
    match siblings.last_mut() {
        Some(last) if last.selection != new.selection && new.whole.end <= last.whole.end => {
            nest(&mut last.members, new)
        }
        _ => siblings.push(new),
    }
}
