//! Expressions. One of a shape may have any scalar type: the compiler has to work it out.

use super::Generator;
use super::scopes::{CONSTANTS, FUNCTIONS};
use super::text::{is_bare_literal, or_else};
use super::types::{Shape, Type};

const LITERAL_SUFFIXES: [&str; 8] = ["", "", "", "u", ".5", ".5f", ".0f", ".0"];

impl Generator {
    /// A small value of exactly this type.
    pub(super) fn value(&mut self, ty: &Type) -> String {
        let text = match (ty, self.random.below(4)) {
            (Type::Enum(it), 0 | 1) => self.random.pick(&it.enumerators),
            (_, 0..3) if let Some(place) = self.place(|part| part == ty, false) => place.0,
            (_, 0 | 3) if let Some(call) = self.call_giving(|result| result == ty) => call,
            (Type::Numeric(_, shape), _) => format!("(({ty}){})", self.small(*shape)),
            (Type::Enum(_), _) => format!("(({ty})(uint){})", self.small(Shape::Scalar)),
            _ => self.flat_cast(ty),
        };
        or_else(&text, &ty.filled_with("1"))
    }

    /// Fills `ty` scalar by scalar.
    fn flat_cast(&mut self, ty: &Type) -> String {
        let is_enough = |from: &Type| from.count() >= ty.count() && !from.is_enum();
        match self.place(is_enough, false) {
            Some((place, _)) if !ty.is_nested() && !self.random.one_in(4) => {
                format!("(({ty}){place})")
            }
            _ => ty.filled_with(&self.small(Shape::Scalar)),
        }
    }

    /// A small value that converts to `ty` by itself.
    pub(super) fn convertible(&mut self, ty: &Type) -> String {
        match ty {
            Type::Numeric(_, shape) => {
                let shape = self.convertible_shape(*shape);
                self.small(shape)
            }
            Type::Record(base) => {
                let is_derived = |ty: &Type| matches!(ty, Type::Record(it) if it.is_a(base));
                match self.place(is_derived, false) {
                    Some((place, _)) if self.random.one_in(2) => {
                        or_else(&place, &ty.filled_with("1"))
                    }
                    _ => self.value(ty),
                }
            }
            _ => self.value(ty),
        }
    }

    /// Mostly `shape` itself, else a scalar to repeat or something to truncate.
    fn convertible_shape(&mut self, shape: Shape) -> Shape {
        match (self.random.below(12), shape) {
            (0, _) => Shape::Scalar,
            (1, Shape::Scalar | Shape::Vector(2 | 3)) => Shape::Vector(shape.count() + 1),
            (1, Shape::Matrix(2, 2)) => Shape::Matrix(2, 3),
            _ => shape,
        }
    }

    pub(super) fn initializer(&mut self, ty: &Type) -> String {
        if ty.count() == 1 || self.random.one_in(if ty.is_aggregate() { 4 } else { 2 }) {
            return self.convertible(ty);
        }
        let list = format!("{{ {} }}", self.pieces(ty.count(), true));
        or_else(&list, &ty.filled_with("1"))
    }

    /// Small values with `count` scalars in all.
    fn pieces(&mut self, mut count: usize, is_in_braces: bool) -> String {
        let mut pieces = Vec::new();
        while count > 0 {
            let fits = |ty: &Type| {
                ty.count() <= count
                    && !ty.is_enum()
                    && !ty.has_base()
                    && (is_in_braces || !ty.is_aggregate())
            };
            let (piece, size) = match self.place(fits, false) {
                Some((place, ty)) if self.random.one_in(2) => (place, ty.count()),
                _ if is_in_braces && count > 2 && self.random.one_in(4) => {
                    (format!("{{ {} }}", self.pieces(2, true)), 2)
                }
                _ => (self.atom(), 1),
            };
            pieces.push(piece);
            count -= size;
        }
        pieces.join(", ")
    }

    /// A variable, or a member or element of one, whose type is `wanted`.
    pub(super) fn place(
        &mut self,
        wanted: impl Fn(&Type) -> bool,
        is_written: bool,
    ) -> Option<(String, Type)> {
        let allowed = self
            .variables
            .iter()
            .filter(|it| it.is_writable || !is_written);
        let mut places: Vec<_> = allowed.map(|it| (it.path.clone(), it.ty.clone())).collect();
        let mut next = 0;
        while let Some((path, ty)) = places.get(next).cloned() {
            let parts = ty.parts().into_iter();
            places.extend(parts.map(|(selector, part)| (format!("{path}{selector}"), part)));
            next += 1;
        }
        let (path, ty) = self
            .random
            .any(places.into_iter().filter(|(_, ty)| wanted(ty)))?;
        match path.strip_suffix("[1]") {
            Some(array) if self.random.one_in(2) => Some((format!("{array}[five & 1]"), ty)),
            _ => Some((path, ty)),
        }
    }

