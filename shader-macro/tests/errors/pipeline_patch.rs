shader_macro::shader_pipeline!(mod pipeline = ["shaders/base.vert", "shaders/patch.tesc", "shaders/patch.tese"]);

fn main() {}
