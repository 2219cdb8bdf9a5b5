//! Tells whether a laid-out type has the layout that WGSL would give it (WGSL specification,
//! "Memory Layout"). Any other, naga refuses or loses on the way to a browser.

use crate::hash::Map;
use crate::ir::{MatrixLayout, Module, StructId, Type, TypeId};
use crate::passes::support::part_count;

#[derive(Clone, Copy)]
pub(super) struct Natural {
    size: u64,
    alignment: u64,
    /// Whether it also obeys the stricter rules of uniform buffers.
    pub(super) suits_uniforms: bool,
    pub(super) has_array: bool,
}

#[derive(Default)]
pub(super) struct Layouts {
    /// The structs that were looked at.
    pub(super) structs: Map<StructId, Option<Natural>>,
}

impl Layouts {
    /// `None` if the layout is not the natural one.
    pub(super) fn of(
        &mut self,
        module: &Module,
        ty: TypeId,
        matrix: Option<MatrixLayout>,
    ) -> Option<Natural> {
        let plain = |size, alignment| {
            Some(Natural {
                size,
                alignment,
                suits_uniforms: true,
                has_array: false,
            })
        };
        match module.types[ty] {
            Type::Int { bits, .. } | Type::Float { bits, .. } => {
                plain(u64::from(bits / 8), u64::from(bits / 8))
            }
            Type::Vector { component, count } => {
                let size = self.of(module, component, None)?.size;
                plain(
                    size * u64::from(count),
                    size * u64::from(count.next_power_of_two()),
                )
            }
            Type::Matrix { column, count } => {
                let (stride, layout) = (self.of(module, column, None)?.alignment, matrix?);
                plain(stride * u64::from(count), stride)
                    .filter(|_| !layout.row_major && u64::from(layout.stride) == stride)
            }
            Type::Array {
                element, stride, ..
            } => {
                let (element, stride) = (self.of(module, element, matrix)?, u64::from(stride));
                let size = stride * u64::from(part_count(module, ty).unwrap_or(1));
                let suits_uniforms = element.suits_uniforms && stride % 16 == 0;
                (stride == element.size.next_multiple_of(element.alignment)).then_some(Natural {
                    size,
                    suits_uniforms,
                    has_array: true,
                    ..element
                })
            }
            Type::Struct(id) if let Some(&known) = self.structs.get(&id) => known,
            Type::Struct(id) => {
                let natural = self.of_struct(module, id);
                self.structs.insert(id, natural);
                natural
            }
            _ => None,
        }
    }

    fn of_struct(&mut self, module: &Module, id: StructId) -> Option<Natural> {
        let members = &module.types[id].members;
        let parts: Vec<_> = members
            .iter()
            .map(|member| self.of(module, member.ty, member.matrix))
            .collect();
        let mut whole = Natural {
            size: 0,
            alignment: 1,
            suits_uniforms: true,
            has_array: false,
        };
        let mut follows_aggregate = false;
        for (member, part) in members.iter().zip(parts) {
            let (part, offset) = (part?, u64::from(member.offset?));
            if offset != whole.size.next_multiple_of(part.alignment) {
                return None;
            }
            let is_aggregate = matches!(
                module.types[member.ty],
                Type::Struct(_) | Type::Array { .. }
            );
            whole.suits_uniforms &=
                part.suits_uniforms && (offset % 16 == 0 || !is_aggregate && !follows_aggregate);
            whole.has_array |= part.has_array;
            (whole.size, whole.alignment, follows_aggregate) = (
                offset + part.size,
                whole.alignment.max(part.alignment),
                is_aggregate,
            );
        }
        whole.size = whole.size.next_multiple_of(whole.alignment);
        Some(whole)
    }
}
