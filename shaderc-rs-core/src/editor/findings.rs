//! The build's messages, with places that an editor can mark.

use super::{Analysis, Place};
use crate::diagnostic::{Diagnostic, Severity};
use crate::source::Span;

/// An error or a warning.
#[derive(Clone, PartialEq)]
pub struct Finding {
    /// As in [`crate::Message::code`].
    pub code: String,
    /// How grave it is.
    pub severity: Severity,
    /// The title, and a line for each note and help.
    pub text: String,
    /// The start of the shader, if it is about no place.
    pub place: Place,
    /// The other places that it speaks of.
    pub labels: Vec<(Place, String)>,
    /// The line of the shader's own file that includes `place`, unless it lies in that file.
    pub included_at: Option<Place>,
    /// Each would mend it.
    pub fixes: Vec<Fix>,
}

/// A change to the source.
#[derive(Clone, PartialEq)]
pub struct Fix {
    /// What it does.
    pub title: String,
    /// Each text replaces its place.
    pub edits: Vec<(Place, String)>,
}

impl Analysis {
    pub(super) fn finding(&self, found: &Diagnostic) -> Finding {
        let place_of = |span| self.place(self.standing(span)?);
        let mut text = found.title.clone();
        let mut labels = Vec::new();
        for (index, (span, label)) in found.labels.iter().enumerate() {
            match index {
                0 if label.is_empty() => {}
                0 => text += &format!("\n{label}"),
                _ => labels.extend(place_of(*span).map(|place| (place, label.clone()))),
            }
        }
        for (name, span) in self.sources.expansions(found.span()) {
            labels.extend(
                place_of(span).map(|place| (place, format!("in this expansion of `{name}`"))),
            );
        }
        for note in &found.notes {
            text += &format!("\nnote: {note}");
        }
        let mut fixes = Vec::new();
        for help in &found.helps {
            text += &format!("\nhelp: {}", help.text);
            let edit = |(span, new): &(Span, String)| {
                let place = place_of(*span).filter(|_| self.sources.is_as_written(*span));
                Some((place?, new.clone()))
            };
            let edits: Option<Vec<_>> = help.edits.iter().map(edit).collect();
            let title = help.text.clone();
            fixes.extend(
                edits
                    .filter(|all| !all.is_empty())
                    .map(|edits| Fix { title, edits }),
            );
        }
        let start = || Place {
            path: self.setup.path().to_owned(),
            range: Default::default(),
        };
        Finding {
            code: found.code.name(),
            severity: found.severity,
            text,
            place: place_of(found.span()).unwrap_or_else(start),
            labels,
            included_at: self
                .sources
                .outermost_include(found.span())
                .and_then(place_of),
            fixes,
        }
    }
}
