//! SPIR-V's types for the tree's.
//!
//! SPIR-V has no vectors of one component, and matrices only of floats. So a matrix with a size of
//! 1 is a vector, and one of integers or `bool`s is an array of vectors.
//!
//! It also puts layout and interface decorations on types, so one type of the tree has a twin for
//! each [`Form`] that memory holds it in.

use ::spirv::{Op as Spv, StorageClass};

use super::Lowerer;
use crate::arena::{Id, List};
use crate::hash::Map;
use crate::ir::{self, ConstantId, FloatFormat, MatrixLayout, Operand, StructKind, TypeId};
use crate::layout::{Layouts, Packing};
use crate::source::Symbol;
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

/// The types that have been made so far.
pub(super) struct Twins {
    /// By scalar, count and size. `VOID` where there is none yet.
    numeric: [[[TypeId; 4]; 4]; Scalar::COUNT],
    plain_structs: Vec<TypeId>,
    others: Map<(Type, Form), TypeId>,
    blocks: Map<(StructId, Packing, StorageClass, bool), TypeId>,
    /// The blocks of references that have no members yet. They may refer to each other in circles,
    /// and in chains of any length.
    incomplete: Vec<(TypeId, Buffer)>,
    pub(super) layouts: Layouts,
}

impl Twins {
    pub(super) fn new(tree: &tree::Module) -> Self {
        Self {
            numeric: const { [[[TypeId::VOID; 4]; 4]; Scalar::COUNT] },
            plain_structs: vec![TypeId::VOID; tree.types.structs.len()],
            others: Map::default(),
            blocks: Map::default(),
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
    #[inline(always)]
    pub(super) fn ty(&mut self, ty: Type) -> TypeId {
        match ty {
            Type::Numeric(scalar, shape) => self.numeric(scalar, Grid::of(shape)),
            _ => self.twin(ty, Form::Plain),
        }
    }

    pub(super) fn numeric(&mut self, scalar: Scalar, grid: Grid) -> TypeId {
        if grid.is_long() {
            return self.long_type(scalar, grid);
        }
        let (count, size) = (grid.count as usize - 1, grid.size as usize - 1);
        let known = self.types.numeric[scalar as usize][count][size];
        if known != TypeId::VOID {
            return known;
        }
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
        self.types.numeric[scalar as usize][count][size] = ty;
        ty
    }

    pub(super) fn twin(&mut self, ty: Type, form: Form) -> TypeId {
        match (ty, form) {
            (Type::Void | Type::Error | Type::String, _) => TypeId::VOID,
            (Type::Numeric(scalar, shape), Form::Packed(packing)) => {
                self.packed_numeric(scalar, shape, packing)
            }
            (Type::Numeric(scalar, shape), _) => self.numeric(scalar, Grid::of(shape)),
            (Type::Struct(id), Form::Plain) => {
                if self.types.plain_structs[id.index()] == TypeId::VOID {
                    self.types.plain_structs[id.index()] = self.structure(id, form);
                }
                self.types.plain_structs[id.index()]
            }
            _ => {
                if let Some(&known) = self.types.others.get(&(ty, form)) {
                    return known;
                }
                let twin = self.make_twin(ty, form);
                self.types.others.insert((ty, form), twin);
                twin
            }
        }
    }

    fn make_twin(&mut self, ty: Type, form: Form) -> TypeId {
        let types = &self.tree.types;
        match ty {
            Type::Array(id) => {
                let array = types.arrays[id];
                let element = self.twin(array.element, form);
                let stride = match form {
                    Form::Packed(packing) => self.types.layouts.of(types, ty, packing).stride,
                    _ => 0,
                };
                self.array(element, array.length, stride)
            }
            Type::Struct(id) => self.structure(id, form),
            Type::Buffer(id) if form == Form::Descriptor => self.block(types.buffers[id]),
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
                self.ir.types.opaque(op as u16, &operands)
            }
            Type::Stream(id) => self.twin(types.streams[id].vertex, form),
            // Inline SPIR-V's instructions mix its pointers with ours, so they are of one type.
            Type::Opaque(id) if let Some((class, pointee)) = types.opaques[id].as_pointer() => {
                let pointee = self.ty(pointee);
                self.ir.types.pointer(class, pointee)
            }
            Type::Opaque(id) => {
                let operands = self.constant_operands(&types.opaques[id].operands);
                self.ir.types.opaque(types.opaques[id].op as u16, &operands)
            }
            Type::Function => TypeId::VOID,
            Type::Void | Type::Error | Type::String | Type::Numeric(..) => self.twin(ty, form),
            Type::Enum(..) => unreachable!("checking erases enums"),
        }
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

    fn structure(&mut self, id: StructId, form: Form) -> TypeId {
        let kind = if form == Form::Interface {
            StructKind::Block
        } else {
            StructKind::Plain
        };
        let mut members = self.members(id, form, false);
        if members.is_empty() && form == Form::Plain {
            // SPIR-V allows values without members, but drivers refuse them.
            members.push(ir::Member {
                name: Symbol::EMPTY,
                ty: TypeId::UINT,
                offset: None,
                matrix: None,
                decorations: List::EMPTY,
            });
        }
        self.add_struct(id, kind, members)
    }

    fn add_struct(&mut self, id: StructId, kind: StructKind, members: Vec<ir::Member>) -> TypeId {
        let name = self.tree.types.structs[id].name;
        self.ir.types.add_struct(ir::Struct {
            name,
            kind,
            members,
            decorations: List::EMPTY,
        })
    }

    /// What a buffer's handle points to.
    pub(super) fn block(&mut self, buffer: Buffer) -> TypeId {
        let key = (
            buffer.block,
            Packing::new(buffer.rule),
            buffer.class,
            buffer.is_writable,
        );
        if let Some(&known) = self.types.blocks.get(&key) {
            return known;
        }
        let kind = match buffer.class {
            StorageClass::StorageBuffer => StructKind::StorageBlock,
            _ => StructKind::Block,
        };
        let block = self.add_struct(buffer.block, kind, Vec::new());
        self.types.blocks.insert(key, block);
        match buffer.class {
            StorageClass::PhysicalStorageBuffer => self.types.incomplete.push((block, buffer)),
            _ => self.complete(block, buffer),
        }
        block
    }

    pub(super) fn complete_references(&mut self) {
        while let Some((block, buffer)) = self.types.incomplete.pop() {
            self.complete(block, buffer);
        }
    }

    fn complete(&mut self, block: TypeId, buffer: Buffer) {
        let is_read_only = buffer.class == StorageClass::StorageBuffer && !buffer.is_writable;
        let members = self.members(
            buffer.block,
            Form::Packed(Packing::new(buffer.rule)),
            is_read_only,
        );
        if let ir::Type::Struct(id) = self.ir.types[block] {
            self.ir.types[id].members = members;
        }
    }

    fn members(&mut self, id: StructId, form: Form, is_read_only: bool) -> Vec<ir::Member> {
        let types = &self.tree.types;
        let fields = match form {
            Form::Packed(packing) => self.types.layouts.fields(types, id, packing).to_vec(),
            _ => Vec::new(),
        };
        let mut members = Vec::with_capacity(types.structs[id].members.len());
        for member in &types.structs[id].members {
            let (mut inner, mut offset, mut matrix) = (Form::Plain, None, None);
            if let Some(field) = fields.get(members.len()) {
                (inner, offset) = (Form::Packed(field.packing), Some(field.offset));
                matrix = matrix_layout(types.innermost(member.ty), field.packing);
            }
            let ty = self.twin(member.ty, inner);
            let decorations = self.member_decorations(member, form, is_read_only);
            members.push(ir::Member {
                name: member.name,
                ty,
                offset,
                matrix,
                decorations,
            });
        }
        members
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

fn matrix_layout(ty: Type, packing: Packing) -> Option<MatrixLayout> {
    match ty {
        Type::Numeric(scalar, shape) if scalar.is_float() && Grid::of(shape).count > 1 => {
            Some(MatrixLayout {
                stride: packing.numeric(scalar, shape).stride,
                row_major: packing.row_major,
            })
        }
        _ => None,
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
