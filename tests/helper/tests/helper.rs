//! The build helper, run in this process.

use shader_build::{Build, Options};
use shader_tests_helper::{Folder, assert_has, compute};

fn build(folder: &Folder) -> Build {
    let mut build = Build::new();
    build
        .standalone(&folder.0, folder.0.join("out"))
        .dir("shaders");
    build
}

fn compiled(build: &Build) -> String {
    build.try_compile().unwrap().compiled.join(" ")
}

/// What a shader from [`compute`] stores.
fn stored(folder: &Folder, path: &str) -> u32 {
    const OP_CONSTANT: u32 = 4 << 16 | 43;
    const OP_STORE: u32 = 3 << 16 | 62;
    let bytes = folder.read(&format!("out/shaders/{path}.spv"));
    let words = Vec::from_iter(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes));
    let store = words.windows(3).find(|it| it[0] == OP_STORE).unwrap();
    let is_stored = |it: &&[u32]| it[0] == OP_CONSTANT && it[2] == store[2];
    words.windows(4).find(is_stored).unwrap()[3]
}

#[test]
fn an_edit_recompiles_just_the_shaders_that_read_the_file() {
    let folder = Folder::new("edit");
    folder
        .write("lib/n.glsl", "#define N 1")
        .write("shaders/a.comp", compute("#include \"n.glsl\"", "N"))
        .write("shaders/b.comp", compute("", "2"));
    let mut build = build(&folder);
    build.include("lib");
    assert_eq!(compiled(&build), "a.comp b.comp");
    assert_eq!(compiled(&build), "");
    folder.write("shaders/b.comp", compute("", "2"));
    assert_eq!(compiled(&build), "", "the text is the same");
    folder.write("lib/n.glsl", "#define N 3");
    assert_eq!(compiled(&build), "a.comp");
    assert_eq!(stored(&folder, "a.comp"), 3);
    folder.write("shaders/n.glsl", "#define N 4");
    assert_eq!(compiled(&build), "a.comp", "a nearer header wins");
    assert_eq!(stored(&folder, "a.comp"), 4);
    build.file_with("./shaders/b.comp", Options::new().strip(true));
    assert_eq!(compiled(&build), "b.comp");
}

#[test]
fn outputs_follow_added_renamed_and_deleted_files() {
    let folder = Folder::new("files");
    folder
        .write("shaders/deep/a.comp", compute("", "1"))
        .write("out/shaders/theirs.txt", "");
    let build = build(&folder);
    assert_eq!(compiled(&build), "deep/a.comp");
    folder.rename("shaders/deep/a.comp", "shaders/b.comp");
    assert_eq!(compiled(&build), "b.comp");
    let outputs = [
        "out/shaders/b.comp.spv",
        "out/shaders/b.comp.spv.rs",
        "out/shaders/theirs.txt",
    ];
    assert_eq!(folder.list("out/shaders"), outputs);
    folder.remove("out/shaders/b.comp.spv");
    assert_eq!(compiled(&build), "b.comp");
    folder.remove("shaders/b.comp");
    assert_eq!(compiled(&build), "");
    assert_eq!(folder.list("out/shaders"), ["out/shaders/theirs.txt"]);
}

#[test]
fn headers_and_other_files_are_not_compiled() {
    let folder = Folder::new("headers");
    for name in [
        "a.glsl",
        "b.hlsl",
        "c.frag.bak",
        ".d.frag",
        "e.frag.spv",
        "old/f.frag",
    ] {
        folder.write(
            &format!("shaders/{name}"),
            "#error include me from a shader (not alone)",
        );
    }
    folder.write(
        "shaders/g.hlsl",
        "[shader(\"compute\")] [numthreads(1, 1, 1)] void main() {}",
    );
    assert_eq!(compiled(build(&folder).skip("shaders/old")), "g.hlsl");
}

