//! Sizes and offsets in buffers, under each rule.
//!
//! The rules are those of the Vulkan specification ("Offset and Stride Assignment"), and for HLSL
//! those of DXC's `docs/SPIR-V.rst` ("Memory layout rules"). All arithmetic saturates, so what is
//! too large has the size [`TOO_LARGE`].

pub(crate) mod locations;

use ::spirv::Decoration as Kind;

use crate::arena::{Arena, List};
use crate::hash::FewMap;
use crate::tree::{Decoration, LayoutRule, Member, Scalar, Shape, StructId, Type, Types};

pub(crate) const TOO_LARGE: u32 = u32::MAX;

/// The size of one of Direct3D's constant registers, and std140's least alignment of aggregates.
const REGISTER: u32 = 16;

/// How a value is laid out, apart from its type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Packing {
    pub(crate) rule: LayoutRule,
    /// In SPIR-V's sense, for the matrices that do not say.
    pub(crate) row_major: bool,
}

impl Packing {
    /// That of a whole block.
    pub(crate) const fn new(rule: LayoutRule) -> Self {
        Self {
            rule,
            row_major: false,
        }
    }

    /// A number below 256 that tells it from every other.
    #[inline(always)]
    pub(crate) const fn code(self) -> u64 {
        (self.rule as u64) << 1 | self.row_major as u64
    }

    /// That of a member of a struct that has this one.
    pub(crate) fn of_member(self, member: &Member) -> Self {
        let (mut packing, mut rest) = (self, member.decorations.as_slice());
        while let [decoration, more @ ..] = rest {
            rest = more;
            match decoration {
                Decoration::Flag(Kind::RowMajor) => packing.row_major = true,
                Decoration::Flag(Kind::ColMajor) => packing.row_major = false,
                _ => {}
            }
        }
        packing
    }

    /// The vectors that a numeric value is stored as: how many, and their size. The vectors of a
    /// row-major matrix run across those of its [`Shape`]. A matrix with a size of 1 is one vector,
    /// except in Direct3D's constant buffers.
    pub(crate) fn vectors(self, shape: Shape) -> (u32, u32) {
        match shape {
            Shape::Matrix(count, size)
                if count > 1 && size > 1 || matches!(self.rule, LayoutRule::DxConstant) =>
            {
                if self.row_major {
                    (size as u32, count as u32)
                } else {
                    (count as u32, size as u32)
                }
            }
            _ => (1, shape.components() as u32),
        }
    }

    /// The layout of a scalar, vector or matrix.
    pub(crate) fn numeric(self, scalar: Scalar, shape: Shape) -> Layout {
        let (count, size) = self.vectors(shape);
        let vector = self.vector(scalar.bits() / 8, size);
        if count == 1 {
            vector
        } else {
            self.repeated(vector, count)
        }
    }

    /// The layout of `count` numbers of so many `bytes` each.
    pub(crate) fn vector(self, bytes: u32, count: u32) -> Layout {
        let align = match self.rule {
            LayoutRule::Scalar | LayoutRule::DxConstant | LayoutRule::DxStructured => bytes,
            _ if count < 3 => bytes * count,
            _ => bytes * 4,
        };
        Layout {
            size: bytes * count,
            align,
            stride: 0,
        }
    }

    /// The layout of an array, or of a matrix's stored vectors.
    pub(crate) fn repeated(self, element: Layout, count: u32) -> Layout {
        let align = element.align.max(self.aggregate_align());
        // Vulkan has no stride of 0, which an empty struct would get.
        let stride = round_up(element.size.max(1), align);
        let last = if self.pads_the_end() {
            stride
        } else {
            element.size
        };
        let size = match count {
            0 => 0,
            _ => stride.saturating_mul(count - 1).saturating_add(last),
        };
        Layout {
            size,
            align,
            stride,
        }
    }

    /// The layout of a struct whose members end at `size`, and have at most this alignment.
    pub(crate) fn structure(self, size: u32, align: u32) -> Layout {
        let align = align.max(self.aggregate_align());
        let size = if self.pads_the_end() {
            round_up(size, align)
        } else {
            size
        };
        Layout {
            size,
            align,
            stride: 0,
        }
    }

