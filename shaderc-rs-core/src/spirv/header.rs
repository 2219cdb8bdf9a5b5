//! Puts the module together: what comes before its declarations, then the sections.

use ::spirv::{AddressingModel, BuiltIn, Decoration as Kind, ExecutionMode, MemoryModel, Op};

use super::{Section, Word, Writer, messages};
use crate::ir::{ConstantId, ConstantKind, Operand};
use crate::options::SpirvVersion;

/// The number of a tool that Khronos has not registered.
const GENERATOR: u32 = 0;

/// All that comes before the names, and the execution modes while they wait for their place in it.
#[derive(Default)]
pub(super) struct Header {
    out: Section,
    modes: Section,
}

impl Writer<'_> {
    pub(super) fn finish(
        &mut self,
        entry: Word,
        header: &mut Header,
        functions: &Section,
    ) -> Vec<u32> {
        let module = self.module;
        self.needs.span = module.entry.span;
        let Header { out, modes } = header;
        (out.len, modes.len) = (0, 0);
        self.execution_modes(entry, modes);
        if self.options.records_semantics() {
            self.link_counters();
        }
        self.check_limit(self.bound as usize, messages::IDS, module.entry.span);
        self.needs.finish();
        for &(feature, version, span) in &self.needs.too_early {
            self.diagnostics.report(messages::needs_later_version(
                feature,
                version,
                self.options,
                span,
            ));
        }

        if let Some(dxc) = &self.options.dxc {
            for extension in self.needs.restrict(dxc, self.names) {
                let problem = messages::not_permitted(extension, module.entry.span);
                self.diagnostics.report(problem);
            }
        }

        let version = 1 << 16 | (self.version as u32) << 8;
        out.push_all(&[::spirv::MAGIC_NUMBER, version, GENERATOR, self.bound, 0]);
        for &capability in &self.needs.capabilities {
            out.emit(Op::Capability, &[capability]);
        }
        if self.needs.has_extensions() {
            for extension in self.needs.extensions(self.names) {
                out.emit_text(Op::Extension, &[], extension);
            }
        }
        for &(set, id) in &self.sets {
            out.emit_text(Op::ExtInstImport, &[id], set);
        }
        let addressing = match self.needs.has_addresses() {
            true => AddressingModel::PhysicalStorageBuffer64,
            false => AddressingModel::Logical,
        };
        let memory = if module.vulkan_memory_model {
            MemoryModel::Vulkan
        } else {
            MemoryModel::GLSL450
        };
        out.emit(Op::MemoryModel, &[addressing as u32, memory as u32]);
        let start = out.begin(&[self.needs.model as u32, entry]);
        out.push_text(self.names.text(module.entry.name));
        out.push_all(self.interface.as_slice());
        out.end(start, Op::EntryPoint as u16);
        out.push_all(modes.as_slice());
        out.push_all(self.strings.as_slice());
        self.write_sources(out);
        let declared = self.debug_names.len + self.annotations.len + self.declarations.len;
        let mut words = Vec::with_capacity(out.len + declared + functions.len);
        words.extend_from_slice(out.as_slice());
        words.extend_from_slice(self.debug_names.as_slice());
        words.extend_from_slice(self.annotations.as_slice());
        words.extend_from_slice(self.declarations.as_slice());
        words.extend_from_slice(functions.as_slice());
        words
    }

    fn execution_modes(&mut self, entry: Word, section: &mut Section) {
        let module = self.module;
        for mode in module.entry.modes {
            let mode = &module.decorations[mode];
            let start = section.begin(&[entry, mode.kind]);
            let mut op = Op::ExecutionMode;
            for &operand in &module.decorations[mode.operands] {
                if matches!(operand, Operand::Value(_) | Operand::Type(_)) {
                    op = Op::ExecutionModeId;
                }
                self.operand(operand, section);
            }
            self.needs.opcode(op);
            self.needs.mode(mode.kind);
            section.end(start, op as u16);
        }
        if let Some(size) = module.entry.workgroup_size {
            self.workgroup_size(entry, size, section);
        }
    }

    fn axes(&self, size: ConstantId) -> [ConstantId; 3] {
        let constants = &self.module.constants;
        let ConstantKind::Composite(parts) = constants[size].kind else {
            unreachable!("a workgroup size that is not three numbers");
        };
        [0, 1, 2].map(|axis| constants[parts][axis])
    }

    /// The operands of `LocalSizeId`, if that is how the size is stated.
    pub(super) fn size_ids(&mut self) -> Option<[Word; 3]> {
        let size = self.module.entry.workgroup_size?;
        let has_ids = self.module.constants[size].specialized && self.version >= SpirvVersion::V1_6;
        has_ids.then(|| self.axes(size).map(|part| self.constant(part)))
    }

    fn workgroup_size(&mut self, entry: Word, size: ConstantId, section: &mut Section) {
        let constants = &self.module.constants;
        if let Some([x, y, z]) = self.size_ids() {
            return section.emit(
                Op::ExecutionModeId,
                &[entry, ExecutionMode::LocalSizeId as u32, x, y, z],
            );
        }
        let [x, y, z] = self.axes(size).map(|part| match constants[part].kind {
            ConstantKind::Scalar(size) | ConstantKind::Specialization { default: size, .. } => {
                size.max(1) as u32
            }
            _ => 1,
        });
        section.emit(
            Op::ExecutionMode,
            &[entry, ExecutionMode::LocalSize as u32, x, y, z],
        );
        if constants[size].specialized {
            // The built-in overrides the mode.
            let words = [
                self.constant(size),
                Kind::BuiltIn as u32,
                BuiltIn::WorkgroupSize as u32,
            ];
            self.annotations.emit(Op::Decorate, &words);
        }
    }
}
