//! Works out which capabilities, extensions and version of SPIR-V a module needs, from what is
//! written. A needless capability fails on a device that lacks it, so none is added in passing.

mod extensions;
mod instructions;
mod interface;
mod types;

use ::spirv::{Capability, ExecutionModel};

use crate::ir::Module;
use crate::options::{DxcOptions, SpirvVersion, Stage};
use crate::source::{Names, Span};

pub(super) struct Needs<'a> {
    module: &'a Module,
    version: SpirvVersion,
    /// Where the source asks for what is being written.
    pub(super) span: Span,
    pub(super) model: ExecutionModel,
    pub(super) capabilities: Vec<u32>,
    extensions: Vec<&'a str>,
    /// What the version is too early for, with the one that would do.
    pub(super) too_early: Vec<(&'static str, SpirvVersion, Span)>,
    has_addresses: bool,
    /// Whether there is an acceleration structure, which several capabilities allow.
    has_scene: bool,
    narrow: types::Narrow,
}

impl<'a> Needs<'a> {
    pub(super) fn new(module: &'a Module, version: SpirvVersion) -> Self {
        use {Capability as C, ExecutionModel as Model};
        let mut needs = Self {
            module,
            version,
            span: module.entry.span,
            model: Model::Vertex,
            capabilities: Vec::with_capacity(8),
            extensions: Vec::new(),
            too_early: Vec::new(),
            has_addresses: false,
            has_scene: false,
            narrow: types::Narrow::default(),
        };
        let rays = needs.either(C::RayTracingKHR, C::RayTracingNV);
        let meshes = needs.either(C::MeshShadingEXT, C::MeshShadingNV);
        let (model, capability) = match module.entry.stage {
            Stage::Vertex => (Model::Vertex, C::Shader),
            Stage::TessControl => (Model::TessellationControl, C::Tessellation),
            Stage::TessEvaluation => (Model::TessellationEvaluation, C::Tessellation),
            Stage::Geometry => (Model::Geometry, C::Geometry),
            Stage::Fragment => (Model::Fragment, C::Shader),
            Stage::Compute => (Model::GLCompute, C::Shader),
            Stage::Task if meshes == C::MeshShadingNV => (Model::TaskNV, meshes),
            Stage::Mesh if meshes == C::MeshShadingNV => (Model::MeshNV, meshes),
            Stage::Task => (Model::TaskEXT, meshes),
            Stage::Mesh => (Model::MeshEXT, meshes),
            Stage::RayGeneration => (Model::RayGenerationKHR, rays),
            Stage::AnyHit => (Model::AnyHitKHR, rays),
            Stage::ClosestHit => (Model::ClosestHitKHR, rays),
            Stage::Miss => (Model::MissKHR, rays),
            Stage::Intersection => (Model::IntersectionKHR, rays),
            Stage::Callable => (Model::CallableKHR, rays),
        };
        needs.model = model;
        needs.add(capability);
        if module.vulkan_memory_model {
            needs.add(C::VulkanMemoryModel);
        }
        for &number in &module.capabilities {
            match Capability::from_u32(number) {
                Some(capability) => needs.add(capability),
                None => needs.capabilities.push(number),
            }
        }
        needs
    }

    /// The vendor's form of a feature if the source asks for that, else the standard one.
    fn either(&self, standard: Capability, vendor: Capability) -> Capability {
        if contains(&self.module.capabilities, vendor) {
            vendor
        } else {
            standard
        }
    }

    pub(super) fn has(&self, capability: Capability) -> bool {
        contains(&self.capabilities, capability)
    }

    #[inline(always)]
    pub(super) fn has_addresses(&self) -> bool {
        self.has_addresses
    }

    pub(super) fn add(&mut self, capability: Capability) {
        if self.has(capability) {
            return;
        }
        self.capabilities.push(capability as u32);
        self.has_addresses |= capability == Capability::PhysicalStorageBufferAddresses;
        if let Some(extension) = extensions::declaring(capability) {
            self.extension(extension);
        }
        if let Some((feature, version)) = extensions::earliest(capability) {
            self.at_least(version, feature);
        }
    }

    fn add_all(&mut self, capabilities: &[Capability]) {
        for &capability in capabilities {
            self.add(capability);
        }
    }

    fn extension(&mut self, name: &'a str) {
        let is_core = extensions::core_since(name).is_some_and(|version| version <= self.version);
        if !is_core && !self.extensions.contains(&name) {
            self.extensions.push(name);
        }
    }

    fn at_least(&mut self, version: SpirvVersion, feature: &'static str) {
        if self.version < version && self.too_early.iter().all(|known| known.0 != feature) {
            self.too_early.push((feature, version, self.span));
        }
    }

    pub(super) fn instruction_set(&mut self, name: &'a str) {
        if name.starts_with("NonSemantic.") {
            self.extension("SPV_KHR_non_semantic_info");
        } else if name.starts_with("SPV_") {
            self.extension(name);
        }
    }

    /// Adds what follows from all that was written, taken together.
    pub(super) fn finish(&mut self) {
        self.finish_types();
    }

    /// Takes a vendor's form of an extension where only that is permitted. Returns those that are
    /// not permitted at all, unless the source asks for them by name.
    pub(super) fn restrict(&mut self, dxc: &DxcOptions, names: &Names) -> Vec<&'a str> {
        let named = &self.module.extensions;
        let is_permitted =
            |name: &str| dxc.permits(name) || named.iter().any(|&it| names.text(it) == name);
        let mut refused = Vec::new();
        for name in self
            .extensions
            .iter_mut()
            .filter(|name| !is_permitted(name))
        {
            match extensions::vendor_form(name).filter(|vendor| is_permitted(vendor)) {
                Some(vendor) => *name = vendor,
                None => refused.push(*name),
            }
        }
        refused
    }

    pub(super) fn has_extensions(&self) -> bool {
        !(self.extensions.is_empty() && self.module.extensions.is_empty())
    }

    /// Those that were derived, and those that the source asks for.
    pub(super) fn extensions(&self, names: &'a Names) -> Vec<&'a str> {
        let mut all: Vec<_> = self
            .module
            .extensions
            .iter()
            .map(|&name| names.text(name))
            .collect();
        for &name in &self.extensions {
            if !extensions::vendor_form(name).is_some_and(|vendor| all.contains(&vendor)) {
                all.push(name);
            }
        }
        all.sort_unstable();
        all.dedup();
        all
    }
}

fn contains(mut numbers: &[u32], capability: Capability) -> bool {
    while let [number, rest @ ..] = numbers {
        if *number == capability as u32 {
            return true;
        }
        numbers = rest;
    }
    false
}
