//! A shader reads from a generated struct what Rust put there. See `build/random_blocks.rs`.

use shader_tests::device::{Device, Dispatch, Resource};
use shader_tests::tools::{validate, words};

include!(concat!(env!("OUT_DIR"), "/random.rs"));

struct Case {
    name: &'static str,
    words: &'static [u32],
    features: &'static [&'static str],
    layout: &'static str,
    is_uniform: bool,
    bytes: Vec<u8>,
    expected: &'static [u32],
}

#[allow(clippy::all, reason = "the values are written alike for all types")]
fn cases() -> Vec<Case> {
    include!(concat!(env!("OUT_DIR"), "/random_cases.rs"))
}

#[test]
fn every_field_of_a_random_block_is_read_back() {
    for mut case in cases() {
        let name = format!("{}/{}", env!("OUT_DIR"), case.name);
        // Devices check bounds in whole words.
        case.bytes
            .resize(case.bytes.len().next_multiple_of(16), 0xff);
        let block = match case.is_uniform {
            true => Resource::uniform(1, &case.bytes),
            false => Resource::storage(1, &case.bytes),
        };
        let mut dispatch = Dispatch {
            resources: vec![
                Resource::storage(0, &vec![0; 4 * case.expected.len()]),
                block,
            ],
            ..Dispatch::default()
        };
        Device::shared().run(case.words, &mut dispatch).unwrap();
        assert_eq!(words(&dispatch.resources[0].bytes), case.expected, "{name}");
    }
}

#[test]
fn a_random_block_needs_the_layout_features_that_are_listed() {
    // Direct3D puts members in the padding that ends a matrix, which spirv-val takes for an
    // overlap.
    let cases = cases()
        .into_iter()
        .filter(|case| !(case.layout == "dx" && case.is_uniform));
    for Case {
        name,
        words,
        features,
        layout,
        ..
    } in cases
    {
        let flags = [
            (
                "uniformBufferStandardLayout",
                "--uniform-buffer-standard-layout",
            ),
            ("scalarBlockLayout", "--scalar-block-layout"),
        ];
        let needed = flags.iter().filter(|flag| features.contains(&flag.0));
        let flags: Vec<_> = ["--target-env", "vulkan1.2"]
            .into_iter()
            .chain(needed.map(|flag| flag.1))
            .collect();
        validate(words, &flags).unwrap_or_else(|error| panic!("{name}: {error}"));
        let is_standard = matches!(layout, "gl" | "relaxed");
        assert!(!is_standard || flags.len() == 2, "{name}: {features:?}");
    }
}
