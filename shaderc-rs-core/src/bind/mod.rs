//! Settles what depends on use: which counters, views of a heap and built-ins there are, and the
//! set and binding of every descriptor.
//!
//! Linking declares whatever may be needed. What is decided here is written both into the tree,
//! for reflection, and into the IR.

mod clashes;
pub(crate) mod messages;
mod numbers;
mod unused;

use ::spirv::{Decoration as Kind, Dim};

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
    /// See [`handled_buffers`](crate::uses::handled_buffers).
    pub(crate) handled: &'a [GlobalId],
    pub(crate) options: &'a Options,
    pub(crate) names: &'a Names,
    pub(crate) diagnostics: &'a mut Diagnostics,
}

impl Binder<'_> {
    /// Gives the use of each of the tree's variables.
    pub(crate) fn run(mut self) -> Vec<How> {
        let mut how = [How::NONE].repeat(self.tree.variables.len());
        for &(variable, global) in self.globals {
            how[variable.index()] = self.uses[global].how;
        }
        if self.options.dxc.as_ref().is_some_and(|dxc| dxc.is_library) {
            // Its entry points must agree on the numbers, whatever each of them uses.
            self.handled = &[];
            numbers::assign(&mut self);
            unused::drop(&mut self, &how);
        } else {
            unused::drop(&mut self, &how);
            numbers::assign(&mut self);
        }
        if self.options.target == Target::Wgpu {
            self.fit_images_to_wgpu(&how);
        } else {
            clashes::report(&mut self, &how);
        }
        self.update_globals();
        how
    }

    fn has(&self, id: VariableId, decoration: Decoration) -> bool {
        self.tree.variables[id]
            .decorations
            .as_slice()
            .contains(&decoration)
    }

    /// A subpass input becomes a texture. A storage image that is never read becomes `writeonly`:
    /// HLSL has no way to say so, and wgpu lets few formats be both read and written.
    fn fit_images_to_wgpu(&mut self, how: &[How]) {
        let tree::Module {
            variables, types, ..
        } = self.tree;
        for &(id, _) in self.globals {
            let variable = &mut variables[id];
            let (Storage::Resource, Type::Image(image)) =
                (variable.storage, types.innermost(variable.ty))
            else {
                continue;
            };
            let mut image = types.images[image];
            if image.dim == Dim::DimSubpassData {
                (image.dim, image.is_storage) = (Dim::Dim2D, false);
                let texture = Type::Image(types.images.intern(image));
                variable.ty = types.with_innermost(variable.ty, texture);
            } else if image.is_storage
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
            global.keep &= !matches!(variable.storage, Storage::Dropped);
            if !matches!(variable.storage, Storage::Resource) {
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
