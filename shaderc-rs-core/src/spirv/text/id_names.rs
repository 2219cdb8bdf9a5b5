//! Readable names for ids in assembly, such as `%main`, `%v4float` and `%uint_1`.

use ::spirv::Op;

use super::read::{Instruction, Module, Operand};
use crate::hash::{Map, Set};

/// Names are built of other names, so they could grow without bound.
const LONGEST_NAME: usize = 200;

#[derive(Default)]
pub(super) struct IdNames {
    names: Map<u32, String>,
    taken: Set<String>,
    /// The next suffix for each name that was wanted twice.
    suffixes: Map<String, u32>,
}

impl IdNames {
    pub(super) fn new(module: &Module<'_>) -> Self {
        let mut names = Self::default();
        // An unknown instruction shows its ids as plain numbers, which only numbers can match.
        if module
            .instructions
            .iter()
            .all(|instruction| instruction.rule.is_some())
        {
            for instruction in &module.instructions {
                if let Some((id, name)) = names.suggested_by(instruction) {
                    names.give(id, &name);
                }
            }
        }
        names
    }

    /// Without the `%`.
    pub(super) fn of(&self, id: u32) -> String {
        self.names
            .get(&id)
            .cloned()
            .unwrap_or_else(|| id.to_string())
    }

    fn give(&mut self, id: u32, wanted: &str) {
        if self.names.contains_key(&id) || wanted.len() > LONGEST_NAME {
            return;
        }
        let mut stem = wanted.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
        if stem.bytes().all(|byte| byte.is_ascii_digit()) {
            stem.insert(0, '_');
        }
        let mut name = stem.clone();
        while !self.taken.insert(name.clone()) {
            let suffix = self.suffixes.entry(stem.clone()).or_default();
            name = format!("{stem}_{suffix}");
            *suffix += 1;
        }
        self.names.insert(id, name);
    }

    fn suggested_by(&self, instruction: &Instruction<'_>) -> Option<(u32, String)> {
        use Operand::{Enumerants, Id, Number};
        let name = match (instruction.op()?, instruction.operands.as_slice()) {
            (Op::Name, [Id(id), Operand::String(name)]) => return Some((*id, name.clone())),
            (Op::TypeVoid, _) => "void".to_owned(),
            (Op::TypeBool, _) => "bool".to_owned(),
            (Op::ConstantTrue, _) => "true".to_owned(),
            (Op::ConstantFalse, _) => "false".to_owned(),
            (Op::TypeInt, [Number(_, width), Number(_, signedness)]) => {
                let names = [(8, "char"), (16, "short"), (32, "int"), (64, "long")];
                let (_, name) = names.iter().find(|row| row.0 == *width)?;
                format!("{}{name}", if *signedness == 0 { "u" } else { "" })
            }
            (Op::TypeFloat, [Number(_, 16)]) => "half".to_owned(),
            (Op::TypeFloat, [Number(_, 32)]) => "float".to_owned(),
            (Op::TypeFloat, [Number(_, 64)]) => "double".to_owned(),
            (Op::TypeVector, [Id(part), Number(_, count)]) => format!("v{count}{}", self.of(*part)),
            (Op::TypeMatrix, [Id(part), Number(_, count)]) => {
                format!("mat{count}{}", self.of(*part))
            }
            (Op::TypeArray, [Id(part), Id(count)]) => {
                format!("_arr_{}_{}", self.of(*part), self.of(*count))
            }
            (Op::TypeRuntimeArray, [Id(part)]) => format!("_runtimearr_{}", self.of(*part)),
            (Op::TypeStruct, _) => format!("_struct_{}", instruction.id?),
            (Op::TypePointer, [Enumerants(_, class), Id(target)]) => {
                format!("_ptr_{}_{}", class[0].name, self.of(*target))
            }
            (Op::Constant, [Number(number, bits)]) => {
                format!(
                    "{}_{}",
                    self.of(instruction.ty?),
                    number.show(*bits).replace('-', "n")
                )
            }
            _ => return None,
        };
        Some((instruction.id?, name))
    }
}
