//! GLSL through to words.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use shaderc_rs_core::Language;

fuzz_target!(|bytes: &[u8]| shader_fuzz::compile(Language::Glsl, &String::from_utf8_lossy(bytes)));

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    shader_fuzz::mutate(data, size, most, seed)
});
