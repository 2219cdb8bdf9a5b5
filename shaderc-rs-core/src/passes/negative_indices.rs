//! Spells negative constant indices as unsigned, since `spirv-val` refuses them otherwise.
//!
//! A right shader has them too: `a[i - 1]` in an unrolled loop, behind a test that is made as it
//! runs. The meaning stays, for SPIR-V reads every index as signed.
//!
//! Needs: nothing. It follows whatever folds constants.
//! Leaves: nothing for other passes.

use ::spirv::Op as Spv;

use crate::ir::{ConstantId, Module, Op, Operand, Type, Value};

pub(super) fn run(module: &mut Module) {
    let is_negative = |index| negative(module, ConstantId::new(index)).is_some();
    if !(0..module.constants.len()).any(is_negative) {
        return;
    }
    for id in module.functions.ids() {
        let mut operands = std::mem::take(&mut module.functions[id].operands);
        for at in module.functions[id].body.ids() {
            let inst = module.functions[id].body[at];
            if !matches!(inst.op, Op::Core(Spv::AccessChain)) {
                continue;
            }
            for operand in &mut operands[inst.operands] {
                if let Operand::Value(Value::Constant(index)) = operand
                    && let Some((unsigned, bits)) = negative(module, *index)
                {
                    let unsigned = module.types.intern(unsigned);
                    *index = module.constants.scalar(unsigned, bits);
                }
            }
        }
        module.functions[id].operands = operands;
    }
}

/// The unsigned type of a negative integer's width, and its bits.
fn negative(module: &Module, constant: ConstantId) -> Option<(Type, u64)> {
    let Type::Int { bits, signed: true } = module.types[module.constants[constant].ty] else {
        return None;
    };
    let value = module.constants.bits(constant)?;
    let signed = false;
    (value >> (bits - 1) != 0).then_some((Type::Int { bits, signed }, value))
}
