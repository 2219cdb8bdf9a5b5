//! What OpenGL's GLSL has and Vulkan's lacks (GL_ARB_gl_spirv), and the other way round.
//!
//! Under the relaxed rules a shader is checked as for OpenGL, and [`relaxed`] then turns what
//! Vulkan lacks into blocks.

mod counters;
mod relaxed;

use std::ops::Range;

use ::spirv::{Decoration as Kind, ExecutionMode, StorageClass};

use crate::check::glsl::dialect::api::Api;
use crate::check::glsl::types::kinds::is_counter;
use crate::check::glsl::{Checker, messages};
use crate::check::messages::redefined;
use crate::options::Stage;
use crate::source::Span;
use crate::tree::{Decoration, Operand, Storage, Type, Types, VariableId};

pub(super) use counters::Counters;

/// A uniform outside a block that holds numbers. No descriptor stands behind it.
pub(super) const LOOSE: Storage = Storage::Global(StorageClass::UniformConstant);
pub(super) const COUNTER: Storage = Storage::Global(StorageClass::AtomicCounter);

/// One for each scalar, vector, matrix and resource.
fn location_count(types: &Types, ty: Type) -> u32 {
    match ty {
        Type::Struct(id) => {
            let members = types.structs[id].members.iter();
            members.map(|member| location_count(types, member.ty)).sum()
        }
        Type::Array(id) => {
            let array = types.arrays[id];
            location_count(types, array.element) * array.length.default().unwrap_or(1)
        }
        _ => 1,
    }
}

impl Checker<'_> {
    /// Where a `uniform` of this type lives, unless that is in a descriptor.
    pub(super) fn uniform_storage(&self, ty: Type) -> Storage {
        let types = &self.cx.module.types;
        match types.innermost(ty) {
            _ if self.api == Api::Vulkan => Storage::Resource,
            element if is_counter(types, element) => COUNTER,
            element if matches!(element, Type::Struct(_)) || !types.summary(ty).has_opaque => LOOSE,
            _ => Storage::Resource,
        }
    }

    pub(super) fn finish_opengl(&mut self) {
        if self.api == Api::Vulkan || self.cx.diagnostics.has_errors() {
            return;
        }
        self.finish_counters();
        if self.api == Api::Relaxed {
            return self.finish_relaxed();
        }
        self.locate_uniforms();
        let module = &mut self.cx.module;
        if module.stage == Stage::Fragment && module.mode(ExecutionMode::OriginUpperLeft).is_none()
        {
            module.add_mode(ExecutionMode::OriginLowerLeft, None, Span::NONE);
        }
    }

    /// A module has no names that the application could rely on, so each uniform needs a number.
    fn locate_uniforms(&mut self) {
        let variables = &self.cx.module.variables;
        let is_outside_blocks = |&id: &VariableId| match variables[id].storage {
            Storage::Resource => self.block_of(variables[id].ty).is_none(),
            storage => storage == LOOSE,
        };
        let mut uniforms: Vec<_> = variables
            .ids()
            .into_iter()
            .filter(is_outside_blocks)
            .collect();
        crate::sort::by_key(&mut uniforms, |&id| {
            !variables[id].decorations.has(Kind::Location)
        });
        let mut taken = Vec::new();
        for id in uniforms {
            let location = self.claim_locations(id, &mut taken);
            let module = &mut self.cx.module;
            let variable = &mut module.variables[id];
            variable.decorations.remove(Kind::Location);
            if let Some(location) = location {
                let operands = module.operands.push_all(&[Operand::Literal(location)]);
                let decoration = Decoration::Inline(Kind::Location, operands);
                variable.decorations.add(decoration);
            }
            let is_bound = variable.decorations.has(Kind::Binding) || self.cx.options.auto_bind;
            let problem = match variable.storage {
                LOOSE if location.is_none() => messages::uniform_needs_location(variable.span),
                Storage::Resource if !is_bound => {
                    // OpenGL's default. The application sets another through the location.
                    variable.decorations.set_number(Kind::Binding, 0);
                    match location {
                        Some(_) => continue,
                        None => messages::stuck_on_first_unit(variable.span),
                    }
                }
                _ => continue,
            };
            self.cx.report(problem);
        }
    }

    fn claim_locations(
        &mut self,
        id: VariableId,
        taken: &mut Vec<(Range<u32>, Span)>,
    ) -> Option<u32> {
        let variable = &self.cx.module.variables[id];
        let (count, span) = (
            location_count(&self.cx.module.types, variable.ty),
            variable.span,
        );
        let stated = variable.decorations.number(Kind::Location);
        let mut first = stated.or(self.cx.options.auto_locations.then_some(0))?;
        while let Some((other, at)) = (taken.iter())
            .find(|(other, _)| other.start < first.saturating_add(count) && first < other.end)
        {
            if stated.is_some() {
                let what = format!("location = {}", first.max(other.start));
                self.cx.report(redefined(&what, span, *at));
                break;
            }
            first = other.end;
        }
        taken.push((first..first.saturating_add(count), span));
        Some(first)
    }
}