#[test]
fn narrower_options_win_and_defines_add_up() {
    let folder = Folder::new("precedence");
    let manifest = "[package.metadata.shaders]\ndefine = { A = 1, B = 1, C = 1, D = 1 }";
    let shader = compute("", "A * 1000 + B * 100 + C * 10 + D");
    folder
        .write("Cargo.toml", manifest)
        .write("shaders/in/a.comp", &shader)
        .write("shaders/b.comp", &shader);
    build(&folder)
        .file_with("shaders/in/a.comp", Options::new().define("D", 4))
        .dir_with("shaders/in/", Options::new().define("C", 3).define("D", 3))
        .define("B", 2)
        .define("C", 2)
        .compile();
    assert_eq!(
        [stored(&folder, "in/a.comp"), stored(&folder, "b.comp")],
        [1234, 1221]
    );
}

#[test]
fn all_errors_come_at_once_and_good_shaders_are_kept() {
    let folder = Folder::new("errors");
    folder
        .write("shaders/bad.glsl", "int x = in_header;")
        .write("shaders/a.comp", compute("#include \"bad.glsl\"", "first"))
        .write("shaders/b.comp", compute("#include \"bad.glsl\"", "second"))
        .write("shaders/c.comp", compute("", "1"));
    let error = build(&folder).try_compile().unwrap_err();
    assert_has(
        &error,
        &[
            "shaders/bad.glsl:1:9",
            "shaders/a.comp:4:19",
            "shaders/b.comp:4:19",
        ],
    );
    assert_eq!(error.messages().len(), 3, "{error}");
    folder.write("shaders/bad.glsl", "const uint first = 1, second = 2;");
    assert_eq!(compiled(&build(&folder)), "a.comp b.comp");
}

#[test]
fn warnings_are_repeated_from_the_cache() {
    let folder = Folder::new("warnings");
    folder.write(
        "shaders/a.frag.hlsl",
        "float2 main(float4 v : V) : SV_Target { return v; }",
    );
    let [first, second] = [(); 2].map(|()| build(&folder).compile());
    assert_has(&first.warnings[0], &["shaders/a.frag.hlsl:1:48"]);
    assert_eq!(
        (second.warnings, second.compiled.len()),
        (first.warnings, 0)
    );
    assert!(build(&folder).warnings("deny").try_compile().is_err());
}

#[test]
fn mistakes_in_the_script_and_the_manifest_are_named() {
    let folder = Folder::new("mistakes");
    let error = |build: &Build| build.try_compile().unwrap_err();
    assert_has(
        error(&build(&folder)),
        &["cannot read the folder", "shaders"],
    );
    folder
        .write("shaders/a-b.comp", compute("", "1"))
        .write("shaders/A_B.comp.glsl", compute("", "1"));
    assert_has(
        error(&build(&folder)),
        &[
            "`shaders/A_B.comp.glsl` and `shaders/a-b.comp`",
            "`a_b_comp`",
        ],
    );
    assert_has(
        error(build(&folder).optimize("speed")),
        &["unknown optimisation `speed`", "`size`"],
    );
    assert_has(
        error(build(&folder).file("shaders/a-c.comp")),
        &["cannot find", "has `a-b.comp`"],
    );
    assert_has(
        error(build(&folder).file("a.spv")),
        &["`a.spv` is compiled already"],
    );
    assert_has(
        error(build(&folder).exclude([("FOG", true)])),
        &["unknown axis of variants `FOG`"],
    );
    folder.write(
        "Cargo.toml",
        "[package.metadata.shaders]\ntraget = 'vulkan1.2'",
    );
    assert_has(
        error(&build(&folder)),
        &["[package.metadata.shaders]", "did you mean `target`"],
    );
}

