//! Interface blocks (GLSL 4.60, section 4.3.9).

pub(super) mod buffers;
pub(super) mod heaps;
pub(super) mod members;
mod references;

use ::spirv::StorageClass;

use crate::check::glsl::Extension::*;
use crate::check::glsl::blocks::members::Members;
use crate::check::glsl::dialect::stages;
use crate::check::glsl::meaning::Meaning;
use crate::check::glsl::qualifiers::layout::{Key, LOCATION};
use crate::check::glsl::qualifiers::site::Site;
use crate::check::glsl::qualifiers::{Class, Qualifiers};
use crate::check::glsl::types::names::lacks_layout;
use crate::check::glsl::types::tensor_resources::is_tensor;
use crate::check::glsl::{Checker, Gate, messages};
use crate::check::messages::redefined;
use crate::source::{Span, Symbol};
use crate::syntax::{Name, Word, glsl};
use crate::tree::{Buffer, BufferKind, Member, Storage, StructId, Type, Variable, VariableId};

const IO_BLOCKS: Gate = Gate::since(150, 320).or(&[
    ExtShaderIoBlocks,
    OesShaderIoBlocks,
    ArbSeparateShaderObjects,
]);

impl Checker<'_> {
    pub(crate) fn block(&mut self, block: &glsl::Block, span: Span) {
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
            Some(Class::Other(StorageClass::TileImageEXT)) => {
                return self.cx.report(messages::misplaced_qualifier(
                    "tileImageEXT",
                    "a block",
                    block.name.span,
                ));
            }
            Some(Class::Other(class)) => (Site::Payload, Site::StructMember, class),
            Some(Class::Heap(heap)) => return self.heap_block(block, qualifiers, heap, span),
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
            || matches!(block.instance, Some(instance) if self.is_built_in_block(instance.name.symbol))
        {
            return self.redeclare_built_in_block(block, &qualifiers, members);
        }
        // Without an instance, the members are declared as variables are.
        if block.instance.is_some() || reference.is_some() {
            for member in &members.list {
                self.require_unreserved_member(member);
            }
        }
        let id = match reference {
            Some(reference) => self.cx.module.types.buffers[reference].block,
            None if qualifiers.stated(Key::BufferType).is_some() => {
                return self.buffer_type(block, class, &qualifiers, members, span);
            }
            None => self.declare_block(block.name, class),
        };
        let (ty, storage) = match site {
            Site::InputBlock | Site::OutputBlock | Site::Payload => {
                if site != Site::Payload {
                    self.require(IO_BLOCKS, "an input or output block", block.name.span);
                    self.complete_interface_members(&qualifiers, &mut members, block);
                }
                let ty = self.cx.define_struct(id, members.list);
                self.note_unsized_members(id, class);
                (ty, Storage::Global(class))
            }
            _ => {
                let mut buffer = self.buffer(id, class, &qualifiers, members);
                if let Some(reference) = reference {
                    self.cx.module.types.buffers.redefine(reference, buffer);
                    self.record_members(id, span);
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
        if block.instance.is_some() {
            self.record_members(id, span);
        }
        let variable = self.instance(block, ty, storage, &qualifiers);
        match site {
            Site::InputBlock | Site::OutputBlock => self.add_to_interface(variable, &qualifiers),
            Site::Payload => self.add_payload(variable, qualifiers.stated(LOCATION)),
            _ if self.view_heap(variable, &qualifiers) => {}
            _ => self.note_unsized(variable),
        }
    }

    fn declare_block(&mut self, name: Name, class: StorageClass) -> StructId {
        let meaning = self.scopes.get(name.symbol);
        let first = match meaning {
            Some(_) => self
                .block_names
                .iter()
                .rfind(|it| (it.0, it.1) == (name.symbol, class))
                .map(|it| it.2),
            None => None,
        };
        self.block_names.push((name.symbol, class, name.span));
        match (first, meaning) {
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

    pub(crate) fn check_members(&mut self, members: &mut Members, block: &Qualifiers) {
        let mut following = members.list.len();
        for (member, own) in members.each() {
            following -= 1;
            if let Some((class, span)) = own.class
                && Some(class) != block.class()
            {
                self.cx.report(messages::member_storage(span));
            }
            let types = &self.cx.module.types;
            let element = types.innermost(member.ty);
            let summary = types.summary(element);
            if summary.has_opaque
                && (!matches!(element, Type::Opaque(_)) || is_tensor(types, element))
                || lacks_layout(summary)
                || summary.has_specialized_vector
            {
                self.cx.report(messages::type_at_site(
                    &self.type_name(member.ty),
                    "a member of a block",
                    member.span,
                ));
                member.ty = Type::Error;
            }
            let may_be_unsized = following == 0
                && (matches!(block.class(), Some(Class::Buffer))
                    || self.has(ExtUniformBufferUnsizedArray));
            if self.is_es()
                && self.is_unsized(member.ty)
                && !may_be_unsized
                && !self.is_reserved(member.name)
            {
                self.cx.report(messages::size_needed(member.span));
            }
        }
    }

    /// Declares the variable of a block: by its name, or else by those of the members.
    pub(crate) fn instance(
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
        variable.decorations = qualifiers.decorations();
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
