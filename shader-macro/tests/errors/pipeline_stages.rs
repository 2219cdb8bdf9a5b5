use shader_macro::shader_pipeline;

shader_pipeline!(mod twice = ["shaders/base.vert", "shaders/base.vert"]);
shader_pipeline!(mod mixed = ["shaders/base.vert", "shaders/variants.comp"], define(COUNT));
shader_pipeline!(mod lacking = ["shaders/base.vert", "shaders/patch.tesc"]);

fn main() {}
