//! Holds the core's imports to the order in `docs/architecture.md`.

mod imports;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use imports::{Crate, Import};

fn core() -> Crate {
    Crate::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../shaderc-rs-core/src"))
}

/// The names in the first column of the manual's table of folders.
fn documented_order() -> Vec<&'static str> {
    let page = include_str!("../../../docs/architecture.md");
    let table = page
        .lines()
        .skip_while(|line| !line.starts_with("| Folder |"));
    let cells = table.map_while(|row| row.split('|').nth(1));
    let names = cells.flat_map(|cell| cell.split('`').skip(1).step_by(2));
    names.collect()
}

#[test]
fn the_manual_lists_every_folder() {
    let core = core();
    let modules = core.folders.iter().chain(&core.files);
    let outermost = modules.filter(|path| path.len() == 1);
    let found: BTreeSet<_> = outermost.map(|path| path[0].as_str()).collect();
    assert_eq!(found, BTreeSet::from_iter(documented_order()));
}

#[test]
fn a_folder_uses_only_those_before_it() {
    let order = documented_order();
    let rank = |path: &[String]| {
        order
            .iter()
            .position(|name| path.first().is_some_and(|it| it == name))
    };
    let imports = core().imports;
    let is_backward = |import: &&Import| {
        let ranks = rank(&import.from).zip(rank(&import.to));
        ranks.is_some_and(|(from, to)| to > from)
    };
    let backward: BTreeSet<_> = imports.iter().filter(is_backward).map(describe).collect();
    assert!(backward.is_empty(), "{backward:#?}");
    assert!(
        imports
            .iter()
            .any(|import| rank(&import.from) > rank(&import.to))
    );
}

#[test]
fn no_folder_inside_a_stage_is_part_of_a_circle() {
    let core = core();
    let inner = core.folders.iter().filter(|folder| folder.len() > 1);
    let circles: Vec<_> = inner.filter_map(|folder| circle(&core, folder)).collect();
    assert!(circles.is_empty(), "{circles:#?}");
}

/// The shortest chain of imports that leads from `folder`, through the files and folders beside
/// it, back to it. The `mod.rs` above them is no link: it may use all, and all may use it.
fn circle(core: &Crate, folder: &[String]) -> Option<Vec<String>> {
    let (start, parent) = folder.split_last()?;
    let sibling = |path: &[String]| {
        let module = path.get(..folder.len())?.to_vec();
        let exists = core.folders.contains(&module) || core.files.contains(&module);
        (exists && path.starts_with(parent)).then(|| path[parent.len()].clone())
    };
    let link = |import: &Import| {
        let (from, to) = (sibling(&import.from)?, sibling(&import.to)?);
        (from != to).then(|| (from, to, describe(import)))
    };
    let links: Vec<_> = core.imports.iter().filter_map(link).collect();

    let mut chains = BTreeMap::from([(start, Vec::new())]);
    let mut reached = vec![start];
    let mut next = 0;
    while let Some(&here) = reached.get(next) {
        for (_, to, step) in links.iter().filter(|link| link.0 == *here) {
            let chain = [chains[here].as_slice(), std::slice::from_ref(step)].concat();
            if to == start {
                return Some(chain);
            } else if !reached.contains(&to) {
                reached.push(to);
                chains.insert(to, chain);
            }
        }
        next += 1;
    }
    None
}

fn describe(import: &Import) -> String {
    format!("{} uses {}", import.from.join("/"), import.to.join("::"))
}
