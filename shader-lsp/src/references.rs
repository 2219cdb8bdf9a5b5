//! The questions that take all shaders of a project to answer.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use lsp_server::ErrorCode;
use lsp_types::{
    DocumentHighlight, Location, PrepareRenameResponse, ReferenceParams, RenameParams,
    SymbolInformation, TextDocumentPositionParams, WorkspaceEdit, WorkspaceSymbolParams,
    WorkspaceSymbolResponse,
};
use shaderc_rs_core::editor::{Analysis, Place, Setup};

use crate::convert;
use crate::requests::{Asked, Failure};

/// The names that mean one thing, each with whether it declares that.
type Names = Vec<(Place, bool)>;

impl Asked<'_> {
    fn name_at(&mut self, at: &TextDocumentPositionParams) -> Option<Place> {
        let (analysis, path, cursor) = self.at(at)?;
        analysis.own_name(&path, cursor)
    }

    pub(crate) fn highlight(
        &mut self,
        at: &TextDocumentPositionParams,
    ) -> Option<Vec<DocumentHighlight>> {
        let name = self.name_at(at)?;
        let mut same = same_names(&name, self.session.analyses(&name.path));
        same.retain(|(place, _)| place.path == name.path);
        let ranges = same.iter().map(|(place, _)| convert::range(&place.range));
        Some(
            ranges
                .map(|range| DocumentHighlight { range, kind: None })
                .collect(),
        )
    }

    pub(crate) fn references(
        &mut self,
        params: ReferenceParams,
    ) -> Result<Option<Vec<Location>>, Failure> {
        let Some(name) = self.name_at(&params.text_document_position) else {
            return Ok(None);
        };
        let mut same = same_names(&name, &self.all_that_see(&name)?);
        same.retain(|&(_, declares)| !declares || params.context.include_declaration);
        let location = |(place, _): &(Place, _)| convert::location(place, &self.session.documents);
        Ok(Some(same.iter().filter_map(location).collect()))
    }

    pub(crate) fn prepare_rename(
        &mut self,
        at: &TextDocumentPositionParams,
    ) -> Option<PrepareRenameResponse> {
        Some(PrepareRenameResponse::Range(convert::range(
            &self.name_at(at)?.range,
        )))
    }

    pub(crate) fn rename(
        &mut self,
        params: RenameParams,
    ) -> Result<Option<WorkspaceEdit>, Failure> {
        let refuse = |why: &str| Failure(ErrorCode::RequestFailed, format!("cannot rename: {why}"));
        let name = self.name_at(&params.text_document_position);
        let name = name.ok_or_else(|| refuse("the source declares no such name"))?;
        let analyses = self.all_that_see(&name)?;
        let same: Vec<_> = same_names(&name, &analyses)
            .into_iter()
            .map(|it| it.0)
            .collect();
        let mut obstacles = analyses
            .iter()
            .filter_map(|it| it.obstacle_to_renaming(&same, &params.new_name));
        if let Some(obstacle) = obstacles.next() {
            return Err(refuse(&obstacle));
        }
        let is_foreign = |place: &Place| self.session.projects.is_foreign(&place.path);
        if same.iter().any(is_foreign) {
            return Err(refuse("a library outside the workspace has this name"));
        }
        let edits = same.iter().map(|place| (place, params.new_name.as_str()));
        Ok(Some(convert::edit(edits, &self.session.documents)))
    }

    /// Each build of each shader that reads a file in which the name's meaning is spelled.
    fn all_that_see(&mut self, name: &Place) -> Result<Vec<Analysis>, Failure> {
        let own = self.session.analyses(&name.path);
        let files: BTreeSet<_> = same_names(name, own)
            .into_iter()
            .map(|it| it.0.path)
            .collect();
        let own = own
            .iter()
            .map(|analysis| analysis.setup().clone())
            .collect();
        let mut analyses = Vec::new();
        for setup in self.with_neighbours(own, &name.path) {
            self.check_wanted()?;
            let documents = &self.session.documents;
            if setup
                .files(documents)
                .iter()
                .any(|path| files.contains(path))
            {
                analyses.push(Analysis::new(&setup, documents, None));
            }
        }
        Ok(analyses)
    }

    fn with_neighbours(&mut self, mut setups: Vec<Setup>, path: &Path) -> Vec<Setup> {
        let mut others = self
            .session
            .projects
            .shaders_near(path, &self.session.documents)
            .concat();
        others.retain(|other| !setups.contains(other));
        setups.append(&mut others);
        setups
    }

    /// Those whose names hold the letters of the query, in order.
    #[expect(deprecated, reason = "the field has to be given")]
    pub(crate) fn workspace_symbols(
        &mut self,
        params: WorkspaceSymbolParams,
    ) -> Result<Option<WorkspaceSymbolResponse>, Failure> {
        let query = params.query.to_lowercase();
        let mut setups = Vec::new();
        for folder in self.session.projects.folders.clone() {
            setups = self.with_neighbours(setups, &folder);
        }
        let (mut seen, mut symbols) = (BTreeSet::new(), Vec::new());
        for setup in setups {
            self.check_wanted()?;
            let documents = &self.session.documents;
            if seen.contains(setup.path()) {
                continue;
            }
            let analysis = Analysis::new(&setup, documents, None);
            for path in analysis
                .paths()
                .filter(|&path| seen.insert(path.to_owned()))
            {
                let mut pending: Vec<_> = analysis
                    .outline(path)
                    .into_iter()
                    .map(|it| (it, None))
                    .collect();
                while let Some((outline, container_name)) = pending.pop() {
                    pending.extend(
                        outline
                            .members
                            .into_iter()
                            .map(|it| (it, Some(outline.name.clone()))),
                    );
                    let name = outline.name.to_lowercase();
                    let mut letters = name.chars();
                    if query.chars().all(|wanted| letters.any(|it| it == wanted))
                        && let Some(uri) = documents.uri(path)
                    {
                        symbols.push(SymbolInformation {
                            name: outline.name,
                            kind: convert::kinds(outline.sort).1,
                            tags: None,
                            deprecated: None,
                            location: Location::new(uri, convert::range(&outline.selection)),
                            container_name,
                        });
                    }
                }
            }
        }
        Ok(Some(WorkspaceSymbolResponse::Flat(symbols)))
    }
}

/// What one build finds may lead another to more, as where each variant has its own declaration.
fn same_names(name: &Place, analyses: &[Analysis]) -> Names {
    let (mut found, mut new) = (HashMap::new(), vec![name.clone()]);
    while !new.is_empty() {
        let all = analyses
            .iter()
            .flat_map(|analysis| analysis.same_names(&new));
        new = all
            .filter(|it| found.insert(it.0.clone(), it.1).is_none())
            .map(|it| it.0)
            .collect();
    }
    let mut names = Names::from_iter(found);
    names.sort_by(|(a, _), (b, _)| (&a.path, a.range.start).cmp(&(&b.path, b.range.start)));
    names
}
