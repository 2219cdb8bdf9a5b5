//! What rustc shows for each mistake. `TRYBUILD=overwrite` records the messages anew.

use std::fs;
use std::path::Path;

#[test]
fn mistakes_are_compile_errors() {
    // Paths start at the crate that trybuild makes.
    let copy =
        Path::new(env!("CARGO_TARGET_TMPDIR")).join("../tests/trybuild/shader-macro/shaders");
    fs::create_dir_all(&copy).unwrap();
    for shader in fs::read_dir("tests/errors/shaders").unwrap().flatten() {
        fs::copy(shader.path(), copy.join(shader.file_name())).unwrap();
    }
    trybuild::TestCases::new().compile_fail("tests/errors/*.rs");
}
