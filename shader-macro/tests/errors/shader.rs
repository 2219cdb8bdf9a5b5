shader_macro::shader_module!(mod broken = "shaders/broken.frag");

// This raises no further error.
static WORDS: &[u32] = broken::SPIRV;

fn main() {}
