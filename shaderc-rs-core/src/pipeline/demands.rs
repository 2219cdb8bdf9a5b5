//! What stages need of a device together.

use super::{MUTABLE, PipelineLayout, Reflected};
use crate::options::Target;
use crate::reflect::{DataType, Heap, Port};
use crate::sort;

pub(crate) struct Demands {
    pub(crate) target: Target,
    pub(crate) features: Vec<&'static str>,
    pub(crate) extensions: Vec<&'static str>,
}

impl Demands {
    /// `stages` are in the order in which they run, the variants of each side by side.
    pub(crate) fn of(stages: &[&Reflected], layout: Option<&PipelineLayout>) -> Self {
        let (mut features, mut extensions) = (Vec::new(), Vec::new());
        for stage in stages {
            features.extend(&stage.interface.features);
            extensions.extend(&stage.interface.device_extensions);
        }
        let descriptors = || stages.iter().flat_map(|it| &it.interface.descriptors);
        let mut bindings = layout.iter().flat_map(|it| &it.bindings);
        if descriptors().any(|it| it.heap == Some(Heap::Resources))
            || bindings.any(|it| it.descriptor_type == MUTABLE)
        {
            features.push("mutableDescriptorType");
            extensions.push("VK_EXT_mutable_descriptor_type");
        }
        let groups = Vec::from_iter(stages.chunk_by(|a, b| a.interface.stage == b.interface.stage));
        for [producers, consumers] in groups.array_windows() {
            let mut inputs = consumers.iter().flat_map(|it| &it.interface.inputs);
            let outputs = producers.iter().flat_map(|it| &it.interface.outputs);
            // VUID-RuntimeSpirv-maintenance4-06817. For earlier targets it is an error.
            if producers[0].shader.linked.target >= Target::Vulkan1_3
                && inputs.any(|input| outputs.clone().any(|output| narrows(output, input)))
            {
                features.push("maintenance4");
            }
        }
        Self {
            target: stages[0].shader.linked.target,
            features: sort::distinct(features),
            extensions: sort::distinct(extensions),
        }
    }
}

/// Whether `input` takes only the first components of `output`.
fn narrows(output: &Port, input: &Port) -> bool {
    (output.location, output.component) == (input.location, input.component)
        && matches!(output.ty, DataType::Vector(..))
        && output.ty != input.ty
}
