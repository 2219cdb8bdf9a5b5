//! What may be read and written: `readonly`, `writeonly`, and the rules of some stages.
//!
//! glslc takes some accesses that the qualifiers forbid, and shaders rely on that. A driver may
//! believe the qualifier and give wrong results, so the block then loses it.

use ::spirv::{BuiltIn, Decoration as Kind, StorageClass};

use crate::check::glsl::{Checker, messages};
use crate::check::place::Obstacle;
use crate::options::Stage;
use crate::source::Symbol;
use crate::tree::{Buffer, ExprId, ExprKind, Storage, StructId, Type, Variable};

#[derive(Default)]
pub(crate) struct Permissions {
    /// Whether any qualifier so far makes accesses worth a look.
    pub(crate) are_limited: bool,
    /// The blocks that are read, though they are `writeonly`.
    read_anyway: Vec<StructId>,
}

impl Checker<'_> {
    /// Whether `target` may be written. If not, an error says why.
    pub(crate) fn require_assignable(&mut self, target: ExprId) -> bool {
        self.note_write(target) && self.cx.require_writable(target)
    }

    /// GLSL's own rules on writing, which come before the shared ones. If one is broken, an error
    /// says so.
    pub(crate) fn note_write(&mut self, target: ExprId) -> bool {
        use StorageClass::*;
        if self.permissions.are_limited {
            self.tolerate_write(target);
        }
        let (module, stage) = (&self.cx.module, self.stage());
        if matches!(stage, Stage::Vertex | Stage::Fragment | Stage::Compute) {
            return true;
        }
        let ExprKind::Variable(id) = module.exprs[module.root(target)].kind else {
            return true;
        };
        let (variable, span) = (&module.variables[id], module.span(target));
        self.cx.report(match (variable.storage, stage) {
            (Storage::Global(HitAttributeKHR), Stage::AnyHit | Stage::ClosestHit)
            | (Storage::Global(TaskPayloadWorkgroupEXT), Stage::Mesh) => {
                messages::read_only_in_stage(self.cx.text(variable.name), stage.prose(), span)
            }
            (Storage::Global(Output), Stage::TessControl)
                if !variable.decorations.has(Kind::Patch) && self.is_other_vertex(target) =>
            {
                messages::other_vertex(span)
            }
            _ => return true,
        });
        false
    }

    /// Whether the outermost index of `place` is anything but `gl_InvocationID`.
    fn is_other_vertex(&self, mut place: ExprId) -> bool {
        let module = &self.cx.module;
        while let Some(base) = module.exprs[place].kind.base()
            && module.exprs[base].kind.base().is_some()
        {
            place = base;
        }
        let ExprKind::Index { index, .. } = module.exprs[place].kind else {
            return false;
        };
        let built_in = self
            .variable_in(index)
            .and_then(|variable| variable.decorations.built_in());
        built_in != Some(BuiltIn::InvocationId)
    }

    /// A write through a reference to what is `readonly`.
    fn tolerate_write(&mut self, target: ExprId) {
        let module = &self.cx.module;
        let Some(ty @ Type::Buffer(id)) = self.handle_of(target) else {
            return;
        };
        if !module.types.is_reference(ty)
            || !matches!(self.cx.obstacle(target), Some(Obstacle::ReadOnly { .. }))
        {
            return;
        }
        let problem = messages::broken_promise("written", "readonly", module.span(target));
        self.cx.report(problem);
        let types = &mut self.cx.module.types;
        let buffer = Buffer {
            is_writable: true,
            ..types.buffers[id]
        };
        types.buffers.redefine(id, buffer);
        for member in &mut types.structs[buffer.block].members {
            member.decorations.remove(Kind::NonWritable);
        }
    }

    pub(crate) fn require_readable(&mut self, value: ExprId) {
        if let Some((name, word)) = self.unreadable_part(value) {
            let span = self.cx.module.span(value);
            self.cx
                .report(messages::unreadable(self.cx.text(name), word, span));
        }
    }

    /// As [`Self::require_readable`], for the argument of a built-in function.
    pub(crate) fn tolerate_read(&mut self, value: ExprId) {
        if !self.note_read(value) {
            return self.require_readable(value);
        }
        let span = self.cx.module.span(value);
        self.cx
            .report(messages::broken_promise("read", "writeonly", span));
    }

    /// Tells whether `place` is a `writeonly` part of a block, which then loses the qualifier.
    pub(crate) fn note_read(&mut self, place: ExprId) -> bool {
        let Some(handle) = self.handle_of(place) else {
            return false;
        };
        let block = self
            .block_of(handle)
            .filter(|_| self.unreadable_part(place).is_some());
        self.permissions.read_anyway.extend(block);
        block.is_some()
    }

    /// The type of the buffer that `place` is in.
    fn handle_of(&self, place: ExprId) -> Option<Type> {
        let module = &self.cx.module;
        match module.exprs[module.root(place)].kind {
            ExprKind::Contents(handle) => Some(module.ty(handle)),
            _ => None,
        }
    }

    /// The name of what forbids reading, and its qualifier. An image is only named here, so what
    /// may be done to it is for its functions to say.
    fn unreadable_part(&self, value: ExprId) -> Option<(Symbol, &'static str)> {
        let module = &self.cx.module;

        let mut part = value;
        loop {
            let (name, decorations, base) = match module.exprs[part].kind {
                ExprKind::Member { base, index } if let Type::Struct(id) = module.ty(base) => {
                    let member = &module.types.structs[id].members.as_slice()[index as usize];
                    (member.name, &member.decorations, Some(base))
                }
                ExprKind::Variable(id) => match &module.variables[id] {
                    Variable {
                        ty: ty @ Type::Buffer(_),
                        ..
                    } if module.types.is_reference(*ty) => return None,
                    variable => (variable.name, &variable.decorations, None),
                },
                ExprKind::Index { base, .. } | ExprKind::Swizzle { base, .. } => {
                    part = base;
                    continue;
                }
                _ => return None,
            };
            let word = match base {
                None if decorations.is_empty() => return None,
                _ if decorations.has(Kind::NonReadable) => "writeonly",
                _ if decorations.has(Kind::ExplicitInterpAMD) => "__explicitInterpAMD",
                Some(base) => {
                    part = base;
                    continue;
                }
                None => return None,
            };
            return (!module.types.summary(module.ty(value)).has_opaque).then_some((name, word));
        }
    }

    pub(crate) fn finish_permissions(&mut self) {
        if self.permissions.read_anyway.is_empty() {
            return;
        }
        let mut blocks = std::mem::take(&mut self.permissions.read_anyway);
        blocks.dedup();
        for block in blocks {
            for member in &mut self.cx.module.types.structs[block].members {
                member.decorations.remove(Kind::NonReadable);
            }
            for id in self.cx.module.variables.ids() {
                if self.block_of(self.cx.module.variables[id].ty) == Some(block) {
                    self.cx.module.variables[id]
                        .decorations
                        .remove(Kind::NonReadable);
                }
            }
        }
    }
}
