//! What the stages of a pipeline, and the variants of a shader, are held to.
//!
//! `shader-macro/tests/errors` has more, as rustc shows them.

use shaderc_rs_core::embed::{
    Batch, Form, Outcome, Project, Settings, Source, Style, Unit, Value, word_literals,
};

/// Each source is a name and a text, which for GLSL lacks its `#version`.
fn compile(sources: &[(&str, &str)], options: &[(&str, Value)]) -> Outcome {
    let source = |&(name, text): &(&str, &str)| Source {
        text: Some(match name.ends_with(".hlsl") {
            true => text.to_owned(),
            false => format!("#version 460\n{text}"),
        }),
        ..Source::file(name)
    };
    let mut settings = Settings::default();
    for (name, value) in options {
        settings.set(name, value).unwrap();
    }
    settings.set_default("types", true);
    let unit = Unit {
        form: if sources.len() == 1 {
            Form::Module
        } else {
            Form::Pipeline
        },
        sources: sources.iter().map(source).collect(),
        settings,
    };
    let style = Style {
        words: word_literals,
        depth: None,
    };
    unit.compile(&Batch::new(&Project::default()), &style)
}

#[track_caller]
fn refused(sources: &[(&str, &str)], options: &[(&str, Value)], title: &str) {
    let outcome = compile(sources, options);
    let errors: Vec<_> = outcome.findings.iter().filter(|it| it.is_error).collect();
    assert!(
        outcome.product.is_none() && errors[0].body.contains(title),
        "{errors:#?}"
    );
}

/// Gives the Rust source.
#[track_caller]
fn taken(sources: &[(&str, &str)], options: &[(&str, Value)]) -> String {
    let Outcome {
        product, findings, ..
    } = compile(sources, options);
    product.unwrap_or_else(|| panic!("{findings:#?}")).items
}

/// It is refused, unless `lint` is allowed.
#[track_caller]
fn denied(sources: &[(&str, &str)], options: &[(&str, Value)], lint: &str, title: &str) {
    refused(sources, options, title);
    taken(
        sources,
        &[options, &[("lints", table(lint, text("allow")))]].concat(),
    );
}

fn text(text: &str) -> Value {
    Value::Text(text.to_owned())
}

fn table(name: &str, value: Value) -> Value {
    Value::Table(vec![(name.to_owned(), value)])
}

const FEEDS: (&str, &str) = (
    "a.vert",
    "layout(location = 0) out vec3 outNormal; layout(location = 1) out vec3 outColor;
    layout(location = 2) out vec3 outLight;
    void main() { outNormal = outColor = vec3(1); }",
);

fn reading(location: u32, name: &str) -> String {
    format!(
        "layout(location = {location}) in vec3 {name}; layout(location = 0) out vec3 result;
        void main() {{ result = {name}; }}"
    )
}

#[test]
fn a_varying_must_not_meet_another_of_the_same_type() {
    let title = "`inColor` is read from one location and written to another";
    denied(
        &[FEEDS, ("a.frag", &reading(0, "inColor"))],
        &[],
        "swapped_varying",
        title,
    );
    taken(&[FEEDS, ("a.frag", &reading(1, "v_color"))], &[]);
    taken(&[FEEDS, ("a.frag", &reading(1, "tint"))], &[]);

    let vertex = "void main(out float2 a : TEXCOORD, out float2 b : TEXCOORD1) { a = b = 1; }";
    let fragment =
        "float2 main(float2 x : TEXCOORD1, float2 y : texcoord0) : SV_Target { return x * y; }";
    denied(
        &[("a.vert.hlsl", vertex), ("a.frag.hlsl", fragment)],
        &[],
        "swapped_varying",
        "so it gets `a`",
    );
}

#[test]
fn a_varying_that_is_read_must_be_written() {
    let (fragment, title) = (reading(2, "inLight"), "the stage before never writes it");
    denied(
        &[FEEDS, ("a.frag", &fragment)],
        &[],
        "unwritten_varying",
        title,
    );
    taken(
        &[
            FEEDS,
            ("a.frag", &fragment.replace("= inLight", "= vec3(0)")),
        ],
        &[],
    );
    taken(
        &[
            FEEDS,
            (
                "a.frag",
                &format!("#pragma lint allow(unwritten_varying)\n{fragment}"),
            ),
        ],
        &[],
    );
}

#[test]
fn a_specialization_id_means_one_thing() {
    let stage =
        |constant| format!("layout(constant_id = 3) const {constant} = 1; void main() {{}}");
    for other in ["int rings", "float steps"] {
        let stages = [("a.vert", &*stage("int steps")), ("a.frag", &*stage(other))];
        denied(
            &stages,
            &[],
            "specialization_conflict",
            "specialization id 3 means two things",
        );
    }
    taken(
        &[
            ("a.vert", &stage("int steps")),
            ("a.frag", &stage("int STEPS")),
        ],
        &[],
    );
}

