//! Lays out a Rust struct for each block and struct of a shader.

use super::bit_fields::Accessor;
use super::definitions::Origin;
use super::members::{Member, definition};
use super::messages;
use super::text::{markdown, type_name};
use super::types::{RustType, SIMD_ALIGN, Types};
use crate::diagnostic::Diagnostic;
use crate::reflect::{BitField, DataType, Field, Scalar, Struct};
use crate::sort;
use crate::tree::LayoutRule;

struct StructWriter<'a> {
    types: &'a mut Types,
    structs: &'a [Struct],
    surroundings: &'a Surroundings<'a>,
    sizes: Vec<u32>,
    /// Whether each lies only at multiples of [`SIMD_ALIGN`], and fills a whole number of them.
    is_aligned: Vec<bool>,
    written: Vec<Option<RustType>>,
}

/// What the structs of a stage depend on.
#[derive(Default)]
pub(super) struct Surroundings<'a> {
    pub(super) stage: &'static str,
    /// The block of push constants.
    pub(super) pushed: Option<usize>,
    /// The types of those of its enums that have one.
    pub(super) enums: &'a [Option<RustType>],
}

/// Defines `structs`, and returns a mention of each.
pub(super) fn define(
    types: &mut Types,
    structs: &[Struct],
    surroundings: &Surroundings,
) -> Result<Vec<String>, Diagnostic> {
    let mut sizes: Vec<_> = structs.iter().map(fixed_size).collect();
    let mut fields = structs.iter().flat_map(|parent| &parent.fields);
    if let Some(block) = surroundings.pushed
        && !fields.any(|field| inner_struct(field).is_some_and(|inner| inner.0 == block))
    {
        // Only whole words can be pushed.
        sizes[block] = sizes[block].next_multiple_of(4);
    }
    let mut writer = StructWriter {
        types,
        structs,
        surroundings,
        is_aligned: alignments(structs, &sizes),
        sizes,
        written: vec![None; structs.len()],
    };
    (0..structs.len())
        .map(|index| Ok(writer.of_struct(index)?.source))
        .collect()
}

/// The size up to an array without a length.
fn fixed_size(found: &Struct) -> u32 {
    let tail = found.fields.last();
    let tail = tail.filter(|field| matches!(field.ty, DataType::Array { length: None, .. }));
    tail.map_or(found.size, |field| field.offset)
}

/// The struct in a field or in its arrays, and whether all of them lie at SIMD offsets.
fn inner_struct(field: &Field) -> Option<(usize, bool)> {
    let (mut ty, mut offsets) = (&field.ty, field.offset);
    loop {
        match ty {
            DataType::Array {
                element, stride, ..
            } => (ty, offsets) = (element, offsets | stride),
            DataType::Struct(index) => return Some((*index, offsets.is_multiple_of(SIMD_ALIGN))),
            _ => return None,
        }
    }
}

fn alignments(structs: &[Struct], sizes: &[u32]) -> Vec<bool> {
    let mut is_aligned: Vec<_> = sizes.iter().map(|size| size % SIMD_ALIGN == 0).collect();
    let mut pending: Vec<_> = (0..structs.len()).collect();
    while let Some(parent) = pending.pop() {
        for (inner, lies_well) in structs[parent].fields.iter().filter_map(inner_struct) {
            if is_aligned[inner] && !(lies_well && is_aligned[parent]) {
                is_aligned[inner] = false;
                pending.push(inner);
            }
        }
    }
    is_aligned
}

