//! WGSL, MSL, HLSL and GLSL ES from modules for the wgpu target, through naga.
//!
//! The stages of a pipeline are translated together, since they must agree on places and versions.

mod glsl;
mod hlsl;
pub(crate) mod messages;
mod msl;
mod wgsl;

use std::error::Error;

use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{AddressSpace, GlobalVariable, Handle, Module, TypeInner};

use crate::diagnostic::Message;
use crate::options::{OutputLanguage, Slot, Target};
use crate::pipeline::Reflected;

/// A stage in another language.
pub(crate) struct Translation {
    pub(crate) source: String,
    pub(crate) entry: String,
    pub(crate) places: Vec<Place>,
}

/// Where the application binds something for a translated stage.
pub(crate) struct Place {
    pub(crate) resource: Resource,
    pub(crate) index: u32,
    /// As the source spells it, such as `t3`, `buffer(3)` or the name of a uniform block.
    pub(crate) name: String,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Resource {
    Descriptor(Slot),
    /// GLSL has no separate samplers.
    Combined {
        texture: Slot,
        sampler: Slot,
    },
    PushConstants,
    /// Metal cannot ask a buffer for its size, so a further one lists the sizes of these.
    Sizes(Vec<Slot>),
}

/// `stages` are in the order in which they run, and so is the result.
pub(crate) fn translate(
    stages: &[&Reflected],
    language: OutputLanguage,
) -> Result<Vec<Translation>, Message> {
    let stages = stages.iter().map(|stage| Stage::read(stage, language));
    let stages = stages.collect::<Result<Vec<_>, _>>()?;
    match language {
        OutputLanguage::Wgsl => stages.iter().map(wgsl::write).collect(),
        OutputLanguage::Msl => stages.iter().map(|it| msl::write(it, &stages)).collect(),
        OutputLanguage::Hlsl => stages.iter().map(|it| hlsl::write(it, &stages)).collect(),
        OutputLanguage::GlslEs => glsl::write(&stages),
    }
}

/// A stage as naga has read it.
struct Stage<'a> {
    origin: &'a Reflected,
    language: OutputLanguage,
    module: Module,
    info: ModuleInfo,
}

impl<'a> Stage<'a> {
    fn read(origin: &'a Reflected, language: OutputLanguage) -> Result<Self, Message> {
        if origin.shader.linked.target != Target::Wgpu {
            return Err(messages::wrong_target(language));
        }
        let refused = |error: &dyn Error| messages::untranslatable(origin, language, error);
        let options = naga::front::spv::Options {
            adjust_coordinate_space: false,
            ..Default::default()
        };
        let words = origin.shader.words().iter().copied();
        let parsed = naga::front::spv::Frontend::new(words, &options).parse();
        let mut module = parsed.map_err(|error| refused(&error))?;
        // Only WGSL has constants that are set when a pipeline is made.
        let is_specialized = language != OutputLanguage::Wgsl && !module.overrides.is_empty();
        let mut validator = Validator::new(ValidationFlags::all(), Capabilities::all());
        let mut info = (validator.validate(&module)).map_err(|error| refused(error.as_inner()))?;
        if is_specialized {
            let defaults = Default::default();
            let fixed =
                naga::back::pipeline_constants::process_overrides(&module, &info, None, &defaults);
            let fixed = fixed.map_err(|error| refused(&error))?;
            (module, info) = (fixed.0.into_owned(), fixed.1.into_owned());
        }
        let stage = Self {
            origin,
            language,
            module,
            info,
        };
        // No language that we write has them in a form that needs no further set-up.
        let array = stage.descriptors().find(|it| it.kind == Kind::Array);
        match array {
            Some(array) => Err(messages::array(origin, language, array.slot)),
            None => Ok(stage),
        }
    }

    fn refused(&self, error: impl Error) -> Message {
        messages::untranslatable(self.origin, self.language, &error)
    }

    /// In the order of their declarations.
    fn descriptors(&self) -> impl Iterator<Item = Descriptor> {
        let globals = self.module.global_variables.iter();
        globals.filter_map(|(handle, _)| self.descriptor(handle))
    }

    fn descriptor(&self, handle: Handle<GlobalVariable>) -> Option<Descriptor> {
        let variable = &self.module.global_variables[handle];
        let naga::ResourceBinding { group, binding } = variable.binding?;
        let kind = match (variable.space, &self.module.types[variable.ty].inner) {
            (AddressSpace::Uniform, _) => Kind::UniformBuffer,
            (AddressSpace::Storage { access }, _) => Kind::StorageBuffer {
                is_written: access.contains(naga::StorageAccess::STORE),
            },
            (_, TypeInner::Sampler { .. }) => Kind::Sampler,
            (_, TypeInner::Image { class, .. }) => match class {
                naga::ImageClass::Storage { .. } => Kind::StorageTexture,
                _ => Kind::Texture,
            },
            _ => Kind::Array,
        };
        let slot = Slot {
            set: group,
            binding,
        };
        Some(Descriptor { handle, slot, kind })
    }

    /// Whether the module has a capability whose name starts so.
    fn needs(&self, capability: &str) -> bool {
        let mut all = self.origin.interface.capabilities.iter();
        all.any(|name| name.starts_with(capability))
    }

    fn has_push_constants(&self) -> bool {
        let mut globals = self.module.global_variables.iter();
        globals.any(|(_, variable)| variable.space == AddressSpace::Immediate)
    }
}

#[derive(Clone, Copy)]
struct Descriptor {
    handle: Handle<GlobalVariable>,
    slot: Slot,
    kind: Kind,
}

impl Descriptor {
    fn key(self) -> naga::ResourceBinding {
        naga::ResourceBinding {
            group: self.slot.set,
            binding: self.slot.binding,
        }
    }

    fn at(self, index: u32, name: String) -> Place {
        Place {
            resource: Resource::Descriptor(self.slot),
            index,
            name,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    UniformBuffer,
    StorageBuffer { is_written: bool },
    Texture,
    StorageTexture,
    Sampler,
    Array,
}

/// The descriptors of a pipeline that share one range of indices, in order of set and binding.
fn numbering(pipeline: &[Stage], is_in_range: impl Fn(Kind) -> bool) -> Vec<Slot> {
    let all = pipeline.iter().flat_map(Stage::descriptors);
    let mut slots = Vec::from_iter(all.filter(|it| is_in_range(it.kind)).map(|it| it.slot));
    slots.sort_by_key(|slot| (slot.set, slot.binding));
    slots.dedup();
    slots
}

/// The position of a descriptor among those of the pipeline in the same `range`.
fn index<R: PartialEq>(pipeline: &[Stage], descriptor: Descriptor, range: fn(Kind) -> R) -> u32 {
    let slots = numbering(pipeline, |kind| range(kind) == range(descriptor.kind));
    slots
        .iter()
        .take_while(|&&it| it != descriptor.slot)
        .count() as u32
}
