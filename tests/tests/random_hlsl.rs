//! Random HLSL programs give the results that DXC's modules gave. docs/random.md tells how to
//! record those anew, and how to run more.

use std::path::Path;

use random_programs::sweep::{Outcome, Sweep};

#[test]
fn random_programs_give_their_known_results() {
    let known = Path::new(env!("CARGO_MANIFEST_DIR")).join("random/known.txt");
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("random_hlsl");
    let compiler = Path::new(env!("CARGO_BIN_EXE_compiler"));
    let (mut ran, mut differences) = (0, Vec::new());
    Sweep::new(compiler, None, &known, &folder).run(0..160, |comparison| {
        ran += usize::from(matches!(comparison.expected, Outcome::Ran(_)));
        differences.extend((!comparison.agrees()).then(|| comparison.to_string()));
    });
    assert!(differences.is_empty(), "{}", differences.join("\n"));
    assert!(ran > 120, "most programs compile, but only {ran} do");
}
