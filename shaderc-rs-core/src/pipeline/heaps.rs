//! Gives each descriptor heap one binding in all stages and variants.

use crate::reflect::{Descriptor, Heap};
use crate::shader::Shader;
use crate::sort;
use crate::tree::Decoration;

/// For each heap that the user has not placed, the lowest binding of set 0 that is free in all
/// `shaders`. Empty if that is where they lie already.
pub(crate) fn common_heap_bindings(
    shaders: &[&Shader],
    is_free_to_move: impl Fn(Heap) -> bool,
) -> Vec<(Heap, u32)> {
    let mut variables = shaders
        .iter()
        .flat_map(|it| it.linked.module.variables.as_slice());
    if shaders.len() == 1
        || !variables.any(|it| it.decorations.as_slice().contains(&Decoration::Heap))
    {
        return Vec::new();
    }
    let interfaces: Vec<_> = shaders.iter().map(|it| it.interface()).collect();
    let all = || interfaces.iter().flat_map(|it| &it.descriptors);
    let moves = |it: &Descriptor| it.heap.is_some_and(&is_free_to_move);
    let is_taken =
        |&binding: &u32| all().any(|it| (it.set, it.binding) == (0, binding) && !moves(it));
    let heaps: Vec<_> = all()
        .filter(|it| moves(it))
        .filter_map(|it| it.heap)
        .collect();
    let heaps = sort::distinct(heaps);
    let wanted: Vec<_> = heaps
        .into_iter()
        .zip((0..).filter(|it| !is_taken(it)))
        .collect();
    let is_placed = |it: &Descriptor| {
        it.heap
            .is_some_and(|heap| wanted.contains(&(heap, it.binding)))
    };
    match all().filter(|it| moves(it)).all(is_placed) {
        true => Vec::new(),
        false => wanted,
    }
}
