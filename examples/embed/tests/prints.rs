//! The README's first command.

use std::process::Command;

#[test]
fn it_prints_every_stage_of_both_languages() {
    let output = Command::new(env!("CARGO_BIN_EXE_embed")).output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    assert_eq!(printed.lines().count(), 12);
    assert!(
        printed.contains("GLSL  tessellation control     main"),
        "{printed}"
    );
    assert!(
        printed.contains("HLSL  geometry                 grow"),
        "{printed}"
    );
}
