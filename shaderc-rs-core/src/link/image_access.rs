//! Marks the storage images that a shader never reads as `writeonly`.
//!
//! HLSL has no way to say so, and wgpu lets few formats be both read and written.

use ::spirv::Decoration as Kind;

use crate::tree::{Module, Storage, Type, usage};

pub(super) fn narrow(module: &mut Module) {
    let read = usage::find(module).read;
    for id in module.variables.ids() {
        let variable = &mut module.variables[id];
        if variable.storage == Storage::Resource
            && let Type::Image(image) = module.types.innermost(variable.ty)
            && module.types.images[image].is_storage
            && !read.contains(&id)
            && !variable.decorations.has(Kind::NonWritable)
        {
            variable.decorations.set(Kind::NonReadable);
        }
    }
}
