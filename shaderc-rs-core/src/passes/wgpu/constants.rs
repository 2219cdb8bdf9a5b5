//! naga takes a specialization constant only as a plain scalar value, and no constant that is
//! infinite or NaN.

use ::spirv::{Op as Spv, StorageClass};

use super::messages;
use crate::diagnostic::Diagnostics;
use crate::hash::Map;
use crate::ir::{ConstantId, ConstantKind, Function, Module, Op, Operand, Type, TypeId, Value};
use crate::passes::fold::evaluate;
use crate::passes::support::{Context, Rewriter, literal};
use crate::sort;
use crate::source::{Names, Symbol};

fn parts(module: &Module, id: ConstantId) -> Vec<ConstantId> {
    match module.constants[id].kind {
        ConstantKind::Composite(parts) => module.constants[parts].to_vec(),
        ConstantKind::Operation(_, operands) => module.constants[operands]
            .iter()
            .filter_map(|operand| operand.as_constant())
            .collect(),
        _ => Vec::new(),
    }
}

/// `roots` and the constants in them, as far as they are `wanted`. Parts come before their wholes.
fn with_parts(
    module: &Module,
    mut roots: Vec<ConstantId>,
    wanted: &dyn Fn(ConstantId) -> bool,
) -> Vec<ConstantId> {
    let mut found = crate::hash::Set::default();
    while let Some(id) = roots.pop() {
        if wanted(id) && found.insert(id) {
            roots.extend(parts(module, id));
        }
    }
    let mut found: Vec<_> = found.into_iter().collect();
    sort::by_key(&mut found, |id| id.index());
    found
}

/// Gives the constants that size arrays or the workgroup their default values for good.
pub(super) fn freeze_sizes(module: &mut Module, names: &Names, diagnostics: &mut Diagnostics) {
    let lengths =
        (0..module.types.len()).filter_map(|index| match module.types[TypeId::new(index)] {
            Type::Array { length, .. } => length,
            _ => None,
        });
    let sizes = lengths.chain(module.entry.workgroup_size).collect();
    for id in with_parts(module, sizes, &|id| module.constants[id].specialized) {
        let constant = module.constants[id];
        let value = match constant.kind {
            ConstantKind::Specialization {
                id: number,
                default,
            } => {
                diagnostics.report(messages::frozen(
                    names.text(constant.name),
                    number,
                    module.entry.span,
                ));
                Some(ConstantKind::Scalar(default))
            }
            ConstantKind::Operation(op, operands) => {
                let operands = module.constants[operands].to_vec();
                default_of(module, op, constant.ty, &operands)
                    .map(|value| module.constants[value].kind)
            }
            composite => Some(composite),
        };
        match value {
            Some(value) => module.constants.freeze(id, value),
            None => {
                return diagnostics.report(messages::unsupported(
                    "this way to compute a size from specialization constants",
                    module.entry.span,
                ));
            }
        }
    }
    // An application may set one that is not used, if it has a type that naga always takes.
    let constants = &module.constants;
    module.kept_constants.retain(|&id| {
        matches!(constants[id].kind, ConstantKind::Specialization { .. })
            && [TypeId::BOOL, TypeId::INT, TypeId::UINT, TypeId::FLOAT].contains(&constants[id].ty)
    });
}

/// The value of an operation whose operands are frozen.
fn default_of(
    module: &mut Module,
    op: Spv,
    ty: TypeId,
    operands: &[Operand],
) -> Option<ConstantId> {
    let first = operands.first()?.as_constant()?;
    match (op, &operands[1..]) {
        (Spv::Select, [yes, no]) => if module.constants.bits(first)? == 0 {
            no
        } else {
            yes
        }
        .as_constant(),
        (Spv::CompositeExtract, path) => path.iter().try_fold(first, |whole, &index| {
            parts(module, whole).get(literal(index) as usize).copied()
        }),
        _ => evaluate(module, Op::Core(op), ty, operands),
    }
}