    /// The least alignment of an array, a matrix or a struct.
    pub(crate) fn aggregate_align(self) -> u32 {
        match self.rule {
            LayoutRule::Std140 | LayoutRule::RelaxedStd140 | LayoutRule::DxConstant => REGISTER,
            _ => 1,
        }
    }

    /// Whether the size of an array or a struct is a multiple of its alignment.
    fn pads_the_end(self) -> bool {
        !matches!(self.rule, LayoutRule::Scalar | LayoutRule::DxConstant)
    }

    /// The first offset from `free` on where a member of this type and layout may lie.
    pub(crate) fn place(self, ty: Type, layout: Layout, free: u32) -> u32 {
        use LayoutRule::{DxConstant, RelaxedStd140, RelaxedStd430};
        match (self.rule, ty) {
            (RelaxedStd140 | RelaxedStd430 | DxConstant, Type::Numeric(scalar, _))
                if layout.stride == 0 =>
            {
                let bytes = scalar.bits() / 8;
                let offset = round_up(free, if bytes <= 4 { bytes } else { layout.align });
                if straddles(offset, layout.size) {
                    round_up(offset, REGISTER)
                } else {
                    offset
                }
            }
            // Of narrow scalars, it is aligned to less than it takes.
            (_, Type::Numeric(_, Shape::Long { .. }))
                if self.straddles(ty, layout, round_up(free, layout.align)) =>
            {
                round_up(free, layout.align.max(REGISTER))
            }
            _ => round_up(free, layout.align),
        }
    }

    /// Whether a vector at `offset` reaches across 16 bytes, which only the scalar layouts allow.
    pub(crate) fn straddles(self, ty: Type, layout: Layout, offset: u32) -> bool {
        !matches!(self.rule, LayoutRule::Scalar | LayoutRule::DxStructured)
            && matches!(ty, Type::Numeric(..))
            && layout.stride == 0
            && straddles(offset, layout.size)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    /// An array without a length counts as empty, one with a specialized length as its default.
    pub(crate) size: u32,
    pub(crate) align: u32,
    /// Between an array's elements or a matrix's stored vectors; else 0.
    pub(crate) stride: u32,
}

/// Where a struct's member lies.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Field {
    pub(crate) offset: u32,
    pub(crate) layout: Layout,
    pub(crate) packing: Packing,
}

/// Works out layouts, each struct's once. Stated offsets are taken as they are: whether they are
/// aligned and apart is for the checker to say.
#[derive(Default)]
pub(crate) struct Layouts {
    structs: FewMap<(Layout, List<Field>)>,
    fields: Arena<Field>,
}

impl Layouts {
    pub(crate) fn of(&mut self, types: &Types, ty: Type, packing: Packing) -> Layout {
        match ty {
            Type::Numeric(scalar, shape) => packing.numeric(scalar, shape),
            Type::Enum(scalar, _) => packing.numeric(scalar, Shape::Scalar),
            Type::Array(id) => {
                let array = types.arrays[id];
                let element = self.of(types, array.element, packing);
                packing.repeated(element, array.length.default().unwrap_or(0))
            }
            Type::Struct(id) => self.lay_out(types, id, packing).0,
            // Addresses and handles.
            _ => packing.numeric(Scalar::U64, Shape::Scalar),
        }
    }

    /// One for each member, in order.
    pub(crate) fn fields(&mut self, types: &Types, id: StructId, packing: Packing) -> &[Field] {
        let fields = self.lay_out(types, id, packing).1;
        &self.fields[fields]
    }

    fn lay_out(&mut self, types: &Types, id: StructId, outer: Packing) -> (Layout, List<Field>) {
        let key = (id.index() as u64) << 8 | outer.code();
        if let Some(known) = self.structs.get(key) {
            return known;
        }
        let members = types.structs[id].members.as_slice();
        // The fields of inner structs must not come between these.
        let mut rest = members;
        while let [member, more @ ..] = rest {
            if let Type::Struct(inner) = types.innermost(member.ty) {
                self.lay_out(types, inner, outer.of_member(member));
            }
            rest = more;
        }
        let start = self.fields.len();
        let (mut free, mut size, mut align) = (0, 0, 1);
        rest = members;
        while let [member, more @ ..] = rest {
            rest = more;
            let packing = outer.of_member(member);
            let layout = self.of(types, member.ty, packing);
            let offset = offset_of(member, packing.place(member.ty, layout, free));
            self.fields.push(Field {
                offset,
                layout,
                packing,
            });
            free = offset.saturating_add(layout.size);
            size = size.max(free);
            align = align.max(layout.align);
        }
        let found = (outer.structure(size, align), self.fields.since(start));
        self.structs.insert(key, found);
        found
    }
}