impl StructWriter<'_> {
    fn of_struct(&mut self, index: usize) -> Result<RustType, Diagnostic> {
        if let Some(known) = &self.written[index] {
            return Ok(known.clone());
        }
        let (found, size) = (&self.structs[index], self.sizes[index]);
        let mut members = Vec::new();
        for field in &found.fields {
            let is_aligned = self.is_aligned[index] && field.offset.is_multiple_of(SIMD_ALIGN);
            let accessor = |field| self.accessor(field);
            let accessors: Vec<_> = field.bit_fields.iter().map(accessor).collect();
            members.push(Member {
                field,
                ty: match accessors.is_empty() {
                    true => self.of(&field.ty, field.enumeration, is_aligned)?,
                    false => self.types.scalar(Scalar::Uint(field.size * 8)),
                },
                accessors,
                remark: self.remark(field),
            });
        }
        let mut by_offset: Vec<_> = members.iter().collect();
        sort::by_key(&mut by_offset, |member| member.field.offset);
        if let Some([one, other]) =
            (by_offset.array_windows()).find(|[a, b]| a.end() > b.field.offset)
        {
            return Err(messages::overlap(one.field, other.field));
        }

        let natural = members
            .iter()
            .map(|member| member.ty.align)
            .max()
            .unwrap_or(1);
        let misplaced = members
            .iter()
            .filter(|it| it.field.offset % it.ty.align != 0);
        let bits = misplaced.fold(natural | size, |bits, member| bits | member.field.offset);
        let align = 1 << bits.trailing_zeros();
        let source = definition(found, &members, size, (align < natural).then_some(align));
        let (name, origin) = (
            type_name(&found.name),
            origin(found, self.surroundings.stage),
        );
        let mention = self.types.definitions.add(&name, source, origin);
        let ty = RustType::new(mention, &name, size, align);
        Ok(self.written[index].insert(ty).clone())
    }

    fn of_enum(&self, enumeration: Option<usize>) -> Option<RustType> {
        self.surroundings.enums[enumeration?].clone()
    }

    fn accessor<'f>(&self, field: &'f BitField) -> Accessor<'f> {
        let enumeration = self.of_enum(field.enumeration).map(|ty| ty.source);
        Accessor { field, enumeration }
    }

    fn of(
        &mut self,
        ty: &DataType,
        enumeration: Option<usize>,
        is_aligned: bool,
    ) -> Result<RustType, Diagnostic> {
        Ok(match *ty {
            DataType::Scalar(_) if let Some(ty) = self.of_enum(enumeration) => ty,
            DataType::Scalar(scalar) => self.types.scalar(scalar),
            DataType::Vector(scalar, length) => self.types.vector(scalar, length, is_aligned),
            DataType::Matrix(matrix) => self.types.matrix(matrix, is_aligned),
            DataType::Array {
                ref element,
                length,
                stride,
            } => {
                let element =
                    self.of(element, enumeration, is_aligned && stride % SIMD_ALIGN == 0)?;
                match length {
                    Some(length) => self.types.array(&element, length, stride),
                    None if stride == element.size => element.times(0),
                    None => self.types.padded(&element, stride).times(0),
                }
            }
            DataType::Struct(index) => self.of_struct(index)?,
            DataType::Reference(_) => self.types.scalar(Scalar::Uint(64)),
        })
    }

    /// What the Rust type does not tell.
    fn remark(&self, field: &Field) -> String {
        let mut ty = &field.ty;
        let mut remark = format!("At offset {}.", field.offset);
        while let DataType::Array {
            element, length, ..
        } = ty
        {
            if length.is_none() {
                remark += " Any number of these follow the struct in the buffer.";
            }
            ty = element;
        }
        match ty {
            _ if !field.bit_fields.is_empty() => remark + " Its bit-fields have methods.",
            DataType::Matrix(matrix) if matrix.is_row_major => remark + " Stored as rows.",
            DataType::Matrix(_) => remark + " Stored as columns.",
            DataType::Reference(index) => {
                let block = markdown(&self.structs[*index].name);
                format!("{remark} The device address of a {block}.")
            }
            _ => remark,
        }
    }
}

pub(super) fn origin(found: &Struct, stage: &'static str) -> Origin {
    Origin {
        is_shared: found.is_from_header,
        layout: match found.rule {
            LayoutRule::Std140 | LayoutRule::RelaxedStd140 => "Std140",
            LayoutRule::Std430 | LayoutRule::RelaxedStd430 => "Std430",
            LayoutRule::Scalar | LayoutRule::DxStructured => "Scalar",
            LayoutRule::DxConstant => "Dx",
        },
        stage,
    }
}
