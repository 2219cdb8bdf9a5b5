//! Reads `[package.metadata.shaders]`.

use std::fs;
use std::path::{Path, PathBuf};

use toml::de::{DeTable, DeValue};

use super::{Library, Settings, Value};
use crate::sort;

const FILE_NAME: &str = "Cargo.toml";

/// What a crate's `Cargo.toml` says of its shaders.
#[derive(Debug, Default)]
pub struct Manifest {
    /// The defaults, with the workspace's beneath them if they are inherited.
    pub settings: Settings,
    /// The packages whose shader libraries it asks for.
    pub libraries: Vec<String>,
    /// The folder that it offers to others.
    pub export: Option<Library>,
    /// The manifests that were read.
    pub files: Vec<PathBuf>,
}

impl Manifest {
    /// Reads the manifest in the folder `root`. Without one, there are no settings.
    pub fn read(root: &Path) -> Result<Self, String> {
        let mut manifest = Self::default();
        let path = root.join(FILE_NAME);
        let Ok(text) = fs::read_to_string(&path) else {
            return Ok(manifest);
        };
        manifest.files.push(path.clone());
        // Each macro call comes here, and most crates have no settings.
        if !text.contains("shaders") {
            return Ok(manifest);
        }
        let document = parse(&path, &text)?;
        let Some(table) = find(&document, &["package", "metadata", "shaders"]) else {
            return Ok(manifest);
        };
        let within = |problem| about(&path, "package", problem);
        for (key, value) in entries(table).map_err(within)? {
            match (key.as_str(), value) {
                ("workspace", Value::Flag(false)) => {}
                ("workspace", Value::Flag(true)) => manifest.inherit(root, &document)?,
                ("workspace", _) => {
                    return Err(within("`workspace` takes `true` or `false`".into()));
                }
                ("export", Value::Text(folder)) => {
                    let name = find(&document, &["package", "name"]).and_then(DeValue::as_str);
                    manifest.export = Some(Library {
                        name: name.unwrap_or_default().to_owned(),
                        folder: root.join(folder),
                    });
                }
                ("export", _) => return Err(within("`export` takes a folder".into())),
                (_, value) => manifest.set(&key, value).map_err(within)?,
            }
        }
        Ok(manifest)
    }

    fn set(&mut self, key: &str, value: Value) -> Result<(), String> {
        if key != "libraries" {
            let result = self.settings.set(key, &value);
            return result.map_err(|problem| problem.to_string());
        }
        for item in value.items() {
            let Value::Text(name) = item else {
                return Err("`libraries` takes the names of packages".to_owned());
            };
            self.libraries.push(name.clone());
        }
        Ok(())
    }

    /// Puts `[workspace.metadata.shaders]` beneath the crate's own settings.
    fn inherit(&mut self, root: &Path, package: &DeValue) -> Result<(), String> {
        let own_path = root.join(FILE_NAME);
        let missing = |why: &str| {
            about(
                &own_path,
                "package",
                format!("`workspace = true`, but {why}"),
            )
        };
        // The workspace that a packaged crate happens to lie in is not the one it came from.
        let is_packaged = ["Cargo.toml.orig", ".cargo-checksum.json"];
        if is_packaged.iter().any(|mark| root.join(mark).exists()) {
            return Err(missing(
                "a packaged crate has no workspace: state the settings here",
            ));
        }
        let stated = find(package, &["package", "workspace"]).and_then(DeValue::as_str);
        let candidates = match stated {
            Some(folder) => vec![(format!("{folder}/"), root.join(folder))],
            None => (root.ancestors().enumerate())
                .map(|(steps, folder)| ("../".repeat(steps), folder.to_owned()))
                .collect(),
        };
        for (way_there, folder) in candidates {
            let path = folder.join(FILE_NAME);
            let text = fs::read_to_string(&path).unwrap_or_default();
            let document = parse(&path, &text)?;
            let Some(workspace) = find(&document, &["workspace"]) else {
                continue;
            };
            let table = find(workspace, &["metadata", "shaders"]);
            let table =
                table.ok_or_else(|| missing("there is no `[workspace.metadata.shaders]`"))?;
            let inherited = Self::of_workspace(table, &way_there);
            let inherited = inherited.map_err(|problem| about(&path, "workspace", problem))?;
            self.settings = self.settings.over(&inherited.settings);
            self.libraries.extend(inherited.libraries);
            self.files.push(path);
            return Ok(());
        }
        Err(missing("the crate is in no workspace"))
    }

    /// `way_there` leads from the crate's folder to the workspace's, where its paths start.
    fn of_workspace(table: &DeValue, way_there: &str) -> Result<Self, String> {
        let mut manifest = Self::default();
        for (key, value) in entries(table)? {
            manifest.set(&key, value)?;
        }
        for (name, words) in &mut manifest.settings.0 {
            if *name == "include"
                && Path::new(&words[0]).is_relative()
                && !words[0].starts_with('$')
            {
                words[0].insert_str(0, way_there);
            }
        }
        Ok(manifest)
    }
}

fn about(path: &Path, section: &str, problem: String) -> String {
    let path = path.display();
    format!("in `[{section}.metadata.shaders]` of `{path}`: {problem}")
}

fn parse<'a>(path: &Path, text: &'a str) -> Result<DeValue<'a>, String> {
    match DeTable::parse(text) {
        Ok(table) => Ok(DeValue::Table(table.into_inner())),
        Err(error) => Err(format!("cannot read `{}`: {error}", path.display())),
    }
}

fn find<'a, 'i>(value: &'a DeValue<'i>, keys: &[&str]) -> Option<&'a DeValue<'i>> {
    keys.iter()
        .try_fold(value, |value, &key| Some(value.get(key)?.get_ref()))
}

/// In the order of the file, which is that of a variant's fields.
fn entries(table: &DeValue) -> Result<Vec<(String, Value)>, String> {
    let mut entries: Vec<_> = table.as_table().ok_or("expected a table")?.iter().collect();
    sort::by_key(&mut entries, |(key, _)| key.span().start);
    (entries.into_iter())
        .map(|(key, value)| Ok((key.get_ref().to_string(), convert(value.get_ref())?)))
        .collect()
}

fn convert(value: &DeValue) -> Result<Value, String> {
    Ok(match value {
        DeValue::Boolean(on) => Value::Flag(*on),
        DeValue::String(text) => Value::Text(text.to_string()),
        DeValue::Integer(number) => Value::Text(number.to_string()),
        DeValue::Float(number) => Value::Text(number.to_string()),
        DeValue::Array(items) => {
            let items = items.iter().map(|item| convert(item.get_ref()));
            Value::List(items.collect::<Result<_, _>>()?)
        }
        DeValue::Table(_) => Value::Table(entries(value)?),
        DeValue::Datetime(date) => return Err(format!("no option takes a date such as {date}")),
    })
}
