use shader_macro::shader_module;

shader_module!(mod failing = "shaders/variants.comp", variants(COUNT = [0, 1], FOG), types = false);
shader_module!(mod differing = "shaders/variants.comp", variants(COUNT = [1, 2]));
shader_module!(mod excluded = "shaders/variants.comp", variants(COUNT = [1, 2]), exclude(COUNT = 3));

fn main() {}
