//! Hot reload, on a copy of the shader that the recipe was made from.

use shader_tests::device::Device;
use shaderc_rs_core::reload::Watcher;

use shader_tests_helper::{Folder, assert_has};

shader_macro::shader_module!(mod built = "reloaded/count.comp", hot_reload, define(STEP = 10), variants(TWICE));

const SHADER: &str = include_str!("../../reloaded/count.comp");

fn watch(name: &str) -> (Folder, Watcher) {
    let folder = Folder::new(name);
    folder.write("reloaded/count.comp", SHADER);
    folder.write(
        "reloaded/start.glsl",
        include_str!("../../reloaded/start.glsl"),
    );
    let variant = built::Variant { twice: true };
    let source = format!("source\0{}", env!("CARGO_MANIFEST_DIR"));
    let moved = |line: &&str| line.replace(&source, &format!("source\0{}", folder.0.display()));
    let recipe: Vec<_> = built::recipe(variant).iter().map(moved).collect();
    let recipe: Vec<_> = recipe.iter().map(String::as_str).collect();
    let foreign = Watcher::new(built::spirv(variant), &["shaderc-rs 0.0.0"]).unwrap_err();
    assert_eq!(foreign.messages()[0].code(), "foreign_recipe");
    let mut watcher = Watcher::new(built::spirv(variant), &recipe).unwrap();
    assert!(
        !watcher.poll().unwrap(),
        "the build's options give the build's words"
    );
    (folder, watcher)
}

fn count(watcher: &Watcher) -> u32 {
    let mut buffer = [0];
    Device::shared()
        .dispatch(watcher.words(), &mut buffer)
        .unwrap();
    buffer[0]
}

#[test]
fn an_include_that_is_saved_by_renaming_is_reloaded() {
    let (folder, mut watcher) = watch("reload-rename");
    assert_eq!(count(&watcher), 22);
    for start in [2, 3] {
        folder.rename("reloaded/start.glsl", "reloaded/start.glsl~");
        assert!(!watcher.poll().unwrap());
        folder.write("reloaded/new", format!("#define START {start}"));
        folder.rename("reloaded/new", "reloaded/start.glsl");
        assert!(watcher.poll().unwrap());
        assert_eq!(count(&watcher), 2 * (start + 10));
    }
    assert!(!watcher.poll().unwrap());
}

#[test]
fn an_error_is_told_once_and_the_last_good_module_stays() {
    let (folder, mut watcher) = watch("reload-error");
    folder.write("reloaded/start.glsl", "#include \"more.glsl\"");
    assert_has(
        watcher.poll().unwrap_err(),
        &["reloaded/start.glsl:1", "more.glsl"],
    );
    assert!(!watcher.poll().unwrap());
    assert_eq!(count(&watcher), 22);
    folder.write("reloaded/more.glsl", "#define START 5");
    assert!(watcher.poll().unwrap());
    assert_eq!(count(&watcher), 30);
}

#[test]
fn a_changed_interface_is_refused() {
    let (folder, mut watcher) = watch("reload-interface");
    for (old, new, told) in [
        (
            "uint count;",
            "uint extra; uint count;",
            "`count: u32` at 4",
        ),
        ("binding = 0", "binding = 1", "binding 1 of set 0"),
        (
            "local_size_x = 1",
            "local_size_x = 8",
            "it had the workgroup size: [1, 1, 1]",
        ),
    ] {
        folder.write("reloaded/count.comp", SHADER.replace(old, new));
        let error = watcher.poll().unwrap_err();
        assert_eq!(error.messages()[0].code(), "changed_interface");
        assert_has(error, &["no longer matches the Rust code", told]);
        assert_eq!(count(&watcher), 22);
    }
}
