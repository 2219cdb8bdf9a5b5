//! Packs the inputs of a vertex shader into one struct.

use super::messages;
use crate::diagnostic::Message;
use crate::pipeline::Reflected;
use crate::reflect::{DataType, Field, Matrix, Port, Scalar, Struct};
use crate::sort;
use crate::source::Span;
use crate::tree::LayoutRule;

/// What one location is fed with.
pub(super) struct Attribute<'a> {
    pub(super) location: u32,
    pub(super) offset: u32,
    pub(super) scalar: Scalar,
    pub(super) length: u32,
    pub(super) origin: (&'a Reflected, &'a Port),
}

pub(super) struct Vertex<'a> {
    pub(super) layout: Struct,
    pub(super) attributes: Vec<Attribute<'a>>,
}

impl<'a> Vertex<'a> {
    /// The inputs that any of the `variants` has, in order of location. `None` if there are none.
    pub(super) fn of(variants: &[&'a Reflected]) -> Result<Option<Self>, Message> {
        let inputs =
            |&stage: &&'a Reflected| stage.interface.inputs.iter().map(move |it| (stage, it));
        let mut inputs: Vec<_> = variants.iter().flat_map(inputs).collect();
        let place = |port: &Port| (port.location, port.component);
        sort::by_key(&mut inputs, |input| place(input.1));
        inputs.dedup_by(|(_, a), (_, b)| place(a) == place(b) && a.ty == b.ty);
        let mut vertex = Self {
            layout: Struct {
                name: "VertexInput".to_owned(),
                fields: Vec::new(),
                size: 0,
                align: 4,
                comment: "The inputs of the vertex shader, in order of location.".to_owned(),
                is_from_header: false,
                rule: LayoutRule::Scalar,
                shape: 0,
                span: Span::NONE,
            },
            attributes: Vec::new(),
        };
        for (stage, port) in inputs {
            vertex.add(stage, port)?;
        }
        vertex.layout.size = vertex.layout.size.next_multiple_of(vertex.layout.align);
        Ok((!vertex.attributes.is_empty()).then_some(vertex))
    }

    fn add(&mut self, stage: &'a Reflected, port: &'a Port) -> Result<(), Message> {
        let (ty, scalar, length, count) = tight(&port.ty);
        let (size, align) = (scalar.size() * length, scalar.size().max(4));
        let skipped = port.component * scalar.size().min(4);
        let last = self.attributes.last();
        let start = match last.filter(|last| last.location >= port.location) {
            Some(last)
                if last.location > port.location || last.length * last.scalar.size() > skipped =>
            {
                return Err(stage.render(&messages::varies(&port.name, port.span)));
            }
            // Inputs that share a location are one attribute.
            Some(_) => self.attributes.pop().map_or(0, |shared| shared.offset),
            None => self.layout.size.next_multiple_of(align),
        };
        self.attributes.extend((0..count).map(|index| Attribute {
            location: port.location + index * size.div_ceil(16),
            offset: start + index * size,
            scalar,
            length: skipped / scalar.size() + length,
            origin: (stage, port),
        }));
        self.layout.fields.push(Field {
            name: port.name.rsplit('.').next().unwrap_or_default().to_owned(),
            offset: start + skipped,
            size: size * count,
            ty,
            enumeration: None,
            bit_fields: Vec::new(),
            comment: port.comment.clone(),
            span: port.span,
        });
        self.layout.size = start + skipped + size * count;
        self.layout.align = self.layout.align.max(align);
        Ok(())
    }
}

/// The type without gaps, and its vectors: their scalar, their length and their count.
fn tight(ty: &DataType) -> (DataType, Scalar, u32, u32) {
    match *ty {
        DataType::Scalar(scalar) => (ty.clone(), scalar, 1, 1),
        DataType::Vector(scalar, length) => (ty.clone(), scalar, length, 1),
        DataType::Matrix(matrix) => {
            let (count, length) = matrix.vectors();
            let stride = matrix.scalar.size() * length;
            (
                DataType::Matrix(Matrix { stride, ..matrix }),
                matrix.scalar,
                length,
                count,
            )
        }
        DataType::Array {
            ref element,
            length: elements,
            ..
        } => {
            let (element, scalar, length, count) = tight(element);
            let array = DataType::Array {
                element: Box::new(element),
                length: elements,
                stride: scalar.size() * length * count,
            };
            (array, scalar, length, count * elements.unwrap_or(1))
        }
        DataType::Struct(_) | DataType::Reference(_) => (ty.clone(), Scalar::Uint(64), 1, 1),
    }
}
