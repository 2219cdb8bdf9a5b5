//! The compilers that we are measured beside, in this process.

pub mod dxc;
pub mod libshaderc;
pub mod naga;
