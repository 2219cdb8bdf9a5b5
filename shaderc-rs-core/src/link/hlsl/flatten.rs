//! Splits an entry point's parameter or result into leaves, each of which has one semantic.

use ::spirv::Decoration as Kind;

use super::semantics;
use crate::layout::locations::location_count;
use crate::source::{Names, Span, Symbol};
use crate::tree::{Decoration, Decorations, Few, Type, Types};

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

/// A parameter or result, or the vertex of one that holds several.
pub(super) struct Value<'v> {
    pub(super) name: Symbol,
    pub(super) ty: Type,
    pub(super) decorations: &'v Decorations,
    pub(super) span: Span,
}

/// A part of a value that is no struct and holds none.
pub(super) struct Leaf {
    /// The positions of the members and elements that lead to it.
    pub(super) path: Few<usize>,
    /// Such as `input.color`.
    pub(super) name: Symbol,
    pub(super) ty: Type,
    pub(super) semantic: Option<Semantic>,
    pub(super) decorations: Decorations,
    pub(super) span: Span,
}

#[derive(Clone, Copy)]
pub(super) struct Semantic {
    /// As written, such as `TEXCOORD3`.
    pub(super) text: Symbol,
    /// How many of its bytes come before the index.
    letters: usize,
    pub(super) index: u32,
    pub(super) span: Span,
}

struct Flattener<'a> {
    types: &'a Types,
    names: &'a mut Names,
    /// Of the present part.
    name: String,
    leaves: Vec<Leaf>,
}

/// A semantic or location on a struct is that of its first leaf; the others count on from it.
#[derive(Default)]
struct Counted {
    semantic: Option<Semantic>,
    location: Option<u32>,
}

pub(super) fn flatten(types: &Types, names: &mut Names, value: &Value) -> Vec<Leaf> {
    let mut name = String::with_capacity(64);
    name.push_str(names.text(value.name));
    let mut flattener = Flattener {
        types,
        names,
        name,
        leaves: Vec::with_capacity(match value.ty {
            Type::Struct(id) => types.structs[id].members.len(),
            _ => 1,
        }),
    };
    flattener.part(
        Few::None,
        value.ty,
        value.decorations.clone(),
        value.span,
        &mut Counted::default(),
    );
    flattener.leaves
}

impl Flattener<'_> {
    fn part(
        &mut self,
        path: Few<usize>,
        ty: Type,
        mut decorations: Decorations,
        span: Span,
        outer: &mut Counted,
    ) {
        let (starts_semantic, starts_location) =
            (outer.semantic.is_none(), outer.location.is_none());
        let mut rest = decorations.as_slice();
        while let [decoration, ref others @ ..] = *rest {
            rest = others;
            match decoration {
                Decoration::Semantic(text, span) if outer.semantic.is_none() => {
                    outer.semantic = Some(Semantic::new(text, span, self.names));
                }
                Decoration::Number(Kind::Location, at) if starts_location => {
                    outer.location = Some(at)
                }
                _ => {}
            }
        }
        let name_length = self.name.len();
        match (ty, self.types.innermost(ty)) {
            (Type::Struct(id), _) => {
                let (members, mut position) = (self.types.structs[id].members.as_slice(), 0);
                while position < members.len() {
                    let member = &members[position];
                    self.name.push('.');
                    self.name.push_str(self.names.text(member.name));
                    let mut inner = member.decorations.clone();
                    if !decorations.is_empty() {
                        inherit(&decorations, &mut inner);
                    }
                    self.part(
                        extended(&path, position),
                        member.ty,
                        inner,
                        member.span,
                        outer,
                    );
                    self.name.truncate(name_length);
                    position += 1;
                }
            }
            (Type::Array(id), Type::Struct(_)) => {
                let array = self.types.arrays[id];
                for position in 0..array.length.default().unwrap_or(0) as usize {
                    self.name += &format!("[{position}]");
                    self.part(
                        extended(&path, position),
                        array.element,
                        decorations.clone(),
                        span,
                        outer,
                    );
                    self.name.truncate(name_length);
                }
            }
            _ => {
                let semantic = outer.semantic;
                if let (Some(location), false) = (&mut outer.location, starts_location) {
                    decorations.set_number(Kind::Location, *location);
                    *location = location.saturating_add(location_count(self.types, ty));
                }
                if let (Some(semantic), false) = (&mut outer.semantic, starts_semantic) {
                    *semantic = semantic.advanced(location_count(self.types, ty), self.names);
                }
                self.leaves.push(Leaf {
                    path,
                    name: self.names.intern(&self.name),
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

fn extended(path: &[usize], position: usize) -> Few<usize> {
    let mut longer = Few::of(path);
    longer.push(position);
    longer
}

fn inherit(outer: &Decorations, inner: &mut Decorations) {
    for &decoration in outer.as_slice() {
        if matches!(decoration, Decoration::Flag(kind) if INHERITED.contains(&kind)) {
            inner.add(decoration);
        }
    }
}

impl Semantic {
    fn new(text: Symbol, span: Span, names: &Names) -> Self {
        let (name, index) = semantics::split(names.text(text));
        let letters = name.len();
        Self {
            text,
            letters,
            index,
            span,
        }
    }

    /// Without the index.
    pub(super) fn name(self, names: &Names) -> &str {
        &names.text(self.text)[..self.letters]
    }

    /// Whether Direct3D takes them for one, as it does `TEXCOORD` and `texcoord0`.
    pub(super) fn is_like(self, other: Self, names: &Names) -> bool {
        self.index == other.index
            && self.letters == other.letters
            && self.name(names).eq_ignore_ascii_case(other.name(names))
    }

    fn advanced(self, count: u32, names: &mut Names) -> Self {
        let index = self.index.saturating_add(count);
        let text = names.intern(&format!("{}{index}", self.name(names)));
        Self {
            text,
            index,
            ..self
        }
    }
}
