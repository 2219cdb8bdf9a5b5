//! Writes functions, with their parameters and variables.

use ::spirv::{Op as Spv, StorageClass};

use super::annotations::tells_of_aliasing;
use super::blocks::{Edge, Frame};
use super::{Section, Word, Writer, messages};
use crate::hash::Set;
use crate::ir::{Flags, Function, FunctionId, Inst, InstId, Interner, Op, Operand, TypeId, Value};
use crate::options::{Debugging, Target};
use crate::source::{Span, Symbol};

/// What is known of the function being written. Its vectors serve one function after another.
#[derive(Default)]
pub(super) struct Body {
    /// Of all functions so far.
    pub(super) code: Section,
    /// The id of each instruction's value.
    pub(super) ids: Box<[Word]>,
    /// The current block's.
    pub(super) label: Word,
    pub(super) frames: Vec<Frame>,
    pub(super) edges: Vec<Edge>,
    /// Whether the current block is a loop's header that still lacks its `OpLoopMerge`.
    pub(super) in_header: bool,
    /// The operands of one instruction, where writing them may write others first.
    pub(super) operands: Section,
    /// The last sampled image that was made: what for, in which block, and its id.
    pub(super) sampled: Option<(InstId, Word, Word)>,
    /// The last `OpLine`, and its block.
    line: ([u32; 3], Word),
    /// The variables whose aliasing the source states, once that is asked.
    with_aliasing: Option<Set<InstId>>,
    variables: usize,
    /// Where the variables in `code` end, and those that came too late to be written there.
    variables_end: usize,
    late_variables: Section,
}

