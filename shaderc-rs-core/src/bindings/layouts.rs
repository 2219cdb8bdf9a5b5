//! Writes a pipeline's layout as plain numbers.

use std::fmt::Write;

use super::messages;
use crate::diagnostic::Message;
use crate::pipeline::{PipelineLayout, View};

/// No device binds more at once.
const MOST_SETS: u32 = 64;

/// The module `layout`.
pub(super) fn plain(layout: &PipelineLayout) -> String {
    let mut bindings = String::new();
    for binding in &layout.bindings {
        let first = binding.descriptor();
        let _ = writeln!(
            bindings,
            "Binding {{ name: {:?}, set: {}, binding: {}, descriptor_type: {}, count: {:?}, stages: {:#x} }},",
            first.name,
            first.set,
            first.binding,
            binding.descriptor_type,
            first.count,
            binding.stages
        );
    }
    let push_constants = layout.push_constants.map_or("None".to_owned(), |range| {
        let (stages, offset, size) = (range.stages, range.offset, range.size());
        format!("Some(PushConstants {{ stages: {stages:#x}, offset: {offset}, size: {size} }})")
    });
    format!(
        "/// What the stages need of the application, merged.
        pub mod layout {{
            {}/// In order of set and binding.
            pub const BINDINGS: &[Binding] = &[
                {bindings}];
            /// One range that covers the push constants of all stages.
            pub const PUSH_CONSTANTS: Option<PushConstants> = {push_constants};
        }}\n",
        include_str!("support/layout.rs.in")
    )
}

/// The elements of an array with a slice of entries for each set, from set 0 on.
pub(super) fn by_set<'a>(
    entries: impl Iterator<Item = (View<'a>, String)>,
) -> Result<String, Message> {
    let mut sets = Vec::new();
    for ((stage, descriptor), entry) in entries {
        if descriptor.set >= MOST_SETS {
            return Err(stage.render(&messages::high_set(descriptor, MOST_SETS)));
        }
        sets.resize(descriptor.set as usize + 1, String::new());
        sets[descriptor.set as usize] += &entry;
    }
    let slices: Vec<_> = sets.iter().map(|set| format!("&[\n{set}],\n")).collect();
    Ok(slices.concat())
}
