//! Reads the types in buffers, with their layout.

use super::comments::comment;
use super::{BitField, DataType, Field, Linked, Matrix, Scalar, Struct};
use crate::hash::{Map, fingerprint};
use crate::layout::{Layouts, Packing};
use crate::options::Language;
use crate::source::{Span, Symbol};
use crate::tree::exports::{EnumId, SpecialField};
use crate::tree::{self, Buffer, BufferKind, Module, ScalarClass, Shape, StructId, Type};

pub(super) struct StructReader<'a> {
    linked: &'a Linked,
    layouts: Layouts,
    indices: Map<(StructId, Packing), usize>,
    /// With what each stands for, until its fields are read.
    structs: Vec<Struct>,
    unread: Vec<Option<(StructId, Packing)>>,
}

impl<'a> StructReader<'a> {
    pub(super) fn new(linked: &'a Linked) -> Self {
        Self {
            linked,
            layouts: Layouts::default(),
            indices: Map::default(),
            structs: Vec::new(),
            unread: Vec::new(),
        }
    }

    /// The index of a buffer's block. It is read later, since references chain without limit.
    pub(super) fn block(&mut self, buffer: Buffer) -> usize {
        self.declare(buffer.block, Packing::new(buffer.rule))
    }

    /// A block of its own, for a buffer whose type has no name.
    pub(super) fn block_named(&mut self, buffer: Buffer, name: &str, span: Span) -> usize {
        let index = self.push(buffer.block, Packing::new(buffer.rule));
        name.clone_into(&mut self.structs[index].name);
        self.structs[index].span = span;
        index
    }

    /// Adds those that are only reached by an address.
    pub(super) fn finish(mut self) -> Vec<Struct> {
        let module = &self.linked.module;
        for it in &module.exports.transferred {
            self.declare(
                it.id,
                Packing {
                    rule: it.rule,
                    row_major: it.row_major,
                },
            );
        }
        for expr in module.exprs.as_slice() {
            if let Type::Buffer(id) = expr.ty
                && let BufferKind::Reference { .. } = module.types.buffers[id].kind
            {
                self.pointee(module.types.buffers[id]);
            }
        }
        let mut index = 0;
        while index < self.structs.len() {
            self.read_fields(index);
            index += 1;
        }
        self.structs
    }

    /// What a pointer leads to: GLSL's block, or HLSL's struct or array of structs.
    fn pointee(&mut self, pointer: Buffer) -> Option<usize> {
        let module = &self.linked.module;
        if module.language == Language::Glsl {
            return Some(self.block(pointer));
        }
        let target = module.types.structs[pointer.block].members.first()?;
        let Type::Struct(id) = module.types.innermost(target.ty) else {
            return None;
        };
        Some(self.declare(id, Packing::new(pointer.rule).of_member(target)))
    }

    fn declare(&mut self, id: StructId, packing: Packing) -> usize {
        if let Some(&index) = self.indices.get(&(id, packing)) {
            return index;
        }
        let index = self.push(id, packing);
        self.indices.insert((id, packing), index);
        index
    }

    fn push(&mut self, id: StructId, packing: Packing) -> usize {
        let Linked {
            module,
            names,
            sources,
            ..
        } = self.linked;
        let tree::Struct { name, span, .. } = module.types.structs[id];
        let layout = self.layouts.of(&module.types, Type::Struct(id), packing);
        self.unread.push(Some((id, packing)));
        self.structs.push(Struct {
            name: names.text(name).to_owned(),
            fields: Vec::new(),
            size: layout.size,
            align: layout.align,
            comment: comment(sources, span),
            is_from_header: !sources.include_chain(span).is_empty(),
            rule: packing.rule,
            shape: 0,
            span,
        });
        self.structs.len() - 1
    }

    fn read_fields(&mut self, index: usize) {
        let Some((id, packing)) = self.unread[index].take() else {
            return;
        };
        let linked = self.linked;
        let types = &linked.module.types;
        let places = self.layouts.fields(types, id, packing).to_vec();
        let members = types.structs[id].members.iter().zip(places);
        let mut fields: Vec<_> = members
            .map(|(member, place)| Field {
                name: linked.names.text(member.name).to_owned(),
                offset: place.offset,
                size: place.layout.size,
                ty: self.data_type(member.ty, place.packing),
                enumeration: None,
                bit_fields: Vec::new(),
                comment: comment(&linked.sources, member.span),
                span: member.span,
            })
            .collect();
        for special in linked
            .module
            .exports
            .fields
            .iter()
            .filter(|it| it.owner == id)
        {
            self.describe(special, &mut fields[special.member as usize]);
        }
        let shape = |field: &Field| (field.offset, field.ty.shape(&self.structs));
        self.structs[index].shape = fingerprint(&fields.iter().map(shape).collect::<Vec<_>>());
        self.structs[index].fields = fields;
    }

    fn describe(&self, special: &SpecialField, field: &mut Field) {
        let enumeration = special.enumeration.map(EnumId::index);
        match special.bits {
            None => field.enumeration = enumeration,
            Some(_) if special.name == Symbol::EMPTY => {}
            Some((first, width)) => field.bit_fields.push(BitField {
                name: self.linked.names.text(special.name).to_owned(),
                first: first.into(),
                width: width.into(),
                scalar: scalar(special.scalar),
                enumeration,
                comment: comment(&self.linked.sources, special.span),
            }),
        }
    }

    fn data_type(&mut self, ty: Type, packing: Packing) -> DataType {
        let module = &self.linked.module;
        let stride = self.layouts.of(&module.types, ty, packing).stride;
        match ty {
            Type::Numeric(scalar, shape) => numeric(module, scalar, shape, packing, stride),
            Type::Array(id) => {
                let array = module.types.arrays[id];
                DataType::Array {
                    element: Box::new(self.data_type(array.element, packing)),
                    length: array.length.default(),
                    stride,
                }
            }
            Type::Struct(id) => {
                let index = self.declare(id, packing);
                self.read_fields(index);
                DataType::Struct(index)
            }
            Type::Buffer(id) if let Some(pointee) = self.pointee(module.types.buffers[id]) => {
                DataType::Reference(pointee)
            }
            _ => DataType::Scalar(Scalar::Uint(64)),
        }
    }
}

pub(crate) fn scalar(scalar: tree::Scalar) -> Scalar {
    match scalar.class() {
        ScalarClass::Bool => Scalar::Bool,
        ScalarClass::Signed => Scalar::Int(scalar.bits()),
        ScalarClass::Unsigned => Scalar::Uint(scalar.bits()),
        // The host sees only the bits of the floats that are not IEEE's.
        ScalarClass::Float if scalar.is_storage_only() => Scalar::Uint(scalar.bits()),
        ScalarClass::Float => Scalar::Float(scalar.bits()),
    }
}

pub(super) fn numeric(
    module: &Module,
    component: tree::Scalar,
    shape: Shape,
    packing: Packing,
    stride: u32,
) -> DataType {
    let scalar = scalar(component);
    // HLSL's rows are SPIR-V's columns.
    let is_row_major = packing.row_major != (module.language == Language::Hlsl);
    match packing.vectors(shape) {
        (1, 1) => DataType::Scalar(scalar),
        (1, length) => DataType::Vector(scalar, length),
        (count, length) => DataType::Matrix(Matrix {
            scalar,
            columns: if is_row_major { length } else { count },
            rows: if is_row_major { count } else { length },
            is_row_major,
            stride,
        }),
    }
}
