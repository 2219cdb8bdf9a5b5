//! Files as editors and other systems save them give the words of the clean files.

use std::fs;
use std::path::{Path, PathBuf};

use shaderc_rs_core::{Error, Options, Shader, compile_file};

const HEADER: &str = "#pragma once\n// Größe\n#define SCALED(x) \\\n    ((x) * 3u)\n";
/// Each with its extension.
const SHADERS: [(&str, &str); 2] = [
    (
        "comp",
        "#version 450\n#include \"lib/scale.h\"\nlayout(binding = 0) buffer B { uint a; };\n/* é */ void main() { a = SCALED(a); }\n",
    ),
    (
        "comp.hlsl",
        "#include \"lib/scale.h\"\nRWBuffer<uint> a; // é\n[numthreads(1, 1, 1)] void main() { a[0] = SCALED(a[0]); }\n",
    ),
];

type Encoding = fn(&str) -> Vec<u8>;

fn plain(text: &str) -> Vec<u8> {
    text.into()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    text.encode_utf16().flat_map(bytes).collect()
}

/// An empty folder.
fn folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"))
        .join("saved")
        .join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(folder.join("lib")).unwrap();
    folder
}

fn save_and_compile(path: &Path, text: &str, encode: Encoding) -> Result<Shader, Error> {
    fs::write(path.with_file_name("lib").join("scale.h"), encode(HEADER)).unwrap();
    fs::write(path, encode(text)).unwrap();
    compile_file(path, &Options::new())
}

/// `place` turns a clean folder and an extension into the path to save the shader at.
#[track_caller]
fn is_alike(name: &str, place: fn(&Path, &str) -> PathBuf, encode: Encoding) {
    for (extension, text) in SHADERS {
        let clean = save_and_compile(&usual(&folder(name), extension), text, plain).unwrap();
        let other = save_and_compile(&place(&folder(name), extension), text, encode);
        let other = other.unwrap_or_else(|error| panic!("{name}: {error}"));
        assert_eq!(
            (other.words(), other.warnings()),
            (clean.words(), &[][..]),
            "{name}"
        );
    }
}

fn usual(folder: &Path, extension: &str) -> PathBuf {
    folder.join(format!("shader.{extension}"))
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    let encodings: [(&str, Encoding); 9] = [
        ("byte-order mark", |text| format!("\u{feff}{text}").into()),
        ("UTF-16 LE", |text| utf16(text, u16::to_le_bytes)),
        ("UTF-16 BE", |text| utf16(text, u16::to_be_bytes)),
        ("Latin-1", |text| text.chars().map(|c| c as u8).collect()),
        ("CRLF", |text| text.replace('\n', "\r\n").into()),
        ("CR", |text| text.replace('\n', "\r").into()),
        ("no last line break", |text| text.trim_end().into()),
        ("tabs", |text| text.replace(' ', "\t").into()),
        ("backslashes", |text| {
            text.replace("lib/", ".\\lib\\").into()
        }),
    ];
    for (name, encode) in encodings {
        is_alike(name, usual, encode);
    }
}

#[test]
fn paths_change_nothing() {
    is_alike(
        "Büro 光",
        |folder, extension| folder.join(format!("mon été.{extension}")),
        plain,
    );
    is_alike(
        "upper case",
        |folder, extension| usual(folder, &extension.to_uppercase()),
        plain,
    );
}

#[cfg(unix)]
#[test]
fn a_folder_may_be_a_link() {
    let through_link = |folder: &Path, extension: &str| {
        std::os::unix::fs::symlink(folder, folder.join("link")).unwrap();
        usual(&folder.join("link"), extension)
    };
    is_alike("linked", through_link, plain);
}

#[cfg(target_os = "linux")]
#[test]
fn an_include_in_other_letter_case_says_so() {
    let (extension, text) = SHADERS[0];
    let text = text.replace("lib/scale.h", "Lib/Scale.H");
    let error = save_and_compile(&usual(&folder("case"), extension), &text, plain).unwrap_err();
    let report = error.to_string();
    assert!(
        report.contains("lib/scale.h` differs only in letter case"),
        "{report}"
    );
}

#[test]
fn a_shift_jis_comment_that_ends_in_a_backslash_gets_a_warning() {
    let (extension, text) = SHADERS[0];
    // The two bytes of 表.
    let encode = |text: &str| [text.as_bytes(), b"// \x95\x5c\nint lost;\n"].concat();
    let shader = save_and_compile(&usual(&folder("Shift-JIS"), extension), text, encode).unwrap();
    let found: Vec<_> = shader
        .warnings()
        .iter()
        .map(|warning| (warning.line(), warning.title()))
        .collect();
    assert_eq!(found, [(Some(5), "this comment swallows the next line"); 2]);
}

#[test]
fn utf16_without_a_mark_is_refused_by_name() {
    let (extension, text) = SHADERS[0];
    let encode = |text: &str| utf16(text, u16::to_le_bytes).split_off(2);
    let error = save_and_compile(&usual(&folder("unmarked"), extension), text, encode).unwrap_err();
    let [message] = error.messages() else {
        panic!("{error}")
    };
    assert!(message.to_string().contains("byte-order mark"), "{message}");
}
