//! The machinery of built-in functions, and those that mean the same in both languages.
//!
//! A [`Row`] stands for a family of overloads: a [`Signature`] of patterns, and the operation that
//! a call becomes. Each language lists its rows in a [`Table`], and a call takes three steps:
//! [`Table::find`] yields the rows of its name, [`resolve`] picks an overload, and [`Call`] builds
//! the expression.

pub(super) mod atomic;
mod call;
#[cfg(feature = "editor")]
mod describe;
pub(super) mod image;
mod image_access;
mod image_operand;
pub(super) mod math;
pub(crate) mod messages;
pub(super) mod pattern;
pub(super) mod ray;
mod resolve;
pub(super) mod subgroup;
mod table;

pub(super) use atomic::element;
pub(super) use call::{Call, qualifiers};
#[cfg(feature = "editor")]
pub(super) use describe::describe;
pub(super) use pattern::{Scalars, Shapes, Signature};
pub(super) use resolve::{Overload, Rules, no_overload, resolve, takes_first};
pub(super) use table::{
    Entry, Operation, Row, Section, Table, binary, by_class, core, expand, row, std450, with,
};
