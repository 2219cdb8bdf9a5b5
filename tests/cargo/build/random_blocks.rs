//! Makes random blocks under each layout rule. For each there is a shader that copies every number
//! to an array, and Rust code that fills the generated struct with numbers in a known order.

use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

use shader_build::{Build, Options};

/// `LAYOUT_ROUNDS=50 cargo test -p shader-tests-cargo layout` tries more.
const ROUNDS: u64 = 4;

/// Whether it is HLSL, the option `layout`, and the block with `@` for its members.
const RULES: [(bool, &str, &str); 12] = [
    (
        false,
        "gl",
        "layout(binding = 1, std140) uniform Block { @ } data;",
    ),
    (
        false,
        "gl",
        "layout(binding = 1, std140) buffer Block { @ } data;",
    ),
    (
        false,
        "gl",
        "layout(binding = 1, std430) buffer Block { @ } data;",
    ),
    (
        false,
        "scalar",
        "layout(binding = 1, scalar) buffer Block { @ } data;",
    ),
    (true, "relaxed", CONSTANT),
    (true, "dx", CONSTANT),
    (true, "gl", CONSTANT),
    (true, "scalar", CONSTANT),
    (true, "relaxed", STRUCTURED),
    (true, "dx", STRUCTURED),
    (true, "gl", STRUCTURED),
    (true, "scalar", STRUCTURED),
];
const CONSTANT: &str = "struct Block { @ }; ConstantBuffer<Block> data : register(b1);";
const STRUCTURED: &str = "struct Block { @ }; StructuredBuffer<Block> blocks : register(t1);
    #define data blocks[0]";

const GLSL_START: &str = "#version 450
    #extension GL_EXT_scalar_block_layout : require
    #extension GL_EXT_shader_explicit_arithmetic_types : require
    layout(binding = 0) buffer Seen { uint seen[]; };";
const HLSL_START: &str = "RWStructuredBuffer<uint> seen : register(u0);";

/// Its name, the start of its vectors' and matrices' names in GLSL, and the end of a Rust literal.
#[derive(Clone, Copy)]
struct Scalar(&'static str, &'static str, &'static str);

/// Floats come first, and last what HLSL lacks.
const SCALARS: [Scalar; 10] = [
    Scalar("float", "", ".0_f32"),
    Scalar("float", "", ".0_f32"),
    Scalar("double", "d", ".0_f64"),
    Scalar("float16_t", "f16", ".0_f32"),
    Scalar("int", "i", "_i32"),
    Scalar("uint", "u", "_u32"),
    Scalar("bool", "b", " % 2 == 1"),
    Scalar("uint16_t", "u16", "_u16"),
    Scalar("int64_t", "i64", "_i64"),
    Scalar("uint8_t", "u8", "_u8"),
];

enum Type {
    Scalar(Scalar),
    Vector(Scalar, u64),
    Matrix {
        scalar: Scalar,
        columns: u64,
        rows: u64,
        by_row: bool,
    },
    Array(Box<Type>, u64),
    Struct(String, Vec<Type>),
}

#[derive(Default)]
struct Case {
    state: u64,
    name: String,
    is_hlsl: bool,
    has_glam: bool,
    structs: Vec<String>,
    /// The statements of the shader, and what each must store.
    copies: String,
    expected: Vec<u64>,
}

pub fn generate() {
    println!("cargo::rerun-if-env-changed=LAYOUT_ROUNDS");
    let rounds = env::var("LAYOUT_ROUNDS").map_or(ROUNDS, |rounds| rounds.parse().unwrap());
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").unwrap());
    let (mut build, mut rust) = (Build::new(), String::from("vec![\n"));
    for (seed, (is_hlsl, layout, block)) in (0..rounds * 12).zip(RULES.into_iter().cycle()) {
        let mut case = Case {
            state: seed,
            name: format!("case{seed}"),
            is_hlsl,
            has_glam: seed / 12 % 2 == 1,
            ..Case::default()
        };
        let (shader, value) = case.write(block);
        let Case { name, expected, .. } = &case;
        let file = format!("{name}.{}", if is_hlsl { "hlsl" } else { "glsl" });
        fs::write(out_dir.join(&file), shader).unwrap();
        let options = Options::new().layout(layout).glam(case.has_glam);
        build.file_with(out_dir.join(file), options);
        let is_uniform = block.contains("uniform") || block == CONSTANT;
        let _ = writeln!(
            rust,
            "Case {{ name: {name:?}, words: {name}::SPIRV, features: {name}::FEATURES, layout: {layout:?}, is_uniform: {is_uniform},
                bytes: bytemuck::bytes_of(&{value}).to_vec(), expected: &{expected:?} }},"
        );
    }
    fs::write(out_dir.join("random_cases.rs"), rust + "]").unwrap();
    build
        .name("random")
        .stage("comp")
        .target("vulkan1.2")
        .hlsl_16bit(true)
        .types(true)
        .compile();
}

