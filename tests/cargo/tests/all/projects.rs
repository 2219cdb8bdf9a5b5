//! Real Cargo projects. They share one target folder, so the compiler is built once for each
//! source.

use std::path::{Path, PathBuf};
use std::process::Command;

use shader_tests_helper::{Folder, assert_has, compute};

const CRATES: [&str; 3] = ["shaderc-rs-core", "shader-macro", "shader-build"];

/// Prints a number that depends on every word of the helper's shaders, and one for the macro's.
const MAIN: &str = r#"#![forbid(unsafe_code)]
    #![deny(warnings)]
    mod shaders { include!(concat!(env!("OUT_DIR"), "/shaders.rs")); }
    static SINGLE: &[u32] = shader_macro::include_shader!("single/a.comp");
    fn main() {
        for (path, words) in shaders::ALL.iter().chain(&[("single", SINGLE)]) {
            let marks: Vec<_> = words.iter().filter(|word| (7000..8000).contains(*word)).collect();
            print!("{path}{marks:?} ");
        }
    }"#;
const SCRIPT: &str = r#"fn main() { shader_build::Build::new().dir("shaders").compile(); }"#;

fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .ancestors()
        .nth(2)
        .unwrap()
}

fn target() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("cargo-target")
}

fn by_path(name: &str) -> String {
    format!("path = {:?}", checkout().join(name))
}

/// A manifest that takes our crates from `source`, and ends with `more`.
fn manifest(name: &str, source: &dyn Fn(&str) -> String, more: &str) -> String {
    format!(
        "[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2021'\n{more}
        [dependencies.shader-macro]\n{}\n[build-dependencies.shader-build]\n{}\n",
        source("shader-macro"),
        source("shader-build")
    )
}

/// A crate with a shader for the helper and one for the macro. The lock file spares the network.
fn project(name: &str, manifest: &str) -> Folder {
    let folder = Folder::new(name);
    folder
        .write("Cargo.toml", manifest)
        .write(
            "Cargo.lock",
            std::fs::read(checkout().join("Cargo.lock")).unwrap(),
        )
        .write("build.rs", SCRIPT)
        .write("src/main.rs", MAIN)
        .write("shaders/a.comp", compute("", "7001"))
        .write("single/a.comp", compute("", "7002"));
    folder
}

/// Its standard output if it succeeds, and its standard error.
fn run(command: &mut Command) -> (Option<String>, String) {
    let output = command.output().unwrap();
    let [out, err] =
        [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes).into_owned());
    (output.status.success().then_some(out), err)
}

#[track_caller]
fn succeed(command: &mut Command) -> (String, String) {
    let (out, err) = run(command);
    (
        out.unwrap_or_else(|| panic!("{command:?} failed:\n{err}")),
        err,
    )
}

fn cargo(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command
        .args(arguments.split(' '))
        .current_dir(folder)
        .env_remove("OUT_DIR");
    command
        .env("CARGO_TARGET_DIR", target())
        .env("CARGO_TERM_COLOR", "never");
    command
        .env("CARGO_PROFILE_DEV_DEBUG", "false")
        .env("CARGO_INCREMENTAL", "0");
    command
}

/// What the program prints, and whether anything was built for that.
#[track_caller]
fn printed(folder: &Folder) -> (String, bool) {
    let (out, err) = succeed(&mut cargo(&folder.0, "run --offline"));
    (out.trim().to_owned(), err.contains("Compiling"))
}

#[track_caller]
fn assert_rebuilds(folder: &Folder, expected: &str) {
    assert_eq!(printed(folder), (expected.to_owned(), true));
    assert_eq!(
        printed(folder),
        (expected.to_owned(), false),
        "nothing changed"
    );
}

