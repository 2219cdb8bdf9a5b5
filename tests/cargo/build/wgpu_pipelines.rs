//! Generates wgpu's values for random interfaces, and for the shaders under `$WGPU_SHADERS`.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use shaderc_rs_core::embed::{
    ALLOWED, Batch, Form, Project, Settings, Source, Style, Unit, Value, word_literals,
};
use shaderc_rs_core::reflect::{DataType, Interface, Interpolation, Port, Scalar};
use shaderc_rs_core::{Options, Stage, Target, compile, compile_file};

/// `WGPU_ROUNDS=500 cargo test -p shader-tests-cargo wgpu` tries more.
const ROUNDS: u64 = 40;

/// A declaration, and an expression of four floats that uses it. `@` is its name, and `#` its place.
/// What starts with `[]` is an array, which must be in a set without uniform buffers.
type Row = (&'static str, &'static str);

#[rustfmt::skip]
const GLSL: &[Row] = &[
    ("layout(#) uniform B@ { vec3 a; float b[2]; mat3 c; } @;", "vec4(@.a * @.c, @.b[1])"),
    ("layout(#) readonly buffer B@ { vec4 @[]; };", "@[index]"),
    ("layout(#) buffer B@ { vec4 @[]; };", "@[index]"),
    ("layout(#) coherent buffer B@ { uint @; };", "vec4(atomicAdd(@, 1))"),
    ("layout(#) volatile buffer B@ { float @; };", "vec4(@)"),
    ("layout(#) buffer B@ { double @; };", "vec4(@ * 2)"),
    ("layout(#) readonly buffer B@ { int64_t @; };", "vec4(@ + 1)"),
    ("layout(#) readonly buffer B@ { f16vec4 @; };", "vec4(@)"),
    ("layout(#) uniform sampler2D @;", "textureLod(@, vec2(0), 0)"),
    ("layout(#) uniform sampler2D @;", "texelFetch(@, ivec2(0), 0)"),
    ("layout(#) uniform sampler1D @;", "texelFetch(@, 0, 0)"),
    ("layout(#) uniform usampler2D @;", "vec4(textureGather(@, vec2(0)))"),
    ("layout(#) uniform isampler3D @;", "vec4(texelFetch(@, ivec3(0), 0))"),
    ("layout(#) uniform samplerCubeArray @;", "textureLod(@, vec4(1), 0)"),
    ("layout(#) uniform sampler2DShadow @;", "vec4(textureLod(@, vec3(0), 0))"),
    ("layout(#) uniform sampler2DMS @;", "texelFetch(@, ivec2(0), 0)"),
    ("layout(#, r32f) uniform image2D @;", "(imageStore(@, ivec2(0), vec4(1)), imageLoad(@, ivec2(1)))"),
    ("layout(#, rgba8) uniform image2DArray @;", "(imageStore(@, ivec3(0), vec4(1)), imageLoad(@, ivec3(1)))"),
    ("layout(#, rgba16f) uniform image3D @;", "(imageStore(@, ivec3(0), vec4(1)), vec4(0))"),
    ("layout(#, rg16) uniform writeonly image2D @;", "(imageStore(@, ivec2(0), vec4(1)), vec4(0))"),
    ("layout(#, r8ui) uniform readonly uimage2D @;", "vec4(imageLoad(@, ivec2(0)))"),
    ("[]layout(#) uniform sampler2D @[3];", "textureLod(@[1], vec2(0), 0)"),
    ("[]layout(#) uniform sampler2D @[2];", "textureLod(@[index], vec2(0), 0)"),
];

#[rustfmt::skip]
const HLSL: &[Row] = &[
    ("[[#]] cbuffer B@ { float3 a@; float4x4 @; }", "mul(@, float4(a@, 1))"),
    ("[[#]] StructuredBuffer<float4> @;", "@[index]"),
    ("[[#]] RWStructuredBuffer<float4> @;", "@[index]++"),
    ("[[#]] RWStructuredBuffer<float4> @;", "@[@.IncrementCounter()]"),
    ("[[#]] ByteAddressBuffer @;", "@.Load<float4>(0)"),
    ("[[#]] Texture2D @;", "same(@).SampleLevel(smooth, 0, 0)"),
    ("[[#]] Texture2D @;", "same(@).SampleCmpLevelZero(less, 0, 0)"),
    ("[[#]] Texture2D<int4> @;", "@.Gather(nearest, 0)"),
    ("[[#]] Texture2DArray @;", "@.Load(0)"),
    ("[[#]] Texture2DMS<float4> @;", "@.Load(0, 0)"),
    ("[[#]] RWTexture2D<float4> @;", "(@[uint2(0, 0)] = 1)"),
    ("[[#]] RWTexture2D<uint> @;", "@[uint2(0, 0)]++"),
    ("[][[#]] Texture2D @[4];", "@[index].SampleLevel(smooth, 0, 0)"),
];

