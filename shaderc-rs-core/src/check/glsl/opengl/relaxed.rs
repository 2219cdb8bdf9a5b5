//! Moves loose uniforms and atomic counters into blocks (GL_EXT_vulkan_glsl_relaxed).

use ::spirv::{Decoration as Kind, Scope, StorageClass};

use super::{COUNTER, LOOSE};
use crate::check::glsl::{Checker, messages};
use crate::hash::Map;
use crate::source::{Span, Symbol};
use crate::tree::{
    Buffer, BufferKind, Decoration, ExprId, ExprKind, LayoutRule, Member, Storage, Type, Variable,
    VariableId,
};

/// Each part of a split uniform is a variable, and arrays can multiply them.
const MOST_PARTS: u32 = 4096;

impl Checker<'_> {
    pub(super) fn finish_relaxed(&mut self) {
        self.split_structs_of_resources();
        let (mut uniforms, mut counters) = (Vec::new(), Vec::new());
        for id in self.cx.module.variables.ids() {
            let variable = &self.cx.module.variables[id];
            match (variable.storage, variable.decorations.number(Kind::Binding)) {
                (LOOSE, _) => uniforms.push(id),
                (COUNTER, Some(binding)) => counters.push((binding, id)),
                _ => {}
            }
        }
        if let Some(&first) = uniforms.first() {
            let span = self.cx.module.variables[first].span;
            let block = self.gather(&uniforms, "gl_DefaultUniformBlock", StorageClass::Uniform);
            let decorations = &mut self.cx.module.variables[block].decorations;
            if let Some(slot) = self.cx.options.default_block {
                decorations.set_number(Kind::DescriptorSet, slot.set);
                decorations.set_number(Kind::Binding, slot.binding);
            } else if !self.cx.options.auto_bind {
                self.cx.report(messages::default_block_unbound(span));
            }
        }
        crate::sort::by_key(&mut counters, |counter| counter.0);
        for same in counters.chunk_by(|a, b| a.0 == b.0) {
            let (binding, counters) = (
                same[0].0,
                Vec::from_iter(same.iter().map(|counter| counter.1)),
            );
            let name = format!("gl_AtomicCounterBlock_{binding}");
            let block = self.gather(&counters, &name, StorageClass::StorageBuffer);
            let decorations = &mut self.cx.module.variables[block].decorations;
            decorations.set_number(Kind::Binding, binding);
        }
        self.part_bindings();
    }

    /// Makes a block with a member for each of `variables`, in its place.
    fn gather(&mut self, variables: &[VariableId], name: &str, class: StorageClass) -> VariableId {
        let is_writable = class == StorageClass::StorageBuffer;
        let (name, module) = (self.cx.names.intern(name), &mut self.cx.module);
        let span = module.variables[variables[0]].span;
        let members = variables.iter().map(|&id| {
            let variable = &mut module.variables[id];
            // As a local that nothing mentions, it is gone.
            variable.storage = Storage::Dropped;
            let mut decorations = std::mem::take(&mut variable.decorations);
            [Kind::Location, Kind::Binding, Kind::DescriptorSet]
                .into_iter()
                .for_each(|kind| decorations.remove(kind));
            if is_writable {
                decorations.add(Decoration::Coherent(Scope::QueueFamily));
            }
            Member {
                name: variable.name,
                ty: variable.ty,
                decorations,
                span: variable.span,
            }
        });
        let members = members.collect();
        let block = module.types.declare_struct(name, true, span);
        self.cx.define_struct(block, members);
        let module = &mut self.cx.module;
        let ty = Type::Buffer(module.types.buffers.intern(Buffer {
            block,
            class,
            rule: if is_writable {
                LayoutRule::Std430
            } else {
                LayoutRule::Std140
            },
            kind: BufferKind::Block,
            is_writable,
        }));
        let whole =
            module
                .variables
                .push(Variable::new(Symbol::EMPTY, ty, Storage::Resource, span));
        let positions: Map<_, _> = variables.iter().copied().zip(0..).collect();
        for mention in module.exprs.ids() {
            let found = self.cx.module.exprs[mention];
            if let ExprKind::Variable(id) = found.kind
                && let Some(&position) = positions.get(&id)
            {
                let member = self.unnamed_member(whole, position, found.span);
                self.cx.module.exprs[mention] = self.cx.module.exprs[member];
            }
        }
        whole
    }

    /// Such a uniform becomes a private variable that is filled from its parts as the shader starts.
    fn split_structs_of_resources(&mut self) {
        let mut fillings = Vec::new();
        for id in self.cx.module.variables.ids() {
            let module = &mut self.cx.module;
            let Variable {
                name,
                ty,
                storage,
                span,
                ..
            } = module.variables[id];
            if storage != LOOSE || !module.types.summary(ty).has_opaque {
                continue;
            }
            if super::location_count(&module.types, ty) > MOST_PARTS {
                return self.cx.report(messages::too_many_parts(MOST_PARTS, span));
            }
            module.variables[id].storage = Storage::Global(StorageClass::Private);
            let mut binding =
                std::mem::take(&mut module.variables[id].decorations).number(Kind::Binding);
            let whole = module.variable(id, span);
            let name = self.cx.text(name).to_owned();
            self.split(whole, &name, &mut binding, &mut fillings);
        }
        // Other globals may be initialised from these.
        let later = std::mem::take(&mut self.cx.pending);
        fillings
            .into_iter()
            .for_each(|filling| self.cx.emit_expr(filling));
        self.cx.pending.extend(later);
    }

    /// The resources among the parts take the bindings from `binding` on.
    fn split(
        &mut self,
        place: ExprId,
        name: &str,
        binding: &mut Option<u32>,
        fillings: &mut Vec<ExprId>,
    ) {
        let (ty, span) = (self.cx.ty(place), self.cx.module.span(place));
        let types = &self.cx.module.types;
        let storage = self.uniform_storage(ty);
        if storage == LOOSE && types.summary(ty).has_opaque {
            let names: Vec<_> = match ty {
                Type::Struct(id) => (types.structs[id].members.iter())
                    .map(|member| self.cx.text(member.name).to_owned())
                    .collect(),
                _ => (0..types
                    .length(ty)
                    .and_then(|length| length.default())
                    .unwrap_or(0))
                    .map(|index| index.to_string())
                    .collect(),
            };
            for (position, own) in names.iter().enumerate() {
                let part = self.cx.module.part(place, position, span);
                self.split(part, &format!("{name}_{own}"), binding, fillings);
            }
            return;
        }
        let mut part = Variable::new(self.cx.names.intern(name), ty, storage, span);
        if let (Storage::Resource, Some(next)) = (storage, binding) {
            part.decorations.set_number(Kind::Binding, *next);
            *next += 1;
        }
        let module = &mut self.cx.module;
        let part = module.variables.push(part);
        let value = module.variable(part, span);
        fillings.push(module.assign(place, value, span));
    }

    /// OpenGL numbers textures, images and each kind of buffer apart, and Vulkan all together.
    fn part_bindings(&mut self) {
        if !self.cx.options.glslc.binding_bases.is_empty() {
            return;
        }
        let mut taken = Map::<_, Span>::default();
        for id in self.cx.module.variables.ids() {
            let variable = &mut self.cx.module.variables[id];
            let decorations = &mut variable.decorations;
            let (Storage::Resource, Some(binding)) =
                (variable.storage, decorations.number(Kind::Binding))
            else {
                continue;
            };
            let set = decorations.number(Kind::DescriptorSet).unwrap_or(0);
            match taken.insert((set, binding), variable.span) {
                None => {}
                Some(_) if self.cx.options.auto_bind => decorations.remove(Kind::Binding),
                Some(first) => {
                    let problem = messages::shared_binding(binding, variable.span);
                    self.cx.report(problem.label(first, "this has it too"));
                }
            }
        }
    }
}
