//! Writes the instructions that stand for themselves.

use ::spirv::{MemoryAccess, Op as Spv};

use super::functions::Body;
use super::{Section, Word, Writer, messages};
use crate::ir::{Function, Inst, InstId, Op, Operand, TypeId, Value};
use crate::source::Symbol;

/// The most words before an instruction's own operands: its opcode, type, id, set and number.
const HEAD: usize = 5;

impl<'a> Writer<'a> {
    pub(super) fn value(&mut self, function: &Function, body: &mut Body, value: Value) -> Word {
        match value {
            Value::Local(inst) => match body.ids[inst.index()] {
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
        let id = self.instruction(function, body, &function.body[inst]);
        body.sampled = Some((inst, body.label, id));
        id
    }

    /// Gives its id, or 0.
    pub(super) fn instruction(
        &mut self,
        function: &Function,
        body: &mut Body,
        inst: &Inst,
    ) -> Word {
        if let Some(_heaps) = &self.heaps
            && let Some(id) = self.heap_instruction(function, body, inst)
        {
            return id;
        }
        let operands = &function.operands[inst.operands];
        body.code.reserve(HEAD + operands.len());
        let (mut start, mut id) = (body.code.len, 0);
        let mut end = start + 1;
        if inst.ty != TypeId::VOID
            || !matches!(inst.op, Op::Core(_) | Op::Extended(Symbol::EMPTY, _))
        {
            id = self.fresh_id();
            body.code.words[end] = self.ty(inst.ty);
            body.code.words[end + 1] = id;
            end += 2;
        }
        let opcode = match inst.op {
            Op::Core(op) => op as u16,
            op => {
                body.code.len = end;
                let opcode = self.indirect_opcode(op, &mut body.code);
                end = body.code.len;
                opcode
            }
        };
        let mut rest = operands;
        while let [operand, more @ ..] = rest {
            rest = more;
            body.code.words[end] = match *operand {
                Operand::Value(Value::Local(from)) if let id @ 1.. = body.ids[from.index()] => id,
                Operand::Value(Value::Constant(constant)) => self.constant(constant),
                Operand::Value(Value::Global(global)) => self.global(global),
                Operand::Literal(word) => word,
                rare => {
                    body.code.len = end;
                    start = self.rare_operand(function, body, rare, opcode, start);
                    body.code.reserve(rest.len());
                    end = body.code.len;
                    continue;
                }
            };
            end += 1;
        }
        body.code.len = end;
        self.check_limit(end - start - 1, messages::OPERANDS, inst.span);
        if !inst.flags.is_empty() && id != 0 {
            self.mark_flags(id, inst.flags);
        }
        self.needs.instruction(function, inst, operands);
        match inst.op {
            Op::Core(op @ (Spv::Decorate | Spv::DecorateId | Spv::DecorateString)) => {
                self.annotations.emit(op, &body.code.words[start + 1..end]);
                body.code.len = start;
                return 0;
            }
            Op::Core(Spv::Load)
                if self.module.vulkan_memory_model
                    && let [Operand::Value(Value::Global(global))] = *operands
                    && self.is_volatile(&self.module.globals[global]) =>
            {
                body.code.push(MemoryAccess::VOLATILE.bits());
            }
            _ => {}
        }
        body.code.end(start, opcode);
        id
    }

    /// Appends a type, a string or a sampled image to the instruction that was begun at `start`.
    /// Tells where that starts now.
    fn rare_operand(
        &mut self,
        function: &Function,
        body: &mut Body,
        operand: Operand,
        opcode: u16,
        mut start: usize,
    ) -> usize {
        match operand {
            // A sampled image, which goes before what has been begun.
            Operand::Value(image) => {
                let begun = body.code.as_slice()[start..].to_vec();
                body.code.len = start;
                let image = self.value(function, body, image);
                start = body.code.len;
                body.code.push_all(&begun);
                body.code.push(image);
            }
            Operand::String(text) if opcode == Spv::ExtInst as u16 => {
                body.code.push(self.string(text))
            }
            _ => self.operand(operand, &mut body.code),
        }
        start
    }

    /// The opcode for an operation that SPIR-V names by leading operands, which are appended.
    fn indirect_opcode(&mut self, op: Op, code: &mut Section) -> u16 {
        let (set, number) = match op {
            Op::Call(callee) => {
                code.push(self.function_id(callee));
                return Spv::FunctionCall as u16;
            }
            Op::Glsl(op) => {
                if self.std450 == 0 {
                    self.std450 = self.import("GLSL.std.450");
                }
                (self.std450, op as u32)
            }
            Op::Extended(Symbol::EMPTY, number) => return number,
            Op::Extended(set, number) => (self.import(self.names.text(set)), number as u32),
            _ => unreachable!("a marker has no opcode"),
        };
        code.push_all(&[set, number]);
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
        self.needs.instruction_set(set);
        id
    }
}
