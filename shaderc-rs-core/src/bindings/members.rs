//! Writes the definition of a struct whose layout is settled.

use std::fmt::Write;

use super::bit_fields::Accessor;
use super::definitions::THIS;
use super::text::{Scope, doc, markdown, snake_case};
use super::types::{POD, RustType};
use crate::reflect::{DataType, Field, Struct};
use crate::sort;

pub(super) struct Member<'a> {
    pub(super) field: &'a Field,
    pub(super) ty: RustType,
    /// If it is a word of bit-fields.
    pub(super) accessors: Vec<Accessor<'a>>,
    /// Markdown.
    pub(super) remark: String,
}

impl Member<'_> {
    pub(super) fn end(&self) -> u32 {
        self.field.offset.saturating_add(self.ty.size)
    }

    /// A word of bit-fields is named after them all.
    fn name(&self) -> String {
        let names: Vec<_> = self.field.bit_fields.iter().map(|it| &*it.name).collect();
        match names.is_empty() {
            true => self.field.name.clone(),
            false => names.join("_"),
        }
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
        .map(|member| (scope.claim(&member.name()), member))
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
    let mut methods = String::new();
    let parts = parts(sized, &mut methods);
    let _ = write!(source, "impl {THIS} {{\n{}{methods}", constructor(&parts));
    if let Some(stride) = stride {
        let _ = writeln!(
            source,
            "/// The size of a buffer that has so many elements in its last member.
            pub const fn size_with(elements: usize) -> usize {{
                {size} + elements * {stride}
            }}"
        );
    }
    source + "}\n" + &traits(&found.name, &parts, packed.is_some())
}

fn fields(named: &[Named], size: u32, scope: &mut Scope) -> String {
    let mut by_offset: Vec<_> = named.iter().collect();
    sort::by_key(&mut by_offset, |(_, member)| member.field.offset);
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

/// What a user reads and writes: a member, or a bit-field.
struct Part<'a> {
    /// In the shader.
    title: &'a str,
    /// The type that `new` takes.
    plain: String,
    /// What follows `self.` to read it.
    read: String,
    write: Setter<'a>,
}

enum Setter<'a> {
    Field(&'a RustType),
    Method(String),
}

/// Also adds the methods of bit-fields to `source`.
fn parts<'a>(named: &'a [Named], source: &mut String) -> Vec<Part<'a>> {
    let (mut methods, mut parts) = (Scope::default(), Vec::new());
    methods.claim("new");
    methods.claim("size_with");
    for (
        name,
        Member {
            field,
            ty,
            accessors,
            ..
        },
    ) in named
    {
        if accessors.is_empty() {
            parts.push(Part {
                title: &field.name,
                plain: ty.plain.clone(),
                read: name.clone(),
                write: Setter::Field(ty),
            });
        }
        for accessor in accessors {
            let title = &accessor.field.name;
            let (getter, setter) = (methods.claim(title), methods.claim(&format!("set_{title}")));
            *source += &accessor.methods([&getter, &setter], name, ty.size);
            parts.push(Part {
                title,
                plain: accessor.ty(),
                read: format!("{getter}()"),
                write: Setter::Method(setter),
            });
        }
    }
    parts
}

fn constructor(parts: &[Part]) -> String {
    let (mut scope, mut parameters, mut writes) = (Scope::default(), String::new(), String::new());
    scope.claim("made");
    for Part {
        title,
        plain,
        read,
        write,
    } in parts
    {
        // In lower case, as the name of a constant would be a pattern.
        let parameter = scope.claim(&snake_case(title));
        let _ = writeln!(parameters, "{parameter}: {plain},");
        let _ = match write {
            Setter::Field(ty) => writeln!(writes, "made.{read} = {};", ty.convert(&parameter)),
            Setter::Method(setter) => writeln!(writes, "made.{setter}({parameter});"),
        };
    }
    format!(
        "/// Takes every member, in the shader's order, as plain values.
        #[allow(unused_mut)]
        pub fn new(
            {parameters}) -> Self {{
            let mut made = Self::default();
            {writes}made
        }}\n"
    )
}

/// These cannot be derived, as they ignore the padding.
fn traits(title: &str, parts: &[Part], is_packed: bool) -> String {
    let (mut shown, mut compared) = (String::new(), String::new());
    for Part { title, read, .. } in parts {
        let [ours, theirs] = ["self", "other"].map(|side| match is_packed {
            true => format!("{{ {side}.{read} }}"),
            false => format!("{side}.{read}"),
        });
        let _ = write!(shown, ".field({title:?}, &{ours})");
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
