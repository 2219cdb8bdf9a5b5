//! As much of a reading of a module's words as the rules need.

use ::spirv::{Decoration, Op, StorageClass};

use crate::hash::Map;

#[derive(Clone, Copy)]
pub(crate) struct Inst<'a> {
    pub(crate) op: Op,
    /// With the result's type and id, where it has them.
    pub(crate) operands: &'a [u32],
}

/// What an id is taken to be if it is no type or value that the rules know of.
const UNKNOWN: Inst = Inst {
    op: Op::Nop,
    operands: &[],
};

/// An id, or a member of the struct with that id.
type Target = (u32, Option<u32>);

pub(crate) struct Module<'a> {
    pub(super) minor_version: u32,
    pub(crate) instructions: Vec<Inst<'a>>,
    definitions: Vec<Inst<'a>>,
    /// The first operand of each decoration, or 0.
    decorations: Map<(Target, u32), u32>,
}

/// A literal string.
pub(super) fn text(words: &[u32]) -> String {
    let bytes = words.iter().flat_map(|word| word.to_le_bytes());
    bytes
        .take_while(|&byte| byte != 0)
        .map(char::from)
        .collect()
}

fn is_type(op: Op) -> bool {
    (Op::TypeVoid as u32..=Op::TypeFunction as u32).contains(&(op as u32))
        || matches!(
            op,
            Op::TypeUntypedPointerKHR | Op::TypeTensorARM | Op::TypeVectorIdEXT
        )
}

impl<'a> Module<'a> {
    pub(crate) fn read(words: &'a [u32]) -> Self {
        let &[_, version, _, bound, _, ref body @ ..] = words else {
            unreachable!("a module has a header");
        };
        let mut module = Self {
            minor_version: version >> 8 & 0xff,
            instructions: Vec::with_capacity(body.len() / 3),
            definitions: vec![UNKNOWN; bound as usize],
            decorations: Map::default(),
        };
        let mut rest = body;
        while let [first, ..] = *rest {
            let (inst, after) = rest.split_at(first as usize >> 16);
            let op = Op::from_u32(first & 0xffff).unwrap_or(Op::Nop);
            module.add(Inst {
                op,
                operands: &inst[1..],
            });
            rest = after;
        }
        module
    }

    fn add(&mut self, inst: Inst<'a>) {
        let first = |operands: &[u32]| operands.first().copied().unwrap_or(0);
        match (inst.op, inst.operands) {
            (Op::Name | Op::MemberName | Op::Line | Op::Label, _) => return,
            (Op::Decorate, &[id, kind, ref rest @ ..]) => {
                self.decorations.insert(((id, None), kind), first(rest));
            }
            (Op::MemberDecorate, &[id, member, kind, ref rest @ ..]) => {
                let target = (id, Some(member));
                self.decorations.insert((target, kind), first(rest));
            }
            (op, &[id, ..]) if is_type(op) => self.define(id, inst),
            // After its declaration, a type stands first only as that of a result.
            (_, &[ty, id, ..]) if is_type(self.get(ty).op) => self.define(id, inst),
            _ => {}
        }
        self.instructions.push(inst);
    }

    /// Inline SPIR-V may put any number in the place of an id.
    fn define(&mut self, id: u32, inst: Inst<'a>) {
        if let Some(definition) = self.definitions.get_mut(id as usize) {
            *definition = inst;
        }
    }

    #[inline]
    pub(super) fn get(&self, id: u32) -> Inst<'a> {
        match self.definitions.get(id as usize) {
            Some(&inst) => inst,
            None => UNKNOWN,
        }
    }

    pub(super) fn decoration(&self, id: u32, member: Option<u32>, kind: Decoration) -> Option<u32> {
        self.decorations.get(&((id, member), kind as u32)).copied()
    }

    pub(super) fn is_decorated(&self, id: u32, kind: Decoration) -> bool {
        self.decoration(id, None, kind).is_some()
    }

    pub(super) fn type_of(&self, value: u32) -> u32 {
        self.get(value).operands.first().copied().unwrap_or(0)
    }

    /// Specialization constants count.
    pub(super) fn is_constant(&self, value: u32) -> bool {
        (Op::ConstantTrue as u32..=Op::SpecConstantOp as u32).contains(&(self.get(value).op as u32))
    }

    /// The low word of a scalar constant, or of its default.
    pub(crate) fn number(&self, value: u32) -> Option<u32> {
        let inst = self.get(value);
        matches!(inst.op, Op::Constant | Op::SpecConstant).then(|| inst.operands[2])
    }

    /// The class of a pointer type, and what it points to: 0 if it is untyped.
    pub(super) fn pointer(&self, ty: u32) -> Option<(StorageClass, u32)> {
        let (class, pointee) = match (self.get(ty).op, self.get(ty).operands) {
            (Op::TypePointer, &[_, class, pointee]) => (class, pointee),
            (Op::TypeUntypedPointerKHR, &[_, class]) => (class, 0),
            _ => return None,
        };
        Some((StorageClass::from_u32(class)?, pointee))
    }

    /// The element of an array type.
    pub(super) fn element(&self, ty: u32) -> Option<u32> {
        let inst = self.get(ty);
        matches!(inst.op, Op::TypeArray | Op::TypeRuntimeArray).then(|| inst.operands[1])
    }

    /// What is left of a type without its array dimensions.
    pub(super) fn innermost(&self, mut ty: u32) -> u32 {
        while let Some(element) = self.element(ty) {
            ty = element;
        }
        ty
    }

    /// The types of a struct's members, each with its index.
    pub(super) fn members(&self, ty: u32) -> impl Iterator<Item = (u32, u32)> {
        let inst = self.get(ty);
        let members = match inst.op {
            Op::TypeStruct => &inst.operands[1..],
            _ => &[],
        };
        (0..).zip(members.iter().copied())
    }

    /// Whether a scalar or vector type is of integers or of floats, and their width.
    pub(super) fn scalar(&self, ty: u32) -> Option<(Op, u32)> {
        match (self.get(ty).op, self.get(ty).operands) {
            (op @ (Op::TypeInt | Op::TypeFloat), &[_, width, ..]) => Some((op, width)),
            (Op::TypeVector | Op::TypeVectorIdEXT, &[_, component, _]) => self.scalar(component),
            _ => None,
        }
    }
}
