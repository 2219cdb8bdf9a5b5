//! Finds the shader folders that other crates export.

use std::path::{Path, PathBuf};

use shaderc_rs_core::embed::{Library, Manifest};

use crate::Error;

/// The crate's own, those that its dependencies hand on through `links`, and those that it lists,
/// with all that they list. Adds the manifests that it reads to `manifest.files`.
pub(crate) fn find(root: &Path, manifest: &mut Manifest) -> Result<Vec<Library>, Error> {
    let mut found = Vec::from_iter(manifest.export.clone());
    found.extend(Library::from_environment(|prefix| {
        prefix.starts_with("DEP_")
    }));
    let mut wanted: Vec<_> = (manifest.libraries.iter())
        .map(|name| (name.clone(), root.to_owned()))
        .collect();
    let mut packages = Vec::new();
    while let Some((name, user)) = wanted.pop() {
        if found.iter().any(|library| library.name == name) {
            continue;
        }
        if !packages.iter().any(|(known, _)| *known == name) {
            packages.extend(local_packages(&user).map_err(|why| not_found(&name, &why))?);
        }
        let package = packages.iter().find(|(known, _)| *known == name);
        let why = "no workspace member or path dependency has that name";
        let (_, folder) = package.ok_or_else(|| not_found(&name, why))?;
        let theirs = Manifest::read(folder).map_err(Error::new)?;
        let why = "its `[package.metadata.shaders]` has no `export`";
        found.push(theirs.export.ok_or_else(|| not_found(&name, why))?);
        wanted.extend(
            theirs
                .libraries
                .into_iter()
                .map(|name| (name, folder.clone())),
        );
        manifest.files.extend(theirs.files);
    }
    match found.iter().find(|library| !library.folder.is_dir()) {
        Some(Library { name, folder }) => Err(Error::new(format_args!(
            "`{name}` exports `{}`, which is no folder",
            folder.display()
        ))),
        None => Ok(found),
    }
}

fn not_found(name: &str, why: &str) -> Error {
    Error::new(format_args!(
        "cannot find the shader library `{name}`: {why}\n  \
         = note: a published library needs `links`, a build script that runs `shader_build`, \
         and a place among this crate's `[dependencies]`"
    ))
}

/// The name and the folder of each member of the workspace, and of their path dependencies.
#[cfg(feature = "workspace")]
fn local_packages(root: &Path) -> Result<Vec<(String, PathBuf)>, String> {
    // With any other flags, Cargo could wait for the build that waits for us, or write a lock file.
    let mut command = cargo_metadata::MetadataCommand::new();
    command
        .manifest_path(root.join("Cargo.toml"))
        .no_deps()
        .other_options(["--offline".to_owned()]);
    let metadata = command.exec().map_err(|error| error.to_string())?;
    let mut packages = Vec::new();
    for package in metadata.packages {
        let folder = package.manifest_path.parent();
        packages.extend(folder.map(|folder| (package.name, folder.into())));
        let dependencies = package.dependencies.into_iter();
        packages.extend(dependencies.filter_map(|it| Some((it.name, it.path?.into()))));
    }
    Ok(packages)
}

#[cfg(not(feature = "workspace"))]
fn local_packages(_: &Path) -> Result<Vec<(String, PathBuf)>, String> {
    Err(
        "no dependency hands it on, and the workspace is not searched\n  \
         = help: for a workspace member or a path dependency, add `features = [\"workspace\"]` to \
         `shader-build` in `[build-dependencies]`"
            .to_owned(),
    )
}
