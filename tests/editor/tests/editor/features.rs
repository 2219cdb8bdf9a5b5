//! Each request, in both languages, in whole and in unfinished text.

use serde_json::json;

use super::*;

fn hover(client: &mut Client, file: &str, marked: &str) -> String {
    let answer = client.ask("textDocument/hover", client.at(file, marked));
    let text = answer["contents"]["value"].as_str().unwrap_or_default();
    let lines = text
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with("```"));
    lines.collect::<Vec<_>>().join(" | ")
}

fn locations(answer: &Value) -> Vec<String> {
    let place = |it: &Value| location(it["uri"].as_str().unwrap(), &it["range"]);
    list(answer).iter().map(place).collect()
}

/// What `method` answers at the end of `line`, typed on a line of its own before `before`.
fn after_typing(client: &mut Client, file: &str, before: &str, line: &str, method: &str) -> Value {
    let typed = format!("{line}\n{before}");
    client.replace(file, before, &typed);
    let answer = client.ask(method, client.at(file, &format!("{line}|\n{before}")));
    client.replace(file, &typed, before);
    answer
}

/// Each row is a line, what it must offer, and what it must not.
fn check_completions(file: &str, before: &str, rows: &[(&str, &str, &str)]) {
    let mut client = client(&[file]);
    for (line, wanted, unwanted) in rows {
        let answer = after_typing(&mut client, file, before, line, "textDocument/completion");
        let labels: Vec<_> = list(&answer)
            .iter()
            .map(|it| it["label"].as_str().unwrap())
            .collect();
        for label in wanted.split_whitespace() {
            assert!(
                labels.contains(&label),
                "`{line}` lacks {label}: {labels:?}"
            );
        }
        for label in unwanted.split_whitespace() {
            assert!(!labels.contains(&label), "`{line}` offers {label}");
        }
    }
}

#[test]
fn completion_in_glsl() {
    let rows = [
        (
            "sum = ",
            "light i sum position falloff scene REACH STEPS smoothstep gl_FragCoord mat3 return",
            "height mist gl_Position EmitVertex subgroupAdd",
        ),
        ("sum = light.", "color height", "sum x"),
        ("float a = max(scene.lights[i + 1].he", "height", "view"),
        ("if (scene.", "view lights", "color"),
        ("(position * 2.0).", "x xy xyz rgb", "w"),
        ("position.zy", "zyx", "zyw"),
        ("scene.lights.", "length", "color"),
        ("// sum.", "", "x sum"),
        ("sum = 1.", "", "x sum"),
        ("#include \"", "light.glsl lit.vert built", "lit.frag"),
        ("#include \"built/", "marble.hlsl", "light.glsl"),
    ];
    check_completions(FRAGMENT, "        sum +=", &rows);
}

#[test]
fn completion_in_hlsl() {
    let rows = [
        (
            "noise = ",
            "own pixel GAIN random_at veins CELLS saturate float3x3",
            "origin shade bits",
        ),
        ("own.", "origin tint place", "noise"),
        ("float2 at = settings.", "origin tint", "noise"),
        ("marble.", "GetDimensions Load", "Sample Append"),
        ("marble[pixel].", "xyzw a", "s"),
        ("noise = veins::", "shade Style", "own"),
        ("#include <", "noise-shaders table.hlsli", ""),
        ("#include <noise-shaders/", "noise.hlsli", ""),
    ];
    check_completions(MARBLE, "    marble[pixel] =", &rows);
    let rows = [
        ("float4 paint(float4 at : ", "SV_Position TEXCOORD", "GAIN"),
        ("static float2 far = settings.", "origin", "GAIN"),
    ];
    check_completions(MARBLE, "[numthreads", &rows);
}

