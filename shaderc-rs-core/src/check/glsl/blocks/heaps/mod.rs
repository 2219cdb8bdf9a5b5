//! What lies in a descriptor heap: arrays of resources (GL_EXT_descriptor_heap), and blocks that mix
//! resources with numbers (GL_EXT_structured_descriptor_heap).
//!
//! A block is checked as any uniform is. [`paths`] then turns each use into one of an array.

mod paths;

use ::spirv::{BuiltIn, Decoration as Kind, StorageClass};

use crate::check::glsl::blocks::buffers::packing;
use crate::check::glsl::blocks::members::Members;
use crate::check::glsl::meaning::Meaning;
use crate::check::glsl::qualifiers::layout::{BINDING, HEAP_STRIDE, Key, SET};
use crate::check::glsl::qualifiers::site::Site;
use crate::check::glsl::qualifiers::{Class, Qualifiers};
use crate::check::glsl::types::names::lacks_layout;
use crate::check::glsl::{Checker, messages};
use crate::layout::Packing;
use crate::source::Span;
use crate::syntax::{self, TypeId, TypeKind, glsl};
use crate::tree::{Constness, ExprId, ExprKind, LayoutRule, Storage, Type, VariableId};

#[derive(Clone, Copy)]
pub(crate) struct Block {
    variable: VariableId,
    heap: BuiltIn,
    /// In bytes, from the start of the heap.
    offset: Option<ExprId>,
}

/// The heap that holds descriptors of this type, if one does.
fn heap_of(ty: Type) -> Option<BuiltIn> {
    match ty {
        Type::Sampler(_) => Some(BuiltIn::SamplerHeapEXT),
        Type::Image(_) | Type::Buffer(_) | Type::AccelerationStructure => {
            Some(BuiltIn::ResourceHeapEXT)
        }
        _ => None,
    }
}

impl Checker<'_> {
    /// Makes a resource a view of its heap, if the qualifiers say so. Tells whether they do.
    pub(crate) fn view_heap(&mut self, id: VariableId, qualifiers: &Qualifiers) -> bool {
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
        match self.cx.module.types.element(ty).and_then(heap_of) {
            Some(built_in) => self.cx.module.variables[id]
                .decorations
                .set_built_in(built_in),
            None if ty.is_error() => {}
            None => self
                .cx
                .report(messages::not_for_heap(&self.type_name(ty), heap.name.span)),
        }
        true
    }

    /// `layout(heap_offset = 64) resourceheap Name { .. } instance;`
    pub(crate) fn heap_block(
        &mut self,
        block: &glsl::Block,
        mut qualifiers: Qualifiers,
        heap: BuiltIn,
        span: Span,
    ) {
        self.restrict_to(&mut qualifiers, Site::HeapBlock);
        let whole = packing(Packing::new(LayoutRule::Scalar), &qualifiers);
        let mut members = self.members(block.members, Site::HeapMember);
        let count = members.list.len();
        for (position, (member, own)) in members.each().enumerate() {
            if packing(whole, own).row_major {
                member.decorations.set(Kind::RowMajor);
            }
            if self.is_unsized(member.ty) && position + 1 < count {
                self.cx.report(messages::size_needed(member.span));
            } else if lacks_layout(self.cx.module.types.summary(member.ty)) {
                self.cx.report(messages::type_at_site(
                    &self.type_name(member.ty),
                    Site::HeapMember.prose(),
                    member.span,
                ));
            }
        }
        let id = self
            .cx
            .module
            .types
            .declare_struct(block.name.symbol, true, block.name.span);
        let ty = self.cx.define_struct(id, members.list);
        if block.instance.is_some() {
            self.record_members(id, span);
        }
        let variable = self.instance(block, ty, Storage::Resource, &qualifiers);
        if let Type::Array(_) = self.cx.module.variables[variable].ty {
            self.cx.report(messages::array_of_heaps(
                self.cx.module.variables[variable].span,
            ));
        }
        let offset = qualifiers
            .number(Key::HeapOffset)
            .map(|id| ExprId::new(id as usize));
        self.heaps.push(Block {
            variable,
            heap,
            offset,
        });
    }

    /// It is evaluated at each use of its block, so nothing must change it.
    pub(crate) fn heap_offset(&mut self, written: syntax::ExprId) -> ExprId {
        let first = self.cx.module.exprs.len();
        let value = self.value(written);
        let module = &self.cx.module;
        let varies =
            module.exprs.as_slice()[first..]
                .iter()
                .find(|part| match (part.kind, part.ty) {
                    (_, Type::Buffer(id)) => module.types.buffers[id].is_writable,
                    (ExprKind::Variable(id), _) => {
                        part.constness == Constness::Runtime && !module.variables[id].is_const
                    }
                    (kind, _) => matches!(kind, ExprKind::Call { .. }),
                });
        match varies {
            Some(part) => self.cx.fail(messages::heap_offset_varies(part.span)),
            None => self.convert(value, Type::UINT),
        }
    }

    /// It may be a reference to a block that is defined on the spot.
    pub(crate) fn heap_member_type(&mut self, written: TypeId, qualifiers: &Qualifiers) -> Type {
        let syntax::Type {
            kind, sizes, span, ..
        } = self.cx.syntax[written];
        let TypeKind::Definition(id) = kind else {
            let ty = self.specifier(written);
            self.check_memory_qualifiers(qualifiers, ty);
            return self.with_format(ty, qualifiers);
        };
        let (glsl::DeclarationKind::Struct(definition), Some(_), Some(Class::Buffer)) = (
            &self.cx.syntax.glsl(id).kind,
            qualifiers.stated(Key::Reference),
            qualifiers.class(),
        ) else {
            self.cx.report(messages::nested_struct(span));
            return Type::Error;
        };
        let mut members = self.members(definition.members, Site::MemoryMember);
        self.check_members(&mut members, qualifiers);
        let block = self
            .cx
            .module
            .types
            .declare_struct(definition.name.symbol, true, span);
        let buffer = self.buffer(block, StorageClass::StorageBuffer, qualifiers, members);
        let ty = Type::Buffer(self.cx.module.types.buffers.intern(buffer));
        self.with_sizes(ty, sizes)
    }

    /// `layout(buffer_type) buffer Name { .. };`, which names the type of a descriptor.
    pub(crate) fn buffer_type(
        &mut self,
        block: &glsl::Block,
        class: StorageClass,
        qualifiers: &Qualifiers,
        members: Members,
        span: Span,
    ) {
        let slots = [
            BINDING,
            SET,
            Key::Heap,
            Key::PushConstant,
            Key::ShaderRecord,
        ];
        for slot in slots.into_iter().filter_map(|key| qualifiers.stated(key)) {
            let word = self.cx.text(slot.name.symbol);
            self.cx.report(messages::conflicting_qualifiers(
                "buffer_type",
                word,
                slot.name.span,
            ));
        }
        if let Some(instance) = block.instance {
            self.cx.report(messages::misplaced_qualifier(
                "buffer_type",
                "a block with an instance",
                instance.name.span,
            ));
        }
        let id = self
            .cx
            .module
            .types
            .declare_struct(block.name.symbol, true, block.name.span);
        let buffer = self.buffer(id, class, qualifiers, members);
        let ty = Type::Buffer(self.cx.module.types.buffers.intern(buffer));
        self.declare(block.name, Meaning::Type(ty, block.name.span));
        self.record_members(id, span);
    }
}
