//! Draws a diagnostic as rustc would.

use std::fmt::Write;
use std::ops::Range;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::message::{Parts, Place};
use super::{Diagnostic, Edit, Fix, Help, Label, Message, Severity};
use crate::source::{Excerpt, Sources, Span};

/// Of a longer chain of macros or includes, only so many steps are shown.
const MOST_STEPS: usize = 4;
/// Marks that lie further apart, in bytes, are drawn apart, and no mark is longer.
const WIDEST_PICTURE: usize = 4000;

struct Mark<'a> {
    text: &'a str,
    excerpt: Excerpt<'a>,
    label: &'a str,
    kind: AnnotationKind,
}

impl<'a> Mark<'a> {
    fn new(sources: &'a Sources, span: Span, label: &'a str, kind: AnnotationKind) -> Option<Self> {
        let mut excerpt = sources.excerpt(span)?;
        let text = sources.text(excerpt.location.file);
        let furthest = text.floor_char_boundary(excerpt.range.start + WIDEST_PICTURE);
        excerpt.range.end = excerpt.range.end.min(furthest);
        Some(Self {
            text,
            excerpt,
            label,
            kind,
        })
    }

    fn is_near(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.excerpt, &other.excerpt);
        std::ptr::eq(self.text, other.text)
            && ours.line_shift == theirs.line_shift
            && ours.range.start.abs_diff(theirs.range.start) < WIDEST_PICTURE
    }

    /// The whole lines that it touches.
    fn lines(&self) -> Range<usize> {
        let Range { start, end } = self.excerpt.range;
        let first = self.text[..start].rfind('\n').map_or(0, |at| at + 1);
        first..self.text[end..].find('\n').map_or(end, |at| end + at)
    }
}

impl Diagnostic {
    pub(crate) fn render(&self, sources: &Sources) -> Message {
        self.render_across(&[sources])
    }

    /// For a finding about several compilations: each label lies in the sources of the same
    /// position, or else in the last.
    pub(crate) fn render_across(&self, sources: &[&Sources]) -> Message {
        let mut marks = Vec::new();
        let mut labels = Vec::new();
        let mut primary = None;
        for (index, (span, label)) in self.labels.iter().enumerate() {
            let sources = sources[index.min(sources.len() - 1)];
            let kind = match primary {
                None => AnnotationKind::Primary,
                Some(_) => AnnotationKind::Context,
            };
            if let Some(mark) = Mark::new(sources, *span, label, kind) {
                primary.get_or_insert((sources, *span));
                marks.push(mark);
                let text = label.clone();
                labels.extend(Place::of(sources, *span).map(|place| Label { place, text }));
            }
        }

        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let mut main = draw(Group::with_title(level.primary_title(&self.title)), marks);
        if let Some(chain) = primary.and_then(|(sources, span)| include_chain(sources, span)) {
            main = main.element(Level::NOTE.message(chain));
        }
        for note in &self.notes {
            main = main.element(Level::NOTE.message(note));
        }
        for help in &self.helps {
            main = main.element(Level::HELP.message(&help.text));
        }
        let mut groups = vec![main];
        if let Some((sources, span)) = primary {
            groups.extend(expansions(sources, span));
        }
        let fixes = self.helps.iter().filter_map(|help| help.as_fix(sources[0]));
        Message(Box::new(Parts {
            code: self.code.name(),
            severity: self.severity,
            title: self.title.clone(),
            labels,
            notes: self.notes.clone(),
            helps: self.helps.iter().map(|help| help.text.clone()).collect(),
            fixes: fixes.collect(),
            rendered: Renderer::plain().render(&groups),
        }))
    }
}

#[cfg(feature = "embed")]
impl Message {
    /// Adds what was not known when it was drawn, such as the variants that have it.
    pub(crate) fn add_note(&mut self, note: &str) {
        let _ = write!(self.0.rendered, "\n  = note: {note}");
        self.0.notes.push(note.to_owned());
    }

    /// All that it displays after its severity.
    pub(crate) fn body(&self) -> &str {
        self.0.rendered.split_once(": ").unwrap_or_default().1
    }
}

impl Help {
    /// `None` if it would edit what a macro made: that text is not where the span points.
    fn as_fix(&self, sources: &Sources) -> Option<Fix> {
        let edit = |(span, text): &(Span, String)| {
            let place = Place::of(sources, *span).filter(|_| sources.is_as_written(*span))?;
            let text = text.clone();
            Some(Edit { place, text })
        };
        let edits: Vec<_> = self.edits.iter().map(edit).collect::<Option<_>>()?;
        let title = self.text.clone();
        (!edits.is_empty()).then_some(Fix { title, edits })
    }
}

/// Adds a picture for each set of marks that lie close together.
fn draw<'a>(mut group: Group<'a>, mut marks: Vec<Mark<'a>>) -> Group<'a> {
    while !marks.is_empty() {
        let mut near = vec![marks.remove(0)];
        let rest = marks.extract_if(.., |mark| mark.is_near(&near[0]));
        let mut rest = rest.collect();
        near.append(&mut rest);
        group = match picture(&near) {
            Some(picture) => group.element(picture),
            None => without_picture(group, &near[0]),
        };
    }
    group
}

/// `None` if the lines are too long to be worth drawing.
fn picture<'a>(marks: &[Mark<'a>]) -> Option<Snippet<'a, Annotation<'a>>> {
    let first = marks.iter().min_by_key(|mark| mark.excerpt.range.start)?;
    let start = first.lines().start;
    let end = marks.iter().map(|mark| mark.lines().end).max()?;
    if end - start > 4 * WIDEST_PICTURE {
        return None;
    }
    let location = &first.excerpt.location;
    let mut snippet = Snippet::source(&first.text[start..end])
        .path(location.name.clone())
        .line_start(location.line as usize);
    for mark in marks {
        let range = &mark.excerpt.range;
        let annotation = mark.kind.span(range.start - start..range.end - start);
        let label = Some(mark.label).filter(|label| !label.is_empty());
        snippet = snippet.annotation(annotation.label(label));
    }
    Some(snippet)
}

fn without_picture<'a>(group: Group<'a>, mark: &Mark<'a>) -> Group<'a> {
    let location = &mark.excerpt.location;
    let origin = Origin::path(location.name.clone()).line(location.line as usize);
    let group = group.element(origin.char_column(location.column as usize));
    match mark.label {
        "" => group,
        label => group.element(Level::NOTE.message(label)),
    }
}

fn include_chain(sources: &Sources, span: Span) -> Option<String> {
    let chain = sources.include_chain(span);
    let mut text = String::new();
    for (step, at) in chain.iter().enumerate() {
        if step < MOST_STEPS || step + 1 == chain.len() {
            let start = if step == 0 { "included" } else { "\n        " };
            let _ = write!(text, "{start} from {}:{}", at.name, at.line);
        } else if step == MOST_STEPS {
            text.push_str("\n         ...");
        }
    }
    (!chain.is_empty()).then_some(text)
}

fn expansions(sources: &Sources, span: Span) -> Vec<Group<'_>> {
    let mut groups = Vec::new();
    for (name, place) in sources.expansions(span).into_iter().take(MOST_STEPS) {
        let title = Level::NOTE.secondary_title(format!("in this expansion of `{name}`"));
        let mark = Mark::new(sources, place, "", AnnotationKind::Primary);
        groups.push(draw(Group::with_title(title), Vec::from_iter(mark)));
    }
    groups
}
