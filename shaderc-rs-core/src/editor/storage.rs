//! Where a declaration lies, as the application sees it.

use ::spirv::Decoration::{Binding, DescriptorSet, Location, SpecId};

use super::Analysis;
use crate::hash::{Map, Set};
use crate::layout::{Layouts, Packing};
use crate::model::Declaration;
use crate::source::{Span, Symbol};
use crate::tree::{Decoration, Module, StructId, Type, Variable};

fn block_of(module: &Module, variable: &Variable) -> Option<StructId> {
    match module.types.innermost(variable.ty) {
        Type::Buffer(id) => Some(module.types.buffers[id].block),
        _ => None,
    }
}

/// What the source states, until binding has decided.
fn slot_of(variable: &Variable) -> Option<(u32, u32)> {
    let decorations = &variable.decorations;
    let stated = decorations.number(Binding);
    let stated = stated.map(|binding| (decorations.number(DescriptorSet).unwrap_or(0), binding));
    stated.or(decorations.find(|decoration| match decoration {
        Decoration::Register(register) => Some((register.space, register.slot?.1)),
        _ => None,
    }))
}

impl Analysis {
    /// A block without an instance name goes by the name of its type.
    fn name_of(&self, module: &Module, variable: &Variable) -> &str {
        self.names.text(match block_of(module, variable) {
            Some(block) if variable.name == Symbol::EMPTY => module.types.structs[block].name,
            _ => variable.name,
        })
    }

    pub(super) fn find_slots(&self) -> Map<String, (u32, u32)> {
        let mut slots = Map::default();
        if let Some(module) = &self.module {
            for variable in module.variables.as_slice() {
                slots.extend(
                    slot_of(variable).map(|slot| (self.name_of(module, variable).to_owned(), slot)),
                );
            }
        }
        slots
    }

    /// One line for each fact.
    pub(super) fn storage_of(&self, declaration: &Declaration) -> Vec<String> {
        let (Some(module), span) = (&self.module, declaration.span) else {
            return Vec::new();
        };
        let mut facts = Vec::new();
        for variable in module.variables.as_slice() {
            let (name, block) = (self.name_of(module, variable), block_of(module, variable));
            let known = self.slots.get(name).copied();
            let slot = slot_of(variable).map(|stated| known.unwrap_or(stated));
            let slot = slot.or(known.filter(|_| module.types.summary(variable.ty).has_opaque));
            let slot = slot.map(|(set, binding)| format!("set {set}, binding {binding}"));
            if variable.span == span
                || block.is_some_and(|it| module.types.structs[it].span == span)
            {
                let number = |kind, what| {
                    variable
                        .decorations
                        .number(kind)
                        .map(|it| format!("{what} {it}"))
                };
                facts.extend(
                    slot.clone()
                        .or(number(Location, "location"))
                        .or(number(SpecId, "constant id")),
                );
            }
            if let Type::Buffer(id) = module.types.innermost(variable.ty) {
                let buffer = module.types.buffers[id];
                let at = slot.map_or(String::new(), |slot| format!(" ({slot})"));
                let found = laid_out(module, buffer.block, Packing::new(buffer.rule), span);
                facts.extend(found.iter().map(|fact| format!("{fact} in `{name}`{at}")));
            }
        }
        let mut seen = Set::default();
        facts.retain(|fact| seen.insert(fact.clone()));
        facts
    }
}

/// The offset and size of the member, or the size of the struct, that is declared at `span`, for
/// each way in which `block` holds it. An offset is from the start of the member's own struct.
fn laid_out(module: &Module, block: StructId, packing: Packing, span: Span) -> Vec<String> {
    let (types, mut layouts) = (&module.types, Layouts::default());
    let (mut pending, mut seen, mut facts) = (vec![(block, packing)], Set::default(), Vec::new());
    while let Some((id, packing)) = pending.pop() {
        if !seen.insert((id, packing)) {
            continue;
        }
        let size = layouts.of(types, Type::Struct(id), packing).size;
        if types.structs[id].span == span && size > 0 {
            facts.push(format!("size {size}"));
        }
        for (member, field) in types.structs[id]
            .members
            .iter()
            .zip(layouts.fields(types, id, packing))
        {
            let (offset, layout) = (field.offset, field.layout);
            match member.ty {
                _ if member.span != span || member.name == Symbol::EMPTY => {}
                Type::Array(_) if layout.size == 0 => {
                    facts.push(format!("offset {offset}, stride {}", layout.stride))
                }
                Type::Array(_) => facts.push(format!(
                    "offset {offset}, size {}, stride {}",
                    layout.size, layout.stride
                )),
                _ => facts.push(format!("offset {offset}, size {}", layout.size)),
            }
            match types.innermost(member.ty) {
                Type::Struct(inner) => pending.push((inner, field.packing)),
                Type::Buffer(inner) => pending.push((
                    types.buffers[inner].block,
                    Packing::new(types.buffers[inner].rule),
                )),
                _ => {}
            }
        }
    }
    facts
}