#[test]
fn what_a_ray_stage_takes_is_passed_by_another() {
    let options = [("target", text("vulkan1.2"))];
    let launch = (
        "a.rgen.hlsl",
        "RaytracingAccelerationStructure world; struct Hit { float3 color; uint depth; };
        void main() { Hit hit = (Hit)0; TraceRay(world, 0, 255, 0, 0, 0, (RayDesc)0, hit); CallShader(0, hit); }",
    );
    let sphere = (
        "a.rint.hlsl",
        "struct N { float3 n; }; void main() { ReportHit(1, 0, (N)0); }",
    );
    let glsl = |declaration: &str| {
        format!(
            "#extension GL_EXT_ray_tracing : require
            layout(binding = 9) buffer Kept {{ float kept[]; }};
            struct Alike {{ vec2 a; float b; uint c; }}; {declaration} it; void main() {{ kept[0] = float(it == it); }}"
        )
    };
    for (name, declaration, problem) in [
        (
            "a.rmiss",
            "layout(location = 0) rayPayloadInEXT Alike",
            None,
        ),
        (
            "a.rmiss",
            "layout(location = 0) rayPayloadInEXT vec4",
            Some("ray payload"),
        ),
        (
            "a.rcall",
            "layout(location = 0) callableDataInEXT vec3",
            Some("callable's parameter"),
        ),
        ("a.rchit", "hitAttributeEXT vec3", None),
        ("a.rchit", "hitAttributeEXT vec2", None),
        ("a.rchit", "hitAttributeEXT vec4", Some("hit attribute")),
    ] {
        let stages = [launch, sphere, (name, &glsl(declaration))];
        match problem {
            Some(what) => denied(&stages, &options, "ray_data_mismatch", what),
            None => drop(taken(&stages, &options)),
        }
    }
}

#[test]
fn a_variant_must_be_mentioned() {
    let shader = [("a.comp", "#ifdef FOG_COLOR\n#endif\nvoid main() {}")];
    let axis = |name| [("variants", table(name, Value::Flag(true)))];
    denied(
        &shader,
        &axis("FOG"),
        "unmentioned_variant",
        "no shader mentions `FOG`",
    );
    taken(&shader, &axis("FOG_COLOR"));
}

#[test]
fn a_heap_has_one_binding_in_all_stages() {
    let vertex = "cbuffer Scene : register(b0) { uint at; }
        float4 main() : SV_Position { ByteAddressBuffer it = ResourceDescriptorHeap[at]; return it.Load(0); }";
    let fragment = "cbuffer Paint : register(b1) { uint at; }
        float4 main() : SV_Target {
            Texture2D map = ResourceDescriptorHeap[at]; SamplerState by = SamplerDescriptorHeap[0];
            return map.Sample(by, 0);
        }";
    let stages = [("a.vert.hlsl", vertex), ("a.frag.hlsl", fragment)];
    let source = taken(&stages, &[]);
    assert_eq!(
        source
            .matches("RESOURCE_DESCRIPTOR_HEAP_BINDING: u32 = 2;")
            .count(),
        3
    );
    assert_eq!(
        source
            .matches("SAMPLER_DESCRIPTOR_HEAP_BINDING: u32 = 3;")
            .count(),
        2
    );
    assert!(source.contains("binding: 2, descriptor_type: 1000351000, count: None, stages: 0x11"));
    assert!(source.contains("\"VK_EXT_mutable_descriptor_type\""));

    let at = |set, binding| {
        Value::Table(vec![
            ("set".into(), text(set)),
            ("binding".into(), text(binding)),
        ])
    };
    let source = taken(&stages, &[("resource_heap_binding", at("0", "2"))]);
    assert_eq!(
        source
            .matches("SAMPLER_DESCRIPTOR_HEAP_BINDING: u32 = 3;")
            .count(),
        2
    );
    let source = taken(&stages, &[("resource_heap_binding", at("1", "7"))]);
    assert!(source.contains("set: 1, binding: 7, descriptor_type: 1000351000"));
}

#[test]
fn what_wgpu_would_refuse_is_refused_first() {
    let wgpu = [("wgpu", Value::Flag(true))];
    let stages = |vertex: (&str, &str), fragment: (&str, &str)| {
        [
            format!("{} void main() {{ gl_Position = {}; }}", vertex.0, vertex.1),
            format!(
                "{} layout(location = 0) out vec4 c; void main() {{ c = {}; }}",
                fragment.0, fragment.1
            ),
        ]
    };
    let check = |[vertex, fragment]: [String; 2], title| {
        refused(&[("a.vert", &vertex), ("a.frag", &fragment)], &wgpu, title)
    };
    let read = ("layout(binding = 0) readonly buffer B { vec4 b; };", "b");
    let written = ("layout(binding = 0) buffer B { vec4 b; };", "b++");
    check(stages(read, written), "binding 0 of set 0 to be used alike");
    let array = (
        "layout(binding = 1) uniform sampler2D maps[2];",
        "textureLod(maps[1], vec2(0), 0)",
    );
    check(
        stages(("layout(binding = 0) uniform B { vec4 b; };", "b"), array),
        "no uniform buffer in a bind group",
    );
}

#[test]
fn what_rust_cannot_describe_is_refused() {
    let high = [(
        "a.comp",
        "layout(set = 99, binding = 0) buffer B { int b; }; void main() {}",
    )];
    refused(&high, &[("ash", Value::Flag(true))], "set 99 is too high");
}

#[test]
fn a_pipeline_needs_what_its_stages_need_alone_and_together() {
    let narrow = "#extension GL_ARB_shader_clock : require
        layout(location = 0) in vec2 normal; layout(location = 0) out vec2 result;
        void main() { result = normal * vec2(clock2x32ARB()); }";
    let items = taken(
        &[FEEDS, ("a.frag", narrow)],
        &[("target", text("vulkan1.3"))],
    );
    for line in [
        r#"FEATURES: &[&str] = &["maintenance4", "shaderSubgroupClock"];"#,
        r#"EXTENSIONS: &[&str] = &["VK_KHR_shader_clock"];"#,
    ] {
        assert!(items.contains(line), "{items}");
    }
}
