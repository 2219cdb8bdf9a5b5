//! The types of buffers and buffer pointers.

use ::spirv::{Op, StorageClass};

use super::families::{Access, Family};
use super::functions::Call;
use super::names::Argument;
use super::types::Declared;
use super::{Checker, messages};
use crate::check::messages as shared;
use crate::hash::Map;
use crate::options::Layout;
use crate::source::Span;
use crate::syntax::Name;
use crate::tree::{
    Buffer, BufferKind, Decorations, ExprId, LayoutRule, Length, Scalar, StructId, Type,
};

#[derive(Default)]
pub(super) struct Buffers {
    /// Buffers of one kind and element share their block, and so are of one type.
    types: Map<(BufferKind, bool, Declared), Type>,
}

impl Checker<'_> {
    fn layout_rule(&self, class: StorageClass, kind: BufferKind) -> LayoutRule {
        let is_uniform = class == StorageClass::Uniform;
        let is_texture_buffer = class == StorageClass::StorageBuffer && kind == BufferKind::Block;
        match self.cx.options.layout {
            // Unlike GLSL's, it pads a struct to its alignment.
            Layout::Scalar => LayoutRule::DxStructured,
            Layout::Dx if is_uniform || is_texture_buffer => LayoutRule::DxConstant,
            Layout::Dx => LayoutRule::DxStructured,
            Layout::Gl if is_uniform => LayoutRule::Std140,
            Layout::Gl => LayoutRule::Std430,
            Layout::Relaxed if is_uniform => LayoutRule::RelaxedStd140,
            Layout::Relaxed => LayoutRule::RelaxedStd430,
        }
    }

    fn buffer_type(
        &mut self,
        block: StructId,
        class: StorageClass,
        kind: BufferKind,
        is_writable: bool,
    ) -> Type {
        let rule = self.layout_rule(class, kind);
        let buffer = Buffer {
            block,
            class,
            rule,
            kind,
            is_writable,
        };
        Type::Buffer(self.cx.module.types.buffers.intern(buffer))
    }

    /// A buffer whose block is the user's struct.
    pub(super) fn block_type(&mut self, block: StructId, class: StorageClass) -> Type {
        self.buffer_type(block, class, BufferKind::Block, false)
    }

    /// `None` after an error.
    pub(super) fn buffer(
        &mut self,
        kind: BufferKind,
        access: Access,
        element: Declared,
        span: Span,
    ) -> Option<Type> {
        let family = Family::Buffer(kind, access);
        self.require_complete(element.ty, span).then_some(())?;
        if self.cx.module.types.summary(element.ty).has_opaque || self.is_unsized(element.ty) {
            return self.refuse_element(family, element.ty, "data without resources", span);
        }
        let ty = match (kind, element.ty) {
            (BufferKind::Block, Type::Struct(id)) if access == Access::Uniform => {
                self.block_type(id, StorageClass::Uniform)
            }
            (BufferKind::Block, Type::Struct(id)) => {
                self.block_type(id, StorageClass::StorageBuffer)
            }
            (BufferKind::Block, other) => {
                return self.refuse_element(family, other, "a struct", span);
            }
            _ => {
                let ty = self.cx.module.types.array(element.ty, Length::Unsized);
                self.wrapping_buffer(
                    family,
                    kind,
                    access != Access::Read,
                    Declared { ty, ..element },
                    span,
                )
            }
        };
        self.check_offsets(ty);
        Some(ty)
    }

    /// A buffer whose block has one member.
    fn wrapping_buffer(
        &mut self,
        family: Family,
        kind: BufferKind,
        is_writable: bool,
        data: Declared,
        span: Span,
    ) -> Type {
        let matrices = data
            .matrices
            .filter(|&matrices| matrices != self.cx.options.matrices);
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
        let name = self.cx.names.intern(&family.name());
        let block = self.cx.module.types.declare_struct(name, true, span);
        let name = Name {
            symbol: self.cx.names.intern("@data"),
            span,
        };
        let member = self.laid_out_member(name, data, Decorations::default());
        self.cx.module.types.define_struct(block, vec![member]);
        let class = match kind {
            BufferKind::Reference { .. } => StorageClass::PhysicalStorageBuffer,
            _ => StorageClass::StorageBuffer,
        };
        let ty = self.buffer_type(block, class, kind, is_writable);
        self.buffers.types.insert(key, ty);
        ty
    }

    /// `vk::BufferPointer<T, alignment>`. `T` need not be complete.
    pub(super) fn pointer_template(&mut self, arguments: &[Argument], span: Span) -> Option<Type> {
        let target = self.element_argument(*arguments.first()?, span)?;
        // A struct may be completed later, and must then give the same type.
        if let (Some(&known), 1) = (self.buffers.types.get(&unaligned(target)), arguments.len()) {
            return Some(known);
        }
        let summary = self.cx.module.types.summary(target.ty);
        if summary.has_opaque || target.ty == Type::Void {
            return self.refuse_element(Family::Pointer, target.ty, "data without resources", span);
        }
        let has = |scalars: [Scalar; 3]| scalars.into_iter().any(|scalar| summary.has(scalar));
        let alignment = match arguments.get(1) {
            Some(&stated) => self.count_argument(stated, 1..=1 << 16, span)?,
            None if summary.has_unfixed || has([Scalar::I64, Scalar::U64, Scalar::F64]) => 8,
            None if has([Scalar::I16, Scalar::U16, Scalar::F16])
                && !has([Scalar::I32, Scalar::U32, Scalar::F32]) =>
            {
                2
            }
            None => 4,
        };
        if !alignment.is_power_of_two() {
            self.cx.report(messages::wrong_argument(
                "a power of two",
                &alignment.to_string(),
                span,
            ));
            return None;
        }
        let ty = self.wrapping_buffer(
            Family::Pointer,
            BufferKind::Reference { alignment },
            true,
            target,
            span,
        );
        if arguments.len() == 1 {
            self.buffers.types.insert(unaligned(target), ty);
        }
        Some(ty)
    }

    /// `pointer.Get()`.
    pub(super) fn pointer_method(&mut self, pointer: ExprId, call: &Call) -> ExprId {
        let (ty, name) = (self.cx.ty(pointer), self.cx.text(call.name.symbol));
        if name != "Get" {
            return self.cx.fail(shared::no_member(
                &self.spell(ty),
                name,
                ["Get"],
                call.name.span,
            ));
        } else if !call.arguments.is_empty() {
            return self
                .cx
                .fail(messages::argument_count("`Get`", 0, 0, call.span));
        }
        let block = self.cx.module.contents(pointer, call.span);
        let target = self.cx.module.member(block, 0, call.span);
        if !self.require_complete(self.cx.ty(target), call.span) {
            return self.cx.module.error(call.span);
        }
        self.check_offsets(ty);
        target
    }

    /// `vk::reinterpret_pointer_cast`, or `vk::static_pointer_cast`, which only leads to a base.
    pub(super) fn pointer_cast(&mut self, call: &Call, is_static: bool) -> ExprId {
        let (&[pointer], Some(explicit @ ([_] | [_, _]))) = (call.arguments, call.explicit) else {
            return self.cx.fail(messages::pointer_cast_form(call.span));
        };
        let from = self.cx.ty(pointer);
        let Some(to) = self.pointer_template(explicit, call.name.span) else {
            return self.cx.module.error(call.span);
        };
        let is_allowed = match (self.family_of(from), self.family_of(to)) {
            (
                Some((Family::Pointer, Some(Type::Struct(derived)))),
                Some((_, Some(Type::Struct(base)))),
            ) if is_static => self.records.distance_to_base(derived, base).is_some(),
            (Some((Family::Pointer, from)), Some((_, to))) => !is_static || from == to,
            _ => false,
        };
        match is_allowed {
            true if from == to => pointer,
            true => self.reinterpret(Op::Bitcast, pointer, to, call.span),
            false => self.refuse_cast(from, to, call.span),
        }
    }
}

/// The key of a pointer whose alignment is not stated.
fn unaligned(target: Declared) -> (BufferKind, bool, Declared) {
    (BufferKind::Reference { alignment: 0 }, true, target)
}