#[test]
fn hover_tells_types_comments_values_and_layout() {
    let mut client = client(&[FRAGMENT, MARBLE]);
    let rows = [
        (
            FRAGMENT,
            "= fall|off",
            "float falloff(float distance) | From 1 at the light to 0 at its reach.",
        ),
        (FRAGMENT, "< LIGHTS|", "int LIGHTS = 4"),
        (
            FRAGMENT,
            "light.|height",
            "float height | offset 12, size 4 in `scene` (set 1, binding 3) | In metres.",
        ),
        (
            FRAGMENT,
            "scene.|lights",
            "Light[4] lights | offset 64, size 64, stride 16 in `scene` (set 1, binding 3)",
        ),
        (FRAGMENT, "|scene.", "Scene scene | set 1, binding 3"),
        (FRAGMENT, "position.|y", "float y"),
        (
            FRAGMENT,
            "|FADED",
            "#define FADED(light, d) (light.color * falloff(d))",
        ),
        (FRAGMENT, "|abs", "T abs(T)"),
        (FRAGMENT, "*= |mist", "float mist"),
        (MARBLE, "|CELLS", "#define CELLS 8 | Defined by the build."),
        (MARBLE, "* |GAIN", "float GAIN = 1.5"),
        (
            MARBLE,
            "    |marble[",
            "RWTexture2D<float4> marble | set 0, binding 12",
        ),
        (
            MARBLE,
            "settings.|tint",
            "float4 tint | offset 16, size 16 in `settings` (set 1, binding 0)",
        ),
        (
            MARBLE,
            "veins::|shade",
            "float shade(float noise, Style style)",
        ),
    ];
    for (file, marked, expected) in rows {
        assert_eq!(hover(&mut client, file, marked), expected);
    }
    client.replace(
        MARBLE,
        "    float noise",
        "    float4 broken = max(marble[pixel], \n    float noise",
    );
    assert_eq!(hover(&mut client, MARBLE, "max(|marble"), rows[11].2);
    assert_eq!(hover(&mut client, MARBLE, "shade(|noise, v"), "float noise");
}

#[test]
fn signature_help_follows_the_argument() {
    let mut client = client(&[FRAGMENT, MARBLE]);
    let rows = [
        (
            FRAGMENT,
            "sum.x = falloff(",
            "float falloff(float distance)",
            "float distance",
        ),
        (FRAGMENT, "sum = pow(vec3(1, 2, 3), (", "T pow(T, T)", "T"),
        (
            FRAGMENT,
            "Light(sum, ",
            "Light(vec3 color, float height)",
            "float height",
        ),
        (FRAGMENT, "FADED(a, ", "FADED(light, d)", "d"),
        (
            MARBLE,
            "veins::shade(1, ",
            "float shade(float noise, Style style)",
            "Style style",
        ),
        (
            MARBLE,
            "own.place(",
            "float2 place(uint2 pixel)",
            "uint2 pixel",
        ),
        (
            MARBLE,
            "tiling_noise(own.place(pixel), ",
            "float tiling_noise(float2 uv, uint cells)",
            "uint cells",
        ),
    ];
    for (file, line, label, parameter) in rows {
        let before = if file == MARBLE {
            "    marble[pixel] ="
        } else {
            "    color ="
        };
        let help = after_typing(
            &mut client,
            file,
            before,
            line,
            "textDocument/signatureHelp",
        );
        let index =
            |value: &Value| value.as_u64().unwrap_or_else(|| panic!("{line}: {help}")) as usize;
        let signature = &help["signatures"][index(&help["activeSignature"])];
        assert_eq!(signature["label"], label);
        let offsets = &signature["parameters"][index(&help["activeParameter"])]["label"];
        assert_eq!(&label[index(&offsets[0])..index(&offsets[1])], parameter);
    }
}

#[test]
fn definition_leads_through_macros_includes_and_libraries() {
    let mut client = client(&[FRAGMENT, HEADER, MARBLE]);
    let rows = [
        (FRAGMENT, "light.|height", "light.glsl 9:10-16"),
        (FRAGMENT, "FADED(|light", "lit.frag 9:14-19"),
        (FRAGMENT, "|FADED", "light.glsl 2:8-13"),
        (FRAGMENT, "\"li|ght.glsl", "light.glsl 0:0-0"),
        (HEADER, "* |falloff(d)", "light.glsl 15:6-13"),
        (MARBLE, "|tiling_noise", "noise.hlsli 10:6-18"),
        (MARBLE, "* |GAIN", "table.hlsli 0:19-23"),
        (MARBLE, "return |shade", "marble.hlsl 12:10-15"),
        (MARBLE, "own.|place", "marble.hlsl 7:11-16"),
    ];
    for (file, marked, expected) in rows {
        let answer = client.ask("textDocument/definition", client.at(file, marked));
        assert_eq!(locations(&answer), [expected], "{marked}");
    }
}

