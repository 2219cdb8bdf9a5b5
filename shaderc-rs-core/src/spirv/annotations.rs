//! Names and decorations.

use ::spirv::{Decoration as Kind, Op, StorageClass};

use super::{Section, Word, Writer, messages};
use crate::arena::List;
use crate::ir::{Decoration, Flags, Operand, TypeId};
use crate::source::Symbol;

impl Writer<'_> {
    /// Names an id, or with two words in `target` a member.
    pub(super) fn name(&mut self, target: &[Word], name: Symbol) {
        if self.options.strip || name == Symbol::EMPTY {
            return;
        }
        let text = self.names.text(name);
        let op = match target {
            [_] => Op::Name,
            _ => Op::MemberName,
        };
        if text.len() <= messages::CHARACTERS.most {
            self.debug_names.emit_text(op, target, text);
        }
    }

    pub(super) fn mark(&mut self, id: Word, kind: Kind) {
        self.annotations.emit(Op::Decorate, &[id, kind as u32]);
    }

    pub(super) fn mark_flags(&mut self, id: Word, flags: Flags) {
        if flags.has(Flags::RELAXED) {
            self.mark(id, Kind::RelaxedPrecision);
        }
        if flags.has(Flags::PRECISE) {
            self.mark(id, Kind::NoContraction);
        }
        if flags.has(Flags::SATURATED) {
            self.mark(id, Kind::SaturatedToLargestFloat8NormalConversionEXT);
        }
        if flags.has(Flags::NON_UNIFORM) {
            self.needs.decoration(Kind::NonUniform as u32, &[]);
            self.mark(id, Kind::NonUniform);
        }
    }

    /// Says of a variable or parameter of type `ty` that the addresses it holds may alias, unless
    /// `is_stated` finds that the source says whether they do.
    pub(super) fn mark_addresses(
        &mut self,
        id: Word,
        ty: TypeId,
        is_stated: &mut dyn FnMut() -> bool,
    ) {
        let types = &self.module.types;
        let is_address =
            |ty| types.class(types.innermost(ty)) == Some(StorageClass::PhysicalStorageBuffer);
        if is_address(ty) {
            self.mark(id, Kind::Aliased);
        } else if types.pointee(ty).is_some_and(is_address) && !is_stated() {
            self.mark(id, Kind::AliasedPointer);
        }
    }

    /// Decorates an id, or with two words in `target` a member.
    pub(super) fn decorate(&mut self, target: &[Word], decorations: List<Decoration>) {
        let store = &self.module.decorations;
        let is_member = target.len() == 2;
        for decoration in decorations {
            let decoration = &store[decoration];
            let (kind, operands) = (decoration.kind, &store[decoration.operands]);
            let op = if is_member {
                Op::MemberDecorate
            } else {
                Op::Decorate
            };
            if !(is_member && needs_only_when_used(kind, operands)) {
                self.needs.decoration(kind, operands);
            }
            match (target, operands) {
                (&[id], []) => self.annotations.emit(op, &[id, kind]),
                (&[id], &[Operand::Literal(word)]) => self.annotations.emit(op, &[id, kind, word]),
                (&[id, member], []) => self.annotations.emit(op, &[id, member, kind]),
                (&[id, member], &[Operand::Literal(word)]) => {
                    self.annotations.emit(op, &[id, member, kind, word])
                }
                _ => {
                    let op = match operands {
                        [Operand::String(_), ..] if is_member => Op::MemberDecorateString,
                        [Operand::String(_), ..] => Op::DecorateString,
                        [Operand::Value(_), ..] if !is_member => Op::DecorateId,
                        _ => op,
                    };
                    let mut words = Section::default();
                    words.push_all(target);
                    words.push(kind);
                    for &operand in operands {
                        self.operand(operand, &mut words);
                    }
                    self.needs.opcode(op);
                    self.annotations.emit(op, words.as_slice());
                }
            }
        }
    }
}

pub(super) fn tells_of_aliasing(kind: u32) -> bool {
    kind == Kind::AliasedPointer as u32 || kind == Kind::RestrictPointer as u32
}

/// `gl_PerVertex` declares these whether the shader wants them or not.
fn needs_only_when_used(kind: u32, operands: &[Operand]) -> bool {
    use ::spirv::BuiltIn::{ClipDistance, CullDistance, PointSize};
    let optional = [PointSize as u32, ClipDistance as u32, CullDistance as u32];
    kind == Kind::BuiltIn as u32
        && matches!(operands, [Operand::Literal(built_in)] if optional.contains(built_in))
}
