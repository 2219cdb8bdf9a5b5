//! Tests `shader-lsp` over the real protocol, on this package.

mod diagnostics;
mod features;
mod neovim;
mod protocol;
mod typing;

use std::fs;
use std::path::{Path, PathBuf};

use editor_tests::Client;
use serde_json::Value;

const SERVER: &str = env!("CARGO_BIN_EXE_server");
const PACKAGE: &str = env!("CARGO_MANIFEST_DIR");

const FRAGMENT: &str = "shaders/lit.frag";
const HEADER: &str = "shaders/include/light.glsl";
const MARBLE: &str = "shaders/built/marble.hlsl";

/// In this package, with these files open.
fn client(files: &[&str]) -> Client {
    let mut client = Client::start(SERVER.as_ref(), PACKAGE.as_ref());
    files.iter().for_each(|file| client.open(file));
    client
}

/// A new folder with these files, outside any workspace.
struct Folder(PathBuf);

impl Folder {
    fn with(name: &str, files: &[(&str, &str)]) -> Self {
        let name = format!("shader-lsp é {name}-{}", std::process::id());
        let folder = Self(std::env::temp_dir().join(name));
        fs::create_dir(&folder.0).unwrap();
        files
            .iter()
            .for_each(|(file, text)| folder.write(file, text));
        folder
    }

    fn write(&self, file: &str, text: &str) {
        let path = self.0.join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn client(&self) -> Client {
        Client::start(SERVER.as_ref(), &self.0)
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// `line:start-end`, from 0.
fn range(value: &Value) -> String {
    let (start, end) = (&value["start"], &value["end"]);
    format!(
        "{}:{}-{}",
        start["line"], start["character"], end["character"]
    )
}

/// `name line:start-end`
fn location(uri: &str, at: &Value) -> String {
    format!(
        "{} {}",
        Path::new(uri).file_name().unwrap().display(),
        range(at)
    )
}

/// `line:start-end title`
fn titles(diagnostics: &[Value]) -> Vec<String> {
    let title = |it: &Value| {
        it["message"]
            .as_str()
            .unwrap()
            .lines()
            .next()
            .unwrap()
            .to_owned()
    };
    diagnostics
        .iter()
        .map(|it| format!("{} {}", range(&it["range"]), title(it)))
        .collect()
}
