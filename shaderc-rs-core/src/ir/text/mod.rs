//! The IR as text, for `--emit=ir`, for the verifier and for the tests of passes. All can be read
//! back but the spans and the tables of debug information.
//!
//! ```text
//! entry fragment @main
//! mode OriginUpperLeft
//! const ^count: u32 = spec #0, 4u
//! struct $Light !block
//!   member colors: [^count stride 16]f32x3 !offset 0
//! global @light: &Uniform $Light DescriptorSet(#0) Binding(#1)
//! fn @main: void
//!   %sum: &f32x3 = variable
//!   %0: &Uniform f32x3 = AccessChain @light, 0, 1u
//!   %1: f32x3 = Load %0
//!   %2: f32x3 = FMul %1, f32x3(0.5, 0.5, 1.0) !precise
//!   Store %sum, %2
//!   return
//! ```
//!
//! | Form | Is |
//! |---|---|
//! | `%value`, `@global`, `@function`, `$Struct`, `^specialized` | Names. One that is taken already gets a number, as in `%x'1`; an empty one is only a number |
//! | `1`, `1u`, `1.0`, `true`, `f16(0x3c00)`, `f32x2(1.0, 2.0)`, `$S(null)`, `u32(undefined)` | Constants |
//! | `#4`, `"text"` | Literals |
//! | `f32x3x4`, `[4u]f32`, `[]u32`, `&f32`, `&Private f32` | Four columns, arrays, a pointer to a local and one into another class |
//! | `image<f32 Dim2D Unknown !arrayed>`, `sampled<..>`, `sampler`, `opaque<TypeRayQueryKHR>` | The other types |
//! | `FAdd`, `glsl.Sin`, `extended<"set" 1>`, `exit_if`, `loop<UNROLL>` | Operations: SPIR-V's by their names, and the IR's own in small letters |
//! | `describe<light 2> %4 !from @shade !from @draw` | Part 2 of `light`, in a call of `shade` that was inlined in one of `draw` |
//!
//! Without an `entry` line it is a compute shader that starts at `@main`. `//` starts a comment.

#[cfg(test)]
mod parse;
mod print;
#[cfg(test)]
mod tokens;

#[cfg(test)]
pub(crate) use parse::parse;
pub(crate) use print::{print, print_function};

use super::{FloatFormat, Op, StructKind};

/// The IR's own operations that carry nothing.
const PLAIN_OPS: [(Op, &str); 13] = [
    (Op::CounterOf, "counter_of"),
    (Op::Else, "else"),
    (Op::Case, "case"),
    (Op::Default, "default"),
    (Op::Continuing, "continuing"),
    (Op::End, "end"),
    (Op::ExitIf, "exit_if"),
    (Op::FallThrough, "fall_through"),
    (Op::ExitSwitch, "exit_switch"),
    (Op::ExitLoop, "exit_loop"),
    (Op::Continue, "continue"),
    (Op::Repeat, "repeat"),
    (Op::Return, "return"),
];

/// The floats that are not IEEE's, with their widths.
const FLOATS: [(FloatFormat, u8, &str); 8] = [
    (FloatFormat::BFloat16, 16, "bf16"),
    (FloatFormat::E4M3, 8, "e4m3"),
    (FloatFormat::E5M2, 8, "e5m2"),
    (FloatFormat::UE8M0, 8, "ue8m0"),
    (FloatFormat::MxInt8, 8, "mint8"),
    (FloatFormat::E2M3, 6, "e2m3"),
    (FloatFormat::E3M2, 6, "e3m2"),
    (FloatFormat::E2M1, 4, "e2m1"),
];

const BLOCKS: [(StructKind, &str); 2] = [
    (StructKind::Block, "block"),
    (StructKind::StorageBlock, "storage_block"),
];

fn is_word_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || "_.-".contains(character)
}
