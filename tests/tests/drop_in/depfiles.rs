//! Make and Ninja read our rules.

use std::fs::File;
use std::time::{Duration, SystemTime};

use shader_tests::tools;

use crate::folder::{COMPILER, Folder, assert_has};

const HEADER: &str = "my lib/cost$ #1 é.h";

fn project() -> Folder {
    let source = format!("#version 450\n#include \"{HEADER}\"\nvoid main() {{}}\n");
    Folder::new(&[("a.comp", &source), (HEADER, "const int A = 1;\n")])
}

fn rebuilds_only_after_an_edit(folder: &Folder, tool: &str) {
    let compiles = || {
        let output = folder.run(tools::program(tool), "", "");
        assert!(output.status.success(), "{output:?}");
        String::from_utf8_lossy(&output.stdout).contains("-MD")
    };
    assert!(compiles());
    assert!(!compiles());
    let header = File::options()
        .write(true)
        .open(folder.0.join(HEADER))
        .unwrap();
    header
        .set_modified(SystemTime::now() + Duration::from_secs(60))
        .unwrap();
    assert!(compiles());
}

#[test]
#[cfg_attr(windows, ignore = "runs a program for Linux")]
fn make_follows_includes() {
    let folder = project();
    let rules =
        format!("a\\ b.spv:\n\t'{COMPILER}' -MD -MF a.d a.comp -o 'a b.spv'\n-include a.d\n");
    folder.write("Makefile", &rules);
    rebuilds_only_after_an_edit(&folder, "make");
}

#[test]
#[cfg_attr(windows, ignore = "runs a program for Linux")]
fn ninja_follows_includes() {
    let folder = project();
    let rule = format!("rule c\n command = '{COMPILER}' -MD -MF a.d $in -o $out\n depfile = a.d\n");
    folder.write("build.ninja", &(rule + "build a$ b.spv: c a.comp\n"));
    rebuilds_only_after_an_edit(&folder, "ninja");
}

#[test]
fn a_rule_alone_compiles_nothing() {
    let folder = project();
    let rule = folder.prints("-M -c a.comp");
    assert_eq!(rule, "a.comp.spv: a.comp my\\ lib/cost$$\\ \\#1\\ é.h\n");
    assert_has(&folder.prints("-M -MT $(OUT) a.comp"), "$(OUT): a.comp");
    assert_eq!(folder.names(), ["a.comp", "my lib"]);
}

#[test]
#[cfg_attr(windows, ignore = "runs a program for Linux")]
fn the_rule_of_standard_input_is_glslcs() {
    let source = "#version 450\n#include <a b.h>\nvoid main() {}\n";
    let [ours, theirs] = [COMPILER.into(), tools::program("glslc")].map(|program| {
        let folder = Folder::new(&[("my lib/a b.h", "")]);
        let line = "-Imy~lib -fshader-stage=comp -MD -MF deps.d -o - -";
        assert!(folder.run(program, line, source).status.success());
        folder.text("deps.d")
    });
    assert_eq!(ours, "-: <stdin> my lib/a b.h\n");
    assert_eq!(ours, theirs);
}
