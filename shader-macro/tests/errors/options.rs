use shader_macro::{include_shader, inline_shader, shader_module, shader_pipeline};

static STAGE: &[u32] = include_shader!("shaders/base.vert", stage = "gemo");
static NAME: &[u32] = include_shader!("shaders/base.vert", optimise = "size");
static FORM: &[u32] = include_shader!("shaders/base.vert", strip = "yes");
static BARE: &[u32] = include_shader!("shaders/base.vert", stage = vert);
static COMMA: &[u32] = include_shader!("shaders/base.vert", debug strip);
static DEFINE: &[u32] = include_shader!("shaders/base.vert", define("1 + 1" = "2"));
static MODULE: &[u32] = include_shader!("shaders/base.vert", variants(FOG));
static PATH: &[u32] = include_shader!(concat!("shaders/", "base.vert"));
static NO_STAGE: &[u32] = inline_shader!("#version 450\nvoid main() {}");

shader_module!("shaders/base.vert");
shader_pipeline!(mod empty = []);

fn main() {}
