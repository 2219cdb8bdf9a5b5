//! Random expressions without side effects.

use super::types::{self, Type};
use super::{Kind, Program, Variable, WORDS_PER_RUN};

impl Program {
    pub(super) fn constant(&mut self, ty: Type) -> String {
        match ty {
            Type::Uint => format!("{}u", self.random.word()),
            Type::Int => format!("int({}u)", self.random.word()),
            Type::Bool => self.random.one_in(2).to_string(),
            _ => self.construct(ty, &|program, part| program.constant(part)),
        }
    }

    fn construct(&mut self, ty: Type, part: &dyn Fn(&mut Self, Type) -> String) -> String {
        let parts: Vec<_> = ty.parts().iter().map(|&(_, ty)| part(self, ty)).collect();
        format!("{}({})", ty.name(), parts.join(", "))
    }

    /// A part of type `ty` of one of the variables that are `allowed`, and that variable's name.
    pub(super) fn place(
        &mut self,
        ty: Type,
        allowed: &dyn Fn(&Variable) -> bool,
    ) -> Option<(String, String)> {
        let fitting: Vec<_> = self
            .scope
            .iter()
            .filter(|variable| variable.ty.contains(ty) && allowed(variable))
            .cloned()
            .collect();
        let variable = (!fitting.is_empty()).then(|| self.random.pick(&fitting))?;
        let (mut text, mut current) = (variable.name.clone(), variable.ty);
        while current != ty {
            let is_indexable = matches!(current, Type::Pair | Type::Quad | Type::Words);
            let parts: Vec<_> = current
                .parts()
                .iter()
                .filter(|part| part.1.contains(ty))
                .collect();
            let (selector, part) = match ty {
                Type::Pair if current == Type::Quad => {
                    (self.random.pick(&[".xy", ".wx", ".zy"]).to_owned(), ty)
                }
                _ if is_indexable && self.random.one_in(4) => {
                    (format!("[{}]", self.index(parts.len())), ty)
                }
                _ => {
                    let &(selector, part) = self.random.pick(&parts);
                    (selector.to_owned(), part)
                }
            };
            (text, current) = (text + &selector, part);
        }
        Some((text, variable.name))
    }

    fn index(&mut self, count: usize) -> String {
        format!("{} % {count}u", self.expression(Type::Uint, 0))
    }

    pub(super) fn word_in_memory(&mut self) -> String {
        let index = if self.random.one_in(6) {
            self.index(WORDS_PER_RUN)
        } else {
            format!("{}u", self.random.below(WORDS_PER_RUN))
        };
        self.memory(&index)
    }

    pub(super) fn target(&mut self, ty: Type) -> Option<String> {
        self.place(ty, &|variable| variable.kind != Kind::Counter)
            .map(|(text, _)| text)
    }

    fn leaf(&mut self, ty: Type) -> String {
        match self.random.below(6) {
            0 => self.constant(ty),
            1 if ty == Type::Uint => self.word_in_memory(),
            _ => match self.place(ty, &|_| true) {
                Some((text, _)) => text,
                None if ty.parts().is_empty() => {
                    format!("{}({})", ty.name(), self.word_in_memory())
                }
                None => self.construct(ty, &|program, part| program.leaf(part)),
            },
        }
    }

    pub(super) fn expression(&mut self, ty: Type, depth: usize) -> String {
        if depth == 0 || self.random.one_in(5) {
            return self.leaf(ty);
        }
        let depth = depth - 1;
        match (ty, self.random.below(10)) {
            (_, 0) => format!(
                "({} ? {} : {})",
                self.expression(Type::Bool, depth),
                self.expression(ty, depth),
                self.expression(ty, depth)
            ),
            (Type::Bool, _) => self.condition(depth),
            (Type::Uint | Type::Int, 1) => {
                let from = self.random.pick(&[Type::Uint, Type::Int, Type::Bool]);
                format!("{}({})", ty.name(), self.expression(from, depth))
            }
            (Type::Uint, 2) => format!(
                "{}.{}",
                self.expression(Type::Quad, depth),
                self.random.pick(&["x", "y", "z", "w"])
            ),
            (Type::Pair, 1) => format!(
                "{}.{}",
                self.expression(Type::Quad, depth),
                self.random.pick(&["xy", "zz", "wy"])
            ),
            (Type::Quad, 1) => format!(
                "{}.{}",
                self.expression(Type::Pair, depth),
                self.random.pick(&["xyxy", "yyxx"])
            ),
            (Type::Quad, 2) => format!(
                "uvec4({}, {})",
                self.expression(Type::Pair, depth),
                self.expression(Type::Pair, depth)
            ),
            (Type::Uint | Type::Int, _) | (Type::Pair | Type::Quad, 3..7) => {
                self.arithmetic(ty, depth)
            }
            _ => self.construct(ty, &|program, part| program.expression(part, depth.min(1))),
        }
    }

    fn arithmetic(&mut self, ty: Type, depth: usize) -> String {
        let (left, name) = (self.expression(ty, depth), ty.name());
        let right = if self.random.one_in(12) {
            left.clone()
        } else {
            self.expression(ty, depth)
        };
        match self.random.below(16) {
            0 => format!("({left} / (({right} & {name}(7)) + {name}(1)))"),
            1 => format!("(({left} & {name}(0x7fffffff)) % (({right} & {name}(7)) + {name}(1)))"),
            2 | 3 => format!(
                "({left} {} ({right} & {name}(31)))",
                self.random.pick(&["<<", ">>"])
            ),
            4 => format!("{}({left}, {right})", self.random.pick(&["min", "max"])),
            5 => format!("({}{left})", self.random.pick(&["-", "~"])),
            _ => format!(
                "({left} {} {right})",
                self.random.pick(&["+", "+", "-", "*", "&", "|", "^"])
            ),
        }
    }

    fn condition(&mut self, depth: usize) -> String {
        let (ty, operators): (_, &[_]) = match self.random.below(10) {
            0 => return format!("(!{})", self.expression(Type::Bool, depth)),
            1 => (self.random.pick(&types::ALL), &["==", "!="]),
            2 | 3 => (Type::Bool, &["&&", "||", "^^"]),
            _ => (
                self.random.pick(&[Type::Uint, Type::Int]),
                &["<", "<=", ">", ">=", "==", "!="],
            ),
        };
        format!(
            "({} {} {})",
            self.expression(ty, depth),
            self.random.pick(operators),
            self.expression(ty, depth)
        )
    }
}
