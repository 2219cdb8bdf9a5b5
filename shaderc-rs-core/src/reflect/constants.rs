//! The values that the source names: constants, macros that are numbers, and enums.

use super::comments::comment;
use super::ports::data_type;
use super::structs::scalar;
use super::{DataType, Linked, Scalar};
use crate::source::{Span, Symbol};
use crate::tree::exports::{EnumId, NamedConstant};
use crate::tree::{self, ExprKind, Number, Type};

/// A `const` outside functions, a macro that is a number, or an enumerator.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Constant {
    /// Its name in the source, with its namespace.
    pub name: String,
    /// A number, a vector, a matrix or an array of those. Strides are 0.
    pub ty: DataType,
    /// If it holds values of an enum, an index of [`super::Interface::enums`].
    pub enumeration: Option<usize>,
    /// The bits of each of its numbers, in the order of the source.
    pub bits: Vec<u64>,
    /// The comment at its declaration.
    pub comment: String,
}

/// One of HLSL's enums.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Enum {
    /// Its name in the source, with its namespace. Empty if it has none.
    pub name: String,
    /// What it is stored as.
    pub scalar: Scalar,
    /// In order of declaration.
    pub enumerators: Vec<Constant>,
    /// The comment at its declaration.
    pub comment: String,
    /// Whether an included file declares it.
    pub(crate) is_from_header: bool,
}

pub(super) fn constants(linked: &Linked) -> Vec<Constant> {
    let macros = linked.macros.numbers(&linked.names, linked.module.language);
    let macros = macros
        .into_iter()
        .map(|(name, (of, number), span)| single(linked, name, of, number, span));
    let declared = linked.module.exports.constants.iter();
    macros
        .chain(declared.filter_map(|it| named(linked, it)))
        .collect()
}

pub(super) fn enums(linked: &Linked) -> Vec<Enum> {
    let read = |it: &tree::exports::Enum| Enum {
        name: linked.names.text(it.name).to_owned(),
        scalar: scalar(it.scalar),
        enumerators: (it.enumerators.iter())
            .map(|&(name, number, span)| single(linked, name, it.scalar, number, span))
            .collect(),
        comment: comment(&linked.sources, it.span),
        is_from_header: !linked.sources.include_chain(it.span).is_empty(),
    };
    linked
        .module
        .exports
        .enums
        .as_slice()
        .iter()
        .map(read)
        .collect()
}

fn single(linked: &Linked, name: Symbol, of: tree::Scalar, number: Number, span: Span) -> Constant {
    Constant {
        name: linked.names.text(name).to_owned(),
        ty: DataType::Scalar(scalar(of)),
        enumeration: None,
        bits: vec![number.to_bits(of)],
        comment: comment(&linked.sources, span),
    }
}

/// `None` for a struct, and for the floats that are not IEEE's.
fn named(linked: &Linked, constant: &NamedConstant) -> Option<Constant> {
    let (module, value) = (&linked.module, linked.module.exprs[constant.value]);
    let (ExprKind::Constant(numbers), Type::Numeric(of, _)) =
        (value.kind, module.types.innermost(value.ty))
    else {
        return None;
    };
    (!of.is_storage_only()).then(|| Constant {
        name: linked.names.text(constant.name).to_owned(),
        ty: data_type(module, value.ty),
        enumeration: constant.enumeration.map(EnumId::index),
        bits: module.numbers[numbers]
            .iter()
            .map(|number| number.to_bits(of))
            .collect(),
        comment: comment(&linked.sources, constant.span),
    })
}
