//! SPIR-V's types. All but structs are interned, so that equal types have equal ids.

use std::ops::{Index, IndexMut};

use ::spirv::{Dim, ImageFormat, StorageClass};

use super::{ConstantId, Decoration, Interner, Operand};
use crate::arena::{Arena, Id, List};
use crate::source::Symbol;

pub(crate) type TypeId = Id<Type>;
pub(crate) type StructId = Id<Struct>;

impl TypeId {
    pub(crate) const VOID: Self = Self::new(0);
    pub(crate) const BOOL: Self = Self::new(1);
    pub(crate) const INT: Self = Self::new(2);
    pub(crate) const UINT: Self = Self::new(3);
    pub(crate) const FLOAT: Self = Self::new(4);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    Void,
    Bool,
    Int {
        bits: u8,
        signed: bool,
    },
    Float {
        bits: u8,
        format: FloatFormat,
    },
    Vector {
        component: TypeId,
        count: u32,
    },
    Matrix {
        column: TypeId,
        count: u32,
    },
    /// Without a length it is a runtime array. The stride is 0 outside laid-out memory.
    Array {
        element: TypeId,
        length: Option<ConstantId>,
        stride: u32,
    },
    Struct(StructId),
    /// Only through a `PhysicalStorageBuffer` pointer to a struct may a type refer to itself.
    Pointer {
        class: StorageClass,
        pointee: TypeId,
    },
    Image(Image),
    Sampler,
    SampledImage(TypeId),
    /// Any other, as SPIR-V declares it: acceleration structures, ray queries, cooperative
    /// matrices, and what the user wrote. Made by [`Types::opaque`].
    Opaque {
        opcode: u16,
        operands: List<Operand>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FloatFormat {
    Ieee,
    BFloat16,
    E4M3,
    E5M2,
    E2M3,
    E3M2,
    UE8M0,
    MxInt8,
    E2M1,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Image {
    pub(crate) texel: TypeId,
    pub(crate) dim: Dim,
    /// 0 for no, 1 for yes, 2 for unknown.
    pub(crate) depth: u8,
    pub(crate) arrayed: bool,
    pub(crate) multisampled: bool,
    /// Whether it is read and written without a sampler.
    pub(crate) storage: bool,
    pub(crate) format: ImageFormat,
}

#[derive(Clone)]
pub(crate) struct Struct {
    pub(crate) name: Symbol,
    pub(crate) kind: StructKind,
    pub(crate) members: Vec<Member>,
    pub(crate) decorations: List<Decoration>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StructKind {
    Plain,
    Block,
    /// A block in the `StorageBuffer` class, which early SPIR-V calls a `BufferBlock`.
    StorageBlock,
}

#[derive(Clone, Copy)]
pub(crate) struct Member {
    pub(crate) name: Symbol,
    pub(crate) ty: TypeId,
    /// In laid-out memory.
    pub(crate) offset: Option<u32>,
    /// For matrices, and arrays of them, in laid-out memory.
    pub(crate) matrix: Option<MatrixLayout>,
    pub(crate) decorations: List<Decoration>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MatrixLayout {
    pub(crate) stride: u32,
    pub(crate) row_major: bool,
}

/// Indexed by [`TypeId`], by [`StructId`] and by the operands of a [`Type::Opaque`].
#[derive(Clone)]
pub(crate) struct Types {
    types: Vec<Entry>,
    structs: Arena<Struct>,
    operands: Arena<Operand>,
    /// Of arrays, images and opaque types, once there is one.
    interner: Option<Interner>,
}

/// A type has few pointers, vectors and the like, so those are found in a list that starts at it.
#[derive(Clone, Copy)]
struct Entry {
    ty: Type,
    /// The last type that was made from this one. `VOID` ends a list.
    derived: TypeId,
    /// The one that was made from the same type before it, and what tells the two apart.
    sibling: TypeId,
    key: u32,
}

impl Entry {
    const fn of(ty: Type) -> Self {
        Self {
            ty,
            derived: TypeId::VOID,
            sibling: TypeId::VOID,
            key: 0,
        }
    }
}

impl Types {
    pub(super) fn new() -> Self {
        const FIRST: [Entry; 5] = [
            Entry::of(Type::Void),
            Entry::of(Type::Bool),
            Entry::of(Type::Int {
                bits: 32,
                signed: true,
            }),
            Entry::of(Type::Int {
                bits: 32,
                signed: false,
            }),
            Entry::of(Type::Float {
                bits: 32,
                format: FloatFormat::Ieee,
            }),
        ];
        let mut types = Vec::with_capacity(32);
        types.extend_from_slice(&FIRST);
        Self {
            types,
            structs: Arena::default(),
            operands: Arena::default(),
            interner: None,
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.types.len()
    }

    pub(crate) fn intern(&mut self, ty: Type) -> TypeId {
        let (base, kind, detail) = match ty {
            Type::Void => return TypeId::VOID,
            Type::Bool => return TypeId::BOOL,
            Type::Int {
                bits: 32,
                signed: true,
            } => return TypeId::INT,
            Type::Int {
                bits: 32,
                signed: false,
            } => return TypeId::UINT,
            Type::Float { bits: 32, .. } => return TypeId::FLOAT,
            Type::Int { bits, signed } => (TypeId::VOID, 0, (bits as u32) << 8 | signed as u32),
            Type::Float { bits, format } => (TypeId::VOID, 1, (bits as u32) << 8 | format as u32),
            Type::Vector { component, count } => (component, 2, count),
            Type::Matrix { column, count } => (column, 3, count),
            Type::Array {
                element,
                length,
                stride,
            } => {
                let length = length.map_or(u32::MAX, |length| length.index() as u32);
                return self.keyed(&[0, element.index() as u32, length, stride], ty);
            }
            Type::Struct(id) => unreachable!("`add_struct` makes {id:?}"),
            Type::Pointer { class, pointee } => (pointee, 4, class as u32),
            Type::Image(image) => {
                let Image {
                    texel,
                    dim,
                    depth,
                    arrayed,
                    multisampled,
                    storage,
                    format,
                } = image;
                let traits =
                    u32::from_le_bytes([depth, arrayed as u8, multisampled as u8, storage as u8]);
                return self.keyed(
                    &[1, texel.index() as u32, dim as u32, traits, format as u32],
                    ty,
                );
            }
            Type::Sampler => (TypeId::VOID, 5, 0),
            Type::SampledImage(image) => (image, 6, 0),
            Type::Opaque { opcode, operands } => {
                let mut key = vec![2, opcode as u32];
                key.extend(
                    self.operands[operands]
                        .iter()
                        .flat_map(|operand| operand.key()),
                );
                return self.keyed(&key, ty);
            }
        };
        let (types, key) = (self.types.as_mut_slice(), detail << 3 | kind);
        let sibling = types[base.index()].derived;
        let mut known = sibling;
        while known != TypeId::VOID {
            let entry = &types[known.index()];
            if entry.key == key {
                return known;
            }
            known = entry.sibling;
        }
        types[base.index()].derived = Id::new(types.len());
        self.add(Entry {
            ty,
            derived: TypeId::VOID,
            sibling,
            key,
        })
    }

    #[inline(always)]
    fn add(&mut self, entry: Entry) -> TypeId {
        self.types.push(entry);
        Id::new(self.types.len() - 1)
    }

    fn keyed(&mut self, key: &[u32], ty: Type) -> TypeId {
        let fresh = self.types.len() as u32;
        match self
            .interner
            .get_or_insert_with(Interner::new)
            .intern(key, fresh)
        {
            known if known < fresh => Id::new(known as usize),
            _ => self.add(Entry::of(ty)),
        }
    }

    pub(crate) fn opaque(&mut self, opcode: u16, operands: &[Operand]) -> TypeId {
        let operands = self.operands.push_all(operands);
        self.intern(Type::Opaque { opcode, operands })
    }

    /// A type that differs from every other. Its members may be filled in later.
    pub(crate) fn add_struct(&mut self, definition: Struct) -> TypeId {
        let id = self.structs.push(definition);
        self.add(Entry::of(Type::Struct(id)))
    }

    pub(crate) fn pointer(&mut self, class: StorageClass, pointee: TypeId) -> TypeId {
        self.intern(Type::Pointer { class, pointee })
    }

    /// The component itself if `count` is 1.
    pub(crate) fn vector(&mut self, component: TypeId, count: u32) -> TypeId {
        match count {
            1 => component,
            _ => self.intern(Type::Vector { component, count }),
        }
    }

    #[inline]
    pub(crate) fn pointee(&self, pointer: TypeId) -> Option<TypeId> {
        match self[pointer] {
            Type::Pointer { pointee, .. } => Some(pointee),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn class(&self, pointer: TypeId) -> Option<StorageClass> {
        match self[pointer] {
            Type::Pointer { class, .. } => Some(class),
            _ => None,
        }
    }

    /// The type of a composite's part. Only for a struct does `index` matter.
    pub(crate) fn part(&self, composite: TypeId, index: u32) -> Option<TypeId> {
        match self[composite] {
            Type::Vector {
                component: part, ..
            }
            | Type::Matrix { column: part, .. }
            | Type::Array { element: part, .. } => Some(part),
            Type::Struct(id) => match self.structs[id].members.as_slice() {
                members if (index as usize) < members.len() => Some(members[index as usize].ty),
                _ => None,
            },
            // Cooperative matrices and vectors name their component first.
            Type::Opaque { operands, .. } => match self.operands[operands] {
                [Operand::Type(component), ..] => Some(component),
                _ => None,
            },
            _ => None,
        }
    }

    /// The component of a vector or matrix; any other type itself.
    #[inline]
    pub(crate) fn scalar(&self, ty: TypeId) -> TypeId {
        match self[ty] {
            Type::Vector { component, .. } => component,
            Type::Matrix { column, .. } => self.scalar(column),
            _ => ty,
        }
    }

    /// The size of a vector; 1 for any other type.
    #[inline]
    pub(crate) fn components(&self, ty: TypeId) -> u32 {
        match self[ty] {
            Type::Vector { count, .. } => count,
            _ => 1,
        }
    }

    /// What is left of a type without its array dimensions.
    pub(crate) fn innermost(&self, mut ty: TypeId) -> TypeId {
        while let Type::Array { element, .. } = self[ty] {
            ty = element;
        }
        ty
    }
}

impl Index<TypeId> for Types {
    type Output = Type;

    #[inline(always)]
    fn index(&self, id: TypeId) -> &Type {
        &self.types.as_slice()[id.index()].ty
    }
}

impl Index<StructId> for Types {
    type Output = Struct;

    #[inline(always)]
    fn index(&self, id: StructId) -> &Struct {
        &self.structs[id]
    }
}

impl IndexMut<StructId> for Types {
    fn index_mut(&mut self, id: StructId) -> &mut Struct {
        &mut self.structs[id]
    }
}

impl Index<List<Operand>> for Types {
    type Output = [Operand];

    fn index(&self, operands: List<Operand>) -> &[Operand] {
        &self.operands[operands]
    }
}