    /// A place of this shape, which may be some of the components of a larger one.
    pub(super) fn components(&mut self, shape: Shape, is_written: bool) -> Option<(String, Type)> {
        let has_enough = |ty: &Type| match (ty, shape) {
            (Type::Numeric(_, whole @ Shape::Scalar), _)
            | (Type::Numeric(_, whole), Shape::Matrix(..)) => *whole == shape,
            (Type::Numeric(_, whole), _) => !is_written || whole.count() >= shape.count(),
            _ => false,
        };
        let (place, Type::Numeric(scalar, whole)) = self.place(has_enough, is_written)? else {
            unreachable!("only numbers have components")
        };
        let index = self.random.pick(&["0", "1", "five & 1", "two - 2"]);
        let selector = match (whole, self.random.below(3)) {
            (Shape::Scalar | Shape::Matrix(..), _) | (_, 0 | 1) if whole == shape => String::new(),
            (Shape::Vector(_), 0) if shape == Shape::Scalar => format!("[{index}]"),
            (Shape::Matrix(_, size), 0) if shape == Shape::Vector(size) => format!("[{index}]"),
            (Shape::Matrix(_, size), 0) if shape.count() < size => {
                let row = Shape::Vector(size);
                format!("[{index}]{}", self.swizzle(row, shape, is_written))
            }
            _ => self.swizzle(whole, shape, is_written),
        };
        Some((place + &selector, Type::Numeric(scalar, shape)))
    }

    fn swizzle(&mut self, whole: Shape, shape: Shape, is_written: bool) -> String {
        let is_first_style = self.random.one_in(2);
        let name = |index: usize| match (whole, is_first_style) {
            (Shape::Matrix(_, size), true) => format!("_m{}{}", index / size, index % size),
            (Shape::Matrix(_, size), false) => format!("_{}{}", index / size + 1, index % size + 1),
            (_, true) => "xyzw"[index..=index].to_owned(),
            (_, false) => "rgba"[index..=index].to_owned(),
        };
        let (mut names, mut text): (Vec<_>, _) =
            ((0..whole.count()).map(name).collect(), ".".to_owned());
        for _ in 0..shape.count() {
            let index = self.random.below(names.len());
            text += &names[index];
            if is_written {
                names.swap_remove(index);
            }
        }
        text
    }

    /// A small scalar without parts.
    pub(super) fn atom(&mut self) -> String {
        match self.random.below(8) {
            0 | 1 => self.random.pick(&CONSTANTS).to_owned(),
            2 if let Some(constant) = self.random.any(self.constants.clone()) => constant,
            2..5 => self.random.pick(&["five", "two", "halves"]).to_owned(),
            _ => format!(
                "{}{}",
                self.random.below(16),
                self.random.pick(&LITERAL_SUFFIXES)
            ),
        }
    }

    /// A small value of this shape.
    pub(super) fn small(&mut self, shape: Shape) -> String {
        if self.random.one_in(5) {
            let value = self.expression(shape, 1);
            return or_else(&made_small(&value, shape), &one(shape));
        }
        self.leaf(shape)
    }

    /// An argument of an overloaded function. For a literal DXC often finds no best overload,
    /// where we take the one that needs no conversion.
    pub(super) fn typed_scalar(&mut self) -> String {
        loop {
            let leaf = self.leaf(Shape::Scalar);
            if !is_bare_literal(&leaf) {
                return leaf;
            }
        }
    }

    fn leaf(&mut self, shape: Shape) -> String {
        let has_shape = |ty: &Type| matches!(ty, Type::Numeric(_, it) if *it == shape);
        let is_unscoped = |ty: &Type| matches!(ty, Type::Enum(it) if !it.is_scoped);
        let is_larger = |ty: &Type| ty.is_aggregate() && ty.count() >= shape.count();
        let text = match (self.random.below(12), shape) {
            (0..5, _) if let Some((place, _)) = self.components(shape, false) => place,
            (5, _) if let Some(call) = self.call_giving(has_shape) => call,
            (6, _) if let Some((place, _)) = self.place(is_larger, false) => {
                format!("(({}){place})", self.of_shape(shape))
            }
            (7, Shape::Scalar) if let Some((place, _)) = self.place(is_unscoped, false) => {
                as_integer(&place)
            }
            (8, Shape::Scalar) if self.may_call => {
                format!("{}({})", self.random.pick(&FUNCTIONS), self.typed_scalar())
            }
            (_, Shape::Scalar) => self.atom(),
            _ => format!(
                "{}({})",
                self.of_shape(shape),
                self.pieces(shape.count(), false)
            ),
        };
        or_else(&text, &one(shape))
    }

