//! Notes what the application needs to know of declarations that leave no trace in the module.

use super::Checker;
use super::names::Field;
use crate::syntax::Name;
use crate::tree::{ExprId, StructId, Type, exports};

impl Checker<'_> {
    /// Tells the application of a field that is a bit-field or holds enums.
    pub(super) fn export_field(&mut self, owner: StructId, name: Name, field: Field) {
        let (scalar, enumeration) = match self.cx.module.types.innermost(field.ty) {
            Type::Enum(scalar, id) => (scalar, Some(id)),
            Type::Numeric(scalar, _) if field.bits.is_some() => (scalar, None),
            _ => return,
        };
        self.cx.module.exports.fields.push(exports::SpecialField {
            owner,
            member: field.member,
            name: name.symbol,
            scalar,
            bits: field.bits,
            enumeration,
            span: name.span,
        });
    }

    /// Tells the application of a constant, unless it is a function's or a template's.
    pub(super) fn export_constant(&mut self, name: Name, value: ExprId) {
        if self.is_in_function() || self.lookup.is_in_template() {
            return;
        }
        let constant = exports::NamedConstant {
            name: self.lookup.qualified_here(&mut self.cx, name.symbol),
            value,
            enumeration: match self.cx.module.types.innermost(self.cx.ty(value)) {
                Type::Enum(_, id) => Some(id),
                _ => None,
            },
            span: name.span,
        };
        self.cx.module.exports.constants.push(constant);
    }
}