/// Where a member lies that, but for what it states, would lie at `natural`.
fn offset_of(member: &Member, natural: u32) -> u32 {
    let (mut offset, mut align, mut rest) = (natural, 1, member.decorations.as_slice());
    while let [decoration, more @ ..] = rest {
        match *decoration {
            Decoration::Number(Kind::Offset, stated) => offset = stated,
            Decoration::Align(least) => align = align.max(least),
            _ => {}
        }
        rest = more;
    }
    round_up(offset, align)
}

/// Whether a vector that does not start a register reaches into the next.
pub(crate) fn straddles(offset: u32, size: u32) -> bool {
    !offset.is_multiple_of(REGISTER) && offset % REGISTER + size > REGISTER
}

fn round_up(offset: u32, align: u32) -> u32 {
    match offset % align {
        0 => offset,
        past if offset < TOO_LARGE - (align - past) => offset + (align - past),
        _ => TOO_LARGE,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::{Span, Symbol};
    use crate::tree::{Decorations, Length};

    fn define(types: &mut Types, members: &[(Type, Option<Kind>)]) -> StructId {
        let id = types.declare_struct(Symbol::EMPTY, false, Span::NONE);
        let member = |&(ty, flag): &(Type, Option<Kind>)| {
            let mut decorations = Decorations::default();
            flag.into_iter().for_each(|flag| decorations.set(flag));
            Member {
                name: Symbol::EMPTY,
                ty,
                decorations,
                span: Span::NONE,
            }
        };
        types.define_struct(id, members.iter().map(member).collect());
        id
    }

    #[test]
    fn each_rule_gives_the_offsets_that_dxc_documents() {
        let mut types = Types::default();
        let float3 = Type::vector(Scalar::F32, 3);
        let matrix = Type::Numeric(Scalar::F32, Shape::Matrix(2, 3));
        let members = [
            (Type::FLOAT, None),
            (float3, None),
            (Type::Struct(define(&mut types, &[(float3, None)])), None),
            (matrix, Some(Kind::RowMajor)),
            (matrix, None),
            (types.array(Type::INT, Length::Fixed(3)), None),
            (
                types.array(Type::vector(Scalar::F32, 2), Length::Fixed(2)),
                None,
            ),
        ];
        let block = define(&mut types, &members);
        for (rule, expected) in [
            (LayoutRule::RelaxedStd140, [0, 4, 16, 32, 80, 112, 160]),
            (LayoutRule::DxConstant, [0, 4, 16, 32, 80, 112, 160]),
            (LayoutRule::Std140, [0, 16, 32, 48, 96, 128, 176]),
            (LayoutRule::Scalar, [0, 4, 16, 28, 52, 76, 88]),
            (LayoutRule::RelaxedStd430, [0, 4, 16, 32, 64, 96, 112]),
            (LayoutRule::DxStructured, [0, 4, 16, 28, 52, 76, 88]),
            (LayoutRule::Std430, [0, 16, 32, 48, 80, 112, 128]),
        ] {
            let mut layouts = Layouts::default();
            let fields = layouts.fields(&types, block, Packing::new(rule));
            let offsets: Vec<_> = fields.iter().map(|field| field.offset).collect();
            assert_eq!(offsets, expected, "{rule:?}");
        }
    }

    #[test]
    fn sizes_saturate() {
        let mut types = Types::default();
        let huge = types.array(Type::FLOAT, Length::Fixed(1 << 30));
        let layout = Layouts::default().of(&types, huge, Packing::new(LayoutRule::Std140));
        assert_eq!(layout.size, TOO_LARGE);
    }
}
