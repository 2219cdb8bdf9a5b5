//! SPIR-V's types for the tree's.
//!
//! SPIR-V has no vectors of one component, and matrices only of floats. So a matrix with a size of
//! 1 is a vector, and one of integers or `bool`s is an array of vectors.
//!
//! It also puts layout and interface decorations on types, so one type of the tree has a twin for
//! each [`Form`] that memory holds it in.

use ::spirv::{Op as Spv, StorageClass};

use super::Lowerer;
use crate::arena::Id;
use crate::hash::FewMap;
use crate::ir::{self, ConstantId, FloatFormat, Operand, TypeId};
use crate::layout::{Layouts, Packing};
use crate::tree::{self, Buffer, Length, Scalar, ScalarClass, Shape, StructId, Type};

/// How memory holds a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Form {
    /// As values are.
    Plain,
    /// As a block of stage inputs or outputs, or an array of such.
    Interface,
    /// With offsets and strides, and `uint` for `bool`.
    Packed(Packing),
    /// A buffer's variable, or an array of such, holds the block itself and not a handle to it.
    Descriptor,
}

/// The vectors that a numeric value is made of in SPIR-V.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Grid {
    pub(super) count: u32,
    /// That of a long vector is no number to count with: see [`Self::long`].
    pub(super) size: u32,
}

impl Grid {
    pub(super) const SCALAR: Self = Self::vector(1);

    pub(super) const fn vector(size: u32) -> Self {
        Self { count: 1, size }
    }

    #[inline(always)]
    pub(super) fn of(shape: Shape) -> Self {
        match shape {
            Shape::Scalar => Self::SCALAR,
            Shape::Vector(size) | Shape::Matrix(1, size) | Shape::Matrix(size, 1) => Self {
                count: 1,
                size: size as u32,
            },
            Shape::Long { count, kind } => Self::long(count, kind),
            Shape::Matrix(count, size) => Self {
                count: count as u32,
                size: size as u32,
            },
        }
    }

    #[inline(always)]
    pub(super) fn is_scalar(self) -> bool {
        self.size == 1 && self.count == 1
    }
}

/// A type that must be made only once, or that may take long to make.
#[derive(Clone, Copy)]
pub(super) enum Declared<'t> {
    Struct(StructId, Form),
    Block(&'t Buffer),
    Opaque(Id<tree::Opaque>),
}

impl Declared<'_> {
    pub(super) fn key(self) -> u64 {
        let (index, kind, detail) = match self {
            Self::Struct(id, Form::Plain | Form::Descriptor) => (id.index(), 0, 0),
            Self::Struct(id, Form::Interface) => (id.index(), 1, 0),
            Self::Struct(id, Form::Packed(packing)) => (id.index(), 2, packing.code()),
            Self::Block(buffer) => {
                let detail = (buffer.class as u64) << 8 | Packing::new(buffer.rule).code();
                (buffer.block.index(), 3 + buffer.is_writable as u64, detail)
            }
            Self::Opaque(id) => (id.index(), 5, 0),
        };
        (index as u64) << 32 | detail << 3 | kind
    }
}

/// The types that have been made so far.
pub(super) struct Twins {
    /// By scalar, count and size. `VOID` where there is none yet.
    numeric: [[[TypeId; 4]; 4]; Scalar::COUNT],
    /// By [`Declared::key`]. The IR interns the other types itself.
    pub(super) declared: FewMap<TypeId>,
    /// The blocks of references that have no members yet. They may refer to each other in circles,
    /// and in chains of any length.
    pub(super) incomplete: Vec<(TypeId, Buffer)>,
    pub(super) layouts: Layouts,
}

impl Twins {
    pub(super) fn new() -> Self {
        Self {
            numeric: const { [[[TypeId::VOID; 4]; 4]; Scalar::COUNT] },
            declared: FewMap::default(),
            incomplete: Vec::new(),
            layouts: Layouts::default(),
        }
    }
}

/// Whether a matrix is stored as an array of vectors that run across its own, which only for floats
/// can be said by a decoration.
pub(super) fn is_stored_across(scalar: Scalar, shape: Shape, packing: Packing) -> bool {
    packing.row_major && !scalar.is_float() && Grid::of(shape).count > 1
}

