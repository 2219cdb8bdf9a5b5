//! Copies the Rust in each guide to a file, for `tests/all/guides.rs` to compile and run.

use std::path::Path;
use std::{env, fs};

pub fn extract() {
    for name in ["ash", "modules", "options", "wgpu"] {
        let page = format!("../../docs/{name}.md");
        println!("cargo::rerun-if-changed={page}");
        let text = fs::read_to_string(page).unwrap();
        let blocks = text.split("```rust\n").skip(1);
        let rust: String = blocks.filter_map(|rest| rest.split("```").next()).collect();
        let file = Path::new(&env::var_os("OUT_DIR").unwrap()).join(format!("{name}_guide.rs"));
        fs::write(file, rust).unwrap();
    }
}
