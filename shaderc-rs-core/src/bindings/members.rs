//! Writes the definition of a struct whose layout is settled.

use std::fmt::Write;

use super::definitions::THIS;
use super::text::{Scope, doc, markdown, snake_case};
use super::types::{POD, RustType};
use crate::reflect::{DataType, Field, Struct};

pub(super) struct Member<'a> {
    pub(super) field: &'a Field,
    pub(super) ty: RustType,
    /// Markdown.
    pub(super) remark: String,
}

impl Member<'_> {
    pub(super) fn end(&self) -> u32 {
        self.field.offset.saturating_add(self.ty.size)
    }

    /// The stride, if it is an array without a length.
    fn tail_stride(&self) -> Option<u32> {
        match self.field.ty {
            DataType::Array {
                length: None,
                stride,
                ..
            } => Some(stride),
            _ => None,
        }
    }
}

type Named<'a> = (String, &'a Member<'a>);

/// `packed` is an alignment lower than that of the members.
pub(super) fn definition(
    found: &Struct,
    members: &[Member],
    size: u32,
    packed: Option<u32>,
) -> String {
    let mut scope = Scope::default();
    let named: Vec<Named> = (members.iter())
        .map(|member| (scope.claim(&member.field.name), member))
        .collect();
    let about = format!("The shader's {}, of {size} bytes.", markdown(&found.name));
    let mut source = doc(&found.comment, &about);
    let packing = packed.map_or(String::new(), |align| format!(", packed({align})"));
    let _ = writeln!(
        source,
        "#[repr(C{packing})]\n#[derive({POD})]\npub struct {THIS} {{"
    );
    source += &fields(&named, size, &mut scope);
    source += "}\n";
    let _ = writeln!(
        source,
        "const _: () = {{\nassert!(::core::mem::size_of::<{THIS}>() == {size});"
    );
    for (name, member) in &named {
        let offset = member.field.offset;
        let _ = writeln!(
            source,
            "assert!(::core::mem::offset_of!({THIS}, {name}) == {offset});"
        );
    }
    source += "};\n";

    let stride = members.last().and_then(Member::tail_stride);
    let sized = &named[..named.len() - usize::from(stride.is_some())];
    let _ = write!(source, "impl {THIS} {{\n{}", constructor(sized));
    if let Some(stride) = stride {
        let _ = writeln!(
            source,
            "/// The size of a buffer that has so many elements in its last member.
            pub const fn size_with(elements: usize) -> usize {{
                {size} + elements * {stride}
            }}"
        );
    }
    source + "}\n" + &traits(&found.name, sized, packed.is_some())
}

fn fields(named: &[Named], size: u32, scope: &mut Scope) -> String {
    let mut by_offset: Vec<_> = named.iter().collect();
    by_offset.sort_by_key(|(_, member)| member.field.offset);
    // Padding is public, or `..Default::default()` could not fill it.
    let mut padding = |from: u32, to: u32| match to.saturating_sub(from) {
        0 => String::new(),
        bytes => format!(
            "#[doc(hidden)]\npub {}: [u8; {bytes}],\n",
            scope.claim("_padding")
        ),
    };
    let (mut source, mut end) = (String::new(), 0);
    for (name, member) in by_offset {
        source += &padding(end, member.field.offset);
        source += &doc(&member.field.comment, &member.remark);
        let _ = writeln!(source, "pub {name}: {},", member.ty.source);
        end = member.end();
    }
    source + &padding(end, size)
}

fn constructor(named: &[Named]) -> String {
    let (mut scope, mut parameters, mut values) = (Scope::default(), String::new(), String::new());
    for (name, Member { field, ty, .. }) in named {
        // In lower case, as the name of a constant would be a pattern.
        let parameter = scope.claim(&snake_case(&field.name));
        let _ = writeln!(parameters, "{parameter}: {},", ty.plain);
        let _ = writeln!(values, "{name}: {},", ty.convert(&parameter));
    }
    format!(
        "/// Takes every member, in the shader's order, as plain values.
        pub fn new(
            {parameters}) -> Self {{
            Self {{
                {values}..::bytemuck::Zeroable::zeroed()
            }}
        }}\n"
    )
}

/// These cannot be derived, as they ignore the padding.
fn traits(title: &str, named: &[Named], is_packed: bool) -> String {
    let (mut shown, mut compared) = (String::new(), String::new());
    for (name, member) in named {
        let [ours, theirs] = ["self", "other"].map(|side| match is_packed {
            true => format!("{{ {side}.{name} }}"),
            false => format!("{side}.{name}"),
        });
        let _ = write!(shown, ".field({:?}, &{ours})", member.field.name);
        let _ = write!(compared, " && {ours} == {theirs}");
    }
    format!(
        "impl Default for {THIS} {{
            fn default() -> Self {{
                ::bytemuck::Zeroable::zeroed()
            }}
        }}
        impl PartialEq for {THIS} {{
            fn eq(&self, other: &Self) -> bool {{
                true{compared}
            }}
        }}
        impl ::core::fmt::Debug for {THIS} {{
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {{
                f.debug_struct({title:?}){shown}.finish()
            }}
        }}\n"
    )
}
