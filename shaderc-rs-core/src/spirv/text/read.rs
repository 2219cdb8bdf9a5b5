//! Splits words into instructions and operands.
//!
//! What the grammar does not know is kept as plain words, so that any module can be shown.
//! rspirv's own parser gives up there, and panics on some malformed input.

use ::spirv::{MAGIC_NUMBER, Op};
use rspirv::grammar::OperandKind as Kind;

use super::enumerants::{self, Enumerant};
use super::grammar::{self, Context, Expected, Rule};
use super::number::Number;

pub(super) const HEADER_WORDS: usize = 5;

pub(super) struct Header {
    pub(super) version: u32,
    pub(super) generator: u32,
    pub(super) bound: u32,
    pub(super) schema: u32,
}

pub(super) struct Module<'a> {
    pub(super) header: Header,
    pub(super) instructions: Vec<Instruction<'a>>,
}

pub(super) struct Instruction<'a> {
    /// All of them, from the opcode on.
    pub(super) words: &'a [u32],
    /// `None` if the words fit no rule, and are not split further.
    pub(super) rule: Option<Rule>,
    pub(super) ty: Option<u32>,
    pub(super) id: Option<u32>,
    pub(super) operands: Vec<Operand>,
    /// Which of the words are ids.
    #[cfg_attr(not(feature = "commands"), expect(dead_code, reason = "for merging"))]
    pub(super) id_places: Vec<usize>,
}

pub(super) enum Operand {
    Id(u32),
    Number(Number, u64),
    String(String),
    Enumerants(Kind, Vec<Enumerant>),
    /// An instruction of an extended set, with its name if that is known.
    Extended(u32, Option<&'static str>),
    /// What a specialization constant computes.
    Operation(Rule),
}

impl Instruction<'_> {
    pub(super) fn op(&self) -> Option<Op> {
        Some(self.rule?.opcode)
    }
}

pub(super) fn header(words: &[u32]) -> Result<Header, String> {
    match *words {
        [MAGIC_NUMBER, version, generator, bound, schema, ..] => Ok(Header {
            version,
            generator,
            bound,
            schema,
        }),
        [MAGIC_NUMBER, ..] => Err("it ends within the header".to_owned()),
        _ => Err("it does not start with the magic number".to_owned()),
    }
}

pub(super) fn module(all: &[u32]) -> Result<Module<'_>, String> {
    let header = header(all)?;
    let mut context = Context::default();
    let mut instructions = Vec::new();
    let mut at = HEADER_WORDS;
    while let Some(first) = all.get(at) {
        let words = match all.get(at..at + (first >> 16) as usize) {
            Some([]) => return Err(format!("the instruction at word {at} has no length")),
            Some(words) => words,
            None => return Err(format!("it ends within the instruction at word {at}")),
        };
        let unknown = || Instruction {
            words,
            rule: None,
            ty: None,
            id: None,
            operands: Vec::new(),
            id_places: Vec::new(),
        };
        instructions.push(instruction(words, &mut context).unwrap_or_else(unknown));
        at += words.len();
    }
    Ok(Module {
        header,
        instructions,
    })
}

fn instruction<'a>(words: &'a [u32], context: &mut Context) -> Option<Instruction<'a>> {
    let rule = grammar::rule_of_opcode(words[0] & 0xffff)?;
    let (mut ty, mut id, mut operands) = (None, None, Vec::new());
    let mut expected = Expected::new(rule);
    let (mut at, mut id_places) = (1, Vec::new());
    while let Some(&word) = words.get(at) {
        let kind = expected.next()?;
        if let Kind::IdResultType
        | Kind::IdResult
        | Kind::IdRef
        | Kind::IdScope
        | Kind::IdMemorySemantics = kind
        {
            id_places.push(at);
        }
        match kind {
            Kind::IdResultType => ty = Some(word),
            Kind::IdResult => id = Some(word),
            Kind::IdRef | Kind::IdScope | Kind::IdMemorySemantics => {
                operands.push(Operand::Id(word))
            }
            Kind::LiteralInteger => operands.push(Operand::Number(Number::WORD, word.into())),
            Kind::LiteralFloat => operands.push(Operand::Number(Number::SINGLE, word.into())),
            Kind::LiteralContextDependentNumber => {
                let number = context.number(words[1])?;
                at += number.word_count() - 1;
                let high = if number.word_count() == 2 {
                    *words.get(at)?
                } else {
                    0
                };
                operands.push(Operand::Number(
                    number,
                    u64::from(high) << 32 | u64::from(word),
                ));
            }
            Kind::LiteralString => {
                let (text, count) = grammar::string(&words[at..])?;
                at += count - 1;
                operands.push(Operand::String(text));
            }
            Kind::LiteralExtInstInteger => {
                let known = context
                    .set(words[at - 1])
                    .and_then(|set| set.lookup_opcode(word));
                operands.push(Operand::Extended(word, known.map(|known| known.opname)));
            }
            Kind::LiteralSpecConstantOpInteger => {
                let operation = grammar::rule_of_opcode(word)?;
                expected.insert(operation.operands);
                operands.push(Operand::Operation(operation));
            }
            kind => {
                let enumerants = enumerants::decode(kind, word)?;
                for enumerant in enumerants.iter().rev() {
                    expected.insert(&enumerant.parameters);
                }
                operands.push(Operand::Enumerants(kind, enumerants));
            }
        }
        at += 1;
    }
    context.learn(rule, &words[1..]);
    expected.is_satisfied().then_some(Instruction {
        words,
        rule: Some(rule),
        ty,
        id,
        operands,
        id_places,
    })
}
