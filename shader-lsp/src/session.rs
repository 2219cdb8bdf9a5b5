//! The analyses of the open files, and which of them an edit has made stale.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use lsp_types::{
    TextDocumentContentChangeEvent, TextDocumentItem, Url, VersionedTextDocumentIdentifier,
};
use shaderc_rs_core::editor::{Analysis, Finding, Position, Setup, Unsaved};
use shaderc_rs_core::embed::Stamp;

use crate::documents::Documents;
use crate::project::Projects;

/// What compiles a shader: [`Analysis::new`].
pub(crate) type Compiler = fn(&Setup, &dyn Unsaved, Option<&Analysis>) -> Analysis;

pub(crate) struct Session {
    compiler: Compiler,
    pub(crate) documents: Documents,
    pub(crate) projects: Projects,
    views: BTreeMap<PathBuf, View>,
    last_edited: PathBuf,
}

/// The ways in which the builds see one open file.
#[derive(Default)]
struct View {
    /// Empty until they are looked up. A header's are those of a shader that includes it.
    setups: Vec<Setup>,
    /// For the first setups. Stale ones still know what the last good text came to.
    analyses: Vec<Analysis>,
    /// How many of them are of the present text.
    fresh: usize,
    /// Whether its findings have been handed on.
    is_checked: bool,
    /// Whether it is a header that no known shader includes.
    is_orphan: bool,
    /// The files that it reads from the disk, as they were.
    stamps: Vec<(PathBuf, Option<Stamp>)>,
}

impl View {
    fn make_stale(&mut self) {
        (self.fresh, self.is_checked) = (0, false);
    }

    fn reads(&self, path: &Path) -> bool {
        self.analyses.iter().any(|analysis| analysis.reads(path))
    }
}

impl Session {
    pub(crate) fn new(compiler: Compiler) -> Self {
        Self {
            compiler,
            documents: Documents::default(),
            projects: Projects::default(),
            views: BTreeMap::new(),
            last_edited: PathBuf::new(),
        }
    }

    pub(crate) fn open(&mut self, item: TextDocumentItem) {
        // What the build is made of is read from the disk, as Cargo reads it.
        if [".rs", ".toml"]
            .iter()
            .any(|ending| item.uri.path().ends_with(ending))
        {
            return;
        }
        self.look_at_disk();
        let path = self.documents.open(item);
        self.views.insert(path.clone(), View::default());
        self.touch(path);
    }

    pub(crate) fn edit(
        &mut self,
        document: &VersionedTextDocumentIdentifier,
        changes: Vec<TextDocumentContentChangeEvent>,
    ) {
        if let Some(path) = self.documents.path(&document.uri) {
            self.documents.edit(&path, document.version, changes);
            self.touch(path);
        }
    }

    pub(crate) fn close(&mut self, uri: &Url) {
        if let Some(path) = self.documents.path(uri) {
            self.documents.close(&path);
            self.views.remove(&path);
            self.touch(path);
        }
    }

    pub(crate) fn close_all(&mut self) {
        *self = Self::new(self.compiler);
    }

    fn touch(&mut self, path: PathBuf) {
        for (own, view) in &mut self.views {
            let inputs = || view.analyses.iter().flat_map(Analysis::inputs);
            if *own == path || inputs().any(|input| input == path) {
                view.make_stale();
            }
        }
        self.last_edited = path;
    }

    /// Notices what other programs have changed.
    pub(crate) fn look_at_disk(&mut self) {
        let has_new_settings = !self.views.is_empty() && self.projects.refresh();
        for view in self.views.values_mut() {
            if has_new_settings {
                *view = View::default();
            } else if view
                .stamps
                .iter()
                .any(|(path, stamp)| Stamp::of(path) != *stamp)
            {
                view.make_stale();
            }
        }
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.views.values().any(|view| !view.is_checked)
    }

    /// The file that was edited last comes first.
    pub(crate) fn next_to_check(&self) -> Option<PathBuf> {
        let waiting = self.views.iter().filter(|(_, view)| !view.is_checked);
        let next = waiting.min_by_key(|(path, _)| **path != self.last_edited);
        next.map(|(path, _)| path.clone())
    }

