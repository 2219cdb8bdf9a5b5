//! Spreads `coherent` and `volatile` from a variable, parameter or result that holds a resource or
//! a reference: back to the resources that it may be, and on to every access through them.
//!
//! Needs: the variables that lowering made.
//! Leaves: the flags on accesses to shared memory only, which no pass drops; and on each resource
//! the decoration, or under the Vulkan memory model on each access the operands, that say so.

use ::spirv::{Decoration as Kind, ImageOperands, MemoryAccess, Op as Spv, Scope, StorageClass};

use super::flow::{Direction, Flow, Rule};
use crate::ir::{Flags, Function, FunctionId, GlobalId, Inst, InstId, Module, Op, Operand};
use crate::ir::{Type, Value};
use crate::opcode::{Family, TexelAccess};
use crate::passes::support::{argument, literal, pointee, root};

const MARKS: [(Flags, Kind); 2] = [
    (Flags::COHERENT, Kind::Coherent),
    (Flags::VOLATILE, Kind::Volatile),
];

const fn rule(direction: Direction) -> Rule {
    Rule {
        direction,
        carries: |module, ty| {
            !matches!(
                module.types[module.types.scalar(ty)],
                Type::Bool | Type::Int { .. } | Type::Float { .. }
            )
        },
        passes: moves_handle,
        stays_in: |class| matches!(class, StorageClass::Function | StorageClass::Private),
    }
}

pub(in crate::passes) fn run(module: &mut Module) {
    for (mark, kind) in MARKS {
        if module.marks.has(mark) {
            spread(module, mark, kind);
        }
    }
}

fn spread(module: &mut Module, mark: Flags, kind: Kind) {
    let entry = module.entry.function;
    let [mut origins, mut flow] = [Direction::Backward, Direction::Forward]
        .map(|direction| Flow::new(module, &rule(direction)));
    origins.follow_marked(module, mark, moves_handle);
    flow.follow_marked(module, mark, moves_handle);
    for id in module.globals.ids() {
        let list = module.globals[id].decorations;
        if is_storage(module, id)
            && (origins.has_reached(entry, Value::Global(id))
                || module.decorations.find(list, kind).is_some())
        {
            flow.follow(entry, Value::Global(id));
            module.globals[id].decorations = module.decorations.with(list, kind as u32, &[]);
        }
        if module.vulkan_memory_model {
            let list = module.globals[id].decorations;
            module.globals[id].decorations = module.decorations.without(list, kind as u32);
        }
    }
    for &owner in &flow.functions {
        for id in module.functions[owner].body.ids() {
            let function = &module.functions[owner];
            let inst = function.body[id];
            if !is_access(module, function, &inst) {
                module.functions[owner].body[id].flags = inst.flags.without(mark);
            } else if flow.has_reached(owner, argument(function, inst, 0)) {
                module.functions[owner].body[id].flags = inst.flags.with(mark);
                match module.vulkan_memory_model {
                    true => add_operands(module, owner, id, mark),
                    false => decorate_referent(module, owner, id, kind),
                }
            }
        }
    }
}

/// Whether it is a resource that others may write.
fn is_storage(module: &Module, id: GlobalId) -> bool {
    let global = &module.globals[id];
    let single = module.types.innermost(pointee(module, global.ty));
    global.class == StorageClass::StorageBuffer
        || matches!(module.types[single], Type::Image(image) if image.storage)
}

/// Whether it reads or writes a texel, or memory that is not the invocation's own.
fn is_access(module: &Module, function: &Function, inst: &Inst) -> bool {
    use StorageClass::{Function, Private, TileAttachmentQCOM, UniformConstant};
    match inst.op {
        Op::Core(Spv::Load | Spv::Store) => {
            let pointer = module.type_of(function, argument(function, *inst, 0));
            !matches!(
                module.types.class(pointer),
                Some(Function | Private | UniformConstant | TileAttachmentQCOM)
            )
        }
        op => matches!(
            op.row().family,
            Family::Texel(TexelAccess::Read | TexelAccess::Write)
        ),
    }
}

fn moves_handle(module: &Module, function: &Function, inst: &Inst) -> bool {
    !is_access(module, function, inst)
}

/// A reference has no variable, so its block's members are decorated.
fn decorate_referent(module: &mut Module, owner: FunctionId, id: InstId, kind: Kind) {
    let function = &module.functions[owner];
    let reference = root(function, argument(function, function.body[id], 0));
    if let Type::Pointer {
        class: StorageClass::PhysicalStorageBuffer,
        pointee,
    } = module.types[module.type_of(function, reference)]
        && let Type::Struct(block) = module.types[pointee]
    {
        for member in &mut module.types[block].members {
            member.decorations = module
                .decorations
                .with(member.decorations, kind as u32, &[]);
        }
    }
}

/// Makes an access visible or available, unless it states a scope already.
fn add_operands(module: &mut Module, owner: FunctionId, id: InstId, mark: Flags) {
    let scope = Operand::constant(module.constants.uint(Scope::QueueFamily as u32));
    let function = &mut module.functions[owner];
    let of_pointer = |scoped: MemoryAccess| {
        let bits = [
            scoped,
            MemoryAccess::NON_PRIVATE_POINTER,
            MemoryAccess::VOLATILE,
        ];
        bits.map(|bit| bit.bits())
    };
    let of_texel = |scoped: ImageOperands| {
        let bits = [
            scoped,
            ImageOperands::NON_PRIVATE_TEXEL,
            ImageOperands::VOLATILE_TEXEL,
        ];
        bits.map(|bit| bit.bits())
    };
    let (position, [scoped, non_private, volatile]) = match function.body[id].op {
        Op::Core(Spv::Load) => (1, of_pointer(MemoryAccess::MAKE_POINTER_VISIBLE)),
        Op::Core(Spv::Store) => (2, of_pointer(MemoryAccess::MAKE_POINTER_AVAILABLE)),
        Op::Core(Spv::ImageWrite) => (3, of_texel(ImageOperands::MAKE_TEXEL_AVAILABLE)),
        _ => (2, of_texel(ImageOperands::MAKE_TEXEL_VISIBLE)),
    };
    let mut operands = function.operands_of(id).to_vec();
    operands.resize(operands.len().max(position + 1), Operand::Literal(0));
    let old = literal(operands[position]);
    let volatile = if mark == Flags::VOLATILE { volatile } else { 0 };
    operands[position] = Operand::Literal(old | scoped | non_private | volatile);
    operands.extend((old & scoped == 0).then_some(scope));
    function.body[id].operands = function.operands.push_all(&operands);
}
