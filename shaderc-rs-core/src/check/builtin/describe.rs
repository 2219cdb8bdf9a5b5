//! Spells a row for an editor. `T` is the generic type, and `uintN` has its shape.

use super::Row;
use super::image_operand::Images;
use super::pattern::{Binding, Component, Form, Kind, Passing, Pattern};
use crate::check::Language;
use crate::model::{self, BuiltIn};
use crate::tree::{Scalar, Shape, Type};

/// A method is spelled for its `object`, which is the row's first parameter.
pub(in crate::check) fn describe(
    language: &mut dyn Language,
    row: &Row,
    object: Option<Type>,
) -> BuiltIn {
    let signature = &row.signature;
    let subject = object.unwrap_or(Type::Void);
    let mut scalars = [Scalar::F32, Scalar::U32]
        .into_iter()
        .chain(signature.scalars);
    let binding = Binding {
        scalar: scalars
            .find(|&it| signature.scalars.contains(it))
            .unwrap_or(Scalar::F32),
        shape: Shape::Scalar,
        image: Images::of(&language.cx().module.types, subject),
        subject,
    };
    let mut spell = |kind| {
        let types = &mut language.cx().module.types;
        match (
            kind,
            signature.instantiate(kind, &binding, Type::Void, types),
        ) {
            (Kind::Numeric(Component::Generic, Form::Generic | Form::Own) | Kind::Template, _) => {
                "T".to_owned()
            }
            (Kind::Numeric(_, Form::Generic), Some(ty)) => language.type_name(ty) + "N",
            (Kind::Rest, _) => "...".to_owned(),
            (Kind::Derived, _) => String::new(),
            (Kind::Operand(operand), Some(ty)) => {
                format!("{} {}", language.type_name(ty), operand.name())
            }
            (Kind::Operand(operand), None) => operand.name().to_owned(),
            (Kind::Image(images), _) => images.describe(),
            (Kind::Such(class), _) => class.name.to_owned(),
            (_, Some(ty)) => language.type_name(ty),
            (_, None) => "T".to_owned(),
        }
    };
    let ty = spell(signature.result);
    let parameter = |pattern: &Pattern| {
        let direction = if pattern.passing == Passing::Out {
            "out "
        } else {
            ""
        };
        match (pattern.is_optional, spell(pattern.kind)) {
            (true, name) => format!("[{direction}{name}]"),
            (false, name) => format!("{direction}{name}"),
        }
    };
    let parameters = signature
        .parameters
        .iter()
        .skip(usize::from(object.is_some()));
    BuiltIn {
        name: row.name.to_owned(),
        kind: model::Kind::Function,
        ty,
        parameters: parameters
            .filter(|it| it.is_present(&binding))
            .map(parameter)
            .collect(),
    }
}
