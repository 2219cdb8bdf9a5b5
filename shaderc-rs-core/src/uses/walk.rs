//! Visits each function that the entry point reaches, once, and after those that it calls.

use ::spirv::Op as Spv;

use super::{How, Use, Uses};
use crate::ir::{Function, Inst, Module, Op, Operand, Type, Value, callees_first};
use crate::opcode::{Effect, Handles, Row};
use crate::source::Span;

/// `module` is legal.
pub(crate) fn find(module: &Module) -> Uses {
    let mut globals = vec![Use::NONE; module.globals.len()].into_boxed_slice();
    let mut parameters = Vec::new();
    for id in callees_first(module) {
        let function = &module.functions[id];
        let mut walk = Walk {
            module,
            function,
            insts: function.body.as_slice(),
            operands: function.operands.as_slice(),
            globals: &mut globals,
            callees: &parameters,
            parameters: Vec::new(),
        };
        let mut rest = walk.insts;
        while let [inst, more @ ..] = rest {
            walk.instruction(inst);
            rest = more;
        }
        let found = walk.parameters;
        if !found.is_empty() {
            parameters.resize_with(module.functions.len(), Vec::new);
            parameters[id.index()] = found;
        }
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
    insts: &'a [Inst],
    operands: &'a [Operand],
    globals: &'a mut [Use],
    /// For each function that has been visited, its `parameters`. Empty until one has any.
    callees: &'a [Vec<Use>],
    /// What the function does through its parameters, by position, up to the last that it uses.
    parameters: Vec<Use>,
}

impl Walk<'_> {
    #[inline(always)]
    fn instruction(&mut self, inst: &Inst) {
        match inst.op {
            Op::Core(op @ (Spv::Load | Spv::Store | Spv::AccessChain)) => {
                let pointer = self.operands[inst.operands.at(0).index()];
                if let Operand::Value(Value::Local(id)) = pointer
                    && let Op::Variable(_) = self.insts[id.index()].op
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
                let parameters = self
                    .callees
                    .get(callee.index())
                    .map_or(&[][..], Vec::as_slice);
                for (position, &argument) in
                    self.function.operands[inst.operands].iter().enumerate()
                {
                    let mut found = at(How::NONE, inst.span);
                    found.add(parameters.get(position).unwrap_or(&Use::NONE));
                    self.note_if_handle(argument, &found);
                }
            }
            Op::Core(_) | Op::Glsl(_) | Op::Extended(..) => {
                let row = inst.op.row();
                if !matches!(row.handles, Handles::None) {
                    let found = at(access(row), inst.span);
                    for operand in inst.operands {
                        self.note_if_handle(self.operands[operand.index()], &found);
                    }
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
            let inst = &self.insts[id.index()];
            match inst.op {
                // An address is data, and what it leads to is no part of where it was kept.
                Op::Core(Spv::Load) if self.module.types.pointee(inst.ty).is_some() => return,
                Op::Core(Spv::SampledImage) => self.note_sampler(inst, found),
                Op::Core(Spv::Load) => {}
                Op::Param(_) => {
                    if let Some(position) = function.params_at(0).position(|param| param == id) {
                        let count = self.parameters.len().max(position + 1);
                        self.parameters.resize(count, Use::NONE);
                        self.parameters[position].add(found);
                    }
                    return;
                }
                op if matches!(op.row().handles, Handles::Forwards) => {}
                _ => return,
            }
            operand = self.operands[inst.operands.at(0).index()];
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

fn access(row: &Row) -> How {
    match row.handles {
        Handles::ByEffect if matches!(row.effect, Effect::Observes | Effect::Any) => {
            How::READ | How::WRITTEN
        }
        Handles::ByEffect | Handles::None | Handles::Names | Handles::Forwards => How::NONE,
        Handles::Reads => How::READ,
        Handles::Writes => How::WRITTEN,
        Handles::Samples if row.compares_depth => How::READ | How::COMPARED,
        Handles::Samples => How::READ | How::SAMPLED,
        Handles::AsksSampler => How::SAMPLED,
    }
}
