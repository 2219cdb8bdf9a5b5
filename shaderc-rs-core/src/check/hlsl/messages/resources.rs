//! Messages about resources and buffers.

use ::spirv::StorageClass;

use crate::diagnostic::{Diagnostic, codes};
use crate::options::RegisterKind;
use crate::source::Span;

codes! {
    UNIFORM_TYPE: Error,
    MISPLACED_BINDING: Error,
    SECOND_PUSH_CONSTANTS: Error,
    OVERLAPPING_MEMBERS: Error,
    MISALIGNED_MEMBER: Error,
    BYTE_BUFFER_LAYOUT: Warn,
    SCALAR_TEXEL_POSITION: Deny,
    IGNORED_TYPE_SIZE: Warn,
    REGISTER_KIND: Warn,
    FORMAT_MISMATCH: Error,
    FORMAT_SIGN: Warn,
    UNTYPED_HEAP_ENTRY: Error,
    POINTER_CAST_FORM: Error,
    RESOURCE_ELEMENT: Error,
}

pub(crate) fn not_a_uniform(span: Span) -> Diagnostic {
    UNIFORM_TYPE
        .says("a uniform must be data or a resource")
        .at(span)
        .note("the application provides every global that is not `static`")
}

pub(crate) fn not_a_block(class: StorageClass, span: Span) -> Diagnostic {
    let what = match class {
        StorageClass::PushConstant => "a push constant",
        _ => "a shader record",
    };
    UNIFORM_TYPE
        .says(format!("{what} must be a struct without resources"))
        .at(span)
}

pub(crate) fn bound_data(name: &str, span: Span) -> Diagnostic {
    MISPLACED_BINDING
        .says(format!("`{name}` cannot have a binding of its own"))
        .label(span, "this is a member of a buffer")
        .help("put it in a `cbuffer`, and bind that")
}

pub(crate) fn bound_special_block(span: Span) -> Diagnostic {
    MISPLACED_BINDING
        .says("push constants and shader records have no binding")
        .at(span)
}

pub(crate) fn second_push_constants(span: Span, first: Span) -> Diagnostic {
    SECOND_PUSH_CONSTANTS
        .says("a shader may have only one block of push constants")
        .at(span)
        .label(first, "the first is here")
}

pub(crate) fn overlap(
    (name, offset, span): (&str, u32, Span),
    (other, end, other_span): (&str, u32, Span),
) -> Diagnostic {
    OVERLAPPING_MEMBERS
        .says(format!("`{name}` overlaps `{other}`"))
        .label(span, format!("starts at byte {offset}"))
        .label(other_span, format!("ends at byte {end}"))
}

pub(crate) fn misaligned(name: &str, offset: u32, align: u32, span: Span) -> Diagnostic {
    MISALIGNED_MEMBER
        .says(format!(
            "the offset of `{name}` must be a multiple of {align}"
        ))
        .label(span, format!("starts at byte {offset}"))
}

pub(crate) fn straddling(name: &str, offset: u32, span: Span) -> Diagnostic {
    MISALIGNED_MEMBER
        .says(format!("`{name}` reaches across a multiple of 16 bytes"))
        .label(span, format!("starts at byte {offset}"))
}

pub(crate) fn byte_layout([packed, padded]: [u32; 2], span: Span) -> Diagnostic {
    BYTE_BUFFER_LAYOUT
        .says("Direct3D and DXC's SPIR-V lay this type out differently")
        .label(span, format!("what Direct3D and `sizeof` have at byte {packed}, DXC's SPIR-V has at {padded}"))
        .help("write out the padding, or set `layout` to `dx` (`-fvk-use-dx-layout`), where all agree")
}

pub(crate) fn scalar_position(span: Span) -> Diagnostic {
    SCALAR_TEXEL_POSITION
        .says("`Load` takes the whole position as its first argument")
        .label(span, "this would be every coordinate")
        .help("write `Load(int3(x, y, level))`, or `Load(int2(x, y))` for a writable texture")
}

pub(crate) fn ignored_type_size(own: u32, span: Span) -> Diagnostic {
    IGNORED_TYPE_SIZE
        .says("the size and alignment that this type states are ignored")
        .label(span, format!("in a buffer, both are {own}"))
}

pub(crate) fn register_kind(wanted: RegisterKind, found: RegisterKind, span: Span) -> Diagnostic {
    let [wanted, found] = [wanted, found].map(|kind| format!("{kind:?}").to_lowercase());
    REGISTER_KIND
        .says(format!("this resource belongs in a `{wanted}` register"))
        .label(
            span,
            format!("it has a `{found}` register, and gets the shift for those"),
        )
}

pub(crate) fn format_mismatch(texel: &str, span: Span) -> Diagnostic {
    FORMAT_MISMATCH
        .says(format!("this image's format does not hold `{texel}`"))
        .at(span)
}

pub(crate) fn format_sign(texel: &str, span: Span) -> Diagnostic {
    FORMAT_SIGN
        .says(format!(
            "this image's format differs in sign from `{texel}`"
        ))
        .label(span, "its format is left unknown")
}

pub(crate) fn untyped_heap_entry(span: Span) -> Diagnostic {
    UNTYPED_HEAP_ENTRY
        .says("this entry of a descriptor heap has no type")
        .at(span)
        .help("assign it to a variable of a resource type")
}

pub(crate) fn pointer_cast_form(span: Span) -> Diagnostic {
    POINTER_CAST_FORM
        .says("a pointer cast takes a type and one pointer")
        .at(span)
        .help("write `vk::static_pointer_cast<T>(pointer)`")
}

pub(crate) fn bad_element(family: &str, found: &str, wanted: &str, span: Span) -> Diagnostic {
    RESOURCE_ELEMENT
        .says(format!("`{family}` cannot hold `{found}`"))
        .label(span, format!("needs {wanted}"))
}
