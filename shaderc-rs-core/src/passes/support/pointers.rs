//! What pointers point into, and which types are resources.

use ::spirv::{BuiltIn, Decoration, MemoryAccess, Op as Spv, StorageClass};

use super::{argument, made_by, pointee, value};
use crate::arena::List;
use crate::ir::{self, Function, Global, Inst, Module, Op, Operand, Type, TypeId, Value};

/// What a pointer's access chains start from.
#[inline]
pub(in crate::passes) fn root(function: &Function, mut pointer: Value) -> Value {
    while let Some(chain) = made_by(function, pointer, Spv::AccessChain) {
        pointer = argument(function, chain, 0);
    }
    pointer
}

/// The indices that lead from its [`root`] to `pointer`.
pub(in crate::passes) fn indices_to(function: &Function, mut pointer: Value) -> Vec<Value> {
    let mut indices = Vec::new();
    while let Some(chain) = made_by(function, pointer, Spv::AccessChain) {
        indices.extend(
            function.operands[chain.operands][1..]
                .iter()
                .rev()
                .map(|&index| value(index)),
        );
        pointer = argument(function, chain, 0);
    }
    if indices.len() > 1 {
        indices.reverse();
    }
    indices
}

/// Whether an instruction is a `Load` or `Store` that is neither volatile nor ordered.
#[inline]
pub(in crate::passes) fn is_plain_access(function: &Function, inst: Inst) -> bool {
    let mask_position = match inst.op {
        Op::Core(Spv::Load) => 1,
        Op::Core(Spv::Store) => 2,
        _ => return false,
    };
    match function.operands[inst.operands].get(mask_position) {
        _ if inst.is_ordered() => false,
        Some(&Operand::Literal(mask)) => mask & !MemoryAccess::ALIGNED.bits() == 0,
        _ => true,
    }
}

/// A part of memory that overlaps no other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::passes) enum Region {
    /// Nothing changes it while the shader runs.
    Constant,
    /// It may change, or be looked at, at any time.
    Volatile,
    /// Its number is below [`Regions::count`].
    Writable(usize),
}

/// The regions of a module's pointers.
pub(in crate::passes) struct Regions {
    globals: Vec<Region>,
}

/// Any two buffers may be the same, and so may blocks of shared memory, or two parameters.
pub(in crate::passes) const BUFFERS: Region = Region::Writable(0);
const SHARED: Region = Region::Writable(1);
const PARAMETERS: Region = Region::Writable(2);
const GROUPS: usize = 3;

impl Regions {
    pub(in crate::passes) fn new(module: &Module) -> Self {
        let mut volatile_types = TypeFacts::new(|module, ty| match module.types[ty] {
            Type::Struct(id) => {
                let members = &module.types[id].members;
                members
                    .iter()
                    .any(|member| is_volatile(module, member.decorations))
            }
            _ => false,
        });
        let region = |(global, number): (&Global, usize)| match global.class {
            // The decorations of an image are about its texels.
            StorageClass::UniformConstant => Region::Constant,
            _ if is_volatile(module, global.decorations) => Region::Volatile,
            _ if volatile_types.holds(module, pointee(module, global.ty)) => Region::Volatile,
            StorageClass::Input if changes(module, global) => Region::Volatile,
            StorageClass::Input | StorageClass::Uniform | StorageClass::PushConstant => {
                Region::Constant
            }
            StorageClass::Private | StorageClass::Output => Region::Writable(number),
            StorageClass::Workgroup => SHARED,
            _ => BUFFERS,
        };
        Self {
            globals: module
                .globals
                .as_slice()
                .iter()
                .zip(GROUPS..)
                .map(region)
                .collect(),
        }
    }

    /// A number below [`count`](Self::count) that is this pointer's alone.
    pub(in crate::passes) fn number(&self, pointer: Value) -> usize {
        match pointer {
            Value::Global(id) => GROUPS + id.index(),
            Value::Local(id) => GROUPS + self.globals.len() + id.index(),
            Value::Constant(_) => 0,
        }
    }