#[test]
fn a_build_that_stops_half_way_leaves_nothing_trusted() {
    let folder = Folder::new("interrupted");
    folder.write("shaders/a.comp", compute("", "1"));
    let build = build(&folder);
    build.compile();
    // It stops after the new items are written, at the module.
    folder
        .write("shaders/a.comp", compute("", "2"))
        .rename("out/shaders/a.comp.spv", "kept");
    folder.write("out/shaders/a.comp.spv/in-the-way", "");
    assert_has(build.try_compile().unwrap_err(), &["cannot write"]);
    std::fs::remove_dir_all(folder.0.join("out/shaders/a.comp.spv")).unwrap();
    folder
        .write("shaders/a.comp", compute("", "1"))
        .rename("kept", "out/shaders/a.comp.spv");
    assert_eq!(compiled(&build), "a.comp");

    let cache = folder.read("out/shaders.cache");
    folder.write("out/shaders.cache", &cache[..cache.len() / 2]);
    assert_eq!(compiled(&build), "a.comp");
}

#[cfg(unix)]
#[test]
fn linked_folders_are_followed_but_not_in_circles() {
    let folder = Folder::new("links");
    folder
        .write("elsewhere/a.comp", compute("", "1"))
        .write("shaders/b.comp", compute("", "1"));
    std::os::unix::fs::symlink("../elsewhere", folder.0.join("shaders/linked")).unwrap();
    std::os::unix::fs::symlink("../shaders", folder.0.join("elsewhere/back")).unwrap();
    assert_eq!(compiled(&build(&folder)), "b.comp linked/a.comp");
}

/// A build whose outputs lie among its sources.
fn in_place(folder: &Folder) -> Build {
    let mut build = Build::new();
    build.standalone(&folder.0, &folder.0).dir("shaders");
    build
}

#[test]
fn the_users_files_among_the_outputs_are_kept() {
    let folder = Folder::new("kept");
    let theirs = [
        "shaders/old/b.frag.spv",
        "shaders/z.spv",
        "shaders/z.spv.rs",
    ];
    for name in theirs {
        folder.write(name, "theirs");
    }
    folder.write("shaders/deep/a.comp", compute("", "1"));
    assert_eq!(compiled(&in_place(&folder)), "deep/a.comp");
    folder.write("shaders/deep/a.comp", compute("", "2"));
    folder.remove("shaders.cache");
    assert_eq!(compiled(&in_place(&folder)), "deep/a.comp");
    folder.remove("shaders/deep/a.comp");
    assert_eq!(compiled(&in_place(&folder)), "");
    assert_eq!(folder.list("shaders"), theirs);
    assert!(folder.0.join("shaders/deep").is_dir());
}

#[test]
fn a_file_in_the_way_of_an_output_is_an_error() {
    for name in [
        "shaders/a.comp.spv",
        "shaders/a.comp.spv.rs",
        "shaders.rs",
        "shaders.cache",
        "shaders.written",
    ] {
        let folder = Folder::new("in-the-way");
        folder.write("shaders/a.comp", compute("", "1"));
        for is_replaced_output in [false, true] {
            folder.write(name, "theirs");
            let error = in_place(&folder).try_compile().unwrap_err();
            assert_has(
                error,
                &[
                    name.rsplit('/').next().unwrap(),
                    "not written by `shader-build`",
                ],
            );
            assert_eq!(folder.read(name), b"theirs", "{is_replaced_output}");
            folder.remove(name);
            in_place(&folder).try_compile().unwrap();
        }
    }
}

#[test]
fn a_replaced_output_outlives_its_shader_and_a_failed_build() {
    let folder = Folder::new("replaced");
    folder.write("shaders/a.comp", compute("", "1"));
    in_place(&folder).compile();
    folder
        .write("shaders/a.comp.spv", "theirs")
        .write("shaders.rs", "theirs")
        .write("shaders/b.comp", "broken")
        .remove("shaders/a.comp");
    assert_has(in_place(&folder).try_compile().unwrap_err(), &["b.comp"]);
    assert_eq!(
        folder.list("shaders"),
        ["shaders/a.comp.spv", "shaders/b.comp"]
    );
    assert_eq!(folder.read("shaders.rs"), b"theirs");
}

