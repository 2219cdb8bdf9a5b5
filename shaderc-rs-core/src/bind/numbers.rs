//! Gives every descriptor its set and binding.
//!
//! What the source states comes first. The rest take the lowest free bindings of their set, in
//! order of declaration, as with DXC.

use ::spirv::{Decoration as Kind, StorageClass};

use super::{Binder, messages};
use crate::diagnostic::Diagnostics;
use crate::hash::{FewMap, Set};
use crate::options::{self, Language, Options, RegisterKind, ResourceKind, Target};
use crate::sort;
use crate::source::Names;
use crate::tree::{Decoration, Module, Register, Storage, Type, Variable, VariableId};
use crate::{link, uses};

/// wgpu allows one resource to a binding, so there each kind of register has a range of its own.
/// A combined image's sampler and a buffer's counter lie at a fixed distance from their owner.
const WGPU_SHIFTS: [(RegisterKind, u32); 3] = [
    (RegisterKind::T, 100),
    (RegisterKind::S, 200),
    (RegisterKind::U, 300),
];
const WGPU_SAMPLER_DISTANCE: u32 = 200;
const WGPU_COUNTER_DISTANCE: u32 = 100;

/// A longer array is a bindless one, whose elements nobody numbers.
const MOST_RESERVED: u32 = 4096;

#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub(super) set: u32,
    pub(super) binding: u32,
}

impl Slot {
    #[inline(always)]
    pub(super) fn key(self) -> u64 {
        (self.set as u64) << 32 | self.binding as u64
    }

    pub(super) fn of(variable: &Variable) -> Option<Self> {
        Some(Self {
            set: variable.decorations.number(Kind::DescriptorSet)?,
            binding: variable.decorations.number(Kind::Binding)?,
        })
    }
}

struct Numbering<'b, 'a> {
    binder: &'b mut Binder<'a>,
    taken: FewMap<()>,
    /// For each slot that a search has started from, where it ended.
    searched: FewMap<u32>,
}

pub(super) fn assign(binder: &mut Binder) {
    let mut numbering = Numbering {
        binder,
        taken: FewMap::default(),
        searched: FewMap::default(),
    };
    // Even in a stage that uses no heap, so that all stages number the rest alike.
    let mut stated_heaps = &numbering.stated_heaps()[..];
    while let [stated, rest @ ..] = stated_heaps {
        if let Some(slot) = *stated {
            numbering.take(slot);
        }
        stated_heaps = rest;
    }
    let (mut unbound, mut heaps, mut counted) = (Vec::new(), Vec::new(), Vec::new());
    let mut counters = FewMap::default();
    let mut rest = numbering.binder.globals;
    while let [(id, _), ref more @ ..] = *rest {
        rest = more;
        let Some(kind) = descriptor_kind(numbering.binder.tree, id) else {
            continue;
        };
        if let Some(counter) = numbering.binder.tree.variables[id].counter {
            counters.insert(counter.index() as u64, ());
            counted.push((counter, id));
        }
        if counters.has(id.index() as u64) {
            continue;
        }
        let slot = numbering.mapped_slot(id);
        match slot.or_else(|| numbering.stated_slot(id, kind)) {
            None if numbering.binder.has(id, Decoration::Heap) => heaps.push((id, kind)),
            Some(slot) => {
                numbering.bind(id, slot);
                if numbering.awaits_counter(id) {
                    unbound.push((id, kind));
                }
            }
            None => unbound.push((id, kind)),
        }
    }
    if !unbound.is_empty() {
        numbering.bind_unbound(unbound);
    }
    if !counted.is_empty() {
        numbering.bind_counters(counted);
    }
    if !heaps.is_empty() {
        numbering.bind_heaps(&heaps);
    }
}

/// GLSL states its bindings, used or not, unless it is asked to have them assigned.
pub(crate) fn require_stated(
    module: &Module,
    options: &Options,
    names: &Names,
    diagnostics: &mut Diagnostics,
) {
    if module.language != Language::Glsl || options.auto_bind {
        return;
    }
    for id in module.variables.ids() {
        let variable = &module.variables[id];
        if descriptor_kind(module, id).is_some() && !variable.decorations.has(Kind::Binding) {
            let name = names.text(module.display_name(id));
            diagnostics.report(messages::unbound(name, variable.span));
        }
    }
}

