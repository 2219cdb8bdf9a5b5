//! Declares global variables, each when it is first used.

use ::spirv::{BuiltIn, Capability, Decoration as Kind, Op, StorageClass};

use super::annotations::tells_of_aliasing;
use super::{Word, Writer, messages};
use crate::ir::{Global, GlobalId};
use crate::options::{SpirvVersion, Stage};

impl Writer<'_> {
    #[inline(always)]
    pub(super) fn global(&mut self, global: GlobalId) -> Word {
        match self.global_ids[global.index()] {
            0 => self.declare_global(global),
            id => id,
        }
    }

    fn declare_global(&mut self, global: GlobalId) -> Word {
        if self.heaps.is_some() && self.module.heap_of(global).is_some() {
            self.diagnostics
                .report(messages::whole_heap(self.needs.span));
        }
        let found = &self.module.globals[global];
        // A decoration may name only what is declared before its target.
        if let Some(counter) = found.counter
            && self.options.records_semantics()
        {
            self.global(counter);
        }
        let user = self.needs.span;
        self.needs.span = found.span;
        let (ty, id) = (self.ty(found.ty), self.fresh_id());
        self.global_ids[global.index()] = id;
        let class = self.storage_class(found.class) as u32;
        match self.initializer(found) {
            Some(initializer) => self
                .declarations
                .emit(Op::Variable, &[ty, id, class, initializer]),
            None => self.declarations.emit(Op::Variable, &[ty, id, class]),
        }
        self.name(&[id], found.name);
        self.decorate(&[id], found.decorations);
        if self.needs.has_addresses() {
            let stated = &self.module.decorations[found.decorations];
            self.mark_addresses(id, found.ty, &mut || {
                stated.iter().any(|it| tells_of_aliasing(it.kind))
            });
        }
        if !self.module.vulkan_memory_model && self.is_volatile(found) {
            self.mark(id, Kind::Volatile);
        }
        self.needs.global(found);
        if self.module.debug.is_some() {
            self.describe_global(found, id);
        }
        self.check_is_alone(global);
        let stage = self.module.entry.stage;
        if matches!(found.class, StorageClass::Workgroup)
            && !matches!(stage, Stage::Compute | Stage::Task | Stage::Mesh)
        {
            self.diagnostics
                .report(messages::no_workgroup(user, found.span));
        }
        if matches!(found.class, StorageClass::Input | StorageClass::Output)
            || self.version >= SpirvVersion::V1_4
        {
            self.interface.push(id);
            self.check_limit(
                self.entry_words + self.interface.len,
                messages::OPERANDS,
                found.span,
            );
        }
        self.global_count += 1;
        self.check_limit(self.global_count, messages::GLOBALS, found.span);
        self.needs.span = user;
        id
    }

    /// Shared memory can only start as zeros, which Vulkan wants said by `OpConstantNull`.
    fn initializer(&mut self, global: &Global) -> Option<Word> {
        let constant = global.initializer?;
        if global.class != StorageClass::Workgroup {
            return Some(self.constant(constant));
        }
        let ty = self.module.constants[constant].ty;
        let words = [self.ty(ty), self.fresh_id()];
        self.declarations.emit(Op::ConstantNull, &words);
        Some(words[1])
    }

    /// Of some classes, a stage may use only one variable.
    fn check_is_alone(&mut self, global: GlobalId) {
        let globals = &self.module.globals;
        let Global { class, span, .. } = globals[global];
        let what = match class {
            StorageClass::PushConstant => "block of push constants",
            StorageClass::ShaderRecordBufferKHR => "shader record",
            StorageClass::TaskPayloadWorkgroupEXT | StorageClass::IncomingRayPayloadKHR => {
                "payload"
            }
            StorageClass::IncomingCallableDataKHR => "variable of callable data",
            StorageClass::HitAttributeKHR => "variable of hit attributes",
            _ => return,
        };
        let has_banks = self.needs.has(Capability::PushConstantBanksNV);
        let is_rival = |&other: &GlobalId| {
            other != global && globals[other].class == class && self.global_ids[other.index()] != 0
        };
        if let (false, Some(first)) = (has_banks, globals.ids().into_iter().find(is_rival)) {
            let problem = messages::only_one(what, span, globals[first].span);
            self.diagnostics.report(problem);
        }
    }

    /// Whether it is a built-in whose value may change while the shader runs.
    pub(super) fn is_volatile(&self, global: &Global) -> bool {
        use BuiltIn::*;
        let stage = self.module.entry.stage;
        let may_move = stage as u32 >= Stage::RayGeneration as u32 && stage != Stage::AnyHit;
        if !may_move && !matches!(self.version, SpirvVersion::V1_6) {
            return false;
        }
        let built_in = self
            .module
            .decorations
            .literal(global.decorations, Kind::BuiltIn);
        match built_in.and_then(BuiltIn::from_u32) {
            Some(HelperInvocation) => true,
            Some(RayTmaxKHR) => stage == Stage::Intersection,
            Some(
                SMIDNV
                | WarpIDNV
                | SubgroupSize
                | SubgroupLocalInvocationId
                | SubgroupEqMask
                | SubgroupGeMask
                | SubgroupGtMask
                | SubgroupLeMask
                | SubgroupLtMask,
            ) => may_move,
            _ => false,
        }
    }

    /// Ties each buffer to its counter, for reflection.
    pub(super) fn link_counters(&mut self) {
        for (buffer, &id) in self.module.globals.as_slice().iter().zip(&*self.global_ids) {
            let counter = buffer
                .counter
                .map_or(0, |counter| self.global_ids[counter.index()]);
            if id != 0 && counter != 0 {
                self.needs.decoration(Kind::CounterBuffer as u32, &[]);
                self.annotations
                    .emit(Op::DecorateId, &[id, Kind::CounterBuffer as u32, counter]);
            }
        }
    }
}
