//! What is known of each SPIR-V instruction, in one row: what it does besides yielding its value,
//! its value on constants, its algebra, what a module needs to hold it, and whether wgpu takes it.
//!
//! An instruction without a row is [`UNKNOWN`], which is always safe: no pass touches it, and the
//! wgpu target refuses it.

mod core_set;
mod fold;
mod geometry;
pub(crate) mod microscaling;
mod std450_set;

use ::spirv::{Capability, GlslStd450Op, Op};

pub(crate) use fold::{Fold, Known};

pub(crate) struct Row {
    pub(crate) effect: Effect,
    pub(crate) family: Family,
    pub(crate) handles: Handles,
    pub(crate) fold: Fold,
    pub(crate) precision: Precision,
    /// Those that it needs whatever its operands are.
    pub(crate) capabilities: &'static [Capability],
    /// The extension that brings it, where no capability does.
    pub(crate) extension: Option<&'static str>,
    pub(crate) is_in_wgpu: bool,
    pub(crate) commutes: bool,
    pub(crate) associates: bool,
    pub(crate) undoes_itself: bool,
    /// With these numbers on the right, or on either side if it commutes. For a `bool`, -1 is true.
    pub(crate) identities: &'static [(i64, Gives)],
    /// With the same value on both sides.
    pub(crate) with_itself: Option<Gives>,
    /// The comparison that is true exactly when this one is false.
    pub(crate) opposite: Option<Op>,
    /// Whether a driver may fuse or reorder it, unless it is `precise`.
    pub(crate) contracts: bool,
    /// Whether it compares texels with a reference depth.
    pub(crate) compares_depth: bool,
    /// Whether it needs its neighbours in a quad.
    pub(crate) takes_derivatives: bool,
    pub(crate) ends_block: bool,
}

/// From the most that a pass may do with an operation to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Effect {
    /// Nothing, and it is cheap and safe on any operands, so it may run where it was not asked to.
    Trivial,
    /// Nothing: an equal operation that ran before it may stand for it. Derivatives are such, since
    /// all invocations that reach the later one have run the earlier.
    Pure,
    /// It depends on memory, time or the active invocations. It may only be dropped if unused.
    Observes,
    /// It may read and write any memory. So may a `Load` or a `Store`, until a pass has asked
    /// about its pointer.
    Any,
}

/// What an operation gives with one particular operand.
#[derive(Clone, Copy)]
pub(crate) enum Gives {
    /// Its other operand.
    Other,
    Number(i64),
    /// This operation on its other operand.
    Applied(Op),
}

/// Instructions that share the form of their operands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Family {
    Other,
    /// An image, a coordinate, and after the rest the optional image operands.
    Texel(TexelAccess),
    /// A pointer, a scope and memory semantics.
    Atomic,
    /// A scope, then what is shared.
    Subgroup,
    /// A scope, a group operation, a value and perhaps the size of a cluster.
    SubgroupArithmetic,
    Derivative,
    /// A pointer to an input.
    Interpolation,
    IntegerDot,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TexelAccess {
    Sample,
    Gather,
    Fetch,
    Read,
    Write,
}

/// What an instruction does with the pointers, images and samplers that it is given.
#[derive(Clone, Copy)]
pub(crate) enum Handles {
    /// It reads and writes through them, unless it is pure.
    ByEffect,
    /// It is given none.
    None,
    /// It only mentions them.
    Names,
    /// Its result stands for its first operand, or for a part of that.
    Forwards,
    Reads,
    Writes,
    /// It takes an image with its sampler, and reads texels.
    Samples,
    /// Likewise, but it reads none.
    AsksSampler,
}

/// The operands that a result has its precision from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Precision {
    Full,
    OfAll,
    OfFirst,
    OfAllButFirst,
}

#[inline(always)]
pub(crate) fn core(op: Op) -> &'static Row {
    core_set::row(op as usize)
}

#[inline(always)]
pub(crate) fn std450(op: GlslStd450Op) -> &'static Row {
    std450_set::row(op as usize)
}

