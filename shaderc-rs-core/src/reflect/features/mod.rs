//! Works out which features and extensions a module needs of a device.
//!
//! The facts are from the appendix "Vulkan Environment for SPIR-V" of Vulkan's specification: its
//! tables are in [`registry`], and its rules in [`rules`] and [`layout`]. They are applied to the
//! module's words, so they hold for inline SPIR-V too, and cost nothing until they are asked for.

mod layout;
mod module;
mod registry;
mod rules;

use ::spirv::{Capability, Op};

use super::{Descriptor, DescriptorKind, Interface};
use crate::options::Target;
use crate::sort;
pub(crate) use module::Module;
use registry::{PROVIDERS, Provider};

/// What has been found to be needed so far.
struct Demands {
    /// The version of Vulkan that the application uses.
    version: Target,
    features: Vec<&'static str>,
    extensions: Vec<&'static str>,
}

pub(super) fn add(interface: &mut Interface, words: &[u32], target: Target) {
    let module = Module::read(words);
    let mut demands = Demands::new(target, module.minor_version);
    let mut capabilities = Vec::new();
    for inst in &module.instructions {
        match inst.op {
            Op::Capability => {
                let capability = Capability::from_u32(inst.operands[0]);
                capabilities.extend(capability);
                let name = capability.map_or(inst.operands[0].to_string(), |it| format!("{it:?}"));
                interface.capabilities.push(name);
            }
            Op::Extension => {
                let name = module::text(inst.operands);
                demands.spirv_extension(&name);
                interface.extensions.push(name);
            }
            _ => break,
        }
    }
    if target == Target::OpenGl {
        return;
    }
    rules::apply(&module, interface.stage, &mut demands);
    layout::apply(&module, &mut demands);
    // A capability may be allowed by any of several features, of which a rule has named the right one.
    for capability in capabilities {
        demands.any_feature(|_, allowed| allowed.contains(&capability));
    }
    // Its descriptor needs an extension even where the module leaves it out.
    let is_scene = |it: &Descriptor| it.kind == DescriptorKind::AccelerationStructure;
    if interface.descriptors.iter().any(is_scene)
        && !demands.extensions.contains(&"VK_NV_ray_tracing")
    {
        demands.extension("VK_KHR_acceleration_structure");
    }
    sort::by(&mut demands.features, &Ord::cmp);
    sort::by(&mut demands.extensions, &Ord::cmp);
    interface.features = demands.features;
    interface.device_extensions = demands.extensions;
}

/// The extension that has `feature` on a device with `enabled`, and the version that has it anyway.
#[cfg(feature = "embed")]
pub(crate) fn origin_of_feature(
    feature: &str,
    enabled: &[&str],
) -> (Option<&'static str>, Option<Target>) {
    let has = |row: &&Provider| {
        row.behind == Some(feature) || row.features.iter().any(|it| it.0 == feature)
    };
    let is_enabled = |row: &&Provider| row.extension.is_some_and(|name| enabled.contains(&name));
    let row = PROVIDERS
        .iter()
        .filter(has)
        .min_by_key(|row| !is_enabled(row));
    row.map_or((None, None), |row| (row.extension, row.core_in))
}

impl Demands {
    /// A later SPIR-V than the target's implies a Vulkan that takes it.
    fn new(target: Target, minor_version: u32) -> Self {
        let least = match minor_version {
            0 => Target::Vulkan1_0,
            1..=4 => Target::Vulkan1_1,
            5 => Target::Vulkan1_2,
            _ => Target::Vulkan1_3,
        };
        let mut demands = Self {
            version: target.max(least),
            features: Vec::new(),
            extensions: Vec::new(),
        };
        if minor_version == 4 {
            demands.extension("VK_KHR_spirv_1_4");
        }
        demands
    }

    fn has(&self, provider: &Provider) -> bool {
        provider.core_in.is_some_and(|since| since <= self.version)
            || (provider.extension).is_some_and(|name| self.extensions.contains(&name))
    }

    fn enable(&mut self, provider: &Provider) {
        if !self.has(provider) {
            self.extensions.extend(provider.extension);
            for name in provider.after {
                self.extension(name);
            }
        }
    }

    fn extension(&mut self, name: &str) {
        let provider = PROVIDERS.iter().find(|row| row.extension == Some(name));
        self.enable(provider.expect("it has a row"));
    }

    fn spirv_extension(&mut self, name: &str) {
        if let Some(provider) = PROVIDERS.iter().find(|row| row.spirv.contains(&name)) {
            self.enable(provider);
            if let Some(feature) = provider.behind {
                self.features.push(feature);
            }
        }
    }

    fn feature(&mut self, name: &str) {
        if !self.features.contains(&name) {
            let is_known = self.any_feature(|feature, _| feature == name);
            assert!(is_known, "`{name}` has no row");
        }
    }

    /// Demands one of the features that would do: if it can, one that is demanded already, or else
    /// one whose extension is. Returns whether there is any.
    fn any_feature(&mut self, would_do: impl Fn(&str, &[Capability]) -> bool) -> bool {
        let mut choices = Vec::new();
        for provider in PROVIDERS {
            for &(feature, allowed) in provider.features {
                if would_do(feature, allowed) {
                    choices.push((provider, feature));
                }
            }
        }
        let cost = |(provider, feature): &(&Provider, &str)| {
            (!self.features.contains(feature), !self.has(provider))
        };
        let Some((provider, feature)) = choices.into_iter().min_by_key(cost) else {
            return false;
        };
        self.enable(provider);
        if !self.features.contains(&feature) {
            self.features.push(feature);
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_extension_that_one_depends_on_has_a_row() {
        let mut demands = Demands::new(Target::Vulkan1_0, 0);
        PROVIDERS.iter().for_each(|row| demands.enable(row));
        let named = PROVIDERS.iter().filter(|row| row.extension.is_some());
        assert_eq!(demands.extensions.len(), named.count());
    }
}
