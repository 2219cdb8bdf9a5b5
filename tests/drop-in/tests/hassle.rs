//! The stand-in for `hassle-rs`, as its users call it.

use hassle_rs::{Dxc, DxcIncludeHandler, Dxil, HassleError, compile_hlsl};

const SOURCE: &str = r#"#include "value.h"
    RWStructuredBuffer<uint> data;
    [numthreads(1, 1, 1)] void fill() { data[0] = VALUE + STATED + BARE; }"#;
const DEFINES: &[(&str, Option<&str>)] = &[("STATED", Some("20")), ("BARE", None)];

/// Has one file, and notes what it is asked for.
struct Handler(Vec<String>);

impl DxcIncludeHandler for Handler {
    fn load_source(&mut self, filename: String) -> Option<String> {
        self.0.push(filename.replace('\\', "/"));
        (filename.contains("lib")).then(|| "#define VALUE 300".to_owned())
    }
}

#[test]
fn a_handler_is_asked_for_each_place_in_turn() -> hassle_rs::Result<()> {
    let dxc = Dxc::new(None)?;
    let (compiler, library) = (dxc.create_compiler()?, dxc.create_library()?);
    let blob = library.create_blob_with_encoding_from_str(SOURCE)?;
    let (mut handler, flags) = (Handler(Vec::new()), ["-spirv", "-HV 2021", "-I", "lib"]);
    let result = compiler.compile(
        &blob,
        "in/a.hlsl",
        "fill",
        "cs_6_0",
        &flags,
        Some(&mut handler),
        DEFINES,
    );
    let module = result.ok().expect("it compiles").get_result()?;
    assert_eq!(handler.0, ["./in/value.h", "./lib/value.h"]);
    assert_eq!(module.as_slice::<u32>()[0], 0x0723_0203);
    let assembly = library.get_blob_as_string(&compiler.disassemble(&module)?.into())?;
    assert!(assembly.contains("OpConstant %uint 321"), "{assembly}");

    let result = compiler.preprocess(&blob, "a.hlsl", &["-Ilib"], Some(&mut handler), DEFINES);
    let text = library.get_blob_as_string(&result.ok().expect("it is found").get_result()?)?;
    assert!(text.replace(' ', "").contains("300+20+1"), "{text}");

    let result = compiler.compile(&blob, "a.hlsl", "fill", "cs_6_0", &flags, None, DEFINES);
    let (failure, _) = result.err().expect("nothing is found without a handler");
    assert_ne!(failure.get_status()?, 0);
    assert!(
        library
            .get_blob_as_string(&failure.get_error_buffer()?.into())?
            .contains("a.hlsl:1:")
    );
    Ok(())
}

#[test]
fn one_call_reads_included_files() {
    let source = "#include \"value.hlsli\"\nfloat4 main() : SV_Target { return VALUE; }";
    let module = compile_hlsl("shaders/a.hlsl", source, "main", "ps_6_0", &["-spirv"], &[]);
    assert_eq!(module.unwrap()[..4], 0x0723_0203_u32.to_le_bytes());
}

#[test]
fn dxil_is_refused() {
    let result = compile_hlsl("a.hlsl", "void main() {}", "main", "ps_6_0", &[], &[]);
    assert!(matches!(result, Err(HassleError::CompileError(text)) if text.contains("no DXIL")));
    assert!(Dxil::new(None).is_err());
}