/// `None` for what is no descriptor.
fn descriptor_kind(module: &Module, id: VariableId) -> Option<ResourceKind> {
    let variable = &module.variables[id];
    if !matches!(variable.storage, Storage::Resource) || variable.is_heap() {
        return None;
    }
    Some(match module.types.innermost(variable.ty) {
        Type::Buffer(buffer) => match module.types.buffers[buffer].class {
            StorageClass::Uniform => ResourceKind::Buffer,
            StorageClass::StorageBuffer => ResourceKind::StorageBuffer,
            _ => return None,
        },
        Type::Image(image) if module.types.images[image].is_storage => ResourceKind::Image,
        Type::Sampler(_) => ResourceKind::Sampler,
        _ => ResourceKind::Texture,
    })
}

pub(super) fn register(module: &Module, id: VariableId) -> Option<Register> {
    let decorations = &module.variables[id].decorations;
    decorations.find(|decoration| match decoration {
        Decoration::Register(register) => Some(register),
        _ => None,
    })
}

impl Numbering<'_, '_> {
    fn is_wgpu(&self) -> bool {
        matches!(self.binder.options.target, Target::Wgpu)
    }

    fn take(&mut self, slot: Slot) {
        self.taken.insert(slot.key(), ());
    }

    fn set(&self, id: VariableId) -> u32 {
        let decorations = &self.binder.tree.variables[id].decorations;
        match decorations.number(Kind::DescriptorSet) {
            Some(set) => set,
            None if self.binder.tree.language == Language::Glsl => 0,
            None => register(self.binder.tree, id)
                .filter(|_| !decorations.has(Kind::Binding))
                .map(|register| register.space)
                .or(self.binder.options.default_set)
                .unwrap_or(0),
        }
    }

    /// Where DXC's `-fvk-bind-register` puts it. Once that is used, nothing is numbered by itself.
    fn mapped_slot(&mut self, id: VariableId) -> Option<Slot> {
        let all = &self.binder.options.dxc.as_ref()?.registers;
        let found = register(self.binder.tree, id).and_then(|register| {
            let mut all = all.iter();
            all.rfind(|it| (Some(it.register), it.space) == (register.slot, register.space))
        });
        let variable = &self.binder.tree.variables[id];
        let is_placed =
            variable.decorations.has(Kind::Binding) || self.binder.has(id, Decoration::Heap);
        if found.is_none() && !all.is_empty() && !is_placed {
            let name = self.binder.names.text(self.binder.tree.display_name(id));
            let problem = messages::unmapped_register(name, variable.span);
            self.binder.diagnostics.report(problem);
        }
        let options::Slot { set, binding } = found?.slot;
        Some(Slot { set, binding })
    }

    fn stated_slot(&self, id: VariableId, kind: ResourceKind) -> Option<Slot> {
        let set = self.set(id);
        let base = self.base(id, kind);
        if let Some(binding) = self.binder.tree.variables[id]
            .decorations
            .number(Kind::Binding)
        {
            let is_split = self.is_wgpu()
                && kind == ResourceKind::Sampler
                && self.binder.has(id, Decoration::Combined);
            let shift = if is_split { WGPU_SAMPLER_DISTANCE } else { 0 };
            let binding = binding.saturating_add(base).saturating_add(shift);
            return Some(Slot { set, binding });
        }
        let (mut letter, index) = register(self.binder.tree, id)?.slot?;
        let stage = self.binder.tree.stage;
        let place = self
            .binder
            .options
            .glslc
            .register_places
            .iter()
            .rfind(|place| {
                (place.kind, place.index) == (letter, index)
                    && place.stage.is_none_or(|only| only == stage)
            });
        if let Some(place) = place {
            let (set, binding) = (place.set, place.binding);
            return Some(Slot { set, binding });
        }
        if self.binder.has(id, Decoration::Combined) && !self.is_wgpu() {
            letter = RegisterKind::T;
        }
        let binding = index
            .saturating_add(base)
            .saturating_add(self.shift(letter, set));
        Some(Slot { set, binding })
    }

    fn shift(&self, letter: RegisterKind, space: u32) -> u32 {
        let stated = self.binder.options.register_shift(letter, space);
        match stated {
            Some(stated) => stated,
            _ if self.is_wgpu() => WGPU_SHIFTS
                .iter()
                .find(|row| row.0 == letter)
                .map_or(0, |row| row.1),
            _ => 0,
        }
    }