#[test]
fn cargo_rebuilds_after_each_kind_of_edit_and_only_then() {
    let settings = |extra| {
        let more = format!(
            "[workspace]\n[package.metadata.shaders]\ninclude = ['lib']\ndefine.EXTRA = {extra}"
        );
        manifest("rebuilds", &by_path, &more)
    };
    let folder = project("rebuilds", &settings(7003));
    assert_rebuilds(&folder, "a.comp[7001] single[7002]");

    folder
        .write("lib/m.glsl", "#define M 7004")
        .write("lib/h.glsl", "#define H 7005");
    folder.write("single/a.comp", compute("#include <m.glsl>", "M"));
    folder.write(
        "shaders/new\nline/b.comp",
        compute("#include <h.glsl>", "H"),
    );
    assert_rebuilds(&folder, "a.comp[7001] new\nline/b.comp[7005] single[7004]");
    folder.rename("shaders/new\nline/b.comp", "shaders/c.comp");
    folder.remove("shaders/a.comp");
    assert_rebuilds(&folder, "c.comp[7005] single[7004]");
    folder.write("lib/m.glsl", "#define M EXTRA");
    assert_rebuilds(&folder, "c.comp[7005] single[7003]");
    folder.write("lib/h.glsl", "#define H EXTRA");
    assert_rebuilds(&folder, "c.comp[7003] single[7003]");
    folder.write("Cargo.toml", settings(7006));
    assert_rebuilds(&folder, "c.comp[7006] single[7006]");
    folder.write("README.md", "Not a shader.");
    assert!(!printed(&folder).1);

    folder.write("lib/h.glsl", "#define H oops");
    let (out, err) = run(&mut cargo(&folder.0, "run --offline"));
    assert_eq!(out, None);
    assert_has(err, &["shaders/c.comp:4:19", "lib/h.glsl:1:11"]);

    folder
        .write("lib/h.glsl", "#define H 0")
        .rename("single", "src/single");
    let (_, err) = run(&mut cargo(&folder.0, "run --offline"));
    assert_has(
        err,
        &["cannot find `single/a.comp`", "write \"src/single/a.comp\""],
    );
}

#[test]
fn shaders_may_lie_in_the_crates_folder_and_in_out_dir_in_an_old_edition() {
    let folder = project(
        "flat",
        &manifest("flat", &by_path, "[workspace]").replace("2021", "2018"),
    );
    let script = r#"fn main() {
        let out_dir = std::path::PathBuf::from(std::env::var_os("OUT_DIR").unwrap());
        std::fs::write(out_dir.join("made.glsl"), "const uint MADE = 7003;").unwrap();
        shader_build::Build::new().dir(".").include("$OUT_DIR").include("missing").skip("single").compile();
    }"#;
    folder
        .write("build.rs", script)
        .write("b.comp", compute("#include \"made.glsl\"", "MADE"));
    assert_rebuilds(&folder, "b.comp[7003] shaders/a.comp[7001] single[7002]");
}

#[test]
fn a_target_folder_among_the_shaders_is_not_watched_when_the_build_folder_is_elsewhere() {
    let folder = project("build-dir", &manifest("build-dir", &by_path, "[workspace]"));
    folder.write("build.rs", SCRIPT.replace("\"shaders\"", "\".\""));
    let has_built = || {
        let mut command = cargo(&folder.0, "build --offline");
        command.env("CARGO_BUILD_BUILD_DIR", target());
        let (_, said) = succeed(command.env("CARGO_TARGET_DIR", "made/target"));
        said.contains("Compiling")
    };
    assert_eq!([has_built(), has_built()], [true, false]);
    folder.write("shaders/b.comp", compute("", "7003"));
    assert_eq!([has_built(), has_built()], [true, false]);
}

