//! The patterns that make one signature stand for a family of overloads.
//!
//! A signature is generic over one scalar and one shape, or over the image that it takes first.

use super::image_operand::{ImageOperand, Images};
use crate::tree::{Image, Length, LongKind, Scalar, ScalarClass, Shape, Type, Types};

pub(in crate::check) use crate::tree::Scalars;

#[derive(Clone, Copy)]
pub(in crate::check) struct Signature {
    pub(in crate::check) parameters: &'static [Pattern],
    pub(super) result: Kind,
    pub(in crate::check) scalars: Scalars,
    pub(in crate::check) shapes: Shapes,
}

impl Signature {
    /// Acts on each component, and yields the generic type.
    pub(in crate::check) const fn each(scalars: Scalars, parameters: &'static [Pattern]) -> Self {
        Self {
            parameters,
            result: T.kind,
            scalars,
            shapes: Shapes::Each,
        }
    }

    /// Not generic, unless over an image.
    pub(in crate::check) const fn of(parameters: &'static [Pattern], result: Pattern) -> Self {
        Self::each(Scalars::ALL, parameters).returns(result)
    }

    pub(in crate::check) const fn returns(self, result: Pattern) -> Self {
        let result = result.kind;
        Self { result, ..self }
    }

    pub(in crate::check) const fn over(self, scalars: Scalars) -> Self {
        Self { scalars, ..self }
    }

    pub(in crate::check) const fn shaped(self, shapes: Shapes) -> Self {
        Self { shapes, ..self }
    }
}

/// What the generic shape may be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::check) enum Shapes {
    /// Scalars and vectors, for what acts on each component. HLSL adds matrices.
    Each,
    ScalarsAndVectors,
    Vectors,
    Matrices,
    SquareMatrices,
    Any,
}

impl Shapes {
    pub(in crate::check) const fn contains(self, shape: Shape) -> bool {
        match (self, shape) {
            (Self::SquareMatrices, Shape::Matrix(count, size)) => count == size,
            (Self::Each | Self::ScalarsAndVectors, Shape::Scalar | Shape::Vector(2..))
            | (Self::Vectors, Shape::Vector(2..))
            | (Self::Each | Self::ScalarsAndVectors | Self::Vectors, Shape::Long { .. })
            | (Self::Matrices, Shape::Matrix(..))
            | (Self::Any, _) => true,
            _ => false,
        }
    }
}

/// What a signature's generic parts stand for in one overload.
#[derive(Clone, Copy)]
pub(in crate::check) struct Binding {
    pub(in crate::check) scalar: Scalar,
    pub(in crate::check) shape: Shape,
    /// The first argument, if it is an image, and the sets that it is in.
    pub(in crate::check) image: Option<(Image, Images)>,
    /// The first argument's type.
    pub(super) subject: Type,
}

/// A parameter or a result.
#[derive(Clone, Copy)]
pub(in crate::check) struct Pattern {
    pub(in crate::check) kind: Kind,
    pub(in crate::check) passing: Passing,
    /// The arguments may end before this one.
    pub(super) is_optional: bool,
    /// The images for which there is such a parameter.
    images: Images,
}

