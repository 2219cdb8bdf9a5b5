//! Random statements.

use super::types::{self, Type};
use super::{Kind, Program};

/// What surrounds a statement.
#[derive(Clone, Copy)]
pub(super) struct Place {
    result: Option<Type>,
    depth: usize,
    loops: usize,
    may_break: bool,
}

impl Place {
    pub(super) fn function(result: Option<Type>) -> Self {
        Self {
            result,
            depth: 0,
            loops: 0,
            may_break: false,
        }
    }
}

impl Program {
    /// As many as are left, or for a nested block a few.
    pub(super) fn statements(&mut self, place: Place) -> String {
        let mut text = String::new();
        while self.statements > 0 {
            self.statements -= 1;
            text += &self.statement(place);
            if place.depth > 0 && self.random.one_in(2) {
                break;
            }
        }
        text
    }

    fn block(&mut self, place: Place) -> String {
        let outer = self.scope.len();
        let mut text = self.statements(Place {
            depth: place.depth + 1,
            ..place
        });
        if text.is_empty() {
            text = self.assignment();
        }
        if self.random.one_in(5) {
            text += &self.jump(place);
        }
        self.scope.truncate(outer);
        format!("{{\n{text}}}\n")
    }

    fn statement(&mut self, place: Place) -> String {
        match self.random.below(16) {
            0 | 1 => self.declaration(),
            2..5 if self.calls > 0 && !self.functions.is_empty() => self.call(place),
            5 if place.depth > 0 || place.result.is_some() => format!(
                "if ({}) {}",
                self.expression(Type::Bool, 2),
                self.jump(place)
            ),
            6 => format!(
                "if ({}) {}",
                self.expression(Type::Bool, 2),
                self.block(place)
            ),
            7 => format!(
                "if ({}) {}else {}",
                self.expression(Type::Bool, 2),
                self.block(place),
                self.block(place)
            ),
            8..11 if place.loops < 2 => self.repetition(Place {
                loops: place.loops + 1,
                may_break: true,
                ..place
            }),
            11 => self.switch(Place {
                may_break: true,
                ..place
            }),
            _ => self.assignment(),
        }
    }

    pub(super) fn declaration(&mut self) -> String {
        let ty = self.random.pick(&types::ALL);
        let value = self.expression(ty, 2);
        format!(
            "{} {} = {value};\n",
            ty.name(),
            self.declare(ty, Kind::Local)
        )
    }

    fn assignment(&mut self) -> String {
        let ty = self.random.pick(&types::ALL);
        let (target, ty) = match self.target(ty) {
            Some(target) if !self.random.one_in(5) => (target, ty),
            _ => (self.word_in_memory(), Type::Uint),
        };
        let is_number = matches!(ty, Type::Uint | Type::Int | Type::Pair | Type::Quad);
        match if is_number {
            self.random.pick(&["=", "=", "+=", "^=", "*=", "++"])
        } else {
            "="
        } {
            "++" => format!("{target}++;\n"),
            operator => format!("{target} {operator} {};\n", self.expression(ty, 2)),
        }
    }

    /// The outermost function seldom returns early, because its results are stored at its end.
    fn jump(&mut self, place: Place) -> String {
        match (self.random.below(3), place.result) {
            (0, _) if place.loops > 0 => "continue;\n".to_owned(),
            (1, _) | (_, None) if place.may_break && !self.random.one_in(8) => {
                "break;\n".to_owned()
            }
            (_, Some(ty)) => format!("return {};\n", self.expression(ty, 1)),
            _ if self.random.one_in(4) => "return;\n".to_owned(),
            _ => self.assignment(),
        }
    }

    /// Arguments that are written are parts of different locals, so the order of copying is moot.
    fn call(&mut self, place: Place) -> String {
        self.calls -= 1;
        let function = self.random.pick(&self.functions);
        let (mut text, mut arguments, mut written) = (String::new(), Vec::new(), Vec::new());
        for &(qualifier, ty) in &function.parameters {
            let found = self.place(ty, &|variable| {
                variable.kind == Kind::Local && !written.contains(&variable.name)
            });
            arguments.push(match found {
                _ if qualifier == "in" => self.expression(ty, 1),
                // The callee could change what an index is computed from.
                Some((argument, name)) if !argument.contains('%') => {
                    written.push(name);
                    argument
                }
                _ => {
                    let (value, name) = (self.expression(ty, 0), self.declare(ty, Kind::Local));
                    text += &format!("{} {name} = {value};\n", ty.name());
                    written.push(name.clone());
                    name
                }
            });
        }
        let (call, ty) = (
            format!("{}({})", function.name, arguments.join(", ")),
            function.result,
        );
        text + &match self.random.below(6) {
            0 => {
                let (first, operator) = (
                    self.expression(Type::Bool, 1),
                    self.random.pick(&["&&", "||"]),
                );
                format!(
                    "if ({first} {operator} {call} != {}) {}",
                    self.constant(ty),
                    self.block(place)
                )
            }
            1 if place.loops == 0 => {
                let counter = self.name("i");
                format!(
                    "for (int {counter} = 0; {counter} < 2; {call}, {counter}++) {}",
                    self.block(Place {
                        loops: 1,
                        may_break: true,
                        ..place
                    })
                )
            }
            _ => format!(
                "{} {} = {call};\n",
                ty.name(),
                self.declare(ty, Kind::Local)
            ),
        }
    }

    fn repetition(&mut self, place: Place) -> String {
        let limit = if self.random.one_in(3) {
            format!("({} & 3u)", self.expression(Type::Uint, 0))
        } else {
            format!("{}u", self.random.below(4))
        };
        let hint = self.random.pick(&["", "[[unroll]] "]);
        let counter = self.declare(Type::Uint, Kind::Counter);
        let body = self.block(place);
        let start = format!("uint {counter} = 0u;\n{hint}");
        match self.random.below(6) {
            0 => format!("{start}while ({counter}++ < {limit}) {body}"),
            1 => format!("{start}do {body}while (++{counter} < {limit});\n"),
            2 => format!(
                "{start}for (;; {counter}++) {{\nif ({counter} >= {limit}) break;\n{body}}}\n"
            ),
            _ => format!("{start}for (; {counter} < {limit}; {counter}++) {body}"),
        }
    }

    fn switch(&mut self, place: Place) -> String {
        let mut text = format!("switch ({} % 5u) {{\n", self.expression(Type::Uint, 1));
        let mut labels = vec!["case 0u:", "case 1u:", "case 2u:", "case 3u:", "default:"];
        for _ in 0..1 + self.random.below(3) {
            for _ in 0..labels.len().min(1 + self.random.below(4) / 3) {
                text += labels.swap_remove(self.random.below(labels.len()));
            }
            text += &self.block(place);
            text += if self.random.one_in(3) {
                ""
            } else {
                "break;\n"
            };
        }
        text + "}\n"
    }
}