impl Writer<'_> {
    pub(super) fn function(&mut self, id: FunctionId, body: &mut Body) {
        let function = &self.module.functions[id];
        let insts = function.body.as_slice();
        if body.ids.len() < insts.len() {
            body.ids = vec![0; insts.len()].into_boxed_slice();
        }
        body.code.reserve(4 * insts.len());
        body.edges.clear();
        body.with_aliasing = None;
        (body.sampled, body.line) = (None, ([0; 3], 0));
        self.signature(id, body);
        self.start_block(body);
        (body.variables, body.variables_end) = (0, body.code.len);
        if self.module.debug.is_some() {
            self.describe_definition(body, id);
        }

        let mut position = 0;
        while position < insts.len() {
            let inst = &insts[position];
            if inst.span.end != 0 {
                self.needs.span = inst.span;
            }
            match inst.op {
                Op::Nop | Op::Param(_) => {}
                // It must be in the block that uses it, so it is made there.
                Op::Core(Spv::SampledImage) => body.ids[position] = 0,
                Op::Variable(name) => self.variable(function, body, position, name),
                Op::Core(_) | Op::Glsl(_) | Op::Extended(..) | Op::Call(_) => {
                    if body.in_header && inst.op.is_terminator() {
                        self.end_header(function, body);
                    }
                    self.mark_origin(body, inst);
                    body.ids[position] = self.instruction(function, body, inst);
                }
                Op::Describe(part) => self.describe_part(function, body, inst, part),
                Op::Function(callee) => body.ids[position] = self.function_id(callee),
                Op::CounterOf => unreachable!("the module was not legalized"),
                _ => position = self.control(function, body, position),
            }
            position += 1;
        }
        body.code.emit(Spv::FunctionEnd, &[]);
        if body.late_variables.len != 0 {
            body.code
                .insert(body.variables_end, body.late_variables.as_slice());
            body.late_variables.len = 0;
        }
    }

    fn function_type(&mut self, function: &Function, body: &mut Body) -> Word {
        if function.result == TypeId::VOID && function.params_at(0).next().is_none() {
            if self.procedure_type == 0 {
                self.procedure_type = self.fresh_id();
                let words = [self.procedure_type, self.ty(TypeId::VOID)];
                self.declarations.emit(Spv::TypeFunction, &words);
            }
            return self.procedure_type;
        }
        let words = &mut body.operands;
        words.len = 0;
        words.push(self.ty(function.result));
        for parameter in function.params_at(0) {
            words.push(self.ty(function.body[parameter].ty));
        }
        self.check_limit(words.len - 1, messages::PARAMETERS, function.span);
        let known = self.function_types.get_or_insert_with(Interner::new);
        let id = known.intern(words.as_slice(), self.bound);
        if id == self.bound {
            self.bound += 1;
            let start = self.declarations.begin(&[id]);
            self.declarations.push_all(words.as_slice());
            self.declarations.end(start, Spv::TypeFunction as u16);
        }
        id
    }

    fn signature(&mut self, id: FunctionId, body: &mut Body) {
        let function = &self.module.functions[id];
        self.needs.span = function.span;
        let result = self.ty(function.result);
        self.needs.computes_with(function.result);
        let ty = self.function_type(function, body);
        // naga takes lines only inside functions.
        if matches!(self.options.debug, Debugging::Lines)
            && self.options.target != Target::Wgpu
            && let Some(line) = self.line(function.span)
        {
            body.code.emit(Spv::Line, &line);
        }
        let id = self.function_id(id);
        body.code
            .emit(Spv::Function, &[result, id, function.control.bits(), ty]);
        self.name(&[id], function.name);
        self.mark_flags(id, function.flags);
        for param in function.params_at(0) {
            let inst = &function.body[param];
            let (ty, id) = (self.ty(inst.ty), self.fresh_id());
            body.ids[param.index()] = id;
            body.code.emit(Spv::FunctionParameter, &[ty, id]);
            if let Op::Param(name) = inst.op {
                self.name(&[id], name);
            }
            self.mark_flags(id, inst.flags);
            if self.needs.has_addresses() {
                self.mark_addresses(id, inst.ty, &mut || false);
            }
            self.needs.computes_with(inst.ty);
        }
    }

    fn variable(&mut self, function: &Function, body: &mut Body, position: usize, name: Symbol) {
        let inst = &function.body[InstId::new(position)];
        let (ty, id) = (self.ty(inst.ty), self.fresh_id());
        body.ids[position] = id;
        body.variables += 1;
        self.check_limit(body.variables, messages::LOCALS, inst.span);
        let words = [ty, id, StorageClass::Function as u32];
        if body.code.len == body.variables_end {
            body.code.emit(Spv::Variable, &words);
            body.variables_end = body.code.len;
        } else {
            body.late_variables.emit(Spv::Variable, &words);
        }
        self.name(&[id], name);
        if !inst.flags.is_empty() {
            self.mark_flags(id, inst.flags.without(Flags::NON_UNIFORM));
        }
        if self.needs.has_addresses() {
            self.mark_addresses(id, inst.ty, &mut || {
                let stated = body
                    .with_aliasing
                    .get_or_insert_with(|| with_aliasing(function));
                stated.contains(&InstId::new(position))
            });
        }
    }

    /// Tells a debugger where the next instruction comes from.
    #[inline(always)]
    pub(super) fn mark_origin(&mut self, body: &mut Body, inst: &Inst) {
        match self.options.debug {
            Debugging::None => {}
            _ if self.module.debug.is_some() => self.describe_origin(body, inst),
            _ => self.mark_line(body, inst.span),
        }
    }

    fn mark_line(&mut self, body: &mut Body, span: Span) {
        if let Some(line) = self.line(span)
            && body.line != (line, body.label)
        {
            body.line = (line, body.label);
            body.code.emit(Spv::Line, &line);
        }
    }
}

fn with_aliasing(function: &Function) -> Set<InstId> {
    let mut found = Set::default();
    for inst in function.body.as_slice() {
        if let (
            Op::Core(Spv::Decorate),
            &[
                Operand::Value(Value::Local(variable)),
                Operand::Literal(kind),
            ],
        ) = (inst.op, &function.operands[inst.operands])
            && tells_of_aliasing(kind)
        {
            found.insert(variable);
        }
    }
    found
}
