//! Byte-address buffers, and resources as values.

use super::Generator;
use super::text::{optional, or_else};
use super::types::Type;

/// The words of each buffer that a program has to itself. They count among its results.
pub const WINDOW_WORDS: usize = 32;

/// A kind of buffer, and the two of it that the prelude has.
struct Buffers {
    ty: &'static str,
    both: [&'static str; 2],
}

const BYTES: Buffers = Buffers {
    ty: "RWByteAddressBuffer",
    both: ["bytes0", "bytes1"],
};
const WORDS: Buffers = Buffers {
    ty: "StructuredBuffer<uint>",
    both: ["words0", "words1"],
};

impl Generator {
    pub(super) fn memory(&mut self) -> String {
        let buffers = if self.random.one_in(3) { WORDS } else { BYTES };
        let (ty, kept) = (buffers.ty, self.random.pick(&buffers.both));
        let declarations = [
            format!("static {ty} kept@ = {kept};\n"),
            format!("struct Holder@ {{ uint n; {ty} held; {ty} get() {{ return held; }} }};\n"),
            format!("struct Outer@ {{ Holder@ inner; {ty} more; }};\n"),
            format!("{ty} choose@(bool c, {ty} x, {ty} y) {{ if (c) return x; return y; }}\n"),
            "template<typename T> T same@(T x) { return x; }\n".to_owned(),
            "template<typename T> void swap@(inout T x, inout T y) { T z = x; x = y; y = z; }\n"
                .to_owned(),
        ];
        let exercise = self.scoped(|it| it.use_memory(&buffers));
        self.exercises.push(optional(&exercise));
        declarations.map(|text| optional(&text)).concat()
    }

    fn use_memory(&mut self, buffers: &Buffers) -> String {
        let ([first, second], ty) = (buffers.both, buffers.ty);
        let mut text = format!("{{\n{ty} one = {first};\n{ty} other = {second};\n");
        text += &optional(&format!(
            "Holder@ holder = {{ 1, {} }};\n",
            self.random.pick(&buffers.both)
        ));
        text += &optional("Outer@ outer;\nouter.inner = holder; outer.more = other;\n");
        for _ in 0..2 {
            text += &optional(&match self.random.below(4) {
                0 => "swap@(one, other);\n".to_owned(),
                1 => "holder = outer.inner;\n".to_owned(),
                _ => {
                    let target = self
                        .random
                        .pick(&["one", "kept@", "holder.held", "outer.more"]);
                    format!("{target} = {};\n", self.buffer())
                }
            });
        }
        text += &format!("{ty} chosen = {};\n", self.buffer());
        text += &match ty == BYTES.ty {
            true => self.use_bytes(),
            false => format!("note(chosen[@ * {WINDOW_WORDS} + five]);\n"),
        };
        text + "}\n"
    }

    /// Which one it is, is known without running the program.
    fn buffer(&mut self) -> String {
        let text = match self.random.below(10) {
            0 => format!("same@({})", self.buffer()),
            1 => format!(
                "choose@({}, {}, other)",
                self.random.one_in(2),
                self.buffer()
            ),
            _ => {
                let all = [
                    "other",
                    "kept@",
                    "holder.held",
                    "holder.get()",
                    "outer.inner.get()",
                    "outer.more",
                ];
                self.random.pick(&all).to_owned()
            }
        };
        or_else(&text, "one")
    }

    fn use_bytes(&mut self) -> String {
        let at = format!("@ * {} + {}", WINDOW_WORDS * 4, self.random.below(3) * 8);
        let ty = self.member_type();
        // DXC gives these 2 bytes in `sizeof`, though they take 4.
        let is_least = |(_, leaf): &(_, Type)| leaf.to_string().starts_with("min16");
        let is_storable =
            ty.count() * 8 + 16 <= WINDOW_WORDS * 4 && !ty.leaves("").iter().any(is_least);
        if !is_storable || self.random.one_in(4) {
            let (value, size) = (self.integer(1), self.random.pick(&["", "2", "3", "4"]));
            let atomic = self.random.pick(&["Add", "Max", "Xor", "Exchange"]);
            return format!(
                "chosen.Store{size}({at}, chosen.Load{size}({at} + 4) + (uint){value});\n\
                 uint old;\nchosen.Interlocked{atomic}({at}, five, old);\nnote(old);\n"
            );
        }
        let store = format!("chosen.Store<{ty} >({at}, {});\n", self.value(&ty));
        let load = format!(
            "{ty} loaded = chosen.Load<{ty} >({at});\nnote({});\n",
            ty.digest("loaded")
        );
        store + &optional(&load) + &optional(&format!("note(sizeof({ty}));\n"))
    }
}
