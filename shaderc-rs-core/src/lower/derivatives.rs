//! Outside fragment shaders, derivatives need a mode that says which invocations form a quad.

use ::spirv::ExecutionMode;

use super::{Lowerer, messages};
use crate::ir::{ConstantId, ConstantKind};
use crate::options::Stage;

impl Lowerer<'_> {
    /// The mode that the shader needs and does not state. As in Direct3D, it follows from the shape
    /// of the workgroup.
    pub(super) fn derivative_group(&mut self, size: ConstantId) -> Option<ExecutionMode> {
        use ExecutionMode::{DerivativeGroupLinearKHR as Linear, DerivativeGroupQuadsKHR as Quads};
        let span = self.first_derivative?;
        let is_stated = [Linear, Quads].map(|mode| self.tree.mode(mode).is_some());
        if self.tree.stage == Stage::Fragment || is_stated.contains(&true) {
            return None;
        }
        let constants = &self.ir.constants;
        let ConstantKind::Composite(axes) = constants[size].kind else {
            return None;
        };
        let [x, y, z] = [0, 1, 2].map(|axis| constants.bits(constants[axes][axis]));
        let divides = |by: u64, axis: Option<u64>| axis.is_none_or(|size| size % by == 0);
        if (y, z) == (Some(1), Some(1)) && divides(4, x) {
            Some(Linear)
        } else if divides(2, x) && divides(2, y) {
            Some(Quads)
        } else {
            self.diagnostics.report(messages::no_quads(span));
            None
        }
    }
}
