//! What can be done with a `vk::BufferPointer`.

use ::spirv::Op;

use crate::check::hlsl::families;
use crate::check::hlsl::families::Family;
use crate::check::hlsl::functions::Call;
use crate::check::hlsl::{Checker, messages};
use crate::check::messages as shared;
use crate::tree::{ExprId, Type};

impl Checker<'_> {
    /// `pointer.Get()`.
    pub(super) fn pointer_method(&mut self, pointer: ExprId, call: &Call) -> ExprId {
        let (ty, name) = (self.cx.ty(pointer), self.cx.text(call.name.symbol));
        if name != "Get" {
            return self.cx.fail(shared::no_member(
                &self.spell(ty),
                name,
                ["Get"],
                call.name.span,
            ));
        } else if !call.arguments.is_empty() {
            return self
                .cx
                .fail(messages::argument_count("`Get`", 0, 0, call.span));
        }
        let block = self.cx.module.contents(pointer, call.span);
        let target = self.cx.module.member(block, 0, call.span);
        if !self.require_complete(self.cx.ty(target), call.span) {
            return self.cx.module.error(call.span);
        }
        self.resources.check_offsets(&mut self.cx, ty);
        target
    }

    /// `vk::reinterpret_pointer_cast`, or `vk::static_pointer_cast`, which only leads to a base.
    pub(crate) fn pointer_cast(&mut self, call: &Call, is_static: bool) -> ExprId {
        let (&[pointer], Some(explicit @ ([_] | [_, _]))) = (call.arguments, call.explicit) else {
            return self.cx.fail(messages::pointer_cast_form(call.span));
        };
        let from = self.cx.ty(pointer);
        let Some(to) = self.pointer_template(explicit, call.name.span) else {
            return self.cx.module.error(call.span);
        };
        let is_allowed = match (
            families::family_of(&self.cx.module, from),
            families::family_of(&self.cx.module, to),
        ) {
            (
                Some((Family::Pointer, Some(Type::Struct(derived)))),
                Some((_, Some(Type::Struct(base)))),
            ) if is_static => self.records.distance_to_base(derived, base).is_some(),
            (Some((Family::Pointer, from)), Some((_, to))) => !is_static || from == to,
            _ => false,
        };
        match is_allowed {
            true if from == to => pointer,
            true => self.reinterpret(Op::Bitcast, pointer, to, call.span),
            false => self.refuse_cast(from, to, call.span),
        }
    }
}
