//! Which operands an instruction takes. Reading words and reading assembly both follow this.

use std::sync::LazyLock;

use ::spirv::Op;
use rspirv::grammar::{
    ExtInstOp, INSTRUCTION_TABLE, InstructionTable, LogicalOperand, OperandKind as Kind,
    OperandQuantifier as Quantifier, ext_inst_table,
};

use super::number::Number;
use crate::hash::Map;

pub(super) type Rule = &'static rspirv::grammar::Instruction<'static>;
pub(super) type ExtendedSet = &'static InstructionTable<ExtInstOp>;

pub(super) fn rule_of_opcode(opcode: u32) -> Option<Rule> {
    static RULES: LazyLock<Map<u32, Rule>> = LazyLock::new(|| {
        let rules = INSTRUCTION_TABLE.iter();
        rules.map(|rule| (rule.opcode as u32, rule)).collect()
    });
    RULES.get(&opcode).copied()
}

/// `name` has no `Op` before it. It may have or lack the suffix of the extension that brought it.
pub(super) fn rule_of_name(name: &str) -> Option<Rule> {
    static RULES: LazyLock<Map<&str, Rule>> = LazyLock::new(|| {
        let rules = INSTRUCTION_TABLE.iter();
        rules.map(|rule| (rule.opname, rule)).collect()
    });
    let exact = RULES.get(name).copied();
    exact.or_else(|| {
        let stem = without_vendor(name);
        let find = |suffix| RULES.get(format!("{stem}{suffix}").as_str()).copied();
        ["", "KHR"].into_iter().find_map(find)
    })
}

pub(super) const VENDORS: [&str; 7] = ["KHR", "EXT", "NV", "GOOGLE", "INTEL", "ARM", "ALTERA"];

pub(super) fn without_vendor(name: &str) -> &str {
    let stem = VENDORS.iter().find_map(|vendor| name.strip_suffix(vendor));
    stem.unwrap_or(name)
}

/// The operands that may still come, the next one last.
pub(super) struct Expected(Vec<LogicalOperand>);

impl Expected {
    pub(super) fn new(rule: Rule) -> Self {
        Self(rule.operands.iter().rev().cloned().collect())
    }

    /// Whether the instruction may end here.
    pub(super) fn is_satisfied(&self) -> bool {
        let next = self.0.last();
        next.is_none_or(|next| next.quantifier != Quantifier::One)
    }

    pub(super) fn is_result_next(&self) -> bool {
        self.0
            .last()
            .is_some_and(|next| next.kind == Kind::IdResult)
    }

    /// A pair comes as its two halves.
    pub(super) fn next(&mut self) -> Option<Kind> {
        let next = self.0.last()?.clone();
        if next.quantifier != Quantifier::ZeroOrMore {
            self.0.pop();
        }
        let (first, second) = match next.kind {
            Kind::PairLiteralIntegerIdRef => (Kind::LiteralContextDependentNumber, Kind::IdRef),
            Kind::PairIdRefLiteralInteger => (Kind::IdRef, Kind::LiteralInteger),
            Kind::PairIdRefIdRef => (Kind::IdRef, Kind::IdRef),
            single => return Some(single),
        };
        self.0.push(LogicalOperand {
            kind: second,
            quantifier: Quantifier::One,
        });
        Some(first)
    }

    /// Expects the parameters of an enumerant or the operands of a specialization constant's
    /// operation, before all else.
    pub(super) fn insert(&mut self, operands: &[LogicalOperand]) {
        let is_result = |kind| matches!(kind, Kind::IdResultType | Kind::IdResult);
        let operands = operands.iter().filter(|operand| !is_result(operand.kind));
        self.0.extend(operands.rev().cloned());
    }
}

/// What earlier instructions tell about the operands of later ones.
#[derive(Default)]
pub(super) struct Context {
    /// For scalar types, and for values of them.
    numbers: Map<u32, Number>,
    sets: Map<u32, ExtendedSet>,
}

impl Context {
    /// `words` are those after the opcode.
    pub(super) fn learn(&mut self, rule: Rule, words: &[u32]) {
        let has_type = rule.operands.first().map(|first| first.kind) == Some(Kind::IdResultType);
        match (rule.opcode, words) {
            (Op::TypeInt | Op::TypeFloat, [id, operands @ ..]) => {
                let number = Number::declared(rule.opcode, operands);
                self.numbers.extend(number.map(|number| (*id, number)));
            }
            (Op::ExtInstImport, [id, name @ ..]) => {
                let set = string(name).and_then(|(name, _)| ext_inst_table(&name));
                self.sets.extend(set.map(|set| (*id, set)));
            }
            (_, [ty, id, ..]) if has_type => {
                let number = self.number(*ty);
                self.numbers.extend(number.map(|number| (*id, number)));
            }
            _ => {}
        }
    }

    /// The type of the literals in a constant or a switch, whose first operand is `id`.
    pub(super) fn number(&self, id: u32) -> Option<Number> {
        self.numbers.get(&id).copied()
    }

    pub(super) fn set(&self, id: u32) -> Option<ExtendedSet> {
        self.sets.get(&id).copied()
    }
}

/// The literal string that `words` start with, and how many of them it takes.
pub(super) fn string(words: &[u32]) -> Option<(String, usize)> {
    let bytes = words.iter().flat_map(|word| word.to_le_bytes());
    let bytes: Vec<_> = bytes.take_while(|&byte| byte != 0).collect();
    let count = bytes.len() / 4 + 1;
    (count <= words.len()).then(|| (String::from_utf8_lossy(&bytes).into_owned(), count))
}
