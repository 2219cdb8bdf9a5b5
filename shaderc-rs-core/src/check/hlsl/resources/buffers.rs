//! The types of buffers and buffer pointers.

use ::spirv::StorageClass;

use super::{Resources, laid_out_member};
use crate::check::Context;
use crate::check::hlsl::families::{Access, Family};
use crate::check::hlsl::names::Declared;
use crate::hash::Map;
use crate::options::Layout;
use crate::source::Span;
use crate::syntax::Name;
use crate::tree::{Buffer, BufferKind, Decorations, LayoutRule, Length, Scalar, StructId, Type};

#[derive(Default)]
pub(super) struct Buffers {
    /// Buffers of one kind and element share their block, and so are of one type.
    types: Map<(BufferKind, bool, Declared), Type>,
    /// Of the pointers that state none. A struct may be completed later, and must then give the same.
    alignments: Map<Declared, u32>,
}

impl Resources {
    /// `element` is data. For a `ConstantBuffer` or `TextureBuffer` it is a struct.
    pub(crate) fn buffer(
        &mut self,
        cx: &mut Context,
        (kind, access): (BufferKind, Access),
        element: Declared,
        span: Span,
    ) -> Type {
        let ty = match (kind, element.ty, access) {
            (BufferKind::Block, Type::Struct(id), Access::Uniform) => {
                block_type(cx, id, StorageClass::Uniform)
            }
            (BufferKind::Block, Type::Struct(id), _) => {
                block_type(cx, id, StorageClass::StorageBuffer)
            }
            _ => {
                let ty = cx.module.types.array(element.ty, Length::Unsized);
                let (family, data) = (Family::Buffer(kind, access), Declared { ty, ..element });
                self.wrapping_buffer(cx, family, kind, access != Access::Read, data, span)
            }
        };
        self.check_offsets(cx, ty);
        ty
    }

    /// A `vk::BufferPointer`. Its target need not be complete.
    pub(crate) fn pointer(
        &mut self,
        cx: &mut Context,
        target: Declared,
        alignment: Option<u32>,
        span: Span,
    ) -> Type {
        let summary = cx.module.types.summary(target.ty);
        let has = |scalars: [Scalar; 3]| scalars.into_iter().any(|scalar| summary.has(scalar));
        let natural = || match () {
            _ if summary.has_unfixed || has([Scalar::I64, Scalar::U64, Scalar::F64]) => 8,
            _ if has([Scalar::I32, Scalar::U32, Scalar::F32]) => 4,
            _ if has([Scalar::I16, Scalar::U16, Scalar::F16]) => 2,
            _ => 4,
        };
        let alignments = &mut self.buffers.alignments;
        let alignment =
            alignment.unwrap_or_else(|| *alignments.entry(target).or_insert_with(natural));
        let kind = BufferKind::Reference { alignment };
        self.wrapping_buffer(cx, Family::Pointer, kind, true, target, span)
    }

    /// A buffer whose block has one member.
    fn wrapping_buffer(
        &mut self,
        cx: &mut Context,
        family: Family,
        kind: BufferKind,
        is_writable: bool,
        data: Declared,
        span: Span,
    ) -> Type {
        let matrices = data
            .matrices
            .filter(|&matrices| matrices != cx.options.matrices);
        let key = (
            kind,
            is_writable,
            Declared {
                matrices,
                ..Declared::of(data.ty)
            },
        );
        if let Some(&known) = self.buffers.types.get(&key) {
            return known;
        }
        let name = cx.names.intern(&family.name());
        let block = cx.module.types.declare_struct(name, true, span);
        let name = Name {
            symbol: cx.names.intern("@data"),
            span,
        };
        let member = laid_out_member(cx, name, data, Decorations::default());
        cx.module.types.define_struct(block, vec![member]);
        let class = match kind {
            BufferKind::Reference { .. } => StorageClass::PhysicalStorageBuffer,
            _ => StorageClass::StorageBuffer,
        };
        let ty = buffer_type(cx, block, class, kind, is_writable);
        self.buffers.types.insert(key, ty);
        ty
    }
}

/// A buffer whose block is the user's struct.
pub(super) fn block_type(cx: &mut Context, block: StructId, class: StorageClass) -> Type {
    buffer_type(cx, block, class, BufferKind::Block, false)
}

fn buffer_type(
    cx: &mut Context,
    block: StructId,
    class: StorageClass,
    kind: BufferKind,
    is_writable: bool,
) -> Type {
    let rule = layout_rule(cx, class, kind);
    let buffer = Buffer {
        block,
        class,
        rule,
        kind,
        is_writable,
    };
    Type::Buffer(cx.module.types.buffers.intern(buffer))
}

fn layout_rule(cx: &Context, class: StorageClass, kind: BufferKind) -> LayoutRule {
    let is_uniform = class == StorageClass::Uniform;
    let is_texture_buffer = class == StorageClass::StorageBuffer && kind == BufferKind::Block;
    match cx.options.layout {
        Layout::Dx if is_uniform || is_texture_buffer => LayoutRule::DxConstant,
        Layout::Gl if is_uniform => LayoutRule::Std140,
        Layout::Relaxed if is_uniform => LayoutRule::RelaxedStd140,
        layout => structured_rule(layout),
    }
}

pub(crate) fn structured_rule(layout: Layout) -> LayoutRule {
    match layout {
        // Unlike GLSL's scalar layout, it pads a struct to its alignment.
        Layout::Dx | Layout::Scalar => LayoutRule::DxStructured,
        Layout::Gl => LayoutRule::Std430,
        Layout::Relaxed => LayoutRule::RelaxedStd430,
    }
}
