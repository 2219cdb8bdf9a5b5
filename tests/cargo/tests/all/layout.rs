//! A shader reads from a generated struct what Rust put there. See `build/random_blocks.rs`.

use shader_tests::device::{Device, Dispatch, Resource};
use shader_tests::tools::{validate, words};

include!(concat!(env!("OUT_DIR"), "/random.rs"));

struct Case {
    name: &'static str,
    words: &'static [u32],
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
        let valid = validate(
            case.words,
            &["--target-env", "vulkan1.2", "--scalar-block-layout"],
        );
        valid.unwrap_or_else(|error| panic!("{name}: {error}"));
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
