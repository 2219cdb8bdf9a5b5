//! Runs compute shaders.

use std::collections::BTreeMap;

use shader_tests::device::{Dispatch, Slot};

use crate::Gpu;
use crate::resources::Object;

impl Gpu {
    /// Runs `words`, and leaves what it wrote in the buffers of `dispatch`.
    pub fn run(&self, words: &[u32], dispatch: &mut Dispatch) -> Result<(), String> {
        let module = crate::read(words)?.module;
        let pipeline = self.pipeline(words, &module, dispatch);
        let mut objects = BTreeMap::new();
        for resource in &dispatch.resources {
            objects.insert(resource.slot, self.object(resource)?);
        }
        let mut sets: BTreeMap<u32, Vec<_>> = BTreeMap::new();
        for place in module
            .global_variables
            .iter()
            .filter_map(|(_, global)| global.binding)
        {
            let slot = Slot {
                set: place.group,
                binding: place.binding,
            };
            let resource = objects
                .get(&slot)
                .ok_or_else(|| format!("nothing is at {slot:?}"))?
                .binding();
            sets.entry(slot.set)
                .or_default()
                .push(wgpu::BindGroupEntry {
                    binding: slot.binding,
                    resource,
                });
        }

        let mut commands = self.device.create_command_encoder(&Default::default());
        let mut pass = commands.begin_compute_pass(&Default::default());
        pass.set_pipeline(&pipeline);
        for (&set, entries) in &sets {
            let layout = &pipeline.get_bind_group_layout(set);
            let group = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout,
                entries,
            });
            pass.set_bind_group(set, &group, &[]);
        }
        if !dispatch.push_constants.is_empty() {
            pass.set_immediates(0, &dispatch.push_constants);
        }
        let [x, y, z] = dispatch.groups;
        pass.dispatch_workgroups(x, y, z);
        drop(pass);
        self.queue.submit([commands.finish()]);

        for resource in &mut dispatch.resources {
            if let Object::Buffer(buffer) = &objects[&resource.slot] {
                let size = resource.bytes.len();
                resource.bytes = self.fetch(size, |commands, copy| {
                    commands.copy_buffer_to_buffer(buffer, 0, copy, 0, size as u64)
                })?;
            }
        }
        Ok(())
    }

    fn pipeline(
        &self,
        words: &[u32],
        module: &naga::Module,
        dispatch: &Dispatch,
    ) -> wgpu::ComputePipeline {
        let values: Vec<_> = dispatch
            .constants
            .iter()
            .filter_map(|(id, bytes)| Some((id.to_string(), number(module, *id, bytes)?)))
            .collect();
        let constants: Vec<_> = values
            .iter()
            .map(|(id, value)| (id.as_str(), *value))
            .collect();
        self.device
            .create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: None,
                layout: None,
                module: &self.module(words),
                entry_point: None,
                compilation_options: wgpu::PipelineCompilationOptions {
                    constants: &constants,
                    ..Default::default()
                },
                cache: None,
            })
    }
}

/// wgpu takes the value of every specialization constant as an `f64`.
fn number(module: &naga::Module, id: u32, bytes: &[u8]) -> Option<f64> {
    let (_, constant) = module
        .overrides
        .iter()
        .find(|(_, constant)| constant.id.map(u32::from) == Some(id))?;
    let bytes = bytes.try_into().ok()?;
    Some(match module.types[constant.ty].inner.scalar_kind()? {
        naga::ScalarKind::Float => f32::from_le_bytes(bytes).into(),
        naga::ScalarKind::Sint => i32::from_le_bytes(bytes).into(),
        _ => u32::from_le_bytes(bytes).into(),
    })
}