const GLSL_START: &str = "#version 460
    #extension GL_EXT_shader_explicit_arithmetic_types : require
    #extension GL_KHR_shader_subgroup_arithmetic : require
    int index;\n";
const HLSL_START: &str = "static uint index;
    template<typename T> T same(T it) { return it; }
    [[vk::binding(20)]] SamplerState smooth;
    [[vk::binding(21)]] SamplerState nearest;
    [[vk::binding(22)]] SamplerComparisonState less;\n";

/// What may follow `index = ..; sum = ..;` in the vertex, fragment and compute shaders of GLSL.
const EXTRAS: [&[&str]; 3] = [
    &["", "", "gl_ClipDistance[0] = 1;"],
    &[
        "",
        "",
        "sum += gl_PrimitiveID;",
        "gl_FragDepth = 0;",
        "sum += gl_SampleID;",
    ],
    &[
        "",
        "sum += subgroupAdd(1.0);",
        "subgroupBarrier();",
        "barrier();",
    ],
];

struct Random(u64);

impl Random {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (self.0 >> 33) as usize % limit
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}

/// The stages declare the same resources, and each uses some of them.
fn random_stages(seed: u64) -> Vec<Source> {
    let (mut random, is_hlsl) = (Random(seed), seed % 2 == 1);
    let (mut text, rows) = if is_hlsl {
        (HLSL_START.to_owned(), HLSL)
    } else {
        (GLSL_START.to_owned(), GLSL)
    };
    let mut uses = Vec::new();
    for binding in 0..4 {
        let (declaration, used) = random.pick(rows);
        let (declaration, set) = declaration
            .strip_prefix("[]")
            .map_or((declaration, random.below(2)), |it| (it, 3));
        let place = match is_hlsl {
            true => format!("vk::binding({binding}, {set})"),
            false => format!("set = {set}, binding = {binding}"),
        };
        text += &declaration
            .replace('#', &place)
            .replace('@', &format!("r{binding}"));
        uses.push(used.replace('@', &format!("r{binding}")));
    }
    if random.below(2) == 0 {
        let (members, used) = (
            random.pick(&["float a;", "vec3 a;", "vec4 b; vec2 a;", "mat3 b; float a;"]),
            "push.a.x",
        );
        text += &match is_hlsl {
            true => format!(
                "struct P {{ {} }}; [[vk::push_constant]] P push;",
                members.replace("vec", "float").replace("mat3", "float3x3")
            ),
            false => format!("layout(push_constant) uniform P {{ {members} }} push;"),
        };
        uses.push(used.to_owned());
    }
    let stages: &[usize] = if random.below(4) == 0 { &[2] } else { &[0, 1] };
    let source = |&stage: &usize| {
        let used = uses.iter().filter(|_| random.below(3) > 0);
        let sum: String = used.map(|it| format!("sum += {it};\n")).collect();
        let main = match (is_hlsl, stage) {
            (true, 0) => "float4 main(float4 sum : A, uint2 i : B, out uint next : C) : SV_Position { next = index = i.x; $ return sum; }",
            (true, 1) => "float4 main(uint i : C) : SV_Target { float4 sum = index = i; $ return sum; }",
            (true, _) => "groupshared float4 sum; [numthreads(8, 1, 1)] void main(uint i : SV_GroupIndex) { index = i; $ }",
            (_, 0) => "layout(location = 1) in mat2 a; layout(location = 0) out int next;
                void main() { next = index = gl_VertexIndex; vec4 sum = vec4(a); $ gl_Position = sum; }",
            (_, 1) => "layout(location = 0) flat in int next; layout(location = 0) out vec4 sum;
                void main() { index = next; sum = vec4(0); $ }",
            _ => "layout(local_size_x = 8) in; shared vec4 sum; void main() { index = int(gl_LocalInvocationIndex); $ }",
        };
        let extra = if is_hlsl {
            ""
        } else {
            random.pick(EXTRAS[stage])
        };
        let name = format!(
            "{seed}.{}.{}",
            ["vert", "frag", "comp"][stage],
            if is_hlsl { "hlsl" } else { "glsl" }
        );
        inline(
            &name,
            format!("{text}\n{}", main.replace('$', &(sum + extra))),
        )
    };
    stages.iter().map(source).collect()
}

fn inline(name: &str, text: String) -> Source {
    Source {
        text: Some(text),
        ..Source::file(name)
    }
}

/// A vertex shader that writes whatever `fragment` reads.
fn feeder(fragment: &Interface) -> Source {
    let (mut outputs, mut body) = (String::new(), String::new());
    for port @ Port { location, .. } in &fragment.inputs {
        let qualifier = |it: &Interpolation| format!("{it:?} ").to_lowercase();
        let qualifiers: String = port.interpolation.iter().map(qualifier).collect();
        let (ty, zero) = glsl_type(&port.ty);
        let _ = writeln!(
            outputs,
            "layout(location = {location}) {qualifiers} out {ty} at{location};"
        );
        let _ = writeln!(body, "at{location} = {zero};");
    }
    inline(
        "feeder.vert",
        format!("#version 450\n{outputs}void main() {{\n{body}}}"),
    )
}

