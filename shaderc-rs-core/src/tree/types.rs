//! Types. A [`Type`] is a small value, and equal types compare equal.

use ::spirv::{Dim, ExecutionMode, ImageFormat, Op, StorageClass};

use super::exports::EnumId;
use super::interned::Interned;
use super::{Decorations, Operand, Scalar, Scalars, Shape, VariableId};
use crate::arena::{Arena, Id};
use crate::options::RegisterKind;
use crate::source::{Span, Symbol};

pub(crate) type StructId = Id<Struct>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Type {
    /// Of what has been reported. It raises no further errors, and is never lowered.
    Error,
    Void,
    /// Of string literals, which only instructions take.
    String,
    /// Of a function's name, which only instructions take.
    Function,
    Numeric(Scalar, Shape),
    /// An enum of HLSL, stored as this integer. Checking leaves none in the tree.
    Enum(Scalar, EnumId),
    Array(Id<Array>),
    Struct(StructId),
    Buffer(Id<Buffer>),
    Image(Id<Image>),
    /// An image together with its sampler.
    SampledImage(Id<Image>),
    Sampler(SamplerKind),
    AccelerationStructure,
    /// With the ray flags that HLSL states in the type.
    RayQuery(u32),
    Cooperative(Id<Cooperative>),
    /// A geometry shader's output stream. Once linked, it is as good as its vertex type.
    Stream(Id<Stream>),
    Opaque(Id<Opaque>),
}

impl Type {
    pub(crate) const BOOL: Self = Self::scalar(Scalar::Bool);
    pub(crate) const INT: Self = Self::scalar(Scalar::I32);
    pub(crate) const UINT: Self = Self::scalar(Scalar::U32);
    pub(crate) const FLOAT: Self = Self::scalar(Scalar::F32);

    #[inline(always)]
    pub(crate) const fn scalar(scalar: Scalar) -> Self {
        Self::Numeric(scalar, Shape::Scalar)
    }

    /// A scalar if `size` is 1, else a vector.
    pub(crate) const fn vector(scalar: Scalar, size: usize) -> Self {
        Self::Numeric(scalar, Shape::of_len(size))
    }

    #[inline(always)]
    pub(crate) const fn is_error(self) -> bool {
        matches!(self, Self::Error)
    }

    /// As `==`, at a fraction of its unoptimised cost.
    #[inline]
    pub(crate) fn is(self, other: Self) -> bool {
        match (self, other) {
            (Self::Numeric(a, Shape::Scalar), Self::Numeric(b, Shape::Scalar)) => {
                a as u8 == b as u8
            }
            (Self::Numeric(a, Shape::Vector(m)), Self::Numeric(b, Shape::Vector(n))) => {
                a as u8 == b as u8 && m == n
            }
            _ => self.equals(other),
        }
    }

    #[inline(never)]
    fn equals(self, other: Self) -> bool {
        self == other
    }

    /// The scalar of a numeric type.
    #[inline(always)]
    pub(crate) const fn component(self) -> Option<Scalar> {
        match self {
            Self::Numeric(scalar, _) => Some(scalar),
            _ => None,
        }
    }

    #[inline(always)]
    pub(crate) const fn shape(self) -> Option<Shape> {
        match self {
            Self::Numeric(_, shape) => Some(shape),
            _ => None,
        }
    }

