//! Blocks in laid-out memory (GLSL 4.60, section 4.4.5).

use ::spirv::{Decoration as Kind, StorageClass};

use crate::check::glsl::Extension::*;
use crate::check::glsl::blocks::members::Members;
use crate::check::glsl::blocks::references::DEFAULT_ALIGNMENT;
use crate::check::glsl::qualifiers::layout::{BINDING, Key, OFFSET, SET};
use crate::check::glsl::qualifiers::{Class, Qualifiers};
use crate::check::glsl::{Checker, Gate, messages};

use crate::layout::{Layouts, Packing};
use crate::options::Options;
use crate::source::Span;
use crate::syntax::Word;
use crate::tree::{Buffer, BufferKind, Decoration, LayoutRule, StructId};

/// What the buffers so far mean for those to come.
pub(crate) struct Buffers {
    /// What lone qualifiers have said for `uniform`, `buffer` and `shared`.
    defaults: [Packing; 3],
    packs_like_hlsl: bool,
    /// Where the one shader record, and the one block of push constants, are declared.
    singles: [Option<Span>; 2],
    /// Whether shared memory is in blocks, once there is any.
    has_shared_blocks: Option<bool>,

    pub(crate) layouts: Layouts,
}

impl Buffers {
    pub(crate) fn new(options: &Options) -> Self {
        Self {
            defaults: [
                Packing::new(LayoutRule::Std140),
                Packing::new(LayoutRule::Std430),
                Packing::new(LayoutRule::Std430),
            ],
            packs_like_hlsl: options.glslc.hlsl_offsets,
            singles: [None; 2],
            has_shared_blocks: None,

            layouts: Layouts::default(),
        }
    }

    fn default_for(&mut self, class: Class) -> &mut Packing {
        &mut self.defaults[match class {
            Class::Uniform => 0,
            Class::Buffer => 1,
            _ => 2,
        }]
    }

    /// `layout(std430) uniform;`
    pub(crate) fn set_default(&mut self, class: Class, qualifiers: &Qualifiers) {
        let default = self.default_for(class);
        *default = packing(*default, qualifiers);
    }
}

/// `outer`, but for what the qualifiers say.
pub(crate) fn packing(mut outer: Packing, qualifiers: &Qualifiers) -> Packing {
    let mut rest = qualifiers.layout.entries();
    while let [stated, others @ ..] = rest {
        rest = others;
        match stated.key {
            Key::Rule(rule) => outer.rule = rule,
            Key::Major(kind) => outer.row_major = kind == Kind::RowMajor,
            _ => {}
        }
    }
    outer
}

