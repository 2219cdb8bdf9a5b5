//! The offsets that `packoffset`, `register(c2)` and `vk::offset` state in buffers.

use ::spirv::Decoration as Kind;

use super::Resources;
use crate::check::Context;
use crate::check::hlsl::messages;
use crate::hash::Set;
use crate::layout::{Layouts, Packing};
use crate::sort;
use crate::tree::{Buffer, Member, Shape, StructId, Type};

#[derive(Default)]
pub(super) struct Offsets {
    /// Whether the source states any. If not, there is nothing to check.
    are_stated: bool,
    checked: Set<(StructId, Packing)>,
    layouts: Layouts,
}

impl Resources {
    pub(crate) fn note_stated_offset(&mut self) {
        self.offsets.are_stated = true;
    }

    /// Once any member of a `cbuffer` has a stated offset, the others come after all that do.
    pub(super) fn place_after_stated(&mut self, cx: &mut Context, id: StructId, buffer: Type) {
        let (Type::Buffer(buffer), true) = (buffer, self.offsets.are_stated) else {
            return;
        };
        let types = &mut cx.module.types;
        let packing = Packing::new(types.buffers[buffer].rule);
        let fields = Layouts::default().fields(types, id, packing).to_vec();
        let members = &mut types.structs[id].members;
        let stated = members
            .iter()
            .zip(&fields)
            .filter(|(member, _)| member.decorations.has(Kind::Offset));
        let Some(mut free) = stated
            .map(|(_, field)| field.offset.saturating_add(field.layout.size))
            .max()
        else {
            return;
        };
        for (member, field) in members.iter_mut().zip(fields) {
            if !member.decorations.has(Kind::Offset) {
                let offset = field.packing.place(member.ty, field.layout, free);
                member.decorations.set_number(Kind::Offset, offset);
                free = offset.saturating_add(field.layout.size);
            }
        }
    }

    /// Reports members that overlap, or that no layout could have at their offsets.
    pub(crate) fn check_offsets(&mut self, cx: &mut Context, buffer: Type) {
        if let (Type::Buffer(id), true) = (buffer, self.offsets.are_stated) {
            let Buffer { block, rule, .. } = cx.module.types.buffers[id];
            self.check_struct_offsets(cx, block, Packing::new(rule));
        }
    }

    fn check_struct_offsets(&mut self, cx: &mut Context, id: StructId, packing: Packing) {
        if !self.offsets.checked.insert((id, packing)) {
            return;
        }
        let fields = self
            .offsets
            .layouts
            .fields(&cx.module.types, id, packing)
            .to_vec();
        let members = cx.module.types.structs[id].members.clone();
        let mut placed: Vec<_> = members.iter().zip(fields).collect();
        sort::by_key(&mut placed, |(_, field)| field.offset);
        let mut last: Option<(&Member, u32)> = None;
        for (member, field) in placed {
            let (types, name) = (&cx.module.types, cx.text(member.name));
            let inner = types.innermost(member.ty);
            // Vulkan lets only a vector stand wherever its scalar could.
            let align = match member.ty {
                Type::Numeric(scalar, Shape::Scalar | Shape::Vector(_)) => scalar.bits() / 8,
                _ => field.layout.align.max(1),
            };
            if let Some((other, end)) = last
                && field.offset < end
            {
                let other = (cx.text(other.name), end, other.span);
                cx.report(messages::overlap((name, field.offset, member.span), other));
            } else if field.offset % align != 0 {
                cx.report(messages::misaligned(name, field.offset, align, member.span));
            } else if field
                .packing
                .straddles(member.ty, field.layout, field.offset)
            {
                cx.report(messages::straddling(name, field.offset, member.span));
            }
            last = Some((member, field.offset.saturating_add(field.layout.size)));
            if let Type::Struct(inner) = inner {
                self.check_struct_offsets(cx, inner, field.packing);
            }
        }
    }
}