    /// Never negative, and exact in a `float` up to a depth of 2.
    pub(super) fn expression(&mut self, shape: Shape, depth: usize) -> String {
        let Some(depth) = depth.checked_sub(1) else {
            return self.leaf(shape);
        };
        let other = self.convertible_shape(shape);
        let other = if shape == Shape::Scalar { shape } else { other };
        let text = match (self.random.below(12), shape) {
            (0..5, _) => {
                let mut operands = [self.expression(shape, depth), self.leaf(other)];
                operands.rotate_left(self.random.below(2));
                let operator = self.random.pick(&[" + ", " + ", " * "]);
                format!("({})", operands.join(operator))
            }
            (5, Shape::Scalar | Shape::Vector(_)) => {
                // DXC's module is not valid if it orders two `bool`s.
                let operator = self.random.pick(&["+ 0 <", "+ 0 >=", "==", "!="]);
                format!(
                    "({} {operator} {})",
                    self.expression(shape, depth),
                    self.leaf(other)
                )
            }
            (6, _) => {
                let (condition, first) = (self.condition(), self.expression(shape, depth));
                format!("((bool){condition} ? {first} : {})", self.leaf(shape))
            }
            (7, Shape::Scalar | Shape::Vector(_)) => {
                let (first, second) = (self.expression(shape, depth), self.leaf(other));
                match self.random.pick(&["min", "max", "select"]) {
                    "select" => format!("select({} > 3, {first}, {second})", self.leaf(shape)),
                    name => format!("{name}({first}, {second})"),
                }
            }
            (8 | 9, _) => self.linear_algebra(shape),
            (10, Shape::Vector(4)) => format!("((float4){})", self.leaf(Shape::Matrix(2, 2))),
            (10, Shape::Matrix(2, 2)) => format!("((float2x2){})", self.leaf(Shape::Vector(4))),
            _ => {
                let from = self.convertible_shape(shape);
                format!(
                    "(({}){})",
                    self.of_shape(shape),
                    self.expression(from, depth)
                )
            }
        };
        or_else(&text, &one(shape))
    }

    fn linear_algebra(&mut self, shape: Shape) -> String {
        let (inner, is_first_way) = (Shape::Vector(2), self.random.one_in(2));
        let (function, left, right) = match shape {
            Shape::Scalar => (self.random.pick(&["dot", "mul"]), inner, inner),
            Shape::Vector(4) => ("mul", Shape::Scalar, shape),
            Shape::Vector(size) if is_first_way => ("mul", Shape::Matrix(size, 2), inner),
            Shape::Vector(size) => ("mul", inner, Shape::Matrix(2, size)),
            Shape::Matrix(rows, columns) if is_first_way => {
                return format!("transpose({})", self.leaf(Shape::Matrix(columns, rows)));
            }
            Shape::Matrix(rows, columns) => {
                ("mul", Shape::Matrix(rows, 2), Shape::Matrix(2, columns))
            }
        };
        // DXC multiplies vectors of `bool`s as floats, and we as integers.
        format!("{function}({} + 0, {})", self.leaf(left), self.leaf(right))
    }

    pub(super) fn condition(&mut self) -> String {
        let text = match self.random.below(6) {
            0 => self.leaf(Shape::Scalar),
            1 => {
                let (function, value) = (
                    self.random.pick(&["any", "all"]),
                    self.leaf(Shape::Vector(2)),
                );
                format!("{function}({value} > 4)")
            }
            2 => {
                let (first, operator) = (self.condition(), self.random.pick(&["&&", "||"]));
                // With a constant second, DXC would not evaluate the first.
                format!("({first} {operator} {} > two)", self.leaf(Shape::Scalar))
            }
            _ => format!(
                "({} + 0 < {})",
                self.leaf(Shape::Scalar),
                self.leaf(Shape::Scalar)
            ),
        };
        or_else(&text, "true")
    }
}

/// `value`, which is not negative.
pub(super) fn made_small(value: &str, shape: Shape) -> String {
    match shape {
        Shape::Matrix(..) => format!("fmod(floor((float{shape}){value}), 16)"),
        _ => format!("((uint{shape}){value} & 15u)"),
    }
}

/// DXC turns an enum into 0 if it is converted straight to a float, and computes with one as an
/// `int` even if it is declared unsigned.
pub(super) fn as_integer(value: &str) -> String {
    format!("({value} + 0u)")
}

fn one(shape: Shape) -> String {
    format!("((float{shape})1)")
}
