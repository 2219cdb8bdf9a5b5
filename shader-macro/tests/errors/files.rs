use shader_macro::include_shader;

static NO_SCRIPT: &[u32] = include_shader!("$OUT_DIR/made.vert");
static NOT_SPIRV: &[u32] = include_shader!("shaders/text.spv");

fn main() {}
