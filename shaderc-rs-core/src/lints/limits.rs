//! What exceeds the limits that every Vulkan device has (the specification's "Required Limits").

use ::spirv::{Decoration, Dim, StorageClass};

use super::{Linter, messages};
use crate::layout::locations::location_count;
use crate::layout::{Layouts, Packing};
use crate::options::{Stage, Target};
use crate::source::Span;
use crate::tree::{LayoutRule, Module, Storage, Type, Variable};

/// A limit's name, what it counts, and its least value before and from Vulkan 1.4.
type Limit = (&'static str, &'static str, [u32; 2]);

const INVOCATIONS: Limit = (
    "maxComputeWorkGroupInvocations",
    "invocations in a workgroup",
    [128, 256],
);
const DEPTH: Limit = ("maxComputeWorkGroupSize", "invocations along Z", [64, 64]);
const SHARED: Limit = (
    "maxComputeSharedMemorySize",
    "bytes of shared memory",
    [16384, 16384],
);
const PUSHED: Limit = (
    "maxPushConstantsSize",
    "bytes of push constants",
    [128, 256],
);
const UNIFORM: Limit = (
    "maxUniformBufferRange",
    "bytes in a uniform buffer",
    [16384, 65536],
);
const SETS: Limit = ("maxBoundDescriptorSets", "descriptor sets", [4, 7]);
const ATTRIBUTES: Limit = ("maxVertexInputAttributes", "vertex attributes", [16, 16]);
const VERTEX_OUTPUTS: Limit = ("maxVertexOutputComponents", "output locations", [16, 16]);
const FRAGMENT_INPUTS: Limit = ("maxFragmentInputComponents", "input locations", [16, 16]);
const COLORS: Limit = ("maxFragmentOutputAttachments", "color outputs", [4, 4]);
const SAMPLERS: Limit = ("maxPerStageDescriptorSamplers", "samplers", [16, 16]);
const UNIFORM_BUFFERS: Limit = (
    "maxPerStageDescriptorUniformBuffers",
    "uniform buffers",
    [12, 15],
);
const STORAGE_BUFFERS: Limit = (
    "maxPerStageDescriptorStorageBuffers",
    "storage buffers",
    [4, 4],
);
const SAMPLED_IMAGES: Limit = (
    "maxPerStageDescriptorSampledImages",
    "sampled images",
    [16, 16],
);
const STORAGE_IMAGES: Limit = (
    "maxPerStageDescriptorStorageImages",
    "storage images",
    [4, 4],
);
const ATTACHMENTS: Limit = (
    "maxPerStageDescriptorInputAttachments",
    "input attachments",
    [4, 4],
);

/// How much the shader needs of each limit, and where it first needs too much.
struct Needs {
    column: usize,
    found: Vec<(Limit, u32, Option<Span>)>,
}

impl Needs {
    fn update(&mut self, limit: Limit, span: Span, change: impl Fn(u32) -> u32) {
        let known = self.found.iter().position(|it| it.0 == limit);
        let position = known.unwrap_or(self.found.len());
        self.found
            .extend(known.is_none().then_some((limit, 0, None)));
        let (_, need, excess) = &mut self.found[position];
        *need = change(*need);
        *excess = excess.or((*need > limit.2[self.column]).then_some(span));
    }

    fn add(&mut self, limit: Limit, more: u32, span: Span) {
        self.update(limit, span, |need| need.saturating_add(more));
    }

    fn reach(&mut self, limit: Limit, least: u32, span: Span) {
        self.update(limit, span, |need| need.max(least));
    }
}

pub(super) fn check(linter: &mut Linter<'_>) {
    if !linter.wants(messages::BEYOND_GUARANTEED_LIMIT) {
        return;
    }
    let module = linter.module;
    let column = usize::from(linter.options.target == Target::Vulkan1_4);
    let mut needs = Needs {
        column,
        found: Vec::new(),
    };
    let size = module
        .workgroup_size
        .and_then(|size| module.default_value(size));
    if let (Stage::Compute, Some(size), Some(entry)) = (module.stage, size, module.entry) {
        let sizes = module.numbers[size].iter().map(|it| it.as_uint() as u32);
        let span = module.functions[entry].span;
        needs.reach(
            INVOCATIONS,
            sizes.clone().fold(1, u32::saturating_mul),
            span,
        );
        needs.reach(DEPTH, sizes.clone().nth(2).unwrap_or(1), span);
    }
    let mut layouts = Layouts::default();
    for variable in module.variables.as_slice() {
        match variable.storage {
            Storage::Resource => resource(module, variable, &mut layouts, &mut needs),
            Storage::Global(StorageClass::Workgroup) if module.stage == Stage::Compute => {
                let layout =
                    layouts.of(&module.types, variable.ty, Packing::new(LayoutRule::Std430));
                needs.add(SHARED, layout.size, variable.span);
            }
            Storage::Global(class) => port(module, variable, class, &mut needs),
            _ => {}
        }
    }
    for ((name, what, least), need, excess) in needs.found {
        if let Some(span) = excess {
            linter.report(messages::beyond_limit(
                name,
                what,
                need,
                least[column],
                span,
            ));
        }
    }
}

fn resource(module: &Module, variable: &Variable, layouts: &mut Layouts, needs: &mut Needs) {
    let (types, span) = (&module.types, variable.span);
    // An array without a length is as long as the application makes it.
    let count = types
        .length(variable.ty)
        .map_or(1, |it| it.default().unwrap_or(0));
    if let Some(set) = variable.decorations.number(Decoration::DescriptorSet) {
        needs.reach(SETS, set.saturating_add(1), span);
    }
    match types.innermost(variable.ty) {
        Type::Buffer(id) => {
            let buffer = types.buffers[id];
            let size = layouts
                .of(types, Type::Struct(buffer.block), Packing::new(buffer.rule))
                .size;
            match buffer.class {
                StorageClass::PushConstant => needs.reach(PUSHED, size, span),
                StorageClass::StorageBuffer => needs.add(STORAGE_BUFFERS, count, span),
                StorageClass::Uniform => {
                    needs.reach(UNIFORM, size, span);
                    needs.add(UNIFORM_BUFFERS, count, span);
                }
                _ => {}
            }
        }
        Type::Sampler(_) => needs.add(SAMPLERS, count, span),
        Type::SampledImage(id) if types.images[id].dim != Dim::DimBuffer => {
            needs.add(SAMPLERS, count, span);
            needs.add(SAMPLED_IMAGES, count, span);
        }
        Type::Image(id) | Type::SampledImage(id) => match types.images[id] {
            image if image.dim == Dim::DimSubpassData => needs.add(ATTACHMENTS, count, span),
            image if image.is_storage => needs.add(STORAGE_IMAGES, count, span),
            _ => needs.add(SAMPLED_IMAGES, count, span),
        },
        _ => {}
    }
}

fn port(module: &Module, variable: &Variable, class: StorageClass, needs: &mut Needs) {
    let limit = match (module.stage, class) {
        (Stage::Vertex, StorageClass::Input) => ATTRIBUTES,
        (Stage::Vertex, StorageClass::Output) => VERTEX_OUTPUTS,
        (Stage::Fragment, StorageClass::Input) => FRAGMENT_INPUTS,
        (Stage::Fragment, StorageClass::Output) => COLORS,
        _ => return,
    };
    if let Some(location) = variable.decorations.number(Decoration::Location) {
        let count = location_count(&module.types, variable.ty);
        needs.reach(limit, location.saturating_add(count), variable.span);
    }
}
