//! Seeded random GLSL programs whose results the language defines.
//!
//! They compute with integers only. Divisors are positive, shifts and indices in range, variables
//! initialised, loops bounded, and an expression has at most one side effect, in a place where the
//! order is fixed. Several programs share a shader, since a driver is slow to start on one.

mod expressions;
mod statements;
mod types;

use std::ops::Range;

use crate::random::Random;
use types::Type;

/// Each program runs this often, side by side, on different inputs.
const INVOCATIONS: usize = 4;
/// The words of the buffer that one run of one program has to itself.
const WORDS_PER_RUN: usize = 8;
const WORDS_PER_PROGRAM: usize = INVOCATIONS * WORDS_PER_RUN;
const PROGRAMS_PER_SHADER: u64 = 10;

/// A compute shader with one program for each seed. It works on a storage buffer at binding 0.
pub struct Batch {
    pub seeds: Range<u64>,
    pub source: String,
}

impl Batch {
    /// The programs that the variable `SEEDS` names, or else the `usual` ones.
    pub fn all(usual: &str) -> impl Iterator<Item = Self> {
        let seeds = std::env::var("SEEDS").unwrap_or(usual.to_owned());
        let (start, end) = seeds.split_once("..").expect("SEEDS is a range");
        let [start, end] =
            [start, end].map(|seed| seed.parse::<u64>().expect("a seed is a number"));
        let firsts = (start..end).step_by(PROGRAMS_PER_SHADER as usize);
        firsts.map(move |first| Self::new(first..end.min(first + PROGRAMS_PER_SHADER)))
    }

    fn new(seeds: Range<u64>) -> Self {
        let mut source = format!(
            "#version 450\n#extension GL_EXT_control_flow_attributes : require\n\
             layout(local_size_x = {INVOCATIONS}) in;\n\
             layout(binding = 0) buffer Data {{ uint data[]; }};\n{}",
            types::DECLARATIONS
        );
        let mut calls = String::new();
        for (seed, start) in seeds.clone().zip((0..).step_by(WORDS_PER_PROGRAM)) {
            let mut program = Program::new(seed, start);
            source += &program.write();
            calls += &format!("    program{seed}();\n");
        }
        source += &format!("void main() {{\n{calls}}}\n");
        Self { seeds, source }
    }

    /// What the buffer holds before the run.
    pub fn input(&self) -> Vec<u32> {
        let words = |seed: u64| {
            let mut random = Random(!seed);
            (0..WORDS_PER_PROGRAM).map(move |_| random.word())
        };
        self.seeds.clone().flat_map(words).collect()
    }

    /// The seeds of the programs whose results differ between two runs.
    pub fn differences(&self, first: &[u32], second: &[u32]) -> Vec<u64> {
        let results = first
            .chunks(WORDS_PER_PROGRAM)
            .zip(second.chunks(WORDS_PER_PROGRAM));
        let differing = self
            .seeds
            .clone()
            .zip(results)
            .filter(|(_, (first, second))| first != second);
        differing.map(|(seed, _)| seed).collect()
    }
}

#[derive(Clone)]
struct Variable {
    name: String,
    ty: Type,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Local,
    Global,
    /// Only its loop changes it.
    Counter,
}

#[derive(Clone)]
struct Function {
    name: String,
    result: Type,
    /// With their qualifiers.
    parameters: Vec<(&'static str, Type)>,
}

struct Program {
    seed: u64,
    random: Random,
    /// Where its words start in the buffer.
    start: usize,
    names: usize,
    scope: Vec<Variable>,
    functions: Vec<Function>,
    /// How many statements the current function may still get.
    statements: usize,
    /// How many calls the program may still get. It bounds the size after inlining.
    calls: usize,
}

impl Program {
    fn new(seed: u64, start: usize) -> Self {
        Self {
            seed,
            random: Random(seed),
            start,
            names: 0,
            scope: Vec::new(),
            functions: Vec::new(),
            statements: 0,
            calls: 0,
        }
    }

    fn name(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}_{}", self.seed, self.names)
    }

    fn declare(&mut self, ty: Type, kind: Kind) -> String {
        let name = self.name("v");
        self.scope.push(Variable {
            name: name.clone(),
            ty,
            kind,
        });
        name
    }

    /// One of this run's words in the buffer.
    fn memory(&self, index: &str) -> String {
        format!(
            "data[{}u + gl_LocalInvocationIndex * {WORDS_PER_RUN}u + {index}]",
            self.start
        )
    }

    fn write(&mut self) -> String {
        let mut text = String::new();
        for _ in 0..self.random.below(3) {
            let ty = self.random.pick(&types::ALL);
            let value = self.constant(ty);
            text += &format!(
                "{} {} = {value};\n",
                ty.name(),
                self.declare(ty, Kind::Global)
            );
        }
        for _ in 0..self.random.below(3) {
            text += &self.function();
        }
        (self.statements, self.calls) = (10, 2);
        let mut body = String::new();
        for _ in 0..2 {
            body += &self.declaration();
        }
        body += &self.statements(statements::Place::function(None));
        let result = self.memory("0u");
        for variable in self.scope.clone() {
            body += &format!(
                "{result} = {result} * 31u + {};\n",
                variable.ty.digest(&variable.name)
            );
        }
        text + &format!("void program{}() {{\n{body}}}\n", self.seed)
    }

    fn function(&mut self) -> String {
        let outer = self.scope.len();
        let mut function = Function {
            name: self.name("f"),
            result: self.random.pick(&types::ALL),
            parameters: Vec::new(),
        };
        let (mut parameters, mut body) = (Vec::new(), String::new());
        for _ in 0..1 + self.random.below(3) {
            let (qualifier, ty) = (
                self.random.pick(&["in", "in", "inout", "inout", "out"]),
                self.random.pick(&types::ALL),
            );
            let first_value = self.expression(ty, 1);
            let name = self.declare(ty, Kind::Local);
            if qualifier == "out" {
                body += &format!("{name} = {first_value};\n");
            }
            parameters.push(format!("{qualifier} {} {name}", ty.name()));
            function.parameters.push((qualifier, ty));
        }
        (self.statements, self.calls) = (5, 1);
        body += &self.statements(statements::Place::function(Some(function.result)));
        let result = self.expression(function.result, 2);
        let text = format!(
            "{} {}({}) {{\n{body}return {result};\n}}\n",
            function.result.name(),
            function.name,
            parameters.join(", ")
        );
        self.scope.truncate(outer);
        self.functions.push(function);
        text
    }
}
