//! Checks that two stages see one buffer alike. Either may leave members out.

use super::{Mark, Reflected, between, messages};
use crate::diagnostic::Message;
use crate::reflect::{DataType, Field, Struct};

/// Beyond so many members, structs are compared whole. Nesting can double them at each level.
const MOST_LEAVES: usize = 1000;

/// A member that is no struct, at any depth of structs.
struct Leaf<'a> {
    path: String,
    offset: u32,
    field: &'a Field,
}

impl Leaf<'_> {
    fn end(&self) -> u32 {
        match self.field.ty {
            DataType::Array { length: None, .. } => u32::MAX,
            _ => self.offset.saturating_add(self.field.size),
        }
    }

    fn mark<'s>(&self, stage: &'s Reflected) -> Mark<'s> {
        let ty = self.field.ty.describe(&stage.interface.structs);
        let stride = match self.field.ty {
            DataType::Array { stride, .. } => format!(" with stride {stride}"),
            DataType::Matrix(matrix) => format!(" with stride {}", matrix.stride),
            _ => String::new(),
        };
        let remark = format!("`{ty}` at offset {}{stride}", self.offset);
        stage.mark(self.field.span, remark)
    }
}

/// Each is a stage and the index of a block among its structs. `what` names the buffer.
pub(super) fn disagreement(
    what: &str,
    (stage, block): (&Reflected, usize),
    (other_stage, other_block): (&Reflected, usize),
) -> Option<Message> {
    let (structs, other_structs) = (&stage.interface.structs, &other_stage.interface.structs);
    let others = leaves(other_structs, other_block);
    leaves(structs, block).iter().find_map(|leaf| {
        let shape = leaf.field.ty.shape(structs);
        let other = others.iter().find(|other| {
            let overlaps = leaf.offset < other.end() && other.offset < leaf.end();
            (overlaps || leaf.path == other.path)
                && (leaf.offset, shape) != (other.offset, other.field.ty.shape(other_structs))
        })?;
        let problem = messages::block_mismatch(what);
        Some(between(problem, leaf.mark(stage), other.mark(other_stage)))
    })
}

fn leaves(structs: &[Struct], block: usize) -> Vec<Leaf<'_>> {
    let members = |index: usize, prefix: &str, base: u32| -> Vec<_> {
        let fields = structs[index].fields.iter().rev();
        let leaves = fields.map(|field| Leaf {
            path: format!("{prefix}.{}", field.name),
            offset: base.saturating_add(field.offset),
            field,
        });
        leaves.collect()
    };
    let (mut pending, mut leaves) = (members(block, "", 0), Vec::new());
    let mut budget = MOST_LEAVES;
    while let Some(next) = pending.pop() {
        match next.field.ty {
            DataType::Struct(index) if budget > 0 => {
                budget = budget.saturating_sub(structs[index].fields.len());
                pending.extend(members(index, &next.path, next.offset));
            }
            _ => leaves.push(next),
        }
    }
    leaves
}
