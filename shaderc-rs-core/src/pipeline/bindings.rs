//! Merges the descriptors and push constants of several stages into one layout.

use super::blocks::disagreement;
use super::{Mark, Reflected, between, messages};
use crate::diagnostic::Message;
use crate::options::Language;
use crate::reflect::{Descriptor, DescriptorKind, Heap};
use crate::sort;

/// `VK_DESCRIPTOR_TYPE_MUTABLE_EXT`.
pub(crate) const MUTABLE: u32 = 1_000_351_000;

pub(crate) struct PipelineLayout<'a> {
    /// In order of set and binding.
    pub(crate) bindings: Vec<Binding<'a>>,
    pub(crate) push_constants: Option<PushRange>,
}

pub(crate) struct Binding<'a> {
    /// Every declaration, and where it is.
    pub(crate) views: Vec<View<'a>>,
    /// A `VkDescriptorType`.
    pub(crate) descriptor_type: u32,
    /// The stages that use it or, if none does, those that declare it.
    pub(crate) stages: u32,
}

/// One range that covers every stage's push constants.
#[derive(Clone, Copy)]
pub(crate) struct PushRange {
    pub(crate) stages: u32,
    pub(crate) offset: u32,
    pub(crate) end: u32,
}

impl<'a> PipelineLayout<'a> {
    pub(crate) fn merge(stages: &[&'a Reflected]) -> Result<Self, Vec<Message>> {
        let place = |it: &Descriptor| (it.set, it.binding);
        let mut views = Vec::new();
        for &stage in stages {
            for aliases in (stage.interface.descriptors).chunk_by(|a, b| place(a) == place(b)) {
                // In a file with several entry points, a binding may mean one thing to each.
                let counts = |it: &&Descriptor| it.is_used || aliases.len() == 1;
                views.extend(aliases.iter().filter(counts).map(|it| (stage, it)));
            }
        }
        sort::by_key(&mut views, |view| place(view.1));
        let (mut bindings, mut problems) = (Vec::new(), Vec::new());
        for views in views.chunk_by(|a, b| place(a.1) == place(b.1)) {
            match Binding::merge(views.to_vec()) {
                Ok(binding) => bindings.push(binding),
                Err(problem) => problems.push(problem),
            }
        }
        let blocks = stages.iter();
        let blocks = blocks.filter_map(|&stage| Some((stage, stage.interface.push_constants?)));
        let blocks: Vec<_> = blocks.collect();
        problems.extend(first_disagreement("the push constants", &blocks));
        if !problems.is_empty() {
            return Err(problems);
        }
        let ranges = blocks.into_iter().map(PushRange::of);
        Ok(Self {
            bindings,
            push_constants: ranges.reduce(PushRange::cover),
        })
    }
}

impl PushRange {
    /// Up to the end of the Rust struct, so that all its bytes can be pushed.
    fn of((stage, block): (&Reflected, usize)) -> Self {
        let block = &stage.interface.structs[block];
        let offsets = block.fields.iter().map(|field| field.offset);
        let end = block.size.checked_next_multiple_of(4);
        Self {
            stages: stage.interface.stage.vulkan_bit(),
            offset: offsets.min().unwrap_or(0) / 4 * 4,
            end: end.unwrap_or(u32::MAX),
        }
    }

    pub(crate) fn size(self) -> u32 {
        self.end - self.offset
    }

    fn cover(self, other: Self) -> Self {
        Self {
            stages: self.stages | other.stages,
            offset: self.offset.min(other.offset),
            end: self.end.max(other.end),
        }
    }
}

/// Compares blocks of different stages. Within a stage, they are views that the author chose.
fn first_disagreement(what: &str, blocks: &[(&Reflected, usize)]) -> Option<Message> {
    let mut distinct: Vec<(&Reflected, usize)> = Vec::new();
    for &block in blocks {
        let shape = |(stage, index): (&Reflected, usize)| {
            (stage.interface.stage, stage.interface.structs[index].shape)
        };
        if distinct.iter().any(|&known| shape(known) == shape(block)) {
            continue;
        }
        let others = distinct
            .iter()
            .filter(|other| shape(**other).0 != shape(block).0);
        let problems: Vec<_> = others.map(|&it| disagreement(what, block, it)).collect();
        let has_views = blocks
            .iter()
            .filter(|it| std::ptr::eq(it.0, block.0))
            .count()
            > 1;
        if let Some(problem) = problems.into_iter().flatten().next().filter(|_| !has_views) {
            return Some(problem);
        }
        distinct.extend((!has_views).then_some(block));
    }
    None
}

pub(crate) type View<'a> = (&'a Reflected, &'a Descriptor);

impl<'a> Binding<'a> {
    /// The first declaration, an image before its sampler.
    pub(crate) fn descriptor(&self) -> &'a Descriptor {
        self.views[0].1
    }

