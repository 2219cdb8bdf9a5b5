//! The readers of SPIR-V: modules, and assembly text.

#![no_main]

use libfuzzer_sys::fuzz_target;
use shaderc_rs_core::{Options, text};

fuzz_target!(|bytes: &[u8]| {
    let assembled = |_| text::assemble("input", &String::from_utf8_lossy(bytes), &Options::new());
    if let Ok(words) = text::words(bytes).or_else(assembled) {
        let _ = text::listing(&words);
        let _ = text::disassemble(&words);
    }
});