#[test]
fn a_shader_may_change_the_case_of_its_name() {
    let folder = Folder::new("case");
    folder.write("shaders/sky.comp", compute("", "1"));
    build(&folder).compile();
    folder.rename("shaders/sky.comp", "between");
    folder.rename("between", "shaders/Sky.comp");
    assert_eq!(compiled(&build(&folder)), "Sky.comp");
    assert_eq!(
        folder.list("out/shaders"),
        ["out/shaders/Sky.comp.spv", "out/shaders/Sky.comp.spv.rs"]
    );
}

#[cfg(unix)]
#[test]
fn nothing_is_written_through_a_link() {
    let folder = Folder::new("linked-output");
    folder
        .write("shaders/a.comp", compute("", "1"))
        .write("precious", "theirs");
    std::os::unix::fs::symlink("../precious", folder.0.join("shaders/a.comp.spv")).unwrap();
    assert_has(
        in_place(&folder).try_compile().unwrap_err(),
        &["a.comp.spv"],
    );
    assert_eq!(folder.read("precious"), b"theirs");
}

#[test]
fn a_path_means_the_same_however_it_is_spelled() {
    let folder = Folder::new("spellings é");
    folder.write("lib/n.glsl", "#define N 1").write(
        "shaders/in/a.comp",
        compute("#include \"..\\..\\lib/n.glsl\"", "N + M"),
    );
    let real = folder.0.canonicalize().unwrap();
    let native = ["shaders", "in", "a.comp"].join(std::path::MAIN_SEPARATOR_STR);
    let mut outputs = Vec::new();
    for root in [&folder.0, &real, &folder.0.join("lib").join("..")] {
        for file in [
            native.as_ref(),
            "./shaders/in/a.comp".as_ref(),
            &*root.join(&native),
        ] {
            let mut build = Build::new();
            build
                .standalone(root, root.join("out"))
                .dir("shaders/")
                .debug(true);
            build.file_with(file, Options::new().define("M", 2));
            build.try_compile().unwrap();
            assert_eq!(compiled(&build), "");
            assert_eq!(stored(&folder, "in/a.comp"), 3);
            outputs.push([
                folder.read("out/shaders/in/a.comp.spv"),
                folder.read("out/shaders.rs"),
            ]);
        }
    }
    assert!(outputs.iter().all(|output| *output == outputs[0]));
    let index = String::from_utf8_lossy(&outputs[0][1]);
    assert_has(index, &["\"/shaders/in/a.comp.spv.rs\"", "(\"in/a.comp\","]);
}

#[test]
fn options_of_each_form_reach_the_compiler() {
    let folder = Folder::new("forms");
    let source = "uint a; RWBuffer<uint> b; [numthreads(1, 1, 1)] void main() { b[0] = a; }";
    folder.write("shaders/a.comp.hlsl", source);
    let items = |build: &mut Build| {
        build.types(true).compile();
        String::from_utf8(folder.read("out/shaders/a.comp.hlsl.spv.rs")).unwrap()
    };
    let by_setters = items(
        build(&folder)
            .default_set(3)
            .globals_binding(5, 7)
            .module_entry("run"),
    );
    assert_has(
        &by_setters,
        &[
            "B_SET: u32 = 3",
            "_SET: u32 = 5",
            "_BINDING: u32 = 7",
            "\"run\"",
        ],
    );
    let manifest = "[package.metadata.shaders]
        default_set = 3\nmodule_entry = 'run'\nglobals_binding = { set = 5, binding = 7 }";
    folder.write("Cargo.toml", manifest);
    assert_eq!(items(&mut build(&folder)), by_setters);
    folder.write("Cargo.toml", manifest.replace(", binding = 7", ""));
    assert_has(
        build(&folder).try_compile().unwrap_err(),
        &["takes `binding` and `set`"],
    );
}

#[test]
fn a_build_in_place_names_its_files_from_the_root() {
    let folder = Folder::new("in-place");
    folder.write("shaders/a.comp", compute("", "missing"));
    assert_has(
        in_place(&folder).try_compile().unwrap_err(),
        &["--> shaders/a.comp:4:"],
    );
}
