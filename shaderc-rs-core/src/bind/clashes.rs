//! Finds the resources that Direct3D keeps apart by the letters of their registers, and that meet
//! at one of Vulkan's bindings.

use ::spirv::{Decoration as Kind, Dim};

use super::numbers::{self, Slot};
use super::{Binder, messages};
use crate::hash::{FewMap, Map};
use crate::options::{Language, RegisterKind};
use crate::tree::{Module, Storage, Type, VariableId};
use crate::uses::How;

/// `b`, `t`, `s` and `u`.
const LETTERS: usize = 4;

/// A used resource with its register.
#[derive(Clone, Copy)]
struct Tenant {
    id: VariableId,
    letter: RegisterKind,
    index: u32,
}

/// The IR still has only the bindings that the source states, and those win over a register.
pub(super) fn report(binder: &mut Binder, how: &[How]) {
    if binder.tree.language != Language::Hlsl {
        return;
    }
    // One for each letter, so that many aliases take no more time than a few.
    let mut slots: FewMap<[Option<Tenant>; LETTERS]> = FewMap::default();
    // For each set, the binding that the next message offers.
    let mut suggested = Map::default();
    for &(id, global) in binder.globals {
        let variable = &binder.tree.variables[id];
        let declared = binder.ir.globals[global].decorations;
        if !matches!(variable.storage, Storage::Resource)
            || !how[id.index()].has(How::MENTIONED)
            || binder
                .ir
                .decorations
                .find(declared, Kind::Binding)
                .is_some()
        {
            continue;
        }
        let register = numbers::register(binder.tree, id).and_then(|register| register.slot);
        let (Some((letter, index)), Some(slot)) = (register, Slot::of(variable)) else {
            continue;
        };
        let tenant = Tenant { id, letter, index };
        let Some(mut others) = slots.get(slot.key()) else {
            let mut alone = [None; LETTERS];
            alone[0] = Some(tenant);
            slots.insert(slot.key(), alone);
            continue;
        };
        let rival = (others.iter().flatten())
            .find(|other| other.letter != letter && !may_combine(binder.tree, other.id, id));
        if let Some(&rival) = rival {
            let [first, second] = [rival, tenant].map(|it| messages::Registered {
                name: binder.names.text(binder.tree.display_name(it.id)),
                letter: it.letter,
                index: it.index,
                span: binder.tree.variables[it.id].span,
            });
            let free = suggested
                .entry(slot.set)
                .or_insert_with(|| free_binding(binder.tree, slot.set));
            let problem = messages::register_clash(slot, first, second, *free);
            *free = free.saturating_add(1);
            binder.diagnostics.report(problem);
        }
        let is_its_place =
            |other: &&mut Option<Tenant>| other.is_none_or(|other| other.letter == letter);
        if let Some(place) = others.iter_mut().find(is_its_place) {
            place.get_or_insert(tenant);
        }
        slots.insert(slot.key(), others);
    }
}

/// Whether one combined image sampler can serve both.
fn may_combine(module: &Module, first: VariableId, second: VariableId) -> bool {
    match [first, second].map(|id| module.types.innermost(module.variables[id].ty)) {
        [Type::Image(image), Type::Sampler(_)] | [Type::Sampler(_), Type::Image(image)] => {
            let image = module.types.images[image];
            !image.is_storage && image.dim != Dim::DimBuffer
        }
        _ => false,
    }
}

/// One past the last of the set.
fn free_binding(module: &Module, set: u32) -> u32 {
    let slots = module.variables.as_slice().iter().filter_map(Slot::of);
    let last = slots
        .filter(|slot| slot.set == set)
        .map(|slot| slot.binding);
    last.max().map_or(0, |last| last.saturating_add(1))
}
