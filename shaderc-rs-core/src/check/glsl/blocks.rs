//! Interface blocks (GLSL 4.60, section 4.3.9).

use ::spirv::{Decoration as Kind, StorageClass};

use super::Extension::*;
use super::layout::{BINDING, Key, LOCATION, OFFSET, SET};
use super::names::Meaning;
use super::qualifiers::{Class, Qualifiers};
use super::references::DEFAULT_ALIGNMENT;
use super::site::{Site, stages};
use super::{Checker, Gate, messages};

use crate::check::messages::redefined;
use crate::hash::Map;
use crate::layout::{Layouts, Packing};
use crate::options::Options;
use crate::source::{Span, Symbol};
use crate::syntax::{Name, Word, glsl};
use crate::tree::{
    Buffer, BufferKind, Decoration, LayoutRule, Member, Storage, StructId, Type, Variable,
    VariableId,
};

const IO_BLOCKS: Gate = Gate::since(150, 320).or(&[
    ExtShaderIoBlocks,
    OesShaderIoBlocks,
    ArbSeparateShaderObjects,
]);

/// What the blocks so far mean for those to come.
pub(super) struct Blocks {
    /// What lone qualifiers have said for `uniform`, `buffer` and `shared`.
    defaults: [Packing; 3],
    packs_like_hlsl: bool,
    /// Where each name is declared, in each storage class.
    names: Map<(Symbol, StorageClass), Span>,
    /// Whether shared memory is in blocks, once there is any.
    has_shared_blocks: Option<bool>,

    pub(super) layouts: Layouts,
}

