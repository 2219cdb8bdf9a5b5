//! Settles what depends on use: which counters, views of a heap and built-ins there are, and the
//! set and binding of every descriptor.
//!
//! Linking declares whatever may be needed. What is decided here is written both into the tree,
//! for reflection, and into the IR.

mod built_ins;
mod clashes;
pub(crate) mod messages;
mod numbers;

use ::spirv::Decoration as Kind;

use crate::diagnostic::Diagnostics;
use crate::ir::{self, GlobalId, Operand};
use crate::options::{Options, Target};
use crate::source::Names;
use crate::tree::{self, Decoration, Storage, Type, VariableId};
use crate::uses::{How, Uses};

pub(crate) use numbers::require_stated;

/// One stage in both of its forms.
pub(crate) struct Binder<'a> {
    pub(crate) tree: &'a mut tree::Module,
    pub(crate) ir: &'a mut ir::Module,
    /// The variables that lowering made globals of, in order.
    pub(crate) globals: &'a [(VariableId, GlobalId)],
    pub(crate) uses: &'a Uses,
    pub(crate) options: &'a Options,
    pub(crate) names: &'a Names,
    pub(crate) diagnostics: &'a mut Diagnostics,
}

impl Binder<'_> {
    /// Gives the use of each of the tree's variables.
    pub(crate) fn run(mut self) -> Vec<How> {
        let mut how = vec![How::NONE; self.tree.variables.len()];
        for &(variable, global) in self.globals {
            how[variable.index()] = self.uses[global].how;
        }
        built_ins::drop_unused(&mut self);
        self.drop_unneeded_descriptors(&how);
        numbers::assign(&mut self, &how);
        if self.options.target == Target::Wgpu {
            self.narrow_images(&how);
        } else {
            clashes::report(&mut self, &how);
        }
        self.update_globals();
        how
    }

    /// Those that the source does not declare exist only if they are used.
    fn drop_unneeded_descriptors(&mut self, how: &[How]) {
        for &(id, global) in self.globals {
            let variable = &self.tree.variables[id];
            if variable.storage != Storage::Resource {
                continue;
            }
            let is_unused_view = !how[id.index()].has(How::MENTIONED | How::COUNTED)
                && variable.decorations.as_slice().contains(&Decoration::Heap);
            let needs_counter = how[id.index()].has(How::COUNTED)
                || !is_unused_view && self.tree.types.has_own_counter(variable.ty);
            if !needs_counter && let Some(counter) = self.tree.variables[id].counter.take() {
                self.ir.globals[global].counter = None;
                self.tree.variables[counter].storage = Storage::Dropped;
            }
            if is_unused_view {
                self.tree.variables[id].storage = Storage::Dropped;
            }
        }
    }

    /// Makes `writeonly` the storage images that are never read. HLSL has no way to say so, and
    /// wgpu lets few formats be both read and written.
    fn narrow_images(&mut self, how: &[How]) {
        for &(id, _) in self.globals {
            let variable = &mut self.tree.variables[id];
            if variable.storage == Storage::Resource
                && let Type::Image(image) = self.tree.types.innermost(variable.ty)
                && self.tree.types.images[image].is_storage
                && !how[id.index()].has(How::READ)
                && !variable.decorations.has(Kind::NonWritable)
            {
                variable.decorations.set(Kind::NonReadable);
            }
        }
    }

    fn update_globals(&mut self) {
        for &(variable, global) in self.globals {
            let (variable, global) = (&self.tree.variables[variable], &mut self.ir.globals[global]);
            global.keep &= variable.storage != Storage::Dropped;
            if variable.storage != Storage::Resource {
                continue;
            }
            let (store, list) = (&mut self.ir.decorations, &mut global.decorations);
            for &decoration in variable.decorations.as_slice() {
                match decoration {
                    Decoration::Number(kind @ (Kind::DescriptorSet | Kind::Binding), number) => {
                        *list = store.with(*list, kind as u32, &[Operand::Literal(number)]);
                    }
                    Decoration::Flag(kind @ Kind::NonReadable) => {
                        *list = store.with(*list, kind as u32, &[]);
                    }
                    Decoration::SamplerBinding(binding) => global.sampler_binding = Some(binding),
                    _ => {}
                }
            }
        }
    }
}
