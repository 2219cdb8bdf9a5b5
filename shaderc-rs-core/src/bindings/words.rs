//! Writes what every stage has: its words, its entry point and its stage.

use std::fmt::Write;

use super::variants::Key;
use crate::hash::Map;
use crate::shader::Shader;

/// Writes an expression of type `[u32; N]`.
pub type WordWriter = fn(&[u32]) -> String;

/// The form that needs no `unsafe`.
pub fn word_literals(words: &[u32]) -> String {
    // As `{words:?}` writes them, which takes twice as long. The text grows from its end.
    const LONGEST: usize = ", 4294967295".len();
    let mut text = vec![b' '; words.len() * LONGEST + "[]".len()];
    let (bytes, mut rest) = (text.as_mut_slice(), words);
    let mut at = bytes.len() - 1;
    bytes[at] = b']';
    while let [earlier @ .., last] = rest {
        let mut word = *last;
        loop {
            at -= 1;
            bytes[at] = b'0' | (word % 10) as u8;
            word /= 10;
            if word == 0 {
                break;
            }
        }
        if let [_, ..] = earlier {
            at -= 2;
            bytes[at] = b',';
        }
        rest = earlier;
    }
    bytes[at - 1] = b'[';
    String::from_utf8(text.split_off(at - 1)).expect("it is ASCII")
}

/// Equal variants are stored once.
pub(super) fn write(variants: &[&Shader], key: Option<&Key>, writer: WordWriter) -> String {
    let (mut statics, mut uses) = (String::new(), Vec::new());
    let mut stored = Map::<&[u32], usize>::default();
    for words in variants.iter().map(|shader| shader.words()) {
        let next = stored.len();
        let number = if key.is_some() {
            *stored.entry(words).or_insert(next)
        } else {
            next
        };
        if number == next {
            let _ = writeln!(
                statics,
                "static WORDS_{number}: [u32; {}] = {};",
                words.len(),
                writer(words)
            );
        }
        uses.push(format!("&WORDS_{number}"));
    }
    let (entry, stage) = (variants[0].entry(), variants[0].stage());
    // Editions before 2021 have no `c"..."`.
    let entry_c = format!("{entry}\0");
    let which = if key.is_some() {
        " of the first variant"
    } else {
        ""
    };
    let picker = key.map(|key| {
        key.function(
            "The SPIR-V module of a variant",
            "spirv",
            "&'static [u32]",
            &uses,
        )
    });
    format!(
        "/// The SPIR-V module{which}.
        pub const SPIRV: &[u32] = &WORDS_0;
        /// The name of the entry point.
        pub const ENTRY: &str = {entry:?};
        /// The name of the entry point, for Vulkan.
        pub const ENTRY_C: &::core::ffi::CStr = match ::core::ffi::CStr::from_bytes_with_nul({entry_c:?}.as_bytes()) {{
            Ok(name) => name,
            Err(_) => ::core::unreachable!(),
        }};
        /// The {} stage, as a `VkShaderStageFlagBits`.
        pub const STAGE: u32 = {:#x};
        {}{statics}",
        stage.prose(),
        stage.vulkan_bit(),
        picker.unwrap_or_default()
    )
}

#[cfg(test)]
mod tests {
    #[test]
    fn words_are_written_as_the_library_would() {
        for words in [&[][..], &[0], &[u32::MAX; 3], &[9, 10, 0, 1_000_000_007]] {
            assert_eq!(super::word_literals(words), format!("{words:?}"));
        }
    }
}