    pub(crate) fn is_used(&self) -> bool {
        self.views.iter().any(|view| view.1.is_used)
    }

    fn merge(mut views: Vec<View<'a>>) -> Result<Self, Message> {
        sort::by_key(&mut views, |view| view.1.kind == DescriptorKind::Sampler);
        let first = views[0];
        let place = format!("binding {} of set {}", first.1.binding, first.1.set);
        let is_combined = views.iter().any(|&view| combines(view, &views));
        let is_unbounded = views.iter().all(|view| view.1.count.is_none());
        let kind = |view: View| match view.1.kind {
            DescriptorKind::Sampler | DescriptorKind::SampledImage if is_combined => {
                DescriptorKind::CombinedImageSampler
            }
            kind => kind,
        };
        // One sampler may go with a whole array of images.
        let count = |view: View| match (view.1.kind, view.1.count) {
            (DescriptorKind::Sampler, Some(1)) if is_combined => first.1.count,
            (_, count) => count,
        };
        let differs = |&&view: &&View| kind(view) != kind(first);
        if let Some(&view) = views
            .iter()
            .find(|view| view.1.heap != first.1.heap && !is_unbounded)
        {
            return Err(two_meanings(&place, view, first));
        }
        let is_mutable = first.1.heap == Some(Heap::Resources)
            || is_unbounded
                && views
                    .iter()
                    .filter(differs)
                    .any(|view| is_beside(*view, first));
        if !is_mutable {
            let with_image = views.iter().find(|view| view.1.image.is_some());
            let conflict = views.iter().find_map(|&view| match with_image {
                _ if kind(view) != kind(first) || count(view) != count(first) => {
                    Some((view, first))
                }
                Some(&other) if !is_unbounded && images_differ(view, other) => Some((view, other)),
                _ => None,
            });
            if let Some((view, other)) = conflict {
                return Err(two_meanings(&place, view, other));
            }
            let blocks = views
                .iter()
                .filter_map(|view| Some((view.0, view.1.block?)));
            first_disagreement(&place, &blocks.collect::<Vec<_>>()).map_or(Ok(()), Err)?;
        }

        let is_used = views.iter().any(|view| view.1.is_used);
        let counted = views.iter().filter(|view| view.1.is_used == is_used);
        Ok(Self {
            stages: counted.fold(0, |bits, view| bits | view.0.interface.stage.vulkan_bit()),
            descriptor_type: if is_mutable {
                MUTABLE
            } else {
                kind(first) as u32
            },
            views,
        })
    }
}

fn is_beside(view: View, other: View) -> bool {
    std::ptr::eq(view.0, other.0)
}

/// Whether a stage takes an image and its sampler from the binding, as `t0` and `s0` do.
fn combines(view: View, views: &[View]) -> bool {
    let is_sampler =
        |&other: &View| other.1.kind == DescriptorKind::Sampler && is_beside(view, other);
    match view.1.kind {
        DescriptorKind::CombinedImageSampler => true,
        DescriptorKind::SampledImage => views.iter().any(is_sampler),
        _ => false,
    }
}

fn images_differ(view: View, other: View) -> bool {
    let (Some(ours), Some(theirs)) = (&view.1.image, &other.1.image) else {
        return false;
    };
    let formats = ours.format.as_ref().zip(theirs.format.as_ref());
    (ours.dimension, ours.is_arrayed) != (theirs.dimension, theirs.is_arrayed)
        || (ours.is_multisampled, ours.scalar) != (theirs.is_multisampled, theirs.scalar)
        || formats.is_some_and(|(ours, theirs)| ours != theirs)
}

fn two_meanings(place: &str, view: View, other: View) -> Message {
    let is_hlsl = view.0.shader.linked.module.language == Language::Hlsl;
    let problem = messages::binding_conflict(place, is_hlsl && view.1.kind != other.1.kind);
    between(problem, mark(view), mark(other))
}

fn mark<'a>((stage, descriptor): View<'a>) -> Mark<'a> {
    stage.mark(descriptor.span, descriptor)
}