/// With a value of it.
fn glsl_type(ty: &DataType) -> (String, String) {
    let of = |scalar| match scalar {
        Scalar::Float(_) => ("float", ""),
        Scalar::Int(_) => ("int", "i"),
        _ => ("uint", "u"),
    };
    let name = match ty {
        DataType::Scalar(scalar) => of(*scalar).0.to_owned(),
        DataType::Vector(scalar, length) => format!("{}vec{length}", of(*scalar).1),
        DataType::Matrix(it) if it.is_row_major => format!("mat{}x{}", it.rows, it.columns),
        DataType::Matrix(it) => format!("mat{}x{}", it.columns, it.rows),
        DataType::Array {
            element,
            length: Some(length),
            ..
        } => {
            let (element, zero) = glsl_type(element);
            let name = format!("{element}[{length}]");
            return (
                name.clone(),
                format!("{name}({})", vec![zero; *length as usize].join(", ")),
            );
        }
        _ => unreachable!("no stage passes on a {ty:?}"),
    };
    (name.clone(), format!("{name}(0)"))
}

/// The files that compile for wgpu, each a pipeline.
fn find(folder: &Path, found: &mut Vec<Vec<Source>>) {
    for path in fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        if path.is_dir() {
            find(&path, found);
        } else if let Ok(shader) = compile_file(&path, &options(&path)) {
            let mut source = Source::file(path.to_str().unwrap());
            source
                .settings
                .set("lang", &Value::Text(language(&path).to_owned()))
                .unwrap();
            let feeder = (shader.stage() == Stage::Fragment).then(|| feeder(&shader.interface()));
            found.push(feeder.into_iter().chain([source]).collect());
        }
    }
}

/// As its name or one of its folders tells.
fn language(path: &Path) -> &'static str {
    if path.to_string_lossy().contains("hlsl") {
        "hlsl"
    } else {
        "glsl"
    }
}

fn options(path: &Path) -> Options {
    Options::new()
        .target(Target::Wgpu)
        .lang(language(path).parse::<shaderc_rs_core::Language>().unwrap())
}

/// The formats that the last stage draws to.
fn targets(last: &Source) -> String {
    let (path, mut targets) = (Path::new(&last.name), Vec::new());
    let shader = match &last.text {
        Some(text) => compile(&last.name, text, &options(path)),
        None => compile_file(path, &options(path)),
    };
    for port in shader.unwrap().interface().outputs {
        let kind = match glsl_type(&port.ty).0.chars().next() {
            Some('i') => "Sint",
            Some('u') => "Uint",
            _ => "Unorm",
        };
        targets.resize(port.location as usize, "None".to_owned());
        targets.push(format!("Some(wgpu::TextureFormat::R8{kind})"));
    }
    targets.join(", ")
}

pub fn generate() {
    println!("cargo::rerun-if-env-changed=WGPU_ROUNDS\ncargo::rerun-if-env-changed=WGPU_SHADERS");
    let rounds = env::var("WGPU_ROUNDS").map_or(ROUNDS, |rounds| rounds.parse().unwrap());
    let mut pipelines: Vec<_> = (0..rounds).map(random_stages).collect();
    if let Some(folder) = env::var_os("WGPU_SHADERS") {
        find(folder.as_ref(), &mut pipelines);
    }
    let mut settings = Settings::default();
    settings.set_default("wgpu", true);
    let style = Style {
        words: word_literals,
        depth: None,
    };
    let (mut modules, mut cases) = (String::new(), String::new());
    for (number, sources) in pipelines.into_iter().enumerate() {
        let unit = Unit {
            form: Form::Pipeline,
            sources,
            settings: settings.clone(),
        };
        let outcome = unit.compile(&Batch::new(&Project::default()), &style);
        let last = unit.sources.last().unwrap();
        let Some(product) = outcome.product else {
            assert!(last.text.is_none(), "{:#?}", outcome.findings);
            println!(
                "cargo::warning={} is refused: {:?}",
                last.name,
                outcome
                    .findings
                    .iter()
                    .find(|it| it.is_error)
                    .map(|it| it.body.lines().next())
            );
            continue;
        };
        let _ = writeln!(modules, "{ALLOWED} mod p{number} {{ {} }}", product.items);
        let vertices = match product.items.contains("VERTEX_LAYOUT") {
            true => format!("Some(p{number}::wgpu::VERTEX_LAYOUT)"),
            false => "None".to_owned(),
        };
        let _ = writeln!(
            cases,
            "case!({:?}, p{number}, {vertices}, [{}]),",
            last.name,
            targets(last)
        );
    }
    let file = PathBuf::from(env::var_os("OUT_DIR").unwrap()).join("wgpu_pipelines.rs");
    fs::write(
        file,
        format!("{modules}static CASES: &[Case] = &[\n{cases}];"),
    )
    .unwrap();
}
