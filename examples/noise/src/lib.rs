//! Holds no Rust: `Cargo.toml` offers the folder `shaders` to other crates.
