//! Seeded random HLSL programs whose results the language defines.
//!
//! They are about what a front end decides: which name, overload, specialization, type or
//! conversion is meant. The generator does not know the answers. It only sees to it that every
//! answer gives a defined result, and that different answers give different ones:
//!
//! - Whatever is stored or passed is *small*: from 0 to 15.5, in halves. So any conversion is
//!   defined, and sums and products of a few such values are exact.
//! - The constants `k` and `m` and the functions `f` and `g` are declared over and over, in every
//!   kind of scope, and any of them may stand for any other.
//! - Each function adds a number of its own to `tally`, and `id` tells an expression's type.
//!
//! A few programs make an ambiguous call. Then both compilers must refuse them.

mod bit_fields;
mod expressions;
mod functions;
mod integers;
mod memory;
mod records;
mod scopes;
mod statements;
mod text;
mod types;

use std::collections::HashSet;

use crate::random::Random;
use functions::Function;
pub use memory::WINDOW_WORDS;
pub use text::Program;
use text::optional;
use types::Type;

/// What comes before the programs of a shader.
pub const PRELUDE: &str = include_str!("prelude.hlsl");

impl Program {
    pub fn new(seed: u64) -> Self {
        let mut generator = Generator {
            random: Random(seed),
            names: 0,
            namespace: Vec::new(),
            declared: HashSet::new(),
            types: Vec::new(),
            constants: Vec::new(),
            variables: Vec::new(),
            functions: Vec::new(),
            exercises: Vec::new(),
            may_call: true,
        };
        let marked = generator.program(seed.is_multiple_of(8));
        Self { marked }
    }
}

/// Something that holds small values.
#[derive(Clone)]
struct Variable {
    path: String,
    ty: Type,
    is_writable: bool,
}

struct Generator {
    random: Random,
    names: usize,
    /// The namespaces that are open.
    namespace: Vec<String>,
    /// The paths of the names that are used over and over, with the parameters of functions.
    declared: HashSet<String>,
    types: Vec<Type>,
    /// Small constant expressions.
    constants: Vec<String>,
    variables: Vec<Variable>,
    functions: Vec<Function>,
    /// Statements for `run` that put a declaration to use.
    exercises: Vec<String>,
    /// Whether a call here is sure not to recurse.
    may_call: bool,
}

impl Generator {
    fn program(&mut self, uses_memory: bool) -> String {
        let mut text = self.first_names();
        for _ in 0..if uses_memory { 2 } else { 4 } {
            text += &self.declaration();
        }
        if uses_memory {
            text += &self.memory();
        }
        let mut body = self.local();
        for function in self.functions.clone() {
            body += &self.exercise(&function);
        }
        body += &self.exercises.concat();
        body += &self.statements(2);
        body += &self.note_variables(0);
        text + &format!("void run@() {{\n{body}}}\n")
    }

    fn declaration(&mut self) -> String {
        optional(&match self.random.below(20) {
            0..3 if self.namespace.len() < 2 => self.namespace(),
            0..4 => self.names_again(),
            4..6 => self.enumeration(),
            6 => self.global(),
            7..10 => self.overloads(),
            10..12 => self.procedure(),
            12..14 => self.template(),
            14 => self.traits(),
            15 => self.bit_fields(),
            _ => self.record(),
        })
    }

    fn name(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}_@", self.names)
    }

    /// How `name`, declared here, is found from anywhere.
    fn path(&self, name: &str) -> String {
        let outer = self.namespace.iter().map(|space| format!("{space}::"));
        outer.collect::<String>() + name
    }

    /// Runs `write`, and then forgets the variables that it declared.
    fn scoped(&mut self, write: impl FnOnce(&mut Self) -> String) -> String {
        let outer = self.variables.len();
        let text = write(self);
        self.variables.truncate(outer);
        text
    }

    fn variable(&mut self, path: &str, ty: &Type) {
        self.variables.push(Variable {
            path: path.to_owned(),
            ty: ty.clone(),
            is_writable: true,
        });
    }

    /// A statement that shows that the function around it was called.
    fn tally(&mut self) -> String {
        format!("tally += {};", 1 + self.random.below(9999))
    }
}
