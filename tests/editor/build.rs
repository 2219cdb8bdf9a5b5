//! Compiles the shaders whose settings only a build can tell.

use std::path::Path;
use std::{env, fs};

use shader_build::{Build, Options};

fn main() {
    let out_dir = env::var_os("OUT_DIR").expect("Cargo runs this");
    let table = Path::new(&out_dir).join("table.hlsli");
    let text = "static const float GAIN = 1.5;\n";
    if fs::read_to_string(&table).ok().as_deref() != Some(text) {
        fs::write(table, text).expect("`OUT_DIR` is writable");
    }
    let options = Options::new()
        .stage("comp")
        .entry("run")
        .include("$OUT_DIR");
    Build::new()
        .file_with(
            "shaders/built/marble.hlsl",
            options.define("CELLS", "8").shift("u", 10),
        )
        .compile();
}
