//! Writes the instructions that stand for themselves.

use ::spirv::{MemoryAccess, Op as Spv};

use super::functions::Body;
use super::{Section, Word, Writer, messages};
use crate::ir::{Function, Inst, InstId, Op, Operand, TypeId, Value};
use crate::source::Symbol;

const VOID: usize = TypeId::VOID.index();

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
        let (ty, id) = match (inst.ty.index(), inst.op) {
            (VOID, Op::Core(_) | Op::Extended(Symbol::EMPTY, _)) => (0, 0),
            _ => {
                let id = self.fresh_id();
                (self.ty(inst.ty), id)
            }
        };
        if !self.short_instruction(body, inst.op, [ty, id], operands) {
            self.any_instruction(function, body, inst, [ty, id]);
        }
        if !inst.flags.is_empty() && id != 0 {
            self.mark_flags(id, inst.flags);
        }
        self.needs.instruction(function, inst, operands);
        id
    }

    /// A quick way for nearly all: a core instruction on values and literals, if there is room for
    /// it. Tells whether it is such.
    #[inline(always)]
    fn short_instruction(
        &mut self,
        body: &mut Body,
        op: Op,
        [ty, id]: [Word; 2],
        mut operands: &[Operand],
    ) -> bool {
        let mut count = operands.len() + 1;
        let (Op::Core(op), ..=8, [first, room @ ..]) =
            (op, count, &mut body.code.words[body.code.len..])
        else {
            return false;
        };
        let mut room = match (op, room) {
            (Spv::Store, room) => room,
            // It may be of a volatile built-in.
            (Spv::Load, _)
                if self.module.vulkan_memory_model
                    && matches!(operands, [Operand::Value(Value::Global(_))]) =>
            {
                return false;
            }
            (_, [ty_word, id_word, room @ ..]) if id != 0 => {
                (*ty_word, *id_word) = (ty, id);
                count += 2;
                room
            }
            _ => return false,
        };
        while let [operand, more @ ..] = operands {
            let [word, rest @ ..] = room else {
                return false;
            };
            *word = match *operand {
                Operand::Value(Value::Local(from)) => match body.ids[from.index()] {
                    0 => return false,
                    id => id,
                },
                Operand::Value(Value::Constant(constant)) => self.constant(constant),
                Operand::Value(Value::Global(global)) => self.global(global),
                Operand::Literal(word) => word,
                Operand::Type(_) | Operand::String(_) => return false,
            };
            operands = more;
            room = rest;
        }
        *first = (count as u32) << 16 | op as u32;
        body.code.len += count;
        true
    }

    fn any_instruction(
        &mut self,
        function: &Function,
        body: &mut Body,
        inst: &Inst,
        head: [Word; 2],
    ) {
        let mut start = body.code.begin(if head[1] == 0 { &[] } else { &head });
        let opcode = self.opcode(inst.op, &mut body.code);
        let operands = &function.operands[inst.operands];
        let mut rest = operands;
        while let [operand, more @ ..] = rest {
            rest = more;
            match *operand {
                Operand::Value(Value::Local(from)) if body.ids[from.index()] != 0 => {
                    body.code.push(body.ids[from.index()]);
                }
                // A sampled image, which goes before what has been begun.
                Operand::Value(Value::Local(from)) => {
                    let begun = body.code.as_slice()[start..].to_vec();
                    body.code.len = start;
                    let image = self.sampled_image(function, body, from);
                    start = body.code.len;
                    body.code.push_all(&begun);
                    body.code.push(image);
                }
                Operand::String(text) if opcode == Spv::ExtInst as u16 => {
                    body.code.push(self.string(text))
                }
                other => self.operand(other, &mut body.code),
            }
        }
        self.check_limit(body.code.len - start - 1, messages::OPERANDS, inst.span);
        match (inst.op, operands) {
            (Op::Core(op @ (Spv::Decorate | Spv::DecorateId | Spv::DecorateString)), _) => {
                self.annotations
                    .emit(op, &body.code.as_slice()[start + 1..]);
                body.code.len = start;
                return;
            }
            (Op::Core(Spv::Load), &[Operand::Value(Value::Global(global))])
                if self.module.vulkan_memory_model
                    && self.is_volatile(&self.module.globals[global]) =>
            {
                body.code.push(MemoryAccess::VOLATILE.bits());
            }
            _ => {}
        }
        body.code.end(start, opcode);
    }

    /// The opcode for `op`, whose leading operands are appended.
    fn opcode(&mut self, op: Op, code: &mut Section) -> u16 {
        let (set, number) = match op {
            Op::Core(op) => return op as u16,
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
