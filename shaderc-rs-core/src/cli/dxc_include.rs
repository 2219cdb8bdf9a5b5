//! Where DXC looks for included files.

use std::cell::RefCell;
use std::path::{Component, Path, PathBuf};

use crate::hash::Map;
use crate::source::not_found;
use crate::{Include, Included, Includer};

/// The text of a file, or `None` if there is no such file.
type Load<'a> = dyn Fn(&Path) -> Option<Result<String, String>> + 'a;

/// Looks for `"name"` beside the including file, then beside each file that led to that one, then
/// in the include folders.
pub(super) struct Search<'a> {
    load: &'a Load<'a>,
    /// The file that first included each.
    includers: RefCell<Map<PathBuf, PathBuf>>,
}

impl<'a> Search<'a> {
    pub(super) fn new(load: &'a Load<'a>) -> Self {
        let includers = RefCell::default();
        Self { load, includers }
    }
}

impl Includer for Search<'_> {
    fn include(&self, include: &Include<'_>) -> Result<Included, String> {
        let mut includers = self.includers.borrow_mut();
        let chain = std::iter::successors(Some(include.from), |&file| {
            includers.get(file).map(PathBuf::as_path)
        });
        let chain = chain.take(if include.is_angled { 0 } else { include.depth });
        let beside = Vec::from_iter(chain.filter_map(Path::parent));
        let mut tried = Vec::new();
        for path in include.candidates(&beside) {
            if let Some(text) = (self.load)(&path) {
                includers.entry(path.clone()).or_insert(include.from.into());
                return Ok(Included::new(path, text?));
            }
            tried.push(path);
        }
        Err(not_found(&tried))
    }
}

/// As DXC spells a path for an include handler: a relative one starts with a dot.
pub(super) fn spelling(path: &Path) -> String {
    match path.components().next() {
        Some(Component::Normal(_)) => Path::new(".").join(path).display().to_string(),
        _ => path.display().to_string(),
    }
}