/// For each constant, whether naga refuses it.
fn refused(module: &Module) -> Vec<bool> {
    let mut refused = Vec::new();
    for id in (0..module.constants.len()).map(ConstantId::new) {
        let constant = module.constants[id];
        refused.push(match (constant.kind, module.types[constant.ty]) {
            (ConstantKind::Scalar(bits), Type::Float { bits: 16, .. }) => bits & 0x7c00 == 0x7c00,
            (ConstantKind::Scalar(bits), Type::Float { bits: 32, .. }) => {
                !f32::from_bits(bits as u32).is_finite()
            }
            (ConstantKind::Scalar(bits), Type::Float { .. }) => !f64::from_bits(bits).is_finite(),
            (ConstantKind::Composite(parts), _) => {
                constant.specialized
                    || module.constants[parts]
                        .iter()
                        .any(|part| refused.get(part.index()) == Some(&true))
            }
            (kind, _) => matches!(kind, ConstantKind::Operation(..)),
        });
    }
    refused
}

/// Computes the constants that naga refuses at the start of each function that uses them.
pub(super) fn compute_refused(context: &mut Context) {
    let refused = refused(context.module);
    let is_refused = |id: ConstantId| refused.get(id.index()) == Some(&true);
    for id in crate::passes::support::callees_first(context.module) {
        context.with_function(id, |context, function| {
            if id == context.module.entry.function {
                store_initializers(context.module, function, &is_refused);
            }
            compute(context.module, function, &is_refused);
        });
    }
}

fn store_initializers(
    module: &mut Module,
    entry: &mut Function,
    is_refused: &dyn Fn(ConstantId) -> bool,
) {
    let mut out = Rewriter::new(module, entry);
    for id in out.module.globals.ids() {
        let global = &mut out.module.globals[id];
        // wgpu zeroes shared memory by itself.
        let is_shared = global.class == StorageClass::Workgroup;
        if let Some(initializer) = global
            .initializer
            .take_if(|&mut initializer| is_shared || is_refused(initializer))
            && !is_shared
        {
            out.store(Value::Global(id), Value::Constant(initializer));
        }
    }
    entry.body.ids().into_iter().for_each(|id| out.copy(id));
    *entry = out.new;
}

fn compute(module: &mut Module, function: &mut Function, is_refused: &dyn Fn(ConstantId) -> bool) {
    let used = function
        .body
        .as_slice()
        .iter()
        .flat_map(|inst| &function.operands[inst.operands]);
    let needed = with_parts(
        module,
        used.filter_map(|operand| operand.as_constant()).collect(),
        is_refused,
    );
    if needed.is_empty() {
        return;
    }
    let mut out = Rewriter::new(module, function);
    let start = out.copy_params();
    let mut values: Map<Operand, Operand> = Map::default();
    for id in needed {
        let constant = out.module.constants[id];
        let value = match constant.kind {
            ConstantKind::Scalar(bits) => not_finite(&mut out, constant.ty, bits),
            ConstantKind::Operation(op, operands) => {
                let operands = out.module.constants[operands].to_vec();
                out.emit_with(Op::Core(op), constant.ty, &operands)
            }
            _ => {
                let parts: Vec<_> = parts(out.module, id)
                    .into_iter()
                    .map(Value::Constant)
                    .collect();
                out.core(Spv::CompositeConstruct, constant.ty, &parts)
            }
        };
        values.insert(Operand::constant(id), Operand::Value(value));
    }
    function
        .body
        .since(start)
        .into_iter()
        .for_each(|id| out.copy(id));
    *function = out.new;
    let all = function.operands.ids();
    for operand in &mut function.operands[all] {
        *operand = *values.get(operand).unwrap_or(operand);
    }
}

fn not_finite(out: &mut Rewriter, ty: TypeId, bits: u64) -> Value {
    let number = match out.module.types[ty] {
        Type::Float { bits: 16, .. } => (bits & 0x8000) << 16 | 0x7f80_0000 | (bits & 0x3ff) << 13,
        Type::Float { bits: 32, .. } => bits,
        _ => (f64::from_bits(bits) as f32).to_bits().into(),
    };
    let word = out.splat(TypeId::UINT, number);
    let word = hide(out, word);
    let float = out.cast(word, TypeId::FLOAT);
    if ty == TypeId::FLOAT {
        float
    } else {
        out.core(Spv::FConvert, ty, &[float])
    }
}

/// The same value, but not one that naga or a browser knows before the shader runs.
pub(super) fn hide(out: &mut Rewriter, constant: Value) -> Value {
    let variable = out.variable(Symbol::EMPTY, out.type_of(constant));
    out.store(variable, constant);
    out.load(variable)
}