    /// glslc's binding base. It sorts HLSL's resources by whether they can be written.
    fn base(&self, id: VariableId, kind: ResourceKind) -> u32 {
        let module = &*self.binder.tree;
        if self.binder.options.glslc.binding_bases.is_empty() {
            return 0;
        }
        let kind = match (
            module.language,
            kind,
            module.types.innermost(module.variables[id].ty),
        ) {
            (Language::Hlsl, ResourceKind::StorageBuffer, Type::Buffer(buffer))
                if !module.types.buffers[buffer].is_writable =>
            {
                ResourceKind::Texture
            }
            (Language::Hlsl, ResourceKind::StorageBuffer | ResourceKind::Image, _) => {
                ResourceKind::UnorderedAccessView
            }
            _ => kind,
        };
        let base = self
            .binder
            .options
            .glslc
            .binding_bases
            .iter()
            .rfind(|base| base.kind == kind && base.stage.is_none_or(|only| only == module.stage));
        base.map_or(0, |base| base.base)
    }

    /// Where the search for a free binding starts.
    fn lowest(&self, id: VariableId, kind: ResourceKind, set: u32) -> u32 {
        let (module, options) = (&*self.binder.tree, self.binder.options);
        let letter = module.types.register_kind(module.variables[id].ty);
        let shift = letter
            .filter(|_| options.auto_shift && module.language == Language::Hlsl)
            .and_then(|letter| options.register_shift(letter, set));
        self.base(id, kind).saturating_add(shift.unwrap_or(0))
    }

    /// How many bindings a descriptor keeps for itself.
    fn width(&self, id: VariableId) -> u32 {
        let module = &*self.binder.tree;
        match module.has_split_uniforms || self.binder.options.target == Target::OpenGl {
            true => module
                .types
                .summary(module.variables[id].ty)
                .components
                .clamp(1, MOST_RESERVED),
            false => 1,
        }
    }

    fn bind(&mut self, id: VariableId, slot: Slot) {
        let decorations = &mut self.binder.tree.variables[id].decorations;
        decorations.set_number(Kind::DescriptorSet, slot.set);
        decorations.set_number(Kind::Binding, slot.binding);
        self.take(slot);
        for offset in 1..self.width(id) {
            let binding = slot.binding.saturating_add(offset);
            self.take(Slot { binding, ..slot });
        }

        let variable = &self.binder.tree.variables[id];
        let beyond = |distance| Slot {
            binding: slot.binding.saturating_add(distance),
            ..slot
        };
        if let Some(counter) = variable.counter {
            let stated = variable.decorations.find(|decoration| match decoration {
                Decoration::CounterBinding(binding) => Some(binding),
                _ => None,
            });
            match stated {
                Some(binding) => self.bind(counter, Slot { binding, ..slot }),
                None if self.is_wgpu() => self.bind(counter, beyond(WGPU_COUNTER_DISTANCE)),
                None => {}
            }
        } else if self.is_wgpu()
            && let Type::SampledImage(_) = self.binder.tree.types.innermost(variable.ty)
        {
            let sampler = beyond(WGPU_SAMPLER_DISTANCE);
            let decorations = &mut self.binder.tree.variables[id].decorations;
            decorations.add(Decoration::SamplerBinding(sampler.binding));
            self.take(sampler);
        }
    }

    /// Whether the buffer's counter takes the next free binding at the buffer's own turn.
    fn awaits_counter(&self, id: VariableId) -> bool {
        let module = &*self.binder.tree;
        module.types.has_own_counter(module.variables[id].ty)
    }

    fn bind_unbound(&mut self, mut unbound: Vec<(VariableId, ResourceKind)>) {
        let binder = &*self.binder;
        if binder.options.is_stand_in && binder.tree.language == Language::Glsl {
            // glslc numbers only what is live. The rest come last, so that no two meet.
            let live = uses::live_globals(binder.ir);
            let globals = binder
                .globals
                .iter()
                .filter(|(_, global)| live.contains(global));
            let live: Set<_> = globals.map(|&(variable, _)| variable).collect();
            sort::by_key(&mut unbound, |(id, _)| !live.contains(id));
        }
        let mut rest = unbound.as_slice();
        while let [(first, _), ..] = *rest {
            // The pieces of a split uniform all stand at its name.
            let tree = &*self.binder.tree;
            let is_piece =
                |(id, _): &&(VariableId, _)| tree.variables[*id].span == tree.variables[first].span;
            let (run, later) = rest.split_at(match tree.has_split_uniforms {
                true => rest.iter().take_while(is_piece).count(),
                false => 1,
            });
            self.bind_automatically(run);
            rest = later;
        }
    }

