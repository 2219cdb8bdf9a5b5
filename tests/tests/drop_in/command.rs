//! The command's inputs, outputs and messages. What its flags do to a module is in `cases/flags`.

use shader_tests::tools;

use crate::folder::{COMPILER, EMPTY, Folder, assert_has};

const BROKEN: &str = "#version 450\nvoid main() { missing = 1; }\n";
const WARNS: &str = "#version 450\n#extension GL_NO_such_thing : warn\nvoid main() {}\n";

#[test]
#[cfg_attr(windows, ignore = "runs a program for Linux")]
fn outputs_are_named_as_glslc_names_them() {
    let shader = "#version 450\n#pragma shader_stage(compute)\nvoid main() {}\n";
    for line in [
        "in/a.comp",
        "-c in/a.comp in/b.glsl",
        "-S in/a.comp in/b.glsl",
        "-c -MD in/b.glsl",
    ] {
        let [ours, theirs] = [COMPILER.into(), tools::program("glslc")].map(|program| {
            let folder = Folder::new(&[("in/a.comp", shader), ("in/b.glsl", shader)]);
            assert!(folder.run(program, line, "").status.success(), "{line}");
            folder.names()
        });
        assert_eq!(ours, theirs, "{line}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "runs a program for Linux")]
fn standard_input_and_response_files_give_the_same_module() {
    let folder = Folder::new(&[
        ("my shader.comp", EMPTY),
        ("outer", "-o - @inner"),
        ("inner", "\"my shader.comp\"\r\n"),
        ("endless", "@endless"),
    ]);
    let module = folder.succeeds("my~shader.comp -o -");
    tools::validate(&tools::words(&module), &[]).unwrap();
    assert_eq!(folder.succeeds("@outer"), module);
    assert_eq!(
        folder
            .run(COMPILER, "-fshader-stage=comp - -o -", EMPTY)
            .stdout,
        module
    );
    assert_has(&folder.fails("@endless"), "names itself");
}

#[test]
fn stage_and_language_apply_to_the_files_after_them() {
    let folder = Folder::new(&[
        ("a.txt", EMPTY),
        ("b.txt", "[numthreads(1, 1, 1)] void run() {}"),
    ]);
    folder.succeeds(
        "-S -fshader-stage=frag a.txt -x hlsl -fshader-stage=comp -fentry-point=run b.txt",
    );
    assert_has(&folder.text("a.spvasm"), "OpEntryPoint Fragment");
    assert_has(
        &folder.text("b.spvasm"),
        "OpEntryPoint GLCompute %run \"run\"",
    );
}

#[test]
#[cfg_attr(windows, ignore = "runs a program for Linux")]
fn word_formats_are_glslcs() {
    let assembly = "OpCapability Shader\nOpMemoryModel Logical GLSL450\n";
    let folder = Folder::new(&[("a.spvasm", assembly)]);
    for line in ["-mfmt=c -c a.spvasm -o -", "-mfmt=num -c a.spvasm -o -"] {
        let theirs = String::from_utf8(folder.run(tools::program("glslc"), line, "").stdout);
        let generator = "0x00070000";
        assert_eq!(
            folder.prints(line),
            theirs.unwrap().replace(generator, "0x00000000")
        );
    }
}

#[test]
fn preprocessing_takes_defines_and_include_folders() {
    let source = "#version 450\n#include <b.h>\nint a = VALUE EMPTY;\n";
    let folder = Folder::new(&[("a.vert", source), ("lib/b.h", "int b;\n")]);
    let text = folder
        .prints("-E -DVALUE=1 -DVALUE=4 -DEMPTY -I lib a.vert")
        .replace(' ', "");
    assert_has(&text, "intb;");
    assert_has(&text, "inta=4;");
}

#[test]
fn warnings_can_be_dropped_or_made_errors() {
    let folder = Folder::new(&[("a.comp", WARNS)]);
    assert_has(&folder.fails("-Werror a.comp"), "a.comp:2:");
    assert_eq!(folder.names(), ["a.comp"]);
    let output = folder.run(COMPILER, "a.comp", "");
    assert!(output.status.success() && output.stderr.starts_with(b"warning"));
    folder.succeeds("-w -Werror a.comp");
}

#[test]
fn a_failure_spares_old_outputs_and_other_inputs() {
    let folder = Folder::new(&[("a.comp", BROKEN), ("a.comp.spv", "old"), ("b.comp", EMPTY)]);
    assert_has(&folder.fails("-c -MD a.comp b.comp"), "a.comp:2:15");
    assert_eq!(folder.text("a.comp.spv"), "old");
    assert_eq!(
        folder.names(),
        [
            "a.comp",
            "a.comp.spv",
            "b.comp",
            "b.comp.spv",
            "b.comp.spv.d"
        ]
    );
}

#[test]
fn nothing_is_overwritten_by_mistake() {
    let folder = Folder::new(&[("a.comp", EMPTY), ("other/a.comp", EMPTY)]);
    assert_has(&folder.fails("a.comp -o a.comp"), "is an input");
    assert_has(&folder.fails("a.comp -o other/../a.comp"), "is an input");
    assert_has(
        &folder.fails("-c a.comp other/a.comp"),
        "would be written to",
    );
    assert_has(
        &folder.fails("a.comp -o nowhere/a.spv"),
        "cannot write `nowhere/a.spv`",
    );
    assert_eq!(folder.text("a.comp"), EMPTY);
    assert_eq!(folder.names(), ["a.comp", "other"]);
}

#[test]
fn threads_change_neither_bytes_nor_the_order_of_messages() {
    let folder = Folder::new(&[]);
    let mut files = String::new();
    for index in 0..24 {
        let good = format!("#version 450\nlayout(local_size_x = {index} + 1) in; void main() {{}}");
        folder.write(
            &format!("{index}.comp"),
            if index % 3 == 0 { BROKEN } else { &good },
        );
        files += &format!(" {index}.comp");
    }
    let [one, many] =
        [1, 7].map(|threads| folder.run(COMPILER, &format!("-j {threads} -o - {files}"), ""));
    assert!(!one.stdout.is_empty() && !one.stderr.is_empty());
    assert_eq!(one, many);
}

#[test]
#[cfg_attr(windows, ignore = "runs a program for Linux")]
fn only_a_terminal_gets_a_progress_line() {
    let folder = Folder::new(&[("a.comp", EMPTY), ("b.comp", EMPTY)]);
    folder.succeeds("-c a.comp b.comp");
    folder.write("build", &format!("'{COMPILER}' -c a.comp b.comp"));
    let on_terminal = folder.run("script", "-qec sh~build /dev/null", "");
    assert_has(
        &String::from_utf8_lossy(&on_terminal.stdout),
        "compiling 1/2",
    );
}

#[test]
#[cfg_attr(windows, ignore = "names a file with quotes")]
fn json_messages_are_one_object_a_line() {
    let folder = Folder::new(&[("a \"é\".comp", BROKEN)]);
    let said = folder.fails("--message-format=json -c a~\"é\".comp absent.comp");
    let objects: Vec<serde_json::Value> = said.lines().map(|line| line.parse().unwrap()).collect();
    let [placed, unplaced] = objects.as_slice() else {
        panic!("{said}");
    };
    assert_eq!(placed["severity"], "error");
    assert_eq!(placed["file"], "a \"é\".comp");
    assert_eq!(
        (&placed["line"], &placed["column"]),
        (&2.into(), &15.into())
    );
    assert_has(placed["rendered"].as_str().unwrap(), "missing = 1;");
    assert!(unplaced["file"].is_null());
}

#[test]
fn a_wrong_command_line_says_what_is_wrong() {
    let folder = Folder::new(&[("a.comp", EMPTY), ("a.spv", "text")]);
    for (line, problem) in [
        ("", "no input files"),
        ("a.comp -finvert-z", "did you mean `-finvert-y`"),
        ("a.comp -o", "`-o` needs a value"),
        ("a.comp -fshader-stage=cmop", "unknown stage `cmop`"),
        ("a.comp --target-env=opengl_compat", "opengl"),
        ("a.comp --target-env=vulkan2", "vulkan1.4"),
        ("a.comp -std=451", "450core"),
        ("a.comp -MF a.d", "need `-M` or `-MD`"),
        ("a.comp -S -mfmt=c", "`-mfmt` applies only"),
        ("a.comp -fubo-binding-base many", "needs a whole number"),
        (
            "a.comp -fresource-set-binding t0 1 x",
            "needs a set and a binding",
        ),
        ("absent.comp", "cannot read `absent.comp`"),
        ("-S a.spv", "`a.spv`: this is not a SPIR-V module"),
    ] {
        assert_has(&folder.fails(line), problem);
    }
    assert_has(&folder.prints("--help"), "Usage: shaderc-rs");
    assert_has(&folder.prints("--version"), env!("CARGO_PKG_VERSION"));
}

#[test]
fn the_main_thread_has_stack_for_the_deepest_nesting() {
    let value = format!("{}a{}", "abs(".repeat(240), ")".repeat(240));
    let source = format!("float main(float a : A) : SV_Target {{ return {value}; }}");
    Folder::new(&[("a.frag.hlsl", &source)]).succeeds("-O a.frag.hlsl");
}