    /// The same shape with another scalar. What is not numeric stays as it is.
    pub(crate) const fn with_component(self, scalar: Scalar) -> Self {
        match self {
            Self::Numeric(_, shape) => Self::Numeric(scalar, shape),
            other => other,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Array {
    pub(crate) element: Type,
    pub(crate) length: Length,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Length {
    Fixed(u32),
    /// The value of a variable with [`super::Storage::Specialization`].
    Specialized {
        constant: VariableId,
        default: u32,
    },
    /// Known at run time only; or, while GLSL is checked, not known yet.
    Unsized,
}

impl Length {
    /// The length when nothing is specialized.
    #[inline(always)]
    pub(crate) const fn default(self) -> Option<u32> {
        match self {
            Self::Fixed(default) | Self::Specialized { default, .. } => Some(default),
            Self::Unsized => None,
        }
    }
}

/// A struct or an interface block. It has no layout of its own: a [`Buffer`] gives it one.
#[derive(Clone, Debug)]
pub(crate) struct Struct {
    pub(crate) name: Symbol,
    pub(crate) members: Vec<Member>,
    /// Whether this is the block of a buffer, or of GLSL's stage inputs or outputs.
    pub(crate) is_block: bool,
    pub(crate) span: Span,
    summary: Summary,
}

#[derive(Clone, Debug)]
pub(crate) struct Member {
    pub(crate) name: Symbol,
    pub(crate) ty: Type,
    pub(crate) decorations: Decorations,
    pub(crate) span: Span,
}

/// What a type holds at any depth. Kept for each struct, since nesting can double it each level.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Summary {
    /// The number of scalars, saturating. What is not numeric counts as one.
    pub(crate) components: u32,
    /// How deep structs and arrays nest.
    pub(crate) depth: u32,
    /// Images, samplers, buffers other than references, and the like.
    pub(crate) has_opaque: bool,
    pub(crate) has_ray_query: bool,
    /// Arrays that are not [`Length::Fixed`], references and cooperative matrices: what no
    /// constant can hold.
    pub(crate) has_unfixed: bool,
    pub(crate) has_long_vector: bool,
    pub(crate) has_specialized_vector: bool,
    /// Cooperative matrices and vectors, which no memory with a layout can hold.
    pub(crate) has_cooperative: bool,
    scalars: Scalars,
}

impl Summary {
    const EMPTY: Self = Self {
        components: 0,
        depth: 0,
        has_opaque: false,
        has_ray_query: false,
        has_unfixed: false,
        has_long_vector: false,
        has_specialized_vector: false,
        has_cooperative: false,
        scalars: Scalars::NONE,
    };
    const ONE: Self = Self {
        components: 1,
        ..Self::EMPTY
    };
    const OPAQUE: Self = Self {
        has_opaque: true,
        ..Self::ONE
    };
    const UNFIXED: Self = Self {
        has_unfixed: true,
        ..Self::ONE
    };

    #[inline(always)]
    pub(crate) fn has(self, scalar: Scalar) -> bool {
        self.scalars.contains(scalar)
    }

    #[inline(always)]
    pub(crate) fn has_any(self, scalars: Scalars) -> bool {
        self.scalars.among(scalars).is_any()
    }

    /// Whether a value of the type is just so many numbers.
    #[inline(always)]
    pub(crate) fn is_plain(self) -> bool {
        !self.has_opaque && !self.has_unfixed
    }
}

/// A handle to a block in laid-out memory: any uniform, storage or push-constant block of either
/// language, HLSL's structured and byte-address buffers, and GLSL's buffer references.
/// [`super::ExprKind::Contents`] leads from the handle to the block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Buffer {
    pub(crate) block: StructId,
    /// `Uniform`, `StorageBuffer` (in any version), `PushConstant`, `ShaderRecordBufferKHR` or
    /// `Workgroup`; or `PhysicalStorageBuffer`, whose handles are addresses and so ordinary data.
    pub(crate) class: StorageClass,
    pub(crate) rule: LayoutRule,
    pub(crate) kind: BufferKind,
    pub(crate) is_writable: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum BufferKind {
    /// The block's members are the user's.
    Block,
    /// What the address is promised to be a multiple of.
    Reference {
        alignment: u32,
    },
    /// The block has one member, an unsized array.
    Structured,
    Append,
    Consume,
    /// The block has one member, an unsized array of `uint`.
    ByteAddress,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum LayoutRule {
    Std140,
    Std430,
    Scalar,
    /// DXC's defaults: a vector is aligned as its scalar unless it would straddle 16 bytes.
    RelaxedStd140,
    RelaxedStd430,
    /// Direct3D's constant buffers.
    DxConstant,
    /// Direct3D's structured buffers.
    DxStructured,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Image {
    /// SPIR-V's sampled type.
    pub(crate) scalar: Scalar,
    /// What reading yields: four components in GLSL, the template argument in HLSL.
    pub(crate) texel: Type,
    pub(crate) dim: Dim,
    pub(crate) format: ImageFormat,
    pub(crate) is_arrayed: bool,
    pub(crate) is_multisampled: bool,
    pub(crate) is_shadow: bool,
    /// Read and written without a sampler. Subpass inputs count.
    pub(crate) is_storage: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SamplerKind {
    Plain,
    Comparison,
}

/// A cooperative matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Cooperative {
    pub(crate) scalar: Scalar,
    pub(crate) scope: Length,
    pub(crate) rows: Length,
    pub(crate) columns: Length,
    /// `Unsized` for those of SPV_NV_cooperative_matrix, which serve every use.
    pub(crate) usage: Length,
}

/// What a [`Shape::Long`] does not hold itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LongKind {
    /// What specializes the size. The shape then has its default.
    pub(crate) constant: Option<VariableId>,
    pub(crate) is_cooperative: bool,
}

impl LongKind {
    pub(crate) const PLAIN: Self = Self {
        constant: None,
        is_cooperative: false,
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Stream {
    pub(crate) vertex: Type,
    /// `OutputPoints`, `OutputLineStrip` or `OutputTriangleStrip`.
    pub(crate) topology: ExecutionMode,
}

/// A type that is just a SPIR-V instruction: inline SPIR-V's, and those of rare extensions.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Opaque {
    pub(crate) name: Symbol,
    pub(crate) op: Op,
    pub(crate) operands: Vec<Operand>,
}

/// The details of the types that have any.
#[derive(Default)]
pub(crate) struct Types {
    pub(crate) structs: Arena<Struct>,
    pub(crate) arrays: Interned<Array>,
    pub(crate) buffers: Interned<Buffer>,
    pub(crate) images: Interned<Image>,
    pub(crate) cooperatives: Interned<Cooperative>,
    pub(crate) long_kinds: Vec<LongKind>,
    pub(crate) streams: Interned<Stream>,
    pub(crate) opaques: Interned<Opaque>,
}

impl Types {
    pub(crate) fn array(&mut self, element: Type, length: Length) -> Type {
        match element {
            Type::Error => Type::Error,
            _ => Type::Array(self.arrays.intern(Array { element, length })),
        }
    }

    /// `None` if the shader has too many kinds.
    pub(crate) fn long_shape(&mut self, count: u16, kind: LongKind) -> Option<Shape> {
        let known = self.long_kinds.iter().position(|&known| known == kind);
        let index = known.unwrap_or_else(|| {
            self.long_kinds.push(kind);
            self.long_kinds.len() - 1
        });
        let kind = index.try_into().ok()?;
        Some(Shape::Long { count, kind })
    }

    /// A struct without members yet, so that they can refer to it.
    pub(crate) fn declare_struct(&mut self, name: Symbol, is_block: bool, span: Span) -> StructId {
        self.structs.push(Struct {
            name,
            members: Vec::new(),
            is_block,
            span,
            summary: Summary::EMPTY,
        })
    }

    pub(crate) fn define_struct(&mut self, id: StructId, members: Vec<Member>) {
        let (mut whole, mut rest) = (Summary::EMPTY, members.as_slice());
        while let [member, others @ ..] = rest {
            rest = others;
            let part = self.summary(member.ty);
            whole.components = whole.components.saturating_add(part.components);
            if part.depth >= whole.depth {
                whole.depth = part.depth + 1;
            }
            whole.has_opaque |= part.has_opaque;
            whole.has_ray_query |= part.has_ray_query;
            whole.has_unfixed |= part.has_unfixed;
            whole.has_long_vector |= part.has_long_vector;
            whole.has_specialized_vector |= part.has_specialized_vector;
            whole.has_cooperative |= part.has_cooperative;
            whole.scalars = whole.scalars.and(part.scalars);
        }
        let defined = &mut self.structs[id];
        (defined.members, defined.summary) = (members, whole);
    }

    #[inline]
    pub(crate) fn summary(&self, ty: Type) -> Summary {
        match ty {
            Type::Numeric(scalar, Shape::Scalar) => Summary {
                scalars: Scalars::NONE.with(scalar),
                ..Summary::ONE
            },
            Type::Numeric(scalar, Shape::Vector(size)) => Summary {
                components: size as u32,
                scalars: Scalars::NONE.with(scalar),
                ..Summary::EMPTY
            },
            Type::Struct(id) => self.structs[id].summary,
            _ => self.work_out_summary(ty),
        }
    }

    #[inline(never)]
    fn work_out_summary(&self, ty: Type) -> Summary {
        match ty {
            Type::Numeric(scalar, Shape::Long { count, kind }) => {
                let kind = self.long_kinds[usize::from(kind)];
                Summary {
                    components: count.into(),
                    scalars: Scalars::NONE.with(scalar),
                    has_long_vector: true,
                    has_cooperative: kind.is_cooperative,
                    has_specialized_vector: kind.constant.is_some(),
                    has_unfixed: kind.constant.is_some(),
                    ..Summary::EMPTY
                }
            }
            Type::Numeric(scalar, shape) => Summary {
                components: shape.components() as u32,
                scalars: Scalars::NONE.with(scalar),
                ..Summary::EMPTY
            },
            Type::Enum(scalar, _) => self.summary(Type::scalar(scalar)),
            Type::Struct(id) => self.structs[id].summary,
            Type::Array(id) => {
                let array = &self.arrays[id];
                let mut summary = self.summary(array.element);
                if let Some(count) = array.length.default() {
                    summary.components = summary.components.saturating_mul(count);
                }
                summary.depth += 1;
                summary.has_unfixed |= !matches!(array.length, Length::Fixed(_));
                summary
            }
            Type::Buffer(_) if self.is_reference(ty) => Summary::UNFIXED,
            Type::Cooperative(_) => Summary {
                has_cooperative: true,
                ..Summary::UNFIXED
            },
            Type::Error | Type::Void => Summary::UNFIXED,
            Type::RayQuery(_) => Summary {
                has_ray_query: true,
                ..Summary::OPAQUE
            },
            _ => Summary::OPAQUE,
        }
    }

    pub(crate) fn is_reference(&self, ty: Type) -> bool {
        use StorageClass::PhysicalStorageBuffer;
        matches!(ty, Type::Buffer(id) if matches!(self.buffers[id].class, PhysicalStorageBuffer))
    }

    /// Whether it is an append or consume buffer, or an array of them.
    pub(crate) fn has_own_counter(&self, ty: Type) -> bool {
        matches!(self.innermost(ty), Type::Buffer(id)
            if matches!(self.buffers[id].kind, BufferKind::Append | BufferKind::Consume))
    }

    /// The letter of the HLSL register that a resource belongs in, or an array of them.
    pub(crate) fn register_kind(&self, ty: Type) -> Option<RegisterKind> {
        Some(match self.innermost(ty) {
            Type::Sampler(_) => RegisterKind::S,
            Type::Buffer(id) if self.buffers[id].class == StorageClass::Uniform => RegisterKind::B,
            Type::Buffer(id) if self.buffers[id].is_writable => RegisterKind::U,
            Type::Image(id) if self.images[id].dim == Dim::DimSubpassData => return None,
            Type::Image(id) if self.images[id].is_storage => RegisterKind::U,
            Type::Buffer(_)
            | Type::Image(_)
            | Type::SampledImage(_)
            | Type::AccelerationStructure => RegisterKind::T,
            _ => return None,
        })
    }

    /// What indexing yields.
    pub(crate) fn element(&self, ty: Type) -> Option<Type> {
        Some(match ty {
            Type::Array(id) => self.arrays[id].element,
            Type::Numeric(scalar, Shape::Matrix(_, size)) => {
                Type::Numeric(scalar, Shape::Vector(size))
            }
            Type::Numeric(scalar, Shape::Vector(_) | Shape::Long { .. }) => Type::scalar(scalar),
            Type::Cooperative(id) => Type::scalar(self.cooperatives[id].scalar),
            _ => return None,
        })
    }

    /// How many elements indexing can reach.
    pub(crate) fn length(&self, ty: Type) -> Option<Length> {
        match ty {
            Type::Array(id) => Some(self.arrays[id].length),
            Type::Numeric(_, Shape::Matrix(count, _) | Shape::Vector(count)) => {
                Some(Length::Fixed(count.into()))
            }
            Type::Numeric(_, Shape::Long { count, kind }) => {
                let default = count.into();
                Some(match self.long_kinds[usize::from(kind)].constant {
                    Some(constant) => Length::Specialized { constant, default },
                    None => Length::Fixed(default),
                })
            }
            _ => None,
        }
    }

    /// The type under all array dimensions.
    pub(crate) fn innermost(&self, mut ty: Type) -> Type {
        while let Type::Array(id) = ty {
            ty = self.arrays[id].element;
        }
        ty
    }

    /// `element` under the array dimensions of `arrays`.
    pub(crate) fn with_innermost(&mut self, arrays: Type, element: Type) -> Type {
        let Type::Array(id) = arrays else {
            return element;
        };
        let outer = self.arrays[id];
        let inner = self.with_innermost(outer.element, element);
        self.array(inner, outer.length)
    }
}
