//! The language server: from an edit of the largest shader to its diagnostics, through the pipes.

#[path = "../../../editor/src/client.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod client;

use std::fmt::Write;
use std::time::Instant;
use std::{fs, path};

use shaderc_rs_core::Optimize;

use crate::shaders::{Shader, Suite};
use crate::table;
use client::Client;

const EDITS: usize = 200;

pub fn measure(suite: &Suite) {
    let size = |shader: &Shader| {
        let compiled = shader.compile(&shader.options(Optimize::None))?;
        let included = compiled
            .files()
            .iter()
            .filter_map(|file| fs::metadata(file).ok());
        Some(shader.text.len() as u64 + included.map(|file| file.len()).sum::<u64>())
    };
    // libshaderc has no part in this, and refuses the largest.
    let shaders = suite.find(Shader::is_ours);
    let sized = shaders
        .iter()
        .filter_map(|shader| Some((size(shader)?, shader)));
    let Some((bytes, shader)) = sized.max_by_key(|it| it.0) else {
        return;
    };
    let file = path::absolute(&shader.path).expect("it has a path");
    let file = file.to_str().expect("it came from a string");
    let folder = crate::cargo::scratch("editor");
    let manifest =
        "[package]\nname = \"a\"\nedition = \"2024\"\nlib.path = \"lib.rs\"\n[workspace]";
    fs::write(folder.join("Cargo.toml"), manifest).expect("the folder is ours");
    fs::write(folder.join("lib.rs"), call(shader, file)).expect("the folder is ours");

    let mut client = Client::start(&crate::cargo::build_server(), &folder);
    client.open(file);
    let edit = |_| {
        let (start, end) = (Instant::now(), client.text(file).len());
        client.splice(file, end..end, "\n");
        let found = client.diagnostics(file);
        assert!(found.iter().all(|it| it["severity"] != 1), "{found:?}");
        start.elapsed()
    };
    let mut times: Vec<_> = (0..EDITS).map(edit).collect();
    times.sort();
    let (median, slow) = (times[EDITS / 2], times[EDITS * 19 / 20]);
    table::row_without_ratio(
        &suite.title("From an edit of the largest shader to its diagnostics"),
        &format!(
            "{} kB with headers: {median:.1?}, 95% within {slow:.1?}",
            bytes / 1000
        ),
    );
}

/// The macro call from which the server takes the shader's options.
fn call(shader: &Shader, file: &str) -> String {
    let words = [
        shader.language.as_ref(),
        shader.stage.as_ref(),
        shader.target.as_ref(),
    ];
    let [lang, stage, target] = words;
    let mut text = format!(
        "include_shader!({file:?}, lang = {lang:?}, stage = {stage:?}, target = {target:?}"
    );
    for (name, value) in &shader.flags.defines {
        let _ = write!(text, ", define({name:?} = {value:?})");
    }
    for folder in shader.flags.includes.iter().flat_map(path::absolute) {
        let _ = write!(text, ", include = {folder:?}");
    }
    text + r#", auto_bind, auto_locations, lints(register_clash = "warn"));"#
}
