//! What users of glslc, the `shaderc` crate and SPIRV-Tools rely on.

mod command;
mod depfiles;
mod dxc;
mod dxc_modules;
mod folder;
mod manual;
mod shaderc_api;
mod text;
