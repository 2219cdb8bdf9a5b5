//! Numbers: their types, their values and their arithmetic.

mod number;
mod operator;
mod scalar;
mod scalars;
mod small_float;

pub(crate) use number::Number;
pub(crate) use operator::{BinaryOp, UnaryOp};
pub(crate) use scalar::{Scalar, ScalarClass, Shape};
pub(crate) use scalars::Scalars;
