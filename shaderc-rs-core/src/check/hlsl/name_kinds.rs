//! What the parser must know of the built-in names.

use super::families::Family;
use super::{intrinsics, numeric_names, predeclared};
use crate::syntax::hlsl::NameKind;

/// What the parser has to know of a name that the source does not declare.
pub(crate) fn name_kind(name: &str) -> NameKind {
    if numeric_names::parse(name).is_some() {
        return NameKind::Type;
    }
    match Family::named(name) {
        Some(family) if family.arity().1 == 0 => NameKind::Type,
        Some(_) => NameKind::TypeTemplate,
        None if !matches!(name.as_bytes(), [b'v', b'k', b':', ..]) => NameKind::Value,
        None if intrinsics::is_template(name) || predeclared::is_pointer_cast(name) => {
            NameKind::FunctionTemplate
        }
        None => NameKind::Value,
    }
}
