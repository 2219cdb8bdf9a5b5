//! The scalars of a variable as a set of bits, and which of them an expression names.

use std::fmt::Write;

use crate::source::Names;
use crate::tree::{ExprId, ExprKind, Length, Module, Shape, Type, Variable, VariableId};

/// A bit for each scalar, in the order of a constant's. Where they don't fit, one stands for all.
pub(super) type Parts = u128;

/// Some parts of a variable.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) variable: VariableId,
    /// The first scalar of each element that it may be.
    starts: Parts,
    /// Its scalars, counted from such a start.
    pattern: Parts,
    /// Whether it is all of its parts, and not just somewhere among them.
    pub(super) is_exact: bool,
    /// Whether a member or element of it can be told from the rest.
    is_divisible: bool,
}

#[inline(always)]
fn first(count: u32) -> Parts {
    if count >= Parts::BITS {
        Parts::MAX
    } else {
        (1 << count) - 1
    }
}

#[inline]
fn width(module: &Module, ty: Type) -> u32 {
    match ty {
        Type::Numeric(_, shape) => shape.components() as u32,
        _ => module.types.summary(ty).components,
    }
}

impl Place {
    /// `None` for a variable that holds more than data.
    pub(super) fn whole(module: &Module, variable: VariableId) -> Option<Self> {
        let (count, is_divisible) = match module.variables[variable].ty {
            Type::Numeric(_, shape) => (shape.components() as u32, true),
            ty => match module.types.summary(ty) {
                summary if summary.has_opaque => return None,
                summary if summary.has_unfixed || summary.components > Parts::BITS => (1, false),
                summary => (summary.components, true),
            },
        };
        Some(Self {
            variable,
            starts: 1,
            pattern: first(count),
            is_exact: is_divisible,
            is_divisible,
        })
    }

    #[inline(always)]
    pub(super) fn parts(self) -> Parts {
        // The copies of the pattern don't overlap.
        self.starts.wrapping_mul(self.pattern)
    }

    /// Where the `parts` of a copy of it are in the variable, as far as that can be told.
    pub(super) fn within(self, parts: Parts) -> Parts {
        match self.is_divisible {
            true => self.starts.wrapping_mul(self.pattern & parts),
            false => 0,
        }
    }

    /// Narrows the place of `part`'s base to that of `part`.
    pub(super) fn narrow(&mut self, module: &Module, part: ExprId) {
        if !self.is_divisible {
            self.is_exact = false;
            return;
        }
        let expr = &module.exprs[part];
        let size = width(module, expr.ty);
        match expr.kind {
            ExprKind::Member { base, index } => {
                if let Type::Struct(id) = module.ty(base) {
                    let (members, mut earlier, mut offset) =
                        (module.types.structs[id].members.as_slice(), 0, 0);
                    while earlier < index as usize {
                        offset += width(module, members[earlier].ty);
                        earlier += 1;
                    }
                    self.starts = self.starts.unbounded_shl(offset);
                }
                self.pattern = first(size);
            }
            ExprKind::Index { base, index } => {
                self.pattern = first(size);
                if let Some(position) = module.constant_int(index) {
                    self.starts = self.starts.unbounded_shl(position as u32 * size);
                } else if let Some(Length::Fixed(count)) = module.types.length(module.ty(base)) {
                    let starts = self.starts;
                    for position in 1..count.min(Parts::BITS) {
                        self.starts |= starts.unbounded_shl(position * size);
                    }
                    self.is_exact = false;
                }
            }
            ExprKind::Swizzle { swizzle, .. } => {
                self.pattern = 0;
                for &component in swizzle.components() {
                    self.pattern |= 1 << component;
                }
                self.is_divisible = false;
            }
            _ => (self.is_exact, self.is_divisible) = (false, false),
        }
    }
}

/// The parts of `ty` that are not `written`, but for those in arrays that are in part.
pub(super) fn gaps(module: &Module, ty: Type, written: Parts) -> Parts {
    let all = first(width(module, ty));
    match ty {
        Type::Struct(id) if all != 0 => {
            let (mut found, mut offset) = (0, 0);
            for member in &module.types.structs[id].members {
                let gaps = gaps(module, member.ty, written.unbounded_shr(offset));
                found |= gaps.unbounded_shl(offset);
                offset += width(module, member.ty);
            }
            found
        }
        Type::Array(_) if written & all != 0 => 0,
        _ => all & !written,
    }
}

/// The first member, element or swizzle that is made of `parts` alone, such as `light.color.w`.
pub(super) fn name(
    module: &Module,
    names: &Names,
    variable: &Variable,
    mut parts: Parts,
) -> String {
    let (mut text, mut ty) = (names.text(variable.name).to_owned(), variable.ty);
    let summary = module.types.summary(ty);
    let is_divisible = summary.is_plain() && summary.components <= Parts::BITS;
    while is_divisible && parts != 0 {
        let all = first(width(module, ty));
        parts &= all;
        if parts == all && !text.is_empty() {
            break;
        }
        let mut offset = parts.trailing_zeros();
        match (ty, module.types.element(ty)) {
            (Type::Numeric(_, Shape::Vector(size)), _) => {
                let letters = (0..size).zip("xyzw".chars());
                text.push('.');
                text.extend(letters.filter(|it| parts >> it.0 & 1 != 0).map(|it| it.1));
                break;
            }
            (Type::Struct(id), _) => {
                for member in &module.types.structs[id].members {
                    let size = width(module, member.ty);
                    if offset < size {
                        let dot = if text.is_empty() { "" } else { "." };
                        let _ = write!(text, "{dot}{}", names.text(member.name));
                        ty = member.ty;
                        break;
                    }
                    (offset, parts) = (offset - size, parts >> size);
                }
            }
            (_, Some(element)) => {
                let size = width(module, element);
                let _ = write!(text, "[{}]", offset / size);
                (ty, parts) = (element, parts >> (offset - offset % size));
            }
            _ => break,
        }
    }
    text
}
