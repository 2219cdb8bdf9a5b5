//! Embeds shaders of six stages in two languages, and prints what it has. It needs no GPU.

use shader_macro::include_shader;

/// Waves, with a file for each stage.
static GLSL: [&[u32]; 6] = [
    include_shader!("shaders/sea.vert"),
    include_shader!("shaders/sea.tesc"),
    include_shader!("shaders/sea.tese"),
    include_shader!("shaders/sea.geom"),
    include_shader!("shaders/sea.frag", define(FOAM = "0.8")),
    include_shader!("shaders/sea.comp", optimize = "performance"),
];

/// Grass, with all stages in one file.
static HLSL: [&[u32]; 6] = [
    include_shader!("shaders/grass.hlsl", stage = "vertex", entry = "place"),
    include_shader!("shaders/grass.hlsl", stage = "hull", entry = "divide"),
    include_shader!("shaders/grass.hlsl", stage = "domain", entry = "sow"),
    include_shader!("shaders/grass.hlsl", stage = "geometry", entry = "grow"),
    include_shader!("shaders/grass.hlsl", stage = "pixel", entry = "shade"),
    include_shader!("shaders/grass.hlsl", stage = "compute", entry = "blow"),
];

/// SPIR-V's execution models.
const STAGES: [&str; 6] = [
    "vertex",
    "tessellation control",
    "tessellation evaluation",
    "geometry",
    "fragment",
    "compute",
];

fn main() {
    for (language, modules) in [("GLSL", GLSL), ("HLSL", HLSL)] {
        for words in modules {
            let (stage, entry) = entry_point(words);
            println!(
                "{language}  {stage:<24} {entry:<7} {:>4} words",
                words.len()
            );
        }
    }
}

/// Reads the stage and the name from a module's `OpEntryPoint`.
fn entry_point(module: &[u32]) -> (&'static str, String) {
    const HEADER_WORDS: usize = 5;
    const OP_ENTRY_POINT: u16 = 15;
    let mut rest = &module[HEADER_WORDS..];
    while rest[0] as u16 != OP_ENTRY_POINT {
        rest = &rest[(rest[0] >> 16) as usize..];
    }
    let bytes = rest[3..].iter().flat_map(|word| word.to_le_bytes());
    let name = bytes.take_while(|&byte| byte != 0).map(char::from);
    (STAGES[rest[1] as usize], name.collect())
}
