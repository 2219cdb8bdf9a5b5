//! Takes `precise`, `NonUniform`, `coherent` and `volatile` from where the source says them to the
//! instructions that they are about.
//!
//! Lowering flags only the instructions that touch a qualified declaration. Each mark is then a
//! rule for one search of the module's [`flow`]. Marking too much changes no result.

pub(super) mod coherent;
mod flow;
pub(super) mod non_uniform;
pub(super) mod precise;

#[cfg(test)]
super::text_tests::text_tests! {
    coherent => |it| coherent::run(it.context.module),
    non_uniform => |it| non_uniform::run(it.context.module),
    precise => |it| precise::run(it.context.module),
}
