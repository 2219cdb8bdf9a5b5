//! Integers of any size and sign, which are never converted to floats.

use super::Generator;
use super::text::or_else;
use super::types::Shape;

impl Generator {
    pub(super) fn integer(&mut self, depth: usize) -> String {
        let Some(depth) = depth.checked_sub(1) else {
            return self.integer_leaf();
        };
        let left = self.integer(depth);
        let text = match self.random.below(10) {
            0 => format!("({}{left})", self.random.pick(&["-", "~"])),
            // DXC folds a shift by a constant that is too large without masking it.
            1 => format!(
                "({left} {} {})",
                self.random.pick(&["<<", ">>"]),
                self.random.pick(&[
                    "3",
                    "31u",
                    "two",
                    "(five * 7)",
                    "(two * 33)",
                    "(uint64_t)five"
                ])
            ),
            2 => {
                let divisor = self.random.pick(&["3", "3u", "two", "five"]);
                format!("({left} / {divisor})")
            }
            3 => format!(
                "((bool){} ? {left} : {})",
                self.condition(),
                self.integer(depth)
            ),
            4 => format!(
                "{}({left}, {})",
                self.random.pick(&["min", "max"]),
                self.integer(depth)
            ),
            5 => format!("(int)({left} < {})", self.integer(depth)),
            _ => {
                let operator = self.random.pick(&["+", "-", "-", "*", "&", "|", "^"]);
                format!("({left} {operator} {})", self.integer(depth))
            }
        };
        or_else(&text, "two")
    }

    fn integer_leaf(&mut self) -> String {
        let ty = self
            .random
            .pick(&["int", "int", "uint", "uint", "int64_t", "uint64_t"]);
        let text = match self.random.below(4) {
            0 => format!("(({ty}){}u)", self.random.word()),
            // DXC folds a shift by a constant that is too large without masking it.
            1 => format!("(({ty})(two - {}))", self.random.below(40)),
            _ => format!("(({ty}){})", self.small(Shape::Scalar)),
        };
        or_else(&text, "two")
    }
}
