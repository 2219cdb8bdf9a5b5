//! Numbers: their types, their values and their arithmetic.

mod number;
mod operator;
mod scalar;
mod small_float;

pub(crate) use number::Number;
pub(crate) use operator::{BinaryOp, UnaryOp};
pub(crate) use scalar::{Scalar, ScalarClass, Shape};