    /// Gives consecutive bindings to one descriptor, or to the pieces of one uniform.
    fn bind_automatically(&mut self, run: &[(VariableId, ResourceKind)]) {
        let (first, kind) = run[0];
        if !self.binder.tree.variables[first]
            .decorations
            .has(Kind::Binding)
        {
            let width = run.iter().map(|&(id, _)| self.width(id)).sum();
            let mut slot =
                self.first_free(self.set(first), self.lowest(first, kind, self.set(first)));
            while let Some(binding) = (slot.binding..slot.binding.saturating_add(width))
                .rfind(|&binding| self.taken.has(Slot { binding, ..slot }.key()))
            {
                slot = self.first_free(slot.set, binding);
            }
            for &(id, _) in run {
                self.bind(id, slot);
                slot.binding = slot.binding.saturating_add(self.width(id));
            }
        }
        for &(id, _) in run {
            if self.awaits_counter(id) {
                self.bind_counter(id);
            }
        }
    }

    /// DXC numbers the counter of a buffer when it first meets the buffer being counted on or
    /// passed around, even if that counter then goes unused.
    fn bind_counters(&mut self, mut counted: Vec<(VariableId, VariableId)>) {
        let globals = self.binder.globals;
        for global in self.binder.handled {
            let Ok(at) = globals.binary_search_by_key(&global.index(), |it| it.1.index()) else {
                continue;
            };
            let (tree, id) = (&*self.binder.tree, globals[at].0);
            match tree.variables[id].counter {
                _ if self.binder.has(id, Decoration::Heap) => {}
                Some(_) => self.bind_counter(id),
                None if link::can_count(tree, id) && !self.is_wgpu() => {
                    let unused = self.free_for_counter(id);
                    self.take(unused);
                }
                None => {}
            }
        }
        sort::by_key(&mut counted, |(counter, _)| counter.index());
        for (_, owner) in counted {
            if !self.binder.has(owner, Decoration::Heap) {
                self.bind_counter(owner);
            }
        }
    }

    fn bind_counter(&mut self, owner: VariableId) {
        let variables = &self.binder.tree.variables;
        if let Some(counter) = variables[owner].counter
            && !variables[counter].decorations.has(Kind::Binding)
        {
            let slot = self.free_for_counter(owner);
            self.bind(counter, slot);
        }
    }

    fn free_for_counter(&mut self, owner: VariableId) -> Slot {
        let set = self.set(owner);
        self.first_free(set, self.lowest(owner, ResourceKind::StorageBuffer, set))
    }

    /// The heaps come last: that of resources, that of samplers, and the resources' counters.
    fn bind_heaps(&mut self, views: &[(VariableId, ResourceKind)]) {
        let mut heaps = [Vec::new(), Vec::new(), Vec::new()];
        for &(id, kind) in views {
            heaps[usize::from(kind == ResourceKind::Sampler)].push(id);
            heaps[2].extend(self.binder.tree.variables[id].counter);
        }
        for (heap, stated) in heaps.into_iter().zip(self.stated_heaps()) {
            if !heap.is_empty() {
                let slot = stated.unwrap_or_else(|| self.first_free(0, 0));
                heap.into_iter().for_each(|id| self.bind(id, slot));
            }
        }
    }

    fn stated_heaps(&self) -> [Option<Slot>; 3] {
        let options = self.binder.options;
        let slot = |stated: Option<options::Slot>| {
            let options::Slot { set, binding } = stated?;
            Some(Slot { set, binding })
        };
        [
            slot(options.resource_heap_binding),
            slot(options.sampler_heap_binding),
            slot(options.counter_heap_binding),
        ]
    }

    fn first_free(&mut self, set: u32, base: u32) -> Slot {
        let start = Slot { set, binding: base }.key();
        let binding = self.searched.get(start).unwrap_or(base);
        let mut slot = Slot { set, binding };
        while self.taken.has(slot.key()) {
            slot.binding = slot.binding.wrapping_add(1);
        }
        self.searched.insert(start, slot.binding);
        slot
    }
}