#[test]
fn references_and_rename_reach_closed_files_macros_and_variants() {
    let mut client = client(&[HEADER]);
    let uses = [
        "light.glsl 2:39-46",
        "lit.frag 13:17-24",
        "lit.vert 6:20-27",
    ];
    let mut params = client.at(HEADER, "float |falloff");
    params["context"] = json!({ "includeDeclaration": false });
    assert_eq!(
        locations(&client.ask("textDocument/references", params.clone())),
        uses
    );
    let here = client.ask("textDocument/documentHighlight", params.clone());
    assert_eq!(list(&here).len(), 2);

    params["newName"] = json!("fade");
    let answer = client.ask("textDocument/rename", params);
    let changes = answer["changes"].as_object().unwrap().iter();
    let mut edits: Vec<_> = changes
        .flat_map(|(uri, all)| list(all).iter().map(|it| location(uri, &it["range"])))
        .collect();
    edits.sort();
    assert_eq!(edits, [&["light.glsl 15:6-13"], &uses[..]].concat());
}

#[test]
fn references_reach_into_a_template_that_nothing_uses() {
    let (mut client, file) = (client(&[]), "shaders/unused.comp.hlsl");
    let text = "struct Lamp { float watts; };\n\
        template<class T> T power(T count, Lamp lamp) { return count * lamp.watts; }\n\
        [numthreads(1, 1, 1)] void main() {}";
    client.open_with(file, text);
    let mut params = client.at(file, "float |watts");
    params["context"] = json!({ "includeDeclaration": false });
    let found = locations(&client.ask("textDocument/references", params));
    assert_eq!(found, ["unused.comp.hlsl 1:68-73"]);
}

#[test]
fn a_rename_that_would_break_the_shader_is_refused() {
    let mut client = client(&[FRAGMENT, HEADER]);
    let rows = [
        (FRAGMENT, "vec3 |sum", "light", "means something else"),
        (FRAGMENT, "vec3 |sum", "vec3", "cannot be a name"),
        (FRAGMENT, "vec3 |sum", "a b", "cannot be a name"),
        (FRAGMENT, "|abs", "magnitude", "declares no such name"),
        (HEADER, "|STEPS", "ROUNDS", "the build's options"),
    ];
    for (file, marked, name, expected) in rows {
        let mut params = client.at(file, marked);
        params["newName"] = json!(name);
        let refusal = client.try_ask("textDocument/rename", params).unwrap_err();
        assert!(refusal.message.contains(expected), "{}", refusal.message);
    }
}

#[test]
fn symbols_nest() {
    fn names(symbols: &Value) -> String {
        let name = |it: &Value| match names(&it["children"]) {
            inner if inner.is_empty() => it["name"].as_str().unwrap().to_owned(),
            inner => format!("{}({inner})", it["name"].as_str().unwrap()),
        };
        list(symbols).iter().map(name).collect::<Vec<_>>().join(" ")
    }
    let mut client = client(&[HEADER, MARBLE]);
    let mut outline =
        |file| names(&client.ask("textDocument/documentSymbol", client.document(file)));
    assert_eq!(
        outline(HEADER),
        "REACH FADED LIGHTS Light(color height) Scene(view lights) scene falloff"
    );
    assert_eq!(
        outline(MARBLE),
        "Settings(origin tint place) veins(Style(Thin Wide) shade shade) settings marble run"
    );

    let folder = Folder::with(
        "symbols",
        &[("a.comp", "#version 450\nvoid blur() {}\nvoid main() {}")],
    );
    let found = folder
        .client()
        .ask("workspace/symbol", json!({ "query": "Blr" }));
    assert_eq!(names(&found), "blur");
}

#[test]
fn tokens_tell_names_apart_and_dim_what_is_inactive() {
    let mut client = client(&[FRAGMENT]);
    let answer = client.ask(
        "textDocument/semanticTokens/full",
        client.document(FRAGMENT),
    );
    let numbers: Vec<_> = list(&answer["data"])
        .iter()
        .map(|it| it.as_u64().unwrap() as usize)
        .collect();
    let lines: Vec<_> = client.text(FRAGMENT).lines().collect();
    let (mut line, mut column, mut tokens) = (0, 0, Vec::new());
    for token in numbers.chunks(5) {
        (line, column) = (
            line + token[0],
            token[1] + if token[0] == 0 { column } else { 0 },
        );
        let kind = client.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"][token[3]]
            .as_str();
        tokens.push(format!(
            "{} {}",
            lines[line][column..][..token[2]].trim(),
            kind.unwrap()
        ));
    }
    for expected in [
        "Light struct",
        "height property",
        "FADED macro",
        "abs function",
        "vec3 type",
        "sum *= mist; comment",
    ] {
        assert!(
            tokens.contains(&expected.to_owned()),
            "{expected}: {tokens:?}"
        );
    }
}
