//! Reads a stage's inputs and outputs.

use ::spirv::{Decoration as Kind, StorageClass};

use super::comments::comment;
use super::structs::numeric;
use super::{DataType, Interpolation, Linked, Port, Scalar};
use crate::layout::{Packing, locations::location_count};
use crate::link::{needs_no_location, per_vertex_type};
use crate::sort;
use crate::source::Span;
use crate::tree::{Decoration, Decorations, LayoutRule, Module, Storage, Type};
use crate::uses::How;

const INTERPOLATIONS: [(Kind, Interpolation); 4] = [
    (Kind::Flat, Interpolation::Flat),
    (Kind::NoPerspective, Interpolation::NoPerspective),
    (Kind::Centroid, Interpolation::Centroid),
    (Kind::Sample, Interpolation::Sample),
];

struct PortReader<'a> {
    linked: &'a Linked,
    /// Those of the variable that is being taken apart.
    outer: &'a Decorations,
    is_used: bool,
    next_location: u32,
    ports: &'a mut Vec<Port>,
}

pub(super) fn read(linked: &Linked, class: StorageClass) -> Vec<Port> {
    let module = &linked.module;
    let mut ports = Vec::new();
    for id in module.variables.ids() {
        let variable = &module.variables[id];
        if variable.storage == Storage::Global(class) && !needs_no_location(module, id) {
            let mut reader = PortReader {
                linked,
                outer: &variable.decorations,
                is_used: linked.uses[id.index()].has(How::MENTIONED),
                next_location: variable.decorations.number(Kind::Location).unwrap_or(0),
                ports: &mut ports,
            };
            let name = linked.names.text(variable.name).to_owned();
            let ty = per_vertex_type(module, id);
            reader.add(name, ty, &variable.decorations, variable.span);
        }
    }
    sort::by_key(&mut ports, |port| {
        (port.location, port.component, port.index)
    });
    ports
}

impl PortReader<'_> {
    fn add(&mut self, name: String, ty: Type, decorations: &Decorations, span: Span) {
        let Linked { module, names, .. } = self.linked;
        match (ty, module.types.innermost(ty)) {
            (Type::Struct(id), _) => {
                for member in &module.types.structs[id].members {
                    let stated = member.decorations.number(Kind::Location);
                    self.next_location = stated.unwrap_or(self.next_location);
                    let dot = if name.is_empty() { "" } else { "." };
                    let name = format!("{name}{dot}{}", names.text(member.name));
                    self.add(name, member.ty, &member.decorations, member.span);
                }
            }
            (Type::Array(id), Type::Struct(_)) => {
                let array = module.types.arrays[id];
                for index in 0..array.length.default().unwrap_or(1) {
                    self.add(format!("{name}[{index}]"), array.element, decorations, span);
                }
            }
            _ => self.add_leaf(name, ty, decorations, span),
        }
    }

    fn add_leaf(&mut self, name: String, ty: Type, decorations: &Decorations, span: Span) {
        let semantic = decorations.find(|decoration| match decoration {
            Decoration::Semantic(name, _) => Some(name),
            _ => None,
        });
        let has = |kind| decorations.has(kind) || self.outer.has(kind);
        let stated = INTERPOLATIONS.iter().filter(|row| has(row.0));
        let module = &self.linked.module;
        let (location, locations) = (self.next_location, location_count(&module.types, ty));
        self.next_location += locations;
        self.ports.push(Port {
            name,
            location,
            component: decorations.number(Kind::Component).unwrap_or(0),
            index: self.outer.number(Kind::Index).unwrap_or(0),
            ty: data_type(module, ty),
            locations,
            is_patch: has(Kind::Patch),
            interpolation: stated.map(|row| row.1).collect(),
            semantic: semantic.map(|name| self.linked.names.text(name).to_owned()),
            comment: comment(&self.linked.sources, span),
            is_used: self.is_used,
            span,
        });
    }
}

pub(super) fn data_type(module: &Module, ty: Type) -> DataType {
    match ty {
        Type::Numeric(scalar, shape) => {
            numeric(module, scalar, shape, Packing::new(LayoutRule::Scalar), 0)
        }
        Type::Array(id) => {
            let array = module.types.arrays[id];
            DataType::Array {
                element: Box::new(data_type(module, array.element)),
                length: array.length.default(),
                stride: 0,
            }
        }
        _ => DataType::Scalar(Scalar::Uint(64)),
    }
}
