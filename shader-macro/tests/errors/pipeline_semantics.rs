shader_macro::shader_pipeline!(mod pipeline = [
    ("shaders/semantics.hlsl", stage = "vert", entry = "vs"),
    ("shaders/semantics.hlsl", stage = "pixel", entry = "ps"),
]);

fn main() {}