pub(crate) const UNKNOWN: Row = Row {
    effect: Effect::Any,
    family: Family::Other,
    handles: Handles::ByEffect,
    fold: Fold::Never,
    precision: Precision::Full,
    capabilities: &[],
    extension: None,
    is_in_wgpu: false,
    commutes: false,
    associates: false,
    undoes_itself: false,
    identities: &[],
    with_itself: None,
    opposite: None,
    contracts: false,
    compares_depth: false,
    takes_derivatives: false,
    ends_block: false,
};

const ANY: Row = UNKNOWN;
const OBSERVES: Row = ANY.effect(Effect::Observes);
const PURE: Row = ANY.effect(Effect::Pure);
const TRIVIAL: Row = ANY.effect(Effect::Trivial);

/// The words that rows are written in.
#[rustfmt::skip]
impl Row {
    const fn effect(self, effect: Effect) -> Self { Self { effect, ..self } }
    const fn family(self, family: Family) -> Self { Self { family, ..self } }
    const fn handles(self, handles: Handles) -> Self { Self { handles, ..self } }
    const fn folds(self, fold: Fold) -> Self { Self { fold, ..self } }
    const fn precision(self, precision: Precision) -> Self { Self { precision, ..self } }
    const fn needs(self, capabilities: &'static [Capability]) -> Self { Self { capabilities, ..self } }
    const fn extension(self, name: &'static str) -> Self { Self { extension: Some(name), ..self } }
    const fn wgpu(self) -> Self { Self { is_in_wgpu: true, ..self } }
    const fn commutes(self) -> Self { Self { commutes: true, ..self } }
    const fn associates(self) -> Self { Self { associates: true, ..self } }
    const fn undoes_itself(self) -> Self { Self { undoes_itself: true, ..self } }
    const fn with(self, identities: &'static [(i64, Gives)]) -> Self { Self { identities, ..self } }
    const fn with_itself(self, gives: Gives) -> Self { Self { with_itself: Some(gives), ..self } }
    const fn opposite(self, op: Op) -> Self { Self { opposite: Some(op), ..self } }
    const fn contracts(self) -> Self { Self { contracts: true, ..self } }
    const fn compares_depth(self) -> Self { Self { compares_depth: true, ..self } }
    const fn derives(self) -> Self { Self { takes_derivatives: true, ..self } }
    const fn ends_block(self) -> Self { Self { ends_block: true, ..self } }
}

/// Defines `row`, which finds the row of an instruction of `$set` by its number. A row stands for
/// instructions (`A | B`) and runs of them (`A..=B`). Two rows for one do not compile.
macro_rules! rows {
    ($set:ident; $($($first:ident $(..= $last:ident)?)|+ => $row:expr,)*) => {
        const RUNS: &[&[&[usize]]] = &[$(&[$(&[$set::$first as usize $(, $set::$last as usize)?]),+]),*];
        static ROWS: [super::Row; RUNS.len() + 1] = [super::UNKNOWN, $($row),*];
        const COUNT: usize = super::count(RUNS);
        static PLACES: [u8; COUNT] = super::places(RUNS);

        #[inline(always)]
        pub(super) fn row(number: usize) -> &'static super::Row {
            &ROWS[if number < COUNT { PLACES[number] as usize } else { 0 }]
        }
    };
}
use rows;

/// One more than the number that the last row ends with.
const fn count(rows: &[&[&[usize]]]) -> usize {
    *rows.last().unwrap().last().unwrap().last().unwrap() + 1
}

/// For each number, one more than the place of its row, or 0.
const fn places<const COUNT: usize>(mut rows: &[&[&[usize]]]) -> [u8; COUNT] {
    let (mut places, mut place) = ([0; COUNT], 0);
    while let [row, later @ ..] = rows {
        (rows, place) = (later, place + 1);
        let mut runs = *row;
        while let [run, later @ ..] = runs {
            runs = later;
            let mut number = run[0];
            while number <= run[run.len() - 1] {
                assert!(
                    number < COUNT,
                    "the last row must end with the highest number"
                );
                assert!(places[number] == 0, "an instruction has two rows");
                places[number] = place;
                number += 1;
            }
        }
    }
    places
}
