//! Turns private globals that only the entry function uses into its locals.
//!
//! HLSL's static resources must end up as plain values, and the other passes work on locals.
//!
//! Needs: inlining, to be of much use.
//! Leaves: locals, for `split_aggregates` and `promote_locals`.

use ::spirv::{Op as Spv, StorageClass};

use super::support::{Context, Resources, Rewriter, callees_first, pointee, root, value};
use crate::ir::{Flags, Function, Global, GlobalId, Module, Op, Operand, SourceVariable, Value};
use crate::source::Symbol;

#[derive(Clone, Copy, PartialEq)]
enum Use {
    None,
    Local,
    /// By another function, or by an operation that might care about its class.
    Global,
}

pub(super) fn run(context: &mut Context) {
    let module = &*context.module;
    let is_private =
        |module: &Module, id: GlobalId| module.globals[id].class == StorageClass::Private;
    if !module
        .globals
        .ids()
        .into_iter()
        .any(|id| is_private(module, id))
    {
        return;
    }
    let mut uses = vec![Use::None; module.globals.len()];
    for id in callees_first(module) {
        find_uses(
            module,
            &module.functions[id],
            id == module.entry.function,
            &mut uses,
        );
    }
    let globals = module.globals.ids().into_iter();
    let moved: Vec<_> = globals
        .filter(|&id| is_private(module, id) && uses[id.index()] == Use::Local)
        .collect();
    if !moved.is_empty() {
        context.with_function(module.entry.function, |context, entry| {
            move_into(context.module, entry, &moved)
        });
    }
}

fn find_uses(module: &Module, function: &Function, is_entry: bool, uses: &mut [Use]) {
    for &inst in function.body.as_slice() {
        let accesses = matches!(
            inst.op,
            Op::Core(Spv::Load | Spv::Store | Spv::AccessChain) | Op::Describe(_)
        );
        for (position, operand) in function.operands[inst.operands].iter().enumerate() {
            if let Operand::Value(pointer) = *operand
                && module.types.class(module.type_of(function, pointer))
                    == Some(StorageClass::Private)
                && let Value::Global(global) = root(function, pointer)
            {
                let is_local = is_entry && accesses && position == 0;
                let found = &mut uses[global.index()];
                *found = if is_local && *found != Use::Global {
                    Use::Local
                } else {
                    Use::Global
                };
            }
        }
    }
}

fn move_into(module: &mut Module, entry: &mut Function, moved: &[GlobalId]) {
    let mut locals = vec![None; module.globals.len()];
    let mut out = Rewriter::new(module, entry);
    for &id in moved {
        let global = out.module.globals[id];
        out.module.globals[id].keep = false;
        let local = out.variable(global.name, pointee(out.module, global.ty));
        let relaxed = out
            .module
            .decorations
            .find(global.decorations, ::spirv::Decoration::RelaxedPrecision);
        out.flag(
            local,
            if relaxed.is_some() {
                Flags::RELAXED
            } else {
                Flags::NONE
            },
        );
        describe(&mut out, global, local);
        if let Some(initializer) = global.initializer {
            out.store(local, Value::Constant(initializer));
        }
        locals[id.index()] = Some(local);
    }
    let local_for = |pointer| match pointer {
        Value::Global(global) => locals[global.index()],
        _ => None,
    };
    for id in entry.body.ids() {
        let mut inst = out.visit(id);
        if inst.op == Op::Core(Spv::AccessChain)
            && local_for(root(entry, value(entry.operands_of(id)[0]))).is_some()
        {
            inst.ty = out
                .module
                .types
                .pointer(StorageClass::Function, pointee(out.module, inst.ty));
        }
        out.copy_as(id, inst);
    }
    *entry = out.new;
    let all = entry.operands.ids();
    for operand in &mut entry.operands[all] {
        if let Some(local) = operand.as_value().and_then(local_for) {
            *operand = Operand::Value(local);
        }
    }
}

/// To a debugger too it is a local of the entry function from now on.
fn describe(out: &mut Rewriter, global: Global, local: Value) {
    let variable = SourceVariable {
        name: global.name,
        ty: pointee(out.module, global.ty),
        function: out.module.entry.function,
        argument: None,
        span: global.span,
    };
    let is_resource = Resources::is_resource(out.module, out.module.types.innermost(variable.ty));
    if let Some(debug) = &mut out.module.debug
        && global.name != Symbol::EMPTY
        && !is_resource
    {
        let part = debug.add_variable(variable);
        out.statement(Op::Describe(part), &[local]);
    }
}
