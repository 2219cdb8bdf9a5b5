//! Tells whether a laid-out type has the layout that WGSL would give it (WGSL specification,
//! "Memory Layout"). Any other, naga refuses or loses on the way to a browser.
//!
//! That layout is std430. In a uniform buffer it must also be what std140 gives.

use crate::hash::Map;
use crate::ir::{MatrixLayout, Module, StructId, Type, TypeId};
use crate::layout::{Layout, Packing};
use crate::passes::support::part_count;
use crate::tree::LayoutRule;

#[derive(Default)]
pub(super) struct Layouts {
    structs: Map<(StructId, Packing), Option<Layout>>,
}

impl Layouts {
    pub(super) fn is_natural(&mut self, module: &Module, ty: TypeId) -> bool {
        self.of(module, ty, None, Packing::new(LayoutRule::Std430))
            .is_some()
    }

    pub(super) fn suits_uniforms(&mut self, module: &Module, ty: TypeId) -> bool {
        self.is_natural(module, ty)
            && self
                .of(module, ty, None, Packing::new(LayoutRule::Std140))
                .is_some()
    }

    /// Of those that were looked at.
    pub(super) fn unnatural_structs(self) -> impl Iterator<Item = StructId> {
        let all = self.structs.into_iter();
        all.filter(|((_, packing), found)| packing.rule == LayoutRule::Std430 && found.is_none())
            .map(|((id, _), _)| id)
    }

    /// `None` if an offset or a stride is not the one that `packing` gives.
    fn of(
        &mut self,
        module: &Module,
        ty: TypeId,
        matrix: Option<MatrixLayout>,
        packing: Packing,
    ) -> Option<Layout> {
        match module.types[ty] {
            Type::Int { bits, .. } | Type::Float { bits, .. } => {
                Some(packing.vector(u32::from(bits / 8), 1))
            }
            Type::Vector { component, count } => {
                Some(packing.vector(self.of(module, component, None, packing)?.size, count))
            }
            Type::Matrix { column, count } => {
                let layout = packing.repeated(self.of(module, column, None, packing)?, count);
                let stated = matrix?;
                (!stated.row_major && stated.stride == layout.stride).then_some(layout)
            }
            Type::Array {
                element, stride, ..
            } => {
                let count = part_count(module, ty).unwrap_or(1);
                let layout = packing.repeated(self.of(module, element, matrix, packing)?, count);
                (stride == layout.stride).then_some(layout)
            }
            Type::Struct(id) if let Some(&known) = self.structs.get(&(id, packing)) => known,
            Type::Struct(id) => {
                let layout = self.of_struct(module, id, packing);
                self.structs.insert((id, packing), layout);
                layout
            }
            _ => None,
        }
    }

    fn of_struct(&mut self, module: &Module, id: StructId, packing: Packing) -> Option<Layout> {
        let members = &module.types[id].members;
        // All are looked at, even after one that does not fit.
        let parts: Vec<_> = members
            .iter()
            .map(|member| self.of(module, member.ty, member.matrix, packing))
            .collect();
        let (mut free, mut align) = (0_u32, 1);
        for (member, part) in members.iter().zip(parts) {
            let part = part?;
            let offset = member
                .offset
                .filter(|&it| Some(it) == free.checked_next_multiple_of(part.align))?;
            (free, align) = (offset.saturating_add(part.size), align.max(part.align));
        }
        Some(packing.structure(free, align))
    }
}
