//! Seeded random programs, to run however they are compiled and compare.

pub mod glsl;
pub mod hlsl;
pub mod probes;
mod random;
pub mod sweep;