impl Blocks {
    pub(super) fn new(options: &Options) -> Self {
        Self {
            defaults: [LayoutRule::Std140, LayoutRule::Std430, LayoutRule::Std430]
                .map(Packing::new),
            packs_like_hlsl: options.glslc.hlsl_offsets,
            names: Map::default(),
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
    pub(super) fn set_default(&mut self, class: Class, qualifiers: &Qualifiers) {
        let default = self.default_for(class);
        *default = packing(*default, qualifiers);
    }
}

/// `outer`, but for what the qualifiers say.
fn packing(mut outer: Packing, qualifiers: &Qualifiers) -> Packing {
    for stated in &qualifiers.layout {
        match stated.key {
            Key::Rule(rule) => outer.rule = rule,
            Key::Major(kind) => outer.row_major = kind == Kind::RowMajor,
            _ => {}
        }
    }
    outer
}

/// A block's members, each with its own qualifiers.
pub(super) type Members = Vec<(Member, Qualifiers)>;

impl Checker<'_> {
    pub(super) fn block(&mut self, block: &glsl::Block) {
        let mut qualifiers = self.qualifiers(block.qualifiers);
        let (site, member_site, class) = match qualifiers.class() {
            Some(Class::In) => (Site::InputBlock, Site::InputMember, StorageClass::Input),
            Some(Class::Out) => (Site::OutputBlock, Site::OutputMember, StorageClass::Output),
            Some(Class::Uniform) => (
                Site::UniformBlock,
                Site::MemoryMember,
                StorageClass::Uniform,
            ),
            Some(Class::Buffer) => (
                Site::BufferBlock,
                Site::MemoryMember,
                StorageClass::StorageBuffer,
            ),
            Some(Class::Shared) => (
                Site::SharedBlock,
                Site::MemoryMember,
                StorageClass::Workgroup,
            ),
            Some(Class::Other(class)) => (Site::Payload, Site::StructMember, class),
            Some(Class::InOut) | None => {
                return self
                    .cx
                    .report(messages::block_needs_storage(block.name.span));
            }
        };
        self.restrict_to(&mut qualifiers, site);
        let reference = qualifiers
            .stated(Key::Reference)
            .map(|_| self.announce_reference(block.name));
        let mut members = self.members(block.members, member_site);
        self.check_members(&mut members, &qualifiers);
        if self.is_reserved(block.name.symbol)
            || block
                .instance
                .is_some_and(|instance| self.is_built_in_block(instance.name.symbol))
        {
            return self.redeclare_built_in_block(block, &qualifiers, members);
        }
        let id = match reference {
            Some(reference) => self.cx.module.types.buffers[reference].block,
            None => self.declare_block(block.name, class),
        };
        let (ty, storage) = match site {
            Site::InputBlock | Site::OutputBlock | Site::Payload => {
                if site != Site::Payload {
                    self.require(IO_BLOCKS, "an input or output block", block.name.span);
                    self.complete_interface_members(&qualifiers, &mut members, block);
                }
                let ty = self.define_block(id, members);
                self.note_unsized_members(id, class);
                (ty, Storage::Global(class))
            }
            _ => {
                let mut buffer = self.buffer(id, class, &qualifiers, members);
                if let Some(reference) = reference {
                    self.cx.module.types.buffers.redefine(reference, buffer);
                    if block.instance.is_none() {
                        return;
                    }
                    // An instance is an ordinary buffer with the same members.
                    buffer = Buffer {
                        class,
                        kind: BufferKind::Block,
                        ..buffer
                    };
                }
                let storage = if site == Site::SharedBlock {
                    Storage::Global(class)
                } else {
                    Storage::Resource
                };
                (
                    Type::Buffer(self.cx.module.types.buffers.intern(buffer)),
                    storage,
                )
            }
        };
        let variable = self.instance(block, ty, storage, &qualifiers);
        match site {
            Site::InputBlock | Site::OutputBlock => self.add_to_interface(variable, &qualifiers),
            Site::Payload => self.add_payload(variable, qualifiers.stated(LOCATION)),
            _ if self.view_heap(variable, &qualifiers) => {}
            _ => self.note_unsized(variable),
        }
    }

    fn declare_block(&mut self, name: Name, class: StorageClass) -> StructId {
        match (
            self.blocks.names.insert((name.symbol, class), name.span),
            self.scopes.get(name.symbol),
        ) {
            (Some(first), _) => {
                self.cx
                    .report(redefined(self.cx.text(name.symbol), name.span, first))
            }
            (None, Some(Meaning::Block(_))) => {}
            (None, _) => self.declare(name, Meaning::Block(name.span)),
        }
        self.cx
            .module
            .types
            .declare_struct(name.symbol, true, name.span)
    }

    fn define_block(&mut self, id: StructId, members: Members) -> Type {
        self.cx
            .define_struct(id, members.into_iter().map(|(member, _)| member).collect())
    }

    fn check_members(&mut self, members: &mut Members, block: &Qualifiers) {
        let count = members.len();
        for (position, (member, own)) in members.iter_mut().enumerate() {
            if let Some((class, span)) = own.class
                && Some(class) != block.class()
            {
                self.cx.report(messages::member_storage(span));
            }
            let types = &self.cx.module.types;
            let element = types.innermost(member.ty);
            if types.summary(element).has_opaque && !matches!(element, Type::Opaque(_))
                || matches!(element, Type::Cooperative(_))
            {
                self.cx.report(messages::type_at_site(
                    &self.type_name(member.ty),
                    "a member of a block",
                    member.span,
                ));
                member.ty = Type::Error;
            }
            let may_be_unsized = position + 1 == count
                && (block.class() == Some(Class::Buffer) || self.has(ExtUniformBufferUnsizedArray));
            if self.is_es()
                && self.is_unsized(member.ty)
                && !may_be_unsized
                && !self.is_reserved(member.name)
            {
                self.cx.report(messages::size_needed(member.span));
            }
        }
    }

    /// Defines a block in laid-out memory.
    fn buffer(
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
            (_, Some(class)) => *self.blocks.default_for(class),
        };
        let whole = packing(default, qualifiers);
        if class == StorageClass::Uniform && whole.rule == LayoutRule::Std430 {
            self.require(
                Gate::with(&[ExtScalarBlockLayout]),
                "`std430` on a uniform block",
                span,
            );
        }
        let rule = match (whole.rule, self.blocks.packs_like_hlsl) {
            (LayoutRule::Std140, true) => LayoutRule::RelaxedStd140,
            (LayoutRule::Std430, true) => LayoutRule::RelaxedStd430,
            (rule, _) => rule,
        };
        let words = Qualifiers {
            words: qualifiers.words.clone(),
            ..Qualifiers::default()
        };
        let inherited = self.decorations(&words, Type::Void, span);
        for (member, own) in &mut members {
            inherited
                .as_slice()
                .iter()
                .for_each(|&decoration| member.decorations.add(decoration));
            if packing(whole, own).row_major {
                member.decorations.set(Kind::RowMajor);
            }
            if let Some(least) = own.number(Key::Align).or(qualifiers.number(Key::Align)) {
                member.decorations.add(Decoration::Align(least));
            }
        }
        let offsets: Vec<_> = members
            .iter()
            .map(|(_, own)| {
                own.stated(OFFSET)
                    .map(|stated| (stated.value, stated.name.span))
            })
            .collect();
        if !self.define_block(block, members).is_error() && offsets.iter().any(Option::is_some) {
            self.check_offsets(block, rule, &offsets);
        }
        self.note_unsized_members(block, class);
        let is_writable = !matches!(
            class,
            StorageClass::Uniform
                | StorageClass::PushConstant
                | StorageClass::ShaderRecordBufferKHR
        );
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
        let special = [
            (Key::PushConstant, StorageClass::PushConstant),
            (Key::ShaderRecord, StorageClass::ShaderRecordBufferKHR),
            (Key::Reference, StorageClass::PhysicalStorageBuffer),
        ];
        let Some((stated, class)) = special
            .into_iter()
            .find_map(|(key, class)| Some((qualifiers.stated(key)?, class)))
        else {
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
        if let Some(first) = self.blocks.names.insert((Symbol::EMPTY, class), span) {
            self.cx.report(
                messages::only_one(self.cx.text(stated.name.symbol), span)
                    .label(first, "the first"),
            );
        }
        (class, BufferKind::Block)
    }

    pub(super) fn note_shared_memory(&mut self, is_block: bool, span: Span) {
        if self.blocks.has_shared_blocks.replace(is_block) == Some(!is_block) {
            self.cx.report(messages::mixed_shared_memory(span));
        }
    }

    /// Stated offsets may come in any order, but must be aligned and keep the members apart.
    fn check_offsets(&mut self, block: StructId, rule: LayoutRule, stated: &[Option<(u32, Span)>]) {
        let types = &self.cx.module.types;
        let members = &types.structs[block].members;
        let fields = self.blocks.layouts.fields(types, block, Packing::new(rule));
        let mut order: Vec<_> = (0..fields.len()).collect();
        order.sort_by_key(|&position| fields[position].offset);
        let mut end = 0;
        for position in order {
            let (field, member) = (fields[position], &members[position]);
            let (offset, span) = stated[position].unwrap_or((field.offset, member.span));
            // Vulkan lets a vector lie at a multiple of its scalar, unless it straddles 16 bytes.
            let relaxed = match rule {
                LayoutRule::Std140 => LayoutRule::RelaxedStd140,
                LayoutRule::Std430 => LayoutRule::RelaxedStd430,
                other => other,
            };
            if Packing::new(relaxed).place(member.ty, field.layout, offset) != offset
                && offset % field.layout.align != 0
            {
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

    /// Declares the variable of a block: by its name, or else by those of the members.
    fn instance(
        &mut self,
        block: &glsl::Block,
        ty: Type,
        storage: Storage,
        qualifiers: &Qualifiers,
    ) -> VariableId {
        let name = block.instance.map_or(
            Name {
                symbol: Symbol::EMPTY,
                ..block.name
            },
            |instance| instance.name,
        );
        let arrayed = block
            .instance
            .map_or(ty, |instance| self.with_sizes(ty, instance.sizes));
        let arrayed = self.data_type(arrayed, name.span);
        if let (Some(stated), Type::Array(_)) = (qualifiers.stated(Key::PushConstant), arrayed) {
            self.cx.report(messages::misplaced_qualifier(
                "push_constant",
                "an array of blocks",
                stated.name.span,
            ));
        }
        if qualifiers.has(Word::PerTask) {
            self.require_stage(stages::TASK_MESH, "taskNV", name.span);
        }
        let mut variable = Variable::new(name.symbol, arrayed, storage, name.span);
        variable.decorations = self.decorations(qualifiers, Type::Void, name.span);
        let id = self.add_variable(variable);
        if let (None, Some(block)) = (block.instance, self.block_of(ty)) {
            for index in 0..self.cx.module.types.structs[block].members.len() {
                let Member {
                    name: symbol, span, ..
                } = self.cx.module.types.structs[block].members[index];
                self.declare(Name { symbol, span }, Meaning::Member(id, index));
            }
        }
        id
    }
}
