//! Atomic counters (GLSL 4.60, sections 4.1.7.3 and 4.4.7).
//!
//! `atomic_uint` is an opaque type while the shader is checked, and a `uint` afterwards.

use std::ops::Range;

use ::spirv::{Capability, Decoration as Kind};

use crate::check::glsl::dialect::api::Api;
use crate::check::glsl::qualifiers::Qualifiers;
use crate::check::glsl::qualifiers::layout::{BINDING, OFFSET};
use crate::check::glsl::types::kinds::is_counter;
use crate::check::glsl::{Checker, messages};
use crate::hash::Map;
use crate::tree::{Type, VariableId};

const SIZE: u32 = 4;

#[derive(Default)]
pub(crate) struct Counters {
    /// By binding: the offset of a counter that states none.
    next: Map<u32, u32>,
    /// Each counter's binding and bytes.
    taken: Vec<(u32, Range<u32>)>,
}

impl Checker<'_> {
    /// `layout(binding = 0, offset = 8) uniform atomic_uint;`
    pub(crate) fn default_counter_offset(&mut self, qualifiers: &Qualifiers) {
        if let (Some(binding), Some(offset)) =
            (qualifiers.number(BINDING), qualifiers.number(OFFSET))
        {
            self.counters.next.insert(binding, offset);
        }
    }

    pub(crate) fn add_counter(&mut self, id: VariableId, qualifiers: &Qualifiers) {
        let variable = &self.cx.module.variables[id];
        let (ty, span) = (variable.ty, variable.span);
        let Some(binding) = qualifiers.number(BINDING) else {
            return self
                .cx
                .report(messages::needs_layout("atomic_uint", "binding", span));
        };
        let next = self.counters.next.entry(binding).or_default();
        let offset = qualifiers.number(OFFSET).unwrap_or(*next);
        let end = offset.saturating_add(SIZE * self.cx.module.types.summary(ty).components);
        *next = end;
        let overlaps = |(other, bytes): &(u32, Range<u32>)| {
            *other == binding && bytes.start < end && offset < bytes.end
        };
        if self.is_unsized(ty) {
            self.cx.report(messages::size_needed(span));
        } else if !offset.is_multiple_of(SIZE) {
            self.cx.report(messages::misaligned(offset, SIZE, span));
        } else if self.counters.taken.iter().any(overlaps) {
            self.cx.report(messages::overlapping_counter(offset, span));
        }
        self.counters.taken.push((binding, offset..end));
        let decorations = &mut self.cx.module.variables[id].decorations;
        decorations.set_number(Kind::Offset, offset);
    }

    pub(super) fn finish_counters(&mut self) {
        let module = &mut self.cx.module;
        if self.api == Api::OpenGl && !self.counters.taken.is_empty() {
            module.add_capability(Capability::AtomicStorage);
        }
        let types = &mut module.types;
        let mut erase = |ty: &mut Type| {
            if is_counter(types, types.innermost(*ty)) {
                *ty = types.with_innermost(*ty, Type::UINT);
            }
        };
        for id in module.variables.ids() {
            erase(&mut module.variables[id].ty);
        }
        for id in module.exprs.ids() {
            erase(&mut module.exprs[id].ty);
        }
    }
}
