//! What every shader has beside types and intrinsics: constants, a few functions and two structs.

use super::Checker;
use super::functions::Call;
use super::resources::heaps;
use crate::source::{Span, Symbol};
use crate::tree::{ExprId, Scalar, Type};

static CONSTANTS: &[(&str, u32)] = &[
    ("RAY_FLAG_NONE", 0),
    ("RAY_FLAG_FORCE_OPAQUE", 0x1),
    ("RAY_FLAG_FORCE_NON_OPAQUE", 0x2),
    ("RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH", 0x4),
    ("RAY_FLAG_SKIP_CLOSEST_HIT_SHADER", 0x8),
    ("RAY_FLAG_CULL_BACK_FACING_TRIANGLES", 0x10),
    ("RAY_FLAG_CULL_FRONT_FACING_TRIANGLES", 0x20),
    ("RAY_FLAG_CULL_OPAQUE", 0x40),
    ("RAY_FLAG_CULL_NON_OPAQUE", 0x80),
    ("RAY_FLAG_SKIP_TRIANGLES", 0x100),
    ("RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES", 0x200),
    ("RAY_FLAG_FORCE_OMM_2_STATE", 0x400),
    ("RAYQUERY_FLAG_NONE", 0),
    ("RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS", 1),
    ("COMMITTED_NOTHING", 0),
    ("COMMITTED_TRIANGLE_HIT", 1),
    ("COMMITTED_PROCEDURAL_PRIMITIVE_HIT", 2),
    ("CANDIDATE_NON_OPAQUE_TRIANGLE", 0),
    ("CANDIDATE_PROCEDURAL_PRIMITIVE", 1),
    ("HIT_KIND_NONE", 0),
    ("HIT_KIND_TRIANGLE_FRONT_FACE", 0xfe),
    ("HIT_KIND_TRIANGLE_BACK_FACE", 0xff),
    ("vk::CrossDeviceScope", 0),
    ("vk::DeviceScope", 1),
    ("vk::WorkgroupScope", 2),
    ("vk::SubgroupScope", 3),
    ("vk::InvocationScope", 4),
    ("vk::QueueFamilyScope", 5),
];

/// Each is made when it is first used.
#[derive(Default)]
pub(super) struct Predeclared {
    ray_desc: Option<Type>,
    triangle_attributes: Option<Type>,
}

pub(super) fn constant_names() -> impl Iterator<Item = &'static str> {
    CONSTANTS.iter().map(|row| row.0).chain(heaps::NAMES)
}

pub(super) fn is_pointer_cast(name: &str) -> bool {
    matches!(
        name,
        "vk::static_pointer_cast" | "vk::reinterpret_pointer_cast"
    )
}

impl Checker<'_> {
    pub(super) fn predeclared_constant(&mut self, name: Symbol, span: Span) -> Option<ExprId> {
        let name = self.cx.text(name);
        let &(_, value) = CONSTANTS.iter().find(|row| row.0 == name)?;
        Some(self.cx.module.uint(value, span))
    }

    /// The functions that are no intrinsics, since they deal in types or in the module itself.
    pub(super) fn predeclared_call(&mut self, call: &Call) -> Option<ExprId> {
        let has_errors = self.cx.module.any_error(call.arguments);
        let check: fn(&mut Self, &Call) -> ExprId = match self.cx.text(call.name.symbol) {
            "vk::static_pointer_cast" => |this, call| this.pointer_cast(call, true),
            "vk::reinterpret_pointer_cast" => |this, call| this.pointer_cast(call, false),
            "vk::ext_execution_mode" => |this, call| this.inline_mode(call, false),
            "vk::ext_execution_mode_id" => |this, call| this.inline_mode(call, true),
            _ => return None,
        };
        Some(if has_errors {
            self.cx.module.error(call.span)
        } else {
            check(self, call)
        })
    }

    pub(super) fn ray_desc(&mut self) -> Type {
        const POINT: Type = Type::vector(Scalar::F32, 3);
        let fields = [
            ("Origin", POINT),
            ("TMin", Type::FLOAT),
            ("Direction", POINT),
            ("TMax", Type::FLOAT),
        ];
        let ty = self
            .predeclared
            .ray_desc
            .unwrap_or_else(|| self.built_in_struct("RayDesc", &fields));
        *self.predeclared.ray_desc.insert(ty)
    }

    pub(super) fn triangle_attributes(&mut self) -> Type {
        let fields = [("barycentrics", Type::vector(Scalar::F32, 2))];
        let known = self.predeclared.triangle_attributes;
        let ty = known.unwrap_or_else(|| {
            self.built_in_struct("BuiltInTriangleIntersectionAttributes", &fields)
        });
        *self.predeclared.triangle_attributes.insert(ty)
    }
}
