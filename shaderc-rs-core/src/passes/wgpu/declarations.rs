//! Helpers for the passes that replace global variables.

use ::spirv::{BuiltIn, Decoration as Kind, StorageClass};

use crate::arena::List;
use crate::hash::Set;
use crate::ir::{Decoration, Global, GlobalId, Module, Operand, Type, TypeId, Value};
use crate::passes::support::callees_first;
use crate::source::{Span, Symbol};

/// For each global, where the code that runs first mentions it.
pub(super) fn first_uses(module: &Module) -> Vec<Option<Span>> {
    let mut uses = vec![None; module.globals.len()];
    for id in callees_first(module) {
        let function = &module.functions[id];
        for inst in function.body.as_slice() {
            for operand in &function.operands[inst.operands] {
                if let Operand::Value(Value::Global(global)) = *operand {
                    uses[global.index()].get_or_insert(inst.span);
                }
            }
        }
    }
    uses
}

/// The decorations of `list` but for the `dropped` kinds, and then the `added` ones.
pub(super) fn redecorate(
    module: &mut Module,
    mut list: List<Decoration>,
    dropped: &[Kind],
    added: &[(Kind, Option<u32>)],
) -> List<Decoration> {
    let decorations = &mut module.decorations;
    for &kind in dropped {
        list = decorations.without(list, kind as u32);
    }
    for &(kind, number) in added {
        list = decorations.with(list, kind as u32, number.map(Operand::Literal).as_slice());
    }
    list
}

/// A new global without an initializer.
pub(super) fn add_global(
    module: &mut Module,
    span: Span,
    name: Symbol,
    class: StorageClass,
    pointee: TypeId,
    decorations: List<Decoration>,
) -> GlobalId {
    let ty = module.types.pointer(class, pointee);
    module.globals.push(Global {
        name,
        ty,
        class,
        decorations,
        initializer: None,
        counter: None,
        sampler_binding: None,
        keep: false,
        span,
    })
}

pub(super) fn find_built_in(module: &Module, built_in: BuiltIn) -> Option<GlobalId> {
    module.globals.ids().into_iter().find(|&id| {
        let list = module.globals[id].decorations;
        module.decorations.literal(list, Kind::BuiltIn) == Some(built_in as u32)
    })
}

pub(super) fn add_built_in(
    module: &mut Module,
    built_in: BuiltIn,
    class: StorageClass,
    ty: TypeId,
) -> GlobalId {
    let added = [(Kind::BuiltIn, Some(built_in as u32))];
    let decorations = redecorate(module, List::EMPTY, &[], &added);
    add_global(
        module,
        module.entry.span,
        Symbol::EMPTY,
        class,
        ty,
        decorations,
    )
}

/// Whether a member of a struct, at any depth of structs, has a scalar or a type that passes `test`.
pub(super) fn has_member(module: &Module, ty: TypeId, test: fn(Type) -> bool) -> bool {
    let (mut pending, mut seen) = (vec![ty], Set::default());
    while let Some(ty) = pending.pop() {
        match module.types[module.types.scalar(ty)] {
            Type::Struct(id) if seen.insert(id) => {
                pending.extend(module.types[id].members.iter().map(|member| member.ty));
            }
            other if test(other) => return true,
            _ => {}
        }
    }
    false
}
