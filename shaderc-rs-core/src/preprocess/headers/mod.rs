//! The headers that come with DXC, in versions of our own.

/// Each with its text.
macro_rules! headers {
    ($($name:literal,)+) => {
        static HEADERS: &[(&str, &str)] = &[$(($name, include_str!($name))),+];
    };
}

headers! {
    "enable_if",
    "type_traits",
    "vector_utils",
    "vk/khr/cooperative_matrix.h",
    "vk/opcode_selector.h",
    "vk/spirv.h",
}

/// The header's name, as it is usually spelled, and its text.
pub(super) fn find(name: &str) -> Option<(&'static str, &'static str)> {
    let name = name.replace('\\', "/");
    HEADERS.iter().copied().find(|header| header.0 == name)
}
