//! The values of built-in functions on constants, by the instruction that stands for them.

use super::{Module, Number, Opcode, Operand, Type};
use crate::arena::List;
use crate::opcode::Known;

impl Module {
    /// `None` for an instruction that is not a function of its operands alone.
    pub(super) fn evaluate_instruction(
        &self,
        opcode: Opcode,
        operands: List<Operand>,
        ty: Type,
    ) -> Option<Vec<Number>> {
        let value = |operand: &Operand| match *operand {
            Operand::Value(expr) => Some(Known {
                scalar: self.ty(expr).component()?,
                shape: self.ty(expr).shape()?,
                numbers: self.constant_value(expr)?,
            }),
            _ => None,
        };
        let Type::Numeric(scalar, shape) = ty else {
            return None;
        };
        let fold = opcode.row().fold;
        // An operator comes here only as inline SPIR-V, which stands as it was written.
        if fold.is_operator() {
            return None;
        }
        let values: Vec<_> = self.operands[operands]
            .iter()
            .map(value)
            .collect::<Option<_>>()?;
        fold.evaluate(&values, scalar, shape)
    }
}
