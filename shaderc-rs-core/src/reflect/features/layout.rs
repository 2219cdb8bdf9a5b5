//! Judges the offsets and strides of blocks by "Offset and Stride Assignment" of the specification.

use ::spirv::{Decoration, Op, StorageClass};

use super::Demands;
use super::module::Module;
use crate::hash::Map;
use crate::layout::{self, Packing};
use crate::sort;
use crate::tree::LayoutRule;

/// From the strictest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rule {
    Strict,
    Relaxed,
    Scalar,
}

pub(super) fn apply(module: &Module, demands: &mut Demands) {
    let (mut base, mut extended) = (
        Judge::new(module, LayoutRule::Std430),
        Judge::new(module, LayoutRule::Std140),
    );
    let (mut laxest, mut is_uniform_packed) = (Rule::Strict, false);
    for inst in &module.instructions {
        let (Op::TypePointer, &[id, ..]) = (inst.op, inst.operands) else {
            continue;
        };
        let Some((class, pointee)) = module.pointer(id) else {
            continue;
        };
        let block = module.innermost(pointee);
        let is_block = module.is_decorated(block, Decoration::Block);
        let rule = match class {
            StorageClass::PhysicalStorageBuffer => base.of(pointee, None, 0).rule,
            StorageClass::Input | StorageClass::Output => continue,
            _ if is_block || module.is_decorated(block, Decoration::BufferBlock) => {
                base.of(block, None, 0).rule
            }
            _ => continue,
        };
        if class == StorageClass::Workgroup && rule == Rule::Scalar {
            demands.feature("workgroupMemoryExplicitLayoutScalarBlockLayout");
        } else {
            laxest = laxest.max(rule);
        }
        is_uniform_packed |= class == StorageClass::Uniform
            && is_block
            && extended.of(block, None, 0).rule == Rule::Scalar;
    }
    match laxest {
        Rule::Strict => {}
        Rule::Relaxed => demands.extension("VK_KHR_relaxed_block_layout"),
        Rule::Scalar => return demands.feature("scalarBlockLayout"),
    }
    if is_uniform_packed {
        demands.feature("uniformBufferStandardLayout");
    }
}

#[derive(Clone, Copy)]
struct Verdict {
    /// Under the strict rule.
    align: u64,
    /// Without the padding at its end.
    size: u64,
    /// The strictest that it obeys.
    rule: Rule,
}

/// How a member lays out the matrices in it.
#[derive(Clone, Copy)]
struct Matrices {
    stride: u64,
    is_row_major: bool,
}

struct Judge<'a> {
    module: &'a Module<'a>,
    /// The least alignment of arrays, matrices and structs: 16 in uniform buffers.
    aggregate_align: u64,
    structs: Map<(u32, u64), Verdict>,
}

impl<'a> Judge<'a> {
    fn new(module: &'a Module<'a>, strict: LayoutRule) -> Self {
        Self {
            module,
            aggregate_align: Packing::new(strict).aggregate_align().into(),
            structs: Map::default(),
        }
    }

    /// A type that starts `at` so many bytes into its block. Only a vector is judged by its place.
    fn of(&mut self, ty: u32, matrices: Option<Matrices>, at: u64) -> Verdict {
        let (module, at) = (self.module, at % 16);
        let scalar = |ty| {
            module
                .scalar(ty)
                .map_or(8, |(_, width)| width.div_ceil(8).into())
        };
        match (module.get(ty).op, module.get(ty).operands, matrices) {
            (Op::TypeVector, &[_, component, count], _) => vector(scalar(component), count.into()),
            (Op::TypeMatrix, &[_, column, columns], Some(matrices)) => {
                let rows = module.get(column).operands[2];
                let (count, length) = match matrices.is_row_major {
                    true => (rows, columns),
                    false => (columns, rows),
                };
                let line = vector(scalar(column), length.into());
                self.repeated(line, count.into(), matrices.stride)
            }
            (Op::TypeArray | Op::TypeRuntimeArray, &[_, element, ref length @ ..], _) => {
                let stride = module.decoration(ty, None, Decoration::ArrayStride);
                let stride = u64::from(stride.unwrap_or(0));
                let count = length.first().and_then(|&length| module.number(length));
                let mut one = self.of(element, matrices, at);
                // Later elements of structs may lie otherwise across the bounds of 16 bytes.
                if module.get(module.innermost(element)).op == Op::TypeStruct {
                    let later = (1..count.unwrap_or(16).into()).map(|index| index * stride);
                    for offset in later.take_while(|offset| offset % 16 != 0) {
                        one.rule = one.rule.max(self.of(element, None, at + offset).rule);
                    }
                }
                self.repeated(one, count.unwrap_or(1).into(), stride)
            }
            (Op::TypeStruct, ..) => match self.structs.get(&(ty, at)) {
                Some(&known) => known,
                None => {
                    let verdict = self.of_struct(ty, at);
                    self.structs.insert((ty, at), verdict);
                    verdict
                }
            },
            _ => vector(scalar(ty), 1),
        }
    }

    fn repeated(&self, one: Verdict, count: u64, stride: u64) -> Verdict {
        let align = one.align.max(self.aggregate_align);
        let is_aligned = stride.is_multiple_of(align);
        Verdict {
            align,
            size: count.saturating_sub(1) * stride + one.size,
            rule: if is_aligned { one.rule } else { Rule::Scalar },
        }
    }

    fn of_struct(&mut self, id: u32, at: u64) -> Verdict {
        let module = self.module;
        let number = |member, kind| module.decoration(id, Some(member), kind).map(u64::from);
        let mut members: Vec<_> = (module.members(id))
            .filter_map(|(member, ty)| Some((number(member, Decoration::Offset)?, member, ty)))
            .collect();
        sort::by(&mut members, &Ord::cmp);
        let mut whole = Verdict {
            size: 0,
            ..vector(self.aggregate_align, 1)
        };
        let mut free = 0;
        for (offset, member, ty) in members {
            let matrices = number(member, Decoration::MatrixStride).map(|stride| Matrices {
                stride,
                is_row_major: number(member, Decoration::RowMajor).is_some(),
            });
            let Verdict { align, size, rule } = self.of(ty, matrices, at + offset);
            let is_vector = module.get(ty).op == Op::TypeVector;
            let own_rule = match offset % align {
                _ if offset < free => Rule::Scalar,
                0 => Rule::Strict,
                _ if is_vector && !layout::straddles((at + offset) as u32, size as u32) => {
                    Rule::Relaxed
                }
                _ => Rule::Scalar,
            };
            // Nothing may lie in the padding that ends an array, a matrix or a struct.
            free = (offset + size).next_multiple_of(if is_vector { 1 } else { align });
            whole = Verdict {
                align: whole.align.max(align),
                size: offset + size,
                rule: whole.rule.max(rule).max(own_rule),
            };
        }
        whole
    }
}

fn vector(scalar_size: u64, count: u64) -> Verdict {
    let layout = Packing::new(LayoutRule::Std430).vector(scalar_size as u32, count as u32);
    Verdict {
        align: layout.align.into(),
        size: layout.size.into(),
        rule: Rule::Strict,
    }
}
