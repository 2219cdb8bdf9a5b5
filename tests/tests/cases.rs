//! Every shader under `cases/`.

use std::path::Path;

#[test]
fn every_case_does_what_it_says() {
    let compiler = Path::new(env!("CARGO_BIN_EXE_compiler"));
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("cases");
    let report = shader_tests::case::run_all(compiler, &[folder]);
    assert!(report.is_success(), "{report}");
}
