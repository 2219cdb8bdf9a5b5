//! What the project's tests share: the reference tools, a Vulkan device, and the case format.

pub mod case;
pub mod device;
pub mod picture;
pub mod tools;
