//! Which expressions may be written to.

use ::spirv::{Decoration, StorageClass};

use super::Context;
use super::messages::{self, ReadOnly};
use crate::source::{Span, Symbol};
use crate::tree::{Decorations, ExprId, ExprKind, Storage, Type, VariableId};

/// Why a place cannot be written.
pub(super) enum Obstacle {
    NoPlace,
    RepeatedComponent(u8),
    ReadOnly {
        name: Symbol,
        declared: Span,
        reason: ReadOnly,
    },
}

impl Context<'_> {
    /// Whether `target` may be written. If not, an error says why.
    pub(super) fn require_writable(&mut self, target: ExprId) -> bool {
        if self.ty(target).is_error() {
            return false;
        }
        let span = self.module.span(target);
        self.report(match self.obstacle(target) {
            None => return true,
            Some(Obstacle::NoPlace) => messages::not_a_place(span),
            Some(Obstacle::RepeatedComponent(at)) => messages::repeated_component(at, span),
            Some(Obstacle::ReadOnly {
                name,
                declared,
                reason,
            }) => messages::read_only(self.text(name), reason, span, declared),
        });
        false
    }

    pub(super) fn obstacle(&self, target: ExprId) -> Option<Obstacle> {
        let module = &self.module;
        let mut place = target;
        // Behind a buffer or image, it no longer matters whether the handle itself is constant.
        let mut is_behind_handle = false;
        let mut member = None;
        loop {
            let kind = module.exprs[place].kind;
            place = match kind {
                ExprKind::Variable(id) => {
                    return self.variable_obstacle(id, is_behind_handle, member);
                }
                ExprKind::Swizzle { base, swizzle } => {
                    let mut seen = 0_u32;
                    for &component in swizzle.components() {
                        if seen & 1 << component != 0 {
                            return Some(Obstacle::RepeatedComponent(component));
                        }
                        seen |= 1 << component;
                    }
                    base
                }
                ExprKind::Member { base, index } => {
                    let Type::Struct(id) = module.ty(base) else {
                        return None;
                    };
                    let found = &module.types.structs[id].members[index as usize];
                    member = Some((found.name, found.span));
                    if is_readonly(&found.decorations) {
                        return read_only((found.name, found.span), ReadOnly::Qualifier);
                    }
                    base
                }
                ExprKind::Index { base, .. } | ExprKind::BitField { base, .. } => base,
                ExprKind::Contents(handle) => {
                    let Type::Buffer(id) = module.ty(handle) else {
                        return None;
                    };
                    let buffer = module.types.buffers[id];
                    if !buffer.is_writable {
                        let block = &module.types.structs[buffer.block];
                        let whole = self.variable_name(handle).or(member);
                        let reason = match buffer.class {
                            StorageClass::Uniform | StorageClass::PushConstant => ReadOnly::Uniform,
                            _ => ReadOnly::Buffer,
                        };
                        return read_only(whole.unwrap_or((block.name, block.span)), reason);
                    }
                    if buffer.class == StorageClass::PhysicalStorageBuffer {
                        return None;
                    }
                    is_behind_handle = true;
                    handle
                }
                ExprKind::Counter(handle) | ExprKind::Texel { image: handle, .. } => {
                    is_behind_handle = true;
                    handle
                }
                _ => return (!is_behind_handle).then_some(Obstacle::NoPlace),
            };
        }
    }

    fn variable_name(&self, place: ExprId) -> Option<(Symbol, Span)> {
        let ExprKind::Variable(id) = self.module.exprs[self.module.root(place)].kind else {
            return None;
        };
        let variable = &self.module.variables[id];
        (variable.name != Symbol::EMPTY).then_some((variable.name, variable.span))
    }

    /// `member` names the place where the variable is a block without a name.
    fn variable_obstacle(
        &self,
        id: VariableId,
        is_behind_handle: bool,
        member: Option<(Symbol, Span)>,
    ) -> Option<Obstacle> {
        let variable = &self.module.variables[id];
        let is_data = is_behind_handle || !self.module.types.is_reference(variable.ty);
        let reason = match variable.storage {
            _ if is_data && is_readonly(&variable.decorations) => ReadOnly::Qualifier,
            _ if is_behind_handle => return None,
            _ if variable.is_const && variable.name == Symbol::OBJECT => {
                let name = member.map_or(Symbol::THIS, |member| member.0);
                return read_only((name, variable.span), ReadOnly::ConstMethod);
            }
            _ if variable.is_const => ReadOnly::Const,
            Storage::Specialization => ReadOnly::Const,
            Storage::Resource | Storage::Global(StorageClass::UniformConstant) => ReadOnly::Uniform,
            Storage::Global(StorageClass::Input) => ReadOnly::Input,
            _ => return None,
        };
        match member {
            Some(member) if variable.name == Symbol::EMPTY => read_only(member, reason),
            _ => read_only((variable.name, variable.span), reason),
        }
    }
}

fn is_readonly(decorations: &Decorations) -> bool {
    decorations.has(Decoration::NonWritable)
}

fn read_only((name, declared): (Symbol, Span), reason: ReadOnly) -> Option<Obstacle> {
    Some(Obstacle::ReadOnly {
        name,
        declared,
        reason,
    })
}
