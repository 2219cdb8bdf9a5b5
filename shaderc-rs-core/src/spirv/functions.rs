//! Writes functions and the instructions in them. [`control`](super::control) makes the blocks.

use ::spirv::{MemoryAccess, Op as Spv, StorageClass};

use super::control::{Edge, Frame};
use super::{Section, Word, Writer, messages};
use crate::ir::{Flags, Function, FunctionId, Inst, InstId, Op, Operand, TypeId, Value};
use crate::options::{Debugging, Target};
use crate::source::{Span, Symbol};

/// What is known of the function being written. Most of its vectors serve one function after another.
#[derive(Default)]
pub(super) struct Body {
    /// All that follows the variables.
    pub(super) code: Section,
    /// The id of each instruction's value.
    pub(super) ids: Vec<Word>,
    /// The current block's.
    pub(super) label: Word,
    pub(super) frames: Vec<Frame>,
    pub(super) edges: Vec<Edge>,
    /// Whether the current block is a loop's header that still lacks its `OpLoopMerge`.
    pub(super) in_header: bool,
    /// The operands of the `OpSwitch` or `OpLoopMerge` being written.
    pub(super) words: Vec<u32>,
    /// The last sampled image that was made: what for, in which block, and its id.
    sampled: Option<(InstId, Word, Word)>,
    /// The last `OpLine`, and its block.
    line: ([u32; 3], Word),
    variables: usize,
}