#[derive(Clone, Copy)]
pub(in crate::check) enum Kind {
    Void,
    Numeric(Component, Form),
    /// So many vectors.
    Array(Scalar, u8, u8),
    Image(Images),
    Operand(ImageOperand),
    /// The argument's own type, if it is of this class.
    Such(&'static Class),
    /// What the first argument, a structured buffer or a stream, holds.
    Element,
    /// The template argument's type if there is one, else the argument's own.
    Template,
    /// Any number of arguments of any type.
    Rest,
    /// A result whose type the operation works out.
    Derived,
}

#[derive(Clone, Copy)]
pub(in crate::check) enum Component {
    Generic,
    Fixed(Scalar),
    /// As wide as the generic scalar.
    Of(ScalarClass),
}

#[derive(Clone, Copy)]
pub(in crate::check) enum Form {
    Generic,
    Fixed(Shape),
    /// A scalar, which fills the generic shape before the operation sees it.
    Spread,
    /// The argument's own, if the signature allows it.
    Own,
    /// GLSL's `vector` of this size.
    Long(u16),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::check) enum Passing {
    Value,
    /// A constant or a specialization constant.
    Constant,
    /// The result is converted to the argument's type and assigned.
    Out,
    /// The argument itself, which must have just this type.
    Place,
}

/// Types that no other pattern describes.
pub(in crate::check) struct Class {
    pub(in crate::check) name: &'static str,
    pub(in crate::check) test: fn(&Types, Type) -> bool,
}

/// The generic type.
pub(in crate::check) const T: Pattern = numeric(Component::Generic, Form::Generic);
/// One component of the generic type.
pub(in crate::check) const S: Pattern = sized(1);
pub(in crate::check) const SPREAD: Pattern = numeric(Component::Generic, Form::Spread);
/// The generic scalar, in a shape that need not be that of the other arguments.
pub(in crate::check) const OWN: Pattern = numeric(Component::Generic, Form::Own);
pub(in crate::check) const BOOLS: Pattern = shaped(Scalar::Bool);
pub(in crate::check) const INTS: Pattern = shaped(Scalar::I32);
pub(in crate::check) const UINTS: Pattern = shaped(Scalar::U32);
pub(in crate::check) const BOOL: Pattern = vector(Scalar::Bool, 1);
pub(in crate::check) const INT: Pattern = vector(Scalar::I32, 1);
pub(in crate::check) const INT2: Pattern = vector(Scalar::I32, 2);
pub(in crate::check) const UINT: Pattern = vector(Scalar::U32, 1);
pub(in crate::check) const UINT2: Pattern = vector(Scalar::U32, 2);
pub(in crate::check) const UINT4: Pattern = vector(Scalar::U32, 4);
pub(in crate::check) const FLOAT: Pattern = vector(Scalar::F32, 1);
pub(in crate::check) const FLOAT2: Pattern = vector(Scalar::F32, 2);
pub(in crate::check) const FLOAT3: Pattern = vector(Scalar::F32, 3);
pub(in crate::check) const FLOAT4: Pattern = vector(Scalar::F32, 4);
pub(in crate::check) const ELEMENT: Pattern = Pattern::new(Kind::Element);
pub(in crate::check) const VOID: Pattern = Pattern::new(Kind::Void);
pub(in crate::check) const DERIVED: Pattern = Pattern::new(Kind::Derived);
pub(in crate::check) const REST: Pattern = Pattern::new(Kind::Rest).optional();
pub(in crate::check) const STRING: Pattern = such(&Class {
    name: "string",
    test: |_, ty| ty == Type::String,
});

pub(in crate::check) const fn numeric(component: Component, form: Form) -> Pattern {
    Pattern::new(Kind::Numeric(component, form))
}

/// This scalar in the generic shape.
pub(in crate::check) const fn shaped(scalar: Scalar) -> Pattern {
    numeric(Component::Fixed(scalar), Form::Generic)
}

/// So many of the generic scalar.
pub(in crate::check) const fn sized(size: usize) -> Pattern {
    numeric(Component::Generic, Form::Fixed(Shape::of_len(size)))
}

pub(in crate::check) const fn vector(scalar: Scalar, size: usize) -> Pattern {
    numeric(Component::Fixed(scalar), Form::Fixed(Shape::of_len(size)))
}

pub(in crate::check) const fn matrix(count: u8, size: u8) -> Pattern {
    let shape = Shape::Matrix(count, size);
    numeric(Component::Fixed(Scalar::F32), Form::Fixed(shape))
}

pub(in crate::check) const fn such(class: &'static Class) -> Pattern {
    Pattern::new(Kind::Such(class))
}

impl Pattern {
    pub(in crate::check) const fn new(kind: Kind) -> Self {
        Self {
            kind,
            passing: Passing::Value,
            is_optional: false,
            images: Images::EVERY,
        }
    }

    const fn passed(self, passing: Passing) -> Self {
        Self { passing, ..self }
    }

    pub(in crate::check) const fn constant(self) -> Self {
        self.passed(Passing::Constant)
    }

    pub(in crate::check) const fn out(self) -> Self {
        self.passed(Passing::Out)
    }

    pub(in crate::check) const fn place(self) -> Self {
        self.passed(Passing::Place)
    }

    pub(in crate::check) const fn optional(mut self) -> Self {
        self.is_optional = true;
        self
    }

    /// A parameter that the overloads for other images lack.
    pub(in crate::check) const fn only(self, images: Images) -> Self {
        Self { images, ..self }
    }

    #[inline(always)]
    pub(super) fn is_present(&self, binding: &Binding) -> bool {
        match binding.image {
            Some((_, sets)) => self.images.overlaps(sets),
            None => true,
        }
    }
}

impl Signature {
    /// The type that `kind` has in one overload, where the argument's type is `found`. `None` if
    /// the pattern can only be the argument's type, and that doesn't fit.
    pub(super) fn instantiate(
        &self,
        kind: Kind,
        binding: &Binding,
        found: Type,
        types: &mut Types,
    ) -> Option<Type> {
        match kind {
            Kind::Numeric(component, form) => {
                let scalar = match component {
                    Component::Generic => binding.scalar,
                    Component::Fixed(scalar) => scalar,
                    Component::Of(class) => Scalar::of(class, binding.scalar.bits())?,
                };
                let shape = match form {
                    Form::Generic => binding.shape,
                    Form::Fixed(shape) => shape,
                    Form::Spread => Shape::Scalar,
                    Form::Long(count) => types.long_shape(count, LongKind::PLAIN)?,
                    Form::Own => found.shape().filter(|&own| self.shapes.contains(own))?,
                };
                Some(Type::Numeric(scalar, shape))
            }
            Kind::Array(scalar, size, length) => {
                let element = Type::vector(scalar, size.into());
                Some(types.array(element, Length::Fixed(length.into())))
            }
            Kind::Image(images) => {
                let (image, sets) = Images::of(types, found)?;
                (images.includes(sets) && self.scalars.contains(image.scalar.stored()))
                    .then_some(found)
            }
            Kind::Operand(operand) => operand.ty(&binding.image?.0, found),
            Kind::Such(class) => (class.test)(types, found).then_some(found),
            Kind::Element => match binding.subject {
                Type::Stream(id) => Some(types.streams[id].vertex),
                Type::Buffer(id) => {
                    types.element(types.structs[types.buffers[id].block].members[0].ty)
                }
                _ => None,
            },
            Kind::Template | Kind::Rest => Some(found),
            Kind::Void | Kind::Derived => Some(Type::Void),
        }
    }
}
