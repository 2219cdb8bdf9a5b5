//! Visits each function that the entry point reaches, once, and after those that it calls.

use ::spirv::Op as Spv;

use super::{How, Use, Uses};
use crate::ir::{Function, Inst, Module, Op, Operand, Type, Value, callees_first};
use crate::opcode::{Effect, Family, TexelAccess};
use crate::source::Span;

/// `module` is legal.
pub(crate) fn find(module: &Module) -> Uses {
    let mut globals = vec![Use::NONE; module.globals.len()];
    let mut parameters = vec![Vec::new(); module.functions.len()];
    for id in callees_first(module) {
        let function = &module.functions[id];
        let mut walk = Walk {
            module,
            function,
            globals: &mut globals,
            callees: &parameters,
            parameters: Vec::new(),
        };
        let mut rest = function.body.as_slice();
        while let [inst, more @ ..] = rest {
            walk.instruction(inst);
            rest = more;
        }
        parameters[id.index()] = walk.parameters;
    }
    for id in module.globals.ids() {
        if let Some(counter) = module.globals[id].counter
            && globals[counter.index()].is_used()
        {
            globals[id.index()].add(&at(How::COUNTED, Span::NONE));
        }
    }
    Uses(globals)
}

struct Walk<'a> {
    module: &'a Module,
    function: &'a Function,
    globals: &'a mut [Use],
    /// For each function that has been visited, its `parameters`.
    callees: &'a [Vec<Use>],
    /// What the function does through its parameters, by position, up to the last that it uses.
    parameters: Vec<Use>,
}

impl Walk<'_> {
    #[inline(always)]
    fn instruction(&mut self, inst: &Inst) {
        let function = self.function;
        match inst.op {
            Op::Core(op) if is_arithmetic(op) => {}
            Op::Core(op @ (Spv::Load | Spv::Store | Spv::AccessChain)) => {
                let pointer = function.operands[inst.operands.at(0)];
                if let Operand::Value(Value::Local(id)) = pointer
                    && let Op::Variable(_) = function.body[id].op
                {
                    return;
                }
                let how = match self.module.types[inst.ty] {
                    _ if matches!(op, Spv::AccessChain) => How::NONE,
                    Type::Image(_) | Type::SampledImage(_) | Type::Sampler => How::NONE,
                    Type::Void => How::WRITTEN,
                    _ => How::READ,
                };
                self.note(pointer, &at(how, inst.span));
            }
            Op::Call(callee) => {
                let parameters = &self.callees[callee.index()];
                for (position, &argument) in function.operands[inst.operands].iter().enumerate() {
                    let mut found = at(How::NONE, inst.span);
                    found.add(parameters.get(position).unwrap_or(&Use::NONE));
                    self.note_if_handle(argument, &found);
                }
            }
            Op::Core(_) | Op::Glsl(_) | Op::Extended(..) => {
                let found = at(access(inst.op), inst.span);
                for &operand in &function.operands[inst.operands] {
                    self.note_if_handle(operand, &found);
                }
            }
            _ => {}
        }
    }

    /// Other operands are data, which only happens to have been loaded from somewhere.
    fn note_if_handle(&mut self, operand: Operand, found: &Use) {
        if let Operand::Value(value) = operand
            && let Type::Pointer { .. } | Type::Image(_) | Type::SampledImage(_) | Type::Sampler =
                self.module.types[self.module.type_of(self.function, value)]
        {
            self.note(operand, found);
        }
    }

    fn note_sampler(&mut self, combination: &Inst, found: &Use) {
        let (types, mut found) = (&self.module.types, *found);
        if let Type::SampledImage(image) = types[combination.ty]
            && let Type::Image(image) = types[image]
            && let Type::Int { .. } = types[image.texel]
            && found.how.has(How::SAMPLED)
        {
            found.how = found.how | How::INTEGERS;
        }
        self.note(self.function.operands[combination.operands][1], &found);
    }

    /// Follows a pointer or a resource back to its global or parameter.
    fn note(&mut self, mut operand: Operand, found: &Use) {
        let function = self.function;
        loop {
            let id = match operand {
                Operand::Value(Value::Global(id)) => return self.globals[id.index()].add(found),
                Operand::Value(Value::Local(id)) => id,
                _ => return,
            };
            let inst = &function.body[id];
            match inst.op {
                // An address is data, and what it leads to is no part of where it was kept.
                Op::Core(Spv::Load) if self.module.types.pointee(inst.ty).is_some() => return,
                Op::Core(Spv::SampledImage) => self.note_sampler(inst, found),
                Op::Core(
                    Spv::AccessChain
                    | Spv::Load
                    | Spv::CopyObject
                    | Spv::Image
                    | Spv::ImageTexelPointer,
                ) => {}
                Op::Param(_) => {
                    if let Some(position) = function.params_at(0).position(|param| param == id) {
                        let count = self.parameters.len().max(position + 1);
                        self.parameters.resize(count, Use::NONE);
                        self.parameters[position].add(found);
                    }
                    return;
                }
                _ => return,
            }
            operand = function.operands[inst.operands][0];
        }
    }
}

#[inline(always)]
fn at(how: How, span: Span) -> Use {
    Use {
        how: how | How::MENTIONED,
        sampled_at: span,
        compared_at: span,
    }
}

/// Whether it only works on numbers and composites of them. Most instructions do.
#[inline(always)]
fn is_arithmetic(op: Spv) -> bool {
    let code = op as u32;
    Spv::VectorExtractDynamic as u32 <= code && code <= Spv::CompositeInsert as u32
        || Spv::ConvertFToU as u32 <= code && code <= Spv::FwidthCoarse as u32
}

/// What an operation does with the pointers and resources that it is given.
fn access(op: Op) -> How {
    use Spv::*;
    let row = op.row();
    let sampling = match row.compares_depth {
        true => How::READ | How::COMPARED,
        false => How::READ | How::SAMPLED,
    };
    match (op, row.family) {
        (_, Family::Texel(TexelAccess::Sample | TexelAccess::Gather)) => sampling,
        (_, Family::Texel(TexelAccess::Fetch | TexelAccess::Read) | Family::Interpolation) => {
            How::READ
        }
        (_, Family::Texel(TexelAccess::Write)) => How::WRITTEN,
        (Op::Core(AtomicStore), _) => How::WRITTEN,
        (Op::Core(ImageQueryLod), _) => How::SAMPLED,
        (Op::Core(AtomicLoad | CooperativeMatrixLoadKHR | CooperativeMatrixLoadTensorNV), _) => {
            How::READ
        }
        (Op::Core(Decorate | DecorateId | DecorateString), _) => How::NONE,
        _ if row.effect <= Effect::Pure => How::NONE,
        _ => How::READ | How::WRITTEN,
    }
}
