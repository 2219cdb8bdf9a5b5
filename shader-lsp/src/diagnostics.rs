//! Tells the editor of errors and warnings when they change.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use lsp_types::{
    Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, DiagnosticTag, NumberOrString,
    PublishDiagnosticsParams,
};
use shaderc_rs_core::Severity;
use shaderc_rs_core::editor::{Finding, Place};

use crate::convert;
use crate::documents::Documents;
use crate::session::Session;

/// What the editor shows in each file.
#[derive(Default)]
pub(crate) struct Published(BTreeMap<PathBuf, (lsp_types::Url, Vec<Diagnostic>)>);

impl Published {
    /// The news. The file that was just `checked` is told of even if nothing has changed.
    pub(crate) fn update(
        &mut self,
        session: &Session,
        checked: Option<&Path>,
    ) -> Vec<PublishDiagnosticsParams> {
        let documents = &session.documents;
        let paths = self.0.keys().map(PathBuf::as_path).chain(checked);
        let mut current: BTreeMap<_, _> = paths.map(|path| (path.to_owned(), Vec::new())).collect();
        for finding in session.findings() {
            let in_shader = finding
                .included_at
                .as_ref()
                .filter(|it| documents.get(&it.path).is_some());
            let in_shader = in_shader.filter(|_| finding.severity == Severity::Error);
            for place in [&finding.place].into_iter().chain(in_shader) {
                let (all, new) = (
                    current.entry(place.path.clone()).or_default(),
                    diagnostic(finding, place, documents),
                );
                if !all
                    .iter()
                    .any(|old: &Diagnostic| (old.range, &old.message) == (new.range, &new.message))
                {
                    all.push(new);
                }
            }
        }
        let mut news = Vec::new();
        for (path, diagnostics) in current {
            let shown = self.0.get(&path);
            let is_news =
                checked == Some(&path) || shown.is_none_or(|shown| shown.1 != diagnostics);
            let uri = documents
                .get(&path)
                .map(|it| &it.uri)
                .or(shown.map(|it| &it.0))
                .cloned();
            if let Some(uri) = uri
                .or_else(|| documents.uri(&path))
                .filter(|_| is_news && !session.is_waiting(&path))
            {
                let version = documents.get(&path).map(|document| document.version);
                news.push(PublishDiagnosticsParams::new(
                    uri.clone(),
                    diagnostics.clone(),
                    version,
                ));
                self.0.insert(path, (uri, diagnostics));
            }
        }
        self.0.retain(|_, shown| !shown.1.is_empty());
        news
    }
}

/// Shown at `place`, which is the finding's own or the `#include` that leads there.
pub(crate) fn diagnostic(finding: &Finding, place: &Place, documents: &Documents) -> Diagnostic {
    let related = |place, message: &str| {
        Some(DiagnosticRelatedInformation {
            location: convert::location(place, documents)?,
            message: if message.is_empty() { "here" } else { message }.to_owned(),
        })
    };
    let labels = finding
        .labels
        .iter()
        .filter_map(|(place, text)| related(place, text));
    let (message, labels): (_, Vec<_>) = match *place == finding.place {
        true => (finding.text.clone(), labels.collect()),
        false => (
            format!("in this header: {}", finding.text),
            Vec::from_iter(related(&finding.place, "")),
        ),
    };
    Diagnostic {
        range: convert::range(&place.range),
        severity: Some(match finding.severity {
            Severity::Warning => DiagnosticSeverity::WARNING,
            _ => DiagnosticSeverity::ERROR,
        }),
        code: Some(NumberOrString::String(finding.code.clone())),
        source: Some("shaderc-rs".to_owned()),
        message,
        related_information: (!labels.is_empty()).then_some(labels),
        tags: finding
            .code
            .starts_with("unused_")
            .then(|| vec![DiagnosticTag::UNNECESSARY]),
        ..Diagnostic::default()
    }
}