    pub(in crate::passes) fn count(&self, function: &Function) -> usize {
        GROUPS + self.globals.len() + function.body.len()
    }

    pub(in crate::passes) fn of(
        &self,
        module: &Module,
        function: &Function,
        pointer: Value,
    ) -> Region {
        match root(function, pointer) {
            Value::Global(global) => self.globals[global.index()],
            Value::Local(id) => match (
                function.body[id].op,
                module.types.class(function.body[id].ty),
            ) {
                (Op::Variable(_), _) => Region::Writable(self.number(Value::Local(id))),
                (Op::Param(_), Some(StorageClass::Function)) => PARAMETERS,
                (_, Some(StorageClass::UniformConstant)) => Region::Constant,
                _ => Region::Volatile,
            },
            Value::Constant(_) => Region::Volatile,
        }
    }
}

fn is_volatile(module: &Module, decorations: List<ir::Decoration>) -> bool {
    let has = |kind| module.decorations.find(decorations, kind).is_some();
    has(Decoration::Volatile) || has(Decoration::Coherent)
}

/// Whether an input is one that demotion or a reported intersection changes.
fn changes(module: &Module, input: &Global) -> bool {
    let built_in = module
        .decorations
        .literal(input.decorations, Decoration::BuiltIn);
    matches!(
        built_in.and_then(BuiltIn::from_u32),
        Some(BuiltIn::HelperInvocation | BuiltIn::RayTmaxKHR)
    )
}

/// Remembers for each type whether it, or anything in it, passes a test.
struct TypeFacts {
    test: fn(&Module, TypeId) -> bool,
    known: Vec<Option<bool>>,
    /// The types that wait for their parts.
    pending: Vec<TypeId>,
}

impl TypeFacts {
    fn new(test: fn(&Module, TypeId) -> bool) -> Self {
        Self {
            test,
            known: Vec::new(),
            pending: Vec::new(),
        }
    }

    fn holds(&mut self, module: &Module, ty: TypeId) -> bool {
        self.known.resize(module.types.len(), None);
        self.pending.push(ty);
        while let Some(&next) = self.pending.last() {
            let (waiting, mut inside) = (self.pending.len(), false);
            let mut look_at = |part: TypeId| match self.known[part.index()] {
                Some(holds) => inside |= holds,
                None => self.pending.push(part),
            };
            match module.types[next] {
                _ if self.known[next.index()].is_some() => {}
                Type::Array { element, .. } => look_at(element),
                Type::Struct(id) => module.types[id]
                    .members
                    .iter()
                    .for_each(|it| look_at(it.ty)),
                _ => {}
            }
            if self.pending.len() == waiting {
                self.known[next.index()].get_or_insert_with(|| inside || (self.test)(module, next));
                self.pending.pop();
            }
        }
        self.known[ty.index()] == Some(true)
    }
}

/// Tells which types Vulkan does not allow in variables, composites and phis.
pub(in crate::passes) struct Resources(TypeFacts);

impl Resources {
    pub(in crate::passes) fn new() -> Self {
        Self(TypeFacts::new(Self::is_resource))
    }

    /// Whether it is a handle or a logical pointer.
    pub(in crate::passes) fn is_resource(module: &Module, ty: TypeId) -> bool {
        match module.types[ty] {
            Type::Image(_) | Type::Sampler | Type::SampledImage(_) => true,
            Type::Opaque { opcode, .. } => opcode == Spv::TypeAccelerationStructureKHR as u16,
            Type::Pointer { class, .. } => class != StorageClass::PhysicalStorageBuffer,
            _ => false,
        }
    }

    /// Whether it is or holds a resource.
    #[inline]
    pub(in crate::passes) fn are_in(&mut self, module: &Module, ty: TypeId) -> bool {
        match module.types[ty] {
            Type::Array { .. } | Type::Struct(_) => self.0.holds(module, ty),
            _ => Self::is_resource(module, ty),
        }
    }
}