    /// Compiles the file in one more of its ways. Returns whether it is then checked in all.
    pub(crate) fn advance(&mut self, path: &Path) -> bool {
        self.analyse_next(path);
        self.views.get_mut(path).is_none_or(|view| {
            view.is_checked = view.fresh == view.setups.len();
            view.is_checked
        })
    }

    /// Leaves the file without findings until its next edit.
    pub(crate) fn give_up(&mut self, path: &Path) {
        if let Some(view) = self.views.get_mut(path) {
            (view.fresh, view.is_checked) = (0, true);
        }
    }

    /// Returns whether there was a way left.
    fn analyse_next(&mut self, path: &Path) -> bool {
        let Some(mut view) = self.views.remove(path) else {
            return false;
        };
        // A panic must not lose the view.
        self.views.insert(path.to_owned(), View::default());
        if view.setups.is_empty() {
            self.look_up(path, &mut view);
        }
        let is_unfinished = view.fresh < view.setups.len();
        if is_unfinished {
            self.analyse(&mut view);
            if view.fresh == view.setups.len() && !view.reads(path) {
                // The shader has stopped including it.
                view = View::default();
                self.look_up(path, &mut view);
                self.analyse(&mut view);
            }
            for (header, other) in &mut self.views {
                if other.is_orphan && view.reads(header) {
                    *other = View::default();
                }
            }
        }
        self.views.insert(path.to_owned(), view);
        is_unfinished
    }

    fn look_up(&mut self, path: &Path, view: &mut View) {
        view.setups = self.projects.setups_of(path);
        if view
            .setups
            .iter()
            .all(|setup| setup.is_header(&self.documents))
        {
            let open = self
                .views
                .values()
                .filter(|other| !other.is_orphan && other.reads(path));
            let mut shaders: Vec<_> = open.map(|other| other.setups.clone()).collect();
            shaders.extend(self.projects.shaders_near(path, &self.documents));
            let includes = |setup: &Setup| setup.files(&self.documents).iter().any(|it| it == path);
            match shaders
                .into_iter()
                .find(|setups| setups.iter().any(includes))
            {
                Some(setups) => view.setups = setups,
                None => view.is_orphan = true,
            }
        }
    }

    fn analyse(&self, view: &mut View) {
        let earlier = view.analyses.get(view.fresh);
        let analysis = (self.compiler)(&view.setups[view.fresh], &self.documents, earlier);
        if view.fresh == 0 {
            view.stamps.clear();
        }
        let saved = analysis
            .inputs()
            .filter(|path| self.documents.get(path).is_none());
        view.stamps
            .extend(saved.map(|path| (path.to_owned(), Stamp::of(path))));
        match view.analyses.get_mut(view.fresh) {
            Some(stale) => *stale = analysis,
            None => view.analyses.push(analysis),
        }
        view.fresh += 1;
    }

    /// The first way in which a build sees the file, and the cursor's line if there is one.
    pub(crate) fn analysis(&mut self, path: &Path, cursor: Option<Position>) -> Option<&Analysis> {
        let sees = |it: &Analysis| it.reads(path) && cursor.is_none_or(|at| it.is_active(path, at));
        while !self.fresh(path).iter().any(sees) && self.analyse_next(path) {}
        let mut all = self.fresh(path).iter();
        all.clone()
            .find(|it| sees(it))
            .or(all.find(|it| it.reads(path)))
    }

    /// Every way in which a build sees the file.
    pub(crate) fn analyses(&mut self, path: &Path) -> &[Analysis] {
        while self.analyse_next(path) {}
        self.fresh(path)
    }

    fn fresh(&self, path: &Path) -> &[Analysis] {
        self.views
            .get(path)
            .map_or(&[], |view| &view.analyses[..view.fresh])
    }

    /// Whether the file is open, and waits to be checked.
    pub(crate) fn is_waiting(&self, path: &Path) -> bool {
        self.views.get(path).is_some_and(|view| !view.is_checked)
    }

    /// Of all files that are checked.
    pub(crate) fn findings(&self) -> impl Iterator<Item = &Finding> {
        let checked = self.views.values().filter(|view| view.is_checked);
        checked
            .flat_map(|view| &view.analyses[..view.fresh])
            .flat_map(Analysis::findings)
    }
}
