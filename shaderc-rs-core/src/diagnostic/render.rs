//! Draws a diagnostic as rustc would.

use std::fmt::Write;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::message::{Parts, Place};
use super::{Diagnostic, Edit, Fix, Help, Label, Message, Severity};
use crate::source::{Sources, Span};

/// Of a longer chain of macros or includes, only so many steps are shown.
const MOST_STEPS: usize = 4;
/// Marks that lie further apart, in bytes, are drawn apart, and no mark is longer.
const WIDEST_PICTURE: usize = 4000;

/// What a message shows of the source. Drawing costs much, and waits until someone looks.
#[derive(Clone)]
pub(super) struct Drawing {
    marks: Vec<Mark>,
    include_chain: Option<String>,
    /// The name of each macro behind the first mark, and the place in its definition.
    expansions: Vec<(String, Option<Mark>)>,
    text: OnceLock<String>,
}

#[derive(Clone)]
struct Mark {
    text: Arc<String>,
    range: Range<usize>,
    file: String,
    line: usize,
    column: usize,
    line_shift: i64,
    label: String,
    kind: AnnotationKind,
}

impl Mark {
    fn new(sources: &Sources, span: Span, label: &str, kind: AnnotationKind) -> Option<Self> {
        let excerpt = sources.excerpt(span)?;
        let (location, Range { start, end }) = (excerpt.location, excerpt.range);
        let text = sources[location.file].shared_text();
        Some(Self {
            range: start..end.min(text.floor_char_boundary(start + WIDEST_PICTURE)),
            text,
            file: location.name.into_owned(),
            line: location.line as usize,
            column: location.column as usize,
            line_shift: excerpt.line_shift,
            label: label.to_owned(),
            kind,
        })
    }

    fn is_near(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.text, &other.text)
            && self.line_shift == other.line_shift
            && self.range.start.abs_diff(other.range.start) < WIDEST_PICTURE
    }

    /// The whole lines that it touches.
    fn lines(&self) -> Range<usize> {
        let Range { start, end } = self.range;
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

        let drawing = Drawing {
            marks,
            include_chain: primary.and_then(|(sources, span)| include_chain(sources, span)),
            expansions: primary.map_or(Vec::new(), |(sources, span)| expansions(sources, span)),
            text: OnceLock::new(),
        };
        let fixes = self.helps.iter().filter_map(|help| help.as_fix(sources[0]));
        Message(Box::new(Parts {
            code: self.code.name(),
            severity: self.severity,
            title: self.title.clone(),
            labels,
            notes: self.notes.clone(),
            helps: self.helps.iter().map(|help| help.text.clone()).collect(),
            fixes: fixes.collect(),
            drawing,
        }))
    }
}

impl Parts {
    /// All that the message displays.
    pub(super) fn rendered(&self) -> &str {
        self.drawing.text.get_or_init(|| self.render())
    }

    fn render(&self) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let title = Group::with_title(level.primary_title(&self.title));
        let mut main = draw(title, &self.drawing.marks);
        for note in self.drawing.include_chain.iter().chain(&self.notes) {
            main = main.element(Level::NOTE.message(note));
        }
        for help in &self.helps {
            main = main.element(Level::HELP.message(help));
        }
        let mut groups = vec![main];
        for (name, mark) in &self.drawing.expansions {
            let title = Level::NOTE.secondary_title(format!("in this expansion of `{name}`"));
            groups.push(draw(Group::with_title(title), mark.as_slice()));
        }
        Renderer::plain().render(&groups)
    }
}

#[cfg(feature = "embed")]
impl Message {
    /// Adds a last line with what the compilation did not know, such as the variants that have it.
    pub(crate) fn add_note(&mut self, note: &str) {
        self.0.drawing.text = format!("{self}\n  = note: {note}").into();
        self.0.notes.push(note.to_owned());
    }

    /// All that it displays after its severity.
    pub(crate) fn body(&self) -> &str {
        self.0.rendered().split_once(": ").unwrap_or_default().1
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
fn draw<'a>(mut group: Group<'a>, marks: &'a [Mark]) -> Group<'a> {
    let mut marks = Vec::from_iter(marks);
    while !marks.is_empty() {
        let mut near = vec![marks.remove(0)];
        let rest = marks.extract_if(.., |mark| mark.is_near(near[0]));
        let mut rest = rest.collect();
        near.append(&mut rest);
        group = match picture(&near) {
            Some(picture) => group.element(picture),
            None => without_picture(group, near[0]),
        };
    }
    group
}

/// `None` if the lines are too long to be worth drawing.
fn picture<'a>(marks: &[&'a Mark]) -> Option<Snippet<'a, Annotation<'a>>> {
    let first = marks.iter().min_by_key(|mark| mark.range.start)?;
    let start = first.lines().start;
    let end = marks.iter().map(|mark| mark.lines().end).max()?;
    if end - start > 4 * WIDEST_PICTURE {
        return None;
    }
    let mut snippet = Snippet::source(&first.text[start..end])
        .path(&first.file)
        .line_start(first.line);
    for mark in marks {
        let range = &mark.range;
        let annotation = mark.kind.span(range.start - start..range.end - start);
        let label = Some(&mark.label).filter(|label| !label.is_empty());
        snippet = snippet.annotation(annotation.label(label));
    }
    Some(snippet)
}

fn without_picture<'a>(group: Group<'a>, mark: &'a Mark) -> Group<'a> {
    let origin = Origin::path(&mark.file).line(mark.line);
    let group = group.element(origin.char_column(mark.column));
    match mark.label.as_str() {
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

fn expansions(sources: &Sources, span: Span) -> Vec<(String, Option<Mark>)> {
    let mut steps = Vec::new();
    for (name, place) in sources.expansions(span).into_iter().take(MOST_STEPS) {
        let mark = Mark::new(sources, place, "", AnnotationKind::Primary);
        steps.push((name.to_owned(), mark));
    }
    steps
}
