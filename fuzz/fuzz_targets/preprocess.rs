//! The preprocessor of both languages. What follows a form feed is the text of every header.

#![no_main]

use libfuzzer_sys::fuzz_target;
use shaderc_rs_core::shaderc::{CompileOptions, Compiler, ResolvedInclude, SourceLanguage};

fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let (main, header) = text.split_once('\x0c').unwrap_or((&text, ""));
    for language in [SourceLanguage::GLSL, SourceLanguage::HLSL] {
        let mut options = CompileOptions::new().unwrap();
        options.set_source_language(language);
        options.set_include_callback(|name, _, _, _| {
            Ok(ResolvedInclude {
                resolved_name: format!("include/{name}"),
                content: header.to_owned(),
            })
        });
        let _ = Compiler::new()
            .unwrap()
            .preprocess(main, "input", "main", Some(&options));
    }
});
