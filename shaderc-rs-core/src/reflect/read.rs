//! Reads the interface from the linked stage.

use ::spirv::{Decoration as Kind, Dim, ImageFormat, StorageClass};

use super::Linked;
use super::comments::comment;
use super::structs::{StructReader, scalar};
use super::{
    Descriptor, DescriptorKind, Dimension, Heap, Image, Interface, SpecializationConstant,
    constants, features, ports,
};
use crate::sort;
use crate::tree::{
    self, Buffer, BufferKind, Decoration, Module, SamplerKind, Storage, Type, Variable, VariableId,
};
use crate::uses::How;

struct Reader<'a> {
    linked: &'a Linked,
    structs: StructReader<'a>,
    interface: Interface,
}

/// `words` are those of the unoptimised module.
pub(crate) fn read(linked: &Linked, words: &[u32]) -> Interface {
    let module = &linked.module;
    let mut reader = Reader {
        linked,
        structs: StructReader::new(linked),
        interface: Interface {
            stage: module.stage,
            entry: linked.entry().to_owned(),
            descriptors: Vec::new(),
            push_constants: None,
            shader_record: None,
            specialization_constants: Vec::new(),
            inputs: ports::read(linked, StorageClass::Input),
            outputs: ports::read(linked, StorageClass::Output),
            workgroup_size: workgroup_size(module),
            structs: Vec::new(),
            constants: constants::constants(linked),
            enums: constants::enums(linked),
            features: Vec::new(),
            device_extensions: Vec::new(),
            capabilities: Vec::new(),
            extensions: Vec::new(),
        },
    };
    for id in module.variables.ids() {
        match module.variables[id].storage {
            Storage::Resource if module.variables[id].is_heap() => {}
            Storage::Resource => reader.resource(id),
            Storage::Specialization => reader.specialization(&module.variables[id]),
            _ => {}
        }
    }
    let mut interface = reader.interface;
    interface.structs = reader.structs.finish();
    sort::by_key(&mut interface.descriptors, |descriptor| {
        (descriptor.set, descriptor.binding)
    });
    sort::by_key(&mut interface.specialization_constants, |constant| {
        constant.id
    });
    features::add(&mut interface, words, linked.target);
    interface
}

fn heap(module: &Module, id: VariableId) -> Option<Heap> {
    let is_view = |it: &Variable| it.decorations.as_slice().contains(&Decoration::Heap);
    let variable = &module.variables[id];
    match module.types.innermost(variable.ty) {
        Type::Sampler(_) if is_view(variable) => Some(Heap::Samplers),
        _ if is_view(variable) => Some(Heap::Resources),
        _ if variable.ty == module.types.innermost(variable.ty) => None,
        _ => (module.variables.as_slice().iter())
            .any(|owner| owner.counter == Some(id) && is_view(owner))
            .then_some(Heap::Counters),
    }
}

fn workgroup_size(module: &Module) -> Option<[u32; 3]> {
    let numbers = &module.numbers[module.default_value(module.workgroup_size?)?];
    Some((*numbers.first_chunk()?).map(|number| number.as_uint() as u32))
}

