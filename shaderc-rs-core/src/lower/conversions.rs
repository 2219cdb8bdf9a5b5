//! Converts components from one scalar to another.

use ::spirv::Op as Spv;

use super::Lowerer;
use super::types::Grid;
use crate::ir::{TypeId, Value};
use crate::options::SpirvVersion;
use crate::tree::{Scalar, ScalarClass, Shape, Type};

impl Lowerer<'_> {
    /// The scalar and the vectors of a numeric value. A cooperative matrix acts as one scalar.
    #[inline(always)]
    pub(super) fn numbers_in(&self, ty: Type) -> (Scalar, Grid) {
        match ty {
            Type::Numeric(scalar, shape) => (scalar, Grid::of(shape)),
            Type::Cooperative(id) => (self.tree.types.cooperatives[id].scalar, Grid::SCALAR),
            _ => (Scalar::Bool, Grid::of(Shape::Scalar)),
        }
    }

    pub(super) fn convert(&mut self, value: Value, from: Type, to: Type) -> Value {
        let ((source, grid), (target, _)) = (self.numbers_in(from), self.numbers_in(to));
        if let Type::Cooperative(_) = to {
            let ty = self.ty(to);
            return self.convert_vector(value, [source, target], 1, ty);
        }
        self.convert_numeric(value, source, target, grid)
    }

    pub(super) fn convert_numeric(
        &mut self,
        value: Value,
        from: Scalar,
        to: Scalar,
        grid: Grid,
    ) -> Value {
        if from.stored() == to.stored() {
            return value;
        }
        self.per_vector(to, grid, &mut |this, ty, index| {
            let vector = this.vector_of(value, grid, index);
            this.convert_vector(vector, [from, to], grid.size, ty)
        })
    }

    fn convert_vector(
        &mut self,
        value: Value,
        [from, to]: [Scalar; 2],
        size: u32,
        ty: TypeId,
    ) -> Value {
        use ScalarClass::*;
        let op = match (from.class(), to.class()) {
            _ if from.stored() == to.stored() => return value,
            (Bool, _) => {
                let [one, zero] = [self.filled(to, size, 1), self.filled(to, size, 0)];
                return self.emit3(Spv::Select, ty, [value, one, zero]);
            }
            (_, Bool) => {
                let op = if from.is_float() {
                    Spv::FUnordNotEqual
                } else {
                    Spv::INotEqual
                };
                let zero = self.filled(from, size, 0);
                return self.emit2(op, ty, value, zero);
            }
            (Float, Float) => Spv::FConvert,
            (Float, Signed) => Spv::ConvertFToS,
            (Float, Unsigned) => Spv::ConvertFToU,
            (Signed, Float) => Spv::ConvertSToF,
            (Unsigned, Float) => Spv::ConvertUToF,
            _ if from.bits() == to.bits() => return self.change_sign(value, to, size, ty),
            (Unsigned, _) if to.bits() > from.bits() => {
                return self.zero_extend(value, [from, to], size, ty);
            }
            (Unsigned, Unsigned) if !self.is_specializing => Spv::UConvert,
            _ => Spv::SConvert,
        };
        self.emit1(op, ty, value)
    }

    fn change_sign(&mut self, value: Value, to: Scalar, size: u32, ty: TypeId) -> Value {
        if !self.is_specializing {
            return self.emit1(Spv::Bitcast, ty, value);
        }
        // Specialization has no `OpBitcast`.
        let zero = self.filled(to, size, 0);
        self.emit2(Spv::IAdd, ty, value, zero)
    }

    fn zero_extend(
        &mut self,
        value: Value,
        [from, to]: [Scalar; 2],
        size: u32,
        ty: TypeId,
    ) -> Value {
        if self.is_specializing && self.options.spirv_version() < SpirvVersion::V1_4 {
            // Nor had it `OpUConvert` at first.
            let extended = self.emit1(Spv::SConvert, ty, value);
            let mask = self.filled(to, size, (1 << from.bits()) - 1);
            return self.emit2(Spv::BitwiseAnd, ty, extended, mask);
        }
        if !to.is_signed() {
            return self.emit1(Spv::UConvert, ty, value);
        }
        let unsigned = Scalar::of(ScalarClass::Unsigned, to.bits()).unwrap_or(Scalar::U32);
        let wide = self.with_component(ty, unsigned, size);
        let extended = self.emit1(Spv::UConvert, wide, value);
        self.change_sign(extended, to, size, ty)
    }

    /// A vector or cooperative matrix like `ty`, of another scalar.
    fn with_component(&mut self, ty: TypeId, scalar: Scalar, size: u32) -> TypeId {
        let vector = self.numeric(scalar, Grid::vector(size));
        let (1, crate::ir::Type::Opaque { opcode, operands }) = (size, self.ir.types[ty]) else {
            return vector;
        };
        let mut operands = self.ir.types[operands].to_vec();
        operands[0] = crate::ir::Operand::Type(vector);
        self.ir.types.opaque(opcode, &operands)
    }
}
