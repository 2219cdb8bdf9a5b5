//! Splits an entry point's parameter or result into leaves, each of which has one semantic.

use ::spirv::Decoration as Kind;

use super::semantics;
use crate::layout::locations::location_count;
use crate::source::{Names, Span};
use crate::tree::{Decoration, Decorations, Type, Types};

/// What a member takes over from the parameter or member that it is part of.
const INHERITED: [Kind; 7] = [
    Kind::Flat,
    Kind::NoPerspective,
    Kind::Centroid,
    Kind::Sample,
    Kind::NoContraction,
    Kind::PerVertexKHR,
    Kind::PerPrimitiveEXT,
];

/// A part of a value that is no struct and holds none.
pub(super) struct Leaf {
    /// The positions of the members and elements that lead to it.
    pub(super) path: Vec<usize>,
    /// Such as `input.color`.
    pub(super) name: String,
    pub(super) ty: Type,
    pub(super) semantic: Option<Semantic>,
    pub(super) decorations: Decorations,
    pub(super) span: Span,
}

#[derive(Clone)]
pub(super) struct Semantic {
    /// As written, such as `TEXCOORD3`.
    pub(super) text: String,
    pub(super) span: Span,
}

pub(super) struct Flattener<'a> {
    types: &'a Types,
    names: &'a Names,
    path: Vec<usize>,
    leaves: Vec<Leaf>,
}

/// A semantic or location on a struct is that of its first leaf; the others count on from it.
#[derive(Default)]
struct Counted {
    semantic: Option<Semantic>,
    location: Option<u32>,
}

pub(super) fn flatten(
    types: &Types,
    names: &Names,
    name: &str,
    ty: Type,
    decorations: &Decorations,
    span: Span,
) -> Vec<Leaf> {
    let mut flattener = Flattener {
        types,
        names,
        path: Vec::new(),
        leaves: Vec::new(),
    };
    flattener.part(
        name.to_owned(),
        ty,
        decorations.clone(),
        span,
        &mut Counted::default(),
    );
    flattener.leaves
}

impl Counted {
    /// Gives a leaf of so many `locations` its location, and yields its semantic.
    fn count(
        &mut self,
        locations: u32,
        is_own_semantic: bool,
        decorations: &mut Decorations,
    ) -> Option<Semantic> {
        if let Some(location) = &mut self.location {
            decorations.set_number(Kind::Location, *location);
            *location = location.saturating_add(locations);
        }
        match is_own_semantic {
            true => self.semantic.take(),
            false => Some(self.semantic.as_mut()?.advance(locations)),
        }
    }
}

impl Flattener<'_> {
    fn semantic_in(&self, decorations: &Decorations) -> Option<Semantic> {
        let (name, span) = decorations.find(|decoration| match decoration {
            Decoration::Semantic(name, span) => Some((name, span)),
            _ => None,
        })?;
        let text = self.names.text(name).to_owned();
        Some(Semantic { text, span })
    }

    fn part(
        &mut self,
        name: String,
        ty: Type,
        mut decorations: Decorations,
        span: Span,
        outer: &mut Counted,
    ) {
        let (starts_semantic, starts_location) =
            (outer.semantic.is_none(), outer.location.is_none());
        if starts_semantic {
            outer.semantic = self.semantic_in(&decorations);
        }
        if starts_location {
            outer.location = decorations.number(Kind::Location);
        }
        match (ty, self.types.innermost(ty)) {
            (Type::Struct(id), _) => {
                for (position, member) in self.types.structs[id].members.iter().enumerate() {
                    let name = [&name, ".", self.names.text(member.name)].concat();
                    let mut inner = member.decorations.clone();
                    inherit(&decorations, &mut inner);
                    self.path.push(position);
                    self.part(name, member.ty, inner, member.span, outer);
                    self.path.pop();
                }
            }
            (Type::Array(id), Type::Struct(_)) => {
                let array = self.types.arrays[id];
                for position in 0..array.length.default().unwrap_or(0) as usize {
                    self.path.push(position);
                    let name = format!("{name}[{position}]");
                    self.part(name, array.element, decorations.clone(), span, outer);
                    self.path.pop();
                }
            }
            _ => {
                let semantic = outer.count(
                    location_count(self.types, ty),
                    starts_semantic,
                    &mut decorations,
                );
                let path = self.path.clone();
                self.leaves.push(Leaf {
                    path,
                    name,
                    ty,
                    semantic,
                    decorations,
                    span,
                });
            }
        }
        if starts_semantic {
            outer.semantic = None;
        }
        if starts_location {
            outer.location = None;
        }
    }
}

fn inherit(outer: &Decorations, inner: &mut Decorations) {
    for &decoration in outer.as_slice() {
        if matches!(decoration, Decoration::Flag(kind) if INHERITED.contains(&kind)) {
            inner.add(decoration);
        }
    }
}

impl Semantic {
    /// Yields this semantic, and moves on by `count` indices.
    fn advance(&mut self, count: u32) -> Self {
        let (name, index) = semantics::split(&self.text);
        let text = format!("{name}{}", index.saturating_add(count));
        let span = self.span;
        std::mem::replace(self, Self { text, span })
    }
}
