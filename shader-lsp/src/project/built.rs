//! Finds what `shader-build` last compiled.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use shaderc_rs_core::embed::{Built, Stamp};
use walkdir::WalkDir;

/// `[target/]profile/build/package[/hash]/out/name.sources`, under Cargo's folder.
pub(super) fn records(build: &Path) -> Vec<PathBuf> {
    const ELSEWHERE: [&str; 6] = [
        "deps",
        "incremental",
        "examples",
        "doc",
        "tmp",
        ".fingerprint",
    ];
    let entries = WalkDir::new(build)
        .max_depth(7)
        .sort_by_file_name()
        .into_iter();
    let entries = entries.filter_entry(|entry| {
        let is_in_out = entry.path().parent().is_some_and(|it| it.ends_with("out"));
        match entry.file_type().is_dir() {
            true => !is_in_out && !ELSEWHERE.iter().any(|name| entry.file_name() == *name),
            false => {
                is_in_out
                    && entry
                        .path()
                        .extension()
                        .is_some_and(|it| it == Built::EXTENSION)
            }
        }
    });
    let files = entries
        .flatten()
        .filter(|entry| entry.file_type().is_file());
    files.map(walkdir::DirEntry::into_path).collect()
}

/// The latest first.
pub(super) fn read(build: &Path) -> Vec<Built> {
    let mut paths = records(build);
    // A record is written only when it changes, but the cache beside it by every build.
    let built = |path: &PathBuf| Stamp::of(&path.with_extension("cache")).map(|it| it.nanoseconds);
    paths.sort_by_key(|path| Reverse(built(path)));
    paths.iter().filter_map(|path| Built::read(path)).collect()
}
