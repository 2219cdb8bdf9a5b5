#![deny(warnings)]

pub static WARNED: &[u32] = shader_macro::include_shader!("shaders/cut.frag.hlsl");
pub static ALLOWED: &[u32] =
    shader_macro::include_shader!("shaders/cut.frag.hlsl", warnings = "allow");

fn main() {}