impl Lowerer<'_> {
    /// The type of a value.
    pub(super) fn ty(&mut self, ty: Type) -> TypeId {
        match ty {
            Type::Numeric(Scalar::F32, Shape::Scalar) => TypeId::FLOAT,
            Type::Numeric(Scalar::U32, Shape::Scalar) => TypeId::UINT,
            Type::Numeric(Scalar::I32, Shape::Scalar) => TypeId::INT,
            Type::Numeric(scalar, shape) => self.numeric(scalar, Grid::of(shape)),
            _ => self.twin(ty, Form::Plain),
        }
    }

    pub(super) fn numeric(&mut self, scalar: Scalar, grid: Grid) -> TypeId {
        if grid.is_long() {
            return self.long_type(scalar, grid);
        }
        let known =
            self.types.numeric[scalar as usize][grid.count as usize - 1][grid.size as usize - 1];
        if known == TypeId::VOID {
            return self.new_numeric(scalar, grid);
        }
        known
    }

    #[cold]
    fn new_numeric(&mut self, scalar: Scalar, grid: Grid) -> TypeId {
        let ty = if grid.is_scalar() {
            self.ir.types.intern(scalar_type(scalar))
        } else if grid.count == 1 {
            let component = self.numeric(scalar, Grid::SCALAR);
            self.ir.types.vector(component, grid.size)
        } else {
            let column = self.numeric(scalar, Grid::vector(grid.size));
            match scalar.is_float() {
                true => self.ir.types.intern(ir::Type::Matrix {
                    column,
                    count: grid.count,
                }),
                false => self.array(column, Length::Fixed(grid.count), 0),
            }
        };
        self.types.numeric[scalar as usize][grid.count as usize - 1][grid.size as usize - 1] = ty;
        ty
    }

    fn once(&mut self, declared: Declared, make: &mut dyn FnMut(&mut Self) -> TypeId) -> TypeId {
        let key = declared.key();
        if let Some(known) = self.types.declared.get(key) {
            return known;
        }
        let ty = make(self);
        self.types.declared.insert(key, ty);
        ty
    }

    pub(super) fn twin(&mut self, ty: Type, form: Form) -> TypeId {
        let types = &self.tree.types;
        match ty {
            Type::Void | Type::Error | Type::String | Type::Function => TypeId::VOID,
            Type::Numeric(scalar, shape) => match form {
                Form::Packed(packing) => self.packed_numeric(scalar, shape, packing),
                _ => self.numeric(scalar, Grid::of(shape)),
            },
            Type::Array(id) => {
                let array = types.arrays[id];
                let element = self.twin(array.element, form);
                let stride = match form {
                    Form::Packed(packing) => self.types.layouts.of(types, ty, packing).stride,
                    _ => 0,
                };
                self.array(element, array.length, stride)
            }
            Type::Struct(id) => self.once(Declared::Struct(id, form), &mut |this| {
                this.structure(id, form)
            }),
            Type::Buffer(id) if matches!(form, Form::Descriptor) => self.block(types.buffers[id]),
            Type::Buffer(id) => {
                let block = self.block(types.buffers[id]);
                self.ir.types.pointer(types.buffers[id].class, block)
            }
            Type::Image(id) => self.image(id),
            Type::SampledImage(id) if self.is_bare_texel_buffer(ty) => self.image(id),
            Type::SampledImage(id) => {
                let image = self.image(id);
                self.ir.types.intern(ir::Type::SampledImage(image))
            }
            Type::Sampler(_) => self.ir.types.intern(ir::Type::Sampler),
            Type::AccelerationStructure => self
                .ir
                .types
                .opaque(Spv::TypeAccelerationStructureKHR as u16, &[]),
            Type::RayQuery(_) => self.query_type(),
            Type::Cooperative(id) => {
                let matrix = types.cooperatives[id];
                let mut operands = vec![Operand::Type(self.numeric(matrix.scalar, Grid::SCALAR))];
                for length in [matrix.scope, matrix.rows, matrix.columns, matrix.usage] {
                    operands.extend(self.length(length).map(Operand::constant));
                }
                let op = match matrix.usage {
                    Length::Unsized => Spv::TypeCooperativeMatrixNV,
                    _ => Spv::TypeCooperativeMatrixKHR,
                };
                if op == Spv::TypeCooperativeMatrixKHR {
                    self.need_memory_model();
                }
                self.ir.types.opaque(op as u16, &operands)
            }
            Type::Stream(id) => self.twin(types.streams[id].vertex, form),
            Type::Opaque(id) => self.once(Declared::Opaque(id), &mut |this| {
                this.opaque(&types.opaques[id])
            }),
            Type::Enum(..) => unreachable!("checking erases enums"),
        }
    }

    fn opaque(&mut self, opaque: &tree::Opaque) -> TypeId {
        // Inline SPIR-V's instructions mix its pointers with ours, so they are of one type.
        if let Some((class, pointee)) = opaque.as_pointer() {
            let pointee = self.ty(pointee);
            return self.ir.types.pointer(class, pointee);
        }
        let operands = self.constant_operands(&opaque.operands);
        self.ir.types.opaque(opaque.op as u16, &operands)
    }

    fn packed_numeric(&mut self, scalar: Scalar, shape: Shape, packing: Packing) -> TypeId {
        let scalar = stored_scalar(scalar);
        let (count, size) = packing.vectors(shape);
        if count == 1 || (scalar.is_float() && size > 1) {
            return self.numeric(scalar, Grid::of(shape));
        }
        let vector = self.numeric(scalar, Grid::vector(size));
        self.array(
            vector,
            Length::Fixed(count),
            packing.numeric(scalar, shape).stride,
        )
    }

    fn array(&mut self, element: TypeId, length: Length, stride: u32) -> TypeId {
        let length = self.length(length);
        self.ir.types.intern(ir::Type::Array {
            element,
            length,
            stride,
        })
    }

    fn length(&mut self, length: Length) -> Option<ConstantId> {
        match length {
            Length::Fixed(length) => Some(self.ir.constants.uint(length)),
            Length::Specialized { constant, .. } => Some(self.specialization(constant)),
            Length::Unsized => None,
        }
    }

    fn image(&mut self, id: Id<tree::Image>) -> TypeId {
        let image = self.tree.types.images[id];
        let texel = self.numeric(image.scalar, Grid::SCALAR);
        self.ir.types.intern(ir::Type::Image(ir::Image {
            texel,
            dim: image.dim,
            depth: image.is_shadow as u8,
            arrayed: image.is_arrayed,
            multisampled: image.is_multisampled,
            storage: image.is_storage,
            format: image.format,
        }))
    }

    /// Whether only legalising can rid locals, composites and choices of this type.
    pub(super) fn is_resource(&self, ty: Type) -> bool {
        let types = &self.tree.types;
        match types.innermost(ty) {
            Type::Numeric(..) | Type::Stream(_) => false,
            Type::Opaque(id) => (types.opaques[id].as_pointer())
                .is_some_and(|(class, _)| class != StorageClass::PhysicalStorageBuffer),
            Type::RayQuery(_) => self.has_query_handles(),
            inner => types.summary(inner).has_opaque,
        }
    }

    /// Notes that a value of this type is kept where Vulkan allows no resource.
    #[inline(always)]
    pub(super) fn keep_as_data(&mut self, ty: Type) {
        if !matches!(ty, Type::Numeric(..)) && self.is_resource(ty) {
            self.ir.needs_legalizing = true;
        }
    }
}

