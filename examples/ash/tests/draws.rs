//! The README's picture.

#[test]
fn it_draws_the_planet_and_the_layers_are_silent() {
    shader_tests::picture::check(
        env!("CARGO_BIN_EXE_planet"),
        env!("CARGO_TARGET_TMPDIR"),
        "planet.png",
    );
}
