//! The build's own errors and lints, with the build's own settings.

use serde_json::json;

use super::*;

const NONE: [&str; 0] = [];

#[test]
fn what_builds_has_no_errors() {
    let files = [
        HEADER,
        FRAGMENT,
        MARBLE,
        "../../examples/noise/shaders/noise.hlsli",
    ];
    let mut client = client(&files);
    for file in files {
        assert_eq!(titles(&client.diagnostics(file)), NONE, "{file}");
    }
}

#[test]
fn every_variant_is_checked() {
    let mut client = client(&[FRAGMENT]);
    client.replace(FRAGMENT, "*= mist", "*= mast");
    let found = client.diagnostics(FRAGMENT);
    assert_eq!(found.len(), 1);
    assert_eq!(
        (range(&found[0]["range"]), &found[0]["severity"]),
        ("14:11-15".into(), &json!(1))
    );
    client.replace(FRAGMENT, "mast", "mist");
    assert_eq!(titles(&client.diagnostics(FRAGMENT)), NONE);
}

#[test]
fn an_unsaved_header_counts_until_it_is_closed() {
    let mut client = client(&[FRAGMENT, HEADER]);
    client.diagnostics(FRAGMENT);
    client.replace(HEADER, "float height", "float altitude");
    let found = client.diagnostics_when(FRAGMENT, |it| !list(&it["diagnostics"]).is_empty());
    assert!(titles(&found)[0].contains("`height`"), "{found:?}");
    client.close(HEADER);
    client.diagnostics_when(FRAGMENT, |it| list(&it["diagnostics"]).is_empty());
}

#[test]
fn an_error_in_a_header_shows_there_and_at_its_include() {
    let mut client = client(&[FRAGMENT, HEADER]);
    client.replace(HEADER, "/ REACH", "/ RICH");
    assert!(titles(&client.diagnostics(HEADER))[0].starts_with("15:60-64"));
    let found = client.diagnostics_when(FRAGMENT, |it| !list(&it["diagnostics"]).is_empty());
    assert!(
        titles(&found)[0].starts_with("1:9-21 in this header"),
        "{found:?}"
    );
}

#[test]
fn a_header_that_was_never_saved_is_found() {
    let mut client = client(&[FRAGMENT]);
    client.replace(FRAGMENT, "layout", "#include \"new.glsl\"\nlayout");
    assert!(titles(&client.diagnostics(FRAGMENT))[0].contains("new.glsl"));
    let hover = client.ask("textDocument/hover", client.at(FRAGMENT, "= vec4(s|um"));
    assert!(hover.to_string().contains("vec3 sum"), "{hover}");
    client.open_with("shaders/new.glsl", "const int MORE = LIGHTS + 1;");
    client.diagnostics_when(FRAGMENT, |it| list(&it["diagnostics"]).is_empty());
    client.replace("shaders/new.glsl", "1", "2");
    assert_eq!(titles(&client.diagnostics("shaders/new.glsl")), NONE);
}

#[test]
fn a_lint_has_its_fix_in_the_right_place_after_tabs_emoji_and_crlf() {
    let mut client = client(&[]);
    let text = "\u{feff}#version 450\r\n#line 70\r\nlayout(location = 0) out float x;\r\n\
                void main() {\r\n\t/* 🌞é */ x = 1 / 2;\r\n}\r\n";
    client.open_with("loose.frag", text);
    client.replace("loose.frag", "/ 2", "/ 3");
    let found = client.diagnostics("loose.frag");
    assert!(
        titles(&found)[0].starts_with("4:15-20 `1 / 3` divides integers"),
        "{found:?}"
    );
    assert_eq!(
        (&found[0]["code"], &found[0]["severity"]),
        (&json!("integer_division"), &json!(2))
    );

    let mut params = client.document("loose.frag");
    params["range"] = found[0]["range"].clone();
    params["context"] = json!({ "diagnostics": found });
    let actions = client.ask("textDocument/codeAction", params);
    let edit = &actions[0]["edit"]["changes"][client.uri("loose.frag")][0];
    assert_eq!(
        (range(&edit["range"]), &edit["newText"]),
        ("4:15-16".into(), &json!("1.0"))
    );
}

#[test]
fn a_loose_header_is_seen_as_its_includer_sees_it() {
    let shader = "#version 450\n#define SIZE 4\n#include \"lib/tile.h\"\nvoid main() {}";
    let files = [
        ("a.comp", shader),
        ("lib/tile.h", "shared float tile[SIZE];"),
        ("alone.hlsli", "struct S { float a() { return b; } };"),
    ];
    let folder = Folder::with("loose", &files);
    let mut client = folder.client();
    client.open("lib/tile.h");
    assert_eq!(titles(&client.diagnostics("lib/tile.h")), NONE);
    client.open("alone.hlsli");
    let found = titles(&client.diagnostics("alone.hlsli"));
    assert!(
        found.len() == 1 && found[0].starts_with("0:30-31"),
        "{found:?}"
    );
}

#[test]
fn changed_settings_are_noticed() {
    let manifest = "[package]\nname = \"a\"\nedition = \"2024\"\n";
    let files = [
        ("Cargo.toml", manifest),
        (
            "src/lib.rs",
            r#"fn unfinished() { let = include_shader!("a.hlsl", stage = "comp", entry = "go") }"#,
        ),
        ("a.hlsl", "[numthreads(X, Y, 1)] void go() {}"),
    ];
    let folder = Folder::with("settings", &files);
    let mut client = folder.client();
    client.open("a.hlsl");
    assert!(titles(&client.diagnostics("a.hlsl"))[0].contains("`X`"));
    let settings = "[package.metadata.shaders]\ndefine = { X = \"1\" }";
    folder.write("Cargo.toml", &[manifest, settings].concat());
    client.diagnostics_when("a.hlsl", |it| {
        titles(list(&it["diagnostics"]))[0].contains("`Y`")
    });
    folder.write(
        "src/lib.rs",
        &files[1].1.replace("entry", "define(Y = 2), entry"),
    );
    client.diagnostics_when("a.hlsl", |it| list(&it["diagnostics"]).is_empty());
}

#[test]
fn a_header_is_noticed_when_another_program_writes_it() {
    let shader = "#version 450\n#include \"made.h\"\nvoid main() { int a = A; }";
    let folder = Folder::with("made", &[("a.comp", shader)]);
    let mut client = folder.client();
    client.open("a.comp");
    assert!(titles(&client.diagnostics("a.comp"))[0].contains("made.h"));
    folder.write("made.h", "");
    client.diagnostics_when("a.comp", |it| {
        titles(list(&it["diagnostics"]))[0].contains("`A`")
    });
    folder.write("made.h", "const int A = 1;");
    client.diagnostics_when("a.comp", |it| list(&it["diagnostics"]).is_empty());
}

#[test]
fn a_header_that_nothing_includes_has_its_lints() {
    let mut client = client(&[]);
    client.open_with("alone.glsl", "float f() { float a; return a; }");
    assert_eq!(
        client.diagnostics("alone.glsl")[0]["code"],
        "read_before_written"
    );
}
