//! The descriptor heaps. An entry has no type until it is converted to one.

use ::spirv::Op;

use super::Resources;
use crate::check::Context;
use crate::check::hlsl::messages;
use crate::source::{Span, Symbol};
use crate::tree::{Decoration, ExprId, ExprKind, Length, Opaque, Storage, Type, Variable};

const RESOURCE_HEAP: &str = "ResourceDescriptorHeap";
const SAMPLER_HEAP: &str = "SamplerDescriptorHeap";
pub(crate) const NAMES: [&str; 2] = [RESOURCE_HEAP, SAMPLER_HEAP];

/// `heap[index]`.
pub(crate) fn index(cx: &mut Context, heap: Symbol, index: ExprId, span: Span) -> ExprId {
    if cx.ty(index).is_error() {
        return index;
    }
    let entry = Opaque {
        name: heap,
        op: Op::Nop,
        operands: Vec::new(),
    };
    let ty = Type::Opaque(cx.module.types.opaques.intern(entry));
    let index = cx.module.expr_lists.push_all(&[index]);
    cx.module.add(ExprKind::Sequence(index), ty, span)
}

/// Whether `entry` is the type of the entries of the heap that holds a `ty`.
pub(crate) fn converts(cx: &Context, entry: Type, ty: Type) -> bool {
    let (types, Type::Opaque(id)) = (&cx.module.types, entry) else {
        return false;
    };
    cx.text(types.opaques[id].name)
        == match ty {
            Type::Sampler(_) => SAMPLER_HEAP,
            Type::Image(_) | Type::AccelerationStructure => RESOURCE_HEAP,
            Type::Buffer(_) if !types.is_reference(ty) => RESOURCE_HEAP,
            _ => return false,
        }
}

impl Resources {
    /// Converts an entry to `ty`.
    pub(crate) fn heap_entry(
        &mut self,
        cx: &mut Context,
        entry: ExprId,
        ty: Type,
        span: Span,
    ) -> ExprId {
        let module = &mut cx.module;
        let index = match module.exprs[entry].kind {
            ExprKind::Sequence(index) if index.len() == 1 => module.expr_lists[index.at(0)],
            ExprKind::Conditional {
                condition,
                accept,
                reject,
            } => {
                let [accept, reject] =
                    [accept, reject].map(|entry| self.heap_entry(cx, entry, ty, span));
                return cx.module.conditional([condition, accept, reject], span);
            }
            _ => return cx.fail(messages::untyped_heap_entry(span)),
        };
        let name = cx.names.intern(if let Type::Sampler(_) = ty {
            SAMPLER_HEAP
        } else {
            RESOURCE_HEAP
        });
        let view = *self.heap_views.entry(ty).or_insert_with(|| {
            let mut view = Variable::new(
                name,
                module.types.array(ty, Length::Unsized),
                Storage::Resource,
                span,
            );
            view.decorations.add(Decoration::Heap);
            module.variables.push(view)
        });
        let view = module.variable(view, span);
        module.index(view, index, span)
    }
}
