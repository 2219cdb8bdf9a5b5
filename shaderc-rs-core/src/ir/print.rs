//! The IR as text, for the verifier to show what it refuses.

use super::{ConstantId, ConstantKind, Flags, Function, Module, Op, Operand};
use super::{Type, TypeId, Value};
use crate::source::Names;

/// An instruction to a line.
pub(super) fn print(module: &Module, function: &Function, names: &Names) -> String {
    let values = Vec::new();
    Printer {
        module,
        names,
        values,
    }
    .function(function)
}

struct Printer<'a> {
    module: &'a Module,
    names: &'a Names,
    /// What each instruction is called.
    values: Vec<String>,
}

impl Printer<'_> {
    fn function(&mut self, function: &Function) -> String {
        let mut text = format!(
            "fn {}: {}\n",
            self.names.text(function.name),
            self.ty(function.result)
        );
        let (mut depth, mut unnamed) = (1, 0);
        self.values.clear();
        for inst in function.body.as_slice() {
            if inst.op == Op::Nop {
                self.values.push(String::new());
                continue;
            }
            let name = match inst.op {
                Op::Variable(name) | Op::Param(name) => self.names.text(name),
                _ => "",
            };
            let mut value = format!("%{name}");
            if inst.ty != TypeId::VOID && (name.is_empty() || self.values.contains(&value)) {
                value += &unnamed.to_string();
                unnamed += 1;
            }
            depth -= usize::from(inst.op.divides() || inst.op == Op::End);
            text += &"  ".repeat(depth);
            depth += usize::from(inst.op.divides() || inst.op.opens());
            if inst.ty != TypeId::VOID {
                text += &format!("{value}: {} = ", self.ty(inst.ty));
            }
            text += &self.op(inst.op);
            if !inst.operands.is_empty() {
                text += &format!(" {}", self.operands(&function.operands[inst.operands]));
            }
            let flags = [
                (Flags::RELAXED, " relaxed"),
                (Flags::PRECISE, " precise"),
                (Flags::NON_UNIFORM, " nonuniform"),
                (Flags::COHERENT, " coherent"),
                (Flags::VOLATILE, " volatile"),
            ];
            text.extend(
                flags
                    .iter()
                    .filter(|row| inst.flags.has(row.0))
                    .map(|row| row.1),
            );
            text.push('\n');
            self.values.push(value);
        }
        text
    }

    fn op(&self, op: Op) -> String {
        match op {
            Op::Core(op) => format!("{op:?}"),
            Op::Glsl(op) => format!("{op:?}"),
            Op::Extended(set, number) => format!("{}.{number}", self.names.text(set)),
            Op::Call(callee) => {
                format!(
                    "Call {}",
                    self.names.text(self.module.functions[callee].name)
                )
            }
            _ => format!("{op:?}")
                .chars()
                .take_while(char::is_ascii_alphabetic)
                .collect(),
        }
    }

    fn operands(&self, operands: &[Operand]) -> String {
        let texts: Vec<_> = operands
            .iter()
            .map(|&operand| self.operand(operand))
            .collect();
        texts.join(", ")
    }

    fn operand(&self, operand: Operand) -> String {
        match operand {
            Operand::Value(Value::Local(inst)) => {
                self.values.get(inst.index()).cloned().unwrap_or_default()
            }
            Operand::Value(Value::Constant(constant)) => self.constant(constant),
            Operand::Value(Value::Global(global)) => {
                format!("@{}", self.names.text(self.module.globals[global].name))
            }
            Operand::Literal(word) => format!("#{word}"),
            Operand::Type(ty) => self.ty(ty),
            Operand::String(text) => format!("{:?}", self.names.text(text)),
        }
    }

    fn constant(&self, id: ConstantId) -> String {
        let constants = &self.module.constants;
        let ty = constants[id].ty;
        match constants[id].kind {
            ConstantKind::Scalar(bits) => match self.module.types[ty] {
                Type::Bool => (bits != 0).to_string(),
                Type::Int {
                    bits: 32,
                    signed: true,
                } => (bits as i32).to_string(),
                Type::Int { bits: 32, .. } => format!("{bits}u"),
                Type::Float { bits: 32, .. } => format!("{:?}", f32::from_bits(bits as u32)),
                _ => format!("{}({bits:#x})", self.ty(ty)),
            },
            ConstantKind::Composite(parts) => {
                let parts: Vec<_> = constants[parts]
                    .iter()
                    .map(|&part| self.constant(part))
                    .collect();
                format!("({})", parts.join(", "))
            }
            ConstantKind::Null => "null".to_owned(),
            ConstantKind::Undefined => "undefined".to_owned(),
            ConstantKind::Specialization { id, .. } => format!("spec{id}"),
            ConstantKind::Operation(op, operands) => {
                format!("{op:?}({})", self.operands(&constants[operands]))
            }
        }
    }

    fn ty(&self, ty: TypeId) -> String {
        match self.module.types[ty] {
            Type::Void => "void".to_owned(),
            Type::Bool => "bool".to_owned(),
            Type::Int { bits, signed } => format!("{}{bits}", if signed { 'i' } else { 'u' }),
            Type::Float { bits, .. } => format!("f{bits}"),
            Type::Vector {
                component: part,
                count,
            }
            | Type::Matrix {
                column: part,
                count,
            } => format!("{}x{count}", self.ty(part)),
            Type::Array {
                element, length, ..
            } => {
                let length = length
                    .map(|length| self.constant(length))
                    .unwrap_or_default();
                format!("{}[{}]", self.ty(element), length.trim_end_matches('u'))
            }
            Type::Struct(id) => self.names.text(self.module.types[id].name).to_owned(),
            Type::Pointer { pointee, .. } => format!("&{}", self.ty(pointee)),
            Type::Image(_) => "image".to_owned(),
            Type::Sampler => "sampler".to_owned(),
            Type::SampledImage(_) => "sampled_image".to_owned(),
            Type::Opaque { opcode, .. } => format!("type{opcode}"),
        }
    }
}