#[test]
fn settings_and_libraries_come_from_the_workspace_and_through_links() {
    let more = "[package.metadata.shaders]\nworkspace = true\nlibraries = ['noise']
        [dependencies.linked]\npath = 'linked'
        [workspace]\nmembers = ['noise', 'hash']\nexclude = ['linked']
        [workspace.metadata.shaders]\ndefine = { BASE = 7000 }";
    let by_default = manifest("libraries", &by_path, more);
    let folder = project("libraries", &by_default);
    let library = |name: &str, more: &str| {
        let package = format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2021'");
        let manifest = format!("{package}\n{more}\n[package.metadata.shaders]\nexport = 'glsl'\n");
        folder.write(&format!("{name}/src/lib.rs"), "");
        manifest
    };
    let linking = format!(
        "links = 'linked'\n[build-dependencies.shader-build]\n{}",
        by_path("shader-build")
    );
    let start = "#include <noise/n.glsl>\n#include <linked/l.glsl>";
    folder
        .write(
            "noise/Cargo.toml",
            library("noise", "") + "libraries = ['hash']",
        )
        .write("noise/glsl/n.glsl", "#include <hash/h.glsl>")
        .write("hash/Cargo.toml", library("hash", ""))
        .write("hash/glsl/h.glsl", "#define N 10")
        .write("linked/Cargo.toml", library("linked", &linking))
        .write(
            "linked/build.rs",
            "fn main() { shader_build::Build::new().compile(); }",
        )
        .write("linked/glsl/l.glsl", "#define L 100")
        .write("shaders/a.comp", compute(start, "BASE + N + L + 1"))
        .write("single/a.comp", compute(start, "BASE + N + L + 2"));
    let (out, err) = run(&mut cargo(&folder.0, "run --offline"));
    let line = r#"features = ["workspace"]"#;
    assert!(out.is_none() && err.contains(line), "{err}");
    folder.write("Cargo.toml", by_default + line);
    assert_rebuilds(&folder, "a.comp[7111] single[7112]");
    folder
        .write("hash/glsl/h.glsl", "#define N 20")
        .write("linked/glsl/l.glsl", "#define L 200");
    assert_rebuilds(&folder, "a.comp[7221] single[7222]");

    // The same, as a dependency of a crate in another workspace.
    let user = Folder::new("library-user");
    folder.write("src/lib.rs", MAIN.replace("fn main", "pub fn main"));
    let manifest = "[package]\nname = 'library-user'\nedition = '2021'\n[workspace]
        [dependencies]\nlibraries.path = '../libraries'";
    user.write("Cargo.toml", manifest)
        .write("Cargo.lock", folder.read("Cargo.lock"));
    user.write("src/main.rs", "fn main() { libraries::main() }");
    assert_rebuilds(&user, "a.comp[7221] single[7222]");
}

#[test]
fn a_vendored_crate_uses_a_vendored_library() {
    let published = |_: &str| "version = '0.1'".to_owned();
    let mut user = "[package]\nname = 'vendoring'\nedition = '2021'\n[workspace]
        [dependencies]\nscene = { version = '0.1', registry = 'local' }\n"
        .to_owned();
    user.extend(CRATES.map(|name| format!("[patch.crates-io.{name}]\n{}\n", by_path(name))));
    let folder = project("vendoring", &user);
    let index = "'file:///no-index'";
    let config = format!(
        "[registries.local]\nindex = {index}\n[source.local]\nregistry = {index}\nreplace-with = 'vendored'
        [source.vendored]\ndirectory = 'vendor'"
    );
    let uses = format!(
        "[package.metadata.shaders]\nlibraries = ['tones']
        [dependencies.tones]\nversion = '0.1'\nregistry-index = {index}"
    );
    let exports = "links = 'tones'\n[package.metadata.shaders]\nexport = 'glsl'";
    folder.remove("build.rs");
    folder
        .write(".cargo/config.toml", config)
        .write("src/main.rs", "fn main() { scene::main() }")
        .write(
            "vendor/scene/Cargo.toml",
            manifest("scene", &published, &uses),
        )
        .write("vendor/scene/build.rs", SCRIPT)
        .write(
            "vendor/scene/src/lib.rs",
            MAIN.replace("fn main", "pub fn main"),
        )
        .write(
            "vendor/scene/shaders/a.comp",
            compute("#include <tones/t.glsl>", "T + 1"),
        )
        .write(
            "vendor/scene/single/a.comp",
            compute("#include <tones/t.glsl>", "T + 2"),
        )
        .write(
            "vendor/tones/Cargo.toml",
            manifest("tones", &published, exports),
        )
        .write(
            "vendor/tones/build.rs",
            "fn main() { shader_build::Build::new().compile(); }",
        )
        .write("vendor/tones/src/lib.rs", "")
        .write("vendor/tones/glsl/t.glsl", "#define T 7100");
    for name in ["scene", "tones"] {
        folder.write(
            &format!("vendor/{name}/.cargo-checksum.json"),
            r#"{"files": {}}"#,
        );
    }
    let before = folder.list("vendor");
    assert_eq!(printed(&folder).0, "a.comp[7101] single[7102]");
    assert_eq!(folder.list("vendor"), before);
}

