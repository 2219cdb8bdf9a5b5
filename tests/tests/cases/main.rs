//! Every shader under `cases/`, and that each kind of message has a case.

mod scenes;

use std::path::Path;
use std::sync::LazyLock;

use shader_tests::case::{Report, run_all};

const COMPILER: &str = env!("CARGO_BIN_EXE_compiler");

/// These take a bug, a running program, DXC's command line or seconds of work.
/// Each is a code, its test, and what that expects.
#[rustfmt::skip]
const RAISED_ELSEWHERE: [(&str, &str, &str); 7] = [
    ("compiler_bug", "../shaderc-rs-core/src/embed/project.rs", "panicked on"),
    ("foreign_recipe", "cargo/tests/all/reload.rs", "foreign_recipe"),
    ("changed_interface", "cargo/tests/all/reload.rs", "changed_interface"),
    ("unmapped_register", "tests/drop_in/dxc.rs", "places `a`"),
    ("incompatible_entry_points", "tests/drop_in/dxc_modules.rs", "cannot share a module"),
    ("too_many_instances", "tests/limits/endless.rs", "too much work"),
    ("too_much_code", "tests/limits/module.rs", "more instructions than SPIR-V allows"),
];

fn folder() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

static REPORT: LazyLock<Report> =
    LazyLock::new(|| run_all(COMPILER.as_ref(), &[folder().join("cases")]));

#[test]
fn every_case_does_what_it_says() {
    assert!(REPORT.is_success(), "{}", *REPORT);
}

#[test]
fn every_code_has_a_case() {
    let mut raised = REPORT.codes().clone();
    raised.extend(scenes::raise_all());
    for (code, file, sign) in RAISED_ELSEWHERE {
        let test = std::fs::read_to_string(folder().join(file)).unwrap();
        assert!(test.contains(sign), "{file} no longer expects `{code}`");
        raised.insert(code.to_owned());
    }
    let mut missing = shaderc_rs_core::cli::codes();
    missing.retain(|code| !raised.contains(code));
    assert!(missing.is_empty(), "no case raises {missing:#?}");
}

#[test]
fn no_two_codes_share_a_name() {
    let mut names = shaderc_rs_core::cli::codes();
    names.sort();
    let repeated = Vec::from_iter(names.windows(2).filter(|two| two[0] == two[1]));
    assert!(repeated.is_empty(), "{repeated:?}");
}
