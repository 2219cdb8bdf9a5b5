//! The README's picture.

#[test]
fn it_draws_the_knots_and_the_layers_are_silent() {
    shader_tests::picture::check(
        env!("CARGO_BIN_EXE_knots"),
        env!("CARGO_TARGET_TMPDIR"),
        "knots.png",
    );
}
