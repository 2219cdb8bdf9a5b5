//! The types that programs use.

use std::fmt;
use std::rc::Rc;

use super::Generator;

/// Those of the prelude's `id`. The common ones are listed more than once.
const SCALARS: [&str; 17] = [
    "bool",
    "int",
    "int",
    "int",
    "uint",
    "uint",
    "uint",
    "float",
    "float",
    "float",
    "float",
    "half",
    "double",
    "int64_t",
    "uint64_t",
    "min16int",
    "min16uint",
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    Scalar,
    Vector(usize),
    Matrix(usize, usize),
}

impl Shape {
    pub(super) fn count(self) -> usize {
        match self {
            Self::Scalar => 1,
            Self::Vector(size) => size,
            Self::Matrix(rows, columns) => rows * columns,
        }
    }

    /// A scalar or a vector.
    pub(super) fn of_count(count: usize) -> Self {
        match count {
            1 => Self::Scalar,
            _ => Self::Vector(count),
        }
    }
}

/// As it ends a type's name.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Scalar => Ok(()),
            Self::Vector(size) => write!(f, "{size}"),
            Self::Matrix(rows, columns) => write!(f, "{rows}x{columns}"),
        }
    }
}

#[derive(Clone, PartialEq)]
pub(super) enum Type {
    Numeric(&'static str, Shape),
    /// It has the values 0 to 15.
    Enum(Rc<Enum>),
    Array(Rc<Type>, usize),
    Record(Rc<Record>),
}

#[derive(PartialEq)]
pub(super) struct Enum {
    pub(super) path: String,
    pub(super) enumerators: Vec<String>,
    pub(super) is_scoped: bool,
}

#[derive(PartialEq)]
pub(super) struct Record {
    pub(super) path: String,
    /// A function that makes one from a small number.
    pub(super) maker: String,
    pub(super) base: Option<Rc<Record>>,
    /// With those of the base.
    pub(super) fields: Vec<(String, Type)>,
}

impl Record {
    pub(super) fn is_instance(&self) -> bool {
        self.path.ends_with('>')
    }

    pub(super) fn is_a(&self, other: &Self) -> bool {
        self.path == other.path || self.base.as_ref().is_some_and(|base| base.is_a(other))
    }
}

impl Type {
    /// `name` may be empty, as in a cast.
    pub(super) fn declare(&self, name: &str) -> String {
        match self {
            Self::Numeric(scalar, shape) => format!("{scalar}{shape} {name}"),
            Self::Enum(it) => format!("{} {name}", it.path),
            Self::Record(it) => format!("{} {name}", it.path),
            Self::Array(element, length) => element.declare(&format!("{name}[{length}]")),
        }
    }

    /// How each member or element is selected, and its type.
    pub(super) fn parts(&self) -> Vec<(String, Type)> {
        match self {
            Self::Numeric(..) | Self::Enum(_) => Vec::new(),
            Self::Array(element, length) => (0..*length)
                .map(|index| (format!("[{index}]"), Type::clone(element)))
                .collect(),
            Self::Record(it) => (it.fields.iter())
                .map(|(name, ty)| (format!(".{name}"), ty.clone()))
                .collect(),
        }
    }

    /// The numbers and enums in `value`, which has this type.
    pub(super) fn leaves(&self, value: &str) -> Vec<(String, Type)> {
        match self {
            Self::Numeric(..) | Self::Enum(_) => vec![(value.to_owned(), self.clone())],
            _ => (self.parts().iter())
                .flat_map(|(selector, part)| part.leaves(&format!("{value}{selector}")))
                .collect(),
        }
    }

    /// How many scalars it holds.
    pub(super) fn count(&self) -> usize {
        match self {
            Self::Numeric(_, shape) => shape.count(),
            Self::Enum(_) => 1,
            _ => self.parts().iter().map(|(_, part)| part.count()).sum(),
        }
    }

    pub(super) fn is_enum(&self) -> bool {
        matches!(self, Self::Enum(_))
    }

    /// Whether it or a part has a base. DXC fails on such a value in braces.
    pub(super) fn has_base(&self) -> bool {
        matches!(self, Self::Record(it) if it.base.is_some())
            || self.parts().iter().any(|(_, part)| part.has_base())
    }

    /// Whether it has a struct inside. DXC crashes on a cast to such a type.
    pub(super) fn is_nested(&self) -> bool {
        let is_record = |ty: &Self| matches!(ty, Self::Record(_)) || ty.is_nested();
        self.has_base() || self.parts().iter().any(|(_, part)| is_record(part))
    }

    pub(super) fn filled_with(&self, scalar: &str) -> String {
        match self {
            Self::Record(it) if self.is_nested() => format!("{}({scalar})", it.maker),
            _ => format!("(({self}){scalar})"),
        }
    }

    pub(super) fn is_aggregate(&self) -> bool {
        matches!(self, Self::Array(..) | Self::Record(_))
    }

    /// A `uint` that depends on all of `value`, and on its scalar types.
    pub(super) fn digest(&self, value: &str) -> String {
        let digests = self.leaves(value).into_iter().map(|leaf| match leaf {
            (leaf, Self::Numeric(_, shape)) => format!("id{shape}({leaf})"),
            (leaf, _) => format!("(uint){leaf}"),
        });
        let digest = digests.reduce(|earlier, digest| format!("({earlier} * 33 + {digest})"));
        digest.expect("no type is empty")
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.declare("").replace(" [", "[").trim_end())
    }
}

impl Generator {
    pub(super) fn scalar(&mut self, shape: Shape) -> &'static str {
        match shape {
            Shape::Matrix(..) => self
                .random
                .pick(&["float", "float", "float", "int", "uint"]),
            // DXC takes a swizzle of several `half`s for `float`s.
            Shape::Vector(_) => match self.random.pick(&SCALARS) {
                "half" => "float",
                other => other,
            },
            Shape::Scalar => self.random.pick(&SCALARS),
        }
    }

    pub(super) fn shape(&mut self) -> Shape {
        match self.random.below(10) {
            0..6 => Shape::Scalar,
            6..9 => Shape::Vector(2 + self.random.below(3)),
            _ => {
                let (rows, columns) = self.random.pick(&[(2, 2), (2, 2), (2, 3), (3, 2)]);
                Shape::Matrix(rows, columns)
            }
        }
    }

    pub(super) fn of_shape(&mut self, shape: Shape) -> Type {
        Type::Numeric(self.scalar(shape), shape)
    }

    pub(super) fn numeric(&mut self) -> Type {
        let shape = self.shape();
        self.of_shape(shape)
    }

    /// Any type but an array, which a function cannot return.
    pub(super) fn named_type(&mut self) -> Type {
        match self.random.any(self.types.clone()) {
            Some(declared) if self.random.one_in(2) => declared,
            _ => self.numeric(),
        }
    }

    /// No enum: DXC has no flat casts of what holds one.
    pub(super) fn member_type(&mut self) -> Type {
        match self.named_type() {
            Type::Enum(_) => self.numeric(),
            ty => ty,
        }
    }

    pub(super) fn any_type(&mut self) -> Type {
        let ty = self.named_type();
        let array = Type::Array(Rc::new(ty.clone()), 2);
        match ty.count() <= 3 && !ty.is_enum() && !array.is_nested() && self.random.one_in(6) {
            true => array,
            false => ty,
        }
    }
}
