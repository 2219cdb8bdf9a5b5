//! Arrays of resources that lie in a descriptor heap (GL_EXT_descriptor_heap).

use ::spirv::BuiltIn;

use super::layout::{BINDING, HEAP_STRIDE, Key, SET};
use super::qualifiers::Qualifiers;
use super::{Checker, messages};
use crate::tree::{Type, VariableId};

impl Checker<'_> {
    /// Makes a resource a view of its heap, if the qualifiers say so. Tells whether they do.
    pub(super) fn view_heap(&mut self, id: VariableId, qualifiers: &Qualifiers) -> bool {
        let Some(heap) = qualifiers.stated(Key::Heap) else {
            if let Some(stride) = qualifiers.stated(HEAP_STRIDE) {
                self.cx.report(messages::needs_layout(
                    "descriptor_stride",
                    "descriptor_heap",
                    stride.name.span,
                ));
            }
            return false;
        };
        for slot in [BINDING, SET, Key::PushConstant, Key::ShaderRecord]
            .into_iter()
            .filter_map(|key| qualifiers.stated(key))
        {
            self.cx.report(messages::conflicting_qualifiers(
                "descriptor_heap",
                self.cx.text(slot.name.symbol),
                slot.name.span,
            ));
        }
        let ty = self.cx.module.variables[id].ty;
        let built_in = match self.cx.module.types.element(ty) {
            Some(Type::Sampler(_)) => BuiltIn::SamplerHeapEXT,
            Some(Type::Image(_) | Type::Buffer(_) | Type::AccelerationStructure) => {
                BuiltIn::ResourceHeapEXT
            }
            _ if ty.is_error() => return true,
            _ => {
                self.cx
                    .report(messages::not_for_heap(&self.type_name(ty), heap.name.span));
                return true;
            }
        };
        self.cx.module.variables[id]
            .decorations
            .set_built_in(built_in);
        true
    }
}
