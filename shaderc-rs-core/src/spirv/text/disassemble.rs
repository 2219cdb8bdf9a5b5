//! A module in the assembly language of SPIRV-Tools.

use std::fmt::Write;

use super::enumerants;
use super::id_names::IdNames;
use super::read::{Module, Operand};

/// The column at which opcodes start.
const MARGIN: usize = 15;

pub(super) fn write(module: &Module<'_>) -> String {
    let header = &module.header;
    let [_, major, minor, _] = header.version.to_be_bytes();
    let (tool, tool_version) = (header.generator >> 16, header.generator & 0xffff);
    let mut text = format!(
        "; SPIR-V\n; Version: {major}.{minor}\n; Generator: {tool}; {tool_version}\n; Bound: {}\n; Schema: {}\n",
        header.bound, header.schema
    );
    let names = IdNames::new(module);
    for instruction in &module.instructions {
        let result = instruction.id.map(|id| format!("%{} = ", names.of(id)));
        let _ = write!(text, "{:>MARGIN$}", result.unwrap_or_default());
        let parts: Vec<_> = match instruction.rule {
            Some(rule) => {
                let ty = instruction.ty.map(Operand::Id);
                let operands = ty.iter().chain(&instruction.operands);
                let operands = operands.map(|operand| spell(operand, &names));
                [format!("Op{}", rule.opname)]
                    .into_iter()
                    .chain(operands)
                    .collect()
            }
            None => instruction
                .words
                .iter()
                .map(|word| format!("!{word}"))
                .collect(),
        };
        let _ = writeln!(text, "{}", parts.join(" "));
    }
    text
}

fn spell(operand: &Operand, names: &IdNames) -> String {
    match operand {
        Operand::Id(id) => format!("%{}", names.of(*id)),
        Operand::Number(number, bits) => number.show(*bits),
        Operand::String(text) => format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"")),
        Operand::Enumerants(kind, all) if all.is_empty() => enumerants::none(*kind).to_owned(),
        Operand::Enumerants(_, all) => {
            let names: Vec<_> = all.iter().map(|one| one.name.as_str()).collect();
            names.join("|")
        }
        Operand::Extended(_, Some(name)) => (*name).to_owned(),
        Operand::Extended(number, None) => number.to_string(),
        Operand::Operation(rule) => rule.opname.to_owned(),
    }
}
