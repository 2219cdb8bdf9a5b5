//! The rules on scopes and semantics (GL_KHR_memory_scope_semantics).

use ::spirv::{Capability, MemorySemantics as Bits, Scope};

use super::Checker;
use crate::check::builtin::atomic::ALL_MEMORY;
use crate::check::builtin::messages;
use crate::tree::ExprId;

/// What the semantics are for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ordered {
    Load,
    Store,
    Update,
    ControlBarrier,
    MemoryBarrier,
    /// The two halves of a control barrier.
    Arrive,
    Wait,
}

const RELEASING: Bits = Bits::RELEASE.union(Bits::ACQUIRE_RELEASE);
const ACQUIRING: Bits = Bits::ACQUIRE.union(Bits::ACQUIRE_RELEASE);
const ORDERS: Bits = RELEASING.union(ACQUIRING);
const STORAGE: Bits = ALL_MEMORY.union(Bits::OUTPUT_MEMORY);
const MODIFIERS: Bits = Bits::MAKE_AVAILABLE
    .union(Bits::MAKE_VISIBLE)
    .union(Bits::VOLATILE);

/// `arguments` are a scope, then pairs of storage semantics and semantics. A second pair is for a
/// comparison that fails.
pub(super) fn check(checker: &mut Checker, ordered: Ordered, arguments: &[ExprId]) {
    let cx = &mut checker.cx;
    let mut needs_model = cx.module.constant_int(arguments[0]) == Some(Scope::QueueFamily as i64);
    for (pair, ordered) in arguments[1..].chunks(2).zip([ordered, Ordered::Load]) {
        let bits = |at: usize| {
            Some(Bits::from_bits_retain(
                cx.module.constant_int(pair[at])? as u32
            ))
        };
        let (Some(storage), Some(order)) = (bits(0), bits(1)) else {
            continue;
        };
        needs_model |= order.intersects(MODIFIERS) || storage.contains(Bits::OUTPUT_MEMORY);
        if let Some(rule) = broken_rule(ordered, storage, order) {
            let span = cx.module.span(pair[0]).to(cx.module.span(pair[1]));
            cx.report(messages::must_be("these semantics", rule, span));
        }
    }
    if needs_model {
        cx.module
            .need_capability(cx.body.function, Capability::VulkanMemoryModel as u32);
    }
}

fn broken_rule(ordered: Ordered, storage: Bits, order: Bits) -> Option<&'static str> {
    use Ordered::*;
    let orders = (order & ORDERS).bits().count_ones();
    let is_barrier = !matches!(ordered, Load | Store | Update);
    let rules = [
        (
            !STORAGE.contains(storage),
            "made of `gl_StorageSemantics` constants first",
        ),
        (
            !(ORDERS | MODIFIERS).contains(order),
            "made of `gl_Semantics` constants second",
        ),
        (
            orders > 1,
            "only one of acquire, release and acquire-release",
        ),
        (
            ordered == Load && order.intersects(RELEASING),
            "relaxed or acquire, since nothing is written",
        ),
        (
            ordered == Store && order.intersects(ACQUIRING),
            "relaxed or release, since nothing is read",
        ),
        (
            ordered == Arrive
                && (order.intersects(ACQUIRING) || orders == 0 && !storage.is_empty()),
            "release, or relaxed and for no storage",
        ),
        (
            ordered == Wait && (order.intersects(RELEASING) || orders == 0 && !storage.is_empty()),
            "acquire, or relaxed and for no storage",
        ),
        (
            ordered == MemoryBarrier && orders == 0,
            "acquire, release or acquire-release",
        ),
        (
            is_barrier && !order.is_empty() && storage.is_empty(),
            "for some kind of storage",
        ),
        (
            is_barrier && order.contains(Bits::VOLATILE),
            "without `gl_SemanticsVolatile` in a barrier",
        ),
        (
            order.contains(Bits::MAKE_AVAILABLE) && !order.intersects(RELEASING),
            "releasing, to make writes available",
        ),
        (
            order.contains(Bits::MAKE_VISIBLE) && !order.intersects(ACQUIRING),
            "acquiring, to make writes visible",
        ),
    ];
    rules.iter().find(|rule| rule.0).map(|rule| rule.1)
}
