//! Registers that meet at one binding stop a compilation, unless a shift or the user says otherwise.

use shaderc_rs_core::{Options, RegisterKind, Warnings, compile};

const SOURCE: &str = "
    StructuredBuffer<uint> source : register(t0);
    RWStructuredBuffer<uint> target : register(u0);
    [numthreads(1, 1, 1)] void main() { target[0] = source[0]; }";

#[test]
fn a_clash_is_an_error_by_default() {
    let error = compile("a.comp.hlsl", SOURCE, &Options::new()).unwrap_err();
    let codes: Vec<_> = error.messages().iter().map(|it| it.code()).collect();
    assert_eq!(codes, ["register_clash"]);
}

#[test]
fn a_shift_or_the_lint_settles_it() {
    let shifted = Options::new().shift(RegisterKind::U, None, 1);
    let allowed = Options::new().lint("register_clash", Warnings::Allow);
    for (options, expected) in [(shifted, [0, 1]), (allowed, [0, 0])] {
        let descriptors = compile("a.comp.hlsl", SOURCE, &options)
            .unwrap()
            .interface()
            .descriptors;
        let bindings: Vec<_> = descriptors.iter().map(|it| it.binding).collect();
        assert_eq!(bindings, expected);
    }
}
