//! GLSL programs that store their variables all along, as `shown = x;`, to hold what a debugger
//! would show against that.

use crate::random::Random;

const HEAD: &str = "#version 450
#extension GL_EXT_control_flow_attributes : require
layout(binding = 0) buffer Data { uint given; volatile uint shown; };
struct Pair { uint a, b; };
";

const FUNCTIONS: usize = 3;

struct Writer {
    random: Random,
    text: String,
    /// How many functions there are to call.
    functions: usize,
    loops: usize,
}

/// Every function has the variables `x`, `y` and `p`, which blocks declare anew.
pub fn program(seed: u64) -> String {
    let mut writer = Writer {
        random: Random(seed),
        text: HEAD.to_owned(),
        functions: 0,
        loops: 0,
    };
    while writer.functions < FUNCTIONS {
        writer.function(&format!("f{}(inout uint x, uint y) {{", writer.functions));
        writer.functions += 1;
    }
    writer.function("main() {\nuint x = given, y = 1;");
    writer.text
}

impl Writer {
    fn line(&mut self, line: &str) {
        self.text += line;
        self.text.push('\n');
    }

    fn function(&mut self, head: &str) {
        self.line(&format!("void {head}\nPair p = Pair(y, 2);"));
        self.statements(3);
        self.line("}");
    }

    fn variable(&mut self) -> &'static str {
        self.random.pick(&["x", "y", "p.a", "p.b"])
    }

    fn value(&mut self) -> String {
        let (variable, number) = (self.variable(), self.random.below(5));
        match self.random.below(5) {
            0 => number.to_string(),
            1 => variable.to_owned(),
            2 => "given".to_owned(),
            _ => format!(
                "{variable} {} {number}",
                self.random.pick(&["+", "*", "/", "^"])
            ),
        }
    }

    fn block(&mut self, head: &str, depth: usize) {
        self.line(&format!("{head} {{"));
        if self.random.one_in(4) {
            let (name, value) = (
                self.random.pick(&["x", "y"]),
                self.random.pick(&["p.a", "3"]),
            );
            self.line(&format!("uint {name} = {value};"));
        }
        self.statements(depth - 1);
        self.line("}");
    }

    fn statements(&mut self, depth: usize) {
        for _ in 0..2 + self.random.below(4) {
            self.statement(depth);
        }
    }

    fn statement(&mut self, depth: usize) {
        let (variable, value) = (self.variable(), self.value());
        match self.random.below(if depth == 0 { 7 } else { 11 }) {
            0 | 1 => self.line(&format!("{variable} = {value};")),
            2 if self.functions > 0 => {
                let callee = self.random.below(self.functions);
                self.line(&format!("f{callee}({variable}, {value});"));
            }
            3 => {
                let exits = ["return", "break", "continue"];
                let exit = self
                    .random
                    .pick(&exits[..if self.loops > 0 { 3 } else { 1 }]);
                self.line(&format!("if ({variable} == ({value})) {exit};"));
            }
            7 | 8 => {
                self.block(&format!("if ({variable} < ({value}))"), depth);
                if self.random.one_in(2) {
                    self.block("else", depth);
                }
            }
            9 => {
                let bound = self.random.pick(&["2", "given"]);
                self.loops += 1;
                let head = format!("[[unroll]] for (uint i = 0; i < {bound}; i++)");
                self.block(&head, depth);
                self.loops -= 1;
            }
            10 => {
                self.line(&format!("switch ({variable}) {{"));
                for label in ["case 1:", "default:", "case 2:"] {
                    self.block(label, depth);
                    let end = self.random.pick(&["", "break;"]);
                    self.line(end);
                }
                self.line("}");
            }
            _ => self.line(&format!("shown = {variable};")),
        }
    }
}