/// The scalar that stands for this one in packed memory.
pub(super) fn stored_scalar(scalar: Scalar) -> Scalar {
    if matches!(scalar, Scalar::Bool) {
        Scalar::U32
    } else {
        scalar
    }
}

fn scalar_type(scalar: Scalar) -> ir::Type {
    let bits = scalar.bits() as u8;
    match scalar.class() {
        ScalarClass::Bool => ir::Type::Bool,
        ScalarClass::Float => ir::Type::Float {
            bits,
            format: match scalar {
                Scalar::BF16 => FloatFormat::BFloat16,
                Scalar::E4M3 => FloatFormat::E4M3,
                Scalar::E5M2 => FloatFormat::E5M2,
                Scalar::E2M3 => FloatFormat::E2M3,
                Scalar::E3M2 => FloatFormat::E3M2,
                Scalar::UE8M0 => FloatFormat::UE8M0,
                Scalar::MxInt8 => FloatFormat::MxInt8,
                Scalar::E2M1 => FloatFormat::E2M1,
                _ => FloatFormat::Ieee,
            },
        },
        _ => ir::Type::Int {
            bits,
            signed: scalar.is_signed(),
        },
    }
}

impl tree::Opaque {
    fn as_pointer(&self) -> Option<(StorageClass, Type)> {
        match (self.op, self.operands.as_slice()) {
            (Spv::TypePointer, &[tree::Operand::Literal(class), tree::Operand::Type(pointee)]) => {
                Some((StorageClass::from_u32(class)?, pointee))
            }
            _ => None,
        }
    }
}