impl<'a> Writer<'a> {
    pub(super) fn function(&mut self, id: FunctionId, body: &mut Body) {
        let function = &self.module.functions[id];
        let insts = function.body.as_slice();
        body.code.words.clear();
        body.code.words.reserve(insts.len() * 4);
        body.ids = vec![0; insts.len()];
        body.edges.clear();
        body.variables = 0;
        self.signature(id, body);
        body.label = self.fresh_id();
        self.functions.emit(Spv::Label, &[body.label]);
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
                Op::Core(Spv::SampledImage) => {}
                Op::Variable(name) => self.variable(body, position, inst, name),
                Op::Core(_) | Op::Glsl(_) | Op::Extended(..) | Op::Call(_) => {
                    if body.in_header && inst.op.is_terminator() {
                        self.end_header(function, body);
                    }
                    self.mark_origin(body, inst);
                    body.ids.as_mut_slice()[position] =
                        self.instruction(function, body, InstId::new(position));
                }
                Op::Describe(part) => self.describe_part(function, body, inst, part),
                Op::Function(callee) => body.ids[position] = self.function_id(callee),
                Op::CounterOf => unreachable!("the module was not legalized"),
                _ => position = self.control(function, body, position),
            }
            position += 1;
        }
        self.functions.words.extend_from_slice(&body.code.words);
        self.functions.emit(Spv::FunctionEnd, &[]);
    }

    fn signature(&mut self, id: FunctionId, body: &mut Body) {
        let function = &self.module.functions[id];
        self.needs.span = function.span;
        let result = self.ty(function.result);
        self.needs.computes_with(function.result);
        let mut signature = vec![self.bound, result];
        for param in function.params_at(0) {
            signature.push(self.ty(function.body[param].ty));
        }
        self.check_limit(signature.len() - 2, messages::PARAMETERS, function.span);
        signature[0] = self.function_types.intern(&signature[1..], self.bound);
        if signature[0] == self.bound {
            self.bound += 1;
            self.declarations.emit(Spv::TypeFunction, &signature);
        }
        // naga takes lines only inside functions.
        if self.options.debug == Debugging::Lines
            && self.options.target != Target::Wgpu
            && let Some(line) = self.line(function.span)
        {
            self.functions.emit(Spv::Line, &line);
        }
        let id = self.function_id(id);
        self.functions.emit(
            Spv::Function,
            &[result, id, function.control.bits(), signature[0]],
        );
        self.name(&[id], function.name);
        self.mark_flags(id, function.flags);
        for (param, &ty) in function.params_at(0).zip(&signature[2..]) {
            let id = self.fresh_id();
            body.ids[param.index()] = id;
            self.functions.emit(Spv::FunctionParameter, &[ty, id]);
            if let Op::Param(name) = function.body[param].op {
                self.name(&[id], name);
            }
            self.mark_flags(id, function.body[param].flags);
            self.mark_addresses(id, function.body[param].ty);
            self.needs.computes_with(function.body[param].ty);
        }
    }

    fn variable(&mut self, body: &mut Body, position: usize, inst: &Inst, name: Symbol) {
        let (ty, id) = (self.ty(inst.ty), self.fresh_id());
        body.ids[position] = id;
        body.variables += 1;
        self.check_limit(body.variables, messages::LOCALS, inst.span);
        self.functions
            .emit(Spv::Variable, &[ty, id, StorageClass::Function as u32]);
        self.name(&[id], name);
        self.mark_flags(id, inst.flags.without(Flags::NON_UNIFORM));
        self.mark_addresses(id, inst.ty);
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

    #[inline(always)]
    pub(super) fn value(&mut self, function: &Function, body: &mut Body, value: Value) -> Word {
        match value {
            Value::Local(inst) => match body.ids.as_slice()[inst.index()] {
                0 => self.sampled_image(function, body, inst),
                id => id,
            },
            Value::Constant(constant) => self.constant(constant),
            Value::Global(global) => self.global(global),
        }
    }

    fn sampled_image(&mut self, function: &Function, body: &mut Body, inst: InstId) -> Word {
        if let Some((last, label, id)) = body.sampled
            && (last, label) == (inst, body.label)
        {
            return id;
        }
        let id = self.instruction(function, body, inst);
        body.sampled = Some((inst, body.label, id));
        id
    }

    /// Writes an instruction that stands for itself. Gives its id, or 0.
    fn instruction(&mut self, function: &Function, body: &mut Body, at: InstId) -> Word {
        if self.heaps.is_some()
            && let Some(id) = self.heap_instruction(function, body, at)
        {
            return id;
        }
        let inst = &function.body[at];
        let mut id = 0;
        // The first word is filled in when the length is known.
        let mut start = body.code.len();
        body.code.words.push(0);
        if inst.ty != TypeId::VOID
            || !matches!(inst.op, Op::Core(_) | Op::Extended(Symbol::EMPTY, _))
        {
            id = self.fresh_id();
            body.code.words.push(self.ty(inst.ty));
            body.code.words.push(id);
        }
        let opcode = self.opcode(inst.op, &mut body.code.words);
        let operands = &function.operands[inst.operands];
        let mut rest = operands;
        while let [operand, more @ ..] = rest {
            rest = more;
            let word = match *operand {
                Operand::Value(Value::Local(from)) => match body.ids.as_slice()[from.index()] {
                    // A sampled image, which goes before what has been begun.
                    0 => {
                        let mut begun = body.code.words.split_off(start);
                        let image = self.sampled_image(function, body, from);
                        start = body.code.len();
                        body.code.words.append(&mut begun);
                        image
                    }
                    id => id,
                },
                Operand::Value(value) => self.value(function, body, value),
                Operand::Literal(word) => word,
                Operand::String(text) if opcode == Spv::ExtInst as u16 => self.string(text),
                other => {
                    self.operand(other, &mut body.code.words);
                    continue;
                }
            };
            body.code.words.push(word);
        }
        self.check_limit(body.code.len() - start - 1, messages::OPERANDS, inst.span);
        if !inst.flags.is_empty() && id != 0 {
            self.mark_flags(id, inst.flags);
        }
        self.needs.instruction(function, inst, inst.flags);
        match (inst.op, operands) {
            (Op::Core(op @ (Spv::Decorate | Spv::DecorateId | Spv::DecorateString)), _) => {
                self.annotations.emit(op, &body.code.words[start + 1..]);
                body.code.words.truncate(start);
                return 0;
            }
            (Op::Core(Spv::Load), &[Operand::Value(Value::Global(global))])
                if self.module.vulkan_memory_model
                    && self.is_volatile(&self.module.globals[global]) =>
            {
                body.code.words.push(MemoryAccess::VOLATILE.bits());
            }
            _ => {}
        }
        let length = (body.code.len() - start) as u32;
        body.code.words.as_mut_slice()[start] = length << 16 | opcode as u32;
        id
    }

    /// The opcode for `op`, whose leading operands are appended to `words`.
    #[inline(always)]
    fn opcode(&mut self, op: Op, words: &mut Vec<u32>) -> u16 {
        let (set, number) = match op {
            Op::Core(op) => return op as u16,
            Op::Call(callee) => {
                words.push(self.function_id(callee));
                return Spv::FunctionCall as u16;
            }
            Op::Glsl(op) => ("GLSL.std.450", op as u32),
            Op::Extended(Symbol::EMPTY, number) => return number,
            Op::Extended(set, number) => (self.names.text(set), number as u32),
            _ => unreachable!("a marker has no opcode"),
        };
        words.push(self.import(set));
        words.push(number);
        Spv::ExtInst as u16
    }

    pub(super) fn import(&mut self, set: &'a str) -> Word {
        for &(name, id) in &self.sets {
            if name == set {
                return id;
            }
        }
        let id = self.fresh_id();
        self.sets.push((set, id));
        self.imports.emit_text(Spv::ExtInstImport, &[id], set, &[]);
        self.needs.instruction_set(set);
        id
    }
}
