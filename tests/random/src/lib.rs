//! Seeded random programs, to run however they are compiled and compare.

pub mod glsl;
pub mod hlsl;
mod random;
pub mod sweep;