#[test]
fn the_bytes_depend_on_neither_the_folder_nor_the_threads() {
    let outputs = [("here", 1), ("over there", 8)].map(|(place, jobs)| {
        let name = format!("same{jobs}");
        let settings =
            "[workspace]\n[package.metadata.shaders]\ndebug = true\nvariants = { N = [1, 2, 3] }";
        let folder = project(place, &manifest(&name, &by_path, settings));
        for number in 0..20 {
            folder.write(
                &format!("shaders/{number}.comp"),
                compute("#include \"../n.glsl\"", "N"),
            );
        }
        let main = MAIN.replace(".filter(|word| (7000..8000).contains(*word))", "");
        folder
            .write("n.glsl", "// Shared.")
            .write("src/main.rs", main);
        succeed(&mut cargo(
            &folder.0,
            &format!("run --offline --jobs {jobs}"),
        ))
        .0
    });
    assert!(outputs[0].len() > 10_000 && outputs[0] == outputs[1]);
}

#[test]
fn a_crate_takes_ours_from_a_git_url() {
    let repository = Folder::new("repository");
    let git = |arguments: &str| {
        let mut command = Command::new("git");
        command
            .args(["-c", "user.name=test", "-c", "user.email=test@example.com"])
            .args(arguments.split(' '));
        // The same files make the same commit, which Cargo has built already.
        command.envs(
            ["GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"].map(|name| (name, "2000-01-01T00:00:00Z")),
        );
        command
            .env("GIT_DIR", repository.0.join(".git"))
            .env("GIT_WORK_TREE", checkout());
        succeed(command.current_dir(checkout()));
    };
    git("init");
    git(&format!("add Cargo.toml {}", CRATES.join(" ")));
    git("commit --no-gpg-sign -m Everything");
    git("config --unset core.worktree");
    let source = |_: &str| format!("git = 'file://{}'", repository.0.display());
    let folder = project("from-git", &manifest("from-git", &source, "[workspace]"));
    // A new user gets the latest of each dependency, whatever Rust that asks for.
    std::fs::remove_file(folder.0.join("Cargo.lock")).unwrap();
    assert_eq!(
        succeed(&mut cargo(&folder.0, "run")).0,
        "a.comp[7001] single[7002] "
    );
}

#[test]
fn a_crate_takes_ours_as_they_are_packaged() {
    let source = |name: &str| format!("path = '{name}-{}'", env!("CARGO_PKG_VERSION"));
    let more = format!(
        "[workspace]\n[patch.crates-io.shaderc-rs-core]\n{}",
        source(CRATES[0])
    );
    let folder = project("from-packages", &manifest("from-packages", &source, &more));
    let mut package = cargo(
        checkout(),
        &format!(
            "package --allow-dirty --no-verify -p {}",
            CRATES.join(" -p ")
        ),
    );
    succeed(package.env("CARGO_TARGET_DIR", folder.0.join("packed")));
    for name in CRATES {
        let archive = format!("packed/package/{name}-{}.crate", env!("CARGO_PKG_VERSION"));
        // With the time of extraction, so that Cargo does not take them for an earlier build's.
        succeed(
            Command::new("tar")
                .args(["-xmzf", &archive])
                .current_dir(&folder.0),
        );
    }
    assert_eq!(printed(&folder).0, "a.comp[7001] single[7002]");
}
