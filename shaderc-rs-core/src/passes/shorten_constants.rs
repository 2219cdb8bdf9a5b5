//! Spells constants so that the module declares as few words as can be.
//!
//! An index may have either signedness, so it takes the one that is declared anyway. A vector of
//! zeros needs no list of parts.
//!
//! Needs: nothing. It comes last, since it looks at what is used.
//! Leaves: nothing for other passes.

use ::spirv::Op as Spv;

use super::support::callees_first;
use crate::ir::{ConstantId, ConstantKind, Module, Op, Operand, Type, TypeId, Value};

/// What the module declares for other reasons than indices.
struct Declared {
    types: Vec<bool>,
    constants: Vec<bool>,
    /// The types whose parts are still to be noted.
    pending: Vec<TypeId>,
}

pub(super) fn run(module: &mut Module) {
    let functions = callees_first(module);
    let mut declared = Declared {
        types: vec![false; module.types.len()],
        constants: vec![false; module.constants.len()],
        pending: Vec::with_capacity(module.types.len()),
    };
    for global in module.globals.as_slice().iter().filter(|it| it.keep) {
        declared.add_type(global.ty);
    }
    for &id in &functions {
        let function = &module.functions[id];
        for inst in function.body.as_slice() {
            declared.add_type(inst.ty);
            for operand in &function.operands[inst.operands] {
                match *operand {
                    Operand::Value(Value::Global(id)) => declared.add_type(module.globals[id].ty),
                    Operand::Value(Value::Constant(id)) if !is_chain(inst.op) => {
                        declared.add_constant(module, id)
                    }
                    _ => {}
                }
            }
        }
    }
    declared.add_parts_of_types(module);
    for id in functions {
        let mut operands = std::mem::take(&mut module.functions[id].operands);
        for at in module.functions[id].body.ids() {
            let inst = module.functions[id].body[at];
            for operand in &mut operands[inst.operands] {
                if let Operand::Value(Value::Constant(constant)) = operand {
                    *constant = match is_chain(inst.op) {
                        true => declared.index(module, *constant),
                        false => without_zeros(module, *constant),
                    };
                }
            }
        }
        module.functions[id].operands = operands;
    }
}

#[inline(always)]
fn is_chain(op: Op) -> bool {
    matches!(op, Op::Core(Spv::AccessChain))
}

impl Declared {
    #[inline(always)]
    fn add_type(&mut self, ty: TypeId) {
        if !std::mem::replace(&mut self.types[ty.index()], true) {
            self.pending.push(ty);
        }
    }

    fn add_constant(&mut self, module: &Module, id: ConstantId) {
        self.constants[id.index()] = true;
        self.add_type(module.constants[id].ty);
        if let ConstantKind::Composite(parts) = module.constants[id].kind {
            for part in &module.constants[parts] {
                self.constants[part.index()] = true;
            }
        }
    }

    fn add_parts_of_types(&mut self, module: &Module) {
        while let Some(ty) = self.pending.pop() {
            match module.types[ty] {
                Type::Vector {
                    component: part, ..
                }
                | Type::Pointer { pointee: part, .. } => self.add_type(part),
                Type::Array {
                    element, length, ..
                } => {
                    self.add_type(element);
                    length
                        .into_iter()
                        .for_each(|it| self.add_constant(module, it));
                }
                Type::Struct(id) => module.types[id]
                    .members
                    .iter()
                    .for_each(|it| self.add_type(it.ty)),
                _ => {}
            }
        }
    }

    fn has(&self, constant: ConstantId) -> bool {
        self.constants.get(constant.index()) == Some(&true)
    }

    /// The constant to write for an index.
    fn index(&self, module: &mut Module, index: ConstantId) -> ConstantId {
        let ty = module.constants[index].ty;
        let other = match module.types[ty] {
            Type::Int {
                bits: 32,
                signed: true,
            } => TypeId::UINT,
            Type::Int { bits: 32, .. } => TypeId::INT,
            _ => return index,
        };
        let only_unsigned = self.types[TypeId::UINT.index()] && !self.types[TypeId::INT.index()];
        let is_usual = (ty == TypeId::UINT) == only_unsigned;
        match module.constants.bits(index) {
            _ if self.has(index) || is_usual && !self.types[other.index()] => index,
            Some(bits) if bits <= i32::MAX as u64 => {
                let twin = module.constants.scalar(other, bits);
                if is_usual && !self.has(twin) {
                    index
                } else {
                    twin
                }
            }
            _ => index,
        }
    }
}

/// Only for floats: image operands and layouts may have to list their integers.
fn without_zeros(module: &mut Module, id: ConstantId) -> ConstantId {
    let constants = &mut module.constants;
    let ty = constants[id].ty;
    match (constants[id].kind, module.types[ty]) {
        (ConstantKind::Composite(parts), Type::Vector { component, .. })
            if component == TypeId::FLOAT
                && constants[parts]
                    .iter()
                    .all(|&it| constants.bits(it) == Some(0)) =>
        {
            constants.null(ty)
        }
        _ => id,
    }
}
