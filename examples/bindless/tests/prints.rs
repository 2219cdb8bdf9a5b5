//! It runs on a device with just the features that the module names.

use std::process::Command;

#[test]
fn it_lights_the_floor_and_the_layers_are_silent() {
    let printed =
        shader_tests::picture::run_validated(&mut Command::new(env!("CARGO_BIN_EXE_bindless")));
    assert_eq!(printed, include_str!("floor.txt"));
}
