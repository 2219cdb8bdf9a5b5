//! The lines of a case that describe a run on the device.

use ash::vk::{DescriptorType as Kind, Format, ImageViewType as View};

use super::values::{Values, number, slot};
use crate::device::{Device, Dispatch, Resource, Slot};

const KINDS: &[(&str, Kind)] = &[
    ("buffer", Kind::STORAGE_BUFFER),
    ("uniform", Kind::UNIFORM_BUFFER),
    ("image", Kind::STORAGE_IMAGE),
    ("texture", Kind::SAMPLED_IMAGE),
    ("sampler", Kind::SAMPLER),
    ("combined", Kind::COMBINED_IMAGE_SAMPLER),
    ("image-buffer", Kind::STORAGE_TEXEL_BUFFER),
    ("texture-buffer", Kind::UNIFORM_TEXEL_BUFFER),
];

/// With the size of a texel.
const FORMATS: &[(&str, (Format, usize))] = &[
    ("r32f", (Format::R32_SFLOAT, 4)),
    ("r32i", (Format::R32_SINT, 4)),
    ("r32ui", (Format::R32_UINT, 4)),
    ("rg32f", (Format::R32G32_SFLOAT, 8)),
    ("rg32i", (Format::R32G32_SINT, 8)),
    ("rg32ui", (Format::R32G32_UINT, 8)),
    ("rgba32f", (Format::R32G32B32A32_SFLOAT, 16)),
    ("rgba32i", (Format::R32G32B32A32_SINT, 16)),
    ("rgba32ui", (Format::R32G32B32A32_UINT, 16)),
    ("rgba16f", (Format::R16G16B16A16_SFLOAT, 8)),
    ("rgba8", (Format::R8G8B8A8_UNORM, 4)),
    ("depth", (Format::D32_SFLOAT, 4)),
];

#[derive(Default)]
pub(super) struct Run {
    pub(super) dispatch: Dispatch,
    expected: Vec<(Slot, Values)>,
    tolerance: Option<f64>,
}

impl Run {
    /// Takes `//@ key which: text`.
    pub(super) fn read(&mut self, key: &str, which: &str, text: &str) -> Result<(), String> {
        let words = text.split_whitespace();
        match key {
            "dispatch" => {
                for (count, word) in self.dispatch.groups.iter_mut().zip(words) {
                    *count = number(word)?;
                }
            }
            "push" => self.dispatch.push_constants = Values::parse(words)?.bytes,
            "spec" => {
                let constant = (number(which)?, Values::parse(words)?.bytes);
                self.dispatch.constants.push(constant);
            }
            "expect" => self.expected.push((slot(which)?, Values::parse(words)?)),
            "tolerance" => self.tolerance = Some(number(text)?),
            _ => {
                let kind = find(key, KINDS).ok_or_else(|| format!("`{key}` means nothing"))?;
                let resource = resource(kind, slot(which)?, text)?;
                self.dispatch.resources.push(resource);
            }
        }
        Ok(())
    }

    pub(super) fn check(&self, words: &[u32]) -> Result<(), String> {
        self.check_with(&|dispatch| Device::shared().run(words, dispatch))
    }

    pub(super) fn check_with(&self, run: super::Runner) -> Result<(), String> {
        if self.expected.is_empty() {
            return match self.dispatch.resources.as_slice() {
                [] => Ok(()),
                _ => Err("the case has resources, but no `expect`".to_owned()),
            };
        }
        let mut dispatch = self.dispatch.clone();
        let mut checks = Vec::new();
        for (slot, values) in &self.expected {
            let resources = &mut dispatch.resources;
            let is_unchecked = |index: &usize| !checks.iter().any(|(other, _)| other == index);
            let found = (0..resources.len())
                .filter(is_unchecked)
                .find(|&i| resources[i].slot == *slot);
            let index = found.unwrap_or_else(|| {
                resources.push(Resource::new(Kind::STORAGE_BUFFER, *slot, Vec::new()));
                resources.len() - 1
            });
            let bytes = &mut resources[index].bytes;
            bytes.resize(bytes.len().max(values.bytes.len()), 0);
            checks.push((index, values));
        }
        run(&mut dispatch)?;
        for (index, values) in checks {
            let Resource { slot, bytes, .. } = &dispatch.resources[index];
            let compared = values.compare(bytes, self.tolerance.unwrap_or(1e-5));
            compared.map_err(|found| format!("{}.{} holds{found}", slot.set, slot.binding))?;
        }
        Ok(())
    }
}

fn find<T: Copy>(name: &str, table: &[(&str, T)]) -> Option<T> {
    table.iter().find(|row| row.0 == name).map(|row| row.1)
}

fn resource(kind: Kind, slot: Slot, text: &str) -> Result<Resource, String> {
    let mut resource = Resource::new(kind, slot, Vec::new());
    let mut words = text.split_whitespace().peekable();
    let mut texel_size = 0;
    while let Some(&word) = words.peek() {
        if let Some((format, size)) = find(word, FORMATS) {
            (resource.format, texel_size) = (format, size);
        } else if !describe(&mut resource, word)? {
            break;
        }
        words.next();
    }
    let values = Values::parse(words)?;
    (resource.bytes, resource.addresses) = (values.bytes, values.addresses);
    if let Kind::STORAGE_IMAGE | Kind::SAMPLED_IMAGE | Kind::COMBINED_IMAGE_SAMPLER = kind {
        let size = texel_size * resource.shape.texels();
        if size == 0 || ![0, size].contains(&resource.bytes.len()) {
            return Err(format!(
                "the image needs a format, and {size} bytes or none"
            ));
        }
        resource.bytes.resize(size, 0);
    }
    Ok(resource)
}

/// Takes a word that describes an image or sampler. `false` if it is none.
fn describe(resource: &mut Resource, word: &str) -> Result<bool, String> {
    let shape = &mut resource.shape;
    match word.split_once('=').unwrap_or((word, "")) {
        ("nearest", _) => resource.sampling.is_linear = false,
        ("linear", _) => resource.sampling.is_linear = true,
        ("less", _) => resource.sampling.compares = true,
        ("levels", count) => shape.levels = number(count)?,
        ("cube", _) => (shape.view, shape.layers) = (View::CUBE, 6),
        ("size", sides) => {
            let views = [View::TYPE_1D, View::TYPE_2D, View::TYPE_3D];
            for ((side, view), text) in shape.size.iter_mut().zip(views).zip(sides.split('x')) {
                (*side, shape.view) = (number(text)?, view);
            }
        }
        ("layers", count) => {
            shape.layers *= number::<u32>(count)?;
            shape.view = match shape.view {
                View::TYPE_1D => View::TYPE_1D_ARRAY,
                View::CUBE => View::CUBE_ARRAY,
                _ => View::TYPE_2D_ARRAY,
            };
        }
        _ => return Ok(false),
    }
    Ok(true)
}