impl Case {
    /// SplitMix64.
    fn below(&mut self, limit: u64) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ self.state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed ^ mixed >> 31) % limit
    }

    /// The shader, and a Rust expression of its block.
    fn write(&mut self, block: &str) -> (String, String) {
        let count = 4 + self.below(5);
        let (members, types) = self.members(count, 2, None);
        let value = self.value(&Type::Struct("Block".to_owned(), types), "data");
        let (start, attribute) = match self.is_hlsl {
            true => (HLSL_START, "[numthreads(1, 1, 1)]"),
            false => (GLSL_START, ""),
        };
        let (structs, block, copies) = (
            self.structs.concat(),
            block.replace('@', &members),
            &self.copies,
        );
        (
            format!("{start}\n{structs}{block}\n{attribute} void main() {{\n{copies}}}\n"),
            value,
        )
    }

    /// In GLSL only a block's members say how matrices are stored, and others have that
    /// `inherited`.
    fn members(&mut self, count: u64, depth: u32, inherited: Option<bool>) -> (String, Vec<Type>) {
        let (mut text, mut types) = (String::new(), Vec::new());
        for index in 0..count {
            let by_row = inherited.unwrap_or_else(|| self.below(3) == 0);
            let ty = self.any_type(depth, by_row);
            let (mut inner, mut lengths) = (&ty, String::new());
            while let Type::Array(element, length) = inner {
                let _ = write!(lengths, "[{length}]");
                inner = element;
            }
            let order = match (self.is_hlsl, inner) {
                (true, Type::Matrix { .. }) if by_row => "row_major ",
                (false, _) if by_row && inherited.is_none() => "layout(row_major) ",
                _ => "",
            };
            let _ = write!(
                text,
                "\n    {order}{} m{index}{lengths};",
                self.spell(inner)
            );
            types.push(ty);
        }
        (text, types)
    }

    fn any_type(&mut self, depth: u32, by_row: bool) -> Type {
        let scalar = SCALARS[self.below(SCALARS.len() as u64 - u64::from(self.is_hlsl)) as usize];
        match self.below(if depth == 0 { 6 } else { 10 }) {
            0..2 => Type::Scalar(scalar),
            2..5 => Type::Vector(scalar, 2 + self.below(3)),
            5 => {
                let columns = 2 + self.below(3);
                let rows = if self.below(2) == 0 {
                    columns
                } else {
                    2 + self.below(3)
                };
                Type::Matrix {
                    scalar: SCALARS[self.below(4) as usize],
                    columns,
                    rows,
                    by_row,
                }
            }
            6..8 => Type::Array(
                Box::new(self.any_type(depth - 1, by_row)),
                1 + self.below(3),
            ),
            _ => {
                let count = 1 + self.below(3);
                let (members, types) =
                    self.members(count, depth - 1, (!self.is_hlsl).then_some(by_row));
                let name = format!("S{}", self.structs.len());
                self.structs
                    .push(format!("struct {name} {{{members}\n}};\n"));
                Type::Struct(name, types)
            }
        }
    }

    fn spell(&self, ty: &Type) -> String {
        match (ty, self.is_hlsl) {
            (Type::Scalar(scalar), _) => scalar.0.to_owned(),
            (Type::Vector(scalar, length), true) => format!("{}{length}", scalar.0),
            (Type::Vector(scalar, length), false) => format!("{}vec{length}", scalar.1),
            (
                Type::Matrix {
                    scalar,
                    columns,
                    rows,
                    ..
                },
                true,
            ) => format!("{}{rows}x{columns}", scalar.0),
            (
                Type::Matrix {
                    scalar,
                    columns,
                    rows,
                    ..
                },
                false,
            ) => format!("{}mat{columns}x{rows}", scalar.1),
            (Type::Struct(name, _), _) => name.clone(),
            (Type::Array(element, _), _) => self.spell(element),
        }
    }

    /// A plain Rust value for the shader's `place`.
    fn value(&mut self, ty: &Type, place: &str) -> String {
        match *ty {
            Type::Scalar(scalar) => {
                let (index, number) = (self.expected.len(), 1 + self.below(250));
                let _ = writeln!(self.copies, "    seen[{index}] = uint({place});");
                self.expected.push(if scalar.0 == "bool" {
                    number % 2
                } else {
                    number
                });
                format!("{number}{}", scalar.2)
            }
            Type::Vector(scalar, length) => {
                list(length, |at| {
                    self.value(&Type::Scalar(scalar), &format!("{place}[{at}]"))
                }) + ".into()"
            }
            Type::Matrix {
                scalar,
                columns,
                rows,
                by_row,
            } => {
                let is_glam = self.has_glam && columns == rows && scalar.1 != "f16";
                let by_row = by_row && !is_glam;
                let (count, length) = if by_row {
                    (rows, columns)
                } else {
                    (columns, rows)
                };
                let mut number = |vector, at| {
                    let (first, second) = if by_row == self.is_hlsl {
                        (vector, at)
                    } else {
                        (at, vector)
                    };
                    self.value(
                        &Type::Scalar(scalar),
                        &format!("{place}[{first}][{second}]"),
                    )
                };
                let vectors = list(count, |vector| list(length, |at| number(vector, at)));
                match is_glam {
                    true => format!(
                        "glam::{}Mat{count}::from_cols_array_2d(&{vectors})",
                        scalar.1.to_uppercase()
                    ),
                    false => vectors,
                }
            }
            Type::Array(ref element, length) => {
                list(length, |at| self.value(element, &format!("{place}[{at}]")))
            }
            Type::Struct(ref name, ref members) => {
                let values = members.iter().enumerate();
                let values: Vec<_> = values
                    .map(|(at, ty)| self.value(ty, &format!("{place}.m{at}")))
                    .collect();
                format!("{}::{name}::new({})", self.name, values.join(", "))
            }
        }
    }
}

fn list(length: u64, item: impl FnMut(u64) -> String) -> String {
    format!("[{}]", (0..length).map(item).collect::<Vec<_>>().join(", "))
}