impl Reader<'_> {
    fn specialization(&mut self, variable: &Variable) {
        let module = &self.linked.module;
        if let Some(id) = variable.decorations.number(Kind::SpecId)
            && let Some(component) = variable.ty.component()
            && let Some(default) = variable.initializer.and_then(|at| module.default_value(at))
        {
            let constants = &mut self.interface.specialization_constants;
            constants.push(SpecializationConstant {
                name: self.linked.names.text(variable.name).to_owned(),
                id,
                scalar: scalar(component),
                default_bits: module.numbers[default][0].to_bits(component),
                comment: comment(&self.linked.sources, variable.span),
                span: variable.span,
            });
        }
    }

    fn resource(&mut self, id: VariableId) {
        let types = &self.linked.module.types;
        let variable = &self.linked.module.variables[id];
        let mut descriptor = self.descriptor(id);
        match types.innermost(variable.ty) {
            Type::Buffer(buffer) => return self.buffer(descriptor, types.buffers[buffer]),
            Type::Image(image) => describe_image(&mut descriptor, types.images[image], false),
            Type::SampledImage(image) => {
                let sampler = variable.decorations.find(|decoration| match decoration {
                    Decoration::SamplerBinding(binding) => Some(binding),
                    _ => None,
                });
                let image = types.images[image];
                descriptor.is_comparison |= image.is_shadow;
                if let Some(binding) = sampler {
                    self.interface.descriptors.push(Descriptor {
                        name: format!("{}_sampler", descriptor.name),
                        binding,
                        is_writable: false,
                        samples_integers: descriptor.is_filtered && !image.scalar.is_float(),
                        ..descriptor.clone()
                    });
                }
                describe_image(&mut descriptor, image, sampler.is_none());
            }
            Type::Sampler(kind) => {
                descriptor.is_comparison |=
                    kind == SamplerKind::Comparison && !descriptor.is_filtered;
                descriptor.is_writable = false;
            }
            Type::Opaque(id)
                if self.linked.module.types.opaques[id].op == ::spirv::Op::TypeTensorARM =>
            {
                descriptor.kind = DescriptorKind::Tensor;
            }
            Type::AccelerationStructure => {
                descriptor.kind = DescriptorKind::AccelerationStructure;
                descriptor.is_writable = false;
            }
            _ => return,
        }
        self.interface.descriptors.push(descriptor);
    }

    /// What all kinds have in common, as a sampler.
    fn descriptor(&self, id: VariableId) -> Descriptor {
        let module = &self.linked.module;
        let variable = &module.variables[id];
        let (decorations, how) = (&variable.decorations, self.linked.uses[id.index()]);
        let (mut ty, mut count) = (variable.ty, Some(1_u32));
        while let Type::Array(id) = ty {
            let array = module.types.arrays[id];
            let lengths = count.zip(array.length.default());
            count = lengths.map(|(outer, inner)| outer.saturating_mul(inner));
            ty = array.element;
        }
        Descriptor {
            name: self.linked.names.text(variable.name).to_owned(),
            set: decorations.number(Kind::DescriptorSet).unwrap_or(0),
            binding: decorations.number(Kind::Binding).unwrap_or(0),
            kind: DescriptorKind::Sampler,
            count,
            heap: heap(module, id),
            block: None,
            image: None,
            is_readable: !decorations.has(Kind::NonReadable),
            is_writable: !decorations.has(Kind::NonWritable),
            is_comparison: how.has(How::COMPARED),
            is_filtered: how.has(How::SAMPLED | How::COMPARED),
            is_used: how.has(How::MENTIONED),
            comment: comment(&self.linked.sources, variable.span),
            samples_integers: how.has(How::INTEGERS),
            span: variable.span,
        }
    }

    fn buffer(&mut self, mut descriptor: Descriptor, buffer: Buffer) {
        let declared = &self.linked.module.types.structs[buffer.block];
        if descriptor.name.is_empty() {
            descriptor.name = self.linked.names.text(declared.name).to_owned();
        }
        let block = match buffer.kind {
            BufferKind::Block => self.structs.block(buffer),
            _ => (self.structs).block_named(buffer, &descriptor.name, descriptor.span),
        };
        let only = |block_so_far: &mut Option<usize>| {
            // A file may declare one for each of its entry points.
            if descriptor.is_used || block_so_far.is_none() {
                *block_so_far = Some(block);
            }
        };
        descriptor.kind = match buffer.class {
            StorageClass::Uniform => DescriptorKind::UniformBuffer,
            StorageClass::StorageBuffer => DescriptorKind::StorageBuffer,
            StorageClass::PushConstant => return only(&mut self.interface.push_constants),
            StorageClass::ShaderRecordBufferKHR => return only(&mut self.interface.shader_record),
            _ => return,
        };
        let all_have = |kind| (declared.members.iter()).all(|member| member.decorations.has(kind));
        descriptor.block = Some(block);
        descriptor.is_readable &= !all_have(Kind::NonReadable);
        descriptor.is_writable &= buffer.is_writable && !all_have(Kind::NonWritable);
        self.interface.descriptors.push(descriptor);
    }
}

fn describe_image(descriptor: &mut Descriptor, image: tree::Image, has_sampler: bool) {
    descriptor.kind = match (image.dim, image.is_storage) {
        (Dim::DimSubpassData, _) => DescriptorKind::InputAttachment,
        (Dim::DimBuffer, true) => DescriptorKind::StorageTexelBuffer,
        (Dim::DimBuffer, false) => DescriptorKind::UniformTexelBuffer,
        (_, true) => DescriptorKind::StorageImage,
        (_, false) if has_sampler => DescriptorKind::CombinedImageSampler,
        (_, false) => DescriptorKind::SampledImage,
    };
    descriptor.is_writable &= image.is_storage && image.dim != Dim::DimSubpassData;
    descriptor.image = Some(Image {
        dimension: match image.dim {
            Dim::Dim1D | Dim::DimBuffer => Dimension::D1,
            Dim::Dim3D => Dimension::D3,
            Dim::DimCube => Dimension::Cube,
            _ => Dimension::D2,
        },
        is_arrayed: image.is_arrayed,
        is_multisampled: image.is_multisampled,
        scalar: scalar(image.scalar),
        format: (image.format != ImageFormat::Unknown).then(|| format!("{:?}", image.format)),
    });
}