impl Checker<'_> {
    fn refuse_write_only(&mut self, qualifiers: &Qualifiers) {
        if let Some(span) = qualifiers.span_of(Word::WriteOnly) {
            let place = "a block that shaders can only read";
            self.cx
                .report(messages::misplaced_qualifier("writeonly", place, span));
        }
    }

    /// Defines a block in laid-out memory.
    pub(crate) fn buffer(
        &mut self,
        block: StructId,
        class: StorageClass,
        qualifiers: &Qualifiers,
        mut members: Members,
    ) -> Buffer {
        let span = self.cx.module.types.structs[block].span;
        let (class, kind) = self.buffer_class(class, qualifiers, span);
        let default = match (class, qualifiers.class()) {
            (StorageClass::PushConstant | StorageClass::ShaderRecordBufferKHR, _) | (_, None) => {
                Packing::new(LayoutRule::Std430)
            }
            (_, Some(class)) => *self.buffers.default_for(class),
        };
        let whole = packing(default, qualifiers);
        if class == StorageClass::Uniform && whole.rule == LayoutRule::Std430 {
            self.require(
                Gate::with(&[ExtScalarBlockLayout]),
                "`std430` on a uniform block",
                span,
            );
        }
        let rule = match (whole.rule, self.buffers.packs_like_hlsl) {
            (LayoutRule::Std140, true) => LayoutRule::RelaxedStd140,
            (LayoutRule::Std430, true) => LayoutRule::RelaxedStd430,
            (rule, _) => rule,
        };
        let inherited = qualifiers.only_words().decorations();
        let is_writable = !matches!(
            class,
            StorageClass::Uniform
                | StorageClass::PushConstant
                | StorageClass::ShaderRecordBufferKHR
        );
        if !is_writable {
            self.refuse_write_only(qualifiers);
        }
        let align = qualifiers.number(Key::Align);
        for (member, own) in members.each() {
            self.permissions.are_limited |= matches!(class, StorageClass::PhysicalStorageBuffer)
                && (qualifiers.has(Word::ReadOnly) || own.has(Word::ReadOnly));
            if !is_writable {
                self.refuse_write_only(own);
            }
            member.decorations.add_all(&inherited);
            if packing(whole, own).row_major {
                member.decorations.set(Kind::RowMajor);
            }
            if let (Some(least), _) | (_, Some(least)) = (own.number(Key::Align), align) {
                member.decorations.add(Decoration::Align(least));
            }
        }
        let ty = self
            .cx
            .define_struct(block, std::mem::take(&mut members.list));
        if !ty.is_error()
            && members
                .qualified()
                .iter()
                .any(|own| own.stated(OFFSET).is_some())
        {
            self.check_offsets(block, rule, &members);
        }
        if let (BufferKind::Reference { .. }, Some(stated)) =
            (kind, qualifiers.stated(Key::ReferenceAlign))
        {
            self.check_reference_alignment(block, stated);
        }
        self.note_unsized_members(block, class);
        Buffer {
            block,
            class,
            rule,
            kind,
            is_writable: is_writable && !qualifiers.has(Word::ReadOnly),
        }
    }

    fn buffer_class(
        &mut self,
        class: StorageClass,
        qualifiers: &Qualifiers,
        span: Span,
    ) -> (StorageClass, BufferKind) {
        let (stated, class) = if let Some(stated) = qualifiers.stated(Key::PushConstant) {
            (stated, StorageClass::PushConstant)
        } else if let Some(stated) = qualifiers.stated(Key::ShaderRecord) {
            (stated, StorageClass::ShaderRecordBufferKHR)
        } else if let Some(stated) = qualifiers.stated(Key::Reference) {
            (stated, StorageClass::PhysicalStorageBuffer)
        } else {
            if class == StorageClass::Workgroup {
                self.require(Gate::with(&[ExtSharedMemoryBlock]), "a shared block", span);
                self.note_shared_memory(true, span);
            }
            return (class, BufferKind::Block);
        };
        if class == StorageClass::PhysicalStorageBuffer {
            let alignment = qualifiers
                .number(Key::ReferenceAlign)
                .unwrap_or(DEFAULT_ALIGNMENT);
            return (class, BufferKind::Reference { alignment });
        }
        let what = self.cx.names.text(stated.name.symbol);
        for slot in [BINDING, SET]
            .into_iter()
            .filter_map(|key| qualifiers.stated(key))
        {
            self.cx.diagnostics.report(messages::conflicting_qualifiers(
                what,
                self.cx.names.text(slot.name.symbol),
                slot.name.span,
            ));
        }
        let single = &mut self.buffers.singles[usize::from(class == StorageClass::PushConstant)];
        if let Some(first) = single.replace(span) {
            self.cx.report(
                messages::only_one(self.cx.text(stated.name.symbol), span)
                    .label(first, "the first"),
            );
        }
        (class, BufferKind::Block)
    }

    pub(crate) fn note_shared_memory(&mut self, is_block: bool, span: Span) {
        if self.buffers.has_shared_blocks.replace(is_block) == Some(!is_block) {
            self.cx.report(messages::mixed_shared_memory(span));
        }
    }

    /// Stated offsets may come in any order, but must be aligned and keep the members apart.
    fn check_offsets(&mut self, block: StructId, rule: LayoutRule, written: &Members) {
        let types = &self.cx.module.types;
        let members = &types.structs[block].members;
        let fields = self
            .buffers
            .layouts
            .fields(types, block, Packing::new(rule));
        let mut order: Vec<_> = (0..fields.len()).collect();
        crate::sort::by_key(&mut order, |&position| fields[position].offset);
        let mut end = 0;
        for position in order {
            let (field, member) = (fields[position], &members[position]);
            let (offset, span) = match written.own(position).stated(OFFSET) {
                Some(stated) => (stated.value, stated.name.span),
                None => (field.offset, member.span),
            };
            if Packing::new(rule).place(member.ty, field.layout, offset) != offset {
                self.cx
                    .diagnostics
                    .report(messages::misaligned(offset, field.layout.align, span));
            } else if field.offset < end {
                self.cx.diagnostics.report(messages::overlapping_member(
                    self.cx.names.text(member.name),
                    span,
                ));
            }
            end = end.max(field.offset.saturating_add(field.layout.size));
        }
    }
}
